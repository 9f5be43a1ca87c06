//! One road: a reference line, and the strips that lie side by side along it.

use crate::{Cubics, JunctionId, Plan};
use glam::DVec3;
use serde::Deserialize;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoadId(pub usize);

#[derive(Clone, Debug)]
pub struct Road {
    /// What its file calls it, for messages: "road 12", "way 4250285".
    pub label: String,
    /// The street's name, or nothing.
    pub name: String,
    pub class: Class,
    pub plan: Plan,
    /// Of the reference line, m.
    pub elevation: Cubics,
    /// The roll about the reference line, rad, positive with the left side up. It stays under 85 degrees.
    pub superelevation: Cubics,
    /// The `t` of the line between the left and the right strips, m.
    pub offset: Cubics,
    /// By rising `s`. There is at least one, and the first starts at 0.
    pub sections: Vec<Section>,
    /// The posted limit from each `s` on, m/s.
    pub limits: Vec<(f64, Option<f64>)>,
    /// The junction that it leads through.
    pub junction: Option<JunctionId>,
    /// The name of a world's surface; none for asphalt.
    pub surface: Option<String>,
    /// Stretches of `s` under which, or over which, the land is left as it is.
    pub bridges: Vec<Range<f64>>,
    pub tunnels: Vec<Range<f64>>,
}

/// From the least to the greatest, which is also who gives way to whom where nothing is posted.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, serde::Serialize))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// For walking or cycling only.
    Path,
    Service,
    #[default]
    Street,
    Avenue,
    Country,
    Motorway,
}

impl Class {
    /// What people drive where no limit is posted, m/s.
    pub fn usual_speed(self) -> f64 {
        let per_hour = match self {
            Self::Path | Self::Service => 20.0,
            Self::Street | Self::Avenue => 50.0,
            Self::Country => 80.0,
            Self::Motorway => 120.0,
        };
        per_hour / 3.6
    }
}

/// A stretch over which a road has the same strips.
#[derive(Clone, Debug, Default)]
pub struct Section {
    pub s: f64,
    /// From the middle outward. They are numbered 1, 2, … to the left and -1, -2, … to the right.
    pub left: Vec<Strip>,
    pub right: Vec<Strip>,
    /// Between the two sides.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub struct Strip {
    pub kind: StripKind,
    /// m, along the banked surface.
    pub width: Cubics,
    /// Above the road's surface at its inner and its outer edge, m: a sidewalk's curb.
    pub height: [f64; 2],
    /// Its traffic goes toward rising `s`. People walk both ways whatever it says.
    pub is_forward: bool,
    /// In place of the road's, m/s.
    pub limit: Option<f64>,
    /// On its outer edge, by rising `s`.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StripKind {
    Driving,
    Biking,
    Sidewalk,
    Parking,
    /// Paved, and not for traffic.
    Shoulder,
    /// Grass, as on a median.
    Verge,
}

impl StripKind {
    /// Whether such strips are in the lane graph.
    pub fn is_lane(self) -> bool {
        matches!(self, Self::Driving | Self::Biking | Self::Sidewalk)
    }
}

/// Paint along an edge, from `s` to the next mark or the section's end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub s: f64,
    /// None, one or two, from left to right.
    pub lines: [Option<Line>; 2],
    /// Of each line, m.
    pub width: f64,
    pub is_yellow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Solid,
    Broken,
}

impl Mark {
    /// One white line.
    pub fn single(s: f64, line: Line) -> Self {
        Self { s, lines: [Some(line), None], width: 0.12, is_yellow: false }
    }
}

impl Strip {
    /// Of one width, level and unmarked.
    pub fn new(kind: StripKind, width: f64, is_forward: bool) -> Self {
        Self { kind, width: Cubics::constant(width), height: [0.0; 2], is_forward, limit: None, marks: Vec::new() }
    }
}

impl Section {
    pub fn strip(&self, number: i32) -> Option<&Strip> {
        let side = if number > 0 { &self.left } else { &self.right };
        side.get((number.unsigned_abs() as usize).checked_sub(1)?)
    }

    /// Each with its number, from right to left.
    pub fn strips(&self) -> impl Iterator<Item = (i32, &Strip)> {
        let right = self.right.iter().enumerate().rev().map(|(index, strip)| (-1 - index as i32, strip));
        right.chain((1..).zip(&self.left))
    }
}

impl Road {
    /// Level and unnamed, with no limit posted.
    pub fn new(label: String, plan: Plan, sections: Vec<Section>) -> Self {
        let (name, class, elevation, superelevation, offset, limits, junction, surface, bridges, tunnels) =
            Default::default();
        Self {
            label,
            name,
            class,
            plan,
            elevation,
            superelevation,
            offset,
            sections,
            limits,
            junction,
            surface,
            bridges,
            tunnels,
        }
    }

    pub fn length(&self) -> f64 {
        self.plan.length()
    }

    /// On its surface, without any strip's `height`.
    pub fn point(&self, s: f64, t: f64) -> DVec3 {
        let (at, (sin, cos)) = (self.plan.at(s), libm::sincos(self.superelevation.at(s)));
        (at.position + at.direction.perp() * t * cos).extend(self.elevation.at(s) + t * sin)
    }

    pub fn section_at(&self, s: f64) -> usize {
        self.sections.partition_point(|section| section.s <= s).saturating_sub(1)
    }

    /// The stretch of `s` that a section covers.
    pub fn extent(&self, section: usize) -> Range<f64> {
        self.sections[section].s..self.sections.get(section + 1).map_or(self.length(), |next| next.s)
    }

    /// The `t` of a strip's inner and outer edge.
    pub fn edges(&self, section: usize, number: i32, s: f64) -> [f64; 2] {
        let section = &self.sections[section];
        let side = if number > 0 { &section.left } else { &section.right };
        let start = [self.offset.at(s); 2];
        let outward = |[_, inner]: [f64; 2], strip: &Strip| {
            [inner, inner + f64::from(number.signum()) * strip.width.at(s).max(0.0)]
        };
        side.iter().take(number.unsigned_abs() as usize).fold(start, outward)
    }

    /// The `t` of its right and its left border.
    pub fn borders(&self, s: f64) -> [f64; 2] {
        [-i32::MAX, i32::MAX].map(|number| self.edges(self.section_at(s), number, s)[1])
    }

    /// The `t` of the right and the left edge of what vehicles use in a section. Both are 0 where there is none.
    pub fn curbs(&self, section: usize, s: f64) -> [f64; 2] {
        let is_paved = |kind| !matches!(kind, StripKind::Sidewalk | StripKind::Verge);
        let paved = self.sections[section].strips().filter(|(_, strip)| is_paved(strip.kind));
        let edges = Vec::from_iter(paved.flat_map(|(number, _)| self.edges(section, number, s)));
        [f64::min, f64::max].map(|outer| edges.iter().copied().reduce(outer).unwrap_or(0.0))
    }

    /// The number of the strip at a point, in the section at `s`.
    pub fn strip_at(&self, s: f64, t: f64) -> Option<i32> {
        let (section, mut across) = (&self.sections[self.section_at(s)], t - self.offset.at(s));
        let (side, sign) = if across > 0.0 { (&section.left, 1) } else { (&section.right, -1) };
        across = across.abs();
        let index = side.iter().position(|strip| {
            across -= strip.width.at(s).max(0.0);
            across <= 0.0
        });
        index.map(|index| sign * (index as i32 + 1))
    }
}
