//! Learns a handlebar from four pulls of its levers, which are all that a rider can reach on mounted controllers.

use super::{Handlebar, Lever, Mounting, Pair, attitude};
use serde::Serialize;
use ts_rs::TS;

/// A trigger that has moved this far has been pulled. A brake cable may not move it much farther.
const PULLED: f64 = 0.2;
/// It has been let go once it is back within this share of its pull.
const LET_GO: f64 = 0.2;
/// The least turn that counts as a lock, rad.
const LEAST_LOCK: f64 = 0.1;

/// Each ends when a trigger has been pulled and let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CalibrationStep {
    /// With the bars straight, the throttle's.
    Throttle,
    Brake,
    /// At full lock, either.
    Left,
    Right,
    Done,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Calibrator {
    pub step: CalibrationStep,
    /// The last pull did not count: it was the wrong lever, the bars were not turned, or a controller was out of sight.
    pub was_refused: bool,
    #[serde(skip)]
    handlebar: Handlebar,
    /// Of each trigger: the least reading, and the most since then.
    #[serde(skip)]
    pulls: [[f64; 2]; 2],
}

impl Calibrator {
    pub fn new(mounting: Mounting) -> Self {
        let (handlebar, pulls) = (Handlebar::new(mounting), [[f64::INFINITY; 2]; 2]);
        Self { step: CalibrationStep::Throttle, was_refused: false, handlebar, pulls }
    }

    /// Takes each reading, and gives the handlebar once the last step is done.
    pub fn watch(&mut self, pair: &Pair) -> Option<Handlebar> {
        for (side, controller) in pair.iter().enumerate() {
            let (now, [rest, full]) = (controller.trigger, self.pulls[side]);
            if full - rest >= PULLED && now <= rest + LET_GO * (full - rest) {
                self.pulls[side] = [now; 2];
                let next = self.take(pair, Lever { is_right: side == 1, rest, full });
                (self.step, self.was_refused) = (next.unwrap_or(self.step), next.is_none());
            } else {
                self.pulls[side] = if now < rest { [now; 2] } else { [rest, full.max(now)] };
            }
        }
        (self.step == CalibrationStep::Done).then_some(self.handlebar)
    }

    /// Gives the next step, if this pull will do.
    fn take(&mut self, pair: &Pair, lever: Lever) -> Option<CalibrationStep> {
        let bars = &mut self.handlebar;
        Some(match self.step {
            CalibrationStep::Throttle => {
                (bars.center, bars.levers[0]) = (Some(attitude(bars.mounting, pair)?), lever);
                CalibrationStep::Brake
            }
            CalibrationStep::Brake => {
                bars.levers[1] = Some(lever).filter(|it| it.is_right != bars.levers[0].is_right)?;
                CalibrationStep::Left
            }
            CalibrationStep::Left => {
                let turn = bars.turn(pair).filter(|turn| turn.length() >= LEAST_LOCK)?;
                (bars.axis, bars.locks[0]) = turn.normalize_and_length();
                CalibrationStep::Right
            }
            CalibrationStep::Right => {
                bars.locks[1] = Some(-bars.turn(pair)?.dot(bars.axis)).filter(|&lock| lock >= LEAST_LOCK)?;
                CalibrationStep::Done
            }
            CalibrationStep::Done => CalibrationStep::Done,
        })
    }
}
