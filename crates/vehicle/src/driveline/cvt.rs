//! A belt transmission with a centrifugal clutch, and a one-way clutch for engine braking.

use super::compile::check;
use super::engine::Engine;
use super::spec::Cvt;
use super::state::Power;
use skidpad_spec::{Document, Result};

/// s. The sheaves follow their wanted ratio with this lag.
const SHIFT_TIME: f64 = 0.3;
/// The belt slips at this many times the engine's peak torque.
const BELT_MARGIN: f64 = 2.0;

impl Cvt {
    pub(super) fn check(&self, engine: &Engine, doc: &Document) -> Result<()> {
        let [bite, hold] = self.clutch_speeds;
        let rules = [
            (self.high_ratio <= self.low_ratio, "high_ratio", "it must not exceed `low_ratio`"),
            (bite < hold, "clutch_speeds", "the second must be above the first"),
            (bite < engine.top_speed, "clutch_speeds", "the engine never turns this fast; bare speeds are rad/s"),
            (self.efficiency <= 1.0, "efficiency", "it must not exceed 1; write `0.8` or `80 %`"),
        ];
        check(doc, "cvt", &rules)
    }

    /// The ratio that would hold the engine at its shift speed.
    pub(super) fn wanted_ratio(&self, output_speed: f64, throttle: f64) -> f64 {
        let [shut, open] = self.shift_speeds;
        ((shut + (open - shut) * throttle) / output_speed.max(1e-9)).clamp(self.high_ratio, self.low_ratio)
    }

    pub(super) fn shift(&self, power: &mut Power, lever: i8, output_speed: f64, dt: f64) {
        power.gear = power.selected(lever.signum(), output_speed);
        power.ratio = match power.gear {
            ..0 => -self.reverse_ratio,
            _ if power.ratio < 0.0 => self.low_ratio,
            _ => power.ratio + (self.wanted_ratio(output_speed, power.throttle) - power.ratio) * (dt / SHIFT_TIME),
        };
    }

    /// What the centrifugal clutch takes from the engine, and what the one-way clutch gives to it, N·m.
    pub(super) fn capacity(&self, engine: &Engine, speed: f64) -> [f64; 2] {
        let [bite, hold] = self.clutch_speeds;
        let share = ((speed * speed - bite * bite) / (hold * hold - bite * bite)).clamp(0.0, BELT_MARGIN);
        [share * engine.peak_torque, BELT_MARGIN * engine.peak_torque]
    }
}
