use super::{AVENUE, careful, on, person, try_on, watch};
use crate::channel;
use skidpad_drive::{Command, Drive, Outcome, Setup};
use skidpad_road::{User, UserId};

const START: &str = "start.speed = 20\n";

fn hazard(kind: &str, more: &str) -> String {
    format!("[[hazard]]\nname = '{kind}'\nkind = '{kind}'\nwhen = {{ after = 3 }}\n{more}\n")
}

fn actor(drive: &Drive) -> Option<User> {
    drive.sim().users().iter().find(|it| matches!(it.id, UserId::Prop(_))).copied()
}

fn hold(drive: &mut Drive, inputs: &[(&str, Option<f64>)]) {
    let inputs = inputs.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    drive.send(Command::Hold { vehicle: None, inputs });
}

/// A driver who holds 20 m/s and sees nothing.
fn blind(scenario: &str) -> Drive {
    let mut drive = on(AVENUE, &(START.to_owned() + scenario), &[], |it: &mut Setup| it.duration = Some(60.0));
    hold(&mut drive, &[("speed", Some(20.0))]);
    drive
}

#[test]
fn a_lead_car_brakes_from_its_headway_and_is_hit_when_the_closed_form_says() {
    let mut drive = blind(&hazard("lead-brakes", "headway = 1.2\ndeceleration = 5"));
    drive.advance(u32::MAX).unwrap();
    // 24 m close in √(2·24/5) s, before the lead has stopped.
    let report = drive.report();
    assert!((report.time - 3.0 - 9.6_f64.sqrt()).abs() < 0.1, "{report:?}");
    assert_eq!((report.cause.as_deref(), report.metrics["min_time_to_collision"]), (Some("collision"), 0.0));
    assert!(!report.metrics.contains_key("reaction_time") && report.warnings[0].contains("nobody reacted"));
}

#[test]
fn the_metrics_are_those_of_the_log() {
    let mut drive = blind(&hazard("lead-brakes", ""));
    drive.advance(3_900).unwrap();
    hold(&mut drive, &[("speed", None), ("throttle", Some(0.0))]);
    drive.advance(300).unwrap();
    hold(&mut drive, &[("brake", Some(0.3))]);
    let (mut gap, mut time) = (f64::MAX, f64::MAX);
    watch(&mut drive, 30, |drive| {
        let lead = actor(drive).unwrap();
        let now = lead.position.x - channel(drive, "x") - 0.5 * (lead.size.x + drive.stage().model.size.x);
        gap = gap.min(now);
        time = time.min(now / (channel(drive, "speed") - lead.speed).max(1e-9));
        drive.ended()
    });
    let report = drive.report();
    assert_eq!(report.outcome, Outcome::Finished, "{report:?}");
    assert!(
        (report.metrics["reaction_time"] - 1.2).abs() < 0.02 && (report.metrics["release_time"] - 0.9).abs() < 0.02
    );
    assert!((report.metrics["min_gap"] - gap).abs() < 0.1, "{gap} {report:?}");
    assert!((report.metrics["min_time_to_collision"] / time - 1.0).abs() < 0.03, "{time} {report:?}");
}

#[test]
fn a_car_cuts_in_from_the_next_lane() {
    let mut drive = blind(&hazard("cut-in", "speed = 20"));
    drive.advance(2_900).unwrap();
    assert!((actor(&drive).unwrap().position.y + 1.75).abs() < 0.01);
    drive.advance(2_200).unwrap();
    let car = actor(&drive).unwrap();
    assert!((car.position.y + 5.25).abs() < 0.01);
    drive.advance(u32::MAX).unwrap();
    assert!(drive.report().metrics["min_gap"] <= 0.8 * 20.0 + 0.5);
}

#[test]
fn a_pedestrian_is_timed_to_meet_a_driver_who_does_not_react() {
    let mut drive = blind(&hazard("step-out", "time_to_collision = 2"));
    watch(&mut drive, 20, |it| actor(it).is_some_and(|it| it.speed > 0.0));
    let (stepped_out, walker) = (drive.time(), actor(&drive).unwrap());
    assert!(walker.position.y < -7.0 && walker.direction.y > 0.99);
    drive.advance(u32::MAX).unwrap();
    assert!((drive.time() - stepped_out - 2.0).abs() < 0.2);
    assert_eq!(drive.report().cause.as_deref(), Some("collision"));
}

#[test]
fn the_careful_driver_gets_through_all_three_and_each_has_its_metrics() {
    let later = |kind, time: &str, more| hazard(kind, more).replace("after = 3", &format!("after = {time}"));
    let all = [hazard("lead-brakes", ""), later("step-out", "35", ""), later("cut-in", "75", "from = { after = 55 }")];
    let mut drive = on(AVENUE, &(START.to_owned() + &all.concat()), &[], careful);
    drive.advance(u32::MAX).unwrap();
    let report = drive.report();
    assert_eq!((report.outcome, &report.warnings[..]), (Outcome::Finished, &[][..]), "{report:?}");
    let each = ["lead-brakes", "step-out", "cut-in"].map(|name| report.metrics[&format!("{name}.reaction_time")]);
    assert!(each.iter().all(|time| (0.7..2.5).contains(time)), "{each:?}");
    assert!((report.metrics["reaction_time"] - each.iter().sum::<f64>() / 3.0).abs() < 1e-9);
    assert!(report.metrics["min_gap"] > 1.0);
}

#[test]
fn lane_deviation_is_that_of_a_steady_drift() {
    let mut drive = on(AVENUE, "start = { speed = 20, heading = 0.006 }\nduration = 10", &[], |_| ());
    hold(&mut drive, &[("speed", Some(20.0))]);
    drive.advance(u32::MAX).unwrap();
    let (metrics, last) = (drive.report().metrics, channel(&drive, "lane_offset"));
    // An even spread from 0 to d has the deviation d/√12.
    assert!(last > 1.0 && (metrics["lane_deviation"] / last * 12_f64.sqrt() - 1.0).abs() < 0.03, "{last} {metrics:?}");
    assert_eq!((metrics["lane_departures"], metrics["max_lane_offset"]), (1.0, last));
}

#[test]
fn mistakes_are_named() {
    let refusal = |world: &str, scenario: &str| try_on(world, scenario, &[], person).err().unwrap().to_string();
    assert!(refusal("", &hazard("cut-in", "")).contains("needs a world with roads"));
    assert!(refusal(AVENUE, &hazard("step-out", "headway = 2")).contains("time_to_collision"));
    assert!(refusal(AVENUE, &hazard("cut-in", "").repeat(2)).contains("is taken"));
    assert!(refusal(AVENUE, &hazard("moose", "")).contains("lead-brakes"));
}

#[test]
fn the_careful_driver_comes_through_each_built_in_hazard() {
    for name in ["lead-brakes", "cut-in", "step-out"] {
        let setup = Setup { driver: Some("careful".into()), ..crate::setup(name, &["vehicle.model=7dof"]) };
        let report = crate::run(&setup, &crate::files(&[]));
        assert_eq!(report.outcome, Outcome::Finished, "{name}: {report:?}");
        assert!(report.metrics["reaction_time"] >= 0.7 && report.metrics["min_gap"] > 1.0, "{name}: {report:?}");
    }
}
