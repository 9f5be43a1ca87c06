//! All between the pedals and the wheels' spin. It acts on coordinates alone, so every chassis model shares it.

mod assist;
mod brakes;
mod compile;
mod converter;
mod cvt;
mod differential;
mod direct;
mod engine;
mod gearbox;
mod pedals;
mod program;
mod readings;
pub mod spec;
mod start;
mod state;
mod step;
mod table;

pub use assist::{BrakedWheel, DriveLimit, Intervention, MOST_BRAKED_WHEELS, TwoWheeler};
pub use direct::{WheelFacts, WheelTorques};
pub use pedals::Pedals;
pub use spec::{Assists, Senses, TractionLogic};
pub use state::DrivelineState;

use brakes::Brake;
use differential::Differential;
use engine::Engine;
use gearbox::Gearbox;
use skidpad_multibody::Term;
use spec::{Cvt, Motor};

const MOST_COUPLINGS: usize = 12;

#[derive(Debug)]
pub struct Driveline {
    brakes: Vec<Brake>,
    couplings: Vec<Coupling>,
    differentials: Vec<Differential>,
    source: Source,
    /// What the source drives. Open differentials are nothing but the weights in this sum.
    output: Vec<Term>,
    assists: Assists,
    /// The wheels' mean rolling radius, m.
    radius: f64,
    /// Of the vehicle and its wheels, as the wheels feel it, kg·m².
    inertia: f64,
}

#[derive(Debug)]
struct Coupling {
    terms: Vec<Term>,
    /// N·m; may be infinite.
    torque: f64,
    needs_four_wheel_drive: bool,
}

#[derive(Debug)]
enum Source {
    None,
    Motor(Motor),
    Belt(Engine, Cvt),
    Gears(Engine, Box<Gearbox>),
}

impl Driveline {
    /// The most rows that a step adds. Each has a slot: the brakes, couplings and differentials in that order, and with
    /// an engine its clutch and its friction.
    pub fn rows(&self) -> usize {
        self.clutch_slot() + if self.engine().is_some() { 2 } else { 0 }
    }

    #[inline]
    fn clutch_slot(&self) -> usize {
        self.brakes.len() + self.couplings.len() + self.differentials.len()
    }

    /// Whether a coordinate is one end of the half-shafts.
    pub fn passes_through(&self, coordinate: usize) -> bool {
        let is_driven = self.output.iter().any(|term| term.coordinate == coordinate);
        self.half_shafts().is_some_and(|(shaft, _)| shaft == coordinate || is_driven)
    }

    pub fn brake_count(&self) -> usize {
        self.brakes.len()
    }

    pub fn has_four_wheel_drive(&self) -> bool {
        self.couplings.iter().any(|coupling| coupling.needs_four_wheel_drive)
    }

    #[inline]
    fn engine(&self) -> Option<&Engine> {
        match &self.source {
            Source::Belt(engine, _) | Source::Gears(engine, _) => Some(engine),
            Source::None | Source::Motor(_) => None,
        }
    }

    #[inline]
    fn gearbox(&self) -> Option<&Gearbox> {
        if let Source::Gears(_, gearbox) = &self.source { Some(gearbox) } else { None }
    }

    #[inline]
    fn half_shafts(&self) -> Option<(usize, spec::HalfShafts)> {
        self.gearbox()?.half_shafts
    }
}
