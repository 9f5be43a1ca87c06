//! What the unit shows the driver.

use super::{Ahead, Danger, Haptics, Prompt, Urgency};
use serde::Serialize;
use skidpad_vehicle::Vehicle;
use ts_rs::TS;

/// A mean consumption over less than this says nothing, m.
const SHORTEST_TRIP: f64 = 200.0;
/// Of gasoline, kg/m³.
const FUEL_DENSITY: f64 = 745.0;

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct AheadFrame {
    /// None where none is fitted.
    pub cruise: Option<CruiseFrame>,
    /// What is posted, m/s.
    pub limit: Option<f64>,
    /// The most important one.
    pub warning: Option<WarningFrame>,
    pub haptics: Haptics,
    /// None without look-ahead. The accelerator's place and its pressure point, each 0 to 1.
    pub accelerator: Option<[f64; 2]>,
    /// Against the foot on the accelerator and on the brake pedal, N.
    pub pedal_forces: [f64; 2],
    pub prompt: Option<Prompt>,
    /// The mean since the start, m³ for each meter.
    pub consumption: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct CruiseFrame {
    /// None while it is off.
    pub state: Option<CruiseState>,
    /// As set: m/s and s.
    pub speed: f64,
    pub gap: f64,
    /// To whoever is in the way, m.
    pub lead: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CruiseState {
    Cruising = 1,
    Following,
    Standing,
    /// The driver has a pedal down.
    Overridden,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct WarningFrame {
    pub danger: Danger,
    pub urgency: Urgency,
    /// The speed to slow to, m/s, and how far ahead, m.
    pub speed: f64,
    pub distance: f64,
    /// Of a bend, or of where a crossing vehicle comes from.
    pub is_left: bool,
    pub is_seen: bool,
    pub is_heard: bool,
}

/// As recordings name them, in the order of [`Danger`] and [`Urgency`].
const NAMES: [[&str; 2]; 5] = [
    ["speed_caution", "speed_alarm"],
    ["curve_caution", "curve_alarm"],
    ["brake_light_caution", "brake_light_alarm"],
    ["junction_caution", "junction_alarm"],
    ["collision_caution", "collision_alarm"],
];

impl AheadFrame {
    /// The name of the warning that sounds.
    pub fn heard(&self) -> Option<&'static str> {
        self.warning.filter(|it| it.is_heard).map(|it| NAMES[it.danger as usize][it.urgency as usize - 1])
    }

    /// With nothing but the sound of the warning of this name.
    pub fn hearing(name: &str) -> Option<Self> {
        let (danger, names) = Danger::ALL.into_iter().zip(NAMES).find(|(_, names)| names.contains(&name))?;
        let urgency = if name == names[0] { Urgency::Caution } else { Urgency::Alarm };
        let (speed, distance, is_left, is_seen) = Default::default();
        let warning = WarningFrame { danger, urgency, speed, distance, is_left, is_seen, is_heard: true };
        Some(Self { warning: Some(warning), ..Self::default() })
    }
}

impl Ahead {
    /// None while there is nothing to watch.
    pub fn frame(&self, vehicle: &Vehicle) -> Option<AheadFrame> {
        let (assists, controls) = (vehicle.model().assists(), vehicle.controls());
        let (state, lead) = (self.cruise.state, self.lead.map(|lead| lead.gap.max(0.0)));
        let has_trip = self.distance > SHORTEST_TRIP && self.fuel > 0.0;
        self.is_watching().then(|| AheadFrame {
            cruise: assists.cruise.then_some(CruiseFrame {
                state,
                speed: controls.cruise,
                gap: controls.cruise_gap,
                lead,
            }),
            limit: self.limit,
            warning: self.warnings.foremost().map(|it| WarningFrame {
                danger: it.danger,
                urgency: it.urgency,
                speed: it.speed,
                distance: it.distance,
                is_left: it.is_left,
                is_seen: assists.warn.sight,
                is_heard: assists.warn.sound && it.is_insistent(),
            }),
            haptics: self.warnings.haptics,
            accelerator: assists.look_ahead.then(|| [controls.throttle, self.economy.pressure_point.unwrap_or(1.0)]),
            pedal_forces: self.economy.forces,
            prompt: self.economy.prompt,
            consumption: has_trip.then(|| self.fuel / FUEL_DENSITY / self.distance),
        })
    }
}
