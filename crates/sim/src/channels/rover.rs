//! The channels of a vehicle that has actuators.

use super::{Channel, OfVehicle, Source};
use crate::AgentId;
use skidpad_vehicle::Model;

#[rustfmt::skip]
const MONITOR: &[(&str, &str, &str, OfVehicle)] = &[
    ("heading", "rad", "Counterclockwise from east, -π to π", |v, _| v.monitor().heading),
    ("ground_speed", "m/s", "Of the chassis, in any direction", |v, _| v.monitor().ground_speed),
    ("wheel_speed", "m/s", "The driven rims' mean: the speed if no wheel slipped", |v, _| v.monitor().wheel_speed),
    ("target_speed", "m/s", "What the drive motors are asked for, likewise", |v, _| v.monitor().target_speed),
    ("slip", "", "Of the driven wheels together: 0 rolling, 1 turning in vain, -1 dragged", |v, _| v.monitor().slip),
    ("sinkage", "m", "The mean of the wheels'", |v, _| v.monitor().sinkage),
    ("motor_torque", "N·m", "The mean size of the drive motors' torques", |v, _| v.monitor().motor_torque),
    ("motor_power", "W", "Delivered by all the actuators", |v, _| v.monitor().power),
    ("energy", "J", "Their work since the start", |v, _| v.monitor().energy),
];

const MAST: &[(&str, &str, &str, OfVehicle)] = &[
    ("mast_pan", "rad", "Of the mast, left positive", |v, _| v.monitor().mast_pan),
    ("mast_tilt", "rad", "Of its head, up positive", |v, _| v.monitor().mast_tilt),
];

pub fn add(all: &mut Vec<Channel>, prefix: &str, id: AgentId, model: &Model) {
    if model.actuator_names().next().is_none() {
        return;
    }
    let mut push = |name: &str, unit, meaning, source| {
        all.push(Channel { name: format!("{prefix}{name}"), unit, meaning, source });
    };
    let tables = model.rover().map(|_| MONITOR).into_iter().chain(model.mast().map(|_| MAST));
    for &(name, unit, meaning, read) in tables.flatten() {
        push(name, unit, meaning, Source::Vehicle(id, read));
    }
    for (index, name) in model.wheel_names().enumerate() {
        let source = Source::Part(id, index, |v, wheel| v.motor_wheel(wheel).slip);
        push(&format!("wheel.{name}.slip"), "", "As `slip`, of this wheel", source);
    }
    for (index, name) in model.joint_names() {
        let source = Source::Part(id, index, |v, coordinate| v.joint(coordinate));
        push(&format!("joint.{name}"), "", "The coordinate: rad, or m where it slides", source);
    }
    for (index, name) in model.actuator_names().enumerate() {
        let source = Source::Part(id, index, |v, actuator| v.actuator_torque(actuator));
        push(&format!("actuator.{name}.torque"), "N·m", "What it applies; N where it slides", source);
    }
}
