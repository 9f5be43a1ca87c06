//! Which of a log's channels drive the model, and how.

use crate::{Log, Trace};
use skidpad_spec::{Error, Result, suggest};
use std::fmt::Write;

/// The ways to steer, best first.
pub const STEERING: [&str; 4] = ["steering_wheel_angle", "steer_angle", "steer", "steer_torque"];
/// The other controls: four that set the pace where the speed is not held, then levers and a rider's body.
pub const PEDALS: [&str; 9] =
    ["throttle", "brake", "brake_front", "brake_rear", "handbrake", "clutch", "gear", "lean", "lean_forward"];
/// An inputs file has a limit on its size.
const MOST_ROWS: f64 = 400_000.0;
/// A measured speed is averaged over this long either way, s, or its noise would work the pedals.
const SMOOTHING: f64 = 0.12;

/// Those that were asked for; and where those leave it open, one way to steer and one to keep pace.
pub fn choose(log: &Log, asked: &[String]) -> Result<Vec<String>> {
    let all = || STEERING.into_iter().chain(["speed"]).chain(PEDALS);
    let has = |channel: &&str| log.signal(channel).is_some();
    for channel in asked.iter().map(String::as_str) {
        let refuse = |why: String| Err(Error::in_file(format!("--by {channel}"), why));
        if all().all(|known| known != channel) {
            return refuse(format!("this cannot drive a vehicle; {}", suggest(channel, all())));
        } else if !has(&channel) {
            return refuse(format!("{} has no such column; add `--map {channel}=COLUMN`", log.name));
        }
    }
    let is_asked = |channel: &&str| asked.iter().any(|it| it == channel);
    let is_mapped = |channel: &&str| log.signal(channel).is_some_and(|signal| signal.is_mapped);
    if STEERING.into_iter().filter(is_asked).count() > 1 || is_asked(&"speed") && is_asked(&"throttle") {
        return Err(Error::in_file(
            "--by",
            "two of these work the same control; keep one way to steer, and `speed` or `throttle`",
        ));
    }
    let first = |test: &dyn Fn(&&str) -> bool| STEERING.into_iter().find(test);
    let steering = first(&is_asked).or(first(&|it| is_mapped(it) && *it != "steer_torque")).or(first(&has));
    let pace = match Vec::from_iter(std::iter::once("speed").chain(PEDALS).filter(is_asked)) {
        asked if !asked.is_empty() => asked,
        _ if has(&"speed") => vec!["speed"],
        _ => PEDALS[..4].iter().copied().filter(has).collect(),
    };
    let missing = |what: &str, flag: &str| {
        let unused = if log.unused.is_empty() { String::new() } else { format!(", and {}", suggest("", &log.unused)) };
        Err(Error::in_file(&log.name, format!("no column is known to be the {what}; add `--map \"{flag}\"`{unused}")))
    };
    let is_turning = log.trace("yaw_rate").is_some_and(|it| it.peak() > 0.05)
        || log.trace("lat_acc").is_some_and(|it| it.peak() > 1.0);
    match steering {
        _ if pace.is_empty() => missing("speed", "speed=COLUMN [km/h]"),
        None if is_turning => missing("steering", "steering_wheel_angle=COLUMN [deg]"),
        _ => Ok(steering.into_iter().chain(pace).map(str::to_owned).collect()),
    }
}

/// A Skidpad log holds every control, and not which of them drove. These are the ways to set the pace that it allows.
pub fn paces(log: &Log) -> Vec<Vec<&'static str>> {
    let is_used = |channel: &&str| match (*channel, log.trace(channel)) {
        ("gear", Some(trace)) => trace.0.iter().any(|point| point[1] != 1.0),
        (_, trace) => trace.is_some_and(|trace| trace.peak() > 0.0),
    };
    let with = |own: &[&'static str], levers: &[&'static str]| {
        let own = own.iter().copied().filter(|channel| log.signal(channel).is_some());
        Vec::from_iter(own.chain(["handbrake", "lean", "lean_forward"].iter().chain(levers).copied().filter(is_used)))
    };
    let levers: [&[&str]; 3] = [&[], &["gear"], &["gear", "clutch"]];
    let mut paces = Vec::from_iter(levers.map(|levers| with(&PEDALS[..4], levers)));
    paces.extend([with(&["speed"], &[]), with(&["speed"], &["gear"])]);
    paces.dedup();
    paces
}

/// What to ask of the model for each of these channels.
pub fn demands<'a>(log: &Log, channels: &'a [String]) -> Vec<(&'a str, Trace)> {
    let demand = |channel: &'a String| {
        let mut trace = log.trace(channel)?;
        if log.is_own && channel.ends_with("angle") {
            // An angle in a Skidpad log is the one that was asked for a step before.
            trace.0.iter_mut().for_each(|point| point[0] -= 1e-3);
        } else if !log.is_own && channel == "speed" {
            trace = trace.smoothed(SMOOTHING);
        }
        Some((channel.as_str(), trace))
    };
    channels.iter().filter_map(demand).collect()
}

/// The speed to ask for, where asking for `asked` gave `got`. A controller lags, so what it missed is added.
pub fn corrected(asked: &Trace, wanted: &Trace, got: &Trace) -> Trace {
    /// How far ahead the miss is taken, s, and the most that is lag, m/s.
    const AHEAD: f64 = 0.08;
    const MOST: f64 = 2.0;
    let miss = Trace(wanted.0.iter().map(|&[time, speed]| [time, speed - got.at(time)]).collect()).smoothed(SMOOTHING);
    let point = |(&[time, asked], &[_, speed]): (&[f64; 2], &[f64; 2])| {
        let most = MOST.min(0.5 * speed.abs());
        [time, (asked + miss.at(time + AHEAD)).max(speed - most).min(speed + most)]
    };
    Trace(asked.0.iter().zip(&wanted.0).map(point).collect())
}

/// An inputs file that begins at `origin` on the log's time. Each input keeps its own times, and leaves the others' cells empty.
pub fn file(inputs: &[(&str, Trace)], origin: f64, length: f64) -> String {
    let mut cells = Vec::new();
    for (column, (name, trace)) in inputs.iter().enumerate() {
        let mut due = f64::MIN;
        for &[time, value] in &trace.0 {
            // A pedal's sensor reads a little beyond its ends.
            let is_near = PEDALS[..6].contains(name) && (-0.1..1.1).contains(&value);
            if time >= due {
                cells.push(((time - origin).max(0.0), column, if is_near { value.clamp(0.0, 1.0) } else { value }));
                due = time + length * inputs.len() as f64 / MOST_ROWS;
            }
        }
    }
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut file = format!("time,{}\n", Vec::from_iter(inputs.iter().map(|(name, _)| *name)).join(","));
    for (time, column, value) in cells {
        _ = writeln!(file, "{time:.6},{}{value:?}{}", ",".repeat(column), ",".repeat(inputs.len() - 1 - column));
    }
    file
}
