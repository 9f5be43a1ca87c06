//! A vehicle's mechanical energy, by which tests judge the step.

use crate::contact::Owner;
use crate::{State, Vehicle};
use glam::DVec3;
use skidpad_multibody::Kinematics;

impl Vehicle {
    /// Kinetic energy, that of height, and that in springs, cushions, muscles, shafts and tires, J.
    /// What is dented into the hull or a rim is left out: little of it comes back.
    pub fn energy(&self, gravity: DVec3) -> f64 {
        let (kinetic, potential) = self.energies(gravity);
        kinetic + potential
    }

    /// The kinetic part of [`Self::energy`], and all the rest, J.
    pub fn energies(&self, gravity: DVec3) -> (f64, f64) {
        let (model, state) = (&self.model, self.state());
        let gravity = model.gravity.map_or(gravity, |own| gravity.normalize_or_zero() * own);
        let (tree, bodies) = (model.tree_without(state.thrown), state.bodies.synchronized(self.dt));
        let kinematics = Kinematics::new(tree, &bodies);
        let (mut kinetic, mut center) = (kinematics.kinetic_energy(tree, &bodies), kinematics.center_of_mass(tree));
        let suspension = match &model.planar {
            None => self.in_springs(state) + self.in_tires(state),
            Some(planar) => {
                // A simple car's frame lifts and tilts all its mass at the chassis' center. Its wheels are only drawn.
                let (velocity, spin) = bodies.root_velocity(0.0);
                let tilting = bodies.rotation * state.planar.tilting(bodies.rotation.conjugate() * spin);
                kinetic -= tree.mass() * velocity.dot(tilting.cross(center - bodies.position));
                center = bodies.position;
                state.planar.sway_energy(&planar.car)
            }
        };
        let stored = suspension + self.in_carcasses(state) + self.in_muscles(state) + self.driveline_energy();
        (kinetic, stored - tree.mass() * gravity.dot(center))
    }

    fn in_springs(&self, State { bodies, .. }: &State) -> f64 {
        let springs = self.model.springs.iter().map(|spring| {
            let travel = bodies.sum(&spring.terms);
            travel * (spring.preload + 0.5 * spring.stiffness * travel)
                + spring.curve.as_ref().map_or(0.0, |curve| curve.integral(travel))
        });
        let cushions = self.model.limits.iter().filter(|(_, limit)| limit.cushion > 0.0).map(|(coordinate, limit)| {
            let squashed = limit.squashed(bodies.coordinates[*coordinate]).abs();
            limit.cushion_force * limit.cushion * squashed * squashed * squashed / 3.0
        });
        springs.chain(cushions).sum()
    }

    /// A limb is a spring about its aim, up to its strength.
    fn in_muscles(&self, state: &State) -> f64 {
        let stored = self.model.servos.iter().zip(&state.aims).map(|((coordinate, servo), aim)| {
            let stretch = (state.bodies.coordinates[*coordinate] - aim).abs();
            let pull = (servo.stiffness * stretch).min(servo.strength);
            if pull > 0.0 { pull * (stretch - 0.5 * pull / servo.stiffness) } else { 0.0 }
        });
        stored.sum()
    }

    /// Of each tire's deepest patch.
    fn in_tires(&self, state: &State) -> f64 {
        let stored = (0..).zip(&self.model.wheels).zip(&state.wheels).map(|((index, wheel), footprint)| {
            let (tire, contacts) = (&wheel.tire, state.contacts_of(Owner::Wheel(index)));
            let reach = contacts.map(|it| tire.crown_radius() - it.approach.distance).fold(0.0, f64::max);
            let squash = (reach - footprint.sinkage).max(0.0);
            // Once the rim has come through, the tire goes on pressing as hard as it did then.
            let deflection = squash.min(tire.most_deflection());
            tire.vertical_stiffness * tire.firmness(footprint.camber) * deflection * (squash - 0.5 * deflection)
        });
        stored.sum()
    }

    fn in_carcasses(&self, state: &State) -> f64 {
        let stored = state.contacts.iter().filter_map(|contact| {
            let Owner::Wheel(index) = contact.owner else { return None };
            let (tire, deflection) =
                (&self.model.wheels[usize::from(index)].tire, contact.carcass.deflection.truncate());
            Some(0.5 * tire.carcass_stiffness(self.wheel_load(index.into())).dot(deflection * deflection))
        });
        stored.sum()
    }
}
