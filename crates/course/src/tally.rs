//! The metrics that every run has.

use glam::DVec3;
use skidpad_vehicle::Motion;

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    position: DVec3,
    /// The length of the main body's path, m.
    pub distance: f64,
    /// m/s.
    pub max_speed: f64,
    /// Follows the speed down no faster than brakes could, m/s.
    pub recent_speed: f64,
    /// From upright, rad.
    pub max_tilt: f64,
}

impl Tally {
    pub fn new(motion: &Motion) -> Self {
        let speed = motion.velocity.length();
        Self { position: motion.position, distance: 0.0, max_speed: speed, recent_speed: speed, max_tilt: motion.tilt }
    }

    pub fn add(&mut self, motion: &Motion, seconds: f64) {
        /// m/s².
        const HARDEST_BRAKING: f64 = 15.0;
        self.recent_speed = motion.velocity.length().max(self.recent_speed - HARDEST_BRAKING * seconds);
        self.distance += motion.position.distance(self.position);
        self.position = motion.position;
        self.max_speed = self.max_speed.max(motion.velocity.length());
        self.max_tilt = self.max_tilt.max(motion.tilt);
    }
}
