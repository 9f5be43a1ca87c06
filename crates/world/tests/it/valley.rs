use std::sync::LazyLock;

use skidpad_world::{Nearby, TileDetail, TileId};

use super::*;

const VALLEY_FILE: &str = include_str!("../../../../content/worlds/valley.toml");
static VALLEY: LazyLock<World> = LazyLock::new(|| world(VALLEY_FILE, None));

#[test]
fn every_place_is_dry_clear_and_near_the_village() {
    assert_eq!(VALLEY.warnings(), [""; 0]);
    let mut nearby = Nearby::default();
    for (name, place) in VALLEY.places() {
        VALLEY.gather(place.position, 2.0, &mut nearby);
        assert!(nearby.obstacles.is_empty() && VALLEY.water_depth(place.position) <= 0.0, "{name}");
        assert!(!name.ends_with("start") || place.position.distance(VALLEY.start().position) < 350.0, "{name}");
    }
    let tilt = |name| libm::acos(VALLEY.field(VALLEY.place(name).unwrap().position).unwrap().normal.z).to_degrees();
    assert!(tilt("village") < 0.5 && tilt("truck") < 0.5 && (15.0..25.0).contains(&tilt("side-hill")));
}

#[test]
fn the_lake_trail_falls_steeply_to_a_narrow_shore_and_deep_water() {
    let shore = VALLEY.place("lake-shore").unwrap();
    let ahead = |distance: f64| {
        let (sin, cos) = libm::sincos(shore.heading);
        VALLEY.top_at(shore.position.x + distance * cos, shore.position.y + distance * sin).unwrap()
    };
    assert!((ahead(-16.0).z - ahead(-6.0).z) / 10.0 > 0.3);
    assert_eq!(VALLEY.water_depth(ahead(3.0)), 0.0);
    assert!(VALLEY.water_depth(ahead(11.0)) > 1.0);
}

#[test]
fn trails_are_free_of_trees_and_drawn_within_2_cm() {
    let mut nearby = Nearby::default();
    for trail in VALLEY.trails() {
        for p in trail.points.iter().step_by(3) {
            VALLEY.gather(*p + DVec3::Z * 1.7, 1.0, &mut nearby);
            assert!(nearby.obstacles.is_empty(), "{} at {p}", trail.name);
            let id = TileId { level: 0, x: (p.x / 8.0).floor() as i32, y: (p.y / 8.0).floor() as i32 };
            let tile = VALLEY.tile(id, TileDetail { cells: 16, texels: 0, prop_shadows: false });
            let vertex =
                |i: usize| DVec3::from(tile.origin) + glam::Vec3::from_slice(&tile.positions[3 * i..]).as_dvec3();
            for first in (0..16 * 17).filter(|i| i % 17 < 16) {
                let drawn = vertex(first).midpoint(vertex(first + 18));
                assert!(VALLEY.field(drawn).unwrap().distance.abs() < 0.02, "{} at {drawn}", trail.name);
            }
        }
    }
}

#[test]
fn tiles_are_repeatable_and_meet_their_neighbors() {
    let tile = |x| VALLEY.tile(TileId { level: 3, x, y: -1 }, TileDetail { cells: 8, texels: 64, prop_shadows: true });
    let (west, east) = (tile(-1), tile(0));
    assert_eq!(west, tile(-1));
    for row in 0..9 {
        let z = |tile: &skidpad_world::TileMesh, i: usize| tile.origin[2] + f64::from(tile.positions[3 * i + 2]);
        assert_near(z(&west, 9 * row + 8), z(&east, 9 * row), 1e-5);
    }
    for (left, right) in west.color_map.chunks(256).zip(east.color_map.chunks(256)) {
        assert!(left[252..].iter().zip(right).all(|(a, b)| a.abs_diff(*b) <= 1));
    }
}

#[test]
fn rays_stop_at_the_first_ground() {
    let eye = VALLEY.start().position + DVec3::Z * 30.0;
    for direction in points(200).map(|p| p.with_z(0.2 * p.z - 0.2).normalize()) {
        let hit = VALLEY.cast(eye, direction, 5000.0).unwrap();
        assert!(hit.obstacle.is_some() || VALLEY.field(hit.point).unwrap().distance.abs() < 1e-6);
        let clearance = |i: u32| VALLEY.field(eye.lerp(hit.point, f64::from(i) / 500.0)).unwrap().distance;
        assert!((0..500).all(|i| clearance(i) > -0.02));
    }
}

#[test]
fn winter_covers_the_same_land_with_snow_and_ice() {
    let files = Files::with_builtins([("worlds/valley.toml", VALLEY_FILE.as_bytes())]);
    let text = include_str!("../../../../content/worlds/valley-winter.toml");
    let winter = World::new(&Document::from_text(&files, Kind::World, "winter.toml", text).unwrap(), None).unwrap();
    assert_eq!(winter.warnings(), [""; 0]);
    for (name, place) in VALLEY.places() {
        assert!(winter.place(name).unwrap().position.distance(place.position) < 0.01, "{name}");
    }
    let surface = |p: DVec3| winter.surface(winter.surface_at(p)).name.as_str();
    let at = |x, y| winter.top_at(x, y).unwrap();
    assert_eq!([224.0, 226.0, 274.0, 276.0].map(|x| surface(at(x, -135.0))), ["snow", "ice", "ice", "snow"]);
    assert!(winter.trails().iter().all(|trail| surface(trail.points[5]) == "packed-snow" && !trail.markings));
    let lake = at(40.0, 200.0);
    assert_near(lake.z, 0.0, 1e-3);
    assert_eq!((surface(lake), winter.water_depth(lake - DVec3::Z)), ("ice", 0.0));
}
