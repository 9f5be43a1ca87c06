//! The handling indices. Less torque for the same roll is lighter handling.

use crate::maneuver::Findings;
use crate::maneuver::findings::CUT_SHORT;
use crate::maneuver::log::{SPACING, Sample, column};
use crate::signal::{at, highest, mean, peak, rises_through, smooth, transfer};
use crate::{Axis, Series};
use std::f64::consts::{PI, TAU};

/// Peaks are of means over so many samples either way, as those that all maneuvers quote.
const BLUR: usize = 5;
/// m. A course's steering begins and ends this far outside its cones.
const BEYOND: f64 = 10.0;

/// The steering torque (N·m), the roll rate (rad/s) and the mean speed (m/s).
fn efforts(log: &[Sample]) -> Option<(Vec<f64>, Vec<f64>, f64)> {
    let [torques, rates] = [|it: &Sample| it.steer_torque, |it: &Sample| it.roll_rate].map(|read| column(log, read));
    Some((smooth(&torques, BLUR), smooth(&rates, BLUR), mean(&column(log, |it| it.speed))?))
}

/// From one place along the course to another, m; none unless it got there.
fn stretch(log: &[Sample], from: f64, to: f64) -> Option<&[Sample]> {
    let reaches = |x: f64| log.iter().position(|it| it.position.x >= x);
    log.get(reaches(from)?..reaches(to)?)
}

/// Koch's index of a roll into a left turn: the peak of the counter-steering torque, over speed and peak roll rate.
pub fn put_koch(log: &[Sample], findings: &mut Findings) {
    let index = efforts(log).and_then(|(torques, rates, speed)| {
        let quickest = highest(&Vec::from_iter(rates.iter().map(|rate| -rate)))?;
        Some(peak(&torques[..=quickest])? / (speed * -rates[quickest]))
    });
    findings.try_put("koch_index", index, CUT_SHORT);
}

/// The peaks, and how torque, roll and roll rate go over `x`.
pub fn put_effort(log: &[Sample], x: Axis, read: fn(&Sample) -> f64, findings: &mut Findings) {
    let Some((torques, rates, _)) = efforts(log) else { return };
    findings.try_put("max_steer_torque", peak(&torques), CUT_SHORT);
    findings.try_put("max_roll_rate", peak(&rates), CUT_SHORT);
    let (xs, rolls) = (column(log, read), column(log, |it| it.roll));
    for (title, y, values) in [
        ("Torque on the bars", Axis::new("Steering torque", "N·m"), &torques),
        ("Roll of the machine", Axis::new("Roll", "rad"), &rolls),
        ("Roll rate", Axis::new("Roll rate", "rad/s"), &rates),
    ] {
        findings.draw(title, x, y, vec![Series::line(y.name, &xs, values)]);
    }
}

/// `ends` are of the first cone and the last, m.
pub fn put_lane_change(log: &[Sample], [first, last]: [f64; 2], findings: &mut Findings) {
    let part = stretch(log, first - BEYOND, last + BEYOND).unwrap_or_default();
    let span = |values: &[f64]| {
        values.iter().copied().fold(f64::MIN, f64::max) - values.iter().copied().fold(f64::MAX, f64::min)
    };
    let index = efforts(part).map(|(torques, rates, speed)| span(&torques) / (speed * span(&rates)));
    findings.try_put("lane_change_roll_index", index, CUT_SHORT);
    // The first roll ends at the deepest lean into the first bend.
    let back = part.iter().position(|it| it.roll > 0.5 * peak(&column(part, |it| it.roll)).unwrap_or(0.0));
    let deepest = highest(&column(&part[..back.unwrap_or(part.len())], |it| -it.roll));
    put_koch(&part[..deepest.unwrap_or(0)], findings);
    put_effort(
        stretch(log, first - BEYOND, last + BEYOND).unwrap_or(log),
        Axis::new("Along", "m"),
        |it| it.position.x,
        findings,
    );
}

/// Over whole weaves, and without the first cone and the last, where the line is not yet a wave.
pub fn put_slalom(log: &[Sample], [first, last]: [f64; 2], spacing: f64, findings: &mut Findings) {
    let gaps = ((last - first) / spacing).round();
    let (skipped, weaves) = if gaps < 4.0 { (0.0, 1.0) } else { (1.0, (0.5 * gaps - 1.0).floor()) };
    let from = first + skipped * spacing;
    let part = stretch(log, from, from + 2.0 * weaves * spacing).filter(|part| !part.is_empty());
    let frequency = part.map(|part| weaves / (part.len() as f64 * SPACING));
    let response = part.zip(frequency).map(|(part, frequency)| roll_response(part, &[frequency]));
    findings.try_put("slalom_frequency", frequency, CUT_SHORT);
    findings.try_put("roll_torque_gain", response.as_ref().map(|(gains, _)| gains[0]), CUT_SHORT);
    findings.try_put("roll_torque_phase", response.map(|(_, phases)| phases[0]), CUT_SHORT);
    put_effort(
        stretch(log, first - BEYOND, last + BEYOND).unwrap_or(log),
        Axis::new("Along", "m"),
        |it| it.position.x,
        findings,
    );
}

/// A torque to the left rolls the machine to the right. Both are positive, so the phase is the lag behind that.
fn roll_response(log: &[Sample], frequencies: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (torques, rolls) = (column(log, |it| it.steer_torque), column(log, |it| it.roll));
    let (gains, phases) = transfer(&torques, &rolls, SPACING, frequencies);
    let turns = if phases[0] > 0.5 * PI { TAU } else { 0.0 };
    (gains, phases.into_iter().map(|phase| phase - turns).collect())
}

/// Of a sweep through `frequencies` (Hz). The ratio is the machine's own, whatever the rider did to get that torque.
pub fn put_response(log: &[Sample], frequencies: &[f64], findings: &mut Findings) {
    let names = ["roll_torque_gain_1hz", "roll_torque_phase_1hz"];
    if log.is_empty() {
        return findings.lack(&names, CUT_SHORT);
    }
    let ((gains, phases), one_hertz) = (roll_response(log, frequencies), rises_through(frequencies, 1.0));
    for (name, title, y, values) in [
        (names[0], "Roll for each N·m on the bars", Axis { name: "Gain", unit: "rad/(N·m)", is_log: true }, &gains),
        (names[1], "Phase of the roll", Axis::new("Phase", "rad"), &phases),
    ] {
        findings.try_put(name, one_hertz.and_then(|index| at(values, index)), "1 Hz was not among the frequencies");
        findings.draw(title, Axis::FREQUENCY, y, vec![Series::line(y.name, frequencies, values)]);
    }
}
