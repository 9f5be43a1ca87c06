//! Chase, rider's-eye and orbit cameras. All keep the horizon level, which is what keeps people from getting sick.

mod mast;

use crate::{clearance, lag, lean, wrap_angle};
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};
use skidpad_world::World;
use std::f64::consts::FRAC_PI_2;
use ts_rs::TS;

/// The pairs below are for a vehicle up to the first of these lengths, m, and from the second on. A long one is low
/// and narrow for its length, and fast.
const LENGTHS: [f64; 2] = [3.3, 4.2];
/// The chase camera's distance and the height that it aims at, in vehicle lengths, and how far it looks down, rad.
const CHASE_DISTANCE: [f64; 2] = [2.45, 1.55];
const CHASE_HEIGHT: [f64; 2] = [0.4, 0.2];
const CHASE_ELEVATION: [f64; 2] = [0.27, 0.15];
/// Far enough to see a thrown rider too.
const ORBIT_DISTANCE: [f64; 2] = [3.1, 1.6];
const ORBIT_HEIGHT: [f64; 2] = [0.2, 0.05];
/// The speed at which the view has widened fully, m/s.
const FAST: [f64; 2] = [22.0, 55.0];
/// The chase camera looks this far above the vehicle, rad, to show the way ahead.
const CHASE_LIFT: f64 = 0.07;
/// On two wheels the cameras are nearer. The chase camera's and the orbit camera's heights and distances, in vehicle
/// lengths; how far they look down, rad; and the speed at which the view has widened fully, m/s.
const NARROW_CHASE: (f64, f64) = (0.28, 2.0);
const NARROW_ORBIT: (f64, f64) = (0.15, 2.3);
const NARROW_ELEVATION: f64 = 0.22;
const NARROW_FAST: f64 = 70.0;
/// For each radian of lean, the chase camera moves this many lengths into the turn, and the rider looks this far into it, rad.
const INTO_TURN: f64 = 0.15;
const LOOK_INTO_TURN: f64 = 0.07;
/// The share of a rider's hanging off that the view leaves out, or the machine would slide out of it.
const HANG_IGNORED: f64 = 0.6;
/// The rider looks this far below the way ahead, rad, to have the bars in view.
const RIDER_DIP: f64 = 0.26;
/// From a cockpit the view is narrower and does not change with speed, so that the instruments can be read. Both rad.
const COCKPIT_DIP: f64 = 0.11;
const COCKPIT_FOV: f64 = 1.05;
/// How far a driver leans to look straight back, m.
const LEAN: f64 = 0.35;
/// A turned view swings back once it has been left alone this long, s.
const RECENTER_AFTER: f64 = 1.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CameraMode {
    #[default]
    Chase,
    /// From the rider's eyes, which may be in a cockpit.
    Rider,
    Orbit,
}

impl CameraMode {
    pub fn next(self) -> Self {
        match self {
            Self::Chase => Self::Rider,
            Self::Rider => Self::Orbit,
            Self::Orbit => Self::Chase,
        }
    }
}

/// What the camera follows, in the world frame.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub position: DVec3,
    /// World from body (x forward, y left, z up).
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub eye: DVec3,
    /// The vehicle's length, m.
    pub size: f64,
    /// Against gravity, unit. On a tilt table the view turns with it, so that it is the table that is seen to tilt.
    pub up: DVec3,
    /// It leans into its turns.
    pub is_single_track: bool,
}

impl Subject {
    /// Between a value for short vehicles and one for long ones.
    fn suited(&self, [short, long]: [f64; 2]) -> f64 {
        short + (long - short) * ((self.size - LENGTHS[0]) / (LENGTHS[1] - LENGTHS[0])).clamp(0.0, 1.0)
    }

    /// How fast `speed` is for it, 0 to 1.
    fn haste(&self, speed: f64) -> f64 {
        (speed / if self.is_single_track { NARROW_FAST } else { self.suited(FAST) }).min(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub position: DVec3,
    /// World from camera; the camera looks along its -z, with its +y up.
    pub rotation: DQuat,
    /// Vertical field of view, rad.
    pub fov: f64,
}

#[derive(Clone, Debug)]
pub struct Camera {
    mode: CameraMode,
    has_cockpit: bool,
    /// How far the person has turned the view: left and down, rad.
    yaw: f64,
    pitch: f64,
    zoom: f64,
    /// Since the person last turned it, s.
    untouched: f64,
    /// None until the first shot, and after a cut.
    follow: Option<Follow>,
}

/// The subject's motion with the bumps taken out.
#[derive(Clone, Copy, Debug)]
struct Follow {
    heading: f64,
    /// The slope along the heading, rad, positive uphill.
    climb: f64,
    /// The height of the focus, m.
    height: f64,
    speed: f64,
    /// The share of the wanted distance that is free of obstacles.
    reach: f64,
    /// Of a single track, rad, left positive.
    lean: f64,
    /// From the subject's position to the eye, m.
    head: DVec3,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            mode: CameraMode::Chase,
            has_cockpit: false,
            yaw: 0.0,
            pitch: 0.0,
            zoom: 1.0,
            untouched: 0.0,
            follow: None,
        }
    }
}

impl Camera {
    pub fn mode(&self) -> CameraMode {
        self.mode
    }

    /// How far the view from the seat looks below the way ahead, rad; 0 for the others.
    pub fn dip(&self) -> f64 {
        match self.mode {
            CameraMode::Rider if self.has_cockpit => COCKPIT_DIP,
            CameraMode::Rider => RIDER_DIP,
            CameraMode::Chase | CameraMode::Orbit => 0.0,
        }
    }

    pub fn set_mode(&mut self, mode: CameraMode) {
        // The orbit camera opens on a three-quarter view, which shows the force arrows best.
        let yaw = if mode == CameraMode::Orbit { -2.4 } else { 0.0 };
        *self = Self { mode, yaw, zoom: self.zoom, has_cockpit: self.has_cockpit, ..Self::default() };
    }

    /// A vehicle with a cockpit is first seen from it, and any other from behind. Among those alike, the choice stays.
    pub fn set_cockpit(&mut self, has_cockpit: bool) {
        if std::mem::replace(&mut self.has_cockpit, has_cockpit) != has_cockpit {
            self.set_mode(if has_cockpit { CameraMode::Rider } else { CameraMode::Chase });
        }
    }

    /// Turns the view further left and further down, rad.
    pub fn orbit(&mut self, yaw: f64, pitch: f64) {
        if yaw.is_finite() && pitch.is_finite() {
            self.yaw = wrap_angle(self.yaw + wrap_angle(yaw));
            self.pitch = (self.pitch + pitch).clamp(-0.6, 1.1);
            self.untouched = 0.0;
        }
    }

    pub fn zoom(&mut self, factor: f64) {
        if factor > 0.0 {
            self.zoom = (self.zoom * factor).clamp(0.5, 8.0);
        }
    }

    /// Forgets the past, after the subject has jumped.
    pub fn cut(&mut self) {
        self.follow = None;
    }

    /// After a jump within one scene. The orbit camera goes on looking the same way.
    pub fn cut_short(&mut self) {
        if self.mode != CameraMode::Orbit {
            self.cut();
        }
    }

    /// The view, `seconds` of the viewer's time after the last one.
    pub fn shoot(&mut self, subject: &Subject, world: &World, seconds: f64) -> Shot {
        self.untouched += seconds;
        if self.mode != CameraMode::Orbit && self.untouched > RECENTER_AFTER {
            let kept = 1.0 - lag(seconds, 0.35) * (2.0 * (self.untouched - RECENTER_AFTER)).min(1.0);
            (self.yaw, self.pitch) = (self.yaw * kept, self.pitch * kept);
        }
        let is_cut = self.follow.is_none();
        let mut follow = self.followed(subject, seconds);
        let shot = match self.mode {
            CameraMode::Rider if self.has_cockpit => self.cockpit_shot(&follow, subject, world),
            CameraMode::Rider => self.seat_shot(&follow, subject, world),
            _ => self.outside_shot(&mut follow, subject, world, if is_cut { 1.0 } else { lag(seconds, 0.5) }),
        };
        self.follow = Some(follow);
        shot
    }

    fn followed(&self, subject: &Subject, seconds: f64) -> Follow {
        let forward = subject.rotation * DVec3::X;
        // In a slide the view leans toward the direction of travel; in reverse it stays behind the vehicle.
        let travel = if subject.velocity.dot(forward) > 0.0 { subject.velocity } else { -subject.velocity };
        let aim = forward + travel.clamp_length_max(6.0) * if self.mode == CameraMode::Rider { 0.0 } else { 0.1 };
        let (heading, climb) = (libm::atan2(aim.y, aim.x), libm::asin(forward.z.clamp(-1.0, 1.0)));
        let (height, speed) = (subject.position.z, subject.velocity.length());
        let (lean, head) = (
            if subject.is_single_track { lean(subject.rotation, subject.up) } else { 0.0 },
            subject.eye - subject.position,
        );
        // A tumbling vehicle has no heading worth following: the view holds still and watches.
        let upright = (((subject.rotation * DVec3::Z).z - if subject.is_single_track { 0.2 } else { 0.5 }) / 0.25)
            .clamp(0.0, 1.0);
        let Some(mut follow) = self.follow else {
            return Follow { heading, climb, height, speed, reach: 1.0, lean: upright * lean, head };
        };

        let (turning, nodding) = match self.mode {
            // Any more lag, and the cabin would swim around the driver.
            CameraMode::Rider if self.has_cockpit => (0.015, 0.12),
            CameraMode::Rider => (0.06, 0.25),
            _ => (0.3, 0.7),
        };
        if self.mode != CameraMode::Orbit {
            follow.heading += upright * wrap_angle(heading - follow.heading) * lag(seconds, turning);
        }
        follow.climb += (upright * climb - follow.climb) * lag(seconds, nodding);
        let slack = 0.35 * subject.size;
        follow.height += (height - follow.height) * lag(seconds, 0.14);
        follow.height = follow.height.clamp(height - slack, height + slack);
        follow.speed += (speed - follow.speed) * lag(seconds, 0.8);
        follow.lean += (upright * lean - follow.lean) * lag(seconds, 0.3);
        // A neck takes up a weave and the frame's shaking.
        follow.head = if subject.is_single_track { follow.head.lerp(head, lag(seconds, 0.06)) } else { head };
        follow
    }

    fn seat_shot(&self, follow: &Follow, subject: &Subject, world: &World) -> Shot {
        let heading = follow.heading + self.yaw + LOOK_INTO_TURN * follow.lean;
        let direction = direction(heading, RIDER_DIP + self.pitch - 0.85 * follow.climb);
        let fov = 1.31 + 0.08 * subject.haste(follow.speed);
        let left = subject.rotation * DVec3::Y;
        let hang = if subject.is_single_track { HANG_IGNORED * follow.head.dot(left) } else { 0.0 };
        let eye = subject.position + follow.head - left * hang;
        Shot { position: clearance::above_ground(world, eye), rotation: facing(direction, subject.up), fov }
    }

    fn cockpit_shot(&self, follow: &Follow, subject: &Subject, world: &World) -> Shot {
        let direction = direction(follow.heading + self.yaw, COCKPIT_DIP + self.pitch - follow.climb);
        // Whoever looks back leans toward the middle, to see past their own headrest.
        let left = subject.rotation * DVec3::Y;
        let lean = (subject.position - subject.eye).dot(left).clamp(-LEAN, LEAN) * (1.0 - libm::cos(self.yaw)) / 2.0;
        let position = clearance::just_above_ground(world, subject.eye + left * lean);
        Shot { position, rotation: facing(direction, subject.up), fov: COCKPIT_FOV }
    }

    /// `ease` is the share by which the camera moves back out once an obstacle has passed.
    fn outside_shot(&self, follow: &mut Follow, subject: &Subject, world: &World, ease: f64) -> Shot {
        let is_chase = self.mode == CameraMode::Chase;
        let (haste, climb) = if is_chase { (subject.haste(follow.speed), follow.climb) } else { (0.0, 0.0) };
        let focus = subject.position.with_z(follow.height.max(subject.position.z - 0.2 * subject.size));
        let (height, distance) = if is_chase { (CHASE_HEIGHT, CHASE_DISTANCE) } else { (ORBIT_HEIGHT, ORBIT_DISTANCE) };
        let ((height, distance), elevation, widening, backing) = match subject.is_single_track {
            // A narrow machine would dwindle in the widening view, so the camera closes in on it.
            true => (if is_chase { NARROW_CHASE } else { NARROW_ORBIT }, NARROW_ELEVATION, 0.26, -0.14),
            false => ((subject.suited(height), subject.suited(distance)), subject.suited(CHASE_ELEVATION), 0.16, 0.12),
        };
        let inward = direction(follow.heading + FRAC_PI_2, 0.0) * if is_chase { INTO_TURN * follow.lean } else { 0.0 };
        let focus = focus + (DVec3::Z * height + inward) * subject.size;
        let distance = distance * subject.size * self.zoom * (1.0 + backing * haste);
        let elevation = elevation + self.pitch - 0.7 * climb * libm::cos(self.yaw);
        let elevation = elevation.clamp(-0.35, 1.45);
        let wanted = focus - direction(follow.heading + self.yaw, elevation) * distance;

        let (away, distance) = (clearance::above_ground(world, wanted) - focus).normalize_and_length();
        let free = clearance::free_distance(world, focus, away, distance) / distance;
        follow.reach = free.min(follow.reach + (free - follow.reach) * ease);
        let position = clearance::above_ground(world, focus + away * distance * follow.reach);

        let rotation = facing((focus - position).normalize_or(-away), subject.up);
        let lift = DQuat::from_rotation_x(if is_chase { CHASE_LIFT } else { 0.0 });
        Shot { position, rotation: rotation * lift, fov: 0.96 + widening * haste }
    }
}

/// The unit vector with a `heading` (counterclockwise from east) that points `dip` below the horizon, rad.
fn direction(heading: f64, dip: f64) -> DVec3 {
    let dip = dip.clamp(-1.5, 1.5);
    DVec3::new(libm::cos(heading) * libm::cos(dip), libm::sin(heading) * libm::cos(dip), -libm::sin(dip))
}

/// World from camera, for a camera that looks along the unit vector `direction` with a level horizon.
fn facing(direction: DVec3, up: DVec3) -> DQuat {
    let right = direction.cross(up).normalize_or(direction.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(right, right.cross(direction), -direction))
}
