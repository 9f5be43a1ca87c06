//! Road users who are kinematic until they are hit.

use crate::rig::{G, QUAD, Rig, Setup, braked, neutral};
use glam::{DVec2, DVec3, dvec3};
use skidpad_road::{User, UserId, UserKind};
use skidpad_sim::{AgentId, Extra, Passerby};

const CAR: (UserKind, DVec3) = (UserKind::Car, dvec3(4.5, 1.8, 1.45));
const BUS: (UserKind, DVec3) = (UserKind::Bus, dvec3(12.0, 2.5, 3.1));
const BICYCLIST: (UserKind, DVec3) = (UserKind::Bicyclist, dvec3(1.8, 0.6, 1.75));
const PEDESTRIAN: (UserKind, DVec3) = (UserKind::Pedestrian, dvec3(0.4, 0.5, 1.75));
/// Next to no force acts along it.
const GLASS: &str = "air_density = 0\n[surfaces.asphalt]\nfriction = 0.01\nrolling_resistance = 0";

fn extra(id: usize, (kind, size): (UserKind, DVec3), [x, y]: [f64; 2], direction: DVec2, speed: f64) -> Extra {
    let (id, position) = (UserId::Prop(id), dvec3(x, y, 0.0));
    User { id, kind, position, direction, speed, acceleration: 0.0, size, signal: None }.into()
}

fn among(setup: Setup, extras: &[Extra]) -> Rig {
    let mut rig = setup.start();
    rig.sim.set_extras(extras);
    rig
}

fn sedan(speed: f64) -> Setup<'static> {
    Setup { vehicle: "sedan", speed, ..QUAD }
}

fn seen(rig: &Rig, index: usize) -> Passerby {
    rig.sim.passersby(|user| user.id == UserId::Prop(index))[0]
}

fn coast_into_a_blow(rig: &mut Rig) {
    while rig.sim.blow(AgentId(0)).is_none() {
        assert!(rig.sim.time() < 3.0, "nothing was hit");
        rig.step(neutral());
    }
}

fn upright(user: &Passerby) -> f64 {
    (user.pose.rotation * DVec3::Z).z
}

#[test]
fn a_blow_keeps_momentum_and_loses_energy() {
    for (sets, other, mass) in [(&[][..], CAR, 1409.4), (&["model=7dof"], CAR, 1409.4), (&[], BUS, 12_555.0)] {
        let ahead = extra(0, other, [3.0 + 0.5 * other.1.x, 0.0], DVec2::X, 0.0);
        let mut rig = among(Setup { world: GLASS, sets, ..sedan(10.0) }, &[ahead]);
        coast_into_a_blow(&mut rig);
        (0..600).for_each(|_| rig.step(neutral()));
        let (own, [after, its]) = (rig.vehicle().model().mass, [rig.motion().velocity.x, seen(&rig, 0).velocity.x]);
        let momentum = (own * after + mass * its) / (own * 10.0);
        assert!((momentum - 1.0).abs() < 0.01, "{momentum} of the momentum is left");
        // Cars that collide at such speeds part at a tenth to a third of their closing speed.
        assert!((0.05..0.35).contains(&((its - after) / 10.0)), "{after} and {its} m/s");
    }
}

#[test]
fn a_car_that_is_hit_rolls_on_and_then_skids_as_far_as_friction_says() {
    let mut rig = among(sedan(14.0), &[extra(0, CAR, [6.0, 0.0], DVec2::X, 0.0)]);
    coast_into_a_blow(&mut rig);
    (0..800).for_each(|_| rig.step(braked()));
    let locked = seen(&rig, 0);
    (0..5000).for_each(|_| rig.step(braked()));
    let (rest, speed) = (seen(&rig, 0), locked.velocity.x);
    let skid = (rest.pose.position.x - locked.pose.position.x) / (speed * speed / (2.0 * 0.8 * G));
    assert!(speed > 6.0 && (skid - 1.0).abs() < 0.08, "from {speed} m/s, {skid} of the distance");
    assert!(rest.is_hit && rest.velocity == DVec3::ZERO && upright(&rest) > 0.999 && rest.pose.position.z.abs() < 0.02);
    assert_eq!(rig.sim.hits(AgentId(0)), 1);
}

#[test]
fn people_who_are_hit_fall_and_lie_on_the_ground_ahead() {
    for (who, facing, speed) in [
        (PEDESTRIAN, DVec2::Y, 11.0),
        (PEDESTRIAN, DVec2::X, 1.5),
        (BICYCLIST, DVec2::X, 8.0),
        (BICYCLIST, DVec2::Y, 30.0),
    ] {
        let mut rig = among(sedan(speed), &[extra(0, who, [4.0, 0.1], facing, 0.0)]);
        coast_into_a_blow(&mut rig);
        assert_eq!(rig.sim.blow(AgentId(0)).unwrap().kind, who.0);
        (0..12_000).for_each(|_| rig.step(braked()));
        let rest = seen(&rig, 0);
        let middle = rest.pose.position + rest.pose.rotation * DVec3::Z * 0.9;
        assert!(rest.velocity == DVec3::ZERO && upright(&rest).abs() < 0.3, "{:?} at {speed}: {rest:?}", who.0);
        // Nothing is thrown farther than from 45 degrees without a stop, at the most that a blow can give.
        assert!(
            (0.05..0.4).contains(&middle.z) && (4.0..6.0 + 1.4 * speed * speed / G).contains(&middle.x),
            "{middle}"
        );
    }
}

#[test]
fn a_blow_passes_down_a_queue() {
    let queue = [0, 1, 2].map(|index| extra(index, CAR, [[6.0, 11.5, 80.0][index], 0.0], DVec2::X, 0.0));
    let mut rig = among(sedan(16.0), &queue);
    (0..4000).for_each(|_| rig.step(neutral()));
    assert_eq!([0, 1, 2].map(|index| rig.sim.is_hit(UserId::Prop(index))), [true, true, false]);
    assert!(seen(&rig, 1).pose.position.x - seen(&rig, 0).pose.position.x > 4.4, "one is inside the other");
}

#[test]
fn nobody_is_hit_by_walking_into_a_car_that_stands_or_by_brushing_past() {
    let mut rig = among(sedan(0.0), &[extra(0, PEDESTRIAN, [0.0, -2.0], DVec2::Y, 1.4)]);
    (0..2000).for_each(|_| rig.step(braked()));
    assert_eq!(rig.sim.hits(AgentId(0)), 0);

    let mut rig = among(Setup { vehicle: "pedestrian", ..QUAD }, &[extra(0, PEDESTRIAN, [2.0, 0.2], -DVec2::X, 1.4)]);
    (0..3000).for_each(|_| rig.step(skidpad_vehicle::Controls { throttle: 0.35, ..Default::default() }));
    assert!(rig.sim.hits(AgentId(0)) == 0 && rig.motion().position.x > 2.5 && rig.motion().tilt < 0.1);
}

#[test]
fn someone_on_foot_is_knocked_down_by_a_car() {
    let mut rig = among(Setup { vehicle: "pedestrian", ..QUAD }, &[extra(0, CAR, [0.0, -4.0], DVec2::Y, 9.0)]);
    coast_into_a_blow(&mut rig);
    let speeds = rig.sim.blow(AgentId(0)).unwrap().speeds;
    assert!(speeds[0].abs() < 0.1 && speeds[1] > 8.0, "{speeds:?}");
    (0..5000).for_each(|_| rig.step(neutral()));
    assert!(rig.motion().tilt > 1.2 && rig.motion().position.y > 3.0, "{:?}", rig.motion());
}

#[test]
fn an_extra_follows_its_arc_until_it_is_set_again_and_is_whole_in_a_new_life() {
    let turning = Extra { curvature: 0.05, ..extra(0, CAR, [0.0, 30.0], DVec2::X, 10.0) };
    let mut rig = among(sedan(10.0), &[turning, extra(1, CAR, [6.0, 0.0], DVec2::X, 0.0)]);
    (0..200).for_each(|_| rig.step(neutral()));
    assert!((seen(&rig, 0).pose.position.distance(dvec3(0.0, 50.0, 0.0)) - 20.0).abs() < 1e-3);
    assert!((seen(&rig, 0).travel - 2.0).abs() < 1e-9 && rig.sim.is_hit(UserId::Prop(1)));

    let again = extra(1, CAR, [100.0, 0.0], DVec2::X, 0.0);
    rig.sim.set_extras(&[again]);
    assert!(seen(&rig, 1).is_hit && seen(&rig, 1).pose.position.x < 10.0);
    rig.sim.set_extras(&[Extra { life: 1, ..again }]);
    assert_eq!((seen(&rig, 1).is_hit, rig.sim.users()[1]), (false, again.user));
}

#[test]
fn a_snapshot_from_before_or_during_a_blow_goes_on_alike() {
    let extras = [extra(0, CAR, [7.0, 1.0], DVec2::Y, 0.5), extra(1, PEDESTRIAN, [3.5, -0.6], DVec2::Y, 0.0)];
    let mut rig = among(sedan(12.0), &extras);
    let mut snapshots = Vec::new();
    for step in 0..1500 {
        snapshots.extend([50, 110, 330, 700].contains(&step).then(|| rig.sim.snapshot()));
        rig.step(neutral());
    }
    let (digest, users) = (rig.sim.digest(), rig.sim.users().to_vec());
    assert!([0, 1].into_iter().all(|index| rig.sim.is_hit(UserId::Prop(index))));
    for snapshot in snapshots {
        rig.sim.restore(&snapshot);
        (snapshot.steps()..1500).for_each(|_| rig.step(neutral()));
        assert_eq!((rig.sim.digest(), rig.sim.users()), (digest, &users[..]));
    }
}
