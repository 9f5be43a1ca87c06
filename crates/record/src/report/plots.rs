//! Channels over time, as SVG.

use super::HtmlReport;
use super::words::{KMH, MPH, Words, escape, number, round_step};

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 136.0;
/// Of the plotted area.
const LEFT: f64 = 46.0;
const RIGHT: f64 = WIDTH - 40.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = HEIGHT - 22.0;
/// The style sheet has this many kinds of line, each with its own color and dashes.
const LINE_STYLES: usize = 4;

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
const PLOTS: [Plot; 6] = [
    Plot { key: "speed", unit: ("kmh", KMH), channels: &["speed"], least: [0.0, 5.0], most: ANY },
    Plot {
        key: "attitude",
        unit: ("degrees", 180.0 / std::f64::consts::PI),
        channels: &["roll", "pitch"],
        least: [-5.0, 5.0],
        most: ANY,
    },
    // A blow would flatten all that led up to it.
    Plot { key: "lat_acc", unit: ("g", 1.0 / 9.80665), channels: &["lat_acc"], least: [-0.2, 0.2], most: [-2.0, 2.0] },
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

/// What the legend calls the channel, if it fits the pattern.
fn label<'a>(pattern: &str, channel: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((start, end)) => channel.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == channel).then_some(channel),
    }
}

pub fn is_plotted(channel: &str) -> bool {
    PLOTS.iter().flat_map(|plot| plot.channels).any(|pattern| label(pattern, channel).is_some())
}

pub fn render(run: &HtmlReport, words: &Words) -> String {
    PLOTS.iter().map(|plot| plot.render(run, words)).collect()
}

/// Maps a range of values onto a range of the picture.
struct Axis {
    values: [f64; 2],
    places: [f64; 2],
}

impl Axis {
    fn place(&self, value: f64) -> f64 {
        let share = ((value - self.values[0]) / (self.values[1] - self.values[0])).clamp(0.0, 1.0);
        ((self.places[0] + share * (self.places[1] - self.places[0])) * 10.0).round() / 10.0
    }

    /// Round values in a unit of which `scale` make the axis' own, at most `count` steps apart, with their places.
    fn marks(&self, scale: f64, count: f64) -> impl Iterator<Item = (f64, f64)> {
        let [low, high] = self.values.map(|value| value * scale);
        let step = round_step((high - low) / count);
        let values = ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |index| index as f64 * step);
        values.map(move |value| (number(value), self.place(value / scale)))
    }
}

impl Plot {
    fn render(&self, run: &HtmlReport, words: &Words) -> String {
        let (unit, scale) = self.unit;
        let all = || run.header.channels.iter().zip(&run.series);
        let found = self.channels.iter().flat_map(|pattern| {
            all().filter_map(move |(channel, series)| Some((label(pattern, &channel.name)?, series.thinned())))
        });
        let lines: Vec<_> = found.filter(|(_, points)| !points.is_empty()).collect();
        if lines.is_empty() {
            return String::new();
        }
        let values = || lines.iter().flat_map(|(_, points)| points).map(|point| point[1] * scale);
        let low = values().fold(self.least[0], f64::min).max(self.most[0]);
        let high = values().fold(self.least[1], f64::max).min(self.most[1]);
        // A landing would flatten the loads.
        let weight = run.scene.as_ref().filter(|_| self.key == "loads").map(|scene| scene.vehicle.weight * scale);
        let high = weight.map_or(high, |weight| high.min(MOST_LOAD * weight).max(self.least[1]));
        let room = 0.04 * (high - low);
        let x = Axis { values: [0.0, run.length.max(0.01)], places: [LEFT, RIGHT] };
        let y = Axis { values: [low - room, high + room], places: [BOTTOM, TOP] };

        let mut svg = self.grid(&x, &y, words);
        let mut legend = String::new();
        for (index, (name, points)) in lines.iter().enumerate() {
            let class = format!("line line{}", index % LINE_STYLES);
            let points = points.iter().map(|[time, value]| format!("{},{} ", x.place(*time), y.place(value * scale)));
            svg += &format!(r#"<polyline class="{class}" points="{}"/>"#, points.collect::<String>());
            if lines.len() > 1 {
                let name = words.name("line", name);
                legend +=
                    &format!(r#"<li><svg viewBox="0 0 26 8"><path class="{class}" d="M0 4h26"/></svg>{name}</li>"#);
            }
        }
        for incident in &run.incidents {
            svg += &format!(r#"<path class="crash-time" d="M{} {TOP}V{BOTTOM}"/>"#, x.place(incident.at));
        }
        let (title, unit) = (words.get(&format!("plot.{}", self.key)), words.get(&format!("unit.{unit}")));
        format!(
            r#"<figure class="plot" id="{}"><figcaption><h3>{title} <small>{unit}</small></h3><ul class="legend">{legend}</ul></figcaption><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{title}">{svg}</svg></figure>"#,
            escape(self.key)
        )
    }

    fn grid(&self, x: &Axis, y: &Axis, words: &Words) -> String {
        let mut svg = String::new();
        for (value, at) in y.marks(1.0, 5.0) {
            let class = if value == 0.0 { "zero" } else { "rule" };
            svg += &format!(r#"<path class="{class}" d="M{LEFT} {at}H{RIGHT}"/>"#);
            svg += &format!(r#"<text x="{}" y="{at}" dy="4" text-anchor="end">{value}</text>"#, LEFT - 6.0);
        }
        let seconds = words.get("unit.seconds");
        for (value, at) in x.marks(1.0, 12.0) {
            svg += &format!(r#"<path class="rule" d="M{at} {TOP}V{}"/>"#, BOTTOM + 4.0);
            svg += &format!(r#"<text x="{at}" y="{}" text-anchor="middle">{value} {seconds}</text>"#, HEIGHT - 4.0);
        }
        // A debrief's sentences may be in either unit of speed.
        if self.key == "speed" {
            let mph = words.get("unit.mph");
            for (value, at) in y.marks(MPH / KMH, 5.0) {
                let label = if value == 0.0 { mph.clone() } else { value.to_string() };
                svg += &format!(r#"<text x="{}" y="{at}" dy="4">{label}</text>"#, RIGHT + 6.0);
            }
        }
        svg
    }
}
