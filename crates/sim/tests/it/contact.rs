//! Slots, rocks, walls, drops and water.

use crate::rig::*;
use glam::{DQuat, DVec3, dvec3};
use skidpad_vehicle::Controls;
use skidpad_world::{HeightGrid, Survey, TriangleMesh};

/// Upright rectangles and level ones as a mesh, each from one corner to the opposite one.
fn mesh(rectangles: &[(DVec3, DVec3)]) -> Option<Survey> {
    let mut mesh = TriangleMesh::default();
    for &(from, to) in rectangles {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend([from, from.with_y(to.y), to, to.with_y(from.y)]);
        mesh.triangles.extend([[0, 2, 1], [0, 3, 2]].map(|corners| corners.map(|corner| first + corner)));
    }
    Some(Survey::Mesh(mesh))
}

const FROM_FILE: &str = "surface = 'asphalt'\n[ground]\nfile = 'given'";

/// The least and greatest height of the front left hub, from where it started, while coasting past x = `end`.
fn hub_heights(rig: &mut Rig, speed: f64, end: f64) -> (f64, f64) {
    let outline = rig.vehicle().model().outline();
    let hub =
        |rig: &Rig| rig.vehicle().poses()[outline.wheels[0].body as usize].point(outline.wheels[0].center.into()).z;
    let (start, mut range) = (hub(rig), (0.0_f64, 0.0_f64));
    let got_there = rig.drive(15.0, |rig| {
        range = (range.0.min(hub(rig) - start), range.1.max(hub(rig) - start));
        (rig.motion().position.x < end).then(|| rig.cruise(speed))
    });
    assert!(got_there, "it stuck at {}", rig.motion().position);
    println!("hub heights {range:?}");
    range
}

#[test]
fn a_wheel_rolls_over_a_5_cm_slot() {
    let world = "[[box]]\nat = [-5, 0]\nsize = [16, 6, 0.5]\n[[box]]\nat = [11.05, 0]\nsize = [16, 6, 0.5]";
    let (lowest, highest) = hub_heights(&mut Setup { world, speed: 1.5, ..QUAD }.start(), 1.5, 5.0);
    // A rigid wheel would dip by (0.025 m)²/(2·0.315 m), which is 1 mm.
    assert!((-0.004..-0.0003).contains(&lowest) && highest < 0.004);
}

#[test]
fn seams_between_level_triangles_are_not_felt() {
    let strips: Vec<_> = (-40..40)
        .map(|step| (dvec3(f64::from(step) * 0.3, -6.0, 0.0), dvec3(f64::from(step + 1) * 0.3, 6.0, 0.0)))
        .collect();
    let mut rig = Setup { speed: 5.0, at: [-8.0, 0.0], ..QUAD }
        .start_in(world(&format!("air_density = 0\n{FROM_FILE}"), mesh(&strips)));
    rig.hold(1.0, neutral());
    rig.drive(2.0, |rig| {
        assert!(rig.motion().acceleration.z.abs() < 0.02 && rig.motion().lat_acc.abs() < 0.02);
        Some(neutral())
    });
}

#[test]
fn a_wheel_climbs_a_10_cm_rock_or_curb() {
    for world in [
        "[[rock]]\nat = [3, 0.46]\nheight = 0.1\nround = true",
        "[[rock]]\nat = [3, 0.46]\nheight = 0.1",
        "[[box]]\nat = [3, 0]\nsize = [0.5, 3, 0.1]",
    ] {
        let (lowest, highest) = hub_heights(&mut Setup { world, ..QUAD }.start(), 1.0, 5.0);
        assert!(lowest > -0.02 && (0.07..0.13).contains(&highest), "{world}");
    }
}

#[test]
fn a_wheel_stops_at_a_cliff_in_a_fine_height_grid() {
    let heights = (0..201 * 201).map(|cell| if cell % 201 > 130 { 2.0 } else { 0.0 }).collect();
    let grid = Survey::Grid(HeightGrid { columns: 201, rows: 201, cell: [0.1, 0.1], heights });
    let mut rig = Setup { speed: 4.0, ..QUAD }.start_in(world(FROM_FILE, Some(grid)));
    let (start, energy) = (rig.motion().position, rig.energy());
    rig.drive(3.0, |rig| {
        let moved = rig.motion().position - start;
        assert!(moved.x < 2.4 && moved.z < 0.6 && rig.energy() < energy + 30.0, "{moved}");
        Some(neutral())
    });
}

/// Every hub, and each end of every shape.
fn parts(rig: &Rig) -> Vec<DVec3> {
    let (outline, poses) = (rig.vehicle().model().outline(), rig.vehicle().poses());
    let hubs = outline.wheels.iter().map(|wheel| (wheel.body, wheel.center));
    let is_there = |body: u32| rig.vehicle().empty_bodies().all(|empty| empty != outline.bodies[body as usize].name);
    let ends = outline
        .shapes
        .iter()
        .filter(|shape| is_there(shape.body))
        .flat_map(|shape| [(shape.body, shape.from), (shape.body, shape.to)]);
    hubs.chain(ends).map(|(body, point)| poses[body as usize].point(point.into())).collect()
}

#[test]
fn nothing_passes_through_a_thin_wall_at_60_meters_a_second() {
    let boxed = world("[[box]]\nat = [6, 0]\nsize = [0.05, 400, 60]", None);
    let sheet = mesh(&[
        (dvec3(-200.0, -200.0, 0.0), dvec3(200.0, 200.0, 0.0)),
        (dvec3(6.0, -200.0, 0.0), dvec3(6.0, 200.0, 60.0)),
    ]);
    for world in [boxed, world(FROM_FILE, sheet)] {
        for vehicle in VEHICLES {
            for (heading, course) in [(0.0, 0.0), (0.6, 0.6), (1.57, 0.0), (3.0, 0.1), (-0.9, 0.2)] {
                let mut rig = Setup { vehicle, heading, ..QUAD }.start_in(world.clone());
                rig.launch(DVec3::ZERO, DQuat::from_rotation_z(course) * DVec3::X * 60.0, DVec3::ZERO);
                let (energy, mut farthest) = (rig.energy(), 0.0_f64);
                rig.drive(1.0, |rig| {
                    farthest = farthest.max(rig.motion().position.x);
                    assert!(rig.energy() < 1.01 * energy, "{vehicle} gained energy at heading {heading}");
                    Some(neutral())
                });
                assert!(farthest > 4.0 && farthest < 6.0, "{vehicle} at heading {heading} reached {farthest}");
                assert!(
                    parts(&rig).iter().all(|part| part.x < 6.0),
                    "part of {vehicle} is through at heading {heading}"
                );
            }
        }
    }
}

#[test]
fn a_trunk_stops_it_wherever_it_is_hit() {
    for vehicle in VEHICLES {
        for across in [0.0, 0.1, 0.3] {
            let world = &format!("[[tree]]\nat = [5, {across}]\nspecies = 'birch'");
            let mut rig = Setup { vehicle, world, speed: 10.0, ..QUAD }.start();
            rig.hold(0.6, neutral());
            assert!(
                rig.motion().position.x < 5.0 && rig.motion().velocity.x < 4.0,
                "{vehicle} passed a trunk at {across}"
            );
        }
    }
}

#[test]
fn nothing_passes_through_the_ground_after_a_20_m_drop() {
    let sheet = mesh(&[(dvec3(-200.0, -200.0, 0.0), dvec3(200.0, 200.0, 0.0))]);
    for world in [world("", None), world(FROM_FILE, sheet)] {
        for vehicle in VEHICLES {
            for spin in [DVec3::ZERO, DVec3::X * 1.55, DVec3::X * 0.78, DVec3::Y * 0.8, dvec3(3.0, -4.0, 2.0)] {
                let mut rig = Setup { vehicle, ..QUAD }.start_in(world.clone());
                let ground = world.top_at(0.0, 0.0).unwrap().z;
                rig.launch(DVec3::Z * 20.0, DVec3::ZERO, spin);
                let (energy, peak) = (rig.energy(), rig.vehicle().model().mass * G * 20.0);
                rig.drive(16.0, |rig| {
                    assert!(
                        rig.motion().position.z > ground && rig.energy() < energy + 0.01 * peak,
                        "{vehicle} with {spin}: {} J of {energy} at {:?}",
                        rig.energy(),
                        rig.motion()
                    );
                    Some(Controls { gear: 0, ..braked() })
                });
                assert!(parts(&rig).iter().all(|part| part.z > ground), "{vehicle} with {spin}");
                assert!(rig.motion().velocity.length() < 0.01, "{vehicle} with {spin} still moves: {:?}", rig.motion());
            }
        }
    }
}

#[test]
fn water_slows_it() {
    let [dry, wet] = ["", "[[water]]\narea = { at = [30, 0], radius = 25 }\nlevel = 0.5"].map(|world| {
        let mut rig = Setup { world, speed: 10.0, ..QUAD }.start();
        rig.hold(2.0, neutral());
        rig.motion().speed
    });
    assert!(wet > 0.0 && wet < 0.5 * dry, "{wet} against {dry} m/s");
}
