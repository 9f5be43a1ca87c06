//! What a LiDAR and a camera see of a run: other vehicles, traffic, people and props.

use super::{add, carrying, listen, named};
use crate::{files, ride, setup, start};
use glam::{DVec3, Vec3Swizzles};
use skidpad_drive::{Command, LidarView, Setup};
use skidpad_road::UserKind;
use skidpad_sensor::{Class, Scene};
use skidpad_sim::AgentId;

#[test]
fn a_wall_that_a_car_passes_at_20_meters_a_second_is_flat_once_deskewed() {
    let set = ["start.speed=20", "world.box=[{ at = [0, 9], size = [400, 2, 8] }]"];
    let mut drive = carrying("sedan", &["kind = 'lidar', preset = 'os1-64', noise = false"], &set, &[("steer", 0.05)]);
    let sweep = listen(&mut drive, 0.6).last().unwrap().sweep(&mut Scene::default()).unwrap();
    let wall = Vec::from_iter(sweep.points.iter().zip(sweep.deskewed()).filter(|it| it.0.class == Class::Object));
    let (position, rotation) = sweep.poses[0];
    let raw = wall.iter().map(|it| (position + rotation * DVec3::from(it.0.position.map(f64::from))).y);
    let bend = |ys: &mut dyn Iterator<Item = f64>| ys.map(|y| (y - 8.0).abs()).fold(0.0, f64::max);
    let (raw, flat) = (bend(&mut raw.into_iter()), bend(&mut wall.iter().map(|it| it.1.y)));
    println!("{} points: off by {raw:.3} m, and de-skewed by {:.4} mm", wall.len(), flat * 1e3);
    assert!(drive.sim().vehicle(AgentId(0)).velocity().length() > 19.0);
    assert!(wall.len() > 10_000 && raw > 0.1 && flat < 1e-3);
}

#[test]
fn other_vehicles_people_and_props_are_seen_and_the_own_vehicle_is_not() {
    let scenario = "base = 'free'\n[[other]]\nname = 'car'\nvehicle = 'sedan'\nstart.at = [12, 3]\n\
        [[other]]\nname = 'walker'\nvehicle = 'pedestrian'\nstart.at = [8, -2]";
    let set = ["vehicle=suv", "world.prop=[{ prop = 'cone', at = [6, 0.5] }]"];
    let mut drive = start(&setup("mine.toml", &set), &files(&[("mine.toml", scenario)]));
    add(&mut drive, "kind = 'lidar'; preset = 'os1-64'; position = [0, 0, 1]; noise = false").unwrap();
    add(&mut drive, "kind = 'camera'; position = [0, 0, 1]; width = 160; height = 120").unwrap();
    let (readings, scene) = (listen(&mut drive, 0.1), &mut Scene::default());
    let sweep = named(&readings, "lidar")[0].sweep(scene).unwrap();
    let image = named(&readings, "camera")[0].image(scene).unwrap();
    for (class, [x, y], reach) in
        [(Class::Vehicle, [12.0, 3.0], 2.6), (Class::Person, [8.0, -2.0], 0.5), (Class::Object, [6.0, 0.5], 0.3)]
    {
        let points = Vec::from_iter(sweep.points.iter().zip(sweep.deskewed()).filter(|it| it.0.class == class));
        assert!(
            points.len() > 20 && points.iter().all(|it| it.1.xy().distance([x, y].into()) < reach),
            "{}",
            class.name()
        );
        let depths = Vec::from_iter(image.depth.iter().zip(&image.class).filter(|it| *it.1 == class as u8));
        assert!(depths.len() > 20 && depths.iter().all(|it| (f64::from(*it.0) - x).abs() < reach), "{}", class.name());
    }
}

#[test]
fn traffic_is_seen_within_its_true_boxes() {
    let mut drive = start(&Setup { driver: Some("careful".into()), ..setup("town", &[]) }, &files(&[]));
    add(&mut drive, "kind = 'lidar'; preset = 'os1-64'; position = [0, 0, 5]; rate = 20; noise = false").unwrap();
    let sweep = listen(&mut drive, 0.1).last().unwrap().sweep(&mut Scene::default()).unwrap();
    let (users, mut count) = (drive.sim().passersby(|_| true), 0);
    let is_user = |class| matches!(class, Class::Vehicle | Class::Person);
    for (point, at) in sweep.points.iter().zip(sweep.deskewed()).filter(|it| is_user(it.0.class)) {
        let holds = |user: &skidpad_sim::Passerby| {
            let then = user.pose.position - user.velocity * (sweep.duration - f64::from(point.time));
            let local = user.pose.rotation.inverse() * (at - then) - DVec3::Z * 0.5 * user.size.z;
            // A stride is longer than a walker's box.
            (local.abs() - 0.5 * user.size).max_element() < if user.kind == UserKind::Pedestrian { 0.3 } else { 0.08 }
        };
        assert!(users.iter().any(holds), "{at} is a {}", point.class.name());
        count += 1;
    }
    assert!(count > 20, "{count}");
}

#[test]
fn a_ride_shows_one_whole_turn_and_is_none_the_different() {
    let (mut shown, mut bare) = (ride("free", &["start.speed=5"]), ride("free", &["start.speed=5"]));
    shown.send(Command::Lidar { view: LidarView::On });
    add(&mut shown, "kind = 'lidar'; beams = ['-20 deg']; horizontal_samples = 90; rate = 7; noise = false").unwrap();
    [&mut shown, &mut bare].into_iter().for_each(|drive| drive.advance(400).unwrap());
    let bytes = |it: &skidpad_drive::LidarSlice| it.points.trim_end_matches('=').len() * 3 / 4;
    assert_eq!(shown.frame().lidar.unwrap().iter().map(bytes).sum::<usize>(), 8 * 90);
    assert_eq!(shown.report().digest, bare.report().digest);
    assert!(bare.frame().lidar.is_none());
    shown.send(Command::Reset);
    shown.advance(1).unwrap();
    assert!(shown.frame().lidar.unwrap().is_empty());
}
