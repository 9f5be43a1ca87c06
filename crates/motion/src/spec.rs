//! A rig file's `[motion]`.

mod filters;

pub use filters::{ChairSpec, MockUpSpec, ShakerSpec, WashoutSpec};

use glam::DVec3;
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

const DEGREE: f64 = std::f64::consts::PI / 180.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    #[default]
    Hexapod,
    /// Any other that takes a pose.
    Seat,
    MockUp,
    YawChair,
    /// Only a shaker.
    Fixed,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MotionSpec {
    pub platform: Platform,
    /// The addresses, which are the rig's to read.
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub send_to: serde::de::IgnoredAny,
    /// Of the messages, Hz. The filters run at 1 kHz.
    #[serde(deserialize_with = "unit::positive::frequency")]
    pub rate: f64,
    /// From the vehicle's center of mass, m. The washout gives the forces that are felt there.
    #[serde(deserialize_with = "unit::length")]
    pub head: DVec3,
    /// By default the platform's usual ones.
    pub limits: LimitsSpec,
    pub washout: WashoutSpec,
    pub hexapod: HexapodSpec,
    pub mock_up: MockUpSpec,
    pub yaw_chair: ChairSpec,
    pub shaker: Option<ShakerSpec>,
}

impl Default for MotionSpec {
    fn default() -> Self {
        let (platform, send_to, limits, washout, hexapod, mock_up, yaw_chair, shaker) = Default::default();
        let (rate, head) = (100.0, DVec3::Z * 0.6);
        Self { platform, send_to, rate, head, limits, washout, hexapod, mock_up, yaw_chair, shaker }
    }
}

/// Each way from rest: m and m/s, or rad and rad/s. An axis that a platform lacks has no travel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub travel: f64,
    pub rate: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slide {
    /// Each way from rest. 0 leaves the axis out.
    #[serde(deserialize_with = "unit::non_negative::length")]
    travel: Option<f64>,
    #[serde(deserialize_with = "unit::positive::speed")]
    rate: Option<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hinge {
    /// Each way from rest. 0 leaves the axis out.
    #[serde(deserialize_with = "unit::non_negative::angle")]
    travel: Option<f64>,
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    rate: Option<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitsSpec {
    surge: Slide,
    sway: Slide,
    heave: Slide,
    roll: Hinge,
    pitch: Hinge,
    yaw: Hinge,
    steer: Hinge,
}

impl LimitsSpec {
    /// Each axis' name, travel and rate.
    fn given(&self) -> [(&'static str, Option<f64>, Option<f64>); 7] {
        let Self { surge, sway, heave, roll, pitch, yaw, steer } = *self;
        let [surge, sway, heave] =
            [("surge", surge), ("sway", sway), ("heave", heave)].map(|(name, it)| (name, it.travel, it.rate));
        let [roll, pitch, yaw, steer] = [("roll", roll), ("pitch", pitch), ("yaw", yaw), ("steer", steer)]
            .map(|(name, it)| (name, it.travel, it.rate));
        [surge, sway, heave, roll, pitch, yaw, steer]
    }
}

/// The joints lie in three pairs on each of two circles.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HexapodSpec {
    #[serde(deserialize_with = "unit::positive::length")]
    pub base_radius: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub top_radius: f64,
    /// Between the two joints of a pair.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub base_spacing: f64,
    /// Between the two joints of a pair.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub top_spacing: f64,
    /// Between the circles, with each leg at the middle of its stroke.
    #[serde(deserialize_with = "unit::positive::length")]
    pub height: f64,
    /// Of a leg.
    #[serde(deserialize_with = "unit::positive::length")]
    pub stroke: f64,
    /// Of a leg.
    #[serde(deserialize_with = "unit::positive::speed")]
    pub speed: f64,
    /// What the platform turns about, from the upper circle's center.
    #[serde(deserialize_with = "unit::length")]
    pub pivot: DVec3,
}

impl Default for HexapodSpec {
    fn default() -> Self {
        let (base_radius, top_radius, base_spacing, top_spacing) = (0.9, 0.65, 0.2, 0.16);
        let (height, stroke, speed, pivot) = (0.85, 0.4, 0.5, DVec3::ZERO);
        Self { base_radius, top_radius, base_spacing, top_spacing, height, stroke, speed, pivot }
    }
}

impl MotionSpec {
    /// Reads and checks the table `motion` of a rig's document; a rig without one gets the defaults.
    pub fn read(rig: &Document) -> Result<Self> {
        let Some(section) = rig.section("motion") else { return Ok(Self::default()) };
        let spec: Self = section.parse()?;
        spec.check().map(|()| spec).map_err(|(key, message)| section.error(&key, message))
    }

    /// The error is a key within `motion`, and what is wrong with it.
    pub fn check(&self) -> std::result::Result<(), (String, String)> {
        let ensure =
            |holds: bool, key: &str, message: &str| holds.then_some(()).ok_or((key.to_owned(), message.to_owned()));
        ensure((10.0..=1000.0).contains(&self.rate), "rate", "it must be from 10 to 1000 Hz")?;
        ensure(self.head.length() <= 5.0, "head", "it is over 5 m from the center of mass; bare lengths are meters")?;
        for ((name, travel, _), usual) in self.limits.given().into_iter().zip(self.usual_limits()) {
            let (key, travel) = (format!("limits.{name}.travel"), travel.unwrap_or(0.0));
            ensure(usual.rate > 0.0 || travel == 0.0, &key, "this kind of platform has no such axis; leave it out")?;
            let is_tilt = matches!(name, "roll" | "pitch");
            ensure(!is_tilt || travel <= 45.0 * DEGREE + 1e-9, &key, "the most is `45 deg`; bare angles are radians")?;
        }
        let is_chair_limited = self.platform == Platform::YawChair && self.limits != LimitsSpec::default();
        ensure(!is_chair_limited, "limits", "a chair's `travel` and `rate` go in `yaw_chair`")?;
        let HexapodSpec { base_radius, top_radius, base_spacing, top_spacing, height, stroke, .. } = self.hexapod;
        ensure(base_spacing < base_radius, "hexapod.base_spacing", "it must be less than `base_radius`")?;
        ensure(top_spacing < top_radius, "hexapod.top_spacing", "it must be less than `top_radius`")?;
        ensure(stroke < height, "hexapod.stroke", "it must be less than `height`; bare lengths are meters")?;
        self.check_filters()
    }

    /// Of surge, sway, heave, roll, pitch, yaw and steer.
    pub fn limits(&self) -> [Limits; 7] {
        let (given, usual) = (self.limits.given(), self.usual_limits());
        std::array::from_fn(|axis| Limits {
            travel: given[axis].1.unwrap_or(usual[axis].travel),
            rate: given[axis].2.unwrap_or(usual[axis].rate),
        })
    }

    fn usual_limits(&self) -> [Limits; 7] {
        let slide = |travel, rate| Limits { travel, rate };
        let hinge = |travel: f64, rate: f64| Limits { travel: travel * DEGREE, rate: rate * DEGREE };
        let none = Limits::default();
        match self.platform {
            Platform::Hexapod => {
                let (along, about) = (slide(0.25, 0.5), hinge(18.0, 40.0));
                [along, along, slide(0.18, 0.4), about, about, about, none]
            }
            Platform::Seat => {
                let (along, about) = (slide(0.0, 0.2), hinge(8.0, 30.0));
                [along, along, along, about, about, hinge(0.0, 30.0), none]
            }
            // Padova's. Its yaw rate is printed as 0.2 deg/s, at which the travel would take 100 s; this is 0.2 rad/s.
            Platform::MockUp => {
                let (small, yaw) = (hinge(10.0, 50.0), Limits { travel: 20.0 * DEGREE, rate: 0.2 });
                [none, slide(0.3, 0.3), none, hinge(20.0, 60.0), small, yaw, small]
            }
            Platform::YawChair => {
                let ChairSpec { travel, rate, .. } = self.yaw_chair;
                [none, none, none, none, none, Limits { travel, rate }, none]
            }
            Platform::Fixed => [none; 7],
        }
    }
}
