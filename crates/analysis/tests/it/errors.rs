use crate::read;
use skidpad_analysis::{Errors, Trace, mismatches};
use std::f64::consts::{PI, SQRT_2};

/// Ten cycles of 0.5 Hz.
fn sine(size: f64, offset: f64, delay: f64) -> Trace {
    let times = (0..2000).map(|row| f64::from(row) / 100.0);
    Trace(times.map(|time| [time, size * libm::sin(PI * (time - delay)) + offset]).collect())
}

#[test]
fn errors_have_their_closed_forms() {
    let errors = Errors::between(&sine(2.0, 0.0, 0.0), &sine(2.6, 0.3, 0.0), "m/s²").unwrap();
    let rms = (0.36_f64 / 2.0 + 0.09).sqrt();
    for (found, expected) in [(errors.rms, rms), (errors.peak, 0.9), (errors.bias, 0.3), (errors.log_peak, 2.0)] {
        assert!((found - expected).abs() < 1e-9, "{errors:?}");
    }
    assert!((errors.rms_percent.unwrap() - 50.0 * rms).abs() < 1e-6 && errors.lag == Some(0.0), "{errors:?}");

    for delay in [0.033, -0.12] {
        let errors = Errors::between(&sine(2.0, 0.0, 0.0), &sine(2.0, 0.0, delay), "m/s²").unwrap();
        assert!((errors.lag.unwrap() - delay).abs() < 1e-3, "{errors:?}");
        assert!((errors.rms - 2.0 * SQRT_2 * libm::sin(PI * delay.abs() / 2.0)).abs() < 1e-6);
    }
}

#[test]
fn a_channel_in_which_nothing_happens_has_no_percentage_and_no_lag() {
    let errors = Errors::between(&sine(1e-6, 0.0, 0.0), &sine(1e-3, 0.0, 0.0), "rad").unwrap();
    assert_eq!((errors.rms_percent, errors.lag), (None, None));
}

#[test]
fn a_wrong_sign_or_unit_gets_the_flag_that_mends_it_and_a_poor_model_gets_none() {
    let model = [("yaw_rate", 0.05), ("lat_acc", 1.0)].map(|(name, size)| (name.to_owned(), sine(size, 0.0, 0.0)));
    let warnings = |[speed, yaw_rate, lat_acc]: [f64; 3], flags: &[&str]| {
        let row = |&[time, it]: &[f64; 2]| format!("{time},{speed},{},{},{}\n", 0.1 * it, yaw_rate * it, lat_acc * it);
        let rows: String = sine(1.0, 0.0, 0.02).0.iter().map(row).collect();
        let log = read(&format!("t,v,swa,r,ay\n{rows}"), flags).unwrap();
        mismatches(&log, &model, Some("steering_wheel_angle"))
    };
    assert_eq!(warnings([20.0, 0.07, 1.4], &[]), [""; 0]);
    for (sizes, flag) in [
        ([20.0, -0.05, 1.0], "yaw_rate=-r"),
        ([20.0, 2.9, 1.0], "yaw_rate=r [deg/s]"),
        ([20.0, 0.05, -0.1], "lat_acc=-ay [g]"),
        ([72.0, 0.05, 1.0], "speed=v [km/h]"),
        ([20.0, -0.05, -1.0], "steering_wheel_angle=-swa"),
    ] {
        let found = warnings(sizes, &[]);
        assert!(found.len() == 1 && found[0].contains(&format!("--map \"{flag}\"")), "{flag}: {found:?}");
        // The model here is fixed, so it does not answer a change of its input.
        assert!(flag.starts_with("steering") || warnings(sizes, &[flag]).is_empty(), "{flag}");
    }
}
