//! From what is happening to how much of each sound there is. `skidpad-sound` turns these numbers into samples.

mod ear;
mod street;
mod tires;
mod weather;

pub use ear::{Ear, Piece};
pub use skidpad_sound::Street;
pub use skidpad_sound::{Cues, Engine, Params, Time};
pub use street::Voice;
pub use tires::{Patch, Tread, tires, water};
pub use weather::weather;

/// How time runs for the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Paused,
    /// At this multiple of real time; 0 while it is held still.
    Running(f64),
    Rewinding,
    /// A crash plays again, at this multiple of real time.
    Debrief(f64),
    /// Time stands still for the rider, who is about to go on.
    Waiting,
}

impl Flow {
    /// How fast the world runs forward, in multiples of real time.
    pub fn pace(self) -> f64 {
        match self {
            Self::Running(pace) | Self::Debrief(pace) => pace,
            Self::Paused | Self::Rewinding | Self::Waiting => 0.0,
        }
    }
}

/// `clock` is the seconds since the ride began.
pub fn time(flow: Flow, clock: f64) -> Time {
    let running = Time { clock: clock as f32, level: 1.0, pace: 1.0, ..Time::default() };
    let at = |pace: f64| Time { pace: pace as f32, muffle: (1.0 - pace).max(0.0) as f32, ..running };
    match flow {
        Flow::Paused => Time { level: 0.0, ..running },
        Flow::Running(pace) => at(pace),
        Flow::Rewinding => Time { rewind: 1.0, ..at(0.0) },
        Flow::Debrief(pace) => Time { drone: 1.0, ..at(pace) },
        Flow::Waiting => Time { muffle: 0.7, ..running },
    }
}

/// The speed at which the wind seems to blow, m/s. A cabin or a fairing parts the air more quietly than a rider does.
pub fn air_speed(speed: f64, is_sheltered: bool) -> f32 {
    speed as f32 * if is_sheltered { 0.45 } else { 1.0 }
}

/// Of an electric motor that drives a vehicle at `speed`, m/s, through a usual reduction of about 9 to 1, rad/s.
pub fn motor_speed(speed: f64) -> f64 {
    27.0 * speed.abs()
}

/// The size of a blow to the hull, from its force in multiples of the vehicle's weight. Lying on the ground is none.
pub fn hull_blow(force: f64) -> f32 {
    ramp(libm::log2(force.max(1.0)), 0.3, 5.0)
}

/// Likewise for the force on all the wheels.
pub fn wheel_blow(force: f64) -> f32 {
    ramp(force, 1.35, 3.5)
}

/// From the force on the hull in multiples of the vehicle's weight, and its speed, m/s.
pub fn scrape(force: f64, speed: f64) -> f32 {
    ramp(force, 0.0, 0.7) * ramp(speed, 0.4, 5.0)
}

/// 0 up to `from`, 1 beyond `to`, and straight in between.
fn ramp(value: f64, from: f64, to: f64) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0) as f32
}
