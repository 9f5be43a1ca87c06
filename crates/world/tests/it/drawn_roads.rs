//! The roads that are drawn, against closed forms.

use glam::{DVec2, DVec3};
use skidpad_road::*;
use skidpad_world::{Map, Streets, World};

use crate::{assert_near, document};

const RADIUS: f64 = 80.0;
const LENGTH: f64 = 200.0;
const BANK: f64 = 0.2;

/// A banked arc to the left about (0, `RADIUS`) that climbs 2 %, with two lanes and a sidewalk on the right.
fn arc() -> World {
    let geometry = Geometry { start: DVec2::ZERO, heading: 0.0, length: LENGTH, curve: Curve::Arc(1.0 / RADIUS) };
    let sidewalk = Strip { height: [0.12; 2], ..Strip::new(StripKind::Sidewalk, 2.0, true) };
    let section = Section {
        s: 0.0,
        left: vec![Strip::new(StripKind::Driving, 3.5, false)],
        right: vec![Strip::new(StripKind::Driving, 3.5, true), sidewalk],
        marks: vec![Mark::single(0.0, Line::Broken), Mark::single(120.0, Line::Solid)],
    };
    let mut road = Road::new("the arc".into(), Plan::new(&[geometry]).unwrap(), vec![section]);
    road.elevation = Cubics(vec![Cubic { s: 0.0, terms: [0.0, 0.02, 0.0, 0.0] }]);
    road.superelevation = Cubics::constant(-BANK);
    let strip = StripId { road: RoadId(0), section: 0, number: -1 };
    let head = Post { position: road.point(150.0, -5.0), heading: 150.0 / RADIUS };
    let timing = Timing { cycle: 60.0, start: 10.0, green: 20.0, amber: 3.0 };
    let layout = Layout {
        roads: vec![road],
        controls: vec![Control { strip, s: 150.0, rule: Rule::Signal(SignalId(0)) }],
        signals: vec![Signal { timing, heads: vec![head], is_for_walkers: false }],
        ..Layout::default()
    };
    World::with_map(&document("").unwrap(), None, Some(Map { layout, ..Map::default() })).unwrap()
}

fn whole(world: &World, tolerance: f64) -> Streets {
    world.streets([-500.0; 2], [500.0; 2], tolerance, true)
}

#[test]
fn edges_keep_to_the_tolerance_between_stations() {
    let world = arc();
    for tolerance in [0.01, 0.1] {
        let mut worst = 0.0_f64;
        for pair in whole(&world, tolerance).ribbons.iter().flat_map(|ribbon| ribbon.stations.windows(2)) {
            for (edge, t) in [-5.5, -3.5, 0.0, 3.5].into_iter().enumerate() {
                let point = |it: &[f64]| DVec3::from_slice(&it[1..]) + DVec3::from_slice(&it[4..]) * it[7 + edge];
                let (middle, s) = (point(&pair[0]).midpoint(point(&pair[1])), pair[0][0].midpoint(pair[1][0]));
                assert_near(middle.z, 0.02 * s - t * libm::sin(BANK), 1e-9);
                let radius = middle.truncate().distance(DVec2::new(0.0, RADIUS));
                // On a cone, a chord that falls short in plan is above the surface.
                worst = worst.max((RADIUS - t * libm::cos(BANK) - radius) * libm::tan(BANK));
            }
        }
        assert!(0.05 * tolerance < worst && worst < tolerance, "{worst} m off at a tolerance of {tolerance} m");
    }
}

#[test]
fn tiles_of_any_size_share_out_a_road_exactly_once() {
    let world = arc();
    for side in [16.0, 64.0, 256.0] {
        let count = (256.0 / side) as i32;
        let corners = (-count..count).flat_map(|x| (-count..count).map(move |y| [x, y].map(|it| f64::from(it) * side)));
        let tiles =
            Vec::from_iter(corners.map(|[x, y]| world.streets([x, y], [x + side, y + side], side / 6400.0, true)));
        let mut ribbons = Vec::from_iter(tiles.iter().flat_map(|tile| &tile.ribbons));
        ribbons.sort_by(|a, b| a.stations[0][0].total_cmp(&b.stations[0][0]));
        let mut reached = 0.0;
        for ribbon in ribbons {
            assert_near(ribbon.stations[0][0], reached, 1e-9);
            assert_eq!(ribbon.lines[0].is_broken, reached < 119.0);
            assert_eq!(ribbon.lines[0].edge, 2);
            reached = ribbon.stations[ribbon.stations.len() - 1][0];
        }
        assert_near(reached, LENGTH, 1e-9);
        assert_eq!(tiles.iter().map(|tile| tile.posts.len() + tile.decals.len()).sum::<usize>(), 2);
    }
}

#[test]
fn a_signal_comes_with_its_program_and_its_stop_line() {
    let Streets { posts, decals, .. } = whole(&arc(), 0.01);
    assert_eq!(posts[0].timing, [60.0, 10.0, 30.0, 33.0]);
    assert_near(posts[0].reach, 3.25 * libm::cos(BANK), 0.01);
    let [left, right, ..] = decals[0].corners.map(DVec3::from);
    let angle = 150.0 / RADIUS;
    assert_near(
        left.distance(DVec3::new(RADIUS * libm::sin(angle), RADIUS * (1.0 - libm::cos(angle)), 3.0)),
        0.0,
        0.02,
    );
    assert_near(left.distance(right), 3.5, 1e-6);
}
