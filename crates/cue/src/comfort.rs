//! The seat that a headset rides in, and the measures against sickness.
//!
//! The seat stands where the eyes of someone who sits straight would be. The headset adds the head's own motion to it.

mod turning;
mod veil;

pub use turning::Turning;

use crate::{CameraMode, Shot, Subject, clearance, lag, wrap_angle};
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};
use skidpad_world::World;
use std::f64::consts::PI;
use ts_rs::TS;
use turning::Swivel;
use veil::Veil;

/// From outside: how far behind the vehicle and how far above it the seat is, in vehicle lengths. A rider looks
/// over their own head, and the orbit view looks from lower down.
const BEHIND: f64 = 2.1;
const ABOVE: f64 = 0.8;
const ABOVE_IN_ORBIT: f64 = 0.45;
/// The orbit view opens this far around from behind, rad, where the force arrows show best.
const THREE_QUARTERS: f64 = -2.4;
/// Beyond this tilt, rad, a vehicle is going over. A single track leans further than the first.
const OVERTURNED: f64 = 50.0 * PI / 180.0;
const OVERTURNED_SINGLE_TRACK: f64 = 68.0 * PI / 180.0;
/// An overturned vehicle that turns slower than this has come to rest, rad/s.
const AT_REST: f64 = 0.4;
/// Time constants, s: of a rider's neck, of the outside seat's height and of its return from an obstacle.
const NECK: f64 = 0.08;
const HEAVE: f64 = 0.4;
const RETURN: f64 = 0.5;

/// Which measures are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Comfort {
    /// The seat neither pitches nor rolls with the vehicle.
    pub level_seat: bool,
    pub roll_bars: bool,
    /// The view narrows as the vehicle turns faster.
    pub vignette: bool,
    pub turning: Turning,
    /// The view from outside keeps its compass heading.
    pub steady_outside: bool,
    /// Darkness covers rollovers, rewinds and jumps.
    pub fade: bool,
}

/// What is drawn between the eyes and the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct SeatFrame {
    /// From the line of sight, rad: the view is clear up to the first angle, and black from the second on.
    pub aperture: [f64; 2],
    /// 0 clear, 1 black.
    pub fade: f64,
    pub has_roll_bars: bool,
}

#[derive(Clone, Debug)]
pub struct Seat {
    pub comfort: Comfort,
    mode: CameraMode,
    /// None until the first shot, and after a cut.
    follow: Option<Follow>,
    /// What the person has asked to turn, and has not got yet, rad.
    asked: f64,
    veil: Veil,
    has_stepped: bool,
}

#[derive(Clone, Copy, Debug)]
struct Follow {
    swivel: Swivel,
    /// The vehicle's, when it was last upright, rad.
    heading: f64,
    /// How far the person has turned the outside view, rad.
    offset: f64,
    rotation: DQuat,
    time: f64,
    /// From the subject's position to the eye, m.
    head: DVec3,
    height: f64,
    /// The share of the way to the outside seat that is free of obstacles.
    reach: f64,
}

impl Seat {
    pub fn new(comfort: Comfort) -> Self {
        Self { comfort, mode: CameraMode::Rider, follow: None, asked: 0.0, veil: Veil::default(), has_stepped: false }
    }

    /// Forgets the past, after the subject has jumped.
    pub fn cut(&mut self) {
        self.follow = None;
    }

    /// After a jump within one scene. The orbit view goes on looking the same way.
    pub fn cut_short(&mut self) {
        if self.mode != CameraMode::Orbit {
            self.cut();
        }
    }

    /// Asks for an outside view to look further left, rad. It gets there in steps.
    pub fn orbit(&mut self, yaw: f64) {
        if yaw.is_finite() && self.mode != CameraMode::Rider {
            self.asked = wrap_angle(self.asked + wrap_angle(yaw));
        }
    }

    /// Whether the last shot turned by a step, across which nothing may be drawn.
    pub fn has_stepped(&self) -> bool {
        self.has_stepped
    }

    pub fn frame(&self) -> SeatFrame {
        let blink = self.follow.map_or(0.0, |follow| follow.swivel.darkness());
        SeatFrame {
            aperture: self.veil.aperture(),
            fade: if self.comfort.fade { self.veil.darkness().max(blink) } else { blink },
            has_roll_bars: self.comfort.roll_bars && self.mode == CameraMode::Rider,
        }
    }

    /// The seat at the simulated `time`, `seconds` of the viewer's time after the last shot.
    pub fn shoot(&mut self, mode: CameraMode, subject: &Subject, world: &World, time: f64, seconds: f64) -> Shot {
        let (comfort, is_inside) = (self.comfort, mode == CameraMode::Rider);
        if std::mem::replace(&mut self.mode, mode) != mode {
            self.cut();
        }
        let world_from_level = DQuat::from_rotation_arc(DVec3::Z, subject.up);
        let forward = world_from_level.inverse() * subject.rotation * DVec3::X;
        let heading = libm::atan2(forward.y, forward.x);
        let is_cut = self.follow.is_none();
        if is_cut {
            (self.asked, self.veil) = (0.0, Veil::drawn());
        }
        let follow = self.follow.get_or_insert(Follow {
            swivel: Swivel::new(heading),
            heading,
            offset: if mode == CameraMode::Orbit { THREE_QUARTERS } else { 0.0 },
            rotation: subject.rotation,
            time,
            head: subject.eye - subject.position,
            height: subject.position.z,
            reach: 1.0,
        });

        let limit = if subject.is_single_track { OVERTURNED_SINGLE_TRACK } else { OVERTURNED };
        let is_overturned = (subject.rotation * DVec3::Z).dot(subject.up) < libm::cos(limit);
        let per_second = if seconds > 0.0 { 1.0 / seconds } else { 0.0 };
        // The vector part of a small rotation is half its angle.
        let spin = 2.0 * (subject.rotation * follow.rotation.inverse()).xyz().length() * per_second;
        // A tumbling vehicle has no heading worth following.
        let turned = if is_overturned { 0.0 } else { wrap_angle(heading - follow.heading) };
        follow.heading += turned;

        let is_steady = mode == CameraMode::Orbit || (!is_inside && comfort.steady_outside);
        let is_tilted = is_inside && !comfort.level_seat;
        let by_hand = turning::whole_steps(self.asked);
        (self.asked, follow.offset) = (self.asked - by_hand, follow.offset + by_hand);
        let has_snapped = !is_steady && follow.swivel.follow(follow.heading, comfort.turning, seconds);
        self.has_stepped = has_snapped || by_hand != 0.0;

        let seen_rate = match () {
            () if is_steady || !comfort.vignette => 0.0,
            () if is_tilted => spin,
            () => turned * per_second,
        };
        self.veil.narrow(seen_rate, seconds);
        let is_sickening = time < follow.time || (is_inside && is_overturned && spin > AT_REST);
        self.veil.darken(is_sickening && mode != CameraMode::Orbit, seconds);
        (follow.rotation, follow.time) = (subject.rotation, time);

        let facing = follow.swivel.heading() + follow.offset;
        let body = match is_tilted {
            true => DQuat::from_axis_angle(subject.up, facing - follow.heading) * subject.rotation,
            false => world_from_level * DQuat::from_rotation_z(facing),
        };
        let position = if is_inside {
            follow.head = follow.head.lerp(subject.eye - subject.position, lag(seconds, NECK));
            clearance::just_above_ground(world, subject.position + follow.head)
        } else {
            let above = if mode == CameraMode::Orbit { ABOVE_IN_ORBIT } else { ABOVE };
            follow.outside(subject, body * DVec3::new(-BEHIND, 0.0, above) * subject.size, world, seconds)
        };
        let body_from_camera = DQuat::from_mat3(&DMat3::from_cols(DVec3::NEG_Y, DVec3::Z, DVec3::NEG_X));
        // The headset has a field of view of its own.
        Shot { position, rotation: body * body_from_camera, fov: PI / 2.0 }
    }
}

impl Follow {
    /// As near as it can be to `offset` from the vehicle.
    fn outside(&mut self, subject: &Subject, offset: DVec3, world: &World, seconds: f64) -> DVec3 {
        let (height, slack) = (subject.position.z, 0.35 * subject.size);
        self.height += (height - self.height) * lag(seconds, HEAVE);
        self.height = self.height.clamp(height - slack, height + slack);
        let focus = subject.position + DVec3::Z * 0.2 * subject.size;
        let wanted = subject.position.with_z(self.height) + offset;
        let (away, distance) = (clearance::above_ground(world, wanted) - focus).normalize_and_length();
        let free = clearance::free_distance(world, focus, away, distance) / distance;
        self.reach = free.min(self.reach + (free - self.reach) * lag(seconds, RETURN));
        clearance::above_ground(world, focus + away * distance * self.reach)
    }
}
