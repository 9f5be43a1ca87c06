//! A two-wheeler's ABS and traction control, on against off, and what their unit makes of its sensors.

use crate::{channel, files, run, setup, start};
use skidpad_drive::{Command, Drive, Outcome, Part, Report};

const SKILLS: [&str; 3] = ["novice", "expert", "very-expert"];

fn friction(friction: f64) -> String {
    format!("world.surfaces.asphalt.friction={friction}")
}

fn report(scenario: &str, set: &[&str]) -> Report {
    run(&setup(scenario, set), &files(&[]))
}

/// The greatest of `read` over a whole run that must end well.
fn greatest(scenario: &str, set: &[&str], read: impl Fn(&Drive) -> f64) -> f64 {
    let (mut drive, mut greatest) = (start(&setup(scenario, set), &files(&[])), f64::MIN);
    while !drive.ended() {
        drive.advance(10).unwrap();
        greatest = greatest.max(read(&drive));
    }
    assert_eq!(drive.report().cause, None, "{set:?}");
    greatest
}

#[test]
fn full_braking_at_a_slight_lean_falls_without_abs_and_stops_short_with_it() {
    assert_eq!(report("abs-stop", &["vehicle.assist.abs=false"]).cause.as_deref(), Some("fall"));
    for vehicle in ["vehicle=motorcycle", "vehicle=dirt-bike"] {
        for (skill, (grip, speed)) in SKILLS.into_iter().zip([(0.4, 15), (0.5, 20), (0.7, 28)]) {
            let [skill, speed] = [format!("vehicle.rider.skill={skill}"), format!("start.speed={speed}")];
            let stop = report("abs-stop", &[vehicle, "vehicle.assist.abs=true", &friction(grip), &skill, &speed]);
            assert_eq!((stop.outcome, stop.metrics["locked_time"]), (Outcome::Finished, 0.0), "{vehicle} {skill}");
            // The tire's true peak is above the surface's figure, so this is the harder of the two limits.
            assert!(stop.metrics["peak_stop_ratio"] < 1.4 && stop.metrics["stop_ratio"] < 1.4, "{stop:?}");
        }
    }
}

#[test]
fn abs_goes_on_braking_on_a_rough_road_and_stays_up_on_ice() {
    for class in ["B", "C"] {
        let stop = report("abs-stop", &[&format!("world.roughness={class}")]);
        assert!(stop.cause.is_none() && stop.metrics["peak_stop_ratio"] < 1.4, "{stop:?}");
    }
    assert_eq!(report("abs-stop", &["world.surface=ice", "start.lean=2 deg"]).cause, None);
    let patch = "world.region=[{ surface = 'ice', area = { at = [14, 0], size = [12, 20] } }]";
    assert_eq!(report("abs-stop", &[&friction(0.8), patch]).cause, None);
}

#[test]
fn abs_cycles_at_the_set_rate_and_keeps_to_the_set_slip() {
    for rate in [2.0, 5.0, 8.0] {
        let stop = report("abs-stop", &["start.speed=30", &format!("vehicle.assist.abs_cycle_rate={rate}")]);
        assert!((stop.metrics["abs_cycle_rate"] / rate - 1.0).abs() < 0.2, "{rate}: {stop:?}");
    }
    let slip = |set| {
        let read = |drive: &Drive| -channel(drive, "wheel.front.slip_ratio") * f64::from(channel(drive, "speed") > 8.0);
        greatest("abs-stop", &[set], read)
    };
    assert!(slip("vehicle.assist.abs_slip=0.03") < 0.06 && slip("vehicle.assist.abs_slip=0.14") > 0.09);
}

#[test]
fn the_estimated_peak_is_the_tires_own() {
    // The rig's curve, on dry asphalt. A surface's friction scales both the force and the slip.
    let tire = skidpad_tire::find(&files(&[]), "motorcycle-front").unwrap();
    let force =
        |slip: f64| -tire.measure(&skidpad_tire::Operating { fz: 1800.0, kappa: -slip, ..Default::default() }).fx;
    let slip = (1..400).map(|step| 0.001 * f64::from(step)).max_by(|&a, &b| force(a).total_cmp(&force(b))).unwrap();
    for grip in [0.3, 0.4, 0.5, 0.65, 0.8] {
        let metrics = report("abs-stop", &[&friction(grip)]).metrics;
        let [by_friction, by_slip] = [("friction", force(slip) / 1800.0), ("slip", slip)]
            .map(|(name, dry)| metrics[&format!("estimated_peak_{name}")] / (grip * dry) - 1.0);
        println!("friction {grip}: the peak is off by {by_friction:.3} of its height and {by_slip:.3} of its slip");
        assert!(by_friction.abs() < 0.1 && by_slip.abs() < 0.25);
    }
}

#[test]
fn on_a_grippy_road_only_the_lift_controls_keep_both_wheels_down() {
    let dry = friction(1.2);
    assert!(greatest("abs-stop", &[&dry, "start.speed=30"], |drive| channel(drive, "pitch")) < 0.15);
    assert_eq!(
        report("abs-stop", &[&dry, "start.speed=30", "vehicle.assist.abs_rear_lift=false"]).outcome,
        Outcome::Failed
    );
    let upright = [&dry, "start.lean=0", "start.speed=12", "controls.gear=1", "controls.lean_forward=-1"];
    assert!(greatest("corner-exit", &upright, |drive| -channel(drive, "pitch")) < 0.15);
    let free = report("corner-exit", &[&upright[..], &["vehicle.assist.traction_wheelie=false"]].concat());
    assert!(free.metrics["max_tilt"] > 0.4, "{free:?}");
}

#[test]
fn full_throttle_at_30_degrees_falls_without_traction_control_and_gains_speed_with_it() {
    assert_eq!(report("corner-exit", &["vehicle.assist.traction=false"]).cause.as_deref(), Some("fall"));
    for skill in SKILLS {
        for other in ["start.speed=15", "start.speed=20", "start.lean=-33 deg", "controls.gear=3", &friction(0.6)] {
            let exit = report("corner-exit", &[&format!("vehicle.rider.skill={skill}"), other]);
            assert!(exit.outcome == Outcome::Finished && exit.metrics["speed_gain"] > 4.0, "{skill} {other}: {exit:?}");
        }
    }
}

#[test]
fn on_a_slippery_bend_only_the_lean_aware_logic_keeps_it_up() {
    assert_eq!(report("corner-exit", &[&friction(0.45)]).cause, None);
    let fixed = report("corner-exit", &[&friction(0.45), "vehicle.assist.traction_logic=fixed-slip"]);
    assert_eq!(fixed.cause.as_deref(), Some("fall"));
}

#[test]
fn the_shift_program_kicks_all_the_way_down_so_that_it_matters_there_too() {
    for (is_on, cause) in [(false, Some("fall")), (true, None)] {
        let exit = report("corner-exit", &["controls.manual=0", &format!("vehicle.assist.traction={is_on}")]);
        assert_eq!(exit.cause.as_deref(), cause);
        assert!(!is_on || exit.metrics["speed_gain"] > 4.0, "{exit:?}");
    }
}

#[test]
fn the_fixed_slip_logic_holds_its_slip_when_upright() {
    let set = ["start.lean=0", &friction(0.4), "vehicle.assist.traction_logic=fixed-slip"];
    let mut drive = start(&setup("corner-exit", &set), &files(&[]));
    drive.advance(3000).unwrap();
    // The light front tire grows and the rear one squats, which it takes for some of the 0.08 that it allows.
    assert!((0.04..0.08).contains(&channel(&drive, "wheel.rear.slip_ratio")));
    assert_eq!(channel(&drive, "traction_active"), 1.0);
}

#[test]
fn lean_and_speed_are_estimated_well_while_the_tires_slip() {
    for scenario in ["abs-stop", "corner-exit", "slalom"] {
        let set = if scenario == "slalom" { &["vehicle=motorcycle"][..] } else { &[] };
        let miss = |name: &'static str| {
            let read = move |it: &Drive| (channel(it, name) - channel(it, &format!("reference_{name}"))).abs();
            greatest(scenario, set, read)
        };
        let (roll, speed) = (miss("roll").to_degrees(), miss("speed"));
        println!("{scenario}: roll within {roll:.2} degrees, speed within {speed:.2} m/s");
        assert!(roll < 2.0 && speed < 0.4);
    }
}

#[test]
fn every_assist_and_rider_is_switched_in_a_deep_lean() {
    let set = ["vehicle=motorcycle", "start.speed=20", "start.lean=35 deg", "controls.speed=20", "duration=60"];
    let mut drive = start(&setup("free", &set), &files(&[]));
    drive.advance(1000).unwrap();
    let fittings = Vec::from_iter(drive.scene().fittings.into_iter().filter(|it| it.part != Part::Tire));
    // With the airbag off first, the unit has to wake in the turn.
    for part in [Part::Airbag, Part::Abs, Part::Traction, Part::TractionLogic, Part::Skill] {
        for option in fittings.iter().find(|it| it.part == part).unwrap().options.iter().rev() {
            drive.send(Command::Fit { part, option: option.clone(), files: Vec::new() });
            drive.advance(1000).unwrap();
            assert_eq!(&drive.scene().fittings.iter().find(|it| it.part == part).unwrap().chosen, option);
            let (roll, estimate) = (channel(&drive, "roll"), channel(&drive, "reference_roll"));
            assert!((roll.to_degrees() - 35.0).abs() < 5.0, "{part:?} {option}: {roll}");
            assert!(estimate == 0.0 || (estimate - roll).abs() < 0.05, "{part:?} {option}: {estimate}");
        }
    }
    assert_eq!(drive.report().cause, None);
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    for (scenario, argument, remedy) in [
        ("abs-stop", "vehicle.assist.abs_slip=14", "`10 %`"),
        ("abs-stop", "vehicle.assist.abs_cycle_rate=0", "1 to 12 Hz"),
        ("abs-stop", "vehicle.assist.traction_logic=leanaware", "lean-aware"),
        ("abs-stop", "vehicle.assist.stability=true", "two-wheeler has none"),
        ("launch", "vehicle.assist.abs_slip=0.1", "for a two-wheeler"),
        ("launch", "vehicle.assist.airbag=true", "for a two-wheeler"),
    ] {
        let message = Drive::new(&setup(scenario, &[argument]), &files(&[])).err().expect(argument).to_string();
        assert!(message.contains(argument) && message.contains(remedy), "{message}");
    }
}
