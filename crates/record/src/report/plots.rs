//! The channels that every report plots over time.

use super::HtmlReport;
use super::words::{KMH, MPH, Words};
use crate::chart::{Axis, Chart, Pen, Shape, Unit};
use crate::page::Page;
use crate::plotter::part;
use skidpad_spec::unit::STANDARD_GRAVITY;

struct Plot {
    /// Under `report.plot`.
    key: &'static str,
    /// Under `report.unit`, and how many of it make the channels' own.
    unit: (&'static str, f64),
    /// Names; `*` stands for any wheel's.
    channels: &'static [&'static str],
    /// The axis shows at least this range, and at most the second.
    least: [f64; 2],
    most: [f64; 2],
}

/// On one wheel, as a multiple of the weight.
const MOST_LOAD: f64 = 1.5;
const ANY: [f64; 2] = [-1e9, 1e9];
const DEGREES: (&str, f64) = ("degrees", 180.0 / std::f64::consts::PI);
/// These are for a rider.
const LESSONS_ONLY: [&str; 1] = ["tip_margin"];
const PLOTS: [Plot; 6] = [
    Plot { key: "speed", unit: ("kmh", KMH), channels: &["speed"], least: [0.0, 5.0], most: ANY },
    Plot { key: "attitude", unit: DEGREES, channels: &["roll", "pitch"], least: [-1.0, 1.0], most: ANY },
    // A blow would flatten all that led up to it.
    Plot {
        key: "lat_acc",
        unit: ("g", 1.0 / STANDARD_GRAVITY),
        channels: &["lat_acc"],
        least: [-0.2, 0.2],
        most: [-2.0, 2.0],
    },
    Plot {
        key: "tip_margin",
        unit: ("percent", 100.0),
        channels: &["tip_margin"],
        least: [0.0, 100.0],
        most: [-50.0, 100.0],
    },
    Plot {
        key: "controls",
        unit: ("percent", 100.0),
        channels: &["throttle", "brake_front", "steer", "lean"],
        least: [0.0, 100.0],
        most: ANY,
    },
    Plot { key: "loads", unit: ("kilonewtons", 1e-3), channels: &["wheel.*.fz"], least: [0.0, 0.1], most: ANY },
];

pub fn is_plotted(channel: &str) -> bool {
    PLOTS.iter().flat_map(|plot| plot.channels).any(|pattern| part(pattern, channel).is_some())
}

pub fn add(run: &HtmlReport, words: &Words, page: &mut Page) {
    let plots = PLOTS.iter().filter(|plot| !(run.header.study.is_test && LESSONS_ONLY.contains(&plot.key)));
    let charts = Vec::from_iter(plots.map(|plot| (plot.key, plot.chart(run, words))));
    page.heading(&words.plain("plot.title"));
    page.named_charts(charts.iter().map(|(key, chart)| (Some(*key), chart)));
}

impl Plot {
    fn chart(&self, run: &HtmlReport, words: &Words) -> Chart {
        let unit = |name: &str, scale| Unit::new(words.plain(&format!("unit.{name}")), scale);
        let x = Axis::new("", unit("seconds", 1.0)).including([0.0, run.length.max(0.01)]);
        let mut y =
            Axis { most: Some(self.most), ..Axis::new("", unit(self.unit.0, self.unit.1)).including(self.least) };
        match (self.key, &run.scene) {
            // A landing would flatten the loads.
            ("loads", Some(scene)) => {
                y.most = Some([ANY[0], (MOST_LOAD * scene.vehicle.weight * self.unit.1).max(self.least[1])]);
            }
            // A debrief's sentences may be in either unit of speed.
            ("speed", _) => y.second_unit = Some(unit("mph", MPH)),
            _ => {}
        }
        let mut chart = Chart::new(words.plain(&format!("plot.{}", self.key)), x, y).shaped(Shape::Strip);
        chart.marks = run.incidents.iter().map(|incident| incident.at).collect();

        let all = || run.header.channels.iter().zip(&run.series);
        let found = self.channels.iter().flat_map(|pattern| {
            all().filter_map(move |(channel, series)| Some((part(pattern, &channel.name)?, series)))
        });
        // A control that was never touched says nothing, and a car's driver cannot lean.
        let lines = Vec::from_iter(
            found
                .enumerate()
                .filter(|(_, (name, series))| *name != "lean" || series.points().any(|[_, value]| value != 0.0)),
        );
        for &(index, (name, series)) in &lines {
            let name = if lines.len() > 1 { words.name("line", name) } else { String::new() };
            chart.add(name, Pen::Line(index), series.points());
        }
        chart
    }
}
