//! `skidpad run`.

use serde_json::json;
use skidpad_drive::{Setup, TICK_RATE};
use skidpad_host::{Recorder, Result, files};

use crate::args::RunOptions;
use crate::print;
use crate::progress::Progress;

pub fn headless(options: RunOptions) -> Result<()> {
    let RunOptions { scenario, choices, driver, inputs, duration, seed, rate, out, json } = options;
    let setup = Setup { driver, inputs, duration, seed, ..choices.setup(Some(scenario)) };
    let (mut drive, files) = files::start(&setup)?;
    print::warnings(drive.warnings().iter().map(String::as_str));
    let recorder = Recorder::create(&out, rate, &drive, &files)?;
    drop(files);

    let mut progress = Progress::new();
    recorder
        .run(&mut drive, move |drive| progress.show(drive.tick() as f64 / f64::from(TICK_RATE), drive.duration()))?;

    let report = json!(drive.report());
    if json {
        return print::result(&report.to_string());
    }
    let [outcome, time] = ["outcome", "time"].map(|key| print::plain(&report[key]));
    let cause = report["cause"].as_str().map(|cause| format!(" ({cause})")).unwrap_or_default();
    let metrics = print::table(report["metrics"].as_object().into_iter().flatten());
    print::result(&format!("{outcome}{cause} after {time} s{metrics}"))
}
