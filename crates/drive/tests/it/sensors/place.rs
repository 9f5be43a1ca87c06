//! GNSS and wheel odometry. The Python tests compare latitudes and longitudes with `pyproj`.

use super::{carrying, listen};
use crate::{files, setup};
use glam::{DQuat, DVec3};
use skidpad_drive::Drive;
use skidpad_sensor::{Data, Device, Moving, Odometry, Reading, Receiver};
use skidpad_sim::AgentId;
use skidpad_spec::Random;

fn reckoned(reading: &Reading) -> &Odometry {
    let Data::Odometry(odometry) = &reading.data else { panic!("{reading:?}") };
    odometry
}

#[test]
fn a_fix_follows_the_meridian_from_the_worlds_origin() {
    let geo = ["world.geo.latitude=45 deg", "world.geo.longitude=-73.5 deg", "world.geo.altitude=30"];
    let set = [&geo[..], &["start.y=1000", "start.heading=90 deg", "start.speed=10"]].concat();
    let reading = &listen(&mut carrying("quad", &["kind = 'gnss', noise = false"], &set, &[]), 0.1)[0];
    let (Data::Gnss(fix), truth) = (&reading.data, reading.truth) else { panic!("{reading:?}") };
    // A degree of latitude at 45° is 111,131.78 m long on WGS84.
    assert!(((fix.latitude - 45.0) * 111_131.78 - truth.position.y).abs() < 0.002, "{fix:?}");
    assert!((fix.longitude + 73.5).abs() < 1e-8 && fix.altitude == truth.position.z + 30.0);
    assert!(fix.velocity.distance(truth.velocity) < 1e-5 && fix.velocity.y > 9.0);

    for (set, words) in [("world.geo.latitude=1", "both"), ("world.geo={latitude='95 deg', longitude=0}", "89 deg")] {
        assert!(Drive::new(&setup("free", &[set]), &files(&[])).err().unwrap().to_string().contains(words));
    }
}

#[test]
fn a_fixs_error_wanders_with_the_stated_size_and_time() {
    let drive = carrying("quad", &["kind = 'gnss', error_time = '20 s'"], &[], &[]);
    let Device::Gnss(gnss) = &drive.sim().sensors(AgentId(0)).next().unwrap().device else { panic!() };
    let (mut receiver, geo) = (Receiver::default(), drive.stage().world.geo());
    let mut fix = |count| receiver.read(gnss, &Moving::default(), geo, 5.0, Some(Random::numbered(7, count))).position;
    let errors = Vec::from_iter((0..40_000).map(&mut fix));
    let mean = |lag: usize| errors.iter().zip(&errors[lag..]).map(|(a, b)| *a * *b).sum::<DVec3>() / 4e4;
    assert!((mean(0).map(f64::sqrt) / DVec3::new(1.274, 1.274, 2.97)).abs_diff_eq(DVec3::ONE, 0.03));
    assert!((mean(4) / mean(0)).abs_diff_eq(DVec3::splat(libm::exp(-1.0)), 0.03));
    // Half of them lie within the circular error probable.
    let within = errors.iter().filter(|it| it.truncate().length() < 1.5).count();
    assert!(within.abs_diff(20_000) < 800, "{within}");
}

#[test]
fn odometry_follows_wheels_that_roll() {
    for (vehicle, speed, steer) in
        [("sedan", 4.0, 0.4), ("sedan", -2.0, 0.4), ("rover-6", 0.4, 0.5), ("motorcycle", 5.0, 0.1)]
    {
        let sensor = "kind = 'odometry', noise = false";
        let set = [&*format!("start.speed={speed}"), "start.heading=1"];
        let mut drive = carrying(vehicle, &[sensor], &set, &[("speed", speed), ("steer", steer)]);
        let readings = listen(&mut drive, 6.0);
        let (first, last) = (&readings[0], &readings[299]);
        let way = DQuat::from_rotation_z(-1.0) * (last.truth.position - first.truth.position);
        let turn = crate::channel(&drive, "yaw") - 1.0;
        let miss = (reckoned(last).position - reckoned(first).position).distance(way.truncate()) / (6.0 * speed);
        println!("{vehicle}: off by {miss:.4} of the way, turned {:.3} for {turn:.3}", reckoned(last).heading);
        assert!(miss.abs() < 0.06 && turn.abs() > 0.4 && (reckoned(last).heading / turn - 1.0).abs() < 0.1);
    }
}

#[test]
fn odometry_is_fooled_by_locked_wheels_and_stands_still_at_rest() {
    let set = ["start.speed=15", "world.surface=ice", "vehicle.assist.abs=false"];
    let readings = listen(&mut carrying("sedan", &["kind = 'odometry'"], &set, &[("brake", 1.0)]), 2.0);
    let last = readings.last().unwrap();
    assert!(last.truth.velocity.x > 10.0 && reckoned(last).velocity.length() < 0.01);
    assert!(reckoned(last).position.x < 0.25 * last.truth.position.x);
    let parked = listen(&mut carrying("sedan", &["kind = 'odometry'"], &[], &[("brake", 1.0)]), 2.0);
    assert!(reckoned(&parked[99]).position.length() < 1e-3);
}
