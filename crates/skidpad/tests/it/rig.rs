//! `--rig`. A busy machine is late by far more than the usual timeout, so these rigs are more patient; the times are
//! held to the millisecond in the `rig` crate's tests, and measured by the benchmark.

mod bench;

use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Desk, slope};
use bench::{Page, Port, Station, Wheel, pack, unpack, until};

const PATIENT: &str = "--set rig.safety.timeout=1 --set rig.safety.ramp_in=0.1";

fn frame(message: &Value) -> Value {
    serde_json::from_str(message["frame"].as_str().unwrap()).unwrap()
}

fn run(page: &mut Page) {
    page.send(json!({ "type": "run", "running": true }));
}

#[test]
fn rigs_are_listed_shown_checked_and_refused() {
    let desk = Desk::new();
    for item in desk.json("list").as_array().unwrap().iter().filter(|item| item["kind"] == "rig") {
        desk.write("mine.toml", desk.output(&format!("show rig/{}", item["name"].as_str().unwrap())));
        assert_eq!(desk.json("check mine.toml")["kind"], "rig");
    }
    desk.write("mine.toml", "base = 'wheel'\n[force_feedback]\ngian = 1");
    desk.assert_refuses("check mine.toml", &["mine.toml:3", "did you mean `gain`"]);
    desk.assert_refuses("drive --rig weel", &["did you mean `wheel`"]);
    desk.assert_refuses("drive free --port 0 --set rig.udp.listen=0.0.0.0:7544", &["udp.token"]);
    desk.write("abs.toml", "[hil]\nsend_to = 7546\nreads = ['sped']\nwrites = ['wheel.fx.brake_torque']");
    desk.assert_refuses("run free --rig abs.toml", &["abs.toml:3", "did you mean `speed`"]);
    desk.assert_refuses("run free --rig abs.toml --set rig.hil.reads=[]", &["abs.toml:4", "no wheel `fx`"]);
}

#[test]
fn the_steering_torque_reaches_sdl_as_a_constant_force_that_expires() {
    let desk = Desk::new();
    let mut wheel = Wheel::build(&desk);
    let arguments = format!("--vehicle sedan --set start.speed=20 --rig wheel {PATIENT}");
    let station = Station::start(&desk, &arguments, Some(&wheel));
    let mut page = station.page("");
    wheel.set(true, 0, [0.0, 1.0, 1.0]);
    page.expect("/force/device", json!("Fake Wheel"));
    wheel.level();
    // SDL_haptic.h: SDL_HAPTIC_CONSTANT, along SDL_HAPTIC_STEERING_AXIS, for 50 ms, and nothing else.
    let mut effect = [0; 72];
    (effect[0], effect[4], effect[8], effect[20]) = (1, 3, 1, 50);
    assert_eq!((&wheel.calls[&'C'][..], &wheel.calls[&'A'][..]), (&effect[..], &[0; 4][..]));

    // This wheel's axis falls to the left, and its motor's positive force turns it right.
    page.send(json!({ "type": "command", "command": { "type": "pause", "paused": true } }));
    run(&mut page);
    page.expect("/rest", json!("paused"));
    page.ask(json!({ "type": "check_direction" }));
    until("the check ends", || {
        let pushed = wheel.level();
        wheel.set(true, 0, [0.1 * pushed, 1.0, 1.0]);
        page.poll();
        assert_ne!(page.status["force"]["direction"], "failed");
        (page.status["force"]["direction"] == "inverted").then_some(())
    });
    let mut mapping = page.status["mapping"].clone();
    mapping["throttle"] = json!({ "device": "Fake", "axis": 1, "rest": 1, "full": -1 });
    mapping["buttons"] =
        json!({ "stop": { "device": "Fake", "button": 0 }, "camera": { "device": "Fake", "button": 1 } });
    page.ask(json!({ "type": "map", "mapping": mapping }));
    page.ask(json!({ "type": "gain", "gain": 0.75 }));
    page.expect("/mapping/throttle/axis", json!(1));
    page.send(json!({ "type": "command", "command": { "type": "pause", "paused": false } }));

    let left = [-0.04, 0.6, 1.0];
    let steady = |page: &mut Page, wheel: &mut Wheel| {
        until("the level is the torque by the gain, over the strength", || {
            wheel.set(true, 0, left);
            let (status, level) = (page.next("status")["status"].take(), wheel.level());
            let torque = status["force"]["torque"].as_f64().unwrap();
            (torque < -1.0 && (level + torque * 0.75 / 5.0).abs() < 0.005).then_some(())
        })
    };
    steady(&mut page, &mut wheel);
    effect[30..32].copy_from_slice(&wheel.calls[&'U'][30..32]);
    assert_eq!((&wheel.calls[&'U'][..], &wheel.calls[&'R'][..]), (&effect[..], &[1, 0, 0, 0][..]));
    assert!(frame(&page.next("frame"))["vehicles"][0]["controls"]["steer"].as_f64().unwrap() > 0.0);
    wheel.set(true, 2, left);
    assert_eq!(page.next("pressed")["action"], "camera");

    let slack = |wheel: &mut Wheel| {
        until("the force ends", || {
            std::thread::sleep(Duration::from_millis(1));
            (wheel.level() == 0.0).then_some(())
        })
    };
    wheel.set(true, 1, left);
    page.expect("/rest", json!("stopped"));
    slack(&mut wheel);
    wheel.set(true, 0, left);
    page.expect("/devices/0/buttons/0", json!(false));
    assert_eq!(page.status["rest"], "stopped");
    page.ask(json!({ "type": "arm" }));
    steady(&mut page, &mut wheel);
    // The page freezes.
    slack(&mut wheel);
    steady(&mut page, &mut wheel);
    wheel.set(false, 0, left);
    page.expect("/rest", json!("input"));
    until("the motor is stopped and closed, and then its joystick", || {
        page.poll();
        wheel.level();
        wheel.order.ends_with("SHJ").then_some(())
    });

    drop(station);
    let station = Station::start(&desk, &arguments, Some(&wheel));
    let mut page = station.page("");
    page.expect("/force/gain", json!(0.75));
    assert_eq!(
        (&page.status["force"]["direction"], &page.status["mapping"]["throttle"]["axis"]),
        (&json!("inverted"), &json!(1))
    );
    let mut swapped = page.status["mapping"].clone();
    swapped["steer"]["full"] = json!(1);
    page.ask(json!({ "type": "map", "mapping": swapped }));
    page.expect("/force/direction", json!("unchecked"));
}

#[test]
fn one_page_leads_and_all_get_the_same_frames_and_rides() {
    let desk = Desk::new();
    let station = Station::start(&desk, "--rig wheel", None);
    let (mut left, mut lead) = (station.page("left"), station.page(""));
    lead.expect("/screens", json!(["left"]));
    assert!(lead.status["problems"][0].as_str().unwrap().contains("need SDL3"));

    let press = |name: &str| json!({ "type": "command", "command": { "type": "input", "input": { name: 1 } } });
    lead.send(press("forward"));
    left.send(press("brake_front"));
    run(&mut left);
    left.ask(json!({ "type": "stop" }));
    lead.expect("/rest", json!("stopped"));
    lead.send(json!({ "type": "step", "ticks": 1500 }));
    let stepped = lead.next("stepped");
    assert_eq!(left.next("stepped"), stepped);
    assert!(frame(&stepped)["tick"] == 1500.0 && frame(&stepped)["vehicles"][0]["speed"].as_f64().unwrap() > 1.0);
    run(&mut lead);
    assert_eq!(left.next("frame"), lead.next("frame"));

    drop(lead);
    left.expect("/screens", json!(["left"]));
    let mut other = station.page("");
    other.send(json!({ "type": "log" }));
    let log: Value = serde_json::from_str(other.next("log")["log"]["commands"].as_str().unwrap()).unwrap();
    let held = Vec::from_iter(log.as_array().unwrap().iter().map(|it| it["command"]["input"]["forward"].as_f64()));
    assert_eq!(held, [Some(1.0), Some(0.0)], "the key of a page that has gone is let go");

    desk.write("hill.asc", slope());
    let open = json!({ "type": "open", "setup": { "scenario": "free", "world": "hill.asc" } });
    other.send(open.clone());
    assert_eq!(other.next("refused")["error"]["needs"], "hill.asc", "a page cannot make it read the disk");
    // "ncols 2 nrows 2 cellsize 50 0 0 0 0", a line each.
    other.send(
        json!({ "type": "upload", "name": "hill.asc", "part": "bmNvbHMgMgpucm93cyAyCmNlbGxzaXplIDUwCjAgMAowIDAK" }),
    );
    other.send(open);
    assert_eq!(other.next("opened")["scene"]["world"], "hill.asc");
    left.next("reopened");
    assert_eq!(station.page("left").opened["rig"]["added"], json!(["hill.asc"]));
}

#[test]
fn a_home_built_handlebar_steers_by_torque_and_is_told_its_angle() {
    let (desk, mut port, free) = (Desk::new(), Port::open(), Port::open().address());
    port.peer = Some(free);
    desk.write(
        "bike.toml",
        format!("[udp]\nlisten = '{free}'\nsend_to = '{}'\ntoken = 'sesame'\nrate = 100", port.address()),
    );
    let station =
        Station::start(&desk, &format!("--vehicle motorcycle --set start.speed=20 --rig bike.toml {PATIENT}"), None);
    let mut page = station.page("");
    let controls = pack(1, 0, &[1.0, f32::NAN, 0.125, 0.0, 0.0]);
    port.send(&controls);
    page.expect("/problems", json!(["a UDP message of controls was ignored: it does not end in the token"]));
    run(&mut page);
    let feel = until("the handlebar is live", || {
        port.send(&[&controls[..], b"sesame"].concat());
        page.next("frame");
        port.take()
            .iter()
            .map(|bytes| unpack(bytes))
            .find(|(_, _, values)| values[..2] == [0.0, 1.0] && values[2] == -1.0)
    });
    assert!(feel.0 == 2 && feel.2.len() == 9 && feel.2[3] != 0.0, "{feel:?}");
    assert_eq!(frame(&page.next("frame"))["vehicles"][0]["controls"]["throttle"], 0.125);
    page.expect("/rest", json!("input"));
    assert_eq!((&page.status["levers"], &page.status["missing"]), (&Value::Null, &json!(["UDP controls"])));
}

/// Runs it while `controller` answers the questions that come to `port`, and gives its output.
fn in_the_loop(
    desk: &Desk,
    arguments: &str,
    port: &mut Port,
    mut controller: impl FnMut(u32, &[f32]) -> Option<f32>,
) -> (Value, String) {
    let hil =
        format!("[hil]\nsend_to = '{}'\nreads = ['time', 'speed']\nwrites = ['wheel.rl.drive_torque']", port.address());
    desk.write("hil.toml", hil);
    let mut command = desk.command(&format!("run free --vehicle reference-car --rig hil.toml --json {arguments}"));
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    port.peer = None;
    until("the run ends", || {
        for (kind, tick, values) in port.take().iter().map(|bytes| unpack(bytes)) {
            assert!(kind == 3 && (values[0] - tick as f32 / 1e3).abs() < 1e-6);
            controller(tick, &values).into_iter().for_each(|torque| port.send(&pack(4, tick, &[torque])));
        }
        std::thread::sleep(Duration::from_micros(200));
        process.try_wait().unwrap()
    });
    let output = process.wait_with_output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap_or_default(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn lockstep_survives_lost_messages_and_its_recording_verifies() {
    let (desk, mut port) = (Desk::new(), Port::open());
    let arguments = "--duration 1 --set rig.hil.lockstep=true --set rig.hil.rate=100 --out a.mcap";
    let law = |values: &[f32]| 800.0 - 400.0 * values[1];
    let (first, _) = in_the_loop(&desk, arguments, &mut port, |_, values| Some(law(values)));
    assert_eq!(desk.json("replay a.mcap --verify")["digest"], first["digest"]);
    assert_ne!(desk.json("run free --vehicle reference-car --duration 1")["digest"], first["digest"]);
    let mut lost = vec![0, 20, 500];
    let lossy = |tick, values: &[f32]| lost.extract_if(.., |it| *it == tick).next().is_none().then(|| law(values));
    assert_eq!(in_the_loop(&desk, arguments, &mut port, lossy).0["digest"], first["digest"]);

    let (result, message) =
        in_the_loop(&desk, &format!("{arguments} --set rig.hil.timeout=0.2"), &mut port, |_, _| None);
    assert!(result.is_null() && message.contains("does not answer"), "{message}");
}

#[test]
fn in_real_time_a_silent_controller_loses_its_hold() {
    let (desk, mut port, mut answers) = (Desk::new(), Port::open(), 0);
    let controller = |_, _: &[f32]| {
        answers += 1;
        (answers < 20).then_some(900.0)
    };
    let start = std::time::Instant::now();
    let (_, message) = in_the_loop(&desk, "--duration 2 --set rig.hil.timeout=0.5 --out a.csv", &mut port, controller);
    assert!(start.elapsed() >= Duration::from_secs(2), "it keeps to the clock");
    let gains = desk.channel("a.csv", "long_acc");
    assert!(gains.iter().any(|&it| it > 1.0) && gains[gains.len() - 1] < 0.5, "{gains:?}");
    assert!(message.contains("has its inputs back"), "{message}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_brings_the_platform_home_before_the_program_ends() {
    let (desk, mut port) = (Desk::new(), Port::open());
    desk.write("turn.csv", "time,speed,steer\n0,12,0.2\n600,12,0.2");
    desk.write("seat.toml", format!("safety.timeout = 1\n[motion]\nplatform = 'seat'\nsend_to = '{}'", port.address()));
    let mut command = desk.command("run free --vehicle sedan --set start.speed=12 --inputs turn.csv --rig seat.toml");
    let (mut process, mut roll) = (command.stderr(Stdio::null()).spawn().unwrap(), 0.0_f32);
    let mut follow = || {
        std::thread::sleep(Duration::from_millis(5));
        roll = port.take().last().map_or(roll, |bytes| unpack(bytes).2[4]);
        roll.abs()
    };
    let has_tilted = (0..12_000).any(|_| follow() > 0.02);
    crate::killed::signal(&process, "INT");
    let status = until("it ends", || {
        follow();
        process.try_wait().unwrap()
    });
    assert!(
        has_tilted && follow() < 1e-3 && std::os::unix::process::ExitStatusExt::signal(&status) == Some(2),
        "{status}"
    );
}
