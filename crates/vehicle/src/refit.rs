//! Other figures under a vehicle that is moving.

use crate::step::Scratch;
use crate::{Model, State, Vehicle};
use std::sync::Arc;

impl Model {
    /// Whether a state of one means the same to the other: they have the same parts, on the same wheels.
    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        let kinds = |model: &Self| {
            let car = model.car.map(|car| (car.model, car.steering));
            let state = State::new(model);
            let counts = (state.numbers().count(), model.shapes.len(), model.people.len(), model.gear_count());
            (car, counts, model.has_clutch_pedal(), model.cylinders(), model.belt)
        };
        (&self.body_names, &self.coordinate_names) == (&other.body_names, &other.coordinate_names)
            && self.wheel_drums().eq(other.wheel_drums())
            && kinds(self) == kinds(other)
    }
}

impl Vehicle {
    /// Goes on as `model`, which must be [laid out like](Model::is_laid_out_like) the present one.
    pub fn refit(&mut self, model: Arc<Model>) {
        let moved = self.rotation() * (model.tree.bodies()[0].center - self.model.tree.bodies()[0].center);
        let state = self.state_mut();
        state.bodies.position += moved;
        state.clearances.fill(0.0);
        (self.scratch, self.model) = (Scratch::new(&model), model);
    }
}
