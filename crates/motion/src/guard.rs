//! The last stage before a platform: it follows a target exactly where it may, and otherwise as closely as it may.

use crate::spec::Limits;

/// An axis reaches its full rate in this long, s.
pub const RISE: f64 = 0.05;
const KNEE: f64 = 0.7;
/// On its way to rest it goes at this share of its rate, and takes at least this long for its whole travel, s.
const GENTLY: (f64, f64) = (0.25, 3.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct Guard {
    pub position: f64,
    pub velocity: f64,
    target: f64,
}

/// The speed from which `room` is enough to stop in, with some braking to spare.
pub fn stoppable(room: f64, rate: f64, dt: f64) -> f64 {
    let room = room.max(0.0);
    (rate / RISE * room).sqrt().min(room / dt)
}

/// A value that passes `KNEE` of `limit` nears the limit ever more slowly. One that were cut off there would be a jolt.
pub fn softened(value: f64, limit: f64) -> f64 {
    let (knee, room) = (KNEE * limit, (1.0 - KNEE) * limit);
    match value.abs() - knee {
        beyond if beyond <= 0.0 => value,
        beyond => (knee + room * libm::tanh(beyond / room)).copysign(value),
    }
}

impl Guard {
    /// The velocity for the coming step. At a `level` of 0 it moves gently, and at 1 with its full rate.
    pub fn plan(&mut self, target: f64, Limits { travel, rate }: Limits, level: f64, dt: f64) -> f64 {
        let target = target.clamp(-travel, travel);
        let last = std::mem::replace(&mut self.target, target);
        let behind = last - self.position;
        let wanted = (target - last) / dt + stoppable(behind.abs(), rate, dt).copysign(behind);

        let gentle = (GENTLY.0 * rate).min(travel / GENTLY.1);
        let (most, change) = (gentle + (rate - gentle) * level, rate / RISE * dt);
        let [back, forth] = [travel + self.position, travel - self.position].map(|room| stoppable(room, rate, dt));
        wanted.clamp(-most, most).clamp(self.velocity - change, self.velocity + change).clamp(-back, forth)
    }

    pub fn go(&mut self, velocity: f64, dt: f64) {
        (self.position, self.velocity) = (self.position + velocity * dt, velocity);
    }

    pub fn is_at_rest(&self) -> bool {
        self.position.abs() < 1e-9 && self.velocity.abs() < 1e-6
    }
}
