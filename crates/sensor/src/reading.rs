//! What sensors give.

use crate::{Device, Exposure, Fix, Image, Inertial, Moving, Odometry, Scene, Sensor, Sweep};
use skidpad_spec::Random;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Reading {
    /// The name of the vehicle that carries the sensor.
    pub vehicle: Arc<str>,
    pub sensor: Arc<Sensor>,
    /// Reading n is due at n periods after time zero.
    pub count: u64,
    /// Of the first step at or after that, s.
    pub time: f64,
    /// The mount's true state then.
    pub truth: Moving,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub enum Data {
    Imu(Inertial),
    Gnss(Fix),
    Odometry(Odometry),
    /// A LiDAR's or a camera's. No ray is cast until someone asks for the sweep or the image.
    Latent(Box<Exposure>, Option<Random>),
}

impl Reading {
    /// When its period began, s.
    pub fn start(&self) -> f64 {
        self.sensor.time_of(self.count - 1)
    }

    /// None unless it is a LiDAR's. The scene is only a cache.
    pub fn sweep(&self, scene: &mut Scene) -> Option<Sweep> {
        let (Device::Lidar(lidar), Data::Latent(exposure, noise)) = (&self.sensor.device, &self.data) else {
            return None;
        };
        Some(lidar.sweep(scene, exposure, self.start(), *noise))
    }

    /// None unless it is a camera's. The browser's module must not reach this, for its size.
    pub fn image(&self, scene: &mut Scene) -> Option<Image> {
        let (Device::Camera(camera), Data::Latent(exposure, noise)) = (&self.sensor.device, &self.data) else {
            return None;
        };
        Some(camera.shoot(scene, exposure, *noise))
    }
}
