//! One rider's progress as it is stored, and how two copies of it become one.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// All of a lesson's stars, which earn its badge.
pub(crate) const ALL_STARS: u32 = 3;
/// In characters.
pub(crate) const LONGEST_NAME: usize = 60;

/// How often each thing happened, by its word.
pub(crate) type Counts = BTreeMap<String, u32>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rider {
    pub id: String,
    /// Empty until the rider gives one.
    pub name: String,
    /// How often the name has been set. The copy that was renamed most has the name to keep.
    #[serde(default)]
    pub renames: u32,
    pub visits: Vec<Visit>,
}

/// What a rider did between opening the page and closing it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Visit {
    pub id: String,
    /// The last day on which it counted something, as `2026-05-31`.
    pub date: String,
    /// Outside any lesson, by cause.
    #[serde(default, skip_serializing_if = "Counts::is_empty")]
    pub crashes: Counts,
    pub lessons: BTreeMap<String, Tally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub title: String,
    pub attempts: u32,
    pub passes: u32,
    pub best_stars: u32,
    /// Of a pass, s.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_time: Option<f64>,
    #[serde(default, skip_serializing_if = "Counts::is_empty")]
    pub crashes: Counts,
    #[serde(default, skip_serializing_if = "Counts::is_empty")]
    pub risks: Counts,
}

impl Rider {
    /// Takes in another copy of this rider.
    pub fn merge(&mut self, other: Rider) {
        if (other.renames, &other.name) > (self.renames, &self.name) {
            (self.renames, self.name) = (other.renames, other.name);
        }
        other.visits.into_iter().for_each(|visit| self.visit(&visit.id).merge(visit));
    }

    /// The visit with this id, begun if need be. Visits stay in the order of their ids.
    pub fn visit(&mut self, id: &str) -> &mut Visit {
        let index = self.visits.binary_search_by(|visit| visit.id.as_str().cmp(id)).unwrap_or_else(|index| {
            self.visits.insert(index, Visit { id: id.to_owned(), ..Visit::default() });
            index
        });
        &mut self.visits[index]
    }
}

impl Visit {
    fn merge(&mut self, other: Visit) {
        self.date = std::mem::take(&mut self.date).max(other.date);
        combine(&mut self.crashes, &other.crashes, u32::max);
        for (lesson, tally) in other.lessons {
            self.lessons.entry(lesson).or_default().combine(&tally, u32::max);
        }
    }
}

impl Tally {
    /// `count` joins two counts: the greater for copies of one visit, the sum for different visits.
    pub fn combine(&mut self, other: &Tally, count: fn(u32, u32) -> u32) {
        if other.title > self.title {
            self.title.clone_from(&other.title);
        }
        self.attempts = count(self.attempts, other.attempts);
        self.passes = count(self.passes, other.passes);
        self.best_stars = self.best_stars.max(other.best_stars);
        self.best_time = self.best_time.into_iter().chain(other.best_time).reduce(f64::min);
        combine(&mut self.crashes, &other.crashes, count);
        combine(&mut self.risks, &other.risks, count);
    }
}

pub(crate) fn combine(counts: &mut Counts, other: &Counts, count: fn(u32, u32) -> u32) {
    for (word, &times) in other {
        let mine = counts.entry(word.clone()).or_default();
        *mine = count(*mine, times);
    }
}

/// One line of at most `longest` characters, without the marks that reverse the text that follows it.
pub(crate) fn one_line(text: &str, longest: usize) -> String {
    let is_override = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || is_override(c));
    let line: String = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").chars().take(longest).collect();
    line.trim_end().to_owned()
}
