//! `reference-car` against Chrono, CommonRoad and the single-track model. Nothing in it is fitted to these.

use skidpad_analysis::{Errors, Trace, reference};
use skidpad_drive::Setup;
use skidpad_record::chart::{Axis, Chart, Pen, Shape, Unit};

use super::{Check, Found, Group, Job, advance, read, start};
use crate::{Comparison, Result, Terms};
use skidpad_spec::unit::GRAVITY;

const CAR: &str = "reference-car";
const CHANNELS: [&str; 4] = ["yaw_rate", "lat_acc", "side_slip", "roll"];
const LOADS: [&str; 4] = ["wheel.fl.fz", "wheel.fr.fz", "wheel.rl.fz", "wheel.rr.fz"];
/// A ramp is compared up to this lateral acceleration, m/s². Beyond it, sound models part ways.
const RAMP_END: f64 = 0.7 * GRAVITY;
/// In percent: of the highest lateral acceleration on a ramp; of a wheel's static load; of the yaw gain.
const LEVEL_LIMIT: f64 = 15.0;
const LOAD_LIMIT: f64 = 5.0;
const GAIN_LIMIT: f64 = 2.0;

#[derive(Clone, Copy)]
struct Set {
    name: &'static str,
    source: &'static str,
    tire: &'static str,
    /// For each of [`CHANNELS`], in percent of the reference's peak.
    limits: [Option<f64>; 4],
}

pub fn groups() -> Vec<Group> {
    let traces = |set: Set, title, method| {
        let own = reference::TRACES.iter().filter(move |(name, ..)| *name == set.name);
        let jobs = own.map(|&(_, maneuver, log)| Box::new(move || trace(set, maneuver, log)) as Job);
        Group { name: set.name, title, method, jobs: jobs.collect() }
    };
    vec![
        traces(
            Set { name: "chrono_mf", source: "Chrono", tire: "reference-mf", limits: [3.0, 3.0, 5.0, 8.0].map(Some) },
            "Chrono::Vehicle, with a simplified Magic Formula",
            "The 14-DOF `reference-car` at 80 km/h. Errors are RMS, in percent of the reference's peak.",
        ),
        traces(
            // Its slip angles leave out the body's roll rate, so its side slip is not that of a rolling body.
            Set {
                name: "commonroad_mf",
                source: "CommonRoad",
                tire: "reference-mf",
                limits: [Some(5.0), Some(10.0), None, Some(12.0)],
            },
            "CommonRoad's multi-body model, with the same tire",
            "In the same measure, and the ramp up to 0.7 g, at the upright mark. Its slip angles leave out the roll rate, so side slip is not checked.",
        ),
        traces(
            Set {
                name: "chrono_tmeasy",
                source: "Chrono",
                tire: "reference-tmeasy",
                limits: [8.0, 8.0, 20.0, 6.0].map(Some),
            },
            "Chrono::Vehicle, with its TMeasy tire",
            "In the same measure, with `vehicle.tire=reference-tmeasy`. A wheel load's error is the largest, in percent of its static load.",
        ),
        Group {
            name: "single_track",
            title: "The single-track model's closed form",
            method: "The steady yaw rate of `reference-car` for each radian of steering, at 80 km/h and 0.1 g.",
            jobs: ["7dof", "8dof", "9dof", "14dof"].map(|model| Box::new(move || yaw_gain(model)) as Job).into(),
        },
    ]
}

/// As `skidpad compare` does it.
fn trace(set: Set, maneuver: &str, log: &str) -> Result<Found> {
    let mut files = skidpad_content::files();
    files.insert(maneuver, log.as_bytes());
    let choices = vec!["vehicle.model=14dof".to_owned(), format!("vehicle.tire={}", set.tire)];
    let setup = Setup { vehicle: Some(CAR.to_owned()), set: choices, ..Setup::default() };
    let mut comparison = Comparison::new(maneuver, &Terms { setup, ..Terms::default() }, files)?;
    LOADS.into_iter().for_each(|channel| comparison.watch(channel));
    comparison.run(|_, _| {})?;
    comparison.verdict()?;

    let theirs = |channel: &str| comparison.log.trace(channel).unwrap_or_default();
    let ours = |channel: &str| comparison.model(channel).cloned().unwrap_or_default();
    let end = when(&theirs("lat_acc"), RAMP_END).unwrap_or(f64::MAX);
    let cases = reference::TRACES.iter().filter(|(name, ..)| *name == set.name).count();
    let (mut found, shape) = (Found::default(), if cases == 3 { Shape::Third } else { Shape::Half });
    for (channel, limit) in CHANNELS.into_iter().zip(set.limits) {
        let mut reference = theirs(channel);
        reference.0.retain(|point| point[0] <= end);
        let error = Errors::without_lag(&reference, &ours(channel), "").and_then(|errors| errors.rms_percent);
        found.checks.extend(limit.map(|limit| Check::new(maneuver, channel, error.unwrap_or(f64::NAN), limit, "%")));
        let chart = comparison.chart(channel, [set.source, "Skidpad"]);
        let marks = Vec::from_iter((end < f64::MAX).then_some(end));
        found.charts.extend(chart.map(|chart| Chart {
            title: format!("{maneuver}: {channel}"),
            marks: marks.clone(),
            shape,
            ..chart
        }));
    }
    if maneuver == "ramp" {
        let [reached, expected] = [ours("lat_acc"), theirs("lat_acc")].map(|trace| trace.peak());
        found.checks.push(Check::relative(maneuver, "highest lat_acc", reached, expected, LEVEL_LIMIT));
        wheel_loads(set, &ours("lat_acc"), LOADS.map(ours), &mut found);
    }
    Ok(found)
}

/// The time at which `trace` first reaches `level`.
fn when(trace: &Trace, level: f64) -> Option<f64> {
    let after = trace.0.iter().position(|point| point[1] >= level)?;
    let ([from, low], [to, high]) = (trace.0[after.saturating_sub(1)], trace.0[after]);
    Some(if after == 0 { to } else { from + (to - from) * (level - low) / (high - low) })
}

fn wheel_loads(set: Set, lat_acc: &Trace, loads: [Trace; 4], found: &mut Found) {
    let expected = reference::wheel_loads(set.name);
    let y = Axis::new("", Unit::new("kN", 1e-3)).including([0.0, 1.0]);
    let mut chart =
        Chart::new(format!("ramp: wheel loads, with {}'s as dots", set.source), Axis::of("lat_acc", "m/s²"), y);
    for (wheel, (channel, load)) in LOADS.into_iter().zip(&loads).enumerate() {
        let error = |(level, theirs): &(f64, [f64; 4])| {
            let time = if *level == 0.0 { Some(0.0) } else { when(lat_acc, *level) };
            time.map_or(f64::INFINITY, |time| 100.0 * (load.at(time) - theirs[wheel]).abs() / expected[0].1[wheel])
        };
        let largest = expected.iter().map(error).max_by(f64::total_cmp).unwrap_or(f64::NAN);
        found.checks.push(Check::new("ramp", channel, largest, LOAD_LIMIT, "%"));
        let rising = lat_acc.0.iter().take_while(|point| point[1] < 1.1 * RAMP_END);
        chart.add(&channel[6..8], Pen::Line(wheel), rising.map(|&[time, level]| [level, load.at(time)]));
        chart.add("", Pen::Dots(wheel), expected.iter().map(|(level, theirs)| [*level, theirs[wheel]]));
    }
    found.charts.push(chart.shaped(Shape::Strip));
}

fn yaw_gain(model: &str) -> Result<Found> {
    const SPEED: f64 = 80.0 / 3.6;
    /// At the road wheels, rad.
    const STEER: f64 = 0.005;
    let inputs = format!("time,speed,steer_angle\n0,{SPEED},0\n0.2,{SPEED},{STEER}\n5,{SPEED},{STEER}");
    let set = [format!("vehicle.model={model}"), format!("start.speed={SPEED}")];
    let mut drive = start("free", CAR, &[&set[0], &set[1]], Some(&inputs))?;
    advance(&mut drive, u32::MAX)?;
    let check =
        Check::relative(model, "yaw gain", read(&drive, "yaw_rate") / STEER, reference::yaw_gain(SPEED), GAIN_LIMIT);
    Ok(Found { checks: vec![check], charts: Vec::new() })
}
