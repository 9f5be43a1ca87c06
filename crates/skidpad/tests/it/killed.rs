//! Work that is killed, interrupted, or runs out of disk.

#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Desk;

const ENDLESS: &str = "run free --duration 80000 --set start.speed=5";
const EARLIER: &str = "an earlier file";
const MCAP_END: &[u8] = b"\x89MCAP0\r\n";

pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

/// Gives whether the file came to have so many bytes.
pub fn grows_to(desk: &Desk, name: &str, bytes: u64) -> bool {
    let (start, is_there) = (Instant::now(), || fs::metadata(desk.path(name)).is_ok_and(|it| it.len() >= bytes));
    while !is_there() && start.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(5));
    }
    is_there()
}

/// Sends it a signal once the file `growing` has so many bytes. Gives the signal that ended it, and its last words.
fn stop(desk: &Desk, arguments: &str, (growing, bytes): (&str, u64), name: &str) -> (Option<i32>, String) {
    let child = desk.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let has_grown = grows_to(desk, growing, bytes);
    signal(&child, name);
    let output = child.wait_with_output().unwrap();
    assert!(has_grown, "{:?}", desk.names());
    (output.status.signal(), String::from_utf8(output.stderr).unwrap())
}

/// No file may have over so many blocks, of 512 or 1024 bytes. Gives the message with which it fails.
#[track_caller]
fn run_out(desk: &Desk, blocks: u32, arguments: &str) -> String {
    let script = format!("ulimit -f {blocks} && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_skidpad")]).current_dir(desk.path("")).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains("File too large"), "{arguments}: {message}");
    message
}

/// The times of a CSV log's rows, each of which must be whole.
#[track_caller]
fn times(desk: &Desk, log: &str) -> Vec<f64> {
    let text = desk.read(log);
    let width = |line: &str| line.split(',').count();
    assert!(text.ends_with('\n') && text.lines().all(|line| Some(width(line)) == text.lines().next().map(width)));
    desk.channel(log, "time")
}

#[test]
fn a_killed_run_leaves_all_but_its_last_second_and_harms_no_file() {
    let desk = Desk::new();
    desk.write("a.csv", EARLIER);
    desk.write("a.partial.csv", EARLIER);
    let run = format!("{ENDLESS} --rate 10 --channels speed --out a.mcap --out a.csv --out a.html");
    assert_eq!(stop(&desk, &run, ("a.partial-2.csv", 1000), "KILL").0, Some(9));
    assert_eq!(desk.names(), ["a.csv", "a.mcap", "a.partial-2.csv", "a.partial.csv"]);
    assert_eq!([desk.read("a.csv"), desk.read("a.partial.csv")], [EARLIER; 2]);

    desk.output("replay a.mcap --channels speed --out b.csv");
    let [logged, recorded] = ["a.partial-2.csv", "b.csv"].map(|log| times(&desk, log).pop().unwrap());
    assert!(logged >= 2.0 && (logged - recorded).abs() <= 1.0, "{logged} s and {recorded} s");
    assert!(desk.read("a.partial-2.csv").lines().zip(desk.read("b.csv").lines()).all(|(a, b)| a == b));
}

#[test]
fn an_interrupted_run_closes_its_logs_and_says_where_they_are() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let desk = Desk::new();
        desk.write("a.mcap", EARLIER);
        let run = format!("{ENDLESS} --out a.mcap --out a.csv --out a.html");
        let (signal, message) = stop(&desk, &run, ("a.csv", 100_000), name);
        assert!(signal == Some(number) && message.contains("in a.partial.mcap; a.mcap is as it was"), "{message}");
        assert_eq!(desk.names(), ["a.csv", "a.html", "a.mcap", "a.partial.mcap"]);
        assert!(desk.read("a.mcap") == EARLIER && desk.read("a.html").contains("cut off after"));
        assert!(fs::read(desk.path("a.partial.mcap")).unwrap().ends_with(MCAP_END), "other tools need its summary");
        desk.output("replay a.partial.mcap --out b.csv");
        assert!(desk.read("a.csv") == desk.read("b.csv") && times(&desk, "a.csv").len() > 100);
    }
}

#[test]
fn a_run_that_fills_the_disk_keeps_what_fitted() {
    let desk = Desk::new();
    desk.write("a.mcap", EARLIER);
    let message = run_out(&desk, 2000, &format!("{ENDLESS} --out a.mcap"));
    assert!(message.contains("in a.partial.mcap") && desk.read("a.mcap") == EARLIER, "{message}");
    assert!(desk.json("check a.partial.mcap")["duration"].as_f64().unwrap() > 3.0);

    assert!(run_out(&desk, 2000, &format!("{ENDLESS} --out a.csv")).contains("so far is in a.csv"));
    assert!(times(&desk, "a.csv").len() > 300);
    // One that never got to its first pose is of no use.
    run_out(&desk, 20, &format!("{ENDLESS} --out b.mcap"));
    assert_eq!(desk.names(), ["a.csv", "a.mcap", "a.partial.mcap"]);
}

#[test]
fn what_is_written_whole_leaves_no_trace_on_a_full_disk() {
    let desk = Desk::new();
    desk.output("run free --duration 0.1 --out a.mcap");
    ["a.csv", "a.html"].into_iter().for_each(|name| desk.write(name, EARLIER));
    for arguments in [
        "replay a.mcap --out a.csv --out new.csv",
        "replay a.mcap --out a.html",
        "motion a.mcap --out a.csv",
        "tire brush --out a.html",
        "sweep free --duration 0.1 --vary start.speed=1,2 --out a.csv --out new.html",
        "site new.html --single-file",
    ] {
        run_out(&desk, 0, arguments);
        assert_eq!(desk.names(), ["a.csv", "a.html", "a.mcap"], "{arguments}");
        assert_eq!([desk.read("a.csv"), desk.read("a.html")], [EARLIER; 2], "{arguments}");
    }
}

#[test]
fn an_interrupted_sweep_keeps_the_runs_that_were_done() {
    let desk = Desk::new();
    desk.write("a.csv", EARLIER);
    let mut command = desk.command("sweep free --vary duration=0.1,80000,80001 --jobs 1 --out a.csv");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let has_begun = lines.any(|line| line.contains("1/3 runs"));
    signal(&child, "INT");
    let is_told = lines.any(|line| line.contains("in a.partial.csv"));
    assert!(child.wait().unwrap().signal() == Some(2) && has_begun && is_told && desk.read("a.csv") == EARLIER);
    let table = desk.read("a.partial.csv");
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split(',').skip(1).take(2))));
    assert_eq!(rows, [["finished", ""], ["failed", "interrupted"], ["failed", "interrupted"]]);
}

#[test]
fn a_file_that_is_replaced_stays_private() {
    let desk = Desk::new();
    desk.write("a.csv", EARLIER);
    fs::set_permissions(desk.path("a.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    desk.output("run free --duration 0.1 --out a.csv");
    assert_eq!(fs::metadata(desk.path("a.csv")).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(times(&desk, "a.csv").len() == 11 && desk.names() == ["a.csv"]);
}
