//! The channels of fuel, and of the assists that look along the road.

use super::OfAssists;
use crate::{AgentId, Sim};
use skidpad_control::{Ahead, Danger};
use skidpad_vehicle::Model;
use skidpad_world::World;

type Row = (&'static str, &'static str, &'static str, OfAssists);

/// What `lead_gap` and `time_to_collision` read with nobody there, so that a condition such as `lead_gap < 10` holds
/// only when it should.
const NO_GAP: f64 = 200.0;
const NO_TIME: f64 = 60.0;

fn unit(sim: &Sim, id: AgentId) -> &Ahead {
    &sim.roadway(id).ahead
}

pub fn level(sim: &Sim, id: AgentId, danger: Danger) -> f64 {
    unit(sim, id).urgency(danger).map_or(0.0, |urgency| f64::from(urgency as u8))
}

fn time_to_collision(sim: &Sim, id: AgentId) -> f64 {
    unit(sim, id).lead().and_then(|lead| lead.time_to_collision()).unwrap_or(NO_TIME).min(NO_TIME)
}

#[rustfmt::skip]
const OF_FUEL: &[Row] = &[
    ("fuel_rate", "kg/s", "What an engine burns; a liter of gasoline weighs 0.745 kg", |sim, id| sim.vehicle(id).fuel_rate()),
    ("fuel_used", "kg", "What it has burned since the start", |sim, id| unit(sim, id).fuel_used()),
];

#[rustfmt::skip]
const OF_UNIT: &[Row] = &[
    ("cruise", "m/s", "The speed that a car's or motorcycle's cruise control is set to; 0 while it is off", |sim, id| sim.vehicle(id).controls().cruise),
    ("cruise_state", "", "0 off, 1 cruising, 2 following, 3 standing, 4 overridden by a pedal", |sim, id| unit(sim, id).cruise_state().map_or(0.0, |state| f64::from(state as u8))),
    ("lead_gap", "m", "To the nearest road user in the way, from bumper to bumper; 200 with none", |sim, id| unit(sim, id).lead().map_or(NO_GAP, |lead| lead.gap)),
    ("time_to_collision", "s", "That gap over the speed at which it closes; 60 at most", time_to_collision),
    ("collision_warning", "", "0 silent, 1 caution, 2 alarm", |sim, id| level(sim, id, Danger::Collision)),
    ("haptic_throttle", "", "How much a warning stiffens the throttle, 0 to 1", |sim, id| unit(sim, id).haptics().throttle),
    ("haptic_handle", "", "How hard a warning presses the handle on the hand, 0 to 1", |sim, id| unit(sim, id).haptics().handle),
    ("haptic_glove", "", "How hard a warning vibrates the glove, 0 to 1", |sim, id| unit(sim, id).haptics().glove),
];

#[rustfmt::skip]
const ON_ROADS: &[Row] = &[
    ("speed_alert", "", "0 silent, 1 caution, 2 alarm", |sim, id| level(sim, id, Danger::Speed)),
    ("curve_warning", "", "0 silent, 1 caution, 2 alarm", |sim, id| level(sim, id, Danger::Curve)),
    ("advised_speed", "m/s", "What the most important warning asks the driver to slow to; 0 with none", |sim, id| unit(sim, id).advised_speed().unwrap_or(0.0)),
    ("coast_prompt", "", "Why look-ahead asks the driver to lift off: 0 it does not, 1 a limit, 2 a bend, 3 a descent, 4 a stop, 5 traffic", |sim, id| unit(sim, id).prompt().map_or(0.0, |it| f64::from(it.reason as u8 + 1))),
    ("accelerator_force", "N", "What the active accelerator adds against the foot", |sim, id| unit(sim, id).pedal_forces()[0]),
    ("brake_pedal_force", "N", "The same of the active brake pedal; negative as it sinks to invite the foot", |sim, id| unit(sim, id).pedal_forces()[1]),
];

pub fn rows(world: &World, model: &Model) -> impl Iterator<Item = &'static Row> + use<> {
    let is_fitted = Ahead::is_fitted(model);
    let tables =
        [(OF_FUEL, model.cylinders() > 0), (OF_UNIT, is_fitted), (ON_ROADS, is_fitted && !world.roads().is_empty())];
    tables.into_iter().filter(|table| table.1).flat_map(|table| table.0)
}
