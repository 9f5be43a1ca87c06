//! Tests of `skidpad-sensor`.

mod camera;
mod lidar;
mod optics;
