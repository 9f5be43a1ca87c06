//! The airbag's study: many falls and many hard rides, and when the trigger fired in each.

mod report;
mod trials;

use skidpad_drive::recording::resolved_toml;
use skidpad_drive::{Drive, Setup, TICK_RATE};
use skidpad_record::page::Provenance;
use skidpad_spec::Files;

use crate::{Error, Result, files, pool};
use trials::{KINDS, Trial};

/// The name under which each trial's scenario is handed in.
const SCENARIO: &str = "trial.toml";
const MOST_EACH: usize = 1000;
/// m. The trunk touches what comes this near to the line from hip to head: a chest's half width, and a little more.
const TRUNK: f64 = 0.22;
/// rad. A machine that is tilted further than this at the end of a trial is down, wherever its rider is.
const DOWN: f64 = 1.2;
/// s. A trial that ends in a fall goes on for this long at the most, for the rider to land.
const LONGEST_FLIGHT: f64 = 4.0;
/// Of the risk's trace.
const TICKS_PER_SAMPLE: u64 = 10;

pub struct FallStudy {
    /// Its seed chooses the trials.
    base: Setup,
    files: Files,
    name: String,
    trials: Vec<Trial>,
    outcomes: Vec<Outcome>,
    provenance: Provenance,
}

/// Times are in s.
#[derive(Clone, Default)]
struct Outcome {
    /// When the rider's trunk first touched the ground, and when it first touched anything.
    landed: Option<f64>,
    struck: Option<f64>,
    fired: Option<f64>,
    /// It went down on the side away from its first lean.
    went_over_the_top: bool,
    /// Against time, until the landing.
    risks: Vec<[f64; 2]>,
}

impl FallStudy {
    /// With `each` trials of every kind.
    pub fn open(mut base: Setup, each: usize) -> Result<Self> {
        if !(1..=MOST_EACH).contains(&each) {
            return Err(Error::in_file(format!("--each {each}"), format!("give 1 to {MOST_EACH}")));
        }
        base.vehicle.get_or_insert_with(|| "motorcycle".to_owned());
        let (drive, files) = files::start(&base)?;
        let model = &drive.stage().model;
        if !model.is_single_track() || !model.has_engine() || model.people().is_empty() {
            let message = "this study needs a two-wheeler with an engine and a rider, such as `motorcycle`";
            return Err(Error::in_file(base.vehicle.unwrap_or_default(), message));
        }
        let mut provenance = Provenance { resolved: resolved_toml(&base, &files)?, ..Provenance::default() };
        provenance.add_files(files.user_files());
        let of_kind = |kind: usize| (0..each).map(move |index| (kind, index));
        let trials = (0..KINDS.len()).flat_map(of_kind).map(|(kind, index)| Trial::draw(base.seed, kind, index));
        Ok(Self { trials: trials.collect(), name: model.name.clone(), base, files, outcomes: Vec::new(), provenance })
    }

    pub fn count(&self) -> usize {
        self.trials.len()
    }

    pub fn reads(&self) -> Vec<String> {
        self.provenance.files.iter().map(|(name, ..)| name.clone()).collect()
    }

    /// `progress` gets how many trials are done.
    pub fn run(&mut self, threads: Option<usize>, progress: impl FnMut(usize)) -> Result<()> {
        let outcomes = pool::map(self.count(), threads, |index| self.one(&self.trials[index]), progress);
        self.outcomes = outcomes.into_iter().map(|it| it.map_err(Error::Failure)?).collect::<Result<_>>()?;
        Ok(())
    }

    fn one(&self, trial: &Trial) -> Result<Outcome> {
        let mut files = self.files.clone();
        files.insert(SCENARIO, trial.scenario.as_bytes());
        let (set, duration) = ([&trial.set[..], &self.base.set].concat(), Some(trial.seconds + LONGEST_FLIGHT));
        let setup = Setup { scenario: Some(SCENARIO.to_owned()), set, duration, ..self.base.clone() };
        let (mut drive, mut outcome) = (Drive::new(&setup, &files)?, Outcome::default());
        let id = Default::default();
        let (first_roll, mut fell_at) = (drive.sim().vehicle(id).motion().roll, None);
        while !drive.ended() && outcome.landed.is_none() {
            let failure = |fault| Error::Failure(format!("in the trial `{}`, {fault}", trial.kind.name));
            drive.advance(TICK_RATE / 500).map_err(failure)?;
            let (sim, time) = (drive.sim(), drive.time());
            let motion = sim.vehicle(id).motion();
            if drive.tick().is_multiple_of(TICKS_PER_SAMPLE) {
                outcome.risks.push([time, sim.estimates(id).fall_risk]);
            }
            if motion.tilt > DOWN && fell_at.is_none() {
                (fell_at, outcome.went_over_the_top) = (Some(time), motion.roll * first_roll < 0.0);
            }
            let [to_ground, to_anything] = clearances(&drive);
            outcome.fired = outcome.fired.or(sim.assisting(id).airbag.then_some(time));
            outcome.struck = outcome.struck.or((to_anything < TRUNK).then_some(time));
            outcome.landed = (to_ground < TRUNK).then_some(time);
            if time >= trial.seconds && fell_at.is_none() && sim.vehicle(id).thrown() == 0 && outcome.struck.is_none() {
                return Ok(outcome);
            }
        }
        // A rider who never reaches the ground has come to lie on the obstacle, or on the machine.
        let is_down = fell_at.is_some() || drive.sim().vehicle(id).thrown() != 0;
        outcome.landed = outcome.landed.or(outcome.struck.or(fell_at).or(Some(drive.time())).filter(|_| is_down));
        Ok(outcome)
    }
}

/// From the rider's spine to the ground, and to the ground or the trial's obstacle, m.
fn clearances(drive: &Drive) -> [f64; 2] {
    let (sim, id) = (drive.sim(), Default::default());
    let (vehicle, world) = (sim.vehicle(id), sim.world());
    let thrown = || sim.props().seen_from(vehicle.position(), f64::MAX).find(|it| it.0 == sim.figure(id, 0));
    let pose = (vehicle.thrown() & 1 != 0).then(thrown).flatten().map_or(vehicle.flight_of(0).pose, |it| it.1[0]);
    let person = &vehicle.model().people()[0].person;
    let spine = [0.0, 0.5, 1.0].map(|along| pose.position + pose.rotation * person.hip.lerp(person.head, along));
    let to_ground = spine.iter().filter_map(|&point| world.field(point)).map(|it| it.distance).fold(f64::MAX, f64::min);
    let to_obstacle = world.obstacle(0).into_iter().flat_map(|it| spine.map(|point| it.shape.touch(point).distance));
    [to_ground, to_obstacle.fold(to_ground, f64::min)]
}
