//! Strews trees and rocks by seed, keeping them off trails, water, pads, places and each other.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use skidpad_spec::Random;
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use super::things::{ROCK_HEIGHTS, TREE_HEIGHTS};
use crate::area::Area;
use crate::cells::{Cells, cells_over};
use crate::ground::beds::{Beds, Span};
use crate::ground::mesh::steepness;
use crate::noise::{Noise, smooth};
use crate::plots::Patch;
use crate::spec::{ScatterSpec, Scattered};
use crate::{PlotKind, Species, Trail};

const MOST_SCATTERED: u32 = 100_000;
const TRIES_EACH: u32 = 40;

/// Circles on the map.
#[derive(Default)]
struct Discs(Cells<Vec<(DVec2, f64)>>);

impl Discs {
    const SIDE: f64 = 8.0;

    fn add(&mut self, center: DVec2, radius: f64) {
        for cell in cells_over(center - radius, center + radius, Self::SIDE) {
            self.0.entry(cell, Vec::new).push((center, radius));
        }
    }

    fn overlap(&self, center: DVec2, radius: f64) -> bool {
        let cells = cells_over(center - radius, center + radius, Self::SIDE);
        cells.filter_map(|cell| self.0.get(cell)).flatten().any(|disc| disc.0.distance(center) < disc.1 + radius)
    }
}

/// Where one scatter may put things.
enum Site {
    Area(Area),
    Trail(Trail),
}

impl Site {
    fn pick(&self, random: &mut Random) -> DVec2 {
        match self {
            Site::Area(area) => area.min + (area.max - area.min) * DVec2::new(random.unit(), random.unit()),
            Site::Trail(trail) => {
                let index = (random.unit() * (trail.points.len() - 1) as f64) as usize;
                let (from, span) = (trail.points[index].xy(), (trail.points[index + 1] - trail.points[index]).xy());
                from + span * random.unit() + span.perp().normalize_or_zero() * trail.width * random.between(-0.6, 0.6)
            }
        }
    }
}

#[derive(Default)]
struct Taken {
    trails: Discs,
    things: Discs,
}

impl Builder<'_> {
    pub(super) fn scatter(&mut self) -> Result<()> {
        let scatters = self.root.list("scatter", &self.spec.scatter, 200)?;
        if scatters.is_empty() {
            return Ok(());
        }
        let mut taken = Taken::default();
        for trail in self.world.trails() {
            trail.points.iter().for_each(|point| taken.trails.add(point.xy(), 0.5 * trail.width));
        }
        taken.things.add(self.world.start.position.xy(), 8.0);
        self.world.places().for_each(|(_, place)| taken.things.add(place.position.xy(), 5.0));
        self.world.fixtures.iter().for_each(|(_, place)| taken.things.add(place.position.xy(), 2.0));
        let mut total: u32 = 0;
        for (key, spec) in scatters {
            total = total.saturating_add(spec.count);
            if total > MOST_SCATTERED {
                return Err(
                    key.error("count", format!("a world may scatter {MOST_SCATTERED} things in all; use fewer"))
                );
            }
            let placed = self.strew(&key, spec, &mut taken)?;
            if placed < spec.count {
                let name = key.purpose(&spec.name);
                let name = name.trim_start_matches('.');
                self.world.warn(format!("scatter `{name}` found room for only {placed} of its {}", spec.count));
            }
        }
        Ok(())
    }

    fn strew(&mut self, key: &Key, spec: &ScatterSpec, taken: &mut Taken) -> Result<u32> {
        let site = match (&spec.area, &spec.trail) {
            (Some(area), None) => Site::Area(key.area("area", area)?),
            (None, Some(name)) => Site::Trail(self.trail(key, name)?.clone()),
            (None, None) => {
                Site::Area(self.extent().ok_or_else(|| key.error("", "on an endless plane, give an `area`"))?)
            }
            (Some(_), Some(_)) => return Err(key.error("trail", "give an `area` or a `trail`, not both")),
        };
        let is_rock = spec.of == Scattered::Rock;
        let (limits, usual) = if is_rock { (ROCK_HEIGHTS, [0.2, 1.2]) } else { (TREE_HEIGHTS, [5.0, 11.0]) };
        let [least, most] = spec.height.unwrap_or(usual);
        key.length("height", most, [key.length("height", least, limits)?, limits[1]])?;
        let steepest = spec.flatter_than.map_or(Ok(0.75), |angle| key.rise("flatter_than", angle, 89.0))?;
        let heights = spec.above.unwrap_or(f64::NEG_INFINITY)..spec.below.unwrap_or(f64::INFINITY);
        let clearance = key.length("clearance", spec.clearance.unwrap_or(2.0), [0.0, 50.0])?;
        let clumps = spec.clumps.map(|clumps| key.length("clumps", clumps, [1.0, 10_000.0])).transpose()?;
        let except = key.list("except", &spec.except, 100)?;
        let except = except.iter().map(|(key, area)| key.area("", area)).collect::<Result<Vec<Area>>>()?;
        let own_cost = if let Site::Area(area) = &site { area.cost() } else { 0 };
        let cost = (own_cost + self.clearings.len() + except.iter().map(Area::cost).sum::<usize>()) as f64;
        let mut random = self.random(&key.purpose(&spec.name));
        let noise = Noise::new(&mut random);

        let mut placed = 0;
        for _ in 0..spec.count * TRIES_EACH {
            if placed == spec.count {
                break;
            }
            let (p, chance, size) = (site.pick(&mut random), random.unit(), random.unit());
            let density = clumps.map_or(1.0, |clumps| 0.01 + smooth(noise.rolling(p / clumps, 2) * 3.5 - 0.25));
            if chance > density {
                continue;
            }
            self.spend(key, cost + 100.0 + (clearance + most) * (clearance + most))?;
            let is_on_trail = matches!(site, Site::Trail(_));
            if matches!(&site, Site::Area(area) if !area.contains(p)) {
                continue;
            }
            let foot = self.world.ground_at(p);
            // Small rocks far outnumber large ones, and trees are stunted toward their upper limit.
            let vigor = if is_rock { size * size * size } else { size * smooth((heights.end - foot.z) / 30.0) };
            let height = f64::lerp(least, most, vigor);
            let radius = if is_rock { 1.5 * height } else { 0.6 + 0.08 * height };
            let is_near = |area: &Area, reach: f64| area.distance_within(p, reach) < reach;
            let is_free = heights.contains(&foot.z)
                && self.slope_at(foot) <= steepest
                && !taken.things.overlap(p, radius)
                && (is_on_trail || !taken.trails.overlap(p, radius + clearance))
                && !except.iter().any(|area| area.contains(p))
                && !self.clearings.iter().any(|area| is_near(area, radius + clearance))
                && self.world.water_depth(foot - DVec3::Z * 0.3) <= 0.0
                && self.is_off_the_map(p, radius + clearance)
                && !self.is_obstructed(foot, radius + clearance.min(1.0));
            if is_free {
                match spec.of {
                    Scattered::Rock => self.add_rock(foot, height, &mut random),
                    Scattered::Birch => self.add_tree(foot, Species::Birch, height),
                    Scattered::Spruce => self.add_tree(foot, Species::Spruce, height),
                }
                taken.things.add(p, radius);
                placed += 1;
            }
        }
        Ok(placed)
    }

    /// Whether a point is clear of roads, and of a map's buildings, squares and fields.
    fn is_off_the_map(&self, p: DVec2, distance: f64) -> bool {
        let is_green = |plot: &Patch| matches!(plot.kind, Some(PlotKind::Park | PlotKind::Wood));
        let Some(paved) = &self.world.field.paved else { return true };
        paved.beds.near(p, distance.min(Beds::REACH)).all(|(bed, _)| bed.span == Span::Tunnel)
            && self.world.plots.at(p).is_none_or(is_green)
    }

    /// Rise over run.
    fn slope_at(&self, p: DVec3) -> f64 {
        let on_mesh = self.world.mesh.nearest(p, 0.01).map(|index| steepness(self.world.mesh.corners(index)));
        on_mesh.unwrap_or_else(|| self.world.field.sample(p.xy()).slope.length())
    }

    /// Whether something that was placed by hand is within `radius`.
    pub(super) fn is_obstructed(&self, p: DVec3, radius: f64) -> bool {
        let mut found = false;
        self.world.obstacle_tree.near(p, radius, |index, _| {
            found |= self.world.obstacles[index as usize].shape.touch(p).distance < radius;
            if found { 0.0 } else { radius }
        });
        found
    }
}
