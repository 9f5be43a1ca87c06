//! `lane-change`, on the tracks of ISO 3888: out into the next lane and back.

use super::bench::{Bench, KMH};
use super::body::Body;
use super::cones::{APPROACH, CONE, ConeRun, Layout};
use super::{Procedure, Role, Side, Spec};
use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Lane;
use skidpad_spec::{Result, unit};
use std::ops::Range;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    direction: Side,
    track: Track,
    coast: Option<bool>,
    #[serde(deserialize_with = "unit::positive::time")]
    preview: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::time")]
    delay: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
enum Track {
    /// The double lane change.
    #[default]
    #[serde(rename = "iso-3888-1")]
    Long,
    /// Obstacle avoidance, or the moose test.
    #[serde(rename = "iso-3888-2")]
    Short,
}

impl Keys {
    fn layout(&self, body: &Body) -> Layout {
        let width = 2.0 * body.footprint.half_width;
        let (first, last) = (1.1 * width + 0.25, 1.3 * width + 0.25);
        // Each lane's beginning, length, offset of its right edge from the first lane's, and width, m.
        let lanes = match self.track {
            Track::Long => [[0.0, 15.0, 0.0, first], [45.0, 25.0, 3.5, 1.2 * width + 0.25], [95.0, 30.0, 0.0, last]],
            Track::Short => {
                [[0.0, 12.0, 0.0, first], [25.5, 11.0, first + 1.0, width + 1.0], [49.0, 12.0, 0.0, last.max(3.0)]]
            }
        };
        let lanes = lanes.map(|[from, length, offset, width]| {
            let (from, right) = (APPROACH + from, offset - 0.5 * first);
            Lane { from, to: from + length, right, left: right + width }
        });
        let mut cones = Vec::new();
        for Lane { from, to, right, left } in lanes {
            for x in (0..5).map(|index| from + (to - from) * f64::from(index) / 4.0) {
                cones.extend([DVec2::new(x, right - CONE), DVec2::new(x, left + CONE)]);
            }
        }
        Layout { lanes: lanes.into(), cones, margin: 0.12 }
    }
}

impl Spec for Keys {
    fn direction(&self) -> Side {
        self.direction
    }

    fn role(&self) -> Role {
        Role::Demonstrates
    }

    fn cones(&self, body: &Body) -> Vec<DVec2> {
        self.layout(body).cones
    }

    fn prepare(&self, bench: &mut Bench, cones: Range<usize>) -> Result<Box<dyn Procedure>> {
        let is_short = self.track == Track::Short;
        bench.speed(|pace| pace * if is_short { 55.0 * KMH } else { 80.0 * KMH })?;
        let mut run = ConeRun::new(bench, self.layout(bench.body), cones, [self.preview, self.delay])?;
        if self.coast.unwrap_or(is_short) {
            run.coasts_from = APPROACH + 2.0;
        }
        Ok(Box::new(run))
    }
}
