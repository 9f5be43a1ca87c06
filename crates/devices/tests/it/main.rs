//! Mappings and calibrations, on devices with the habits of real ones.

use skidpad_devices::{Button, Calibration, Device, Levers, Mapper, Mapping, Travel, rotation_range};
use std::f64::consts::{FRAC_PI_2, PI};

fn wheel(axes: &[f64], down: &[usize]) -> [Device; 1] {
    let buttons = (0..8).map(|index| down.contains(&index)).collect();
    [Device { name: "Acme Wheel".into(), axes: axes.to_vec(), buttons }]
}

fn watching(poses: &[[f64; 3]]) -> Calibration {
    let mut calibration = Calibration::default();
    poses.iter().for_each(|axes| calibration.feed(&wheel(axes, &[])));
    calibration
}

fn levers(mapper: &mut Mapper, axes: &[f64]) -> Levers {
    mapper.read(&wheel(axes, &[])).levers.unwrap()
}

#[test]
fn swapped_and_inverted_axes_are_found_by_working_them() {
    // It steers on its last axis with left at +1. The throttle rests at +1, and reads 0 until it is touched.
    let steering = [[0.0, 0.01, 0.02], [0.0, -0.02, 1.0], [0.0, 0.0, -1.0], [0.0, 0.0, 0.06]];
    assert_eq!(watching(&steering[..2]).centered(), None, "it has only gone one way");
    let throttle = [[0.0; 3], [0.9, 0.0, 0.0], [-1.0, 0.0, 0.05], [1.0, 0.0, 0.0]];
    let steer = watching(&steering).centered();
    let range = rotation_range(steer.as_ref().unwrap(), &wheel(&[0.0, 0.0, 1.0 / 3.0], &[]), FRAC_PI_2).unwrap();
    assert!((range.to_degrees() - 540.0).abs() < 1e-9);

    let mapping = Mapping { range, steer, throttle: watching(&throttle).pedal(), ..Mapping::default() };
    let mut mapper = Mapper::new(mapping).unwrap();
    assert_eq!(levers(&mut mapper, &[0.0; 3]).throttle, 0.0, "an untouched pedal is not half way down");
    assert_eq!(levers(&mut mapper, &[0.97, 0.0, 0.0]).throttle, 0.0, "the dead zone");
    assert!((levers(&mut mapper, &[0.0; 3]).throttle - 0.48 / 0.98).abs() < 1e-6);
    let right = levers(&mut mapper, &[-1.0, 0.0, -0.5]);
    assert_eq!(right.throttle, 1.0);
    assert!((right.angle.unwrap().to_degrees() + 135.0).abs() < 1e-4);
}

#[test]
fn two_pedals_share_one_axis() {
    let pedal = |end: f64| watching(&[[0.0; 3], [0.0, end, 0.0], [0.0; 3]]).pedal();
    assert_eq!(watching(&[[0.0; 3], [0.0, 1.0, 0.0]]).pedal(), None, "it has not been let go");
    let mut mapper = Mapper::new(Mapping { throttle: pedal(-1.0), brake: pedal(1.0), ..Mapping::default() }).unwrap();
    let pedals = |it: Levers| [it.throttle, it.brake_front, it.brake_rear];
    assert_eq!(pedals(levers(&mut mapper, &[0.0, -1.0, 0.0])), [1.0, 0.0, 0.0]);
    assert_eq!(pedals(levers(&mut mapper, &[0.0, 1.0, 0.0])), [0.0, 1.0, 1.0]);
}

#[test]
fn a_home_built_handlebar_keeps_its_own_middle() {
    let steer = watching(&[[0.1, 0.0, 0.0], [-0.2, 0.0, 0.0], [0.5, 0.0, 0.0], [0.1, 0.0, 0.0]]).centered();
    let mut mapper = Mapper::new(Mapping { range: 1.0, steer, ..Mapping::default() }).unwrap();
    assert_eq!([0.1, -0.2, 0.3].map(|raw| levers(&mut mapper, &[raw]).angle.unwrap()), [0.0, 0.5, -0.25]);
}

#[test]
fn buttons_are_gates_or_presses_and_an_unplugged_device_is_named() {
    let mut calibration = Calibration::default();
    [&[7][..], &[7, 2]].iter().for_each(|down| calibration.feed(&wheel(&[], down)));
    assert_eq!(calibration.button().unwrap().button, 2, "7 was down all along");

    let named = [("gear_1", 0), ("gear_6", 1), ("reverse", 2), ("shift_up", 3), ("rewind", 4), ("stop", 5)];
    let buttons = named.map(|(name, button)| (name.to_owned(), Button { device: "Acme".into(), button })).into();
    let mut mapper = Mapper::new(Mapping { buttons, ..Mapping::default() }).unwrap();
    let gears = [&[][..], &[0], &[1], &[1, 2]].map(|down| mapper.read(&wheel(&[], down)).levers.unwrap().gear);
    assert_eq!(gears, [0, 1, 6, -1].map(Some));
    assert_eq!(mapper.read(&wheel(&[], &[3])).pressed, ["shift_up"]);
    let held = mapper.read(&wheel(&[], &[3, 4]));
    assert!(held.pressed.is_empty() && held.rewind && !mapper.is_stopping());
    let gone = mapper.read(&[]);
    assert_eq!((gone.levers, gone.rewind, gone.missing), (None, false, vec!["Acme".to_owned()]));
    assert!(mapper.read(&wheel(&[], &[3, 5])).pressed.is_empty() && mapper.is_stopping());
}

#[test]
fn any_device_reaches_the_lock_and_keeps_the_ratio_where_it_can() {
    let gearing = |reach: f64, lock: f64| Levers { reach: Some(reach as f32), ..Levers::default() }.gearing(lock);
    assert_eq!(gearing(9.0, 8.0).angle(3.0), 3.0);
    assert_eq!(gearing(9.0, 8.0).angle(-9.0), -8.0);
    let short = gearing(2.0, 8.0);
    assert!(short.angle(2.0) == 8.0 && (short.angle(0.01) / 0.01 - 1.0).abs() < 1e-3);
    assert_eq!(gearing(0.75, 0.5).angle(0.25), 0.25, "a handlebar on a handlebar");
    let spread = gearing(8.0, 0.6);
    assert!((spread.angle(0.375 * PI) - 0.3).abs() < 1e-12 && (spread.leverage() - 0.8 / PI).abs() < 1e-12);
}

#[test]
fn a_mapping_that_cannot_work_is_refused() {
    let good =
        Travel { device: "".into(), axis: Some(0), button: None, rest: 0.0, full: 1.0, opposite: None, dead_zone: 0.0 };
    for bad in [
        Travel { full: 0.0, ..good.clone() },
        Travel { rest: f64::NAN, ..good.clone() },
        Travel { opposite: Some(0.5), ..good.clone() },
        Travel { dead_zone: 1.0, ..good.clone() },
        Travel { axis: None, ..good.clone() },
    ] {
        assert_eq!(Mapper::new(Mapping { steer: Some(bad), ..Mapping::default() }).unwrap_err().0, "steer");
    }
    assert_eq!(Mapper::new(Mapping { range: 900.0, ..Mapping::default() }).unwrap_err().0, "range");
}
