//! Signals, signs and priority, and places where no rule helps.

use crate::places::{crossroads, interchange, maze, of_roads, straight, zebra};
use crate::watch::{Watch, outsider, spec};
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Aspect, Network, Rule, Side, User, UserKind};
use skidpad_streets::Control;
use skidpad_traffic::STEP;

/// Calls `passed` with the rule, the time and the least speed within the last 6 m, whenever a front passes a line.
fn watch_lines(network: &Network, watch: &mut Watch, seconds: f64, mut passed: impl FnMut(Rule, f64, f64)) {
    let lines =
        Vec::from_iter(network.lanes().flat_map(|(_, lane)| lane.controls.iter().map(|it| (lane.at(it.0), it.1))));
    let mut slowest = vec![None::<f64>; watch.members.len()];
    watch.run(seconds, |watch| {
        for (user, slowest) in watch.members.iter().zip(&mut slowest).filter_map(|it| Some((it.0.as_ref()?.user, it.1)))
        {
            let front = user.position.xy() + 0.5 * user.size.x * user.direction;
            for (line, rule) in
                lines.iter().filter(|it| it.0.direction.dot(user.direction) > 0.9 && user.kind != UserKind::Pedestrian)
            {
                match (
                    line.direction.dot(front - line.position.xy()),
                    line.direction.perp_dot(front - line.position.xy()).abs(),
                ) {
                    (-6.0..0.0, ..1.0) => *slowest = Some(slowest.unwrap_or(f64::INFINITY).min(user.speed)),
                    (0.0..2.0, ..1.0) => slowest.take().into_iter().for_each(|speed| passed(*rule, watch.time, speed)),
                    _ => {}
                }
            }
        }
    });
}

#[test]
fn nobody_passes_a_red_signal() {
    for side in [Side::Right, Side::Left] {
        let (network, mut counts) = (crossroads(Some(Control::Signals), side), [0; 3]);
        let mut watch = Watch::new(&network, &spec(24, 3, 30), 1, &[]);
        watch_lines(&network, &mut watch, 600.0, |rule, time, _| {
            let Rule::Signal(id) = rule else { panic!("{rule:?}") };
            counts[network.signals[id.0].timing.at(time).0 as usize] += 1;
        });
        watch.record.assert_safe("signals");
        assert!(counts[Aspect::Green as usize] > 120 && counts[Aspect::Red as usize] == 0, "{counts:?}");
        assert!(watch.record.longest_stand.0 < 120.0, "{:?}", watch.record);
    }
}

#[test]
fn everyone_comes_to_rest_at_a_stop_sign() {
    let (network, mut stops) = (crossroads(Some(Control::Stop), Side::Right), 0);
    let mut watch = Watch::new(&network, &spec(12, 2, 0), 2, &[]);
    watch_lines(&network, &mut watch, 600.0, |rule, _, slowest| {
        assert_eq!((rule, slowest), (Rule::Stop, 0.0));
        stops += 1;
    });
    watch.record.assert_safe("stop");
    assert!(stops > 40, "{stops}");
}

#[test]
fn the_lesser_road_and_those_who_turn_across_do_the_waiting() {
    for side in [Side::Right, Side::Left] {
        let mut watch = Watch::new(&crossroads(Some(Control::Yield), side), &spec(9, 0, 0), 3, &[]);
        // Steps stood at the head of the line: on the lesser road, to turn across, and otherwise.
        let mut stood = [0; 3];
        watch.run(1200.0, |watch| {
            for it in watch.users().filter(|it| it.speed < 0.1) {
                let front = (it.position.xy() + 0.5 * it.size.x * it.direction).length();
                let sort =
                    if it.direction.x.abs() < 0.1 { 0 } else { 1 + usize::from(it.signal != Some(side.other())) };
                stood[sort] += i32::from(front < 14.0);
            }
        });
        watch.record.assert_safe("yield");
        assert!(stood[0] > 5 * stood[2] && stood[1] > 0, "{stood:?}");
    }
}

#[test]
fn nobody_enters_a_junction_without_room_beyond_it() {
    // A car is parked three lengths past the junction, in the lane that leads east.
    let parked = outsider(UserKind::Car, [32.0, -1.7], DVec2::X, 0.0);
    let mut watch = Watch::new(&crossroads(None, Side::Right), &spec(16, 0, 0), 6, &[parked]);
    let mut inside = vec![0.0; watch.members.len()];
    watch.run(280.0, |watch| {
        for (member, seconds) in watch.members.iter().zip(&mut inside) {
            *seconds = if member.is_some_and(|it| it.user.position.length() < 9.0) { *seconds + STEP } else { 0.0 };
            assert!(*seconds < 20.0, "{member:?}");
        }
    });
    watch.record.assert_safe("blocked exit");
    // Those who wanted to go east take another way.
    assert!(
        watch.users().any(|it| it.speed == 0.0 && (12.0..30.0).contains(&it.position.x))
            && watch.record.departures > 40,
        "{:?}",
        watch.record
    );
}

#[test]
fn roads_that_cross_or_overlap_with_no_junction_are_safe_too() {
    let road = |start, heading| straight(start, heading, 400.0, 14.0, &[(0.0, 1)]);
    let network = of_roads(vec![
        road([-200.0, 0.0], 0.0),
        road([0.0, -200.0], 1.5),
        road([-200.0, -20.0], 0.15),
        road([150.0, 20.0], 3.5),
    ]);
    let mut watch = Watch::new(&network, &spec(24, 2, 0), 4, &[]);
    let record = watch.run(600.0, |_| {});
    record.assert_safe("overlaps");
    assert!(record.departures > 150 && record.longest_stand.0 < 60.0, "{record:?}");
}

#[test]
fn cars_stop_for_pedestrians_on_a_crossing() {
    let mut watch = Watch::new(&zebra(), &spec(12, 2, 50), 5, &[]);
    let (mut crossed, mut stops) = (0, 0);
    watch.run(600.0, |watch| {
        let is_on_road = |it: &User| it.kind == UserKind::Pedestrian && it.position.y.abs() < 2.0;
        let walkers = Vec::from_iter(watch.users().filter(is_on_road));
        assert!(
            walkers.iter().all(|it| it.position.x.abs() < 2.5 && it.direction.dot(DVec2::X).abs() < 0.99),
            "{walkers:?}"
        );
        crossed += walkers.len();
        let stands = |it: &User| it.kind != UserKind::Pedestrian && it.speed == 0.0 && it.position.x.abs() < 10.0;
        stops += usize::from(!walkers.is_empty() && watch.users().any(|it| stands(&it)));
    });
    watch.record.assert_safe("zebra");
    assert!(
        crossed > 1000 && stops > 100 && watch.record.longest_wait.0 < 20.0,
        "{crossed}, {stops}, {:?}",
        watch.record
    );
}

#[test]
fn crooked_grids_with_short_blocks_neither_crash_nor_lock() {
    for (seed, side) in [(3, Side::Right), (4, Side::Left), (5, Side::Right)] {
        let mut watch = Watch::new(&maze(seed, side), &spec(70, 12, 80), seed, &[]);
        let record = watch.run(400.0, |_| {});
        record.assert_safe("maze");
        assert!(record.longest_stand.0 < 180.0 && record.mean_speed() > 10.0, "{seed}: {record:?}");
    }
}

#[test]
fn ramps_are_used_and_the_motorway_keeps_flowing() {
    let mut watch = Watch::new(&interchange(), &spec(45, 0, 0), 7, &[]);
    // Steps on the ramp off and the ramp on; and on the motorway, slow and in all.
    let mut counts = [0; 4];
    watch.run(30.0, |_| {});
    watch.run(600.0, |watch| {
        for it in watch.users() {
            match (it.position.x, it.position.y) {
                (x, ..-30.0) => counts[usize::from(x > 0.0)] += 1,
                (_, -9.0..0.0) => (counts[2], counts[3]) = (counts[2] + i32::from(it.speed < 15.0), counts[3] + 1),
                _ => {}
            }
        }
    });
    watch.record.assert_safe("ramps");
    assert!(counts[0] > 2000 && counts[1] > 2000 && counts[2] < counts[3] / 20, "{counts:?} {:?}", watch.record);
}
