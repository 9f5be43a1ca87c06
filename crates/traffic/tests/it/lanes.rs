//! Following, speeds and changes of lane, on roads with no junction.

use crate::places::{of_roads, ring, straight};
use crate::watch::{Watch, spec};
use glam::Vec3Swizzles;
use skidpad_road::{Road, Side};
use skidpad_traffic::{Conditions, STEP, TrafficSpec};

fn cars(vehicles: u32) -> TrafficSpec {
    TrafficSpec { heavy: 0.0, ..spec(vehicles, 0, 0) }
}

#[test]
fn a_platoon_settles_at_the_gaps_of_the_intelligent_driver_model() {
    let (radius, limit) = (201.75, 20.0);
    let mut watch = Watch::new(&ring(200.0, 1, limit, Side::Right), &cars(24), 1, &[]);
    watch.run(900.0, |_| {}).assert_safe("ring");
    let mut all = Vec::from_iter(watch.users().map(|it| (radius * libm::atan2(it.position.y, it.position.x), it)));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(all.len(), 24);
    for pair in all.windows(2) {
        let (gap, speed) = (pair[1].0 - pair[0].0 - pair[0].1.size.x.midpoint(pair[1].1.size.x), pair[0].1.speed);
        // s = (s₀ + v·T)/√(1 − (v/v₀)⁴), for the documented ranges of T and v₀.
        let steady =
            |headway: f64, wish: f64| (2.0 + speed * headway) / (1.0 - libm::pow(speed / wish, 4.0)).max(0.0).sqrt();
        assert!((speed - pair[1].1.speed).abs() < 0.05 && speed > 14.0, "{speed}");
        assert!((steady(1.0, limit)..steady(1.5, 0.86 * limit)).contains(&gap), "{gap} m at {speed} m/s");
    }
}

#[test]
fn a_bend_is_taken_at_a_comfortable_lateral_acceleration() {
    let mut watch = Watch::new(&ring(40.0, 1, 30.0, Side::Right), &cars(1), 1, &[]);
    watch.run(60.0, |_| {});
    let member = watch.members[0].unwrap();
    assert!((member.curvature - 1.0 / 41.75).abs() < 1e-4);
    assert!((member.user.speed * member.user.speed / 41.75 - 2.3).abs() < 0.02, "{member:?}");
}

#[test]
fn a_lower_limit_is_met_at_its_sign_with_brake_lights_on() {
    let road = Road {
        limits: vec![(0.0, Some(30.0)), (900.0, Some(14.0))],
        ..straight([0.0; 2], 0.0, 1200.0, 0.0, &[(0.0, 1)])
    };
    let (mut watch, mut most) = (Watch::new(&of_roads(vec![road]), &cars(5), 2, &[]), [0.0_f64; 3]);
    watch.run(200.0, |watch| {
        for it in watch.members.iter().flatten() {
            let side = usize::from(it.user.position.x + 0.5 * it.user.size.x > 901.0);
            (most[side], most[2]) = (most[side].max(it.user.speed), most[2].max(it.braking));
        }
    });
    assert!(most[0] > 25.0 && most[0] <= 30.0 && most[1] > 12.0 && most[1] <= 14.0, "{most:?}");
    assert!(most[2] > 1.0 && watch.record.hardest_braking.0 < 3.0, "{most:?} {:?}", watch.record);
}

#[test]
fn in_fog_and_on_ice_everyone_could_stop_within_sight() {
    let top_speed = |grip: f64, visibility: f64| {
        let mut watch = Watch::new(&ring(1000.0, 2, 33.0, Side::Right), &spec(20, 0, 0), 3, &[]);
        watch.conditions = Conditions { grip, visibility };
        // The first step sets the speeds at which they start.
        watch.run(STEP, |_| {});
        watch.record = Default::default();
        let record = watch.run(120.0, |_| {});
        assert!(record.collisions.is_empty() && record.hardest_braking.0 <= 9.81 * grip, "{record:?}");
        watch.users().map(|it| it.speed).fold(0.0, f64::max)
    };
    assert!(top_speed(1.0, 1e4) > 31.0);
    for (grip, visibility) in [(1.0, 50.0), (0.7, 100.0), (0.2, 200.0)] {
        let speed = top_speed(grip, visibility);
        assert!(speed > 10.0 && speed + speed * speed / (2.0 * 9.81 * grip) < visibility, "{speed} m/s at {grip}");
    }
}

#[test]
fn the_fast_overtake_the_slow_and_return_to_the_curb_on_either_side() {
    for side in [Side::Right, Side::Left] {
        let mut watch = Watch::new(&ring(800.0, 2, 33.0, side), &TrafficSpec { heavy: 0.25, ..spec(16, 0, 0) }, 4, &[]);
        let (mut at_curb, mut in_all, mut unsignaled) = (0, 0, 0);
        watch.run(600.0, |watch| {
            for it in watch.users() {
                let outward = it.position.xy().length() - 803.5;
                at_curb += i32::from((outward > 0.0) == (side == Side::Right));
                unsignaled += i32::from(outward.abs() < 1.5 && it.signal.is_none());
                in_all += 1;
            }
        });
        watch.record.assert_safe("ring");
        assert!(at_curb > in_all * 2 / 3 && unsignaled == 0, "{at_curb} of {in_all}, {unsignaled}");
        // No truck or bus makes 27 m/s, so cars that could not pass would end up behind them.
        let cars = watch.members.iter().flatten().filter(|it| it.user.size.x < 6.0);
        assert!(cars.clone().count() < 16 && cars.map(|it| it.travel / 600.0).all(|speed| speed > 27.0));
    }
}

#[test]
fn where_lanes_end_everyone_gets_into_the_one_that_goes_on() {
    let network = of_roads(vec![straight([0.0; 2], 0.0, 1200.0, 22.0, &[(0.0, 3), (500.0, 2), (700.0, 1)])]);
    let (mut watch, mut trips) = (Watch::new(&network, &spec(45, 0, 0), 5, &[]), 0);
    let mut last = watch.members.clone();
    watch.run(600.0, |watch| {
        for (before, _) in last.iter().zip(&watch.members).filter(|it| it.0.is_some() && it.1.is_none()) {
            assert!(before.unwrap().user.position.x > 1190.0, "{before:?} left the road before its end");
            trips += 1;
        }
        last.clone_from(&watch.members);
    });
    watch.record.assert_safe("lane drop");
    // One lane carries 1,500 to 2,000 vehicles an hour.
    assert!(trips > 200 && watch.record.longest_stand.0 < 60.0, "{trips} trips, {:?}", watch.record);
}
