use crate::measure::*;
use crate::*;

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found / expected - 1.0).abs() < 0.03, "{found} Hz, where {expected} Hz was expected");
}

#[test]
fn a_single_fires_once_in_two_turns_at_any_speed_and_load() {
    let mut player = Player::settled(running(1.0, 1400.0, 0.0), RATE);
    for (rpm, load) in [(1400.0, 0.0), (2500.0, 0.3), (4000.0, 1.0), (5000.0, 0.0), (7000.0, 1.0)] {
        player.play(running(1.0, rpm, load), 0.3);
        assert_near(pitch(&player.play(running(1.0, rpm, load), 1.0), RATE), rpm / 120.0);
    }
}

#[test]
fn more_cylinders_fire_more_often() {
    for cylinders in [3.0, 4.0, 6.0] {
        assert_near(pitch(&steady(running(cylinders, 2400.0, 0.6)), RATE), cylinders * 20.0);
    }
}

#[test]
fn a_motorcycle_keeps_its_pitch_to_the_red_line_and_is_brighter_than_a_quad() {
    for (cylinders, rpm) in [(4.0, 4000.0), (4.0, 10_000.0), (1.0, 3000.0), (1.0, 9000.0)] {
        let plain = running(cylinders, rpm, 1.0);
        let racing = steady(Params { engine: Engine { racing: 1.0, ..plain.engine }, ..plain });
        assert_near(pitch(&racing, RATE), cylinders * rpm / 120.0);
        let brighter = centroid(&racing) / centroid(&steady(plain));
        assert!(brighter > 1.1, "{cylinders} at {rpm}: {brighter}");
    }
}

#[test]
fn pitch_and_level_are_the_same_at_any_sample_rate() {
    let params = running(1.0, 4200.0, 0.7);
    let usual = rms(&steady(params));
    for rate in [8_000.0, 22_050.0, 44_100.0, 96_000.0] {
        let samples = Player::settled(params, rate).play(params, 1.0);
        assert_near(pitch(&samples, rate), 35.0);
        assert!((rms(&samples) / usual - 1.0).abs() < 0.2, "{} at {rate} Hz, against {usual}", rms(&samples));
    }
}

#[test]
fn load_makes_it_louder_and_brighter_and_a_laptop_can_play_it() {
    let [coasting, pulling] = [0.0, 1.0].map(|load| steady(running(1.0, 5000.0, load)));
    assert!(rms(&pulling) > 1.6 * rms(&coasting));
    assert!(centroid(&pulling) > 1.3 * centroid(&coasting));
    assert!(level_in(&pulling, 300.0..8000.0) > 0.5 * rms(&pulling));
}

#[test]
fn the_starter_cranks_for_each_new_ride_and_each_new_engine() {
    let idling = Params { time: Time { clock: 9.0, ..quiet().time }, ..running(1.0, 1400.0, 0.0) };
    let whine = |samples: Vec<f32>| level_in(&samples[4800..], 600.0..3000.0) / level_in(&samples[4800..], 0.0..600.0);
    let mut player = Player::new(RATE);
    let cranking = whine(player.play(idling, 0.7));
    player.play(idling, 3.0);
    assert!(whine(player.play(idling, 0.7)) < 0.6 * cranking);

    let another_engine = Params { engine: Engine { identity: 2.0, ..idling.engine }, ..idling };
    for params in [another_engine, Params { time: quiet().time, ..another_engine }] {
        assert!(whine(player.play(params, 0.7)) > 0.8 * cranking);
        player.play(params, 3.0);
        assert_near(pitch(&player.play(params, 1.0), RATE), 1400.0 / 120.0);
    }
}

#[test]
fn slow_motion_slows_the_engine_and_muffles_it() {
    let live = running(1.0, 6000.0, 1.0);
    let slow = steady(Params { time: Time { pace: 0.3, muffle: 0.8, ..live.time }, ..live });
    assert_near(pitch(&slow, RATE), 15.0);
    assert!(centroid(&slow) < 0.7 * centroid(&steady(live)));
}
