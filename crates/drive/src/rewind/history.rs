//! The recent past: moments to go back to, and safe spots to be put down on. Both are bounded.

use crate::run::{Moment, Run};
use glam::DVec3;
use skidpad_control::Held;
use skidpad_sim::{AgentId, Placement};
use std::collections::VecDeque;
use std::sync::Arc;

/// Between moments, in steps.
pub const SPACING: u64 = 16;
/// Twenty seconds' worth.
const MOST_MOMENTS: usize = 1250;
/// The same for a run that is never rewound. They reach as far back as a debrief looks.
const SPARSE_SPACING: u64 = 64 * SPACING;
const MOST_SPARSE_MOMENTS: usize = 14;
const MOST_SPOTS: usize = 100;
/// Between safe spots, and at least between a safe spot and the trouble that it gets the rider out of, m.
const SPOT_SPACING: f64 = 4.0;
/// The greatest tilt on a safe spot, rad.
const SPOT_TILT: f64 = 0.2;
/// A rover that slips more is digging in.
const SPOT_SLIP: f64 = 0.3;

#[derive(Clone, Default)]
pub struct History {
    moments: VecDeque<Moment>,
    /// With the step at which each was passed.
    spots: VecDeque<(u64, Placement)>,
    /// What a script has done since the first of some sparse moments, each with its step.
    holds: VecDeque<(u64, AgentId, Arc<Held>)>,
}

impl History {
    /// Call it after every step.
    pub fn record(&mut self, run: &Run) {
        if self.moments.back().is_some_and(|last| run.state.steps < last.state.steps + SPACING) {
            return;
        }
        if self.moments.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(run.moment());
        let position = run.state.motion.position;
        if self.spots.back().is_none_or(|(_, last)| last.position.distance(position) > SPOT_SPACING) {
            self.spots.extend(safe_spot(run).map(|spot| (run.state.steps, spot)));
            self.spots.drain(..self.spots.len().saturating_sub(MOST_SPOTS));
        }
    }

    /// In place of [`Self::record`], for a run that nobody steers from outside. It costs next to nothing.
    pub fn record_sparsely(&mut self, run: &Run) {
        if self.moments.back().is_none_or(|last| run.state.steps >= last.state.steps + SPARSE_SPACING) {
            self.moments.drain(..self.moments.len().saturating_sub(MOST_SPARSE_MOMENTS - 1));
            self.moments.push_back(Moment { snapshot: run.sim.snapshot(), state: run.state.clone() });
        }
    }

    /// For [`Self::fill_in`], which could not run a sparse history again without it.
    pub fn note_hold(&mut self, run: &Run, id: AgentId, held: Arc<Held>) {
        let first = self.moments.front().map_or(0, |moment| moment.state.steps);
        self.holds.drain(..self.holds.partition_point(|(steps, ..)| *steps < first));
        self.holds.push_back((run.state.steps, id, held));
    }

    /// Makes a sparse history a whole one up to the step before `run`'s, by running it again.
    pub fn fill_in(&mut self, run: &Run) {
        let Some(first) = self.moments.pop_front() else { return };
        let mut again = run.clone();
        again.restore(&first);
        self.moments = [first].into();
        let mut holds = std::mem::take(&mut self.holds).into_iter().peekable();
        while again.state.steps + 1 < run.state.steps {
            while let Some((steps, id, held)) = holds.next_if(|(steps, ..)| *steps <= again.state.steps) {
                if steps == again.state.steps {
                    again.hold(id, held);
                }
            }
            if again.step(&Default::default()).is_err() {
                break;
            }
            self.record(&again);
        }
    }

    /// Oldest first.
    pub fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.moments.iter()
    }

    /// The last moment that is no later than `steps`, or else the first of all.
    pub fn at(&self, steps: u64) -> Option<&Moment> {
        self.moments.get(self.moments.partition_point(|moment| moment.state.steps <= steps).saturating_sub(1))
    }

    /// Takes `run` back by one moment, if there is an earlier one, and forgets what came after.
    pub fn step_back(&mut self, run: &mut Run) {
        if self.moments.len() > 1 && self.moments.back().is_some_and(|last| last.state.steps >= run.state.steps) {
            self.moments.pop_back();
        }
        if let Some(moment) = self.moments.back() {
            run.restore(moment);
        }
        self.spots.truncate(self.spots.partition_point(|&(steps, _)| steps <= run.state.steps));
    }

    /// The last safe spot that is some way from `position`. It is forgotten, so asking again leads further back.
    pub fn take_spot(&mut self, position: DVec3) -> Option<Placement> {
        let spots = std::iter::from_fn(|| self.spots.pop_back());
        spots.map(|(_, spot)| spot).find(|spot| spot.position.distance(position) > SPOT_SPACING)
    }

    /// Starts afresh after the vehicle has jumped: time does not run back through a jump.
    pub fn cut(&mut self, run: &Run) {
        self.moments.clear();
        self.holds.clear();
        self.moments.push_back(run.moment());
    }

    pub fn forget_spots(&mut self) {
        self.spots.clear();
    }
}

/// Where the vehicle is, if that is level, dry and clear.
pub fn safe_spot(run: &Run) -> Option<Placement> {
    let (vehicle, motion) = (run.vehicle(), &run.state.motion);
    let is_safe = run.state.mishap.is_none()
        && !run.sim.props().is_any_near()
        && motion.tilt < SPOT_TILT
        && vehicle.impact() == 0.0
        // A two-wheeler is upright even on a side slope.
        && (!vehicle.model().is_single_track() || vehicle.wheels().all(|wheel| wheel.camber.abs() < SPOT_TILT))
        && vehicle.model().rover().is_none_or(|_| vehicle.monitor().slip < SPOT_SLIP)
        && vehicle.wheels().all(|wheel| wheel.fz > 0.0 && run.stage.world.water_depth(wheel.point) <= 0.0);
    let position = match vehicle.wheels().len() {
        0 => run.stage.world.ground_below(motion.position).filter(|it| run.stage.world.water_depth(*it) <= 0.0)?,
        count => vehicle.wheels().map(|wheel| wheel.point).sum::<DVec3>() / count as f64,
    };
    is_safe.then_some(Placement { position, heading: motion.yaw, ..Placement::default() })
}
