//! `skidpad soil`.

use clap::Args;
use skidpad_drive::Setup;
use skidpad_host::{Result, SoilBin, Trial};
use skidpad_spec::unit::{self, Dimension};

use crate::print;

#[derive(Args)]
pub struct SoilOptions {
    /// A built-in soil such as dry-sand, or a surface of --world that has one
    #[arg(value_name = "NAME")]
    soil: String,
    /// Press a flat plate in with this pressure, in Pa or with a unit
    #[arg(long, requires = "width", allow_hyphen_values = true, value_parser = positive(unit::PRESSURE))]
    pressure: Option<f64>,
    /// The plate's width, in m or with a unit
    #[arg(long, requires = "pressure", allow_hyphen_values = true, value_parser = positive(unit::LENGTH))]
    width: Option<f64>,
    /// Run this wheel over it: a built-in tire, a TOML file or a .tir file
    #[arg(long, value_name = "NAME|FILE", requires = "fz")]
    tire: Option<String>,
    /// The wheel's load, in N or with a unit
    #[arg(long, value_name = "LOAD", requires = "tire", allow_hyphen_values = true, value_parser = positive(unit::FORCE))]
    fz: Option<f64>,
    /// The wheel's slips, 1 - v/(wr), such as 0.2 or 10%,20%; -1 is a locked wheel
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', default_value = "0,0.05,0.1,0.2,0.4,0.6,0.8", allow_hyphen_values = true, value_parser = slip)]
    slip: Vec<f64>,
    /// The wheel's slip angle, in radians or with a unit
    #[arg(long, value_name = "ANGLE", default_value = "0", allow_hyphen_values = true, value_parser = slip_angle)]
    alpha: f64,
    /// The world that gives the surfaces and gravity [default: flat]
    #[arg(long, value_name = "NAME|FILE")]
    world: Option<String>,
    /// Change a key, such as world.surfaces.regolith.soil.cohesion=1kPa; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print one JSON object, in SI
    #[arg(long)]
    json: bool,
}

type Parsed = std::result::Result<f64, String>;

fn positive(dimension: Dimension) -> impl Fn(&str) -> Parsed + Clone {
    move |text| {
        Some(dimension.parse(text)?).filter(|&value| value > 0.0).ok_or_else(|| "it must be positive".to_owned())
    }
}

fn slip(text: &str) -> Parsed {
    let why = || "it must be from -1 to under 1; for percent, write one such as `20%`".to_owned();
    Some(unit::NUMBER.parse(text)?).filter(|slip| (-1.0..1.0).contains(slip)).ok_or_else(why)
}

fn slip_angle(text: &str) -> Parsed {
    let why = || "it must be within 89 deg either way; a bare angle is in radians".to_owned();
    Some(unit::ANGLE.parse(text)?).filter(|angle| angle.abs().to_degrees() < 89.001).ok_or_else(why)
}

pub fn bin(options: SoilOptions) -> Result<()> {
    let SoilOptions { soil, pressure, width, tire, fz, slip, alpha, world, set, json } = options;
    let trial = Trial { plate: pressure.zip(width), wheel: tire.zip(fz), slips: slip, alpha };
    let bin = SoilBin::open(&soil, Setup { world, set, ..Setup::default() }, trial)?;
    print::warnings(&bin.warnings);
    print::result(&if json { bin.json().to_string() } else { bin.text() })
}
