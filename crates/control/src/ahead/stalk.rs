//! A person's buttons for the cruise control.

use super::Ahead;
use crate::Input;
use serde::{Deserialize, Serialize};
use skidpad_vehicle::{Controls, Vehicle};
use ts_rs::TS;

/// The speeds that can be set, m/s.
const SPEEDS: [f64; 2] = [8.0, 50.0];
/// The time gaps, in the order in which the button steps through them from the usual one, s.
const GAPS: [f64; 4] = [1.8, 2.4, 1.0, 1.4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CruiseButton {
    /// On at the present speed, or off.
    Toggle,
    /// While it is off, this resumes the last speed.
    Faster,
    /// While it is off, this sets the present speed.
    Slower,
    Gap,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stalk {
    is_on: bool,
    /// m/s; none before it has been set.
    speed: Option<f64>,
    /// An index into [`GAPS`].
    gap: usize,
}

impl Stalk {
    /// Speeds are multiples of `step`, m/s. From a crawl it takes the posted `limit`.
    pub fn press(&mut self, button: CruiseButton, vehicle: &Vehicle, limit: Option<f64>, step: f64) {
        if !(Ahead::is_fitted(vehicle.model()) && vehicle.model().assists().cruise) {
            return;
        }
        let present = vehicle.motion().speed;
        let speed = match (button, self.speed) {
            (CruiseButton::Gap, _) => return self.gap = (self.gap + 1) % GAPS.len(),
            (CruiseButton::Toggle, _) if self.is_on => return self.is_on = false,
            (CruiseButton::Faster, Some(last)) => last + if self.is_on { step } else { 0.0 },
            (CruiseButton::Slower, Some(last)) if self.is_on => last - step,
            _ => limit.filter(|_| present < SPEEDS[0]).unwrap_or(present),
        };
        let steps = (speed / step).round().clamp((SPEEDS[0] / step).ceil(), (SPEEDS[1] / step + 1e-6).floor());
        (self.is_on, self.speed) = (true, Some(steps * step));
    }

    /// A brake, a blow, or a gear that does not lead forward switches it off.
    pub fn apply(&mut self, input: &Input, vehicle: &Vehicle, controls: &mut Controls) {
        if self.is_on {
            let (model, is_braked) = (vehicle.model(), input.is_braking() || input.handbrake > 0.0);
            self.is_on =
                !is_braked && controls.gear > 0 && model.assists().cruise && vehicle.impact() < 10.0 * model.mass;
        }
        controls.cruise = self.speed.filter(|_| self.is_on).unwrap_or(0.0);
        controls.cruise_gap = GAPS[self.gap];
    }
}
