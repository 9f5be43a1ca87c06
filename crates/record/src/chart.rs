//! Line charts as SVG that stands alone: no style sheet, script or font of its own. Every plot in Skidpad is one of these.

mod axis;
mod draw;
mod path;
mod pen;
mod series;
mod unit;

pub use axis::Axis;
pub(crate) use axis::round_step;
pub use pen::Pen;
pub use series::Series;
pub use unit::{Unit, figure};

use crate::page::escape;

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    /// Places on the x axis that get an upright mark.
    pub marks: Vec<f64>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// For the legend, which leaves out a line without one.
    pub name: String,
    /// SI. One that is not finite breaks the line.
    pub points: Vec<[f64; 2]>,
    pub pen: Pen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Two go side by side on a page.
    #[default]
    Half,
    /// Three do.
    Third,
    /// Across the page and low, for values over time.
    Strip,
    /// Across the page.
    Full,
}

impl Shape {
    /// The width, and the height of the plotted area.
    fn size(self) -> [f64; 2] {
        match self {
            Self::Half => [440.0, 222.0],
            Self::Third => [286.0, 140.0],
            Self::Strip => [900.0, 120.0],
            Self::Full => [900.0, 380.0],
        }
    }
}

impl Chart {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, ..Self::default() }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn add(&mut self, name: impl Into<String>, pen: Pen, points: impl IntoIterator<Item = [f64; 2]>) {
        self.lines.push(Line { name: name.into(), points: points.into_iter().collect(), pen });
    }

    pub fn is_empty(&self) -> bool {
        !self.lines.iter().flat_map(|line| &line.points).any(|[x, y]| x.is_finite() && y.is_finite())
    }

    /// An element for a page.
    pub fn svg(&self) -> String {
        let (body, [width, height]) = draw::draw(self);
        format!(r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{}">{body}</svg>"#, escape(&self.title))
    }
}

/// An SVG file of these charts on white, in rows as on a page.
pub fn svg_file(charts: &[Chart]) -> String {
    const MARGIN: f64 = 14.0;
    const GAP: f64 = 20.0;
    let (mut body, mut at, mut far) = (String::new(), [0.0, 0.0], [0.0_f64, 0.0]);
    for chart in charts.iter().filter(|chart| !chart.is_empty()) {
        let (drawn, [width, height]) = draw::draw(chart);
        if at[0] + width > Shape::Full.size()[0] {
            at = [0.0, far[1] + GAP];
        }
        body += &format!("<g transform=\"translate({} {})\">{drawn}</g>\n", MARGIN + at[0], MARGIN + at[1]);
        far = [far[0].max(at[0] + width), far[1].max(at[1] + height)];
        at[0] += width + GAP;
    }
    let [width, height] = far.map(|size| size + 2.0 * MARGIN);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}
