//! A motorcyclist who steers well, minds nothing but a warning, and takes a second to act on it.

use super::{BIKE, DT, GLANCE, careful, hold, range};
use crate::channel;
use skidpad_drive::Drive;

const REACTION: f64 = 1.0;
/// For a limit or a bend, and for someone in the way, m/s². The machine can do 10.
const FIRM: f64 = 4.0;
const HARD: f64 = 6.0;
const KMH: f64 = 1.0 / 3.6;
const WARNINGS: [&str; 3] = ["speed_alert", "curve_warning", "collision_warning"];

#[derive(Clone, Copy)]
struct Glance {
    speed: f64,
    limit: f64,
    /// What the tires give, which on a bank is less than the turn takes, m/s².
    sideways: f64,
    off_line: f64,
    gap: f64,
    is_warned: bool,
}

/// With only that warning switched on.
fn motorcycle(warning: &str, speed: f64, set: &[&str]) -> Drive {
    let mut own = Vec::from_iter(WARNINGS.map(|name| format!("vehicle.assist.{name}={}", name == warning)));
    own.push(format!("start.speed={speed}"));
    careful(&[&BIKE, set, &Vec::from_iter(own.iter().map(String::as_str))].concat())
}

/// Gains `gain` (m/s²) until the warning has been on for a second. Then slows at `braking` to the speed that it advises.
fn ride(mut drive: Drive, warning: &str, [gain, braking]: [f64; 2], seconds: f64) -> Vec<Glance> {
    let (mut aim, mut advised, mut since) = (channel(&drive, "speed"), f64::INFINITY, None);
    let names = ["speed", "speed_limit", "lane_offset", "lead_gap", warning, "advised_speed"];
    let glance = |_| {
        let has_reacted = braking > 0.0 && since.is_some_and(|since: f64| drive.time() - since >= REACTION - 1e-6);
        // In every tick, since the controller follows a steady slope and takes larger steps for jumps.
        for _ in 0..GLANCE {
            aim = if has_reacted { (aim - braking * 1e-3).max(advised.min(aim)) } else { aim + gain * 1e-3 };
            hold(&mut drive, &[("speed", Some(aim)), ("brake", Some(0.0))]);
            drive.advance(1).unwrap();
        }
        let [speed, limit, off_line, gap, level, advice] = names.map(|name| channel(&drive, name));
        let on_tires = |force: &str| ["front", "rear"].map(|end| channel(&drive, &format!("wheel.{end}.{force}")));
        let [across, down] = ["fy", "fz"].map(|force| on_tires(force).iter().sum::<f64>());
        let sideways = 9.81 * across / down.max(1.0);
        if level > 0.0 {
            since.get_or_insert(drive.time());
            advised = advised.min(if warning == "collision_warning" { 0.0 } else { advice });
        }
        Glance { speed, limit, sideways: sideways.abs(), off_line: off_line.abs(), gap, is_warned: level > 0.0 }
    };
    (0..(seconds / DT) as usize).map(glance).collect()
}

fn most(ride: &[Glance], of: impl Fn(&Glance) -> f64) -> f64 {
    range(ride.iter().map(of)).1
}

/// From the warning to the first glance at which that holds, s.
fn warned_before(ride: &[Glance], is_it: impl Fn(&Glance) -> bool) -> f64 {
    let warned = ride.iter().position(|it| it.is_warned).expect("there was no warning");
    (ride.iter().position(is_it).expect("nothing went wrong unheeded") as f64 - warned as f64) * DT
}

#[test]
fn the_speed_alert_comes_in_time_for_a_villages_limit_and_for_a_rider_who_speeds_up_in_town() {
    let drive = motorcycle(WARNINGS[0], 80.0 * KMH, &["world=highway", "start.at=eastby"]);
    let [unheeded, heeded] = [0.0, FIRM].map(|braking| ride(drive.clone(), WARNINGS[0], [0.0, braking], 8.0));
    let is_past_the_sign = |it: &Glance| it.limit < 51.0 * KMH;
    let (early, at_sign) = (warned_before(&unheeded, is_past_the_sign), heeded.iter().find(|it| is_past_the_sign(it)));
    println!("village: {early:.2} s before the sign, {:.1} km/h there", at_sign.unwrap().speed / KMH);
    assert!(at_sign.unwrap().speed < 55.0 * KMH);

    let drive = motorcycle(WARNINGS[0], 45.0 * KMH, &["world=town", "start.at=ring"]);
    let heeded = ride(drive, WARNINGS[0], [1.0, FIRM], 8.0);
    let (at_alert, fastest) = (heeded.iter().find(|it| it.is_warned).unwrap().speed, most(&heeded, |it| it.speed));
    println!("town: alert at {:.1} km/h, {:.1} km/h at most", at_alert / KMH, fastest / KMH);
    assert!((at_alert / KMH - 55.0).abs() < 0.5 && fastest < 65.0 * KMH && !heeded[heeded.len() - 1].is_warned);
}

#[test]
fn the_curve_warning_comes_in_time_for_a_hairpin_and_for_a_street_corner() {
    let hairpin = ["world=highway", "start.x=3032", "start.y=3850", "start.heading=98 deg"];
    let corner = ["world=town", "start.at=quay", "goal=[{ name = 'turn', at = [-158, -40] }]"];
    for (set, speed, seconds) in [(&hairpin[..], 80.0, 13.0), (&corner[..], 50.0, 15.0)] {
        let drive = motorcycle(WARNINGS[1], speed * KMH, set);
        let [unheeded, heeded] = [0.0, FIRM].map(|braking| ride(drive.clone(), WARNINGS[1], [0.0, braking], seconds));
        let early = warned_before(&unheeded, |it| it.sideways > 4.0);
        let [wild, tame] = [&unheeded, &heeded].map(|ride| most(ride, |it| it.off_line));
        let (sideways, end) = (most(&heeded, |it| it.sideways), heeded[heeded.len() - 1].speed / KMH);
        println!(
            "{}: {early:.2} s early; {sideways:.2} m/s² at {end:.0} km/h, {tame:.2} m off line, unheeded {wild:.2}",
            set[0]
        );
        assert!((2.5..5.0).contains(&sideways) && tame < 1.0 && wild > 1.75);
    }
}

#[test]
fn the_collision_warning_comes_in_time_for_a_car_that_brakes_and_for_a_pedestrian() {
    let car = "hazard=[{ name = 'it', kind = 'lead-brakes', when = { after = 3 }, headway = 2, deceleration = 6 }]";
    let walker = "hazard=[{ name = 'it', kind = 'step-out', when = { after = 0.2 }, time_to_collision = 3 }]";
    let cases = [
        (["world=highway", "start.at=country-road", car], 80.0),
        (["world=town", "start.at=ring", car], 50.0),
        (["world=town", "start.at=quay", walker], 40.0),
    ];
    for (set, speed) in cases {
        let drive = motorcycle(WARNINGS[2], speed * KMH, &set);
        let [unheeded, heeded] = [0.0, HARD].map(|braking| ride(drive.clone(), WARNINGS[2], [0.0, braking], 10.0));
        let (early, gap) = (warned_before(&unheeded, |it| it.gap < 0.5), -most(&heeded, |it| -it.gap));
        println!("{} at {speed} km/h: {early:.2} s before the hit; heeded, {gap:.1} m are left", set[1]);
        assert!(gap > 1.0 && heeded.iter().any(|it| it.speed < 0.1));
    }
}

#[test]
fn a_careful_ride_in_traffic_is_silent() {
    let town = ["world=town", "start.at=center", "traffic={ vehicles = 60, pedestrians = 40, bicyclists = 6 }"];
    let country = ["world=highway", "start.at=pass-foot", "traffic={ vehicles = 20 }"];
    for set in [town, country] {
        let mut drive = careful(&[&BIKE[..], &set].concat());
        drive.advance(60_000).unwrap();
        let metrics = drive.report().metrics;
        let counts = ["speed_alerts", "curve_warnings", "collision_warnings"].map(|name| metrics[name]);
        assert!(counts == [0.0; 3] && metrics["distance"] > 200.0 && drive.crashes() == 0, "{}: {metrics:?}", set[0]);
    }
}
