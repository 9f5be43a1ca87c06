//! Forests of any size. Each square of a lattice has room for one tree, which is worked out whenever it is asked for.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use crate::area::Area;
use crate::cells::{Cell, cell_of, cells_over};
use crate::cover::Beside;
use crate::ground::beds::{Beds, Span};
use crate::ground::paved::Paved;
use crate::noise::{self, Noise, smooth};
use crate::{Obstacle, PlotKind, Shape, Species, SurfaceId, TileId, TreeLook, World};

/// The side of a square, m. Tiles are made of whole ones.
const SIDE: f64 = 8.0;
/// Trunks keep this far inside their squares, m.
const MARGIN: f64 = 1.0;
/// The lattice has so many squares on each side of the origin, so that an id can name any of them.
const HALF: i32 = 1 << 14;
const FIRST_ID: u32 = 1 << 30;
/// Rays look for trees this far, m.
const RAY_REACH: f64 = 1000.0;

#[derive(Clone, Debug)]
pub(crate) struct Forest {
    pub area: Option<Area>,
    /// None for a mix.
    pub species: Option<Species>,
    /// The share of the area that is wooded.
    pub cover: f64,
    /// Between groves, m.
    pub clumps: f64,
    /// Of the trees.
    pub sizes: [f64; 2],
    /// Of the ground.
    pub heights: [f64; 2],
    /// Rise over run.
    pub steepest: f64,
    pub except: Vec<Area>,
    pub noise: Noise,
}

impl Forest {
    /// The share of the squares around a point of the land that have a tree.
    fn density(&self, p: DVec3, slope: f64) -> f64 {
        const EDGE: f64 = 12.0;
        let mut density = smooth((self.heights[1] - p.z) / 30.0) * smooth((p.z - self.heights[0]) / 5.0);
        density *= smooth((self.steepest - slope) / 0.1);
        if let Some(area) = self.area.as_ref().filter(|_| density > 0.0) {
            density *= smooth(-area.distance_within(p.xy(), EDGE) / 4.0);
        }
        if density > 0.0 && self.cover < 1.0 {
            // The noise is about normal, and this is about its quantile. Some trees stand alone.
            let threshold = 0.27 * libm::log((1.0 - self.cover) / self.cover);
            let depth = (self.noise.rolling(p.xy() / self.clumps, 3) - threshold) * 0.5 * self.clumps;
            density *= smooth(0.5 + depth / EDGE).max(0.012 * self.cover);
        }
        let is_open = || self.except.iter().any(|area| area.contains(p.xy()));
        if density == 0.0 || is_open() { 0.0 } else { density }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Woods {
    pub forests: Vec<Forest>,
    pub seed: u32,
    /// Where birches prevail in a mix.
    pub mix: Noise,
}

impl Species {
    /// The radii of the trunk and of the crown, m.
    fn radii(self, height: f64) -> [f64; 2] {
        match self {
            Species::Birch => [0.04 + 0.012 * height, 0.27 * height],
            Species::Spruce => [0.04 + 0.015 * height, 0.21 * height],
            Species::Linden => [0.05 + 0.016 * height, 0.33 * height],
        }
    }

    pub(crate) fn grown(self, foot: DVec3, height: f64) -> (Shape, TreeLook) {
        let [radius, crown] = self.radii(height);
        let trunk = Shape::Capsule { from: foot - DVec3::Z * 0.5, to: foot + DVec3::Z * 0.7 * height, radius };
        let [height, radius, crown] = [height, radius, crown].map(|length| length as f32);
        (trunk, TreeLook { species: self, position: foot.into(), height, radius, crown })
    }
}

impl Woods {
    /// The thickest forest at a point of the land, and its density there.
    pub fn forest_at(&self, p: DVec3, slope: f64) -> Option<(f64, &Forest)> {
        self.forests.iter().map(|forest| (forest.density(p, slope), forest)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn tree(&self, world: &World, [x, y]: Cell) -> Option<(Obstacle, TreeLook)> {
        let number = [x, y].iter().all(|it| (-HALF..HALF).contains(it)).then(|| (y + HALF) * 2 * HALF + x + HALF)?;
        let mut random = noise::numbered(self.seed, number as u32);
        let within = DVec2::new(random.between(MARGIN, SIDE - MARGIN), random.between(MARGIN, SIDE - MARGIN));
        let p = DVec2::new(x.into(), y.into()) * SIDE + within;
        let (chance, size, kind) = (random.unit(), random.unit(), random.between(-0.35, 0.35));
        let mixed = || if self.mix.at(p / 130.0) + kind > 0.12 { Species::Birch } else { Species::Spruce };
        let (density, species, [least, most]) = match world.plots.at(p) {
            Some(plot) if plot.kind == Some(PlotKind::Park) => (plot.trees, Species::Linden, [8.0, 15.0]),
            Some(plot) => (plot.trees, mixed(), [9.0, 18.0]),
            None => {
                let land = world.field.land(p);
                let (density, forest) = self.forest_at(p.extend(land.height), land.slope.length())?;
                (density, forest.species.unwrap_or_else(mixed), forest.sizes)
            }
        };
        if chance >= 0.92 * density || !world.contains(p.extend(0.0)) {
            return None;
        }
        // Drivers who run off a road get some room, and a bridge gets none through it.
        let room = 4.0 + (Beds::REACH - 4.0) * size;
        let is_by_road = |paved: &Paved| paved.beds.near(p, room).any(|it| it.0.span != Span::Tunnel);
        let by_trail = |beside: Beside| beside.distance < 0.5 * world.cover.trails[beside.trail].width + 2.0;
        if world.field.paved.as_ref().is_some_and(is_by_road) || world.cover.beside(p).any(by_trail) {
            return None;
        }
        let foot = p.extend(world.field.off_road(p).height);
        if world.water_depth(foot - DVec3::Z * 0.3) > 0.0 {
            return None;
        }
        let (trunk, look) = species.grown(foot, f64::lerp(least, most, size * (0.4 + 0.6 * density.max(0.5))));
        Some((Obstacle::new(FIRST_ID + number as u32, trunk, Some(SurfaceId::WOOD)), look))
    }

    /// Offers the trunks that may reach into a rectangle.
    pub fn trunks(&self, world: &World, min: DVec2, max: DVec2, offer: &mut dyn FnMut(Obstacle)) {
        let Some(bounds) = world.bounds.map(|it| [it.min, it.max].map(|corner| DVec3::from(corner).xy())) else {
            return;
        };
        for cell in cells_over(min.max(bounds[0]), max.min(bounds[1]), SIDE) {
            self.tree(world, cell).into_iter().for_each(|tree| offer(tree.0));
        }
    }

    /// Offers the trunks that a ray may meet. `offer` returns the ray's length, which it may shorten.
    pub fn along(
        &self,
        world: &World,
        (origin, direction): (DVec3, DVec3),
        mut length: f64,
        offer: &mut dyn FnMut(Obstacle) -> f64,
    ) {
        let (run, mut travel) = (direction.xy().length().max(1e-9), 0.0);
        while travel <= length && travel * run < RAY_REACH {
            let [from, to] = [travel, length.min(travel + SIDE / run)].map(|it| origin.xy() + direction.xy() * it);
            self.trunks(world, from.min(to), from.max(to), &mut |trunk| length = offer(trunk));
            travel += SIDE / run;
        }
    }

    pub fn trunk(&self, world: &World, id: u32) -> Option<Obstacle> {
        let number = id.checked_sub(FIRST_ID).filter(|&number| number < FIRST_ID)? as i32;
        Some(self.tree(world, [number % (2 * HALF) - HALF, number / (2 * HALF) - HALF])?.0)
    }
}

impl World {
    /// The trees of the forests on a tile, which are not in `Scenery::trees`. Of a tile that has room for over 4096,
    /// it gives a share, with broader crowns.
    pub fn forest(&self, id: TileId) -> Vec<TreeLook> {
        let side = SIDE * f64::from(1u32 << id.level.min(14));
        let corner = DVec2::new(id.x.into(), id.y.into()) * side;
        self.trees_over(corner, corner + side - 0.5 * SIDE, 1 << id.level.min(14).saturating_sub(6))
    }

    /// From one square in each block of `stride` by `stride`.
    pub(crate) fn trees_over(&self, min: DVec2, max: DVec2, stride: i32) -> Vec<TreeLook> {
        let Some(woods) = &self.woods else { return Vec::new() };
        let block = SIDE * f64::from(stride);
        let pick = |[x, y]: Cell| {
            let mut random = noise::numbered(x as u32, y as u32);
            let place = DVec2::new(f64::from(x) + random.unit(), f64::from(y) + random.unit());
            let (_, look) = woods.tree(self, cell_of(place * block, SIDE))?;
            Some(TreeLook { crown: look.crown * (stride as f32).sqrt().min(2.0), ..look })
        };
        cells_over(min, max, block).filter_map(pick).collect()
    }
}
