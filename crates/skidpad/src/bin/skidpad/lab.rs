//! `skidpad study` and `skidpad motion`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use skidpad_drive::Setup;
use skidpad_host::rig::{self, Rig};
use skidpad_host::{Error, Lab, MotionPreview, Result, Server};

use crate::args::Serving;
use crate::print;

#[derive(Args)]
pub struct StudyOptions {
    /// A built-in study or a study file
    study: String,
    /// The folder for the results; a study goes on from what it holds [default: STUDY-results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the orders of the first N participants, and stop
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    orders: Option<u16>,
    /// A built-in rig or a rig file to drive on
    #[arg(long, value_name = "NAME|FILE")]
    rig: Option<String>,
    /// Change a figure of the rig, as in rig.force_feedback.gain=0.3
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    serving: Serving,
}

#[derive(Args)]
pub struct MotionOptions {
    /// A recording or a CSV log
    log: String,
    /// The rig whose [motion] is used
    #[arg(long, value_name = "NAME|FILE", default_value = "hexapod")]
    rig: String,
    /// Change a figure of the rig, as in rig.motion.washout.tilt.rate="3 deg/s"
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Write the wanted and the delivered cues, and the platform's pose, as CSV
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// These commands have nothing else for `--set` to change.
fn only_rig(reference: Option<&str>, set: Vec<String>) -> Result<Option<Rig>> {
    let mut setup = Setup { set, ..Setup::default() };
    let rig = rig::load(reference, &mut setup)?;
    match setup.set.first() {
        Some(other) => Err(Error::in_file(format!("--set {other}"), "here the key must begin with `rig.`")),
        None => Ok(rig),
    }
}

pub fn study(options: StudyOptions) -> Result<()> {
    let StudyOptions { study, out, orders, rig, set, serving } = options;
    if let Some(count) = orders {
        let (study, ..) = Lab::load(&study)?;
        let lines = (0..count.into()).map(|number| format!("{}: {}\n", number + 1, study.order_of(number).join(", ")));
        return print::result(&String::from_iter(lines));
    }
    let rig = only_rig(rig.as_deref(), set)?;
    let usual = || format!("{}-results", Path::new(&study).with_extension("").display()).into();
    let lab = Arc::new(Lab::open(&study, &out.unwrap_or_else(usual))?);
    print::warnings(lab.warnings.iter().chain(&lab.settle()));
    print::note(&format!("The results go to {}.", lab.table().display()));

    let (listen, warn) = (serving.to_listen(), |trouble: &str| print::warnings([trouble]));
    let server = Server::bind(&listen, &lab.backdrop(), lab.files())?.secured(serving.tls()?);
    match rig {
        Some(rig) => crate::rig::station(rig, server, &serving, |rig, server| lab.on_rig(rig, server, &listen, warn)),
        None => {
            crate::drive::announce(&server, &serving)?;
            lab.serve(server, &listen, warn)
        }
    }
}

pub fn motion(options: MotionOptions) -> Result<()> {
    let MotionOptions { log, rig, set, out, json } = options;
    let spec = only_rig(Some(&rig), set)?.and_then(|rig| rig.spec.motion);
    let spec = spec.ok_or_else(|| Error::in_file(&rig, "this rig has no platform; give it a `[motion]` table"))?;
    let preview = MotionPreview::of(&log, &spec)?;
    print::warnings(&preview.warnings);
    out.map(|path| preview.write(&path)).transpose()?;
    let peaks = preview.peaks();
    if json {
        return print::result(&serde_json::json!({ "peaks": peaks }).to_string());
    }
    print::result(&format!("The largest of each, in SI:{}", print::table(peaks.as_object().into_iter().flatten())))
}
