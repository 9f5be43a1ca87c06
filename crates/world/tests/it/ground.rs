use skidpad_world::Nearby;

use super::*;

#[test]
fn flat_takes_its_slope_and_surface_from_the_command_line() {
    let mut document = document(include_str!("../../../../content/worlds/flat.toml")).unwrap();
    document.set("slope=15deg").unwrap();
    document.set("surface=ice").unwrap();
    let world = World::new(&document, None).unwrap();
    let (sin, cos) = libm::sincos(15f64.to_radians());
    let normal = DVec3::new(-sin, 0.0, cos);
    for p in points(50).map(|p| 1e4 * p) {
        let touch = world.field(p).unwrap();
        assert_near(touch.distance, p.dot(normal), 1e-9);
        assert_near(touch.normal.distance(normal), 0.0, 1e-15);
        assert_eq!(world.surface(world.surface_at(p)).name, "ice");
    }
    assert_near(world.cast(DVec3::Z, DVec3::X, 100.0).unwrap().distance, cos / sin, 1e-12);
    assert_eq!(world.cast(DVec3::Z, DVec3::NEG_X, f64::INFINITY), None);
    assert_eq!(world.start(), Default::default());
}

#[test]
fn a_grid_of_a_sphere_has_its_distance_normal_curvature_and_ray_hits() {
    const RADIUS: f64 = 50.0;
    let world = world("", grid([61, 41], [1.0, 1.5], |p| (RADIUS * RADIUS - p.length_squared()).sqrt()));
    for outward in points(200).map(|p| (0.4 * p).with_z(1.0).normalize()) {
        let touch = world.field(outward * (RADIUS + 0.3)).unwrap();
        assert_near(touch.distance, 0.3, 1e-3);
        assert_near(touch.normal.distance(outward), 0.0, 5e-3);
        let direction = DVec3::new(0.5, 0.2, -1.0).normalize();
        assert_near(world.cast(outward * RADIUS - 20.0 * direction, direction, 100.0).unwrap().distance, 20.0, 1e-3);
    }
    let mut nearby = Nearby::default();
    world.gather(DVec3::new(10.0, 5.0, 49.0), 3.0, &mut nearby);
    assert_near(nearby.curvature, 1.0 / RADIUS, 1e-3);
}

#[test]
fn the_ground_is_smooth_across_cells_blocks_trails_and_its_own_edge() {
    let text = "ground.bumps = 0.1\n[[trail]]\npoints = [[-30, -9], [0, 5], [35, -3]]\nbank = 0.1\n\
                [[pad]]\narea = { at = [15, 2], radius = 4 }";
    let world =
        world(text, grid([21, 15], [4.0, 5.0], |p| 3.0 * libm::sin(0.1 * p.x) * libm::cos(0.13 * p.y) + 0.1 * p.x));
    let slope = |p: DVec2| world.field(p.extend(0.0)).map(|touch| -touch.normal.truncate() / touch.normal.z).unwrap();
    // Every multiple of 0.5 is the border of some cell, and the grid ends at x = 40, y = 35.
    for p in (-300..300).map(|i| DVec2::new(0.5 * f64::from(i), 0.5 * f64::from(i / 2))) {
        for step in [DVec2::X * 1e-5, DVec2::Y * 1e-5] {
            assert_near(slope(p + step).distance(slope(p - step)), 0.0, 1e-4);
            assert_near(height(&world, p + step) - height(&world, p - step), 2.0 * slope(p).dot(step), 1e-9);
        }
    }
    assert!(world.contains(DVec3::new(39.0, 34.0, 0.0)) && !world.contains(DVec3::new(41.0, 0.0, 0.0)));
    assert!(world.field(DVec3::new(1e12, -1e12, 0.0)).unwrap().distance.is_finite());
}

#[test]
fn voids_are_filled_and_never_started_on() {
    let is_void = |p: DVec2| p.length() < 15.0;
    let world = world("", grid([80, 80], [1.0; 2], |p| if is_void(p) { f64::NAN } else { 1700.0 + 0.1 * p.y }));
    for p in points(100).map(|p| 15.0 * p.truncate()) {
        assert_near(height(&world, p), 1700.0 + 0.1 * p.y, 0.1);
    }
    assert!(world.warnings()[0].contains("no height"));
    assert!(!is_void(world.start().position.truncate()));
}

#[test]
fn the_start_is_on_the_dry_terrace_and_not_on_the_slope_or_the_lake_bed() {
    let hillside = |p: DVec2| 0.3 * p.x.clamp(-20.0, 40.0) + 0.3 * (p.x - 70.0).max(0.0);
    let world = world("[[water]]\nlevel = -3", grid([101, 101], [2.0; 2], hillside));
    let start = world.start();
    assert!((43.0..67.0).contains(&start.position.x), "{start:?}");
    assert_near(libm::cos(start.heading), 0.0, 0.3);
    assert_near(world.water_depth(DVec3::new(-50.0, 0.0, -6.0)), 3.0, 1e-12);
}

#[test]
fn a_trail_is_graded_to_its_heights_bank_and_radius() {
    let text = "surface = 'grass'\n[surfaces.clay]\nfriction = 0.5\n\
                [[trail]]\nname = 'up'\nsurface = 'clay'\nwidth = 4\nbank = '10 deg'\npoints = [[0, 0, 0], [100, 0, 5]]\n\
                [[trail]]\nname = 'turn'\nturn_radius = 20\npoints = [[0, 50], [50, 50], [50, 100]]";
    let world = world(text, None);
    for p in points(100).map(|p| DVec3::new(50.0 + 45.0 * p.x, 1.9 * p.y, 0.0)) {
        assert_near(height(&world, p.truncate()), 0.05 * p.x + libm::tan(10f64.to_radians()) * p.y, 2e-3);
        assert_eq!(world.surface(world.surface_at(p)).friction, 0.5);
    }
    assert_eq!(world.surface(world.surface_at(DVec3::new(50.0, 2.1, 0.0))).name, "grass");
    assert_eq!(height(&world, DVec2::new(50.0, 12.0)), 0.0);
    let turn = world.trail("turn").unwrap();
    assert_near(turn.length(), 60.0 + 10.0 * std::f64::consts::PI, 0.02);
    for p in turn.points.iter().filter(|p| p.x > 30.0 && p.y < 70.0) {
        assert_near(p.truncate().distance(DVec2::new(30.0, 70.0)), 20.0, 0.005);
    }
}

#[test]
fn regions_cover_exactly_their_areas() {
    let text = "[[region]]\nsurface = 'ice'\narea = { outline = [[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]] }\n\
                [[region]]\nsurface = 'mud'\narea = { at = [0, 0], radius = 3 }";
    let world = world(text, None);
    for p in points(500).map(|p| 12.0 * p.with_z(0.0)) {
        let is_ice = p.x > 0.0 && p.y > 0.0 && p.x.max(p.y) < 10.0 && p.x.min(p.y) < 4.0;
        let expected = if p.length() < 3.0 {
            "mud"
        } else if is_ice {
            "ice"
        } else {
            "asphalt"
        };
        assert_eq!(world.surface(world.surface_at(p)).name, expected, "at {p}");
    }
}

#[test]
fn winter_spares_a_plowed_road_and_open_water_and_freezes_only_what_is_dug() {
    let road = "[[trail]]\npoints = [[0, 20], [30, 20]]\nsurface = \"wet-asphalt\"";
    let pond = "[[water]]\nlevel = -0.2\narea = { at = [0, -40], radius = 15 }";
    let world = world(&format!("season = \"winter\"\n{road}\n{pond}\ndepth = 2"), None);
    let surface = |y| world.surface(world.surface_at(DVec3::new(10.0, y, 0.0))).name.as_str();
    assert_eq!([0.0, 20.0].map(surface), ["snow", "wet-asphalt"]);
    assert!(world.water_depth(world.top_at(0.0, -40.0).unwrap()) > 1.0);
    let refusal = try_world(&format!("{pond}\nfrozen = true"), None).unwrap_err().to_string();
    assert!(refusal.contains("mine.toml:4") && refusal.contains("`depth`"), "{refusal}");
}
