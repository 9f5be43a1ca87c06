//! Radios in a run, and the two warnings that go by them.

use crate::{channel, files, setup, start, until};
use skidpad_drive::{Command, Danger, Drive, Outcome, Setup};
use skidpad_sim::{AgentId, Body};

fn careful(scenario: &str, set: &[&str], seed: u32) -> Drive {
    start(&Setup { driver: Some("careful".to_owned()), seed, ..setup(scenario, set) }, &files(&[]))
}

/// Two cars that stand `apart` meters from each other, along x, in a flat world with `more` in it.
fn pair(apart: f64, more: &str) -> Drive {
    let text = format!(
        "kind = 'scenario'\nversion = 1\nvehicle = 'sedan'\nduration = 100\n\
         [[other]]\nname = 'far'\nvehicle = 'sedan'\nstart = {{ x = {apart}, y = 0 }}\n\
         [world]\nbase = 'flat'\n{more}\n[v2v]\nfading = false\n"
    );
    start(&setup("pair.toml", &["vehicle.model=7dof", "other.far.vehicle.model=7dof"]), &files(&[("pair.toml", &text)]))
}

#[test]
fn safety_messages_come_at_10_hz_and_say_where_and_how_their_sender_goes() {
    let mut drive = pair(60.0, "");
    let inputs = vec![("speed".to_owned(), Some(8.0)), ("steer".to_owned(), Some(0.3))];
    drive.send(Command::Hold { vehicle: Some("far".to_owned()), inputs });
    drive.advance(6_020).unwrap();
    let received = drive.take_received("sedan").unwrap();
    assert_eq!(received.len(), 60);
    assert!(received.windows(2).all(|pair| (pair[1].sent - pair[0].sent - 0.1).abs() < 1e-9));
    assert!(drive.take_received("sedan").unwrap().is_empty());

    let (last, far) = (received.last().unwrap(), drive.sim().vehicle(AgentId(1)));
    let (Body::Bsm(bsm), motion) = (&last.frame.body, far.motion()) else { panic!() };
    assert!(motion.yaw_rate > 0.2 && motion.lat_acc > 1.0);
    assert!((f64::from(bsm.yaw_rate) / (-100.0 * motion.yaw_rate.to_degrees()) - 1.0).abs() < 0.03, "{bsm:?}");
    assert!(bsm.accel_lat < -100 && bsm.angle < 0 && (395..405).contains(&bsm.speed), "{bsm:?}");
    let middle = far.flight().pose.point(skidpad_sim::middle_of(far.model()).with_z(0.0));
    assert!(drive.sim().believe(last).unwrap().user.position.distance(middle) < 0.08);
}

#[test]
fn a_building_in_the_way_costs_its_walls_and_its_depth() {
    let power = |more: &str| {
        let mut drive = pair(40.0, more);
        drive.advance(200).unwrap();
        drive.take_received("sedan").unwrap().first().map(|it| it.power)
    };
    let wall = |depth: f64| format!("[[world.box]]\nat = [20, 0]\nsize = [{depth}, 60, 10]");
    let clear = power("").unwrap();
    assert!((clear - (20.0 - 79.86)).abs() < 0.05, "{clear} dBm");
    assert!((clear - power(&wall(0.3)).unwrap() - 9.12).abs() < 0.01);
    assert!((clear - power(&wall(3.0)).unwrap() - 19.2).abs() < 0.01);
    let mut hidden = pair(60.0, &wall(20.0));
    hidden.advance(1_000).unwrap();
    assert_eq!(channel(&hidden, "v2v_received"), 0.0);
}

#[test]
fn a_payload_arrives_after_the_latency_and_bad_ones_are_refused() {
    let mut drive = pair(100.0, "");
    let send = |bytes: Vec<u8>| Command::Send { vehicle: None, topic: "plan".to_owned(), bytes };
    drive.try_send(send(vec![1, 2, 3])).unwrap();
    drive.advance(5).unwrap();
    assert!(drive.take_received("far").unwrap().is_empty());
    drive.advance(1).unwrap();
    let received = drive.take_received("far").unwrap();
    assert_eq!(received[0].frame.body, Body::Data { topic: "plan".to_owned(), bytes: vec![1, 2, 3] });
    assert!(drive.try_send(send(vec![0; 2000])).unwrap_err().contains("2000 bytes"));
    assert!((0..30).any(|_| drive.try_send(send(vec![])).is_err_and(|why| why.contains("step first"))));
    let mut silent = start(&setup("free", &[]), &files(&[]));
    assert!(silent.try_send(send(vec![])).unwrap_err().contains("v2v.enabled"));
}

#[test]
fn in_a_braking_platoon_v2v_prevents_the_pile_up_that_happens_without_it() {
    let run = |set: &[&str]| {
        let mut drive = careful("platoon", &[set, &["ends_on_crash=false"]].concat(), 0);
        drive.advance(u32::MAX).unwrap();
        println!("{set:?}: {:?}\n{:?}", drive.report(), Vec::from_iter(drive.sim().collisions()));
        drive.report()
    };
    let (with, without) = (run(&[]), run(&["v2v.enabled=false"]));
    assert_eq!((with.metrics["collisions"], with.metrics["brake_light_warnings"]), (0.0, 1.0));
    assert!(without.metrics["collisions"] >= 2.0);
    // Each driver takes a second to react: all at once, or one after another.
    assert!(with.metrics["reaction_time"] < 1.3 && without.metrics["reaction_time"] > 4.0);
}

#[test]
fn at_a_blind_junction_the_warning_comes_before_the_car_is_seen_and_prevents_the_crash() {
    let mut drive = careful("blind-junction", &[], 0);
    let warning = |frame: &skidpad_drive::Frame| frame.vehicles[0].dash.ahead.and_then(|ahead| ahead.warning);
    let frame = until(&mut drive, 10, |frame| warning(frame).is_some_and(|it| it.danger == Danger::Junction));
    assert!(warning(&frame).is_some_and(|it| !it.is_left && it.is_seen && it.is_heard));
    let sim = drive.sim();
    assert!(!sim.can_see(&sim.users()[0], &sim.users()[1]));
    drive.advance(u32::MAX).unwrap();
    let mut deaf = careful("blind-junction", &["v2v.enabled=false"], 0);
    deaf.advance(u32::MAX).unwrap();
    assert_eq!(deaf.sim().collision_count(), 1);
    assert_eq!(drive.report().outcome, Outcome::Passed);
    assert_eq!(deaf.report().cause.as_deref(), Some("collision"));
}

#[test]
fn a_rewind_takes_the_radios_back() {
    let mut sim = careful("platoon", &[], 0).sim().clone();
    let go = |sim: &mut skidpad_sim::Sim| {
        (0..300).for_each(|_| sim.step().unwrap());
        sim.digest()
    };
    go(&mut sim);
    let (saved, digest) = (sim.snapshot(), go(&mut sim));
    sim.restore(&saved);
    assert_eq!(go(&mut sim), digest);
}

#[test]
fn mistakes_in_the_table_are_named() {
    let cases = [
        ("v2v.power=100", "from -50 to 50"),
        ("v2v.power=loud", "not a power"),
        ("v2v.traffic=2", "a share"),
        ("v2v.latency=50", "50 ms"),
        ("v2v.range=300", "unknown"),
    ];
    for (set, why) in cases {
        let error = Drive::new(&setup("free", &[set]), &files(&[])).err().unwrap().to_string();
        assert!(error.contains(why), "{error}");
    }
    let drive = start(&setup("free", &["v2v.power=200 mW"]), &files(&[]));
    assert!((drive.sim().v2v().unwrap().power - 23.01).abs() < 0.01);
}
