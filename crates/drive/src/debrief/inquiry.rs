//! Finds the highest speed that would have come through, by riding the rider's own path again under lower and lower caps.

use crate::pilot::{Pilot, Source, Wishes};
use crate::run::{Moment, Run, ticks_in};
use skidpad_control::{Path, Retrace};
use std::sync::Arc;

/// Each tick pays for this many steps of a trial, so that the search never makes a frame late.
const STEPS_PER_TICK: u32 = 16;
/// A trial that takes longer has got stuck, s.
const LONGEST: f64 = 30.0;
/// No speed below this is worth naming, m/s.
const SLOWEST: f64 = 0.8;

#[derive(Clone)]
pub struct Inquiry {
    run: Run,
    from: Moment,
    path: Arc<Path>,
    /// Speeds are whole numbers of this, m/s.
    unit: f64,
    /// The caps that are still in question; the one in their middle is being tried.
    open: std::ops::Range<u32>,
    /// The speed that the present trial had where the trouble began, m/s.
    at_the_trouble: Option<f64>,
    best: Option<u32>,
}

impl Inquiry {
    /// The rider came to grief at `speed`, m/s.
    pub fn new(run: Run, from: Moment, path: Path, speed: f64, unit: f64) -> Self {
        let open = (SLOWEST / unit).ceil() as u32..(speed / unit).round() as u32;
        let mut inquiry = Self { run, from, path: Arc::new(path), unit, open, at_the_trouble: None, best: None };
        inquiry.begin_trial();
        inquiry
    }

    fn cap(&self) -> u32 {
        self.open.start.midpoint(self.open.end)
    }

    fn begin_trial(&mut self) {
        self.run.restore(&self.from);
        let retrace = Retrace::new(self.path.clone(), f64::from(self.cap()) * self.unit);
        (self.run.state.pilot, self.at_the_trouble) = (Pilot::new(Source::Retrace(Box::new(retrace))), None);
    }

    pub fn is_working(&self) -> bool {
        !self.open.is_empty()
    }

    /// m/s; none until the search is over.
    pub fn safer_speed(&self) -> Option<f64> {
        self.best.filter(|_| !self.is_working()).map(|best| f64::from(best) * self.unit)
    }

    /// Gives whether there is more to do.
    pub fn work(&mut self) -> bool {
        for _ in 0..STEPS_PER_TICK {
            if !self.is_working() {
                return false;
            }
            let Some(came_through) = self.step() else { continue };
            if came_through {
                // A cap that was never reached proves only the speed that was.
                let proven = ((self.at_the_trouble.unwrap_or(0.0) / self.unit).round() as u32).min(self.cap());
                self.best = self.best.max(Some(proven).filter(|&it| f64::from(it) * self.unit >= SLOWEST));
                self.open.start = self.cap() + 1;
            } else {
                self.open.end = self.cap();
            }
            self.begin_trial();
        }
        self.is_working()
    }

    /// Once it is known, gives whether this trial came through.
    fn step(&mut self) -> Option<bool> {
        let is_stuck = self.run.state.steps > self.from.state.steps + ticks_in(LONGEST);
        if is_stuck || self.run.step(&Wishes::default()).is_err() || self.run.state.mishap.is_some() {
            return Some(false);
        }
        let (Source::Retrace(retrace), motion) = (&self.run.state.pilot.source, &self.run.state.motion) else {
            return None;
        };
        if retrace.has_reached_the_trouble() {
            self.at_the_trouble.get_or_insert(motion.velocity.length());
        }
        retrace.is_through(motion).then_some(true)
    }
}
