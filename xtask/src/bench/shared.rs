//! A shared world on loopback: a hub and its clients, each a process.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Budget, Table};
use crate::project::step;

/// It is killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

fn start(program: &Path, arguments: &str, errors: Stdio) -> Result<Process> {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).env_remove("SKIDPAD_TOKEN").stdout(Stdio::piped()).stderr(errors);
    Ok(Process(command.spawn()?))
}

/// Each client's result; the seconds from the first marker to the last; and how often the hub named one slow or dropped.
fn session(program: &Path, rules: &str, clients: &[String]) -> Result<(Vec<Value>, f64, usize)> {
    let hub = format!("hub free --port 0 --zenoh-port 0 --no-open --vehicle sedan --set vehicle.model=14dof {rules}");
    let mut hub = start(program, &hub, Stdio::piped())?;
    let mut said = BufReader::new(hub.0.stdout.take().context("no pipe")?).lines().map_while(Result::ok);
    let address =
        said.find_map(|line| Some(line.split_once("skidpad join ")?.1.to_owned())).context("the hub did not start")?;
    let join = |own: &String| start(program, &format!("join {address} --json {own}"), Stdio::inherit());
    let mut clients = clients.iter().map(join).collect::<Result<Vec<_>>>()?;

    let mut events = BufReader::new(hub.0.stderr.take().context("no pipe")?).lines().map_while(Result::ok);
    events.find(|line| line == "began").context("the hub did not begin")?;
    let began = Instant::now();
    let result = |client: &mut Process| Ok(serde_json::from_reader(client.0.stdout.take().context("no pipe")?)?);
    let results = clients.iter_mut().map(result).collect::<Result<_>>()?;
    let seconds = began.elapsed().as_secs_f64();
    Ok((results, seconds, events.filter(|line| line.starts_with("slow") || line.starts_with("dropped")).count()))
}

fn total(results: &[Value], key: &str) -> f64 {
    results.iter().filter_map(|result| result[key].as_f64()).sum()
}

pub(super) fn measure(program: &Path, table: &mut Table) -> Result<()> {
    step("Timing a shared world");
    // All roll along in one block, so that each hears all 99 others.
    let fleet = Vec::from_iter((0..4).map(|process| format!("--name p{process} --count 25 --set start.speed=20")));
    let (results, seconds, _) = session(program, "--lockstep --agents 100 --duration 10", &fleet)?;
    ensure!(total(&results, "heartbeats") == 4000.0, "the 100 cars did not all run to the end");
    table.add("Lockstep over real time, 100 cars, 4 processes", 10.0 / seconds, "", Budget::AtLeast(1.0), "");
    let (results, _, late) = session(program, "--agents 100 --duration 10", &fleet)?;
    let note = format!("{late} named slow or dropped");
    table.add("Heartbeats skipped in real time, 100 cars", total(&results, "skipped"), "", Budget::AtMost(0.0), &note);

    let received = |near: u32, far: u32| -> Result<f64> {
        let mut clients = vec!["--name own".to_owned(), format!("--name near --count {near}")];
        clients.extend((far > 0).then(|| format!("--name far --count {far} --set start.x=5000")));
        let (results, ..) =
            session(program, &format!("--lockstep --agents {} --duration 5", 1 + near + far), &clients)?;
        Ok(total(&results[..1], "received") / 5e3)
    };
    let (few, fleet) = (received(9, 0)?, received(9, 90)?);
    table.add("To a client with 9 neighbors", few, "kB/s", Budget::AtMost(500.0), "");
    table.add("Added by 90 cars out of range", 100.0 * (fleet / few - 1.0), "%", Budget::AtMost(1.0), "");

    let pair = ["a", "b"].map(|name| format!("--name {name}"));
    let (results, seconds, late) = session(program, "--lockstep --agents 2 --duration 1000", &pair)?;
    ensure!(total(&results, "heartbeats") == 2e5, "the 100,000 heartbeats did not pass");
    let note = format!("{:.0} heartbeats a second", 1e5 / seconds);
    table.add("Stalls in 100,000 heartbeats, 2 processes", late as f64, "", Budget::AtMost(0.0), &note);
    Ok(())
}
