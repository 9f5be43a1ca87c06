//! The airbag's study as a table, JSON, a CSV file and a page.

use serde_json::{Value, json};
use skidpad_record::chart::{Axis, Chart, Pen, Unit};
use skidpad_record::csv_table;
use skidpad_record::page::{Cell, Page, Table};

use super::trials::{KINDS, Trial};
use super::{FallStudy, Outcome};
use crate::Result;
use crate::documents::{Findings, finish};

/// s. A jacket needs this long to fill, with a margin.
const IN_TIME: f64 = 0.1;
/// No more traces than this are drawn in a chart.
const MOST_DRAWN: usize = 100;

impl Outcome {
    /// From the firing to the landing, s. None if it missed the fall, or there was none.
    fn lead(&self) -> Option<f64> {
        Some(self.landed? - self.fired?).filter(|&lead| lead >= 0.0)
    }

    fn greatest_risk(&self) -> f64 {
        self.risks.iter().map(|it| it[1]).fold(0.0, f64::max)
    }
}

#[derive(Default)]
struct Tally {
    falls: usize,
    /// Of the falls: fired in time for the landing, in time for the first blow from anything, and not before landing.
    in_time: usize,
    in_time_for_blow: usize,
    misses: usize,
    /// Ascending, s.
    leads: Vec<f64>,
    rides: usize,
    false_alarms: usize,
    greatest_risk: Option<f64>,
}

impl Tally {
    fn of<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Self {
        let mut tally = Self::default();
        for outcome in outcomes {
            let is_in_time = |at: Option<f64>| at.zip(outcome.fired).is_some_and(|(at, fired)| at - fired >= IN_TIME);
            if outcome.landed.is_some() {
                tally.falls += 1;
                tally.in_time += usize::from(is_in_time(outcome.landed));
                tally.in_time_for_blow += usize::from(is_in_time(outcome.struck.or(outcome.landed)));
                tally.misses += usize::from(outcome.lead().is_none());
                tally.leads.extend(outcome.lead());
            } else {
                tally.rides += 1;
                tally.false_alarms += usize::from(outcome.fired.is_some());
                tally.greatest_risk = Some(outcome.greatest_risk().max(tally.greatest_risk.unwrap_or(0.0)));
            }
        }
        tally.leads.sort_by(f64::total_cmp);
        tally
    }

    /// The least and the median, s.
    fn leads(&self) -> [Option<f64>; 2] {
        [0, self.leads.len() / 2].map(|index| self.leads.get(index).copied())
    }

    fn row(&self, name: &str) -> Vec<Cell> {
        let count = |count: usize, of: usize| if of > 0 { count.to_string() } else { String::new() };
        let [least, median] = self.leads().map(|lead| lead.map(|it| format!("{:.0}", 1e3 * it)).unwrap_or_default());
        let of_falls = [self.falls, self.in_time, self.in_time_for_blow, self.misses].map(|it| count(it, self.falls));
        let of_rides = [self.rides, self.false_alarms].map(|it| count(it, self.rides));
        let risk = self.greatest_risk.map(|risk| format!("{risk:.2}")).unwrap_or_default();
        let numbers = of_falls.into_iter().chain([least, median]).chain(of_rides).chain([risk]);
        [Cell::Text(name.to_owned())].into_iter().chain(numbers.map(Cell::Number)).collect()
    }
}

impl FallStudy {
    fn results(&self) -> impl Iterator<Item = (&Trial, &Outcome)> + Clone {
        self.trials.iter().zip(&self.outcomes)
    }

    fn of_kind(&self, name: &str) -> impl Iterator<Item = &Outcome> {
        self.results().filter(move |(trial, _)| trial.kind.name == name).map(|(_, outcome)| outcome)
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new([
            "trial",
            "falls",
            "in time\nto land",
            "in time\nfor a blow",
            "missed",
            "least lead\nms",
            "median lead\nms",
            "rides",
            "false\nalarms",
            "greatest risk\nin a ride",
        ]);
        table.rows.extend(KINDS.iter().map(|kind| Tally::of(self.of_kind(kind.name)).row(kind.name)));
        table.rows.push(Tally::of(self.outcomes.iter()).row("all"));
        table
    }

    pub fn summary(&self) -> String {
        let Tally { falls, in_time, misses, rides, false_alarms, .. } = Tally::of(self.outcomes.iter());
        format!(
            "The airbag fired at least 100 ms before the rider landed in {in_time} of {falls} falls, and missed \
             {misses}. It fired in {false_alarms} of {rides} rides without a fall."
        )
    }

    pub fn json(&self) -> Value {
        let tally = Tally::of(self.outcomes.iter());
        let trials = self.results().map(|(trial, outcome)| {
            json!({
                "kind": trial.kind.name, "skill": trial.skill, "speed": trial.speed, "lean": trial.lean,
                "friction": trial.friction, "fell": outcome.landed.is_some(), "over_the_top": outcome.went_over_the_top,
                "fired": outcome.fired, "struck": outcome.struck, "landed": outcome.landed, "lead": outcome.lead(),
                "greatest_risk": outcome.greatest_risk(),
            })
        });
        json!({
            "falls": tally.falls, "in_time": tally.in_time, "in_time_for_blow": tally.in_time_for_blow,
            "misses": tally.misses, "least_lead": tally.leads()[0], "median_lead": tally.leads()[1],
            "rides": tally.rides, "false_alarms": tally.false_alarms, "trials": Value::from_iter(trials),
        })
    }

    fn csv(&self) -> String {
        let header = "kind skill speed lean friction fell over_the_top fired struck landed lead greatest_risk";
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            value => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        };
        let all = self.json();
        let trials = all["trials"].as_array().into_iter().flatten();
        let rows = trials.map(|trial| Vec::from_iter(header.split(' ').map(|key| cell(&trial[key]))));
        csv_table(std::iter::once(header.split(' ').map(str::to_owned).collect()).chain(rows))
    }

    fn charts(&self) -> [Chart; 4] {
        let (milliseconds, risk) = (Unit::new("ms", 1e3), || Axis::new("Risk", Unit::default()));
        let tally = Tally::of(self.outcomes.iter());
        let share = Axis::new("Share of the falls", Unit::new("%", 100.0));
        let mut leads = Chart::new("Falls with at least this lead", Axis::new("Lead", milliseconds.clone()), share);
        let steps = tally.leads.iter().enumerate().flat_map(|(index, &lead)| {
            [index, index + 1].map(|gone| [lead, (tally.leads.len() - gone) as f64 / tally.falls as f64])
        });
        leads.add("", Pen::Line(0), [[0.0, tally.leads.len() as f64 / tally.falls as f64]].into_iter().chain(steps));
        leads.marks.push(IN_TIME);

        let speed = Axis::new("Speed at the start", Unit::new("km/h", 3.6));
        let mut by_speed = Chart::new("Lead of each fall", speed, Axis::new("Lead", milliseconds.clone()));
        let mut falls = Chart::new("Risk before the landing", Axis::new("Time to the landing", milliseconds), risk());
        let mut rides = Chart::new("Risk in rides without a fall", Axis::new("Time", Unit::new("s", 1.0)), risk());
        let stride = self.count() / (2 * MOST_DRAWN) + 1;
        for (index, kind) in KINDS.iter().enumerate() {
            let (pen, own) = (
                KINDS[..index].iter().filter(|it| it.is_fall == kind.is_fall).count(),
                self.results().filter(|it| it.0.kind.name == kind.name),
            );
            let (mut fallen, mut ridden) = (Vec::new(), Vec::new());
            for (_, outcome) in own.clone().step_by(stride) {
                let landing = outcome.landed.unwrap_or(0.0);
                let trace = outcome.risks.iter().map(|[time, risk]| [time - landing, risk.min(3.0)]);
                let trace = trace.filter(|it| it[0] > -0.8).step_by(2).chain([[f64::NAN; 2]]);
                if outcome.landed.is_some() { fallen.extend(trace) } else { ridden.extend(trace) }
            }
            if kind.is_fall {
                by_speed.add(kind.name, Pen::Dots(pen), own.filter_map(|it| Some([it.0.speed, it.1.lead()?])));
                falls.add(kind.name, Pen::Line(pen), fallen);
            } else {
                rides.add(kind.name, Pen::Line(pen), ridden);
            }
        }
        [leads, by_speed, falls, rides]
    }
}

impl Findings for FallStudy {
    const FORMATS: &[(&str, &str)] = &[("csv", "a row for each trial"), ("html", "a report")];

    fn document(&self, ending: &str, command: &str) -> Result<String> {
        if ending == "csv" {
            return Ok(self.csv());
        }
        let subtitle = format!("The airbag in {} trials, from seed {}", self.count(), self.base.seed);
        let mut page = Page::new("Skidpad falls", &self.name, &subtitle);
        let tally = Tally::of(self.outcomes.iter());
        let median = tally.leads()[1].map_or("–".to_owned(), |lead| format!("{:.0} ms", 1e3 * lead));
        let figures = [
            ("Falls with 100 ms of lead", format!("{} of {}", tally.in_time, tally.falls)),
            ("Median lead", median),
            ("Missed", tally.misses.to_string()),
            ("False alarms", format!("{} of {}", tally.false_alarms, tally.rides)),
        ];
        page.figures(figures.map(|(name, value)| (name.to_owned(), value)));
        page.charts(&self.charts());
        page.heading("By kind");
        page.remark(
            "The rider lands when their trunk reaches the ground; a blow is its first touch of anything, a wall \
             included. In time means 100 ms before. Each trial counts as what happened in it, whatever its kind.",
        );
        page.table(&self.table());
        finish(page, &self.provenance, command)
    }
}
