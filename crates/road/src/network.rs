//! All the roads of a world, and the graph of their lanes.

mod locate;
mod route;

pub use locate::Spot;

use crate::{Control, CrossingId, End, Join, Lane, LaneId, Layout, Road, RoadId, StripId};
use glam::DVec3;
use locate::Index;
use std::ops::Deref;

/// It dereferences to the layout that it was made of.
#[derive(Clone, Debug, Default)]
pub struct Network {
    layout: Layout,
    /// By rising strip.
    lanes: Vec<Lane>,
    index: Index,
}

impl Deref for Network {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Network {
    /// Joins and controls that name no lane are ignored.
    pub fn new(layout: Layout) -> Self {
        let mut lanes = Vec::new();
        for (road, own) in (0..).map(RoadId).zip(&layout.roads) {
            for (section, strips) in own.sections.iter().enumerate() {
                let lane = |(number, _)| Lane::new(own, StripId { road, section, number });
                lanes.extend(strips.strips().filter_map(lane));
            }
        }
        let mut network = Self { index: Index::new(&layout.roads), layout, lanes };
        network.link();
        network.find_neighbors();
        network.post_rules();
        network.carry_limits_through_junctions();
        network
    }

    pub fn is_empty(&self) -> bool {
        self.layout.roads.is_empty()
    }

    /// Those of the signs, then the signals' heads, then the lamps. Nothing in the graph depends on them.
    pub fn posts_mut(&mut self) -> impl Iterator<Item = &mut crate::Post> {
        self.layout.posts_mut()
    }

    #[inline]
    pub fn road(&self, id: RoadId) -> &Road {
        &self.layout.roads[id.0]
    }

    #[inline]
    pub fn lane(&self, id: LaneId) -> &Lane {
        &self.lanes[id.0]
    }

    pub fn lanes(&self) -> impl ExactSizeIterator<Item = (LaneId, &Lane)> + Clone {
        self.lanes.iter().enumerate().map(|(index, lane)| (LaneId(index), lane))
    }

    pub fn lane_of(&self, strip: StripId) -> Option<LaneId> {
        self.lanes.binary_search_by_key(&strip, |lane| lane.strip).ok().map(LaneId)
    }

    /// Where a crossing meets the right and the left edge of what vehicles use.
    pub fn ends_of(&self, id: CrossingId) -> [DVec3; 2] {
        let crossing = &self.layout.crossings[id.0];
        let (road, s) = (self.road(crossing.road), crossing.s);
        road.curbs(road.section_at(s), s).map(|t| road.point(s, t))
    }

    fn is_forward(&self, strip: StripId) -> bool {
        self.road(strip.road).sections[strip.section].strip(strip.number).is_some_and(|it| it.is_forward)
    }

    fn link(&mut self) {
        for index in 0..self.layout.joins.len() {
            let Join(ends) = self.layout.joins[index];
            let lane_and_leaving =
                |(strip, end)| Some((self.lane_of(strip)?, self.is_forward(strip) == (end == End::Finish)));
            let (from, to) = match ends.map(lane_and_leaving) {
                [Some((from, true)), Some((to, false))] | [Some((to, false)), Some((from, true))] => (from, to),
                _ => continue,
            };
            if self.lanes[from.0].kind == self.lanes[to.0].kind && !self.lanes[from.0].next.contains(&to) {
                self.lanes[from.0].next.push(to);
                self.lanes[to.0].previous.push(from);
            }
        }
    }

    fn find_neighbors(&mut self) {
        for index in 1..self.lanes.len() {
            // The first lies to the right of the second, looking toward rising `s`.
            let [first, second] = [index - 1, index].map(|index| self.lanes[index].strip);
            let adjoin = (first.road, first.section) == (second.road, second.section)
                && (first.number + 1 == second.number || (first.number, second.number) == (-1, 1));
            let is_alike = self.lanes[index - 1].kind == self.lanes[index].kind;
            if adjoin && is_alike && self.is_forward(first) == self.is_forward(second) {
                let (right, left) = if self.is_forward(first) { (index - 1, index) } else { (index, index - 1) };
                (self.lanes[right].left, self.lanes[left].right) = (Some(LaneId(left)), Some(LaneId(right)));
            }
        }
    }

    fn post_rules(&mut self) {
        for &Control { strip, s, rule } in &self.layout.controls {
            if let Some(id) = self.lane_of(strip) {
                let lane = &mut self.lanes[id.0];
                lane.controls.push((lane.along_of(s), rule));
            }
        }
        for (id, crossing) in (0..).map(CrossingId).zip(&self.layout.crossings) {
            let place = (crossing.road, self.road(crossing.road).section_at(crossing.s));
            let first = self.lanes.partition_point(|lane| (lane.strip.road, lane.strip.section) < place);
            for lane in self.lanes[first..].iter_mut().take_while(|it| (it.strip.road, it.strip.section) == place) {
                lane.crossings.push((lane.along_of(crossing.s), id));
            }
        }
        for lane in &mut self.lanes {
            lane.controls.sort_by(|a, b| a.0.total_cmp(&b.0));
            lane.crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
    }

    /// A junction's lanes seldom have a limit of their own.
    fn carry_limits_through_junctions(&mut self) {
        let is_bare = |lane: &Lane| lane.junction.is_some() && lane.limits == [(0.0, None)];
        let mut open = Vec::from_iter(self.lanes().filter(|(_, lane)| !is_bare(lane)).map(|(id, _)| id));
        while let Some(id) = open.pop() {
            let Some(limit) = self.lane(id).limit(f64::INFINITY) else { continue };
            for next in self.lane(id).next.clone() {
                if is_bare(self.lane(next)) {
                    self.lanes[next.0].limits[0].1 = Some(limit);
                    open.push(next);
                }
            }
        }
    }
}
