//! The driveline read backward: the pedals that give a wanted torque or acceleration.

use super::gearbox::Gearbox;
use super::spec::Motor;
use super::{DriveLimit, Source};
use crate::{Model, State, Vehicle};
use glam::DVec3;
use skidpad_spec::unit::GRAVITY;

/// What a driver expects, kg/m³. Whoever holds a speed makes up for the difference.
const AIR_DENSITY: f64 = 1.2;
/// 1/s.
const SHAFT_DAMPING: f64 = 15.0;

/// Each 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pedals {
    pub throttle: f64,
    pub brake: f64,
}

impl Motor {
    /// At full throttle and this speed, N·m.
    #[inline]
    pub(super) fn available(&self, speed: f64) -> f64 {
        if self.torque * speed.abs() > self.power { self.power / speed.abs() } else { self.torque }
    }
}

/// The forward torque on the wheels that keeps the speed against the slope, the air and rolling resistance, N·m.
pub fn road_load(model: &Model, state: &State) -> f64 {
    let ground: DVec3 = state.wheels.iter().map(|footprint| footprint.normal).sum();
    let forward = (state.bodies.rotation * DVec3::X).reject_from_normalized(ground.normalize_or_zero());
    let speed = state.bodies.root_velocity(0.0).0.dot(forward);
    let force = model.mass * GRAVITY * forward.z + 0.5 * AIR_DENSITY * model.drag_area * speed * speed.abs();
    force * model.driveline.radius + state.driveline.power.rolling_resistance * (4.0 * speed).clamp(-1.0, 1.0)
}

/// What is left of a torque on a gearbox's input after its losses.
pub fn through_gears(gearbox: &Gearbox, torque: f64) -> f64 {
    torque - (1.0 - gearbox.efficiency) * torque.abs()
}

/// The throttle that gives `torque` (N·m, in the gear's direction) at the wheels.
fn throttle_for(model: &Model, state: &State, torque: f64) -> f64 {
    let (driveline, power) = (&model.driveline, &state.driveline.power);
    let output = state.bodies.sum_rate(&driveline.output);
    let (engine, gain) = match &driveline.source {
        Source::Motor(motor) => return (torque / motor.available(output)).clamp(0.0, 1.0),
        Source::None => return 0.0,
        _ if power.gear == 0 => return f64::from(torque > 0.0),
        Source::Belt(engine, cvt) => (engine, cvt.efficiency),
        Source::Gears(engine, gearbox) => {
            let speed = state.bodies.rate(engine.crank);
            let converter = gearbox.converter.as_ref().map_or(1.0, |it| it.pull(speed, power.ratio * output).1);
            (engine, converter * through_gears(gearbox, torque.signum()).abs())
        }
    };
    engine.throttle_for(state.bodies.rate(engine.crank), torque / (gain * power.ratio.abs()))
}

/// The throttle that keeps an engine to the assists' limit.
pub fn throttle_at(model: &Model, state: &State, limit: DriveLimit) -> f64 {
    let (driveline, ratio) = (&model.driveline, state.driveline.power.ratio);
    // The assists measure at the wheels and act at the engine, which would rock the shafts between if nothing damped
    // them.
    let winding = |(shaft, _)| state.bodies.rate(shaft) - state.bodies.sum_rate(&driveline.output);
    let acceleration =
        limit.acceleration - SHAFT_DAMPING * ratio.signum() * driveline.half_shafts().map_or(0.0, winding);
    let inertia = driveline.engine().map_or(0.0, |engine| engine.inertia * ratio * ratio);
    throttle_for(model, state, limit.torque + inertia * acceleration)
}

impl Vehicle {
    /// The pedals that give this acceleration (m/s², in the gear's direction) on a straight road in the present gear.
    /// None where that cannot be told, as with a belt, whose ratio follows the throttle.
    pub fn pedals_for(&self, acceleration: f64) -> Option<Pedals> {
        let (model, state) = (&*self.model, self.state());
        let (driveline, power) = (&model.driveline, &state.driveline.power);
        // With the throttle shut: the torque on the wheels, and the inertia that turns with them.
        let (least, turning) = match &driveline.source {
            Source::None | Source::Belt(..) => return None,
            Source::Motor(_) => (0.0, 0.0),
            Source::Gears(engine, gearbox) => {
                let (ratio, input) = (power.ratio.abs(), power.ratio * state.bodies.sum_rate(&driveline.output));
                let (torque, turning) = match &gearbox.converter {
                    _ if power.is_locked => (engine.torque(input, 0.0), engine.inertia * ratio * ratio),
                    Some(converter) => {
                        let (pump, gain) = converter.pull(engine.idle_speed, input);
                        (power.filled * (pump * gain).max(engine.torque(input, 0.0).min(0.0)), 0.0)
                    }
                    None => (0.0, 0.0),
                };
                (through_gears(gearbox, torque) * ratio, turning)
            }
        };
        let load = road_load(model, state) * if power.gear < 0 { -1.0 } else { 1.0 };
        let torque = load + acceleration / driveline.radius * (driveline.inertia + turning);
        let brakes: f64 = driveline.brakes.iter().map(|brake| brake.front + brake.rear).sum();
        Some(if torque >= least {
            Pedals { throttle: throttle_for(model, state, torque), brake: 0.0 }
        } else {
            Pedals { throttle: 0.0, brake: ((least - torque) / brakes).min(1.0) }
        })
    }
}
