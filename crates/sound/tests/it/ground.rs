use crate::measure::*;
use crate::*;
use skidpad_sound::{Ground, Tires};

/// Pavement, gravel, soft ground and snow.
fn grounds(amount: f32) -> [Ground; 4] {
    let none = Ground::default();
    [
        Ground { pavement: amount, ..none },
        Ground { gravel: amount, ..none },
        Ground { soft: amount, ..none },
        Ground { snow: amount, ..none },
    ]
}

#[test]
fn rolling_grows_with_speed_from_silence() {
    for rolling in grounds(1.0) {
        let at = |speed| rms(&steady(Params { tires: Tires { speed, rolling, ..Tires::default() }, ..quiet() }));
        assert!(at(0.0) < 1e-6);
        assert!(at(15.0) > 2.0 * at(3.0), "{rolling:?}");
    }
}

#[test]
fn sliding_comes_in_with_slip_and_is_heard_over_a_pulling_engine() {
    for (index, rolling) in grounds(1.0).into_iter().enumerate() {
        let mut player = Player::settled(running(1.0, 5500.0, 1.0), RATE);
        let [gripping, warning, skidding] = [(0.0, 0.0), (0.45, 1.0), (1.0, 8.0)].map(|(amount, slip_speed)| {
            let tires = Tires { speed: 12.0, slip_speed, rolling, sliding: grounds(amount)[index], ..Tires::default() };
            let samples = player.play(Params { tires, ..running(1.0, 5500.0, 1.0) }, 1.2);
            level_in(&samples[9600..], [700.0..1200.0, 1400.0..6000.0, 1000.0..4000.0, 3000.0..9000.0][index].clone())
        });
        assert!(
            warning > 1.25 * gripping && skidding > 1.6 * warning,
            "{rolling:?}: {gripping}, {warning}, {skidding}"
        );
    }
}

#[test]
fn pavement_squeals_gravel_scrabbles_and_snow_hisses() {
    let skid = |sliding| steady(Params { tires: Tires { slip_speed: 5.0, sliding, ..Tires::default() }, ..quiet() });
    let [pavement, gravel, _, snow] = grounds(1.0).map(skid);
    let tone = |samples: &[f32]| level_in(samples, 850.0..1100.0) / rms(samples);
    assert!(tone(&pavement) > 0.7 && tone(&gravel) < 0.35 && tone(&snow) < 0.35);
    assert!(peak(&gravel) / rms(&gravel) > 1.3 * peak(&snow) / rms(&snow), "stones are heard one by one");
    assert!(centroid(&snow) > 1.5 * centroid(&gravel));
}

#[test]
fn wind_grows_with_the_square_of_speed() {
    let at = |air_speed| rms(&steady(Params { air_speed, ..quiet() }));
    assert!((3.0..5.0).contains(&(at(20.0) / at(10.0))));
}

#[test]
fn water_splashes_and_then_churns() {
    let mut player = Player::settled(quiet(), RATE);
    let samples = player.play(Params { water: 0.7, ..quiet() }, 3.0);
    let (splash, churn) = (rms(&samples[2400..14_400]), rms(&samples[96_000..]));
    assert!(churn > 0.03 && splash > 1.5 * churn, "{splash}, {churn}");
}

#[test]
fn rain_grows_with_its_intensity_drums_lower_in_a_cabin_and_hisses_under_tires() {
    let rain = |rain, cabin| steady(Params { rain, cabin, ..quiet() });
    assert!(rms(&rain(0.2, 0.0)) > 1e-3 && rms(&rain(1.0, 0.0)) > 3.0 * rms(&rain(0.2, 0.0)));
    assert!(centroid(&rain(0.6, 1.0)) < 0.7 * centroid(&rain(0.6, 0.0)));
    let hiss = steady(Params { hiss: 1.0, ..quiet() });
    assert!(rms(&hiss) > 0.02 && centroid(&hiss) > 2000.0 && peak(&hiss) < 0.5);
}
