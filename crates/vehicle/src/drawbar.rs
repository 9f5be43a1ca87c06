//! What a test of traction needs: a drawbar to pull on, and the wheels that are driven.

use crate::step::Step;
use crate::{Model, Vehicle};
use glam::DVec3;

impl Model {
    /// By index.
    pub fn driven_wheels(&self, four_wheel_drive: bool) -> impl Iterator<Item = usize> {
        let braked = if self.rover().is_some() { Vec::new() } else { self.braked_wheels() };
        (0..self.wheels.len()).filter(move |&index| {
            let by_engine =
                braked.get(self.wheels[index].brake).is_some_and(|it| it.is_driven[usize::from(four_wheel_drive)]);
            by_engine && self.has_engine() || self.actuators.drives(index)
        })
    }
}

impl Vehicle {
    /// A wheel's spin times its rolling radius, m/s.
    pub fn rim_speed(&self, index: usize) -> f64 {
        let (tire, reading) = (&self.model.wheels[index].tire, self.wheel(index));
        reading.spin * tire.rolling_radius((reading.fz / tire.vertical_stiffness).clamp(0.0, tire.most_deflection()))
    }
}

impl Step<'_> {
    /// Backward along the ground, amid the hubs.
    #[inline(never)]
    pub(crate) fn pull_on_drawbar(&mut self) {
        let hubs =
            self.model.wheels.iter().map(|wheel| wheel.center).sum::<DVec3>() / self.model.wheels.len().max(1) as f64;
        let ground = self.new.wheels.iter().map(|wheel| wheel.normal).sum::<DVec3>().normalize_or_zero();
        let backward = (self.new.bodies.rotation * DVec3::NEG_X).reject_from_normalized(ground).normalize_or_zero();
        self.solver.push(0, self.solver.kinematics.point(0, hubs), backward * self.new.controls.drawbar, DVec3::ZERO);
    }
}
