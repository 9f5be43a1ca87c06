//! Where vehicles go, as rectangles in a grid.

use crate::chain::Chain;
use crate::course::{Pose, steps};
use crate::form::{LEFT, RIGHT};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// m.
const CELL: f64 = 24.0;
/// The greatest margin that a question may have, m.
const MARGIN: f64 = 3.0;
/// Roads that are farther apart than this in height do not touch, m.
const STORY: f64 = 4.0;

pub struct Slab {
    pub middle: Pose,
    pub height: f64,
    /// Half its length and half its width.
    pub half: DVec2,
    /// The chain and the `s` on it; none in a junction.
    pub owner: Option<(usize, f64)>,
}

#[derive(Default)]
pub struct Paving {
    slabs: Vec<Slab>,
    cells: BTreeMap<[i32; 2], Vec<u32>>,
}

fn cell(p: DVec2) -> [i32; 2] {
    (p / CELL).floor().to_array().map(|it| it as i32)
}

impl Paving {
    pub fn of(chains: &[Chain]) -> Self {
        let mut paving = Self::default();
        for (index, chain) in chains.iter().enumerate() {
            let mut s = chain.span[0];
            while s < chain.span[1] {
                let sharpest = [0.0, 6.0, 12.0]
                    .map(|ahead| chain.course.curvature(s + ahead).abs())
                    .into_iter()
                    .fold(1e-9, f64::max);
                let next = (s + (0.3 / sharpest).sqrt().clamp(1.5, 12.0)).min(chain.span[1]);
                let form = chain.form(s.midpoint(next));
                let [left, right] = [LEFT, RIGHT].map(|side| form.reach(side));
                paving.add(
                    [s, next].map(|s| chain.point(s, 0.5 * (left - right))),
                    left + right,
                    Some((index, s.midpoint(next))),
                );
                s = next;
            }
        }
        paving
    }

    pub fn add(&mut self, [from, to]: [DVec3; 2], width: f64, owner: Option<(usize, f64)>) {
        let (middle, span) = (from.midpoint(to), (to - from).xy());
        // A little long, to close the wedges on the outside of a bend.
        let half = 0.5 * DVec2::new(span.length() + 0.4, width);
        let direction = span.normalize_or(DVec2::X);
        let reach = direction.abs() * (half.x + MARGIN) + direction.perp().abs() * (half.y + MARGIN);
        let ([west, south], [east, north]) = (cell(middle.xy() - reach), cell(middle.xy() + reach));
        for key in (west..=east).flat_map(|x| (south..=north).map(move |y| [x, y])) {
            self.cells.entry(key).or_default().push(self.slabs.len() as u32);
        }
        self.slabs.push(Slab { middle: Pose { position: middle.xy(), direction }, height: middle.z, half, owner });
    }

    /// Those that come within `margin` of `p`, at any height.
    pub fn near(&self, p: DVec2, margin: f64) -> impl Iterator<Item = &Slab> {
        let slabs = self.cells.get(&cell(p)).into_iter().flatten().map(|&index| &self.slabs[index as usize]);
        // Shortened by more than they overlap, they would leave gaps that a crossing road could pass through.
        let margin = DVec2::new(margin.max(-0.15), margin);
        slabs.filter(move |slab| slab.middle.local(p).abs().cmplt(slab.half + margin).all())
    }

    pub fn covers(&self, p: DVec3, margin: f64) -> bool {
        self.near(p.xy(), margin).any(|slab| (slab.height - p.z).abs() < STORY)
    }

    /// Whether any of it lies across a strip from one edge to the other.
    pub fn cuts(&self, inner: DVec3, outer: DVec3) -> bool {
        steps(0.0, 1.0, 0.5).any(|share| self.covers(inner.lerp(outer, share), -0.15))
    }
}
