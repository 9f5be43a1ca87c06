//! The command line's grammar.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use skidpad_drive::Setup;
use skidpad_host::DEFAULT_PORT;
use skidpad_spec::unit;

const EXAMPLES: &str = "\
Examples:
  skidpad                                    Ride a quad in the valley
  skidpad drive --world hills.tif            Ride on your own terrain
  skidpad run braking --vehicle utv --json   Measure a stop, headless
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
        /// A built-in scenario or a file [default: the open valley, with its lessons]
        scenario: Option<String>,
        #[command(flatten)]
        options: DriveOptions,
    },
    /// Run a scenario headless, as fast as possible
    Run(RunOptions),
    /// Read any file that Skidpad takes; say what was found and what was assumed
    Check {
        /// A vehicle, tire, look, world or scenario (TOML), inputs (CSV), or terrain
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
    /// Print a built-in item's TOML, as a start for your own
    Show {
        /// A name from `skidpad list`; where two kinds share it, KIND/NAME, such as look/quad
        name: String,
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
    /// A built-in world, a world file, or terrain: .tif, .asc, .obj, .gltf or .glb
    #[arg(long, value_name = "NAME|FILE")]
    world: Option<String>,
    /// Override a value, such as "start.speed=30 km/h"; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Choices {
    pub fn setup(self, scenario: Option<String>) -> Setup {
        Setup { scenario, vehicle: self.vehicle, world: self.world, set: self.set, ..Setup::default() }
    }
}

#[derive(Args)]
pub struct DriveOptions {
    #[command(flatten)]
    pub choices: Choices,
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
}

#[derive(Args)]
pub struct RunOptions {
    /// A built-in scenario or a file
    pub scenario: String,
    #[command(flatten)]
    pub choices: Choices,
    /// A virtual driver
    #[arg(long, value_parser = ["careful", "reckless"], conflicts_with = "inputs")]
    pub driver: Option<String>,
    /// Controls over time: a `time` column, and any of `throttle`, `brake`, `steer`, ...
    #[arg(long, value_name = "FILE.csv")]
    pub inputs: Option<String>,
    /// The longest that the run lasts, in seconds or with a unit
    #[arg(long, value_name = "S", value_parser = duration, allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// Varies a virtual driver's timing
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// Log rows a second
    #[arg(long, value_name = "HZ", default_value = "100", value_parser = rate, allow_negative_numbers = true)]
    pub rate: f64,
    /// Log every channel to this file; repeatable
    #[arg(long, value_name = "FILE.csv")]
    pub out: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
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
