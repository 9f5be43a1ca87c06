//! The options of `hub` and `join`.

use std::path::PathBuf;

use clap::Args;
use skidpad_host::hub::DEFAULT_ZENOH_PORT;
use skidpad_spec::unit;

use super::{Choices, Driving, Serving, duration, rate};

#[derive(Args)]
pub struct HubOptions {
    /// A built-in scenario, a scenario file or a map [default: the open valley, with its lessons]
    pub scenario: Option<String>,
    #[command(flatten)]
    pub choices: Choices,
    /// Wait for every agent at each marker, and for nothing else: as fast as possible, and repeatable to the bit
    #[arg(long, requires = "agents")]
    pub lockstep: bool,
    /// Bring autonomous cars that steer by LiDAR and GNSS and talk by V2V, into the town unless you name a world or a map
    #[arg(long)]
    pub demo: bool,
    /// How many of those
    #[arg(long, value_name = "N", default_value_t = 8, requires = "demo", value_parser = clap::value_parser!(u32).range(1..=200))]
    pub cars: u32,
    /// Begin once so many agents have joined
    #[arg(long, value_name = "N")]
    pub agents: Option<u32>,
    /// The time between markers, in whole milliseconds
    #[arg(long, value_name = "S", default_value = "10 ms", value_parser = heartbeat, allow_negative_numbers = true)]
    pub heartbeat: u32,
    /// End the run for all after this much of the world's time
    #[arg(long, value_name = "S", value_parser = duration, allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// Drop a client that has been silent for this long
    #[arg(long, value_name = "S", default_value = "5 s", value_parser = duration, allow_negative_numbers = true)]
    pub timeout: f64,
    /// Each agent hears of the others within this distance
    #[arg(long, value_name = "M", default_value = "500 m", value_parser = length, allow_negative_numbers = true)]
    pub range: f64,
    /// Varies the traffic, and every agent's noise
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// The port for `skidpad join`, Python and other Zenoh clients; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ZENOH_PORT)]
    pub zenoh_port: u16,
    /// Use this Zenoh router, in place of a port of the hub's own
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "zenoh_port")]
    pub router: Option<String>,
    /// Where to keep the riders' progress, in a world that has lessons
    #[arg(long, value_name = "DIR", default_value = "skidpad-progress")]
    pub progress: PathBuf,
    #[command(flatten)]
    pub serving: Serving,
}

#[derive(Args)]
#[command(
    after_help = "With several agents, `--set NAME/KEY=VALUE` is for one of them, and KEY may also be `vehicle`, `driver` or `inputs`."
)]
pub struct JoinOptions {
    /// The hub or its Zenoh router, as HOST or HOST:PORT
    pub address: String,
    /// What the others call the agent; repeatable, for several [default: one that no other process has]
    #[arg(long, value_name = "NAME")]
    pub name: Vec<String>,
    /// So many agents for each name: NAME-1, NAME-2, ...
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub count: Option<u32>,
    /// A built-in vehicle, such as sedan, bicycle or pedestrian, or a file [default: the hub's]
    #[arg(long, value_name = "NAME|FILE")]
    pub vehicle: Option<String>,
    /// Override a value of the vehicle or the start, such as "start.speed=30 km/h"; repeatable
    #[arg(long, value_name = "[NAME/]KEY=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub driving: Driving,
    /// Samples of the channels a second
    #[arg(long, value_name = "HZ", default_value = "100", value_parser = rate, allow_negative_numbers = true)]
    pub rate: f64,
    /// Write the channels (.csv), a recording (.mcap) or a report (.html); with several agents, FILE-NAME for each; repeatable
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// The hub's secret
    #[arg(long, value_name = "SECRET", env = "SKIDPAD_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    #[command(flatten)]
    pub ros: crate::ros::RosFlags,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// In ticks.
fn heartbeat(text: &str) -> Result<u32, String> {
    let ticks = 1e3 * duration(text)?;
    match (ticks - ticks.round()).abs() < 1e-6 && (1.0..=100.0).contains(&ticks.round()) {
        true => Ok(ticks.round() as u32),
        false => {
            Err("write a whole number of milliseconds from 1 to 100, such as `10 ms`; a bare number is seconds".into())
        }
    }
}

fn length(text: &str) -> Result<f64, String> {
    unit::LENGTH.parse(text)
}
