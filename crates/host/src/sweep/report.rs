//! A sweep as a table, a CSV file and a page.

use serde_json::{Value, json};
use skidpad_drive::recording::glossary;
use skidpad_record::chart::svg_file;
use skidpad_record::page::{Cell, Page, Table};
use skidpad_record::{Term, csv_table};

use super::plan::Key;
use super::{Run, Sweep};
use crate::Result;
use crate::documents::{Findings, finish};

/// A page's table has no more rows than this.
const MOST_ROWS: usize = 500;
/// And no more metrics than this, so that it prints.
const METRICS_ACROSS: usize = 6;

impl Findings for Sweep {
    const FORMATS: &[(&str, &str)] = &[("csv", "a row for each run"), ("html", "a report"), ("svg", "the plots")];

    fn document(&self, ending: &str, command: &str) -> Result<String> {
        match ending {
            "csv" => Ok(self.csv()),
            "svg" => Ok(svg_file(&self.overlays())),
            _ => finish(self.page(), &self.provenance, command),
        }
    }
}

impl Sweep {
    /// Every metric that any run has.
    fn terms(&self) -> Vec<Term> {
        let names = self.runs.iter().flat_map(|run| &run.report).flat_map(|report| report.metrics.keys());
        glossary().led_by(&self.description).terms(names)
    }

    /// A row for each run, with as many metrics as fit in `width` letters; and how many did not fit.
    pub fn text(&self, width: usize) -> (String, usize) {
        let terms = self.terms();
        let widest = |key: &Key| key.values.iter().chain([&key.name]).map(String::len).max().unwrap_or(0) + 2;
        let mut used = self.plan.keys.iter().map(widest).sum::<usize>() + "run  failed (rollover)".len();
        let fits = |term: &&Term| {
            used += term.name.len().max(9) + 2;
            used <= width
        };
        let shown = terms.iter().take_while(fits).count().max(1).min(terms.len());
        (self.table(&terms[..shown], usize::MAX).text(), terms.len() - shown)
    }

    /// In the units that an engineer reads.
    fn table(&self, terms: &[Term], most_rows: usize) -> Table {
        let pens = self.pens();
        let keys = self.plan.keys.iter().map(|key| key.name.clone());
        let metrics = terms.iter().map(|term| format!("{}\n{}", term.name, term.unit.name));
        let mut table =
            Table::new(["run".into(), String::new()].into_iter().chain(keys).chain(["outcome".into()]).chain(metrics));
        for (index, run) in self.runs.iter().enumerate().take(most_rows) {
            let mut row =
                vec![Cell::Text((index + 1).to_string()), pens[index].map_or(Cell::Text(String::new()), Cell::Key)];
            row.extend(self.plan.choices(index).map(|(_, value)| Cell::Code(value.to_owned())));
            match &run.trouble {
                Some((cause, why)) if run.report.is_none() => {
                    row.push(Cell::Remark(format!("failed ({cause}): {}", why.lines().next().unwrap_or_default())));
                }
                _ => {
                    row.push(Cell::Text(outcome(run)));
                    let value = |term: &Term| term.unit.number(run.metric(&term.name).unwrap_or(f64::NAN));
                    row.extend(terms.iter().map(|term| Cell::Number(value(term))));
                }
            }
            table.rows.push(row);
        }
        table
    }

    /// In SI, to the last bit.
    fn csv(&self) -> String {
        const FACTS: [&str; 4] = ["outcome", "cause", "time", "digest"];
        let (terms, rows) = (self.terms(), self.json());
        let keys = || self.plan.keys.iter().map(|key| key.name.as_str());
        let metrics = || terms.iter().map(|term| term.name.as_str());
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            value => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        };
        let row = |run: &Value| {
            let values = keys().map(|key| &run["vary"][key]).chain(FACTS.map(|fact| &run[fact]));
            Vec::from_iter(values.chain(metrics().map(|name| &run["metrics"][name])).chain([&run["error"]]).map(cell))
        };
        // A metric may be named as a fact or a key is.
        let own = |name: &str| match FACTS.contains(&name) || keys().any(|key| key == name) {
            true => format!("metrics.{name}"),
            false => name.to_owned(),
        };
        let header = keys().chain(FACTS).map(str::to_owned).chain(metrics().map(own)).chain(["error".to_owned()]);
        csv_table(std::iter::once(header.collect()).chain(rows.as_array().into_iter().flatten().map(row)))
    }

    fn page(&self) -> Page {
        let keys = Vec::from_iter(self.plan.keys.iter().map(|key| key.name.as_str())).join(" × ");
        let mut page = Page::new("Skidpad sweep", &self.title, &format!("{} runs over {keys}", self.count()));
        let lost = self.runs.iter().filter(|run| run.trouble.is_some()).count();
        if lost > 0 {
            page.verdict =
                Some(["failed".into(), format!("{lost} of {}", self.count()), "could not be completed".into()]);
        }
        page.remark(&self.description);
        page.warnings(&[self.doubts(), self.warnings()].concat());

        page.heading("Runs");
        if self.count() > MOST_ROWS {
            page.remark(&format!("These are the first {MOST_ROWS}; `--out FILE.csv` writes all."));
        }
        let terms = self.terms();
        let mut groups = terms.chunks(METRICS_ACROSS);
        page.table(&self.table(groups.next().unwrap_or_default(), MOST_ROWS));

        page.heading("The runs together");
        let drawn = self.pens().iter().flatten().count();
        if drawn < self.count() - lost {
            page.remark(&format!("{drawn} runs are drawn, spread evenly over the table."));
        }
        page.charts(&self.overlays());

        if !terms.is_empty() {
            page.heading("Metrics");
            page.charts(&Vec::from_iter(terms.iter().filter_map(|term| self.trend(term))));
            groups.for_each(|group| page.table(&self.table(group, MOST_ROWS)));
            let mut meanings = Table::new(["Metric", "Unit", "Meaning"]);
            let row = |term: Term| vec![Cell::Code(term.name), Cell::Text(term.unit.name), Cell::Remark(term.meaning)];
            meanings.rows.extend(terms.into_iter().map(row));
            page.table(&meanings);
        }
        page
    }
}

fn outcome(run: &Run) -> String {
    let Some(report) = &run.report else { return String::new() };
    let cause = report.cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default();
    format!("{}{cause}", json!(report.outcome).as_str().unwrap_or_default())
}
