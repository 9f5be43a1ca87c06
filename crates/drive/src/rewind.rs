//! Time running back: by itself after a crash, or for as long as a key is held.

mod history;
mod search;

pub use history::{History, SPACING, safe_spot};

use crate::run::{Run, seconds_in, ticks_in};
use crate::view::TICKS_PER_SAMPLE;
use crate::words::Words;
use crate::{RewindFrame, RewindPhase};
use search::Search;
use skidpad_course::Mishap;
use skidpad_course::debrief::title;

/// A crash plays on for this long before time turns, s.
pub const AFTERMATH: f64 = 1.0;
/// Time runs back by at most this much, the aftermath included, s.
const FARTHEST: f64 = 4.98;
/// It goes back to at least this long before the crash, s, and by this much more each time that the crash repeats.
const NEAREST: f64 = 2.0;
const FURTHER: f64 = 1.1;
/// A crash within this time of riding on repeats the last one, s.
const REPEAT_WITHIN: f64 = 6.0;
/// After this many repeats the rider is put down on a safe spot instead.
const MOST_REPEATS: u32 = 2;
/// Time stands still for this long before the ride goes on, s: after a crash, and after the key is let go.
const GET_READY: f64 = 1.1;
const GET_READY_AFTER_KEY: f64 = 0.35;

/// What a tick should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Ride,
    /// Step with the controls let go.
    Tumble,
    /// Leave the run alone.
    Wait,
    /// No moment would do: put the vehicle on a safe spot.
    Rescue,
    /// The attempt has failed: begin it again.
    Restart,
    /// The rewind is over.
    Resume,
}

#[derive(Clone, Default)]
pub struct Rewinder {
    pub history: History,
    /// The key is down.
    pub is_held: bool,
    /// After running back, time stands still for as long as this is set.
    pub waits: bool,
    rewind: Option<Rewind>,
    streak: Streak,
}

#[derive(Clone)]
struct Rewind {
    /// None for the key.
    cause: Option<String>,
    /// There is no riding on after it.
    is_final: bool,
    /// None while it waits.
    phase: Option<RewindPhase>,
    /// In this phase.
    ticks: u64,
    /// The step at which time turned.
    turned_at: u64,
    /// None while the key decides how far back it goes.
    search: Option<Search>,
}

/// What came of the last rewinds, so that they do not become a loop.
#[derive(Clone, Copy, Default)]
struct Streak {
    /// The step at which the ride last went on after a crash.
    resumed_at: Option<u64>,
    repeats: u32,
    /// The rider has touched a control since.
    has_tried: bool,
    /// Rescues since the rider last touched a control.
    idle_rescues: u32,
}

impl Rewinder {
    pub fn is_active(&self) -> bool {
        self.rewind.is_some()
    }

    pub fn is_debriefing(&self) -> bool {
        self.waits && self.rewind.as_ref().is_some_and(|rewind| rewind.phase.is_none())
    }

    pub fn is_final(&self) -> bool {
        self.rewind.as_ref().is_some_and(|rewind| rewind.is_final)
    }

    /// Even the safe spots crash, as on a slope too steep to stand on. The vehicle is left lying until the rider acts.
    pub fn has_given_up(&self) -> bool {
        self.streak.idle_rescues >= 3
    }

    pub fn notice_input(&mut self) {
        (self.streak.has_tried, self.streak.idle_rescues) = (true, 0);
    }

    /// After the rider has asked to be put somewhere.
    pub fn start_afresh(&mut self, run: &Run) {
        (self.rewind, self.streak, self.waits) = (None, Streak::default(), false);
        self.history.cut(run);
    }

    /// Begins the rewind for a crash that has just happened.
    pub fn crashed(&mut self, mishap: Mishap, run: &Run, waits: bool) {
        let now = run.state.steps;
        let is_repeat = self.streak.resumed_at.is_some_and(|at| now < at + ticks_in(REPEAT_WITHIN));
        self.streak.repeats = if is_repeat { self.streak.repeats + 1 } else { 0 };
        let before = |seconds: f64| now.saturating_sub(ticks_in(seconds));
        let latest = before(NEAREST + FURTHER * f64::from(self.streak.repeats));
        let mut search = Search::new(run, &self.history, latest, before(FARTHEST - AFTERMATH));
        if self.streak.repeats > MOST_REPEATS || is_repeat && !self.streak.has_tried {
            search.is_avoidable = Some(false);
        }
        let (cause, is_final) = (Some(run.state.referee.cause(mishap).to_owned()), run.state.referee.is_final(mishap));
        let (phase, search) = (Some(RewindPhase::Crashed), (!is_final).then_some(search));
        (self.rewind, self.waits) = (Some(Rewind { cause, is_final, phase, ticks: 0, turned_at: now, search }), waits);
    }

    /// Spends one tick. One moment is played back for each sample of the view, which is twice as fast as it happened.
    pub fn tick(&mut self, run: &mut Run) -> Next {
        if self.is_held && !self.is_final() {
            self.follow_the_key(run);
        }
        let Some(rewind) = &mut self.rewind else { return Next::Ride };
        rewind.ticks += 1;
        if let Some(search) = &mut rewind.search {
            search.work(&self.history);
        }
        let is_avoidable = rewind.search.as_ref().map_or(Some(true), |search| search.is_avoidable);
        match rewind.phase {
            Some(RewindPhase::Crashed) if rewind.ticks <= ticks_in(AFTERMATH) => return Next::Tumble,
            Some(RewindPhase::Crashed) => {
                rewind.turned_at = run.state.steps;
                rewind.enter((!rewind.is_final).then_some(RewindPhase::Rewinding));
            }
            Some(RewindPhase::Rewinding) => {
                let goes_on = rewind.search.as_ref().map_or(self.is_held, |search| run.state.steps > search.target);
                if goes_on && rewind.ticks.is_multiple_of(TICKS_PER_SAMPLE) {
                    self.history.step_back(run);
                } else if !goes_on && is_avoidable.is_some() {
                    rewind.enter(None);
                }
            }
            None if self.waits => {}
            None if rewind.is_final => return Next::Restart,
            None => {
                rewind.enter(Some(RewindPhase::Ready));
                if is_avoidable == Some(false) {
                    (self.streak.repeats, self.streak.idle_rescues) = (0, self.streak.idle_rescues + 1);
                    return Next::Rescue;
                }
            }
            Some(RewindPhase::Ready) if rewind.ticks < ticks_in(rewind.ready_time()) => {}
            Some(RewindPhase::Ready) => {
                if rewind.search.is_some() {
                    (self.streak.resumed_at, self.streak.has_tried) = (Some(run.state.steps), false);
                }
                self.rewind = None;
                return Next::Resume;
            }
        }
        Next::Wait
    }

    /// The key takes over from whatever else is going on.
    fn follow_the_key(&mut self, run: &Run) {
        let phase = Some(RewindPhase::Rewinding);
        let running = self.rewind.as_ref().filter(|rewind| rewind.phase == phase);
        let (ticks, turned_at) = running.map_or((0, run.state.steps), |rewind| (rewind.ticks, rewind.turned_at));
        self.rewind = Some(Rewind { cause: None, is_final: false, phase, ticks, turned_at, search: None });
        self.waits = false;
    }

    pub fn frame(&self, run: &Run, words: &Words) -> Option<RewindFrame> {
        let rewind = self.rewind.as_ref().filter(|_| !self.is_debriefing())?;
        let (spent, back) = (seconds_in(rewind.ticks), rewind.turned_at.saturating_sub(run.state.steps));
        let first = self.history.at(0).map_or(0, |moment| moment.state.steps);
        let whole = rewind.turned_at.saturating_sub(rewind.search.as_ref().map_or(first, |search| search.target));
        let phase = rewind.phase.unwrap_or(RewindPhase::Ready);
        let (text, progress) = match phase {
            RewindPhase::Ready => (words.say("ride.rewind.ready"), spent / rewind.ready_time()),
            RewindPhase::Rewinding => (words.say("ride.rewind.rewinding"), back as f64 / whole.max(1) as f64),
            RewindPhase::Crashed => {
                (title(rewind.cause.as_deref().unwrap_or_default(), &words.text), spent / AFTERMATH)
            }
        };
        Some(RewindFrame {
            cause: rewind.cause.clone(),
            phase,
            text,
            seconds: seconds_in(back),
            progress: progress.min(1.0),
        })
    }
}

impl Rewind {
    fn enter(&mut self, phase: Option<RewindPhase>) {
        (self.phase, self.ticks) = (phase, 0);
    }

    /// s.
    fn ready_time(&self) -> f64 {
        if self.search.is_some() { GET_READY } else { GET_READY_AFTER_KEY }
    }
}
