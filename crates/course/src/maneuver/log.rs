//! What a maneuver's instruments read, and their log.

use super::body::Body;
use glam::{DVec2, DVec3};
use skidpad_vehicle::{Motion, Vehicle};
use std::sync::Arc;

/// Between samples, s.
pub const SPACING: f64 = 0.004;
const CHUNK: usize = 32;

pub fn samples_in(seconds: f64) -> usize {
    (seconds / SPACING).round() as usize
}

/// Where a maneuver begins, and which way it goes.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub origin: DVec2,
    /// rad, counterclockwise from east.
    pub heading: f64,
    /// -1 mirrors the maneuver, so that one that turns right is driven and measured as if it turned left.
    pub side: f64,
}

impl Axes {
    fn forward(&self) -> DVec2 {
        DVec2::from_angle(self.heading)
    }

    fn take_in(&self, vector: DVec2) -> DVec2 {
        let forward = self.forward();
        DVec2::new(forward.dot(vector), self.side * forward.perp_dot(vector))
    }

    pub fn in_world(&self, point: DVec2) -> DVec2 {
        self.origin + self.forward().rotate(point * DVec2::new(1.0, self.side))
    }
}

/// In the maneuver's [`Axes`] and SI, and otherwise as the channels of these names.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub time: f64,
    pub position: DVec2,
    pub velocity: DVec2,
    pub yaw: f64,
    pub speed: f64,
    pub yaw_rate: f64,
    pub long_acc: f64,
    pub lat_acc: f64,
    pub side_slip: f64,
    pub roll: f64,
    pub roll_rate: f64,
    pub steer_angle: f64,
    /// The steering wheel's angle.
    pub steering: f64,
    pub steer_torque: f64,
    /// On the wheels of the side that carries less, as a share of the weight.
    pub inner_load: f64,
    /// Of the floor under the driver, upward.
    pub seat_speed: f64,
    /// Of a two-wheeler, front and rear: the slip ratio, the forward force over the load, and the load's share of the
    /// weight.
    pub slips: [f32; 2],
    pub pulls: [f32; 2],
    pub loads: [f32; 2],
}

impl Sample {
    pub fn take(time: f64, vehicle: &Vehicle, motion: &Motion, body: &Body, axes: &Axes) -> Self {
        let (mut loads, mut ends) = ([0.0; 2], [[0.0; 3]; 2]);
        for (wheel, hub) in vehicle.wheels().zip(body.hubs.iter()) {
            // A wheel on the center line counts for both sides.
            loads[0] += if hub.y >= 0.0 { wheel.fz } else { 0.0 };
            loads[1] += if hub.y <= 0.0 { wheel.fz } else { 0.0 };
            ends[usize::from(hub.x < 0.0)] = [wheel.slip_ratio, wheel.fx / wheel.fz.max(1.0), wheel.fz / body.weight];
        }
        let [slips, pulls, shares] = [0, 1, 2].map(|index| ends.map(|end| end[index] as f32));
        let side = axes.side;
        Self {
            time,
            position: axes.take_in(motion.position.truncate() - axes.origin),
            velocity: axes.take_in(motion.velocity.truncate()),
            yaw: side * (motion.yaw - axes.heading),
            speed: motion.speed,
            yaw_rate: side * motion.yaw_rate,
            long_acc: motion.long_acc,
            lat_acc: side * motion.lat_acc,
            side_slip: side * motion.side_slip,
            roll: side * motion.roll,
            roll_rate: side * motion.angular_velocity.dot(motion.rotation * DVec3::X),
            steer_angle: side * vehicle.steer_angle(),
            steering: side * vehicle.steering_wheel_angle(),
            steer_torque: side * vehicle.steer_torque(),
            inner_load: loads[0].min(loads[1]) / body.weight,
            seat_speed: (motion.velocity + motion.angular_velocity.cross(motion.rotation * body.seat)).z,
            slips,
            pulls,
            loads: shares,
        }
    }

    /// Sideways by more than any driver brings back within a lane or two.
    pub fn is_spinning(&self) -> bool {
        self.side_slip.abs() > 0.5 && self.velocity.length() > 3.0
    }
}

pub fn column(log: &[Sample], read: impl Fn(&Sample) -> f64) -> Vec<f64> {
    log.iter().map(read).collect()
}

/// The samples from one time to another, s.
pub fn between(log: &[Sample], from: f64, to: f64) -> &[Sample] {
    let first = log.partition_point(|sample| sample.time < from);
    &log[first..log.partition_point(|sample| sample.time <= to).max(first)]
}

/// A clone shares all that is written, since rewind keeps clones by the thousand.
#[derive(Clone, Debug, Default)]
pub struct Log {
    full: Arc<Vec<Arc<Vec<Sample>>>>,
    open: Arc<Vec<Sample>>,
}

impl Log {
    pub fn push(&mut self, sample: Sample) {
        if self.open.len() == CHUNK {
            Arc::make_mut(&mut self.full).push(std::mem::take(&mut self.open));
        }
        Arc::make_mut(&mut self.open).push(sample);
    }

    pub fn to_vec(&self) -> Vec<Sample> {
        self.full.iter().chain([&self.open]).flat_map(|chunk| chunk.iter().copied()).collect()
    }
}
