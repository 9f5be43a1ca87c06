use crate::measure::*;
use crate::*;
use skidpad_sound::{Passer, Placed, Street, Walker};

fn in_the_street(fill: impl Fn(&mut Street)) -> Params {
    let mut params = quiet();
    fill(&mut params.street);
    params
}

#[test]
fn each_road_user_is_heard_on_its_side() {
    let voices: [fn(&mut Street, Placed); 4] = [
        |street, placed| street.vehicles[5] = Passer { placed, speed: 12.0, doppler: 1.0 },
        |street, placed| street.murmur = placed,
        |street, placed| street.walkers[1] = Walker { placed, steps: 2.0 },
        |street, placed| street.bicycle = Passer { placed, speed: 6.0, doppler: 1.0 },
    ];
    for (index, voice) in voices.into_iter().enumerate() {
        for pan in [-1.0, 1.0] {
            let params = in_the_street(|street| voice(street, Placed { level: 1.0, pan, behind: 0.0 }));
            let [left, right] = Player::new(RATE).stereo(params, 1.2).map(|ear| rms(&ear));
            let (near, far) = if pan < 0.0 { (left, right) } else { (right, left) };
            assert!(near > 0.003 && near > 3.0 * far, "voice {index} at {pan}: {left}, {right}");
        }
    }
}

#[test]
fn footsteps_come_at_their_rate() {
    let walker = Walker { placed: Placed { level: 1.0, pan: 0.0, behind: 0.0 }, steps: 2.0 };
    let samples = Player::new(RATE).play(in_the_street(|street| street.walkers[0] = walker), 4.25);
    let loud = Vec::from_iter(samples.chunks(2400).map(|chunk| peak(chunk) > 0.3 * peak(&samples)));
    assert_eq!(loud.windows(2).filter(|pair| pair == &[false, true]).count(), 8);
}

#[test]
fn a_truck_is_deeper_and_louder_than_a_car() {
    let passer = Passer { placed: Placed { level: 0.5, pan: 0.0, behind: 0.0 }, speed: 12.0, doppler: 1.0 };
    let [car, truck] = [0.0, 1.0].map(|bulk| steady(in_the_street(|it| (it.vehicles[0], it.bulk[0]) = (passer, bulk))));
    assert!(rms(&truck) > 1.2 * rms(&car), "{} and {}", rms(&car), rms(&truck));
    assert!(pitch(&truck, RATE) < 0.8 * pitch(&car, RATE), "{} and {} Hz", pitch(&car, RATE), pitch(&truck, RATE));
}

#[test]
fn the_wind_of_a_passing_car_grows_with_its_speed_after_its_tires_have_stopped_growing() {
    let placed = Placed { level: 0.5, pan: 0.0, behind: 0.0 };
    let [quick, racing] = [25.0, 40.0].map(|speed| {
        let samples = steady(in_the_street(|it| it.vehicles[0] = Passer { placed, speed, doppler: 1.0 }));
        level_in(&samples, 2000.0..5000.0)
    });
    assert!(racing > 1.5 * quick, "{quick} and {racing}");
}
