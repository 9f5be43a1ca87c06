//! What a vehicle can do, from which the page decides which controls and gauges to show.

use serde::{Deserialize, Serialize};
use skidpad_vehicle::Model;
use ts_rs::TS;

/// A body that rolls, and a quick change of direction, tip a vehicle at this share of what tips a rigid one.
const TIPS_EARLY: f64 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Abilities {
    /// A closed cabin with pedals, a handbrake and a starter. Nobody wears a helmet in it.
    pub has_cabin: bool,
    /// The rider's weight can be moved.
    pub can_lean: bool,
    /// It may tip before it slides, so its balance is worth a gauge.
    pub can_tip: bool,
    /// Actuators drive it, by remote control.
    pub is_rover: bool,
    /// The rider's-eye camera is on a mast that turns.
    pub has_mast: bool,
    /// Its wheels are in line, and it leans into its turns.
    pub is_single_track: bool,
    /// It is a person, with legs and no wheels.
    pub is_on_foot: bool,
    /// Its motor is its rider.
    pub is_pedaled: bool,
    /// Its tires are smooth, not knobby.
    pub has_road_tread: bool,
    /// Forward gears.
    pub gear_count: u32,
    pub has_clutch_pedal: bool,
    /// rad/s; 0 for an electric motor.
    pub top_engine_speed: f64,
    /// 0 for an electric motor, or none.
    pub cylinders: u32,
    /// Those that are switched on.
    pub fitted: Assists,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Assists {
    pub abs: bool,
    pub traction: bool,
    pub stability: bool,
    /// At work from its firing on.
    pub airbag: bool,
}

/// As for a recording that does not say: those came from quads.
impl Default for Abilities {
    fn default() -> Self {
        Self {
            has_cabin: false,
            can_lean: true,
            can_tip: true,
            is_rover: false,
            has_mast: false,
            is_single_track: false,
            is_on_foot: false,
            is_pedaled: false,
            has_road_tread: false,
            gear_count: 1,
            has_clutch_pedal: false,
            top_engine_speed: 0.0,
            cylinders: 1,
            fitted: Assists::default(),
        }
    }
}

impl Abilities {
    pub fn of(model: &Model) -> Self {
        let has_cabin = model.has_cabin;
        let skidpad_vehicle::Assists { abs, traction, stability, airbag, .. } = model.assists();
        let half_track = model.wheel_drums().map(|(center, ..)| center.y.abs()).fold(0.0, f64::max);
        Self {
            has_cabin,
            can_lean: model.can_lean(),
            // An open vehicle goes where slopes tip it, whatever its grip.
            can_tip: !(model.is_single_track() || model.is_on_foot())
                && (!has_cabin || TIPS_EARLY * half_track < model.highest_friction() * model.center_of_mass().z),
            is_single_track: model.is_single_track(),
            is_on_foot: model.is_on_foot(),
            is_pedaled: model.is_pedaled(),
            has_road_tread: has_cabin || model.has_road_tread(),
            is_rover: model.rover().is_some(),
            has_mast: model.looks_through_a_mast(),
            gear_count: model.gear_count(),
            has_clutch_pedal: model.has_clutch_pedal(),
            top_engine_speed: model.top_engine_speed(),
            cylinders: model.cylinders(),
            fitted: Assists { abs, traction, stability, airbag },
        }
    }
}
