//! Craters and mounds against what was asked for, the moving sun, and the Moon's test range.

use super::*;
use skidpad_world::{Body, Nearby};

fn moon() -> World {
    world(include_str!("../../../../content/worlds/moon.toml"), None)
}

/// The points straight ahead of a place, every 5 cm.
fn ahead(world: &World, place: &str, from: f64, to: f64) -> Vec<DVec3> {
    let place = world.place(place).unwrap();
    let forward = DVec2::new(libm::cos(place.heading), libm::sin(place.heading));
    let at = |step: i32| place.position.truncate() + forward * 0.05 * f64::from(step);
    ((20.0 * from) as i32..=(20.0 * to) as i32).map(|step| at(step).extend(height(world, at(step)))).collect()
}

fn degrees(from: DVec3, to: DVec3) -> f64 {
    libm::atan2(to.z - from.z, (to - from).truncate().length()).to_degrees()
}

#[test]
fn a_crater_has_its_depth_and_rim_and_ends_level() {
    for (keys, depth, rim) in [("", 4.0, 0.8), ("wear = 1", 0.8, 0.16), ("depth = 3\nrim = 0.5", 3.0, 0.5)] {
        let world = world(&format!("[[crater]]\nat = [30, 5]\ndiameter = 20\n{keys}"), None);
        let at = |distance: f64| height(&world, DVec2::new(30.0, 5.0) + DVec2::new(0.6, -0.8) * distance);
        assert_near(at(10.0), rim, 1e-9);
        assert_near(at(0.0), rim - depth, 1e-9);
        assert!(at(9.9) < rim && at(10.1) < rim && at(15.0) > 0.0);
        assert_near(at(21.99), 0.0, 1e-6);
    }
}

#[test]
fn slopes_and_bounds_agree_with_the_heights_among_craters_and_mounds() {
    let text = "crater_field = [{ count = 150, diameter = [1, 40], area = { at = [0, 0], radius = 25 } }]\n\
                mound = [{ at = [3, 2], size = [16, 5, 1], heading = 0.5 }]";
    let (world, mut nearby) = (world(text, None), Nearby::default());
    for p in points(3000).map(|p| p.truncate() * 25.0) {
        let at = |offset: DVec2| height(&world, p + offset);
        let normal = world.field(p.extend(0.0)).unwrap().normal;
        world.gather(p.extend(0.0), 0.1, &mut nearby);
        for axis in [DVec2::X, DVec2::Y] {
            assert_near((at(1e-5 * axis) - at(-1e-5 * axis)) / 2e-5, -normal.truncate().dot(axis) / normal.z, 1e-3);
            let bend = (at(0.01 * axis) + at(-0.01 * axis) - 2.0 * at(DVec2::ZERO)) / 1e-4;
            assert!(bend.abs() <= nearby.curvature + 1e-6, "{bend} is over {} at {p}", nearby.curvature);
        }
    }
}

#[test]
fn a_quarter_of_a_fields_craters_are_twice_the_least_size() {
    let text = "crater_field = [{ count = 400, diameter = [10, 1000], wear = [0, 0], area = { at = [0, 0], size = [3000, 3000] } }]";
    let heights = world(text, None).heights([-1500.0; 2], 3.0, 1000);
    // A fresh crater's floor is 0.16 of its diameter below the plain.
    let is_floor = |&i: &usize| {
        heights[i] < -0.5 && [1, 999, 1000, 1001].iter().all(|k| heights[i] < heights[i - k].min(heights[i + k]))
    };
    let diameters: Vec<f32> = (1001..heights.len() - 1001).filter(is_floor).map(|i| -heights[i] / 0.16).collect();
    assert!((360..=400).contains(&diameters.len()), "{}", diameters.len());
    let share = diameters.iter().filter(|&&diameter| diameter > 20.0).count() as f64 / diameters.len() as f64;
    // Three standard deviations of 400 draws.
    assert_near(share, 0.25, 0.065);
}

#[test]
fn a_field_spares_pads_trails_and_exceptions() {
    let text = "crater_field = [{ count = 900, diameter = [2, 20], area = { at = [0, 0], radius = 60 }, except = [{ at = [20, 20], radius = 8 }] }]\n\
                pad = [{ area = { at = [-20, 20], radius = 8 } }]\ntrail = [{ points = [[-40, -20], [40, -20]] }]";
    let world = world(text, None);
    for p in points(200).map(|p| p.truncate()) {
        for spared in [p * 5.0 + 20.0, p * 5.0 + DVec2::new(-20.0, 20.0), p * DVec2::new(40.0, 1.4) - 20.0 * DVec2::Y] {
            assert_near(height(&world, spared), 0.0, 1e-6);
        }
    }
    assert!(points(200).filter(|p| height(&world, p.truncate() * 10.0).abs() > 0.01).count() > 50);
}

#[test]
fn the_body_gives_defaults_and_the_sun_circles() {
    let world = world("body = \"moon\"\nsun = { heading = 0, elevation = \"30 deg\", rate = \"2 deg/s\" }", None);
    assert_eq!((world.body(), world.gravity(), world.air_density()), (Body::Moon, 1.62, 0.0));
    assert_eq!(world.surface(world.surface_at(DVec3::ZERO)).name, "regolith");
    assert!(world.sun(45.0).abs_diff_eq(DVec3::new(0.0, 0.75_f64.sqrt(), 0.5), 1e-12));
    assert_eq!(super::world("body = \"moon\"\ngravity = 3.71", None).gravity(), 3.71);
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("sun = { rate = 0.1 }", "only on the Moon"),
        ("body = \"mars\"", "moon"),
        ("crater = [{ at = [0, 0], diameter = 4, depth = 3 }]", "from 0 to 2 m"),
        ("crater_field = [{ count = 5, diameter = [1, 2] }]", "give an `area`"),
        (
            "crater_field = [{ count = 900, diameter = [1, 2], area = { at = [4, 4], radius = 1 } }]",
            "on top of each other",
        ),
        ("mound = [{ at = [0, 0], size = [1, 1, 2] }]", "as high as it is wide"),
    ] {
        let error = try_world(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn each_area_of_the_moon_lies_straight_ahead_of_its_place() {
    let world = moon();
    assert_eq!(world.warnings(), [] as [&str; 0]);
    let surface = |p: DVec3| world.surface(world.surface_at(p)).name.as_str();
    for (place, name) in [("loose-slope", "loose"), ("soft-slope", "soft")] {
        let way = ahead(&world, place, 5.0, 19.0);
        assert_near(degrees(way[0], way[way.len() - 1]), 10.0, 0.5);
        assert!(way.iter().all(|&p| surface(p) == name));
    }
    let way = ahead(&world, "steep-slope", 2.0, 20.0);
    let slopes: Vec<f64> = way.windows(41).map(|wheelbase| degrees(wheelbase[0], wheelbase[40])).collect();
    assert!(slopes[0] < 18.0 && (28.0..38.0).contains(&slopes.iter().copied().fold(0.0, f64::max)), "{slopes:?}");
    assert!(ahead(&world, "steep-slope", 4.0, 20.0).iter().all(|&p| surface(p) == "soft"));

    // The mound is higher than either rover's belly, and narrower than their tracks.
    let crest = ahead(&world, "mounds", 0.0, 10.0).into_iter().max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
    for side in [-0.7, 0.7] {
        assert!(crest.z - height(&world, crest.truncate() + side * DVec2::Y) > 0.55);
    }
    assert_eq!(surface(crest), "hard");

    assert!(ahead(&world, "hazards", 0.0, 14.0).iter().any(|p| p.z < -0.4));
    let mut nearby = Nearby::default();
    world.gather(ahead(&world, "rocks", 10.0, 10.0)[0], 5.0, &mut nearby);
    assert!(nearby.obstacles.len() > 20);
    let way = ahead(&world, "crater", 0.0, 40.0);
    assert!(way[0].z - way[way.len() - 1].z > 10.0);
    for (name, place) in world.places() {
        assert!(world.field(place.position).unwrap().normal.z > libm::cos(0.25), "{name} is steep");
        assert!(name == "crater" || place.position.length() < 35.0, "{name} is far");
    }
}
