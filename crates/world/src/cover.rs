//! Which surface lies where. The tires and the picture ask the same regions and trails.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::SurfaceId;
use crate::area::Area;
use crate::cells::{Cells, cell_of, cells_over};
use crate::noise::Noise;

/// A trail's center line, on the ground.
#[derive(Clone, Debug)]
pub struct Trail {
    pub name: String,
    /// Evenly spaced, about 1 m apart on the map. A loop ends on its first point.
    pub points: Vec<DVec3>,
    pub width: f64,
    pub closed: bool,
    pub surface: SurfaceId,
    pub markings: bool,
}

impl Trail {
    /// On the map, m.
    pub fn length(&self) -> f64 {
        self.points.windows(2).map(|pair| pair[0].xy().distance(pair[1].xy())).sum()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub surface: SurfaceId,
    pub area: Option<Area>,
    /// The range of heights.
    pub heights: [f64; 2],
    /// The range of rise over run.
    pub slopes: [f64; 2],
    pub ragged: f64,
    pub noise: Noise,
}

impl Region {
    pub const ANY: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

    /// Its area, if nothing else decides where it lies.
    #[inline]
    pub fn exact_area(&self) -> Option<&Area> {
        self.area.as_ref().filter(|_| self.heights == Self::ANY && self.slopes == Self::ANY && self.ragged == 0.0)
    }

    /// Roughly how far inside the region a point is, m. It is exact only within `reach` of the edge.
    #[inline]
    pub fn depth(&self, p: DVec3, slope: f64, reach: f64) -> f64 {
        /// How far one goes, on ordinary hills, for the slope to change by 1.
        const SLOPE_LENGTH: f64 = 20.0;
        let within = |value: f64, [low, high]: [f64; 2]| (value - low).min(high - value);
        let reach = reach + 1.5 * self.ragged;
        let mut depth = within(p.z, self.heights).min(SLOPE_LENGTH * within(slope, self.slopes));
        if let Some(area) = self.area.as_ref().filter(|_| depth > -reach) {
            depth = depth.min(-area.distance_within(p.xy(), reach));
        }
        if self.ragged > 0.0 && depth.abs() < reach {
            depth += self.ragged * self.noise.rolling(p.xy() / (4.0 * self.ragged), 3);
        }
        depth
    }
}

/// How a point lies to a trail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beside {
    pub trail: usize,
    /// From the center line, m.
    pub distance: f64,
    /// From the trail's start, in points.
    pub along: f64,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    trail: u32,
    first: u32,
    from: DVec2,
    span: DVec2,
}

impl Stretch {
    /// Of its nearest point: the share of the way along it, and the square of the distance.
    #[inline]
    fn nearest(&self, p: DVec2) -> (f64, f64) {
        let share = ((p - self.from).dot(self.span) / (self.span.length_squared() + 1e-30)).clamp(0.0, 1.0);
        (share, (p - self.from - self.span * share).length_squared())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    pub base: SurfaceId,
    /// Later ones lie over earlier ones.
    pub regions: Vec<Region>,
    pub trails: Vec<Trail>,
    stretches: Cells<Vec<Stretch>>,
}

impl Cover {
    const BUCKET: f64 = 4.0;
    const STRIDE: usize = 2;
    /// Trails are found from this far outside their edges, m.
    pub const VERGE: f64 = 2.0;

    pub fn add_trail(&mut self, trail: Trail) {
        let reach = 0.5 * trail.width + Self::VERGE;
        for first in (0..trail.points.len() - 1).step_by(Self::STRIDE) {
            let [from, to] = [first, (first + Self::STRIDE).min(trail.points.len() - 1)].map(|i| trail.points[i].xy());
            let stretch = Stretch { trail: self.trails.len() as u32, first: first as u32, from, span: to - from };
            for cell in cells_over(from.min(to) - reach, from.max(to) + reach, Self::BUCKET) {
                self.stretches.entry(cell, Vec::new).push(stretch);
            }
        }
        self.trails.push(trail);
    }

    #[inline]
    fn stretches_near(&self, p: DVec2) -> &[Stretch] {
        self.stretches.get(cell_of(p, Self::BUCKET)).map_or(&[], Vec::as_slice)
    }

    /// Each trail that may be within `VERGE` of the point, from the lowest layer up.
    #[inline]
    pub fn beside(&self, p: DVec2) -> impl Iterator<Item = Beside> {
        self.stretches_near(p).chunk_by(|a, b| a.trail == b.trail).map(move |stretches| {
            let (mut least, mut along) = (f64::MAX, 0.0);
            for stretch in stretches {
                let (share, square) = stretch.nearest(p);
                if square < least {
                    (least, along) = (square, f64::from(stretch.first) + share * Self::STRIDE as f64);
                }
            }
            Beside { trail: stretches[0].trail as usize, distance: least.sqrt(), along }
        })
    }

    /// Whether the base surface lies everywhere.
    pub fn is_plain(&self) -> bool {
        self.regions.is_empty() && self.trails.is_empty()
    }

    #[inline]
    pub fn trail_at(&self, p: DVec2) -> Option<&Trail> {
        self.stretches_near(p).iter().rev().find_map(|stretch| {
            let trail = &self.trails[stretch.trail as usize];
            (4.0 * stretch.nearest(p).1 <= trail.width * trail.width).then_some(trail)
        })
    }

    #[inline]
    pub fn region_at(&self, p: DVec3, slope: f64) -> Option<SurfaceId> {
        self.regions.iter().rev().find(|region| region.depth(p, slope, 0.01) > 0.0).map(|region| region.surface)
    }
}
