//! The driveline's part of a step. What can stick is a torque-bounded row on velocities; all else is a torque.

use super::engine::Engine;
use super::gearbox::{Clutching, Gearbox, Speeds};
use super::spec::{Cvt, Motor};
use super::{Source, pedals};
use crate::step::Step;
use skidpad_multibody::{Row, Term};

/// rad/s. A wheel that its brake leaves turning faster than this after a step cannot stick, and needs no row.
const TURNING: f64 = 3.0;

fn alone(coordinate: usize) -> [Term; 1] {
    [Term { coordinate, ratio: 1.0 }]
}

impl Step<'_> {
    /// All that acts as a torque, before the mass matrix is factored.
    #[inline]
    pub(crate) fn drive_shafts(&mut self) {
        self.apply_brakes();
        if !self.new.driveline.direct.is_empty() {
            self.drive_directly();
        }
        match &self.model.driveline.source {
            Source::None => {}
            Source::Motor(motor) => self.run_motor(motor),
            Source::Belt(engine, cvt) => self.run_belt(engine, cvt),
            Source::Gears(engine, gearbox) => self.run_gears(engine, gearbox),
        }
    }

    /// Leaves in `torques` what each brake that needs a row can hold, and marks that row.
    #[inline]
    fn apply_brakes(&mut self) {
        let (bodies, controls, new) = (&self.new.bodies, &self.new.controls, &mut self.new.driveline);
        (new.rows, new.power.rolling_resistance) = (0, 0.0);
        for (slot, (brake, rolling)) in self.model.driveline.brakes.iter().zip(&*self.rolling_resistance).enumerate() {
            let demand = brake.demand(controls);
            let demand = new.valves.get(slot).map_or(demand, |&[least, most]| demand.max(least).min(most));
            let demand = new.direct.get(slot).and_then(|given| given.brake).unwrap_or(demand);
            new.pressures[slot] = brake.follow(self.old.driveline.pressures[slot], demand, self.dt);
            new.power.rolling_resistance += rolling;
            let torque = rolling + brake.torque(new.pressures[slot], controls);
            new.torques[slot] = torque;
            if torque > 0.0 {
                let rate = bodies.rate(brake.coordinate);
                if (rate.abs() - TURNING) * brake.inertia > torque * self.dt {
                    new.torques[slot] = -torque.copysign(rate);
                    self.solver.drive(brake.coordinate, new.torques[slot]);
                } else {
                    new.rows |= 1 << slot;
                }
            }
        }
    }

    #[inline]
    fn run_motor(&mut self, motor: &Motor) {
        let (output, power) = (&self.model.driveline.output, &mut self.new.driveline.power);
        let speed = self.new.bodies.sum_rate(output);
        power.gear = power.selected(self.new.controls.gear.signum(), speed);
        let available = motor.available(speed);
        power.throttle = self.new.controls.throttle;
        if let Some(limit) = power.limit {
            power.throttle = power.throttle.min((limit.torque / available).max(0.0));
        }
        power.engine_torque = power.throttle * available;
        power.drive_torque = power.engine_torque * f64::from(power.gear) * (1.0 - self.new.controls.clutch);
        for term in output {
            self.solver.drive(term.coordinate, term.ratio * power.drive_torque);
        }
    }

    /// The pedal's, as far as the assists allow it.
    fn open_throttle(&mut self) {
        let allowed = self.new.driveline.power.limit.map(|limit| pedals::throttle_at(self.model, self.new, limit));
        self.new.driveline.power.throttle = self.new.controls.throttle.min(allowed.unwrap_or(1.0));
    }

    fn run_engine(&mut self, engine: &Engine) -> f64 {
        let (controls, power) = (&self.new.controls, &mut self.new.driveline.power);
        // Whoever leaves the gears to the program has no hand on the key either.
        let is_restarted = !power.is_running && (!controls.manual || controls.auto_clutch) && controls.throttle > 0.0;
        let speed = self.new.bodies.rate(engine.crank);
        power.engine_torque = engine.run(power, speed, controls.starter || is_restarted, self.dt);
        power.engine_torque
    }

    fn run_belt(&mut self, engine: &Engine, cvt: &Cvt) {
        self.open_throttle();
        let torque = self.run_engine(engine);
        // The belt's losses are taken here, since a row passes power without loss.
        self.solver.drive(engine.crank, if torque > 0.0 { torque * cvt.efficiency } else { torque });
        let (bodies, controls, power) = (&self.new.bodies, &self.new.controls, &mut self.new.driveline.power);
        cvt.shift(power, controls.gear, bodies.sum_rate(&self.model.driveline.output), self.dt);
        let engaged = f64::from(power.gear.abs()) * (1.0 - controls.clutch) * f64::from(!power.is_coasting);
        power.capacity = cvt.capacity(engine, bodies.rate(engine.crank)).map(|torque| engaged * torque);
        power.drive_torque = -power.ratio * self.old.driveline.torques[self.model.driveline.clutch_slot()];
    }

    fn run_gears(&mut self, engine: &Engine, gearbox: &Gearbox) {
        if std::mem::take(&mut self.new.driveline.power.is_fresh) {
            self.new.take_up_drive(self.model);
        }
        let (wheels, dt) = (&self.model.driveline.output[..], self.dt);
        let shaft = gearbox.half_shafts.map(|(coordinate, _)| alone(coordinate));
        let output = shaft.as_ref().map_or(wheels, |shaft| shaft);
        let speeds = Speeds { engine: self.new.bodies.rate(engine.crank), output: self.new.bodies.sum_rate(output) };
        let wheel_speed = self.new.bodies.sum_rate(wheels);
        self.open_throttle();

        let (controls, power) = (&self.new.controls, &mut self.new.driveline.power);
        let ratio_before = power.ratio;
        gearbox.shift(engine, power, controls, wheel_speed, dt);
        let clutch_share = gearbox.pass_through_shift(engine, power, speeds, dt);
        let torque = self.run_engine(engine);

        let (controls, power) = (&self.new.controls, &mut self.new.driveline.power);
        let input = power.ratio * speeds.output;
        let slip = speeds.engine - ratio_before * speeds.output;
        let (mut pump, mut damping) = (0.0, 0.0);
        power.turbine_torque = 0.0;
        if let Some(converter) = &gearbox.converter {
            Gearbox::fill(power, controls, wheel_speed, dt);
            let share = power.filled * (1.0 - controls.clutch) * f64::from(power.gear != 0);
            if share > 0.0 && slip.abs() > 1e-3 {
                let [(now, gain), (faster, _)] = [0.0, 1.0].map(|more| converter.pull(speeds.engine, input + more));
                (pump, damping) = (share * now, share * gain * (now - faster).max(0.0));
                power.turbine_torque = pump * gain;
            }
        }
        let at = Clutching { input, slip, load: torque - pump };
        power.capacity = [clutch_share * gearbox.clutch(engine, power, controls, at, dt); 2];

        // The gears lose a share of what passes through them, whichever way. The clutch's part is the last step's.
        let by_clutch =
            if power.capacity[0] > 0.0 { -self.old.driveline.torques[self.model.driveline.clutch_slot()] } else { 0.0 };
        let loss = (1.0 - gearbox.efficiency) * (power.turbine_torque + by_clutch).abs();
        let applied = power.ratio * (power.turbine_torque - loss);
        power.drive_torque = applied + power.ratio * by_clutch;
        // Near its coupling point a converter is a damper too stiff for so light a shaft, so it is taken implicitly.
        self.solver.drive_stiffly(&alone(engine.crank), torque - pump, 0.0, damping);
        self.solver.drive_stiffly(output, applied, 0.0, 2.0 * damping * power.ratio * power.ratio);

        if let Some((coordinate, shafts)) = &gearbox.half_shafts {
            let twist = self.new.bodies.coordinates[*coordinate] - self.new.bodies.sum(wheels);
            power.drive_torque = shafts.torque(twist, speeds.output - wheel_speed);
            for (end, sign) in [(output, -1.0), (wheels, 1.0)] {
                self.solver.drive_stiffly(end, sign * power.drive_torque, 2.0 * shafts.stiffness, 2.0 * shafts.damping);
            }
        }
    }

    /// Adds the driveline's rows in the order of their slots, before any other.
    #[inline]
    pub(crate) fn add_driveline_rows(&mut self) {
        let driveline = &self.model.driveline;
        if self.new.driveline.rows != 0 {
            for (slot, brake) in driveline.brakes.iter().enumerate() {
                if self.new.driveline.rows & 1 << slot != 0 {
                    self.add_slot(slot, alone(brake.coordinate), [self.new.driveline.torques[slot]; 2]);
                }
            }
        }
        let mut slots = driveline.brakes.len()..;
        for (coupling, slot) in driveline.couplings.iter().zip(&mut slots) {
            let is_engaged = !coupling.needs_four_wheel_drive || self.new.controls.four_wheel_drive;
            self.add_slot(slot, coupling.terms.iter().copied(), [if is_engaged { coupling.torque } else { 0.0 }; 2]);
        }
        for (differential, slot) in driveline.differentials.iter().zip(&mut slots) {
            let capacity = differential.capacity(self.new.driveline.power.drive_torque, &self.old.driveline.torques);
            self.add_slot(slot, differential.terms.iter().copied(), capacity);
        }
        if let Some(engine) = driveline.engine() {
            self.add_engine_rows(engine, slots.start);
        }
    }

    fn add_engine_rows(&mut self, engine: &Engine, slot: usize) {
        let (driveline, power) = (&self.model.driveline, self.new.driveline.power);
        let shaft = driveline.half_shafts().map(|(coordinate, _)| alone(coordinate));
        let output = shaft.as_ref().map_or(&driveline.output[..], |shaft| shaft);
        let geared = output.iter().map(|term| Term { ratio: -power.ratio * term.ratio, ..*term });
        self.add_slot(slot, geared.chain(alone(engine.crank)), power.capacity);
        let friction = if power.is_running { 0.0 } else { engine.friction(self.new.bodies.rate(engine.crank)) };
        self.add_slot(slot + 1, alone(engine.crank), [friction; 2]);
    }

    /// Holds a sum still, with at most these torques against its growing and against its falling.
    fn add_slot(&mut self, slot: usize, terms: impl IntoIterator<Item = Term>, [against, along]: [f64; 2]) {
        self.new.driveline.torques[slot] = 0.0;
        if against > 0.0 || along > 0.0 {
            let impulse = self.old.driveline.torques[slot].clamp(-against, along) * self.dt;
            let row = Row { bounds: (-against * self.dt, along * self.dt), impulse, ..Row::default() };
            self.solver.add_row(self.tree, &self.new.bodies, terms, row);
            self.new.driveline.rows |= 1 << slot;
        }
    }

    #[inline]
    pub(crate) fn read_driveline_rows(&mut self) {
        let (mut rest, mut row) = (self.new.driveline.rows, 0);
        while rest != 0 {
            self.new.driveline.torques[rest.trailing_zeros() as usize] = self.solver.impulse(row) / self.dt;
            (rest, row) = (rest & (rest - 1), row + 1);
        }
    }
}
