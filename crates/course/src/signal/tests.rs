use super::*;
use std::f64::consts::{PI, TAU};

const SPACING: f64 = 0.004;

fn sampled(seconds: f64, signal: impl Fn(f64) -> f64) -> Vec<f64> {
    (0..(seconds / SPACING) as usize).map(|index| signal(index as f64 * SPACING)).collect()
}

/// The unit step response of a damped spring.
fn spring(hertz: f64, damping: f64, time: f64) -> f64 {
    let (omega, root) = (TAU * hertz, (1.0 - damping * damping).sqrt());
    let swing = libm::cos(omega * root * time) + damping / root * libm::sin(omega * root * time);
    1.0 - libm::exp(-damping * omega * time) * swing
}

#[track_caller]
fn near(value: f64, expected: f64, share: f64) {
    assert!((value / expected - 1.0).abs() < share, "{value} for {expected}");
}

#[test]
fn a_lag_rises_in_ln_10_time_constants_and_has_no_peak() {
    let values = sampled(4.0, |time| 2.0 - 3.0 * (1.0 - libm::exp(-time / 0.2)));
    let response = StepResponse::of(&values, 2.0, -1.0).unwrap();
    near(response.risen * SPACING, 0.2 * libm::log(10.0), 1e-3);
    assert_eq!((response.peaked, response.overshoot), (None, 0.0));
    assert!(Ringing::of(&values, 0.01).is_none());
}

#[test]
fn a_spring_gives_its_overshoot_frequency_and_damping() {
    for (hertz, damping) in [(1.2, 0.4), (4.0, 0.08), (9.0, 0.2)] {
        let (values, root) = (sampled(4.0, |time| spring(hertz, damping, time)), (1.0_f64 - damping * damping).sqrt());
        let response = StepResponse::of(&values, 0.0, 1.0).unwrap();
        near(response.overshoot, libm::exp(-PI * damping / root), 0.01);
        near(response.peaked.unwrap() * SPACING, 0.5 / (hertz * root), 0.005);
        let ringing = Ringing::of(&values, 0.005).unwrap();
        near(ringing.period * SPACING, 1.0 / (hertz * root), 0.005);
        near(ringing.damping_ratio, damping, 0.02);
    }
}

#[test]
fn an_echo_gives_its_gain_and_its_delay_beyond_half_a_turn() {
    let pulse = |time: f64| libm::exp(-400.0 * (time - 1.0) * (time - 1.0));
    let (input, output) = (sampled(3.0, pulse), sampled(3.0, |time| 0.7 * pulse(time - 0.25)));
    let frequencies = log_spaced(0.1, 4.0, 30);
    let (gains, phases) = transfer(&input, &output, SPACING, &frequencies);
    for ((gain, phase), frequency) in gains.into_iter().zip(phases).zip(frequencies) {
        near(gain, 0.7, 1e-6);
        near(phase, -TAU * frequency * 0.25, 1e-6);
    }
}

#[test]
fn a_sine_gives_its_lag_and_its_power() {
    let wave = |delay: f64| sampled(9.3, move |time| 2.0 * libm::sin(TAU * 0.45 * (time - delay)));
    near(lag(&wave(0.0), &wave(0.137), 125).unwrap() * SPACING, 0.137, 0.002);
    assert_eq!(lag(&wave(0.0), &wave(0.8), 125), None);
    let frequencies = Vec::from_iter((0..100).map(|index| 0.1 * f64::from(index)));
    let powers = density(&sampled(20.0, |time| 2.0 * libm::sin(TAU * 5.1 * time)), SPACING, 1000, &frequencies);
    near(0.1 * powers.unwrap().iter().sum::<f64>(), 2.0, 0.01);
}

#[test]
fn the_weighting_has_the_factors_that_iso_2631_tabulates() {
    for (hertz, factor) in [(1.0, 0.482), (2.0, 0.531), (4.0, 0.967), (6.3, 1.054), (12.5, 0.902), (20.0, 0.636)] {
        let weighted = weighted_vertical(&sampled(20.0, |time| libm::sin(TAU * hertz * time)), SPACING);
        near(rms(&weighted[2500..]).unwrap() * 2.0_f64.sqrt(), factor, 0.02);
    }
}

#[test]
fn too_little_signal_gives_nothing() {
    assert_eq!(
        (mean(&[]), peak(&[]), line(&[1.0, 1.0], &[0.0, 2.0]), lag(&[1.0], &[1.0], 5)),
        (None, None, None, None)
    );
    assert!(StepResponse::of(&[0.0; 9], 0.0, 0.0).is_none() && density(&[1.0; 9], SPACING, 10, &[1.0]).is_none());
}
