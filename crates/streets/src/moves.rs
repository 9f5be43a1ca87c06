//! Which lane leads to which through a junction.

use crate::course::{Course, steps};
use crate::form::Slot;
use crate::junction::{Arm, Port};
use glam::DVec2;
use skidpad_road::{Side, angle_between};

/// No car turns more tightly than this, m.
const TIGHTEST: f64 = 4.2;
/// Up to this a move goes straight on, and from this it turns back, rad.
const STRAIGHT: f64 = 0.8;
const BACK: f64 = 2.65;

pub struct Move {
    /// The arms that it comes from and leads to.
    pub arms: [usize; 2],
    pub ports: [Port; 2],
    pub course: Course,
    /// rad, positive to the left.
    pub turn: f64,
    points: Vec<DVec2>,
}

impl Move {
    pub fn new(arms: [usize; 2], ports: [Port; 2], course: Course) -> Self {
        let points = steps(0.0, course.length, 1.5).map(|s| course.at(s).position).collect();
        Self { arms, ports, turn: angle_between(ports[0].pose.direction, ports[1].pose.direction), course, points }
    }

    fn between(arms: [usize; 2], ports: [Port; 2]) -> Option<Self> {
        let tightest = if ports[0].slot == Slot::Bike { 2.5 } else { TIGHTEST };
        let course = Course::link(ports[0].pose, ports[1].pose).filter(|course| course.sharpest() * tightest < 1.0)?;
        Some(Self::new(arms, ports, course))
    }

    pub fn is_straight(&self) -> bool {
        self.turn.abs() < STRAIGHT
    }

    /// Whether it turns across oncoming traffic that keeps to `side`.
    pub fn crosses_over(&self, side: Side) -> bool {
        -side.sign() * self.turn > 0.5
    }

    /// Whether vehicles from two arms would touch.
    pub fn meets(&self, other: &Self) -> bool {
        self.arms[0] != other.arms[0] && self.points.iter().any(|&p| other.comes_within(p, 2.2))
    }

    pub fn comes_within(&self, p: DVec2, distance: f64) -> bool {
        self.points.iter().any(|own| own.distance_squared(p) < distance * distance)
    }
}

/// `leads` says whether one-way streets inside the junction let traffic from one arm reach another.
pub fn moves(arms: &[Arm], side: Side, leads: &dyn Fn(usize, usize) -> bool) -> Vec<Move> {
    let mut moves = Vec::new();
    for (from, arm) in arms.iter().enumerate().filter(|(_, arm)| !arm.entries.is_empty()) {
        let turn = |to: usize| angle_between(-arm.pose.direction, arms[to].pose.direction);
        let mut exits =
            Vec::from_iter((0..arms.len()).filter(|&to| to != from && !arms[to].exits.is_empty() && leads(from, to)));
        if exits.iter().any(|&to| turn(to).abs() < BACK) {
            exits.retain(|&to| turn(to).abs() < BACK);
        }
        // The way on is the straightest of the greatest.
        let misfit = |&to: &usize| turn(to).abs() + if arms[to].rank() < arm.rank() { 0.6 } else { 0.0 };
        let is_on = |&to: &usize| turn(to).abs() < STRAIGHT || exits.len() == 1;
        let onward = exits.iter().copied().filter(is_on).min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        let onward = if arm.street.is_roundabout {
            exits.iter().copied().find(|&to| arms[to].street.is_roundabout).or(onward)
        } else {
            onward
        };
        let link = |to: usize, lane: usize, target: usize| {
            Move::between([from, to], [arm.entries[lane], arms[to].exits[target]])
        };
        // Lanes are counted from the middle of the road, so the curb's is the last.
        let (count, first) = (arm.entries.len(), moves.len());
        for &to in &exits {
            let targets = arms[to].exits.len();
            if Some(to) == onward {
                let (pairs, spare) = (count.min(targets), count.abs_diff(targets));
                let pair = |shift: usize, index: usize| {
                    if count > targets { (index + shift, index) } else { (index, index + shift) }
                };
                let sidestep = |&shift: &usize| {
                    let (a, b) = (arm.entries[pair(shift, 0).0].pose, arms[to].exits[pair(shift, 0).1].pose);
                    (a.direction + b.direction).perp_dot(b.position - a.position).abs()
                };
                // Where a road only gains or loses a lane, it is the one at the curb.
                let shifts = 0..=if arms.len() == 2 { 0 } else { spare };
                let shift = shifts.min_by(|a, b| sidestep(a).total_cmp(&sidestep(b))).unwrap_or(0);
                moves.extend(
                    (0..pairs).map(|index| pair(shift, index)).filter_map(|(lane, target)| link(to, lane, target)),
                );
            } else {
                // Arms are counterclockwise, so those before the way on lie to the right.
                let order = |to: usize| (to + arms.len() - from) % arms.len();
                let is_right = onward.map_or(turn(to) < 0.0, |onward| order(to) < order(onward));
                let is_near = is_right == (side == Side::Right);
                let lane = if is_near { count - 1 } else { 0 };
                let mut tries = (0..targets).map(|index| if is_near { targets - 1 - index } else { index });
                moves.extend(tries.find_map(|target| link(to, lane, target)));
            }
        }
        // A lane that is left over goes where its nearest neighbor does.
        for lane in 0..count {
            let own = &moves[first..];
            if own.iter().all(|it| it.ports[0].index != lane) {
                let nearest =
                    own.iter().min_by_key(|it| (it.ports[0].index.abs_diff(lane), Some(it.arms[1]) != onward));
                let extra = nearest.and_then(|it| {
                    let (to, target) = (it.arms[1], (it.ports[1].index + lane).saturating_sub(it.ports[0].index));
                    link(to, lane, target.min(arms[to].exits.len() - 1))
                });
                moves.extend(extra);
            }
        }
        for &to in &exits {
            let is_allowed = Some(to) == onward || side.sign() * turn(to) > 0.0;
            let ports = arm.bikes[0].zip(arms[to].bikes[1]).filter(|_| is_allowed);
            moves.extend(ports.and_then(|ports| Move::between([from, to], ports.into())));
        }
    }
    // And one that nothing leads to is reached as its nearest neighbor is.
    for (to, arm) in arms.iter().enumerate() {
        for &exit in &arm.exits {
            let feeders = || moves.iter().filter(|it| it.arms[1] == to && it.ports[1].slot != Slot::Bike);
            let nearest = feeders().min_by_key(|it| (it.ports[1].index.abs_diff(exit.index), !it.is_straight()));
            let extra = nearest
                .filter(|it| it.ports[1].index != exit.index)
                .and_then(|it| Move::between(it.arms, [it.ports[0], exit]));
            moves.extend(extra);
        }
    }
    moves
}
