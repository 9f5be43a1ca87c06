//! The smooth ground. It has no edge: beyond a finite grid it blends into a coarse one, and that levels off.

pub(crate) mod beds;
pub(crate) mod craters;
pub(crate) mod detail;
pub(crate) mod grid;
pub(crate) mod mesh;
pub(crate) mod paved;
pub(crate) mod relief;
pub(crate) mod roughness;
pub(crate) mod works;

use glam::{DVec2, DVec3, FloatExt, Vec2Swizzles, Vec3Swizzles};

use crate::Touch;
use crate::noise::smooth;
use detail::Detail;
use grid::{Grid, Sample};
use paved::Paved;
use relief::Relief;
use works::Works;

#[derive(Clone, Debug)]
pub(crate) enum Base {
    /// `height + rise * x`.
    Plane { height: f64, rise: f64 },
    /// `near` holds within `-half..half` of `center`, and gives way to `far` over `band` outside that.
    Land { near: Grid, far: Grid, center: DVec2, half: DVec2, band: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub base: Base,
    pub relief: Relief,
    pub works: Works,
    pub paved: Option<Paved>,
    pub detail: Detail,
    /// The normal, if all of it is one plane.
    plane: Option<DVec3>,
    /// No ground is higher.
    ceiling: f64,
    /// No ground is steeper.
    slope_bound: f64,
}

impl Base {
    #[inline]
    pub fn sample(&self, p: DVec2) -> Sample {
        match self {
            Base::Plane { height, rise } => Sample { height: height + rise * p.x, slope: DVec2::new(*rise, 0.0) },
            Base::Land { near, far, center, half, band } => match p - *center {
                p if p.x.abs() <= half.x && p.y.abs() <= half.y => near.sample(p),
                p => blend(near, far, (p.abs() - *half) / *band, *band, p),
            },
        }
    }
}

fn blend(near: &Grid, far: &Grid, beyond: DVec2, band: f64, p: DVec2) -> Sample {
    let far = far.sample(p);
    if beyond.max_element() >= 1.0 {
        return far;
    }
    let near = near.sample(p);
    let t = beyond.max(DVec2::ZERO);
    let keep = 1.0 - t.map(smooth);
    let share_slope = -6.0 * t * (1.0 - t) * keep.yx() * p.signum() / band;
    let share = keep.x * keep.y;
    Sample {
        height: f64::lerp(far.height, near.height, share),
        slope: far.slope.lerp(near.slope, share) + share_slope * (near.height - far.height),
    }
}

impl Sample {
    #[inline]
    pub fn normal(self) -> DVec3 {
        (-self.slope).extend(1.0).normalize()
    }
}

impl Field {
    pub fn new(base: Base, relief: Relief) -> Self {
        let (works, paved, detail) = Default::default();
        let mut field = Self { base, relief, works, paved, detail, plane: None, ceiling: 0.0, slope_bound: 0.0 };
        field.measure();
        field
    }

    /// Brings what queries and rays rely on up to date, after grading.
    pub fn measure(&mut self) {
        let (ceiling, slope) = match &self.base {
            Base::Plane { height, rise } => (if *rise == 0.0 { *height } else { f64::INFINITY }, rise.abs()),
            Base::Land { near, far, .. } => {
                let top = |grid: &Grid| {
                    let (low, high) = grid.range();
                    // Bicubics overshoot their samples.
                    high + 0.3 * (high - low)
                };
                (top(near).max(top(far)), near.slope_bound().max(far.slope_bound()))
            }
        };
        let (relief_height, relief_slope) = self.relief.limits();
        let (works_height, works_slope) = self.works.limits();
        let (road_height, road_slope) = self.paved.as_ref().map_or((f64::NEG_INFINITY, 0.0), Paved::limits);
        let (ceiling, slope) = ((ceiling + 1.6 * works_height).max(road_height), (slope + works_slope).max(road_slope));
        let [detail_height, detail_slope, _] = self.detail.limits(DVec2::ZERO, 1e9);
        self.plane = self.is_plane().then(|| self.base.sample(DVec2::ZERO).normal());
        self.ceiling = ceiling + 1.6 * relief_height + 0.01 + detail_height;
        self.slope_bound = slope + relief_slope + detail_slope;
    }

    pub fn is_plane(&self) -> bool {
        self.is_plane_but_for_detail() && self.detail.is_empty()
    }

    fn is_plane_but_for_detail(&self) -> bool {
        matches!(self.base, Base::Plane { .. }) && self.relief.is_empty() && self.paved.is_none()
    }

    /// The land, or a road at grade; never a bridge or a tunnel.
    #[inline]
    pub fn sample(&self, p: DVec2) -> Sample {
        self.level(p.extend(f64::NEG_INFINITY))
    }

    /// The ground that bears a point.
    #[inline]
    pub fn level(&self, p: DVec3) -> Sample {
        let ground = match &self.paved {
            None => self.off_road(p.xy()),
            Some(paved) => paved.sample(p, self),
        };
        if self.detail.is_empty() { ground } else { ground + self.detail.sample(p.xy()) }
    }

    /// Without the detail, and as if the roads were lifted off their beds.
    #[inline]
    pub fn off_road(&self, p: DVec2) -> Sample {
        let land = self.land(p);
        if self.relief.is_empty() { land } else { land + self.relief.sample(p) }
    }

    /// The same without the fine relief.
    #[inline]
    pub fn land(&self, p: DVec2) -> Sample {
        let base = self.base.sample(p);
        if self.works.is_empty() { base } else { base + self.works.sample(p) }
    }

    #[inline]
    pub fn height(&self, p: DVec2) -> f64 {
        self.sample(p).height
    }

    #[inline]
    pub fn touch(&self, p: DVec3) -> Touch {
        match (self.plane, &self.base) {
            (Some(normal), Base::Plane { height, rise }) => {
                Touch { distance: (p.z - (height + rise * p.x)) * normal.z, normal }
            }
            _ => self.touch_uneven(p),
        }
    }

    fn touch_uneven(&self, p: DVec3) -> Touch {
        let sample = self.level(p);
        let normal = sample.normal();
        Touch { distance: (p.z - sample.height) * normal.z, normal }
    }

    /// The most within a circle, 1/m. The detail is too fine to be sampled, so a bound on its share is added.
    pub fn curvature(&self, center: DVec2, radius: f64) -> f64 {
        let detail = if self.detail.is_empty() { 0.0 } else { self.detail.limits(center, radius)[2] };
        // Crests, twists and verges.
        let roads = if self.paved.is_some() { 0.02 } else { 0.0 };
        self.graded_curvature(center, radius) + detail + roads
    }

    /// The fastest turn of the normal between neighbors on a lattice over the circle's square, 1/m.
    fn graded_curvature(&self, center: DVec2, radius: f64) -> f64 {
        const MOST: usize = 13;
        if self.is_plane_but_for_detail() {
            return 0.0;
        }
        let spacing = if self.paved.is_some() && self.relief.is_empty() { 1.5 } else { 0.7 };
        let count = ((2.0 * radius / spacing) as usize).saturating_add(2).min(MOST);
        let step = (2.0 * radius / (count - 1) as f64).max(0.05);
        let mut row = [(0.0, DVec3::ZERO); MOST];
        let mut most: f64 = 0.0;
        for j in 0..count {
            for i in 0..count {
                let sample = self.off_road(center - radius + step * DVec2::new(i as f64, j as f64));
                let normal = sample.normal();
                let turn = |(height, other): (f64, DVec3)| {
                    let rise = sample.height - height;
                    normal.distance_squared(other) / (step * step + rise * rise)
                };
                if i > 0 {
                    most = most.max(turn(row[i - 1]));
                }
                if j > 0 {
                    most = most.max(turn(row[i]));
                }
                row[i] = (sample.height, normal);
            }
        }
        most.sqrt()
    }

    /// The distance along the unit `direction` to the ground. From below the ground it is 0.
    pub fn cast(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<f64> {
        const FARTHEST: f64 = 1e6;
        let clearance = |travel: f64| {
            let p = origin + direction * travel;
            p.z - self.level(p).height
        };
        let mut gap = clearance(0.0);
        if gap <= 0.0 {
            return Some(0.0);
        }
        if self.is_plane() || direction.xy() == DVec2::ZERO {
            let closing = self.level(origin).slope.dot(direction.xy()) - direction.z;
            return Some(gap / closing).filter(|&travel| closing > 0.0 && travel <= max_distance);
        }
        // The gap cannot close faster than this, so a step of gap / closing never passes through a crest.
        let closing = self.slope_bound * direction.xy().length() - direction.z;
        let least_step = match &self.base {
            Base::Land { near, .. } if self.relief.is_empty() && self.detail.is_empty() && self.paved.is_none() => {
                0.25 * near.cell.min_element()
            }
            _ => 0.5 * relief::SPACING,
        };
        // A deck does not show in the gap until the ray is over it.
        let most_step = if self.paved.as_ref().is_some_and(|it| it.has_bridges) { 2.0 } else { f64::INFINITY };
        let (mut travel, end) = (0.0, max_distance.min(FARTHEST));
        while closing > 0.0 && travel < end && (direction.z < 0.0 || origin.z + direction.z * travel < self.ceiling) {
            let above = (origin.z + direction.z * travel - self.ceiling) / direction.z.abs().max(1e-9);
            let next = (travel + (gap / closing).min(most_step.max(above)).max(least_step + 0.002 * travel)).min(end);
            let next_gap = clearance(next);
            if next_gap <= 0.0 {
                return Some(root(clearance, (travel, gap), (next, next_gap)));
            }
            (travel, gap) = (next, next_gap);
        }
        None
    }
}

/// The Illinois method, between a point above zero and one below.
fn root(function: impl Fn(f64) -> f64, mut old: (f64, f64), mut new: (f64, f64)) -> f64 {
    for _ in 0..40 {
        if new.1.abs() < 1e-9 {
            break;
        }
        let at = new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1);
        let value = function(at);
        old = if (value > 0.0) == (new.1 > 0.0) { (old.0, 0.5 * old.1) } else { new };
        new = (at, value);
    }
    new.0
}
