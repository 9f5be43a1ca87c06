//! Public maps, against the facts in their README. They are not ours to include.

use std::path::Path;

use glam::Vec3Swizzles;
use skidpad_import::{Chart, Facts, load_world, world_document};
use skidpad_road::{Network, Road, Side, StripKind};

use crate::{assert_near, files};

fn sample(name: &str) -> Option<Vec<u8>> {
    let path = Path::new("../../../shared/samples").join(name);
    std::fs::read(&path).inspect_err(|_| eprintln!("skipped: there is no {}", path.display())).ok()
}

fn chart(name: &str) -> Option<Chart> {
    Some(crate::chart(name, sample(name)?).unwrap())
}

fn first_road(name: &str) -> Option<Road> {
    Some(chart(name)?.map.layout.roads.swap_remove(0))
}

#[test]
fn opendrive_files_give_their_facts() {
    for (name, counts, total, end, heights) in [
        ("curves_elevation", [1, 0], 1154.399, [445.079, -63.773], [-3.687, 17.475]),
        ("velodrome", [1, 0], 2000.0, [0.0, 0.0], [0.0, 0.0]),
        ("e6mini", [1, 0], 1464.434, [156.892, 1451.912], [-3.112, 2.394]),
        ("fabriksgatan", [16, 1], 687.717, [46.261, -101.834], [0.0, 0.0]),
        ("Town01", [98, 12], 3923.072, [348.230, -0.001], [0.0, 0.0]),
        ("Ex_Entry_Exit", [6, 2], 1673.745, [348.313, 176.364], [0.0, 1.0]),
        ("parampoly3_normalized", [1, 0], 907.680, [1747.081, 970.986], [0.0, 0.0]),
    ] {
        let Some(Chart { map, facts, warnings, .. }) = chart(&format!("xodr/{name}.xodr")) else { continue };
        let Facts::Roads { roads, junctions, length, .. } = facts else { panic!("{name} is not roads") };
        assert_eq!([roads, junctions], counts, "{name}");
        assert_near([length], [total], 0.0006);
        assert_near(map.layout.roads[0].plan.at(f64::MAX).position.into(), end, 0.0006);
        let tenths = |road: &Road| (0..=(10.0 * road.length()) as u32).map(|tenth| 0.1 * f64::from(tenth));
        let all = map.layout.roads.iter().flat_map(|road| tenths(road).map(|s| road.elevation.at(s)));
        assert_near([f64::min, f64::max].map(|most| all.clone().reduce(most).unwrap()), heights, 0.002);
        // One has guard rails, and the other links two lanes that it does not have.
        assert_eq!(warnings.len(), usize::from(matches!(name, "e6mini" | "Ex_Entry_Exit")), "{name}: {warnings:?}");
    }
}

#[test]
fn the_velodromes_bank_lifts_a_point_and_draws_it_in() {
    let Some(road) = first_road("xodr/velodrome.xodr") else { return };
    for d in [1.0, 4.5, 9.0] {
        let apart = road.point(607.301, -d) - road.point(607.301, 0.0);
        let outward = -road.plan.at(607.301).direction.perp();
        assert_near([apart.xy().dot(outward), apart.z], [d * 0.5, d * 0.75_f64.sqrt()], 1e-4);
    }
}

#[test]
fn steps_of_a_meter_along_a_normalized_cubic_are_a_meter_apart() {
    let Some(road) = first_road("xodr/parampoly3_normalized.xodr") else { return };
    for s in (0..907).map(f64::from) {
        assert_near([road.point(s, 0.0).distance(road.point(s + 1.0, 0.0))], [1.0], 1e-4);
    }
}

#[test]
fn lanes_lead_on_without_a_gap_and_end_only_at_the_maps_edge() {
    // Town01 is closed, the velodrome is a loop, and four roads leave the crossing.
    for (name, ends) in
        [("Town01", Some(0)), ("velodrome", Some(0)), ("fabriksgatan", Some(4)), ("Ex_Entry_Exit", None)]
    {
        let Some(chart) = chart(&format!("xodr/{name}.xodr")) else { continue };
        let network = Network::new(chart.map.layout);
        let lanes = || network.lanes().map(|it| it.1).filter(|lane| lane.kind == StripKind::Driving);
        assert!(lanes().any(|lane| !lane.next.is_empty()), "{name}");
        for (lane, next) in lanes().flat_map(|lane| lane.next.iter().map(move |next| (lane, next))) {
            let gap = lane.at(lane.length).position.distance(network.lane(*next).at(0.0).position);
            assert!(gap < 0.1, "{name}: {:?} ends {gap} m from {:?}", lane.strip, network.lane(*next).strip);
        }
        assert!(ends.is_none_or(|ends| ends == lanes().filter(|lane| lane.next.is_empty()).count()), "{name}");
    }
}

#[test]
fn openstreetmap_files_give_their_facts() {
    for (name, counts, length, side) in [
        ("kirchberg.osm", [281, 56, 3, 33 + 1, 17], 387.0, Side::Right),
        ("neukolln.osm", [4771, 700, 18, 126 + 1, 100], 2822.0, Side::Right),
        ("Helsinki.osm.pbf", [24260, 5130, 620, 433 + 67, 1002], 32748.0, Side::Right),
        ("frederiksted.osm.pbf", [3690, 371, 14, 325, 32], 12736.0, Side::Left),
    ] {
        let Some(Chart { map, facts, .. }) = chart(&format!("osm/{name}")) else { continue };
        let Facts::Map { nodes, ways, relations, buildings, drivable_ways, drivable_length, .. } = facts else {
            panic!("{name} is not a map")
        };
        assert_eq!([nodes, ways, relations, buildings, drivable_ways], counts, "{name}");
        assert_near([drivable_length], [length], 0.6);
        assert_eq!(map.layout.side, side, "{name}");
        // Kirchberg loses the most: its edge cuts four of 34 buildings to slivers.
        assert!(map.buildings.len() * 34 >= buildings * 30, "{name} has only {} buildings", map.buildings.len());
        assert!(map.credit.unwrap().contains("OpenStreetMap contributors"));
    }
}

#[test]
fn nothing_solid_stands_on_a_lane() {
    for name in ["kirchberg.osm", "neukolln.osm", "frederiksted.osm.pbf", "Helsinki.osm.pbf"] {
        let Some(bytes) = sample(&format!("osm/{name}")) else { continue };
        let files = files(&[(name, &bytes)]);
        let world = load_world(&world_document(&files, name, None).unwrap(), &files).unwrap();
        let mut hits = Vec::new();
        // Rays along both flanks of a car, at the height of its doors.
        for (_, lane) in world.roads().lanes().filter(|(_, lane)| lane.kind == StripKind::Driving) {
            let stations = Vec::from_iter(lane.stations().iter().step_by(2).chain(lane.stations().last()));
            for (pair, aside) in stations.windows(2).flat_map(|pair| [(pair, -0.9), (pair, 0.9)]) {
                let [from, to] =
                    [0, 1].map(|end| pair[end].position + (aside * pair[end].direction.perp()).extend(0.8));
                let hit = (to - from).try_normalize().and_then(|ahead| world.cast(from, ahead, from.distance(to)));
                let label = &world.roads().road(lane.strip.road).label;
                hits.extend(hit.map(|hit| (label, hit.point.round(), hit.obstacle.and_then(|id| world.name_of(id)))));
            }
        }
        assert!(hits.is_empty(), "{name} has {} hits: {:?}", hits.len(), &hits[..hits.len().min(4)]);
    }
}
