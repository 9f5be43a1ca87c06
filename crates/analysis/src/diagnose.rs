//! Tells a wrong sign or unit in a mapping from a model that is merely off.

use crate::errors::quiet;
use crate::{Log, Signal, Source, Trace, units};

/// What a steering input shows in, with the same sign.
const TURNING: [&str; 3] = ["yaw_rate", "lat_acc", "roll"];
/// Units that are mistaken for each other, by SI unit.
const RIVALS: [(&str, &[&str]); 5] = [
    ("rad", &["rad", "deg"]),
    ("rad/s", &["rad/s", "deg/s", "rpm"]),
    ("m/s²", &["m/s^2", "g"]),
    ("m/s", &["m/s", "km/h", "mph"]),
    ("N", &["N", "kN"]),
];

/// Warnings, each with the flag that would mend it. `model` has the simulated channels, and `steering` drove it.
pub fn mismatches(log: &Log, model: &[(String, Trace)], steering: Option<&str>) -> Vec<String> {
    // Every response is off when an input is, so one finding about an input stands for all of them.
    if let Some(warning) = speed_unit(log) {
        return vec![warning];
    }
    let gain = |(channel, trace): &(String, Trace)| {
        let signal = log.signal(channel)?;
        Some((signal, gain(&log.trace(channel)?, trace, quiet(&signal.unit))?))
    };
    let gains = Vec::from_iter(model.iter().filter_map(gain));
    let turning = Vec::from_iter(gains.iter().filter(|it| TURNING.contains(&&*it.0.channel)).map(|it| it.1));
    if let Some(signal) = steering.and_then(|channel| log.signal(channel)).filter(|_| !turning.is_empty()) {
        let all = |test: fn(f64) -> bool| turning.iter().copied().all(test);
        let (channel, source) = (&*signal.channel, &signal.source);
        let (is_several, is_wheel) = (turning.len() > 1, channel == "steering_wheel_angle");
        if all(|gain| gain < 0.0) {
            let flipped = |it: &Signal| Source { scale: -it.source.scale, ..it.source.clone() }.flag(&it.channel);
            // With one response, it may as well be that one's sign.
            let only = gains.iter().find(|it| !is_several && TURNING.contains(&&*it.0.channel));
            let other = only.map(|(it, _)| format!(", and if `{}` is, {}", it.source.column, flipped(it)));
            let flag = flipped(signal) + &other.unwrap_or_default();
            return vec![format!(
                "the model turns the other way than the log; if `{}` is positive to the right, add {flag}",
                source.column
            )];
        }
        if is_several && is_wheel && all(|gain| (7.0..30.0).contains(&gain)) {
            let flag = source.flag("steer_angle");
            return vec![format!(
                "the model turns far less than the log; if `{}` is the road wheels' angle, use {flag}",
                source.column
            )];
        }
        if is_several && signal.unit == "rad" && all(|gain| gain < 0.45) {
            let in_degrees =
                source.unit.is_none().then(|| Source { unit: Some("deg".into()), ..source.clone() }.flag(channel));
            let remedies = [in_degrees, (!is_wheel).then(|| source.flag("steering_wheel_angle"))];
            let remedies = Vec::from_iter(remedies.into_iter().flatten()).join(" or ");
            if !remedies.is_empty() {
                return vec![format!("the model turns far more than the log; `{}` may need {remedies}", source.column)];
            }
        }
    }
    gains.iter().filter_map(|&(signal, gain)| mismatch(signal, gain)).collect()
}

/// How many times the model the log is, where the two have one shape.
fn gain(log: &Trace, model: &Trace, quiet: f64) -> Option<f64> {
    let pairs = log.0.iter().filter(|point| point[0] <= model.span()[1]).map(|&[time, value]| (value, model.at(time)));
    let [ll, lm, mm] = pairs.fold([0.0; 3], |[ll, lm, mm], (l, m)| [ll + l * l, lm + l * m, mm + m * m]);
    (model.peak() > quiet && lm * lm > 0.5 * ll * mm).then(|| (ll / mm).sqrt().copysign(lm))
}

/// The unit in which `signal` would be `gain` times smaller, to within the factor `slack`.
fn rival(signal: &Signal, gain: f64, slack: f64) -> Option<&'static str> {
    let factor = |unit: &str| units::factor(&signal.unit, unit);
    let used = signal.source.unit.as_deref().and_then(factor).unwrap_or(1.0);
    let rivals = RIVALS.iter().filter(|(si, _)| *si == signal.unit).flat_map(|(_, rivals)| *rivals).copied();
    let rivals = rivals.filter(|&unit| unit != "rpm" || signal.channel != "yaw_rate");
    let misses = rivals.filter_map(|unit| Some((unit, factor(unit).filter(|&it| it != used)?)));
    let misses = misses.map(|(unit, factor)| (unit, libm::log(gain * factor / used).abs()));
    misses.filter(|(_, miss)| *miss < libm::log(slack)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(unit, _)| unit)
}

fn mismatch(signal: &Signal, gain: f64) -> Option<String> {
    let Signal { channel, source, .. } = signal;
    let unit = rival(signal, gain.abs(), if signal.unit == "m/s" { 1.15 } else { 1.8 });
    let mended = Source {
        unit: unit.map(str::to_owned).or(source.unit.clone()),
        scale: source.scale * gain.signum(),
        ..source.clone()
    };
    let size = format!("{:.3} times the model's", gain.abs());
    let finding = match (gain < 0.0, unit) {
        (false, None) => return None,
        (true, None) => "opposite to the model's; if its sign is the other way round".to_owned(),
        (false, Some(unit)) => format!("{size}; if it is in {unit}"),
        (true, Some(unit)) => format!("opposite to and {size}; if its sign is the other way round and it is in {unit}"),
    };
    Some(format!("the log's `{channel}` is {finding}, add {}", mended.flag(channel)))
}

/// In any turn without much side slip, lateral acceleration is speed times yaw rate.
fn speed_unit(log: &Log) -> Option<String> {
    let (signal, speed, yaw_rate) = (log.signal("speed")?, log.trace("speed")?, log.trace("yaw_rate")?);
    let expected = Trace(yaw_rate.0.iter().map(|&[time, rate]| [time, rate * speed.at(time)]).collect());
    let gain = 1.0 / gain(&log.trace("lat_acc")?, &expected, 0.5).filter(|_| !log.is_own)?.abs();
    let unit = rival(signal, gain, 1.25).filter(|_| !(0.55..1.8).contains(&gain))?;
    let flag = Source { unit: Some(unit.to_owned()), ..signal.source.clone() }.flag("speed");
    Some(format!(
        "speed times yaw rate is {gain:.2} times the lateral acceleration; if the speed is in {unit}, add {flag}"
    ))
}
