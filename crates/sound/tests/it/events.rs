use crate::measure::*;
use crate::*;
use skidpad_sound::{Alert, Cues, Passer, Placed};

fn passing(level: f32, pan: f32, doppler: f32) -> Params {
    let mut params = quiet();
    params.passers[2] = Passer { placed: Placed { level, pan, behind: 0.0 }, speed: 15.0, doppler };
    params
}

#[test]
fn left_is_left_and_right_is_right() {
    let clattering = |pan| Params { clatter_rate: 30.0, clatter: Placed { level: 1.0, pan, behind: 0.0 }, ..quiet() };
    for pan in [-1.0, 1.0] {
        for params in [passing(1.0, pan, 1.0), clattering(pan)] {
            let [left, right] = Player::new(RATE).stereo(params, 1.0).map(|ear| rms(&ear));
            assert!(if pan < 0.0 { left > 3.0 * right } else { right > 3.0 * left }, "{pan}: {left}, {right}");
        }
    }
}

#[test]
fn a_far_vehicle_is_quieter_and_duller_and_one_that_nears_is_higher() {
    let [near, far] = [1.0, 0.1].map(|level| steady(passing(level, 0.0, 1.0)));
    assert!(rms(&far) < 0.11 * rms(&near) && centroid(&far) < centroid(&near));
    let [coming, going] = [1.08, 0.92].map(|doppler| pitch(&steady(passing(1.0, 0.0, doppler)), RATE));
    assert!((coming / going - 1.08 / 0.92).abs() < 0.04, "{coming} Hz, then {going} Hz");
}

#[test]
fn a_blow_sounds_once_and_by_its_size() {
    let blow = |hull_blow| Player::settled(quiet(), RATE).play(Params { hull_blow, ..quiet() }, 2.0);
    let (tap, crash) = (blow(0.2), blow(1.0));
    assert!(peak(&tap) > 0.05 && peak(&crash) > 3.0 * peak(&tap));
    assert!(peak(&crash[72_000..]) < 1e-4, "a force that stays is no new blow");
}

#[test]
fn each_cue_has_its_own_tune_and_plays_once() {
    let none = Cues::default();
    let cues = [
        Cues { message: 1.0, ..none },
        Cues { warning: 1.0, ..none },
        Cues { checkpoint: 1.0, ..none },
        Cues { pass: 1.0, ..none },
        Cues { badge: 1.0, ..none },
    ];
    let tune = |cues| {
        let mut player = Player::settled(quiet(), RATE);
        let tune = player.play(Params { cues, ..quiet() }, 5.0);
        assert!(peak(&tune) > 0.1);
        assert!(peak(&player.play(Params { cues, ..quiet() }, 0.2)) < 1e-3);
        assert!(peak(&player.play(quiet(), 0.2)) < 1e-3, "a count that falls is no news");
        tune
    };
    let tunes = cues.map(tune);
    assert!((1..tunes.len()).all(|index| !tunes[..index].contains(&tunes[index])));
    assert!(tune(Cues { message: 1.0, checkpoint: 1.0, pass: 1.0, ..cues[4] }) == tunes[4], "the badge wins");
    assert!(peak(&Player::new(RATE).play(Params { cues: cues[4], ..quiet() }, 1.0)) < 1e-6, "nor is an old badge");
}

#[test]
fn a_pause_is_silent_and_still_time_keeps_only_its_own_sounds() {
    let riding = Params { air_speed: 20.0, ..running(1.0, 5000.0, 1.0) };
    let mut player = Player::settled(riding, RATE);
    let mut with = |time| player.play(Params { time, ..riding }, 1.0).split_off(24_000);
    assert_eq!(peak(&with(Time { level: 0.0, ..riding.time })), 0.0);
    let still = Time { pace: 0.0, ..riding.time };
    assert!(peak(&with(still)) < 1e-4);
    assert!(level_in(&with(Time { rewind: 1.0, ..still }), 600.0..4000.0) > 0.02);
    assert!(level_in(&with(Time { drone: 1.0, ..still }), 100.0..500.0) > 0.01);
}

#[test]
fn each_warning_has_its_own_pitch_and_an_alarm_is_louder_and_quicker() {
    let call =
        |kind, urgency| Player::settled(quiet(), RATE).play(Params { alert: Alert { kind, urgency }, ..quiet() }, 2.0);
    let beeps = |samples: &[f32]| {
        let loud = Vec::from_iter(samples.chunks(240).map(|chunk| peak(chunk) > 0.08));
        loud.windows(2).filter(|pair| pair[1] && !pair[0]).count()
    };
    let pitches = [1.0, 2.0, 3.0].map(|kind| {
        let [caution, alarm] = [0.0, 1.0].map(|urgency| call(kind, urgency));
        assert!(peak(&alarm) > 1.4 * peak(&caution) && beeps(&alarm) > beeps(&caution) && beeps(&caution) >= 3);
        centroid(&caution)
    });
    assert!(pitches[1] > 1.2 * pitches[0] && pitches[2] > 1.2 * pitches[1], "{pitches:?}");
    assert!(peak(&call(0.0, 1.0)) < 1e-6);
}
