//! Live for Speed's OutSim and OutGauge, which motion and dashboard programs read.

mod packets;

use crate::Rig;
use crate::udp::{Cadence, Sender};
use glam::{DQuat, DVec3};
use serde::Deserialize;
use skidpad_spec::{Result, unit};

/// Without a reading, what moves a platform fades in this long, s.
const FADE: f64 = 1.0;
/// Nothing larger goes out, rad/s.
const MOST_SPIN: f64 = 10.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TelemetrySpec {
    /// Of the packets, Hz.
    #[serde(deserialize_with = "unit::positive::frequency")]
    pub rate: f64,
    /// With one, the short packets end in it. The long one has it, or else 1.
    pub id: Option<i32>,
    /// Of velocities and acceleration.
    pub axes: Axes,
    /// For a program that moves the wrong way.
    pub flip: Vec<Axis>,
    /// A larger one is cut to this, m/s².
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub max_acceleration: f64,
}

impl Default for TelemetrySpec {
    fn default() -> Self {
        Self { rate: 100.0, id: None, axes: Axes::World, flip: Vec::new(), max_acceleration: 50.0 }
    }
}

/// Those of velocity, acceleration and angular velocity.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axes {
    /// East, north and up.
    World,
    /// Right, forward and up.
    Vehicle,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
    Heading,
    Pitch,
    Roll,
}

/// In SI, and with the signs of the channels. Vectors are in the world's axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub position: DVec3,
    /// World from chassis.
    pub rotation: DQuat,
    pub velocity: DVec3,
    /// Without gravity.
    pub acceleration: DVec3,
    pub angular_velocity: DVec3,
    pub roll: f64,
    pub pitch: f64,
    pub yaw: f64,
    pub throttle: f64,
    pub brake: f64,
    pub clutch: f64,
    pub handbrake: f64,
    pub steer_angle: f64,
    pub steer_torque: f64,
    pub gear: i8,
    pub engine_speed: f64,
    pub full_torque: f64,
    /// Rear left, rear right, front left, front right.
    pub wheels: [Wheel; 4],
    pub fitted: Lamps,
    pub lit: Lamps,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wheel {
    pub travel: f64,
    pub steer: f64,
    /// In ISO wheel axes.
    pub force: DVec3,
    pub spin: f64,
    pub camber: f64,
    pub grip_used: f64,
    pub slip_ratio: f64,
    pub slip_angle: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lamps {
    pub shift: bool,
    pub high_beam: bool,
    pub handbrake: bool,
    pub traction: bool,
    pub left: bool,
    pub right: bool,
    pub abs: bool,
}

/// What the packets of one instant are made of.
struct Instant<'a> {
    spec: &'a TelemetrySpec,
    reading: &'a Reading,
    /// ms.
    time: u32,
    /// m.
    distance: f64,
    /// The share of the vehicle's motion that is passed on.
    level: f64,
}

pub struct Telemetry {
    spec: TelemetrySpec,
    /// For the short OutSim packet, the long one and OutGauge.
    senders: [Sender; 3],
    cadence: Cadence,
    /// s.
    ramp_in: f64,
    time: f64,
    distance: f64,
    level: f64,
    last: Option<Reading>,
}

impl Telemetry {
    /// None if the rig names nobody to send to. Unless it `ramps_in`, it is at its full level from the start.
    pub fn open(rig: &Rig, ramps_in: bool) -> Result<Option<Self>> {
        let spec = &rig.spec;
        if !spec.has_telemetry() {
            return Ok(None);
        }
        let open = |key: &str, addresses| Sender::open(addresses).map_err(|why| rig.document.error(key, why));
        Ok(Some(Self {
            spec: spec.telemetry.clone(),
            senders: [
                open("outsim", &spec.outsim)?,
                open("outsim_long", &spec.outsim_long)?,
                open("outgauge", &spec.outgauge)?,
            ],
            cadence: Cadence::new(spec.telemetry.rate),
            ramp_in: spec.safety.ramp_in,
            time: 0.0,
            distance: 0.0,
            level: f64::from(!ramps_in),
            last: None,
        }))
    }

    /// Sends what is due, and lets `seconds` pass. Without a reading, the last one fades to a vehicle at rest.
    pub fn step(&mut self, reading: Option<&Reading>, seconds: f64) {
        self.last = reading.copied().or(self.last);
        if let (true, Some(reading)) = (self.cadence.is_due(seconds), &self.last) {
            // The field wraps after 49 days.
            let time = (1e3 * self.time).round() as u64 as u32;
            let instant = Instant { spec: &self.spec, reading, time, distance: self.distance, level: self.level };
            for (sender, packet) in self.senders.iter().zip([Instant::short, Instant::long, Instant::gauge]) {
                if sender.has_listeners() {
                    sender.send(&packet(&instant));
                }
            }
        }
        self.time += seconds;
        self.distance += reading.map_or(0.0, |it| it.velocity.length() * seconds);
        self.level = (self.level + seconds / if reading.is_some() { self.ramp_in } else { -FADE }).clamp(0.0, 1.0);
    }

    pub fn is_at_rest(&self) -> bool {
        self.level == 0.0
    }
}
