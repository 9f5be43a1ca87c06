//! What can be read of a driveline.

use super::Source;
use crate::{Model, Vehicle};

impl Model {
    /// Forward gears; a motor or a transmission without steps has one.
    pub fn gear_count(&self) -> u32 {
        self.driveline.gearbox().map_or(u32::from(self.has_engine()), |gearbox| gearbox.count() as u32)
    }

    /// Where the limiter cuts in, rad/s; 0 with a motor or no engine.
    pub fn top_engine_speed(&self) -> f64 {
        self.driveline.engine().map_or(0.0, |engine| engine.top_speed)
    }

    pub fn has_clutch_pedal(&self) -> bool {
        self.driveline.gearbox().is_some_and(|gearbox| gearbox.converter.is_none())
    }

    /// 0 with a motor or no engine.
    pub fn cylinders(&self) -> u32 {
        self.driveline.engine().map_or(0, |engine| engine.cylinders)
    }

    /// Or a motor, or actuators that drive.
    pub fn has_engine(&self) -> bool {
        !matches!(self.driveline.source, Source::None) || self.rover().is_some()
    }
}

impl Vehicle {
    /// rad/s; 0 with a motor.
    pub fn engine_speed(&self) -> f64 {
        self.model.driveline.engine().map_or(0.0, |engine| self.state().bodies.present_rate(engine.crank, self.dt))
    }

    /// The gear that is engaged or is going in: negative is reverse, 0 neutral.
    pub fn gear(&self) -> i8 {
        self.state().driveline.power.gear
    }

    /// A motor always is.
    pub fn is_engine_running(&self) -> bool {
        self.state().driveline.power.is_running || self.model.has_engine() && self.model.driveline.engine().is_none()
    }

    /// What reaches the engine or motor after the assists and the shifts, 0 to 1.
    pub fn engine_throttle(&self) -> f64 {
        self.state().driveline.power.throttle
    }

    /// At the crank, or the motor's, N·m.
    pub fn engine_torque(&self) -> f64 {
        self.state().driveline.power.engine_torque
    }

    /// What full throttle would give at the crank now, N·m; 0 with a motor.
    pub fn full_engine_torque(&self) -> f64 {
        self.model.driveline.engine().map_or(0.0, |engine| engine.torque(self.engine_speed(), 1.0))
    }

    /// kg/s; 0 with a motor.
    pub fn fuel_rate(&self) -> f64 {
        let engine = self.model.driveline.engine().filter(|_| self.is_engine_running());
        engine.map_or(0.0, |engine| engine.fuel_rate(self.engine_speed(), self.engine_torque()))
    }

    /// On all the driven wheels together, N·m, positive forward.
    pub fn drive_torque(&self) -> f64 {
        self.state().driveline.power.drive_torque
    }

    /// The engine's speed less that of the transmission's input, rad/s; 0 in neutral.
    pub fn clutch_slip(&self) -> f64 {
        let (driveline, state) = (&self.model.driveline, self.state());
        let Some(engine) = driveline.engine().filter(|_| self.gear() != 0) else { return 0.0 };
        let shaft = driveline.half_shafts().map(|(coordinate, _)| state.bodies.rate(coordinate));
        let output = shaft.unwrap_or_else(|| state.bodies.sum_rate(&driveline.output));
        state.bodies.rate(engine.crank) - state.driveline.power.ratio * output
    }

    /// Of the half-shafts with their backlash, rad at the wheels, positive when driving forward.
    pub fn shaft_twist(&self) -> f64 {
        let (driveline, bodies) = (&self.model.driveline, &self.state().bodies);
        driveline.half_shafts().map_or(0.0, |(shaft, _)| bodies.coordinates[shaft] - bodies.sum(&driveline.output))
    }

    /// What is wound up in the half-shafts, J.
    pub(crate) fn driveline_energy(&self) -> f64 {
        let Some((_, shafts)) = self.model.driveline.half_shafts() else { return 0.0 };
        let wound = shafts.wound(self.shaft_twist());
        0.5 * shafts.stiffness * wound * wound
    }

    /// What a wheel's brakes can hold, N·m. Wheels on one axle share it.
    pub fn brake_torque(&self, wheel: usize) -> f64 {
        let (state, index) = (self.state(), self.model.wheels[wheel].brake);
        let sharers = self.model.wheels.iter().filter(|other| other.brake == index).count() as f64;
        self.model.driveline.brakes[index].torque(state.driveline.pressures[index], &state.controls) / sharers
    }
}
