//! Counts what a ride reports.

use crate::rider::{ALL_STARS, Counts, Tally, Visit};
use serde::Deserialize;

/// An entry of a frame's journal, read from its JSON.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    /// Empty outside any lesson.
    lesson: String,
    title: String,
    event: Event,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event {
    Began,
    Crashed { cause: String },
    Ended { outcome: String, stars: u32, time: f64, risks: Vec<String> },
}

/// Whose entry it is, and when it came.
#[derive(Clone, Copy, Debug)]
pub struct Stamp<'a> {
    pub rider: &'a str,
    /// Random, and used by one page only.
    pub visit: &'a str,
    /// As `2026-05-31`.
    pub date: &'a str,
}

impl Visit {
    pub(crate) fn record(&mut self, entry: &Entry) {
        if entry.lesson.is_empty() {
            if let Event::Crashed { cause } = &entry.event {
                count(&mut self.crashes, cause);
            }
            return;
        }
        let new = || Tally { title: entry.title.clone(), ..Tally::default() };
        let tally = self.lessons.entry(entry.lesson.clone()).or_insert_with(new);
        match &entry.event {
            Event::Began => tally.attempts += 1,
            Event::Crashed { cause } => count(&mut tally.crashes, cause),
            Event::Ended { outcome, stars, time, risks } => {
                risks.iter().for_each(|risk| count(&mut tally.risks, risk));
                if outcome == "passed" {
                    // To the hundredth, as it is shown.
                    let time = (time.max(0.0) * 100.0).round() / 100.0;
                    tally.passes += 1;
                    tally.best_stars = tally.best_stars.max(ALL_STARS.min(*stars));
                    tally.best_time = Some(tally.best_time.map_or(time, |best| best.min(time)));
                }
            }
        }
        // A rider who takes over in the middle of a lesson has made an attempt too.
        tally.attempts = tally.attempts.max(tally.passes).max(1);
    }
}

fn count(counts: &mut Counts, word: &str) {
    *counts.entry(word.to_owned()).or_default() += 1;
}
