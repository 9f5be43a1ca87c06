//! Roads as short flat pieces, which is close enough for shaping the land and for keeping trees away.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{Layout, Road, RoadId};

use super::paved::Plane;
use crate::cells::{Cells, cell_of, cells_over};

/// How a stretch of road lies to the land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Span {
    #[default]
    Grade,
    Bridge,
    Tunnel,
}

impl Span {
    #[inline]
    pub fn of(road: &Road, s: f64) -> Self {
        let within = |stretches: &[Range<f64>]| stretches.iter().any(|it| it.start <= s && s <= it.end);
        match () {
            () if within(&road.bridges) => Self::Bridge,
            () if within(&road.tunnels) => Self::Tunnel,
            () => Self::Grade,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bed {
    /// None for a slice of a junction's paving.
    pub road: Option<RoadId>,
    pub junction: Option<usize>,
    pub s: [f64; 2],
    /// The right border at each `s`, and then the left border back.
    pub corners: [DVec3; 4],
    pub plane: Plane,
    /// Around the plane's point, m.
    pub radius: f64,
    pub span: Span,
}

impl Bed {
    fn new(corners: [DVec3; 4], slope: DVec2) -> Self {
        let point = corners.iter().sum::<DVec3>() / 4.0;
        let radius = corners.iter().map(|corner| corner.xy().distance(point.xy())).fold(0.0, f64::max);
        let plane = Plane { point, slope };
        Self { road: None, junction: None, s: [0.0; 2], corners, plane, radius, span: Span::Grade }
    }

    #[inline]
    pub fn may_come_within(&self, p: DVec2, distance: f64) -> bool {
        p.distance_squared(self.plane.point.xy()) < (self.radius + distance) * (self.radius + distance)
    }

    /// The distance to it seen from above, which is 0 inside, and the height of its nearest point.
    #[inline]
    pub fn nearest(&self, p: DVec2) -> (f64, f64) {
        let (mut least, mut height, mut is_inside) = (f64::MAX, 0.0, false);
        for index in 0..4 {
            let (from, to) = (self.corners[index], self.corners[(index + 1) % 4]);
            let (edge, offset) = ((to - from).xy(), p - from.xy());
            let share = (offset.dot(edge) / (edge.length_squared() + 1e-30)).clamp(0.0, 1.0);
            let square = offset.distance_squared(edge * share);
            if square < least {
                (least, height) = (square, from.z + (to.z - from.z) * share);
            }
            is_inside ^= (from.y > p.y) != (to.y > p.y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
        }
        if is_inside { (0.0, self.plane.height(p)) } else { (least.sqrt(), height) }
    }

    /// The point at shares of the way along it and from right to left.
    pub fn point(&self, along: f64, across: f64) -> DVec3 {
        let [a, b, c, d] = self.corners;
        a.lerp(b, along).lerp(d.lerp(c, along), across)
    }
}

/// Road by road, each by rising `s`; then the junctions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beds {
    pub all: Vec<Bed>,
    index: Cells<Vec<u32>>,
}

impl Beds {
    /// They are found from this far away, m.
    pub const REACH: f64 = 10.0;
    const SIDE: f64 = 24.0;

    pub fn new(layout: &Layout) -> Self {
        let mut all = Vec::new();
        for (id, road) in (0..).map(RoadId).zip(&layout.roads) {
            for section in 0..road.sections.len() {
                let border = |number, s| road.point(s, road.edges(section, number, s)[1]);
                let (right, left) = (|s| border(-i32::MAX, s), |s| border(i32::MAX, s));
                for s in chords(road.extent(section), 0.08, &[&right, &left]) {
                    let middle = s[0].midpoint(s[1]);
                    let rise =
                        DVec2::new(road.elevation.with_slope(middle)[1], libm::tan(road.superelevation.at(middle)));
                    let corners = [right(s[0]), right(s[1]), left(s[1]), left(s[0])];
                    let bed = Bed::new(corners, road.plan.at(middle).direction.rotate(rise));
                    let junction = road.junction.map(|it| it.0);
                    all.push(Bed { road: Some(id), junction, s, span: Span::of(road, middle), ..bed });
                }
            }
        }
        for (index, junction) in layout.junctions.iter().enumerate() {
            let Some(plane) = Plane::through(&junction.outline) else { continue };
            let (outline, count) = (&junction.outline, junction.outline.len());
            for first in (0..count).step_by(2) {
                let [a, b, c] = [0, 1, 2].map(|step| outline[(first + step) % count]);
                all.push(Bed { junction: Some(index), ..Bed::new([plane.point, a, b, c], plane.slope) });
            }
        }
        Self { all, index: Cells::default() }
    }

    /// About how many entries the index will have.
    pub fn cost(&self) -> f64 {
        let across = |bed: &Bed| 2.0 * (bed.radius + Self::REACH) / Self::SIDE + 1.0;
        self.all.iter().map(|bed| across(bed) * across(bed)).sum()
    }

    pub fn index(&mut self) {
        for (number, bed) in (0..).zip(&self.all) {
            let (center, reach) = (bed.plane.point.xy(), bed.radius + Self::REACH);
            for cell in cells_over(center - reach, center + reach, Self::SIDE) {
                self.index.entry(cell, Vec::new).push(number);
            }
        }
    }

    /// Those within `distance`, which is at most `REACH`, each with the height of its nearest point.
    #[inline]
    pub fn near(&self, p: DVec2, distance: f64) -> impl Iterator<Item = (&Bed, f64)> {
        let numbers = self.index.get(cell_of(p, Self::SIDE)).map_or(&[][..], Vec::as_slice);
        let beds = numbers.iter().map(|&number| &self.all[number as usize]);
        beds.filter(move |bed| bed.may_come_within(p, distance)).filter_map(move |bed| {
            let (apart, height) = bed.nearest(p);
            (apart <= distance).then_some((bed, height))
        })
    }
}

/// Cuts a stretch of `s` into pieces, from whose chords no line strays much more than `sag`.
pub(crate) fn chords(stretch: Range<f64>, sag: f64, lines: &[&dyn Fn(f64) -> DVec3]) -> Vec<[f64; 2]> {
    const LONGEST: f64 = 10.0;
    const SHORTEST: f64 = 0.5;
    let length = stretch.end - stretch.start;
    let count = if length > 1e-3 { (length / LONGEST).ceil() } else { 0.0 };
    let knot = |index: u32| stretch.start + length * f64::from(index) / count;
    let mut open = Vec::from_iter((0..count as u32).rev().map(|index| [knot(index), knot(index + 1)]));
    let mut pieces = Vec::new();
    while let Some([from, to]) = open.pop() {
        let strays = |line: &&dyn Fn(f64) -> DVec3| {
            let (start, chord) = (line(from), (line(to) - line(from)).normalize_or_zero());
            [0.3, 0.7].iter().any(|share| (line(from + (to - from) * share) - start).cross(chord).length() > sag)
        };
        if to - from > 2.0 * SHORTEST && lines.iter().any(strays) {
            open.extend([[from.midpoint(to), to], [from, from.midpoint(to)]]);
        } else {
            pieces.push([from, to]);
        }
    }
    pieces
}
