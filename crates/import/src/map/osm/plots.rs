//! Parks, woods, fields, squares, water and trees.

use glam::DVec2;
use skidpad_world::streets::{Sketch, Structure};
use skidpad_world::{Plot, PlotKind};

use super::areas::{Area, chains, edges, encloses};
use super::data::Tags;
use super::{Plane, SURROUNDINGS, streets};
use crate::map::Notes;
use skidpad_road::signed_area;

const MOST_TREES: usize = 200_000;
/// Between the trees of a row, m.
const TREE_SPACING: f64 = 8.0;
/// Pieces of coast that reach the map's edge.
const MOST_SHORES: usize = 200;

pub fn kind(tags: &Tags) -> Option<PlotKind> {
    if tags.is_underground() || tags.has("building") || tags.has("indoor") || tags.has("bridge") {
        return None;
    }
    let kind = |key| match tags.get(key) {
        "water" | "riverbank" | "reservoir" | "dock" => Some(PlotKind::Water),
        "wood" | "forest" => Some(PlotKind::Wood),
        "park" | "garden" | "grass" | "village_green" | "recreation_ground" | "cemetery" | "golf_course" | "pitch"
        | "playground" | "dog_park" | "flowerbed" | "scrub" | "orchard" | "allotments" => Some(PlotKind::Park),
        "farmland" | "meadow" | "grassland" | "vineyard" | "heath" => Some(PlotKind::Field),
        "parking" | "marketplace" | "square" | "pier" | "railway" => Some(PlotKind::Paved),
        _ => None,
    };
    let is_square = tags.has("highway") && (tags.has("area") || tags.get("type") == "multipolygon");
    let keys = ["natural", "waterway", "leisure", "landuse", "amenity", "place", "man_made"];
    keys.into_iter().find_map(kind).or(is_square.then_some(PlotKind::Paved))
}

/// The larger lie under the smaller, and paths over all.
pub fn lay(plane: &Plane, areas: &[Area], sketch: &Sketch, notes: &mut Notes) -> Vec<Plot> {
    let (half, mut plots) = (plane.reach + SURROUNDINGS, sea(plane, sketch, notes));
    for (area, kind) in areas.iter().filter_map(|area| Some((area, kind(area.tags)?))) {
        plots.push(Plot { outline: clipped(&area.outline, half), kind });
        // Islands and clearings.
        for hole in area.holes.iter().filter(|_| matches!(kind, PlotKind::Water | PlotKind::Wood)) {
            let outline = clipped(&Vec::from_iter(hole.iter().rev().copied()), half);
            plots.push(Plot { outline, kind: PlotKind::Park });
        }
    }
    let mut sized =
        Vec::from_iter(plots.into_iter().map(|plot| (signed_area(&plot.outline), plot)).filter(|it| it.0 > 4.0));
    sized.sort_by(|a, b| b.0.total_cmp(&a.0));
    sized.into_iter().map(|it| it.1).chain(paths(plane)).collect()
}

/// Ways that are not built as roads are paved all the same, as driveways and the paths of a park are.
fn paths(plane: &Plane) -> Vec<Plot> {
    let mut plots = Vec::new();
    for way in &plane.data.ways {
        let tags = &way.tags;
        let width = match tags.get("highway") {
            "pedestrian" => 7.0,
            "footway" | "cycleway" if tags.get("footway").is_empty() => 2.5,
            _ if streets::is_private(tags) => 3.5,
            _ => continue,
        };
        let is_off_ground =
            tags.is_underground() || ["bridge", "indoor", "covered", "layer", "area"].iter().any(|it| tags.has(it));
        let mut line = Vec::from_iter(way.nodes.iter().map(|&id| plane.at(id).filter(|at| plane.holds(*at))));
        line.dedup();
        for run in line.split(Option::is_none).filter(|run| run.len() > 1 && !is_off_ground) {
            // In short pieces, none of which can close on itself.
            for first in (0..run.len() - 1).step_by(4) {
                let points = Vec::from_iter(run[first..run.len().min(first + 5)].iter().flatten().copied());
                plots.push(Plot { outline: ribbon(&points, 0.5 * width), kind: PlotKind::Paved });
            }
        }
    }
    plots.retain(|plot| signed_area(&plot.outline) > 4.0);
    plots
}

fn ribbon(points: &[DVec2], half: f64) -> Vec<DVec2> {
    let side = |index: usize, sign: f64| {
        let toward = |other: usize| (points[other] - points[index]).normalize_or_zero();
        let direction = toward((index + 1).min(points.len() - 1)) - toward(index.saturating_sub(1));
        points[index] + sign * half * direction.normalize_or_zero().perp()
    };
    let (right, left) = ((0..points.len()).map(|it| side(it, -1.0)), (0..points.len()).map(|it| side(it, 1.0)));
    right.chain(left.rev()).collect()
}

/// What lies within `half` of the origin, by Sutherland and Hodgman's method.
fn clipped(ring: &[DVec2], half: DVec2) -> Vec<DVec2> {
    let mut ring = ring.to_vec();
    for outward in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        let (beyond, mut kept) = (|point: DVec2| point.dot(outward) - half.dot(outward.abs()), Vec::new());
        for (a, b) in edges(&ring) {
            kept.extend((beyond(a) <= 0.0).then_some(a));
            kept.extend((beyond(a) * beyond(b) < 0.0).then(|| a.lerp(b, beyond(a) / (beyond(a) - beyond(b)))));
        }
        ring = kept;
    }
    ring
}

/// A coastline has the sea on its right and no other side, so the map's edge has to close it.
fn sea(plane: &Plane, sketch: &Sketch, notes: &mut Notes) -> Vec<Plot> {
    let half = plane.reach + SURROUNDINGS;
    let coast = Vec::from_iter(plane.data.ways.iter().filter(|way| way.tags.get("natural") == "coastline"));
    let (mut shores, mut plots) = (Vec::new(), Vec::new());
    for chain in chains(coast.iter().map(|way| &way.nodes[..]).collect()) {
        let mut line = Vec::from_iter(chain.iter().map(|&id| plane.at(id).filter(|at| plane.holds(*at))));
        if chain.first() == chain.last() {
            line.pop();
            let Some(outside) = line.iter().position(Option::is_none) else {
                plots.push(Plot { outline: line.into_iter().flatten().collect(), kind: PlotKind::Park });
                continue;
            };
            line.rotate_left(outside);
        }
        let runs = line.split(Option::is_none).filter(|run| run.len() > 1);
        shores.extend(runs.map(|run| Vec::from_iter(run.iter().rev().flatten().copied())));
    }
    shores.truncate(MOST_SHORES);
    // The nearest point of the edge, and how far round it lies: 0 to 4, counterclockwise from the south-east corner.
    let landing = |at: DVec2| {
        let (room, share) = (half - at.abs(), 0.5 * at / half);
        match (room.x < room.y, at.x > 0.0, at.y > 0.0) {
            (true, true, _) => (at.with_x(half.x), 0.5 + share.y),
            (false, _, true) => (at.with_y(half.y), 1.5 - share.x),
            (true, false, _) => (at.with_x(-half.x), 2.5 - share.y),
            (false, _, false) => (at.with_y(-half.y), 3.5 + share.x),
        }
    };
    let corners = [DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE];
    let dry = sketch.streets.iter().filter(|street| street.structure == Structure::Ground);
    let dry = Vec::from_iter(dry.map(|street| sketch.nodes[street.nodes[street.nodes.len() / 2]].position));
    let dry = Vec::from_iter(dry.iter().step_by(dry.len() / 200 + 1));
    while let Some(mut shore) = shores.pop() {
        let (mut outline, first) = (Vec::new(), landing(shore[0]).1);
        loop {
            let (exit, from) = landing(shore[shore.len() - 1]);
            outline.push(landing(shore[0]).0);
            outline.extend(shore.iter().copied().chain([exit]));
            let onward = |to: f64| (to - from).rem_euclid(4.0);
            let entries = shores.iter().map(|it| onward(landing(it[0]).1)).enumerate();
            let next = entries.filter(|it| it.1 < onward(first)).min_by(|a, b| a.1.total_cmp(&b.1));
            let to = from + next.map_or(onward(first), |it| it.1);
            outline.extend((from as usize + 1..=to as usize).map(|corner| corners[corner % 4] * half));
            let Some((next, _)) = next else { break };
            shore = shores.swap_remove(next);
        }
        outline.dedup();
        if 50 * dry.iter().filter(|at| encloses(&outline, ***at)).count() > dry.len() {
            notes.add(
                "the coastline is too incomplete to tell sea from land, so the sea is left out",
                &format!("way {}", coast[0].id),
            );
        } else {
            plots.push(Plot { outline, kind: PlotKind::Water });
        }
    }
    plots
}

pub fn trees(plane: &Plane) -> Vec<DVec2> {
    let single =
        plane.data.tagged.iter().filter(|node| node.1.get("natural") == "tree").filter_map(|node| plane.at(node.0));
    let rows = plane.data.ways.iter().filter(|way| way.tags.get("natural") == "tree_row");
    // A row whose trees are mapped one by one is not planted twice.
    let rows = rows.filter(|way| way.nodes.iter().all(|&id| plane.data.node_tags(id).is_none())).flat_map(|way| {
        let (near, mut due) = (|id| plane.at(id).filter(|at| plane.holds(*at)), 0.0);
        way.nodes.windows(2).filter_map(move |pair| near(pair[0]).zip(near(pair[1]))).flat_map(move |(from, to)| {
            let (first, length) = (due, from.distance(to));
            due = (first - length).rem_euclid(TREE_SPACING);
            let distances = (0..).map(move |index| first + TREE_SPACING * f64::from(index));
            distances.take_while(move |it| *it < length).map(move |it| from.lerp(to, it / length))
        })
    });
    single.filter(|at| plane.holds(*at)).chain(rows).take(MOST_TREES).collect()
}
