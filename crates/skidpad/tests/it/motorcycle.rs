//! `motorcycle`, hands off or under a steering torque. `validate` has its roots.

use crate::Desk;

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

#[test]
fn kicked_at_speed_it_rings_at_the_weave_root_that_modes_gives() {
    let desk = ride(75, "time,steer_torque,speed\n0,0,75\n8,0,75\n8.01,3,75\n8.1,3,75\n8.11,0,75\n15,0,75\n");
    // By then the wobble has died away, and the slow capsize hardly bends the yaw rate.
    let bend = Vec::from_iter(desk.channel("log.csv", "yaw_rate")[11_000..].windows(101).map(|it| it[100] - it[0]));
    let peaks = Vec::from_iter((1..bend.len() - 1).filter(|&it| bend[it - 1] < bend[it] && bend[it] >= bend[it + 1]));
    let span = 1e-3 * (peaks[10] - peaks[0]) as f64;
    let root = &desk.json("modes motorcycle --speeds 75")[0]["modes"]["weave"];
    let [growth, frequency] = [0, 1].map(|part| root[part].as_f64().unwrap());
    assert!((libm::log(bend[peaks[10]] / bend[peaks[0]]) / span - growth).abs() < 0.3);
    assert!((10.0 * std::f64::consts::TAU / span / frequency - 1.0).abs() < 0.02);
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
