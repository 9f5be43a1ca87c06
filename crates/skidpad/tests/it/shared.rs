//! `skidpad hub` and `skidpad join`, as separate processes on loopback.

#![cfg(feature = "network")]

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Map, Value};

use crate::Desk;

const PATIENCE: Duration = Duration::from_secs(120);

/// It is killed when dropped.
struct Process {
    child: Child,
    /// Of standard error.
    lines: Receiver<String>,
}

impl Process {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut child = desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), errors) = (mpsc::channel(), BufReader::new(child.stderr.take().unwrap()));
        std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// With its address.
    fn hub(desk: &Desk, arguments: &str) -> (Self, String) {
        let mut hub = Self::start(desk, &format!("hub free --port 0 --zenoh-port 0 --no-open {arguments}"));
        let mut lines = BufReader::new(hub.child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line.split_once("skidpad join ")?.1.split(' ').next()?.to_owned()));
        let address = address.unwrap_or_else(|| panic!("{:?}", Vec::from_iter(&hub.lines)));
        (hub, address)
    }

    #[track_caller]
    fn says(&self, words: &str) {
        let mut lines = Vec::<String>::new();
        while lines.last().is_none_or(|line| !line.contains(words)) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else { panic!("no `{words}` in {lines:?}") };
            lines.push(line);
        }
    }

    /// Its exit status and standard output.
    fn end(&mut self) -> (Option<i32>, String) {
        let start = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < 8 * PATIENCE, "it hangs");
            std::thread::sleep(Duration::from_millis(20));
        }
        let mut output = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        (self.child.wait().unwrap().code(), output)
    }

    fn json(&mut self) -> Value {
        let (status, output) = self.end();
        assert_eq!(status, Some(0), "{:?}", Vec::from_iter(&self.lines));
        serde_json::from_str(&output).unwrap()
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        crate::killed::signal(&self.child, name);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

/// Each process joins only after the one before it has. Agents 2 and 9 run into each other, and the rest take slots.
fn sixteen(desk: &Desk, processes: &[Vec<u32>]) -> Map<String, Value> {
    let (hub, address) = Process::hub(desk, "--lockstep --agents 16 --duration 2 --timeout 200 --vehicle sedan");
    let agent = |number: &u32| {
        let changes: &[&str] = match number {
            2 => &["start.x=50", "start.speed=12"],
            9 => &["start.x=80", "start.y=0.5", "start.heading=3.1", "start.speed=14", "vehicle=suv"],
            4 => &["vehicle=pedestrian"],
            5 => &["vehicle=bicycle", "start.speed=4"],
            _ => &["inputs=go.csv"],
        };
        format!("--name a{number} {}", changes.iter().map(|it| format!("--set a{number}/{it} ")).collect::<String>())
    };
    let join = |numbers: &Vec<u32>| {
        let process =
            Process::start(desk, &format!("join {address} --json {}", numbers.iter().map(agent).collect::<String>()));
        hub.says("joined");
        process
    };
    let mut joined = Vec::from_iter(processes.iter().map(join));
    joined.iter_mut().flat_map(|process| process.json()["agents"].as_object().unwrap().clone()).collect()
}

#[test]
fn sixteen_agents_in_lockstep_have_the_same_digests_in_one_process_or_four_in_any_order() {
    let desk = Desk::new();
    desk.write("go.csv", "time,throttle\n0,0.3\n");
    let one = sixteen(&desk, &[(0..16).collect()]);
    let crashed = Vec::from_iter(one.iter().filter(|(_, report)| report["cause"] == "collision").map(|(name, _)| name));
    assert_eq!((one.len(), crashed), (16, vec![&"a2".to_owned(), &"a9".to_owned()]));
    assert!(one.values().all(|report| report["time"] == 2.0) && one["a0"]["digest"] != one["a1"]["digest"]);

    let quarters = Vec::from_iter((0..4).map(|first| Vec::from_iter(4 * first..4 * first + 4)));
    let mixed = Vec::from_iter([2, 0, 3, 1].map(|first| Vec::from_iter((first..16).step_by(4).rev())));
    for processes in [quarters, mixed] {
        let four = sixteen(&desk, &processes);
        one.iter().for_each(|(name, report)| assert_eq!(four[name], *report, "{name} in {processes:?}"));
    }
}

#[test]
#[cfg(unix)]
fn a_killed_and_a_paused_process_are_named_and_dropped_and_both_can_rejoin() {
    for pace in ["--lockstep --agents 3", "--agents 3"] {
        let desk = Desk::new();
        let (mut hub, address) = Process::hub(&desk, &format!("{pace} --timeout 3 --vehicle pedestrian"));
        let join = |name: &str| Process::start(&desk, &format!("join {address} --name {name} --json"));
        let [mut steady, killed, paused] = ["steady", "killed", "paused"].map(join);
        hub.says("began");
        paused.signal("STOP");
        drop(killed);
        hub.says("dropped: killed (its connection was lost)");
        hub.says("dropped: paused (it was silent for 3 s)");
        paused.signal("CONT");
        hub.says("rejoined: paused");
        paused.says("it has rejoined");

        // In lockstep it could not get anywhere unless the others went on too.
        let again = Process::start(&desk, &format!("join {address} --name killed --duration 0.3 --json")).json();
        hub.says("rejoined: killed");
        assert_eq!((&again["agents"]["killed"]["time"], steady.child.try_wait().unwrap()), (&0.3.into(), None));

        hub.child.kill().unwrap();
        steady.says("the hub is lost");
        assert_eq!(steady.end().0, Some(1));
    }
}

fn heartbeats(count: u64) {
    let desk = Desk::new();
    let rules = format!("--lockstep --agents 2 --heartbeat 1ms --duration {count}ms --timeout 30 --vehicle pedestrian");
    let (mut hub, address) = Process::hub(&desk, &rules);
    for mut process in ["a", "b"].map(|name| Process::start(&desk, &format!("join {address} --name {name} --json"))) {
        assert_eq!(process.json()["heartbeats"], count);
    }
    assert_eq!(hub.end().0, Some(0));
    assert!(hub.lines.iter().all(|line| !line.contains("dropped")));
}

#[test]
#[ignore = "it takes minutes unoptimized; the benchmark runs it too"]
fn a_hundred_thousand_heartbeats_pass_without_a_stall() {
    heartbeats(100_000);
}

#[test]
fn a_thousand_heartbeats_pass_and_the_hub_ends_with_them() {
    heartbeats(1000);
}

#[test]
fn a_client_gets_the_hubs_terrain_and_its_recordings_verify_without_the_hub() {
    let (hubs, own) = (Desk::new(), Desk::new());
    hubs.write("slope.asc", crate::slope());
    let (_hub, address) = Process::hub(&hubs, "--world slope.asc --lockstep --agents 2 --timeout 200");
    let starts = "--set start.heading=0 --set q-1/start.x=0 --set q-1/start.speed=8 --set q-2/start.x=5";
    let result =
        own.json(&format!("join {address} --name q --count 2 {starts} --duration 1.5 --out r.mcap --out r.csv"));
    assert_eq!(own.names(), ["r-q-1.csv", "r-q-1.mcap", "r-q-2.csv", "r-q-2.mcap"]);
    assert!(own.channel("r-q-2.csv", "z")[0] > 5.0 && *own.channel("r-q-2.csv", "x").last().unwrap() > 6.0);
    assert_eq!(own.json("replay r-q-2.mcap --verify")["digest"], result["agents"]["q-2"]["digest"]);
}

#[test]
fn agents_with_the_same_start_are_set_around_it() {
    let desk = Desk::new();
    let (_hub, address) = Process::hub(&desk, "--lockstep --agents 3 --timeout 200");
    desk.json(&format!("join {address} --name q --count 3 --set start.x=500 --duration 0.1 --out r.csv"));
    let places =
        [1, 2, 3].map(|number| ["x", "y"].map(|it| *desk.channel(&format!("r-q-{number}.csv"), it).last().unwrap()));
    for ([x, y], side) in places.into_iter().zip([0.0, 4.0, -4.0]) {
        assert!((x - 500.0).abs() < 0.5 && (y - side).abs() < 0.1, "{places:?}");
    }
}

#[test]
fn what_is_wrong_is_refused_with_its_reason() {
    let desk = Desk::new();
    let hub = |arguments: &str, words| desk.assert_refuses(&format!("hub free --no-open --port 0 {arguments}"), words);
    hub("--listen 0.0.0.0", &["--token"]);
    hub("--lockstep", &["--agents"]);
    hub("--heartbeat 10", &["10 ms"]);
    hub("--timeout 0", &["timeout"]);
    hub("--duration -1", &["duration"]);

    let (running, address) = Process::hub(&desk, "--token secret --timeout 200");
    hub(&format!("--zenoh-port {}", address.rsplit(':').next().unwrap()), &["--zenoh-port"]);
    let mut first = Process::start(&desk, &format!("join {address} --token secret --name first"));
    running.says("joined: first");
    let join = |arguments: &str, words| desk.assert_refuses(&format!("join {address} {arguments}"), words);
    join("", &["needs its token"]);
    join("--token guess", &["token is wrong"]);
    join("--token secret --name first", &["`first` already"]);
    join("--token secret --set world.slope=0.1", &["on the hub"]);
    join("--token secret --vehicle sedn", &["sedan"]);
    join("--name a --set b/start.x=1", &["no agent `b`"]);
    desk.assert_refuses("join 127.0.0.1:port", &["HOST:PORT"]);
    assert_eq!(first.child.try_wait().unwrap(), None);
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_join_with_a_recording_that_verifies() {
    let desk = Desk::new();
    let (_hub, address) = Process::hub(&desk, "--lockstep --agents 1 --timeout 200");
    let mut agent = Process::start(&desk, &format!("join {address} --name ann --out a.mcap --out a.csv"));
    assert!(crate::killed::grows_to(&desk, "a.csv", 20_000));
    agent.signal("INT");
    agent.says("so far is in a.mcap");
    assert_eq!(agent.end().0, None);
    assert_eq!(desk.json("replay a.mcap --verify")["time"].as_f64(), desk.channel("a.csv", "time").pop());
}
