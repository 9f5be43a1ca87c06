//! Props that stand, move and come loose.

use crate::rig::*;
use glam::{DQuat, DVec3};
use skidpad_props::{Actor, Mover, PropId, Props};
use skidpad_sim::{Placement, Sim};
use skidpad_spec::{Document, Kind};
use skidpad_vehicle::Pose;
use skidpad_world::{Route, SurfaceId};
use std::sync::Arc;

/// A quad whose rider cannot be thrown, rolling from the origin toward one prop at `x`.
fn toward(prop: &str, x: f64, mover: Option<Mover>, ground: &str, speed: f64) -> Rig {
    let files = skidpad_content::files();
    let prop = skidpad_props::load(&Document::from_text(&files, Kind::Prop, "it.toml", prop).unwrap(), &files).unwrap();
    let (home, mut props) = (Some(Pose { position: DVec3::X * x, rotation: DQuat::IDENTITY }), Props::default());
    let surfaces = prop.surfaces().map(|_| SurfaceId::WOOD).collect();
    props.add(Actor { name: "it".to_owned(), prop: Arc::new(prop), home, mover, surfaces });
    let mut sim = Sim::among(world(ground, None), props, 0);
    let quad = Arc::new(model("quad", &["rider.grip=1e6"]).unwrap());
    sim.add_vehicle("it", quad, Placement { speed, ..Placement::default() }).unwrap();
    Rig { sim }
}

fn pieces(rig: &Rig) -> Vec<Pose> {
    rig.sim.props().seen_from(DVec3::ZERO, 1e9).next().unwrap().1
}

#[test]
fn a_loose_crate_gains_the_momentum_that_the_vehicle_loses() {
    let weightless = "gravity = 0\nair_density = 0";
    let mut rig = toward(
        "strength = 0\npiece = [{ name = 'a', at = [0, 0, 3.6], size = [1, 2, 1], mass = 120 }]",
        3.0,
        None,
        weightless,
        0.0,
    );
    rig.launch(DVec3::Z * 3.0, DVec3::X * 4.0, DVec3::ZERO);
    let velocity = |rig: &mut Rig| {
        let before = rig.vehicle().balance().center_of_mass;
        rig.hold(0.05, neutral());
        (rig.vehicle().balance().center_of_mass - before) / 0.05
    };
    let (mass, before) = (rig.vehicle().model().mass, velocity(&mut rig));
    rig.hold(1.5, neutral());
    let (after, of_crate) = (velocity(&mut rig), rig.sim.props().first_piece_velocity(PropId(0)));
    assert!(of_crate.x > 2.0, "{of_crate}");
    let lost = (before - after) * mass;
    assert!(lost.distance(of_crate * 120.0) < 0.02 * lost.length(), "{lost} against {}", of_crate * 120.0);
}

#[test]
fn the_cabin_stops_a_slow_quad_and_falls_to_a_fast_one() {
    let mut slow = toward("base = 'cabin'", 5.0, None, "", 2.5);
    slow.hold(2.0, neutral());
    assert!(!slow.sim.props().is_loose(PropId(0)) && slow.motion().position.x < 2.0);

    let mut fast = toward("base = 'cabin'", 6.0, None, "", 13.0);
    fast.hold(0.5, neutral());
    let mut twin = fast.clone();
    twin.hold(0.3, braked());
    twin.sim.restore(&fast.sim.snapshot());
    for rig in [&mut fast, &mut twin] {
        rig.hold(2.5, braked());
    }
    assert_eq!(fast.sim.digest(), twin.sim.digest(), "a snapshot holds the falling pieces too");
    let moved = pieces(&fast).iter().filter(|pose| pose.position.distance(DVec3::X * 6.0) > 0.5).count();
    assert!(moved > 20 && pieces(&fast).iter().all(|pose| pose.position.length() < 40.0), "{moved} pieces moved");
}

#[test]
fn a_car_pushes_a_parked_quad_aside_and_stops() {
    let route = Route::through(&[DVec3::new(0.0, -20.0, 0.0), DVec3::new(0.0, 60.0, 0.0)], |point| point).unwrap();
    let mover = Mover { route: Arc::new(route), start: 0.0, speed: 10.0, waits: false, loops: false };
    let mut rig = toward("base = 'car'", 0.0, Some(mover), "", 0.0);
    rig.hold(1.0, braked());
    assert!((pieces(&rig)[0].position.y + 10.0).abs() < 1e-6);
    rig.hold(5.0, braked());
    let (car, velocity) = rig.sim.props().whole(PropId(0)).unwrap();
    // It meets the quad about 2.8 m short of the origin, and needs v²/(2·7 m/s²) = 7.1 m to stop.
    assert!(velocity == DVec3::ZERO && (car.position.y - 4.3).abs() < 0.3, "{car:?}");
    assert!(rig.motion().position.y > car.position.y + 2.2, "{:?}", rig.motion().position);
}

#[test]
fn a_bad_prop_is_refused_at_its_line() {
    let cases = [
        ("name = 'x'", "needs a `[[piece]]`"),
        ("[[piece]]\nname = 'a'\nat = [0, 0, 0]\nsize = [1, 1, 0.001]", "it.toml:4"),
        ("[[piece]]\nname = 'a'\nat = [0, 0, 0]\nsize = [900, 900, 900]", "bare lengths"),
        (
            "[[piece]]\nname = 'a'\nat = [0, 0, 0]\nsize = [1, 1, 1]\nrepeat = { count = 200, step = [0, 0, 0] }",
            "at most 128",
        ),
        ("base = 'moose'\nstrength = 5", "no limbs"),
    ];
    let files = skidpad_content::files();
    for (text, words) in cases {
        let error = skidpad_props::load(&Document::from_text(&files, Kind::Prop, "it.toml", text).unwrap(), &files)
            .unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
