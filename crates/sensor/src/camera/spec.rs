//! A camera as its `[[sensor]]` table has it.

use serde::Deserialize;
use skidpad_spec::{Result, unit};

use super::Camera;
use crate::spec::{check, no_preset};

const MOST_SIDE: u32 = 4096;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CameraSpec {
    /// In pixels, up to 4096.
    pub width: Option<u32>,
    /// In pixels, up to 4096.
    pub height: Option<u32>,
    /// From side to side, before any distortion; up to 170°.
    #[serde(deserialize_with = "unit::positive::angle")]
    pub field_of_view: Option<f64>,
    /// fx and fy in pixels, in place of `field_of_view`.
    #[serde(deserialize_with = "unit::positive::number")]
    pub focal_length: Option<[f64; 2]>,
    /// cx and cy; by default the middle. The middle of the top left pixel is 0, 0.
    #[serde(deserialize_with = "unit::number")]
    pub principal_point: Option<[f64; 2]>,
    /// k1, k2, p1, p2 and k3, as in OpenCV and ROS's `plumb_bob`; those left out at the end are 0. One that folds back
    /// inside the image is refused.
    #[serde(deserialize_with = "unit::number")]
    pub distortion: Option<Vec<f64>>,
    /// The standard deviation in a middle gray, as a share of white; 0.8 % by default. It grows with brightness, and is
    /// four times as much at night.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub pixel_noise: Option<f64>,
    /// Whether it sees the vehicle that carries it.
    pub sees_self: bool,
}

impl CameraSpec {
    pub const KEYS: [&str; 8] = [
        "width",
        "height",
        "field_of_view",
        "focal_length",
        "principal_point",
        "distortion",
        "pixel_noise",
        "sees_self",
    ];
    pub const PRESETS: [&str; 3] = ["vga", "hd", "wide"];

    /// An error names a key of this table.
    pub fn compile(&self, preset: Option<&str>) -> Result<Camera> {
        let (width, height, view, bent): (_, _, f64, &[f64]) = match preset.unwrap_or(Self::PRESETS[0]) {
            "vga" => (640, 480, 70.0, &[]),
            "hd" => (1280, 720, 80.0, &[]),
            "wide" => (960, 540, 90.0, &[-0.22, 0.05]),
            other => return Err(no_preset(other, &Self::PRESETS)),
        };
        let (width, height) = (self.width.unwrap_or(width), self.height.unwrap_or(height));
        for (key, side) in [("width", width), ("height", height)] {
            check((1..=MOST_SIDE).contains(&side), key, "give from 1 to 4096 pixels")?;
        }
        let is_once = self.field_of_view.is_none() || self.focal_length.is_none();
        check(is_once, "focal_length", "give either this or a `field_of_view`")?;
        let view = self.field_of_view.unwrap_or(view.to_radians());
        check((0.5..=170.01).contains(&view.to_degrees()), "field_of_view", "it must be from 0.5 to 170 deg")?;
        let size = [width, height].map(f64::from);
        let focal_length = self.focal_length.unwrap_or([0.5 * size[0] / libm::tan(0.5 * view); 2]);
        let is_sound = focal_length.iter().all(|length| (0.04..=1000.0).contains(&(length / size[0])));
        check(is_sound, "focal_length", "it is in pixels, from 0.04 to 1000 times the width")?;
        let principal_point = self.principal_point.unwrap_or(size.map(|side| 0.5 * (side - 1.0)));
        let is_inside = principal_point.iter().zip(size).all(|(at, side)| (-0.5..=side).contains(at));
        check(is_inside, "principal_point", "it is in pixels from the top left, and must lie in the image")?;
        let bent = self.distortion.as_deref().unwrap_or(bent);
        check(bent.len() <= 5, "distortion", "give up to five numbers: k1, k2, p1, p2 and k3")?;
        let distortion = std::array::from_fn(|index| bent.get(index).copied().unwrap_or(0.0));
        let pixel_noise = self.pixel_noise.unwrap_or(0.008);
        check(pixel_noise <= 1.0, "pixel_noise", "it is a share of white, such as \"1 %\"")?;
        let camera =
            Camera { width, height, focal_length, principal_point, distortion, pixel_noise, sees_self: self.sees_self };
        let remedy =
            "it folds back on itself inside the image, so that some pixels have no ray; weaken it, or narrow the view";
        check(camera.has_a_ray_everywhere(), "distortion", remedy)?;
        Ok(camera)
    }
}
