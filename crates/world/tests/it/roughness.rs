//! Roughness against ISO 8608, and bumps against their formulas.

use std::f64::consts::{PI, TAU};

use skidpad_world::Nearby;

use super::*;

/// The displacement PSD at 0.1 cycles/m that a profile has, judged by the octave around `center` cycles/m, m³.
/// It is the mean of Hann-windowed periodograms of the profile's slope, whose spectrum should be level.
pub fn measured_density(profile: &[f64], step: f64, center: f64) -> f64 {
    let slopes = Vec::from_iter(profile.windows(2).map(|pair| (pair[1] - pair[0]) / step));
    let count = ((12.0 / center / step) as usize).min(slopes.len());
    let window = Vec::from_iter((0..count).map(|i| 1.0 - libm::cos(TAU * i as f64 / count as f64)));
    let mut estimates = Vec::new();
    for frequency in [0.8, 0.93, 1.08, 1.25].map(|share| share * center) {
        let turn = DVec2::new(libm::cos(TAU * frequency * step), libm::sin(TAU * frequency * step));
        let gain = 2.0 * libm::sin(PI * frequency * step) / step * 0.1 / frequency;
        for piece in slopes.windows(count).step_by(count / 2) {
            let sum = piece.iter().zip(&window).fold(DVec2::ZERO, |sum, (z, w)| turn.rotate(sum) + DVec2::X * z * w);
            estimates.push(2.0 * step * sum.length_squared() / (1.5 * count as f64) / (gain * gain));
        }
    }
    estimates.iter().sum::<f64>() / estimates.len() as f64
}

pub fn profile(world: &World, from: DVec2, heading: f64, step: f64, count: u32) -> Vec<f64> {
    let way = DVec2::new(libm::cos(heading), libm::sin(heading));
    (0..count).map(|i| height(world, from + way * step * f64::from(i))).collect()
}

#[test]
fn a_straight_line_on_any_heading_has_the_spectrum_of_its_class() {
    for (text, density, heading) in
        [("'A'", 16e-6, 0.0), ("'c'", 256e-6, 0.7), ("'H'", 0.262, PI / 2.0), ("1e-4", 1e-4, 4.0)]
    {
        let world = world(&format!("roughness = {text}"), None);
        let (long, fine) =
            (profile(&world, DVec2::Y, heading, 0.5, 80_000), profile(&world, DVec2::Y, heading, 0.05, 40_000));
        let octaves = [0.016, 0.031, 0.063, 0.125, 0.25, 0.5, 1.0, 2.0].map(|center| match center {
            ..0.2 => measured_density(&long, 0.5, center) / density,
            _ => measured_density(&fine, 0.05, center) / density,
        });
        println!("{text}: {octaves:.2?} of the class's mean");
        // A class reaches from half of its mean to twice it.
        assert!(octaves.iter().all(|share| (0.75..1.25).contains(share)), "{text}: {octaves:?}");
    }
}

#[test]
fn two_wheel_tracks_share_long_waves_but_not_short_ones_and_the_seed_decides_both() {
    let track = |seed: u32, y: f64| {
        profile(&world(&format!("roughness = 'C'\nseed = {seed}"), None), DVec2::Y * y, 0.0, 0.1, 20_000)
    };
    let (left, right) = (track(0, 0.75), track(0, -0.75));
    let apart = Vec::from_iter(left.iter().zip(&right).map(|(left, right)| left - right));
    // Unrelated tracks differ by twice the density of either.
    let unlikeness = |center| measured_density(&apart, 0.1, center) / (2.0 * 256e-6);
    assert!(unlikeness(0.02) < 0.2 && unlikeness(1.0) > 0.7, "{} {}", unlikeness(0.02), unlikeness(1.0));
    assert_eq!(left, track(0, 0.75));
    assert_ne!(left, track(1, 0.75));
}

const MIXED: &str = "roughness = 'B'
pad = [{ area = { at = [20, 0], size = [20, 8], heading = 0.3 }, roughness = 'E' }]
region = [{ surface = 'ice', area = { at = [-20, 0], radius = 9 }, roughness = 0 }]
bump = [{ at = [-22, 0], size = [0.4, 3, 0.03], count = 3, spacing = 2 }, { at = [0, 20], heading = 1, size = [4, 5, -0.1] }]";

#[test]
fn slopes_are_those_of_the_heights_and_curvature_stays_within_its_bound() {
    let mut nearby = Nearby::default();
    for text in ["roughness = 'C'", MIXED] {
        let world = world(text, None);
        let normal = |p: DVec2| world.field(p.extend(0.0)).unwrap().normal;
        let mut closest: f64 = 0.0;
        for point in points(40_000) {
            let (p, step) =
                (35.0 * point.truncate(), 1e-5 * DVec2::new(libm::cos(4.0 * point.z), libm::sin(4.0 * point.z)));
            let rise = height(&world, p + step) - height(&world, p - step);
            assert_near(rise, -2.0 * normal(p).truncate().dot(step) / normal(p).z, 1e-9);
            world.gather((p + 0.1).extend(0.0), 0.15, &mut nearby);
            let curvature = normal(p + step).distance(normal(p - step)) / 2e-5;
            assert!(curvature <= nearby.curvature + 1e-6, "{curvature} is over {} at {p}", nearby.curvature);
            closest = closest.max(curvature / (nearby.curvature + 1e-6));
        }
        println!("{closest:.2} of a bound such as {:.2}", nearby.curvature);
        assert!(closest > 0.5, "the bound is idle: {closest}");
    }
    world("roughness = 0", None).gather(DVec3::ZERO, 5.0, &mut nearby);
    assert_eq!(nearby.curvature, 0.0);
}

#[test]
fn bumps_have_their_size_and_rays_find_them() {
    let world = world(MIXED, None);
    for (x, expected) in [(-22.2, 0.0), (-22.1, 0.015), (-22.0, 0.03), (-21.0, 0.0), (-18.0, 0.03), (-16.0, 0.0)] {
        assert_near(height(&world, DVec2::new(x, 1.5)), expected, 1e-12);
        assert_near(height(&world, DVec2::new(x, 2.2)), 0.0, 1e-12);
    }
    for origin in points(200).map(|p| (30.0 * p).with_z(2.0)) {
        let hit = world.cast(origin, DVec3::new(1.0, 0.3, -0.4), 100.0).unwrap();
        assert_near(hit.point.z, height(&world, hit.point.truncate()), 1e-6);
    }
}
