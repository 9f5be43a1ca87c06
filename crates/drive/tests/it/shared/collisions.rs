//! Two agents that are simulated apart run into each other.

use super::*;

struct Crash {
    /// What the two have gained or lost between them along x, as a share of what went from the one to the other.
    imbalance: f64,
    /// The speed at which they part over that at which they closed, and their kinetic energy after over before.
    restitution: f64,
    energy: f64,
    /// The second is still ahead of the first.
    kept_order: bool,
    hits: [u32; 2],
}

/// On ice, so that the tires take little of the momentum. The first comes from the west.
fn crash(vehicles: [&str; 2], speeds: [f64; 2], heading: f64, delay: u64) -> Crash {
    let pace = if delay == 0 { Pace::Lockstep } else { Pace::RealTime };
    let rules = Rules { pace, agents: 2, ..Rules::default() };
    let mut table = Table::new(setup("free", &["world.surface=ice"]), rules, files(&[]), delay);
    let closing = speeds[0] - speeds[1] * libm::cos(heading.to_radians());
    for (index, x, heading) in [(0, 0.0, 0.0), (1, 5.0 + closing, heading)] {
        let set =
            [format!("start.x={x}"), format!("start.speed={}", speeds[index]), format!("start.heading={heading} deg")];
        table.join(["a", "b"][index], vehicles[index], &set.each_ref().map(String::as_str));
    }
    let mut history = Vec::new();
    table.watch(2.6, |table| {
        let is_hit = [0, 1]
            .iter()
            .any(|&seat| table.vehicle(seat).shoved()[0] != DVec3::ZERO || table.sim(seat).hits(AgentId(0)) > 0);
        history.push((is_hit, [0, 1].map(|seat| (table.vehicle(seat).velocity(), table.vehicle(seat).position().x))));
    });
    let first = history.iter().position(|it| it.0).expect("they never met");
    let (before, after) = (history[first - 1].1, history[first + 15 + delay as usize / 4].1);
    let masses = [0, 1].map(|seat| table.vehicle(seat).model().mass);
    let gains = [0, 1].map(|it| masses[it] * (after[it].0.x - before[it].0.x));
    let energy =
        |both: [(DVec3, f64); 2]| masses[0] * both[0].0.length_squared() + masses[1] * both[1].0.length_squared();
    let crash = Crash {
        imbalance: (gains[0] + gains[1]).abs() / gains[1].abs(),
        restitution: (after[1].0.x - after[0].0.x) / (before[0].0.x - before[1].0.x),
        energy: energy(after) / energy(before),
        kept_order: after[1].1 > after[0].1,
        hits: [0, 1].map(|seat| table.sim(seat).hits(AgentId(0))),
    };
    let Crash { imbalance, restitution, energy, .. } = crash;
    println!(
        "{vehicles:?} {speeds:?} {heading} {delay}: imbalance {imbalance:.3}, restitution {restitution:.2}, energy {energy:.2}"
    );
    crash
}

#[test]
fn a_collision_keeps_momentum_loses_energy_and_lets_nobody_through() {
    let crashes = [
        (["sedan", "sedan"], [15.0, 0.0], 0.0),
        (["sedan", "sedan"], [60.0, 60.0], 180.0),
        (["suv", "sedan"], [20.0, 0.0], 90.0),
        (["quad", "suv"], [15.0, 20.0], 180.0),
    ];
    for Crash { imbalance, restitution, energy, kept_order, hits } in crashes.map(|it| crash(it.0, it.1, it.2, 0)) {
        assert!(imbalance < 0.1 && (-0.1..0.3).contains(&restitution) && energy < 1.0 && kept_order);
        assert_eq!(hits, [1, 1]);
    }
}

#[test]
fn with_a_slow_network_a_collision_still_happens_once_and_gains_no_energy() {
    for Crash { imbalance, restitution, energy, kept_order, .. } in
        [crash(["sedan", "suv"], [15.0, 0.0], 0.0, 150), crash(["sedan", "sedan"], [25.0, 25.0], 180.0, 80)]
    {
        assert!(imbalance < 0.25 && (-0.1..0.4).contains(&restitution) && energy < 1.0 && kept_order);
    }
}

#[test]
fn a_car_knocks_down_a_pedestrian_and_a_bicyclist_and_throws_neither_faster_than_it_could() {
    for vehicle in ["pedestrian", "bicycle"] {
        let mut table = Table::lockstep(setup("free", &[]), 2);
        table.join("car", "sedan", &["start.x=0", "start.speed=10"]);
        table.join("person", vehicle, &["start.x=8"]);
        let mut fastest = 0.0_f64;
        table.watch(1.2, |table| fastest = fastest.max(table.vehicle(1).velocity().length()));
        assert!((7.0..15.0).contains(&fastest) && table.vehicle(0).velocity().x > 8.0, "{vehicle}: {fastest} m/s");
        assert_eq!(
            [0, 1].map(|seat| table.seats[seat].drive.report().cause),
            [Some("collision".into()), Some("collision".into())]
        );
    }
}

#[test]
fn one_car_pushes_another_steadily() {
    let mut table = Table::lockstep(setup("free", &[]), 2);
    table.join("behind", "sedan", &["start.x=0"]);
    table.join("ahead", "sedan", &["start.x=4.9"]);
    table.hold(0, "throttle", 0.2);
    table.hold(1, "gear", 0.0);
    table.pass(3.0);
    table.watch(1.0, |table| assert!(table.vehicle(0).velocity().distance(table.vehicle(1).velocity()) < 0.1));
    assert!(table.vehicle(1).velocity().x > 1.0 && table.vehicle(1).position().x - table.vehicle(0).position().x > 4.0);
}

#[test]
fn two_that_are_put_in_one_place_drive_apart_unharmed() {
    let mut table = Table::lockstep(setup("free", &[]), 2);
    table.join("stays", "sedan", &["start.x=0"]);
    table.join("goes", "suv", &["start.x=1", "start.speed=5"]);
    table.pass(2.0);
    assert!(table.vehicle(0).velocity().length() < 0.1 && table.vehicle(1).position().x > 8.0);
}
