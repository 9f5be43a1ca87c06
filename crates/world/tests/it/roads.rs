//! The ground on and beside roads, against the roads' own formulas.

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::*;
use skidpad_world::{HEADROOM, Map, Nearby, RoadworkKind, SurfaceId, Survey, World};

use crate::{assert_near, document, grid};

/// One lane of 3.5 m each way, at a height.
pub fn road(start: [f64; 2], heading: f64, length: f64, curve: Curve, height: f64) -> Road {
    let plan = Plan::new(&[Geometry { start: start.into(), heading, length, curve }]).unwrap();
    let [left, right] = [false, true].map(|is_forward| vec![Strip::new(StripKind::Driving, 3.5, is_forward)]);
    let road = Road::new("road 1".into(), plan, vec![Section { left, right, ..Section::default() }]);
    Road { elevation: Cubics::constant(height), class: Class::Country, ..road }
}

pub fn with_sidewalks(mut road: Road) -> Road {
    let sidewalk = Strip { height: [0.12; 2], ..Strip::new(StripKind::Sidewalk, 2.0, true) };
    road.sections[0].left.push(sidewalk.clone());
    road.sections[0].right.push(sidewalk);
    road
}

pub fn map(roads: Vec<Road>) -> Map {
    Map { layout: Layout { roads, ..Layout::default() }, ..Map::default() }
}

pub fn mapped(text: &str, survey: Option<Survey>, map: Map) -> World {
    World::with_map(&document(text).unwrap(), survey, Some(map)).unwrap_or_else(|error| panic!("{error}"))
}

/// The height of the ground that bears a point.
pub fn level(world: &World, p: DVec3) -> f64 {
    let touch = world.field(p).unwrap();
    p.z - touch.distance / touch.normal.z
}

pub fn names_near(world: &World, p: DVec3, radius: f64) -> Vec<&'static str> {
    let mut nearby = Nearby::default();
    world.gather(p, radius, &mut nearby);
    nearby.obstacles.iter().map(|it| world.name_of(it.id).unwrap_or("other")).collect()
}

fn twisting() -> Road {
    let mut road = road([3000.0, -2000.0], 1.0, 300.0, Curve::Spiral([0.0, 0.012]), 0.0);
    road.elevation = Cubics(vec![Cubic::between(0.0, 300.0, [40.0, 0.08], [52.0, -0.05])]);
    road.superelevation = Cubics(vec![Cubic::between(0.0, 300.0, [0.0, 0.0], [-60f64.to_radians(), 0.0])]);
    road
}

#[test]
fn the_ground_on_a_road_is_its_formula_up_to_a_bank_of_60_degrees() {
    let road = twisting();
    let world = mapped("", None, map(vec![road.clone()]));
    for (s, t) in (1..600).map(|i| (0.5 * f64::from(i), f64::from(i % 15 - 7) * 0.49)) {
        let point = road.point(s, t);
        let normal =
            (road.point(s + 1e-3, t) - road.point(s - 1e-3, t)).cross(road.point(s, t + 0.01) - point).normalize();
        let touch = world.field(point + normal * 1e-4).unwrap();
        assert_near(touch.distance, 1e-4, 1e-6);
        assert!(touch.normal.distance(normal) < 1e-4, "at {s}, {t}");
        assert_eq!(world.surface_at(point), SurfaceId::ASPHALT);
        assert_near(world.top_at(point.x, point.y).unwrap().z, point.z, 1e-6);
        assert_near(world.cast(point + normal, -normal, 5.0).unwrap().distance, 1.0, 1e-5);
    }
}

#[test]
fn beside_a_road_the_ground_has_no_step_and_its_normal_is_that_of_its_height() {
    let road = twisting();
    let world = mapped("", None, map(vec![road.clone()]));
    let height = |p: DVec2| world.ground_at(p).z;
    for (s, side) in [0.0, 0.5, 40.0, 90.0, 170.0, 250.0].into_iter().flat_map(|s| [(s, 1.0), (s, -1.0)]) {
        let (from, across) = (road.point(s, 0.0).xy(), road.plan.at(s).direction.perp() * side);
        let outward = if s == 0.0 { (across - road.plan.at(s).direction).normalize() } else { across };
        for p in (1..1500).map(|step| from + outward * 0.02 * f64::from(step)) {
            let rise = height(p + outward * 0.02) - height(p);
            assert!(rise.abs() < 0.05, "a step of {rise} m at {s} m");
            let normal = world.field(world.ground_at(p)).unwrap().normal;
            let slope = (height(p + outward * 1e-5) - height(p - outward * 1e-5)) / 2e-5;
            assert_near(-normal.xy().dot(outward) / normal.z, slope, 0.02);
        }
        assert_eq!(world.surface_at(world.ground_at(from + outward * 9.0)), SurfaceId::GRASS);
    }
}

#[test]
fn a_hillside_is_cut_above_a_road_and_filled_below_it_and_left_alone_farther_off() {
    let hillside = grid([101, 101], [5.0; 2], |p| 0.25 * p.y);
    let world = mapped("", hillside, map(vec![road([-200.0, 0.0], 0.0, 400.0, Curve::Line, 0.0)]));
    let height = |y: f64| world.ground_at(DVec2::new(7.0, y)).z;
    for side in [-1.0, 1.0] {
        assert_near(height(side * 4.5), 0.0, 0.05);
        assert!((0.0..0.25 * 9.0 - 0.5).contains(&(side * height(side * 9.0))));
        assert_near(height(side * 30.0), side * 7.5, 1e-3);
    }
    let rails = Vec::from_iter(world.roadworks().iter().filter(|it| it.kind == RoadworkKind::Rail));
    assert!(rails.len() >= 40 && rails.iter().all(|rail| rail.from.y < -3.5), "a rail guards the drop, and only that");
}

#[test]
fn roads_that_overlap_at_different_heights_meet_without_a_step() {
    let roads =
        vec![road([-50.0, 0.0], 0.0, 100.0, Curve::Line, 0.0), road([0.0, -50.0], 1.4, 100.0, Curve::Line, 0.1)];
    let world = mapped("", None, map(roads));
    let heights = Vec::from_iter((0..4000).map(|i| world.ground_at(DVec2::new(0.01 * f64::from(i) - 10.0, -1.7)).z));
    assert!(heights.iter().any(|&z| z > 0.05));
    assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1e-3));
}

#[test]
fn a_road_over_another_becomes_a_bridge_with_room_under_it() {
    let over = road([0.0, -100.0], std::f64::consts::FRAC_PI_2, 200.0, Curve::Line, 6.5);
    let world = mapped("", None, map(vec![road([-400.0, 0.0], 0.0, 800.0, Curve::Line, 0.0), over]));
    let [under, over] = [0, 1].map(|index| &world.roads().roads[index]);
    assert!(under.bridges.is_empty() && over.bridges.len() == 1 && over.bridges[0].contains(&100.0));
    for along in (-90..=90).map(f64::from) {
        for z in [0.0, 0.3, 4.0] {
            assert_near(level(&world, DVec3::new(along, -1.7, z)), 0.0, 1e-9);
            assert_near(level(&world, DVec3::new(1.7, along, 6.4 + z)), 6.5, 1e-9);
        }
        assert_eq!(names_near(&world, DVec3::new(along, -1.7, 1.8), 1.7), [""; 0]);
    }
    assert_near(world.top_at(0.0, 0.0).unwrap().z, 6.5, 1e-9);
    assert_near(world.ground_below(DVec3::Z * 2.0).unwrap().z, 0.0, 1e-9);
    assert!(world.cast(DVec3::new(-30.0, 0.0, 1.5), DVec3::X, 60.0).is_none());
    assert_near(world.cast(DVec3::new(-20.0, 0.0, 26.5), DVec3::new(1.0, 0.0, -1.0), 60.0).unwrap().point.z, 6.5, 1e-6);
    assert_eq!(world.name_of(world.cast(DVec3::Z * 7.0, DVec3::X, 9.0).unwrap().obstacle.unwrap()), Some("rail"));
}

#[test]
fn a_road_tunnels_through_a_ridge_and_bridges_a_gorge() {
    let bell = |x: f64| libm::exp(-x * x / 3600.0);
    let land = grid([161, 41], [5.0; 2], |p| 40.0 * (bell(p.x + 180.0) - bell(p.x - 180.0)));
    let world = mapped("", land, map(vec![road([-380.0, 0.0], 0.0, 760.0, Curve::Line, 0.0)]));
    let road = &world.roads().roads[0];
    assert!(road.tunnels.len() == 1 && road.tunnels[0].contains(&200.0), "{:?}", road.tunnels);
    assert!(road.bridges.len() == 1 && road.bridges[0].contains(&560.0), "{:?}", road.bridges);
    for x in (-3790..3790).map(|x| 0.1 * f64::from(x)) {
        for (y, z) in [(-3.4, 0.0), (0.0, HEADROOM - 0.5), (3.4, 1.5)] {
            assert_near(level(&world, DVec3::new(x, y, z)), 0.0, 1e-9);
        }
    }
    assert_near(world.top_at(-180.0, 0.0).unwrap().z, 40.0, 0.01);
    assert_near(world.ground_at(DVec2::new(180.0, 0.0)).z, -40.0, 0.01);
    assert_eq!(world.surface_at(DVec3::new(-180.0, 0.0, 0.0)), SurfaceId::ASPHALT);
    assert_eq!(world.surface_at(DVec3::new(-180.0, 0.0, 40.0)), SurfaceId::GRASS);
    assert_eq!(names_near(&world, DVec3::new(-185.0, 3.0, 1.0), 1.0), ["wall"]);
    assert!(world.roadworks().iter().any(|it| it.kind == RoadworkKind::Pier && it.height > 30.0));
}

#[test]
fn a_curb_is_a_step_with_a_face_and_gives_way_to_a_lane_across_it() {
    let street = with_sidewalks(road([0.0, -40.0], 0.0, 120.0, Curve::Arc(0.025), 0.0));
    let across = street.plan.at(60.0);
    let side =
        road(across.position.into(), libm::atan2(across.direction.x, -across.direction.y), 30.0, Curve::Line, 0.0);
    let world = mapped("", None, map(vec![street.clone(), side]));
    for (s, t) in (2..50).map(|s| (f64::from(s), if s % 2 == 0 { 1.0 } else { -1.0 })) {
        assert_near(world.ground_at(street.point(s, 3.45 * t).xy()).z, 0.0, 1e-9);
        assert_near(world.ground_at(street.point(s, 4.5 * t).xy()).z, 0.12, 1e-9);
        let from = street.point(s, 2.5 * t) + DVec3::Z * 0.06;
        let hit = world.cast(from, street.point(s, 3.5 * t) + DVec3::Z * 0.06 - from, 2.0).unwrap();
        assert_near(hit.distance, 1.0, 0.02);
        assert_eq!(names_near(&world, hit.point, 0.03).first(), Some(&"curb"));
    }
    assert_near(world.ground_at(street.point(60.0, 4.5).xy()).z, 0.0, 1e-9);
    assert_eq!(names_near(&world, street.point(60.0, 3.5), 3.0), [""; 0]);
}

#[test]
fn the_start_and_places_are_on_lanes_and_face_their_traffic() {
    let place = "place = [{ name = 'back', at = [50, -20], lane = 'driving', heading = '170 deg' },
        { name = 'walk', at = [50, -20], lane = 'sidewalk' }]";
    let roads = vec![
        road([0.0, 90.0], 0.0, 30.0, Curve::Line, 0.0),
        with_sidewalks(road([0.0; 2], 0.0, 500.0, Curve::Line, 0.0)),
    ];
    let world = mapped(place, None, map(roads));
    let start = world.start();
    assert_near(start.position.y, -1.75 * libm::cos(start.heading), 1e-6);
    assert!(world.cast(start.position + DVec3::Z, DVec2::from_angle(start.heading).extend(0.0), 200.0).is_none());
    assert!(world.place("back").unwrap().position.distance(DVec3::new(50.0, 1.75, 0.0)) < 1e-3);
    assert_near(libm::cos(world.place("back").unwrap().heading), -1.0, 1e-9);
    assert!(world.place("walk").unwrap().position.distance(DVec3::new(50.0, -4.5, 0.12)) < 1e-3);
}

#[test]
fn winter_and_bumps_reach_the_roads() {
    let text = "season = 'winter'\nbump = [{ at = [50, 0], size = [4, 7, 0.1] }]";
    let world = mapped(text, None, map(vec![road([0.0; 2], 0.0, 100.0, Curve::Line, 3.0)]));
    assert_near(world.ground_at(DVec2::new(50.0, 1.0)).z, 3.1, 1e-9);
    assert_eq!(
        [1.0, 9.0].map(|y| world.surface_at(DVec3::new(20.0, y, 3.0))),
        [SurfaceId::PACKED_SNOW, SurfaceId::SNOW]
    );
}
