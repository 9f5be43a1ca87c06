//! Recognizes a crash. It reads the physics and decides nothing about it.

use skidpad_vehicle::Motion;
use skidpad_world::World;
use std::f64::consts::FRAC_PI_2;

/// A vehicle that stays tilted beyond this, rad, slower than `LYING_SPEED`, m/s, for `LYING_TIME`, s, lies on its side.
const LYING_TILT: f64 = 1.05;
const LYING_SPEED: f64 = 1.5;
const LYING_TIME: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// More than 90 degrees from upright, or lying on its side.
    Rollover,
    /// The main body's center of mass is under water.
    Water,
    OutOfBounds,
}

impl Crash {
    /// The word for it in a report.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Rollover => "rollover",
            Self::Water => "water",
            Self::OutOfBounds => "out-of-bounds",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CrashWatch {
    /// s.
    lying: f64,
}

impl CrashWatch {
    /// The crash that the vehicle is in, `seconds` after the last look.
    pub fn look(&mut self, motion: &Motion, world: &World, seconds: f64) -> Option<Crash> {
        let is_lying = motion.tilt > LYING_TILT && motion.velocity.length() < LYING_SPEED;
        self.lying = if is_lying { self.lying + seconds } else { 0.0 };
        if world.water_depth(motion.position) > 0.0 {
            Some(Crash::Water)
        } else if motion.tilt > FRAC_PI_2 || self.lying > LYING_TIME {
            Some(Crash::Rollover)
        } else {
            (!world.contains(motion.position)).then_some(Crash::OutOfBounds)
        }
    }
}
