//! Checks on the values of a world file, with errors that name their place.

use glam::DVec2;
use skidpad_spec::{Document, Error, Result};

use crate::area::{Area, spline};
use crate::spec::AreaSpec;

/// No coordinate or size in a world file may be greater, m.
pub(super) const FARTHEST: f64 = 100_000.0;
const MOST_AREA_POINTS: usize = 500;

/// One table of the file.
#[derive(Clone)]
pub(super) struct Key<'a> {
    pub document: &'a Document,
    pub path: String,
}

impl<'a> Key<'a> {
    pub fn root(document: &'a Document) -> Self {
        Self { document, path: String::new() }
    }

    pub fn child(&self, name: impl std::fmt::Display) -> Self {
        Self { document: self.document, path: format!("{}.{name}", self.path) }
    }

    /// An empty `field` means the table itself.
    pub fn error(&self, field: &str, message: impl Into<String>) -> Error {
        self.document.error(format!("{}.{field}", self.path).trim_matches('.'), message)
    }

    /// The entries of a list, each with its own key.
    pub fn list<'s, T>(&self, field: &str, list: &'s [T], most: usize) -> Result<Vec<(Self, &'s T)>> {
        if list.len() > most {
            return Err(self.error(field, format!("there are {} entries; a world may have {most}", list.len())));
        }
        Ok(list.iter().enumerate().map(|(index, entry)| (self.child(field).child(index), entry)).collect())
    }

    pub fn within(&self, field: &str, value: f64, [low, high]: [f64; 2], unit: &str) -> Result<f64> {
        if (low - 1e-9..=high + 1e-9).contains(&value) {
            return Ok(value);
        }
        let show = |value: f64| format!("{} {unit}", value as f32).trim_end().to_owned();
        Err(self.error(field, format!("it is {}; it must be from {low} to {}", show(value), show(high))))
    }

    pub fn length(&self, field: &str, value: f64, range: [f64; 2]) -> Result<f64> {
        self.within(field, value, range, "m")
    }

    pub fn coordinate(&self, field: &str, value: f64) -> Result<f64> {
        self.length(field, value, [-FARTHEST, FARTHEST])
    }

    pub fn point(&self, field: &str, p: DVec2) -> Result<DVec2> {
        if p.abs().max_element() > FARTHEST {
            let remedy = "give meters east and north of the middle of the ground, not map coordinates";
            return Err(self.error(field, format!("[{}, {}] is over 100 km away; {remedy}", p.x, p.y)));
        }
        Ok(p)
    }

    /// The rise over run of an angle of at most `degrees` either way.
    pub fn rise(&self, field: &str, angle: f64, degrees: f64) -> Result<f64> {
        if angle.abs() > 1.6 {
            let message = format!("a bare angle is in radians, and this is past vertical; did you mean `{angle} deg`?");
            // Only a bare number can be a mistaken unit.
            if self.document.get(&format!("{}.{field}", self.path)).is_some_and(|value| !value.is_str()) {
                return Err(self.error(field, message));
            }
        }
        self.within(field, angle.to_degrees(), [-degrees, degrees], "deg").map(|_| libm::tan(angle))
    }

    /// An area that has an inside.
    pub fn area(&self, field: &str, spec: &AreaSpec) -> Result<Area> {
        let area = self.outline(field, spec)?;
        if !area.has_extent() {
            return Err(self.error(field, "this area is empty; give it a `radius` or a `size`, or widen its outline"));
        }
        Ok(area)
    }

    /// An area, or a bare point or line.
    pub fn outline(&self, field: &str, spec: &AreaSpec) -> Result<Area> {
        let key = self.child(field);
        let radius = key.length("radius", spec.radius, [0.0, FARTHEST])?;
        let path = |field: &str, points: &[DVec2], closed: bool| {
            let least = if closed { 3 } else { 2 };
            key.within(field, points.len() as f64, [least as f64, MOST_AREA_POINTS as f64], "points")?;
            points.iter().try_for_each(|&p| key.point(field, p).map(drop))?;
            if !spec.smooth {
                return Ok(Area::new(points.to_vec(), closed, radius));
            }
            const STEPS: usize = 5;
            let count = if closed { points.len() * STEPS } else { (points.len() - 1) * STEPS + 1 };
            let curve = |i: usize| spline(points, closed, i / STEPS, (i % STEPS) as f64 / STEPS as f64);
            Ok(Area::new((0..count).map(curve).collect(), closed, radius))
        };
        match (spec.at, spec.size, &spec.line, &spec.outline) {
            (Some(at), None, None, None) => Ok(Area::new(vec![key.point("at", at)?], false, radius)),
            (Some(at), Some(size), None, None) => {
                key.length("size", size.max_element(), [0.0, FARTHEST])?;
                Ok(Area::rectangle(key.point("at", at)?, size, spec.heading, radius))
            }
            (None, None, Some(line), None) => path("line", line, false),
            (None, None, None, Some(outline)) => path("outline", outline, true),
            _ => Err(key.error("", "give `at` and `radius`, `at` and `size`, `line` and `radius`, or `outline`")),
        }
    }

    /// An entry's `count`.
    pub fn copies(&self, count: Option<u32>, most: u32) -> Result<u32> {
        self.within("count", count.unwrap_or(1).into(), [1.0, most.into()], "").map(|count| count as u32)
    }

    /// The width and height of the board for an entry's `text`, whose capitals are `height` high.
    pub fn text_size(&self, text: &str, height: f64) -> Result<DVec2> {
        let advance = |letter: char| match letter {
            ' ' | 'i' | 'l' | 'I' | 'j' | 't' | 'f' | 'r' | '.' | ',' | '-' | '·' => 0.5,
            'm' | 'w' | 'M' | 'W' | '%' | '\u{2000}'.. => 1.3,
            _ => 0.88,
        };
        let (lines, longest) = (text.lines().count(), text.lines().map(|line| line.chars().count()).max());
        if text.trim().is_empty() || lines > 6 || longest > Some(40) {
            return Err(self.error("text", "write from 1 to 6 lines of at most 40 characters"));
        }
        let widest = text.lines().map(|line| line.chars().map(advance).sum()).fold(0.0, f64::max);
        Ok(DVec2::new(widest + 1.4, 1.6 * lines as f64 + 0.7) * height)
    }

    /// What to seed an entry's randomness with.
    pub fn purpose(&self, name: &Option<String>) -> String {
        // The tail of the path is the entry's index, which stands in for a missing name.
        name.clone().unwrap_or_else(|| self.path.clone())
    }
}
