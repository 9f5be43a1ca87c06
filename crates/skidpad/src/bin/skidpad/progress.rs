//! One line on a terminal, for work that takes long enough to need it.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use skidpad_drive::{Step, watch_loading};

pub struct Progress {
    is_terminal: bool,
    began: Instant,
    last_shown: Instant,
    width: usize,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(500);

    pub fn new() -> Self {
        Self { is_terminal: io::stderr().is_terminal(), began: Instant::now(), last_shown: Instant::now(), width: 0 }
    }

    /// Both in seconds.
    pub fn show(&mut self, done: f64, most: Option<f64>) {
        if self.is_terminal && self.last_shown.elapsed() >= Self::INTERVAL {
            let end = most.map(|end| format!(" of at most {end:.0}")).unwrap_or_default();
            self.draw(&format!("simulated {done:.0}{end} s"));
        }
    }

    /// Call once for each run that is done. Where there is no terminal, as in a batch job, it writes a line for each tenth.
    pub fn bar(&mut self, done: usize, count: usize) {
        const LENGTH: usize = 30;
        let (filled, left) =
            (LENGTH * done / count, self.began.elapsed().as_secs_f64() * (count - done) as f64 / done as f64);
        let line = format!("[{}{}] {done}/{count} runs", "#".repeat(filled), "-".repeat(LENGTH - filled));
        if !self.is_terminal {
            if 10 * done / count > 10 * (done - 1) / count {
                _ = writeln!(io::stderr(), "{line}");
            }
        } else if done == 1 || self.last_shown.elapsed() >= Self::INTERVAL / 5 {
            self.draw(&format!("{line}, about {left:.0} s left"));
        }
    }

    /// Where there is no terminal, it writes a line for each step, once the wait is long enough to notice.
    fn loading(&mut self, step: &str, is_new: bool, share: f64) {
        let filled = (20.0 * share) as usize;
        let line = format!("[{}{}] {step}", "#".repeat(filled), "-".repeat(20 - filled));
        if self.is_terminal && (is_new || self.last_shown.elapsed() >= Self::INTERVAL / 5) {
            self.draw(&line);
        } else if is_new && self.began.elapsed() >= Self::INTERVAL {
            _ = writeln!(io::stderr(), "{line}");
        }
    }

    fn draw(&mut self, line: &str) {
        _ = write!(io::stderr(), "\r{line:0$}", self.width);
        (self.last_shown, self.width) = (Instant::now(), self.width.max(line.len()));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
    }
}

/// Shows how far each map that this thread loads has come.
pub fn show_loading() {
    let (mut progress, mut last) = (None, Step::Done);
    watch_loading(move |step, share| {
        let is_new = std::mem::replace(&mut last, step) != step;
        let words = match step {
            Step::Map => "reading the map",
            Step::Buildings => "raising its buildings",
            Step::Streets => "laying its streets",
            Step::Ground => "shaping the land",
            Step::Done => return drop(progress.take()),
        };
        progress.get_or_insert_with(Progress::new).loading(words, is_new, share);
    });
}
