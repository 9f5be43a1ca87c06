//! The quickest way from one point of the lane graph to another.

use super::Network;
use crate::{Lane, LaneId, LanePoint, Leg, Turn, Way};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a change of lane counts as, s.
const CHANGE: f64 = 3.0;
/// A change by one lane needs this much road, m, or else counts as `SQUEEZE` more, s.
const ROOM: f64 = 25.0;
const SQUEEZE: f64 = 120.0;

impl Network {
    /// By limits and turns, whatever the traffic. None if `to` cannot be reached.
    pub fn route(&self, from: LanePoint, to: LanePoint) -> Option<Way> {
        // Dijkstra's search. A node is a lane's start; the last two are the trip's start and its end.
        let (start, end) = (self.lanes.len(), self.lanes.len() + 1);
        let mut reached = vec![(u64::MAX, None::<(usize, Leg)>); end + 1];
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((cost, node))) = open.pop().filter(|it| it.0.1 != end) {
            if cost > reached[node].0 {
                continue;
            }
            let entry = if node == start { from } else { LanePoint { lane: LaneId(node), along: 0.0 } };
            for (changes, id) in self.abreast(entry.lane) {
                let lane = self.lane(id);
                let first = self.across(entry, id).along;
                let mut reach = |target: usize, last: f64| {
                    let leg = Leg { lane: id, from: first, to: last, out_of: (changes > 0.0).then_some(entry.lane) };
                    let cost = cost + (1000.0 * seconds(lane, last - first, changes)) as u64;
                    if cost < reached[target].0 {
                        reached[target] = (cost, Some((node, leg)));
                        open.push(Reverse((cost, target)));
                    }
                };
                lane.next.iter().for_each(|next| reach(next.0, lane.length));
                if id == to.lane && to.along >= first {
                    reach(end, to.along);
                }
            }
        }
        let steps = std::iter::successors(reached[end].1, |&(node, _)| reached[node].1);
        let legs = Vec::from_iter(steps.map(|(_, leg)| leg));
        (!legs.is_empty()).then(|| legs.into_iter().rev().collect())
    }

    /// A lane and all that can be changed to from it, each with the number of changes.
    pub fn abreast(&self, id: LaneId) -> impl Iterator<Item = (f64, LaneId)> {
        let outward = move |beside: fn(&Lane) -> Option<LaneId>| {
            let lanes = std::iter::successors(beside(self.lane(id)), move |&id| beside(self.lane(id)));
            (1..).map(f64::from).zip(lanes)
        };
        std::iter::once((0.0, id)).chain(outward(|lane| lane.left)).chain(outward(|lane| lane.right))
    }

    /// The point of a lane of the same section that lies beside `point`.
    pub fn across(&self, point: LanePoint, lane: LaneId) -> LanePoint {
        if lane == point.lane {
            return point;
        }
        LanePoint { lane, along: self.lane(lane).along_of(self.lane(point.lane).at(point.along).s) }
    }
}

fn seconds(lane: &Lane, distance: f64, changes: f64) -> f64 {
    let turning = match lane.turn {
        Turn::Straight => 0.0,
        Turn::Left | Turn::Right => 5.0,
        Turn::Back => 30.0,
    };
    let is_squeezed = changes > 0.0 && (distance < ROOM * changes || lane.junction.is_some());
    let waiting = 8.0 * lane.controls.len() as f64;
    distance / lane.pace(0.5 * lane.length) + turning + waiting + changes * CHANGE + f64::from(is_squeezed) * SQUEEZE
}
