use crate::{DT, G, hold, pushed, ramped_in, read};
use glam::DVec3;
use skidpad_motion::{CHANNELS, Sample, preview};

fn untilted(omega: f64, back: f64) -> String {
    format!(
        "limits.heave.travel = 0.25\nhexapod.stroke = 0.5\nwashout.tilt.limit = 0\nwashout.translation = {{ scale = 1, frequency = {omega}, return_frequency = {back} }}"
    )
}

/// Peaks and their times for a step of 1 m/s² at ζ = 1, from the closed form; the last digit is rounded.
#[test]
fn a_step_gives_the_reference_travel() {
    for (omega, back, peak, at) in
        [(2.5, 0.0, 0.160, None), (2.5, 0.5, 0.0957, Some(1.33)), (4.0, 0.5, 0.0429, Some(0.95))]
    {
        for axis in 0..3 {
            let step = DVec3::AXES[axis];
            let mut cueing = ramped_in(&untilted(omega, back));
            let travel = hold(&mut cueing, &pushed(step.x, step.y, step.z), 20.0, |it| it.pose().position[axis]);
            let (index, highest) = travel.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap();
            assert!((highest - peak).abs() < 5e-5, "{omega} {back} {axis}: {highest}");
            match at {
                Some(at) => {
                    assert!((index as f64 * DT - at).abs() < 0.006, "{index}");
                    assert!(travel[travel.len() - 1].abs() < 1e-4);
                }
                None => assert!((travel[travel.len() - 1] - 1.0 / (omega * omega)).abs() < 1e-9),
            }
        }
    }
}

#[test]
fn tilting_for_three_tenths_of_g_takes_its_time_and_then_gives_that_force() {
    let rig = "platform = 'seat'\nlimits.pitch.travel = '30 deg'\nwashout.translation.scale = 1\n\
               washout.tilt = { rate = '3 deg/s', limit = '30 deg' }";
    let mut cueing = ramped_in(rig);
    let pitch = hold(&mut cueing, &pushed(0.3 * G, 0.0, 0.0), 10.0, |it| it.pose().angles.y);
    let reached = pitch.iter().position(|it| *it <= -libm::asin(0.3) + 1e-6).unwrap() as f64 * DT;
    assert!((reached - 5.8).abs() < 0.05, "{reached}");
    let felt = cueing.pose().rotation().inverse() * DVec3::Z * G;
    assert!((felt.x - 0.3 * G).abs() < 1e-6, "{felt}");
}

#[test]
fn a_left_turn_is_felt_as_one_and_its_yaw_washes_out() {
    let mut cueing = ramped_in("head = [0, 0, 0]");
    let turn = Sample { rates: DVec3::Z * 0.2, ..pushed(0.0, 2.0, 0.0) };
    hold(&mut cueing, &turn, 0.3, |_| 0.0);
    assert!(cueing.pose().position.y > 0.01 && cueing.pose().angles.z > 0.01);
    hold(&mut cueing, &turn, 30.0, |_| 0.0);
    let felt = cueing.pose().rotation().inverse() * DVec3::Z * G;
    assert!((felt.y - 0.4 * 2.0).abs() < 1e-3, "{felt}");
    assert!(cueing.pose().position.length() < 1e-4 && cueing.pose().angles.z.abs() < 1e-4);
}

#[test]
fn a_first_order_rotation_settles_at_rate_over_frequency() {
    let mut cueing = ramped_in("head = [0, 0, 0]\nwashout.rotation = { order = 1, scale = 1, frequency = 2 }");
    let yaw =
        hold(&mut cueing, &Sample { rates: DVec3::Z * 0.02, ..pushed(0.0, 0.0, 0.0) }, 0.5, |it| it.pose().angles.z);
    assert!((yaw[499] - 0.01 * (1.0 - libm::exp(-1.0))).abs() < 1e-5, "{}", yaw[499]);
}

#[test]
fn lunar_gravity_leaves_the_platform_where_it_is() {
    let mut cueing = ramped_in("");
    let parked = Sample { specific_force: DVec3::Z * 1.62, gravity: 1.62, ..Sample::default() };
    assert!(hold(&mut cueing, &parked, 3.0, |it| it.travel_used()).iter().all(|it| *it < 1e-9));
}

/// At 2 Hz the high-pass has a gain of 0.962 and leads by 0.433 rad.
#[test]
fn the_preview_delivers_what_the_transfer_function_says() {
    let omega = 4.0 * std::f64::consts::PI;
    let row = |index: u32| {
        let (mut row, time) = ([0.0; CHANNELS.len() + 1], f64::from(index) * 0.002);
        (row[0], row[1], row[3]) = (time, libm::sin(omega * time), G);
        row
    };
    let table = preview(&read(&untilted(2.5, 0.5)).unwrap(), &Vec::from_iter((0..10_000).map(row)));
    let column = |name: &str| table.columns.iter().position(|it| it.0 == name).unwrap();
    let gain = omega * omega / (omega * omega + 6.25) * omega / libm::hypot(omega, 0.5);
    let lead = 2.0 * libm::atan(2.5 / omega) + libm::atan(0.5 / omega);
    for row in table.values.chunks(table.columns.len()).skip(9000) {
        assert!((row[column("wanted.ax")] - libm::sin(omega * row[0])).abs() < 1e-9);
        // A second difference belongs to the row before.
        let expected = gain * libm::sin(omega * (row[0] - 0.002) + lead);
        assert!((row[column("delivered.ax")] - expected).abs() < 2e-3, "{row:?}");
    }
}
