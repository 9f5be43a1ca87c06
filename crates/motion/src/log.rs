//! The rows that a preview is made from.

use crate::CHANNELS;
use skidpad_spec::unit::STANDARD_GRAVITY;

/// A time, s, and then [`CHANNELS`]. While a value is NaN the platform goes to rest.
pub type Row = [f64; CHANNELS.len() + 1];

/// From a log that has these channels. One that it lacks is as at rest on Earth.
pub fn row(time: f64, value: impl Fn(&str) -> Option<f64>) -> Row {
    let read = |name| value(name).unwrap_or(if name == "imu.az" { STANDARD_GRAVITY } else { 0.0 });
    std::array::from_fn(|index| index.checked_sub(1).map_or(time, |channel| read(CHANNELS[channel])))
}

/// From a recording's samples, each with the seconds since it began. Where simulated time stands or runs back, as in a
/// pause or a rewind, a rig would rest.
pub fn recorded_rows(names: &[&str], samples: impl Iterator<Item = (f64, Vec<f64>)>) -> Vec<Row> {
    let mut last = f64::NEG_INFINITY;
    let convert = |(seconds, values): (f64, Vec<f64>)| {
        let value = |name: &str| values.get(names.iter().position(|it| *it == name)?).copied();
        let time = value("time").unwrap_or(seconds);
        let runs = time > std::mem::replace(&mut last, time);
        row(seconds, |name| if runs { value(name) } else { Some(f64::NAN) })
    };
    samples.map(convert).collect()
}
