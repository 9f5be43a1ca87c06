//! Every combination of some values, each as a run of its own.

mod batch;
mod charts;
mod plan;
mod report;

pub use batch::{Batch, Given, Row};

use serde_json::{Value, json};
use skidpad_drive::recording::{self, resolved_toml};
use skidpad_drive::{Drive, Setup};
use skidpad_record::chart::Chart;
use skidpad_record::page::Provenance;
use skidpad_record::{Plot, Plotter};
use skidpad_spec::{Files, suggest};

use crate::{Error, Result, interrupt, pool};
use plan::Plan;

/// More lines than this cannot be told apart, so only so many runs keep their curves.
const MOST_DRAWN: usize = 12;
/// Between the samples of a run that is drawn.
const TICKS_PER_SAMPLE: u32 = 10;

pub struct Sweep {
    plan: Plan,
    /// If any plots were asked for: those of channels, and the starts of the titles of the scenario's own.
    plots: Vec<Plot>,
    titles: Vec<String>,
    title: String,
    description: String,
    /// Of the first run that starts; the files are those of all.
    provenance: Provenance,
    runs: Vec<Run>,
}

#[derive(Default)]
struct Run {
    /// None if it did not start.
    report: Option<skidpad_drive::Report>,
    /// Why it did not start or did not end well: a word, and a message.
    trouble: Option<(&'static str, String)>,
    warnings: Vec<String>,
    /// Of its own lines, if it is drawn.
    charts: Vec<Chart>,
    files: Vec<(String, usize, u64)>,
}

impl Sweep {
    /// Each of `vary` is `KEY=A,B,C`, and each of `plots` is `Y`, `Y:X` or the start of a title.
    /// If no run can start, that is the error.
    pub fn new(base: Setup, vary: &[String], plots: &[String]) -> Result<Self> {
        let plan = Plan::new(base, vary)?;
        let (drive, files) = plan.start_any()?;
        // Only a vehicle's name can give a channel a capital letter at its start.
        let has_vehicle = |text: &str| text.split_once('/').is_some_and(|(name, _)| drive.stage().find(name).is_ok());
        let is_title = |text: &String| text.starts_with(char::is_uppercase) && !has_vehicle(text);
        let (titles, plots): (Vec<_>, Vec<_>) = plots.iter().cloned().partition(is_title);
        let plots = plots.iter().map(|argument| plot(argument, &drive)).collect::<Result<_>>()?;
        let mut provenance = Provenance { resolved: resolved_toml(drive.setup(), &files)?, ..Provenance::default() };
        provenance.add_files(files.user_files());
        let (title, description) = (drive.scene().title, recording::study(&drive).description);
        Ok(Self { plan, plots, titles, title, description, provenance, runs: Vec::new() })
    }

    pub fn count(&self) -> usize {
        self.plan.len()
    }

    /// The names of the files that its runs may read.
    pub fn reads(&self) -> Vec<String> {
        let values = self.plan.keys.iter().flat_map(|key| &key.values);
        self.provenance.files.iter().map(|(name, ..)| name).chain(values).cloned().collect()
    }

    /// `progress` gets how many runs are done.
    pub fn run(&mut self, threads: Option<usize>, is_drawn: bool, progress: impl FnMut(usize)) {
        let last = self.count() - 1;
        let drawn = Vec::from_iter((0..MOST_DRAWN).map(|share| share * last / (MOST_DRAWN - 1)).filter(|_| is_drawn));
        let runs = pool::map(
            self.count(),
            threads,
            |index| match interrupt::has_come() {
                true => Run::interrupted(),
                false => self.finish(self.plan.start(index), drawn.contains(&index)),
            },
            progress,
        );
        self.runs = Vec::from_iter(runs.into_iter().map(|run| run.unwrap_or_else(|why| Run::failed("bug", why))));
        for file in self.runs.iter_mut().flat_map(|run| run.files.drain(..)) {
            if !self.provenance.files.contains(&file) {
                self.provenance.files.push(file);
            }
        }
    }

    fn finish(&self, started: skidpad_spec::Result<(Drive, Files)>, is_drawn: bool) -> Run {
        let (mut drive, files) = match started {
            Ok(started) => started,
            Err(error) => return Run::failed("bad-input", error.to_string()),
        };
        let mut read = Provenance::default();
        read.add_files(files.user_files());
        let own = Some(recording::study(&drive).plots).filter(|plots| !plots.is_empty());
        let own = own.unwrap_or_else(charts::usual_plots).into_iter().filter(|plot| self.wants(&plot.title));
        let plots = Vec::from_iter(own.chain(self.plots.iter().cloned()).filter(|_| is_drawn));
        let (mut plotter, mut values) = (Plotter::new(&plots, &recording::channels(&drive)), Vec::new());
        let fault = loop {
            if is_drawn {
                drive.sample(&mut values);
                plotter.sample(drive.tick() as f64 / f64::from(skidpad_drive::TICK_RATE), &values);
            }
            if drive.ended() {
                break drive.advance(0).err();
            }
            if interrupt::has_come() {
                return Run::interrupted();
            }
            _ = drive.advance(TICKS_PER_SAMPLE);
        };
        let analysis = recording::analysis(&drive);
        let curves = analysis.curves.iter().filter(|it| is_drawn && self.wants(&it.title)).flat_map(charts::of_curve);
        Run {
            report: Some(drive.report()),
            trouble: fault.map(|fault| ("diverged", fault.to_string())),
            warnings: [drive.warnings(), &analysis.warnings].concat(),
            charts: curves.chain(plotter.single_charts()).collect(),
            files: read.files,
        }
    }

    fn wants(&self, title: &str) -> bool {
        self.plots.is_empty() && self.titles.is_empty() || self.titles.iter().any(|start| title.starts_with(start))
    }

    /// An array with an object for each run: `vary`, the keys of `run --json`, and `error`.
    pub fn json(&self) -> Value {
        self.runs.iter().enumerate().map(|(index, run)| self.row(index, run)).collect()
    }

    fn row(&self, index: usize, run: &Run) -> Value {
        let (cause, error) = run.trouble.clone().unzip();
        let unstarted = json!({ "outcome": "failed", "cause": cause, "time": null, "digest": null, "metrics": {} });
        let mut row = json!({ "vary": Value::from_iter(self.plan.choices(index)) });
        let report = run.report.as_ref().map_or(unstarted, |report| json!(report));
        report.as_object().into_iter().flatten().for_each(|(key, value)| row[key] = value.clone());
        row["error"] = json!(error);
        row
    }

    /// What is doubtful in the values, before any run.
    pub fn doubts(&self) -> Vec<String> {
        self.plan.keys.iter().filter_map(plan::Key::doubt).collect()
    }

    /// Each once, with the runs that gave it unless all did.
    pub fn warnings(&self) -> Vec<String> {
        const MOST: usize = 30;
        let mut found: Vec<(&String, Vec<usize>)> = Vec::new();
        for (index, warning) in
            self.runs.iter().enumerate().flat_map(|(at, run)| run.warnings.iter().map(move |it| (at, it)))
        {
            match found.iter().position(|(known, _)| *known == warning) {
                Some(at) => found[at].1.push(index),
                None if found.len() < MOST => found.push((warning, vec![index])),
                None => {}
            }
        }
        let started = self.runs.iter().filter(|run| run.report.is_some()).count();
        let tell = |(warning, runs): (&String, Vec<usize>)| match runs.len() {
            count if count >= started => warning.clone(),
            1 => format!("run {}: {warning}", runs[0] + 1),
            count => format!("run {} and {} more: {warning}", runs[0] + 1, count - 1),
        };
        let charts = || self.runs.iter().flat_map(|run| &run.charts);
        let lost = self.titles.iter().filter(|start| !charts().any(|chart| chart.title.starts_with(*start)));
        let lost = lost.map(|start| format!("--plot {start}: no plot was drawn whose title starts so"));
        found.into_iter().map(tell).chain(lost).collect()
    }

    /// Fails if a run did not start or did not end well; as bad input if that is all that went wrong.
    pub fn verdict(&self) -> Result<()> {
        const MOST_TOLD: usize = 5;
        let troubles =
            Vec::from_iter((1..).zip(&self.runs).filter_map(|(number, run)| Some((number, run.trouble.as_ref()?))));
        let told = troubles.iter().take(MOST_TOLD).map(|(number, (_, why))| format!("\nrun {number}: {why}"));
        let message =
            format!("{} of {} runs could not be completed{}", troubles.len(), self.count(), String::from_iter(told));
        match troubles.iter().all(|(_, (cause, _))| *cause == "bad-input") {
            _ if troubles.is_empty() => Ok(()),
            true => Err(Error::input(message)),
            false => Err(Error::Failure(message)),
        }
    }
}

impl Run {
    fn failed(cause: &'static str, why: String) -> Self {
        Self { trouble: Some((cause, why)), ..Self::default() }
    }

    fn interrupted() -> Self {
        Self::failed("interrupted", interrupt::error().to_string())
    }

    fn metric(&self, name: &str) -> Option<f64> {
        self.report.as_ref()?.metrics.get(name).copied()
    }
}

fn plot(argument: &str, drive: &Drive) -> Result<Plot> {
    let (y, x) = argument.split_once(':').unwrap_or((argument, "time"));
    let names = || drive.channels().iter().map(|channel| &channel.name);
    match [y, x].into_iter().find(|name| names().all(|known| known != name)) {
        Some(name) => Err(Error::in_file(
            format!("--plot {argument}"),
            format!("there is no channel `{name}`; {}", suggest(name, names())),
        )),
        None => Ok(Plot { title: String::new(), x: x.to_owned(), y: vec![y.to_owned()] }),
    }
}
