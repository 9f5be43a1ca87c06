//! Where things are, and how other programs are run.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;
use std::{fs, panic, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// A Cargo profile of the root manifest.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Dev,
    Test,
    Quick,
    Web,
    Release,
}

impl Profile {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Dev => "--profile=dev",
            Self::Test => "--profile=test",
            Self::Quick => "--profile=quick",
            Self::Web => "--profile=web",
            Self::Release => "--profile=release",
        }
    }
}

pub struct Project {
    pub root: PathBuf,
    /// Cargo's target directory, wherever the user has put it.
    pub target: PathBuf,
    /// `web/`, or a copy of it.
    pub web: PathBuf,
    /// Of the native programs that a task needs along the way.
    pub native: Profile,
}

impl Project {
    pub fn find() -> Result<Self> {
        // Asked at run time: with a shared target directory, this program may have been compiled in another clone.
        let mut metadata = cargo_command();
        metadata.args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata: Value = serde_json::from_str(&output(&mut metadata)?)?;
        let path = |key: &str| metadata[key].as_str().map(PathBuf::from).context("unexpected `cargo metadata` output");
        let root = path("workspace_root")?;
        Ok(Self { native: Profile::Dev, web: root.join("web"), target: path("target_directory")?, root })
    }

    /// Brings `dir` up to date with the sources in `web/`, and works there from now on.
    pub fn work_on_copy(&mut self, dir: PathBuf) -> Result<()> {
        const BUILT: [&str; 4] = ["node_modules", "dist", "generated", "test-results"];
        let dir = std::path::absolute(dir)?;
        ensure!(!dir.starts_with(&self.web) && !self.web.starts_with(&dir), "--web needs a directory apart from web/");
        copy_tree(&self.web, &dir, &BUILT)?;
        self.web = dir;
        Ok(())
    }

    pub fn site(&self) -> PathBuf {
        self.web.join("dist")
    }

    pub fn generated(&self) -> PathBuf {
        self.web.join("src").join("generated")
    }

    /// An empty directory for one chore's own files.
    pub fn scratch(&self, name: &str) -> Result<PathBuf> {
        let dir = self.target.join("xtask").join(name);
        if dir.exists() {
            fs::remove_dir_all(&dir).with_context(|| format!("cannot clear {}", dir.display()))?;
        }
        fs::create_dir_all(&dir)?;
        Ok(dir)
    }

    /// Waits until no other xtask holds the lock `name`, and holds it until the result is dropped.
    pub fn lock(&self, name: &str) -> Result<fs::File> {
        let dir = self.target.join("xtask");
        fs::create_dir_all(&dir)?;
        let file = fs::File::create(dir.join(format!("{name}.lock")))?;
        if file.try_lock().is_err() {
            step(&format!("Waiting for another build of the {name}"));
            file.lock()?;
        }
        Ok(file)
    }

    /// Builds the types' exporter. Cargo picks the features of dependencies by what is asked for, so every native build
    /// of one task asks for this much, and Rapier is compiled once.
    pub fn native_build(&self) -> Command {
        let packages: &[&str] = match self.native {
            Profile::Test => &["--workspace"],
            _ => &["--package=skidpad", "--package=skidpad-drive", "--no-default-features"],
        };
        self.cargo(&[&["build", "--example=export_types", self.native.flag()], packages].concat())
    }

    /// `cargo ARGS`, with the site named so that `skidpad-host` does not build its own.
    pub fn cargo(&self, args: &[&str]) -> Command {
        let mut command = cargo_command();
        command.args(args).current_dir(&self.root).env("SKIDPAD_SITE", self.site());
        command
    }

    pub fn npm(&self, args: &[&str]) -> Result<Command> {
        // `which` finds `npm.cmd` on Windows, where `Command::new("npm")` does not.
        let npm = which::which("npm").context("npm is not on PATH; install Node.js from https://nodejs.org")?;
        let mut command = Command::new(npm);
        command.args(args).current_dir(&self.web).env("npm_config_update_notifier", "false");
        command.env("SKIDPAD_CONTENT", self.root.join("content"));
        Ok(command)
    }
}

fn cargo_command() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// With the minutes and seconds since the first.
pub fn step(what: &str) {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let seconds = START.elapsed().as_secs();
    eprintln!("==> {}:{:02} {what}", seconds / 60, seconds % 60);
}

/// Does both at once.
pub fn side_by_side<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), second)
    })
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", describe(command));
    Ok(())
}

/// Runs a command and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let result = command.stderr(Stdio::inherit()).output();
    let result = result.with_context(|| format!("cannot start `{}`", describe(command)))?;
    ensure!(result.status.success(), "`{}` failed ({})", describe(command), result.status);
    Ok(String::from_utf8_lossy(&result.stdout).trim().to_owned())
}

/// Runs a `cargo build` and returns the program or WebAssembly module that it made of the target `name`.
pub fn artifact(build: &mut Command, name: &str) -> Result<PathBuf> {
    let messages = output(build.arg("--message-format=json-render-diagnostics"))?;
    let product = |message: Value| {
        let files = message["filenames"].as_array().filter(|_| message["target"]["name"] == name)?;
        let module = files.iter().filter_map(Value::as_str).find(|file| file.ends_with(".wasm"));
        module.or(message["executable"].as_str()).map(PathBuf::from)
    };
    let mut messages = messages.lines().rev().filter_map(|line| serde_json::from_str(line).ok());
    messages.find_map(product).with_context(|| format!("`{}` made no program", describe(build)))
}

/// Every file below `dir`, relative to it, in order.
pub fn files_below(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
        let entry = entry?;
        let name = PathBuf::from(entry.file_name());
        if entry.file_type()?.is_dir() {
            files.extend(files_below(&entry.path())?.into_iter().map(|file| name.join(file)));
        } else {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}

pub fn copy_tree(from: &Path, to: &Path, skip: &[&str]) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let name = entry.file_name();
        if skip.iter().any(|skipped| name == *skipped) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            copy_tree(&entry.path(), &to.join(name), skip)?;
        } else {
            // Not `fs::copy`: a read-only source would make a copy that the next build cannot replace.
            fs::write(to.join(name), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words = std::iter::once(program).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
