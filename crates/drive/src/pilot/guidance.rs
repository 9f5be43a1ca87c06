//! A vehicle's goal and its remote control's switches. They are its own, so it goes on while another is driven.

use skidpad_control::{Demand, Goal, GoalState, Input, Navigator, Remote};
use skidpad_vehicle::Vehicle;
use skidpad_world::World;

#[derive(Clone, Copy, Debug, Default)]
pub struct Guidance {
    pub remote: Remote,
    /// From a command. It goes over the scenario's and an inputs file's.
    pub order: Option<Goal>,
    pub navigator: Navigator,
    /// The first goal that could not be reached.
    pub missed: Option<Goal>,
    /// m/s².
    gravity: f64,
}

impl Guidance {
    /// Whoever drives or brakes by hand has called the order off.
    pub fn look(&mut self, input: &Input, world: &World) {
        self.gravity = world.gravity();
        let Some(goal) = self.navigator.goal() else { return };
        if [input.forward, input.back, input.steer, input.brake_front, input.brake_rear] != [0.0; 5] {
            self.order = None;
        }
        if goal.waypoint.is_some_and(|[x, y]| !world.contains([x, y, 0.0].into())) {
            self.navigator.give_up();
        }
        if self.navigator.state() == GoalState::Unreachable {
            self.missed.get_or_insert(goal);
        }
    }

    /// Puts the order, if there is one, in place of whatever else steers and drives.
    #[inline]
    pub fn ask(&self, demand: &mut Demand) {
        if let Some(order) = self.order {
            let pace = self.remote.pace.filter(|_| order.waypoint.is_some());
            Goal { speed: order.speed.or(pace), ..order }.ask(demand);
        }
    }

    /// Turns whatever goal there is into steering and a speed.
    #[inline]
    pub fn guide(&mut self, demand: &mut Demand, vehicle: &Vehicle, seconds: f64) {
        self.navigator.guide(demand, vehicle, self.gravity, seconds);
    }
}
