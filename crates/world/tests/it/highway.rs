//! The built-in loop.

use glam::DVec3;
use skidpad_road::{Class, StripKind};
use skidpad_world::Nearby;

use crate::roads::level;

#[test]
fn the_highway_is_a_loop_of_40_km_on_firm_ground_with_nothing_in_the_way() {
    let world = crate::world(include_str!("../../../../content/worlds/highway.toml"), None);
    assert_eq!(world.warnings(), [""; 0]);
    let (network, start) = (world.roads(), world.start());
    let here = network.lane_at(start.position, glam::DVec2::from_angle(start.heading), StripKind::Driving).unwrap();
    assert_eq!(network.lane(here.lane).class, Class::Motorway);
    let lap = network.route(here, skidpad_road::LanePoint { along: here.along - 1.0, ..here }).unwrap();
    let stations = Vec::from_iter((0..lap.end() as u32 / 10).map(|step| lap.at(network, 10.0 * f64::from(step))));
    let most = |of: fn(&skidpad_road::Station) -> f64| stations.iter().map(of).fold(f64::MIN, f64::max);
    let (climb, grade) = (most(|it| it.position.z) + most(|it| -it.position.z), most(|it| it.grade.abs()));
    println!(
        "{:.0} m long, {climb:.0} m of climb, at most {grade:.3}; radius {:.0} m",
        lap.end(),
        1.0 / most(|it| it.curvature.abs())
    );
    assert!((40e3..42e3).contains(&lap.end()) && climb > 250.0 && grade < 0.12 && most(|it| it.bank.abs()) > 0.05);
    assert!(
        network.roads.iter().any(|it| !it.bridges.is_empty()) && network.roads.iter().any(|it| !it.tunnels.is_empty())
    );

    let mut nearby = Nearby::default();
    for station in network.lanes().filter(|it| it.1.kind == StripKind::Driving).flat_map(|it| it.1.stations()) {
        let p = station.position;
        assert!((level(&world, p + DVec3::Z * 1.5) - p.z).abs() < 0.005, "the ground is off the lane at {p}");
        world.gather(p + DVec3::Z * 1.3, 1.2, &mut nearby);
        assert!(nearby.obstacles.is_empty() && world.water_depth(p) == 0.0, "something is in the way at {p}");
    }
}
