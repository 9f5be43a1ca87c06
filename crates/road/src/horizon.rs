//! Where a vehicle is on the lane graph, and the way that it will most likely go: what a navigation system knows.

use crate::{LaneId, LanePoint, Leg, Network, RoadId, Side, Station, StripKind, Turn, Way, angle_between};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;

/// A vehicle has left its lane when its middle is this far over the edge, m; in a junction, `CUTTING`.
const STRAYING: f64 = 0.3;
const CUTTING: f64 = 1.5;
/// The way is kept this far behind the vehicle, m.
const BEHIND: f64 = 20.0;
/// A turn signal speaks of a junction that is no farther away than this, m.
const SIGNAL_REACH: f64 = 120.0;
/// A loop of tiny lanes would never fill the reach.
const MOST_LEGS: usize = 1000;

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
    /// The goal's distance on the way, if that leads there.
    arrival: Option<f64>,
    signal: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instruction {
    pub action: Action,
    /// From the vehicle, m.
    pub distance: f64,
    pub onto: Option<RoadId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Turn(Turn),
    /// At a fork.
    Keep(Side),
    Arrive,
}

impl Horizon {
    /// The way reaches at least this far ahead, or to a dead end, m.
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

    /// The goal's distance on the way, if that leads there.
    pub fn arrival(&self) -> Option<f64> {
        self.arrival.filter(|_| self.way.is_some())
    }

    /// From the next update on, the way is the route to `goal`, found again whenever the vehicle leaves it.
    pub fn head_for(&mut self, goal: Option<LanePoint>) {
        (self.goal, self.way) = (goal, None);
    }

    /// The driver means to go this way, is `distance` along it, and will reach the goal at `arrival`.
    pub fn expect(&mut self, way: &Arc<Way>, distance: f64, arrival: Option<f64>) {
        (self.way, self.distance, self.arrival) = (Some(way.clone()), distance, arrival);
    }

    /// Follows a vehicle that is at `position`, faces the unit `direction` and has a turn signal on or not.
    pub fn update(&mut self, network: &Network, position: DVec3, direction: DVec2, signal: Option<Side>) {
        if !self.keeps_up(network, position, direction) {
            self.start_anew(network, position, direction);
        }
        let is_new_signal = std::mem::replace(&mut self.signal, signal) != signal;
        let Some(way) = self.way.as_mut() else { return };
        if is_new_signal && self.arrival.is_none() {
            Arc::make_mut(way).forget_after(self.distance);
        }
        while way.end() < self.distance + Self::REACH && way.legs().len() < MOST_LEGS {
            let is_meant = || way.end() < self.distance + SIGNAL_REACH && !turns(network, way, self.distance);
            let Some(leg) = onward(network, way, signal.filter(|_| is_meant())) else { break };
            let way = Arc::make_mut(way);
            way.forget_before(self.distance - BEHIND);
            way.push(leg);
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
        self.arrival = route.as_ref().map(Way::end);
        let way = route.unwrap_or_else(|| Way::from_iter([Leg::onward(network, here)]));
        (self.distance, self.offset) = way.locate(network, position.xy(), 0.0);
        self.way = Some(Arc::new(way));
    }

    /// The next thing that its driver must do to reach the goal, if the way leads there.
    pub fn instruction(&self, network: &Network) -> Option<Instruction> {
        let (way, arrival) = (self.way()?, self.arrival?);
        let legs = way.legs_from(self.distance);
        let ahead = legs.iter().enumerate().take_while(|(_, (start, _))| *start < arrival);
        let found = ahead.filter_map(|(index, &(start, leg))| {
            let before = index.checked_sub(1).map(|index| legs[index].1.lane).filter(|_| leg.from == 0.0);
            let usual = before.and_then(|before| likeliest(network, before, None));
            let action = match network.lane(leg.lane).turn {
                Turn::Straight => Action::Keep(fork(network, usual?, leg.out_of.unwrap_or(leg.lane))?),
                turn => Action::Turn(turn),
            };
            let onto = legs[index..].iter().map(|(_, leg)| network.lane(leg.lane)).find(|it| it.junction.is_none());
            Some(Instruction { action, distance: (start - self.distance).max(0.0), onto: onto.map(|it| it.strip.road) })
        });
        let last = Instruction { action: Action::Arrive, distance: (arrival - self.distance).max(0.0), onto: None };
        found.chain([last]).next()
    }

    /// The numbers that say where it is, for a digest.
    pub fn numbers(&self) -> [f64; 2] {
        [self.distance, self.offset]
    }
}

/// The side to which `taken` leaves `usual`, if they part at all.
fn fork(network: &Network, usual: LaneId, taken: LaneId) -> Option<Side> {
    let ends = [usual, taken].map(|id| network.lane(id).next.first().map_or(id, |&next| next));
    let [usual, taken] = ends.map(|id| (network.lane(id).strip.road, network.lane(id).at(40.0)));
    let is_left = usual.1.direction.perp_dot((taken.1.position - usual.1.position).xy()) > 0.0;
    (usual.0 != taken.0).then_some(if is_left { Side::Left } else { Side::Right })
}

/// Whether the way already takes a turn from `distance` on.
fn turns(network: &Network, way: &Way, distance: f64) -> bool {
    way.legs_from(distance).iter().any(|(_, leg)| network.lane(leg.lane).turn != Turn::Straight)
}

impl Way {
    /// Goes on as straight as it can, until it reaches `distance` or a dead end.
    pub fn extend_to(&mut self, network: &Network, distance: f64) {
        while self.end() < distance && self.legs().len() < MOST_LEGS {
            let Some(leg) = onward(network, self, None) else { break };
            self.push(leg);
        }
    }
}

/// The rest of the way's last lane, or else the likeliest one after it.
fn onward(network: &Network, way: &Way, wish: Option<Side>) -> Option<Leg> {
    let last = way.legs().last()?.1;
    let next = match last.to < network.lane(last.lane).length {
        true => LanePoint { lane: last.lane, along: last.to },
        false => LanePoint { lane: likeliest(network, last.lane, wish)?, along: 0.0 },
    };
    Some(Leg::onward(network, next))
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
