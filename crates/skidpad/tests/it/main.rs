//! The `skidpad` program, used as a person or a script would use it.

mod architecture;
mod bag;
mod compare;
mod content;
mod demo;
mod facade;
mod falls;
mod files;
mod fixtures;
mod killed;
mod lab;
mod maps;
mod modes;
mod motorcycle;
mod replay;
mod rig;
mod rigging;
mod run;
mod serve;
mod shared;
mod soil;
mod sweep;
mod terrain;
mod tire;
mod validate;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to work in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `skidpad` with these arguments, which are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skidpad"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("SKIDPAD_TOKEN");
        command
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    /// The command exits with 2, prints no result, and its message holds all of `words`.
    #[track_caller]
    fn assert_refuses(&self, arguments: &str, words: &[&str]) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{arguments}: {message}");
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: expected {words:?} in: {message}");
    }

    /// One channel of a log.
    fn channel(&self, log: &str, name: &str) -> Vec<f64> {
        let text = self.read(log);
        let mut rows = text.lines().map(|line| line.split(','));
        let index = rows.next().unwrap().position(|field| field == name).unwrap_or_else(|| panic!("no {name}"));
        rows.map(|mut row| row.nth(index).unwrap().parse().unwrap()).collect()
    }
}

/// A gentle slope, 100 m square, as an ESRI ASCII grid.
fn slope() -> String {
    let rows = (0..11).map(|row| format!("{} ", 9.5 - 0.25 * f64::from(row)).repeat(11) + "\n");
    format!("ncols 11\nnrows 11\ncellsize 10\n{}", rows.collect::<String>())
}
