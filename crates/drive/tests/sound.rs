//! Simulated rides, rendered to samples and measured.

#[allow(dead_code, reason = "the synthesizer's own tests use the rest")]
#[path = "../../sound/tests/it/measure.rs"]
mod measure;

use measure::{level_in, peak, pitch, rms};
use skidpad_drive::recording::{Replay, Retake};
use skidpad_drive::{CameraMode, Command, Drive, Frame, Input, RewindPhase, Setup};
use skidpad_record::Recording;
use skidpad_sound::{CEILING, Params, Synth};

const RATE: f32 = 48_000.0;
/// Between frames, as in the page.
const TICKS: u32 = 25;

struct Listener {
    drive: Drive,
    synth: Synth,
}

/// A frame, and what is heard until the next.
struct Moment {
    frame: Frame,
    params: Params,
    ears: [Vec<f32>; 2],
}

impl Listener {
    fn new(scenario: &str, driver: Option<&str>, set: &[&str]) -> Self {
        let (scenario, driver) = (Some(scenario.to_owned()), driver.map(str::to_owned));
        let set = set.iter().map(|&it| it.to_owned()).collect();
        let setup = Setup { scenario, driver, set, person: true, ..Setup::default() };
        Self { drive: Drive::new(&setup, &skidpad_content::files()).unwrap(), synth: Synth::new(RATE) }
    }

    fn press(&mut self, input: Input) {
        self.drive.send(Command::Input { input });
    }

    fn next(&mut self) -> Moment {
        self.drive.advance(TICKS).unwrap();
        let frame = self.drive.frame();
        let params = params(&frame);
        let [mut left, mut right] = [(); 2].map(|()| vec![0.0; TICKS as usize * RATE as usize / 1000]);
        self.synth.set(params);
        self.synth.render(&mut left, &mut right);
        assert!(left.iter().chain(&right).all(|sample| sample.abs() <= CEILING));
        Moment { frame, params, ears: [left, right] }
    }

    fn hear(&mut self, seconds: f64) -> Vec<Moment> {
        (0..(seconds * 1000.0) as u32 / TICKS).map(|_| self.next()).collect()
    }

    /// All that comes before the first frame that `is_it`, which is within a minute.
    #[track_caller]
    fn until(&mut self, is_it: impl Fn(&Frame) -> bool) -> Vec<Moment> {
        let heard = Vec::from_iter((0..60_000 / TICKS).map(|_| self.next()).take_while(|it| !is_it(&it.frame)));
        assert!(is_it(&self.drive.frame()), "it did not happen");
        heard
    }
}

fn params(frame: &Frame) -> Params {
    Params::unpack(frame.sound.as_slice().try_into().unwrap())
}

fn ear<'a>(moments: impl IntoIterator<Item = &'a Moment>, side: usize) -> Vec<f32> {
    moments.into_iter().flat_map(|moment| moment.ears[side].iter().copied()).collect()
}

#[test]
fn the_pitch_is_that_of_the_simulated_engine() {
    let mut listener = Listener::new("free", None, &[]);
    let pitches = [0.0, 0.25, 1.0].map(|forward| {
        listener.press(Input { forward, ..Input::default() });
        listener.hear(4.0);
        let heard = listener.hear(0.6);
        let speed = heard.iter().map(|it| it.frame.vehicles[0].engine_speed).sum::<f64>() / heard.len() as f64;
        let (found, firing) = (pitch(&ear(&heard, 0), RATE), speed as f32 / (2.0 * std::f32::consts::TAU));
        assert!((found / firing - 1.0).abs() < 0.03, "{found} Hz from an engine that fires at {firing} Hz");
        found
    });
    assert!(pitches.is_sorted() && pitches[2] > 3.0 * pitches[0], "{pitches:?}");
}

#[test]
fn sliding_is_heard_before_a_skid_and_louder_in_it() {
    for (surface, band) in [("asphalt", 750.0..1150.0), ("gravel", 1400.0..6000.0), ("snow", 3000.0..9000.0)] {
        // The brake goes on a little harder each moment, until the wheels lock.
        let mut listener = Listener::new("free", None, &[&format!("world.surface={surface}"), "start.speed=18"]);
        listener.hear(1.2);
        let heard = Vec::from_iter((0..140).map(|step| {
            listener.press(Input { back: f64::from(step) / 100.0, ..Input::default() });
            listener.next()
        }));
        let level_while = |is_it: &dyn Fn(f64, f64) -> bool| {
            let most = |moment: &Moment| {
                let wheels = moment.frame.vehicles[0].wheels.iter();
                wheels.fold((0.0, 0.0), |most, it| (it.grip_used.max(most.0), it.slip_speed.max(most.1)))
            };
            let chosen = heard.iter().filter(|it| is_it(most(it).0, most(it).1 / it.frame.phone.speed));
            level_in(&ear(chosen, 0), band.clone())
        };
        let gripping = level_while(&|used, _| used < 0.6);
        let straining = level_while(&|used, slip| used > 0.8 && slip < 0.3);
        let skidding = level_while(&|_, slip| slip > 0.9);
        assert!(
            straining > 1.3 * gripping && skidding > 1.5 * straining,
            "{surface}: {gripping}, {straining}, {skidding}"
        );
    }
}

#[test]
fn a_crash_is_a_blow_then_a_rewind_then_slow_motion_and_a_pause_is_silent() {
    let mut listener = Listener::new("house-jump", Some("reckless"), &[]);
    let crash = listener.until(|frame| frame.rewind.as_ref().is_some_and(|it| it.phase == RewindPhase::Rewinding));
    let (ride, hit) = crash.split_at(crash.iter().position(|it| it.params.hull_blow > 0.5).expect("no blow"));
    assert!(peak(&ear(hit, 0)) > 0.6);
    assert!(ride.iter().all(|it| it.params.clatter_rate == 0.0) && hit.iter().any(|it| it.params.clatter_rate > 10.0));

    let rewind = listener.until(|frame| frame.debrief.is_some());
    assert!(rewind.iter().all(|it| it.params.time.rewind == 1.0));
    let debrief = ear(&listener.hear(2.0)[20..], 0);
    assert!(rms(&debrief) > 0.01 && level_in(&debrief, 4000.0..20_000.0) < 0.02 * rms(&debrief));

    listener.drive.send(Command::Pause { paused: true });
    assert_eq!(peak(&ear(&listener.hear(0.5)[10..], 0)), 0.0);
}

#[test]
fn a_car_that_passes_from_left_to_right_is_heard_so_and_a_pass_chimes() {
    let mut listener = Listener::new("road-crossing", Some("careful"), &[]);
    let heard = listener.until(|frame| frame.lesson.as_ref().is_some_and(|it| !it.stars.is_empty()));
    let while_panned = |side: f32| {
        let lean =
            |it: &Moment| it.params.passers.iter().map(|car| car.placed.level.powi(2) * car.placed.pan).sum::<f32>();
        let chosen = heard.iter().filter(|it| lean(it) * side > 0.08);
        let [left, right] = [0, 1].map(|side| ear(chosen.clone(), side));
        level_in(&left, 600.0..2000.0) / level_in(&right, 600.0..2000.0)
    };
    assert!(while_panned(-1.0) > 1.2 && while_panned(1.0) < 1.0 / 1.2, "{} {}", while_panned(-1.0), while_panned(1.0));
    assert_eq!(heard.last().unwrap().params.cues.badge, 0.0);
    assert!(listener.next().params.cues.badge > 0.0);
}

#[test]
fn a_recording_sounds_as_its_ride_did() {
    let mut listener = Listener::new("free", None, &["vehicle.engine.cylinders=4", "world.surface=gravel"]);
    listener.press(Input { forward: 0.5, ..Input::default() });
    let ridden = listener.hear(4.0).swap_remove(119).params;

    let (drive, files) = (&listener.drive, skidpad_content::files());
    let bytes =
        Retake { setup: drive.setup(), files: &files, log: drive.log(), end: drive.tick(), progress: &mut |_| () }
            .recording()
            .unwrap();
    let mut replay = Replay::new(&Recording::open("ride.mcap", &bytes).unwrap(), &files, None).unwrap();
    replay.advance(120 * TICKS);
    let played = params(&replay.frame().frame);
    assert_eq!((played.engine.cylinders, played.tires.rolling), (4.0, ridden.tires.rolling));
    assert!(played.tires.rolling.gravel > 0.9 && (played.engine.speed / ridden.engine.speed - 1.0).abs() < 0.01);
}

/// The sedan at 90 km/h with no assists, heard from outside.
fn sedan_on(surface: &str) -> Listener {
    let assists = ["vehicle.assist.abs=false", "vehicle.assist.stability=false"];
    let set = ["vehicle=sedan", "start.speed=25", &format!("world.surface={surface}"), assists[0], assists[1]];
    let mut listener = Listener::new("free", None, &set);
    listener.drive.send(Command::Camera { mode: CameraMode::Chase });
    listener.hear(1.5);
    listener
}

/// Of the last half second of a key press, with the level in the squeal's band.
fn pressed(surface: &str, input: Input) -> (Vec<f32>, f32) {
    let mut listener = sedan_on(surface);
    listener.press(input);
    let samples = ear(&listener.hear(1.6)[44..], 0);
    let level = level_in(&samples, 650.0..1600.0);
    (samples, level)
}

#[test]
fn a_car_s_tires_begin_to_squeal_near_their_limit() {
    let mut listener = sedan_on("asphalt");
    let heard = Vec::from_iter((0..240).map(|step| {
        listener.press(Input { analog: true, forward: 0.2, steer: f64::from(step) / 240.0, ..Input::default() });
        listener.next()
    }));
    let level_at = |used: std::ops::Range<f64>| {
        let most = |it: &Moment| it.frame.vehicles[0].wheels.iter().map(|wheel| wheel.grip_used).fold(0.0, f64::max);
        level_in(&ear(heard.iter().filter(|it| used.contains(&most(it))), 0), 650.0..1100.0)
    };
    let [straight, brisk, limit] = [0.0..0.3, 0.5..0.72, 0.95..2.0].map(level_at);
    assert!(brisk < 1.3 * straight && limit > 3.0 * straight, "{straight}, {brisk}, {limit}");
}

#[test]
fn locked_wheels_squeal_higher_than_a_turn_less_in_the_wet_and_not_on_snow_or_grass() {
    let (brake, turn) = (Input { back: 1.0, ..Input::default() }, Input { steer: 1.0, ..Input::default() });
    let ((locked, dry), (turning, _)) = (pressed("asphalt", brake), pressed("asphalt", turn));
    // A turn's second harmonic, at half its level, lies in the upper band too.
    let height = |samples: &[f32]| level_in(samples, 1100.0..1600.0) / level_in(samples, 650.0..1100.0);
    assert!(height(&locked) > 1.5 && height(&turning) < 1.0 / 1.5, "{}, {}", height(&locked), height(&turning));
    let (_, wet) = pressed("wet-asphalt", brake);
    assert!(wet < 0.6 * dry, "{wet} against {dry}");
    for surface in ["snow", "grass"] {
        let (samples, _) = pressed(surface, brake);
        assert!(level_in(&samples, 1100.0..1600.0) < 0.5 * rms(&samples), "a tone on {surface}");
    }
}

#[test]
fn a_cabin_muffles_only_the_view_from_inside() {
    let hiss_from = |mode| {
        let mut listener = sedan_on("gravel");
        listener.drive.send(Command::Camera { mode });
        level_in(&ear(&listener.hear(1.0)[10..], 0), 2000.0..8000.0)
    };
    assert!(hiss_from(CameraMode::Rider) < 0.4 * hiss_from(CameraMode::Chase));
}

#[test]
fn an_electric_car_whines_with_its_speed_and_has_no_starter() {
    let heard = |speed: &str| ear(&Listener::new("free", None, &["vehicle=reference-car", speed]).hear(0.6), 0);
    assert!(peak(&heard("start.speed=0")) < 1e-4);
    // At 20 m/s, its first tone is at 688 Hz.
    let moving = heard("start.speed=20");
    assert!(level_in(&moving, 660.0..715.0) > 1.3 * level_in(&moving, 740.0..795.0));
}
