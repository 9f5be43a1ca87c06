//! The virtual driver at the controls of a rover: slow, under any gravity, and able to turn on the spot.

use super::{Driver, Stop};
use crate::navigator::{CRUISE_SHARE, Way};
use crate::{Demand, GoalState, Hazard, Navigator};
use skidpad_vehicle::{Controls, Motion, Vehicle};

/// The aim moves on by this much in a look, m, while the cosine of the route's turn there is above `STRAIGHT`.
const STRIDE: f64 = 0.05;
const STRAIGHT: f64 = 0.8;

impl Driver {
    /// As [`Self::update`], for a vehicle that its actuators drive. `gravity` is in m/s².
    pub fn rove(
        &mut self,
        vehicle: &Vehicle,
        motion: &Motion,
        stop: Option<Stop>,
        hazards: &[Hazard],
        gravity: f64,
        seconds: f64,
    ) -> Controls {
        let (task, model, position) = (self.task.clone(), vehicle.model(), motion.position.truncate());
        if self.along.is_none() || self.has_given_up() && !task.style.is_skilled {
            self.navigator = Navigator::default();
        }
        let (route, tolerance) = (&task.route, Navigator::tolerance(model));
        let reach = 1.5 * model.wheelbase.max(0.3) + motion.speed.abs();
        // Here `along` is the point that it aims at. That runs ahead, but waits at a sharp corner, which is not cut.
        let first = || route.locate(position, 0.0, 0.9 * route.length()) + 0.5 * reach;
        let mut along = self.along.unwrap_or_else(first);
        let to = |along: f64| route.at(along).truncate() - position;
        let is_at_a_corner = |along: f64| {
            let onward = (to(along + STRIDE) - to(along)).normalize_or_zero();
            to(along).length() > tolerance && onward.dot(to(along).normalize_or_zero()) < STRAIGHT
        };
        if along < route.length() && to(along).length() < reach && !is_at_a_corner(along) {
            along = route.length().min(along + STRIDE);
        }
        self.along = Some(along);
        let (offset, come) = (to(along), along - to(along).length());
        let room = self.room(come, motion.speed, stop.filter(|_| task.style.stops), hazards, seconds);
        let room =
            if room < tolerance { 0.0 } else { room.min(if is_at_a_corner(along) { offset.length() } else { room }) };

        // A pace that the vehicle does not have was not meant for it.
        let top_speed = model.rover().map_or(0.0, |rover| rover.top_speed);
        let own = top_speed * if task.style.is_skilled { CRUISE_SHARE / (1.0 + 2.0 * motion.tilt) } else { 1.0 };
        let cruise = self.haste * if task.style.speed > top_speed { own } else { task.style.speed };
        let cruise = if task.is_reverse { -cruise } else { cruise };

        let mut demand = Demand::default();
        task.controls.apply(&mut demand);
        let (way, is_tank) = (Way::toward(offset, room, -come, cruise, gravity), vehicle.controls().tank_steering);
        let (steer, speed) = self.navigator.pursue(way, vehicle, is_tank, gravity, seconds);
        demand.controls.steer = steer;
        self.hold.hold(speed, vehicle, seconds, &mut demand.controls);
        task.controls.apply(&mut demand);
        demand.controls
    }

    /// The careful driver of a rover stops rather than dig in.
    pub fn has_given_up(&self) -> bool {
        self.navigator.state() == GoalState::Unreachable
    }
}
