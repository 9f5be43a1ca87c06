//! A vehicle's headlights, as the picture and the dashboard need them.

use serde::Serialize;
use skidpad_control::Headlights;
use skidpad_road::Side;
use skidpad_sim::{AgentId, Sim};
use skidpad_vehicle::LightSwitch;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct LightsFrame {
    /// None on a vehicle without lights.
    pub switch: Option<LightSwitch>,
    /// 0 off, 1 low, 2 high.
    pub beam: u8,
    /// The left lamp in the design frame, m. The right one mirrors it, unless it is in the middle.
    pub at: [f32; 3],
    /// The lamps are turned about the chassis' x axis by `leveling`, and then to the left by `swivel`, rad.
    pub leveling: f32,
    pub swivel: f32,
    /// The beam is mirrored, for traffic that keeps left.
    pub keeps_left: bool,
}

impl LightsFrame {
    pub(crate) fn of(sim: &Sim, id: AgentId, switch: LightSwitch) -> Self {
        let (vehicle, Headlights { swivel, leveling }) = (sim.vehicle(id), sim.roadway(id).headlights);
        let switch_only =
            Self { switch: Headlights::are_on_board(vehicle.model()).then_some(switch), ..Self::default() };
        Headlights::beam(switch, vehicle, sim.world()).map_or(switch_only, |beam| Self {
            beam: beam as u8 + 1,
            at: Headlights::mount(vehicle.model()).as_vec3().into(),
            leveling: leveling as f32,
            swivel: swivel as f32,
            keeps_left: sim.world().roads().side == Side::Left,
            ..switch_only
        })
    }

    /// As a recording's `Detail::lights`.
    pub(crate) fn packed(&self) -> Vec<f32> {
        let Self { beam, at: [x, y, z], leveling, swivel, keeps_left, .. } = *self;
        if beam == 0 { Vec::new() } else { vec![beam.into(), x, y, z, leveling, swivel, keeps_left.into()] }
    }

    pub(crate) fn unpacked(numbers: &[f32]) -> Self {
        let &[beam, x, y, z, leveling, swivel, left, ..] = numbers else { return Self::default() };
        Self { switch: None, beam: (beam as u8).min(2), at: [x, y, z], leveling, swivel, keeps_left: left != 0.0 }
    }
}

/// One key reaches them all, and dips the high beam without passing through the dark.
pub(crate) fn next_position(switch: LightSwitch) -> LightSwitch {
    match switch {
        LightSwitch::Auto => LightSwitch::High,
        LightSwitch::High => LightSwitch::Low,
        LightSwitch::Low => LightSwitch::Off,
        LightSwitch::Off => LightSwitch::Auto,
    }
}
