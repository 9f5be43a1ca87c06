//! A comparison as a table, a CSV file and a page.

use skidpad_analysis::Trace;
use skidpad_record::chart::{Axis, Chart, Pen, Series, Shape, Unit, figure, svg_file};
use skidpad_record::csv_table;
use skidpad_record::page::{Cell, Page, Table};

use super::Comparison;
use crate::Result;
use crate::documents::{Findings, finish};

impl Findings for Comparison {
    const FORMATS: &[(&str, &str)] =
        &[("html", "a report"), ("csv", "the two side by side"), ("svg", "the plots"), ("toml", "the mapping")];

    fn document(&self, ending: &str, command: &str) -> Result<String> {
        match ending {
            "csv" => Ok(self.csv()),
            "svg" => Ok(svg_file(&self.charts())),
            "toml" => Ok(self.log.mapping.toml()),
            _ => finish(self.page(), &self.provenance()?, command),
        }
    }
}

impl Comparison {
    /// What was compared, in a line.
    pub fn summary(&self) -> String {
        let ([from, to], inputs) = (self.span().map(figure), self.inputs.join(", "));
        format!("{} from {from} to {to} s, driven by the log's {inputs}", self.vehicle)
    }

    /// A row for each channel, in the units that an engineer reads.
    pub fn table(&self) -> Table {
        let mut table = Table::new([
            "channel",
            "unit",
            "log's peak",
            "RMS error",
            "RMS\n% of peak",
            "peak error",
            "bias",
            "lag\nms",
        ]);
        for (channel, si, errors) in self.errors() {
            let unit = Unit::of(channel, si);
            // All to the same decimals: what is far below the peak is nothing.
            let decimals = figure(errors.log_peak.max(errors.peak) * unit.scale).split('.').next().map_or(1, str::len);
            let fixed = |value: f64, decimals: usize| {
                let text = format!("{value:.decimals$}");
                Cell::Number(if text.trim_matches(['-', '0', '.']).is_empty() { text.replace('-', "") } else { text })
            };
            let amount = |value: f64| fixed(value * unit.scale, 4_usize.saturating_sub(decimals));
            let maybe =
                |value: Option<f64>, decimals| value.map_or(Cell::Number("–".into()), |it| fixed(it, decimals));
            table.rows.push(vec![
                Cell::Code(channel.to_owned()),
                Cell::Text(unit.name.clone()),
                amount(errors.log_peak),
                amount(errors.rms),
                maybe(errors.rms_percent, 2),
                amount(errors.peak),
                amount(errors.bias),
                maybe(errors.lag.map(|lag| 1e3 * lag), 0),
            ]);
        }
        table
    }

    /// The log's channel, with the model's over it if there is one.
    pub(crate) fn chart(&self, channel: &str, names: [&str; 2]) -> Option<Chart> {
        let y = Axis::new("", Unit::of(channel, &self.log.signal(channel)?.unit));
        let mut chart = Chart::new(channel, Axis::of("time", "s"), y);
        let thinned = |trace: &Trace| Vec::from_iter(Series::from_iter(trace.0.iter().copied()).points());
        chart.add(names[0], Pen::Reference, thinned(&self.log.trace(channel)?));
        self.model(channel).into_iter().for_each(|model| chart.add(names[1], Pen::Line(0), thinned(model)));
        Some(chart)
    }

    fn charts(&self) -> Vec<Chart> {
        let steering = self.inputs.iter().filter(|input| self.model(input).is_none());
        let channels = steering.chain(self.model.iter().map(|(channel, _)| channel));
        let chart = |channel: &String| {
            let mut chart = self.chart(channel, ["Log", &self.vehicle])?.shaped(Shape::Strip);
            chart.title += if self.inputs.contains(channel) { " (input)" } else { "" };
            Some(chart)
        };
        channels.filter_map(chart).collect()
    }

    /// On the log's time, in SI.
    fn csv(&self) -> String {
        let pairs = Vec::from_iter(self.model.iter().filter_map(|(name, model)| Some((self.log.signal(name)?, model))));
        let names =
            pairs.iter().flat_map(|(signal, _)| ["log", "model"].map(|side| format!("{side}.{}", signal.channel)));
        let cell = |value: f64| if value.is_finite() { format!("{value:?}") } else { String::new() };
        let row = |(row, &time): (usize, &f64)| {
            let modeled = |model: &Trace| model.0.get(row).map_or(f64::NAN, |point| point[1]);
            let values = pairs.iter().flat_map(|(signal, model)| [signal.values[row], modeled(model)]);
            Vec::from_iter([time].into_iter().chain(values).map(cell))
        };
        let header = ["time".to_owned()].into_iter().chain(names).collect();
        csv_table([header].into_iter().chain(self.log.time.iter().enumerate().map(row)))
    }

    fn page(&self) -> Page {
        let name = self.log.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let mut page = Page::new("Skidpad comparison", name, &self.summary());
        page.verdict = self.fault.as_ref().map(|_| ["failed", "Diverged", "Compared up to there"].map(str::to_owned));
        page.warnings(&[&self.log.warnings, self.fault.as_slice()].concat());
        page.heading("Errors");
        page.remark(
            "Each is the model less the log, over the log's samples. A positive lag means that the model is late.",
        );
        page.table(&self.table());
        page.heading("Over time");
        page.charts(&self.charts());

        page.heading("How the log was read");
        let start = self.start.iter().map(|(key, value)| {
            let si = match *key {
                "speed" => "m/s",
                "yaw_rate" => "rad/s",
                "x" | "y" => "m",
                _ => "rad",
            };
            format!("`{key}` {}", Unit::of(key, si).amount(*value))
        });
        page.remark(&format!("The model starts with {}.", Vec::from_iter(start).join(", ")));
        let mut table = Table::new(["Channel", "Column", "Unit", "Scale", "Offset", "Found"]);
        let is_used = |channel: &String| self.inputs.contains(channel) || self.model(channel).is_some();
        for signal in self.log.signals.iter().filter(|signal| is_used(&signal.channel)) {
            let source = &signal.source;
            let found = match (signal.is_mapped, source.column.eq_ignore_ascii_case(&signal.channel)) {
                (true, _) => "as mapped",
                (_, true) => "by its name",
                _ => "by a guess",
            };
            table.rows.push(vec![
                Cell::Code(signal.channel.clone()),
                Cell::Text(source.column.clone()),
                Cell::Text(source.unit.clone().unwrap_or_else(|| format!("{} (not stated)", signal.unit))),
                Cell::Number(source.scale.to_string()),
                Cell::Number(source.offset.to_string()),
                Cell::Remark(found.to_owned()),
            ]);
        }
        page.table(&table);
        page
    }
}
