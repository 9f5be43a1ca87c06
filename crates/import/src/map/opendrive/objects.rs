//! What stands by a road or is painted across it: buildings, trees, lamps and crosswalks.

use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Crossing, Post, Road, RoadId, signed_area};
use skidpad_world::{Footprint, FootprintKind};

use super::Reader;
use crate::map::xml::{Element, Found};

const MOST_OBJECTS: usize = 300_000;
/// From its road, m.
const FARTHEST: f64 = 5000.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Building,
    Tree,
    Lamp,
    Crosswalk,
}

fn kind(object: &Element) -> Option<Kind> {
    let name = format!("{} {}", object.word("name"), object.word("subtype")).to_ascii_lowercase();
    match object.word("type").to_ascii_lowercase().as_str() {
        "building" => Some(Kind::Building),
        "tree" => Some(Kind::Tree),
        "vegetation" if name.contains("tree") => Some(Kind::Tree),
        "streetlamp" => Some(Kind::Lamp),
        "pole" if name.contains("streetl") || name.contains("lamp") => Some(Kind::Lamp),
        "crosswalk" => Some(Kind::Crosswalk),
        _ => None,
    }
}

impl Reader<'_> {
    pub(super) fn add_objects(&mut self) -> Found<()> {
        let mut count = 0;
        for (road, element) in (0..).map(RoadId).zip(self.roads.clone()) {
            for object in element.grouped("objects", "object") {
                self.add_object(road, object, &mut count).map_err(|fault| fault.within(&element.label()))?;
            }
        }
        Ok(())
    }

    fn add_object(&mut self, id: RoadId, object: &Element, count: &mut usize) -> Found<()> {
        let Some(kind) = kind(object) else {
            let what = format!("{:.24}", Some(object.word("type")).filter(|it| !it.is_empty()).unwrap_or("none"));
            self.notes.add("objects other than buildings, trees, lamps and crosswalks are left out", &what);
            return Ok(());
        };
        for [s, t] in places(object, self.map.layout.roads[id.0].length(), count)? {
            let road = &self.map.layout.roads[id.0];
            let (position, ahead) = (road.point(s, t), road.plan.at(s).direction);
            match kind {
                Kind::Tree => self.map.trees.push(position.xy()),
                Kind::Lamp => {
                    let inward = ahead.perp() * (road.offset.at(s) - t).signum();
                    self.map.layout.lamps.push(Post { position, heading: libm::atan2(inward.y, inward.x) });
                }
                Kind::Building => {
                    let (mut outline, top) = outline(object, road, [s, t])?;
                    *count += outline.len() / 4;
                    if signed_area(&outline) < 0.0 {
                        outline.reverse();
                    }
                    let area = signed_area(&outline);
                    let height = object.number("height")?.filter(|it| *it > 0.0).or(top).unwrap_or(6.0).min(500.0);
                    let kind = if height < 9.0 && area < 250.0 { FootprintKind::House } else { FootprintKind::Block };
                    if (1.0..1e6).contains(&area) {
                        let heights = [0.0, height];
                        self.map.buildings.push(Footprint { outline, heights, kind, ..Footprint::default() });
                    }
                }
                Kind::Crosswalk => {
                    let (outline, _) = outline(object, road, [s, t])?;
                    let along = outline.iter().map(|corner| (*corner - position.xy()).dot(ahead));
                    let [first, last] = [f64::min, f64::max].map(|most| along.clone().reduce(most).unwrap_or(0.0));
                    let width = if last - first < 1.0 { 3.0 } else { (last - first).clamp(2.0, 5.0) };
                    self.add_crossing(id, s + first.midpoint(last), width);
                }
            }
        }
        Ok(())
    }

    /// A crossing spans one road, so one that is drawn over a junction's roads moves to the end of the nearest arm.
    pub(super) fn add_crossing(&mut self, mut id: RoadId, mut s: f64, width: f64) {
        let roads = &self.map.layout.roads;
        if roads[id.0].junction.is_some() {
            let here = roads[id.0].plan.at(s).position;
            let tag = if s < 0.5 * roads[id.0].length() { "predecessor" } else { "successor" };
            let link = self.roads[id.0].grouped("link", tag).next();
            let Some(&arm) = link.and_then(|link| self.ids.get(link.word("elementId"))) else { return };
            let distance = |s: f64| roads[arm.0].plan.at(s).position.distance(here);
            let end = roads[arm.0].length();
            (id, s) = (arm, if distance(0.0) < distance(end) { 0.0 } else { end });
        }
        let margin = 0.5 * width + 0.2;
        let (length, crossings) = (roads[id.0].length(), &mut self.map.layout.crossings);
        let s = s.min(length - margin).max(margin);
        let is_there = crossings.iter().rev().take(256).any(|it| it.road == id && (it.s - s).abs() < width);
        if length > 2.0 * margin && !is_there {
            crossings.push(Crossing { road: id, s, width, signal: None });
        }
    }
}

/// The `s` and `t` of an object, or of each of its repeats.
fn places(object: &Element, length: f64, count: &mut usize) -> Found<Vec<[f64; 2]>> {
    let own = [object.or_zero("s")?, object.or_zero("t")?];
    let mut places = Vec::new();
    for repeat in object.all("repeat") {
        let first = repeat.number("s")?.unwrap_or(own[0]);
        let (span, step) = (repeat.or_zero("length")?, repeat.or_zero("distance")?);
        let [from, to] = [repeat.number("tStart")?.unwrap_or(own[1]), repeat.number("tEnd")?.unwrap_or(own[1])];
        let steps = if step < 0.5 { 0 } else { (span.min(length - first) / step + 1e-9) as usize };
        for index in 0..=steps.min(MOST_OBJECTS.saturating_sub(places.len())) {
            let along = step * index as f64;
            places.push([first + along, from + (to - from) * along / span.max(1e-9)]);
        }
    }
    if places.is_empty() {
        places.push(own);
    }
    *count += places.len();
    if *count > MOST_OBJECTS {
        return Err(object.fault(format!("with its objects the file has over {MOST_OBJECTS}; use fewer")));
    }
    if !places.iter().all(|[_, t]| t.abs() <= FARTHEST) {
        return Err(object.fault(format!("{} lies over 5 km from the road; check its `t`", object.label())));
    }
    Ok(places)
}

/// An object's outline or box from above, and the greatest height that its corners give.
fn outline(object: &Element, road: &Road, [s, t]: [f64; 2]) -> Found<(Vec<DVec2>, Option<f64>)> {
    let (sin, cos) = libm::sincos(object.or_zero("hdg")?);
    let (center, ahead) = (road.point(s, t).xy(), road.plan.at(s).direction.rotate(DVec2::new(cos, sin)));
    let local = |u: f64, v: f64| center + ahead.rotate(DVec2::new(u, v));
    let (mut corners, mut top) = (Vec::new(), 0.0_f64);
    let drawn = object.child("outline").or_else(|| object.grouped("outlines", "outline").next());
    for corner in drawn.iter().flat_map(|it| &it.children).take(1000) {
        corners.push(match corner.tag {
            "cornerLocal" => local(corner.or_zero("u")?, corner.or_zero("v")?),
            "cornerRoad" => {
                let moved = [s - object.or_zero("s")?, t - object.or_zero("t")?];
                road.point(corner.or_zero("s")? + moved[0], corner.or_zero("t")? + moved[1]).xy()
            }
            _ => continue,
        });
        top = top.max(corner.or_zero("height")?);
    }
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if corners.len() < 3 {
        let across = 2.0 * object.or_zero("radius")?;
        let [u, v] = [object.number("length")?, object.number("width")?].map(|side| 0.5 * side.unwrap_or(across));
        corners = vec![local(-u, -v), local(u, -v), local(u, v), local(-u, v)];
    }
    if !corners.iter().all(|corner| corner.distance(center) <= FARTHEST) {
        return Err(object.fault(format!("{} is over 5 km wide; check its size and its corners", object.label())));
    }
    Ok((corners, (top > 0.0).then_some(top)))
}
