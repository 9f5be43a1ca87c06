//! `skidpad drive`.

use skidpad_drive::Setup;
use skidpad_host::{Result, Server, files};
use skidpad_spec::Files;

use crate::args::{DriveOptions, Serving};
use crate::print;

pub fn ride(scenario: Option<String>, options: DriveOptions) -> Result<()> {
    let mut setup = Setup { person: true, ..options.choices.setup(scenario) };
    let rig = skidpad_host::rig::load(options.rig.as_deref(), &mut setup)?;
    // Starting the run here finds the files that the page needs, and refuses a bad setup where it was typed.
    let (drive, files) = files::start(&setup)?;
    print::warnings(drive.warnings().iter().map(String::as_str));
    if let Some(rig) = rig {
        return crate::rig::drive(rig, (drive, files), &options.serving);
    }
    drop(drive);
    serve(&setup, files, options.serving)
}

pub fn serve(setup: &Setup, files: Files, options: Serving) -> Result<()> {
    let server = Server::bind(&options.to_listen(), setup, &files)?.secured(options.tls()?);
    drop(files);

    announce(&server, &options)?;
    server.serve()
}

pub fn announce(server: &Server, options: &Serving) -> Result<()> {
    print::result(&format!("Skidpad is at {}", server.url()))?;
    options.tell_others(&options.outer_urls(server));
    options.open(server.url());
    print::note("Press Ctrl+C to stop.");
    Ok(())
}
