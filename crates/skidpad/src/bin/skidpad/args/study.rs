//! The grammar of the commands that study a vehicle: `sweep`, `compare`, `modes`, `falls`, `tire` and `validate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use skidpad_spec::unit;

use super::{Choices, Driving};

#[derive(Args)]
pub struct SweepOptions {
    /// A built-in scenario or a file
    pub scenario: String,
    /// A key of --set, or vehicle, world, driver, inputs, duration or seed, and its values; repeatable
    #[arg(long, value_name = "KEY=A,B,C", required = true)]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub choices: Choices,
    #[command(flatten)]
    pub driving: Driving,
    /// Draw only this: a channel over time or against another, or a plot of the scenario's by its title; repeatable
    #[arg(long, value_name = "Y[:X]|TITLE")]
    pub plot: Vec<String>,
    /// How many runs at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Write a row for each run (.csv), a report (.html) or the plots (.svg); repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Print one JSON array, with an object for each run
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CompareOptions {
    /// A measured log, with a header and a row for each sample
    #[arg(value_name = "LOG.csv")]
    pub log: String,
    #[command(flatten)]
    pub choices: Choices,
    /// A channel's column, with a minus to flip it and its unit, such as "yaw_rate=-Gyro Z [deg/s]"; repeatable
    #[arg(long, value_name = "CHANNEL=COLUMN")]
    pub map: Vec<String>,
    /// The same from a file, which `--out FILE.toml` writes
    #[arg(long, value_name = "FILE.toml")]
    pub mapping: Option<String>,
    /// The channels that drive the vehicle, such as steer_angle,throttle,brake [default: the steering and the speed]
    #[arg(long, value_name = "CHANNELS", value_delimiter = ',')]
    pub by: Vec<String>,
    /// Begin this long after the log's first row
    #[arg(long, value_name = "S", value_parser = |text: &str| unit::TIME.parse(text))]
    pub from: Option<f64>,
    /// End this long after the log's first row
    #[arg(long, value_name = "S", value_parser = |text: &str| unit::TIME.parse(text))]
    pub to: Option<f64>,
    /// Write a report (.html), the two side by side (.csv), the plots (.svg) or the mapping (.toml); repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Print the errors as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ModesOptions {
    /// A built-in vehicle or a file
    #[arg(value_name = "NAME|FILE")]
    pub vehicle: String,
    /// Each in m/s or with a unit, or a range FROM:TO:STEP
    #[arg(long, value_name = "A,B,C", required = true, value_delimiter = ',', allow_hyphen_values = true, value_parser = speeds)]
    pub speeds: Vec<Speeds>,
    /// A level world, for its gravity, air and surface [default: flat]
    #[arg(long, value_name = "NAME|FILE")]
    pub world: Option<String>,
    /// Override a value, such as vehicle.whipple.c=0.06; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Draw the modes against speed, as a report (.html) or a picture (.svg); repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Print every eigenvalue too, as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct FallsOptions {
    /// A built-in two-wheeler or a file [default: motorcycle]
    #[arg(long, value_name = "NAME|FILE")]
    pub vehicle: Option<String>,
    /// Override a value in every trial, such as vehicle.assist.airbag_threshold=0.9; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Chooses the trials' speeds, leans and frictions
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// How many trials of each of the 15 kinds
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub each: usize,
    /// Write a row for each trial (.csv) or a report (.html); repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Print one JSON object, with every trial
    #[arg(long)]
    pub json: bool,
}

/// m/s. An alias, or Clap would take the list for one of lists.
type Speeds = Vec<f64>;

#[derive(Args)]
pub struct TireOptions {
    /// A built-in tire, a TOML file or a .tir file
    #[arg(value_name = "NAME|FILE")]
    pub tire: String,
    /// The load, in N or with a unit [default: the tire's nominal load]
    #[arg(long, value_name = "LOAD", allow_hyphen_values = true, value_parser = |text: &str| unit::FORCE.parse(text))]
    pub fz: Option<f64>,
    /// The slip ratio, such as 0.1 or 10%; negative in braking
    #[arg(long, value_name = "RATIO", default_value = "0", allow_hyphen_values = true, value_parser = |text: &str| unit::NUMBER.parse(text))]
    pub kappa: f64,
    /// The slip angle, in radians or with a unit
    #[arg(long, value_name = "ANGLE", default_value = "0", allow_hyphen_values = true, value_parser = angle)]
    pub alpha: f64,
    /// The camber, in radians or with a unit
    #[arg(long, value_name = "ANGLE", default_value = "0", allow_hyphen_values = true, value_parser = angle)]
    pub camber: f64,
    /// The forward speed, in m/s or with a unit [default: the tire's nominal speed]
    #[arg(long, allow_hyphen_values = true, value_parser = |text: &str| unit::SPEED.parse(text))]
    pub speed: Option<f64>,
    /// The inflation pressure, in Pa or with a unit [default: the tire's own]
    #[arg(long, allow_hyphen_values = true, value_parser = pressure)]
    pub pressure: Option<f64>,
    /// Draw its curves, as a report (.html) or a picture (.svg); repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Print the forces and moments as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ValidateOptions {
    /// Write a report with plots (.html)
    #[arg(long, value_name = "FILE.html")]
    pub out: Vec<PathBuf>,
    /// Write each reference's plots into this folder, as SVG
    #[arg(long, value_name = "DIR")]
    pub plots: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

fn speeds(text: &str) -> Result<Speeds, String> {
    const MOST: f64 = 1000.0;
    let numbers = text.split(':').map(|part| unit::SPEED.parse(part)).collect::<Result<Vec<_>, _>>()?;
    match numbers[..] {
        [first, ..] if first <= 0.0 => Err("a speed must be above zero, where slip has a meaning".to_owned()),
        [speed] => Ok(vec![speed]),
        [from, to, step] if step > 0.0 && (0.0..MOST).contains(&((to - from) / step)) => {
            // Rounded, so that 0.1 and 0.2 make 0.3.
            let nth = |index: u32| (1e9 * (from + f64::from(index) * step)).round() / 1e9;
            Ok((0..=((to - from) / step + 1e-6) as u32).map(nth).collect())
        }
        _ => Err(format!("write a speed, or a rising range of at most {MOST}, such as `2:10:0.5`")),
    }
}

fn angle(text: &str) -> Result<f64, String> {
    match unit::ANGLE.parse(text)? {
        angle if angle.abs() <= std::f64::consts::FRAC_PI_2 + 1e-3 => Ok(angle),
        _ if text.trim().parse::<f64>().is_ok() => {
            Err(format!("a bare angle is in radians, and this one is over a right angle; did you mean `{text} deg`?"))
        }
        _ => Err("it runs from -90 to 90 deg".to_owned()),
    }
}

fn pressure(text: &str) -> Result<f64, String> {
    /// Pa. The softest tires have ten times this.
    const LEAST: f64 = 1e3;
    match unit::PRESSURE.parse(text)? {
        pressure if pressure >= LEAST => Ok(pressure),
        _ => Err("no tire is so soft; a bare pressure is in Pa, so write one such as `2.2 bar` or `32 psi`".to_owned()),
    }
}
