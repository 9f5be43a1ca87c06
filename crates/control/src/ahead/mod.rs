//! The assists that look along the road: cruise control, look-ahead for fuel, and the warnings.
//!
//! Invariant: they know the map and, but for the warnings by V2V, the others' motion exactly. They never steer.
//! Only the cruise control works a pedal.

mod braking;
mod connected;
mod cruise;
mod display;
mod economy;
mod lead;
mod path;
mod signal;
mod stalk;
mod warnings;

pub use connected::{Heard, Hearsay};
pub use display::{AheadFrame, CruiseState, WarningFrame};
pub use economy::{Prompt, Reason};
pub use lead::Lead;
pub use stalk::{CruiseButton, Stalk};
pub use warnings::{Danger, Haptics, Urgency};

use cruise::Cruise;
use economy::Economy;
use path::Path;
use skidpad_road::{Horizon, Network, User, UserId};
use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{Controls, Model, Vehicle};
use warnings::Warnings;

/// The time constant of the filters on accelerations, s.
const SMOOTHING: f64 = 0.12;

/// What the unit is told in one step.
pub struct Surroundings<'a> {
    pub vehicle: &'a Vehicle,
    pub id: UserId,
    pub network: &'a Network,
    pub horizon: &'a Horizon,
    pub users: &'a [User],
    pub heard: Heard<'a>,
    /// The road's friction as a share of dry asphalt's.
    pub grip: f64,
    /// s.
    pub time: f64,
}

/// What every part works from in one step.
struct Now<'a> {
    around: &'a Surroundings<'a>,
    path: &'a Path,
    /// Forward, m/s and m/s².
    speed: f64,
    acceleration: f64,
    /// To the left, m/s².
    turning: f64,
    lead: Option<Lead>,
    /// s.
    dt: f64,
}

/// The unit's memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ahead {
    /// Since the start: kg and m.
    fuel: f64,
    distance: f64,
    /// None while there is nothing to watch.
    speed: Option<f64>,
    acceleration: f64,
    limit: Option<f64>,
    lead: Option<Lead>,
    cruise: Cruise,
    economy: Economy,
    warnings: Warnings,
}

impl Ahead {
    /// Cars and motorcycles have the unit.
    pub fn is_fitted(model: &Model) -> bool {
        model.has_engine() && !model.is_pedaled() && (model.has_cabin || model.is_single_track())
    }

    /// Meters the fuel over `dt` seconds.
    pub fn meter(&mut self, vehicle: &Vehicle, dt: f64) {
        self.fuel += vehicle.fuel_rate() * dt;
        self.distance += vehicle.velocity().length() * dt;
    }

    /// Forgets all but its totals: the vehicle has jumped, or there is nothing to watch.
    pub fn rest(&mut self) {
        if self.is_watching() {
            let warnings = Warnings::after(&self.warnings);
            *self = Self { fuel: self.fuel, distance: self.distance, warnings, ..Self::default() };
        }
    }

    /// One step of `dt` seconds.
    pub fn update(&mut self, around: &Surroundings, dt: f64) {
        let (vehicle, motion) = (around.vehicle, around.vehicle.motion());
        let (assists, speed) = (vehicle.model().assists(), motion.speed);
        let gain = (speed - self.speed.replace(speed).unwrap_or(speed)) / dt;
        self.acceleration += (gain - self.acceleration) * dt / (SMOOTHING + dt);
        let path = Path::ahead(around, &motion, assists.look_ahead);
        self.limit = path.points[0].limit;
        self.lead = Lead::find(around, &path, speed, self.lead, dt);
        let (acceleration, turning, lead) = (self.acceleration, speed * motion.yaw_rate, self.lead);
        let now = Now { around, path: &path, speed, acceleration, turning, lead, dt };
        self.economy = if assists.look_ahead { Economy::advise(&now) } else { Economy::default() };
        self.cruise.update(&now, self.economy.pressure_point);
        self.warnings.update(&now);
    }

    /// The driver's `controls`, with the cruise control's pedals.
    #[inline]
    pub fn work(&mut self, controls: Controls) -> Controls {
        if controls.cruise > 0.0 { self.cruise.work(controls) } else { controls }
    }

    pub fn is_watching(&self) -> bool {
        self.speed.is_some()
    }

    /// Since the start, kg.
    pub fn fuel_used(&self) -> f64 {
        self.fuel
    }

    /// The nearest user in the way.
    pub fn lead(&self) -> Option<Lead> {
        self.lead
    }

    /// None while the cruise control is off.
    pub fn cruise_state(&self) -> Option<CruiseState> {
        self.cruise.state
    }

    /// The throttle beyond which the active accelerator resists, if it does.
    pub fn pressure_point(&self) -> Option<f64> {
        self.economy.pressure_point
    }

    /// Why the pedals ask the driver to coast or to brake, while they do.
    pub fn prompt(&self) -> Option<Prompt> {
        self.economy.prompt
    }

    /// What the active accelerator and brake pedal add against the foot, N.
    pub fn pedal_forces(&self) -> [f64; 2] {
        self.economy.forces
    }

    pub fn urgency(&self, danger: Danger) -> Option<Urgency> {
        self.warnings.urgency(danger)
    }

    /// What the warnings by V2V are of, each put on the path where its driver has to reckon with it.
    pub fn unseen_dangers(&self) -> impl Iterator<Item = User> + use<> {
        self.warnings.tips.into_iter().flatten().map(|tip| tip.ghost)
    }

    /// How often that warning has come on.
    pub fn count(&self, danger: Danger) -> u32 {
        self.warnings.count(danger)
    }

    /// The speed that the most pressing warning asks for, m/s.
    pub fn advised_speed(&self) -> Option<f64> {
        self.warnings.foremost().map(|warning| warning.speed)
    }

    pub fn haptics(&self) -> Haptics {
        self.warnings.haptics
    }

    /// All that its next step depends on, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let own = [self.speed.unwrap_or(0.0), self.acceleration, self.lead.map_or(0.0, |lead| lead.acceleration)];
        let own = own.into_iter().chain(self.economy.pressure_point);
        own.chain(self.cruise.numbers()).chain(self.warnings.numbers())
    }
}
