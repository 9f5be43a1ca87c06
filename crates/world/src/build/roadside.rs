//! What lines a trail's bends: curbs, and run-off beyond them.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec3Swizzles};
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use crate::area::Area;
use crate::ground::detail::{Bump, Plateau};
use crate::spec::TrailSpec;
use crate::{MarkingLook, SurfaceId, Trail};

/// A bend is tighter than this radius, m, over at least this many points.
const BEND_RADIUS: f64 = 150.0;
const SHORTEST_BEND: isize = 12;
/// m.
const CURB_WIDTH: f64 = 1.2;
const CURB_HEIGHT: f64 = 0.025;

impl Trail {
    /// The point `offset` to the left of the one with this index, which goes around a loop and stops at an end.
    pub(super) fn beside(&self, index: isize, offset: f64) -> DVec2 {
        let last = self.points.len() as isize - 1;
        let at = |i: isize| self.points[if self.closed { i.rem_euclid(last) } else { i.clamp(0, last) } as usize].xy();
        let index = if self.closed { index } else { index.clamp(0, last) };
        at(index) + (at(index + 1) - at(index - 1)).normalize_or_zero().perp() * offset
    }

    /// The points of each bend, and 1 if it turns left or else -1.
    fn bends(&self) -> Vec<(RangeInclusive<isize>, f64)> {
        let side = |index: isize| {
            let [before, here, after] = [-3, 0, 3].map(|step| self.beside(index + step, 0.0));
            let curvature = (here - before).perp_dot(after - here) / 27.0;
            if curvature.abs() * BEND_RADIUS > 1.0 { curvature.signum() } else { 0.0 }
        };
        let count = self.points.len() as isize - 1;
        // A loop's first point may be in the middle of a bend.
        let first = (0..count).find(|&index| !self.closed || side(index) != side(index - 1)).unwrap_or(0);
        let sides = Vec::from_iter((first..first + count).map(|index| (index, side(index))));
        let runs =
            sides.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != 0.0 && run.len() as isize >= SHORTEST_BEND);
        runs.map(|run| (run[0].0..=run[run.len() - 1].0, run[0].1)).collect()
    }
}

impl Builder<'_> {
    /// Comes after all trails, since a curb gives way to any that it meets.
    pub(super) fn line_bends(&mut self) -> Result<()> {
        for (index, (key, spec)) in self.root.list("trail", &self.spec.trail, usize::MAX)?.into_iter().enumerate() {
            if spec.curbs || spec.run_off > 0.0 {
                self.line_trail(&key, spec, index)?;
            }
        }
        Ok(())
    }

    fn line_trail(&mut self, key: &Key, spec: &TrailSpec, index: usize) -> Result<()> {
        let trail = self.world.cover.trails[index].clone();
        let (half, run_off) = (0.5 * trail.width, key.length("run_off", spec.run_off, [0.0, 100.0])?);
        for (bend, inward) in trail.bends() {
            let (first, last) = bend.into_inner();
            if run_off > 0.0 {
                let offset = -inward * (half + CURB_WIDTH + 1.0 + 0.5 * run_off);
                let line = (first..=last + 12).step_by(3).map(|i| trail.beside(i, offset)).collect();
                let area = Area::new(line, false, 0.5 * run_off);
                self.cover(area.clone(), SurfaceId::GRAVEL, f64::INFINITY, 0.0);
                // Under all else, so that it never cuts into a pad.
                self.world.cover.regions.rotate_right(1);
                self.clearings.push(area);
            }
            // Inside through the bend, and outside where a vehicle runs wide on its way out.
            let curbs = [(first - 4..=last + 4, inward), ((first + last) / 2..=last + 16, -inward)];
            for (range, side) in curbs.into_iter().filter(|_| spec.curbs) {
                let line = range.map(|i| trail.beside(i, side * (half + 0.5 * CURB_WIDTH)));
                let mut line = Vec::from_iter(line.map(|p| (p, !self.is_paved(p, Some(index), None))));
                line.dedup();
                for run in line.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 && run.len() > 4) {
                    self.add_curb(key, run.iter().map(|point| point.0).collect(), trail.surface)?;
                }
            }
        }
        Ok(())
    }

    fn add_curb(&mut self, key: &Key, line: Vec<DVec2>, surface: SurfaceId) -> Result<()> {
        self.needs_field(key, "curbs")?;
        let (color, between) = ([0xd9, 0x3a, 0x2b], Some(MarkingLook::WHITE));
        let points = line.iter().map(DVec2::to_array).collect();
        self.paint(key, MarkingLook { points, width: CURB_WIDTH, color, dashes: [1.5; 2], between })?;
        // Its round ends stay within the paint's square ones.
        let crest = Area::new(line[1..line.len() - 1].to_vec(), false, 0.0);
        self.cover(crest.grown(0.5 * CURB_WIDTH), surface, f64::INFINITY, 0.0);
        self.detail.add(Bump::Curb(Plateau { area: crest, blend: 0.5 * CURB_WIDTH, value: CURB_HEIGHT }));
        Ok(())
    }
}
