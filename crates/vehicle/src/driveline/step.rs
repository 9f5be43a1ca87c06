//! The engine, the transmission, couplings and brakes. All but the engine are torque-bounded rows on velocities.

use super::Powertrain;
use crate::step::Step;
use skidpad_multibody::{Row, Term};

/// rad/s at the output. A gear does not go in against a faster turn than this.
const SHIFT_LOCKOUT: f64 = 5.0;
/// s. The sheaves follow their wanted ratio with this lag.
const SHIFT_TIME: f64 = 0.3;
/// The belt slips at this many times the engine's peak torque.
const BELT_MARGIN: f64 = 2.0;

fn interpolate(xs: &[f64], ys: &[f64], x: f64) -> f64 {
    let upper = xs.partition_point(|&known| known < x).clamp(1, xs.len() - 1);
    let along = ((x - xs[upper - 1]) / (xs[upper] - xs[upper - 1])).clamp(0.0, 1.0);
    ys[upper - 1] + (ys[upper] - ys[upper - 1]) * along
}

impl Powertrain {
    /// At the crank, N·m.
    fn torque(&self, speed: f64, throttle: f64) -> f64 {
        let engine = &self.engine;
        let top = engine.speeds[engine.speeds.len() - 1];
        let drag = interpolate(&engine.speeds, &engine.drag, speed);
        let gross = interpolate(&engine.speeds, &engine.torque, speed) + drag;
        // A slow engine draws little air, so a small opening already fills it.
        let ease = 2.0 * (1.0 - speed / top).clamp(0.0, 1.0);
        let filled = throttle * (1.0 + ease) / (1.0 + ease * throttle);
        let limiter = (1.0 - (speed / top - 1.0) / 0.03).clamp(0.0, 1.0);
        let idling = (drag + gross * (1.0 - speed / engine.idle_speed) * 4.0).clamp(0.0, gross);
        let net = (gross * filled * limiter).max(idling) - drag;
        // The belt's losses are taken here, since a row passes power without loss.
        if net > 0.0 { net * self.cvt.efficiency } else { net }
    }

    /// The ratio that would hold the engine at its shift speed.
    pub(super) fn wanted_ratio(&self, output_speed: f64, throttle: f64) -> f64 {
        let [shut, open] = self.cvt.shift_speeds;
        ((shut + (open - shut) * throttle) / output_speed.max(1e-9)).clamp(self.cvt.high_ratio, self.cvt.low_ratio)
    }

    /// What the centrifugal clutch holds, N·m.
    fn clutch_capacity(&self, speed: f64) -> f64 {
        let [bite, hold] = self.cvt.clutch_speeds;
        self.peak_torque * ((speed * speed - bite * bite) / (hold * hold - bite * bite)).clamp(0.0, BELT_MARGIN)
    }
}

impl Step<'_> {
    /// All that acts as a torque, before the mass matrix is factored.
    pub(crate) fn drive_shafts(&mut self) {
        let new = &mut *self.new;
        let wanted = new.controls.gear.signum();
        let Some(powertrain) = &self.model.driveline.powertrain else { return new.driveline.gear = 0 };
        self.solver
            .drive(powertrain.crank, powertrain.torque(new.bodies.rate(powertrain.crank), new.controls.throttle));
        let output_speed = new.bodies.sum_rate(&powertrain.output);
        if wanted != new.driveline.gear {
            new.driveline.gear = if f64::from(wanted) * output_speed > -SHIFT_LOCKOUT { wanted } else { 0 };
        }
        new.driveline.cvt_ratio += (powertrain.wanted_ratio(output_speed, new.controls.throttle)
            - new.driveline.cvt_ratio)
            * (self.dt / SHIFT_TIME);
    }

    /// Adds a row for each brake, each coupling and the transmission, in that order and before any other.
    pub(crate) fn add_driveline_rows(&mut self) {
        let (model, state, controls) = (self.model, &self.new.bodies, &self.new.controls);
        let mut guesses = self.old.driveline.impulses.iter().copied();
        let mut row = |against: f64, along: f64| {
            let bounds = (-against * self.dt, along * self.dt);
            Row { bounds, impulse: guesses.next().unwrap_or(0.0).clamp(bounds.0, bounds.1), ..Row::default() }
        };
        for (brake, rolling) in model.driveline.brakes.iter().zip(&*self.rolling_resistance) {
            let torque =
                rolling + brake.front * controls.brake_front + brake.rear * controls.brake_rear.max(controls.handbrake);
            self.solver.add_row(
                self.tree,
                state,
                [Term { coordinate: brake.coordinate, ratio: 1.0 }],
                row(torque, torque),
            );
        }
        for coupling in &model.driveline.couplings {
            let torque =
                if coupling.needs_four_wheel_drive && !controls.four_wheel_drive { 0.0 } else { coupling.torque };
            self.solver.add_row(self.tree, state, coupling.terms.iter().copied(), row(torque, torque));
        }
        if let Some(powertrain) = &model.driveline.powertrain {
            let ratio =
                if self.new.driveline.gear < 0 { -powertrain.cvt.reverse_ratio } else { self.new.driveline.cvt_ratio };
            let engaged = f64::from(self.new.driveline.gear.abs()) * (1.0 - controls.clutch);
            // The centrifugal clutch takes torque from the engine; the one-way clutch lets the wheels turn the engine.
            let driving = engaged * powertrain.clutch_capacity(state.rate(powertrain.crank));
            let overrun = engaged * BELT_MARGIN * powertrain.peak_torque;
            let output = powertrain.output.iter().map(|term| Term { ratio: -ratio * term.ratio, ..*term });
            let slip = output.chain([Term { coordinate: powertrain.crank, ratio: 1.0 }]);
            self.solver.add_row(self.tree, state, slip, row(driving, overrun));
        }
    }

    pub(crate) fn read_driveline_rows(&mut self) {
        let rows = self.model.driveline.brakes.len()
            + self.model.driveline.couplings.len()
            + usize::from(self.model.driveline.powertrain.is_some());
        for (row, impulse) in self.new.driveline.impulses[..rows].iter_mut().enumerate() {
            *impulse = self.solver.impulse(row);
        }
    }
}
