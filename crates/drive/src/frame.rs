//! One instant of a run, ready to draw. Points and vectors are in the world frame (x east, y north, z up), SI.

mod lights;
mod monitor;
mod outdoors;
mod peers;
mod teaching;
mod traffic;
mod wayfinding;

pub use lights::*;
pub use monitor::*;
pub use outdoors::*;
pub use peers::*;
pub use teaching::*;
pub use traffic::*;
pub use wayfinding::*;

use crate::{Assists, CameraMode, Tone};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Frame {
    /// Ticks since the start; it never goes back.
    pub tick: f64,
    /// Simulated time, s; it goes back in a rewind.
    pub time: f64,
    /// The `Scene::revision` that this frame belongs to.
    pub scene: u32,
    pub blend: Blend,
    pub camera: CameraFrame,
    /// In the order of `Scene::vehicles`; the first is the one that is ridden.
    pub vehicles: Vec<VehicleFrame>,
    /// Those of `Scene::props` that are there to be seen.
    pub props: Vec<PropFrame>,
    pub traffic: TrafficFrame,
    /// The others in a shared world, by name.
    pub peers: Vec<PeerFrame>,
    /// The name of the peer whom the camera is to follow. The ridden vehicle is then not to be seen.
    pub watched: Option<String>,
    /// The time that signals go by, s. In a shared world it is the hub's.
    pub signal_time: f64,
    pub outdoors: OutdoorsFrame,
    pub markers: Vec<Marker>,
    pub phone: Phone,
    /// Of a rover that is being driven.
    pub monitor: Option<MonitorFrame>,
    /// The lesson being ridden, or for some seconds the one that just ended.
    pub lesson: Option<LessonFrame>,
    pub navigation: Option<NavigationFrame>,
    pub dialog: Option<DialogFrame>,
    /// Whether the detection task's light is on; none without that task.
    pub stimulus: Option<bool>,
    /// The last turn of the LiDAR that `Command::Lidar` has asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub lidar: Option<Vec<crate::LidarSlice>>,
    pub gear: GearFrame,
    /// Time stands still until `Command::Choose` answers it.
    pub choice: Option<ChoiceFrame>,
    pub rewind: Option<RewindFrame>,
    /// While there is one, the poses and forces are those of its slow replay.
    pub debrief: Option<DebriefFrame>,
    /// The last few things that count toward a rider's progress, oldest first.
    pub journal: Vec<JournalEntry>,
    /// What there is to hear, as the synthesizer takes it: `skidpad_sound::Params`, packed.
    pub sound: Vec<f32>,
    pub paused: bool,
    /// The physics stopped at its last good state, for this reason. A reset or a rewind goes on from there.
    pub fault: Option<String>,
    /// Why the last `Command::Fit`, `Tune` or `Switch` changed nothing.
    pub misfit: Option<String>,
    /// All that has been fitted and tuned, each as `--set` takes it.
    pub changes: Vec<String>,
}

/// Where to draw between `previous` (0) and `current` (1): `min(1, start + per_second * age)`, with `age` the seconds
/// since the frame was made. The two poses lie a fixed 24 ms apart, so motion is even however unevenly frames come, as
/// long as one comes every 16 ms. After a jump (a reset, a new camera) both poses are the same.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Blend {
    pub start: f64,
    pub per_second: f64,
}

/// World from local: a local point `p` lies at `position + rotation * p`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct BodyPose {
    pub position: [f64; 3],
    /// Quaternion, xyzw.
    pub rotation: [f64; 4],
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct CameraFrame {
    pub mode: CameraMode,
    pub previous: CameraPose,
    pub current: CameraPose,
    /// The middle of the ridden vehicle, for shadows and level of detail.
    pub focus: [f64; 3],
    /// How far it looks below the way ahead to have the controls in view, rad. A rig's screens take that out.
    pub dip: f64,
    /// After `Command::Headset`.
    pub seat: Option<crate::SeatFrame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct CameraPose {
    pub position: [f64; 3],
    /// World from camera, xyzw, as three.js takes it: the camera looks along its -z, and its +y is up on the screen.
    pub rotation: [f64; 4],
    /// Vertical field of view in degrees, as three.js takes it.
    pub fov: f64,
}

/// The points in `wheels` and `balance` belong to the `current` poses. To keep them on the vehicle, move them by the
/// difference between the first body's blended and current positions.
#[derive(Clone, Debug, Serialize, TS)]
pub struct VehicleFrame {
    /// World from design pose for each of the outline's bodies.
    pub previous: Vec<BodyPose>,
    pub current: Vec<BodyPose>,
    /// In the order of the outline's wheels.
    pub wheels: Vec<WheelFrame>,
    pub balance: BalanceFrame,
    pub controls: ControlsFrame,
    pub dash: DashFrame,
    /// Of the main body, m/s.
    pub velocity: [f64; 3],
    /// Forward, signed, m/s.
    pub speed: f64,
    /// From upright, rad.
    pub tilt: f64,
    /// Sideways from the direction of gravity, rad, left positive.
    pub lean: f64,
    /// The rider's soles that are off their pegs.
    pub feet: Vec<[f64; 3]>,
    /// rad/s.
    pub engine_speed: f64,
    /// The one that is engaged: -1 reverse, 0 neutral, from 1 on forward.
    pub gear: i8,
    pub four_wheel_drive: bool,
    /// The hardest recent blow to the hull, in multiples of the vehicle's weight. It dies away within 0.2 s.
    pub impact: f64,
    /// The bodies of people who have been thrown off. Draw nothing on them: each is one of the props now.
    pub empty: Vec<String>,
}

/// A thing that is not ridden: a truck, a moose, a house, a thrown person.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PropFrame {
    /// Its place in `Scene::props`.
    pub index: u32,
    /// World from design pose for each of the outline's bodies; or one pose, which they all share.
    pub previous: Vec<BodyPose>,
    pub current: Vec<BodyPose>,
    /// Of its fastest part, m/s.
    pub velocity: [f64; 3],
}

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct WheelFrame {
    /// The contact patch.
    pub point: [f64; 3],
    /// The red arrow: the ground's force on the wheel, lightly smoothed, N. It fades to zero in the air.
    pub force: [f64; 3],
    pub touching: bool,
    /// The share of the tire's grip in use, lightly smoothed; it slides from 1 on.
    pub grip_used: f64,
    /// Of the tread over the ground, m/s.
    pub slip_speed: f64,
    /// An index into the world's surfaces, as in `Scenery`.
    pub surface: u32,
    /// Over the patch, m; zero when dry.
    pub water_depth: f64,
    /// Of the patch below the undisturbed ground, m.
    pub sinkage: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BalanceFrame {
    pub center_of_mass: [f64; 3],
    /// The green arrow: weight and inertia, which oppose the red arrows, lightly smoothed, N.
    pub force: [f64; 3],
    /// The corners of the support polygon, in order around it.
    pub support: Vec<[f64; 3]>,
    /// Where the green arrow's line meets the plane of the polygon; none in the air.
    pub point: Option<[f64; 3]>,
    /// 1 with the point centered, 0 at the polygon's edge, negative outside.
    pub margin: f64,
    /// How worrying that margin is.
    pub level: Level,
    /// The polygon seen from above, about its middle: x forward, y left, m.
    pub plan_support: Vec<[f64; 2]>,
    /// The point in the same view.
    pub plan_point: Option<[f64; 2]>,
}

/// The controls as the vehicle gets them; the ranges are those of `Input`.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct ControlsFrame {
    pub throttle: f64,
    pub brake_front: f64,
    pub brake_rear: f64,
    pub steer: f64,
    pub lean: f64,
    pub lean_forward: f64,
}

/// A cabin's other controls, and its lamps.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct DashFrame {
    /// 0 to 1.
    pub handbrake: f64,
    pub clutch: f64,
    /// The driver chooses the gears.
    pub manual: bool,
    /// The turn signal: 1 left, -1 right, 0 off.
    pub signal: i8,
    /// It is on, and in the bright half of its blink.
    pub is_blinking: bool,
    pub starter: bool,
    pub lights: LightsFrame,
    /// The engine needs the starter.
    pub stalled: bool,
    /// The throttle as the engine gets it, after the cuts and blips of shifts and assists, 0 to 1.
    pub engine_load: f64,
    /// Cruise control, look-ahead and the warnings, while they have something to watch.
    pub ahead: Option<crate::AheadFrame>,
    /// Those that are at work, or were within a quarter of a second.
    #[serde(flatten)]
    pub acting: Assists,
}

/// A floating arrow over a place.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Marker {
    /// The same from frame to frame.
    pub id: String,
    pub kind: MarkerKind,
    /// The middle of the zone, on the ground.
    pub position: [f64; 3],
    /// The zone's radius, m.
    pub radius: f64,
    /// The way to ride on from here, rad, counterclockwise from east.
    pub heading: f64,
    pub label: String,
    /// Points on the ground around the zone's edge, counterclockwise.
    pub ring: Vec<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MarkerKind {
    /// White: ride through it to begin a lesson.
    Start,
    /// Red: ride through it.
    Checkpoint,
    /// Red: stop in it.
    Stop,
    /// Blue: where a rover has been sent.
    Waypoint,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Phone {
    /// Over the ground, never negative, m/s.
    pub speed: f64,
    /// The speed's color.
    pub level: Level,
    /// What is left before a skid or a tip, whichever is nearer: 1 all, 0 nothing.
    pub margin: f64,
    /// Which of the two is nearer.
    pub limit: Limit,
    /// The way the vehicle points, rad, counterclockwise from east.
    pub heading: f64,
    pub target: Option<Target>,
    /// The last few, oldest first. Show them as text, never as HTML.
    pub messages: Vec<Message>,
    /// The control that a new rider needs now. The page replaces each of `{forward}`, `{back}`, `{steer}`, `{lean}`,
    /// `{lean_forward}`, `{rewind}`, `{reset}`, `{retry}`, `{camera}` and the other controls' names with its key or button.
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    #[default]
    Safe,
    Caution,
    Danger,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    #[default]
    Skid,
    Tip,
}

/// Where the compass points: the lesson's next goal, or else the nearest white arrow.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Target {
    pub label: String,
    pub kind: MarkerKind,
    /// From straight ahead, rad, left positive, -π to π.
    pub bearing: f64,
    /// Horizontal, m.
    pub distance: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Message {
    /// Grows with each message.
    pub id: u32,
    pub from: String,
    pub text: String,
    pub tone: Tone,
    /// Seconds since it came.
    pub age: f64,
}
