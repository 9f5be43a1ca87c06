//! The comparisons as text, as a page, and as pictures for the manual.

use std::path::Path;

use skidpad_record::chart::svg_file;
use skidpad_record::page::{Cell, Page, Provenance, Table};

use super::{Check, Validation};
use crate::Result;
use crate::documents::{Findings, finish};
use crate::output::replace;

const CAVEAT: &str = "The car's references are simulations, not track measurements: agreement shows that the equations are \
                      right, not that the result is like the real car. Nothing was fitted but one soil, as its section says.";
const CREDIT: &str = "The BMW 320i's values are from CommonRoad (Althoff and Würsching, 2020), copyright 2020 Technical \
                      University of Munich, under the BSD 3-Clause license. The Chrono traces were made with Project Chrono 7.0.";

impl Findings for Validation {
    const FORMATS: &[(&str, &str)] = &[("html", "a report")];

    fn document(&self, _: &str, command: &str) -> Result<String> {
        let mut page = Page::new("Skidpad validation", "Against outside references", "Each error beside its limit");
        let (outcome, word) = if self.missed() == 0 { ("passed", "Passed") } else { ("failed", "Failed") };
        page.verdict = Some([outcome.to_owned(), word.to_owned(), self.tally()]);
        page.remark(CAVEAT);
        page.warnings(&self.troubles);
        for (group, found) in &self.groups {
            page.heading(group.title);
            page.remark(group.method);
            page.table(&table(&found.checks));
            page.charts(&found.charts);
        }
        page.remark(CREDIT);
        finish(page, &Provenance::default(), command)
    }
}

impl Validation {
    fn tally(&self) -> String {
        let count = self.checks().count();
        format!("{} of {count} limits met", count - self.missed())
    }

    pub fn text(&self) -> String {
        let mut all = table(self.checks().map(|(_, check)| check));
        all.headings.insert(0, "reference".to_owned());
        all.rows
            .iter_mut()
            .zip(self.checks())
            .for_each(|(row, (group, _))| row.insert(0, Cell::Code(group.name.into())));
        format!("{}\n{}", all.text(), self.tally())
    }

    /// Writes `validation-REFERENCE.svg` into `folder` for each reference that has plots.
    pub fn write_plots(&self, folder: &Path) -> Result<()> {
        self.groups.iter().filter(|(_, found)| !found.charts.is_empty()).try_for_each(|(group, found)| {
            let path = folder.join(format!("validation-{}.svg", group.name.replace('_', "-")));
            replace(&path, svg_file(&found.charts).as_bytes())
        })
    }
}

fn table<'a>(checks: impl IntoIterator<Item = &'a Check>) -> Table {
    let mut table = Table::new(["case", "quantity", "error", "limit", "unit", ""]);
    table.rows.extend(checks.into_iter().map(|Check { case, quantity, error, limit, unit }| {
        vec![
            Cell::Text(case.clone()),
            Cell::Code(quantity.clone()),
            Cell::Number(format!("{error:.2}")),
            Cell::Number(format!("{limit:.2}")),
            Cell::Text((*unit).to_owned()),
            Cell::Gauge(error / limit),
        ]
    }));
    table
}
