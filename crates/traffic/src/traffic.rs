//! Everyone follows lanes, and brakes for what is straight ahead.

use crate::dice::Dice;
use crate::{Conditions, Member, TrafficSpec};
use glam::{DVec3, Vec3Swizzles};
use skidpad_road::{LanePoint, Network, StripKind, User, UserId, UserKind, Way};
use std::sync::Arc;

/// s.
pub const STEP: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Traffic {
    network: Arc<Network>,
    members: Arc<Vec<(Option<LanePoint>, Member)>>,
    dice: Dice,
}

impl Traffic {
    pub fn new(network: Arc<Network>, spec: &TrafficSpec, seed: u64, keep_clear: &[User]) -> Self {
        let (mut dice, mut members) = (Dice::of(seed, 0), Vec::<(Option<LanePoint>, Member)>::new());
        for (count, strip, kind, size) in [
            (spec.vehicles, StripKind::Driving, UserKind::Car, [4.5, 1.8, 1.45]),
            (spec.bicyclists, StripKind::Biking, UserKind::Bicyclist, [1.8, 0.6, 1.75]),
            (spec.pedestrians, StripKind::Sidewalk, UserKind::Pedestrian, [0.4, 0.5, 1.75]),
        ] {
            let lanes = Vec::from_iter(network.lanes().filter(|it| it.1.kind == strip && it.1.junction.is_none()));
            for _ in (0..count).filter(|_| !lanes.is_empty()) {
                let (lane, own) = lanes[dice.below(lanes.len())];
                let along = dice.between(0.0, own.length);
                let (position, direction) = (own.at(along).position, own.at(along).direction);
                let mut others = keep_clear.iter().chain(members.iter().map(|it| &it.1.user));
                if others.all(|it| it.position.distance(position) > 2.0 * size[0]) {
                    let (id, size, look) = (UserId::Traffic(members.len()), DVec3::from(size), dice.roll() as u32);
                    let user =
                        User { id, kind, position, direction, speed: 0.0, acceleration: 0.0, size, signal: None };
                    let (braking, travel, pitch, roll, curvature, life) = Default::default();
                    let member = Member { user, look, braking, travel, pitch, roll, curvature, life };
                    members.push((Some(LanePoint { lane, along }), member));
                }
            }
        }
        Self { network, members: Arc::new(members), dice }
    }

    pub fn step(&mut self, _time: f64, outsiders: &[User], _conditions: Conditions) {
        let others = Vec::from_iter(self.users().chain(outsiders.iter().copied()));
        for (point, member) in Arc::make_mut(&mut self.members) {
            let (Some(point), user) = (point, &mut member.user) else { continue };
            let lane = self.network.lane(point.lane);
            let gap = |other: &User| {
                let apart = (other.position - user.position).xy();
                let (ahead, left) = (user.direction.dot(apart), user.direction.perp_dot(apart));
                (ahead > 0.0 && left.abs() < user.size.y).then_some(ahead - 0.5 * (user.size.x + other.size.x))
            };
            let gap = others.iter().filter_map(gap).fold(1e3, f64::min).max(0.1);
            let pace = if lane.kind == StripKind::Driving { lane.pace(point.along) } else { 3.0 * user.size.x };
            let wish = (2.0 + 2.0 * user.speed) / gap;
            user.acceleration = (2.0 * (1.0 - user.speed / pace - wish * wish)).max(-8.0).max(-user.speed / STEP);
            user.speed += user.acceleration * STEP;
            member.braking = (-user.acceleration).max(0.0);
            member.travel += user.speed * STEP;
            point.along += user.speed * STEP;
            if point.along > lane.length {
                let next = lane.next.get(self.dice.below(lane.next.len()));
                *point = LanePoint { lane: *next.unwrap_or(&point.lane), along: 0.0 };
                member.life += u32::from(next.is_none());
            }
            let here = self.network.lane(point.lane).at(point.along);
            (user.position, user.direction, member.curvature) = (here.position, here.direction, here.curvature);
            (member.pitch, member.roll) = (libm::atan(here.grade), here.bank);
        }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// None while it is not on the roads.
    pub fn member(&self, index: usize) -> Option<Member> {
        self.members.get(index).and_then(|(point, member)| point.and(Some(*member)))
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        (0..self.len()).filter_map(|index| self.member(index))
    }

    pub fn users(&self) -> impl Iterator<Item = User> {
        self.members().map(|member| member.user)
    }

    pub fn take_out(&mut self, index: usize) {
        Arc::make_mut(&mut self.members)[index].0 = None;
    }

    pub fn put_back(&mut self, index: usize) {
        let (point, member) = &mut Arc::make_mut(&mut self.members)[index];
        *point = self.network.lane_at(member.user.position, member.user.direction, StripKind::Driving);
        member.life += 1;
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.members.iter().map(|it| it.1.travel)
    }

    pub fn hold_for(&self, _way: &Way, _distance: f64, _asker: &User) -> Option<f64> {
        None
    }
}
