//! Accelerometers and gyroscopes.

use crate::spec::preset;
use crate::wander::{Wander, normals};
use glam::{DQuat, DVec3};
use serde::Deserialize;
use skidpad_spec::{Random, Result, unit};

/// A mount's place and motion in the world at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moving {
    pub position: DVec3,
    /// World from mount.
    pub rotation: DQuat,
    /// World axes, m/s and rad/s.
    pub velocity: DVec3,
    pub spin: DVec3,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ImuSpec {
    /// rad/s/√Hz.
    #[serde(deserialize_with = "unit::non_negative::number")]
    gyro_noise: Option<f64>,
    /// rad/s²/√Hz.
    #[serde(deserialize_with = "unit::non_negative::number")]
    gyro_walk: Option<f64>,
    /// m/s²/√Hz.
    #[serde(deserialize_with = "unit::non_negative::number")]
    accelerometer_noise: Option<f64>,
    /// m/s³/√Hz.
    #[serde(deserialize_with = "unit::non_negative::number")]
    accelerometer_walk: Option<f64>,
    /// The biases' correlation time. Without one they walk freely.
    #[serde(deserialize_with = "unit::positive::time")]
    bias_time: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Imu {
    /// White, per √Hz: the accelerometer's in m/s², and then the gyroscope's in rad/s.
    pub noise: [f64; 2],
    biases: [Wander; 2],
}

impl ImuSpec {
    pub const KEYS: &[&str] = &["gyro_noise", "gyro_walk", "accelerometer_noise", "accelerometer_walk", "bias_time"];

    pub fn compile(&self, name: Option<&str>) -> Result<Imu> {
        // As datasheets have them: m/s/√h and deg/√h; m/s² and deg/h.
        let graded = |noise: [f64; 2], bias: [f64; 2]| Imu {
            noise: [noise[0] / 60.0, noise[1].to_radians() / 60.0],
            biases: [bias[0], bias[1].to_radians() / 3600.0].map(|deviation| Wander::steady(deviation, 100.0)),
        };
        // The first is the EuRoC data set's, and the others are those of Aceinna's gnss-ins-sim.
        let walking = [3.0e-3, 1.9393e-5].map(|walk| Wander { walk, memory: None });
        let presets = [
            ("adis16448", Imu { noise: [2.0e-3, 1.6968e-4], biases: walking }),
            ("ahrs380", graded([0.05, 0.75], [2e-4, 10.0])),
            ("imu381", graded([0.03, 0.25], [5e-5, 3.5])),
        ];
        let Imu { noise, biases } = preset(name, &presets)?;
        let bias = |walk: Option<f64>, usual: Wander| Wander {
            walk: walk.unwrap_or(usual.walk),
            memory: self.bias_time.or(usual.memory),
        };
        Ok(Imu {
            noise: [self.accelerometer_noise.unwrap_or(noise[0]), self.gyro_noise.unwrap_or(noise[1])],
            biases: [bias(self.accelerometer_walk, biases[0]), bias(self.gyro_walk, biases[1])],
        })
    }
}

/// Means since the reading before, in the sensor's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inertial {
    /// Specific force, m/s²: +g upward at rest.
    pub force: DVec3,
    /// rad/s.
    pub rates: DVec3,
}

/// An IMU at work.
#[derive(Clone, Debug, Default)]
pub struct Integrator {
    /// Of the specific force, and of the rates, over so many seconds.
    sums: [DVec3; 2],
    seconds: f64,
    biases: Option<[DVec3; 2]>,
}

impl Integrator {
    /// Adds one step. It goes by the change in the mount's own velocity, so the lever arm and every impulse count.
    pub fn add(&mut self, before: &Moving, after: &Moving, gravity: DVec3, seconds: f64) {
        let sensor_from_world = before.rotation.lerp(after.rotation, 0.5).inverse();
        self.sums[0] += sensor_from_world * (after.velocity - before.velocity - gravity * seconds);
        self.sums[1] += sensor_from_world * (before.spin.midpoint(after.spin) * seconds);
        self.seconds += seconds;
    }

    /// Call it after at least one step.
    pub fn read(&mut self, imu: &Imu, mut noise: Option<Random>) -> Inertial {
        let seconds = std::mem::take(&mut self.seconds);
        let mut means = std::mem::take(&mut self.sums).map(|sum| sum / seconds);
        if let Some(random) = &mut noise {
            let biases = self.biases.get_or_insert_with(|| imu.biases.map(|wander| wander.first(random)));
            for (index, (mean, bias)) in means.iter_mut().zip(biases).enumerate() {
                *bias = imu.biases[index].next(*bias, seconds, random);
                *mean += *bias + normals(random) * (imu.noise[index] / seconds.sqrt());
            }
        }
        Inertial { force: means[0], rates: means[1] }
    }
}
