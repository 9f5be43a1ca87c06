//! The channels of sight and light, in a world with roads or with a `[weather]` table.

use super::OfAssists;

#[rustfmt::skip]
pub const OF_LIGHTS: &[(&str, &str, &str, OfAssists)] = &[
    ("visibility", "m", "Where the vehicle is; 50,000 on a clear day", |sim, id| sim.world().weather_at(sim.vehicle(id).position()).visibility),
    ("lights", "", "The headlights: 0 off, 1 low beam, 2 high beam", |sim, id| sim.beam(id).map_or(0.0, |beam| f64::from(beam as u8 + 1))),
    ("light_swivel", "rad", "Of adaptive headlights, left positive", |sim, id| sim.roadway(id).headlights.swivel),
    ("illuminance_20", "lx", "From the headlights, on the road 20 m ahead, facing them", |sim, id| sim.illuminance_ahead(id, 20.0)),
    ("illuminance_40", "lx", "The same 40 m ahead", |sim, id| sim.illuminance_ahead(id, 40.0)),
    ("illuminance_60", "lx", "The same 60 m ahead", |sim, id| sim.illuminance_ahead(id, 60.0)),
];
