//! `cargo xtask soak`: runs numbered trials on all cores, and says which of them broke the physics.

mod trial;

use clap::Parser;
use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use trial::{Garage, LENGTH, Outcome, Trial};

const PROGRESS: Duration = Duration::from_secs(20);

/// Drives and throws every vehicle in every world. A trial lasts 30 simulated seconds, and its seed decides all of it.
#[derive(Parser)]
#[command(name = "soak", bin_name = "cargo xtask soak")]
struct Options {
    /// How many simulated hours to run.
    #[arg(long, default_value_t = 100.0, value_parser = hours)]
    hours: f64,
    /// The first trial's seed. The next ones count up from it.
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Runs only the trials with these seeds.
    #[arg(long, value_delimiter = ',', conflicts_with_all = ["hours", "seed"])]
    only: Vec<u64>,
    /// Prints each vehicle's place, speed and energy whenever it is checked.
    #[arg(long, requires = "only")]
    trace: bool,
}

fn hours(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&hours| hours > 0.0 && hours <= 1e4).ok_or("give a number above 0 and up to 10000")
}

#[derive(Default)]
struct Tally {
    trials: u64,
    failures: u64,
    /// Simulated, s.
    seconds: f64,
    /// The greatest gain of energy in a trial that passed, as a share of its peak kinetic energy.
    gain: f64,
}

impl Tally {
    fn add(&mut self, outcome: &Outcome) {
        self.trials += 1;
        self.seconds += outcome.seconds;
        match outcome.failure {
            Some(_) => self.failures += 1,
            None => self.gain = self.gain.max(outcome.gain),
        }
    }

    fn print(&self, name: &str) {
        let (Self { trials, failures, .. }, hours, gain) = (self, self.seconds / 3600.0, 100.0 * self.gain);
        println!("{name:<20} {trials:>7} {hours:>8.2} {failures:>7} {gain:>13.3} %");
    }
}

fn main() -> ExitCode {
    let Options { hours, seed, only, trace } = Options::parse();
    let next = u64::from(seed) + (hours * 3600.0 / LENGTH).ceil() as u64;
    let seeds = if only.is_empty() { (seed.into()..next).collect() } else { only.clone() };
    let (garage, taken, began) = (Garage::new(), AtomicU64::new(0), Instant::now());
    let (mut all, mut tallies) = (Tally::default(), BTreeMap::<String, Tally>::new());

    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let (sender, seeds, garage, taken) = (sender.clone(), &seeds, &garage, &taken);
            scope.spawn(move || {
                while let Some(&seed) = seeds.get(taken.fetch_add(1, Ordering::Relaxed) as usize) {
                    let trial = Trial::numbered(garage, seed);
                    _ = sender.send((trial.run(garage, LENGTH, trace), trial));
                }
            });
        }
        drop(sender);
        let mut last_shown = began;
        for (outcome, trial) in outcomes {
            all.add(&outcome);
            tallies.entry(trial.subject.to_string()).or_default().add(&outcome);
            if let Some(failure) = outcome.failure {
                println!("FAILED {trial}: {failure}\n  cargo xtask soak --only {}", trial.seed);
            }
            if last_shown.elapsed() > PROGRESS {
                last_shown = Instant::now();
                let Tally { trials, failures, seconds, .. } = all;
                eprintln!("{trials} of {} trials, {:.1} hours, {failures} failed", seeds.len(), seconds / 3600.0);
            }
        }
    });

    println!("{:<20} {:>7} {:>8} {:>7} {:>15}", "Vehicle", "Trials", "Hours", "Failed", "Energy gained");
    tallies.iter().for_each(|(name, tally)| tally.print(name));
    all.print("All");
    println!("That took {:.0} s.", began.elapsed().as_secs_f64());
    if only.is_empty() {
        println!("To add further trials, give --seed {next}.");
    }
    if all.failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
