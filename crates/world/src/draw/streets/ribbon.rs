//! Stretches of road as rows of cross sections.

use serde::Serialize;
use skidpad_road::{Class, Line, Mark, Road, Section, StripKind};
use ts_rs::TS;

use super::Window;

/// A road is shared out among rectangles in pieces no longer than this, m.
const PIECE: f64 = 16.0;
/// Between cross sections, m.
const SPACING: [f64; 2] = [0.2, 64.0];
/// No road's middle lies farther than this from its reference line, m.
const ASIDE: f64 = 200.0;

/// A stretch of one road over which its strips, its lines and what carries it stay the same.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RibbonLook {
    #[ts(type = "'path' | 'town' | 'country' | 'motorway'")]
    pub class: &'static str,
    /// The name of a surface; none for asphalt.
    pub surface: Option<String>,
    #[ts(type = "'ground' | 'bridge' | 'tunnel'")]
    pub structure: &'static str,
    /// Whether that bridge or tunnel begins at its first station, and ends at its last, as far as this road goes.
    pub portals: [bool; 2],
    pub is_in_junction: bool,
    /// A junction's outline paves all that vehicles use of it.
    pub is_covered: bool,
    /// From right to left, looking toward rising `s`.
    pub strips: Vec<StripLook>,
    pub lines: Vec<LineLook>,
    /// Each is `s`; x, y and z of the reference line; x, y and z of the unit vector to the left along the surface; and
    /// how far along that vector each edge lies, from right to left.
    pub stations: Vec<Vec<f64>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StripLook {
    #[ts(type = "'driving' | 'biking' | 'sidewalk' | 'parking' | 'shoulder' | 'verge'")]
    pub kind: &'static str,
    /// Above the surface, at its right and its left edge.
    pub height: [f64; 2],
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LineLook {
    /// Counted from the right border.
    pub edge: u32,
    /// Of its middle, to the left of that edge.
    pub offset: f64,
    pub width: f64,
    pub is_broken: bool,
    pub is_yellow: bool,
}

pub(super) fn cut(road: &Road, is_covered: bool, window: Window, tolerance: f64, out: &mut Vec<RibbonLook>) {
    if window.distance(road.plan.at(0.5 * road.length()).position) > 0.5 * road.length() + ASIDE {
        return;
    }
    for (index, section) in road.sections.iter().enumerate() {
        // Such lanes lie over one another, and show only where they stray from the outline.
        if is_covered && tolerance > 0.015 && section.strips().all(|(_, strip)| strip.height == [0.0; 2]) {
            continue;
        }
        let extent = road.extent(index);
        let structures = road.bridges.iter().chain(&road.tunnels).flat_map(|it| [it.start, it.end]);
        let changes = marks_by_edge(section).flatten().map(|mark| mark.s).chain(structures);
        let mut from = extent.start;
        while from < extent.end {
            let to = changes.clone().filter(|&s| s > from).fold(extent.end, f64::min);
            let pieces = ((to - from) / PIECE).ceil();
            let knot = |piece: f64| from + (to - from) * piece / pieces;
            let is_here = |piece: f64| {
                let s = knot(piece + 0.5);
                let [right, left] = road.borders(s);
                piece < pieces && window.holds(road.point(s, right.midpoint(left)))
            };
            let mut first = None;
            for piece in (0..=pieces as u32).map(f64::from) {
                if is_here(piece) {
                    first.get_or_insert(piece);
                } else if let Some(first) = first.take() {
                    out.push(ribbon(road, index, [knot(first), knot(piece)], is_covered, tolerance));
                }
            }
            from = to;
        }
    }
}

fn marks_by_edge(section: &Section) -> impl Iterator<Item = &Vec<Mark>> + Clone {
    let right = section.right.iter().rev().map(|strip| &strip.marks);
    right.chain([&section.marks]).chain(section.left.iter().map(|strip| &strip.marks))
}

fn ribbon(road: &Road, index: usize, [from, to]: [f64; 2], is_covered: bool, tolerance: f64) -> RibbonLook {
    let (section, middle) = (&road.sections[index], from.midpoint(to));
    let tunnel = road.tunnels.iter().find(|it| it.contains(&middle)).map(|it| ("tunnel", it));
    let carrier = tunnel.or(road.bridges.iter().find(|it| it.contains(&middle)).map(|it| ("bridge", it)));
    let portals = |it: &std::ops::Range<f64>| [from < it.start.max(0.0) + 1e-6, to > it.end.min(road.length()) - 1e-6];
    let strip = |(number, strip): (i32, &skidpad_road::Strip)| StripLook {
        kind: match strip.kind {
            StripKind::Driving => "driving",
            StripKind::Biking => "biking",
            StripKind::Sidewalk => "sidewalk",
            StripKind::Parking => "parking",
            StripKind::Shoulder => "shoulder",
            StripKind::Verge => "verge",
        },
        height: if number > 0 { strip.height } else { [strip.height[1], strip.height[0]] },
    };
    let mut lines = Vec::new();
    for (edge, marks) in (0..).zip(marks_by_edge(section)) {
        let Some(&Mark { lines: pair, width, is_yellow, .. }) = marks.iter().rfind(|it| it.s <= middle) else {
            continue;
        };
        let apart = if pair.contains(&None) { 0.0 } else { width };
        for (line, offset) in pair.into_iter().zip([apart, -apart]) {
            lines.extend(line.map(|it| LineLook { edge, offset, width, is_broken: it == Line::Broken, is_yellow }));
        }
    }
    let mut stations = vec![station(road, index, from)];
    refine(road, index, station(road, index, to), tolerance, &mut stations);
    RibbonLook {
        class: match road.class {
            Class::Path => "path",
            Class::Service | Class::Street | Class::Avenue => "town",
            Class::Country => "country",
            Class::Motorway => "motorway",
        },
        surface: road.surface.clone(),
        structure: carrier.map_or("ground", |it| it.0),
        portals: carrier.map_or([false; 2], |it| portals(it.1)),
        is_in_junction: road.junction.is_some(),
        is_covered,
        strips: section.strips().map(strip).collect(),
        lines,
        stations,
    }
}

fn station(road: &Road, index: usize, s: f64) -> Vec<f64> {
    let (section, origin) = (&road.sections[index], road.point(s, 0.0));
    let left = road.point(s, 1.0) - origin;
    let mut station = vec![s, origin.x, origin.y, origin.z, left.x, left.y, left.z];
    let numbers = -(section.right.len() as i32)..=section.left.len() as i32;
    station.extend(numbers.map(|number| road.edges(index, number, s)[1]));
    station
}

/// Adds stations up to `last`, so many that flat triangles between them keep to the tolerance.
fn refine(road: &Road, index: usize, last: Vec<f64>, tolerance: f64, stations: &mut Vec<Vec<f64>>) {
    let first = &stations[stations.len() - 1];
    let length = last[0] - first[0];
    let point =
        |it: &[f64], edge: usize| glam::DVec3::from_slice(&it[1..]) + glam::DVec3::from_slice(&it[4..]) * it[edge];
    let strays = |share: f64| {
        let exact = station(road, index, first[0] + share * length);
        let chord = |edge| point(first, edge).lerp(point(&last, edge), share);
        // In plan, an edge may stray farther than the surface may in height.
        let weight = glam::DVec3::new(0.3, 0.3, 1.0);
        (7..exact.len()).any(|edge| ((chord(edge) - point(&exact, edge)) * weight).length() > 0.7 * tolerance)
    };
    // The diagonal of a twisted strip misses its middle by a quarter of the twist.
    let rise = |it: &[f64], edge: usize| it[6] * (it[edge] - it[edge - 1]);
    let is_twisted = (8..last.len()).any(|edge| (rise(first, edge) - rise(&last, edge)).abs() > 1.2 * tolerance);
    if length > SPACING[1] || (length > 2.0 * SPACING[0] && (is_twisted || [0.5, 0.2, 0.8].into_iter().any(strays))) {
        refine(road, index, station(road, index, first[0].midpoint(last[0])), tolerance, stations);
        refine(road, index, last, tolerance, stations);
    } else {
        stations.push(last);
    }
}
