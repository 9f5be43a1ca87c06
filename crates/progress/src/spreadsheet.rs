//! The class table as CSV: one row for each rider and lesson, and a column for each cause and risk.

use crate::{ClassTable, Count, LessonResult};
use serde::Deserialize;
use skidpad_spec::inert;
use std::collections::BTreeMap;
use ts_rs::TS;

/// The words of the header, in the instructor's language.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Headings {
    pub rider: String,
    pub lesson: String,
    pub attempts: String,
    pub passes: String,
    pub best_stars: String,
    pub badge: String,
    pub best_time: String,
    pub crashes: String,
    pub last_ride: String,
    /// For the column of each cause and of each risk. One that is missing is headed by its own word.
    pub causes: BTreeMap<String, String>,
    pub risks: BTreeMap<String, String>,
}

impl ClassTable {
    /// With a byte-order mark and CRLF, without which Excel misreads UTF-8.
    pub fn csv(&self, words: &Headings) -> String {
        let mut out = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{FEFF}"));
        let mut write = |cells: Vec<String>| {
            out.write_record(cells.into_iter().map(inert)).expect("rows are equally long, and go to memory");
        };
        let heading =
            |words: &BTreeMap<String, String>, count: &Count| words.get(&count.name).unwrap_or(&count.name).clone();
        let Headings { rider, lesson, attempts, passes, best_stars, badge, best_time, crashes, last_ride, .. } = words;
        let fixed = [rider, last_ride, lesson, attempts, passes, best_stars, badge, best_time, crashes];
        let causes = self.crashes.iter().map(|count| heading(&words.causes, count));
        let risks = self.risks.iter().map(|count| heading(&words.risks, count));
        write(fixed.into_iter().cloned().chain(causes).chain(risks).collect());

        let untried = LessonResult::from(&Default::default());
        for (rider, lesson) in self.riders.iter().flat_map(|rider| self.lessons.iter().map(move |l| (rider, l))) {
            let result = rider.lessons.get(&lesson.name).unwrap_or(&untried);
            let mut cells = vec![rider.name.clone(), rider.last_ride.clone().unwrap_or_default(), lesson.title.clone()];
            cells.extend(
                [result.attempts, result.passes, result.best_stars, result.has_badge.into()].map(|n| n.to_string()),
            );
            cells.push(result.best_time.map(|time| format!("{time:.2}")).unwrap_or_default());
            cells.push(result.crashes.iter().map(|count| u64::from(count.times)).sum::<u64>().to_string());
            cells.extend(self.crashes.iter().map(|cause| times(&result.crashes, cause)));
            cells.extend(self.risks.iter().map(|risk| times(&result.risks, risk)));
            write(cells);
        }
        String::from_utf8(out.into_inner().expect("it goes to memory")).expect("every cell is text")
    }
}

fn times(counts: &[Count], of: &Count) -> String {
    counts.iter().find(|count| count.name == of.name).map_or(0, |count| count.times).to_string()
}
