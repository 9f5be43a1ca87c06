//! The path from above, on a shaded map of the ground that was visited.

mod relief;
mod streets;
mod things;

use super::HtmlReport;
use super::words::{Words, escape, round_step};
use glam::{DVec2, Vec2Swizzles};

const WIDTH: f64 = 880.0;
const HEIGHTS: [f64; 2] = [340.0, 600.0];
/// Around the path, m.
const BORDER: f64 = 18.0;
const MOST_POINTS: usize = 6000;

/// The path, with its points ever farther apart as it grows.
#[derive(Default)]
pub struct Track {
    points: Vec<Point>,
    /// m.
    spacing: f64,
    pub distance: f64,
    last: DVec2,
}

#[derive(Clone, Copy)]
struct Point {
    at: DVec2,
    /// The worst since the point before.
    level: u8,
    /// It was ridden to from the point before.
    is_joined: bool,
}

impl Track {
    pub fn push(&mut self, at: [f64; 2], level: u8, is_joined: bool) {
        let at = DVec2::from(at);
        self.distance += if is_joined { at.distance(self.last) } else { 0.0 };
        self.last = at;
        self.add(Point { at, level, is_joined });
        while self.points.len() > MOST_POINTS {
            self.spacing = 2.0 * self.spacing.max(0.25);
            // So many jumps would otherwise never thin out.
            let points = std::mem::take(&mut self.points);
            let skipped = points.iter().filter(|point| !point.is_joined).count().saturating_sub(MOST_POINTS / 4);
            points.into_iter().skip(skipped).for_each(|point| self.add(point));
        }
    }

    /// The last point follows the vehicle until it is far enough from the one before to stay.
    fn add(&mut self, point: Point) {
        match &mut self.points[..] {
            [.., before, last]
                if point.is_joined && last.is_joined && before.at.distance(last.at) < self.spacing.max(0.25) =>
            {
                *last = Point { level: last.level.max(point.level), ..point };
            }
            _ => self.points.push(point),
        }
    }

    pub fn last(&self) -> [f64; 2] {
        self.last.into()
    }
}

/// The part of the world that is shown, with north up.
struct Window {
    north_west: DVec2,
    /// m for each unit of the picture.
    scale: f64,
    size: DVec2,
    /// It is laid on its side in the page, with north to the right, since the path is longer that way.
    is_turned: bool,
}

impl Window {
    fn around(points: &[Point]) -> Self {
        let (low, high) =
            points.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), it| (low.min(it.at), high.max(it.at)));
        let extent = ((high - low) * 1.1 + 2.0 * BORDER).max(DVec2::new(3.0, 2.0) * BORDER);
        let is_turned = extent.y > 1.25 * extent.x;
        let turn = |size: DVec2| if is_turned { size.yx() } else { size };
        let height = (WIDTH * turn(extent).y / turn(extent).x).clamp(HEIGHTS[0], HEIGHTS[1]).round();
        let size = turn(DVec2::new(WIDTH, height));
        let scale = (extent / size).max_element();
        Self { north_west: (low + high + size * DVec2::new(-scale, scale)) / 2.0, scale, size, is_turned }
    }

    /// In the page.
    fn height(&self) -> f64 {
        self.size.min_element()
    }

    fn shows(&self, at: DVec2) -> bool {
        self.place(at).clamp(DVec2::ZERO, self.size) == self.place(at)
    }

    fn place(&self, at: DVec2) -> DVec2 {
        ((at - self.north_west) * DVec2::new(10.0, -10.0) / self.scale).round() / 10.0
    }

    fn point(&self, at: DVec2) -> String {
        let DVec2 { x, y } = self.place(at);
        format!("{x} {y}")
    }
}

pub fn render(run: &HtmlReport, words: &Words) -> String {
    let (points, Some(scene)) = (&run.track.points, &run.scene) else { return String::new() };
    let Some(first) = points.first() else { return String::new() };
    let window = Window::around(points);
    let (mut svg, contour_step) = relief::render(&run.ground, &scene.surfaces, &window);
    svg.extend(scene.map.as_ref().map(|map| streets::render(map, &window)));
    svg += &things::render(&run.ground, scene, run.first_props.values().map(|prop| &**prop), &window);
    let angle = if window.is_turned { 90 } else { 0 };
    svg.extend(scene.map.as_ref().map(|map| streets::names(map, &window, angle.into())));

    svg += &format!(r#"<path class="casing" d="{}"/>"#, path(points, &window, |_| true));
    let mut legend = String::new();
    for (level, class) in (0..).zip(["safe", "caution", "danger"]) {
        let path = path(points, &window, |point| point.level == level);
        svg += &format!(r#"<path class="track {class}" d="{path}"/>"#);
        let name = words.get(&format!("map.{class}"));
        legend += &format!(r#"<li><svg viewBox="0 0 26 8"><path class="track {class}" d="M4 4h18"/></svg>{name}</li>"#);
    }
    let pin = |at: DVec2, shape: &str, label: String, drop: i32| {
        let place = format!("translate({}) rotate(-{angle})", window.point(at));
        format!(r#"<g class="pin" transform="{place}">{shape}<text y="{drop}">{label}</text></g>"#)
    };
    svg += &pin(first.at, r#"<circle r="7"/>"#, words.get("map.start"), 25);
    for incident in &run.incidents {
        let label = if run.crashes == 1 { words.get("map.crash") } else { incident.number.to_string() };
        svg +=
            &pin(incident.place.into(), r#"<circle class="hit" r="11"/><path d="M-4 -4l8 8m0 -8l-8 8"/>"#, label, -16);
    }
    svg = format!(r#"<g transform="rotate({angle} {half} {half})">{svg}</g>"#, half = WIDTH / 2.0);
    svg += &scale_bar(&window, angle, words);
    if let Some(step) = contour_step {
        legend += &format!("<li>{}</li>", words.say("map.contours", &[("meters", &step)]));
    }
    if let Some(map) = scene.map.as_ref().filter(|map| !map.credit.is_empty()) {
        legend += &format!("<li>{}</li>", escape(&map.credit));
    }
    format!(
        r#"<figure class="map"><figcaption><h2>{title}</h2><ul class="legend">{legend}</ul></figcaption><svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}">{svg}</svg></figure>"#,
        title = words.get("map.title"),
        height = window.height(),
    )
}

/// The stretches that lead to the points that are `wanted`.
fn path(points: &[Point], window: &Window, wanted: impl Fn(&Point) -> bool) -> String {
    let (mut path, mut is_drawing) = (String::new(), false);
    for (from, to) in points.iter().zip(&points[1..]) {
        let draws = to.is_joined && wanted(to);
        if draws && !is_drawing {
            path += &format!("M{}", window.point(from.at));
        }
        if draws {
            path += &format!("L{}", window.point(to.at));
        }
        is_drawing = draws;
    }
    path
}

fn scale_bar(window: &Window, angle: i32, words: &Words) -> String {
    let meters = round_step(70.0 * window.scale);
    let (length, label, north) =
        ((meters / window.scale).round(), words.amount("meters", meters, 0), words.get("map.north"));
    format!(
        r#"<g class="pin" transform="translate(20 {})"><path class="bar" d="M0 -5v5h{length}v-5"/><text x="{}" y="-8">{label}</text></g><g class="pin" transform="translate({} 44)"><path class="needle" transform="rotate({angle})" d="M0 -12l7 20l-7 -5l-7 5z"/><text y="-17">{north}</text></g>"#,
        window.height() - 18.0,
        length / 2.0,
        WIDTH - 28.0,
    )
}
