//! A tire's file.

use crate::TmEasy;
use serde::Deserialize;
use skidpad_spec::{Document, Files, Kind, Result, unit};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tire {
    #[serde(default)]
    pub description: String,
    /// Unloaded, m.
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    /// m. The crown is a half circle across it.
    #[serde(deserialize_with = "unit::positive::length")]
    pub width: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub rim_radius: f64,
    /// N/m.
    #[serde(deserialize_with = "unit::positive::stiffness")]
    pub vertical_stiffness: f64,
    /// N·s/m.
    #[serde(deserialize_with = "unit::non_negative::damping")]
    pub vertical_damping: f64,
    /// Of the carcass, N/m.
    #[serde(deserialize_with = "unit::positive::stiffness")]
    pub longitudinal_stiffness: f64,
    /// Of the carcass, N/m.
    #[serde(deserialize_with = "unit::positive::stiffness")]
    pub lateral_stiffness: f64,
    /// Multiplies the ground's coefficient of rolling resistance.
    #[serde(default = "one", deserialize_with = "unit::non_negative::number")]
    pub rolling_resistance: f64,
    /// Whether its forces act in the wheel's center plane, as on a car, and not where a round crown touches.
    #[serde(default, rename = "flat_tread")]
    pub is_flat: bool,
    pub tmeasy: TmEasy,
    /// What was assumed while it was read and mounted.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// Of a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// The tire at `key`: a built-in name, a file, or a table in place.
pub fn open(doc: &Document, files: &Files, key: &str) -> Result<Tire> {
    load(&doc.open_at(files, Kind::Tire, key)?)
}

/// The tire with this built-in name or path.
pub fn find(files: &Files, reference: &str) -> Result<Tire> {
    load(&Document::find(files, Kind::Tire, reference)?)
}

fn one() -> f64 {
    1.0
}

pub fn load(doc: &Document) -> Result<Tire> {
    let tire: Tire = doc.parse()?;
    if tire.rim_radius >= tire.radius {
        return Err(doc.error("rim_radius", format!("it must be less than `radius`, which is {} m", tire.radius)));
    }
    if tire.radius > 5.0 {
        return Err(doc.error("radius", format!("it is {0} m; did you mean `{0} mm` or `{0} in`?", tire.radius)));
    }
    if tire.width >= 1.9 * tire.radius {
        return Err(doc.error("width", format!("it must be less than 1.9 times `radius`, which is {} m", tire.radius)));
    }
    tire.tmeasy.check(doc)?;
    Ok(tire)
}

impl Tire {
    /// On one side of a vehicle, and on a wheel of this `mass` (kg) and spin `inertia` (kg·m²).
    pub fn mounted(mut self, _side: Side, mass: f64, inertia: f64) -> Self {
        /// 1/s². The carcass is stepped explicitly, which needs ω·dt well under 2 at 1 ms.
        const STIFFEST: f64 = 1e6;
        self.vertical_stiffness = self.vertical_stiffness.min(STIFFEST * mass);
        self.lateral_stiffness = self.lateral_stiffness.min(STIFFEST * mass);
        self.longitudinal_stiffness = self.longitudinal_stiffness.min(STIFFEST * inertia / (self.radius * self.radius));
        self
    }

    /// The highest friction coefficient at any load and in any direction, on dry asphalt.
    pub fn highest_friction(&self) -> f64 {
        self.tmeasy.highest_friction()
    }

    pub fn crown_radius(&self) -> f64 {
        0.5 * self.width
    }

    /// The deflection at which the tire is squashed hard against its rim, m.
    pub fn most_deflection(&self) -> f64 {
        (0.7 * (self.radius - self.rim_radius)).min(0.85 * self.crown_radius())
    }

    /// The distance rolled for each radian, m. The belt stretches little, so this loses only a third of the deflection.
    pub fn rolling_radius(&self, deflection: f64) -> f64 {
        self.radius - deflection / 3.0
    }

    /// The force along the normal, N, for a deflection (m) that grows at `rate` (m/s).
    #[inline]
    pub fn load(&self, deflection: f64, rate: f64) -> f64 {
        // The damper may at most double the spring, so that the force starts from zero on landing.
        let spring = self.vertical_stiffness * deflection;
        spring + (self.vertical_damping * rate).max(-spring).min(spring)
    }
}
