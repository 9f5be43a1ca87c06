//! How a novice, an expert and a very expert rider differ. All figures are estimates.

use super::intent::LOCK_SHARE;
use skidpad_vehicle::{SingleTrack, Skill};

/// The longest delay, in decisions.
pub const LONGEST_DELAY: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// From feeling a motion to answering it, in decisions.
    pub delay: usize,
    /// How briskly a wrong lean is put right, rad/s.
    pub bandwidth: f64,
    /// The most torque on the handlebar, N·m.
    pub strength: f64,
    /// The most lean that they choose, rad, and how fast they change it, rad/s.
    pub dare: f64,
    pub flick: f64,
    /// The most of the tires' grip on dry asphalt that they choose to use in a turn.
    pub grip: f64,
    /// How fast a brake lever and the throttle are applied, 1/s.
    pub brake_rate: f64,
    pub throttle_rate: f64,
    /// The trunk's lean input for each radian of the machine's lean: into the turn, or if negative against it.
    pub hang: f64,
}

impl Habits {
    pub fn of_rider(track: &SingleTrack) -> Self {
        Self::of(track.skill.unwrap_or_default())
    }

    /// The most sideways acceleration that they choose at this speed (m/s) and gravity, m/s².
    pub fn hardest_turn(&self, track: &SingleTrack, speed: f64, gravity: f64) -> f64 {
        let dared = track.turn_at(-self.dare, gravity).min(self.grip * track.friction * gravity);
        dared.min(LOCK_SHARE * track.tightest * speed * speed)
    }

    pub fn of(skill: Skill) -> Self {
        let (delay, bandwidth, strength, dare, flick, grip, brake_rate, throttle_rate, hang) = match skill {
            Skill::Novice => (LONGEST_DELAY, 2.6, 60.0, 30.0, 0.7, 0.4, 10.0, 8.0, -0.3),
            Skill::Expert => (8, 4.0, 110.0, 45.0, 1.3, 0.55, 4.0, 4.0, 0.3),
            Skill::VeryExpert => (5, 5.5, 160.0, 50.0, 1.9, 0.64, 3.0, 3.0, 0.6),
        };
        Self { delay, bandwidth, strength, dare: f64::to_radians(dare), flick, grip, brake_rate, throttle_rate, hang }
    }
}
