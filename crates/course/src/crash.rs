//! Recognizes a crash. It reads the physics and decides nothing about it.

use crate::Sight;
use glam::DVec2;
use std::f64::consts::FRAC_PI_2;

/// A vehicle that stays tilted beyond this, rad, slower than `LYING_SPEED`, m/s, for `LYING_TIME`, s, lies on its side.
const LYING_TILT: f64 = 1.05;
const LYING_SPEED: f64 = 1.5;
const LYING_TIME: f64 = 1.0;
/// No two-wheeler comes back from this tilt, rad.
const FALLEN_TILT: f64 = 1.2;
/// A collision changes the horizontal velocity by this much, m/s, within about `JOLT_TIME`, s. Tires alone give 1.
const HARD_JOLT: f64 = 2.4;
const JOLT_TIME: f64 = 0.1;
/// When someone is thrown from a vehicle that is tilted by this, rad, it has this long to prove a rollover, s.
const LEANING: f64 = 0.35;
const ROLLING_TIME: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// More than 90 degrees from upright, or lying on its side, or well on the way when something else goes wrong.
    Rollover,
    /// The main body's center of mass is under water.
    Water,
    OutOfBounds,
    Collision,
    /// Someone has lost hold.
    Thrown,
    /// A two-wheeler has gone down, or has lost its rider without striking anything.
    Fall,
}

impl Crash {
    /// The word for it in a report.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Rollover => "rollover",
            Self::Water => "water",
            Self::OutOfBounds => "out-of-bounds",
            Self::Collision => "collision",
            Self::Thrown => "thrown",
            Self::Fall => "fall",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CrashWatch {
    /// s.
    lying: f64,
    thrown_for: f64,
    /// The last horizontal velocity, and its recent change, m/s.
    velocity: Option<DVec2>,
    jolt: DVec2,
}

impl CrashWatch {
    /// The crash that the vehicle is in.
    pub fn look(&mut self, sight: &Sight) -> Option<Crash> {
        let Sight { world, vehicle, motion, seconds, .. } = *sight;
        let is_lying = motion.tilt > LYING_TILT && motion.velocity.length() < LYING_SPEED;
        self.lying = if is_lying { self.lying + seconds } else { 0.0 };
        let velocity = motion.velocity.truncate();
        self.jolt =
            self.jolt * (1.0 - seconds / JOLT_TIME) + velocity - self.velocity.replace(velocity).unwrap_or(velocity);

        let is_thrown = vehicle.thrown() != 0;
        let is_thrown_before = self.thrown_for > 0.0;
        self.thrown_for = if is_thrown { self.thrown_for + seconds } else { 0.0 };
        let blow = match self.jolt.length_squared() > HARD_JOLT * HARD_JOLT {
            true => Some(Crash::Collision),
            false => (is_thrown && (motion.tilt < LEANING || self.thrown_for > ROLLING_TIME)).then_some(Crash::Thrown),
        };
        // Water stops a fast vehicle like a wall, before it is deep enough to count.
        let is_wading = || vehicle.wheels().any(|wheel| world.water_depth(wheel.point) > 0.0);
        if world.water_depth(motion.position) > 0.0 || (blow.is_some() || is_thrown) && is_wading() {
            Some(Crash::Water)
        } else if sight.sim.blow(sight.agent).is_some() {
            Some(Crash::Collision)
        } else if vehicle.model().is_single_track() || vehicle.model().is_on_foot() {
            // It may lean far and touch a peg down, and still be ridden.
            let is_down = motion.tilt > FALLEN_TILT || self.lying > LYING_TIME;
            let is_hit = blow == Some(Crash::Collision) && motion.tilt < LYING_TILT && !is_thrown_before;
            match () {
                () if is_hit => Some(Crash::Collision),
                () if is_down || is_thrown || blow.is_some() => Some(Crash::Fall),
                () => (!world.contains(motion.position)).then_some(Crash::OutOfBounds),
            }
        } else if motion.tilt > FRAC_PI_2
            || self.lying > LYING_TIME
            || (blow.is_some() || is_thrown) && motion.tilt > LYING_TILT
        {
            Some(Crash::Rollover)
        } else {
            blow.or((!world.contains(motion.position)).then_some(Crash::OutOfBounds))
        }
    }
}
