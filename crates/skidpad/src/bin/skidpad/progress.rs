//! One line on a terminal, for work that takes long enough to need it.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

pub struct Progress {
    is_terminal: bool,
    last_shown: Instant,
    width: usize,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(500);

    pub fn new() -> Self {
        Self { is_terminal: io::stderr().is_terminal(), last_shown: Instant::now(), width: 0 }
    }

    /// Both in seconds.
    pub fn show(&mut self, done: f64, most: Option<f64>) {
        if self.is_terminal && self.last_shown.elapsed() >= Self::INTERVAL {
            let end = most.map(|end| format!(" of at most {end:.0}")).unwrap_or_default();
            let line = format!("simulated {done:.0}{end} s");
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
