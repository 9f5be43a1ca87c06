//! What stands by a map's roads, and maps that lie anywhere.

use glam::{DVec2, DVec3};
use skidpad_road::*;
use skidpad_world::{Footprint, Map, Plot, PlotKind, SurfaceId, World};

use crate::roads::{level, map, mapped, names_near, road};
use crate::{assert_near, document, grid};

fn rectangle([west, south]: [f64; 2], [east, north]: [f64; 2]) -> Vec<DVec2> {
    [[west, south], [east, south], [east, north], [west, north]].map(DVec2::from).into()
}

fn street() -> Map {
    map(vec![road([0.0; 2], 0.0, 400.0, Curve::Line, 0.0)])
}

#[test]
fn buildings_trees_and_posts_are_solid_and_leave_the_lanes_free() {
    let mut map = street();
    let block = |outline| Footprint { outline, heights: [0.0, 12.0], ..Footprint::default() };
    map.buildings = vec![block(rectangle([20.0, 10.0], [40.0, 30.0])), block(rectangle([100.0, -20.0], [120.0, 20.0]))];
    map.trees = vec![DVec2::new(60.0, 1.0), DVec2::new(60.0, 8.0), DVec2::new(30.0, 20.0)];
    map.layout.lamps = [-2.0, -6.0].map(|y| Post { position: DVec3::new(80.0 + y, y, 1.0), heading: 0.0 }).into();
    let world = mapped("", None, map);
    for (x, y) in (0..400).flat_map(|x| [(f64::from(x), -1.75), (f64::from(x), 1.75)]) {
        assert_eq!(names_near(&world, DVec3::new(x, y, 1.8), 1.75), [""; 0], "at {x}, {y}");
    }
    let northward = |x| world.cast(DVec3::new(x, 0.0, 1.0), DVec3::Y, 50.0).unwrap();
    assert_near(northward(30.0).distance, 10.0, 1e-6);
    assert_eq!(world.name_of(northward(30.0).obstacle.unwrap()), Some("building"));
    assert_near(northward(60.0).distance, 7.8, 0.1);
    assert_eq!(world.scenery().trees.len(), 1);
    assert_eq!(world.buildings().iter().map(|it| it.openings.len()).collect::<Vec<_>>(), [0, 2]);
    assert_near(world.cast(DVec3::new(90.0, 0.0, 8.0), DVec3::X, 50.0).unwrap().distance, 10.0, 1e-6);
    let [moved, kept] = [0, 1].map(|index| world.roads().lamps[index].position);
    assert!((-4.3..-3.9).contains(&moved.y) && kept.distance(DVec3::new(74.0, -6.0, 0.0)) < 1e-6, "{moved} {kept}");
    assert_eq!(names_near(&world, moved + DVec3::Z, 0.2), ["post"]);
}

#[test]
fn plots_are_surfaces_woods_and_water_that_a_road_bridges() {
    let plot = |kind, from, to| Plot { kind, outline: rectangle(from, to) };
    let plots = vec![
        plot(PlotKind::Field, [0.0, 10.0], [100.0, 100.0]),
        plot(PlotKind::Paved, [40.0, 40.0], [60.0, 60.0]),
        plot(PlotKind::Wood, [0.0, -128.0], [128.0, 0.0]),
        plot(PlotKind::Water, [200.0, -100.0], [260.0, 100.0]),
    ];
    let world = mapped("", None, Map { plots, ..street() });
    let surfaces = [[20.0, 20.0], [50.0, 50.0], [150.0, 50.0]].map(|[x, y]| world.surface_at(DVec3::new(x, y, 0.0)));
    assert_eq!(surfaces, [SurfaceId::DIRT, SurfaceId::ASPHALT, SurfaceId::GRASS]);
    assert_near(world.water_depth(world.ground_at(DVec2::new(230.0, 50.0))), 2.5, 0.01);
    assert_near(world.water_depth(world.ground_at(DVec2::new(230.0, 0.0))), 2.5, 0.01);
    assert!((0..400).all(|x| level(&world, DVec3::new(x.into(), 1.0, 0.0)).abs() < 1e-9));
    let trees = world.forest(skidpad_world::TileId { level: 4, x: 0, y: -1 });
    assert!(trees.len() > 200 && trees.iter().all(|tree| tree.position[1] < -7.5), "{}", trees.len());
}

#[test]
fn a_tunnel_under_water_is_dry() {
    let mut tube = road([0.0; 2], 0.0, 400.0, Curve::Line, -10.0);
    tube.tunnels.push(0.0..400.0);
    let plots = vec![Plot { kind: PlotKind::Water, outline: rectangle([-50.0, -100.0], [50.0, 100.0]) }];
    let world = mapped("", grid([201, 61], [5.0; 2], |_| 0.0), Map { plots, ..map(vec![tube]) });
    assert_eq!(world.water_depth(DVec3::new(20.0, 1.0, -10.0)), 0.0);
    assert_near(world.water_depth(world.ground_at(DVec2::new(20.0, 1.0))), 2.5, 0.01);
}

#[test]
fn a_map_in_utm_coordinates_is_moved_to_the_origin() {
    let mut far = map(vec![road([385_100.0, 6_672_050.0], 0.0, 400.0, Curve::Line, 25.0)]);
    far.trees = vec![DVec2::new(385_150.0, 6_672_060.0)];
    let world = mapped("", None, far);
    assert_eq!(world.warnings(), ["the map was moved so that its point [385000, 6672000] is the origin"]);
    assert!(world.roads().roads[0].point(0.0, 0.0).distance(DVec3::new(100.0, 50.0, 25.0)) < 1e-6);
    assert_eq!(world.scenery().trees[0].position, [150.0, 60.0, 25.0]);
    assert!(world.contains(world.start().position) && (world.start().position.y - 50.0).abs() < 2.0);
}

#[test]
fn roads_far_apart_each_get_land_at_their_own_height() {
    let roads = [([-9e3, 2e4], 10.0), ([21e3, 3e4], 310.0)].map(|(at, z)| road(at, 0.0, 300.0, Curve::Line, z));
    let world = mapped("", None, map(roads.clone().into()));
    for road in &roads {
        let beside = road.point(150.0, 40.0);
        assert!(world.contains(beside));
        assert_near(world.ground_at(beside.truncate()).z, beside.z, 5.0);
    }
    assert!(!world.contains(DVec3::ZERO));
}

#[test]
fn roads_with_another_datum_are_moved_to_the_ground() {
    let world = mapped("", grid([201, 21], [5.0; 2], |_| 480.0), street());
    assert_eq!(world.warnings(), ["the roads were moved up by 480.0 m to meet the ground"]);
    assert_near(world.start().position.z, 480.0, 1e-6);
    assert!(world.roads().roads[0].tunnels.is_empty());
}

#[test]
fn a_map_that_cannot_be_built_says_why() {
    let error = |text, map| World::with_map(&document(text).unwrap(), None, Some(map)).unwrap_err().to_string();
    let mut paved = street();
    paved.layout.roads[0].surface = Some("asfalt".into());
    assert!(error("", paved).contains("road 1: there is no surface `asfalt`"));
    let apart = [0.0, 3e5].map(|x| road([x, 0.0], 0.0, 100.0, Curve::Line, 0.0));
    assert!(error("", map(apart.into())).contains("300 km across"));
    assert!(error("", map(vec![road([0.0; 2], 0.0, 100.0, Curve::Line, 1e6)])).contains("road 1 is over"));
    assert!(error("start = { at = [0, 0], lane = 'biking' }", street()).contains("no lane of this kind"));
}
