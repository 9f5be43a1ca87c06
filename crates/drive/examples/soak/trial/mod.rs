//! One trial of the soak: a vehicle, a world and a kind of abuse, all drawn from a seed. The tests run these too.

mod antics;
mod garage;
mod spots;
mod throws;
pub mod variety;
pub mod watch;

pub use garage::{Garage, Subject};

use skidpad_drive::{Drive, Setup};
use skidpad_spec::Random;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use watch::{Verdict, Watch};

/// Simulated, s.
pub const LENGTH: f64 = 30.0;
/// Each pair of a vehicle and a world takes these in turn, with the vehicle as it is or with random figures.
const ROUND: [(Kind, bool); 7] = [
    (Kind::Throws, false),
    (Kind::Controls, false),
    (Kind::Keys, false),
    (Kind::Throws, true),
    (Kind::Controls, false),
    (Kind::Throws, false),
    (Kind::Controls, true),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// With engine and rider at rest, it is rolled, slid and tossed, and its energy is watched.
    Throws,
    /// Every control jumps about, as a script could make it, among traffic.
    Controls,
    /// A person hammers the keys, with rewinds, resets and debriefs.
    Keys,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub seed: u64,
    pub kind: Kind,
    pub subject: Subject,
    pub world: String,
    /// Each as for `--set`.
    pub changes: Vec<String>,
}

pub struct Outcome {
    /// Simulated, s.
    pub seconds: f64,
    /// The most that the energy rose above a throw's start, as a share of that throw's peak kinetic energy.
    pub gain: f64,
    pub failure: Option<String>,
}

impl Trial {
    /// Seeds in a row go through all pairs of a vehicle and a world, and then again with other kinds.
    pub fn numbered(garage: &Garage, seed: u64) -> Self {
        let count = garage.pairs.len() as u64;
        let (subject, world) = garage.pairs[(seed % count) as usize].clone();
        let (kind, is_varied) = ROUND[((seed / count + seed % count) % ROUND.len() as u64) as usize];
        let mut random = Random::of(seed, &["changes"]);
        let mut changes = if is_varied { variety::of_vehicle(garage, &subject, &mut random) } else { Vec::new() };
        if world == garage::FLAT && !subject.is_reference {
            changes.extend(variety::of_plane(garage, &mut random));
        }
        Self { seed, kind, subject, world, changes }
    }

    /// Runs its first `seconds`.
    pub fn run(&self, garage: &Garage, seconds: f64, is_traced: bool) -> Outcome {
        let mut watch = Watch::new(seconds, is_traced);
        let verdict = catch_unwind(AssertUnwindSafe(|| self.abuse(garage, &mut watch))).unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(format!("it panicked: {}", message.unwrap_or_default()))
        });
        let failure = verdict.err().map(|why| format!("after {:.3} s, {why}", watch.seconds()));
        Outcome { seconds: watch.seconds(), gain: watch.gain, failure }
    }

    fn abuse(&self, garage: &Garage, watch: &mut Watch) -> Verdict {
        let mut set = [self.subject.set(), self.changes.clone()].concat();
        if self.kind == Kind::Throws && garage.vehicle(&self.subject).get("engine").is_some() {
            set.push("vehicle.engine.running=false".to_owned());
        }
        let setup = Setup {
            scenario: (self.kind == Kind::Controls).then(|| garage.scenario_of(&self.world)).flatten(),
            vehicle: Some(self.subject.vehicle.clone()),
            world: Some(self.world.clone()),
            person: self.kind == Kind::Keys,
            seed: self.seed as u32,
            set,
            ..Setup::default()
        };
        // A plane is built at once, and may have been changed.
        let world = (self.world != garage::FLAT).then(|| garage.world(&self.world));
        let drive = Drive::within(world, &setup, &garage.files).map_err(|error| error.to_string())?;
        let random = &mut Random::of(self.seed, &["abuse"]);
        match self.kind {
            Kind::Throws => throws::throw_about(&drive, random, watch),
            Kind::Controls => antics::work_controls(&drive, random, watch),
            Kind::Keys => antics::hammer_keys(drive, random, watch),
        }
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "trial {}, {:?} with {} in {}", self.seed, self.kind, self.subject, self.world)?;
        self.changes.iter().try_for_each(|change| write!(out, " --set '{change}'"))
    }
}

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())].clone()
}

fn happens(random: &mut Random, chance: f64) -> bool {
    random.unit() < chance
}

/// From `least` to `most`, with each decade as likely as the next.
fn of_any_size(random: &mut Random, least: f64, most: f64) -> f64 {
    least * libm::pow(most / least, random.unit())
}
