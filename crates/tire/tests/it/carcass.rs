//! What must hold for every tire on a vehicle: rolling, standing, backing and abused.

use crate::rig::{self, assert_near, at, every_tire, hold, patch, rolling, settled};
use glam::{DVec2, dvec2};
use skidpad_tire::{Carcass, Operating, Patch, Side, Tire};

fn slides(tire: &Tire) -> bool {
    !tire.law_name().contains("stiffness")
}

#[test]
fn steady_rolling_gives_what_the_rig_measures_forward_and_backward() {
    for (name, tire) in every_tire() {
        let nominal = tire.nominal_load();
        for (share, kappa, alpha, camber, speed) in [
            (1.0, 0.0, 0.0, 0.0, 20.0),
            (0.5, 0.01, -0.03, 0.04, 20.0),
            (1.3, -0.08, 0.06, -0.05, 30.0),
            (1.0, 0.1, 0.1, 0.0, 20.0),
            (1.0, -0.5, -0.2, 0.02, 20.0),
            (1.0, -1.0, 0.0, 0.0, 20.0),
            (1.0, 0.04, 0.05, 0.03, -20.0),
        ] {
            if !slides(&tire) && f64::abs(kappa) > 0.09 {
                continue;
            }
            let point = Operating { camber, speed: Some(speed), ..at(share * nominal, kappa, alpha) };
            let patch = rolling(&tire, &point, speed);
            let (grip, rig, what) = (settled(&tire, &patch), tire.measure(&point), format!("{name} at {point:?}"));
            let resistance = 0.015 * grip.resistance * point.fz * tire.rolling_radius(patch.deflection);
            assert_near(grip.force.distance(dvec2(rig.fx, rig.fy)), 0.0, 1e-5 * nominal, &what);
            assert_near(grip.moment, rig.mz, 1e-6 * nominal, &what);
            assert_near(grip.overturning, rig.mx, 1e-6 * nominal, &what);
            if rig.my != 0.0 {
                assert_near(-resistance * speed.signum(), rig.my, 1e-6 * nominal, &what);
            }
        }
    }
}

#[test]
fn the_right_tire_mirrors_the_left_and_one_in_the_center_is_even() {
    for (name, tire) in every_tire() {
        let grip = |side: Side, sign: f64, alpha: f64| {
            let tire = tire.clone().mounted(side, [200.0; 2], 50.0);
            let point = Operating { camber: 0.4 * alpha * sign, ..at(tire.nominal_load(), 0.02, alpha * sign) };
            let grip = settled(&tire, &rolling(&tire, &point, 20.0));
            [grip.force.x, grip.force.y * sign, grip.moment * sign, grip.overturning * sign]
        };
        for (alpha, one, other) in
            [(0.0, Side::Left, Side::Right), (0.05, Side::Left, Side::Right), (0.05, Side::Center, Side::Center)]
        {
            let (left, right) = (grip(one, 1.0, alpha), grip(other, -1.0, alpha));
            (0..4).for_each(|index| assert_near(left[index], right[index], 1e-6, &name));
            assert!(alpha == 0.0 || left[1] < 0.0, "{name} must push against its slip");
        }
    }
}

#[test]
fn force_builds_over_the_relaxation_length() {
    for (name, tire) in every_tire() {
        let load = 0.8 * tire.nominal_load();
        for (axis, nudge) in [(0, at(load, 1e-4, 0.0)), (1, at(load, 0.0, 1e-4))] {
            // Slow enough for the length to take 100 steps of this size.
            let dt = tire.relaxation_lengths(load)[axis] / 5.0 / 100.0;
            let (straight, nudged) = (rolling(&tire, &at(load, 0.0, 0.0), 5.0), rolling(&tire, &nudge, 5.0));
            let mut carcass = Carcass::default();
            let mut run = |patch, steps| (0..steps).fold(0.0, |_, _| carcass.advance(&tire, patch, dt).force[axis]);
            let (before, during, after) = (run(&straight, 3000), run(&nudged, 100), run(&nudged, 3000));
            assert_near((during - before) / (after - before), 0.632, 0.03, format_args!("{name} along {axis}"));
        }
    }
}

#[test]
fn a_braked_wheel_stays_on_a_slope_and_nothing_pushes_it_on_the_flat() {
    for (name, tire) in every_tire() {
        let (load, mut carcass) = (tire.nominal_load(), Carcass::default());
        let leaning = Patch { camber: 0.1, ..patch(&tire, load, DVec2::ZERO, 0.0) };
        let grip = settled(&tire, &leaning);
        assert!(grip.force.length() < 1e-9 && grip.moment.abs() < 1e-9, "{name}: {grip:?}");

        // A quarter of a vehicle, set down diagonally on 15 degrees.
        let (mut place, mut velocity, mut rested) = (DVec2::ZERO, DVec2::ZERO, DVec2::ZERO);
        for step in 0..20_000 {
            let force = carcass.advance(&tire, &patch(&tire, load, velocity, 0.0), 1e-3).force;
            velocity += (force / load + dvec2(0.8, 0.6) * 0.268) * 9.81e-3;
            place += velocity * 1e-3;
            rested = if step == 5000 { place } else { rested };
        }
        assert!(place.length() < 0.05 && place.distance(rested) < 1e-7, "{name} went from {rested} to {place}");
    }
}

#[test]
fn twisting_on_the_spot_winds_up_to_a_limit_that_friction_sets_and_rolling_frees_it() {
    for name in ["linear", "load-dependent", "magic-formula", "magic-formula-pure", "brush", "tmeasy", "road.tir"] {
        let tire = rig::tire(name);
        let twisting = |friction, speed| Patch { bore_rate: 0.2, friction, ..patch(&tire, 4000.0, DVec2::ZERO, speed) };
        let mut carcass = Carcass::default();
        let dry = hold(&mut carcass, &tire, &twisting(1.0, 0.0), 3000).moment;
        // Friction on a uniform disc of the patch's area, load over 230 kPa, gives 200 N·m.
        assert!((-290.0..-170.0).contains(&dry), "{name}: {dry}");
        let held = hold(&mut carcass, &tire, &Patch { bore_rate: 0.0, ..twisting(1.0, 0.0) }, 1000).moment;
        assert_near(held / dry, 1.0, 0.01, name);
        assert_near(hold(&mut Carcass::default(), &tire, &twisting(0.3, 0.0), 3000).moment / dry, 0.3, 0.01, name);
        assert!(settled(&tire, &twisting(1.0, 3.0)).moment.abs() < 0.1 * dry.abs(), "{name}");
    }
}

#[test]
fn less_friction_lowers_the_peak_and_leaves_the_slope() {
    for (name, tire) in every_tire().into_iter().filter(|(_, tire)| slides(tire)) {
        let load = tire.nominal_load();
        let fy = |alpha, friction| {
            settled(&tire, &Patch { friction, ..rolling(&tire, &at(load, 0.0, alpha), 30.0) }).force.y
        };
        let slope = |friction| (fy(-1e-4, friction) - fy(1e-4, friction)) / 2e-4;
        assert_near(slope(0.5) / slope(1.0), 1.0, 0.02, &name);
        assert_near(slope(1.0) / tire.cornering_stiffness(load), 1.0, 0.02, &name);
        let peak = |friction| (1..40).map(|step| fy(-0.015 * friction * f64::from(step), friction)).fold(0.0, f64::max);
        assert_near(peak(0.5) / peak(1.0), 0.5, 0.01, &name);
    }
}

#[test]
fn far_beyond_its_data_a_tire_stays_bounded_and_resists_sliding() {
    for (name, tire) in every_tire() {
        let mut carcass = Carcass::default();
        for share in [1e-8, 1e-3, 0.3, 4.0, 30.0] {
            let load = share * tire.nominal_load();
            for (camber, friction) in [(0.0, 1.0), (0.9, 0.1), (-1.0, 1.0)] {
                for (forward, sideways, rolling_speed) in [
                    (0.0, 15.0, 0.0),
                    (0.01, -15.0, 0.3),
                    (20.0, 1.0, 0.0),
                    (0.0, 0.0, 30.0),
                    (-10.0, 5.0, 10.0),
                    (5.0, 20.0, 5.1),
                    (90.0, 40.0, 10.0),
                ] {
                    let sliding = dvec2(forward - rolling_speed, sideways);
                    let patch = Patch { camber, friction, ..patch(&tire, load, sliding, rolling_speed) };
                    let (grip, what) = (hold(&mut carcass, &tire, &patch, 150), format!("{name}: {patch:?}"));
                    let most = load * if slides(&tire) { 2.6 * friction } else { 20.01 };
                    assert!(grip.force.length() <= most && (0.0..=1.0).contains(&grip.used), "{what} {grip:?}");
                    assert!(
                        grip.moment.abs().max(grip.overturning.abs()) < 4.0 * load * tire.radius,
                        "{what} {grip:?}"
                    );
                    assert!((0.0..20.0).contains(&grip.resistance), "{what} {grip:?}");
                    let drag = -grip.force.dot(sliding.normalize());
                    assert!(drag > 0.04 * load * friction || load * friction < 1e-6, "{what} {grip:?}");
                }
            }
        }
    }
}

#[test]
fn a_light_wheel_softens_its_tire_and_says_so() {
    assert!(rig::tire("magic-formula").mounted(Side::Left, [20.0; 2], 1.0).warnings.is_empty());
    let tire = rig::tire("reference-mf").mounted(Side::Left, [2.0; 2], 0.1);
    // (ω·dt)² = 1/2 on 2 kg.
    assert_near(tire.lateral_stiffness, 1e6, 1e-6, "lateral");
    assert!(tire.warnings[0].contains("longitudinal stiffness to 31 %"), "{:?}", tire.warnings);
    // The free wheel finds its rolling speed, and does not ring.
    let (mut carcass, mut speed, mass) = (Carcass::default(), 9.0, 0.1 / (0.344 * 0.344));
    for _ in 0..500 {
        let patch = Patch { mass: dvec2(mass, 2.0), ..patch(&tire, 3000.0, dvec2(10.0 - speed, 0.0), speed) };
        speed -= carcass.advance(&tire, &patch, 1e-3).force.x / mass * 1e-3;
    }
    assert_near(speed, 10.0, 1e-6, "rolling speed");
}
