//! A world's roads and buildings from above, so that a report can show them without building the world.

use glam::{DVec2, Vec3Swizzles};
use skidpad_record::{Map, Street};
use skidpad_road::{Road, StripKind};
use skidpad_world::World;

/// Of the streets, and again of the buildings. Of a larger map, what lies nearest is kept.
const MOST_POINTS: usize = 60_000;
/// A street's line strays about this far from its middle, m.
const SAG: f64 = 0.25;

pub fn of(world: &World, near: DVec2) -> Option<Map> {
    let rings = |building: &skidpad_world::Building| {
        let rings = std::iter::once(&building.footprint.outline).chain(&building.footprint.courtyards);
        Vec::from_iter(rings.map(|ring| Vec::from_iter(ring.iter().copied().map(rounded))))
    };
    let map = Map {
        credit: world.credit().unwrap_or_default().to_owned(),
        streets: nearest(world.roads().roads.iter().filter_map(street).collect(), near, |street| &street.points),
        buildings: nearest(world.buildings().iter().map(rings).collect(), near, |rings| &rings[0]),
    };
    (map != Map::default()).then_some(map)
}

fn rounded(at: DVec2) -> [f64; 2] {
    ((10.0 * at).round() / 10.0).into()
}

fn nearest<T>(all: Vec<T>, near: DVec2, points: fn(&T) -> &Vec<[f64; 2]>) -> Vec<T> {
    let distance = |item: &T| points(item).iter().map(|&at| near.distance(at.into()) as u64).min();
    let mut order = Vec::from_iter(all.iter().map(distance).zip(0..));
    order.sort_unstable();
    let (mut is_kept, mut count) = (vec![false; all.len()], 0);
    for (_, index) in order {
        is_kept[index] = count < MOST_POINTS;
        count += points(&all[index]).len();
    }
    all.into_iter().zip(is_kept).filter(|it| it.1).map(|it| it.0).collect()
}

fn street(road: &Road) -> Option<Street> {
    let paving = |s: f64| {
        let section = road.section_at(s);
        let strips = road.sections[section].strips();
        let paved = strips.filter(|it| !matches!(it.1.kind, StripKind::Sidewalk | StripKind::Verge));
        let edges = paved.flat_map(|(number, _)| road.edges(section, number, s)).map(|t| [t; 2]);
        edges.reduce(|[right, left], [t, _]| [right.min(t), left.max(t)])
    };
    let [right, left] = paving(0.5 * road.length())?;
    let middle = |s: f64| road.point(s, paving(s).map_or(0.0, |[right, left]| right.midpoint(left))).xy();
    let steps = (road.length() / 2.0).ceil().max(1.0);
    let fine = Vec::from_iter((0..=steps as u32).map(|step| middle(road.length() * f64::from(step) / steps)));
    let (mut points, mut first) = (vec![rounded(fine[0])], 0);
    for index in 2..fine.len() {
        let chord = (fine[index] - fine[first]).normalize_or_zero();
        if index - first > 100 || chord.perp_dot(fine[first.midpoint(index)] - fine[first]).abs() > SAG {
            first = index - 1;
            points.push(rounded(fine[first]));
        }
    }
    points.push(rounded(fine[fine.len() - 1]));
    let name = if road.junction.is_some() { String::new() } else { road.name.clone() };
    Some(Street { name, width: (10.0 * (left - right)).round() / 10.0, points })
}
