//! Vehicles that run into each other get equal and opposite forces.

use super::Sim;

impl Sim {
    /// Adds those forces to what loose things do to each vehicle, for one step.
    pub(super) fn meet(&mut self) {
        for second in 1..self.vehicles.len() {
            let (earlier, later) = self.vehicles.split_at_mut(second);
            for (first, vehicle) in earlier.iter_mut().enumerate() {
                let Some((point, force)) = vehicle.meets(&later[0]) else { continue };
                for (index, vehicle, force) in [(first, vehicle, force), (second, &mut later[0], -force)] {
                    let [held, torque] = vehicle.shoved();
                    self.met.push((index, [held, torque]));
                    vehicle.shove(held + force, torque + (point - vehicle.position()).cross(force));
                }
            }
        }
        for pair in (0..self.met.len()).step_by(2) {
            self.note_meeting(self.met[pair].0, self.met[pair + 1].0);
        }
    }

    /// Takes them away again, since the props hold theirs for several steps.
    pub(super) fn part(&mut self) {
        while let Some((index, [force, torque])) = self.met.pop() {
            self.vehicles[index].shove(force, torque);
        }
    }
}
