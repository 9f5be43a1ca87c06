//! A chain of lanes, measured as one line.

use crate::{LaneId, LanePoint, Network, Rule, Station};
use glam::{DVec2, Vec3Swizzles};
use std::f64::consts::TAU;

/// A change by one lane takes this long at the lane's pace, if there is room, s.
const CHANGE_TIME: f64 = 4.5;

/// A stretch of one lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub lane: LaneId,
    pub from: f64,
    pub to: f64,
    /// The lane of the same section that it starts in, if it starts with a change.
    pub out_of: Option<LaneId>,
}

/// Distances on it keep their meaning as legs are added in front and dropped behind. It has at least one leg.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// Each with the distance at which it starts.
    legs: Vec<(f64, Leg)>,
}

impl FromIterator<Leg> for Way {
    fn from_iter<T: IntoIterator<Item = Leg>>(legs: T) -> Self {
        let mut way = Self { legs: Vec::new() };
        legs.into_iter().for_each(|leg| way.push(leg));
        way
    }
}

impl Leg {
    /// From a point to the end of its lane.
    pub fn onward(network: &Network, point: LanePoint) -> Self {
        Self { lane: point.lane, from: point.along, to: network.lane(point.lane).length, out_of: None }
    }
}

impl Way {
    pub fn push(&mut self, leg: Leg) {
        self.legs.push((self.end(), leg));
    }

    /// Drops the legs that end before `distance`, but never the last.
    pub fn forget_before(&mut self, distance: f64) {
        self.legs.drain(..self.index_at(distance));
    }

    /// Drops the legs that start after `distance`, but never the first.
    pub fn forget_after(&mut self, distance: f64) {
        self.legs.truncate(self.index_at(distance) + 1);
    }

    /// Stays in the old lane for `meters` more before the change that starts at `distance`.
    pub fn put_off_change(&mut self, network: &Network, distance: f64, meters: f64) {
        let index = self.index_at(distance);
        let leg = self.legs[index].1;
        let Some(old) = leg.out_of else { return };
        let beside = |along| network.across(LanePoint { lane: leg.lane, along }, old).along;
        self.legs[index].1 = Leg { lane: old, from: beside(leg.from), to: beside(leg.from + meters), out_of: None };
        let rest = self.legs.split_off(index + 1);
        self.push(Leg { from: leg.from + meters, ..leg });
        rest.into_iter().for_each(|(_, leg)| self.push(leg));
    }

    /// Each with the distance at which it starts.
    pub fn legs(&self) -> &[(f64, Leg)] {
        &self.legs
    }

    /// The leg at `distance`, and all after it.
    pub fn legs_from(&self, distance: f64) -> &[(f64, Leg)] {
        &self.legs[self.index_at(distance)..]
    }

    pub fn start(&self) -> f64 {
        self.legs[0].0
    }

    pub fn end(&self) -> f64 {
        self.legs.last().map_or(0.0, |(start, leg)| start + leg.to - leg.from)
    }

    fn index_at(&self, distance: f64) -> usize {
        self.legs.partition_point(|leg| leg.0 <= distance).saturating_sub(1)
    }

    /// In a change, it is on the lane that is changed to.
    pub fn point(&self, distance: f64) -> LanePoint {
        let (start, leg) = self.legs[self.index_at(distance)];
        LanePoint { lane: leg.lane, along: (leg.from + distance - start).min(leg.to).max(leg.from) }
    }

    /// Beyond its ends it gives the ends.
    pub fn at(&self, network: &Network, distance: f64) -> Station {
        let (leg, point) = (self.legs[self.index_at(distance)].1, self.point(distance));
        let lane = network.lane(leg.lane);
        let here = lane.at(point.along);
        let Some(other) = leg.out_of else { return here };
        let changes = f64::from((network.lane(other).strip.number - lane.strip.number).abs());
        let length = (CHANGE_TIME * lane.pace(leg.from) * changes.sqrt()).min(leg.to - leg.from).max(1e-3);
        let done = (point.along - leg.from) / length;
        if done >= 1.0 {
            return here;
        }
        // The share is x − sin(2πx)/2π, which starts and ends with no jump in the curvature.
        let there = network.lane(other).at(network.across(point, other).along);
        let (sin, cos) = libm::sincos(TAU * done);
        let mixed = there.toward(&here, done - sin / TAU);
        let sideways = mixed.direction.perp_dot((here.position - there.position).xy()) / length;
        let direction = (mixed.direction + mixed.direction.perp() * sideways * (1.0 - cos)).normalize();
        Station { direction, curvature: mixed.curvature + sideways * TAU * sin / length, ..mixed }
    }

    /// The distance on it of the point nearest to `p`, and how far `p` lies to its left, sought from `guess`.
    pub fn locate(&self, network: &Network, p: DVec2, guess: f64) -> (f64, f64) {
        let (mut distance, mut left) = (guess, 0.0);
        for _ in 0..8 {
            let station = self.at(network, distance);
            let apart = p - station.position.xy();
            left = station.direction.perp_dot(apart);
            let step = (station.direction.dot(apart) / (1.0 - station.curvature * left).max(0.5)).clamp(-10.0, 10.0);
            distance = (distance + step).min(self.end()).max(self.start());
            if step.abs() < 1e-3 {
                break;
            }
        }
        (distance, left)
    }

    /// The lines at which a rule holds from `distance` on, each with its own distance.
    pub fn controls(&self, network: &Network, distance: f64) -> impl Iterator<Item = (f64, Rule)> {
        let all = self.legs_from(distance).iter().flat_map(move |&(start, leg)| {
            let within = network.lane(leg.lane).controls.iter().filter(move |it| (leg.from..=leg.to).contains(&it.0));
            within.map(move |&(along, it)| (start + along - leg.from, it))
        });
        all.filter(move |it| it.0 >= distance)
    }
}
