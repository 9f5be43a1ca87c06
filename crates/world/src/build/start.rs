//! Finds a safe start: level, dry and clear, on the largest stretch of ridable ground, facing open country.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_spec::Result;

use super::Builder;
use crate::area::{Area, toward};
use crate::ground::Base;
use crate::{GroundKind, Place};

/// A vehicle fits within this of its start, m.
const FOOTPRINT: f64 = 2.0;
/// A plane's own layout counts on a start at the origin, so only what is this near moves it, m.
const AT_ORIGIN: f64 = 1.1;
/// The steepest rise over run that counts as ridable.
const RIDABLE: f64 = 0.5;

/// The ground sampled on a square lattice; none where it cannot be ridden.
struct Chart {
    columns: usize,
    step: f64,
    points: Vec<Option<DVec3>>,
}

impl Chart {
    /// East, north, west and south.
    fn neighbors(&self, index: usize) -> [Option<usize>; 4] {
        let (column, columns) = (index % self.columns, self.columns);
        let (east, north) = ((column + 1 < columns).then_some(index + 1), Some(index + columns));
        [east, north.filter(|&i| i < self.points.len()), (column > 0).then(|| index - 1), index.checked_sub(columns)]
    }
}

impl Builder<'_> {
    pub(super) fn choose_start(&mut self) -> Result<()> {
        if let Some(spec) = &self.spec.start {
            let key = self.root.child("start");
            let mut start = self.place(&key, spec)?;
            if !self.world.contains(start.position) {
                return Err(
                    key.error("", "the start is off the ground; move it, or leave `[start]` out to have one found")
                );
            }
            if self.world.water_depth(start.position) > 0.0 {
                return Err(
                    key.error("", "the start is under water; move it, or leave `[start]` out to have one found")
                );
            }
            if spec.heading.is_none()
                && spec.trail.is_none()
                && spec.lane.is_none()
                && self.world.kind != GroundKind::Plane
            {
                start.heading = self.open_heading(start.position);
            }
            self.world.start = start;
            return Ok(());
        }
        if let Some(start) = self.start_on_lane() {
            self.world.start = start;
            return Ok(());
        }
        let origin = self.world.ground_at(DVec2::ZERO);
        let is_free = self.world.water_depth(origin) <= 0.0 && !self.is_obstructed(origin + DVec3::Z, AT_ORIGIN);
        if self.world.kind == GroundKind::Plane && is_free {
            self.world.start = Place { position: origin, heading: 0.0 };
            return Ok(());
        }
        let window = self.extent().unwrap_or_else(|| Area::rectangle(DVec2::ZERO, DVec2::splat(300.0), 0.0, 0.0));
        let (position, flaw) = self.best_spot(&window).unwrap_or((self.world.ground_at(window.center()), f64::MAX));
        if flaw > 0.25 {
            self.world.warn("no level, dry and clear spot was found to start on; give one under `[start]`".to_owned());
        }
        if self.world.kind == GroundKind::Plane {
            let DVec3 { x, y, .. } = position;
            self.world.warn(format!("the origin is not clear, so the start is at {x:.0}, {y:.0}; or give a `[start]`"));
        }
        self.world.start = Place { position, heading: self.open_heading(position) };
        Ok(())
    }

    /// The top of the ground, if that is real, dry and bare.
    fn footing(&self, p: DVec2) -> Option<DVec3> {
        let world = &self.world;
        let hit = world.cast(p.extend(crate::world::SKY), DVec3::NEG_Z, f64::INFINITY)?;
        let is_ground = match hit.obstacle {
            Some(id) => world.obstacle(id).is_none(),
            None => world.kind != GroundKind::Mesh,
        };
        let is_void =
            matches!(&world.field.base, Base::Land { near, .. } if self.voids.get(near.index(p)) == Some(&true));
        let is_dry = world.water_depth(hit.point - DVec3::Z * 0.1) <= 0.0;
        (is_ground && is_dry && !is_void && world.contains(hit.point)).then(|| world.ground_at(p))
    }

    /// Whether one can ride from one point to the other: not too steep, and with no step or wall between.
    fn is_passable(&self, from: DVec3, to: DVec3) -> bool {
        let (run, rise) = (from.xy().distance(to.xy()), (to.z - from.z).abs());
        if rise > RIDABLE * run {
            return false;
        }
        let Some(middle) = self.footing(from.midpoint(to).xy()) else { return false };
        if self.world.kind != GroundKind::Mesh {
            return true;
        }
        // Halfway across a step, the ground is off the straight line by half of the rise.
        let is_even = (middle.z - from.midpoint(to).z).abs() < 0.15 + 0.3 * rise + 0.01 * run;
        is_even && self.world.cast(from + DVec3::Z * (0.6 + 0.05 * run), to - from, from.distance(to)).is_none()
    }

    /// The best spot, and its flaw.
    fn best_spot(&self, window: &Area) -> Option<(DVec3, f64)> {
        const SIDE: f64 = 100.0;
        const FINALISTS: usize = 400;
        let size = window.max - window.min;
        let step = (size.element_product().sqrt() / SIDE).max(size.max_element() / 2000.0).max(0.25);
        let [columns, rows] = size.to_array().map(|side| (side / step) as usize + 1);
        let corner = window.center() - 0.5 * step * DVec2::new((columns - 1) as f64, (rows - 1) as f64);
        let point = |i: usize| self.footing(corner + step * DVec2::new((i % columns) as f64, (i / columns) as f64));
        let chart = Chart { columns, step, points: (0..columns * rows).map(point).collect() };

        let links = self.links(&chart);
        let (room, stretch) = (room(&links), stretches(&links));
        let largest = stretch.iter().copied().max().unwrap_or(1) as f64;
        let mut spots: Vec<(f64, DVec3)> = Vec::new();
        for (index, p) in chart.points.iter().enumerate() {
            let Some(p) = *p else { continue };
            let rise = |&other: &usize| chart.points[other].map_or(0.0, |q| (q.z - p.z).abs() / chart.step);
            let tilt = links[index].iter().map(rise).fold(0.0, f64::max);
            let cramped = 1.0 / (1.0 + f64::from(room[index]) * step.min(4.0) / 4.0);
            let off_center = p.xy().distance(window.center()) / size.length();
            let cost = 0.3 * cramped + 0.15 * off_center + 0.6 * (1.0 - stretch[index] as f64 / largest);
            spots.push((cost + tilt, p));
        }
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let judged = spots.iter().take(FINALISTS).map(|&(cost, p)| (cost, p, self.flaw(p)));
        let best = judged.min_by(|a, b| (a.0 + 3.0 * a.2).total_cmp(&(b.0 + 3.0 * b.2)))?;
        Some((best.1, best.2))
    }

    /// For each point of the chart, the neighbors that can be ridden to.
    fn links(&self, chart: &Chart) -> Vec<Vec<usize>> {
        let mut links = vec![Vec::new(); chart.points.len()];
        for index in 0..links.len() {
            for other in chart.neighbors(index).into_iter().take(2).flatten() {
                if chart.points[index].zip(chart.points[other]).is_some_and(|(from, to)| self.is_passable(from, to)) {
                    links[index].push(other);
                    links[other].push(index);
                }
            }
        }
        links
    }

    /// The steepest rise over run from a spot to the ground under a vehicle there; 1 more for each thing in the way.
    fn flaw(&self, p: DVec3) -> f64 {
        let toward_side = |i: u32| {
            let reach =
                toward(TAU * f64::from(i) / 16.0) * if i.is_multiple_of(2) { FOOTPRINT } else { 0.5 * FOOTPRINT };
            let Some(side) = self.footing(p.xy() + reach) else { return 1.0 };
            let is_walled = self.world.cast(p + DVec3::Z * 0.4, side - p, side.distance(p)).is_some();
            ((side.z - p.z).abs() / reach.length() + f64::from(is_walled)).min(1.0)
        };
        (0..16).map(toward_side).fold(0.0, f64::max) + f64::from(self.is_obstructed(p + DVec3::Z, FOOTPRINT + 0.5))
    }

    /// The heading with the longest and gentlest run ahead, three lanes wide.
    fn open_heading(&self, start: DVec3) -> f64 {
        const STEP: f64 = 2.0;
        let run = |heading: f64, lane: f64| {
            let forward = toward(heading);
            let Some(mut at) = self.footing(start.xy() + forward.perp() * lane) else { return 0.0 };
            let mut worth = 0.0;
            for _ in 0..50 {
                let next = self.footing(at.xy() + forward * STEP).filter(|&next| self.is_passable(at, next));
                let Some(next) = next.filter(|&next| !self.is_obstructed(next + DVec3::Z * 0.5, 1.0)) else { break };
                worth += 1.0 - (next.z - at.z).abs() / (RIDABLE * STEP);
                at = next;
            }
            worth
        };
        let worth = |heading| [-1.5, 0.0, 1.5].map(|lane| run(heading, lane)).into_iter().fold(f64::MAX, f64::min);
        // The last of equals wins, so heading 0 comes last.
        let headings = (-11..=12).filter(|&i| i != 0).chain([0]).map(|i| TAU * f64::from(i) / 24.0);
        headings.map(|heading| (worth(heading), heading)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |best| best.1)
    }
}

/// For each point, the number of steps to one that is not open on all four sides.
fn room(links: &[Vec<usize>]) -> Vec<u32> {
    let mut room: Vec<u32> = links.iter().map(|links| if links.len() < 4 { 0 } else { u32::MAX }).collect();
    let mut queue: VecDeque<usize> = (0..links.len()).filter(|&index| room[index] == 0).collect();
    while let Some(index) = queue.pop_front() {
        for &other in &links[index] {
            if room[other] == u32::MAX {
                room[other] = room[index] + 1;
                queue.push_back(other);
            }
        }
    }
    room
}

/// For each point, the number of points that can be ridden to from it.
fn stretches(links: &[Vec<usize>]) -> Vec<usize> {
    let mut sizes = vec![0; links.len()];
    for first in 0..links.len() {
        if sizes[first] > 0 {
            continue;
        }
        let (mut members, mut next) = (vec![first], 0);
        sizes[first] = 1;
        while let Some(&index) = members.get(next) {
            for &other in &links[index] {
                if std::mem::replace(&mut sizes[other], 1) == 0 {
                    members.push(other);
                }
            }
            next += 1;
        }
        members.iter().for_each(|&index| sizes[index] = members.len());
    }
    sizes
}
