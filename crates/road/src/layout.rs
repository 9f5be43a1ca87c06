//! What a reader or a builder hands over to make a network of.

use crate::{Crossing, Cubics, Post, Road, RoadId, Rule, Sign, Signal};
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The side that traffic keeps to.
    pub side: Side,
    pub roads: Vec<Road>,
    pub junctions: Vec<Junction>,
    /// Between roads, and between the sections of one road.
    pub joins: Vec<Join>,
    pub controls: Vec<Control>,
    pub signals: Vec<Signal>,
    pub signs: Vec<Sign>,
    pub crossings: Vec<Crossing>,
    /// Street lamps.
    pub lamps: Vec<Post>,
}

impl Layout {
    /// Moves all of it.
    pub fn shift(&mut self, by: DVec3) {
        for road in &mut self.roads {
            road.plan.shift(by.truncate());
            if road.elevation.0.is_empty() {
                road.elevation = Cubics::constant(0.0);
            }
            road.elevation.0.iter_mut().for_each(|piece| piece.terms[0] += by.z);
        }
        self.junctions.iter_mut().flat_map(|junction| &mut junction.outline).for_each(|corner| *corner += by);
        self.posts_mut().for_each(|post| post.position += by);
    }

    pub(crate) fn posts_mut(&mut self) -> impl Iterator<Item = &mut Post> {
        let heads = self.signals.iter_mut().flat_map(|signal| &mut signal.heads);
        self.signs.iter_mut().map(|sign| &mut sign.post).chain(heads).chain(&mut self.lamps)
    }
}

#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    /// 1 for the left, as `t` and curvature have it.
    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JunctionId(pub usize);

/// The roads that lead through it say so themselves.
#[derive(Clone, Debug, Default)]
pub struct Junction {
    /// What its file calls it, for messages.
    pub label: String,
    /// Around its paving, counterclockwise and in one plane with its roads. Empty if those are all the paving it has.
    pub outline: Vec<DVec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StripId {
    pub road: RoadId,
    pub section: usize,
    /// 1, 2, … to the left and -1, -2, … to the right.
    pub number: i32,
}

/// By `s`, whichever way traffic goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Start,
    Finish,
}

/// Two strips that meet, in either order. It links their lanes if traffic leaves one there and enters the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join(pub [(StripId, End); 2]);

/// A line across a strip, at which its traffic obeys a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    pub strip: StripId,
    pub s: f64,
    pub rule: Rule,
}
