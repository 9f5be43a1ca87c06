//! `skidpad run`.

use serde_json::json;
use skidpad_drive::recording::{LogChoice, glossary, study};
use skidpad_drive::{Drive, TICK_RATE};
use skidpad_host::{Recorder, Result, files, interrupt};

use crate::args::RunOptions;
use crate::print;
use crate::progress::Progress;

pub fn headless(options: RunOptions) -> Result<()> {
    let RunOptions { scenario, choices, driving, rig, rate, channels, average, out, ros, json } = options;
    let mut setup = driving.of(choices.setup(Some(scenario)));
    let rig = skidpad_host::rig::load(rig.as_deref(), &mut setup)?;
    if rig.is_some() && ros.is_on() {
        return Err(skidpad_host::Error::input("a rig and ROS cannot both set a run's pace; leave one out"));
    }
    let (mut drive, files) = files::start(&setup)?;
    print::warnings(drive.warnings().iter().map(String::as_str));
    if !out.is_empty() {
        interrupt::watch()?;
    }
    let is_bag = ros.is_on() || drive.sim().has_sensors();
    let mut recorder = Recorder::of_kind(is_bag, &out, rate, &LogChoice { channels, average }, &drive, &files)?;
    drop(files);

    if let Some(mut ros) = ros.open()? {
        // With no log to finish, Ctrl-C is a fine end.
        if drive.is_open_ended() && out.is_empty() {
            drive.end_at(u64::MAX);
        }
        if let Err(error) = ros.run(&mut recorder, &mut drive, print::warnings) {
            return recorder.close(Err(error));
        }
    }
    let mut progress = Progress::new();
    let show = move |drive: &Drive| progress.show(drive.tick() as f64 / f64::from(TICK_RATE), drive.duration());
    match rig {
        Some(rig) => crate::rig::run(&rig, recorder, &mut drive, show)?,
        None => recorder.run(&mut drive, show)?,
    }

    let found = drive.report();
    print::warnings(&found.warnings);
    let report = json!(found);
    if json {
        return print::result(&report.to_string());
    }
    let [outcome, time] = ["outcome", "time"].map(|key| print::plain(&report[key]));
    let cause = report["cause"].as_str().map(|cause| format!(" ({cause})")).unwrap_or_default();
    let terms = glossary().led_by(&study(&drive).description).terms(found.metrics.keys());
    let amounts = Vec::from_iter(terms.iter().map(|term| json!(term.unit.amount(found.metrics[&term.name]))));
    let metrics = print::table(terms.iter().map(|term| &term.name).zip(&amounts));
    print::result(&format!("{outcome}{cause} after {time} s, with {}{metrics}", drive.stage().model.name))
}
