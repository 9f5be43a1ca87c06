//! Where a vehicle is on the lane graph, and the way that it will most likely go: what a navigation system knows.

use crate::lane::angle_between;
use crate::{LaneId, LanePoint, Leg, Network, Side, Station, StripKind, Turn, Way};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;

/// A vehicle has left its lane when its middle is this far over the edge, m; in a junction, `CUTTING`.
const STRAYING: f64 = 0.3;
const CUTTING: f64 = 1.5;
/// The way is kept this far behind the vehicle, m.
const BEHIND: f64 = 20.0;
/// A turn signal speaks of a junction that is no farther away than this, m.
const SIGNAL_REACH: f64 = 120.0;

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Horizon {
    /// None off the roads.
    way: Option<Arc<Way>>,
    /// Of the vehicle, on the way, m.
    pub distance: f64,
    /// To the left of the way, m.
    pub offset: f64,
    goal: Option<LanePoint>,
    /// The way ends at the goal.
    is_routed: bool,
    signal: Option<Side>,
}

impl Horizon {
    /// Without a goal, the way reaches this far ahead, or to a dead end, m.
    pub const REACH: f64 = 1000.0;

    pub fn way(&self) -> Option<&Way> {
        self.way.as_deref()
    }

    pub fn point(&self) -> Option<LanePoint> {
        Some(self.way()?.point(self.distance))
    }

    /// The station so many meters ahead, if the way reaches that far.
    pub fn ahead(&self, network: &Network, meters: f64) -> Option<Station> {
        let way = self.way().filter(|way| self.distance + meters <= way.end())?;
        Some(way.at(network, self.distance + meters))
    }

    pub fn goal(&self) -> Option<LanePoint> {
        self.goal
    }

    /// Whether there is a goal, and the way leads to it.
    pub fn is_routed(&self) -> bool {
        self.is_routed && self.way.is_some()
    }

    /// From the next update on, the way is the route to `goal`, found again whenever the vehicle leaves it.
    pub fn head_for(&mut self, goal: Option<LanePoint>) {
        (self.goal, self.way) = (goal, None);
    }

    /// The vehicle goes exactly this way, from its start, until it leaves it.
    pub fn follow(&mut self, way: Way) {
        (self.distance, self.goal, self.is_routed) = (way.start(), Some(way.point(way.end())), true);
        self.way = Some(Arc::new(way));
    }

    /// Follows a vehicle that is at `position`, faces the unit `direction` and has a turn signal on or not.
    pub fn update(&mut self, network: &Network, position: DVec3, direction: DVec2, signal: Option<Side>) {
        if !self.keeps_up(network, position, direction) {
            self.start_anew(network, position, direction);
        }
        let is_new_signal = std::mem::replace(&mut self.signal, signal) != signal;
        let Some(way) = self.way.as_mut().filter(|_| !self.is_routed) else { return };
        if is_new_signal {
            Arc::make_mut(way).forget_after(self.distance);
        }
        while way.end() < self.distance + Self::REACH && way.legs().len() < 1000 {
            let wish =
                signal.filter(|_| way.end() < self.distance + SIGNAL_REACH && !turns(network, way, self.distance));
            let Some(lane) = likeliest(network, way.point(way.end()).lane, wish) else { break };
            let way = Arc::make_mut(way);
            way.forget_before(self.distance - BEHIND);
            way.push(Leg::onward(network, LanePoint { lane, along: 0.0 }));
        }
    }

    fn keeps_up(&mut self, network: &Network, position: DVec3, direction: DVec2) -> bool {
        let Some(way) = &self.way else { return false };
        (self.distance, self.offset) = way.locate(network, position.xy(), self.distance);
        let (station, leg) = (way.at(network, self.distance), way.legs_from(self.distance)[0].1);
        let slack = match (network.lane(leg.lane).junction, leg.out_of) {
            (Some(_), _) => CUTTING,
            // A person changes lanes when it suits them.
            (None, Some(_)) => STRAYING + 0.5 * station.width,
            (None, None) => STRAYING,
        };
        let is_within = station.position.xy().distance(position.xy()) < 0.5 * station.width + slack;
        is_within && station.direction.dot(direction) > 0.5 && (station.position.z - position.z).abs() < 4.0
    }

    fn start_anew(&mut self, network: &Network, position: DVec3, direction: DVec2) {
        let Some(here) = network.lane_at(position, direction, StripKind::Driving) else {
            (self.way, self.offset) = (None, 0.0);
            return;
        };
        // Beside its lane with no better one, it keeps the way that it has.
        if self.point().is_some_and(|it| it.lane == here.lane && (it.along - here.along).abs() < 2.0) {
            return;
        }
        let route = self.goal.and_then(|goal| network.route(here, goal));
        self.is_routed = route.is_some();
        let way = route.unwrap_or_else(|| Way::from_iter([Leg::onward(network, here)]));
        (self.distance, self.offset) = way.locate(network, position.xy(), 0.0);
        self.way = Some(Arc::new(way));
    }

    /// The numbers that say where it is, for a digest.
    pub fn numbers(&self) -> [f64; 2] {
        [self.distance, self.offset]
    }
}

/// Whether the way already takes a turn from `distance` on.
fn turns(network: &Network, way: &Way, distance: f64) -> bool {
    way.legs_from(distance).iter().any(|(_, leg)| network.lane(leg.lane).turn != Turn::Straight)
}

/// The lane after this one that turns as wished, or else turns least.
fn likeliest(network: &Network, id: LaneId, wish: Option<Side>) -> Option<LaneId> {
    let aim = wish.map_or(0.0, |side| side.sign() * std::f64::consts::FRAC_PI_2);
    let misfit = |&next: &LaneId| {
        let lane = network.lane(next);
        let turn = angle_between(lane.at(0.0).direction, lane.at(lane.length.min(60.0)).direction);
        (turn - aim).abs() + if lane.turn == Turn::Back { 10.0 } else { 0.0 }
    };
    network.lane(id).next.iter().copied().min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
}
