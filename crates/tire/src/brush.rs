//! The brush model for combined slip: elastic bristles under a parabolic pressure, which stick at the patch's front
//! and slide at its rear. With σ the slip over the rolling speed, K the slopes and ψ = |K·σ| / (3·μ·Fz) the share of
//! the patch that slides,
//!
//! ```text
//! F = K·σ·(1 − ψ)² + μ·Fz·ψ²·(3 − 2ψ)·σ/|σ|,    trail = t₀·(1 − ψ)³ / (1 − ψ + ψ²/3)
//! ```

use crate::law::{Law, MOST_LOAD_RATIO, Steady, at_load, highest_at_any_load, slope_at_load, trailing};
use crate::math::Inlined;
use crate::{Forces, Operating, Patch, Tire};
use glam::{DVec2, DVec3, dvec2};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

/// Each pair holds the value at the nominal load and at twice that.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brush {
    #[serde(deserialize_with = "unit::positive::force")]
    nominal_load: f64,
    /// N for a slip ratio of 1.
    #[serde(deserialize_with = "unit::positive::force")]
    slip_stiffness: [f64; 2],
    /// N/rad.
    #[serde(deserialize_with = "unit::positive::force")]
    cornering_stiffness: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    peak_friction: [f64; 2],
    /// Of a locked wheel. Once the whole patch slides, friction falls smoothly to this.
    #[serde(default, deserialize_with = "unit::positive::number")]
    sliding_friction: Option<[f64; 2]>,
    /// At no slip. By default a sixth of the patch's length, 2·√(radius · deflection).
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    trail: Option<[f64; 2]>,
}

impl Brush {
    /// Dry friction, all but without creep, for a wheel of metal.
    pub fn rigid(nominal_load: f64, friction: f64) -> Self {
        let slopes = [40.0 * nominal_load, 80.0 * nominal_load];
        Self {
            nominal_load,
            slip_stiffness: slopes,
            cornering_stiffness: slopes,
            peak_friction: [friction; 2],
            sliding_friction: None,
            trail: None,
        }
    }

    pub fn check(&self, doc: &Document) -> Result<()> {
        match self.sliding_friction {
            Some(sliding) if (0..2).any(|load| sliding[load] > self.peak_friction[load]) => {
                Err(doc.error("brush.sliding_friction", "it must not exceed `peak_friction`"))
            }
            _ => Ok(()),
        }
    }
}

impl Law for Brush {
    fn name(&self) -> &'static str {
        "brush"
    }

    fn nominal_load(&self) -> f64 {
        self.nominal_load
    }

    #[inline]
    fn slopes(&self, load: f64) -> DVec2 {
        let ratio = load / self.nominal_load;
        dvec2(slope_at_load(self.slip_stiffness, ratio), slope_at_load(self.cornering_stiffness, ratio))
    }

    fn highest_friction(&self) -> f64 {
        highest_at_any_load(self.peak_friction)
    }

    #[inline]
    fn steady(&self, tire: &Tire, patch: &Patch) -> Steady {
        let ratio = (patch.load / self.nominal_load).min(MOST_LOAD_RATIO);
        let (slopes, rolling_speed) = (self.slopes(patch.load), patch.rolling_speed.abs());
        let peak = at_load(self.peak_friction, ratio) * patch.load * patch.friction;
        let speed = patch.slip_velocity.norm();
        // Their ratio is ψ, which is infinite on a locked wheel.
        let (asked, offered) = ((slopes * patch.slip_velocity).norm(), 3.0 * peak * rolling_speed);

        let is_past_peak = asked >= offered;
        let (force, mobility, trail) = if is_past_peak {
            // Once all of it slides, friction falls smoothly to the locked wheel's.
            let sliding = self.sliding_friction.map_or(peak, |it| at_load(it, ratio) * patch.load * patch.friction);
            let left = offered / (asked + 1e-100);
            let size = sliding + (peak - sliding).max(0.0) * left * (2.0 - left);
            let direction = if speed > 1e-100 { -patch.slip_velocity / speed } else { DVec2::X };
            (direction * size, DVec2::splat(speed / size), 0.0)
        } else {
            let share = asked / offered;
            let stuck = 1.0 - share;
            let drag = peak * share * share * (3.0 - 2.0 * share) / (speed + 1e-100);
            let mobility = rolling_speed / (slopes * (stuck * stuck) + drag * rolling_speed);
            let whole = self.trail.map_or_else(|| tire.patch_length(patch.deflection) / 6.0, |it| at_load(it, ratio));
            (-patch.slip_velocity / mobility, mobility, whole * stuck * stuck * stuck / (stuck + share * share / 3.0))
        };
        Steady {
            force,
            mobility,
            rolling_mobility: rolling_speed / slopes,
            peak: DVec3::splat(peak),
            arm: dvec2(0.0, -trail * trailing(patch.rolling_speed)),
            is_past_peak,
            ..Steady::default()
        }
    }

    fn measure(&self, tire: &Tire, at: &Operating) -> Forces {
        crate::measure::by_rolling(self, tire, at)
    }
}
