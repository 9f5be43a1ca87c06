//! From a chain to roads: one for each stretch over which it has the same strips and the same name.

use crate::chain::{Chain, Stretch};
use crate::course::steps;
use crate::form::{CURB, Form, LEFT, RIGHT, SIGNS, Slot};
use crate::spline::slice;
use crate::{Site, Street, Structure};
use skidpad_road::{Class, End, Join, Line, Mark, Road, RoadId, Section, Strip};

/// The bounds on a road's length, m. Lanes are surveyed as finely as their sharpest bend needs, so none is very long.
const LENGTHS: [f64; 2] = [6.0, 1200.0];
/// No sidewalk is left that is shorter than this, m.
const LEAST_SIDEWALK: f64 = 14.0;
/// Nobody may pass this near to a junction, in seconds at the street's speed.
const NO_PASSING: f64 = 1.4;

impl Site<'_> {
    pub(crate) fn pave(&mut self, index: usize) -> Result<(), String> {
        let chain = &self.chains[index];
        let gaps = [LEFT, RIGHT].map(|side| self.gaps(chain, side));
        let (cuts, mut stretches) = (cuts(chain, &gaps), Vec::<Stretch>::new());
        for (from, to) in cuts.windows(2).map(|pair| (pair[0], pair[1])) {
            let slots = [LEFT, RIGHT].map(|side| {
                let is_there = |&slot: &Slot| match slot {
                    Slot::Sidewalk => {
                        let is_cut = gaps[side].iter().any(|gap| gap[0] < to - 1e-6 && gap[1] > from + 1e-6);
                        !is_cut && chain.form(from.midpoint(to)).sidewalk[side] > 0.0
                    }
                    _ => [from, from.midpoint(to), to].iter().any(|&s| chain.form(s).width(side, slot) > 1e-6),
                };
                chain.form(from).slots(side).filter(is_there).collect()
            });
            let stretch = Stretch { s: from, road: RoadId(self.layout.roads.len()), slots };
            self.layout.roads.push(self.road(chain, &stretch, to)?);
            for side in [LEFT, RIGHT] {
                for &slot in stretch.slots[side].iter().filter(|slot| slot.kind().is_lane()) {
                    let strips =
                        stretches.last().and_then(|last| last.strip(side, slot)).zip(stretch.strip(side, slot));
                    self.layout
                        .joins
                        .extend(strips.map(|(last, next)| Join([(last, End::Finish), (next, End::Start)])));
                }
            }
            stretches.push(stretch);
        }
        self.chains[index].roads = stretches;
        Ok(())
    }

    /// The stretches where a sidewalk would lie on another street.
    fn gaps(&self, chain: &Chain, side: usize) -> Vec<[f64; 2]> {
        let ([start, end], mut gaps) = (chain.span, Vec::<[f64; 2]>::new());
        if chain.forms.iter().all(|it| it.1.sidewalk[side] == 0.0) {
            return gaps;
        }
        for s in steps(start, end, 1.5) {
            let form = chain.form(s);
            let edge = |out: f64| chain.point(s, SIGNS[side] * (form.reach(side) + out));
            if form.sidewalk[side] > 0.0 && self.paving.cuts(edge(0.3), edge(form.sidewalk[side])) {
                let from = if s - start < LEAST_SIDEWALK { start } else { s - 2.0 };
                let to = if end - s < LEAST_SIDEWALK { end } else { (s + 2.0).max(start + LENGTHS[0]) };
                match gaps.last_mut() {
                    Some(last) if from - last[1] < LEAST_SIDEWALK => last[1] = to,
                    _ => gaps.push([from.min(end - LENGTHS[0]), to]),
                }
            }
        }
        gaps
    }

    fn road(&self, chain: &Chain, stretch: &Stretch, to: f64) -> Result<Road, String> {
        let (from, middle) = (stretch.s, stretch.s.midpoint(to));
        let (street, form) = (chain.street(middle), chain.form(middle));
        let widths = |width: &dyn Fn(&Form) -> f64| slice(&chain.widths(width), from, to);
        let marks = |inner: Option<Slot>, outer: Option<Slot>| self.marks(chain, [from, to], inner, outer);
        let strips = |side: usize| {
            let slots = &stretch.slots[side];
            Vec::from_iter(slots.iter().enumerate().map(|(index, &slot)| {
                // On a one-way street a bicycle lane goes with its side of the road, against the traffic if need be.
                let mut strip = Strip::new(slot.kind(), form.width(side, slot), side == chain.forward);
                if slot != Slot::Sidewalk {
                    strip.width = widths(&|form| form.width(side, slot));
                }
                if slot == Slot::Sidewalk || (slot == Slot::Median && !street.is_open()) {
                    strip.height = [CURB; 2];
                }
                Strip { marks: marks(Some(slot), slots.get(index + 1).copied()), ..strip }
            }))
        };
        let [left, right] = [LEFT, RIGHT].map(|side| stretch.slots[side].first().copied());
        let section = Section { s: 0.0, left: strips(LEFT), right: strips(RIGHT), marks: marks(left, right) };
        let plan = chain.course.plan(from, to).map_err(|why| format!("{}: {why}", street.label))?;
        let mut road = Road::new(street.label.clone(), plan, vec![section]);
        (road.name, road.class, road.surface) = (street.name.clone(), street.class, street.surface.clone());
        (road.elevation, road.superelevation) = (slice(&chain.elevation, from, to), slice(&chain.bank, from, to));
        road.offset = widths(&Form::offset);
        for (index, &(start, street)) in chain.streets.iter().enumerate() {
            let end = chain.streets.get(index + 1).map_or(to, |next| next.0);
            let range = start.max(from) - from..(end.min(to) - from).min(road.length());
            if range.end > range.start {
                if road.limits.last().is_none_or(|last| last.1 != street.limit) {
                    road.limits.push((range.start, street.limit));
                }
                let ranges = match street.structure {
                    Structure::Ground => continue,
                    Structure::Bridge => &mut road.bridges,
                    Structure::Tunnel => &mut road.tunnels,
                };
                match ranges.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => ranges.push(range),
                }
            }
        }
        Ok(road)
    }

    /// The paint between two strips.
    fn marks(&self, chain: &Chain, [from, to]: [f64; 2], first: Option<Slot>, second: Option<Slot>) -> Vec<Mark> {
        let (street, form) = (chain.street(from.midpoint(to)), chain.form(from));
        if !is_painted(street) {
            return Vec::new();
        }
        let solid = Mark::single(0.0, Line::Solid);
        let is_yellow = self.sketch.has_yellow_lines;
        let is_center = match (first, second) {
            (Some(Slot::Lane(0)), Some(Slot::Lane(0))) => true,
            (Some(Slot::Lane(_)), Some(Slot::Lane(_))) => false,
            (Some(Slot::Margin), Some(Slot::Lane(_))) => return vec![Mark { is_yellow, ..solid }],
            (Some(Slot::Lane(_)), Some(Slot::Bike)) | (Some(Slot::Bike), Some(Slot::Lane(_))) => {
                return vec![Mark { width: 0.2, ..solid }];
            }
            (Some(Slot::Lane(_) | Slot::Bike), Some(Slot::Parking)) | (Some(Slot::Parking), Some(Slot::Lane(_))) => {
                return vec![Mark { width: 0.1, ..solid }];
            }
            (Some(Slot::Lane(_)), _) | (_, Some(Slot::Lane(_))) if street.is_open() => {
                return vec![Mark { width: 0.18, ..solid }];
            }
            _ => return Vec::new(),
        };
        if is_center && form.lanes != [1; 2] {
            return vec![Mark { lines: [Some(Line::Solid); 2], is_yellow, ..solid }];
        }
        let line = |s: f64| {
            let (speed, mut nearby) = (chain.street(s).speed(), steps(s - 40.0, s + 40.0, 20.0));
            let is_at_junction = (s - chain.span[0]).min(chain.span[1] - s) < NO_PASSING * speed;
            let is_blind = street.is_open() && nearby.any(|s| chain.course.curvature(s).abs() > 1.0 / 260.0);
            if is_center && (is_at_junction || is_blind) { Line::Solid } else { Line::Broken }
        };
        let mark = |s: f64| Mark { is_yellow: is_yellow && is_center, ..Mark::single(s - from, line(s + 2.0)) };
        let mut marks = Vec::from_iter(steps(from, to, 6.0).filter(|&s| s < to - 1e-6).map(mark));
        marks.dedup_by_key(|mark| mark.lines);
        marks
    }
}

pub fn is_painted(street: &Street) -> bool {
    street.class > Class::Service && street.surface.as_ref().is_none_or(|name| name == "asphalt")
}

/// A map cuts a street into many ways, but those who design one mean each to be itself.
fn is_same_road(a: &Street, b: &Street) -> bool {
    (&a.name, a.class, &a.surface) == (&b.name, b.class, &b.surface) && (a.radius.is_none() || a.label == b.label)
}

/// Where one road ends and the next begins, with the chain's own ends.
fn cuts(chain: &Chain, gaps: &[Vec<[f64; 2]>; 2]) -> Vec<f64> {
    let mut wanted = gaps.concat().concat();
    for pair in chain.streets.windows(2) {
        let [(_, a), (s, b)] = [pair[0], pair[1]];
        wanted.extend((!is_same_road(a, b)).then_some(s));
    }
    for pair in chain.forms.windows(2) {
        let [(from, a), (to, b)] = [pair[0], pair[1]];
        wanted.extend((a.sidewalk != b.sidewalk).then_some(from.midpoint(to)));
        for side in [LEFT, RIGHT] {
            for slot in a.slots(side).filter(|&slot| slot != Slot::Sidewalk) {
                let [was, is] = [a, b].map(|form| form.width(side, slot) > 0.0);
                wanted.extend((was != is).then_some(if is { from } else { to }));
            }
        }
    }
    wanted.retain(|&s| s <= chain.span[1] - LENGTHS[0] + 1e-6);
    wanted.sort_by(f64::total_cmp);
    wanted.push(chain.span[1]);
    let mut cuts = vec![chain.span[0]];
    for s in wanted {
        let last = cuts[cuts.len() - 1];
        if s - last >= LENGTHS[0] - 1e-6 || s == chain.span[1] {
            cuts.extend(steps(last, s, LENGTHS[1]).skip(1));
        }
    }
    cuts
}
