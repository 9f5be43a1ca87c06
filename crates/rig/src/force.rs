//! From the model's steering torque to the level of a wheel's motor. Levels are shares of the wheel's strength.

use crate::ForceSpec;
use crate::mixer::Pace;
use skidpad_devices::{Direction, ForceStatus};

/// A wheel that pushes the wrong way runs to its stop, so it gets no more than this until that has been checked.
const UNCHECKED: f64 = 0.2;
/// Beyond the lock, the level rises to full over this angle, rad.
const SOFT_LOCK: f64 = 0.17;
/// The time constants of the wheel's measured speed and of the clipping meter, s.
const SPEED_LAG: f64 = 0.01;
const METER_LAG: f64 = 2.0;
/// A nudge grows to this level over this time, s, and ends as soon as the wheel has turned by this angle, rad.
const NUDGE: f64 = 0.3;
const NUDGE_TIME: f64 = 0.6;
const NUDGED: f64 = 0.06;

#[derive(Clone, Debug)]
pub struct Force {
    spec: ForceSpec,
    pub status: ForceStatus,
    smoothed: f64,
    /// The wheel's last angle, and its speed.
    angle: Option<f64>,
    speed: f64,
    check: Option<Check>,
}

/// One nudge each way. Only a wheel that follows both is believed.
#[derive(Clone, Copy, Debug)]
struct Check {
    /// Of the present nudge, s.
    time: f64,
    /// Where it began, or the farthest that the wheel has coasted since.
    from: f64,
    /// The way that the first one turned the wheel: 1 left, -1 right.
    first: Option<f64>,
}

fn direction(invert: Option<bool>) -> Direction {
    invert.map_or(Direction::Unchecked, |invert| if invert { Direction::Inverted } else { Direction::Normal })
}

impl Force {
    pub fn new(spec: &ForceSpec) -> Self {
        let status = ForceStatus { gain: spec.gain, direction: direction(spec.invert), ..ForceStatus::default() };
        Self { spec: spec.clone(), status, smoothed: 0.0, angle: None, speed: 0.0, check: None }
    }

    pub fn begin_check(&mut self) {
        self.check = self.angle.map(|from| Check { time: 0.0, from, first: None });
        self.status.direction = if self.check.is_some() { Direction::Checking } else { Direction::Failed };
    }

    /// After another wheel has been put in the first one's place, or it has been calibrated anew.
    pub fn forget_direction(&mut self) {
        (self.spec.invert, self.check, self.status.direction) = (None, None, Direction::Unchecked);
    }

    /// Gives the level in SDL's sense. `device` is as in `Feel`, and `angle` the wheel's own, rad, left positive.
    pub fn step(&mut self, device: Option<[f64; 2]>, angle: Option<f64>, may_check: bool, pace: Pace) -> f64 {
        let turned = angle.zip(std::mem::replace(&mut self.angle, angle)).map_or(0.0, |(now, before)| now - before);
        self.speed += (turned - self.speed * pace.elapsed) / (SPEED_LAG + pace.elapsed);
        let sense = if self.spec.invert == Some(true) { -1.0 } else { 1.0 };
        if let Some(check) = self.check.take() {
            match angle.filter(|_| may_check) {
                Some(angle) => {
                    let level = self.nudge(check, angle, pace.step);
                    (self.smoothed, self.status.level) = (0.0, sense * level);
                    return level;
                }
                None => self.status.direction = direction(self.spec.invert),
            }
        }
        let spec = &self.spec;
        let limit = if spec.invert.is_some() { spec.limit } else { spec.limit.min(UNCHECKED) };
        let wanted = device.zip(angle).map_or(0.0, |([torque, travel], angle)| {
            let beyond = if spec.soft_lock { angle - angle.clamp(-travel, travel) } else { 0.0 };
            (self.status.gain * torque - spec.damping * self.speed) / spec.strength - beyond / SOFT_LOCK
        });
        // Limited first, so that a blow cannot linger in the filter.
        let within = if wanted.is_finite() { wanted.clamp(-limit, limit) } else { 0.0 };
        self.smoothed += (within - self.smoothed) * pace.step / (spec.smoothing + pace.step).max(1e-9);
        let status = &mut self.status;
        status.torque = device.map_or(0.0, |[torque, _]| torque);
        let is_clipped = pace.is_live && (status.gain * status.torque).abs() > limit * spec.strength;
        status.clipping += (f64::from(is_clipped) - status.clipping) * pace.step / METER_LAG;
        status.level = pace.follow(status.level, self.smoothed, 1.0, spec.rise_time);
        sense * status.level
    }

    fn nudge(&mut self, mut check: Check, angle: f64, seconds: f64) -> f64 {
        check.time += seconds;
        let moved = angle - check.from;
        match check.first {
            None if moved.abs() > NUDGED => check = Check { time: 0.0, from: angle, first: Some(moved.signum()) },
            Some(way) if way * moved > 0.0 => check.from = angle,
            Some(way) if moved.abs() > NUDGED => {
                self.spec.invert = Some(way < 0.0);
                self.status.direction = direction(self.spec.invert);
                return 0.0;
            }
            _ => {}
        }
        if check.time > 2.0 * NUDGE_TIME {
            (self.spec.invert, self.status.direction) = (None, Direction::Failed);
            return 0.0;
        }
        self.check = Some(check);
        let size = NUDGE.min(self.spec.limit) * (check.time / NUDGE_TIME).min(1.0);
        if check.first.is_none() { size } else { -size }
    }
}
