//! Logs as they come, and the measures of a model against them.

mod errors;
mod reading;

use skidpad_analysis::{Log, Mapping, Table};
use skidpad_spec::Result;

const CHANNELS: [(&str, &str); 9] = [
    ("time", "s"),
    ("speed", "m/s"),
    ("yaw", "rad"),
    ("yaw_rate", "rad/s"),
    ("lat_acc", "m/s²"),
    ("steer_angle", "rad"),
    ("steering_wheel_angle", "rad"),
    ("steer", ""),
    ("imu.ay", "m/s²"),
];

fn read_with(text: &str, mapping: &Mapping) -> Result<Log> {
    Log::read(&Table::parse("log.csv", text)?, mapping, &CHANNELS)
}

fn read(text: &str, flags: &[&str]) -> Result<Log> {
    let mut mapping = Mapping::default();
    flags.iter().try_for_each(|flag| mapping.set(flag))?;
    read_with(text, &mapping)
}
