//! Finds a speed that would have come through, by riding the rider's own path again under lower and lower caps.
//!
//! It names the highest that leaves some margin against tipping. If none does, it names the highest that came through.

use crate::pilot::{Pilot, Source, Wishes};
use crate::rewind::SPACING;
use crate::run::{Moment, Run, seconds_in, ticks_in};
use skidpad_control::Retrace;
use skidpad_course::debrief::{Sample, Trial};
use skidpad_cue::lag;
use skidpad_spec::Text;

/// Each tick pays for this many steps of a trial, so that the search never makes a frame late.
const STEPS_PER_TICK: u32 = 16;
/// A trial that takes longer has got stuck, s.
const LONGEST: f64 = 30.0;
/// No speed below this is worth naming, m/s.
const SLOWEST: f64 = 0.8;
/// Bumps are smoothed out of the margin with this time constant, s.
const MARGIN_LAG: f64 = 0.2;

#[derive(Clone)]
pub struct Inquiry {
    run: Run,
    from: Moment,
    pub trial: Trial,
    /// Speeds are whole numbers of this, m/s.
    unit: f64,
    /// The caps that are still in question; the one in their middle is being tried.
    open: std::ops::Range<u32>,
    seen: Seen,
    /// Of the rides that came through: whether it left a margin, and its speed.
    best: Option<(bool, u32)>,
}

/// Of the present ride, from where the rider's trouble began.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// There, m/s.
    speed: Option<f64>,
    has_struck: bool,
    /// Of the margin against tipping: how much is in use, and the most that has been.
    used: f64,
    most_used: f64,
}

impl Inquiry {
    /// The rider came to grief at `speed`, m/s.
    pub fn new(run: Run, from: Moment, trial: Trial, speed: f64, unit: f64) -> Self {
        let open = (SLOWEST / unit).ceil() as u32..(speed / unit).round() as u32;
        let mut inquiry = Self { run, from, trial, unit, open, seen: Seen::default(), best: None };
        inquiry.begin_ride();
        inquiry
    }

    fn cap(&self) -> u32 {
        self.open.start.midpoint(self.open.end)
    }

    fn begin_ride(&mut self) {
        self.run.restore(&self.from);
        let retrace = Retrace::new(self.trial.path.clone(), f64::from(self.cap()) * self.unit);
        (self.run.state.pilot, self.seen) = (Pilot::new(Source::Retrace(Box::new(retrace))), Seen::default());
    }

    pub fn is_working(&self) -> bool {
        !self.open.is_empty()
    }

    /// m/s; none until the search is over.
    pub fn safer_speed(&self) -> Option<f64> {
        self.best.filter(|_| !self.is_working()).map(|(_, best)| f64::from(best) * self.unit)
    }

    /// Gives whether there is more to do.
    pub fn work(&mut self) -> bool {
        for _ in 0..STEPS_PER_TICK {
            if !self.is_working() {
                return false;
            }
            let Some(came_through) = self.step() else { continue };
            let is_easy = came_through && 1.0 - self.seen.most_used >= self.trial.margin;
            // A cap that was never reached proves only the speed that was.
            let proven = ((self.seen.speed.unwrap_or(0.0) / self.unit).round() as u32).min(self.cap());
            if came_through && f64::from(proven) * self.unit >= SLOWEST {
                self.best = self.best.max(Some((is_easy, proven)));
            }
            self.open = if is_easy { self.cap() + 1..self.open.end } else { self.open.start..self.cap() };
            self.begin_ride();
        }
        self.is_working()
    }

    /// Once it is known, gives whether this ride came through.
    fn step(&mut self) -> Option<bool> {
        let (run, seen) = (&mut self.run, &mut self.seen);
        let is_stuck = run.state.steps > self.from.state.steps + ticks_in(LONGEST);
        if is_stuck || run.step(&Wishes::default()).is_err() || run.state.mishap.is_some() {
            return Some(false);
        }
        let Source::Retrace(retrace) = &run.state.pilot.source else { return Some(false) };
        if retrace.has_reached_the_trouble() && run.state.steps.is_multiple_of(SPACING) {
            let sample = Sample::new(&run.sight(), run.state.controls, &Text::default());
            seen.speed.get_or_insert(run.state.motion.velocity.length());
            seen.has_struck |= sample.has_struck();
            // On two wheels a slide is a fall.
            let tires = run.vehicle().wheels().filter(|_| run.stage.model.is_single_track());
            let used = tires.map(|wheel| wheel.grip_used).fold(1.0 - run.vehicle().balance().margin.max(0.0), f64::max);
            seen.used += (used - seen.used) * lag(seconds_in(SPACING), MARGIN_LAG);
            seen.most_used = seen.most_used.max(seen.used);
            if sample.is_tipping() {
                return Some(false);
            }
        }
        retrace.is_through(&run.state.motion).then_some(seen.has_struck || !self.trial.must_strike)
    }
}
