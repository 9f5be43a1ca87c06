//! Delivery, against the sources' figures and closed forms.

use glam::DVec3;
use skidpad_radio::{Body, Bsm, Frame, Path, Receiver, V2vSpec, airtime, knife_edge};
use std::sync::Arc;

const CLEAR: Path = Path::Clear(0.0);
const BLOCK: Path = Path::Building { walls: 2, inside: 100.0 };

fn frame(count: u64, time: f64, distance: f64) -> Arc<Frame> {
    Arc::new(Frame { count, time, from: [distance, 0.0, 0.0], power: 20.0, body: Body::Bsm(Bsm::default()) })
}

/// The share of 20,000 messages that arrive, and their mean delay in seconds.
fn delivery(spec: &V2vSpec, distance: f64, path: Path) -> (f64, f64) {
    let (mut receiver, sender, mut delays) = (Receiver::new(1, "ear"), Arc::from("mouth"), Vec::new());
    for count in 0..20_000 {
        let time = 0.7 * count as f64;
        let heard = receiver.offer(spec, (time, DVec3::ZERO), (&sender, &frame(count, time, distance)), || path);
        delays.extend(heard.map(|it| it.arrival - time));
        receiver.settle(time + 0.6, 0.7);
    }
    (delays.len() as f64 / 20_000.0, delays.iter().sum::<f64>() / delays.len() as f64)
}

#[test]
fn losses_and_airtimes_are_the_sources() {
    let cases = [(CLEAR, 100.0, 87.8), (CLEAR, 300.0, 97.4), (BLOCK, 100.0, 111.4), (Path::Ground, 300.0, 125.7)];
    for (path, distance, loss) in cases {
        assert!((path.loss(distance) - loss).abs() < 0.05, "{path:?} at {distance} m: {}", path.loss(distance));
    }
    let corner = Path::Building { walls: 2, inside: 5.0 };
    assert!((corner.loss(100.0) - CLEAR.loss(100.0) - 20.0).abs() < 1e-9);
    assert!((airtime(200) - 312e-6).abs() < 1e-12 && (airtime(300) - 448e-6).abs() < 1e-12);
    // An edge that grazes the line of sight halves the field.
    assert!((knife_edge(0.0, [20.0, 30.0]) - 6.02).abs() < 0.05);
    assert_eq!(knife_edge(-1.0, [20.0, 30.0]), 0.0);
}

#[test]
fn without_fading_the_range_is_510_m_in_the_clear_and_49_m_behind_a_building() {
    let steady = V2vSpec { fading: false, ..V2vSpec::default() };
    let shares =
        [(505.0, CLEAR), (515.0, CLEAR), (48.0, BLOCK), (50.0, BLOCK)].map(|it| delivery(&steady, it.0, it.1).0);
    assert_eq!(shares, [1.0, 0.0, 1.0, 0.0]);
    let delay = delivery(&V2vSpec { latency: 0.0, ..steady }, 100.0, CLEAR).1;
    assert!((delay - 370e-6).abs() < 1e-9, "an idle channel takes {delay} s");
}

/// That a gamma variable of this shape and a mean of 1 exceeds `least`, by the series of the incomplete gamma function.
fn nakagami_exceeds(shape: f64, least: f64) -> f64 {
    let x = (shape * least).min(60.0);
    let terms = (1..200).scan(1.0, |term, n| {
        *term *= x / (shape + f64::from(n));
        Some(*term)
    });
    1.0 - libm::pow(x, shape) * libm::exp(-x) / libm::tgamma(shape + 1.0) * (1.0 + terms.sum::<f64>())
}

#[test]
fn with_fading_delivery_is_nakagami_under_log_normal_shadowing() {
    let cases =
        [(CLEAR, 50.0, 1.5, 3.3), (CLEAR, 150.0, 0.75, 3.3), (CLEAR, 300.0, 0.75, 3.3), (CLEAR, 500.0, 0.75, 3.3)];
    let more =
        [(CLEAR, 1000.0, 0.75, 3.3), (BLOCK, 25.0, 1.5, 6.8), (BLOCK, 50.0, 1.5, 6.8), (BLOCK, 100.0, 0.75, 6.8)];
    for (path, distance, shape, sigma) in cases.into_iter().chain(more) {
        let margin = 102.0 - path.loss(distance);
        let slice = |z: f64| {
            let density = libm::exp(-0.5 * z * z) / std::f64::consts::TAU.sqrt();
            0.02 * density * nakagami_exceeds(shape, libm::pow(10.0, -(margin + sigma * z) / 10.0))
        };
        let expected: f64 = (-250..=250).map(|step| slice(0.02 * f64::from(step))).sum();
        let share = delivery(&V2vSpec::default(), distance, path).0;
        println!("{path:?} at {distance} m: {share:.3} arrive, and {expected:.3} should");
        assert!((share - expected).abs() < 0.015);
    }
}

#[test]
fn a_busy_channel_delays_and_loses_frames_and_carries_no_more_than_fits() {
    let at = |load| delivery(&V2vSpec { load, fading: false, latency: 0.0, ..V2vSpec::default() }, 100.0, CLEAR);
    let results = [0.0, 0.3, 0.6, 0.9, 2.0].map(at);
    println!("{results:?}");
    assert!(results.windows(2).all(|pair| pair[1].0 < pair[0].0 && pair[1].1 > pair[0].1));
    assert!(2.0 * results[4].0 < 1.0);
    // Pollaczek and Khinchine's wait of ρT/2(1 − ρ), and 7.5 slots for those that defer.
    let expected = 370e-6 + 0.6 * (312e-6 / 0.8 + 7.5 * 13e-6);
    assert!((results[2].1 / expected - 1.0).abs() < 0.03, "{} s for {expected}", results[2].1);
}

#[test]
fn a_crowd_of_senders_is_the_load_and_the_silent_are_forgotten() {
    let (spec, mut receiver) = (V2vSpec { fading: false, ..V2vSpec::default() }, Receiver::new(1, "ear"));
    let senders = Vec::from_iter((0..160).map(|index| Arc::<str>::from(format!("car-{index}"))));
    for step in 0..20 {
        let time = 0.05 * step as f64;
        for sender in senders.iter().skip(step % 2).step_by(2) {
            receiver.offer(&spec, (time, DVec3::ZERO), (sender, &frame(step as u64, time, 200.0)), || CLEAR);
        }
        receiver.settle(time + 0.05, 0.05);
    }
    assert!((receiver.load() - 160.0 * 10.0 * 312e-6).abs() < 1e-9);
    assert!((1100..1500).contains(&receiver.received()), "{} of 1600", receiver.received());
    assert_eq!(receiver.neighbors().len(), 160);
    receiver.settle(4.1, 0.05);
    assert!(receiver.neighbors().is_empty());
}
