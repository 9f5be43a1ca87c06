//! Paint on the ground. It is only drawn, and does not change the grip.

use glam::DVec2;
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use crate::area::Area;
use crate::spec::MarkingSpec;
use crate::{Lettering, MarkingLook, Season};

/// Of all markings together.
const MOST_POINTS: usize = 200_000;
/// An edge line's width, and its middle's distance from the edge, m.
const LINE: f64 = 0.15;
const INSET: f64 = 0.35;

impl Builder<'_> {
    pub(super) fn paint(&mut self, key: &Key, marking: MarkingLook) -> Result<()> {
        self.painted += marking.points.len();
        if self.painted > MOST_POINTS {
            return Err(key.error("", format!("a world's markings may have {MOST_POINTS} points in all; use fewer")));
        }
        if self.spec.season != Season::Winter {
            self.world.props.markings.push(marking);
        }
        Ok(())
    }

    /// Whether a trail or a pad with a surface lies at the point, other than those with these indices.
    pub(super) fn is_paved(&self, p: DVec2, trail: Option<usize>, pad: Option<usize>) -> bool {
        let cover = &self.world.cover;
        cover.beside(p).any(|it| Some(it.trail) != trail && it.distance < 0.5 * cover.trails[it.trail].width)
            || self.paved_pads.iter().any(|(index, area)| Some(*index) != pad && area.contains(p))
    }

    pub(super) fn add_markings(&mut self) -> Result<()> {
        if self.spec.sharp_edges {
            self.needs_field(&self.root, "sharp_edges")?;
            self.world.props.has_sharp_edges = true;
            self.mark_trails()?;
        }
        for (index, (key, spec)) in self.root.list("pad", &self.spec.pad, usize::MAX)?.into_iter().enumerate() {
            if spec.markings {
                self.needs_field(&key, "markings")?;
                self.mark_pad(&key, &key.area("area", &spec.area)?, index)?;
            }
        }
        for (key, spec) in self.root.list("marking", &self.spec.marking, 1000)? {
            self.needs_field(&key, "")?;
            for copy in 0..key.copies(spec.count, 1000)? {
                self.add_marking(&key, spec, key.point("step", spec.step * f64::from(copy))?)?;
            }
        }
        Ok(())
    }

    fn mark_trails(&mut self) -> Result<()> {
        for (index, (key, spec)) in self.root.list("trail", &self.spec.trail, usize::MAX)?.into_iter().enumerate() {
            let trail = self.world.cover.trails[index].clone();
            let line = |offset: f64, probe: f64| {
                let is_open = |i| !self.is_paved(trail.beside(i, probe), Some(index), None);
                Vec::from_iter((0..trail.points.len() as isize).map(|i| (trail.beside(i, offset), is_open(i))))
            };
            if trail.markings {
                let half = 0.5 * trail.width;
                let ([left, right], middle) =
                    ([1.0, -1.0].map(|side| line(side * (half - INSET), side * (half + 0.2))), line(0.0, 0.0));
                self.paint_runs(&key, &left, MarkingLook::WHITE, [0.0; 2])?;
                self.paint_runs(&key, &right, MarkingLook::WHITE, [0.0; 2])?;
                if spec.center_line.unwrap_or(true) {
                    self.paint_runs(&key, &middle, [0xf0, 0xc2, 0x4a], [3.5, 5.5])?;
                }
            }
        }
        Ok(())
    }

    fn mark_pad(&mut self, key: &Key, area: &Area, index: usize) -> Result<()> {
        let ring = area.fine_outline();
        let count = ring.len();
        let inward = |i: usize| (ring[(i + 1) % count] - ring[i % count]).normalize_or_zero().perp();
        let corner = |i: usize| {
            let (before, after) = (inward(i + count - 1), inward(i));
            ring[i % count] + (before + after) * INSET / (1.0 + before.dot(after)).max(0.2)
        };
        let mut line = Vec::new();
        for i in 0..count {
            let steps = (2.0 * corner(i).distance(corner(i + 1))).ceil().max(1.0);
            for p in (0..steps as u32).map(|step| corner(i).lerp(corner(i + 1), f64::from(step) / steps)) {
                line.push((p, !self.is_paved(p - inward(i) * (INSET + 0.2), None, Some(index))));
            }
        }
        line.extend(line.first().copied());
        self.paint_runs(key, &line, MarkingLook::WHITE, [0.0; 2])
    }

    /// Paints a line through the points that are flagged, which leaves the mouths of junctions open.
    fn paint_runs(&mut self, key: &Key, line: &[(DVec2, bool)], color: [u8; 3], dashes: [f64; 2]) -> Result<()> {
        for run in line.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 && run.len() > 2) {
            let points = thinned(&Vec::from_iter(run.iter().map(|point| point.0)));
            self.paint(key, MarkingLook { points, width: LINE, color, dashes, between: None })?;
        }
        Ok(())
    }

    fn add_marking(&mut self, key: &Key, spec: &MarkingSpec, shift: DVec2) -> Result<()> {
        let color = spec.color.map_or(MarkingLook::WHITE, |color| color.0);
        match (&spec.area, &spec.text, spec.at) {
            (Some(area), None, None) => {
                let area = if spec.fill { key.area("area", area)? } else { key.outline("area", area)? };
                let mut line = if area.has_extent() { area.fine_outline() } else { area.points().to_vec() };
                line.dedup();
                if line.len() < 2 {
                    return Err(key.error("area", "this is only a point; give it a `radius` or a `size`"));
                }
                line.extend(line.first().copied().filter(|_| area.has_extent() && !spec.fill));
                let width =
                    if spec.fill { 0.0 } else { key.length("width", spec.width.unwrap_or(LINE), [0.01, 50.0])? };
                let points = line.iter().map(|p| (p + shift).into()).collect();
                let dashes = spec.dashes.unwrap_or_default();
                self.paint(key, MarkingLook { points, width, color, dashes, between: None })
            }
            (None, Some(text), Some(at)) => {
                let height = key.length("height", spec.height.unwrap_or(2.0), [0.05, 100.0])?;
                let size = key.text_size(text, height)?.into();
                let position = self.world.ground_at(key.point("at", at)? + shift).into();
                let lettering =
                    Lettering { text: text.clone(), position, heading: spec.heading, size, color, board: None };
                if self.spec.season == Season::Winter { Ok(()) } else { self.letter(key, lettering) }
            }
            _ => Err(key.error("", "give either an `area` to draw, or a `text` and where it is `at`")),
        }
    }
}

/// The same line within 3 mm, without the points that a straight does not need.
pub(crate) fn thinned(line: &[DVec2]) -> Vec<[f64; 2]> {
    let (mut kept, mut last) = (vec![line[0].into()], 0);
    for next in 2..line.len() {
        let way = (line[next] - line[last]).normalize_or_zero();
        if next - last > 100 || line[last..next].iter().any(|p| way.perp_dot(p - line[last]).abs() > 0.003) {
            last = next - 1;
            kept.push(line[last].into());
        }
    }
    kept.push(line[line.len() - 1].into());
    kept
}
