//! What the navigation system and the dialog tasks' display show.

use crate::run::Run;
use crate::words::Words;
use serde::Serialize;
use skidpad_road::{Action, Side, Turn};
use ts_rs::TS;

pub(crate) use skidpad_sim::BLINK;
/// The route is given this far ahead, with points this far apart, m.
const SHOWN: f64 = 500.0;
const SPACING: f64 = 5.0;
/// Traffic and turns leave this share of the limit.
const USUAL_PACE: f64 = 0.8;

#[derive(Clone, Debug, Serialize, TS)]
pub struct NavigationFrame {
    /// Show it and `onto` as text.
    pub destination: String,
    /// A lesson's goal cannot be called off.
    pub is_own: bool,
    /// The next thing to do, and how far off that is, m.
    pub instruction: Direction,
    pub distance: f64,
    /// The street's name, or nothing.
    pub onto: String,
    /// To the destination, m and s.
    pub remaining: f64,
    pub time_left: f64,
    /// From the vehicle on: east and north, m.
    pub route: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Back,
    KeepLeft,
    KeepRight,
    Arrive,
    /// The vehicle is on no lane, or faces against it.
    OffRoad,
    /// No road leads there from this lane.
    NoRoute,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DialogFrame {
    /// Show all of these as text.
    pub task: String,
    pub title: String,
    pub options: Vec<String>,
    pub cursor: usize,
    /// The option at the cursor has just been chosen, wrongly.
    pub is_wrong: bool,
    /// The index of the step, and their number.
    pub step: [usize; 2],
}

impl NavigationFrame {
    pub(crate) fn of(run: &Run) -> Option<Self> {
        let (destination, network) = (run.state.destination.as_ref()?, run.stage.world.roads());
        let horizon = &run.sim.roadway(run.stage.ridden).horizon;
        let lost = Self {
            destination: destination.title.clone(),
            is_own: destination.is_own(),
            instruction: if horizon.way().is_some() { Direction::NoRoute } else { Direction::OffRoad },
            distance: 0.0,
            onto: String::new(),
            remaining: 0.0,
            time_left: 0.0,
            route: Vec::new(),
        };
        let Some(((way, arrival), next)) = horizon.way().zip(horizon.arrival()).zip(horizon.instruction(network))
        else {
            return Some(lost);
        };
        let remaining = (arrival - horizon.distance).max(0.0);
        let seconds = way.legs_from(horizon.distance).iter().map(|&(start, leg)| {
            let length = (start + leg.to - leg.from).min(arrival) - start.max(horizon.distance);
            length.max(0.0) / (USUAL_PACE * network.lane(leg.lane).pace(leg.from))
        });
        let point = |index: u32| way.at(network, horizon.distance + (f64::from(index) * SPACING).min(remaining));
        let count = (remaining.min(SHOWN) / SPACING).ceil() as u32;
        Some(Self {
            instruction: match next.action {
                Action::Turn(Turn::Left) => Direction::Left,
                Action::Turn(Turn::Right) => Direction::Right,
                Action::Turn(_) => Direction::Back,
                Action::Keep(Side::Left) => Direction::KeepLeft,
                Action::Keep(Side::Right) => Direction::KeepRight,
                Action::Arrive => Direction::Arrive,
            },
            distance: next.distance,
            onto: next.onto.map(|road| network.road(road).name.clone()).unwrap_or_default(),
            remaining,
            time_left: seconds.sum(),
            route: (0..=count).map(|index| point(index).position.truncate().into()).collect(),
            ..lost
        })
    }
}

impl DialogFrame {
    pub(crate) fn of(run: &Run, words: &Words) -> Option<Self> {
        let view = run.state.referee.attempt()?.dialog()?;
        Some(Self {
            task: words.in_units(view.task),
            title: view.title.to_owned(),
            options: view.options.to_vec(),
            cursor: view.cursor,
            is_wrong: view.is_wrong,
            step: view.step,
        })
    }
}
