//! Rides a line between cones, as it was learned in practice.

use crate::maneuver::bench::Bench;
use crate::maneuver::log::{SPACING, Sample, column, samples_in};
use crate::signal::{peak, smooth};
use skidpad_control::{Line, OffArc, Robot, follow};
use skidpad_spec::Result;
use skidpad_vehicle::{Aim, Model};
use std::sync::Arc;

/// How often the course is practiced, and the share of each missing acceleration that is added the next time.
const ROUNDS: usize = 8;
const LEARNING: f64 = 0.8;
/// s. It is added this much earlier, since the machine has to lean first.
const LEAD: f64 = 0.3;
/// s. It is smoothed over this long either way, since a machine cannot follow quicker changes.
const BLUR: f64 = 0.15;
/// m. Nothing is learned at either end of the run, and all of it this far from them.
const FADING: f64 = 20.0;
/// m. Practice ends this near to the line.
const GOOD_ENOUGH: f64 = 0.08;

#[derive(Clone, Debug)]
pub struct LineRider {
    pub line: Arc<Line>,
    /// What practice adds to the curvature that the rider would ask for, 1/m, along the course.
    habit: Arc<Line>,
}

impl LineRider {
    /// A rider who only looks ahead cuts the bends of a quick course. Each round of practice, over `length` (m), turns
    /// the last round's corrections into habit, and adds what was still missing.
    pub fn practiced(bench: &Bench, line: Line, length: f64) -> Result<Self> {
        let mut rider = Self { habit: Arc::new(line.shifted(|x| -line.offset(x))), line: Arc::new(line) };
        let (mut best, square) = ((f64::MAX, rider.clone()), bench.start.speed * bench.start.speed);
        for _ in 0..ROUNDS {
            let Some(log) = rider.rehearse(bench, length)? else { break };
            let line = &rider.line;
            let counted = &log[..log.partition_point(|it| it.position.x < length - FADING)];
            let worst = peak(&column(counted, |it| line.offset(it.position.x) - it.position.y)).unwrap_or(0.0);
            if worst < best.0 {
                best = (worst, rider.clone());
            }
            if worst < GOOD_ENOUGH {
                break;
            }
            let lesson = |(index, now): (usize, &Sample)| {
                let later = &log[(index + samples_in(LEAD)).min(log.len() - 1)];
                let missing = line.curvature(later.position.x) - later.lat_acc / square;
                follow(bench.model, now.speed, rider.off(now), |_| 0.0) + LEARNING * missing
            };
            let lessons = Vec::from_iter(log.iter().enumerate().map(lesson));
            let lessons = (0..2).fold(lessons, |lessons, _| smooth(&lessons, samples_in(BLUR)));
            let learned = |x: f64| lessons[log.partition_point(|it| it.position.x < x).min(log.len() - 1)];
            rider.habit = Arc::new(rider.habit.shifted(|x| learned(x) * (x.min(length - x) / FADING).clamp(0.0, 1.0)));
        }
        Ok(best.1)
    }

    /// With no cones standing. None if it fell or never got there.
    fn rehearse(&self, bench: &Bench, length: f64) -> Result<Option<Vec<Sample>>> {
        let (mut trial, mut log) = (bench.trial()?, Vec::new());
        let origin = trial.go_on()?.position;
        for _ in 0..(2.0 * length / (bench.start.speed * SPACING)) as usize {
            let now = trial.go_on()?;
            let now = Sample { position: now.position - origin, ..now };
            if now.roll.abs() > 1.2 {
                break;
            } else if now.position.x > length && log.len() > 1 {
                return Ok(Some(log));
            }
            self.ride(&now, bench.model, &mut trial.robot);
            log.push(now);
        }
        Ok(None)
    }

    fn off(&self, &Sample { position, velocity, speed, yaw_rate, .. }: &Sample) -> OffArc {
        let drift = velocity.y - self.line.slope(position.x) * velocity.x;
        OffArc { offset: position.y - self.line.offset(position.x), drift, speed, yaw_rate }
    }

    pub fn ride(&self, now: &Sample, model: &Model, robot: &mut Robot) {
        let x = now.position.x;
        let seen = follow(model, now.speed, self.off(now), |ahead| self.line.curvature(x + ahead));
        robot.ride(Aim::Curvature(seen + self.habit.offset(x)));
    }
}
