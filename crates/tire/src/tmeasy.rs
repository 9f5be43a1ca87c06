//! The TMeasy steady-state law for combined slip (Hirschberg, Rill and Weinfurter, 2007).

use crate::Steady;
use glam::{DVec2, dvec2};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

/// Past this multiple of the nominal load, coefficients stop changing, or they would reach zero.
const MOST_LOAD_RATIO: f64 = 3.0;

/// Each pair holds the value at the nominal load and at twice that.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TmEasy {
    #[serde(deserialize_with = "unit::positive::force")]
    pub nominal_load: f64,
    pub longitudinal: Curve,
    pub lateral: Curve,
    /// Pneumatic trail at zero slip, as a share of the patch's length.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub trail: [f64; 2],
    /// The lateral slip at which the trail changes sign.
    #[serde(deserialize_with = "unit::positive::number")]
    pub trail_zero_slip: [f64; 2],
    /// The lateral slip past which there is no trail.
    #[serde(deserialize_with = "unit::positive::number")]
    pub trail_end_slip: [f64; 2],
}

/// Force against pure slip in one direction, on dry asphalt.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    /// The initial slope, N per unit of slip.
    #[serde(deserialize_with = "unit::positive::force")]
    pub stiffness: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    pub peak_friction: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    pub peak_slip: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    pub sliding_friction: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    pub sliding_slip: [f64; 2],
}

/// A pair's value at `ratio` times the nominal load, kept above a quarter of the first.
#[inline]
fn at_load([once, twice]: [f64; 2], ratio: f64) -> f64 {
    (once + (twice - once) * (ratio - 1.0)).max(0.25 * once)
}

impl TmEasy {
    pub(crate) fn check(&self, doc: &Document) -> Result<()> {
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

    /// The highest friction coefficient at any load and in any direction, on dry asphalt.
    pub fn highest_friction(&self) -> f64 {
        let of = |curve: &Curve| at_load(curve.peak_friction, 0.0).max(at_load(curve.peak_friction, MOST_LOAD_RATIO));
        of(&self.longitudinal).max(of(&self.lateral))
    }

    /// `slip_velocity` is the tread's over the ground and `rolling_speed` is |r·ω|, both in m/s. `load` is in N and
    /// positive, as is `friction`, the ground's grip as a share of dry asphalt's.
    #[inline]
    pub fn steady(&self, slip_velocity: DVec2, rolling_speed: f64, load: f64, friction: f64) -> Steady {
        let ratio = (load / self.nominal_load).min(MOST_LOAD_RATIO);
        let both = |pair: fn(&Curve) -> [f64; 2]| {
            dvec2(at_load(pair(&self.longitudinal), ratio), at_load(pair(&self.lateral), ratio))
        };
        // Less grip shrinks the curve toward its origin and leaves the initial slope.
        let peak = both(|curve| curve.peak_friction) * (load * friction);
        let peak_slip = both(|curve| curve.peak_slip) * friction;
        let sliding = both(|curve| curve.sliding_friction) * (load * friction);
        let sliding_slip = both(|curve| curve.sliding_slip) * friction;
        let stiffness = both(|curve| [curve.stiffness[0], 0.5 * curve.stiffness[1]]) * (load / self.nominal_load);

        // The two slips are scaled to weigh alike, and then make one slip along one curve.
        let reach = peak / stiffness;
        let scale = peak_slip / peak_slip.element_sum() + reach / reach.element_sum();
        let scaled = -slip_velocity / scale;
        let speed = scaled.length();
        let direction = if speed > 1e-100 { scaled / speed } else { DVec2::X };
        let slips = direction / scale;
        let (top, top_slip) = ((peak * direction).length(), (peak_slip * slips).length());
        let slope = (stiffness * scale * direction).length();

        let is_past_peak = speed >= top_slip * rolling_speed;
        let (size, mobility) = if is_past_peak {
            let (end, end_slip) = ((sliding * direction).length(), (sliding_slip * slips).length());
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
        Steady {
            force: direction * size,
            mobility: if speed > 1e-100 { scale * mobility } else { rolling_mobility },
            rolling_mobility,
            peak,
            trail: self.trail(slip_velocity.y.abs(), rolling_speed * friction, ratio),
            is_past_peak,
        }
    }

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
