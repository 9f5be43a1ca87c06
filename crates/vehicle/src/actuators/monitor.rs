//! What can be read of a vehicle that its actuators drive.

use crate::description::Job;
use crate::{Model, Vehicle};
use glam::DVec3;

/// m/s. Slower than this, slip means nothing and reads zero.
const STILL: f64 = 0.002;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Monitor {
    /// Counterclockwise from east, -π to π.
    pub heading: f64,
    /// Of the chassis, in any direction, m/s.
    pub ground_speed: f64,
    /// The mean over the driven wheels' rims, forward, m/s: as they turn, and as they are asked to.
    pub wheel_speed: f64,
    pub target_speed: f64,
    /// As [`MotorWheel::slip`], of all the driven wheels together.
    pub slip: f64,
    /// The mean of all the wheels', m.
    pub sinkage: f64,
    /// The mean size of the drive motors' torques, N·m.
    pub motor_torque: f64,
    /// The work of all the motors, W and J.
    pub power: f64,
    pub energy: f64,
    /// rad.
    pub mast_pan: f64,
    pub mast_tilt: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MotorWheel {
    /// 1 − v/(ω·r) while it pulls, up to 1 where it turns in vain; down to -1 where it is dragged.
    pub slip: f64,
    /// Its motor's, N·m, positive forward, and the most that the motor has.
    pub torque: f64,
    pub most_torque: f64,
    /// From the chassis' x axis, rad, left positive.
    pub angle: f64,
}

/// The speed that a wheel loses, and the greater of its rim's and its hub's, m/s.
fn lost((rim, hub): (f64, f64)) -> (f64, f64) {
    let greater = if rim.abs() > hub.abs() { rim } else { hub };
    ((rim - hub) * greater.signum(), greater.abs())
}

fn slip((lost, whole): (f64, f64)) -> f64 {
    if whole > STILL { (lost / whole).clamp(-1.0, 1.0) } else { 0.0 }
}

impl Model {
    /// Those that are no wheel's spin, each with its index.
    pub fn joint_names(&self) -> impl Iterator<Item = (usize, &str)> {
        let names = self.coordinate_names.iter().map(String::as_str).enumerate();
        names.filter(|&(index, _)| self.wheels.iter().all(|wheel| wheel.spin != index))
    }
}

impl Vehicle {
    pub fn monitor(&self) -> Monitor {
        let (actuators, state) = (&self.model.actuators, &self.state().actuators);
        let drives = actuators.with_job(Job::Drive);
        let wheels = drives.clone().flat_map(|(_, drive)| &drive.wheels).map(|&wheel| self.rim_and_hub_speeds(wheel));
        let count = wheels.clone().count().max(1) as f64;
        let (loss, whole) = wheels.clone().map(lost).fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let torques = drives.map(|(index, _)| state.torques[index].abs());
        let angle = |job: Job| actuators.with_job(job).next().map_or(0.0, |(_, it)| self.joint(it.coordinate));
        let forward = self.rotation() * DVec3::X;
        Monitor {
            heading: libm::atan2(forward.y, forward.x),
            ground_speed: self.velocity().length(),
            wheel_speed: wheels.map(|(rim, _)| rim).sum::<f64>() / count,
            target_speed: state.target_speed,
            slip: slip((loss / count, whole / count)),
            sinkage: self.wheels().map(|wheel| wheel.sinkage).sum::<f64>() / self.wheels().len().max(1) as f64,
            motor_torque: torques.clone().sum::<f64>() / torques.count().max(1) as f64,
            power: state.power,
            energy: state.energy,
            mast_pan: angle(Job::Pan),
            mast_tilt: angle(Job::Tilt),
        }
    }

    pub fn motor_wheel(&self, wheel: usize) -> MotorWheel {
        let drive = self.model.actuators.with_job(Job::Drive).find(|(_, drive)| drive.wheels.contains(&wheel));
        let (torque, most_torque) = drive.map_or((0.0, 0.0), |(index, it)| (self.actuator_torque(index), it.torque));
        MotorWheel {
            slip: slip(lost(self.rim_and_hub_speeds(wheel))),
            torque,
            most_torque,
            angle: self.angle_of(wheel),
        }
    }

    /// N·m or N, toward a growing coordinate.
    pub fn actuator_torque(&self, actuator: usize) -> f64 {
        self.state().actuators.torques[actuator]
    }

    /// A coordinate, rad or m.
    pub fn joint(&self, coordinate: usize) -> f64 {
        self.state().bodies.coordinates[coordinate]
    }

    /// Of a car's front wheels on the arc that the steering motors are set for, rad.
    pub(crate) fn arc_angle(&self) -> f64 {
        self.state().actuators.gait.steer_angle(&self.model.actuators)
    }

    fn angle_of(&self, wheel: usize) -> f64 {
        let steering = self.model.actuators.corners.get(wheel).and_then(|corner| corner.steering);
        steering.map_or(0.0, |(coordinate, gain)| gain * self.joint(coordinate))
    }

    /// Both along the wheel's heading, m/s.
    fn rim_and_hub_speeds(&self, index: usize) -> (f64, f64) {
        let (wheel, state) = (&self.model.wheels[index], self.state());
        let (rim, footprint) = (state.bodies.rate(wheel.spin) * wheel.tire.radius, &state.wheels[index]);
        if footprint.surface.is_some() {
            return (rim, footprint.rolling_speed + footprint.slip_velocity.x);
        }
        // In the air it is measured against the chassis' progress.
        let (velocity, spin) = state.bodies.root_velocity(self.dt);
        let arm = self.rotation() * (wheel.center - self.model.tree.bodies()[0].center);
        let (sin, cos) = skidpad_multibody::sin_cos(self.angle_of(index));
        (rim, (velocity + spin.cross(arm)).dot(self.rotation() * DVec3::new(cos, sin, 0.0)))
    }
}
