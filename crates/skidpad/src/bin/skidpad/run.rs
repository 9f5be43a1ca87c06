//! `skidpad run`.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use serde_json::json;
use skidpad_drive::{Drive, Setup};
use skidpad_host::{Recorder, Result, files};

use crate::args::RunOptions;
use crate::print;

pub fn headless(options: RunOptions) -> Result<()> {
    let RunOptions { scenario, choices, driver, inputs, duration, seed, rate, out, json } = options;
    let setup = Setup { driver, inputs, duration, seed, ..choices.setup(Some(scenario)) };
    let (mut drive, files) = files::start(&setup)?;
    print::warnings(drive.warnings().iter().map(String::as_str));
    let recorder = Recorder::create(&out, rate, &drive, &files)?;
    drop(files);

    let mut progress = Progress::new();
    recorder.run(&mut drive, move |drive| progress.show(drive))?;

    let report = json!(drive.report());
    if json {
        return print::result(&report.to_string());
    }
    let [outcome, time] = ["outcome", "time"].map(|key| print::plain(&report[key]));
    let cause = report["cause"].as_str().map(|cause| format!(" ({cause})")).unwrap_or_default();
    let metrics = print::table(report["metrics"].as_object().into_iter().flatten());
    print::result(&format!("{outcome}{cause} after {time} s{metrics}"))
}

/// One line on a terminal, for runs that take long enough to need it.
struct Progress {
    is_terminal: bool,
    last_shown: Instant,
    width: usize,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(500);

    fn new() -> Self {
        Self { is_terminal: io::stderr().is_terminal(), last_shown: Instant::now(), width: 0 }
    }

    fn show(&mut self, drive: &Drive) {
        if self.is_terminal && self.last_shown.elapsed() >= Self::INTERVAL {
            let end = drive.duration().map(|end| format!(" of at most {end:.0}")).unwrap_or_default();
            let line = format!("simulated {:.0}{end} s", drive.time());
            _ = write!(io::stderr(), "\r{line}");
            (self.last_shown, self.width) = (Instant::now(), line.len());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
    }
}
