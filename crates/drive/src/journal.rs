//! What counts toward a rider's progress. A rewind takes none of it back.

use crate::run::seconds_in;
use crate::words::Words;
use crate::{JournalEntry, JournalEvent, Outcome, Star};
use skidpad_course::{Course, OptionSpec};
use skidpad_vehicle::{Gear, Model};
use std::collections::BTreeSet;

const KEPT: usize = 16;
/// The risks that gear makes.
const GEAR_RISKS: [&str; 3] = ["no-helmet", "no-belt", "passenger"];

#[derive(Clone, Default)]
pub struct Journal {
    /// The last few, oldest first.
    pub entries: Vec<JournalEntry>,
    /// Of the present or the last attempt.
    pub score: Score,
    /// The names of the lessons that have been passed in this run.
    pub passed: BTreeSet<String>,
    /// The name and title of the lesson that is under way.
    lesson: Option<(String, String)>,
    /// It tests the vehicle and not the rider, so nothing of it is written.
    is_maneuver: bool,
}

#[derive(Clone, Default)]
pub struct Score {
    ticks: u64,
    pub crashes: u32,
    /// Whether each of [`GEAR_RISKS`] was taken while moving.
    gear_risks: [bool; 3],
    /// The name of a risky option that was chosen, and why it is risky.
    option_risk: Option<(String, String)>,
}

impl Journal {
    pub fn begin(&mut self, course: &Course, option: Option<&OptionSpec>) {
        let option_risk = option.and_then(|option| Some((option.name.clone(), option.risk.clone()?)));
        self.score = Score { option_risk, ..Score::default() };
        self.lesson = course.has_end().then(|| (course.name.clone(), course.title.clone()));
        self.is_maneuver = course.is_maneuver();
        if self.lesson.is_some() {
            self.write(JournalEvent::Began);
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.lesson.is_some()
    }

    /// Spends one tick of the lesson's time.
    pub fn tick(&mut self, gear: Gear, model: &Model, is_moving: bool) {
        self.score.ticks += u64::from(self.is_under_way());
        if self.is_under_way() && is_moving {
            let risks = [!gear.helmet, model.belt == Some(false), model.pillion == Some(true)];
            self.score.gear_risks = std::array::from_fn(|index| self.score.gear_risks[index] || risks[index]);
        }
    }

    pub fn crashed(&mut self, cause: &str) {
        self.score.crashes += u32::from(self.is_under_way());
        self.write(JournalEvent::Crashed { cause: cause.to_owned() });
    }

    pub fn end(&mut self, outcome: Outcome) {
        if self.is_under_way() {
            let score = &self.score;
            let stars = if outcome == Outcome::Failed { 0 } else { score.star_count() };
            let chosen = score.option_risk.iter().map(|(name, _)| name.clone());
            let risks = score.gear_risks().map(str::to_owned).chain(chosen).collect();
            self.write(JournalEvent::Ended { outcome, stars, time: score.time(), risks });
        }
        self.passed.extend(self.lesson.take().filter(|_| outcome != Outcome::Failed).map(|(name, _)| name));
    }

    pub fn leave(&mut self) {
        self.lesson = None;
    }

    fn write(&mut self, event: JournalEvent) {
        if self.is_maneuver {
            return;
        }
        let (id, (lesson, title)) =
            (self.entries.last().map_or(1, |last| last.id + 1), self.lesson.clone().unwrap_or_default());
        self.entries.push(JournalEntry { id, lesson, title, event });
        self.entries.drain(..self.entries.len().saturating_sub(KEPT));
    }
}

impl Score {
    /// s.
    pub fn time(&self) -> f64 {
        seconds_in(self.ticks)
    }

    fn gear_risks(&self) -> impl Iterator<Item = &'static str> {
        GEAR_RISKS.into_iter().zip(self.gear_risks).filter_map(|(name, was_taken)| was_taken.then_some(name))
    }

    /// For a lesson that has been passed.
    pub fn star_count(&self) -> u32 {
        1 + u32::from(self.crashes == 0) + u32::from(self.option_risk.is_none() && self.gear_risks().next().is_none())
    }

    pub fn stars(&self, words: &Words) -> Vec<Star> {
        let star = |earned: &str, missed: Option<String>| Star {
            is_earned: missed.is_none(),
            text: missed.unwrap_or_else(|| words.say(earned)),
        };
        let crashed = (self.crashes > 0).then(|| words.say("ride.star.crashed"));
        let of_gear = self.gear_risks().map(|name| words.say(&format!("ride.risk.{name}")));
        let risks = Vec::from_iter(self.option_risk.iter().map(|(_, why)| why.clone()).chain(of_gear));
        let risked = (!risks.is_empty()).then(|| risks.join(" · "));
        vec![star("ride.star.finished", None), star("ride.star.no_crash", crashed), star("ride.star.no_risk", risked)]
    }
}
