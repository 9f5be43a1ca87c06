use crate::measure::*;
use crate::*;
use skidpad_sound::{Ground, Tires};

fn car(rpm: f32, load: f32, gear: f32) -> Params {
    let params = running(4.0, rpm, load);
    Params { engine: Engine { hush: 1.0, gear, ..params.engine }, ..params }
}

fn squealing(pitch: f32) -> Params {
    let sliding = Ground { pavement: 1.0, ..Ground::default() };
    Params { tires: Tires { slip_speed: 3.0, sliding, pitch, ..Tires::default() }, ..quiet() }
}

#[test]
fn a_car_s_engine_is_quieter_and_duller_than_an_open_one_at_the_same_pitch() {
    let [open, hushed] = [running(4.0, 3000.0, 0.3), car(3000.0, 0.3, 2.0)].map(steady);
    assert!(rms(&hushed) < 0.7 * rms(&open) && centroid(&hushed) < 0.85 * centroid(&open));
    assert!((pitch(&hushed, RATE) / 100.0 - 1.0).abs() < 0.03);
}

#[test]
fn a_shift_is_a_dip_even_at_the_same_engine_speed() {
    let mut player = Player::settled(car(5000.0, 1.0, 2.0), RATE);
    let pulling = level_in(&player.play(car(5000.0, 1.0, 2.0), 0.5), 300.0..4000.0);
    let shifting = player.play(car(5000.0, 1.0, 3.0), 1.2);
    let [during, after] = [&shifting[1500..6000], &shifting[33_600..]].map(|it| level_in(it, 300.0..4000.0));
    assert!(during < 0.7 * pulling && after > 0.9 * pulling, "{pulling}, {during}, {after}");
}

#[test]
fn a_stall_shudders_and_falls_silent_until_the_starter_turns() {
    let mut player = Player::settled(car(800.0, 0.0, 1.0), RATE);
    let idling = peak(&player.play(car(800.0, 0.0, 1.0), 0.5));
    let stalling = player.play(car(0.0, 0.0, 1.0), 1.5);
    assert!(peak(&stalling[..9600]) > 1.2 * idling && peak(&stalling[48_000..]) < 1e-4);

    let cranking = Params { engine: Engine { starter: 1.0, ..car(200.0, 0.0, 1.0).engine }, ..quiet() };
    assert!(level_in(&player.play(cranking, 1.0), 280.0..900.0) > 0.02);
}

#[test]
fn an_electric_motor_is_silent_at_rest_and_whines_quietly_with_its_speed() {
    assert!(peak(&Player::new(RATE).play(running(0.0, 0.0, 1.0), 1.0)) < 1e-6);
    let [slow, fast] = [3000.0, 6000.0].map(|rpm| steady(running(0.0, rpm, 1.0)));
    assert!((centroid(&fast) / centroid(&slow) - 2.0).abs() < 0.05);
    assert!(rms(&fast) > 0.005 && rms(&fast) < 0.25 * rms(&steady(car(6000.0, 1.0, 2.0))));
}

#[test]
fn a_cabin_takes_the_highs_and_leaves_a_squeal_audible() {
    let outside = Params { engine: car(3000.0, 0.5, 2.0).engine, ..squealing(0.0) };
    let [open, closed] = [outside, Params { cabin: 1.0, ..outside }].map(steady);
    let kept = |band: std::ops::Range<f32>| level_in(&closed, band.clone()) / level_in(&open, band);
    assert!(kept(60.0..250.0) > 0.65 && kept(2000.0..8000.0) < 0.35);
    let gripping = steady(Params { cabin: 1.0, ..car(3000.0, 0.5, 2.0) });
    assert!(level_in(&closed, 750.0..1150.0) > 2.0 * level_in(&gripping, 750.0..1150.0));
}

#[test]
fn the_squeal_has_the_pitch_that_it_is_given() {
    let [low, high] = [-0.25, 0.25].map(|pitch| {
        let samples = steady(squealing(pitch));
        // The mean frequency would follow the hiss above the tone as well.
        let bands = (30..70).map(|step| 20.0 * step as f32).map(|at| (level_in(&samples, at * 0.93..at * 1.07), at));
        bands.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    });
    assert!(((high / low).log2() - 0.5).abs() < 0.05, "{low} and {high} Hz");
}
