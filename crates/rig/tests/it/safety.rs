//! Every output ramps in, keeps to its limits, and goes to rest.

use crate::load;
use skidpad_devices::{Feel, Rest};
use skidpad_motion::Sample;
use skidpad_rig::udp::{self, Kind};
use skidpad_rig::{Homemade, Mixed, Mixer, Outputs, Silences, Tick};
use skidpad_spec::Random;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

const WHEEL: &str = "[controls]\n[force_feedback]\ninvert = false\n";

/// Everything at its limit, in a hard turn.
fn hard() -> Tick {
    let (device, pedal_forces, haptics) = (Some([50.0, 4.0]), [500.0; 2], [1.0; 3]);
    let feel = Feel { torque: 50.0, angle: 1.0, device, pedal_forces, haptics, ..Feel::default() };
    let sample = Sample { specific_force: glam::dvec3(0.0, 5.0, 9.81), gravity: 9.81, ..Sample::default() };
    Tick { feel, wheel: Some(0.0), sample: Some(sample), lacks_input: false, reading: None }
}

fn pushes(mixed: &Mixed) -> bool {
    mixed.force != 0.0 || mixed.feel.iter().enumerate().any(|(index, &value)| index != 1 && value != 0.0)
}

#[test]
fn silence_of_the_page_the_physics_or_the_input_ends_all_force_within_100_ms() {
    let spec = load(WHEEL, &["rig.motion.platform=seat"]).unwrap().spec;
    for silent in [Rest::Page, Rest::Physics, Rest::Input] {
        let (mut mixer, mut homemade) = (Mixer::new(&spec), Homemade::new(&spec.udp, spec.safety.timeout));
        let roll = |mixer: &Mixer| mixer.cueing.as_ref().unwrap().pose().angles.x.abs();
        let full = (0..8000).fold(Mixed::default(), |_, _| mixer.step(&hard(), Silences::default(), 0.001));
        let (tilted, mut last_push) = (roll(&mixer), 0);
        assert!(full.force > 0.999 && full.feel[0] == 10.0 && tilted > 0.1, "{full:?}, {tilted}");
        homemade.receive(&udp::pack(Kind::Controls, 0, &[]), 0.0);

        // With no ticks to wake it, the thread goes on every 2 ms.
        for ms in (2..20_000).step_by(2) {
            let (now, before) = (f64::from(ms) / 1e3, roll(&mixer));
            let since = |which| if silent == which { now } else { 0.0 };
            let tick = Tick { lacks_input: homemade.levers(since(Rest::Input)).is_none(), ..hard() };
            let mixed = mixer.step(&tick, Silences { physics: since(Rest::Physics), page: since(Rest::Page) }, 0.002);
            last_push = if pushes(&mixed) { ms } else { last_push };
            if ms >= 100 {
                assert_eq!((mixed.rest, mixer.cueing.as_ref().unwrap().level()), (Some(silent), 0.0));
                assert!((roll(&mixer) - before).abs() / 0.002 < 0.2, "the platform returns gently");
            }
        }
        println!("{silent:?}: no force after {} ms", last_push + 2);
        assert!((60..98).contains(&last_push), "{silent:?}: {last_push} ms");
        assert!(mixer.is_home());
    }
}

#[test]
fn a_slow_page_can_be_given_longer_than_the_physics() {
    let mut mixer = Mixer::new(&load(WHEEL, &["rig.safety.page_timeout=250 ms"]).unwrap().spec);
    let rests = [(0.0, 0.2), (0.0, 0.3), (0.07, 0.0)]
        .map(|(physics, page)| mixer.step(&hard(), Silences { physics, page }, 0.001).rest);
    assert_eq!(rests, [None, Some(Rest::Page), Some(Rest::Physics)]);
}

#[test]
fn nothing_passes_its_size_or_rate_whatever_the_physics_says() {
    let (mut mixer, mut dice) = (Mixer::new(&load(WHEEL, &[]).unwrap().spec), Random(1));
    let (mut before, mut tick, mut live_for) = (Mixed::default(), hard(), 0.0);
    let limits = [10.0, 10_f64.to_radians(), 100.0, 100.0, 1.0, 1.0, 1.0];
    let rates = [500.0, 50_f64.to_radians(), 5000.0, 5000.0, 50.0, 50.0, 50.0];
    for _ in 0..200_000 {
        if dice.unit() < 0.05 {
            let mut wild = || [f64::NAN, f64::INFINITY, 1e9, -1e9, 3.0, -0.1][(dice.next_u64() % 6) as usize];
            let (device, pedal_forces, haptics) = (Some([wild(), 4.0]), [wild(), wild()], [wild(), wild(), wild()]);
            tick.feel = Feel { torque: wild(), angle: wild(), device, pedal_forces, haptics, ..tick.feel };
            tick.wheel = Some(dice.between(-8.0, 8.0));
            tick.feel.rest = (dice.unit() < 0.01).then_some(Rest::Crash);
            tick.feel.jumps += u32::from(dice.unit() < 0.002);
        }
        let elapsed = if dice.unit() < 0.001 { dice.between(0.0, 0.07) } else { dice.between(0.0, 0.002) };
        let now = mixer.step(&tick, Silences::default(), elapsed);
        live_for = if now.level > 0.0 { live_for + elapsed } else { 0.0 };
        assert!(now.level <= live_for + 1e-9, "it ramps in over a second");
        assert!(now.force.abs() <= 1.0 && (now.force - before.force).abs() <= 50.0 * elapsed + 1e-9);
        for index in 0..7 {
            assert!(now.feel[index].abs() <= limits[index], "{index}: {now:?}");
            assert!((now.feel[index] - before.feel[index]).abs() <= rates[index] * elapsed + 1e-9, "{index}");
        }
        before = now;
    }
}

#[test]
fn the_outputs_own_thread_outlives_the_physics_and_the_stop_holds() {
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    let address = listener.local_addr().unwrap();
    let rig = load(&format!("udp.send_to = '{address}'\nsafety = {{ timeout = 0.3, ramp_in = 0.1 }}"), &[]).unwrap();
    let outputs = Outputs::start(&rig, false).unwrap();
    let until = |is_fed: bool, state: f32, torque: f32| {
        let (deadline, mut buffer) = (Instant::now() + Duration::from_secs(20), [0; 100]);
        loop {
            if is_fed {
                outputs.board().feed(hard());
            }
            let length = match listener.recv(&mut buffer) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
                received => received.unwrap(),
            };
            let (_, values) = udp::unpack(Kind::Feel, &buffer[..length], "").unwrap();
            if (values[0], values[2]) == (state, torque) {
                return;
            }
            assert!(Instant::now() < deadline, "{values:?}");
        }
    };
    until(true, 0.0, 10.0);
    until(false, 8.0, 0.0);
    until(true, 0.0, 10.0);
    outputs.board().set_stopped(true);
    (0..100).for_each(|_| until(true, 1.0, 0.0));
    outputs.board().set_stopped(false);
    until(true, 0.0, 10.0);
}
