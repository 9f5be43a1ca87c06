//! Skidpad against outside references and closed forms. Every run goes through `Drive`, as a user's does.

mod car;
mod quad;
mod report;
mod soil;
mod tire;
mod two_wheelers;

use serde_json::{Value, json};
use skidpad_drive::{Drive, Setup};
use skidpad_record::chart::Chart;

use crate::{Error, Result, pool};

/// A new vehicle adds its groups here.
const SUBJECTS: [fn() -> Vec<Group>; 5] = [car::groups, tire::groups, quad::groups, soil::groups, two_wheelers::groups];

type Job = Box<dyn Fn() -> Result<Found> + Sync>;

/// Comparisons with one reference.
struct Group {
    /// Fit for a file's name.
    name: &'static str,
    title: &'static str,
    /// What is compared with what, and in which measure.
    method: &'static str,
    jobs: Vec<Job>,
}

#[derive(Default)]
struct Found {
    checks: Vec<Check>,
    charts: Vec<Chart>,
}

struct Check {
    case: String,
    quantity: String,
    /// Both in `unit`. An error that could not be measured is NaN, and misses.
    error: f64,
    limit: f64,
    unit: &'static str,
}

impl Check {
    fn new(case: &str, quantity: &str, error: f64, limit: f64, unit: &'static str) -> Self {
        Self { case: case.to_owned(), quantity: quantity.to_owned(), error, limit, unit }
    }

    /// Of `value` against `expected`, with a limit in percent.
    fn relative(case: &str, quantity: &str, value: f64, expected: f64, limit: f64) -> Self {
        Self::new(case, quantity, 100.0 * (value / expected - 1.0).abs(), limit, "%")
    }

    fn is_met(&self) -> bool {
        self.error <= self.limit
    }
}

pub struct Validation {
    groups: Vec<(Group, Found)>,
    /// Why a job could not be done.
    troubles: Vec<String>,
}

impl Validation {
    /// `progress` gets how many runs are done, and how many there are.
    pub fn run(mut progress: impl FnMut(usize, usize)) -> Self {
        let groups = Vec::from_iter(SUBJECTS.iter().flat_map(|groups| groups()));
        let jobs = Vec::from_iter(groups.iter().flat_map(|group| &group.jobs));
        let job = |index: usize| jobs[index]().map_err(|error| error.to_string());
        let mut results = pool::map(jobs.len(), None, job, |done| progress(done, jobs.len())).into_iter();
        let mut troubles = Vec::new();
        let gather = |group: Group| {
            let (mut all, mut charts) = (Found::default(), Vec::new());
            for result in results.by_ref().take(group.jobs.len()) {
                let found = result.and_then(|found| found).unwrap_or_else(|why| {
                    troubles.push(format!("{}: {why}", group.name));
                    Found { checks: vec![Check::new("a run", "its completion", f64::NAN, 0.0, "")], charts: Vec::new() }
                });
                all.checks.extend(found.checks);
                charts.extend(found.charts.into_iter().enumerate());
            }
            // The jobs' first charts stand side by side, then their second ones.
            charts.sort_by_key(|(place, _)| *place);
            all.charts = charts.into_iter().map(|(_, chart)| chart).collect();
            (group, all)
        };
        Self { groups: groups.into_iter().map(gather).collect(), troubles }
    }

    fn checks(&self) -> impl Iterator<Item = (&Group, &Check)> {
        self.groups.iter().flat_map(|(group, found)| found.checks.iter().map(move |check| (group, check)))
    }

    fn missed(&self) -> usize {
        self.checks().filter(|(_, check)| !check.is_met()).count()
    }

    pub fn json(&self) -> Value {
        let check = |(group, check): (&Group, &Check)| {
            let Check { case, quantity, error, limit, unit } = check;
            json!({
                "reference": group.name, "case": case, "quantity": quantity,
                "error": error, "limit": limit, "unit": unit, "passed": check.is_met(),
            })
        };
        json!({ "passed": self.missed() == 0, "checks": Value::from_iter(self.checks().map(check)) })
    }

    /// Fails if a limit is missed.
    pub fn verdict(&self) -> Result<()> {
        let troubles: String = self.troubles.iter().map(|trouble| format!("\n{trouble}")).collect();
        match self.missed() {
            0 => Ok(()),
            missed => Err(Error::Failure(format!("{missed} of {} limits are missed{troubles}", self.checks().count()))),
        }
    }
}

/// A built-in scenario and vehicle at their start, with the text of an inputs file or with none.
fn start(scenario: &str, vehicle: &str, set: &[&str], inputs: Option<&str>) -> Result<Drive> {
    let mut files = skidpad_content::files();
    files.insert("inputs.csv", inputs.unwrap_or_default().as_bytes());
    let setup = Setup {
        scenario: Some(scenario.to_owned()),
        vehicle: Some(vehicle.to_owned()),
        set: set.iter().map(|&set| set.to_owned()).collect(),
        inputs: inputs.map(|_| "inputs.csv".to_owned()),
        ..Setup::default()
    };
    Ok(Drive::new(&setup, &files)?)
}

/// Lets `ticks` pass, or fewer if the run ends.
fn advance(drive: &mut Drive, ticks: u32) -> Result<()> {
    drive.advance(ticks).map_err(|fault| Error::Failure(fault.to_string()))
}

fn read(drive: &Drive, channel: &str) -> f64 {
    drive.channels().iter().find(|it| it.name == channel).map_or(f64::NAN, |it| it.read(drive.sim()))
}
