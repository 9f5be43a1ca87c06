use crate::measure::*;
use crate::*;
use skidpad_sound::{CEILING, Passer, Placed, Walker};

const CENTER: usize = 2;
const SUBWOOFER: usize = 3;

/// The last second of `seconds`, for each speaker.
fn speakers(params: Params, seconds: f32) -> [Vec<f32>; 6] {
    let mut synth = Synth::new(RATE);
    synth.set(params);
    let samples = Vec::from_iter((0..(seconds * RATE) as usize).map(|_| synth.surround()));
    std::array::from_fn(|speaker| samples[samples.len() - RATE as usize..].iter().map(|it| it[speaker]).collect())
}

fn power(speakers: &[Vec<f32>]) -> f32 {
    speakers.iter().map(|it| rms(it) * rms(it)).sum()
}

#[test]
fn whatever_has_a_place_is_heard_from_its_corner_and_as_loud_as_in_stereo() {
    let voices: [fn(&mut Params, Placed); 6] = [
        |it, placed| it.passers[1] = Passer { placed, speed: 12.0, doppler: 1.0 },
        |it, placed| it.street.vehicles[5] = Passer { placed, speed: 12.0, doppler: 1.0 },
        |it, placed| it.street.murmur = placed,
        |it, placed| it.street.walkers[1] = Walker { placed, steps: 2.0 },
        |it, placed| it.street.bicycle = Passer { placed, speed: 6.0, doppler: 1.0 },
        |it, placed| (it.clatter, it.clatter_rate) = (placed, 20.0),
    ];
    for (index, voice) in voices.into_iter().enumerate() {
        for (pan, behind, corner) in [(-0.8, 0.0, 0), (0.8, 1.0, 5), (-0.8, 1.0, 4)] {
            let mut params = quiet();
            voice(&mut params, Placed { level: 0.5, pan, behind });
            let around = speakers(params, 1.5);
            assert!(power(&around[corner..=corner]) > 0.8 * power(&around), "voice {index} in speaker {corner}");
            let ratio = power(&around) / power(&Player::settled(params, RATE).stereo(params, 1.0));
            assert!((0.9..1.1).contains(&ratio), "voice {index}: {ratio}");
        }
    }
}

#[test]
fn the_engine_is_in_the_center_and_only_its_lows_are_in_the_subwoofer() {
    let around = speakers(running(2.0, 3000.0, 1.0), 4.0);
    assert!(power(&around[CENTER..=CENTER]) > 0.6 * power(&around));
    let [low, high] = [20.0..120.0, 250.0..20_000.0].map(|band| level_in(&around[SUBWOOFER], band));
    assert!(rms(&around[SUBWOOFER]) > 1e-3 && high < 0.05 * low, "{low} and {high}");
}

#[test]
fn wind_comes_from_all_four_corners_and_stops_in_all_when_time_does() {
    let windy = Params { air_speed: 25.0, ..quiet() };
    let around = speakers(windy, 1.5);
    assert!([0, 1, 4, 5].iter().all(|&corner| power(&around[corner..=corner]) > 0.15 * power(&around)));
    let held = Params { time: Time { pace: 0.0, ..windy.time }, engine: running(1.0, 4000.0, 1.0).engine, ..windy };
    assert!(power(&speakers(held, 1.5)) < 1e-12);
}

#[test]
fn nonsense_stays_under_the_ceiling_in_every_speaker() {
    for value in [f32::INFINITY, -1e9, 1.0] {
        let params = Params { time: quiet().time, ..Params::unpack(quiet().pack().map(|_| value)) };
        assert!(speakers(params, 1.0).iter().flatten().all(|sample| sample.abs() <= CEILING), "{value}");
    }
}
