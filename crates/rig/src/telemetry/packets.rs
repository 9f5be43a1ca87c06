//! The packets' bytes, little-endian. Their axes are x right, y forward and z up, and a heading of 0 is north.

use super::{Axes, Axis, Instant, Lamps, MOST_SPIN, Wheel};
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, TAU};

/// OutGauge's flags for a dashboard in km and bar.
const METRIC: u16 = 16384 | 32768;
/// Of the air in a tire, °C. It is not simulated.
const AIR: u8 = 20;

fn put(bytes: &mut Vec<u8>, values: impl IntoIterator<Item = f64>) {
    bytes.extend(values.into_iter().flat_map(|value| (value as f32).to_le_bytes()));
}

impl Lamps {
    fn bits(self) -> u32 {
        let Self { shift, high_beam, handbrake, traction, left, right, abs } = self;
        let lamps = [(shift, 0), (high_beam, 1), (handbrake, 2), (traction, 4), (left, 5), (right, 6), (abs, 10)];
        lamps.into_iter().map(|(is_on, bit)| u32::from(is_on) << bit).sum()
    }
}

impl Instant<'_> {
    fn signs(&self, axes: [Axis; 3]) -> DVec3 {
        DVec3::from_array(axes.map(|axis| if self.spec.flip.contains(&axis) { -1.0 } else { 1.0 }))
    }

    fn vector(&self, in_world: DVec3) -> [f64; 3] {
        let own = self.reading.rotation.inverse() * in_world;
        let vector = if self.spec.axes == Axes::World { in_world } else { DVec3::new(-own.y, own.x, own.z) };
        (self.level * vector * self.signs([Axis::X, Axis::Y, Axis::Z])).to_array()
    }

    fn put_motion(&self, bytes: &mut Vec<u8>) {
        let it = self.reading;
        let heading = libm::remainder(it.yaw - FRAC_PI_2, TAU);
        let angles = DVec3::new(heading, -self.level * it.pitch, self.level * it.roll);
        put(bytes, self.vector(it.angular_velocity.clamp_length_max(MOST_SPIN)));
        put(bytes, (angles * self.signs([Axis::Heading, Axis::Pitch, Axis::Roll])).to_array());
        put(bytes, self.vector(it.acceleration.clamp_length_max(self.spec.max_acceleration)));
        put(bytes, self.vector(it.velocity));
        // It wraps 32.8 km from the origin, so that differences stay true.
        let position = it.position * self.signs([Axis::X, Axis::Y, Axis::Z]) * 65536.0;
        bytes.extend(position.to_array().iter().flat_map(|it| (it.round() as i64 as i32).to_le_bytes()));
    }

    fn gear(&self) -> u8 {
        (self.reading.gear.max(-1) + 1) as u8
    }

    /// 64 bytes, and 4 more with an id.
    pub(super) fn short(&self) -> Vec<u8> {
        let mut bytes = Vec::from(self.time.to_le_bytes());
        self.put_motion(&mut bytes);
        bytes.extend(self.spec.id.iter().flat_map(|id| id.to_le_bytes()));
        bytes
    }

    /// 280 bytes: all of the options, 0x1ff.
    pub(super) fn long(&self) -> Vec<u8> {
        let (it, level) = (self.reading, self.level);
        let mut bytes = [*b"LFST", self.spec.id.unwrap_or(1).to_le_bytes(), self.time.to_le_bytes()].concat();
        self.put_motion(&mut bytes);
        put(&mut bytes, [it.throttle, it.brake, it.steer_angle, it.clutch, it.handbrake]);
        bytes.extend([self.gear(), 0, 0, 0]);
        put(&mut bytes, [level * it.engine_speed, it.full_torque, self.distance, self.distance]);
        for Wheel { travel, steer, force, spin, camber, grip_used, slip_ratio, slip_angle } in it.wheels {
            put(&mut bytes, [level * travel, steer, -level * force.y, level * force.x, force.z, level * spin, -camber]);
            bytes.extend([AIR, (255.0 * level * grip_used).round() as u8, u8::from(force.z > 0.0), 0]);
            put(&mut bytes, [level * slip_ratio, level * libm::tan(slip_angle).clamp(-100.0, 100.0)]);
        }
        // What the road does to the steering, which the driver holds against.
        put(&mut bytes, [-level * it.steer_torque, 0.0]);
        bytes
    }

    /// 92 bytes, and 4 more with an id. Boost, temperatures and oil are not simulated, and the tank stays full.
    pub(super) fn gauge(&self) -> Vec<u8> {
        let it = self.reading;
        let mut bytes = [self.time.to_le_bytes(), *b"SKD\0"].concat();
        bytes.extend(METRIC.to_le_bytes().into_iter().chain([self.gear(), 1]));
        let speed = (it.rotation.inverse() * it.velocity).x.abs();
        put(&mut bytes, [self.level * speed, self.level * it.engine_speed * 60.0 / TAU, 0.0, 0.0, 1.0, 0.0, 0.0]);
        bytes.extend([it.fitted, it.lit].into_iter().flat_map(|lamps| lamps.bits().to_le_bytes()));
        put(&mut bytes, [it.throttle, it.brake, it.clutch]);
        bytes.extend([0; 32]);
        bytes.extend(self.spec.id.iter().flat_map(|id| id.to_le_bytes()));
        bytes
    }
}
