//! What each agent knows of the road that it is on, and of who else is there.

use super::{AgentId, Sim};
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{Horizon, Side, User, UserId, UserKind};
use skidpad_vehicle::Vehicle;

/// Everything about roads moves on this often, s.
pub const ROAD_STEP: f64 = 0.05;

/// An agent's state on the roads. A clone is a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Roadway {
    pub horizon: Horizon,
    /// The turn signal.
    pub signal: Option<Side>,
}

impl Roadway {
    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        self.horizon.numbers().into_iter().chain([self.signal.map_or(0.0, Side::sign)])
    }
}

fn facing(vehicle: &Vehicle) -> DVec2 {
    (vehicle.rotation() * DVec3::X).xy().normalize_or(DVec2::X)
}

impl Sim {
    pub fn roadway(&self, id: AgentId) -> &Roadway {
        &self.roadways[id.0]
    }

    pub fn roadway_mut(&mut self, id: AgentId) -> &mut Roadway {
        &mut self.roadways[id.0]
    }

    /// Everyone on or by the roads as of the last road step: the agents first, in their order.
    pub fn users(&self) -> &[User] {
        &self.users
    }

    /// Whether the present state is that of a road step.
    #[inline]
    pub fn is_road_step(&self) -> bool {
        self.steps.is_multiple_of(((ROAD_STEP * self.rate).round() as u64).max(1))
    }

    /// The road step, after the vehicles have moved.
    #[inline(never)]
    pub(super) fn step_roads(&mut self) {
        self.find_roads();
    }

    /// Brings horizons and users up to date with the vehicles, without time passing.
    pub(super) fn find_roads(&mut self) {
        for (Roadway { horizon, signal }, vehicle) in self.roadways.iter_mut().zip(&self.vehicles) {
            horizon.update(self.world.roads(), vehicle.position(), facing(vehicle), *signal);
        }
        self.users.clear();
        for (index, (vehicle, roadway)) in self.vehicles.iter().zip(&self.roadways).enumerate() {
            let (motion, model) = (vehicle.motion(), vehicle.model());
            let lowest = vehicle.wheels().map(|wheel| wheel.point.z).fold(motion.position.z, f64::min);
            self.users.push(User {
                id: UserId::Agent(index),
                kind: if model.two_wheeler().is_some() { UserKind::Motorcycle } else { UserKind::Car },
                position: motion.position.with_z(lowest),
                direction: facing(vehicle),
                speed: motion.speed,
                acceleration: motion.long_acc,
                size: model.size,
                signal: roadway.signal,
            });
        }
    }
}
