//! The state of a pedestrian.

use crate::Member;
use crate::atlas::{Atlas, Tread, WALKER_RADIUS};
use crate::driver::Driver;
use crate::vehicle::Presence;
use glam::{DVec2, DVec3};
use skidpad_road::{User, UserId};
use skidpad_spec::Random;

/// Vehicles wait until a walker is this far past their ribbon, m.
const CLEARANCE: f64 = WALKER_RADIUS + 0.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Walker {
    pub presence: Presence,
    pub life: u32,
    pub dice: Random,
    pub path: usize,
    pub is_forward: bool,
    /// Of the point of the path that is abreast, m.
    pub along: f64,
    pub position: DVec3,
    /// The way that it faces; unit.
    pub direction: DVec2,
    pub speed: f64,
    pub travel: f64,
    /// For the crossing that it is on; otherwise 0.
    pub ticket: u64,
    /// It has yet to step off the curb.
    pub is_waiting: bool,
    /// How long it has been held up, s.
    pub held: f32,
}

impl Walker {
    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub fn leave(&mut self, presence: Presence) {
        *self = Self { presence, life: self.life, dice: self.dice, ..Self::default() };
    }

    /// How far it has come on its path, m.
    pub fn progress(&self, atlas: &Atlas) -> f64 {
        if self.is_forward { self.along } else { atlas.paths[self.path].length - self.along }
    }

    /// If it holds a ticket for that crossing and is not yet past that span of it: the progress at which it will be.
    pub fn claim(&self, atlas: &Atlas, crosswalk: usize, span: [f64; 2]) -> Option<f64> {
        let path = &atlas.paths[Some(self.path).filter(|_| self.ticket != 0)?];
        let until = if self.is_forward { span[1] } else { path.length - span[0] } + CLEARANCE;
        (matches!(path.tread, Tread::Crosswalk(it, _) if it == crosswalk) && self.progress(atlas) < until)
            .then_some(until)
    }

    pub fn member(&self, driver: &Driver, index: usize) -> Member {
        let Self { position, direction, speed, travel, life, .. } = *self;
        let (id, kind, size) = (UserId::Traffic(index), driver.kind, driver.size);
        let user = User { id, kind, position, direction, speed, acceleration: 0.0, size, signal: None };
        Member { user, look: driver.look, braking: 0.0, travel, pitch: 0.0, roll: 0.0, curvature: 0.0, life }
    }

    pub fn numbers(&self) -> [f64; 6] {
        [self.position.x, self.position.y, self.speed, self.path as f64, self.ticket as f64, self.dice.number()]
    }
}
