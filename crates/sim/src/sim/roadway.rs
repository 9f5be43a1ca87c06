//! What each agent knows of the road that it is on, and of who else is there.

use super::{AgentId, Sim};
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_control::Ahead;
use skidpad_road::{Horizon, LanePoint, Network, Side, User, UserId, UserKind};
use skidpad_vehicle::{Model, Vehicle};

/// Everything about roads moves on this often, s.
pub const ROAD_STEP: f64 = 0.05;
/// A turn signal is lit for the first half of each such period, s.
pub const BLINK: f64 = 0.7;

/// An agent's state on the roads. A clone is a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Roadway {
    pub horizon: Horizon,
    pub headlights: skidpad_control::Headlights,
    /// The turn signal.
    pub signal: Option<Side>,
    /// Since a person switched that on: how far the vehicle has turned that way, rad, and gone that way across lanes, m.
    signaled: Option<[f64; 2]>,
    is_signal_held: bool,
    /// Cruise control, look-ahead and the warnings.
    pub ahead: Ahead,
}

impl Roadway {
    /// As a person flicks the lever. The signal then goes off by itself, after the turn or the change of lane.
    pub fn switch(&mut self, side: Side) {
        self.signal = Some(side).filter(|_| self.signal != Some(side));
        self.signaled = Some([0.0; 2]);
    }

    /// As a real lever, a file or a script holds it: 1 left, -1 right, 0 off. Letting go switches it off.
    pub fn hold_signal(&mut self, lever: Option<i8>) {
        if std::mem::replace(&mut self.is_signal_held, lever.is_some()) || lever.is_some() {
            let side = lever.filter(|&lever| lever != 0).map(|lever| if lever > 0 { Side::Left } else { Side::Right });
            (self.signal, self.signaled) = (side, None);
        }
    }

    fn cancel_signal(&mut self, network: &Network, vehicle: &Vehicle) {
        /// A turn and a change of lane are at least this much, rad and m. Either is over once the vehicle runs straight.
        const DONE: [f64; 2] = [0.7, 2.3];
        let Some((side, [turned, moved])) = self.signal.zip(self.signaled.as_mut()) else { return };
        let (motion, lane) = (vehicle.motion(), self.horizon.ahead(network, 0.0));
        let sideways = lane.map_or(0.0, |lane| side.sign() * lane.direction.perp_dot(motion.velocity.xy()));
        (*turned, *moved) = (*turned + side.sign() * motion.yaw_rate * ROAD_STEP, *moved + sideways * ROAD_STEP);
        if (*turned > DONE[0] || *moved > DONE[1]) && side.sign() * motion.yaw_rate < 0.05 && sideways < 0.3 {
            (self.signal, self.signaled) = (None, None);
        }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = f64> {
        self.horizon.numbers().into_iter().chain([self.signal.map_or(0.0, Side::sign)])
    }
}

fn facing(vehicle: &Vehicle) -> DVec2 {
    (vehicle.rotation() * DVec3::X).xy().normalize_or(DVec2::X)
}

fn kind_of(model: &Model) -> UserKind {
    match () {
        () if model.is_on_foot() => UserKind::Pedestrian,
        () if model.is_pedaled() => UserKind::Bicyclist,
        () if model.two_wheeler().is_some() => UserKind::Motorcycle,
        () => UserKind::Car,
    }
}

impl Sim {
    pub fn roadway(&self, id: AgentId) -> &Roadway {
        &self.roadways[id.0]
    }

    pub fn roadway_mut(&mut self, id: AgentId) -> &mut Roadway {
        &mut self.roadways[id.0]
    }

    /// Gives an agent's navigation system a goal, or takes it back.
    pub fn aim(&mut self, id: AgentId, goal: Option<LanePoint>) {
        let (Roadway { horizon, signal, .. }, vehicle) = (&mut self.roadways[id.0], &self.vehicles[id.0]);
        horizon.head_for(goal);
        horizon.update(self.world.roads(), vehicle.position(), facing(vehicle), *signal);
    }

    /// Everyone on or by the roads as of the last road step: the agents first, in their order.
    pub fn users(&self) -> &[User] {
        &self.users
    }

    /// Whether the present state is that of a road step.
    #[inline]
    pub fn is_road_step(&self) -> bool {
        self.steps.is_multiple_of(self.steps_per_road_step)
    }

    /// The road step, after the vehicles have moved.
    #[inline(never)]
    pub(super) fn step_roads(&mut self) {
        let network = self.world.roads();
        self.roadways.iter_mut().zip(&self.vehicles).for_each(|(it, vehicle)| it.cancel_signal(network, vehicle));
        self.find_agents();
        self.step_crowd();
    }

    /// Brings horizons and users up to date with the vehicles, without time passing.
    pub(super) fn find_roads(&mut self) {
        self.find_agents();
        self.list_crowd();
        self.survey_crowd();
    }

    fn find_agents(&mut self) {
        for (Roadway { horizon, signal, .. }, vehicle) in self.roadways.iter_mut().zip(&self.vehicles) {
            horizon.update(self.world.roads(), vehicle.position(), facing(vehicle), *signal);
        }
        self.users.clear();
        for (index, (vehicle, roadway)) in self.vehicles.iter().zip(&self.roadways).enumerate() {
            let (motion, model) = (vehicle.motion(), vehicle.model());
            let lowest = vehicle.wheels().map(|wheel| wheel.point.z).fold(motion.position.z, f64::min);
            let lowest = if model.is_on_foot() { vehicle.flight().pose.position.z } else { lowest };
            self.users.push(User {
                id: UserId::Agent(index),
                kind: kind_of(model),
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
