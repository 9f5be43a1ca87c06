//! Shares a few voices among all the road users in earshot.

use super::{Ear, ramp};
use glam::DVec3;
use skidpad_sound::{Placed, Street, Walker};

/// Footsteps and bicycles are not heard beyond the first distance, and are at their loudest within the second, m.
const QUIET: [f64; 2] = [35.0, 4.0];
/// A vehicle sounds like a car up to the first length, and like a truck from the second, m.
const LENGTHS: [f64; 2] = [4.8, 9.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    /// With its length, m.
    Engine(f64),
    Bicycle,
    Feet,
}

/// Of an adult, 1/s: longer steps give half of a higher speed, and more of them the rest.
fn steps_per_second(speed: f64) -> f64 {
    if speed < 0.15 { 0.0 } else { 1.6 * speed.sqrt() }
}

impl Ear {
    /// Adds a road user. Its `id` keeps it on one voice, so that none jumps; of those that share one, the nearest has it.
    pub fn hear(&self, street: &mut Street, id: u32, voice: Voice, point: DVec3, velocity: DVec3) {
        let mut passer = self.passer(point, velocity);
        if let Voice::Engine(length) = voice {
            let index = id as usize % Street::VEHICLES;
            if passer.placed.level > street.vehicles[index].placed.level {
                std::mem::swap(&mut passer, &mut street.vehicles[index]);
                street.bulk[index] = ramp(length, LENGTHS[0], LENGTHS[1]);
            }
            // The rest add up in power.
            let (old, level) = (street.murmur, passer.placed.level * ramp(passer.speed.into(), -4.0, 16.0));
            let powers = [old.level * old.level, level * level];
            let power = powers[0] + powers[1];
            if power > 0.0 {
                let mean = |of: fn(Placed) -> f32| (powers[0] * of(old) + powers[1] * of(passer.placed)) / power;
                street.murmur = Placed { level: power.sqrt(), pan: mean(|it| it.pan), behind: mean(|it| it.behind) };
            }
            return;
        }
        passer.placed.level *= ramp(point.distance(self.position), QUIET[0], QUIET[1]) * f32::from(passer.speed > 0.15);
        let walker = &mut street.walkers[id as usize % Street::WALKERS];
        match voice {
            Voice::Bicycle if passer.placed.level > street.bicycle.placed.level => street.bicycle = passer,
            Voice::Feet if passer.placed.level > walker.placed.level => {
                *walker = Walker { placed: passer.placed, steps: steps_per_second(passer.speed.into()) as f32 };
            }
            _ => {}
        }
    }
}
