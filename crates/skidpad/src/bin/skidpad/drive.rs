//! `skidpad drive`.

use skidpad_drive::Setup;
use skidpad_host::{Listen, Result, Server, files, open_browser};
use skidpad_spec::Files;

use crate::args::{DriveOptions, Serving};
use crate::print;

const SAFE_TOKEN_LENGTH: usize = 16;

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
    let listen = Listen { address: options.listen, port: options.port, token: options.token };
    let server = Server::bind(&listen, setup, &files)?;
    drop(files);

    print::result(&format!("Skidpad is at {}", server.url()))?;
    if listen.address.is_unspecified() {
        print::note("Other machines use that address with this machine's name or IP address in it.");
    }
    if !listen.address.is_loopback() && listen.token.is_some_and(|token| token.len() < SAFE_TOKEN_LENGTH) {
        print::warnings([&*format!("a token of under {SAFE_TOKEN_LENGTH} characters can be guessed")]);
    }
    if !options.no_open
        && let Err(reason) = open_browser(server.url())
    {
        print::note(&format!("Open that address in a browser; none was opened here, since {reason}."));
    }
    print::note("Press Ctrl+C to stop.");
    server.serve()
}
