//! A sweep's runs laid over each other, and its metrics against what was varied.

use skidpad_record::chart::{Axis, Chart, Line, Pen, Shape, Unit};
use skidpad_record::{Curve, Plot, Term};

use super::{MOST_DRAWN, Sweep};

/// A line with more points than the first goes without dots, and a cloud of dots is thinned to about the second.
const MOST_DOTS: [usize; 2] = [30, 400];

/// For a scenario that has none of its own.
pub fn usual_plots() -> Vec<Plot> {
    let plot = |title: &str, x: &str, y: &str| Plot { title: title.into(), x: x.into(), y: vec![y.into()] };
    vec![
        plot("Speed", "time", "speed"),
        plot("Path", "x", "y"),
        plot("Yaw rate", "time", "yaw_rate"),
        plot("Lateral acceleration", "time", "lat_acc"),
        plot("Longitudinal acceleration", "time", "long_acc"),
        plot("Roll", "time", "roll"),
    ]
}

/// One chart for each of a curve's lines, with that line first and the curve's dots after it.
pub fn of_curve(curve: &Curve) -> Vec<Chart> {
    let whole = curve.chart();
    let (dots, lines): (Vec<_>, Vec<_>) =
        whole.lines.iter().cloned().partition(|line| matches!(line.pen, Pen::Dots(_)));
    let one = |line: &Line| {
        let title = if lines.len() > 1 { format!("{}: {}", whole.title, line.name) } else { whole.title.clone() };
        Chart { title, lines: [std::slice::from_ref(line), &dots].concat(), ..whole.clone() }
    };
    if lines.is_empty() { vec![whole.clone()] } else { lines.iter().map(one).collect() }
}

impl Sweep {
    /// Each run's line, if it has one.
    pub(super) fn pens(&self) -> Vec<Option<Pen>> {
        let mut pens = (0..).map(Pen::Line);
        self.runs.iter().map(|run| if run.charts.is_empty() { None } else { pens.next() }).collect()
    }

    /// A run's values of the keys that change, apart from the key `but`.
    fn label(&self, index: usize, but: Option<usize>) -> String {
        let keys = self.plan.keys.iter().zip(self.plan.choices(index)).enumerate();
        let changing = keys.filter(|(at, (key, _))| Some(*at) != but && key.values.len() > 1);
        // A bare number or a switch says nothing without its key.
        let word = |(name, value): (&str, &str)| match value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok() {
            true => format!("{} {value}", name.rsplit('.').next().unwrap_or(name)),
            false => value.to_owned(),
        };
        changing.map(|(_, (_, choice))| word(choice)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn overlays(&self) -> Vec<Chart> {
        let mut overlays: Vec<Chart> = Vec::new();
        for (index, (run, pen)) in self.runs.iter().zip(self.pens()).enumerate() {
            for (chart, pen) in run.charts.iter().zip(pen.into_iter().cycle()) {
                let Some((own, shared)) = chart.lines.split_first() else { continue };
                let is_same = |other: &Chart| (&other.title, &other.y.label) == (&chart.title, &chart.y.label);
                let at = overlays.iter().position(is_same).unwrap_or_else(|| {
                    overlays.push(Chart { lines: shared.to_vec(), ..chart.clone() });
                    overlays.len() - 1
                });
                // Dots that are this run's alone, as where its cones stand elsewhere, take its color.
                let dots = overlays[at].lines.iter().filter(|line| matches!(line.pen, Pen::Dots(_)));
                let is_new = |point: &[f64; 2]| dots.clone().all(|line| !line.points.contains(point));
                let new = Vec::from_iter(shared.iter().flat_map(|line| &line.points).copied().filter(is_new));
                if let (Pen::Line(color), false) = (pen, new.is_empty()) {
                    overlays[at].add("", Pen::Dots(color), new);
                }
                overlays[at].add(self.label(index, None), pen, own.points.iter().copied());
            }
        }
        if let [only] = &mut overlays[..] {
            only.shape = Shape::Full;
        }
        overlays
    }

    /// Against the key with the most numbers, or else the first; with a line for each combination of the others.
    pub(super) fn trend(&self, term: &Term) -> Option<Chart> {
        let keys = self.plan.keys.iter().enumerate().filter(|(_, key)| key.values.len() > 1);
        let (along, key) = keys.rev().max_by_key(|(_, key)| key.numbers().map(|(numbers, _)| numbers.len()))?;
        let (places, x) = match key.numbers() {
            Some((numbers, unit)) => (numbers, Axis::new(&key.name, Unit::new(unit, 1.0))),
            None => {
                let axis = Axis { names: key.values.clone(), ..Axis::new(&key.name, Unit::default()) };
                ((0..key.values.len()).map(|place| place as f64).collect(), axis)
            }
        };
        let is_joined = x.names.is_empty();
        let mut chart = Chart::new(&term.name, x, Axis::new("", term.unit.clone())).shaped(Shape::Third);
        let is_crowded = self.count() / places.len() > MOST_DRAWN;
        // A prime stride does not fall in step with any key.
        let is_kept = |index: usize| !is_crowded && is_joined || index * 1_000_003 % self.count() < MOST_DOTS[1];
        for (index, run) in self.runs.iter().enumerate().filter(|(index, _)| is_kept(*index)) {
            let name = if is_crowded { String::new() } else { self.label(index, Some(along)) };
            let at = chart.lines.iter().position(|line| line.name == name).unwrap_or_else(|| {
                let pen = match is_joined && !is_crowded {
                    true if places.len() > MOST_DOTS[0] => Pen::Line,
                    true => Pen::Dotted,
                    false => Pen::Dots,
                };
                chart.add(name, pen(chart.lines.len()), []);
                chart.lines.len() - 1
            });
            chart.lines[at]
                .points
                .push([places[self.plan.picks(index)[along]], run.metric(&term.name).unwrap_or(f64::NAN)]);
        }
        chart.lines.iter_mut().for_each(|line| line.points.sort_by(|a, b| a[0].total_cmp(&b[0])));
        Some(chart)
    }
}
