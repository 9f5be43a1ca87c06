//! The proving ground is what its signs say.

use std::sync::LazyLock;

use glam::Vec3Swizzles;
use skidpad_world::{Nearby, Route};

use super::roughness::{measured_density, profile};
use super::*;

static GROUND: LazyLock<World> =
    LazyLock::new(|| world(include_str!("../../../../content/worlds/proving-ground.toml"), None));

fn friction(p: DVec2) -> f64 {
    GROUND.surface(GROUND.surface_at(p.extend(height(&GROUND, p)))).friction
}

fn place(name: &str) -> DVec2 {
    GROUND.place(name).unwrap().position.xy()
}

/// Whether a car's width of dry paving lies there, with nothing standing on it.
fn is_open(p: DVec2) -> bool {
    let mut nearby = Nearby::default();
    GROUND.gather(p.extend(height(&GROUND, p) + 1.0), 2.5, &mut nearby);
    nearby.obstacles.is_empty()
        && [DVec2::Y, DVec2::NEG_Y, DVec2::X, DVec2::NEG_X].iter().all(|way| friction(p + way) == 1.0)
}

#[test]
fn every_place_and_every_road_is_paved_and_clear() {
    assert_eq!(GROUND.warnings(), [""; 0]);
    for (name, place) in GROUND.places() {
        let ahead = DVec2::new(libm::cos(place.heading), libm::sin(place.heading));
        assert!((0..20).all(|meters| is_open(place.position.xy() + ahead * f64::from(meters))), "{name}");
        assert!(GROUND.place_title(name).is_some(), "{name}");
    }
    for trail in GROUND.trails() {
        assert_eq!(trail.points.iter().find(|p| !is_open(p.xy())), None, "{}", trail.name);
    }
}

#[test]
fn the_start_has_level_room_for_maneuvers_and_lies_on_the_widest_circle() {
    let start = GROUND.start().position.xy();
    let circle = (0..63).map(|i| 0.1 * f64::from(i)).map(|a| 100.0 * DVec2::new(libm::sin(a), 1.0 - libm::cos(a)));
    for p in points(2000).map(|p| DVec2::new(450.0 + 450.0 * p.x, 115.0 * p.y)).chain(circle).map(|p| start + p) {
        assert!(is_open(p) && height(&GROUND, p).abs() < 1e-6, "at {p}");
        assert!(GROUND.fixtures().iter().all(|(_, cone)| cone.position.xy().distance(p) > 30.0));
    }
    let is_circle = |points: &[[f64; 2]], radius: f64| {
        points.iter().all(|&p| (DVec2::from(p).distance(start + 100.0 * DVec2::Y) - radius).abs() < 0.01)
    };
    let markings = GROUND.scenery().markings;
    assert!([30.0, 50.0, 100.0].iter().all(|&radius| markings.iter().any(|line| is_circle(&line.points, radius))));
}

#[test]
fn the_wet_lane_is_wet_and_the_split_runs_between_the_wheels() {
    let (wet, split) = (place("wet-lane") + 300.0 * DVec2::X, place("split-friction") + 300.0 * DVec2::X);
    assert_eq!([-7.0, 0.0, 7.0].map(|left| friction(wet + left * DVec2::Y)), [0.7; 3]);
    assert_eq!([-7.0, -0.001, 0.001, 7.0].map(|left| friction(split + left * DVec2::Y)), [0.3, 0.3, 1.0, 1.0]);
}

#[test]
fn each_rough_lane_has_its_class() {
    for (name, density) in [("rough-b", 64e-6), ("rough-c", 256e-6), ("rough-d", 1024e-6)] {
        let track = profile(&GROUND, place(name) + DVec2::new(50.0, 0.75), 0.0, 0.05, 15_600);
        let shares = [0.125, 0.5, 1.0].map(|center| measured_density(&track, 0.05, center) / density);
        assert!(shares.iter().all(|share| (0.7..1.4).contains(share)), "{name}: {shares:?}");
    }
}

#[test]
fn the_bumps_and_grades_are_as_signed() {
    let at = |x: f64, left: f64| height(&GROUND, DVec2::new(x, place("bumps").y + left));
    let cases =
        [(-385.0, [0.075; 2]), (-295.0, [0.02; 2]), (-200.0, [0.05, 0.0]), (-188.0, [0.0, 0.05]), (-54.0, [0.1; 2])];
    for (x, [left, right]) in cases {
        assert_near(at(x, 0.75), left, 0.004);
        assert_near(at(x, -0.75), right, 0.004);
    }
    assert_near(at(245.5, 0.0) - at(244.5, 0.0), 0.1, 0.002);
    assert_near(at(328.0, 0.0) - at(327.0, 0.0), -0.2, 0.002);
}

#[test]
fn the_loop_closes_climbs_and_is_banked_and_smooth() {
    let trail = GROUND.trail("handling-loop").unwrap();
    let route = Route::through(&trail.points, |p| p).unwrap();
    let along = || (5..route.length() as u32 - 5).map(f64::from);
    let most = |of: &dyn Fn(f64) -> f64| along().map(of).fold(f64::MIN, f64::max);
    let bank = |along: f64| {
        let (p, left) = (route.at(along).xy(), (route.at(along + 1.0) - route.at(along)).xy().perp());
        libm::atan((height(&GROUND, p - 3.0 * left) - height(&GROUND, p + 3.0 * left)) / 6.0).to_degrees()
    };
    let (climb, grade) = (most(&|s| route.at(s).z) + most(&|s| -route.at(s).z), most(&|s| route.grade(s).abs()));
    let crest = most(&|s| (route.grade(s + 2.0) - route.grade(s - 2.0)).abs() / 4.0);
    println!("{:.0} m, {climb:.1} m of climb, grades to {grade:.3}, crests to {:.0} m", trail.length(), 1.0 / crest);
    assert!(trail.closed && (1500.0..2500.0).contains(&trail.length()) && climb > 10.0 && grade < 0.12);
    assert!(crest < 1.0 / 300.0, "a car at 130 km/h would lose over 0.44 g of its weight");
    assert_near(1.0 / most(&|s| route.curvature(s)), 25.0, 0.5);
    assert_near(most(&bank), 15.0, 0.3);
}

#[test]
fn what_is_drawn_as_paving_is_what_the_tires_find() {
    let scenery = GROUND.scenery();
    let covers = |points: &[[f64; 2]], width: f64, p: DVec2| {
        let edges = || (0..points.len()).map(|i| [i, (i + 1) % points.len()].map(|i| DVec2::from(points[i]) - p));
        let is_near = |[a, b]: [DVec2; 2]| {
            a.lerp(b, (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0)).length() < 0.5 * width
        };
        let is_crossed = |[a, b]: &[DVec2; 2]| (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > a.y);
        if width > 0.0 {
            edges().take(points.len() - 1).any(is_near)
        } else {
            edges().filter(is_crossed).count() % 2 == 1
        }
    };
    let mut seen = std::collections::BTreeSet::new();
    for p in points(3000).map(|p| DVec2::new(600.0 * p.x, 100.0 + 530.0 * p.y)) {
        if let Some(top) = scenery.paving.iter().rfind(|paving| covers(&paving.points, paving.width, p)) {
            assert_eq!(GROUND.surface_at(p.extend(0.0)).0, top.surface, "at {p}");
            seen.insert(top.surface);
        } else {
            assert!(friction(p) < 1.0, "there is unseen asphalt at {p}");
        }
    }
    assert_eq!(seen.len(), 6);
}
