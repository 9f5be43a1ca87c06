//! What a rider sees and feels of the machine.

use glam::DVec3;
use skidpad_vehicle::{SingleTrack, Vehicle};

#[derive(Clone, Copy, Debug)]
pub struct Senses {
    /// Forward, m/s.
    pub speed: f64,
    /// Horizontal: along the heading and to its left, m/s².
    pub long_acc: f64,
    pub lat_acc: f64,
    /// Of the ground-level point between the tires, to the left, m/s.
    pub drift: f64,
    /// About the machine's own upright, rad/s.
    pub yaw_rate: f64,
    /// Positive to the right, rad and rad/s.
    pub roll: f64,
    pub roll_rate: f64,
    /// Positive to the left, rad and rad/s.
    pub steer: f64,
    pub steer_rate: f64,
    pub is_front_down: bool,
    /// The cosine of its tilt.
    pub upright: f64,
}

impl Senses {
    pub fn read(vehicle: &Vehicle, track: &SingleTrack) -> Self {
        let (flight, acceleration) = (vehicle.flight(), vehicle.acceleration());
        let [forward, left, up] = DVec3::AXES.map(|axis| flight.pose.rotation * axis);
        let heading = forward.with_z(0.0).normalize_or(DVec3::X);
        let across = DVec3::Z.cross(heading);
        Self {
            speed: flight.velocity.dot(forward),
            long_acc: acceleration.dot(heading),
            lat_acc: acceleration.dot(across),
            drift: (flight.velocity + flight.spin.cross(flight.pose.position - flight.point)).dot(across),
            yaw_rate: flight.spin.dot(up),
            roll: libm::atan2(left.z, up.z),
            roll_rate: flight.spin.dot(heading) / forward.dot(heading).max(0.3),
            steer: vehicle.steer_angle(),
            steer_rate: vehicle.steer_rate(),
            is_front_down: vehicle.wheel_load(track.wheels[0]) > 0.0,
            upright: up.z,
        }
    }
}
