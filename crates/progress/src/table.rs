//! Riders by lessons, with the totals of a class.

use crate::Roster;
use crate::rider::{ALL_STARS, Counts, Rider, Tally, combine};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct TableOptions {
    /// The name and title of each lesson to show first, ridden or not.
    pub lessons: Vec<(String, String)>,
    /// What to call a rider who has no name.
    pub unnamed: String,
    /// Riders of one name are one person, who began afresh on another machine.
    pub join_namesakes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ClassTable {
    pub lessons: Vec<LessonColumn>,
    /// By name.
    pub riders: Vec<RiderRow>,
    /// Of all riders in all lessons.
    pub crashes: Vec<Count>,
    pub risks: Vec<Count>,
    /// The names that more than one rider has.
    pub namesakes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LessonColumn {
    pub name: String,
    pub title: String,
    /// How many riders have tried it, and how many have passed it.
    pub tried: u32,
    pub passed: u32,
    pub crashes: Vec<Count>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RiderRow {
    pub id: String,
    /// No other row has it: a namesake gets a number.
    pub name: String,
    /// As the rider wrote it.
    pub given_name: String,
    pub is_named: bool,
    pub badges: u32,
    /// Of all lessons.
    pub attempts: u32,
    pub last_ride: Option<String>,
    /// Those that were tried.
    pub lessons: BTreeMap<String, LessonResult>,
    /// Outside any lesson.
    pub free_crashes: Vec<Count>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LessonResult {
    pub title: String,
    pub attempts: u32,
    pub passes: u32,
    pub best_stars: u32,
    /// s.
    pub best_time: Option<f64>,
    pub has_badge: bool,
    pub crashes: Vec<Count>,
    pub risks: Vec<Count>,
}

/// In a list, the most frequent comes first.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Count {
    pub name: String,
    pub times: u32,
}

impl Roster {
    pub fn table(&self, options: &TableOptions) -> ClassTable {
        let (people, namesakes) = self.people(options.join_namesakes);
        let tallies: Vec<_> = people.iter().map(|rider| sum(rider.visits.iter().flat_map(|v| &v.lessons))).collect();
        let class = sum(tallies.iter().flatten());

        let is_listed = |name: &String| options.lessons.iter().any(|(listed, _)| listed == name);
        let others = class.iter().filter(|(name, _)| !is_listed(name)).map(|(name, tally)| (name, &tally.title));
        let column = |(name, title): (&String, &String)| {
            let results = || tallies.iter().filter_map(|lessons| lessons.get(name));
            LessonColumn {
                name: name.clone(),
                title: if title.is_empty() { name } else { title }.clone(),
                tried: results().count() as u32,
                passed: results().filter(|tally| tally.passes > 0).count() as u32,
                crashes: ranked(class.get(name).map(|tally| &tally.crashes)),
            }
        };

        let mut taken = BTreeSet::new();
        let row = |(rider, lessons): (&Rider, &BTreeMap<String, Tally>)| RiderRow {
            id: rider.id.clone(),
            name: distinct(if rider.name.is_empty() { &options.unnamed } else { &rider.name }, &mut taken),
            given_name: rider.name.clone(),
            is_named: !rider.name.is_empty(),
            badges: lessons.values().filter(|tally| tally.best_stars == ALL_STARS).count() as u32,
            attempts: lessons.values().map(|tally| tally.attempts).fold(0, u32::saturating_add),
            last_ride: rider.visits.iter().map(|visit| &visit.date).max().cloned(),
            lessons: lessons.iter().map(|(name, tally)| (name.clone(), tally.into())).collect(),
            free_crashes: ranked(rider.visits.iter().map(|visit| &visit.crashes)),
        };
        ClassTable {
            lessons: options.lessons.iter().map(|(name, title)| (name, title)).chain(others).map(column).collect(),
            riders: people.iter().zip(&tallies).map(row).collect(),
            crashes: ranked(class.values().map(|tally| &tally.crashes)),
            risks: ranked(class.values().map(|tally| &tally.risks)),
            namesakes,
        }
    }

    /// The riders in the order of their names, the unnamed last, and the names that several of them have.
    fn people(&self, join_namesakes: bool) -> (Vec<Rider>, Vec<String>) {
        let mut riders = Vec::from_iter(self.riders.values().cloned());
        riders.sort_by_cached_key(|rider| (rider.name.is_empty(), rider.name.to_lowercase()));
        let are_namesakes = |a: &Rider, b: &Rider| !a.name.is_empty() && a.name.to_lowercase() == b.name.to_lowercase();
        let groups = riders.chunk_by(are_namesakes).filter(|group| group.len() > 1);
        let namesakes = groups.map(|group| group[0].name.clone()).collect();
        if join_namesakes {
            riders.dedup_by(|later, first| {
                let is_same = are_namesakes(later, first);
                if is_same {
                    first.merge(std::mem::take(later));
                }
                is_same
            });
        }
        (riders, namesakes)
    }
}

impl From<&Tally> for LessonResult {
    fn from(tally: &Tally) -> Self {
        let Tally { attempts, passes, best_stars, best_time, .. } = *tally;
        let (crashes, risks) = (ranked([&tally.crashes]), ranked([&tally.risks]));
        let (title, has_badge) = (tally.title.clone(), best_stars == ALL_STARS);
        Self { title, attempts, passes, best_stars, best_time, has_badge, crashes, risks }
    }
}

/// Adds tallies up by lesson.
fn sum<'a>(tallies: impl Iterator<Item = (&'a String, &'a Tally)>) -> BTreeMap<String, Tally> {
    let mut sums = BTreeMap::<String, Tally>::new();
    tallies.for_each(|(lesson, tally)| sums.entry(lesson.clone()).or_default().combine(tally, u32::saturating_add));
    sums
}

fn ranked<'a>(parts: impl IntoIterator<Item = &'a Counts>) -> Vec<Count> {
    let mut sums = Counts::new();
    parts.into_iter().for_each(|counts| combine(&mut sums, counts, u32::saturating_add));
    let mut counts: Vec<Count> = sums.into_iter().map(|(name, times)| Count { name, times }).collect();
    counts.retain(|count| count.times > 0);
    counts.sort_by_key(|count| std::cmp::Reverse(count.times));
    counts
}

fn distinct(name: &str, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut candidates = [name.to_owned()].into_iter().chain(numbered);
    candidates.find(|candidate| taken.insert(candidate.to_lowercase())).unwrap_or_default()
}
