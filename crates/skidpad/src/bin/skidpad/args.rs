//! The command line's grammar.

mod share;
mod study;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use skidpad_drive::{Setup, is_map};
use skidpad_host::DEFAULT_PORT;
use skidpad_spec::unit;

pub use share::*;
pub use study::*;

const EXAMPLES: &str = "\
Examples:
  skidpad                                    Ride a quad in the valley
  skidpad drive --world hills.tif            Ride on your own terrain
  skidpad drive town.osm                     Drive through your own map, in traffic
  skidpad run braking --vehicle utv --json   Measure a stop, headless
  skidpad run lake --driver reckless --out crash.html
                                             Read why it crashed
  skidpad sweep step-steer --vary vehicle=sedan,suv --out both.html
                                             Lay two cars' responses over each other
  skidpad compare log.csv --vehicle mine.toml
                                             See how far your car is from its measured log
  skidpad show quad > mine.toml              Start a vehicle of your own";

/// An open vehicle simulator with a person in the loop. With no command, it does `drive`.
#[derive(Parser)]
#[command(name = "skidpad", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of drive")]
    pub drive: DriveOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the simulator and open it in the browser
    Drive {
        /// A built-in scenario, a scenario file or a map [default: the open valley, with its lessons]
        scenario: Option<String>,
        #[command(flatten)]
        options: DriveOptions,
    },
    /// Run a scenario headless, as fast as possible
    Run(RunOptions),
    /// Play a recording in the browser, convert it, or simulate it again and compare
    Replay(ReplayOptions),
    /// Run every combination of some values, on all cores
    Sweep(SweepOptions),
    /// Host a shared world, for browsers, `skidpad join` and Python
    Hub(HubOptions),
    /// Bring agents into a shared world, and simulate them here
    Join(JoinOptions),
    /// Lead participants through a study's drives and questions, and keep the results
    Study(crate::lab::StudyOptions),
    /// Work out what a rig's motion platform would do for a recording or a log
    Motion(crate::lab::MotionOptions),
    /// Drive a vehicle by a measured log's inputs, and give the errors
    Compare(CompareOptions),
    /// Trim a vehicle at each speed, and give its modes
    Modes(ModesOptions),
    /// Crash a two-wheeler and ride it hard, many times; give its airbag's lead time, misses and false alarms
    Falls(FallsOptions),
    /// Give a tire's steady forces, or draw its curves
    Tire(TireOptions),
    /// Give a soil's constants, a plate's sinkage in it, or a wheel's steady figures on it
    Soil(crate::soil::SoilOptions),
    /// Compare Skidpad with outside references; print each error beside its limit
    Validate(ValidateOptions),
    /// Read any file that Skidpad takes; say what was found and what was assumed
    Check {
        /// A vehicle, tire, look, prop, world, scenario, rig, translation or mapping (TOML), inputs or a log (CSV), terrain, a map, a recording or progress
        file: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// List the built-in content
    List {
        /// Print one JSON array
        #[arg(long)]
        json: bool,
    },
    /// Print a built-in item or a URDF file as TOML, as a start for your own
    Show {
        /// A name from `skidpad list`; where two kinds share it, KIND/NAME, such as look/quad; `text`, for a translation; or a .urdf file
        name: String,
    },
    /// Print a TOML format's JSON Schema, with which an editor completes and checks your files
    Schema {
        #[arg(value_parser = skidpad_formats::SCHEMAS.map(|(kind, _)| kind))]
        kind: String,
    },
    /// Write the simulator as a static web site
    Site {
        /// The folder to write into; with --single-file, it may be the file's name, ending in .html
        dir: PathBuf,
        /// Write one HTML file that opens from a disk or a USB stick, with no server
        #[arg(long)]
        single_file: bool,
    },
}

/// What every command that simulates takes.
#[derive(Args)]
pub struct Choices {
    /// A built-in vehicle or a file
    #[arg(long, value_name = "NAME|FILE")]
    vehicle: Option<String>,
    /// A built-in world, a world file, terrain (.tif, .asc, .obj, .gltf, .glb) or a map (.xodr, .osm, .osm.pbf)
    #[arg(long, value_name = "NAME|FILE")]
    world: Option<String>,
    /// Override a value, such as "start.speed=30 km/h"; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    language: Language,
}

#[derive(Args)]
pub struct Language {
    /// A translation; `skidpad show text` prints one to start from
    #[arg(long, value_name = "FILE.toml")]
    pub text: Option<String>,
}

impl Choices {
    pub fn setup(self, scenario: Option<String>) -> Setup {
        let Self { vehicle, world, set, language } = self;
        let is_map = world.is_none() && scenario.as_deref().is_some_and(|name| is_map(name, &[]));
        let (scenario, world) = if is_map { (None, scenario) } else { (scenario, world) };
        Setup { scenario, vehicle, world, set, text: language.text, ..Setup::default() }
    }
}

#[derive(Args)]
pub struct DriveOptions {
    #[command(flatten)]
    pub choices: Choices,
    /// Run the physics natively, with a rig's wheel, screens and platform; `wheel` is a desk with a wheel
    #[arg(long, value_name = "NAME|FILE")]
    pub rig: Option<String>,
    #[command(flatten)]
    pub serving: Serving,
}

/// What every command that opens the browser takes.
#[derive(Args)]
pub struct Serving {
    /// The port to serve on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub port: u16,
    /// Only print the address
    #[arg(long)]
    pub no_open: bool,
    /// The IP address to serve on; any but loopback needs --token
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    pub listen: IpAddr,
    /// A secret that every visitor's address must carry
    #[arg(long, value_name = "SECRET", env = "SKIDPAD_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// Serve HTTPS, which VR and prompt sound need beyond localhost, with a self-signed certificate that is kept
    #[arg(long)]
    pub https: bool,
    /// Serve HTTPS with your own certificate and its chain
    #[arg(long, value_name = "FILE.pem")]
    pub certificate: Option<PathBuf>,
    /// That certificate's private key, unless it is in the same file
    #[arg(long, value_name = "FILE.pem", requires = "certificate")]
    pub key: Option<PathBuf>,
}

/// Who drives a headless run, and for how long.
#[derive(Args)]
pub struct Driving {
    /// A virtual driver
    #[arg(long, value_parser = ["careful", "reckless", "autonomous"], conflicts_with = "inputs")]
    driver: Option<String>,
    /// Controls over time: a `time` column, and any of `throttle`, `brake`, `steer`, ...
    #[arg(long, value_name = "FILE.csv")]
    inputs: Option<String>,
    /// The longest that the run lasts, in seconds or with a unit
    #[arg(long, value_name = "S", value_parser = duration, allow_negative_numbers = true)]
    duration: Option<f64>,
    /// Varies a virtual driver's timing, the traffic and the sensors' noise
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl Driving {
    pub fn of(self, setup: Setup) -> Setup {
        let Self { driver, inputs, duration, seed } = self;
        Setup { driver, inputs, duration, seed, ..setup }
    }
}

#[derive(Args)]
pub struct RunOptions {
    /// A built-in scenario or a file
    pub scenario: String,
    #[command(flatten)]
    pub choices: Choices,
    #[command(flatten)]
    pub driving: Driving,
    /// Work a rig's platform, telemetry and outside controller
    #[arg(long, value_name = "NAME|FILE")]
    pub rig: Option<String>,
    /// Samples of the channels a second
    #[arg(long, value_name = "HZ", default_value = "100", value_parser = rate, allow_negative_numbers = true)]
    pub rate: f64,
    /// The channels of a .csv log, such as speed,wheel.*.fz,rover-4/speed; without it, all
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub channels: Vec<String>,
    /// Give each row of a .csv log the means since the row before, in place of samples
    #[arg(long)]
    pub average: bool,
    /// Write the channels (.csv), a recording (.mcap) or a report (.html); repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    #[command(flatten)]
    pub ros: crate::ros::RosFlags,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ReplayOptions {
    /// A recording, from `skidpad run --out` or from the page
    #[arg(value_name = "FILE.mcap")]
    pub file: String,
    /// Write its channels (.csv), its report (.html) or its sensors as a ROS 2 bag (.mcap), in place of playing it; repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// The channels of a .csv log, such as speed,wheel.*.fz,rover-4/speed; without it, all
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "out")]
    pub channels: Vec<String>,
    /// Simulate it again and compare, in place of playing it
    #[arg(long)]
    pub verify: bool,
    /// Print the result of --verify as one JSON object
    #[arg(long, requires = "verify")]
    pub json: bool,
    #[command(flatten)]
    pub language: Language,
    #[command(flatten)]
    pub serving: Serving,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "write an IP address such as 0.0.0.0, and give the port with --port")
}

fn duration(text: &str) -> Result<f64, String> {
    unit::TIME.parse(text)
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.to_lowercase().trim_end_matches("hz").trim().parse().map_err(|_| "write a number such as 100")
}
