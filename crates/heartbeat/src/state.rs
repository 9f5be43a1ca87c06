//! What an agent tells the others of itself. All is in the world's frame, and SI.

use crate::{Bytes, Thing};
use glam::{DQuat, DVec2, DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use skidpad_radio::{Frame, MOST_FRAMES};
use skidpad_road::{Side, User, UserId, UserKind};
use std::sync::Arc;

/// Nothing is farther from the origin, m, nor faster, m/s or rad/s, nor larger, m.
pub(crate) const FARTHEST: f64 = 1e8;
pub(crate) const FASTEST: f64 = 1e5;
const LARGEST: f32 = 200.0;
const MOST_LIMB_BYTES: usize = 4096;
const MOST_THINGS: usize = 1024;
const MOST_WRECKS: usize = 256;

/// An agent at one instant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    /// The instant. [`crate::Guest::report`] sets it.
    pub tick: u64,
    /// The [`Kit::id`] of its vehicle.
    pub kit: u64,
    /// 0 in the shared world, and a number for each other one that a lesson may lead to.
    pub venue: u32,
    /// It changes whenever the agent is put somewhere.
    pub jumps: u32,
    /// Its time stands still or runs back. It is seen, and nobody can hit it.
    pub is_ghost: bool,
    pub kind: UserKind,
    /// Length, width and height.
    pub size: Vec3,
    /// The chassis' center of mass, and its height above the ground.
    pub position: DVec3,
    pub height: f32,
    /// World from chassis.
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    /// Without gravity.
    pub acceleration: Vec3,
    pub dash: Dash,
    /// Where its other bodies are. Only the simulation reads them.
    pub limbs: Bytes,
}

/// What can be seen and heard of how it is driven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dash {
    /// 0 to 1.
    pub throttle: f32,
    pub brake: f32,
    pub engine_load: f32,
    /// -1 to 1, left positive.
    pub steer: f32,
    /// rad/s.
    pub engine_speed: f32,
    /// The fastest that a tire slides, m/s.
    pub slip: f32,
    pub gear: i8,
    /// 1 left, -1 right, 0 off.
    pub signal: i8,
    /// 0 off, 1 low beam, 2 high beam.
    pub lights: u8,
    /// A bit for each of its people who has been thrown off.
    pub thrown: u8,
    pub helmet: bool,
}

/// A vehicle's description, from which any client makes its model. The hub does not read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kit {
    pub id: u64,
    /// Such as "Sedan".
    pub title: String,
    pub bytes: Bytes,
}

/// One of the traffic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passer {
    pub index: u32,
    pub life: u32,
    pub look: u32,
    pub kind: UserKind,
    pub size: Vec3,
    /// The ground under its middle.
    pub position: DVec3,
    pub direction: Vec2,
    pub signal: i8,
    /// Speed, acceleration, braking, travel, pitch, roll and curvature.
    pub motion: [f32; 7],
    pub wrecked: Option<Wrecked>,
}

/// One that has been hit belongs to the agent that hit it last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wrecked {
    pub by: String,
    /// World from design.
    pub origin: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
}

/// All that an agent gives out at a heartbeat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub state: State,
    /// It goes to the hub only when it changes.
    pub kit: Option<Arc<Kit>>,
    /// Sent since its last turn.
    pub frames: Vec<Frame>,
    /// Changed since its last turn.
    pub things: Vec<Thing>,
    /// All that it owns.
    pub wrecks: Vec<Passer>,
}

impl Kit {
    pub fn new(title: &str, bytes: Vec<u8>) -> Self {
        Self { id: xxhash_rust::xxh3::xxh3_64(&bytes), title: crate::wire::plain(title, 60), bytes: Bytes(bytes) }
    }
}

pub(crate) fn is_within(vector: DVec3, most: f64) -> bool {
    vector.abs().cmple(DVec3::splat(most)).all()
}

fn is_size(size: Vec3) -> bool {
    size.cmpge(Vec3::ZERO).all() && size.cmple(Vec3::splat(LARGEST)).all()
}

fn side(signal: i8) -> Option<Side> {
    (signal != 0).then_some(if signal > 0 { Side::Left } else { Side::Right })
}

impl State {
    /// The way that it faces; unit.
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::X
    }

    /// As those on the roads see it.
    pub fn user(&self, id: UserId) -> User {
        let forward = self.forward();
        let direction = forward.truncate().normalize_or(DVec2::X);
        User {
            id,
            kind: self.kind,
            position: self.position - DVec3::Z * f64::from(self.height),
            direction,
            speed: self.velocity.dot(forward),
            acceleration: self.acceleration.truncate().as_dvec2().dot(direction),
            size: self.size.as_dvec3(),
            signal: side(self.dash.signal),
        }
    }

    fn is_sound(&self) -> bool {
        let Dash { throttle, brake, engine_load, steer, engine_speed, slip, .. } = self.dash;
        is_within(self.position, FARTHEST)
            && self.rotation.is_normalized()
            && is_within(self.velocity, FASTEST)
            && is_within(self.spin, FASTEST)
            && self.acceleration.is_finite()
            && is_size(self.size)
            && self.limbs.0.len() <= MOST_LIMB_BYTES
            && [self.height, throttle, brake, engine_load, steer, engine_speed, slip].iter().all(|it| it.is_finite())
    }
}

impl Passer {
    pub fn user(&self) -> User {
        User {
            id: UserId::Traffic(self.index as usize),
            kind: self.kind,
            position: self.position,
            direction: self.direction.as_dvec2().normalize_or(DVec2::X),
            speed: self.motion[0].into(),
            acceleration: self.motion[1].into(),
            size: self.size.as_dvec3(),
            signal: side(self.signal),
        }
    }

    fn is_wreck_of(&self, name: &str) -> bool {
        let is_sound = |it: &Wrecked| {
            it.by == name
                && is_within(it.origin, FARTHEST)
                && is_within(it.velocity, FASTEST)
                && it.rotation.is_normalized()
        };
        self.wrecked.as_ref().is_some_and(is_sound)
            && is_within(self.position, FARTHEST)
            && is_size(self.size)
            && self.size.min_element() > 0.0
            && self.motion.iter().all(|it| it.is_finite())
    }
}

impl Turn {
    /// Why it must not reach the others, if it must not.
    pub(crate) fn check(&self) -> Result<(), String> {
        let name = &self.state.name;
        if self.frames.len() > MOST_FRAMES || self.things.len() > MOST_THINGS || self.wrecks.len() > MOST_WRECKS {
            return Err(format!("`{name}` sent too much in one heartbeat"));
        }
        self.frames.iter().try_for_each(Frame::check)?;
        if self.kit.as_ref().is_some_and(|kit| **kit != Kit::new(&kit.title, kit.bytes.0.clone())) {
            return Err(format!("the vehicle of `{name}` arrived damaged"));
        }
        let is_sound = self.state.is_sound()
            && self.things.iter().all(Thing::is_sound)
            && self.wrecks.iter().all(|wreck| wreck.is_wreck_of(name));
        if is_sound { Ok(()) } else { Err(format!("the state of `{name}` has a number that is out of range")) }
    }
}

/// Whether `point` is within `range` of any of `places`, seen from above.
pub(crate) fn is_near(point: DVec3, places: &[DVec2], range: f64) -> bool {
    places.iter().any(|place| place.distance_squared(point.truncate()) <= range * range)
}
