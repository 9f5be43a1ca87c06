//! `slalom`: left and right of a row of cones, at a steady speed.

use super::bench::Bench;
use super::body::Body;
use super::cones::{APPROACH, CONE, ConeRun, Layout};
use super::{Procedure, Role, Side, Spec};
use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Lane;
use skidpad_spec::{Result, unit};
use std::f64::consts::PI;
use std::ops::Range;

/// The driver means to pass this far from each cone, m.
const MARGIN: f64 = 0.25;
/// The usual speed is the one at which a car turns this hard, m/s².
const BRISK: f64 = 5.5;
/// The same for a two-wheeler, which has to roll from side to side, and its usual spacing, m.
const ON_TWO_WHEELS: [f64; 2] = [3.0, 14.0];
const COUNTS: [f64; 2] = [3.0, 40.0];
const WIDEST: f64 = 100.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    direction: Side,
    /// By default 18 m, and less for a wheelbase under 2.2 m. The default speed turns a car at about 5.5 m/s².
    #[serde(deserialize_with = "unit::positive::length")]
    spacing: Option<f64>,
    /// 3 to 40; 8 by default.
    cones: Option<u32>,
    /// How far ahead the driver means to be back on its line; 0.9 s by default.
    #[serde(deserialize_with = "unit::positive::time")]
    preview: Option<f64>,
    /// From seeing an error to moving; 0.1 s by default. The arms add 0.06 s.
    #[serde(deserialize_with = "unit::non_negative::time")]
    delay: Option<f64>,
}

impl Keys {
    /// m.
    fn spacing(&self, body: &Body) -> f64 {
        let wheelbase = body.handling.wheelbase;
        let usual = if wheelbase > 3.6 { 30.0 } else { (8.0 * wheelbase).round().clamp(10.0, 18.0) };
        self.spacing.unwrap_or(if body.is_single_track() { ON_TWO_WHEELS[1] } else { usual })
    }

    fn count(&self) -> f64 {
        self.cones.map_or(8.0, f64::from)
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
        // Keys that are out of range are refused only after the cones have been stood up.
        let (count, spacing) = (self.count().min(COUNTS[1]) as u32, self.spacing(body).min(WIDEST));
        (0..count).map(|index| DVec2::new(APPROACH + spacing * f64::from(index), 0.0)).collect()
    }

    fn prepare(&self, bench: &mut Bench, ids: Range<usize>) -> Result<Box<dyn Procedure>> {
        let footprint = bench.body.footprint;
        let closest = (1.5 * (footprint.nose - footprint.tail)).ceil();
        let spacing = bench.within("spacing", self.spacing(bench.body), [closest, WIDEST], " m")?;
        bench.within("cones", self.count(), COUNTS, "")?;
        let curvature = (footprint.half_width + CONE + MARGIN) * (PI / spacing) * (PI / spacing);
        let brisk = if bench.body.is_single_track() { ON_TWO_WHEELS[0] } else { BRISK };
        bench.speed(|pace| (pace * brisk / curvature).sqrt().min(30.0 * pace))?;

        let cones = self.cones(bench.body);
        let beside = |(index, cone): (usize, &DVec2)| {
            let (right, left) = if index % 2 == 0 { (CONE, f64::INFINITY) } else { (f64::NEG_INFINITY, -CONE) };
            Lane { from: cone.x - CONE, to: cone.x + CONE, right, left }
        };
        let layout = Layout { lanes: cones.iter().enumerate().map(beside).collect(), cones, margin: MARGIN };
        let mut run = ConeRun::new(bench, layout, ids, [self.preview, self.delay])?;
        run.spacing = Some(spacing);
        Ok(Box::new(run))
    }
}
