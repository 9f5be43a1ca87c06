//! `lane-change`: out into the next lane, and on the tracks of ISO 3888 back again.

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

/// m. The usual gap and offset of the single lane change, and the range of each.
const GAP: (f64, [f64; 2]) = (21.0, [5.0, 100.0]);
const OFFSET: (f64, [f64; 2]) = (3.0, [0.5, 10.0]);
/// m. A two-wheeler counts as this wide, since it leans, and its tires swing out from under it.
const LEANING_WIDTH: f64 = 1.2;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    direction: Side,
    /// `iso-3888-1` by default.
    track: Option<Track>,
    /// Between the two lanes' ends on the `single` track, which it chooses; 21 m by default.
    #[serde(deserialize_with = "unit::positive::length")]
    gap: Option<f64>,
    /// Between their middles, likewise; 3 m by default.
    #[serde(deserialize_with = "unit::positive::length")]
    offset: Option<f64>,
    /// Shuts the throttle 2 m into the course, until half the speed is lost. By default on `iso-3888-2`.
    coast: Option<bool>,
    /// How far ahead the driver means to be back on its line; 0.9 s by default.
    #[serde(deserialize_with = "unit::positive::time")]
    preview: Option<f64>,
    /// From seeing an error to moving; 0.1 s by default. The arms add 0.06 s.
    #[serde(deserialize_with = "unit::non_negative::time")]
    delay: Option<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Deserialize, PartialEq)]
enum Track {
    /// The double lane change.
    #[serde(rename = "iso-3888-1")]
    Long,
    /// Obstacle avoidance, or the moose test.
    #[serde(rename = "iso-3888-2")]
    Short,
    #[serde(rename = "single")]
    Single,
}

impl Keys {
    fn track(&self, body: &Body) -> Track {
        let is_single = body.is_single_track() || self.gap.or(self.offset).is_some();
        self.track.unwrap_or(if is_single { Track::Single } else { Track::Long })
    }

    fn layout(&self, body: &Body) -> Layout {
        let width = (2.0 * body.footprint.half_width).max(if body.is_single_track() { LEANING_WIDTH } else { 0.0 });
        // Keys that are out of range are refused only after the cones have been stood up.
        let (gap, offset) = (self.gap.unwrap_or(GAP.0).min(GAP.1[1]), self.offset.unwrap_or(OFFSET.0).min(OFFSET.1[1]));
        let (first, last) = (1.1 * width + 0.25, 1.3 * width + 0.25);
        // Each lane's beginning, length, offset of its right edge from the first lane's, and width, m.
        let lanes: &[[f64; 4]] = match self.track(body) {
            Track::Long => &[[0.0, 15.0, 0.0, first], [45.0, 25.0, 3.5, 1.2 * width + 0.25], [95.0, 30.0, 0.0, last]],
            Track::Short => {
                &[[0.0, 12.0, 0.0, first], [25.5, 11.0, first + 1.0, width + 1.0], [49.0, 12.0, 0.0, last.max(3.0)]]
            }
            Track::Single => &[[0.0, 12.0, 0.0, first], [12.0 + gap, 12.0, offset + 0.5 * (first - last), last]],
        };
        let lanes = Vec::from_iter(lanes.iter().map(|&[from, length, offset, width]| {
            let (from, right) = (APPROACH + from, offset - 0.5 * first);
            Lane { from, to: from + length, right, left: right + width }
        }));
        let mut cones = Vec::new();
        for &Lane { from, to, right, left } in &lanes {
            for x in (0..5).map(|index| from + (to - from) * f64::from(index) / 4.0) {
                cones.extend([DVec2::new(x, right - CONE), DVec2::new(x, left + CONE)]);
            }
        }
        let margin = if body.is_single_track() { 0.5 * width - body.footprint.half_width } else { 0.0 };
        Layout { lanes, cones, margin: margin.max(0.12) }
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
        let track = self.track(bench.body);
        for (key, value, (usual, range)) in [("gap", self.gap, GAP), ("offset", self.offset, OFFSET)] {
            if value.is_some() && track != Track::Single {
                return Err(bench.error(key, "ISO 3888's tracks are fixed; set `track` to `single`, or leave this out"));
            }
            bench.within(key, value.unwrap_or(usual), range, " m")?;
        }
        let (is_short, length) = (track == Track::Short, self.gap.unwrap_or(GAP.0) + 7.0);
        let usual = match track {
            Track::Long => 80.0 * KMH,
            Track::Short => 55.0 * KMH,
            // About 4 m/s², on a line that begins to bend within the lanes.
            Track::Single => length * (0.75 / self.offset.unwrap_or(OFFSET.0)).sqrt(),
        };
        bench.speed(|pace| pace * usual)?;
        let mut run = ConeRun::new(bench, self.layout(bench.body), cones, [self.preview, self.delay])?;
        if self.coast.unwrap_or(is_short) {
            run.coasts_from = APPROACH + 2.0;
        }
        Ok(Box::new(run))
    }
}
