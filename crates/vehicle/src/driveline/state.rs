//! What the driveline remembers, how it starts, and what can be read of it.

use super::{Driveline, MOST_COUPLINGS};
use crate::{Model, State, Vehicle};
use arrayvec::ArrayVec;
use skidpad_multibody::MOST_COORDINATES;

/// One row for each brake and coupling, and one for the transmission.
const MOST_ROWS: usize = MOST_COORDINATES + MOST_COUPLINGS + 1;

#[derive(Clone, Debug, PartialEq)]
pub struct DrivelineState {
    /// What each row applied, N·m·s: the next step's first guess.
    pub(super) impulses: ArrayVec<f64, MOST_ROWS>,
    /// The gear that is engaged: -1, 0 or 1.
    pub(super) gear: i8,
    pub(super) cvt_ratio: f64,
}

impl DrivelineState {
    pub fn new(driveline: &Driveline) -> Self {
        Self {
            impulses: std::iter::repeat_n(0.0, driveline.rows()).collect(),
            gear: 1,
            cvt_ratio: driveline.powertrain.as_ref().map_or(1.0, |powertrain| powertrain.cvt.low_ratio),
        }
    }

    /// Becomes the start of the step after `old`.
    #[inline]
    pub fn follow(&mut self, old: &Self) {
        (self.gear, self.cvt_ratio) = (old.gear, old.cvt_ratio);
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.impulses.iter().copied().chain([self.cvt_ratio, f64::from(self.gear)])
    }
}

impl State {
    /// Before each step in which the vehicle settles, out of gear.
    pub(crate) fn idle_driveline(&mut self, model: &Model) {
        if let Some(powertrain) = &model.driveline.powertrain {
            self.bodies.set_rate(powertrain.crank, powertrain.engine.idle_speed);
        }
    }

    /// Once it has settled and its wheels turn at their speed, which may be zero.
    pub(crate) fn engage_driveline(&mut self, model: &Model) {
        self.driveline.gear = i8::from(model.has_engine());
        if let Some(powertrain) = &model.driveline.powertrain {
            let output_speed = self.bodies.sum_rate(&powertrain.output);
            let ratio = powertrain.wanted_ratio(output_speed, 0.0);
            self.driveline.cvt_ratio = ratio;
            self.bodies.set_rate(powertrain.crank, powertrain.engine.idle_speed.max(ratio * output_speed));
        }
    }
}

impl Vehicle {
    /// rad/s.
    pub fn engine_speed(&self) -> f64 {
        self.model
            .driveline
            .powertrain
            .as_ref()
            .map_or(0.0, |powertrain| self.state().bodies.present_rate(powertrain.crank, self.dt))
    }

    /// The gear that is engaged: -1, 0 or 1.
    pub fn gear(&self) -> i8 {
        self.state().driveline.gear
    }
}
