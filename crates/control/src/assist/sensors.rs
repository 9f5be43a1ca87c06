//! All that the assists may know: what a vehicle's sensors measure, and the constants that its maker would program in.

use glam::DVec3;
use skidpad_vehicle::{Assists, BrakedWheel, MOST_BRAKED_WHEELS, Model, TwoWheeler, Vehicle};

#[derive(Clone, Copy, Debug, Default)]
pub struct Sensors {
    /// In the order of the calibration's wheels, rad/s, positive rolling forward.
    pub wheel_speeds: [f64; MOST_BRAKED_WHEELS],
    /// From a gyroscope, about the chassis' own axes, rad/s.
    pub rates: DVec3,
    /// From an accelerometer along those axes, m/s². It feels gravity too, on a slope and as the body leans.
    pub force: DVec3,
    /// rad, left positive.
    pub steering_wheel_angle: f64,
    /// Each 0 to 1.
    pub throttle: f64,
    pub brake_front: f64,
    pub brake_rear: f64,
    pub handbrake: f64,
    /// From the engine's own unit: how far the throttle is really open, 0 to 1, and whether a shift has it.
    pub engine_throttle: f64,
    pub is_shifting: bool,
    /// The switches.
    pub four_wheel_drive: bool,
    pub assists_off: bool,
    /// The lever is in reverse.
    pub reverse: bool,
}

#[derive(Clone, Debug)]
pub struct Calibration {
    pub(super) assists: Assists,
    pub(super) wheels: Vec<BrakedWheel>,
    /// kg.
    pub(super) mass: f64,
    /// kg·m².
    pub(super) yaw_inertia: f64,
    /// m.
    pub(super) wheelbase: f64,
    /// Forward of the center of mass, and so negative, m.
    pub(super) rear_axle: f64,
    /// The wheels' mean, m.
    pub(super) radius: f64,
    pub(super) steering_ratio: f64,
    pub(super) two_wheeler: Option<TwoWheeler>,
}

impl Calibration {
    /// None if the vehicle has no assist switched on, or no wheels for one to work on.
    pub fn of(model: &Model) -> Option<Self> {
        let (assists, wheels) = (model.assists(), model.braked_wheels());
        (assists.has_any() && !wheels.is_empty()).then(|| Self {
            assists,
            mass: model.mass,
            yaw_inertia: model.as_one_body().1.z,
            wheelbase: model.wheelbase.max(0.1),
            rear_axle: wheels.iter().map(|wheel| wheel.position.x).fold(0.0, f64::min),
            radius: wheels.iter().map(|wheel| wheel.radius).sum::<f64>() / wheels.len() as f64,
            steering_ratio: model.steering_ratio,
            two_wheeler: model.two_wheeler(),
            wheels,
        })
    }

    /// The vehicle's weight as a torque at the wheels, N·m: the scale of all torques here.
    pub(super) fn weight_torque(&self) -> f64 {
        self.mass * super::GRAVITY * self.radius
    }
}

impl Sensors {
    /// `gravity` is in world axes, m/s².
    pub fn read(vehicle: &Vehicle, calibration: &Calibration, gravity: DVec3) -> Self {
        let (controls, (force, rates)) = (vehicle.controls(), vehicle.inertial(gravity));
        let mut wheel_speeds = [0.0; MOST_BRAKED_WHEELS];
        for (index, speed) in wheel_speeds[..calibration.wheels.len()].iter_mut().enumerate() {
            *speed = vehicle.braked_wheel_speed(index);
        }
        Self {
            wheel_speeds,
            rates,
            force,
            steering_wheel_angle: vehicle.steering_wheel_angle(),
            throttle: controls.throttle,
            brake_front: controls.brake_front,
            brake_rear: controls.brake_rear,
            handbrake: controls.handbrake,
            engine_throttle: vehicle.engine_throttle(),
            is_shifting: calibration.two_wheeler.is_some() && vehicle.is_shifting(),
            four_wheel_drive: controls.four_wheel_drive,
            assists_off: controls.assists_off,
            reverse: controls.gear < 0,
        }
    }
}
