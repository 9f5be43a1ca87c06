//! The long run. Cases run in a second process, so that one that hangs, overflows its stack or takes all memory is
//! reported like a panic, and the run goes on.

use clap::Parser;
use skidpad_fuzz::{TARGETS, Target, case};
use std::alloc::System;
use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// No sample has 100 kB.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 1 << 30);

#[derive(Parser)]
#[command(name = "cargo xtask fuzz", about = "Feed damaged files and messages to every reader")]
struct Options {
    /// Only these
    #[arg(value_parser = TARGETS.map(|target| target.name))]
    targets: Vec<String>,
    /// For each target
    #[arg(long, default_value_t = 60.0)]
    seconds: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A case that takes more seconds than this has hung
    #[arg(long, default_value_t = 60)]
    patience: u64,
    /// Repeat one case, in this process
    #[arg(long)]
    case: Option<u64>,
    /// Where the input of each finding goes
    #[arg(long, default_value = "target/fuzz")]
    out: PathBuf,
    /// Be the second process, and begin with this case
    #[arg(long, hide = true)]
    work_from: Option<u64>,
}

fn main() -> io::Result<ExitCode> {
    let (options, mut findings) = (Options::parse(), 0);
    for target in TARGETS.iter().filter(|it| options.targets.is_empty() || options.targets.contains(&it.name.into())) {
        match (options.case, options.work_from) {
            (Some(number), _) => {
                let samples = (target.samples)();
                let (sample, bytes) = case(&samples, options.seed, number);
                println!("{}: {:?}", sample.name, sample.read(&bytes));
            }
            (None, Some(first)) => work(target, options.seed, first),
            (None, None) => findings += supervise(target, &options)?,
        }
    }
    Ok(ExitCode::from(u8::from(findings > 0)))
}

/// Says `ready`, and then how each case ended: `taken`, `refused`, or the panic. It ends when nobody listens.
fn work(target: &Target, seed: u64, first: u64) {
    let samples = (target.samples)();
    panic::set_hook(Box::new(|panic| println!("{:.300}", panic.to_string().replace('\n', " "))));
    println!("ready");
    for number in first.. {
        let (sample, bytes) = case(&samples, seed, number);
        if let Ok(verdict) = panic::catch_unwind(AssertUnwindSafe(|| sample.read(&bytes))) {
            println!("{}", if verdict.is_ok() { "taken" } else { "refused" });
        }
    }
}

/// Returns the number of findings. Panics at one place count once.
fn supervise(target: &Target, options: &Options) -> io::Result<usize> {
    let (samples, Options { seed, out, .. }, name) = ((target.samples)(), options, target.name);
    let (mut number, mut taken, mut places) = (0, 0, BTreeSet::new());
    for sample in &samples {
        let refused = |why| io::Error::other(format!("the sample {} of `{name}` is refused: {why}", sample.name));
        sample.read(&sample.bytes).map_err(refused)?;
    }
    let start = Instant::now();
    let is_over = |number: u64| number > 0 && start.elapsed().as_secs_f64() > options.seconds;
    while !is_over(number) {
        let arguments = [name, "--seed", &seed.to_string(), "--work-from", &number.to_string()];
        let mut worker = Command::new(env::current_exe()?).args(arguments).stdout(Stdio::piped()).spawn()?;
        let ((sender, lines), output) = (mpsc::sync_channel(1024), worker.stdout.take().map(BufReader::new));
        thread::spawn(move || output?.lines().map_while(Result::ok).try_for_each(|line| sender.send(line).ok()));
        lines.recv().map_err(|_| io::Error::other(format!("the samples of `{name}` cannot be made")))?;
        let mut is_alive = true;
        while is_alive && !is_over(number) {
            let line = lines.recv_timeout(Duration::from_secs(options.patience));
            is_alive = line.is_ok();
            let what = line.unwrap_or_else(|error| match error {
                RecvTimeoutError::Timeout => format!("case {number} hung"),
                RecvTimeoutError::Disconnected => format!("case {number} ran out of memory or stack"),
            });
            taken += u64::from(what == "taken");
            if what != "taken" && what != "refused" && places.insert(what.split(": ").next().map(str::to_owned)) {
                let (sample, bytes) = case(&samples, *seed, number);
                let path = out.join(format!("{name}-{seed}-{number}-{}", sample.name));
                fs::create_dir_all(out).and_then(|()| fs::write(&path, bytes))?;
                println!("{what}\n  {}\n  cargo xtask fuzz {name} --seed {seed} --case {number}", path.display());
            }
            number += 1;
        }
        worker.kill()?;
        worker.wait()?;
    }
    println!("{name:10} {number:9} cases, {taken:9} taken, {} findings", places.len());
    Ok(places.len())
}
