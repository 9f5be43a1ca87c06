//! `skidpad sweep`, `compare`, `modes`, `falls`, `tire` and `validate`.

use std::io::{self, IsTerminal};

use skidpad_drive::Setup;
use skidpad_host::{
    Comparison, Documents, Error, FallStudy, ModeStudy, Result, Sweep, Terms, TirePoint, TireTest, USUAL_VEHICLE,
    Validation, interrupt,
};
use skidpad_record::page::quote;

use crate::args::{CompareOptions, FallsOptions, ModesOptions, SweepOptions, TireOptions, ValidateOptions};
use crate::print;
use crate::progress::Progress;

/// A table on a terminal keeps within so many letters.
const TERMINAL_WIDTH: usize = 110;

pub fn sweep(options: SweepOptions) -> Result<()> {
    let SweepOptions { scenario, vary, choices, driving, plot, jobs, out, json } = options;
    let mut sweep = Sweep::new(driving.of(choices.setup(Some(scenario))), &vary, &plot)?;
    let documents = Documents::create::<Sweep>(&out, &sweep.reads())?;
    print::warnings(sweep.doubts());
    interrupt::watch()?;
    let (count, mut progress) = (sweep.count(), Progress::new());
    sweep.run(jobs.map(usize::from), documents.are_drawn(), move |done| progress.bar(done, count));
    print::warnings(sweep.warnings());
    // Each of these is tried whatever became of the other, so that the work is not lost.
    let width = if io::stdout().is_terminal() { TERMINAL_WIDTH } else { usize::MAX };
    let (text, left_out) = if json { (sweep.json().to_string(), 0) } else { sweep.text(width) };
    let printed = print::result(&text);
    if left_out > 0 {
        print::note(&format!("{left_out} more metrics are in --json and --out."));
    }
    documents.write(&sweep, &typed()).and(printed).and(sweep.verdict())
}

pub fn compare(options: CompareOptions) -> Result<()> {
    let CompareOptions { log, choices, map, mapping, by, from, to, out, json } = options;
    let mut setup = choices.setup(None);
    if setup.vehicle.is_none() && !setup.set.iter().any(|set| set.split('=').next().map(str::trim) == Some("vehicle")) {
        print::note(&format!("note: comparing with `{USUAL_VEHICLE}`; choose the vehicle with --vehicle"));
        setup.vehicle = Some(USUAL_VEHICLE.to_owned());
    }
    let mut comparison = Comparison::open(&log, &Terms { setup, mapping, map, by, from, to })?;
    let documents = Documents::create::<Comparison>(&out, &comparison.reads())?;
    let mut progress = Progress::new();
    let ran = comparison.run(move |done, length| progress.show(done, Some(length)));
    comparison.log.guesses.iter().for_each(|guess| print::note(&format!("note: {guess}")));
    print::warnings(&comparison.log.warnings);
    ran?;
    let text = || format!("{}\n\n{}", comparison.summary(), comparison.table().text());
    let printed = print::result(&if json { comparison.json().to_string() } else { text() });
    documents.write(&comparison, &typed()).and(printed).and(comparison.verdict())
}

pub fn modes(ModesOptions { vehicle, speeds, world, set, out, json }: ModesOptions) -> Result<()> {
    let speeds = speeds.concat();
    let mut study = ModeStudy::open(Setup { vehicle: Some(vehicle), world, set, ..Setup::default() })?;
    let documents = Documents::create::<ModeStudy>(&out, &study.reads())?;
    print::warnings(&study.warnings);
    study.run(&speeds)?;
    print::result(&if json { study.json().to_string() } else { study.table().text() })?;
    documents.write(&study, &typed())
}

pub fn falls(FallsOptions { vehicle, set, seed, each, out, json }: FallsOptions) -> Result<()> {
    let mut study = FallStudy::open(Setup { vehicle, set, seed, ..Setup::default() }, each)?;
    let documents = Documents::create::<FallStudy>(&out, &study.reads())?;
    let (count, mut progress) = (study.count(), Progress::new());
    study.run(None, move |done| progress.bar(done, count))?;
    let text = || format!("{}\n\n{}", study.summary(), study.table().text());
    let printed = print::result(&if json { study.json().to_string() } else { text() });
    documents.write(&study, &typed()).and(printed)
}

pub fn tire(options: TireOptions) -> Result<()> {
    let TireOptions { tire, fz, kappa, alpha, camber, speed, pressure, out, json } = options;
    let test = TireTest::open(&tire, TirePoint { fz, kappa, alpha, camber, speed, pressure })?;
    let documents = Documents::create::<TireTest>(&out, &test.reads())?;
    print::warnings(&test.warnings);
    print::result(&if json {
        test.json().to_string()
    } else {
        format!("{}\n\n{}", test.summary(), test.table().text())
    })?;
    documents.write(&test, &typed())
}

pub fn validate(ValidateOptions { out, plots, json }: ValidateOptions) -> Result<()> {
    let documents = Documents::create::<Validation>(&out, &[])?;
    if let Some(folder) = plots.as_ref().filter(|folder| !folder.is_dir()) {
        return Err(Error::in_file(folder.display(), "there is no such folder; create it first"));
    }
    let mut progress = Progress::new();
    let validation = Validation::run(move |done, count| progress.bar(done, count));
    print::result(&if json { validation.json().to_string() } else { validation.text() })?;
    documents.write(&validation, &typed())?;
    plots.map_or(Ok(()), |folder| validation.write_plots(&folder)).and(validation.verdict())
}

/// The command line, for a report.
fn typed() -> String {
    let arguments = std::env::args_os().skip(1).map(|argument| format!(" {}", quote(&argument.to_string_lossy())));
    format!("skidpad{}", arguments.collect::<String>())
}
