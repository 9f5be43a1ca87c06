//! The land between the roads, handed out in convex pieces.

use crate::course::steps;
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Layout, signed_area};
use std::collections::BTreeMap;

/// m.
const CELL: f64 = 32.0;
/// Pieces may overlap by this much, so that neighbors can share a wall, m.
const PLAY: f64 = 0.01;

/// All polygons are counterclockwise.
#[derive(Default)]
pub struct Lots {
    /// Convex.
    taken: Vec<Vec<DVec2>>,
    cells: BTreeMap<[i32; 2], Vec<u32>>,
}

fn cells(polygon: &[DVec2]) -> impl Iterator<Item = [i32; 2]> + use<> {
    let corner = |pick: fn(DVec2, DVec2) -> DVec2| (polygon.iter().copied().fold(polygon[0], pick) / CELL).floor();
    let [least, most] = [corner(DVec2::min), corner(DVec2::max)];
    (least.x as i32..=most.x as i32).flat_map(move |x| (least.y as i32..=most.y as i32).map(move |y| [x, y]))
}

/// A point of each side, and its unit normal outward.
fn sides(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().zip(next).filter_map(|(&from, &to)| Some((from, (from - to).perp().try_normalize()?)))
}

fn overlap(first: &[DVec2], second: &[DVec2]) -> bool {
    let parts = |own, other: &[DVec2]| sides(own).any(|(at, out)| other.iter().all(|&p| (p - at).dot(out) > -PLAY));
    !parts(first, second) && !parts(second, first)
}

/// What lies on the `out` side of a line.
fn clipped(polygon: &[DVec2], (at, out): (DVec2, DVec2)) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [first, second] = [from, to].map(|p| (p - at).dot(out));
        kept.extend((first >= 0.0).then_some(from));
        kept.extend(((first >= 0.0) != (second >= 0.0)).then(|| from.lerp(to, first / (first - second))));
    }
    kept
}

impl Lots {
    /// With the roads and junctions taken.
    pub fn new(layout: &Layout) -> Self {
        let mut lots = Self::default();
        for road in &layout.roads {
            let mut s = 0.0;
            while s < road.length() {
                let sharpest = steps(s, s + 16.0, 2.0).map(|s| road.plan.at(s).curvature.abs()).fold(1e-9, f64::max);
                let next = (s + (1.6 / sharpest).sqrt().clamp(2.0, 16.0)).min(road.length());
                lots.take(
                    [(s, 0), (next, 0), (next, 1), (s, 1)]
                        .map(|(s, side)| road.point(s, road.borders(s)[side]).xy())
                        .into(),
                );
                s = next;
            }
        }
        lots
    }

    /// A convex polygon.
    pub fn take(&mut self, polygon: Vec<DVec2>) {
        cells(&polygon).for_each(|cell| self.cells.entry(cell).or_default().push(self.taken.len() as u32));
        self.taken.push(polygon);
    }

    /// The inside of the edge of any polygon. What lies deeper within is the caller's to keep off.
    pub fn fence(&mut self, polygon: &[DVec2]) {
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let inward = (to - from).perp().normalize_or_zero() * 0.2;
            let points = Vec::from_iter(steps(0.0, 1.0, CELL / from.distance(to)).map(|share| from.lerp(to, share)));
            for pair in points.windows(2).filter(|_| from != to) {
                self.take(vec![pair[0], pair[1], pair[1] + inward, pair[0] + inward]);
            }
        }
    }

    fn in_the_way(&self, polygon: &[DVec2]) -> Option<&[DVec2]> {
        let near = cells(polygon).filter_map(|cell| self.cells.get(&cell)).flatten();
        near.map(|&index| &self.taken[index as usize][..]).find(|taken| overlap(taken, polygon))
    }

    pub fn is_free(&self, polygon: &[DVec2]) -> bool {
        self.in_the_way(polygon).is_none()
    }

    /// As much of a convex polygon as is free, if that is at least `least` across. Corner houses get their shapes so.
    pub fn fit(&self, mut polygon: Vec<DVec2>, least: f64) -> Option<Vec<DVec2>> {
        for _ in 0..24 {
            let Some(taken) = self.in_the_way(&polygon) else {
                polygon.dedup_by(|next, last| next.distance(*last) < 0.5);
                if polygon[0].distance(polygon[polygon.len() - 1]) < 0.5 {
                    polygon.pop();
                }
                let is_wide = sides(&polygon).all(|(at, out)| polygon.iter().any(|&p| (at - p).dot(out) >= least));
                return (is_wide && polygon.len() > 2).then_some(polygon);
            };
            let cuts = sides(taken).map(|side| clipped(&polygon, side));
            polygon = cuts
                .max_by(|a, b| signed_area(a).total_cmp(&signed_area(b)))
                .filter(|it| signed_area(it) > least * least)?;
        }
        None
    }
}
