//! The camera against projection by hand, and against the LiDAR.

use glam::{DQuat, DVec2, DVec3, Vec3};
use skidpad_road::{Aspect, UserKind};
use skidpad_sensor::{Camera, Class, Figure, Glimpse, Image, Lamps, Scene, Showing};
use skidpad_spec::Random;
use skidpad_vehicle::Pose;

use crate::optics::{at_start, camera, exposure, lidar, pose, still, world};

/// As OpenCV's `projectPoints`, of a point in the mount's frame.
fn project(camera: &Camera, point: DVec3) -> DVec2 {
    let ([k1, k2, p1, p2, k3], k) = (camera.distortion, camera.matrix());
    let (x, y) = (-point.y / point.x, -point.z / point.x);
    let r2 = x * x + y * y;
    let radial = 1.0 + k1 * r2 + k2 * r2 * r2 + k3 * r2 * r2 * r2;
    let bent = (
        x * radial + 2.0 * p1 * x * y + p2 * (r2 + 2.0 * x * x),
        y * radial + p1 * (r2 + 2.0 * y * y) + 2.0 * p2 * x * y,
    );
    DVec2::new(k[0] * bent.0 + k[2], k[4] * bent.1 + k[5])
}

/// The place and color of each pixel of a class.
fn pixels(image: &Image, class: Class) -> Vec<(DVec2, Vec3)> {
    let all = (0..).zip(&image.class).zip(image.color.chunks(3)).filter(|it| *it.0.1 == class as u8);
    let place = |index: u32| DVec2::new((index % image.width).into(), (index / image.width).into());
    all.map(|((index, _), it)| (place(index), Vec3::new(it[0].into(), it[1].into(), it[2].into()))).collect()
}

fn mean_color(image: &Image, class: Class) -> Vec3 {
    let pixels = pixels(image, class);
    assert!(pixels.len() > 10, "{} pixels of {}", pixels.len(), class.name());
    pixels.iter().map(|it| it.1).sum::<Vec3>() / pixels.len() as f32
}

#[test]
fn a_known_point_lands_within_a_pixel_with_and_without_distortion() {
    let (target, scene) = (DVec3::new(12.0, 4.0, 3.0), &mut Scene::default());
    let world = world("[[box]]\nat = [12, 4]\nsize = [0.2, 0.2, 0.2]\nlift = 2.9");
    let bent =
        "focal_length = [410, 395]\nprincipal_point = [331.2, 228.9]\ndistortion = [-0.25, 0.07, 0.002, -0.003, 0.01]";
    for (keys, heading, pitch) in [("", 0.0, 0.0), ("", 0.8, 0.2), (bent, -0.3, 0.3), (bent, 0.95, -0.5)] {
        let rotation = DQuat::from_rotation_z(heading) * DQuat::from_rotation_y(pitch) * DQuat::from_rotation_x(0.1);
        let (camera, position) = (camera(keys).unwrap(), DVec3::new(0.5, -0.2, 1.4));
        let found = pixels(&camera.shoot(scene, &still(&world, Pose { position, rotation }), None), Class::Object);
        let middle = found.iter().map(|it| it.0).sum::<DVec2>() / found.len() as f64;
        let expected = project(&camera, rotation.inverse() * (target - position));
        println!("{expected:.2} is {:.3} px off", middle.distance(expected));
        assert!(middle.distance(expected) < 0.5, "{middle} for {expected}");
    }
}

#[test]
fn depth_and_class_agree_with_the_lidar_in_town() {
    let (world, scene, camera) = (world("base = \"town\""), &mut Scene::default(), camera("").unwrap());
    let (start, car) = (at_start(&world, 0.0), Figure::of_user(UserKind::Car, 5, DVec3::new(4.5, 1.8, 1.5)));
    let ahead = Pose { position: start.point(DVec3::new(12.0, 3.0, 0.0)), ..start };
    let show = |_, glimpse: &mut Glimpse| glimpse.add(&car, &Showing { poses: &[ahead], ..Showing::default() });
    let exposure = exposure(&world, [0.0; 2], |_| at_start(&world, 1.6), show);
    let image = camera.shoot(scene, &exposure, None);
    let (mut count, mut worst, mut classes) = (0, 0.0_f32, Vec::new());
    // For a column of the image, a LiDAR whose one column lies in that plane has a beam through each pixel's middle.
    for x in (5..640).step_by(21) {
        let [fx, _, cx, _, fy, cy, ..] = camera.matrix();
        let left = (cx - x as f64) / fx;
        let beams =
            Vec::from_iter((0..480).rev().map(|y| libm::atan((cy - f64::from(y)) / fy / libm::hypot(1.0, left))));
        let keys =
            format!("beams = {beams:?}\nhorizontal_angles = {:?}\nhorizontal_samples = 1", [libm::atan(left); 2]);
        for point in lidar("os1-64", 10.0, &keys).unwrap().sweep(scene, &exposure, 0.0, None).points {
            let index = (479 - usize::from(point.ring)) * 640 + x;
            (count, worst) = (count + 1, worst.max((image.depth[index] - point.position[0]).abs()));
            classes.push((point.class, image.class[index] == point.class as u8));
        }
    }
    let alike = classes.iter().filter(|it| it.1).count() as f64 / f64::from(count);
    println!("{count} points: depth within {:.3} mm, {:.2} % of one class", worst * 1e3, alike * 100.0);
    assert!(count > 8000 && worst < 1e-3 && alike > 0.99);
    for class in [Class::Road, Class::Marking, Class::Sidewalk, Class::Building, Class::Vegetation, Class::Vehicle] {
        assert!(classes.contains(&(class, true)), "no {}", class.name());
    }
    assert!(mean_color(&image, Class::Marking).min_element() > mean_color(&image, Class::Road).max_element() + 40.0);
    assert!(image.class.iter().zip(&image.depth).all(|(&class, depth)| (class == 0) == depth.is_infinite()));
}

#[test]
fn a_signal_shows_its_program() {
    let (world, scene) = (world("base = \"town\""), &mut Scene::default());
    let signal = world.roads().signals.iter().find(|signal| !signal.is_for_walkers).unwrap();
    let head = pose(signal.heads[0].position, signal.heads[0].heading);
    let view = Pose { position: head.point(DVec3::new(-4.0, 0.0, 3.1)), ..head };
    let camera = camera("width = 40\nheight = 60\nfield_of_view = \"12 deg\"").unwrap();
    let timing = signal.timing;
    for time in [1.0, timing.green + 1.0, timing.cycle - 1.0].map(|since| timing.start + since) {
        let image = camera.shoot(scene, &exposure(&world, [time; 2], |_| view, |_, _| ()), None);
        // The lenses are 17 pixels apart.
        let lens = |row: usize| &image.color[3 * (row * 40 + 20)..][..3];
        let lit = [12, 30, 47].map(|row| lens(row).iter().any(|&value| value > 220));
        assert_eq!(lit, [Aspect::Red, Aspect::Amber, Aspect::Green].map(|aspect| aspect == timing.at(time).0));
    }
}

#[test]
fn light_weather_and_brakes_show() {
    let (camera, car) =
        (camera("width = 160\nheight = 120").unwrap(), Figure::of_user(UserKind::Car, 3, DVec3::new(4.5, 1.8, 1.5)));
    let shoot = |weather: &str, lamps: Lamps| {
        let world =
            world(&format!("[[box]]\nat = [150, 0]\nsize = [1, 100, 40]\ncolor = \"#202020\"\n[weather]\n{weather}"));
        let show = |_, glimpse: &mut Glimpse| {
            glimpse.add(&car, &Showing { poses: &[pose([7.0, 0.0, 0.0], 0.0)], lamps, ..Showing::default() })
        };
        camera.shoot(&mut Scene::default(), &exposure(&world, [0.0; 2], |_| pose([0.0, 0.0, 2.5], 0.0), show), None)
    };
    let [day, fog, night, snow, rain] =
        ["", "kind = \"fog\"", "time = \"23:00\"", "kind = \"snow\"", "kind = \"rain\""]
            .map(|it| shoot(it, Lamps::default()));
    let gray = |image: &Image, class| mean_color(image, class).element_sum() / 3.0;
    assert!(gray(&day, Class::Object) < 60.0 && gray(&fog, Class::Object) > 170.0);
    assert!(
        gray(&night, Class::Road) < 0.4 * gray(&day, Class::Road)
            && gray(&snow, Class::Road) > 1.5 * gray(&day, Class::Road)
    );
    assert!(gray(&rain, Class::Sky) < gray(&day, Class::Sky) && rain.depth == day.depth);
    let reds =
        |image: &Image| pixels(image, Class::Vehicle).iter().filter(|it| it.1.x > 230.0 && it.1.y < 110.0).count();
    assert!(reds(&day) == 0 && reds(&shoot("", Lamps { brake: 1.0, ..Lamps::default() })) > 20);
    let lit = shoot("time = \"23:00\"", Lamps { beam: Some((DQuat::IDENTITY, true)), ..Lamps::default() });
    assert!(gray(&lit, Class::Road) > 1.15 * gray(&night, Class::Road));
}

#[test]
fn noise_has_its_size_and_leaves_depth_alone() {
    let (camera, scene) = (camera("width = 101\nheight = 75\npixel_noise = \"3 %\"").unwrap(), &mut Scene::default());
    let exposure = still(&world(""), Pose { position: DVec3::Z * 2.0, rotation: DQuat::from_rotation_y(1.2) });
    let [exact, first, again, other] =
        [None, Some(1), Some(1), Some(2)].map(|seed| camera.shoot(scene, &exposure, seed.map(Random)));
    assert!(first == again && first != other && first.depth == exact.depth && first.class == exact.class);
    let scaled =
        |(&a, &b): (&u8, &u8)| (f64::from(a) - f64::from(b)) / 255.0 / (0.2 + 1.6 * f64::from(a) / 255.0).sqrt();
    let sigma = (exact.color.iter().zip(&first.color).map(scaled).map(|it| it * it).sum::<f64>()
        / exact.color.len() as f64)
        .sqrt();
    assert!((sigma - 0.03).abs() < 1e-3, "{sigma}");
}

#[test]
fn every_built_in_vehicle_is_seen_where_its_wheels_are() {
    let (files, world, scene) = (skidpad_content::files(), world(""), &mut Scene::default());
    let camera = camera("width = 96\nheight = 64\nfield_of_view = \"30 deg\"").unwrap();
    for name in files.builtin_names(skidpad_spec::Kind::Vehicle) {
        let document = skidpad_spec::Document::find(&files, skidpad_spec::Kind::Vehicle, &name).unwrap();
        let outline = skidpad_vehicle::load(&document, &files).unwrap().outline();
        let (figure, view) =
            (Figure::of_outline(&outline, Class::Vehicle), pose([0.0, -12.0, 0.8], std::f64::consts::FRAC_PI_2));
        let show = |_, glimpse: &mut Glimpse| {
            glimpse.add(&figure, &Showing { poses: &[pose(DVec3::ZERO, 0.0)], ..Showing::default() })
        };
        let image = camera.shoot(scene, &exposure(&world, [0.0; 2], |_| view, show), None);
        let seen = [Class::Vehicle, Class::Person].map(|class| pixels(&image, class)).concat();
        assert!(seen.len() > 40, "{name}");
        for wheel in &outline.wheels {
            let top = DVec3::from(wheel.center) + DVec3::Z * wheel.radius;
            let expected = project(&camera, view.rotation.inverse() * (top - view.position));
            assert!(seen.iter().any(|it| it.0.distance(expected) < 2.5), "{name}: {}", wheel.name);
        }
    }
}

#[test]
fn a_mistake_names_its_key() {
    for (keys, words) in [
        ("width = 0", "width: give from 1"),
        ("height = 100000", "height: give from 1"),
        ("field_of_view = \"179 deg\"", "170 deg"),
        ("field_of_view = 1\nfocal_length = [400, 400]", "either"),
        ("focal_length = [0.004, 0.004]", "in pixels"),
        ("principal_point = [900, 10]", "in the image"),
        ("distortion = [-0.9]", "folds back"),
        ("distortion = [0, 0, 0, 0, 0, 0]", "five"),
        ("pixel_noise = 4", "share of white"),
    ] {
        let error = camera(keys).unwrap_err().to_string();
        assert!(error.contains(words), "{keys}: {error}");
    }
}
