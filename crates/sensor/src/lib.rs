//! LiDAR, camera, IMU, GNSS and wheel odometry.
//!
//! Invariant: sensors only read. Nothing here knows of transport.

mod camera;
mod gnss;
mod imu;
mod lidar;
mod odometry;
mod reading;
mod scene;
mod spec;
mod wander;

#[cfg(feature = "schema")]
pub mod schema;

pub use camera::{Camera, CameraSpec, Image};
pub use gnss::{Fix, Gnss, Receiver};
pub use imu::{Imu, Inertial, Integrator, Moving};
pub use lidar::{Lidar, LidarSpec, Point, Sweep};
pub use odometry::{Odometer, Odometry, Reckoning, Rolling};
pub use reading::{Data, Reading};
pub use scene::{Class, Exposure, Figure, Glimpse, Lamps, Scene, Showing};
pub use spec::{Carrier, Device, MOST_SENSORS, Sensor};
