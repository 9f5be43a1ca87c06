//! Which of a projector's pixels lights each point of a screen.

use super::Misfit;
use super::spec::within;
use super::surface::{Surface, azimuth, facing, tangents};
use super::view::bounds;
use glam::{DVec2, DVec3, dvec2};
use serde::Deserialize;
use skidpad_spec::unit;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectorSpec {
    /// Of the lens.
    #[serde(deserialize_with = "unit::length")]
    position: DVec3,
    /// Of the lens's axis; by default toward the screen's middle.
    #[serde(default, deserialize_with = "unit::angle")]
    yaw: Option<f64>,
    /// Of the lens's axis.
    #[serde(default, deserialize_with = "unit::angle")]
    pitch: f64,
    /// The picture's width over its height.
    #[serde(default = "wide", deserialize_with = "unit::number")]
    pub aspect: f64,
    /// Distance over the picture's width. By default the picture just covers the screen.
    #[serde(default, deserialize_with = "unit::positive::number")]
    throw: Option<f64>,
    /// Of the picture's middle from the lens's axis: to the right and up, in shares of its width and height. By default
    /// it is centered on the screen.
    #[serde(default, deserialize_with = "unit::number")]
    shift: Option<DVec2>,
    /// Moves the screen's corners in the picture, likewise: top left, top right, bottom right, bottom left.
    #[serde(default, deserialize_with = "unit::number")]
    corners: [DVec2; 4],
}

fn wide() -> f64 {
    16.0 / 9.0
}

impl ProjectorSpec {
    /// For each place on the `surface`, as `Surface::point` takes it: where it is in the picture, from its lower left.
    pub fn pixels(&self, surface: &Surface, places: &[DVec2]) -> Result<Vec<DVec2>, Misfit> {
        within("projector.aspect", self.aspect, 0.2..=5.0)?;
        for corner in self.corners {
            within("projector.corners", corner.abs().max_element(), 0.0..=0.25)?;
        }
        let yaw = self.yaw.unwrap_or_else(|| azimuth(surface.center - self.position));
        let lens_from_seat = facing(yaw, self.pitch).inverse();
        let thrown = |it: &DVec2| tangents(lens_from_seat * (surface.point(it.x, it.y) - self.position));
        let thrown = places.iter().map(thrown).collect::<Option<Vec<_>>>().filter(|_| surface.faces(self.position));
        let thrown = thrown.ok_or(("projector.position", "from there it cannot light the whole screen".to_owned()))?;

        // Without a throw or a shift, the picture is the smallest that covers the screen.
        let (shape, [low, high]) = (dvec2(1.0, 1.0 / self.aspect), bounds(&thrown));
        let least_width = match self.shift {
            None => ((high - low) / shape).max_element(),
            Some(shift) => {
                let widths = [high / (shape * (shift + 0.5)), low / (shape * (shift - 0.5))];
                widths[0].max(widths[1]).max_element()
            }
        };
        let size = shape * self.throw.map_or(least_width, f64::recip);
        let middle = self.shift.map_or(low.midpoint(high), |shift| shift * size);
        let pixels = Vec::from_iter(thrown.iter().map(|&it| (it - middle) / size + 0.5));
        if !pixels.iter().all(|it| ((*it - 0.5).abs()).cmple(DVec2::splat(0.5 + 1e-3)).all()) {
            return Err(match self.throw.filter(|throw| throw * least_width > 1.0) {
                Some(_) => {
                    let most = (100.0 / least_width).floor() / 100.0;
                    ("projector.throw", format!("the picture does not cover the screen; that needs {most} or less"))
                }
                None => ("projector.shift", "the picture misses a part of the screen; check its sign".into()),
            });
        }
        let [top_left, top_right, bottom_right, bottom_left] = self.corners;
        let nudge = |it: &DVec2| bottom_left.lerp(bottom_right, it.x).lerp(top_left.lerp(top_right, it.x), it.y);
        Ok(pixels.into_iter().zip(places).map(|(pixel, place)| pixel + nudge(place)).collect())
    }
}
