//! Forces in proportion to slip, with stiffnesses that are constant or depend on load.

use crate::law::{Law, MOST_LOAD_RATIO, Steady, at_load, slope_at_load};
use crate::math::Inlined;
use crate::slip::{Response, Slip};
use crate::{Forces, Operating, Patch, Tire};
use glam::{DVec2, dvec2, dvec3};
use serde::Deserialize;
use skidpad_spec::unit::{self, Dimension, Quantities, Sign};

/// On a vehicle, force stops at this multiple of the load or the nominal load. No real tire comes near it, and a
/// locked wheel would give thirty.
const MOST_FRICTION: f64 = 3.0;
/// And at this multiple of the load itself, so that force vanishes as the wheel lifts.
const MOST_FRICTION_LIFTING: f64 = 20.0;

/// One number is a constant. A pair holds the value at the nominal load and at twice that.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Linear {
    #[serde(deserialize_with = "unit::positive::force")]
    nominal_load: f64,
    /// N for a slip ratio of 1.
    #[serde(deserialize_with = "unit::positive::force")]
    slip_stiffness: ByLoad,
    /// N/rad.
    #[serde(deserialize_with = "unit::positive::force")]
    cornering_stiffness: ByLoad,
    /// N/rad, toward the side to which the wheel leans.
    #[serde(default, deserialize_with = "unit::non_negative::force")]
    camber_stiffness: f64,
    /// Pneumatic.
    #[serde(deserialize_with = "unit::non_negative::length")]
    trail: ByLoad,
}

#[derive(Clone, Copy, Debug)]
enum ByLoad {
    Constant(f64),
    /// At the nominal load and at twice that.
    Pair([f64; 2]),
}

#[cfg(feature = "schema")]
impl skidpad_spec::schema::Arrangement for ByLoad {
    fn of(one: skidpad_spec::schema::Schema) -> skidpad_spec::schema::Schema {
        skidpad_spec::schema::either([one.clone(), <[f64; 2]>::of(one)])
    }
}

impl Quantities for ByLoad {
    fn read(value: &toml::Value, dimension: &Dimension, sign: Sign) -> Result<Self, String> {
        match value.is_array() {
            true => Quantities::read(value, dimension, sign).map(Self::Pair),
            false => Quantities::read(value, dimension, sign).map(Self::Constant),
        }
    }
}

impl ByLoad {
    #[inline]
    fn at(self, ratio: f64, rule: fn([f64; 2], f64) -> f64) -> f64 {
        match self {
            Self::Constant(value) => value,
            Self::Pair(pair) => rule(pair, ratio),
        }
    }
}

impl Linear {
    #[inline]
    fn respond(&self, slip: &Slip, load: f64, friction: f64, most: f64) -> Response {
        let slopes = self.slopes(load);
        let force =
            slopes * dvec2(slip.kappa, -slip.alpha) - DVec2::Y * (self.camber_stiffness * slip.camber * slip.offsets);
        let excess = (force.norm() / most).max(1.0);
        Response {
            force: force / excess,
            compliance: excess / slopes,
            slopes,
            // Twisting on the spot has no linear range to speak of, so there the ground's friction holds.
            peak: dvec3(most, most, load * friction),
            arm: dvec2(0.0, -self.trail.at((load / self.nominal_load).min(MOST_LOAD_RATIO), at_load)),
            residual: 0.0,
            is_past_peak: excess > 1.0,
        }
    }
}

impl Law for Linear {
    fn name(&self) -> &'static str {
        match (self.slip_stiffness, self.cornering_stiffness) {
            (ByLoad::Constant(_), ByLoad::Constant(_)) => "constant stiffness",
            _ => "load-dependent stiffness",
        }
    }

    fn nominal_load(&self) -> f64 {
        self.nominal_load
    }

    #[inline]
    fn slopes(&self, load: f64) -> DVec2 {
        let ratio = load / self.nominal_load;
        dvec2(self.slip_stiffness.at(ratio, slope_at_load), self.cornering_stiffness.at(ratio, slope_at_load))
    }

    fn highest_friction(&self) -> f64 {
        MOST_FRICTION
    }

    #[inline]
    fn steady(&self, _: &Tire, patch: &Patch) -> Steady {
        let most = (MOST_FRICTION * patch.load.max(self.nominal_load)).min(MOST_FRICTION_LIFTING * patch.load);
        let has_thrust = self.camber_stiffness > 0.0;
        let slip = Slip::of(patch, has_thrust);
        slip.steady(patch, &self.respond(&slip, patch.load, patch.friction, most), has_thrust)
    }

    fn measure(&self, tire: &Tire, at: &Operating) -> Forces {
        let response = self.respond(&Slip::on_rig(at, 1.0), at.fz, 1.0, f64::INFINITY);
        Forces { my: tire.plain_rolling_moment(at.fz), ..response.forces() }
    }
}
