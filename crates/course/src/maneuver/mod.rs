//! Test maneuvers: a robot drives a procedure, instruments log it, and the log gives the metrics.
//!
//! Each kind has one file with its keys, its driving and its measuring. `docs/maneuvers.md` describes them.

mod bench;
mod body;
mod braking;
mod circle;
mod cones;
mod crawl;
mod drawbar;
mod findings;
mod fishhook;
mod lane_change;
mod launch;
mod log;
mod parking;
mod ride;
mod slalom;
mod slope;
mod step;
mod sweep;
mod test;
mod tip_in;
mod two_wheels;

#[cfg(feature = "schema")]
pub mod schema;

pub use findings::{Findings, shown};
pub use test::{Maneuver, Test};

use crate::{Outcome, Sight, Verdict};
use bench::Bench;
use body::Body;
use glam::DVec2;
use log::{SPACING, Sample};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use skidpad_control::{ArcHold, OffArc, Robot, follow};
use skidpad_spec::{Document, Result, suggest};
use skidpad_vehicle::Aim;
use std::fmt::Debug;
use std::ops::Range;

/// No maneuver lasts longer, s, which bounds its log.
pub const LONGEST_TEST: f64 = 1200.0;
/// It runs straight for this long first, s, so that the speed's controller settles.
const LEAD_IN: f64 = 2.0;

type Reader = fn(&Document) -> Result<Box<dyn Spec>>;

const KINDS: [(&str, Reader); 14] = [
    ("constant-radius", read_as::<circle::Keys>),
    ("step-steer", read_as::<step::Keys>),
    ("sine-sweep", read_as::<sweep::Keys>),
    ("lane-change", read_as::<lane_change::Keys>),
    ("slalom", read_as::<slalom::Keys>),
    ("fishhook", read_as::<fishhook::Keys>),
    ("launch", read_as::<launch::Keys>),
    ("braking", read_as::<braking::Keys>),
    ("corner-exit", read_as::<two_wheels::ExitKeys>),
    ("parking", read_as::<parking::Keys>),
    ("tip-in", read_as::<tip_in::Keys>),
    ("ride", read_as::<ride::Keys>),
    ("slope-climb", read_as::<slope::Keys>),
    ("drawbar", read_as::<drawbar::Keys>),
];

/// A scenario's `[maneuver]`, if it has one.
pub fn read(scenario: &Document) -> Result<Option<Box<dyn Spec>>> {
    let Some(table) = scenario.section("maneuver") else { return Ok(None) };
    let names = KINDS.map(|(name, _)| name);
    let Some(kind) = table.get("kind") else {
        return Err(table.error("", format!("this scenario is no maneuver; give `kind`, and {}", suggest("", names))));
    };
    let kind = kind.as_str().unwrap_or_default();
    let unknown = || table.error("kind", format!("there is no such maneuver; {}", suggest(kind, names)));
    let (_, read) = KINDS.into_iter().find(|(name, _)| *name == kind).ok_or_else(unknown)?;
    read(&table).map(Some)
}

fn read_as<T: Spec + DeserializeOwned + 'static>(table: &Document) -> Result<Box<dyn Spec>> {
    Ok(Box::new(table.parse::<T>()?))
}

/// The keys of one kind.
pub trait Spec: Send + Sync {
    /// Fits it to a vehicle. `cones` are the ids of the props that stand at its [`Self::cones`].
    fn prepare(&self, bench: &mut Bench, cones: Range<usize>) -> Result<Box<dyn Procedure>>;

    fn direction(&self) -> Side {
        Side::Left
    }

    fn role(&self) -> Role {
        Role::Drives
    }

    /// In the maneuver's axes, m.
    fn cones(&self, _: &Body) -> Vec<DVec2> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Drives,
    /// It has cones, and its driver gives way to a person who touches a control.
    Demonstrates,
    /// The scenario's own controls drive, and its events end it.
    Measures,
}

/// One go at one kind.
pub trait Procedure: Duplicate + Debug + Send + Sync {
    /// Sets the robot for the steps before the first sample. Left alone, it holds the start's speed.
    fn begin(&self, _: &mut Robot) {}

    /// Works the robot once for each sample. A verdict ends the maneuver.
    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict>;

    /// `log` may have been cut short anywhere.
    fn measure(&self, log: &[Sample], findings: &mut Findings);
}

pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Procedure>;
}

impl<T: Procedure + Clone + 'static> Duplicate for T {
    fn duplicate(&self) -> Box<dyn Procedure> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Procedure> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// Of the first turn.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

const FINISHED: Verdict = Verdict { outcome: Outcome::Finished, cause: None };
const PASSED: Verdict = Verdict { outcome: Outcome::Passed, cause: None };

fn failed(cause: &str) -> Verdict {
    Verdict { outcome: Outcome::Failed, cause: Some(cause.to_owned()) }
}

/// Ends a maneuver that lasts until `end`, s, and in which the vehicle should not spin.
fn until(end: f64, now: &Sample) -> Option<Verdict> {
    if now.is_spinning() { Some(failed("spin")) } else { (now.time >= end).then_some(FINISHED) }
}

/// Steers along the maneuver's axis.
#[derive(Clone, Debug)]
struct Straight {
    body: Body,
    hold: ArcHold,
}

impl Straight {
    fn new(body: &Body) -> Self {
        Self { body: body.clone(), hold: ArcHold::default() }
    }

    fn steer(&mut self, now: &Sample, robot: &mut Robot) {
        let off = OffArc { offset: now.position.y, drift: now.velocity.y, speed: now.speed, yaw_rate: now.yaw_rate };
        if let Some(model) = &self.body.ridden {
            return robot.ride(Aim::Curvature(follow(model, now.speed, off, |_| 0.0)));
        }
        let angle = self.hold.steer(0.0, off, &self.body.handling, SPACING);
        robot.arm.steer(angle * self.body.steering_ratio, self.body.easy_pace(), SPACING);
    }
}

/// The mean speed in `log`, with a remark if it is not the one that the robot was to hold, m/s.
fn put_speed(log: &[Sample], wanted: f64, findings: &mut Findings) {
    let held = crate::signal::mean(&log::column(log, |it| it.speed));
    findings.try_put("test_speed", held, findings::CUT_SHORT);
    if let Some(held) = held.filter(|held| (held / wanted - 1.0).abs() > 0.025) {
        findings.remark(format!("the vehicle held {held:.1} m/s, not {wanted:.1}; lower `start.speed`"));
    }
}
