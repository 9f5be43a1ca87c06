//! The four models against closed forms and against each other.

use super::*;
use glam::DVec3;
use skidpad_sim::{AgentId, Placement, Sim, Turn, channels};
use skidpad_world::{HeightGrid, Survey, TriangleMesh};

const FROM_FILE: &str = "surface = 'asphalt'\n[ground]\nfile = 'given'";
/// The mass with the wheels' spin, over the mass.
const WITH_SPIN: f64 = 1.0 + 4.0 * 1.7 / (0.344 * 0.344 * MASS);

/// 400 m square, in cells of 2 m.
fn ground(height: impl Fn(f64, f64) -> f64) -> Option<Survey> {
    let heights =
        (0..201 * 201).map(|it| height(f64::from(it % 201 - 100) * 2.0, f64::from(100 - it / 201) * 2.0) as _);
    Some(Survey::Grid(HeightGrid { columns: 201, rows: 201, cell: [2.0; 2], heights: heights.collect() }))
}

#[test]
fn each_stands_on_the_published_wheel_loads_and_coasts_without_loss() {
    for model in MODELS {
        let mut rig = Setup { sets: &[model], speed: CRUISE, ..REFERENCE }.start();
        rig.hold(5.0, Controls::default());
        for (load, published) in rig.loads().into_iter().zip([2926.073, 2926.073, 2436.54, 2436.54]) {
            assert_near(load, published, 1e-3, model);
        }
        assert_near(rig.motion().speed, CRUISE, 1e-4, model);
        assert_near(rig.motion().position.z, SPRUNG_HEIGHT, 1e-3, model);
    }
}

#[test]
fn on_linear_tires_each_has_the_single_track_models_yaw_gain_and_side_slip() {
    let tire = "tire={ base = 'linear', rolling_resistance = 0, linear = { trail = 0 } }";
    let (front_share, stiffness, speed, angle) = (2926.073 / (2926.073 + 2436.54), 150e3, 30.0, 0.005);
    let understeer = MASS * (2.0 * front_share - 1.0) / stiffness;
    for model in MODELS {
        let motion = Setup { sets: &[model, tire], speed, ..REFERENCE }.start().corner(speed, angle).motion();
        assert_near(motion.yaw_rate, speed * angle / (WHEELBASE + understeer * speed * speed), 0.01, model);
        let rear_slip = MASS * (1.0 - front_share) * motion.lat_acc / stiffness;
        assert_near(motion.side_slip, 1.422717 * motion.yaw_rate / speed - rear_slip, 0.02, model);
    }
}

#[test]
fn each_moves_as_much_load_as_the_moments_ask_and_leans_only_as_it_may() {
    let mut pitches = Vec::new();
    for (model, rolls) in MODELS.into_iter().zip([false, true, true, true]) {
        let rig = Setup { sets: &[model], speed: CRUISE, ..REFERENCE }.start().corner(CRUISE, 0.02);
        let (motion, loads) = (rig.motion(), rig.loads());
        let moved = 0.5 * ((loads[1] - loads[0]) * TRACKS[0] + (loads[3] - loads[2]) * TRACKS[1]);
        // Only the 14-DOF car's wheels lean with it, and are gyroscopes.
        let (leaning, spinning) = match model {
            "model=14dof" => (HEIGHT_MOMENT, 4.0 * 1.7 / 0.344),
            _ => (SPRUNG * SPRUNG_HEIGHT, 0.0),
        };
        assert_near(moved, (HEIGHT_MOMENT + spinning) * motion.lat_acc + leaning * G * motion.roll, 0.01, model);
        assert_eq!(motion.roll > 0.03, rolls);
        assert!(rolls || motion.roll.abs() < 1e-9);

        let mut rig = Setup { sets: &[model], speed: 30.0, ..REFERENCE }.start();
        rig.hold(3.0, braking(0.25));
        let (motion, loads) = (rig.motion(), rig.loads());
        let spinning = if model == "model=14dof" { spinning } else { 0.0 };
        let moment = SPRUNG * (SPRUNG_HEIGHT - 0.327) * G * motion.pitch - (HEIGHT_MOMENT + spinning) * motion.long_acc;
        assert_near((loads[0] + loads[1] - 2.0 * 2925.07) * WHEELBASE, moment, 0.015, model);
        pitches.push(motion.pitch);
    }
    assert!(pitches[0].abs() < 1e-9 && pitches[1].abs() < 1e-9);
    assert_near(pitches[2], pitches[3], 0.05, "pitch of 9 and 14 DOF");
}

#[test]
fn the_quoted_roll_gradient_is_what_the_cars_do() {
    for vehicle in ["reference-car", "sedan", "suv"] {
        for (model, share) in [("model=8dof", 0.01), ("model=14dof", 0.03)] {
            let rig = Setup { vehicle, sets: &[model], speed: CRUISE, ..QUAD }.start().corner(CRUISE, 0.012);
            let quoted = rig.vehicle().model().car().unwrap().figures.roll_gradient;
            assert_near(rig.motion().roll / rig.motion().lat_acc, quoted, share, &format!("{vehicle} {model}"));
        }
    }
}

#[test]
fn each_lies_on_a_slope_holds_there_and_rolls_down_it() {
    let slope = 15_f64.to_radians();
    for model in MODELS {
        for heading in [0.0, 1.2, 3.0] {
            let mut rig = Setup { sets: &[model], world: "slope = '15 deg'", heading, ..REFERENCE }.start();
            rig.hold(3.0, braked());
            let place = rig.motion().position;
            rig.hold(10.0, braked());
            assert!(rig.motion().position.distance(place) < 1e-3, "{model} crept");
            assert!((rig.motion().tilt - slope).abs() < if model == "model=7dof" { 1e-6 } else { 0.06 });
            assert_near(rig.loads().iter().sum(), MASS * G * libm::cos(slope), 1e-3, model);
        }
        let mut rig = Setup { sets: &[model], world: "slope = '15 deg'", speed: 20.0, ..REFERENCE }.start();
        rig.hold(12.0, Controls::default());
        assert_near(20.0 - rig.motion().speed, 12.0 * G * libm::sin(slope) / WITH_SPIN, 3e-3, model);
    }
}

#[test]
fn over_hills_each_follows_the_road_keeps_its_energy_and_is_light_on_a_crest() {
    let hills = |x: f64| 3.0 * libm::cos(x / 25.0);
    let world = world(FROM_FILE, ground(|x, _| hills(x)));
    for model in MODELS {
        let mut rig = Setup { sets: &[model], at: [-157.0, 0.0], speed: 20.0, ..REFERENCE }.start_in(world.clone());
        let energy =
            |motion: skidpad_vehicle::Motion| 0.5 * WITH_SPIN * motion.speed * motion.speed + G * motion.position.z;
        let start = energy(rig.motion());
        assert!(rig.drive(12.0, |rig| {
            let at = rig.motion().position;
            let clearance = at.z - world.top_at(at.x, at.y).unwrap().z;
            assert!((clearance - SPRUNG_HEIGHT).abs() < 0.05, "{model} is {clearance} m up");
            (at.x < 0.0).then(Controls::default)
        }));
        assert_near(energy(rig.motion()) - start + 200.0 * WITH_SPIN, 200.0 * WITH_SPIN, 0.01, model);
        assert_near(rig.loads().iter().sum(), MASS * (G - 400.0 * 3.0 / 625.0), 0.02, model);
    }
}

#[test]
fn on_a_bank_at_its_neutral_speed_each_needs_no_side_force_and_weighs_more() {
    let (bank, radius) = (30_f64.to_radians(), 100.0);
    let world = world(FROM_FILE, ground(|x, y| libm::hypot(x, y) * libm::tan(bank)));
    let speed = (G * radius * libm::tan(bank)).sqrt();
    for model in MODELS {
        let mut rig = Setup { sets: &[model], at: [0.0, -radius], speed, ..REFERENCE }.start_in(world.clone());
        rig.cruise_with(speed, 10.0, |rig, _| {
            let (at, velocity) = (rig.motion().position.truncate(), rig.motion().velocity.truncate());
            steered(
                WHEELBASE * libm::cos(bank) / radius
                    + 0.005 * (at.length() - radius + 0.3 + velocity.dot(at.normalize())),
            )
        });
        assert_near(rig.loads().iter().sum(), MASS * G / libm::cos(bank), 0.01, model);
        assert_near(rig.motion().roll, -bank, 0.02, model);
        assert!(rig.vehicle().wheels().map(|wheel| wheel.fy).sum::<f64>().abs() < 0.02 * MASS * G);
    }
}

#[test]
fn each_climbs_a_mesh_and_is_stopped_by_a_wall() {
    let corners = [(-20.0, 0.0), (10.0, 0.0), (40.0, 3.0), (90.0, 3.0)];
    let positions = corners.into_iter().flat_map(|(x, z)| [DVec3::new(x, -20.0, z), DVec3::new(x, 20.0, z)]).collect();
    let triangles =
        (0..3).flat_map(|it| [[0, 2, 1], [1, 2, 3]].map(|face| face.map(|corner| corner + 2 * it))).collect();
    let ramp = world(FROM_FILE, Some(Survey::Mesh(TriangleMesh { positions, triangles, ..TriangleMesh::default() })));
    for model in MODELS {
        let mut rig = Setup { sets: &[model], speed: 10.0, ..REFERENCE }.start_in(ramp.clone());
        let start = rig.motion().position.z;
        rig.cruise_with(10.0, 6.0, |_, _| Controls::default());
        assert_near(rig.motion().position.z - start, 3.0, 0.005, model);

        let world = "[[box]]\nat = [20, 0]\nsize = [0.1, 100, 5]";
        let (mut rig, mut blow) = (Setup { sets: &[model], world, speed: 25.0, ..REFERENCE }.start(), 0.0_f64);
        rig.drive(2.0, |rig| {
            blow = blow.max(rig.vehicle().impact());
            assert!(rig.motion().position.x < 18.2, "{model} is in the wall");
            Some(Controls::default())
        });
        assert!(rig.motion().speed.abs() < 5.0 && blow > 10.0 * MASS * G, "{model}");
    }
}

#[test]
fn only_the_14_dof_car_can_roll_over_and_it_comes_to_rest() {
    for model in MODELS {
        let sets = &[model, "car.curb.center_height=0.95"];
        let mut rig = Setup { vehicle: "suv", sets, speed: 25.0, ..QUAD }.start();
        rig.hold(4.0, steered(0.2));
        rig.hold(12.0, braked());
        assert_eq!(rig.motion().tilt > 1.0, model == "model=14dof");
        assert!(rig.motion().velocity.length() < 0.05, "{model}");
    }
}

#[test]
fn a_right_turn_mirrors_a_left_one_forward_and_in_reverse() {
    for (model, speed) in MODELS.into_iter().flat_map(|model| [(model, 20.0), (model, -3.0)]) {
        let [left, right] =
            [0.03, -0.03].map(|angle| Setup { sets: &[model], speed, ..SEDAN }.start().corner(speed, angle));
        assert!(left.motion().yaw_rate * speed > 0.0);
        assert_near(left.motion().yaw_rate, -right.motion().yaw_rate, 1e-4, model);
        assert_near(left.loads()[0], right.loads()[1], 1e-4, model);
    }
}

#[test]
fn a_car_that_starts_in_a_turn_is_already_in_it() {
    for model in MODELS {
        let mut rig = Setup { sets: &[model], speed: CRUISE, ..REFERENCE }.start().corner(CRUISE, 0.025);
        let (steady, mut sim) = (rig.motion(), Sim::new(rig.sim.world().clone()));
        let turn = Turn { yaw_rate: steady.yaw_rate, side_slip: steady.side_slip, steer_angle: 0.025, lean: 0.0 };
        let placement = Placement { heading: 1.0, speed: steady.speed, turn, ..Placement::default() };
        sim.add_vehicle("it", rig.vehicle().model().clone(), placement).unwrap();
        rig.sim = sim;
        assert!((rig.motion().yaw - 1.0).abs() < 1e-9 && rig.motion().position.truncate().length() < 1e-9);
        rig.cruise_with(CRUISE, 1.0, |rig, _| {
            let motion = rig.motion();
            assert!(
                (motion.lat_acc / steady.lat_acc - 1.0).abs() < 0.02 && (motion.roll - steady.roll).abs() < 2e-3,
                "{model}"
            );
            steered(0.025)
        });
    }
}

#[test]
fn violent_driving_among_rocks_stays_finite_and_continues_identically_from_a_snapshot() {
    use crate::repeatability::{ROCKY, violent};
    for (seed, (model, vehicle)) in (0..).zip(MODELS.into_iter().flat_map(|it| [(it, "sedan"), (it, "suv")])) {
        let mut rig = Setup { vehicle, sets: &[model], world: ROCKY, speed: 15.0, ..QUAD }.start();
        let (mut twin, table) = (rig.clone(), channels(&rig.sim));
        for _ in 0..15 {
            twin.hold(0.1, violent(99, 5000));
            twin.sim.restore(&rig.sim.snapshot());
            for _ in 0..1000 {
                let controls = violent(seed, rig.sim.steps());
                rig.step(controls);
                twin.step(controls);
            }
            assert_eq!(rig.vehicle().state(), twin.sim.vehicle(AgentId(0)).state());
            assert!(table.iter().all(|channel| channel.read(&rig.sim).is_finite()));
            assert!(rig.motion().velocity.length() < 45.0 && rig.motion().angular_velocity.length() < 15.0);
        }
    }
}
