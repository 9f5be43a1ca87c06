//! The virtual driver at the controls of a rover: slow, under any gravity, and able to turn on the spot.

use super::{Driver, Stop};
use crate::navigator::{CRUISE_SHARE, Way};
use crate::{Demand, GoalState, Hazard, Navigator};
use skidpad_vehicle::{Controls, Motion, Vehicle};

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
        let (from, to) = self.along.map_or((0.0, 0.9 * task.route.length()), |along| (along - 2.0, along + 4.0));
        let along = *self.along.insert(task.route.locate(position, from, to));
        let room = self.room(along, motion.speed, stop.filter(|_| task.style.stops), hazards, seconds);

        // A pace that the vehicle does not have was not meant for it.
        let top_speed = model.rover().map_or(0.0, |rover| rover.top_speed);
        let own = top_speed * if task.style.is_skilled { CRUISE_SHARE / (1.0 + 2.0 * motion.tilt) } else { 1.0 };
        let cruise = self.haste * if task.style.speed > top_speed { own } else { task.style.speed };
        let cruise = if task.is_reverse { -cruise } else { cruise };
        let aim = task.route.at(along + 1.5 * model.wheelbase.max(0.3) + motion.speed.abs()).truncate();
        let left = if room < Navigator::tolerance(model) { 0.0 } else { room };

        let mut demand = Demand::default();
        task.controls.apply(&mut demand);
        let (way, is_tank) = (Way::toward(aim - position, left, cruise, gravity), vehicle.controls().tank_steering);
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
