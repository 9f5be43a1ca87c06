//! What is too fine for the relief's samples, and is added to the ground as formulas: roughness, bumps, curbs,
//! mounds and craters.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, FloatExt};

use super::craters::Craters;
use super::grid::Sample;
use super::roughness::Roughness;
use crate::area::Area;
use crate::cells::{Cells, cell_of, cells_over};
use crate::noise::smooth;

#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    /// There is one if any ground is rough.
    pub roughness: Option<Roughness>,
    /// The root of the displacement PSD wherever no patch lies.
    pub scale: f64,
    /// Later ones replace earlier ones. Their value is a `scale`.
    pub patches: Vec<Plateau>,
    pub craters: Craters,
    bumps: Vec<Bump>,
    buckets: Cells<Vec<u32>>,
}

/// A value that holds in an area and fades over `blend` outside it.
#[derive(Clone, Debug)]
pub(crate) struct Plateau {
    pub area: Area,
    pub blend: f64,
    pub value: f64,
}

#[derive(Clone, Debug)]
pub(crate) enum Bump {
    /// Its value is its height.
    Curb(Plateau),
    Row(Row),
    /// `height * (1 - x²)²`, at x radii from the center of an ellipse whose `half` axes lie along and across `forward`.
    Mound {
        center: DVec2,
        forward: DVec2,
        half: DVec2,
        height: f64,
    },
}

/// Bumps one behind the other, each a whole wave of a cosine that starts and ends level.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The middle of the first one's near edge.
    pub start: DVec2,
    pub forward: DVec2,
    pub length: f64,
    pub width: f64,
    pub height: f64,
    pub spacing: f64,
    pub count: f64,
}

/// 1 up to a `distance` of 0 and 0 from `blend` on. The distance grows along the unit vector `away`.
#[inline]
fn fade(distance: f64, away: DVec2, blend: f64) -> Sample {
    let t = (distance / blend).clamp(0.0, 1.0);
    Sample { height: 1.0 - smooth(t), slope: away * (-6.0 * t * (1.0 - t) / blend) }
}

/// Bounds on a `fade`'s first and second derivatives.
fn fade_limits(blend: f64) -> [f64; 2] {
    [1.5 / blend, 6.0 / (blend * blend)]
}

#[inline]
fn product(a: Sample, b: Sample) -> Sample {
    Sample { height: a.height * b.height, slope: a.slope * b.height + b.slope * a.height }
}

impl Plateau {
    #[inline]
    fn share(&self, p: DVec2) -> Option<Sample> {
        self.area.outside(p, self.blend).map(|(distance, away)| fade(distance, away, self.blend))
    }
}

impl Row {
    /// Beside a bump, the width over which it falls away: enough to curve by only 0.5 per meter.
    fn taper(&self) -> f64 {
        (12.0 * self.height.abs()).sqrt().max(0.25)
    }

    fn span(&self) -> f64 {
        self.spacing * (self.count - 1.0) + self.length
    }

    #[inline]
    fn sample(&self, p: DVec2) -> Option<Sample> {
        let (along, across) = (self.forward.dot(p - self.start), self.forward.perp_dot(p - self.start));
        let (beside, taper) = (across.abs() - 0.5 * self.width, self.taper());
        if along <= 0.0 || along >= self.span() || beside >= taper || along % self.spacing >= self.length {
            return None;
        }
        let (sin, cos) = libm::sincos(TAU * (along % self.spacing) / self.length);
        let slope = self.forward * (PI * self.height / self.length * sin);
        let side = fade(beside, self.forward.perp() * across.signum(), taper);
        Some(product(Sample { height: 0.5 * self.height * (1.0 - cos), slope }, side))
    }
}

impl Bump {
    /// The corners of a box around it.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        match self {
            Bump::Curb(Plateau { area, blend, .. }) => (area.min - blend, area.max + blend),
            Bump::Mound { center, half, .. } => (center - half.max_element(), center + half.max_element()),
            Bump::Row(row) => {
                let end = row.start + row.forward * row.span();
                let side = row.forward.perp().abs() * (0.5 * row.width + row.taper());
                (row.start.min(end) - side, row.start.max(end) + side)
            }
        }
    }

    /// Bounds on the height, the slope and the second derivative.
    fn limits(&self) -> [f64; 3] {
        match self {
            Bump::Curb(curb) => {
                let [slope, bend] = fade_limits(curb.blend);
                [1.0, slope, bend].map(|limit| limit * curb.value.abs())
            }
            Bump::Mound { half, height, .. } => {
                let radius = half.min_element();
                [1.0, 1.54 / radius, 8.0 / (radius * radius)].map(|limit| limit * height.abs())
            }
            Bump::Row(row) => {
                let ([slope, bend], rate) = (fade_limits(row.taper()), PI / row.length);
                [1.0, rate + slope, bend.max(2.0 * rate * rate) + rate * slope].map(|limit| limit * row.height.abs())
            }
        }
    }
}

impl Detail {
    pub const BUCKET: f64 = 16.0;

    pub fn add(&mut self, bump: Bump) {
        let (min, max) = bump.bounds();
        for cell in cells_over(min, max, Self::BUCKET) {
            self.buckets.entry(cell, Vec::new).push(self.bumps.len() as u32);
        }
        self.bumps.push(bump);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.roughness.is_none() && self.bumps.is_empty() && self.craters.is_empty()
    }

    /// The root of the displacement PSD at a point, and its gradient.
    #[inline]
    pub fn scale_at(&self, p: DVec2) -> Sample {
        let mut scale = Sample { height: self.scale, slope: DVec2::ZERO };
        for (value, share) in self.patches.iter().filter_map(|patch| Some((patch.value, patch.share(p)?))) {
            scale.slope = scale.slope * (1.0 - share.height) + share.slope * (value - scale.height);
            scale.height = f64::lerp(scale.height, value, share.height);
        }
        scale
    }

    pub fn sample(&self, p: DVec2) -> Sample {
        let mut sum = match (&self.roughness, self.scale_at(p)) {
            (Some(roughness), scale) if scale.height > 0.0 => product(roughness.sample(p), scale),
            _ => Sample::default(),
        };
        for &index in self.buckets.get(cell_of(p, Self::BUCKET)).into_iter().flatten() {
            let level = |height| Sample { height, slope: DVec2::ZERO };
            let bump = match &self.bumps[index as usize] {
                Bump::Curb(curb) => curb.share(p).map(|share| product(share, level(curb.value))),
                Bump::Row(row) => row.sample(p),
                &Bump::Mound { center, forward, half, height } => {
                    let x = DVec2::new(forward.dot(p - center), forward.perp_dot(p - center)) / half;
                    let left = (1.0 - x.length_squared()).max(0.0);
                    Some(Sample {
                        height: height * left * left,
                        slope: forward.rotate(x / half) * (-4.0 * height * left),
                    })
                }
            };
            sum = sum + bump.unwrap_or_default();
        }
        if self.craters.is_empty() { sum } else { sum + self.craters.sample(p) }
    }

    /// Bounds on the height, the slope and the second derivative within `radius` of `center`.
    pub fn limits(&self, center: DVec2, radius: f64) -> [f64; 3] {
        let (mut scale, mut fades) = (self.scale, [0.0; 2]);
        for Plateau { area, blend, value } in &self.patches {
            let distance = area.distance_within(center, radius + blend);
            if distance < -radius {
                (scale, fades) = (*value, [0.0; 2]);
            } else if distance < radius + blend {
                let [slope, bend] = fade_limits(*blend);
                (scale, fades) = (scale.max(*value), [fades[0] + slope, fades[1] + bend + 2.0 * fades[0] * slope]);
            }
        }
        let [height, slope, bend] = self.roughness.as_ref().map_or([0.0; 3], |it| it.limits.map(|unit| unit * scale));
        let rough = [height, slope + fades[0] * height, bend + 2.0 * fades[0] * slope + fades[1] * height];
        let craters = self.craters.limits(center, radius);
        let rough: [f64; 3] = std::array::from_fn(|i| rough[i] + craters[i]);
        // Bumps add up only where they overlap, so each square of the map is summed alone.
        let sum = |bucket: &Vec<u32>| {
            let is_near = |bump: &&Bump| {
                let (min, max) = bump.bounds();
                center.clamp(min, max).distance(center) <= radius
            };
            let near = bucket.iter().map(|&index| &self.bumps[index as usize]).filter(is_near);
            near.map(Bump::limits).fold(rough, |sum, limits| std::array::from_fn(|i| sum[i] + limits[i]))
        };
        let most = |most: [f64; 3], bucket| std::array::from_fn(|i| most[i].max(sum(bucket)[i]));
        if radius > 4.0 * Self::BUCKET {
            return self.buckets.iter().map(|(_, bucket)| bucket).fold(rough, most);
        }
        cells_over(center - radius, center + radius, Self::BUCKET)
            .filter_map(|at| self.buckets.get(at))
            .fold(rough, most)
    }
}
