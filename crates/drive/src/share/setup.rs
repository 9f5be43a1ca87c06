//! What the hub chooses of each agent's run, and what is left to the agent.

use crate::Setup;
use crate::load::Resolved;
use skidpad_control::Held;
use skidpad_spec::{Error, Files, Random, Result};
use skidpad_vehicle::Model;

/// The hub moves the traffic, and there are no vehicles but the agents'.
const ALONE: [&str; 4] = ["traffic.vehicles=0", "traffic.pedestrians=0", "traffic.bicyclists=0", "other=[]"];
/// What is the same for all.
const SHARED: [&str; 4] = ["world", "traffic", "prop", "other"];

fn key_of(argument: &str) -> &str {
    argument.split_once('=').map_or(argument, |(key, _)| key).trim()
}

fn is_under(argument: &str, table: &str) -> bool {
    key_of(argument).split('.').next() == Some(table)
}

/// `setup` with the scenario that a person would get, so that programs get that too.
pub fn hub_setup(setup: &Setup, files: &Files) -> Result<Setup> {
    let setup = Setup { person: true, ..setup.clone() };
    let name = Resolved::new(&setup, files)?.name;
    Ok(Setup { scenario: setup.scenario.clone().or(Some(name)), ..setup })
}

/// The hub's scenario and world, with the agent's `own` choice of all else. Its name seeds its noise.
pub fn agent_setup(hub: &Setup, name: &str, own: &Setup) -> Setup {
    let has_vehicle = own.vehicle.is_some() || own.set.iter().any(|it| key_of(it) == "vehicle");
    let shared = hub.set.iter().filter(|it| !(has_vehicle && is_under(it, "vehicle"))).map(String::as_str);
    Setup {
        scenario: hub.scenario.clone(),
        world: hub.world.clone(),
        vehicle: own.vehicle.clone().or(hub.vehicle.clone().filter(|_| !has_vehicle)),
        text: own.text.clone().or(hub.text.clone()),
        set: shared.chain(ALONE).chain(own.set.iter().map(String::as_str)).map(str::to_owned).collect(),
        seed: Random::of(u64::from(hub.seed) << 32 | u64::from(own.seed), &[name]).next_u64() as u32,
        ..own.clone()
    }
}

/// Refuses an agent's choice of what is the hub's to choose.
pub fn check_own(own: &Setup) -> Result<()> {
    match own.set.iter().find(|it| SHARED.iter().any(|table| is_under(it, table))) {
        Some(argument) => Err(Error::in_file(format!("--set {argument}"), "all agents share this; set it on the hub")),
        None => Ok(()),
    }
}

/// What it says of where it starts. With nothing, it needs a slot.
pub fn own_start(own: &Setup) -> Vec<String> {
    const KEYS: [&str; 6] = ["start", "start.x", "start.y", "start.at", "start.behind", "start.beside"];
    own.set.iter().filter(|it| KEYS.contains(&key_of(it))).cloned().collect()
}

/// Why `model` cannot hold these inputs, if it cannot.
pub fn check_inputs(inputs: &[(String, f64)], model: &Model) -> std::result::Result<(), String> {
    Held::default()
        .with(&Vec::from_iter(inputs.iter().map(|(name, value)| (name.clone(), Some(*value)))), model)
        .map(drop)
}
