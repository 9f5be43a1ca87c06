//! Holding on, and being thrown.

use crate::rig::*;
use glam::DVec3;
use skidpad_vehicle::Controls;

const WALL: &str = "[[wall]]\nfrom = [5, -9]\nto = [5, 9]\nheight = 0.6";

fn trunk(rig: &Rig) -> Option<DVec3> {
    let (_, poses, _) = rig.sim.props().seen_from(DVec3::ZERO, 1e9).next()?;
    let person = &rig.vehicle().model().people()[rig.vehicle().thrown_people().next()?].person;
    Some(poses[0].position + poses[0].rotation * person.hip.midpoint(person.head))
}

#[test]
fn a_person_lets_go_where_friction_and_grip_give_out() {
    // Gravity is turned backward by a share of g, as steady acceleration would turn it. The limit is μ + grip/(m·g).
    let limit = 0.2 + 70.0 / (60.0 * G);
    for (share, is_thrown) in [(0.95 * limit, false), (1.1 * limit, true)] {
        let mut rig = Setup { vehicle: "utv", sets: &["bed_passenger.mass=60"], ..QUAD }.start();
        rig.drive(12.0, |_| Some(braked()));
        for step in 0..12_000 {
            let pull = share * (f64::from(step) / 4000.0).min(1.0);
            rig.sim.set_gravity(rig.motion().rotation * DVec3::new(-pull, 0.0, -1.0) * G);
            rig.step(braked());
        }
        assert_eq!(rig.vehicle().thrown() != 0, is_thrown, "at {share} g");
    }
}

#[test]
fn a_rider_flies_on_over_a_low_wall_and_comes_to_rest_on_the_ground() {
    let mut rig = Setup { world: WALL, speed: 10.0, ..QUAD }.start();
    assert!(rig.drive(1.0, |rig| (rig.vehicle().thrown() == 0).then(neutral)));
    let velocity = rig.vehicle().flight_of(0).velocity;
    assert!((8.0..10.5).contains(&velocity.x), "they keep most of their speed, and gain none: {velocity}");

    rig.hold(8.0, Controls { throttle: 1.0, ..Controls::default() });
    let (resting, weight) = (trunk(&rig).unwrap(), rig.vehicle().balance().force.length());
    assert!(resting.x > 5.0 && (0.1..0.4).contains(&resting.z), "{resting}");
    assert!((weight / (285.0 * G) - 1.0).abs() < 0.02, "the quad weighs {weight} N without its rider");
    assert_eq!(rig.vehicle().controls().throttle, 0.0);
    rig.hold(1.0, neutral());
    assert!(trunk(&rig).unwrap().distance(resting) < 1e-3);
}

#[test]
fn a_belt_holds_through_the_same_wall() {
    let mut rig = Setup { vehicle: "utv", world: WALL, speed: 10.0, ..QUAD }.start();
    rig.hold(2.0, neutral());
    assert!(rig.vehicle().thrown() == 0 && rig.motion().position.x < 5.0);
}

#[test]
fn the_margin_runs_out_as_the_uphill_wheels_lift() {
    let mut rig = Setup { world: "[surfaces.asphalt]\nfriction = 4", ..QUAD }.start();
    for step in 0..60_000 {
        let angle = f64::from(step) * 1.5e-5;
        rig.sim.set_gravity(DVec3::new(0.0, -libm::sin(angle), -libm::cos(angle)) * G);
        rig.step(braked());
        if rig.vehicle().wheels().filter(|wheel| wheel.fz <= 0.0).count() == 2 {
            return assert!(rig.vehicle().balance().margin.abs() < 0.04, "{}", rig.vehicle().balance().margin);
        }
    }
    panic!("it never tipped");
}
