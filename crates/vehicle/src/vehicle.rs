//! A model in motion.

use crate::state::State;
use crate::step::{Outside, Scratch};
use crate::{Controls, Model};
use glam::DVec3;
use std::sync::Arc;

/// m/s or rad/s. Nothing on a vehicle is this fast, so a step that says so has diverged.
const FASTEST: f64 = 1e5;

#[derive(Clone, Debug)]
pub struct Vehicle {
    pub(crate) model: Arc<Model>,
    /// s.
    pub(crate) dt: f64,
    /// The present state and the next one take turns in these two places.
    states: Box<[State; 2]>,
    present: usize,
    pub(crate) scratch: Scratch,
}

impl Vehicle {
    /// In its design pose at the world's origin.
    pub(crate) fn unplaced(model: Arc<Model>, dt: f64) -> Self {
        let state = State::new(&model);
        Self { dt, states: Box::new([state.clone(), state]), present: 0, scratch: Scratch::new(&model), model }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.states[self.present]
    }

    pub(crate) fn state_mut(&mut self) -> &mut State {
        &mut self.states[self.present]
    }

    /// `state` must be one of this model's.
    pub fn restore(&mut self, state: &State) {
        self.state_mut().clone_from(state);
    }

    pub fn controls(&self) -> &Controls {
        &self.state().controls
    }

    #[inline]
    pub fn set_controls(&mut self, controls: Controls) {
        let is_abandoned = self.thrown() != 0 && self.thrown_people().any(|person| self.model.is_rider(person));
        let let_go = Controls { gear: controls.gear, steer_torque: Some(0.0), ..Controls::default() };
        self.state_mut().controls = if is_abandoned { let_go } else { controls.limited() };
    }

    /// Holds a force (N) at the chassis' center of mass and a torque (N·m), in world axes, until the next call.
    pub fn shove(&mut self, force: DVec3, torque: DVec3) {
        self.state_mut().shove = [force, torque];
    }

    /// Works out the next state, leaving the present one as it is. If that diverges, the error names the part.
    pub fn prepare_step(&mut self, outside: Outside) -> Result<(), String> {
        let [first, second] = &mut *self.states;
        let (old, new) = if self.present == 0 { (first, second) } else { (second, first) };
        self.scratch.step(&self.model, outside, self.dt, old, new);
        if new.bodies.is_slower_than(FASTEST) {
            return Ok(());
        }
        let model = &self.model;
        if let Some((wheel, _)) =
            model.wheels.iter().zip(&new.wheels).find(|(_, footprint)| !footprint.force.is_finite())
        {
            return Err(format!("wheel {}", wheel.name));
        }
        // One bad number spreads to all the others within a step, so blame what was fastest before it.
        let speed = |coordinate: &usize| old.bodies.rate(*coordinate).abs().max(new.bodies.rate(*coordinate).abs());
        let fastest = (0..model.tree.coordinates()).max_by(|a, b| speed(a).total_cmp(&speed(b)));
        let culprit = fastest.filter(|coordinate| speed(coordinate) > 0.01 * FASTEST);
        Err(culprit.map_or(&model.body_names[0], |coordinate| &model.coordinate_names[coordinate]).clone())
    }

    /// Makes the prepared state the present one.
    #[inline]
    pub fn commit_step(&mut self) {
        self.present = 1 - self.present;
    }
}
