//! LiDAR, camera, IMU, GNSS and wheel odometry.
//!
//! Invariant: sensors only read. Nothing here knows of transport.

mod camera;
mod lidar;
mod scene;

pub use camera::{Camera, CameraSpec, Image};
pub use lidar::{Lidar, LidarSpec, Point, Sweep};
pub use scene::{Class, Exposure, Figure, Glimpse, Lamps, Scene, Showing};
