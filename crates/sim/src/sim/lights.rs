//! Each agent's headlights.

use super::{AgentId, Sim};
use skidpad_control::{Beam, Headlights};

/// Adaptive lights are aimed once in this many steps.
pub(super) const STEPS_PER_AIM: u64 = 16;

impl Sim {
    /// None while its lights are off.
    pub fn beam(&self, id: AgentId) -> Option<Beam> {
        Headlights::beam(self.vehicle(id).controls().lights, self.vehicle(id), &self.world)
    }

    /// What its headlights put on the road so many meters ahead of its center, lx.
    pub fn illuminance_ahead(&self, id: AgentId, meters: f64) -> f64 {
        let roadway = self.roadway(id);
        roadway.headlights.illuminance_ahead(self.vehicle(id), &roadway.horizon, &self.world, meters)
    }

    #[inline(never)]
    pub(super) fn aim_lights(&mut self) {
        for (roadway, vehicle) in self.roadways.iter_mut().zip(&self.vehicles) {
            roadway.headlights.aim(vehicle, &roadway.horizon, &self.world, STEPS_PER_AIM as f64 / self.rate);
        }
    }

    /// For the digest. Lamps that point straight ahead add nothing to it.
    pub(super) fn light_numbers(&self) -> impl Iterator<Item = f64> {
        let turned = self.roadways.iter().map(|it| it.headlights).filter(|it| *it != Headlights::default());
        turned.flat_map(|it| [it.swivel, it.leveling])
    }
}
