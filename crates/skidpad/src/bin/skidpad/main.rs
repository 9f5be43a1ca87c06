//! The `skidpad` command.
//! Invariant: results go to standard output and everything else to standard error. The exit status is 0 when the work
//! was done, 2 for bad input and 1 for any other failure.

mod args;
mod content;
mod demo;
mod drive;
mod hub;
mod join;
mod lab;
mod print;
mod progress;
mod replay;
mod rig;
mod ros;
mod run;
mod serving;
mod soil;
mod study;

use std::process::ExitCode;

use clap::Parser;
use skidpad_host::{Error, Result, interrupt};

use args::{Arguments, Command};

fn main() -> ExitCode {
    progress::show_loading();
    interrupt::survive_size_limit();
    let Err(error) = execute(Arguments::parse()) else { return ExitCode::SUCCESS };
    print::note(&format!("error: {error}"));
    interrupt::pass_on();
    ExitCode::from(if matches!(error, Error::Input(_)) { 2 } else { 1 })
}

fn execute(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => drive::ride(None, arguments.drive),
        Some(Command::Drive { scenario, options }) => drive::ride(scenario, options),
        Some(Command::Run(options)) => run::headless(options),
        Some(Command::Replay(options)) => replay::replay(options),
        Some(Command::Sweep(options)) => study::sweep(options),
        Some(Command::Hub(options)) => hub::host(options),
        Some(Command::Join(options)) => join::join(options),
        Some(Command::Study(options)) => lab::study(options),
        Some(Command::Motion(options)) => lab::motion(options),
        Some(Command::Compare(options)) => study::compare(options),
        Some(Command::Modes(options)) => study::modes(options),
        Some(Command::Falls(options)) => study::falls(options),
        Some(Command::Tire(options)) => study::tire(options),
        Some(Command::Soil(options)) => soil::bin(options),
        Some(Command::Validate(options)) => study::validate(options),
        Some(Command::Check { file, json }) => content::check(&file, json),
        Some(Command::List { json }) => content::list(json),
        Some(Command::Show { name }) => content::show(&name),
        Some(Command::Schema { kind }) => content::schema(&kind),
        Some(Command::Site { dir, single_file: true }) => {
            let file = skidpad_host::site::write_single(&dir)?;
            print::note(&format!("Wrote {}. Open it in a browser; it needs no server or network.", file.display()));
            Ok(())
        }
        Some(Command::Site { dir, single_file: false }) => {
            skidpad_host::site::write(&dir)?;
            print::note(&format!("Wrote the site to {}. Any static web server can host it.", dir.display()));
            Ok(())
        }
    }
}
