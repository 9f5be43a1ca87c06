//! `motorcycle`, hands off or under a steering torque. `validate` has its roots.

use crate::Desk;
use nalgebra::{Complex, DMatrix, DVector};

fn ride(speed: u32, inputs: &str) -> Desk {
    let desk = Desk::new();
    desk.write("inputs.csv", inputs);
    desk.output(&format!(
        "run free --vehicle motorcycle --set start.speed={speed} --inputs inputs.csv --out log.csv --rate 1000"
    ));
    desk
}

fn last(desk: &Desk, channel: &str) -> f64 {
    *desk.channel("log.csv", channel).last().unwrap()
}

#[test]
fn a_torque_to_the_left_turns_it_right_and_it_leans_more_than_a_thin_tire_would() {
    let desk = ride(20, "time,steer_torque,speed\n0,0,20\n0.5,6,20\n12,6,20\n");
    let (roll, lat_acc) = (last(&desk, "roll"), last(&desk, "lat_acc"));
    assert!(lat_acc < -2.0 && (1.10..1.25).contains(&(roll / libm::atan(-lat_acc / 9.81))), "{roll} at {lat_acc}");
}

/// The roots of the damped waves that fit `values` best (Prony's method), which are `step` seconds apart.
fn waves(values: &[f64], step: f64) -> Vec<[f64; 2]> {
    // Each value is a weighted sum of the last few.
    const ORDER: usize = 10;
    let rows = values.len() - ORDER;
    let past = DMatrix::from_fn(rows, ORDER, |row, back| values[row + ORDER - 1 - back]);
    let weights = past.svd(true, true).solve(&DVector::from_column_slice(&values[ORDER..]), 1e-14).unwrap();
    let companion = DMatrix::from_fn(ORDER, ORDER, |row, column| match row {
        0 => weights[column],
        _ => f64::from(row == column + 1),
    });
    let root = |z: &Complex<f64>| [libm::log(libm::hypot(z.re, z.im)) / step, libm::atan2(z.im, z.re) / step];
    companion.complex_eigenvalues().iter().map(root).collect()
}

#[test]
fn kicked_at_speed_it_rings_at_the_weave_and_wobble_roots_that_modes_gives() {
    for speed in [40, 75] {
        let kick = "8,0,V\n8.01,3,V\n8.05,3,V\n8.06,0,V\n10,0,V\n";
        let desk = ride(speed, &format!("time,steer_torque,speed\n0,0,V\n{kick}").replace('V', &speed.to_string()));
        let steering = Vec::from_iter(desk.channel("log.csv", "steer_angle").into_iter().skip(8150).step_by(20));
        let (found, modes) = (waves(&steering, 0.02), desk.json(&format!("modes motorcycle --speeds {speed}")));
        for (name, slack) in [("weave", 0.3), ("wobble", 1.0)] {
            let [growth, frequency] = [0, 1].map(|part| modes[0]["modes"][name][part].as_f64().unwrap());
            let is_it = |root: &[f64; 2]| (root[0] - growth).abs() < slack && (root[1] / frequency - 1.0).abs() < 0.02;
            assert!(found.iter().any(is_it), "{name} at {speed} m/s is {growth} {frequency}, and it rang at {found:?}");
        }
    }
}

#[test]
fn the_sprocket_absorber_rings_at_17_to_22_hz_from_40_m_s_up() {
    for found in Desk::new().json("modes motorcycle --speeds 40,75").as_array().unwrap() {
        let hertz = found["modes"]["absorber"][1].as_f64().unwrap() / std::f64::consts::TAU;
        assert!((17.0..22.0).contains(&hertz), "{found}");
    }
}

#[test]
fn with_a_rigid_frame_it_wobbles_at_high_speed() {
    let found = Desk::new().json("modes motorcycle --speeds 40,70 --set vehicle.motorcycle.twist.locked=true");
    let [slow, fast] = [0, 1].map(|speed| found[speed]["modes"]["wobble"][0].as_f64().unwrap());
    assert!(slow < 0.0 && fast > 0.0, "{slow} {fast}");
}

#[test]
fn braked_hard_in_a_lean_it_falls_slides_and_comes_to_rest() {
    let desk = ride(25, "time,steer_torque,brake\n0,0,0\n0.5,60,0\n1,60,1\n15,0,1\n");
    assert!(last(&desk, "roll").abs() > 1.2 && last(&desk, "speed").abs() < 0.05 && last(&desk, "x") > 40.0);
}
