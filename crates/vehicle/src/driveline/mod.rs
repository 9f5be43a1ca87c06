//! All between the pedals and the wheels' spin. It acts on coordinates alone, so every chassis model shares it.

mod compile;
pub mod spec;
mod state;
mod step;

pub use state::DrivelineState;

use crate::Model;
use skidpad_multibody::Term;
use spec::{Cvt, Engine};

const MOST_COUPLINGS: usize = 12;

#[derive(Debug)]
pub struct Driveline {
    brakes: Vec<Brake>,
    couplings: Vec<Coupling>,
    powertrain: Option<Powertrain>,
}

/// All the dry friction on one coordinate. Every wheel's spin has one, for its rolling resistance.
#[derive(Debug)]
struct Brake {
    coordinate: usize,
    /// At full front and full rear brake, N·m.
    front: f64,
    rear: f64,
}

#[derive(Debug)]
struct Coupling {
    terms: Vec<Term>,
    /// N·m; may be infinite.
    torque: f64,
    needs_four_wheel_drive: bool,
}

#[derive(Debug)]
struct Powertrain {
    /// The crank's coordinate.
    crank: usize,
    output: Vec<Term>,
    /// N·m.
    peak_torque: f64,
    engine: Engine,
    cvt: Cvt,
}

impl Driveline {
    /// The most rows that a step adds.
    pub fn rows(&self) -> usize {
        self.brakes.len() + self.couplings.len() + 1
    }

    pub fn brake_count(&self) -> usize {
        self.brakes.len()
    }

    pub fn has_four_wheel_drive(&self) -> bool {
        self.couplings.iter().any(|coupling| coupling.needs_four_wheel_drive)
    }
}

impl Model {
    /// Forward gears; a transmission without steps has one.
    pub fn gear_count(&self) -> u32 {
        u32::from(self.has_engine())
    }

    /// Where the limiter cuts in, rad/s; 0 with no engine.
    pub fn top_engine_speed(&self) -> f64 {
        self.driveline.powertrain.as_ref().and_then(|it| it.engine.speeds.last().copied()).unwrap_or(0.0)
    }

    pub fn has_clutch_pedal(&self) -> bool {
        false
    }

    /// 0 with no engine.
    pub fn cylinders(&self) -> u32 {
        self.driveline.powertrain.as_ref().map_or(0, |powertrain| powertrain.engine.cylinders.unwrap_or(1))
    }

    pub fn has_engine(&self) -> bool {
        self.driveline.powertrain.is_some()
    }
}
