//! Closed ways and multipolygons, as outlines.

use std::collections::BTreeMap;

use glam::DVec2;

use super::data::Tags;
use super::{Plane, buildings, plots};
use crate::map::Notes;
use crate::source::Checked;
use skidpad_road::signed_area;

/// Of all outlines together.
const MOST_POINTS: usize = 4_000_000;
/// A longer outline is not searched for crossings.
const MOST_CHECKED: usize = 400;

pub struct Area<'a> {
    pub label: String,
    pub tags: &'a Tags,
    /// Counterclockwise.
    pub outline: Vec<DVec2>,
    /// Clockwise.
    pub holes: Vec<Vec<DVec2>>,
    /// m², less the holes.
    pub size: f64,
}

/// All that are buildings, parts of one, or plots.
pub fn all<'a>(plane: &Plane<'a>, notes: &mut Notes) -> Checked<Vec<Area<'a>>> {
    let (data, mut areas, mut points) = (plane.data, Vec::new(), 0);
    let is_wanted = |tags: &Tags| buildings::is_building(tags) || plots::kind(tags).is_some();
    let ways = data
        .ways
        .iter()
        .filter(|way| is_wanted(&way.tags))
        .map(|way| ("way", way.id, &way.tags, vec![(way.id, false)]));
    let relations = data.relations.iter().filter(|it| it.tags.get("type") == "multipolygon" && is_wanted(&it.tags));
    for (kind, id, tags, members) in ways.chain(relations.map(|it| ("relation", it.id, &it.tags, it.members.clone()))) {
        let label = format!("{kind} {id}");
        let lines = |is_hole| {
            members.iter().filter(move |it| it.1 == is_hole).filter_map(|it| Some(&data.way(it.0)?.nodes[..]))
        };
        points += lines(false).chain(lines(true)).map(<[i64]>::len).sum::<usize>();
        if points > MOST_POINTS {
            return Err(format!("{label}: with it the outlines have over {MOST_POINTS} points; {}", super::CROP));
        }
        let rings = |is_hole| {
            let closed = chains(lines(is_hole).collect()).into_iter().filter(|it| it.first() == it.last());
            Vec::from_iter(closed.filter_map(|nodes| ring(plane, &nodes, buildings::is_building(tags))))
        };
        let (outlines, holes) = (rings(false), rings(true));
        if outlines.is_empty() && tags.has("building") {
            notes.add("buildings whose outlines are incomplete or cross themselves are left out", &label);
        }
        points += outlines.len() * holes.len();
        for outline in outlines.into_iter().filter(|_| points <= MOST_POINTS) {
            let inside = holes.iter().filter(|hole| encloses(&outline, hole[0].midpoint(hole[hole.len() / 2])));
            let holes = Vec::from_iter(inside.map(|hole| Vec::from_iter(hole.iter().rev().copied())));
            let size = signed_area(&outline) + holes.iter().map(|hole| signed_area(hole)).sum::<f64>();
            areas.push(Area { label: label.clone(), tags, outline, holes, size });
        }
    }
    Ok(areas)
}

/// Joins lines that share an end, reversing them as needed.
pub fn chains(mut lines: Vec<&[i64]>) -> Vec<Vec<i64>> {
    lines.retain(|line| line.len() > 1);
    let mut ends = BTreeMap::<i64, Vec<usize>>::new();
    for (index, line) in lines.iter().enumerate() {
        [line[0], line[line.len() - 1]].into_iter().for_each(|end| ends.entry(end).or_default().push(index));
    }
    let (mut is_used, mut chains) = (vec![false; lines.len()], Vec::new());
    for first in 0..lines.len() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut chain = lines[first].to_vec();
        for _both_ends in 0..2 {
            while let Some(&end) = chain.last().filter(|end| **end != chain[0]) {
                let Some(next) = ends.get_mut(&end).and_then(Vec::pop) else { break };
                match (std::mem::replace(&mut is_used[next], true), lines[next][0] == end) {
                    (true, _) => {}
                    (false, true) => chain.extend(&lines[next][1..]),
                    (false, false) => chain.extend(lines[next].iter().rev().skip(1)),
                }
            }
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

/// Counterclockwise. Missing nodes are passed over, so long as that leaves an outline.
fn ring(plane: &Plane, nodes: &[i64], is_building: bool) -> Option<Vec<DVec2>> {
    let mut ring = Vec::from_iter(nodes[1..].iter().filter_map(|&id| plane.at(id)));
    let is_whole = ring.len() + 1 == nodes.len();
    ring.dedup_by(|a, b| a.distance_squared(*b) < 1e-4);
    if ring.len() > 1 && ring[0].distance_squared(ring[ring.len() - 1]) < 1e-4 {
        ring.pop();
    }
    let is_doubtful = is_building || !is_whole;
    if ring.len() < 3
        || signed_area(&ring).abs() < 0.5
        || is_doubtful && ring.len() <= MOST_CHECKED && crosses_itself(&ring)
    {
        return None;
    }
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    Some(ring)
}

pub fn edges(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn crosses_itself(ring: &[DVec2]) -> bool {
    let parts =
        |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < -1e-9;
    edges(ring)
        .enumerate()
        .any(|(index, one)| edges(ring).take(index).any(|other| parts(one, other) && parts(other, one)))
}

pub fn encloses(ring: &[DVec2], point: DVec2) -> bool {
    let is_crossed = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    edges(ring).filter(is_crossed).count() % 2 == 1
}

/// A point just inside a counterclockwise ring, by its longest edge.
pub fn inner_point(ring: &[DVec2]) -> DVec2 {
    let longest = edges(ring).max_by(|a, b| a.0.distance_squared(a.1).total_cmp(&b.0.distance_squared(b.1)));
    longest.map_or(DVec2::ZERO, |(a, b)| a.midpoint(b) + 0.2 * (b - a).perp().normalize_or_zero())
}
