//! Puts a file's signals to work: limits, stop and yield lines, and a program for each junction's lights, since
//! OpenDRIVE has none.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use skidpad_road::{
    Control, JunctionId, Post, RoadId, Rule, Sign, SignKind, Signal, SignalId, StripId, StripKind, Timing,
};

use super::Reader;
use super::lanes::id_in;
use super::links::{Graph, end_of, mouth, strip_of};
use super::signs::{Meaning, meaning};
use crate::map::xml::{Element, Found};

/// s. The lights stay red all around for `CLEARING`.
const GREEN: f64 = 20.0;
const AMBER: f64 = 3.0;
const CLEARING: f64 = 3.0;
const WALK: f64 = 8.0;
const FINISH_WALKING: f64 = 10.0;
/// A light or a sign this near to a junction belongs to it, m.
const APPROACH: f64 = 40.0;
const MOST_SIGNALS: usize = 20_000;

/// A strip, and the `s` at which something holds for it.
type Line = (StripId, f64);

/// What the lights of one program have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    Junction(JunctionId),
    /// Away from junctions, as at a crossing.
    Road(RoadId),
}

/// The lights that face one direction of one road.
struct Arm {
    road: RoadId,
    direction: DVec2,
    lines: Vec<Line>,
    heads: Vec<Post>,
}

impl<'a> Reader<'a> {
    pub(super) fn add_signals(&mut self, graph: &Graph) -> Found<()> {
        let (mut signals, mut references) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (count, (road, element)) in self.signal_records().into_iter().enumerate() {
            if count == MOST_SIGNALS {
                return Err(element.fault(format!("the file has over {MOST_SIGNALS} signals; export a part of it")));
            }
            let place = element.or_zero("s").and_then(|s| Ok([s, element.or_zero("t")?.clamp(-500.0, 500.0)]));
            let [s, t] = place.map_err(|fault| fault.within(&self.roads[road.0].label()))?;
            let s = s.clamp(0.0, self.map.layout.roads[road.0].length());
            match element.tag {
                "signal" => signals.push((road, element, [s, t], meaning(element))),
                _ => references.entry(element.word("id")).or_default().extend(self.lines(road, element, s, false)),
            }
        }
        for (road, _, [s, _], _) in signals.iter().filter(|it| it.3 == Meaning::Zebra) {
            self.add_crossing(*road, *s, 3.0);
        }
        let (mut sites, mut limits, mut rules) = (BTreeMap::<Site, Vec<Arm>>::new(), BTreeMap::new(), Vec::new());
        for (road, element, [s, t], meaning) in signals {
            let mut lines = references.remove(element.word("id")).unwrap_or_default();
            lines.extend(self.lines(road, element, s, lines.is_empty()));
            let post = self.post(road, element, [s, t], &lines);
            let kind = match meaning {
                Meaning::Light => {
                    self.add_light(post, self.stop_lines(&lines, graph), graph, &mut sites);
                    continue;
                }
                Meaning::Limit(shown, limit) => {
                    limits.extend(lines.iter().map(|line| (self.strip_past(*line), Some(limit))));
                    SignKind::SpeedLimit(shown)
                }
                Meaning::EndOfLimit => {
                    limits.extend(lines.iter().map(|line| (self.strip_past(*line), None)));
                    continue;
                }
                Meaning::Sign(kind) => kind,
                Meaning::Unknown => {
                    self.notes
                        .add("signs of unknown types are left out", &format!("type {:.24}", element.word("type")));
                    continue;
                }
                Meaning::WalkersLight | Meaning::Zebra | Meaning::Paint => continue,
            };
            if matches!(kind, SignKind::Stop | SignKind::Yield) {
                let rule = if kind == SignKind::Stop { Rule::Stop } else { Rule::Yield };
                rules.extend(self.stop_lines(&lines, graph).into_iter().map(|line| (line, rule)));
            }
            self.map.layout.signs.push(Sign { post, kind });
        }
        self.post_limits(&limits, graph);
        for (site, arms) in sites {
            self.program(site, arms, graph);
        }
        // Signs at lights hold only when those are off.
        let mut ruled = BTreeSet::from_iter(self.map.layout.controls.iter().map(|control| control.strip));
        for ((strip, s), rule) in rules.into_iter().filter(|it| ruled.insert(it.0.0)) {
            self.map.layout.controls.push(Control { strip, s, rule });
        }
        Ok(())
    }

    fn signal_records(&self) -> Vec<(RoadId, &'a Element<'a>)> {
        let of_road = |(road, element): (RoadId, &&'a Element<'a>)| {
            let records = element.all("signals").flat_map(|it| &it.children);
            records.filter(|it| matches!(it.tag, "signal" | "signalReference")).map(move |record| (road, record))
        };
        (0..).map(RoadId).zip(&self.roads).flat_map(of_road).collect()
    }

    /// The lanes that a record is valid for. If its `<validity>` names none and it is `alone`, all that face it.
    fn lines(&self, road: RoadId, record: &Element, s: f64, is_alone: bool) -> Vec<Line> {
        let own = &self.map.layout.roads[road.0];
        let section = own.section_at(s);
        let lanes =
            own.sections[section].strips().filter(|it| matches!(it.1.kind, StripKind::Driving | StripKind::Biking));
        let lanes = Vec::from_iter(lanes);
        let faces = |is_forward: bool| record.word("orientation") != if is_forward { "-" } else { "+" };
        let is_valid = |number: i32| {
            record.all("validity").any(|range| {
                let [from, to] = ["fromLane", "toLane"].map(|name| id_in(range, name).unwrap_or(0));
                (from.min(to)..=from.max(to)).contains(&number)
            })
        };
        let pick = |counts: &dyn Fn(i32, bool) -> bool| {
            let picked = lanes.iter().filter(|(number, strip)| counts(*number, strip.is_forward));
            Some(Vec::from_iter(picked.map(|it| (StripId { road, section, number: it.0 }, s))))
                .filter(|it| !it.is_empty())
        };
        let is_open = is_alone || record.child("validity").is_none();
        pick(&|number, is_forward| is_valid(number) && faces(is_forward))
            .or_else(|| pick(&|number, _| is_valid(number)))
            .or_else(|| pick(&|_, is_forward| is_open && faces(is_forward)))
            .unwrap_or_default()
    }

    /// It faces the traffic that it is for. One that hangs over the road gets a post at the nearer side.
    fn post(&self, id: RoadId, record: &Element, [s, mut t]: [f64; 2], lines: &[Line]) -> Post {
        let layout = &self.map.layout;
        let road = &layout.roads[id.0];
        let section = road.section_at(s);
        let is_paved = |kind| !matches!(kind, StripKind::Sidewalk | StripKind::Verge);
        let paved = road.sections[section].strips().filter(|it| is_paved(it.1.kind));
        let edges = Vec::from_iter(paved.flat_map(|(number, _)| road.edges(section, number, s)));
        let [right, left] = [f64::min, f64::max].map(|outer| edges.iter().copied().reduce(outer).unwrap_or(0.0));
        let strip = road.strip_at(s, t).and_then(|number| road.sections[section].strip(number));
        if strip.is_some_and(|it| is_paved(it.kind)) {
            t = if t > left.midpoint(right) { left + 0.6 } else { right - 0.6 };
        }
        let direction = match lines.first() {
            Some(&(strip, _)) if layout.roads[strip.road.0].junction.is_some() => {
                mouth(layout, strip, end_of(layout, strip, false)).direction
            }
            Some(&line) => self.direction(line),
            None => road.plan.at(s).direction * if record.word("orientation") == "-" { -1.0 } else { 1.0 },
        };
        Post { position: road.point(s, t), heading: libm::atan2(direction.y, direction.x) }
    }

    fn direction(&self, (strip, s): Line) -> DVec2 {
        let layout = &self.map.layout;
        layout.roads[strip.road.0].plan.at(s).direction * if strip_of(layout, strip).is_forward { 1.0 } else { -1.0 }
    }

    /// Where traffic waits: never within a junction, and before any crossing there.
    fn stop_lines(&self, lines: &[Line], graph: &Graph) -> Vec<Line> {
        let layout = &self.map.layout;
        let (mut open, mut seen, mut outside) = (lines.to_vec(), BTreeSet::new(), Vec::new());
        while let Some((strip, s)) = open.pop() {
            let road = &layout.roads[strip.road.0];
            let at_exit = |strip| (strip, mouth(layout, strip, end_of(layout, strip, true)).s);
            let ahead = if strip_of(layout, strip).is_forward { 1.0 } else { -1.0 };
            let near = layout.crossings.iter().filter(|it| it.road == strip.road && (it.s - s).abs() < it.width + 2.0);
            let s = near.map(|it| ahead * it.s - 0.5 * it.width - 1.0).fold(ahead * s, f64::min) * ahead;
            let extent = road.extent(strip.section);
            let is_before = if ahead > 0.0 { s < extent.start } else { s > extent.end };
            let earlier = Vec::from_iter(graph.before(strip).filter(|it| is_before && it.road == strip.road));
            if !seen.insert(strip) {
                continue;
            } else if road.junction.is_some() {
                open.extend(graph.before(strip).map(at_exit));
            } else if earlier.is_empty() {
                outside.push((strip, s.clamp(extent.start, extent.end)));
            } else {
                open.extend(earlier.into_iter().map(|strip| (strip, s)));
            }
        }
        outside
    }

    /// The junction that a line lies just before.
    fn junction_after(&self, (mut strip, mut s): Line, graph: &Graph) -> Option<JunctionId> {
        let (layout, mut distance) = (&self.map.layout, 0.0);
        for _ in 0..32 {
            distance += (mouth(layout, strip, end_of(layout, strip, true)).s - s).abs();
            strip = graph.after(strip).next().filter(|_| distance < APPROACH)?;
            s = mouth(layout, strip, end_of(layout, strip, false)).s;
            if let Some(junction) = layout.roads[strip.road.0].junction {
                return Some(junction);
            }
        }
        None
    }

    fn add_light(&self, post: Post, lines: Vec<Line>, graph: &Graph, sites: &mut BTreeMap<Site, Vec<Arm>>) {
        for (index, line) in lines.into_iter().enumerate() {
            let (road, direction) = (line.0.road, self.direction(line));
            let arms =
                sites.entry(self.junction_after(line, graph).map_or(Site::Road(road), Site::Junction)).or_default();
            let own = arms.iter().position(|arm| arm.road == road && arm.direction.dot(direction) > 0.7);
            let own = own.unwrap_or_else(|| {
                arms.push(Arm { road, direction, lines: Vec::new(), heads: Vec::new() });
                arms.len() - 1
            });
            let arm = &mut arms[own];
            if !arm.lines.iter().any(|it| it.0 == line.0 && (it.1 - line.1).abs() < APPROACH) {
                arm.lines.push(line);
            }
            if index == 0 && !arm.heads.iter().any(|head| head.position.distance(post.position) < 1.0) {
                arm.heads.push(post);
            }
        }
    }

    /// Arms that face each other share a phase. Walkers have one of their own.
    fn program(&mut self, site: Site, arms: Vec<Arm>, graph: &Graph) {
        let mut phases = Vec::<Vec<Arm>>::new();
        for arm in arms {
            let shares = |phase: &&mut Vec<Arm>| match &phase[..] {
                [other] if other.direction.dot(arm.direction) < -0.9 => true,
                _ => matches!(site, Site::Road(_)),
            };
            match phases.iter_mut().find(shares) {
                Some(phase) => phase.push(arm),
                None => phases.push(vec![arm]),
            }
        }
        let layout = &self.map.layout;
        let is_here = |index: &usize| {
            let crossing = &layout.crossings[*index];
            let mut lines = phases.iter().flatten().flat_map(|arm| &arm.lines);
            lines.any(|line| line.0.road == crossing.road && (line.1 - crossing.s).abs() < 12.0)
        };
        let crossings = Vec::from_iter((0..layout.crossings.len()).filter(is_here));
        let unlit = self.unlit_entries(site, &phases, graph);

        let (turn, layout) = (GREEN + AMBER + CLEARING, &mut self.map.layout);
        let driving = turn * phases.len() as f64;
        // A light with no other to take turns with still has to turn red.
        let has_pause = !crossings.is_empty() || phases.len() == 1;
        let cycle = driving + if has_pause { WALK + FINISH_WALKING } else { 0.0 };
        for (index, phase) in phases.into_iter().enumerate() {
            for arm in phase {
                let rule = Rule::Signal(SignalId(layout.signals.len()));
                layout.controls.extend(arm.lines.iter().map(|&(strip, s)| Control { strip, s, rule }));
                let timing = Timing { cycle, start: turn * index as f64, green: GREEN, amber: AMBER };
                layout.signals.push(Signal { timing, heads: arm.heads, is_for_walkers: false });
            }
        }
        layout.controls.extend(unlit.into_iter().map(|(strip, s)| Control { strip, s, rule: Rule::Yield }));
        for index in crossings {
            let (road, s) = (&layout.roads[layout.crossings[index].road.0], layout.crossings[index].s);
            let [right, left] = road.borders(s);
            let head = |t: f64, sign: f64| {
                let toward = road.plan.at(s).direction.perp() * sign;
                Post { position: road.point(s, t), heading: libm::atan2(toward.y, toward.x) }
            };
            let heads = vec![head(right - 0.3, -1.0), head(left + 0.3, 1.0)];
            layout.crossings[index].signal = Some(SignalId(layout.signals.len()));
            let timing = Timing { cycle, start: driving, green: WALK, amber: FINISH_WALKING };
            layout.signals.push(Signal { timing, heads, is_for_walkers: true });
        }
    }

    /// The ways into a junction with lights that have none, and so must give way.
    fn unlit_entries(&self, site: Site, phases: &[Vec<Arm>], graph: &Graph) -> Vec<Line> {
        let (layout, mut inside) = (&self.map.layout, Vec::new());
        for (road, own) in
            (0..).map(RoadId).zip(&layout.roads).filter(|it| it.1.junction.map(Site::Junction) == Some(site))
        {
            for section in [0, own.sections.len() - 1] {
                let lanes = own.sections[section].strips().filter(|it| it.1.kind == StripKind::Driving);
                inside.extend(lanes.map(|(number, _)| (StripId { road, section, number }, 0.0)));
            }
        }
        let is_lit = |line: &Line| {
            let is_near = |it: &Line| {
                let at = |(strip, s): Line| layout.roads[strip.road.0].plan.at(s).position;
                self.direction(*it).dot(self.direction(*line)) > 0.7 && at(*it).distance(at(*line)) < APPROACH
            };
            phases.iter().flatten().flat_map(|arm| &arm.lines).any(is_near)
        };
        self.stop_lines(&inside, graph).into_iter().filter(|line| !is_lit(line)).collect()
    }

    /// The strip that traffic is on once it has passed a sign. Sections were cut there.
    fn strip_past(&self, (strip, s): Line) -> StripId {
        let road = &self.map.layout.roads[strip.road.0];
        let section = road.section_at(s + if strip_of(&self.map.layout, strip).is_forward { 1.01 } else { -1.01 });
        road.sections[section].strip(strip.number).map_or(strip, |_| StripId { section, ..strip })
    }

    /// A sign's limit holds until the next sign, a junction, or a road that states its own.
    fn post_limits(&mut self, signs: &BTreeMap<StripId, Option<f64>>, graph: &Graph) {
        let mut seen = BTreeSet::from_iter(signs.keys().copied());
        for (&first, &limit) in signs.iter().filter(|it| it.1.is_some()) {
            let mut open = vec![first];
            while let Some(strip) = open.pop() {
                let roads = &mut self.map.layout.roads;
                let section = &mut roads[strip.road.0].sections[strip.section];
                let side = if strip.number > 0 { &mut section.left } else { &mut section.right };
                side[strip.number.unsigned_abs() as usize - 1].limit = limit;
                let goes_on = |next: &StripId| {
                    let road = &roads[next.road.0];
                    next.road == strip.road || road.junction.is_none() && road.limits.iter().all(|it| it.1.is_none())
                };
                open.extend(graph.after(strip).filter(goes_on).filter(|next| seen.insert(*next)));
            }
        }
    }
}
