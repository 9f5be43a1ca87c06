//! `--rig`, for `drive` and `run`.

use skidpad_drive::{Drive, TICK_RATE};
use skidpad_host::rig::{Headless, Rig, Station};
use skidpad_host::{Recorder, Result, Server};
use skidpad_spec::Files;

use crate::args::Serving;
use crate::print;

pub fn drive(rig: Rig, (drive, files): (Drive, Files), options: &Serving) -> Result<()> {
    let listen = options.to_listen();
    let server = Server::bind(&listen, drive.setup(), &files)?.secured(options.tls()?);
    station(rig, server, options, |rig, server| Station::open(rig, (drive, files), server, &listen))
}

/// Runs what `open` makes of a rig and a server, until Ctrl+C.
pub fn station(
    rig: Rig,
    server: Server,
    options: &Serving,
    open: impl FnOnce(Rig, Server) -> Result<Station>,
) -> Result<()> {
    print::warnings(rig.warnings());
    let (url, others) = (server.url().to_owned(), options.outer_urls(&server));
    let station = open(rig, server)?;
    print::warnings(station.problems());
    print::result(&format!("Skidpad is at {url}"))?;
    if let Some(file) = &station.calibration {
        print::note(&format!("The controls are calibrated as in {file}."));
    }
    options.tell_others(&others);
    options.open(&url);
    print::note("Press Ctrl+C to bring the rig to rest and stop.");
    station.run()
}

pub fn run(rig: &Rig, recorder: Recorder, drive: &mut Drive, mut progress: impl FnMut(&Drive)) -> Result<()> {
    print::warnings(rig.warnings());
    let mut headless = Headless::open(rig, drive)?;
    recorder.run_with(drive, |drive| {
        if drive.tick().is_multiple_of(TICK_RATE.into()) {
            progress(drive);
        }
        headless.tick(drive)
    })?;
    drop(progress);
    print::warnings(headless.finish());
    Ok(())
}
