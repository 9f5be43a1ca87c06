//! How a two-wheeler is brought to its start: held upright while it settles, and ridden into its turn on the spot.

use crate::{Controls, Limbs, Outside, Placement, Vehicle};
use glam::{DMat3, DQuat, DVec3};
use std::sync::Arc;

impl Vehicle {
    /// Before each step in which it settles.
    pub(crate) fn hold_upright(&mut self, is_parked: bool) {
        self.set_limbs(Limbs { stance: is_parked.then_some(0.0), ..Limbs::default() });
        let bodies = &mut self.state_mut().bodies;
        let forward = bodies.rotation * DVec3::X;
        let left = DVec3::Z.cross(forward).normalize_or(DVec3::Y);
        bodies.rotation = DQuat::from_mat3(&DMat3::from_cols(forward, left, forward.cross(left))).normalize();
    }

    /// Runs it out of gear for `seconds` as on a rolling road, which keeps its place, its heading and its speed but
    /// leaves its balance to `ride`. That is called before each step. The error names a part that diverged.
    pub fn ride_on_the_spot(
        &mut self,
        outside: Outside,
        Placement { heading, speed, .. }: Placement,
        seconds: f64,
        ride: &mut dyn FnMut(&mut Self),
    ) -> Result<(), String> {
        let (model, place, turns) = (Arc::clone(&self.model), self.position(), self.state().turns);
        let normal = self.state().wheels.iter().map(|it| it.normal).sum::<DVec3>().normalize_or(DVec3::Z);
        for _ in 0..(seconds / self.dt) as usize {
            ride(self);
            self.state_mut().idle_driveline(&model);
            self.prepare_step(outside)?;
            self.commit_step();
            let state = self.state_mut();
            state.slips.fill(Default::default());
            let bodies = &mut state.bodies;
            let astray = (bodies.rotation * DVec3::X).dot(DQuat::from_rotation_z(heading) * DVec3::Y);
            let back = DQuat::from_axis_angle(normal, -astray);
            bodies.rotation = (back * bodies.rotation).normalize();
            bodies.position = place + normal * (bodies.position - place).dot(normal);
            let (forward, (velocity, spin)) = (bodies.rotation * DVec3::X, bodies.root_velocity(0.0));
            let (velocity, along) = (back * velocity, forward.reject_from_normalized(normal));
            bodies.set_root_velocity(velocity + along * (speed - velocity.dot(forward)), back * spin);
        }
        self.set_controls(Controls::default());
        self.state_mut().turns = turns;
        self.state_mut().engage_driveline(&model);
        Ok(())
    }
}
