//! Signals, signs and crossings.

use crate::RoadId;
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SignalId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CrossingId(pub usize);

/// Where something stands beside a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// Its foot.
    pub position: DVec3,
    /// In which its readers travel, rad. A lamp reaches out this way.
    pub heading: f64,
}

/// What holds at a line across a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Signal(SignalId),
    Stop,
    Yield,
}

/// Lights that all show the same.
#[derive(Clone, Debug)]
pub struct Signal {
    pub timing: Timing,
    pub heads: Vec<Post>,
    pub is_for_walkers: bool,
}

/// A fixed program, so that what a signal shows is a function of time alone. In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub cycle: f64,
    /// When it first turns green.
    pub start: f64,
    pub green: f64,
    /// For walkers, the time to finish crossing.
    pub amber: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Green,
    Amber,
    Red,
}

impl Timing {
    /// What it shows at a time, and for how much longer, s.
    pub fn at(&self, time: f64) -> (Aspect, f64) {
        let since = (time - self.start).rem_euclid(self.cycle);
        if since < self.green {
            (Aspect::Green, self.green - since)
        } else if since < self.green + self.amber {
            (Aspect::Amber, self.green + self.amber - since)
        } else {
            (Aspect::Red, self.cycle - since)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sign {
    pub post: Post,
    pub kind: SignKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SignKind {
    /// The number on it, in the place's own unit.
    SpeedLimit(u16),
    Stop,
    Yield,
    NoEntry,
    Crossing,
    BendLeft,
    BendRight,
    /// A place's name or a direction.
    Text(String),
}

/// Where people cross a road, square to it, from one sidewalk to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub road: RoadId,
    /// Of its middle.
    pub s: f64,
    /// Along the road, m.
    pub width: f64,
    /// The walkers' own. Without one, vehicles give way to them.
    pub signal: Option<SignalId>,
}
