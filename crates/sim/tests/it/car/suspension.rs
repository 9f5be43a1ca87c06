//! Kinematics and compliance, as on a test rig.

use super::*;
use glam::DVec3;

/// A wheel's hub in the chassis' design frame, and its angle to the left there.
fn on_chassis(rig: &Rig, wheel: usize) -> (DVec3, f64) {
    let (poses, outline) = (rig.vehicle().poses(), rig.vehicle().model().outline());
    let (wheel, to_chassis) = (&outline.wheels[wheel], poses[0].rotation.inverse());
    let pose = poses[wheel.body as usize];
    let axis = to_chassis * pose.rotation * DVec3::from(wheel.axis);
    (to_chassis * (pose.point(wheel.center.into()) - poses[0].position), libm::atan2(-axis.x, axis.y))
}

/// Rolling, and pressed down by this many times its weight.
fn pressed(sets: &[&str], weights: f64) -> Rig {
    let mut rig = Setup { sets, speed: 10.0, ..REFERENCE }.start();
    rig.sim.set_gravity(DVec3::NEG_Z * G * weights);
    rig.hold(4.0, steered(0.0));
    rig
}

#[test]
fn toe_camber_and_the_wheels_path_follow_their_gains() {
    let sets = [
        "car.front.toe=0.2 deg",
        "car.front.camber=-1 deg",
        "car.front.bump_toe=-5 deg/m",
        "car.front.bump_camber=-20 deg/m",
        "car.rear.roll_center_height=100 mm",
    ];
    let rig = pressed(&sets, 1.5);
    for (wheel, side) in [(0, 1.0), (1, -1.0)] {
        let reading = rig.vehicle().wheel(wheel);
        assert_near(reading.travel, 0.5 * (2926.073 - 312.9) / 24453.14, 0.02, "travel");
        assert_near(-side * on_chassis(&rig, wheel).1.to_degrees(), 0.2 - 5.0 * reading.travel, 0.01, "toe");
        assert_near(-side * reading.camber.to_degrees(), -1.0 - 20.0 * reading.travel, 0.01, "camber");
    }
    let widened = on_chassis(&rig, 2).0.y - 0.5 * TRACKS[1];
    assert_near(widened, rig.vehicle().wheel(2).travel * 0.1 / (0.5 * TRACKS[1]), 1e-6, "scrub");
}

#[test]
fn a_measured_table_is_followed_and_may_hold_the_static_angle() {
    let table = "car.front.bump_camber={ travel = ['90 mm', '60 mm', '30 mm', 0, '-30 mm', '-60 mm'], \
                 angle = ['-3.52 deg', '-2.32 deg', '-1.48 deg', '-1 deg', '-0.88 deg', '-1.12 deg'] }";
    for weights in [1.0, 1.4, 0.8] {
        let reading = pressed(&[table], weights).vehicle().wheel(1);
        let parabola = -1.0 - 10.0 * reading.travel - 200.0 * reading.travel * reading.travel;
        assert_near(reading.camber.to_degrees(), parabola, 0.01, "camber");
    }
}

#[test]
fn straight_tables_are_the_same_car_as_their_gains() {
    let gains = [
        "car.front.bump_toe=-0.1",
        "car.rear.bump_camber=-0.3",
        "car.front.roll_center_height=0.08",
        "car.rear.anti_squat=0.5",
        "car.front.compliance.lateral_toe=-2e-6",
    ];
    let tables = [
        "car.front.bump_toe={ travel = [-0.1, 0, 0.05], angle = [0.01, 0, -0.005] }",
        "car.rear.bump_camber={ travel = [-0.1, 0.1], angle = [0.03, -0.03] }",
        "car.front.roll_center_height={ travel = [-0.1, 0.1], height = [0.08, 0.08] }",
        "car.rear.anti_squat={ travel = [-0.1, 0.1], share = [0.5, 0.5] }",
        "car.front.compliance.lateral_toe={ force = [-1000, 1000], angle = [0.002, -0.002] }",
        "car.front.spring={ travel = [-0.1, 0, 0.1], force = [54.686, 2500, 4945.314] }",
        "car.rear.damper={ speed = [0.1, 1], force = [164.9083, 1649.083] }",
    ];
    let [by_gains, by_tables] = [&gains[..], &tables].map(|sets| {
        let mut rig = Setup { sets, speed: CRUISE, ..REFERENCE }.start();
        rig.hold(0.5, Controls { throttle: 0.5, ..steered(0.03) });
        rig.motion()
    });
    assert_near(by_tables.yaw_rate, by_gains.yaw_rate, 1e-6, "yaw rate");
    assert_near(by_tables.roll, by_gains.roll, 1e-6, "roll");
    assert_near(by_tables.pitch, by_gains.pitch, 1e-5, "pitch");
}

#[test]
fn a_damper_gives_its_tables_force_each_way() {
    // So stiff that the body creeps, and the damper carries all the extra weight.
    let table = "{ speed = [-0.01, 0, 0.01], force = [-3000, 0, 1000] }";
    let sets = ["front", "rear"].map(|end| format!("car.{end}.damper={table}"));
    for (weights, damping) in [(1.2, 1e5), (0.8, 3e5)] {
        let mut rig = Setup { sets: &[&sets[0], &sets[1]], speed: 5.0, ..REFERENCE }.start();
        rig.sim.set_gravity(DVec3::NEG_Z * G * weights);
        rig.hold(3.0, Controls::default());
        let settled = (weights - 1.0) * (2926.073 - 312.9) / 24453.14;
        let crept = settled * (1.0 - libm::exp(-3.0 * 24453.14 / damping));
        assert_near(rig.vehicle().wheel(0).travel, crept, 0.03, "travel");
    }
}

#[test]
fn a_bump_stop_takes_the_load_that_the_spring_does_not() {
    let sets = ["car.front.bump_travel=0.08", "car.front.bump_stop={ length = 0.04, force = 8000 }"];
    let rig = pressed(&sets, 2.0);
    let wheel = rig.vehicle().wheel(0);
    let squashed = (wheel.travel - 0.04) / 0.04;
    let carried = 2926.073 - 312.9 + 24453.14 * wheel.travel + 8000.0 * squashed * squashed;
    assert!(squashed > 0.2);
    assert_near(carried, wheel.fz - 2.0 * 312.9, 0.01, "force");
}

#[test]
fn full_anti_dive_and_anti_squat_keep_their_axles_springs_still() {
    let brakes = braking(0.2);
    for (set, wheel, controls) in [
        ("car.front.anti_dive=100 %", 0, brakes),
        ("car.rear.anti_squat=100 %", 2, Controls { throttle: 0.6, ..Controls::default() }),
    ] {
        let [without, with] = [&[][..], &[set]].map(|sets| {
            let mut rig = Setup { sets, speed: 15.0, ..REFERENCE }.start();
            rig.hold(2.0, controls);
            rig.vehicle().wheel(wheel).travel
        });
        println!("{set}: {without:.4} m becomes {with:.4} m");
        assert!(without > 0.01 && with.abs() < 0.15 * without);
    }
}

#[test]
fn roll_centers_at_the_center_of_mass_leave_the_springs_still() {
    let sets = ["car.front.roll_center_height=0.5966", "car.rear.roll_center_height=0.5966"];
    let [low, high] = [&[][..], &sets].map(|sets| {
        let rig = Setup { sets, speed: CRUISE, ..REFERENCE }.start().corner(CRUISE, 0.008);
        rig.vehicle().wheel(1).travel - rig.vehicle().wheel(0).travel
    });
    assert!(low > 0.02 && high.abs() < 0.1 * low, "{low} {high}");
}

#[test]
fn compliance_steer_adds_the_understeer_of_its_closed_form() {
    let understeer = |sets: &[&str]| {
        let motion = Setup { sets, speed: CRUISE, ..REFERENCE }.start().corner(CRUISE, 0.008).motion();
        (0.008 - WHEELBASE * motion.yaw_rate / motion.speed) / motion.lat_acc
    };
    // Each wheel steers by its side force, which is half its axle's mass times the acceleration.
    let (neutral, gain) = (understeer(&[]), 0.2_f64.to_radians() / 1000.0);
    assert_near(
        understeer(&["car.front.compliance.lateral_toe=-0.2 deg/kN"]) - neutral,
        gain * 2926.073 / 9.81,
        0.02,
        "front",
    );
    assert_near(
        understeer(&["car.rear.compliance.lateral_toe=0.2 deg/kN"]) - neutral,
        gain * 2436.54 / 9.81,
        0.02,
        "rear",
    );

    let rig = Setup { sets: &["car.front.compliance.lateral_camber=0.5 deg/kN"], speed: CRUISE, ..REFERENCE }.start();
    let rig = rig.corner(CRUISE, 0.01);
    let outer = rig.vehicle().wheel(1);
    assert_near((outer.camber - rig.motion().roll).to_degrees(), 0.5e-3 * outer.fy, 0.02, "camber");
}

#[test]
fn the_front_wheels_follow_ackermanns_rule_or_a_measured_table() {
    let angles = |set: &str, mean: f64| {
        let mut rig = Setup { sets: &[set], ..REFERENCE }.start();
        rig.hold(1.0, steered(mean));
        [0, 1].map(|wheel| on_chassis(&rig, wheel).1)
    };
    let [inner, outer] = angles("car.steering.ackermann=1", 0.2);
    assert_near(1.0 / libm::tan(outer) - 1.0 / libm::tan(inner), TRACKS[0] / WHEELBASE, 0.03, "Ackermann");
    let table = "car.steering.ackermann={ inner = [0, '10 deg', '24 deg', '38 deg'], outer = [0, '9.6 deg', '21 deg', '31 deg'] }";
    let [left, right] = angles(table, -22.5_f64.to_radians());
    assert_near(right.to_degrees(), -24.0, 1e-4, "inner");
    assert_near(left.to_degrees(), -21.0, 1e-4, "outer");
}

#[test]
fn a_mistake_in_a_cars_file_is_named() {
    for (set, expected) in [
        ("model=10dof", "14dof"),
        ("car.front.camber=-1.5", "did you mean `-1.5 deg`"),
        ("car.front.toe=0.2", "did you mean `0.2 deg`"),
        ("car.wheelbase=2700", "did you mean `2700 mm`"),
        ("car.front.tire.pressure=2.2", "`2.2 bar`"),
        ("car.front.bump_camber=-20", "deg/m"),
        ("car.front.roll_center_height=70", "`mm`"),
        ("car.front.bump_travel=90", "did you mean `90 mm`"),
        ("car.steering.trail=20", "did you mean `20 mm`"),
        ("car.front.anti_squat=0.3", "`anti_dive`"),
        ("car.front.compliance.lateral_toe=0.1", "deg/kN"),
        ("car.front.damper={ speed = [0, 1], force = [0] }", "one for each"),
        ("car.front.damper={ speed = [-1, 1], force = [900, -500] }", "sign"),
        ("car.front.damper={ speeds = [-1, 1], force = [-900, 500] }", "`speed`"),
        ("car.front.damper=[1, 2]", "or a table"),
        ("car.front.spring={ travel = [0, 0.1, 0.05], force = [0, 1, 2] }", "in order"),
        ("car.steering.assist.boost=[0, 1]", "one for each"),
        ("car.sprung={ mass = 900, to_front_axle = 1, center_height = 0.5, inertia = [1, 1, 1] }", "masses once"),
        ("car.curb.mass=20 t", "on their rims"),
        ("car.curb.center_height=540", "did you mean `540 mm`"),
    ] {
        let error = model("sedan", &[set]).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(expected), "{set}: {error}");
    }
    assert!(model("reference-car", &["car.sprung.center_height=9"]).unwrap_err().to_string().contains("too soft"));
    assert!(model("sedan", &["car.front.spring=30"]).unwrap().warnings[0].contains("N/m"));
    assert!(model("quad", &["model=7dof"]).unwrap_err().to_string().contains("only a `[car]`"));
}
