//! The TMeasy steady-state law for combined slip (Hirschberg, Rill and Weinfurter, 2007).

use crate::law::{Law, MOST_LOAD_RATIO, Steady, at_load, highest_at_any_load, slope_at_load, trailing};
use crate::math::Inlined;
use crate::{Forces, Operating, Patch, Tire};
use glam::{DVec2, dvec2};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

/// Each pair holds the value at the nominal load and at twice that.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TmEasy {
    #[serde(deserialize_with = "unit::positive::force")]
    nominal_load: f64,
    longitudinal: Curve,
    lateral: Curve,
    /// Pneumatic trail at zero slip, as a share of the patch's length.
    #[serde(deserialize_with = "unit::non_negative::number")]
    trail: [f64; 2],
    /// The lateral slip at which the trail changes sign.
    #[serde(deserialize_with = "unit::positive::number")]
    trail_zero_slip: [f64; 2],
    /// The lateral slip past which there is no trail.
    #[serde(deserialize_with = "unit::positive::number")]
    trail_end_slip: [f64; 2],
    /// What gives Mx.
    #[serde(default)]
    overturning: Overturning,
}

/// What moves the load to one side of the wheel.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Overturning {
    /// Side force, which bends the tread away from under the rim. This lets a soft tire tip a vehicle early.
    #[default]
    Deflection,
    /// Camber, which presses one shoulder of a flat tread harder: −(width² · vertical stiffness / 12)·sin γ, at most
    /// the load on one shoulder.
    Camber,
    None,
}

/// Force against pure slip in one direction, on dry asphalt.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Curve {
    /// The initial slope, N per unit of slip.
    #[serde(deserialize_with = "unit::positive::force")]
    stiffness: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    peak_friction: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    peak_slip: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    sliding_friction: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    sliding_slip: [f64; 2],
}

impl TmEasy {
    pub fn check(&self, doc: &Document) -> Result<()> {
        let exceeds = |high: [f64; 2], low: [f64; 2]| high[0] > low[0] && high[1] > low[1];
        for (name, curve) in [("longitudinal", &self.longitudinal), ("lateral", &self.lateral)] {
            if !exceeds(curve.sliding_slip, curve.peak_slip) {
                return Err(doc.error(&format!("tmeasy.{name}.sliding_slip"), "it must be greater than `peak_slip`"));
            }
            if (0..2).any(|load| curve.sliding_friction[load] > curve.peak_friction[load]) {
                return Err(doc.error(&format!("tmeasy.{name}.sliding_friction"), "it must not exceed `peak_friction`"));
            }
        }
        if !exceeds(self.trail_end_slip, self.trail_zero_slip) {
            return Err(doc.error("tmeasy.trail_end_slip", "it must be greater than `trail_zero_slip`"));
        }
        Ok(())
    }

    /// As a share of the patch's length.
    #[inline]
    fn trail(&self, lateral_speed: f64, rolling_speed: f64, ratio: f64) -> f64 {
        let (zero, end) = (at_load(self.trail_zero_slip, ratio), at_load(self.trail_end_slip, ratio));
        if lateral_speed >= end * rolling_speed {
            return 0.0;
        }
        let slip = lateral_speed / rolling_speed;
        let fade = if slip > zero { (end - slip) / (end - zero) } else { 1.0 };
        at_load(self.trail, ratio) * (1.0 - slip / zero) * fade * fade
    }
}

impl Law for TmEasy {
    const BORES_AT_SPEED: bool = true;

    fn name(&self) -> &'static str {
        "TMeasy"
    }

    fn nominal_load(&self) -> f64 {
        self.nominal_load
    }

    #[inline]
    fn slopes(&self, load: f64) -> DVec2 {
        let ratio = load / self.nominal_load;
        dvec2(slope_at_load(self.longitudinal.stiffness, ratio), slope_at_load(self.lateral.stiffness, ratio))
    }

    fn highest_friction(&self) -> f64 {
        highest_at_any_load(self.longitudinal.peak_friction).max(highest_at_any_load(self.lateral.peak_friction))
    }

    #[inline(always)]
    fn steady(&self, tire: &Tire, patch: &Patch) -> Steady {
        let &Patch { slip_velocity, load, friction, .. } = patch;
        let rolling_speed = patch.rolling_speed.abs();
        let ratio = (load / self.nominal_load).min(MOST_LOAD_RATIO);
        let both = |pair: fn(&Curve) -> [f64; 2]| {
            dvec2(at_load(pair(&self.longitudinal), ratio), at_load(pair(&self.lateral), ratio))
        };
        // Less grip shrinks the curve toward its origin and leaves the initial slope.
        let peak = both(|curve| curve.peak_friction) * (load * friction);
        let peak_slip = both(|curve| curve.peak_slip) * friction;
        let sliding = both(|curve| curve.sliding_friction) * (load * friction);
        let sliding_slip = both(|curve| curve.sliding_slip) * friction;
        let stiffness = self.slopes(load);

        // The two slips are scaled to weigh alike, and then make one slip along one curve.
        let reach = peak / stiffness;
        let scale = peak_slip / peak_slip.element_sum() + reach / reach.element_sum();
        let scaled = -slip_velocity / scale;
        let speed = scaled.norm();
        let direction = if speed > 1e-100 { scaled / speed } else { DVec2::X };
        let slips = direction / scale;
        let (top, top_slip) = ((peak * direction).norm(), (peak_slip * slips).norm());
        let slope = (stiffness * scale * direction).norm();

        let is_past_peak = speed >= top_slip * rolling_speed;
        let (size, mobility) = if is_past_peak {
            let (end, end_slip) = ((sliding * direction).norm(), (sliding_slip * slips).norm());
            let (gone, span) = (speed - top_slip * rolling_speed, (end_slip - top_slip) * rolling_speed);
            let along = if gone < span { gone / span } else { 1.0 };
            let size = top - (top - end) * along * along * (3.0 - 2.0 * along);
            (size, speed / size)
        } else {
            // F = s·F′₀ / (1 + σ·(σ + F′₀·sM/FM − 2)), with σ = s/sM.
            let along = speed / (top_slip * rolling_speed);
            let mobility = rolling_speed * (1.0 + along * (along + slope * top_slip / top - 2.0)) / slope;
            (speed / mobility, mobility)
        };
        // With no slip there is no direction, and each axis has its own slope.
        let rolling_mobility = rolling_speed / stiffness;
        let trail = self.trail(slip_velocity.y.abs(), rolling_speed * friction, ratio);
        Steady {
            force: direction * size,
            mobility: if speed > 1e-100 { scale * mobility } else { rolling_mobility },
            rolling_mobility,
            peak: peak.extend(peak.y),
            arm: dvec2(0.0, -trail * tire.patch_length(patch.deflection) * trailing(patch.rolling_speed)),
            is_past_peak,
            ..Steady::default()
        }
    }

    #[inline]
    fn moments(&self, tire: &Tire, patch: &Patch, _: &Steady, force: DVec2) -> (f64, f64) {
        let overturning = match self.overturning {
            Overturning::Deflection => patch.load * force.y / tire.lateral_stiffness,
            Overturning::Camber => {
                // The vertical spring, spread evenly over the width, until the load stands on one shoulder.
                let most = 0.5 * tire.width * patch.load;
                (-tire.vertical_stiffness * tire.width * tire.width / 12.0 * patch.camber).clamp(-most, most)
            }
            Overturning::None => 0.0,
        };
        (overturning, 1.0)
    }

    fn measure(&self, tire: &Tire, at: &Operating) -> Forces {
        crate::measure::by_rolling(self, tire, at)
    }
}
