//! The channels of a run with a `[v2v]` table.

use super::{Channel, OfAssists, Source};
use crate::AgentId;
use skidpad_control::Danger;

#[rustfmt::skip]
const OF_RADIO: &[(&str, &str, &str, OfAssists)] = &[
    ("v2v_neighbors", "", "How many others its radio has had a safety message from within 3 s", |sim, id| sim.receiver(id).map_or(0.0, |it| it.neighbors().len() as f64)),
    ("v2v_received", "", "How many frames it has received so far", |sim, id| sim.receiver(id).map_or(0.0, |it| it.received() as f64)),
    ("v2v_load", "", "The share of the time that is asked of the channel where it is", |sim, id| sim.receiver(id).zip(sim.v2v()).map_or(0.0, |(it, spec)| it.load() + spec.load)),
    ("brake_light_warning", "", "Of hard braking ahead: 0 silent, 1 caution, 2 alarm", |sim, id| super::ahead::level(sim, id, Danger::BrakeLight)),
    ("junction_warning", "", "Of a vehicle that will cross its path: 0 silent, 1 caution, 2 alarm", |sim, id| super::ahead::level(sim, id, Danger::Junction)),
];

/// Of the agent with this name.
pub fn v2v_channels((id, agent): (AgentId, &str)) -> impl Iterator<Item = Channel> + use<> {
    let prefix = if id.0 == 0 { String::new() } else { format!("{agent}/") };
    OF_RADIO.iter().map(move |&(name, unit, meaning, read)| Channel {
        name: format!("{prefix}{name}"),
        unit,
        meaning,
        source: Source::Assists(id, read),
    })
}
