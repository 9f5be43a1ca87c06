//! What vehicles feel on roads and beside them.

use super::*;

const CARS: [&str; 2] = ["vehicle.model=7dof", "vehicle.model=14dof"];

/// A straight road toward +x whose one lane has a wide sidewalk on its right.
fn street(elevation: &str) -> String {
    let width = |meters| format!("<width sOffset='0' a='{meters}' b='0' c='0' d='0'/>");
    format!(
        "<OpenDRIVE><header revMajor='1' revMinor='6'/><road id='1' length='400' junction='-1'>
        <planView><geometry s='0' x='0' y='0' hdg='0' length='400'><line/></geometry></planView>
        <elevationProfile><elevation s='0' {elevation} d='0'/></elevationProfile>
        <lanes><laneSection s='0'><right><lane id='-1' type='driving'>{}</lane>
        <lane id='-2' type='sidewalk'>{}<height sOffset='0' inner='0.12' outer='0.12'/></lane>
        </right></laneSection></lanes></road></OpenDRIVE>",
        width(3.5),
        width(6.0)
    )
}

/// Holds a speed, straight ahead.
fn coasting(vehicle: &str, map: &str, speed: f64, set: &[&str]) -> Drive {
    let (start_speed, inputs) = (format!("start.speed={speed}"), format!("time,speed\n0,{speed}\n100,{speed}"));
    let setup = Setup {
        world: Some("street.xodr".into()),
        vehicle: Some(vehicle.into()),
        inputs: Some("speed.csv".into()),
        ..setup("free", &[&[start_speed.as_str()], set].concat())
    };
    start(&setup, &files(&[("street.xodr", map), ("speed.csv", &inputs)]))
}

fn sample(name: &str, set: &[&str]) -> Option<Drive> {
    let Ok(text) = std::fs::read_to_string(format!("../../../shared/samples/xodr/{name}")) else {
        eprintln!("skipped: there is no {name}");
        return None;
    };
    let (world, vehicle, driver) = (Some(name.into()), Some("sedan".into()), Some("careful".into()));
    Some(start(&Setup { world, vehicle, driver, ..setup("free", set) }, &files(&[(name, &text)])))
}

/// A channel at 100 Hz.
fn trace(drive: &mut Drive, name: &str, seconds: u32) -> Vec<f64> {
    let mut next = |_| {
        drive.advance(10).unwrap();
        channel(drive, name)
    };
    (0..100 * seconds).map(&mut next).collect()
}

/// The root mean square of what a mean over 0.11 s leaves out.
fn ripple(trace: &[f64]) -> f64 {
    let squares = trace.windows(11).map(|around| around[5] - around.iter().sum::<f64>() / 11.0).map(|it| it * it);
    (squares.sum::<f64>() / (trace.len() - 10) as f64).sqrt()
}

#[test]
fn vertical_acceleration_on_curves_elevation_has_no_ripple() {
    let measure = |set: &[&str], seconds| {
        Some(ripple(&trace(&mut sample("curves_elevation.xodr", set)?, "imu.az", seconds)[300..]))
    };
    let Some((smooth, class_a)) = measure(&[], 55).zip(measure(&["world.roughness=A"], 12)) else { return };
    println!("ripple: {smooth:.4} m/s², and {class_a:.4} m/s² with roughness of class A");
    assert!(smooth < 0.005 && class_a > 20.0 * smooth);
}

#[test]
fn a_sag_curve_presses_by_its_curvature() {
    // z = s²/2R, so the road adds v²/R.
    for model in CARS {
        let mut drive =
            coasting("sedan", &street("a='0' b='-0.02' c='0.00025'"), 20.0, &[model, "start.at=[5, -1.75]"]);
        let felt = trace(&mut drive, "imu.az", 3)[200..].iter().sum::<f64>() / 100.0;
        println!("{model}: {:.4} m/s² more than gravity", felt - 9.81);
        assert!((felt - 9.81 - 0.2).abs() < 0.01);
    }
}

#[test]
fn every_kind_of_vehicle_climbs_a_curb_and_runs_out_onto_the_grass() {
    for (vehicle, set) in [("sedan", &CARS[..1]), ("sedan", &CARS[1..]), ("motorcycle", &[]), ("quad", &[])] {
        let mut drive = coasting(vehicle, &street("a='7' b='0' c='0'"), 5.0, &[set, &["start.heading=-0.9"]].concat());
        let (level, mut on_top) = (channel(&drive, "z"), None);
        while channel(&drive, "y") > -14.0 {
            drive.advance(10).unwrap();
            assert!(channel(&drive, "time") < 5.0 && channel(&drive, "impact") == 0.0, "{vehicle} {set:?}");
            on_top = on_top.or((channel(&drive, "y") < -7.5).then(|| channel(&drive, "z") - level));
        }
        assert!((on_top.unwrap() - 0.12).abs() < 0.01, "{vehicle} {set:?}: {on_top:?}");
        assert!((channel(&drive, "z") - level).abs() < 0.015, "{vehicle} {set:?}");
    }
}

#[test]
fn a_car_runs_up_onto_the_velodromes_bank_and_stays_there() {
    for model in CARS {
        let Some(mut drive) = sample("velodrome.xodr", &[model, "start.at=[440, -1.5]", "start.speed=33"]) else {
            return;
        };
        let tilts = trace(&mut drive, "roll", 12);
        let (most, offset) =
            (tilts.iter().fold(0.0_f64, |most, it| most.max(it.abs())), channel(&drive, "lane_offset"));
        println!("{model}: {:.1} deg of roll, {offset:.2} m off the lane's middle", most.to_degrees());
        assert!((most.to_degrees() - 60.0).abs() < 4.0 && offset.abs() < 1.0);
    }
}
