//! What the filters know of a vehicle.

use glam::{DQuat, DVec3, EulerRot};

/// The channels that a [`Sample`] is made of.
pub const CHANNELS: [&str; 14] = [
    "imu.ax",
    "imu.ay",
    "imu.az",
    "imu.gx",
    "imu.gy",
    "imu.gz",
    "roll",
    "pitch",
    "long_acc",
    "lat_acc",
    "steer_angle",
    "steer_torque",
    "engine_speed",
    "engine_throttle",
];

/// One instant, in SI. Vectors are in the chassis' axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// Acceleration less gravity, at the center of mass.
    pub specific_force: DVec3,
    pub rates: DVec3,
    pub roll: f64,
    pub pitch: f64,
    /// Horizontal, without gravity.
    pub long_acc: f64,
    pub lat_acc: f64,
    pub steer_angle: f64,
    pub steer_torque: f64,
    pub engine_speed: f64,
    pub engine_throttle: f64,
    /// The world's, which a person feels at rest and a platform leaves out.
    pub gravity: f64,
}

impl Sample {
    /// From the values of [`CHANNELS`]. None if any is not a number of a size that a vehicle could give.
    pub fn of(values: [f64; CHANNELS.len()], gravity: f64) -> Option<Self> {
        let [ax, ay, az, gx, gy, gz, roll, pitch, long_acc, lat_acc, rest @ ..] = values;
        let [steer_angle, steer_torque, engine_speed, engine_throttle] = rest;
        let (specific_force, rates) = (DVec3::new(ax, ay, az), DVec3::new(gx, gy, gz));
        let sample = Self {
            specific_force,
            rates,
            roll,
            pitch,
            long_acc,
            lat_acc,
            steer_angle,
            steer_torque,
            engine_speed,
            engine_throttle,
            gravity,
        };
        sample.is_sound().then_some(sample)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let Self { roll, pitch, long_acc, lat_acc, steer_angle, steer_torque, engine_speed, .. } = *self;
        let numbers = [roll, pitch, long_acc, lat_acc, steer_angle, steer_torque, engine_speed];
        let vectors = [self.specific_force, self.rates].into_iter().flat_map(|it| it.to_array());
        vectors.chain(numbers).chain([self.engine_throttle, self.gravity]).all(|it| it.abs() < 1e9)
    }

    /// The specific force along the world's vertical.
    pub(crate) fn upward_force(&self) -> f64 {
        (DQuat::from_euler(EulerRot::ZYX, 0.0, self.pitch, self.roll) * self.specific_force).z
    }

    /// About the world's vertical.
    pub(crate) fn turn_rate(&self) -> f64 {
        (DQuat::from_euler(EulerRot::ZYX, 0.0, self.pitch, self.roll) * self.rates).z
    }
}
