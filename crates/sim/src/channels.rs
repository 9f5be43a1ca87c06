//! The one table of what can be logged, plotted and documented.

mod ahead;
mod lights;
mod road;
mod rover;
mod v2v;

pub use v2v::v2v_channels;

use crate::{AgentId, Sim};
use glam::DVec3;
use skidpad_vehicle::{Model, Vehicle, WheelReading};
use skidpad_world::World;

#[derive(Clone, Debug)]
pub struct Channel {
    pub name: String,
    pub unit: &'static str,
    pub meaning: &'static str,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Time,
    Given(f64),
    Vehicle(AgentId, OfVehicle),
    Assists(AgentId, OfAssists),
    Wheel(AgentId, usize, OfWheel),
    Brake(AgentId, usize),
    Part(AgentId, usize, fn(&Vehicle, usize) -> f64),
}

/// The second argument is gravity.
type OfVehicle = fn(&Vehicle, DVec3) -> f64;
type OfAssists = fn(&Sim, AgentId) -> f64;
type OfWheel = fn(&WheelReading) -> f64;

/// What an accelerometer at the chassis' center of mass feels, in chassis axes.
fn specific_force(vehicle: &Vehicle, gravity: DVec3) -> DVec3 {
    vehicle.rotation().inverse() * (vehicle.motion().acceleration - gravity)
}

fn body_rates(vehicle: &Vehicle) -> DVec3 {
    vehicle.rotation().inverse() * vehicle.motion().angular_velocity
}

#[rustfmt::skip]
const OF_VEHICLE: &[(&str, &str, &str, OfVehicle)] = &[
    ("x", "m", "East position of the chassis' center of mass", |v, _| v.position().x),
    ("y", "m", "North position of that center", |v, _| v.position().y),
    ("z", "m", "Height of that center", |v, _| v.position().z),
    ("roll", "rad", "Positive with the right side down", |v, _| v.motion().roll),
    ("pitch", "rad", "Positive with the nose down", |v, _| v.motion().pitch),
    ("yaw", "rad", "Counterclockwise from east, unwrapped", |v, _| v.motion().yaw),
    ("speed", "m/s", "Along the chassis, positive forward", |v, _| v.motion().speed),
    ("yaw_rate", "rad/s", "About the vertical, positive in a left turn", |v, _| v.motion().yaw_rate),
    ("long_acc", "m/s²", "Horizontal, along the heading, without gravity", |v, _| v.motion().long_acc),
    ("lat_acc", "m/s²", "Horizontal, to the left of the heading, without gravity", |v, _| v.motion().lat_acc),
    ("side_slip", "rad", "Positive when moving to the left of the heading", |v, _| v.motion().side_slip),
    ("steer_angle", "rad", "The road wheels' mean angle, left positive", |v, _| v.steer_angle()),
    ("steering_wheel_angle", "rad", "Of the handlebar or steering wheel, left positive", |v, _| v.steering_wheel_angle()),
    ("steer_torque", "N·m", "What the driver applies at the handlebar or wheel, left positive", |v, _| v.steer_torque()),
    ("throttle", "", "The control, 0 to 1", |v, _| v.controls().throttle),
    ("brake_front", "", "The control, 0 to 1", |v, _| v.controls().brake_front),
    ("brake_rear", "", "The control, 0 to 1", |v, _| v.controls().brake_rear),
    ("handbrake", "", "The control, 0 to 1", |v, _| v.controls().handbrake),
    ("clutch", "", "The control, 0 to 1; at 1 the engine is disconnected", |v, _| v.controls().clutch),
    ("steer", "", "The control, -1 to 1, left positive", |v, _| v.controls().steer),
    ("lean", "", "The control, -1 to 1, left positive", |v, _| v.controls().lean),
    ("lean_forward", "", "The control, -1 to 1", |v, _| v.controls().lean_forward),
    ("gear", "", "The gear engaged: -1 reverse, 0 neutral, from 1 forward", |v, _| f64::from(v.gear())),
    ("engine_speed", "rad/s", "Of the crank", |v, _| v.engine_speed()),
    ("engine_throttle", "", "What reaches the engine or motor after assists and shifts, 0 to 1", |v, _| v.engine_throttle()),
    ("engine_torque", "N·m", "At the crank, or the motor's", |v, _| v.engine_torque()),
    ("engine_running", "", "1 while it runs, 0 when it has stalled", |v, _| f64::from(v.is_engine_running())),
    ("clutch_slip", "rad/s", "Across the clutch or torque converter, positive with the engine ahead", |v, _| v.clutch_slip()),
    ("drive_torque", "N·m", "On all the driven wheels together, positive forward", |v, _| v.drive_torque()),
    ("shaft_twist", "rad", "Of the half-shafts with their backlash, positive when driving forward", |v, _| v.shaft_twist()),
    ("tip_margin", "", "1 with the resultant at the middle of the support polygon, 0 on its edge", |v, _| v.balance().margin),
    ("impact", "N", "Force on the hull and the occupants from all that they touch", |v, _| v.impact()),
    ("hold_lost", "", "How far anyone aboard has slipped toward being thrown, 0 to 1", |v, _| v.slip()),
    ("foot_force", "N", "From the ground through the legs of a two-wheeler's rider", |v, _| v.foot_force().length()),
    ("imu.ax", "m/s²", "Specific force along chassis x", |v, g| specific_force(v, g).x),
    ("imu.ay", "m/s²", "Specific force along chassis y", |v, g| specific_force(v, g).y),
    ("imu.az", "m/s²", "Specific force along chassis z; +g at rest", |v, g| specific_force(v, g).z),
    ("imu.gx", "rad/s", "Rotation rate about chassis x", |v, _| body_rates(v).x),
    ("imu.gy", "rad/s", "Rotation rate about chassis y", |v, _| body_rates(v).y),
    ("imu.gz", "rad/s", "Rotation rate about chassis z", |v, _| body_rates(v).z),
];

#[rustfmt::skip]
const OF_ASSISTS: &[(&str, &str, &str, OfAssists)] = &[
    ("abs_active", "", "1 while ABS holds a brake back", |sim, id| f64::from(sim.assisting(id).abs)),
    ("traction_active", "", "1 while traction control cuts the drive or brakes a wheel", |sim, id| f64::from(sim.assisting(id).traction)),
    ("stability_active", "", "1 while stability control cuts the drive or brakes a wheel", |sim, id| f64::from(sim.assisting(id).stability)),
    ("reference_speed", "m/s", "The assists' estimate of `speed`; 0 with none switched on", Sim::reference_speed),
];

#[rustfmt::skip]
const OF_TWO_WHEELERS: &[(&str, &str, &str, OfAssists)] = &[
    ("reference_roll", "rad", "A two-wheeler's assists' estimate of `roll`; 0 with none switched on", |sim, id| sim.estimates(id).roll),
    ("abs_phase_front", "", "Of a two-wheeler's ABS: 0 follow, 1 hold, 2 release, 3 recover, 4 reapply, 5 creep", |sim, id| f64::from(sim.estimates(id).phases[0])),
    ("abs_phase_rear", "", "The same at its rear wheel", |sim, id| f64::from(sim.estimates(id).phases[1])),
    ("peak_friction", "", "A two-wheeler's estimate of its front tire's greatest braking force over load; 0 until it has one", |sim, id| sim.estimates(id).peak_friction),
    ("peak_slip", "", "Its estimate of the size of the slip ratio there", |sim, id| sim.estimates(id).peak_slip),
    ("fall_risk", "", "Of a two-wheeler; its airbag fires above `airbag_threshold`, which is usually 1", |sim, id| sim.estimates(id).fall_risk),
    ("airbag", "", "1 once the rider's airbag has fired", |sim, id| f64::from(sim.assisting(id).airbag)),
];

const OF_WHEEL: &[(&str, &str, &str, OfWheel)] = &[
    ("fx", "N", "Force on the vehicle along the wheel's heading", |wheel| wheel.fx),
    ("fy", "N", "Force on the vehicle to the wheel's left", |wheel| wheel.fy),
    ("fz", "N", "Force on the vehicle along the ground's normal", |wheel| wheel.fz),
    ("mz", "N·m", "Moment on the vehicle about the ground's normal", |wheel| wheel.mz),
    ("camber", "rad", "Lean from the ground's normal, positive with the top to the right", |wheel| wheel.camber),
    ("travel", "m", "Of its suspension from the design position, positive in bump", |wheel| wheel.travel),
    ("spin", "rad/s", "Positive rolling forward", |wheel| wheel.spin),
    ("slip_ratio", "", "Rolling speed less forward speed, over the size of forward speed", |wheel| wheel.slip_ratio),
    ("slip_angle", "rad", "Of the patch's travel from the wheel's heading, left positive", |wheel| wheel.slip_angle),
    ("grip_used", "", "Share of the available grip in use; 1 while sliding", |wheel| wheel.grip_used),
    ("sinkage", "m", "Of its lowest point below the undisturbed ground", |wheel| wheel.sinkage),
];

/// Every channel of this simulation. Those of each vehicle after the first are named `NAME/channel`.
pub fn channels(sim: &Sim) -> Vec<Channel> {
    let mut all = channels_of(sim.world(), sim.agents().map(|(id, name)| (name, &**sim.vehicle(id).model())));
    all.extend(sim.agents().filter(|_| sim.v2v().is_some()).flat_map(v2v_channels));
    all
}

/// The same for a simulation that will have these vehicles, each with its name.
pub fn channels_of<'a>(world: &World, vehicles: impl IntoIterator<Item = (&'a str, &'a Model)>) -> Vec<Channel> {
    let mut all = vec![Channel { name: "time".to_owned(), unit: "s", meaning: "Simulated time", source: Source::Time }];
    for (id, (agent, model)) in (0..).map(AgentId).zip(vehicles) {
        let prefix = if id.0 == 0 { String::new() } else { format!("{agent}/") };
        for &(name, unit, meaning, read) in OF_VEHICLE {
            all.push(Channel { name: format!("{prefix}{name}"), unit, meaning, source: Source::Vehicle(id, read) });
        }
        for &(name, unit, meaning, read) in
            OF_ASSISTS.iter().chain(OF_TWO_WHEELERS.iter().filter(|_| model.two_wheeler().is_some()))
        {
            all.push(Channel { name: format!("{prefix}{name}"), unit, meaning, source: Source::Assists(id, read) });
        }
        for (index, wheel) in model.wheel_names().enumerate() {
            for &(name, unit, meaning, read) in OF_WHEEL {
                all.push(Channel {
                    name: format!("{prefix}wheel.{wheel}.{name}"),
                    unit,
                    meaning,
                    source: Source::Wheel(id, index, read),
                });
            }
            all.push(Channel {
                name: format!("{prefix}wheel.{wheel}.brake_torque"),
                unit: "N·m",
                meaning: "What its brakes can hold, after the assists; wheels on a solid axle share one",
                source: Source::Brake(id, index),
            });
        }
        for &(name, unit, meaning, read) in road::OF_ROADS.iter().filter(|_| !world.roads().is_empty()) {
            all.push(Channel { name: format!("{prefix}{name}"), unit, meaning, source: Source::Assists(id, read) });
        }
        let of_lights = lights::OF_LIGHTS.iter().filter(|_| world.has_weather() || !world.roads().is_empty());
        for &(name, unit, meaning, read) in ahead::rows(world, model) {
            all.push(Channel { name: format!("{prefix}{name}"), unit, meaning, source: Source::Assists(id, read) });
        }
        for &(name, unit, meaning, read) in of_lights {
            all.push(Channel { name: format!("{prefix}{name}"), unit, meaning, source: Source::Assists(id, read) });
        }
        rover::add(&mut all, &prefix, id, model);
    }
    all
}

impl Channel {
    /// One that is not read from the simulation. It has this value until it is [given](Self::give) another.
    pub fn given(name: String, value: f64) -> Self {
        Self { name, unit: "", meaning: "Set by the script", source: Source::Given(value) }
    }

    pub fn give(&mut self, value: f64) {
        self.source = Source::Given(value);
    }

    pub fn read(&self, sim: &Sim) -> f64 {
        let value = match self.source {
            Source::Time => sim.time(),
            Source::Given(value) => value,
            Source::Vehicle(id, read) => read(sim.vehicle(id), sim.gravity()),
            Source::Assists(id, read) => read(sim, id),
            Source::Wheel(id, index, read) => read(&sim.vehicle(id).wheel(index)),
            Source::Brake(id, index) => sim.vehicle(id).brake_torque(index),
            Source::Part(id, index, read) => read(sim.vehicle(id), index),
        };
        // So that no log shows -0.
        value + 0.0
    }
}
