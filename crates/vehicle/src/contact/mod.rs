//! Contact of wheels, spheres and capsules with the ground and with the short list of nearby obstacles.

mod core;
mod hard;
mod hull;
mod search;
mod sharp;
mod soil;
mod tread;
mod wheel;
mod yielding;

pub use core::{Approach, Core};
pub use search::Surroundings;
pub use soil::{Footing, Sunk, earth};

use crate::state::State;
use glam::DVec3;
use skidpad_multibody::Row;
use skidpad_tire::Carcass;
use skidpad_world::{Nearby, SurfaceId};

pub const MOST_CONTACTS: usize = 48;

/// What on the vehicle touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Wheel(u8),
    /// A shape, and which of its parts: either end, or the length between them.
    Shape(u8, u8),
}

/// A contact lasts from step to step, since it remembers its side, its carcass and its force.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub owner: Owner,
    /// An obstacle's id; none for the ground's field.
    pub obstacle: Option<u32>,
    pub surface: Option<SurfaceId>,
    pub approach: Approach,
    pub carcass: Carcass,
    /// Through the hull or the rim, N, in world axes.
    pub hard_force: DVec3,
}

/// A contact that is, or within this step may be, pressed against something rigid.
#[derive(Clone, Copy, Debug)]
pub struct Hard {
    /// Its place in the new state's contacts.
    pub contact: usize,
    body: usize,
    /// m; negative while there is a gap.
    pub depth: f64,
    pub friction: f64,
    /// What it asks along the normal, of ground that stands still.
    normal: Row,
    /// The ways in which friction acts. The second is longer by `across`, which makes its circle an ellipse.
    tangents: [DVec3; 2],
    across: f64,
    /// The first of its three rows.
    row: usize,
}

impl Contact {
    #[inline]
    pub fn new(owner: Owner, obstacle: Option<u32>, surface: Option<SurfaceId>, approach: Approach) -> Self {
        Self { owner, obstacle, surface, approach, carcass: Carcass::default(), hard_force: DVec3::ZERO }
    }

    /// Of what is touched, m/s.
    #[inline]
    pub(crate) fn velocity_among(&self, nearby: &Nearby) -> DVec3 {
        let obstacle = self.obstacle.and_then(|id| nearby.obstacles.iter().rfind(|obstacle| obstacle.id == id));
        obstacle.map_or(DVec3::ZERO, |obstacle| obstacle.velocity)
    }
}

impl State {
    /// The hard force that this state had where `contact` is.
    pub(crate) fn force_before(&self, contact: &Contact) -> DVec3 {
        let same = self.contacts_of(contact.owner).filter(|old| old.obstacle == contact.obstacle);
        same.filter(|old| old.approach.normal.dot(contact.approach.normal) > 0.9)
            .map(|old| old.hard_force)
            .next()
            .unwrap_or_default()
    }

    pub(crate) fn contacts_of(&self, owner: Owner) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(move |contact| contact.owner == owner)
    }
}
