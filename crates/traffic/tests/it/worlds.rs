//! The town, and the public maps where they are present.

use crate::places::{maze, world};
use crate::watch::{Watch, spec};
use skidpad_road::{Side, UserKind};
use skidpad_traffic::{Conditions, STEP, Traffic};

fn half_an_hour_of_town(side: &str, seed: u64) {
    let network = world("town", &[&format!("drive_on={side}")]).unwrap();
    let mut watch = Watch::new(&network, &spec(200, 20, 100), seed, &[]);
    let count = |watch: &Watch, kinds: &[UserKind]| watch.users().filter(|it| kinds.contains(&it.kind)).count();
    assert_eq!(count(&watch, &[UserKind::Car, UserKind::Van, UserKind::Truck, UserKind::Bus]), 200);
    assert_eq!([UserKind::Bicyclist, UserKind::Pedestrian].map(|kind| count(&watch, &[kind])), [20, 100]);
    let record = watch.run(1800.0, |_| {});
    println!("{side}, seed {seed}: {:.1} km/h, {record:.2?}", record.mean_speed());
    record.assert_safe("town");
    assert!(record.departures == 0 && record.longest_stand.0 < 120.0 && record.longest_wait.0 < 120.0, "{record:?}");
}

#[test]
fn half_an_hour_of_town_on_the_right_has_no_collision_and_nobody_stuck() {
    half_an_hour_of_town("right", 1);
    half_an_hour_of_town("right", 3);
}

#[test]
fn half_an_hour_of_town_on_the_left_has_no_collision_and_nobody_stuck() {
    half_an_hour_of_town("left", 2);
    half_an_hour_of_town("left", 4);
}

#[test]
fn the_same_seed_gives_the_same_numbers_and_a_clone_goes_on_alike() {
    let network = world("town", &[]).unwrap();
    let run = |mut traffic: Traffic, steps: std::ops::Range<u32>| {
        steps.for_each(|step| traffic.step(f64::from(step) * STEP, &[], Conditions::default()));
        traffic
    };
    let new = |seed| Traffic::new(network.clone(), &spec(200, 20, 100), seed, &[]);
    let bits = |traffic: &Traffic| Vec::from_iter(traffic.numbers().map(f64::to_bits));
    let (whole, half) = (run(new(7), 0..1200), run(new(7), 0..600));
    let before = bits(&half);
    let twin = run(half.clone(), 600..1200);
    assert!(bits(&twin) == bits(&whole) && twin.members().eq(whole.members()));
    assert!(bits(&half) == before && before != bits(&whole) && before != bits(&run(new(8), 0..600)));
}

#[test]
fn every_public_map_carries_traffic_safely() {
    let xodr =
        ["Town01", "fabriksgatan", "e6mini", "Ex_Entry_Exit", "velodrome", "curves_elevation", "parampoly3_normalized"];
    let osm = ["Helsinki.osm.pbf", "frederiksted.osm.pbf", "kirchberg.osm", "neukolln.osm"];
    for name in xodr.map(|it| format!("xodr/{it}.xodr")).into_iter().chain(osm.map(|it| format!("osm/{it}"))) {
        let Some(network) = world(&name, &[]) else { continue };
        let mut watch = Watch::new(&network, &spec(60, 8, 40), 1, &[]);
        let record = watch.run(180.0, |_| {});
        record.assert_safe(&name);
        assert!(record.mean_speed() > 10.0 && record.longest_stand.0 < 150.0, "{name}: {record:?}");
    }
}

#[test]
fn roads_hold_only_so_many_and_no_roads_hold_none() {
    let mut watch = Watch::new(&maze(1, Side::Right), &spec(10_000, 10_000, 10_000), 1, &[]);
    assert!((300..800).contains(&watch.users().count()), "{}", watch.users().count());
    watch.run(20.0, |_| {}).assert_safe("full");
    let mut empty = Watch::new(&Default::default(), &spec(10, 10, 10), 1, &[]);
    empty.run(3.0, |_| {});
    assert!(empty.traffic.is_empty());
}
