//! Trails: a center line, a smooth profile along it, and a bed graded to both.

use glam::{DVec2, FloatExt};
use skidpad_spec::Result;

use super::Builder;
use super::grade::{BLOCK_RADIUS, Cut, block_center};
use super::key::Key;
use crate::area::{Area, spline, toward};
use crate::cells::{Cells, cells_over};
use crate::ground::relief::{BLOCK, SAMPLES};
use crate::spec::TrailSpec;
use crate::{GroundKind, SurfaceId, Trail};
use skidpad_road::angle_between;

/// Of all trails together, m.
const LONGEST: f64 = 50_000.0;

/// A point of the center line, and its place among the file's points: 2.5 is halfway from the third to the fourth.
type Station = (DVec2, f64);

/// The plane of the bed at a point of the center line.
#[derive(Clone, Copy)]
struct Section {
    at: DVec2,
    forward: DVec2,
    height: f64,
    gradient: DVec2,
}

impl Builder<'_> {
    pub(super) fn add_trails(&mut self) -> Result<()> {
        let mut total = 0.0;
        for (index, (key, spec)) in self.root.list("trail", &self.spec.trail, 500)?.into_iter().enumerate() {
            let corners = corners(&key, spec)?;
            total += spans(&corners, spec.closed).map(|(from, to)| from.distance(to)).sum::<f64>();
            if total > LONGEST {
                return Err(key.error("points", "a world's trails may be 50 km long in all; shorten this one"));
            }
            let name = spec.name.clone().unwrap_or_else(|| format!("trail-{}", index + 1));
            if self.world.trail(&name).is_some() {
                return Err(key.error("name", format!("there are two trails named `{name}`; rename one")));
            }
            let path = match turn_radii(&key, spec)? {
                Some((field, radii)) => rounded(&key.child(field), &corners, spec.closed, &radii)?,
                None => curved(&corners, spec.closed),
            };
            let stations = evenly(&path);
            let width = key.length("width", spec.width.unwrap_or(3.0), [0.5, 60.0])?;
            let surface = self.surface_or(&key, &spec.surface, SurfaceId::DIRT)?;
            let sections = self.sections(&key, spec, &stations)?;
            self.grade_trail(&key, spec, &sections, width, surface)?;
            let line = stations.iter().step_by(2).chain(stations.last()).map(|station| station.0).collect();
            self.roughen(&key, &Area::new(line, false, 0.5 * width), spec.roughness)?;
            if spec.center_line.is_some() && !self.spec.sharp_edges {
                return Err(key.error("center_line", "this needs `sharp_edges = true` at the top of the file"));
            }
            let points = stations.iter().map(|&(p, _)| self.world.ground_at(p)).collect();
            self.world.cover.add_trail(Trail {
                name,
                points,
                width,
                closed: spec.closed,
                surface,
                markings: spec.markings,
            });
        }
        Ok(())
    }

    fn sections(&mut self, key: &Key, spec: &TrailSpec, stations: &[Station]) -> Result<Vec<Section>> {
        let count = spec.points.len();
        if !spec.banks.is_empty() && spec.banks.len() != count {
            return Err(key.error(
                "banks",
                format!("there are {} angles; give one for each of the {count} points", spec.banks.len()),
            ));
        }
        key.rise("bank", spec.bank, 45.0)?;
        let bank = |i: usize| key.rise("banks", spec.bank + spec.banks.get(i).unwrap_or(&0.0), 45.0);
        let banks = (0..count).map(bank).collect::<Result<Vec<f64>>>()?;
        let ends = |place: f64| (place as usize % count, (place as usize + 1) % count, place.fract());
        let ground: Vec<f64> = stations.iter().map(|&(p, _)| self.world.field.height(p)).collect();
        let lift = |point: &[f64]| point.get(2).map_or(0.0, |z| z - self.world.field.height(DVec2::from_slice(point)));
        let wanted = |(&(_, place), ground): (&Station, &f64)| {
            let (from, to, share) = ends(place);
            match (&spec.points[from][..], &spec.points[to][..]) {
                (&[_, _, from], &[_, _, to]) => f64::lerp(from, to, share),
                (from, to) => ground + f64::lerp(lift(from), lift(to), share),
            }
        };
        let mut heights: Vec<f64> = stations.iter().zip(&ground).map(wanted).collect();

        // Each pass adds 0.5 m² of variance. The profile stays on whatever it crosses that was graded before.
        let smoothing = key.length("smoothing", spec.smoothing.unwrap_or(5.0), [0.0, 50.0])?;
        let passes = (2.0 * smoothing * smoothing) as usize;
        self.spend(key, passes as f64 * stations.len() as f64)?;
        let held: Vec<f64> = stations.iter().map(|&(p, _)| self.held_at(p)).collect();
        for _ in 0..=passes {
            even_out(&mut heights, spec.closed);
            for ((height, ground), held) in heights.iter_mut().zip(&ground).zip(&held) {
                *height = f64::lerp(*height, *ground, held * held * held);
            }
        }
        let mut rises: Vec<f64> =
            stations.iter().map(|s| ends(s.1)).map(|(a, b, t)| f64::lerp(banks[a], banks[b], t)).collect();
        for _ in 0..passes.clamp(1, 6) {
            even_out(&mut heights, spec.closed);
            even_out(&mut rises, spec.closed);
        }

        let last = stations.len() - 1;
        let section = |i: usize| {
            let before = if i == 0 && spec.closed { last - 1 } else { i.saturating_sub(1) };
            let after = (i + 1).min(last);
            let (forward, run) = (stations[after].0 - stations[before].0).normalize_and_length();
            let gradient = forward * (heights[after] - heights[before]) / run.max(0.1) + forward.perp() * rises[i];
            Section { at: stations[i].0, forward, height: heights[i], gradient }
        };
        Ok((0..last + usize::from(!spec.closed)).map(section).collect())
    }

    fn grade_trail(
        &mut self,
        key: &Key,
        spec: &TrailSpec,
        all: &[Section],
        width: f64,
        surface: SurfaceId,
    ) -> Result<()> {
        let shoulder = key.length("shoulder", spec.shoulder.unwrap_or(6.0), [0.5, 60.0])?;
        let is_paved = self.world.surface(surface).name.ends_with("asphalt");
        let bumps = key.within("bumps", spec.bumps.unwrap_or(if is_paved { 0.0 } else { 0.4 }), [0.0, 10.0], "")?;
        if self.world.kind == GroundKind::Mesh {
            return Ok(());
        }
        let reach = 0.5 * width + shoulder + 2.5;
        let mut blocks = Cells::<Vec<Section>>::default();
        let mut pairs = 0;
        for section in all {
            for cell in cells_over(section.at - reach - 1.0, section.at + reach + 1.0, BLOCK) {
                if block_center(cell).distance(section.at) < reach + BLOCK_RADIUS {
                    blocks.entry(cell, Vec::new).push(*section);
                    pairs += 1;
                }
            }
        }
        self.spend(key, f64::from(pairs) * SAMPLES as f64)?;
        let cut = |sections: &[Section], p: DVec2| {
            let (height, distance) = bed(sections, p, reach)?;
            Some(Cut::bed(height, distance - 0.5 * width, shoulder, bumps))
        };
        blocks.iter().try_for_each(|(cell, sections)| self.grade_block(key, *cell, |p| cut(sections, p)))
    }
}

/// The height of the bed and the distance from the center line. The height is a weighted mean of the sections' planes:
/// the nearest section's alone would jump inside a bend, and between the two legs of a hairpin.
fn bed(sections: &[Section], p: DVec2, reach: f64) -> Option<(f64, f64)> {
    let (mut sum, mut total, mut least) = (0.0, 0.0, f64::MAX);
    for section in sections {
        let offset = p - section.at;
        let square = offset.length_squared();
        if square < reach * reach {
            let root = (reach * reach - square) / ((square + 3.0) * (square + 3.0));
            sum += root * root * (section.height + section.gradient.dot(offset));
            total += root * root;
            least =
                least.min((offset - section.forward * offset.dot(section.forward).clamp(-0.55, 0.55)).length_squared());
        }
    }
    (total > 0.0).then(|| (sum / total, least.sqrt()))
}

/// One pass of (1/4, 1/2, 1/4). The ends of an open trail stay; a loop's last value repeats its first.
fn even_out(values: &mut [f64], closed: bool) {
    let last = values.len() - 1;
    let (mut before, seam) = (values[0], 0.5 * values[0] + 0.25 * (values[1] + values[last - 1]));
    for i in 1..last {
        (before, values[i]) = (values[i], 0.5 * values[i] + 0.25 * (before + values[i + 1]));
    }
    if closed {
        (values[0], values[last]) = (seam, seam);
    }
}

fn corners(key: &Key, spec: &TrailSpec) -> Result<Vec<DVec2>> {
    key.within("points", spec.points.len() as f64, [if spec.closed { 3.0 } else { 2.0 }, 10_000.0], "points")?;
    let corner = |(index, point): (usize, &Vec<f64>)| match point[..] {
        [x, y] => key.point("points", DVec2::new(x, y)),
        [x, y, z] => key.coordinate("points", z).and_then(|_| key.point("points", DVec2::new(x, y))),
        _ => Err(key.error("points", format!("point {} must be `[x, y]` or `[x, y, z]`", index + 1))),
    };
    let corners = spec.points.iter().enumerate().map(corner).collect::<Result<Vec<_>>>()?;
    if let Some(index) = spans(&corners, spec.closed).position(|(from, to)| from.distance(to) < 0.5) {
        return Err(key.error("points", format!("point {} is within 0.5 m of the next; remove one of them", index + 1)));
    }
    Ok(corners)
}

fn spans(corners: &[DVec2], closed: bool) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..corners.len() - usize::from(!closed)).map(|i| (corners[i], corners[(i + 1) % corners.len()]))
}

fn curved(corners: &[DVec2], closed: bool) -> Vec<Station> {
    let mut path = vec![(corners[0], 0.0)];
    for (index, (from, to)) in spans(corners, closed).enumerate() {
        let steps = (4.0 * from.distance(to)).ceil();
        let shares = (1..=steps as u32).map(|step| f64::from(step) / steps);
        path.extend(shares.map(|share| (spline(corners, closed, index, share), index as f64 + share)));
    }
    path
}

/// One for each point, and the key that gives them; none for a spline.
fn turn_radii(key: &Key, spec: &TrailSpec) -> Result<Option<(&'static str, Vec<f64>)>> {
    let (count, given) = (spec.points.len(), spec.turn_radii.len());
    match spec.turn_radius {
        None if given == 0 => Ok(None),
        None if given == count => {
            spec.turn_radii.iter().try_for_each(|&radius| key.length("turn_radii", radius, [0.0, 1e4]).map(drop))?;
            Ok(Some(("turn_radii", spec.turn_radii.iter().map(|radius| radius.max(1.0)).collect())))
        }
        Some(radius) if given == 0 => {
            Ok(Some(("turn_radius", vec![key.length("turn_radius", radius, [1.0, 1e4])?; count])))
        }
        _ => Err(key.error("turn_radii", format!("give one for each of the {count} points, and no `turn_radius`"))),
    }
}

/// Straights, joined at each corner by an arc.
fn rounded(key: &Key, corners: &[DVec2], closed: bool, radii: &[f64]) -> Result<Vec<Station>> {
    let count = corners.len();
    let span = |i: usize| (corners[(i + 1) % count] - corners[i % count]).normalize_and_length();
    let turn = |i: usize| {
        let (before, after) = (span(i + count - 1).0, span(i).0);
        let is_end = !closed && (i == 0 || i == count - 1);
        if is_end { 0.0 } else { angle_between(before, after) }
    };
    let setback = |i: usize| radii[i % count] * libm::tan(0.5 * turn(i).abs());
    let mut path = Vec::new();
    for i in 0..count - usize::from(!closed) {
        let (forward, length) = span(i);
        if setback(i) + setback(i + 1) > length + 1e-6 {
            let message = format!("the turns do not fit after point {}; spread the points or use less", i + 1);
            return Err(key.error("", message));
        }
        // Each span has the second half of one arc, its straight, and the first half of the next arc.
        for (corner, way, angles) in [(i, 1.0, [-0.5, 0.0]), (i + 1, -1.0, [0.0, 0.5])] {
            let radius = radii[corner % count];
            let inward = forward.perp() * radius * turn(corner).signum();
            let center = corners[corner % count] + forward * way * setback(corner) + inward;
            let steps = (2.0 * radius * turn(corner).abs()).ceil().max(1.0);
            path.extend((0..=steps as u32).map(|step| {
                let share = f64::lerp(angles[0], angles[1], f64::from(step) / steps);
                let p = center - toward(turn(corner) * share).rotate(inward);
                (p, corner as f64 + way * setback(corner) / length * (1.0 - 2.0 * share.abs()))
            }));
        }
    }
    Ok(path)
}

/// The same path in equal steps of about 1 m.
fn evenly(path: &[Station]) -> Vec<Station> {
    let length: f64 = path.windows(2).map(|pair| pair[0].0.distance(pair[1].0)).sum();
    let steps = length.round().max(2.0) as usize;
    let (mut stations, mut traveled) = (vec![path[0]], 0.0);
    for pair in path.windows(2) {
        let span = pair[0].0.distance(pair[1].0);
        while stations.len() < steps && length * stations.len() as f64 / steps as f64 <= traveled + span {
            let share = (length * stations.len() as f64 / steps as f64 - traveled) / span;
            stations.push((pair[0].0.lerp(pair[1].0, share), f64::lerp(pair[0].1, pair[1].1, share)));
        }
        traveled += span;
    }
    stations.extend(path.last());
    stations
}
