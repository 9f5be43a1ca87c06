//! Barriers, curbs, bridges and tunnels.

use glam::{DMat3, DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use skidpad_world::{BarrierKind, BarrierLook, DECK, HEADROOM, Nearby, Roadwork, RoadworkKind, Shape, Streets, World};

use crate::scene::builder::Builder;
use crate::scene::coat::{Class, Coat, Pattern, rgb};

const CONCRETE: Vec3 = rgb(0xb9b6ae);
/// A deck, and a tunnel's floor and ceiling, go on this far beyond the road, m.
const LEDGE: f64 = 0.6;

/// The point so far to the left of an edge of a road's cross section.
pub fn beside(station: &[f64], edge: usize, aside: f64) -> DVec3 {
    DVec3::from_slice(&station[1..]) + DVec3::from_slice(&station[4..]) * (station[7 + edge] + aside)
}

/// A box along a line, between two heights above it.
fn beam(out: &mut Builder, [from, to]: [DVec3; 2], thickness: f64, [low, high]: [f64; 2], coat: u32) {
    let Some(along) = (to - from).try_normalize() else { return };
    let left = DVec3::Z.cross(along).normalize_or(DVec3::Y);
    let axes = DMat3::from_cols(along, left, along.cross(left));
    let half = 0.5 * DVec3::new(from.distance(to), thickness, high - low);
    out.cuboid(from.midpoint(to) + axes.z_axis * low.midpoint(high), DQuat::from_mat3(&axes), half, coat);
}

fn rail(out: &mut Builder, [from, to]: [DVec3; 2], thickness: f64, height: f64) {
    let steel = out.coat(Coat::new(Class::Barrier, rgb(0xb4bac0)).glossy(0.3));
    beam(out, [from, to], thickness, [0.55 * height, height], steel);
    let count = (from.distance(to) / 4.0).ceil();
    for foot in (0..count as u32).map(|index| from.lerp(to, (f64::from(index) + 0.5) / count)) {
        out.capsule([foot - DVec3::Z * 0.5, foot + DVec3::Z * 0.7 * height], 0.06, steel);
    }
}

pub fn barrier(out: &mut Builder, look: &BarrierLook) {
    let ends = [look.from, look.to].map(DVec3::from);
    if look.kind == BarrierKind::Rail {
        return rail(out, ends, look.thickness, look.height);
    }
    let rubber = out.coat(Coat::new(Class::Barrier, rgb(0x3a3a40)).with(Pattern::Rough));
    beam(out, ends, look.thickness, [-look.height, look.height], rubber);
}

pub fn roadwork(out: &mut Builder, &Roadwork { kind, from, to, thickness, height }: &Roadwork) {
    let (class, color, depth) = match kind {
        RoadworkKind::Rail => return rail(out, [from, to], thickness, height),
        RoadworkKind::Parapet => (Class::Barrier, CONCRETE, DECK),
        RoadworkKind::Pier => (Class::Building, CONCRETE, 0.0),
        RoadworkKind::TunnelWall => (Class::Building, 0.62 * CONCRETE, 0.5),
    };
    let coat = out.coat(Coat::new(class, color).with(Pattern::Rough));
    beam(out, [from, to], thickness, [-depth, height], coat);
}

/// The stones that wheels meet, of which the middle lies in a square.
pub fn curbs(out: &mut Builder, world: &World, corner: DVec2, side: f64) {
    let (mut nearby, coat) =
        (Nearby::default(), out.coat(Coat::new(Class::Sidewalk, rgb(0xd6d2ca)).with(Pattern::Rough)));
    world.gather(world.ground_at(corner + 0.5 * side), side, &mut nearby);
    for obstacle in nearby.obstacles.iter().filter(|it| world.name_of(it.id) == Some("curb")) {
        let within = obstacle.center.xy() - corner;
        let is_here = within.min_element() >= 0.0 && within.max_element() < side;
        if let (true, Shape::Box { center, rotation, half }) = (is_here, obstacle.shape) {
            out.cuboid(center, rotation, half, coat);
        }
    }
}

/// The roads that are not on the land: their surfaces, and a bridge's body or a tunnel's ceiling.
pub fn structures(out: &mut Builder, streets: &Streets) {
    // Little light gets under either.
    let concrete = out.coat(Coat::new(Class::Building, 0.45 * CONCRETE).with(Pattern::Rough));
    let deck = out.coat(Coat::new(Class::Road, CONCRETE).with(Pattern::Deck));
    let heights = |structure| if structure == "bridge" { [-DECK, -0.05] } else { [HEADROOM, HEADROOM + DECK] };
    for ribbon in streets.ribbons.iter().filter(|it| it.structure != "ground" && !it.strips.is_empty()) {
        let last = ribbon.strips.len() - 1;
        for (index, strip) in ribbon.strips.iter().enumerate() {
            let across = |station: &[f64]| {
                let right = beside(station, index, -LEDGE * f64::from(index == 0)) + DVec3::Z * strip.height[0];
                [right, beside(station, index + 1, LEDGE * f64::from(index == last)) + DVec3::Z * strip.height[1]]
            };
            for pair in ribbon.stations.windows(2) {
                let ([a, b], [d, c]) = (across(&pair[0]), across(&pair[1]));
                out.face(&[a, b, c, d], deck);
            }
        }
        let [low, high] = heights(ribbon.structure);
        let section = |station: &Vec<f64>| {
            let (right, left) = (beside(station, 0, -LEDGE), beside(station, last + 1, LEDGE));
            [(right, low), (left, low), (left, high), (right, high)].map(|(point, z)| point + DVec3::Z * z).to_vec()
        };
        out.loft(&Vec::from_iter(ribbon.stations.iter().map(section)), concrete);
    }
    for junction in streets.junctions.iter().filter(|it| it.structure != "ground") {
        let level = |z: f64| Vec::from_iter(junction.outline.iter().map(|&corner| DVec3::from(corner) + DVec3::Z * z));
        out.fill(&[level(0.0)], deck);
        out.loft(&heights(junction.structure).map(level), concrete);
    }
}
