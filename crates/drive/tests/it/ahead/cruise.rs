use super::{BIKE, CAR, behind_a_car, hold, range, trace};
use crate::{channel, files, press, ride, run, setup, start};
use skidpad_drive::{Command, CruiseButton, CruiseState, Drive, Setup};

/// At 25 m/s and the usual gap, behind a car that brakes to a stop at 6 s and drives off at 28 s.
fn following(vehicle: [&str; 2], braking: f64) -> Drive {
    let rows = format!("0,25\n6,25\n{},0\n28,0\n38,15\n", 6.0 + 25.0 / braking);
    behind_a_car(&[vehicle[0], vehicle[1], "start.speed=25", "controls.cruise=30"], 52.0, 25.0, &rows)
}

#[test]
fn it_holds_its_gap_behind_a_car_that_brakes_to_a_stop_and_goes_on_with_it() {
    for (vehicle, braking) in [(CAR, 2.0), (CAR, 4.0), (CAR, 8.0), (BIKE, 2.0), (BIKE, 6.0)] {
        let mut drive = following(vehicle, braking);
        let stop = trace(&mut drive, 28.0, ["lead_gap", "speed", "long_acc", "cruise_state", "lead/x", "x"]);
        let (least_gap, _) = range(stop.iter().map(|it| it[0]));
        let (least_time, _) = range(stop.iter().filter(|it| it[1] > 2.0).map(|it| it[0] / it[1]));
        let (hardest, _) = range(stop.windows(10).map(|it| (it[9][1] - it[0][1]) / 0.45));
        let ([steady, speed, ..], [gap, end_speed, _, state, lead_x, x]) = (stop[115], stop[stop.len() - 1]);
        let again = trace(&mut drive, 20.0, ["lead_gap", "speed"]).pop().unwrap();
        println!(
            "{} behind {braking} m/s²: before {steady:.2} m at {speed:.2}, least {least_time:.2} s and {least_gap:.2} m, at rest {gap:.2} m, braking {hardest:.2}, again {again:.2?}",
            vehicle[0]
        );
        assert!((steady - (3.0 + 1.8 * speed)).abs() < 0.5, "{steady}");
        assert!(least_gap > 2.0 && gap < 4.5 && end_speed.abs() < 0.02 && state == 3.0);
        let length = drive.stage().fleet.iter().map(|it| 0.5 * it.model.size.x).sum::<f64>();
        assert!((lead_x - x - length - gap).abs() < 0.05);
        assert!(-hardest < braking + 0.3 && (braking > 4.0 || least_time > 1.7));
        assert!((again[1] - 15.0).abs() < 0.3 && (again[0] - (3.0 + 1.8 * again[1])).abs() < 1.0);
        assert_eq!(drive.crashes(), 0);
    }
}

#[test]
fn it_stops_gently_for_a_car_that_stands_far_ahead() {
    let mut drive = behind_a_car(&[CAR[0], CAR[1], "start.speed=28", "controls.cruise=28"], 260.0, 0.0, "0,0\n");
    let rows = trace(&mut drive, 32.0, ["lead_gap", "long_acc", "collision_warning"]);
    let (gap, hardest) = (range(rows.iter().map(|it| it[0])).0, range(rows.iter().map(|it| it[1])).0);
    println!("{gap:.2} m, {hardest:.2} m/s²");
    assert!((2.0..4.5).contains(&gap) && hardest > -3.0 && rows.iter().all(|it| it[2] == 0.0));
}

#[test]
fn it_passes_on_less_of_a_swing_in_speed_than_it_meets() {
    let rows: String =
        (0..120).map(|it| format!("{},{}\n", 0.5 * f64::from(it), 20.0 + libm::sin(0.25 * f64::from(it)))).collect();
    for gap in ["controls.cruise_gap=1", "controls.cruise_gap=2.4"] {
        let mut drive = behind_a_car(&[CAR[0], CAR[1], "start.speed=20", "controls.cruise=30", gap], 40.0, 20.0, &rows);
        drive.advance(25_000).unwrap();
        let speeds = trace(&mut drive, 26.0, ["speed", "lead/speed"]);
        let [own, lead] = [0, 1].map(|index| range(speeds.iter().map(|it| it[index]))).map(|it| it.1 - it.0);
        println!("{gap}: {:.2}", own / lead);
        assert!(own < lead && lead > 1.9);
    }
}

#[test]
fn it_holds_its_speed_on_slopes_and_passes_a_car_in_the_next_lane() {
    for slope in ["world.slope=0", "world.slope=5 deg", "world.slope=-5 deg"] {
        let set = [CAR[0], CAR[1], "start.speed=15", "start.y=3.5", "controls.cruise=80 km/h", slope];
        let mut drive = behind_a_car(&set, 80.0, 10.0, "0,10\n");
        hold(&mut drive, &[("heading", Some(0.0))]);
        let rows = trace(&mut drive, 20.0, ["speed", "cruise_state"]);
        let (_, fastest) = range(rows.iter().map(|it| it[0]));
        assert!((rows[399][0] - 80.0 / 3.6).abs() < 0.1 && fastest < 22.7, "{slope}: {:?}, {fastest}", rows[399]);
        assert!(rows.iter().all(|it| it[1] == 1.0) && channel(&drive, "x") > channel(&drive, "lead/x"));
    }
}

#[test]
fn a_person_sets_overrides_cancels_and_resumes_it() {
    let mut drive = ride("free", &[CAR[0], CAR[1], "start.speed=20"]);
    drive.send(Command::Prefer { metric: true, debriefs: false });
    let mut after = |button: Option<CruiseButton>, pedal: f64, ticks: u32| {
        button.into_iter().for_each(|button| drive.send(Command::Cruise { button }));
        press(&mut drive, pedal, 0.0);
        drive.advance(ticks).unwrap();
        let cruise = drive.frame().vehicles[0].dash.ahead.and_then(|ahead| ahead.cruise);
        (cruise.and_then(|it| it.state), (3.6 * channel(&drive, "speed")).round())
    };
    assert_eq!(after(Some(CruiseButton::Toggle), 0.0, 6000), (Some(CruiseState::Cruising), 70.0));
    assert_eq!(after(Some(CruiseButton::Faster), 0.0, 8000), (Some(CruiseState::Cruising), 75.0));
    assert!(matches!(after(None, 1.0, 2500), (Some(CruiseState::Overridden), 85.0..)));
    assert_eq!(after(None, 0.0, 12_000), (Some(CruiseState::Cruising), 75.0));
    assert_eq!(after(None, -1.0, 400).0, None);
    assert!(matches!(after(None, 0.0, 3000), (None, ..70.0)));
    assert_eq!(after(Some(CruiseButton::Faster), 0.0, 12_000), (Some(CruiseState::Cruising), 75.0));
    assert_eq!(after(Some(CruiseButton::Toggle), 0.0, 200).0, None);

    // From rest, where a person keeps a brake on.
    let mut drive = ride("free", &CAR);
    drive.send(Command::Cruise { button: CruiseButton::Toggle });
    drive.advance(12_000).unwrap();
    assert!((channel(&drive, "speed") - 20.0 * 0.44704).abs() < 0.2);
}

#[test]
fn an_inputs_file_works_it_and_bad_values_are_named() {
    let with = |vehicle: &str| Setup { inputs: Some("in.csv".into()), ..setup("free", &[vehicle, "start.speed=10"]) };
    let files = files(&[("in.csv", "time,cruise (km/h)\n0,54\n12,off\n15,off\n")]);
    let mut drive = start(&with("vehicle=suv"), &files);
    let rows = trace(&mut drive, 15.0, ["speed", "cruise"]);
    assert!((rows[235][0] - 15.0).abs() < 0.1 && rows[299][0] < 14.6 && rows[299][1] == 0.0, "{:?}", rows[235]);

    let report = run(&setup("free", &["controls.cruise=10"]), &files);
    assert!(report.warnings[0].contains("has no cruise control"), "{report:?}");
    for (set, remedy) in [("controls.cruise=100", "add the unit"), ("controls.cruise_gap=0", "0.8 to 4 s")] {
        let error = Drive::new(&setup("free", &[CAR[0], set]), &files).err().unwrap().to_string();
        assert!(error.contains(remedy), "{error}");
    }
}

#[test]
fn a_snapshot_taken_as_it_brakes_goes_on_to_the_same_bits() {
    let mut drive = following(CAR, 4.0);
    drive.advance(8020).unwrap();
    let (mut sim, id) = (drive.sim().clone(), drive.stage().ridden);
    let asked = skidpad_vehicle::Controls { cruise: 30.0, ..Default::default() };
    let snapshot = sim.snapshot();
    let digests = [(); 2].map(|()| {
        sim.restore(&snapshot);
        for _ in 0..1500 {
            sim.set_controls(id, asked);
            sim.step().unwrap();
        }
        sim.digest()
    });
    assert!(digests[0] == digests[1] && sim.vehicle(id).controls().brake_front > 0.0);
}
