use crate::measure::*;
use crate::*;
use skidpad_sound::{CEILING, Packed};

/// Each parameter is any of `values`, in an order that looks random.
fn jumbled(values: &[f32], round: usize) -> Params {
    let pick = |index: usize| (round * 131 + index).wrapping_mul(0x9e37_79b9) >> 11;
    bytemuck::cast::<Packed, Params>(std::array::from_fn(|index| values[pick(index * (round + 1)) % values.len()]))
}

#[test]
fn nothing_clips_or_goes_non_finite_whatever_it_is_told_and_it_recovers() {
    let values = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, -1.0, 0.0, 1e-40, 0.5, 1.0, 12.0, 900.0];
    for rate in [3_000.0, 44_100.0] {
        let (mut player, mut loudest) = (Player::new(rate), 0.0);
        for round in 0..300 {
            let mut params = jumbled(&values, round);
            if round > 50 {
                // Or the engine would never get past its starter.
                (params.time.clock, params.engine.identity) = (0.0, 0.0);
            }
            let samples = player.stereo(params, 0.04).concat();
            assert!(samples.iter().all(|sample| sample.abs() <= CEILING), "{params:?}");
            loudest = peak(&samples).max(loudest);
        }
        assert!(loudest > 0.5);
        let params = running(1.0, 3600.0, 0.5);
        player.play(params, 5.0);
        assert!((pitch(&player.play(params, 1.0), rate) - 30.0).abs() < 1.0);
    }
}

#[test]
fn everything_at_once_reaches_the_ceiling_without_flat_tops() {
    let mut params = Params::unpack(Params::default().pack().map(|_| 1.0));
    (params.engine.speed, params.time.muffle, params.air_speed, params.clatter_rate) = (700.0, 0.0, 40.0, 60.0);
    params.passers.iter_mut().for_each(|passer| passer.speed = 30.0);
    for ear in Player::new(RATE).stereo(params, 2.0) {
        assert!(!ear.windows(2).any(|pair| pair.iter().all(|sample| sample.abs() >= CEILING)));
        assert!((0.6..=CEILING).contains(&peak(&ear)));
    }
}

#[test]
fn steps_in_level_make_no_clicks() {
    let at = |level| Params { time: Time { level, drone: 1.0, ..quiet().time }, ..quiet() };
    let mut player = Player::settled(at(1.0), RATE);
    let samples: Vec<f32> = (0..30).flat_map(|frame| player.play(at(frame as f32 % 2.0), 1.0 / 30.0)).collect();
    assert!(level_in(&samples, 1500.0..24_000.0) < 0.002 * rms(&samples));
}

#[test]
fn the_size_of_a_block_changes_nothing_and_rendering_allocates_nothing() {
    let params = Params { air_speed: 15.0, water: 0.5, clatter_rate: 20.0, ..running(2.0, 4000.0, 1.0) };
    let (mut synth, [mut left, mut right]) = (Synth::new(RATE), [(); 2].map(|()| vec![0.0; 48_000]));
    let counted = allocation_counter::measure(|| {
        for (left, right) in left.chunks_mut(37).zip(right.chunks_mut(37)) {
            synth.set(params);
            synth.render(left, right);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!([left, right] == Player::new(RATE).stereo(params, 1.0));
}
