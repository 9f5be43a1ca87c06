//! Traffic and those who are not of it.

use crate::places::{crossroads, of_roads, ring, straight, zebra};
use crate::watch::{Watch, outsider, spec};
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Side, StripKind, User, UserId, UserKind};
use skidpad_streets::Control;
use skidpad_traffic::STEP;

#[test]
fn traffic_stops_for_a_car_or_a_person_however_they_stand_in_its_lane() {
    let network = of_roads(vec![straight([0.0; 2], 0.0, 900.0, 22.0, &[(0.0, 1)])]);
    for (kind, y, direction) in [
        (UserKind::Car, -1.75, DVec2::X),
        (UserKind::Car, -1.75, -DVec2::X),
        (UserKind::Car, -4.5, DVec2::Y),
        (UserKind::Pedestrian, -1.0, DVec2::Y),
    ] {
        let mut watch = Watch::new(&network, &spec(6, 0, 0), 1, &[outsider(kind, [700.0, y], direction, 0.0)]);
        watch.run(120.0, |_| {}).assert_safe("standing");
        let first = watch.users().map(|it| it.position.x + 0.5 * it.size.x).fold(0.0, f64::max);
        assert!(watch.users().all(|it| it.speed == 0.0) && (694.0..699.0).contains(&first), "{first}");
        assert!(watch.record.hardest_braking.0 < 3.5, "{:?}", watch.record);
    }
    // Just off the lane, nobody minds.
    let mut watch = Watch::new(&network, &spec(6, 0, 0), 1, &[outsider(UserKind::Car, [700.0, -4.5], DVec2::X, 0.0)]);
    assert_eq!(watch.run(120.0, |_| {}).longest_stand.0, 0.0);
}

#[test]
fn with_a_second_lane_it_drives_around_a_wreck() {
    let network = of_roads(vec![straight([0.0; 2], 0.0, 900.0, 14.0, &[(0.0, 2)])]);
    let mut watch = Watch::new(&network, &spec(24, 0, 0), 2, &[outsider(UserKind::Car, [600.0, -5.25], DVec2::X, 0.0)]);
    let record = watch.run(400.0, |_| {});
    record.assert_safe("wreck");
    assert!(record.departures > 80 && record.longest_stand.0 < 60.0, "{record:?}");
}

#[test]
fn it_follows_a_slow_person_and_does_not_run_into_them_when_they_brake_hard() {
    let network = of_roads(vec![straight([0.0; 2], 0.0, 2400.0, 25.0, &[(0.0, 1)])]);
    let mut watch =
        Watch::new(&network, &spec(20, 0, 0), 3, &[outsider(UserKind::Car, [900.0, -1.75], DVec2::X, 15.0)]);
    watch.run(80.0, |_| {});
    let gap = |watch: &Watch| {
        watch.users().map(|it| watch.outsiders[0].position.x - it.position.x).filter(|&it| it > 0.0).fold(1e9, f64::min)
    };
    assert!((20.0..45.0).contains(&gap(&watch)), "{}", gap(&watch));
    watch
        .run(20.0, |watch| watch.outsiders[0].speed = (watch.outsiders[0].speed - 9.0 * STEP).max(0.0))
        .assert_safe("braking");
    assert!(gap(&watch) < 12.0 && watch.record.hardest_braking.0 > 3.0, "{:?}", watch.record);
}

#[test]
fn a_person_at_the_curb_of_a_crossing_stops_the_cars_and_gets_over() {
    for seed in 0..6 {
        let mut watch =
            Watch::new(&zebra(), &spec(14, 0, 0), seed, &[outsider(UserKind::Pedestrian, [0.0, -4.2], DVec2::X, 0.0)]);
        // Facing along the street, they want nothing.
        assert_eq!(watch.run(20.0, |_| {}).longest_stand.0, 0.0);
        watch.outsiders[0].direction = DVec2::Y;
        watch.run(30.0, |_| {});
        let waits = |it: &User| it.speed == 0.0 && it.position.x.abs() < 12.0;
        assert!(watch.users().any(|it| waits(&it)), "{seed}");
        watch.outsiders[0].speed = 1.2;
        watch.run(20.0, |_| {}).assert_safe("crossing");
        assert!(!watch.users().any(|it| waits(&it)), "{seed}");
    }
}

#[test]
fn it_brakes_for_one_who_drives_across_with_no_right_to() {
    let network = of_roads(vec![straight([0.0; 2], 0.0, 600.0, 14.0, &[(0.0, 1)])]);
    let mut watch = Watch::new(&network, &spec(1, 0, 0), 4, &[]);
    while watch.users().all(|it| !(200.0..300.0).contains(&it.position.x)) {
        watch.run(STEP, |_| {});
    }
    // Were neither to brake, their middles would meet in three seconds.
    let car = watch.users().next().unwrap();
    watch.outsiders.push(outsider(UserKind::Car, [car.position.x + 3.0 * car.speed, -1.75 - 24.0], DVec2::Y, 8.0));
    let record = watch.run(8.0, |_| {});
    assert!(record.collisions.is_empty() && record.hardest_braking.0 > 1.5, "{record:?}");
}

#[test]
fn one_who_asks_gets_across_a_busy_road_untouched() {
    let network = crossroads(Some(Control::Yield), Side::Right);
    let [from, to] =
        [-150.0, 100.0].map(|y| network.lane_at([1.6, y, 0.0].into(), DVec2::Y, StripKind::Driving).unwrap());
    let (way, mut held) = (network.route(from, to).unwrap(), 0);
    for seed in 0..12 {
        let mut watch =
            Watch::new(&network, &spec(14, 2, 0), seed, &[outsider(UserKind::Car, [1.6, -150.0], DVec2::Y, 0.0)]);
        watch.run(150.0, |watch| {
            let asker = watch.outsiders[0];
            let (distance, front) = (asker.position.y + 150.0, asker.position.y + 152.3);
            let is_ahead = |it: &User| (it.position.x - 1.6).abs() < 2.0 && it.position.y > asker.position.y;
            let rear = watch
                .users()
                .filter(is_ahead)
                .map(|it| it.position.y + 148.0 - 0.5 * it.size.x)
                .fold(way.end(), f64::min);
            let hold = watch.traffic.hold_for(&way, distance, &asker);
            let allowed = (5.0 * (rear.min(hold.unwrap_or(f64::INFINITY)) - front - 0.5).max(0.0)).sqrt().min(11.0);
            watch.outsiders[0].speed = allowed.clamp(asker.speed - 6.0 * STEP, asker.speed + 2.0 * STEP);
            watch.outsiders[0].acceleration = (watch.outsiders[0].speed - asker.speed) / STEP;
            held += i32::from(hold.is_some() && asker.speed == 0.0);
        });
        watch.record.assert_safe("asking");
        assert!(watch.outsiders[0].position.y > 50.0, "{seed}: {:?}", watch.outsiders);
    }
    assert!(held > 100, "{held}");
}

#[test]
fn one_that_is_taken_out_is_an_obstacle_until_it_is_put_back() {
    let mut watch = Watch::new(&ring(150.0, 1, 14.0, Side::Right), &spec(8, 0, 0), 5, &[]);
    watch.run(10.0, |_| {});
    let hit = watch.members[3].unwrap();
    watch.traffic.take_out(3);
    watch.outsiders.push(User { speed: 0.0, ..hit.user });
    watch.run(120.0, |_| {}).assert_safe("wreck");
    assert!(watch.members[3].is_none() && watch.users().all(|it| it.speed == 0.0));
    watch.outsiders.clear();
    watch.traffic.put_back(3);
    watch.run(60.0, |_| {}).assert_safe("cleared");
    let back = watch.members[3].unwrap();
    assert!(watch.users().all(|it| it.speed > 5.0) && back.life != hit.life);
    assert_eq!((back.look, back.user.size, back.user.id), (hit.look, hit.user.size, UserId::Traffic(3)));
}

#[test]
fn on_a_long_road_it_keeps_near_the_person_and_appears_only_far_away() {
    let both = vec![
        straight([0.0; 2], 0.0, 4e4, 30.0, &[(0.0, 2)]),
        straight([4e4, 8.0], std::f64::consts::PI, 4e4, 30.0, &[(0.0, 2)]),
    ];
    let mut watch =
        Watch::new(&of_roads(both), &spec(60, 0, 0), 6, &[outsider(UserKind::Car, [2000.0, -12.0], DVec2::X, 35.0)]);
    let (mut last, mut near) = (watch.members.clone(), Vec::new());
    watch.run(400.0, |watch| {
        let distance = |it: &User| it.position.xy().distance(watch.outsiders[0].position.xy());
        for (before, now) in last.iter().zip(&watch.members).filter(|it| it.0.is_some() != it.1.is_some()) {
            assert!(distance(&before.or(*now).unwrap().user) > 500.0);
        }
        near.push(watch.users().filter(|it| distance(it) < 500.0).count());
        last.clone_from(&watch.members);
    });
    watch.record.assert_safe("long road");
    // Spread over the whole road, one or two would be that near.
    assert!(near.iter().sum::<usize>() > 20 * near.len() && near.iter().all(|&it| it >= 8), "{:?}", near.iter().min());
}
