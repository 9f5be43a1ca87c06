//! The one way into a run.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a host can ask of a run. It takes effect at the tick at which it is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// The raw state of the keys or the pad, held until the next one. Send it when it changes.
    Input { input: Input },
    /// The rewind key went down or up.
    Rewind { held: bool },
    /// While paused, ticks pass and the camera moves, but time stands still.
    Pause { paused: bool },
    /// Puts the vehicle back on its wheels, at rest, on a safe spot. It also clears a fault.
    Reset,
    /// Starts the present or the last lesson again; with none, the ride itself.
    Retry,
    /// Leaves the lesson and rides on freely.
    Leave,
    /// Goes to the start of one of `Scene::lessons` and begins it.
    StartLesson { name: String },
    /// Switches between two- and four-wheel drive.
    ToggleFourWheelDrive,
    /// Chooses a camera.
    Camera { mode: CameraMode },
    /// Goes on to the next camera.
    NextCamera,
    /// Turns the view by a drag or a stick, rad: positive `yaw` looks further left, positive `pitch` further down.
    /// The chase and rider's-eye cameras swing back on their own; the orbit camera stays.
    Orbit { yaw: f64, pitch: f64 },
    /// Multiplies the camera's distance; above 1 moves away.
    Zoom { factor: f64 },
}

/// A command and the tick at which it was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamped {
    pub tick: u64,
    pub command: Command,
}

/// What a person's fingers are doing, unsmoothed. A key gives 0 or 1; a trigger or a stick, anything between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    /// A stick steers, not keys. Dead zones and response curves are applied here, not by the host.
    pub analog: bool,
    /// Throttle, 0 to 1. In reverse it brakes first.
    pub forward: f64,
    /// Both brakes, 0 to 1; held at a standstill it reverses.
    pub back: f64,
    /// Front brake alone, 0 to 1.
    pub brake_front: f64,
    /// Rear brake alone, 0 to 1.
    pub brake_rear: f64,
    /// -1 to 1, left positive.
    pub steer: f64,
    /// The rider's weight, -1 to 1, left positive.
    pub lean: f64,
    /// The rider's weight, -1 to 1, forward positive.
    pub lean_forward: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CameraMode {
    #[default]
    Chase,
    /// From the rider's eyes: do not draw the rider's head.
    Rider,
    Orbit,
}
