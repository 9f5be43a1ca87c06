//! `skidpad motion`, `skidpad study`, and every output of a rig under a violent driver.

use skidpad_drive::{Command, Input, Setup};
use skidpad_host::files;
use skidpad_motion::{CHANNELS, Sample};
use skidpad_rig::{Mixer, Rig, Silences, Tick};
use skidpad_spec::Random;

use crate::Desk;

const DT: f64 = 1e-3;

/// Each output's present value, its limit and its largest rate.
fn outputs(mixer: &mut Mixer, rig: &Rig, tick: &Tick, rest: &mut Option<[f64; 6]>) -> Vec<[f64; 3]> {
    let mixed = mixer.step(tick, Silences::default(), DT);
    let (cueing, motion, udp) = (mixer.cueing.as_ref().unwrap(), rig.spec.motion.as_ref().unwrap(), &rig.spec.udp);
    let axes = cueing.pose().to_array().into_iter().chain([cueing.steer()]).zip(motion.limits());
    let mut all = Vec::from_iter(axes.map(|(value, limits)| [value, limits.travel, limits.rate]));
    if let Some(legs) = cueing.legs() {
        let legs = legs.into_iter().zip(*rest.get_or_insert(legs));
        all.extend(legs.map(|(leg, rest)| [leg - rest, 0.5 * motion.hexapod.stroke, motion.hexapod.speed]));
    }
    let [torque, angle, accelerator, brake, ..] = mixed.feel;
    let forces = [[mixed.force, 1.0], [torque, udp.max_torque], [accelerator.max(brake), udp.max_pedal_force]];
    all.extend(forces.map(|[value, limit]| [value, limit, limit / 0.01]));
    all.extend([[angle, udp.max_angle, udp.max_angle_rate], [cueing.shake(), 1.0, std::f64::consts::TAU * 80.0]]);
    all
}

#[test]
fn no_output_passes_its_limits_in_ten_violent_minutes_with_crashes_and_rewinds() {
    let set = ["safety.armed=true", "force_feedback.gain=2", "force_feedback.invert=false", "controls.range=3"];
    let set = set.map(|it| format!("rig.{it}"));
    let rigs =
        ["hexapod", "mock-up", "yaw-chair"].map(|it| Rig::load(&skidpad_content::files(), Some(it), &set).unwrap());
    let mut mixers = rigs.each_ref().map(|rig| (Mixer::new(&rig.spec), None, Vec::new(), 0.0_f64));
    let ride = |world: Option<&str>| {
        let (mut drive, _) =
            files::start(&Setup { person: true, world: world.map(Into::into), ..Setup::default() }).unwrap();
        drive.send(Command::Prefer { metric: true, debriefs: false });
        drive
    };
    // The valley shakes the quad, and asphalt rolls it.
    let (mut drive, mut crashes) = (ride(None), 0);
    let places = CHANNELS.map(|name| drive.channels().iter().position(|it| it.name == name).unwrap());
    let (mut random, mut live, mut rewinds) = (Random(3), 0, 0);
    for step in 0..600_000 {
        if step % 1900 == 0 {
            let (forward, steer) = (f64::from(random.unit() < 0.95), [-1.0, 0.0, 0.0, 1.0][random.below(4)]);
            drive.send(Command::Input {
                input: Input { analog: true, forward, back: 1.0 - forward, steer, ..Input::default() },
            });
            let held = random.unit() < 0.07;
            rewinds += u32::from(held);
            drive.send(Command::Rewind { held });
        }
        if step == 300_000 {
            crashes = std::mem::replace(&mut drive, ride(Some("flat"))).crashes();
        } else if step % 60_000 == 59_999 {
            drive.send(Command::Retry);
        }
        drive.advance(1).unwrap();
        let sample = Sample::of(places.map(|it| drive.channels()[it].read(drive.sim())), drive.stage().world.gravity());
        let mut tick = Tick { feel: drive.feel(), sample, wheel: Some(0.0), ..Tick::default() };
        tick.feel.device = Some([tick.feel.torque, 1.0]);
        live += u32::from(tick.feel.rest.is_none());
        for (rig, (mixer, rest, before, most_used)) in rigs.iter().zip(&mut mixers) {
            let now = outputs(mixer, rig, &tick, rest);
            for (index, (&[value, limit, rate], last)) in
                now.iter().zip(before.iter().map(|it: &[f64; 3]| it[0])).enumerate()
            {
                let is_within = value.abs() <= limit + 1e-9 && (value - last).abs() <= rate * DT + 1e-9;
                assert!(is_within, "{}, output {index} at step {step}: from {last} to {value}", rig.name);
            }
            *most_used = most_used.max(mixer.cueing.as_ref().unwrap().travel_used());
            *before = now;
        }
    }
    let (crashes, used) = (crashes + drive.crashes(), mixers.each_ref().map(|it| it.3));
    println!("{crashes} crashes, {rewinds} rewinds by hand, {live} live steps, travel used {used:?}");
    assert!(crashes >= 10 && rewinds >= 10 && live > 300_000 && used.iter().all(|it| *it > 0.9));
}

#[test]
fn a_logged_step_gives_the_reference_travel_and_a_recording_gives_what_its_log_does() {
    let desk = Desk::new();
    let rows = (0..800).map(|row| format!("{},{}\n", f64::from(row) / 100.0, u8::from(row > 0)));
    desk.write("step.csv", format!("time,imu.ax\n{}", String::from_iter(rows)));
    let plain = "--set rig.motion.washout.tilt.limit=0 --set rig.motion.washout.translation.scale=1";
    let surge = desk.json(&format!("motion step.csv {plain} --out cues.csv"))["peaks"]["surge"].as_f64().unwrap();
    assert!((surge - 0.0957).abs() < 5e-5, "{surge}");
    assert_eq!(desk.channel("cues.csv", "leg.6").len(), 800);

    desk.output("run step-steer --vehicle sedan --out run.csv --out run.mcap");
    let [logged, recorded] =
        ["csv", "mcap"].map(|it| desk.json(&format!("motion run.{it}"))["peaks"]["roll"].as_f64().unwrap());
    assert!(logged > 0.05 && (logged - recorded).abs() < 1e-4, "{logged} {recorded}");

    desk.assert_refuses("motion step.csv --rig wheel", &["[motion]"]);
    desk.assert_refuses("motion step.csv --out step.csv", &["was read"]);
    desk.assert_refuses("motion step.csv --set start.speed=1", &["`rig.`"]);
    desk.write("still.csv", "time,x\n0,1\n1,2\n");
    desk.assert_refuses("motion still.csv", &["imu.ax"]);
}

#[test]
fn studies_are_checked_before_anyone_takes_part() {
    let desk = Desk::new();
    assert_eq!(desk.json("check rider-warnings")["balanced_every"], 4);
    assert_eq!(
        ["brake-lights", "riding-feel"].map(|name| desk.json(&format!("check {name}"))["conditions"].clone()),
        [4, 7]
    );
    desk.write("mine.toml", desk.output("show steering-feel"));
    assert_eq!(desk.json("check mine.toml")["conditions"], 7);
    let small = "title = 'T'\nevery.scenario = 'free'\ncondition = [{ name = 'a' }, { name = 'b' }]";
    desk.write("small.toml", small);
    assert_eq!(desk.output("study small.toml --orders 2").trim(), "1: a, b\n2: b, a");
    desk.write("wrong.toml", small.replace("'b'", "'b', set.vehicle.tyre = 'brush'"));
    desk.assert_refuses("study wrong.toml --port 0", &["wrong.toml", "in `b`", "tyre"]);
    desk.write("results.csv", "mine");
    desk.assert_refuses("study small.toml --port 0 --out .", &["would be replaced"]);
    assert_eq!(desk.read("results.csv"), "mine");
}
