//! How lines are told apart: by dashes and by the shape of their dots as well as by color.

const COLORS: [&str; 7] = ["#16798a", "#d0481d", "#33272a", "#b98300", "#7d4fb0", "#3d8b37", "#2f62d0"];
const DASHES: [&str; 6] = ["", "8 4", "0.5 4", "11 4 1 4", "3.5 4", "16 5"];
/// Circle, square, triangle, diamond and a triangle upside down, each from its center.
const DOTS: [&str; 5] = [
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z",
    "m-3.3-3.3h6.6v6.6h-6.6z",
    "m0-4.6l4.4 7.6h-8.8z",
    "m0-4.6l4.6 4.6l-4.6 4.6l-4.6-4.6z",
    "m0 4.6l4.4-7.6h-8.8z",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    /// The first 42 all differ.
    Line(usize),
    /// With a dot at each point.
    Dotted(usize),
    /// The dots alone.
    Dots(usize),
    /// Broad and pale, for what others are compared with.
    Reference,
}

impl Pen {
    /// Draws the SVG path `line`, or dots at `points`, or both.
    pub(super) fn draw(self, line: &str, points: &[[f64; 2]]) -> String {
        let stroke = |index: usize| {
            let (color, dashes) = (COLORS[index % COLORS.len()], DASHES[index % DASHES.len()]);
            let dashes = if dashes.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{dashes}""#) };
            format!(r#"<path d="{line}" fill="none" stroke="{color}" stroke-width="1.9"{dashes}/>"#)
        };
        let dots = |index: usize| {
            let (color, dot) = (COLORS[index % COLORS.len()], DOTS[index % DOTS.len()]);
            let dots: String = points.iter().map(|[x, y]| format!("M{x:.1} {y:.1}{dot}")).collect();
            format!(r##"<path d="{dots}" fill="{color}" stroke="#fff" stroke-width="0.8"/>"##)
        };
        match self {
            Self::Line(index) => stroke(index),
            Self::Dotted(index) => stroke(index) + &dots(index),
            Self::Dots(index) => dots(index),
            Self::Reference => format!(r##"<path d="{line}" fill="none" stroke="#efc08a" stroke-width="5.5"/>"##),
        }
    }

    /// A short stroke for a legend, from `x` on.
    pub(crate) fn sample(self, x: f64, y: f64) -> String {
        self.draw(&format!("M{x:.1} {y}h28"), &[[x + 14.0, y]])
    }
}
