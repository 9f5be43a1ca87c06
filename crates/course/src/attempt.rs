//! One go at one course.

use crate::condition::Progress;
use crate::experiment::{DialogView, Press, Trial};
use crate::maneuver::{Test, shown};
use crate::tally::Tally;
use crate::tilt::Table;
use crate::{Course, Findings, Goal, Sight, Tone, metric};
use serde::Serialize;
use skidpad_control::Demand;
use skidpad_sim::Extra;
use skidpad_spec::fill;
use skidpad_vehicle::Motion;
use std::fmt;
use std::ops::Range;
use ts_rs::TS;

/// A stop is slower than this, m/s, and nearer to upright than `STOP_TILT`, rad.
const STOP_SPEED: f64 = 0.3;
const STOP_TILT: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    Failed,
    /// It came to its end, and had no goal to pass.
    Finished,
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Finished => "finished",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub cause: Option<String>,
}

/// A text for the rider.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub from: String,
    pub text: String,
    pub tone: Tone,
}

/// For the props with these ids.
#[derive(Clone, Debug)]
pub enum Cue {
    Reset(Range<usize>),
    Go(Range<usize>),
}

/// What a course asks of whoever runs it.
#[derive(Clone, Debug, Default)]
pub struct Outbox {
    pub notes: Vec<Note>,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    /// Since it began, s; it stops at the verdict.
    pub time: f64,
    /// Since the verdict, s.
    pub time_since_end: f64,
    pub verdict: Option<Verdict>,
    /// The index of the present goal.
    pub reached: usize,
    goal_held: Held,
    limits_held: Vec<Held>,
    events_held: Vec<Held>,
    /// None once the actor has gone.
    actors_held: Vec<Option<Held>>,
    /// The events that have happened, in order.
    pub(crate) happened: Vec<usize>,
    tally: Tally,
    pub(crate) table: Option<Table>,
    /// Boxed, since most attempts have none and all are copied often.
    pub(crate) test: Option<Box<Test>>,
    trial: Option<Box<Trial>>,
}

/// How long something has been true without a break, s.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held(f64);

impl Held {
    /// Whether it has now been true for `needed` seconds.
    pub(crate) fn lasted(&mut self, is_true: bool, seconds: f64, needed: f64) -> bool {
        self.0 = if is_true { self.0 + seconds } else { 0.0 };
        is_true && self.0 >= needed
    }
}

impl Attempt {
    pub(crate) fn begin(course: &Course, motion: &Motion, outbox: &mut Outbox) -> Self {
        let attempt = Self {
            time: 0.0,
            time_since_end: 0.0,
            verdict: None,
            reached: 0,
            goal_held: Held::default(),
            limits_held: vec![Held::default(); course.limits.len()],
            events_held: vec![Held::default(); course.events.len()],
            actors_held: vec![Some(Held::default()); course.actors.len()],
            happened: Vec::new(),
            tally: Tally::new(motion),
            table: course.tilt.map(|tilt| Table::new(tilt, course.start.heading)),
            test: course.maneuver.as_ref().map(|maneuver| Box::new(Test::begin(maneuver, motion))),
            trial: course.experiment.clone().map(|experiment| Box::new(Trial::begin(experiment))),
        };
        outbox.cues.extend(course.actors.iter().map(|(ids, _)| Cue::Reset(ids.clone())));
        attempt.say(course, &course.messages.start, Tone::Info, outbox);
        attempt
    }

    /// The goal to reach now.
    pub fn goal<'a>(&self, course: &'a Course) -> Option<&'a Goal> {
        course.goals.get(self.reached).filter(|_| self.verdict.is_none())
    }

    /// How much of the present goal's stop or wait is done, 0 to 1.
    pub fn hold(&self, course: &Course) -> f64 {
        self.goal(course).map(needed).filter(|&needed| needed > 0.0).map_or(0.0, |needed| self.goal_held.0 / needed)
    }

    /// So far. For a maneuver this goes through its whole log.
    pub fn findings(&self) -> Findings {
        let Tally { distance, max_speed, max_tilt, .. } = self.tally;
        let tip_angle = self.table.and_then(|table| table.tip_angle).map(|angle| ("tip_angle", angle));
        let always = [("distance", distance), ("max_speed", max_speed), ("max_tilt", max_tilt)];
        let mut findings = self.test.as_ref().map(|test| test.findings()).unwrap_or_default();
        findings.metrics.extend(always.into_iter().chain(tip_angle).map(|(name, value)| (name.to_owned(), value)));
        self.trial.iter().for_each(|trial| trial.report(&mut findings));
        findings
    }

    /// Its hazards that are on the road.
    pub fn staged(&self) -> impl Iterator<Item = Extra> {
        self.trial.iter().flat_map(|trial| trial.staged())
    }

    /// The task on the car's display.
    pub fn dialog(&self) -> Option<DialogView<'_>> {
        self.trial.as_ref().filter(|_| self.verdict.is_none())?.dialog()
    }

    /// Whether the detection task's light is on; none without that task.
    pub fn stimulus(&self) -> Option<bool> {
        self.trial.as_ref().filter(|_| self.verdict.is_none())?.stimulus()
    }

    pub(crate) fn press(&mut self, press: Press) {
        self.trial.iter_mut().filter(|_| self.verdict.is_none()).for_each(|trial| trial.press(press));
    }

    /// Whether a maneuver is under way that cannot go on after a crash or a jump.
    pub(crate) fn is_fragile(&self) -> bool {
        self.verdict.is_none() && self.test.as_ref().is_some_and(|test| test.is_in_charge())
    }

    /// Sets the controls that the course itself holds, for the step that starts at `time`, s.
    pub(crate) fn apply(&self, course: &Course, time: f64, demand: &mut Demand) {
        if self.verdict.is_none() {
            self.test.iter().for_each(|test| test.apply(time, demand));
            course.controls.apply(demand);
            self.happened.iter().for_each(|&index| course.events[index].1.controls.apply(demand));
        }
    }

    /// Gives the index of a limit that is being broken. Only a vehicle that `is_sound` gets any further.
    pub(crate) fn judge(
        &mut self,
        course: &Course,
        sight: &Sight,
        is_sound: bool,
        outbox: &mut Outbox,
    ) -> Option<usize> {
        if self.verdict.is_some() {
            self.time_since_end += sight.seconds;
            self.table.iter_mut().for_each(|table| table.lower(sight.seconds));
            let progress = self.progress();
            self.trial.iter_mut().for_each(|trial| trial.play_out(sight, progress));
            return None;
        }
        self.time += sight.seconds;
        self.tally.add(sight.motion, sight.seconds);
        self.table.iter_mut().for_each(|table| table.raise(sight, self.time));
        let tested = self.test.as_mut().and_then(|test| test.look(sight, self.time));
        let progress = self.progress();
        self.trial.iter_mut().for_each(|trial| trial.look(sight, progress));
        let broken = self.broken_limit(course, sight);
        if broken.is_some() || !is_sound {
            return broken;
        }
        self.cue_actors(course, sight, outbox);
        let is_finished = self.run_events(course, sight, outbox) || self.table.is_some_and(|it| it.tip_angle.is_some());
        let is_finished =
            is_finished || course.ends_with_experiment && self.trial.as_ref().is_some_and(|it| it.is_over());
        let is_passed = self.reaches_the_last_goal(course, sight, outbox);
        if is_passed || is_finished || tested.is_some() {
            let outcome = if is_passed { Outcome::Passed } else { Outcome::Finished };
            match self.verdict.insert(tested.unwrap_or(Verdict { outcome, cause: None })).outcome {
                Outcome::Failed => self.say(course, &course.messages.failed, Tone::Warning, outbox),
                _ => self.say(course, &course.messages.passed, Tone::Success, outbox),
            }
        }
        None
    }

    fn progress(&self) -> Progress {
        Progress { time: self.time, goal: self.reached, recent_speed: self.tally.recent_speed }
    }

    fn broken_limit(&mut self, course: &Course, sight: &Sight) -> Option<usize> {
        let progress = self.progress();
        let index = course
            .limits
            .iter()
            .zip(&mut self.limits_held)
            .position(|((when, _), held)| held.lasted(when.holds(sight, progress), sight.seconds, when.lasting))?;
        let (_, limit) = &course.limits[index];
        if limit.is_final() {
            self.verdict = Some(Verdict { outcome: Outcome::Failed, cause: Some(limit.cause().to_owned()) });
        }
        Some(index)
    }

    fn cue_actors(&mut self, course: &Course, sight: &Sight, outbox: &mut Outbox) {
        let progress = self.progress();
        for ((ids, when), held) in course.actors.iter().zip(&mut self.actors_held) {
            let Some(when) = when else { continue };
            let is_due = |held: &mut Held| held.lasted(when.holds(sight, progress), sight.seconds, when.lasting);
            outbox.cues.extend(held.take_if(is_due).map(|_| Cue::Go(ids.clone())));
        }
    }

    /// Whether one of them finishes the course.
    fn run_events(&mut self, course: &Course, sight: &Sight, outbox: &mut Outbox) -> bool {
        let progress = self.progress();
        let mut finishes = false;
        for (index, (when, event)) in course.events.iter().enumerate() {
            let holds = !self.happened.contains(&index) && when.holds(sight, progress);
            if self.events_held[index].lasted(holds, sight.seconds, when.lasting) {
                self.happened.push(index);
                self.say(course, &event.message, event.tone, outbox);
                finishes |= event.finish;
            }
        }
        finishes
    }

    fn reaches_the_last_goal(&mut self, course: &Course, sight: &Sight, outbox: &mut Outbox) -> bool {
        let progress = self.progress();
        let Some(goal) = self.goal(course) else { return false };
        let motion = sight.motion;
        let is_there = goal.zone.as_ref().is_none_or(|zone| zone.contains(motion.position))
            && (goal.stop.is_none() || motion.velocity.length() < STOP_SPEED && motion.tilt < STOP_TILT)
            && goal.when.as_ref().is_none_or(|when| when.holds(sight, progress));
        if self.goal_held.lasted(is_there, sight.seconds, needed(goal)) {
            (self.reached, self.goal_held) = (self.reached + 1, Held::default());
            self.say(course, &goal.message, goal.tone, outbox);
        }
        self.reached == course.goals.len()
    }

    fn say(&self, course: &Course, text: &Option<String>, tone: Tone, outbox: &mut Outbox) {
        let Some(text) = text else { return };
        let tip_angle = self.table.and_then(|table| table.tip_angle).unwrap_or(0.0);
        let text = text
            .replace("{time}", &format!("{:.1} s", self.time))
            .replace("{distance}", &format!("{{{:.1} m}}", self.tally.distance))
            .replace("{tip_angle}", &format!("{:.0}°", tip_angle.to_degrees()));
        let metrics = if text.contains('{') { self.findings().metrics } else { Default::default() };
        let text = fill(&text, |name| {
            let missing = || metric(name).map(|_| "–".to_owned());
            metrics.get(name).map(|&value| shown(name, value)).or_else(missing)
        });
        outbox.notes.push(Note { from: course.sender.clone(), text, tone });
    }
}

/// How long a goal must be met, s.
fn needed(goal: &Goal) -> f64 {
    goal.stop.unwrap_or(0.0).max(goal.when.as_ref().map_or(0.0, |when| when.lasting))
}
