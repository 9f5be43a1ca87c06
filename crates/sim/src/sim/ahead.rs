//! Steps each agent's assists that look along the road.

use super::{ROAD_STEP, Roadway, Sim};
use skidpad_control::{Ahead, Heard, Surroundings};
use skidpad_road::UserId;
use skidpad_vehicle::Vehicle;
use skidpad_world::World;

/// The best that any of its tires is on, as a share of dry asphalt's friction: one wheel on the verge changes nothing.
fn grip(vehicle: &Vehicle, world: &World) -> f64 {
    let frictions = vehicle.wheels().filter_map(|wheel| Some(world.surface(wheel.surface?).friction));
    frictions.reduce(f64::max).unwrap_or(1.0).clamp(0.05, 1.0)
}

impl Sim {
    /// At every road step, in worlds without roads too.
    #[inline(never)]
    pub(super) fn step_ahead(&mut self) {
        let (has_roads, has_company) = (!self.world.roads().is_empty(), self.users.len() > 1);
        if !has_roads && has_company && self.vehicles.iter().any(|vehicle| Ahead::is_fitted(vehicle.model())) {
            self.find_roads();
        }
        let spec = self.v2v().filter(|spec| spec.enabled);
        let [warns_of_braking, warns_of_crossing] =
            spec.map_or([false; 2], |it| [it.brake_light_warning, it.junction_warning]);
        let hearsay = Vec::from_iter(spec.iter().flat_map(|_| self.agents()).map(|(id, _)| self.hearsay(id)));
        let (time, network, users) = (self.road_time(), &**self.world.roads(), &self.users[..]);
        for (index, (Roadway { ahead, horizon, .. }, vehicle)) in
            self.roadways.iter_mut().zip(&self.vehicles).enumerate()
        {
            ahead.meter(vehicle, ROAD_STEP);
            let has_work = has_roads || has_company || vehicle.controls().cruise > 0.0;
            if has_work && Ahead::is_fitted(vehicle.model()) && vehicle.thrown() == 0 {
                let (id, grip) = (UserId::Agent(index), grip(vehicle, &self.world));
                let heard =
                    Heard { vehicles: hearsay.get(index).map_or(&[], |it| it), warns_of_braking, warns_of_crossing };
                ahead.update(&Surroundings { vehicle, id, network, horizon, users, heard, grip, time }, ROAD_STEP);
            } else {
                ahead.rest();
            }
        }
    }
}
