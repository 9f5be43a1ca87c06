//! What never changes about a member, and the laws by which it chooses its speed.

use crate::{Conditions, STEP};
use glam::DVec3;
use skidpad_road::UserKind;
use skidpad_spec::Random;

/// The hardest that anyone brakes on a dry road, m/s².
pub(crate) const HARDEST: f64 = 8.0;
/// Between vehicles that stand in a line, m.
pub(crate) const STANDING_GAP: f64 = 2.0;
/// The axles are this share of the length ahead of the middle and behind it. Both follow the lane.
pub(crate) const AXLE: f64 = 1.0 / 3.0;

/// Which lanes a vehicle may use, and how much of them it sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    Light,
    Heavy,
    Bicycle,
}

impl Build {
    pub const ALL: [Self; 3] = [Self::Light, Self::Heavy, Self::Bicycle];

    /// Length and width, m.
    pub fn largest(self) -> [f64; 2] {
        [[5.4, 2.0], [11.5, 2.5], [1.8, 0.6]][self as usize]
    }

    /// Which of a lane's two ribbons holds it.
    pub fn girth(self) -> usize {
        usize::from(self == Self::Heavy)
    }

    /// The length of its shortest change of lane, m.
    pub fn shortest_change(self) -> f64 {
        [13.0, 35.0, 7.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Driver {
    pub kind: UserKind,
    pub build: Build,
    pub size: DVec3,
    pub look: u32,
    /// The share of the limit that it likes to drive.
    pub eagerness: f64,
    /// m/s.
    pub top_speed: f64,
    /// s.
    pub headway: f64,
    /// What it finds comfortable, m/s².
    pub acceleration: f64,
    pub braking: f64,
    /// How long it waits for a gap before it asks for one, s.
    pub patience: f64,
}

impl Driver {
    pub fn new(kind: UserKind, dice: &mut Random) -> Self {
        let (build, small, large, top_speed, acceleration) = match kind {
            UserKind::Van => (Build::Light, [4.9, 1.9, 1.95], [5.4, 2.0, 2.4], [33.0, 38.0], 1.6),
            UserKind::Truck => (Build::Heavy, [7.5, 2.4, 3.2], [9.5, 2.5, 3.6], [22.0, 24.5], 1.1),
            UserKind::Bus => (Build::Heavy, [10.5, 2.5, 3.0], [11.5, 2.5, 3.2], [24.0, 27.0], 1.2),
            UserKind::Bicyclist => (Build::Bicycle, [1.75, 0.6, 1.65], [1.8, 0.6, 1.85], [4.5, 6.5], 1.1),
            UserKind::Pedestrian => (Build::Bicycle, [0.3, 0.45, 1.58], [0.35, 0.5, 1.9], [1.15, 1.55], 2.0),
            _ => (Build::Light, [3.9, 1.7, 1.42], [4.8, 1.88, 1.55], [42.0, 55.0], 2.0),
        };
        Self {
            kind,
            build,
            size: DVec3::from(small).lerp(large.into(), dice.unit()),
            look: (dice.next_u64() >> 32) as u32,
            eagerness: dice.between(0.86, 1.0),
            top_speed: dice.between(top_speed[0], top_speed[1]),
            headway: dice.between(1.0, 1.5) + if build == Build::Heavy { 0.4 } else { 0.0 },
            acceleration: acceleration * dice.between(0.9, 1.15),
            braking: dice.between(2.0, 2.6),
            patience: dice.between(10.0, 20.0),
        }
    }

    /// How it drives in this weather.
    #[inline]
    pub fn manner(&self, weather: &Weather) -> Manner {
        Manner {
            acceleration: self.acceleration.min(0.6 * weather.braking),
            braking: self.braking.min(0.45 * weather.braking),
            headway: self.headway * weather.caution,
        }
    }
}

/// What the conditions mean to a driver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weather {
    /// The most that the road gives, m/s².
    pub braking: f64,
    /// Factors on headways, on the speed on a straight and on that in a bend.
    pub caution: f64,
    pub pace: f64,
    pub bend: f64,
    /// From which one can stop within sight, m/s.
    pub top_speed: f64,
}

impl From<Conditions> for Weather {
    fn from(Conditions { grip, visibility }: Conditions) -> Self {
        let grip = if grip.is_nan() { 1.0 } else { grip.clamp(0.08, 1.0) };
        // A second to react, then half of the grip: v + v²/2b = visibility.
        let b = 0.5 * HARDEST * grip;
        Self {
            braking: HARDEST * grip,
            caution: 1.8 - 0.8 * grip,
            pace: 0.5 + 0.5 * grip,
            bend: (1.5 * grip).min(1.0).sqrt(),
            top_speed: ((b * b + 2.0 * b * visibility.max(0.0)).sqrt() - b).max(3.0),
        }
    }
}

/// Accelerations are in m/s².
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manner {
    pub acceleration: f64,
    pub braking: f64,
    pub headway: f64,
}

impl Manner {
    /// What is assumed of someone who is not of the traffic.
    pub const USUAL: Self = Self { acceleration: 1.8, braking: 2.3, headway: 1.3 };

    /// The Intelligent Driver Model of Treiber, Hennecke and Helbing is the sum of this and `crowding`: a·(1 − (v/v₀)⁴).
    #[inline]
    pub fn free(&self, speed: f64, wish: f64) -> f64 {
        let square = (speed / wish) * (speed / wish);
        (self.acceleration * (1.0 - square * square)).max(-self.braking)
    }

    /// −a·(s*/s)², with s* = s₀ + v·T + v·Δv/(2·√(a·b)).
    #[inline]
    pub fn crowding(&self, speed: f64, gap: f64, leader: f64) -> f64 {
        let closing = speed * (speed - leader) / (2.0 * (self.acceleration * self.braking).sqrt());
        let ratio = (STANDING_GAP + (speed * self.headway + closing).max(0.0)) / gap.max(0.01);
        -self.acceleration * ratio * ratio
    }

    /// To be down to `target` after `distance`. It eases onto the curve of comfortable braking, and from above that
    /// curve brakes just as hard as it must. Unlike the IDM, it stops at a line and is not slowed by one far away.
    #[inline]
    pub fn slowing(&self, speed: f64, distance: f64, target: f64) -> f64 {
        let distance = (distance - speed * STEP).max(1e-4);
        let allowed = (target * target + 2.0 * self.braking * distance).sqrt();
        if speed > allowed {
            ((target * target - speed * speed) / (2.0 * distance)).max((target - speed) / STEP)
        } else {
            (allowed - speed) - self.braking * (speed - target) / (allowed - target)
        }
    }

    /// From how far away `slowing` to a stop begins to tell, m.
    #[inline]
    pub fn notice(&self, speed: f64) -> f64 {
        let brisk = speed + self.braking + self.acceleration;
        brisk * brisk / (2.0 * self.braking) + 2.0
    }

    /// The time to cover a distance while speeding up to what suits a junction, s.
    pub fn time_to(&self, speed: f64, distance: f64) -> f64 {
        let (a, top, distance) = (0.8 * self.acceleration, speed.max(7.0), distance.max(0.0));
        let run_up = distance.min((top * top - speed * speed) / (2.0 * a));
        ((speed * speed + 2.0 * a * run_up).sqrt() - speed) / a + (distance - run_up) / top
    }
}

/// The most for the next step from which one still stops within `gap` of where a leader can stop soonest, m/s.
/// Whoever keeps under it can keep under it at the step after, braking at no more than [`HARDEST`].
#[inline]
pub(crate) fn safe_speed(gap: f64, leader: f64) -> f64 {
    let (lost, gap) = (HARDEST * STEP, gap.max(0.0));
    let leader = (leader - lost).max(0.0);
    ((lost * lost + leader * leader + 2.0 * HARDEST * gap).sqrt() - lost).min(gap / STEP + leader)
}

#[inline]
pub(crate) fn can_stop(speed: f64, distance: f64, braking: f64) -> bool {
    speed * speed <= 2.0 * braking * (distance + 1e-6)
}
