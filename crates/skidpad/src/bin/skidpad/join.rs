//! `skidpad join`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Map, json};
use skidpad_drive::{NO_DRIVER, Setup};
use skidpad_host::{AgentOptions, Error, Party, Result, interrupt};
use skidpad_spec::suggest;

use crate::args::JoinOptions;
use crate::print;

pub fn join(options: JoinOptions) -> Result<()> {
    let JoinOptions { address, name, count, vehicle, set, driving, rate, out, token, ros, json } = options;
    let (names, common) = (names(name, count), driving.of(Setup { vehicle, ..Setup::default() }));
    let agent = |name: &String| {
        let out = out.iter().map(|path| if names.len() > 1 { named(path, name) } else { path.clone() }).collect();
        Ok(AgentOptions { name: name.clone(), setup: own_setup(&common, name, &names, &set)?, out, rate })
    };
    let agents = names.iter().map(agent).collect::<Result<Vec<_>>>()?;
    let mut party = Party::over_zenoh(&address, token.as_deref())?;
    let mut ros = ros.open()?;
    interrupt::watch()?;
    party.enter(&agents)?;
    print::warnings(BTreeSet::from_iter(
        party.drives().flat_map(|drive| drive.warnings()).filter(|it| *it != NO_DRIVER),
    ));

    let mut stepped = Ok(true);
    while matches!(stepped, Ok(true)) {
        stepped = party.step();
        if let Some(ros) = &mut ros {
            party.serve(ros);
            print::warnings(ros.take_warnings());
        }
        print::warnings(party.client().take_notes());
    }
    let client = party.client();
    let stepped = stepped.map(drop);
    if client.heartbeats == 0 && (stepped.is_err() || interrupt::check().is_err()) {
        return stepped.and(interrupt::check());
    }
    let mut result = json!({ "heartbeats": client.heartbeats, "skipped": client.skipped, "received": client.received });
    // The logs are finished even if the hub is lost.
    let (mut reports, mut failures) = (Map::new(), Vec::new());
    for (name, (drive, done)) in names.iter().zip(party.finish()) {
        failures.extend(done.err().map(|error| format!("{name}: {error}")));
        reports.insert(name.clone(), json!(drive.report()));
    }
    if !failures.is_empty() {
        failures.splice(..0, stepped.err().map(|error| error.to_string()));
        return Err(Error::Failure(failures.join("\n")));
    }
    stepped?;
    if json {
        result["agents"] = reports.into();
        return print::result(&result.to_string());
    }
    let lines = reports.iter().map(|(name, report)| {
        let [outcome, time, digest] = ["outcome", "time", "digest"].map(|key| print::plain(&report[key]));
        let cause = report["cause"].as_str().map(|cause| format!(" ({cause})")).unwrap_or_default();
        format!("{name}: {outcome}{cause} after {time} s, digest {digest}\n")
    });
    print::result(&lines.collect::<String>())
}

fn names(given: Vec<String>, count: Option<u32>) -> Vec<String> {
    let given = if given.is_empty() { vec![format!("agent-{}", std::process::id())] } else { given };
    let Some(count) = count else { return given };
    given.iter().flat_map(|name| (1..=count).map(move |number| format!("{name}-{number}"))).collect()
}

/// With those of `set` that are for all, and then those that are for this agent.
fn own_setup(common: &Setup, name: &str, names: &[String], set: &[String]) -> Result<Setup> {
    let (mut setup, mut own) = (common.clone(), Vec::new());
    for argument in set {
        let Some(slash) = argument.split('=').next().and_then(|key| key.rfind('/')) else {
            setup.set.push(argument.clone());
            continue;
        };
        let (owner, change) = (&argument[..slash], &argument[slash + 1..]);
        if !names.iter().any(|name| name == owner) {
            let why = format!("there is no agent `{owner}` here; {}", suggest(owner, names));
            return Err(Error::in_file(format!("--set {argument}"), why));
        }
        match change.split_once('=').map(|(key, value)| (key.trim(), Some(value.trim().to_owned()))) {
            _ if owner != name => {}
            Some(("vehicle", vehicle)) => setup.vehicle = vehicle,
            Some(("driver", driver)) => (setup.driver, setup.inputs) = (driver, None),
            Some(("inputs", inputs)) => (setup.driver, setup.inputs) = (None, inputs),
            _ => own.push(change.to_owned()),
        }
    }
    setup.set.extend(own);
    Ok(setup)
}

/// `run.csv` is `run-NAME.csv`. What a file's name cannot hold is written as its number, so that no two are the same.
fn named(path: &Path, name: &str) -> PathBuf {
    let plain =
        |c: char| if c.is_alphanumeric() || "-_ ".contains(c) { c.into() } else { format!("%{:02X}", c as u32) };
    let [stem, ending] = [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    path.with_file_name(format!("{stem}-{}.{ending}", name.chars().map(plain).collect::<String>()))
}
