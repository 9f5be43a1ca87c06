//! Follows a run's samples, and keeps what its plots need in bounded memory.

use crate::chart::{Axis, Chart, Pen, Series};
use crate::{Channel, Curve, Plot};

#[derive(Clone, Debug, Default)]
pub struct Plotter {
    plots: Vec<Followed>,
}

#[derive(Clone, Debug)]
struct Followed {
    title: String,
    /// Each with its index among the samples.
    x: (usize, Channel),
    lines: Vec<(usize, Channel, Series)>,
}

impl Plotter {
    /// `*` in a channel's name stands for any wheel's. What this vehicle has no channel for is left out.
    pub fn new(plots: &[Plot], channels: &[Channel]) -> Self {
        let all = || channels.iter().cloned().enumerate();
        let follow = |plot: &Plot| {
            let x = all().find(|(_, channel)| channel.name == plot.x)?;
            let found = plot.y.iter().flat_map(|pattern| all().filter(|(_, it)| part(pattern, &it.name).is_some()));
            let lines = found.map(|(index, channel)| (index, channel, Series::default())).collect();
            Some(Followed { title: plot.title.clone(), x, lines })
        };
        Self { plots: plots.iter().filter_map(follow).collect() }
    }

    /// `time` rises from 0, and stands in for the channel of that name.
    pub fn sample(&mut self, time: f64, values: &[f64]) {
        // A lesson may change to a vehicle with fewer channels.
        let value = |index: usize| values.get(index).copied().unwrap_or(f64::NAN);
        for Followed { x: (index, channel), lines, .. } in &mut self.plots {
            let x = if channel.name == "time" { time } else { value(*index) };
            lines.iter_mut().for_each(|(index, _, series)| series.push(time, [x, value(*index)]));
        }
    }

    /// One for each plot, or one for each unit in it, with a line for each channel.
    pub fn charts(&self) -> Vec<Chart> {
        let mut charts = Vec::new();
        for plot in &self.plots {
            let unit = |channel: &Channel| axis(channel).unit;
            for lines in plot.lines.chunk_by(|a, b| unit(&a.1) == unit(&b.1)) {
                let mut chart = plot.chart(&lines[0].1);
                for (index, (_, channel, series)) in lines.iter().enumerate() {
                    chart.add(if lines.len() > 1 { &channel.name } else { "" }, Pen::Line(index), series.points());
                }
                if lines.len() > 1 {
                    chart.y.label.clear();
                }
                charts.push(chart);
            }
        }
        charts
    }

    /// One for each channel of each plot, with one line, so that other runs can be laid over it.
    pub fn single_charts(&self) -> Vec<Chart> {
        let mut charts = Vec::new();
        for plot in &self.plots {
            for (_, channel, series) in &plot.lines {
                let mut chart = plot.chart(channel);
                if plot.lines.len() > 1 {
                    chart.title = format!("{}: {}", chart.title, channel.name);
                }
                chart.add("", Pen::Line(0), series.points());
                charts.push(chart);
            }
        }
        charts
    }
}

impl Followed {
    fn chart(&self, y: &Channel) -> Chart {
        let x = &self.x.1;
        let title = if self.title.is_empty() { format!("{} against {}", y.name, x.name) } else { self.title.clone() };
        Chart::new(title, axis(x), axis(y))
    }
}

impl Curve {
    pub fn chart(&self) -> Chart {
        let x = Axis { is_logarithmic: self.is_logarithmic, ..axis(&self.x) };
        let mut chart = Chart::new(&self.title, x, axis(&self.y));
        for (index, line) in self.lines.iter().enumerate() {
            let pen = if line.is_dots { Pen::Dots(index) } else { Pen::Line(index) };
            chart.add(if self.lines.len() > 1 { &line.name } else { "" }, pen, line.points.iter().copied());
        }
        chart
    }
}

fn axis(channel: &Channel) -> Axis {
    Axis::of(&channel.name, &channel.unit)
}

/// If the channel fits the pattern: what its `*` stands for, or else its name.
pub(crate) fn part<'a>(pattern: &str, channel: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((start, end)) => channel.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == channel).then_some(channel),
    }
}
