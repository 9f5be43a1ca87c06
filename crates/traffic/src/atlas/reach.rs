//! Closes the lanes from which there is no good way on, so that wandering at random never ends in a trap.

use super::{Atlas, Finish, Track, gaps, merge};
use crate::driver::{AXLE, Build};
use skidpad_road::{Class, LaneId, Side, StripKind, Turn};

type Graph = Vec<Vec<usize>>;

impl Atlas {
    pub(super) fn close_traps(&mut self, build: Build) {
        let (own, count) = (build as usize, self.tracks.len());
        let exits = Vec::from_iter((0..count).map(|it| self.is_exit(LaneId(it), build)));
        let graph = Vec::from_iter((0..count).map(|it| self.successors(LaneId(it), build)));
        let mut reversed = vec![Vec::new(); count];
        graph.iter().enumerate().for_each(|(from, all)| all.iter().for_each(|&to| reversed[to].push(from)));
        let lasts = leading_to(&reversed, self.core(&graph, &reversed, build, exits.contains(&true)));
        let leaves = leading_to(&reversed, exits.clone());
        for (index, track) in self.tracks.iter_mut().enumerate() {
            track.is_open[own] &= lasts[index] || leaves[index];
        }
        while self.close_dead_ends(build, &exits) {}
        for (id, lane) in self.network.lanes() {
            let (outlet, end) = (self.network.lane(self.track(id).outlet), self.track(self.track(id).outlet));
            let has_bike_lane = |it: &LaneId| self.network.lane(*it).kind == StripKind::Biking;
            let road = match outlet.class {
                _ if build == Build::Bicycle => {
                    if outlet.kind == StripKind::Biking || end.beside.iter().flatten().any(has_bike_lane) {
                        5.0
                    } else {
                        1.0
                    }
                }
                Class::Path | Class::Service => 0.25,
                Class::Street => 1.0,
                Class::Avenue | Class::Country => 1.6,
                Class::Motorway => 3.0,
            };
            let turn = match lane.turn {
                Turn::Straight => 2.0,
                Turn::Left | Turn::Right => 1.0,
                Turn::Back => 0.03,
            };
            let is_easy = lasts[id.0] && end.finish[own] == Finish::Onward;
            self.tracks[id.0].appeal[own] = road * turn * if is_easy { 1.0 } else { 0.35 };
        }
    }

    fn goes_on(&self, track: &Track, build: Build) -> bool {
        track.next.iter().any(|&it| self.track(it).admits(build))
    }

    /// Where its whole side of the road ends. On a large map, also where that ends for this build alone.
    fn is_exit(&self, id: LaneId, build: Build) -> bool {
        let lane = self.network.lane(id);
        let section = &self.network.road(lane.strip.road).sections[lane.strip.section];
        let is_forward = section.strip(lane.strip.number).is_some_and(|it| it.is_forward);
        let strips = section.strips().filter(|it| it.1.is_forward == is_forward && it.1.kind != StripKind::Sidewalk);
        let mut lanes =
            strips.filter_map(|it| self.network.lane_of(skidpad_road::StripId { number: it.0, ..lane.strip }));
        let ends = |it: LaneId| {
            if self.is_large { !self.goes_on(self.track(it), build) } else { self.track(it).next.is_empty() }
        };
        let is_road = section.strips().any(|it| it.1.kind == StripKind::Driving) && lane.class > Class::Path;
        self.track(id).admits(build) && (is_road || self.is_large) && lanes.all(ends)
    }

    fn successors(&self, id: LaneId, build: Build) -> Vec<usize> {
        let track = self.track(id);
        let sides = [Side::Left, Side::Right].into_iter();
        let beside =
            sides.filter_map(|side| self.last_chance(id, side, build, f64::INFINITY).and(track.beside[side as usize]));
        let all = track.next.iter().copied().chain(beside);
        all.filter(|&it| track.admits(build) && self.track(it).admits(build)).map(|it| it.0).collect()
    }

    /// The farthest that a front may be for a change from rest that ends before `end` of the other lane.
    fn last_chance(&self, id: LaneId, side: Side, build: Build, end: f64) -> Option<f64> {
        let (track, length) = (self.track(id), build.largest()[0]);
        let other = track.beside[side as usize].filter(|&it| self.track(it).admits(build))?;
        let (theirs, girth) = (self.track(other), build.girth());
        let here = |along: f64| self.across(other, along, id);
        let mut zones = Vec::from_iter(theirs.zones[girth].iter().map(|zone| zone.map(here)));
        zones.extend(&track.zones[girth]);
        merge(&mut zones);
        let whole = [track.span[0].max(here(theirs.span[0])), track.span[1].min(here(theirs.span[1].min(end)))];
        let chance = |[from, to]: [f64; 2]| {
            Some(to - build.shortest_change() - 2.0 * AXLE * length - 3.0).filter(|&it| it > from + length + 3.5)
        };
        gaps(whole, &zones).rev().find_map(chance)
    }

    /// The lanes of the large loops. A small loop with no way out would fill up with all the traffic.
    fn core(&self, graph: &Graph, reversed: &Graph, build: Build, has_exits: bool) -> Vec<bool> {
        let groups = strong_groups(graph, reversed);
        let (mut lengths, mut total) = (vec![0.0; graph.len()], 0.0);
        for (index, track) in self.tracks.iter().enumerate().filter(|it| it.1.admits(build)) {
            total += track.length;
            if track.next.iter().any(|it| groups[it.0] == groups[index] && self.track(*it).admits(build)) {
                lengths[groups[index]] += track.length;
            }
        }
        let least = (0.25 * lengths.iter().copied().fold(1.0, f64::max)).max(if has_exits { 0.1 * total } else { 0.0 });
        groups.iter().map(|&group| lengths[group] >= least).collect()
    }

    /// Says how each lane that ends is left, and closes those that cannot be. True if it closed any.
    fn close_dead_ends(&mut self, build: Build, exits: &[bool]) -> bool {
        let own = build as usize;
        let mut unsolved = Vec::new();
        for (index, &is_exit) in exits.iter().enumerate() {
            self.tracks[index].finish[own] = if is_exit { Finish::Exit } else { Finish::Onward };
            if self.tracks[index].admits(build) && !is_exit && !self.goes_on(&self.tracks[index], build) {
                unsolved.push(index);
            }
        }
        // Outward from the lanes that go on, so that no two are each other's way out.
        loop {
            let escape = |&index: &usize| {
                [Side::Left, Side::Right].into_iter().find_map(|side| {
                    let other =
                        self.tracks[index].beside[side as usize].filter(|it| unsolved.binary_search(&it.0).is_err())?;
                    let end =
                        if let Finish::Change(_, last) = self.track(other).finish[own] { last } else { f64::INFINITY };
                    Some((index, Finish::Change(side, self.last_chance(LaneId(index), side, build, end)?)))
                })
            };
            let solved = Vec::from_iter(unsolved.iter().filter_map(escape));
            if solved.is_empty() {
                break;
            }
            solved.iter().for_each(|&(index, finish)| self.tracks[index].finish[own] = finish);
            unsolved.retain(|&index| self.tracks[index].finish[own] == Finish::Onward);
        }
        unsolved.iter().for_each(|&index| self.tracks[index].is_open[own] = false);
        !unsolved.is_empty()
    }
}

/// Marks all from which a marked node can be reached.
fn leading_to(reversed: &Graph, mut marks: Vec<bool>) -> Vec<bool> {
    let mut open = Vec::from_iter((0..marks.len()).filter(|&it| marks[it]));
    while let Some(node) = open.pop() {
        open.extend(reversed[node].iter().filter(|&&it| !std::mem::replace(&mut marks[it], true)));
    }
    marks
}

/// For each node, one that stands for all that it can reach and be reached from, by Kosaraju's two searches.
fn strong_groups(graph: &Graph, reversed: &Graph) -> Vec<usize> {
    let (mut is_seen, mut order, mut stack) = (vec![false; graph.len()], Vec::new(), Vec::new());
    for root in 0..graph.len() {
        if !std::mem::replace(&mut is_seen[root], true) {
            stack.push((root, 0));
        }
        while let Some((node, edge)) = stack.pop() {
            let Some(&next) = graph[node].get(edge) else {
                order.push(node);
                continue;
            };
            stack.push((node, edge + 1));
            if !std::mem::replace(&mut is_seen[next], true) {
                stack.push((next, 0));
            }
        }
    }
    let mut groups = vec![usize::MAX; graph.len()];
    for &root in order.iter().rev() {
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            if groups[node] == usize::MAX {
                groups[node] = root;
                open.extend(&reversed[node]);
            }
        }
    }
    groups
}
