//! Lays a chart out: its title and legend above, then the grid, the lines and the captions.

use super::axis::Scale;
use super::{Chart, Line, Pen, Shape, path};
use crate::page::escape;

const FONT: &str = "'Segoe UI',Roboto,'Helvetica Neue','Liberation Sans',system-ui,sans-serif";
const INK: &str = "#33272a";
const SOFT: &str = "#6d5d57";
const RULE: &str = "#e9dfcb";
/// Of the small text, and about the width of one of its letters.
const SIZE: f64 = 12.0;
const LETTER: f64 = 6.3;
const ROW: f64 = 17.0;
/// Left of the plotted area.
const LEFT: f64 = 56.0;

/// The SVG elements, and their width and height.
pub fn draw(chart: &Chart) -> (String, [f64; 2]) {
    let [width, area] = chart.shape.size();
    let title = shorten(&chart.title, width / 1.2);
    let mut svg = format!(r#"<text y="14" font-size="14.5" font-weight="700" fill="{INK}">{}</text>"#, escape(&title));
    let beside = if chart.shape == Shape::Third { width } else { 1.25 * text_width(&title) + 16.0 };
    let top = legend(&chart.lines, beside, width, &mut svg) + 11.0;
    // The legend's first row comes out of the plotted area, so that charts side by side end level.
    let area = if top > 2.0 * ROW { area - ROW - 1.0 } else { area };
    let (bottom, right) = (top + area, width - if chart.y.second_unit.is_some() { 40.0 } else { 12.0 });

    let values = |axis: usize| chart.lines.iter().flat_map(|line| &line.points).map(move |point| point[axis]);
    let has_dots = chart.lines.iter().any(|line| matches!(line.pen, Pen::Dotted(_) | Pen::Dots(_)));
    let x = chart.x.fit(values(0), if has_dots { 0.04 } else { 0.0 }, [LEFT, right]);
    let y = chart.y.fit(values(1), 0.06, [bottom, top]);
    let below = grid(chart, &x, &y, &mut svg);
    for line in &chart.lines {
        let mut places = Vec::from_iter(line.points.iter().map(|point| [x.place(point[0]), y.place(point[1])]));
        let path = path::through(&places);
        places.retain(|[x, y]| x.is_finite() && y.is_finite());
        let name = if line.name.is_empty() { String::new() } else { format!("<title>{}</title>", escape(&line.name)) };
        svg += &format!("<g>{name}{}</g>", line.pen.draw(&path, &places));
    }
    for at in chart.marks.iter().map(|&mark| x.place(mark)).filter(|at| at.is_finite()) {
        svg += &format!(
            r##"<path d="M{at:.1} {top}V{bottom}" stroke="#c22a20" stroke-width="1.5" stroke-dasharray="2 4"/>"##
        );
    }

    let upright = format!(r#" text-anchor="middle" transform="translate(11 {}) rotate(-90)""#, top + area / 2.0);
    // The unit matters more than the name.
    let fits = text_width(&chart.y.caption()) <= area + 40.0;
    svg +=
        &format!("<text{upright}>{}</text>", escape(&if fits { chart.y.caption() } else { chart.y.unit.name.clone() }));
    svg += &text([(LEFT + right) / 2.0, below + 16.0], "middle", &shorten(&chart.x.caption(), right - LEFT));
    let style = format!(r#"font-family="{FONT}" font-size="{SIZE}" fill="{SOFT}""#);
    (format!(r#"<g {style} stroke-linecap="round" stroke-linejoin="round">{svg}</g>"#), [width, below + 21.0])
}

/// Beside the title if it fits there, or else in rows below it. Gives its last baseline.
fn legend(lines: &[Line], title_width: f64, width: f64, svg: &mut String) -> f64 {
    let named = lines.iter().filter(|line| !line.name.is_empty());
    let entries = Vec::from_iter(named.map(|line| (line.pen, shorten(&line.name, width - 40.0))));
    let room = |name: &str| 46.0 + text_width(name);
    let whole: f64 = entries.iter().map(|(_, name)| room(name)).sum();
    let mut at = if title_width + whole < width { [width - whole, 14.0] } else { [width, 15.0] };
    for (pen, name) in &entries {
        if at[0] + room(name) > width + 1.0 {
            at = [2.0, at[1] + ROW];
        }
        *svg += &(pen.sample(at[0], at[1] - 4.0) + &text([at[0] + 34.0, at[1]], "start", name));
        at[0] += room(name);
    }
    at[1]
}

/// Gives the last baseline of the marks below it.
fn grid(chart: &Chart, x: &Scale, y: &Scale, svg: &mut String) -> f64 {
    let ([left, right], [bottom, top]) = (x.places, y.places);
    let (mut rules, mut zeros) = (String::new(), format!("M{left} {top}V{bottom}H{right}"));
    let spacing = if matches!(chart.shape, Shape::Strip | Shape::Third) { 20.0 } else { 26.0 };
    for mark in y.marks(&chart.y.unit, spacing) {
        *(if mark.is_zero { &mut zeros } else { &mut rules }) += &format!("M{left} {:.1}H{right}", mark.place);
        *svg += &text([left - 6.0, mark.place + 4.0], "end", &mark.label);
    }
    if let Some(unit) = &chart.y.second_unit {
        for mark in y.marks(unit, spacing) {
            *svg +=
                &text([right + 6.0, mark.place + 4.0], "start", if mark.is_zero { &unit.name } else { &mark.label });
        }
    }
    let marks = x.marks(&chart.x.unit, 44.0);
    // Long words take turns in two rows.
    let room = (right - left) / marks.len().max(1) as f64;
    let rows = 1 + usize::from(!chart.x.names.is_empty() && marks.iter().any(|it| text_width(&it.label) > room));
    for (index, mark) in marks.iter().enumerate() {
        *(if mark.is_zero { &mut zeros } else { &mut rules }) += &format!("M{:.1} {top}V{}", mark.place, bottom + 3.0);
        let label = if rows > 1 { shorten(&mark.label, 2.0 * room) } else { mark.label.clone() };
        *svg += &text([mark.place, bottom + 16.0 + 13.0 * (index % rows) as f64], "middle", &label);
    }
    *svg += &format!(r##"<path d="{rules}" stroke="{RULE}"/><path d="{zeros}" fill="none" stroke="#a89a8c"/>"##);
    bottom + 3.0 + 13.0 * rows as f64
}

fn text([x, y]: [f64; 2], anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{}</text>"#, escape(words))
}

fn text_width(words: &str) -> f64 {
    LETTER * words.chars().count() as f64
}

/// Leaves out the middle of what is wider than `width`, since names of files tend to differ at their ends.
fn shorten(words: &str, width: f64) -> String {
    let (letters, most) = (Vec::from_iter(words.chars()), ((width / LETTER) as usize).max(4));
    if letters.len() <= most {
        return words.to_owned();
    }
    letters[..most / 2].iter().chain(&['…']).chain(&letters[letters.len() - (most - 1) / 2..]).collect()
}
