//! LiDAR, camera, IMU, GNSS and wheel odometry.
//!
//! Invariant: sensors only read. Nothing here knows of transport.
