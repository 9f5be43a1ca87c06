//! Rides a line between cones, as it was learned in practice.

use crate::maneuver::bench::Bench;
use crate::maneuver::log::{SPACING, Sample, column, samples_in};
use crate::signal::{at, peak, smooth};
use skidpad_control::{Line, OffArc, Robot, follow};
use skidpad_spec::Result;
use skidpad_vehicle::{Aim, Model};
use std::sync::Arc;

/// How often the course is practiced, and the share of each error that is made up for the next time.
const ROUNDS: usize = 5;
const LEARNING: f64 = 0.7;
/// s. Errors are smoothed over this long either way, since a machine cannot follow quicker changes.
const BLUR: f64 = 0.15;
/// m. Practice ends this near to the line.
const GOOD_ENOUGH: f64 = 0.04;

#[derive(Clone, Debug)]
pub struct LineRider {
    /// Where the machine is to go, and what the rider aims at to get it there.
    pub line: Arc<Line>,
    aim: Arc<Line>,
}

impl LineRider {
    /// A machine must steer away from a turn to fall into it, so it trails the line that its rider aims at, and cuts
    /// the bends. Each round of practice, over `length` (m), moves the aim by what the last one missed.
    pub fn practiced(bench: &Bench, line: Line, length: f64) -> Result<Self> {
        let line = Arc::new(line);
        let mut rider = Self { aim: line.clone(), line };
        let mut best = (f64::MAX, rider.clone());
        for _ in 0..ROUNDS {
            let Some(log) = rider.rehearse(bench, length)? else { break };
            let misses = column(&log, |it| rider.line.offset(it.position.x) - it.position.y);
            let worst = peak(&misses).unwrap_or(0.0);
            if worst < best.0 {
                best = (worst, rider.clone());
            }
            if worst < GOOD_ENOUGH || worst > 2.0 * best.0 {
                break;
            }
            let misses = (0..3).fold(misses, |misses, _| smooth(&misses, samples_in(BLUR)));
            let miss_at = |x: f64| {
                let index = log.partition_point(|it| it.position.x < x).clamp(1, log.len() - 1);
                let [from, to] = [index - 1, index].map(|index| log[index].position.x);
                at(&misses, (index - 1) as f64 + ((x - from) / (to - from).max(1e-6)).clamp(0.0, 1.0)).unwrap_or(0.0)
            };
            rider.aim = Arc::new(rider.aim.shifted(|x| LEARNING * miss_at(x)));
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

    pub fn ride(&self, now: &Sample, model: &Model, robot: &mut Robot) {
        let (x, speed) = (now.position.x, now.speed);
        let (offset, drift) =
            (now.position.y - self.aim.offset(x), now.velocity.y - self.aim.slope(x) * now.velocity.x);
        let off = OffArc { offset, drift, speed, yaw_rate: now.yaw_rate };
        robot.ride(Aim::Curvature(follow(model, speed, off, |ahead| self.aim.curvature(x + ahead))));
    }
}
