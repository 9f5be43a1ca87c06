//! Looks for a moment from which a crash can still be avoided, by riding on from earlier and earlier ones.

use super::History;
use crate::pilot::Wishes;
use crate::run::{Run, ticks_in};
use skidpad_control::Input;

/// Between the moments that are tried, s.
const STRIDE: f64 = 0.5;
/// The rider goes on as before for this long, s, and then lets go of everything but the brake key.
const REACTION_TIME: f64 = 0.7;
/// Still on its wheels after this long, s, it has got away.
const LONGEST_TRIAL: f64 = 7.0;
/// No rider wants to be handed a vehicle that is tilted more than this, rad.
const MOST_TILT: f64 = 0.6;
/// The same on two wheels, which lean to turn.
const MOST_LEAN: f64 = 0.9;
/// Each tick pays for this many steps of a trial, so that the search never makes a frame late.
const STEPS_PER_TICK: u32 = 4;

#[derive(Clone)]
pub struct Search {
    /// The step of the moment that is being tried, or that was settled on.
    pub target: u64,
    /// No moment before this step is tried.
    earliest: u64,
    /// Once the search is over: whether the crash can be avoided from `target`.
    pub is_avoidable: Option<bool>,
    run: Run,
    /// None until the trial of `target` has begun.
    wishes: Option<Wishes>,
}

impl Search {
    /// Tries the moments from step `latest` back to step `earliest`.
    pub fn new(run: &Run, history: &History, latest: u64, earliest: u64) -> Self {
        let step_at = |steps| history.at(steps).map_or(run.state.steps, |moment| moment.state.steps);
        let (target, earliest) = (step_at(latest.max(earliest)), step_at(earliest));
        Self { target, earliest, is_avoidable: None, run: run.clone(), wishes: None }
    }

    /// Does one tick's share of the work.
    pub fn work(&mut self, history: &History) {
        for _ in 0..STEPS_PER_TICK {
            if self.is_avoidable.is_some() {
                return;
            }
            match self.step(history) {
                None => {}
                Some(false) if self.target > self.earliest => {
                    let earlier = self.target.saturating_sub(ticks_in(STRIDE)).max(self.earliest);
                    (self.target, self.wishes) = (history.at(earlier).map_or(earlier, |it| it.state.steps), None);
                }
                verdict => self.is_avoidable = verdict,
            }
        }
    }

    /// Once it is known, gives whether the rider got away.
    fn step(&mut self, history: &History) -> Option<bool> {
        let run = &mut self.run;
        let is_single_track = run.stage.model.is_single_track();
        let most_tilt = if is_single_track { MOST_LEAN } else { MOST_TILT };
        let Some(wishes) = &mut self.wishes else {
            let moment =
                history.at(self.target).filter(|it| it.state.mishap.is_none() && it.state.motion.tilt < most_tilt);
            let Some(moment) = moment else { return Some(false) };
            run.restore(moment);
            self.wishes = Some(Wishes {
                input: run.state.pilot.input,
                levers: run.state.pilot.grasp.map(|grasp| grasp.levers),
                four_wheel_drive: run.state.controls.four_wheel_drive,
                ..Wishes::default()
            });
            return None;
        };
        if run.step(wishes).is_err() || run.state.mishap.is_some() {
            return Some(false);
        }
        let (ridden, motion) = (run.state.steps.saturating_sub(self.target), run.state.motion);
        if ridden <= ticks_in(REACTION_TIME) {
            return None;
        }
        run.hand_over();
        wishes.levers = None;
        wishes.input = match is_single_track {
            true => Input { back: 1.0, ..Input::default() },
            false => Input { brake_front: 1.0, brake_rear: 1.0, ..Input::default() },
        };
        (ridden > ticks_in(LONGEST_TRIAL) || motion.velocity.length() < 0.2 && motion.tilt < MOST_TILT).then_some(true)
    }
}
