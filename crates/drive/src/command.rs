//! The one way into a run.

use crate::{CameraMode, Gear, GivenFile, Goal, Input, Part};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a host can ask of a run. It takes effect at the tick at which it is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// The raw state of the keys or the pad, held until the next one. Send it when it changes.
    Input { input: Input },
    /// Where a real wheel, handlebar or pedals are, held until the next one. They work beside the keys.
    Levers { levers: Option<crate::Levers> },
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
    /// Answers `Frame::choice` with the name of one of its options.
    Choose { option: String },
    /// Puts gear on or takes it off. A change of belt or passenger stops the vehicle where it is.
    Wear { gear: Gear },
    /// In a debrief or a recording: goes to this many seconds from its start.
    Seek { seconds: f64 },
    /// In a debrief or a recording: plays at this multiple of real time; 0 holds it still.
    Play { rate: f64 },
    /// Closes the debrief, and does what `DebriefFrame::next` says.
    Continue,
    /// The rider's settings: km/h and meters or else mph and feet, and whether a crash is followed by a debrief.
    Prefer { metric: bool, debriefs: bool },
    /// Switches between two- and four-wheel drive.
    ToggleFourWheelDrive,
    /// Turns the light switch to a position, or else to the next.
    Lights {
        #[serde(default)]
        to: Option<crate::LightSwitch>,
    },
    /// One gear up or down. From then on the gears are the driver's to choose.
    Shift { up: bool },
    /// Takes the gears over from the vehicle's program, or gives them back.
    ToggleManual,
    /// Presses one of the cruise control's buttons.
    Cruise { button: crate::CruiseButton },
    /// Puts an `option` of one of `Scene::fittings` on the vehicle, which goes on from where it is, as it was moving.
    /// A tire may also be named after one of `files`. If it cannot be done, `Frame::misfit` says why.
    Fit {
        part: Part,
        option: String,
        #[serde(default)]
        files: Vec<GivenFile>,
    },
    /// Sets a figure of a vehicle or of the world as `--set KEY=VALUE` does, and the ride goes on. An empty value takes
    /// the change back. If it cannot be done, `Frame::misfit` says why.
    Tune { key: String, value: String },
    /// Takes over the vehicle with this name, or else the next one.
    Switch {
        #[serde(default)]
        to: Option<String>,
    },
    /// From a script: holds inputs of the named vehicle, or else the ridden one, over whoever drives it. Each is a column
    /// of an inputs file, `wheel.NAME.brake_torque` or `wheel.NAME.drive_torque`. One without a value is let go.
    Hold { vehicle: Option<String>, inputs: Vec<(String, Option<f64>)> },
    /// From a script: sets a vehicle down, settled, at east and north (m), with a heading (rad) and a speed (m/s).
    Place { vehicle: Option<String>, at: [f64; 4] },
    /// From a script: adds a vehicle.
    Spawn { newcomer: Box<crate::Newcomer> },
    /// From a script: takes a vehicle away, other than the first and the ridden one.
    Remove { vehicle: String },
    /// From a script: has a vehicle's navigation lead to the lane nearest to east and north (m), or with none stop leading.
    DriveTo { vehicle: Option<String>, to: Option<[f64; 2]> },
    /// From a script: broadcasts a payload by V2V.
    Send { vehicle: Option<String>, topic: String, bytes: Vec<u8> },
    /// From a script: the value of one of `Setup::script_channels`. None is NaN.
    Publish { channel: String, value: Option<f64> },
    /// Makes the ridden vehicle an agent of a shared world, and puts it in a slot near the start if one is given.
    Share { name: String, slot: Option<u32> },
    /// What the other agents of a shared world have done.
    Heartbeat {
        #[ts(type = "string")]
        heard: crate::share::Parcel,
    },
    /// Mounts a sensor on the named vehicle, or else the ridden one. `toml` has the keys of a `[[sensor]]` table.
    Sensor { vehicle: Option<String>, toml: String },
    /// Leaves any lesson, and puts the vehicle at rest at one of `Scene::places`.
    GoTo { place: String },
    /// Stands up every prop that has been knocked over.
    Tidy,
    /// Gives a vehicle a goal, or takes it back. It is the ridden one's, unless another is named. Driving by hand ends it.
    Goal {
        #[serde(default)]
        goal: Option<Goal>,
        #[serde(default)]
        #[ts(optional)]
        vehicle: Option<String>,
    },
    /// A click on the view, which makes the ground there a rover's waypoint. It lies this far to the right of the
    /// camera's axis and above it, at a distance of one.
    Point { right: f64, up: f64 },
    /// Turns a mast further left and further up, rad.
    Mast { pan: f64, tilt: f64 },
    /// Sets those of a rover's switches that are given. `pace` is its speed limit, m/s, which `Shift` steps through.
    Remote {
        #[serde(default)]
        #[ts(optional)]
        tank_steering: Option<bool>,
        #[serde(default)]
        #[ts(optional)]
        leveling: Option<bool>,
        #[serde(default)]
        #[ts(optional)]
        pace: Option<f64>,
    },
    /// Sets the turn signal to one side, or switches it off if it is on there. It also goes off after the turn.
    Signal { left: bool },
    /// Has the navigation system lead to one of `Scene::destinations`, or with none stop leading.
    Navigate { to: Option<String> },
    /// Works the display of a dialog task: moves its cursor, chooses what that is on, or touches an option.
    Dialog { press: DialogPress },
    /// Answers the detection task's light.
    Detect,
    /// Makes the camera a seat for a headset, with these measures against sickness; or with none, a camera again.
    Headset { comfort: Option<crate::Comfort> },
    /// Chooses a camera.
    Camera { mode: CameraMode },
    /// Has the camera follow one of the others in a shared world, by name.
    Watch { name: String },
    /// Goes on to the next camera.
    NextCamera,
    /// Turns the view by a drag or a stick, rad: positive `yaw` looks further left, positive `pitch` further down.
    /// The chase and rider's-eye cameras swing back on their own; the orbit camera stays.
    Orbit { yaw: f64, pitch: f64 },
    /// Multiplies the camera's distance; above 1 moves away.
    Zoom { factor: f64 },
    /// Shows a LiDAR's points in `Frame::lidar`. It has no effect on the run.
    Lidar { view: crate::LidarView },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DialogPress {
    Next,
    Previous,
    Select,
    Touch(u32),
}

/// A command and the tick at which it was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamped {
    pub tick: u64,
    pub command: Command,
}
