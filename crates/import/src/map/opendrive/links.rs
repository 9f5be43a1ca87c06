//! Which lane leads into which: as the file says, and where it is silent, as they lie.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{End, Join, Layout, RoadId, Strip, StripId};

use super::Reader;
use super::lanes::{id_in, side_of};
use crate::map::xml::{Element, Found};

/// Lanes whose middles end this near to each other meet, m.
const NEAR: f64 = 0.5;
/// A link between lanes whose edges are farther apart than this is a mistake, m.
const FAR: f64 = 3.0;

/// Pairs of strips, in the direction of their traffic and against it.
#[derive(Default)]
pub struct Graph {
    onward: BTreeSet<(StripId, StripId)>,
    backward: BTreeSet<(StripId, StripId)>,
}

impl Graph {
    pub fn after(&self, strip: StripId) -> impl Iterator<Item = StripId> {
        paired(&self.onward, strip)
    }

    pub fn before(&self, strip: StripId) -> impl Iterator<Item = StripId> {
        paired(&self.backward, strip)
    }
}

fn paired(pairs: &BTreeSet<(StripId, StripId)>, strip: StripId) -> impl Iterator<Item = StripId> {
    let least = StripId { road: RoadId(0), section: 0, number: i32::MIN };
    pairs.range((strip, least)..).take_while(move |pair| pair.0 == strip).map(|pair| pair.1)
}

/// One end of a strip.
#[derive(Clone, Copy)]
pub struct Mouth {
    pub position: DVec3,
    /// Of its traffic.
    pub direction: DVec2,
    pub s: f64,
    width: f64,
}

pub fn strip_of(layout: &Layout, id: StripId) -> &Strip {
    let section = &layout.roads[id.road.0].sections[id.section];
    &(if id.number > 0 { &section.left } else { &section.right })[id.number.unsigned_abs() as usize - 1]
}

/// The end at which a strip's traffic leaves it, or enters it.
pub fn end_of(layout: &Layout, id: StripId, is_leaving: bool) -> End {
    if strip_of(layout, id).is_forward == is_leaving { End::Finish } else { End::Start }
}

pub fn mouth(layout: &Layout, id: StripId, end: End) -> Mouth {
    let road = &layout.roads[id.road.0];
    let extent = road.extent(id.section);
    let s = if end == End::Start { extent.start } else { extent.end };
    // A lane offset may jump where the next section starts.
    let [inner, outer] = road.edges(id.section, id.number, s.min(extent.end - 1e-7));
    let direction = road.plan.at(s).direction * if strip_of(layout, id).is_forward { 1.0 } else { -1.0 };
    Mouth { position: road.point(s, inner.midpoint(outer)), direction, s, width: (outer - inner).abs() }
}

/// A section of a road, at one of its ends.
type Edge = (RoadId, usize, End);

impl<'a> Reader<'a> {
    pub(super) fn link(&mut self, file: &'a Element<'a>) -> Found<Graph> {
        let mut graph = Graph::default();
        for road in (0..self.roads.len()).map(RoadId) {
            self.link_road(road, &mut graph);
        }
        for junction in file.all("junction") {
            for connection in junction.all("connection") {
                self.link_connection(junction, connection, &mut graph);
            }
        }
        self.link_what_touches(&mut graph).ok_or_else(|| file.fault("hundreds of lanes end on one spot"))?;
        let layout = &self.map.layout;
        let join = |&(from, to)| Join([(from, end_of(layout, from, true)), (to, end_of(layout, to, false))]);
        self.map.layout.joins = graph.onward.iter().map(join).collect();
        Ok(graph)
    }

    fn edge(&self, road: RoadId, end: End) -> Edge {
        (road, if end == End::Start { 0 } else { self.sections[road.0].len() - 1 }, end)
    }

    fn tip(&self, road: RoadId, end: End) -> DVec3 {
        let road = &self.map.layout.roads[road.0];
        let s = if end == End::Start { 0.0 } else { road.length() };
        road.point(s, road.offset.at(s))
    }

    /// The end that `contact` names, or else the one nearer to a point.
    fn contact(&self, road: RoadId, contact: &str, near: DVec3) -> End {
        let distance = |end| self.tip(road, end).distance(near);
        match contact {
            "start" => End::Start,
            "end" => End::Finish,
            _ if distance(End::Start) <= distance(End::Finish) => End::Start,
            _ => End::Finish,
        }
    }

    /// The strip that a file's lane `id` means.
    pub(super) fn strip(&self, road: RoadId, section: usize, id: i32) -> Option<StripId> {
        let place = side_of(self.sections[road.0][section], id).iter().position(|lane| lane.0 == id)?;
        Some(StripId { road, section, number: id.signum() * (place as i32 + 1) })
    }

    fn link_road(&mut self, road: RoadId, graph: &mut Graph) {
        let (element, sources) = (self.roads[road.0], self.sections[road.0].clone());
        for (end, tag) in [(End::Start, "predecessor"), (End::Finish, "successor")] {
            let link = element.grouped("link", tag).find(|it| it.word("elementType") != "junction");
            let other = link.and_then(|link| self.ids.get(link.word("elementId")).copied().map(|other| (link, other)));
            if other.is_none() && link.is_some_and(|it| !matches!(it.word("elementId"), "" | "-1")) {
                self.notes.add("a road leads to one that is not in the file, and ends there", &element.label());
            }
            let beyond = other.map(|(link, other)| {
                self.edge(other, self.contact(other, link.word("contactPoint"), self.tip(road, end)))
            });
            for (section, &source) in sources.iter().enumerate() {
                let (neighbor, facing) = match end {
                    End::Start => (section.checked_sub(1), End::Finish),
                    End::Finish => (Some(section + 1).filter(|&next| next < sources.len()), End::Start),
                };
                let is_same = neighbor.is_some_and(|neighbor| std::ptr::eq(sources[neighbor], source));
                let Some(there) = neighbor.map(|neighbor| (road, neighbor, facing)).or(beyond) else { continue };
                for (id, lane) in [1, -1].into_iter().flat_map(|sign| side_of(source, sign)) {
                    let linked = lane.grouped("link", tag).filter_map(|link| id_in(link, "id")).filter(|_| !is_same);
                    for other in linked.chain(is_same.then_some(id)) {
                        self.join(((road, section, end), id), (there, other), graph);
                    }
                }
            }
        }
    }

    fn link_connection(&mut self, junction: &Element, connection: &Element, graph: &mut Graph) {
        let road = |name| self.ids.get(connection.word(name)).copied();
        let (Some(from), Some(to)) = (road("incomingRoad"), road("connectingRoad").or(road("linkedRoad"))) else {
            if connection.word("type") != "virtual" {
                self.notes.add("a connection names a road that is not in the file, and is left out", &junction.label());
            }
            return;
        };
        let middle = self.tip(from, End::Start).midpoint(self.tip(from, End::Finish));
        let entry = self.contact(to, connection.word("contactPoint"), middle);
        // Both of a road's ends may meet one junction, so only its place tells which is meant.
        let exit = self.contact(from, "", self.tip(to, entry));
        let meets = |tag| {
            let mut links = self.roads[from.0].grouped("link", tag);
            links.any(|it| it.word("elementType") == "junction" && it.word("elementId") == junction.word("id"))
        };
        let exit = match (meets("predecessor"), meets("successor")) {
            (true, false) => End::Start,
            (false, true) => End::Finish,
            _ => exit,
        };
        for link in connection.all("laneLink") {
            if let (Some(first), Some(second)) = (id_in(link, "from"), id_in(link, "to")) {
                self.join((self.edge(from, exit), first), (self.edge(to, entry), second), graph);
            }
        }
    }

    fn join(&mut self, first: (Edge, i32), second: (Edge, i32), graph: &mut Graph) {
        let layout = &self.map.layout;
        let label = &layout.roads[first.0.0.0].label;
        let find = |((road, section, end), id): (Edge, i32)| Some((self.strip(road, section, id)?, end));
        let (Some(a), Some(b)) = (find(first), find(second)) else {
            if first.1 != 0 && second.1 != 0 {
                self.notes.add("a link names a lane that is not there, and is left out", label);
            }
            return;
        };
        let (from, to) = match [a, b].map(|(strip, end)| end_of(layout, strip, true) == end) {
            [true, false] => (a, b),
            [false, true] => (b, a),
            _ => return,
        };
        let kind = strip_of(layout, from.0).kind;
        if !kind.is_lane() || kind != strip_of(layout, to.0).kind {
            return;
        }
        let [exit, entry] = [from, to].map(|(strip, end)| mouth(layout, strip, end));
        if exit.position.distance(entry.position) > FAR + exit.width.midpoint(entry.width) {
            return self.notes.add("linked lanes lie meters apart, so traffic does not pass between them", label);
        }
        graph.onward.insert((from.0, to.0));
        graph.backward.insert((to.0, from.0));
    }

    /// Files that were written by hand often leave links out. None if too many lanes end on one spot.
    fn link_what_touches(&self, graph: &mut Graph) -> Option<()> {
        let layout = &self.map.layout;
        let mut lanes = Vec::new();
        for (road, own) in (0..).map(RoadId).zip(&layout.roads) {
            for (section, strips) in own.sections.iter().enumerate() {
                let numbers = strips.strips().filter(|it| it.1.kind.is_lane());
                lanes.extend(numbers.map(|(number, _)| StripId { road, section, number }));
            }
        }
        let mouths = |is_leaving| {
            let all = lanes.iter().map(move |&id| (id, mouth(layout, id, end_of(layout, id, is_leaving))));
            all.filter(|it| it.1.width > 1.0)
        };
        let cell = |p: DVec2| (p / (2.0 * NEAR)).floor().to_array().map(|it| it as i64);
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for (id, entry) in mouths(false) {
            let here = entries.entry(cell(entry.position.xy())).or_default();
            here.push((id, entry));
            if here.len() > 200 {
                return None;
            }
        }
        let mut found = Vec::new();
        for (from, exit) in mouths(true).filter(|it| graph.after(it.0).next().is_none()) {
            let [x, y] = cell(exit.position.xy() - NEAR);
            let cells = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]];
            for &(to, entry) in cells.iter().filter_map(|cell| entries.get(cell)).flatten() {
                let fits = exit.position.distance(entry.position) < NEAR && exit.direction.dot(entry.direction) > 0.9;
                // Within a road only the next section will do, or else a sliver would lead back into itself.
                let step = if strip_of(layout, from).is_forward { 1 } else { -1 };
                let is_tip = |id: StripId, s: f64| s == 0.0 || s == layout.roads[id.road.0].length();
                let is_next = from.road == to.road && from.section.checked_add_signed(step) == Some(to.section);
                let is_beyond = is_tip(from, exit.s)
                    && is_tip(to, entry.s)
                    && graph.before(from).all(|it| it != to || from.road == to.road)
                    && layout.roads[to.road.0].length() > 2.0 * NEAR;
                if fits && (is_next || is_beyond) && strip_of(layout, from).kind == strip_of(layout, to).kind {
                    found.push((from, to));
                }
            }
        }
        graph.backward.extend(found.iter().map(|&(from, to)| (to, from)));
        graph.onward.extend(found);
        Some(())
    }
}
