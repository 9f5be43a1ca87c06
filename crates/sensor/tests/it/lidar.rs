//! The LiDAR against closed forms, and against the world's own ray query, which shares no code with it.

use std::f64::consts::{PI, TAU};
use std::fmt::Write;

use glam::{DQuat, DVec3, Vec3};
use skidpad_road::UserKind;
use skidpad_sensor::{Class, Figure, Point, Scene, Showing, Sweep};
use skidpad_spec::Random;
use skidpad_vehicle::Pose;
use skidpad_world::World;

use crate::optics::{at_start, exposure, lidar, pose, still, world, world_among};

/// Its face is the plane y = 10.
const WALL: &str = "[[box]]\nat = [0, 11]\nsize = [400, 2, 30]\n";

fn range(point: &Point) -> f64 {
    Vec3::from(point.position).as_dvec3().length()
}

fn of_class(sweep: &Sweep, class: Class) -> impl Iterator<Item = (&Point, DVec3)> {
    sweep.points.iter().zip(sweep.deskewed()).filter(move |it| it.0.class == class)
}

fn largest(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.map(f64::abs).reduce(f64::max).expect("there are points")
}

#[test]
fn ranges_match_a_plane_a_wall_and_a_ball_within_a_millimeter() {
    let world = world(&format!("{WALL}[[rock]]\nat = [20, -15]\nheight = 3\nround = true"));
    let (origin, turn) = (DVec3::new(1.0, 2.0, 1.8), DQuat::from_rotation_y(0.1) * DQuat::from_rotation_z(0.7));
    let lidar = lidar("os1-64", 10.0, "").unwrap();
    let ranges = lidar
        .sweep(&mut Scene::default(), &still(&world, Pose { position: origin, rotation: turn }), 0.0, None)
        .ranges();
    let (mut worst, mut counts) = (0.0_f64, [0; 4]);
    for (index, &found) in ranges.iter().enumerate() {
        let elevation = (-16.6 + 33.2 * (index / 1024) as f64 / 63.0).to_radians();
        let way = turn
            * DQuat::from_rotation_z(-PI + TAU * (index % 1024) as f64 / 1024.0)
            * DQuat::from_rotation_y(-elevation)
            * DVec3::X;
        let (wall, offset) = (8.0 / way.y, DVec3::new(20.0, -15.0, 0.0) - origin);
        let ball = offset.dot(way) - (9.0 - offset.reject_from(way).length_squared()).sqrt();
        let each = [-1.8 / way.z, if origin.z + way.z * wall < 30.0 { wall } else { -1.0 }, ball, 120.0];
        let (which, expected) =
            each.into_iter().enumerate().filter(|it| it.1 > 0.0).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert_eq!(found.is_finite(), which < 3, "beam {index}: {found} for {expected}");
        counts[which] += 1;
        worst = worst.max(if which < 3 { (f64::from(found) - expected).abs() } else { 0.0 });
    }
    println!("worst range error {:.4} mm; {counts:?}", worst * 1e3);
    assert!(worst < 1e-3 && counts.iter().all(|&count| count > 300), "{worst} m, {counts:?}");
}

/// Of the returns from the ground and from walls: their number, the share whose range is that of the world's own ray
/// within 1 mm, and the largest distance of one from the ground or from any obstacle.
fn against_the_world(world: &World, sweep: &Sweep) -> (usize, f64, f64) {
    let (mut count, mut agreed, mut worst, mut nearby) = (0, 0, 0.0_f64, Default::default());
    for (point, at) in sweep.points.iter().zip(sweep.deskewed()) {
        if matches!(point.class, Class::Terrain | Class::Road | Class::Marking | Class::Sidewalk | Class::Object) {
            let origin = sweep.poses[usize::from(point.column)].0;
            count += 1;
            if world.cast(origin, at - origin, 200.0).is_some_and(|hit| (hit.distance - range(point)).abs() < 1e-3) {
                agreed += 1;
                continue;
            }
            world.gather(at, 0.5, &mut nearby);
            let [before, behind] =
                [-1e-3, 1e-3].map(|step| world.field(at + (at - origin).normalize() * step).unwrap().distance);
            let to_ground = if before * behind <= 0.0 { 0.0 } else { before.abs() };
            worst = worst
                .max(nearby.obstacles.iter().map(|it| it.shape.touch(at).distance.abs()).fold(to_ground, f64::min));
        }
    }
    (count, f64::from(agreed) / count as f64, worst)
}

#[test]
fn points_lie_within_a_millimeter_of_what_wheels_touch_in_the_built_in_worlds() {
    let lidar = lidar("os1-64", 10.0, "horizontal_samples = 180").unwrap();
    for name in ["valley", "town", "proving-ground", "moon"] {
        let world = world(&format!("base = \"{name}\""));
        let sweep = lidar.sweep(&mut Scene::default(), &still(&world, at_start(&world, 1.9)), 0.0, None);
        let (count, share, worst) = against_the_world(&world, &sweep);
        println!(
            "{name}: {count} points, {:.2} % as the world's ray, the rest within {:.3} mm",
            100.0 * share,
            worst * 1e3
        );
        // The others have passed a crest that is finer than the grid, or a gap in a guard rail.
        assert!(count > 3000 && share > 0.97 && worst < 1e-3, "{name}: {count}, {share}, {worst}");
    }
}

#[test]
fn ground_that_is_a_mesh_is_met_on_its_triangles() {
    let (mut files, mut text) = (skidpad_content::files(), String::new());
    for (x, y) in (0..41 * 41).map(|index| (f64::from(index % 41 - 20) * 3.0, f64::from(index / 41 - 20) * 3.0)) {
        writeln!(text, "v {x} {y} {}", libm::sin(x / 9.0) * libm::cos(y / 7.0)).unwrap();
    }
    for first in (0..40 * 40).map(|index| index / 40 * 41 + index % 40 + 1) {
        writeln!(text, "f {first} {} {}\nf {first} {} {}", first + 1, first + 42, first + 42, first + 41).unwrap();
    }
    files.insert("hills.obj", text.into_bytes());
    let world = world_among(&files, "ground = { file = \"hills.obj\", up = \"z\" }");
    let lidar = lidar("os1-64", 10.0, "horizontal_samples = 256").unwrap();
    let (count, share, _) = against_the_world(
        &world,
        &lidar.sweep(&mut Scene::default(), &still(&world, at_start(&world, 2.0)), 0.0, None),
    );
    assert!(count > 6000 && share > 0.999, "{count}, {share}");
}

#[test]
fn a_sweep_covers_the_circle_once_at_any_rate() {
    let (world, scene) = (world(""), &mut Scene::default());
    for (preset, rate) in [("vlp-16", 10.0), ("vlp-16", 7.3), ("os1-64", 20.0), ("os1-64", 0.7), ("vlp-16", 900.0)] {
        let lidar = lidar(preset, rate, "beams = [\"-10 deg\"]").unwrap();
        let sweep = lidar.sweep(scene, &still(&world, pose([0.0, 0.0, 2.0], 1.0)), 5.0, None);
        let count = sweep.points.len() as f64;
        assert_eq!(count, if preset == "os1-64" { 1024.0 } else { (1.0 / (rate * 55.296e-6)).round() });
        for (index, Point { position: [x, y, _], time, .. }) in sweep.points.iter().enumerate() {
            let (share, bearing) = (index as f64 / count, libm::atan2((*y).into(), (*x).into()));
            assert!(
                ((bearing - TAU * share).rem_euclid(TAU) - PI).abs() < 1e-5,
                "{preset} at {rate} Hz, column {index}"
            );
            assert!((f64::from(*time) - share / rate).abs() < 1e-6);
        }
    }
}

#[test]
fn a_fan_has_the_papers_samples_limits_and_ranges() {
    let keys = "horizontal_samples = 5\nvertical_samples = 1\nhorizontal_angles = [\"-30 deg\", \"90 deg\"]\n\
        vertical_angles = [0, 0]\nrange = [10.5, 25]";
    let ranges = lidar("vlp-16", 30.0, keys)
        .unwrap()
        .sweep(&mut Scene::default(), &still(&world(WALL), pose(DVec3::Z, 0.0)), 0.0, None)
        .ranges();
    assert_eq!([ranges[0], ranges[1], ranges[4]], [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY]);
    assert!((ranges[2] - 20.0).abs() < 1e-4 && (ranges[3] - 20.0 / 3f32.sqrt()).abs() < 1e-4, "{ranges:?}");
}

#[test]
fn a_wall_passed_at_speed_is_bent_until_it_is_deskewed() {
    // At 20 m/s on a circle of 40 m, closing on the wall.
    let at = |time: f64| {
        let heading = 0.5 + 0.5 * time;
        pose([40.0 * libm::sin(heading), 2.0 - 40.0 * libm::cos(heading) + 35.0, 1.8], heading)
    };
    let sweep = lidar("os1-64", 10.0, "").unwrap().sweep(
        &mut Scene::default(),
        &exposure(&world(WALL), [0.0, 0.1], at, |_, _| ()),
        0.0,
        None,
    );
    let local = |point: &Point| Vec3::from(point.position).as_dvec3();
    let raw = largest(of_class(&sweep, Class::Object).map(|(point, _)| at(0.0).point(local(point)).y - 10.0));
    let by_time =
        largest(of_class(&sweep, Class::Object).map(|(point, _)| at(point.time.into()).point(local(point)).y - 10.0));
    let by_poses = largest(of_class(&sweep, Class::Object).map(|(_, at)| at.y - 10.0));
    println!("raw {raw:.3} m, de-skewed {:.4} mm, by its own poses {:.4} mm", by_time * 1e3, by_poses * 1e3);
    assert!(raw > 0.5 && by_time < 1e-3 && by_poses < 1e-3);
}

#[test]
fn what_moves_is_met_where_it_is_when_each_beam_fires() {
    let (bus, walker) = (DVec3::new(12.0, 2.5, 3.2), DVec3::new(0.5, 0.5, 1.8));
    let figures = [Figure::of_user(UserKind::Bus, 1, bus), Figure::of_user(UserKind::Pedestrian, 2, walker)];
    let show = |time: f64, glimpse: &mut skidpad_sensor::Glimpse| {
        glimpse.add(
            &figures[0],
            &Showing { id: 1, poses: &[pose([12.0 + 30.0 * time, 0.0, 0.0], 0.0)], ..Showing::default() },
        );
        glimpse.add(&figures[1], &Showing { id: 2, poses: &[pose([0.0, 6.0, 0.0], 0.0)], ..Showing::default() });
        glimpse
            .add(&figures[0], &Showing { id: 3, poses: &[pose(DVec3::ZERO, 0.0)], is_own: true, ..Showing::default() });
    };
    let (scene, exposure) = (&mut Scene::default(), exposure(&world(""), [0.0, 0.095], |_| pose(DVec3::Z, PI), show));
    // Facing away, it meets the bus's tail at both ends of the sweep, and after its last glimpse.
    let sweep = lidar("vlp-16", 10.0, "beams = [0]").unwrap().sweep(scene, &exposure, 0.0, None);
    // Its corners are beveled.
    let tail = Vec::from_iter(of_class(&sweep, Class::Vehicle).filter(|it| it.1.y.abs() < 1.1));
    assert!(tail[0].0.time == 0.0 && tail[tail.len() - 1].0.time > 0.099);
    assert!(largest(tail.iter().map(|(point, at)| at.x - 6.0 - 30.0 * f64::from(point.time))) < 1e-3);
    assert!(largest(of_class(&sweep, Class::Person).map(|(_, at)| at.distance(DVec3::new(0.0, 6.0, 1.0)))) < 0.35);
    let inside = lidar("vlp-16", 10.0, "beams = [0]\nsees_self = true").unwrap().sweep(scene, &exposure, 0.0, None);
    // A few beams leave through its wheel arches.
    let blocked = inside.points.iter().filter(|point| range(point) < 6.2).count();
    assert!(blocked > 1700, "{blocked} of 1808");
}

#[test]
fn noise_has_its_size_and_follows_its_seed() {
    let lidar = lidar("os1-64", 10.0, "range_noise = \"2 cm\"\ndropout = \"10 %\"\nrange = [1, 15]").unwrap();
    let (scene, exposure) = (&mut Scene::default(), still(&world(WALL), pose([0.0, 5.0, 1.0], 0.0)));
    let [exact, first, again, other] =
        [None, Some(1), Some(1), Some(2)].map(|seed| lidar.sweep(scene, &exposure, 0.0, seed.map(Random)));
    assert!(first == again && first != other);
    let pairs = Vec::from_iter(exact.ranges().into_iter().zip(first.ranges()).filter(|pair| pair.0 < 14.0));
    let errors = Vec::from_iter(pairs.iter().filter(|pair| pair.1.is_finite()).map(|pair| f64::from(pair.1 - pair.0)));
    let mean = |of: fn(f64) -> f64| errors.iter().copied().map(of).sum::<f64>() / errors.len() as f64;
    assert!(mean(|it| it).abs() < 5e-4 && (mean(|it| it * it).sqrt() - 0.02).abs() < 5e-4);
    assert!((errors.len() as f64 / pairs.len() as f64 - 0.9).abs() < 0.01);
}

#[test]
fn fog_rain_and_snow_take_range_and_give_false_returns() {
    let (lidar, scene) = (lidar("vlp-16", 10.0, "").unwrap(), &mut Scene::default());
    let mut sweep = |weather: &str, noise| {
        lidar.sweep(
            scene,
            &still(&world(&format!("{WALL}[weather]\n{weather}")), pose([0.0, 0.0, 1.8], 0.0)),
            0.0,
            noise,
        )
    };
    // exp(−2σR) · (100 m / R)² = 1 at R = 38.4 m, where σ = ln 20 / 120 m.
    let farthest = largest(sweep("kind = \"fog\"\nvisibility = 120", None).points.iter().map(range));
    assert!((farthest - 38.4).abs() < 0.2, "{farthest}");
    let clear = sweep("", Some(Random(1)));
    let brightness = |sweep: &Sweep| of_class(sweep, Class::Object).map(|it| it.0.intensity).sum::<f32>();
    assert_eq!(of_class(&clear, Class::Weather).count(), 0);
    for kind in ["fog", "rain", "snow"] {
        let foul = sweep(&format!("kind = \"{kind}\"\nintensity = 1"), Some(Random(1)));
        let false_ones = of_class(&foul, Class::Weather).count();
        assert!(false_ones > 100 && foul.points.len() - false_ones < clear.points.len() * 98 / 100, "{kind}");
        assert!(brightness(&foul) < 0.9 * brightness(&clear), "{kind}");
    }
}

#[test]
fn a_long_drive_holds_few_pieces_and_sees_what_a_fresh_scene_sees() {
    let (world, lidar) = (world(WALL), lidar("vlp-16", 10.0, "horizontal_samples = 16\nrange = [1, 30]").unwrap());
    let (mut scene, mut counts) = (Scene::default(), Vec::new());
    for step in 0..400 {
        let exposure = still(&world, pose([f64::from(step) * 4.0 - 800.0, 0.0, 2.0], 0.0));
        let sweep = lidar.sweep(&mut scene, &exposure, 0.0, None);
        assert!(step != 200 || sweep == lidar.sweep(&mut Scene::default(), &exposure, 0.0, None));
        counts.push(scene.pieces());
    }
    assert!(counts[300..].iter().max() <= counts[100..200].iter().max(), "{counts:?}");
}

#[test]
fn a_mistake_names_its_key() {
    for (keys, words) in [
        ("horizontal_samples = 0", "horizontal_samples: give a count"),
        ("horizontal_samples = 16000\nvertical_samples = 500", "2 million"),
        ("vertical_angles = [-2, 2]", "bare angles are radians"),
        ("horizontal_angles = [1, -1]", "lesser angle first"),
        ("horizontal_angles = [\"-200 deg\", \"200 deg\"]", "360 deg"),
        ("beams = []", "beams: give from 1"),
        ("beams = [0.1, 0]", "lowest up"),
        ("beams = [0]\nvertical_samples = 1", "either"),
        ("range = [5, 2]", "range: give the least"),
        ("range = [1, \"2 km\"]", "500 m"),
        ("dropout = 5", "dropout: give a share"),
        ("range_noise = nan", "finite"),
    ] {
        let error = lidar("vlp-16", 10.0, keys).unwrap_err().to_string();
        assert!(error.contains(words), "{keys}: {error}");
    }
    assert!(lidar("os1", 10.0, "").unwrap_err().to_string().contains("`os1-64`"));
}
