//! The beat of a run that keeps to real time.

use std::time::{Duration, Instant};

use crate::link::TICK;
use crate::link::page::CATCH_UP_LIMIT;

pub struct Clock {
    start: Instant,
    /// When the last tick was due.
    reached: Instant,
}

impl Clock {
    pub fn new() -> Self {
        let start = Instant::now();
        Self { start, reached: start }
    }

    /// Sleeps until the next tick is due, and gives how late that then is.
    pub fn wait(&mut self) -> Duration {
        self.reached += TICK;
        std::thread::sleep(self.reached.saturating_duration_since(Instant::now()));
        let late = self.reached.elapsed();
        self.reached += late.saturating_sub(CATCH_UP_LIMIT);
        late
    }

    /// Gives up the ticks that are overdue.
    pub fn skip(&mut self) {
        self.reached = Instant::now();
    }

    /// Since the start, s.
    pub fn now(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// When the last tick was due, ms from the start.
    pub fn made(&self) -> f64 {
        (self.reached - self.start).as_secs_f64() * 1e3
    }
}
