//! Looks for a moment from which a crash can still be avoided, by riding on from earlier and earlier ones.

use super::History;
use crate::run::{LOOK, Moment, Run, STEPS_PER_LOOK, ticks_in};
use skidpad_control::{Hands, Input};
use skidpad_course::CrashWatch;
use skidpad_sim::Sim;
use skidpad_vehicle::Controls;

/// Between the moments that are tried, s.
const STRIDE: f64 = 0.5;
/// The rider goes on as before for this long, s, and then lets go of everything but the brake key.
const REACTION_TIME: f64 = 0.7;
/// Still on its wheels after this long, s, it has got away.
const LONGEST_TRIAL: f64 = 7.0;
/// No rider wants to be handed a vehicle that is tilted more than this, rad.
const MOST_TILT: f64 = 0.6;
/// Hitting something harder than this many times the vehicle's weight is a crash too.
const MOST_IMPACT: f64 = 8.0;
/// Each tick pays for this many looks of a trial, so that the search never makes a frame late.
const LOOKS_PER_TICK: u32 = 1;

pub struct Search {
    /// The step of the moment that is being tried, or that was settled on.
    pub target: u64,
    /// No moment before this step is tried.
    earliest: u64,
    /// Once the search is over: whether the crash can be avoided from `target`.
    pub is_avoidable: Option<bool>,
    sim: Sim,
    trial: Option<Trial>,
}

struct Trial {
    hands: Hands,
    input: Input,
    four_wheel_drive: bool,
    watch: CrashWatch,
    /// s.
    time: f64,
}

impl Search {
    /// Tries the moments from step `latest` back to step `earliest`.
    pub fn new(run: &Run, history: &History, latest: u64, earliest: u64) -> Self {
        let step_at = |steps| history.at(steps).map_or(run.state.steps, |moment| moment.state.steps);
        let (target, earliest) = (step_at(latest.max(earliest)), step_at(earliest));
        Self { target, earliest, is_avoidable: None, sim: run.sim.clone(), trial: None }
    }

    /// Does one tick's share of the work.
    pub fn work(&mut self, run: &Run, history: &History) {
        for _ in 0..LOOKS_PER_TICK {
            if self.is_avoidable.is_some() {
                return;
            }
            if self.trial.is_none() {
                self.trial = history.at(self.target).and_then(|moment| Trial::from(moment, &mut self.sim));
            }
            match self.trial.as_mut().map_or(Some(false), |trial| trial.ride(&mut self.sim, run)) {
                None => {}
                Some(false) if self.target > self.earliest => {
                    let earlier = self.target.saturating_sub(ticks_in(STRIDE)).max(self.earliest);
                    (self.target, self.trial) = (history.at(earlier).map_or(earlier, |it| it.state.steps), None);
                }
                verdict => self.is_avoidable = verdict,
            }
        }
    }
}

impl Trial {
    /// None if the crash has already begun at that moment.
    fn from(moment: &Moment, sim: &mut Sim) -> Option<Self> {
        let state = &moment.state;
        (state.crash.is_none() && state.motion.tilt < MOST_TILT).then(|| {
            sim.restore(&moment.snapshot);
            let (hands, input, four_wheel_drive) =
                (state.pilot.hands, state.pilot.input, state.controls.four_wheel_drive);
            Self { hands, input, four_wheel_drive, watch: CrashWatch::default(), time: 0.0 }
        })
    }

    /// Rides on for one look. Once it is known, gives whether the rider got away.
    fn ride(&mut self, sim: &mut Sim, run: &Run) -> Option<bool> {
        if (0..STEPS_PER_LOOK).any(|_| sim.step().is_err()) {
            return Some(false);
        }
        self.time += LOOK;
        let (vehicle, world) = (sim.vehicle(run.id), &run.stage.world);
        let motion = vehicle.motion();
        let hits_hard = vehicle.impact() > MOST_IMPACT * run.stage.model.mass * world.gravity();
        if hits_hard || self.watch.look(&motion, world, LOOK).is_some() {
            return Some(false);
        }
        if self.time > REACTION_TIME {
            if self.time > LONGEST_TRIAL || motion.velocity.length() < 0.2 && motion.tilt < MOST_TILT {
                return Some(true);
            }
            self.input = Input { brake_front: 1.0, brake_rear: 1.0, ..Input::default() };
        }
        self.hands.update(&self.input, &motion, &run.stage.handling(), LOOK);
        sim.set_controls(run.id, Controls { four_wheel_drive: self.four_wheel_drive, ..self.hands.controls });
        None
    }
}
