//! The unlit color of the ground at a point.

use glam::{DVec2, DVec3, DVec4, FloatExt, Vec3Swizzles};

use crate::cover::{Beside, Cover, Region};
use crate::noise::{self, Noise, smooth};
use crate::plots::{Depths, KINDS, Plots};
use crate::{Grain, GroundKind, PlotKind, SurfaceId, World};

#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    /// sRGB, 0 to 255.
    pub color: DVec3,
    /// The weight of each `Grain`.
    pub grain: DVec4,
    /// How much of the sun is seen, 0 to 1.
    pub sun: f64,
}

impl Paint {
    #[inline]
    fn cover(&mut self, other: Self, share: f64) {
        (self.color, self.grain) = (self.color.lerp(other.color, share), self.grain.lerp(other.grain, share));
    }

    #[inline]
    pub fn write(&self, colors: &mut Vec<u8>, grain: &mut Vec<u8>) {
        let bytes = |v: DVec4| [(v.x + 0.5) as u8, (v.y + 0.5) as u8, (v.z + 0.5) as u8, (v.w + 0.5) as u8];
        colors.extend_from_slice(&bytes(self.color.extend(255.0 * self.sun)));
        grain.extend_from_slice(&bytes(255.0 * self.grain));
    }
}

/// What varies slowly over the ground, so that it can be worked out sparsely and interpolated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub height: f64,
    sun: f64,
    /// From -1 on a crest to 1 in a hollow.
    hollow: f64,
    /// Depth of water, m; negative above the waterline.
    water: f64,
    /// Unevenness of color at two scales and in bands of rock, each within about -1..1.
    broad: f64,
    middle: f64,
    strata: f64,
    /// How thickly a fresh crater's ejecta lie, 0 to 1.
    ejecta: f64,
    /// How thickly trees stand, 0 to 1.
    wooded: f64,
    plots: Depths,
}

impl Site {
    #[inline]
    pub fn lerp(&self, other: &Self, share: f64) -> Self {
        Self {
            height: f64::lerp(self.height, other.height, share),
            sun: f64::lerp(self.sun, other.sun, share),
            hollow: f64::lerp(self.hollow, other.hollow, share),
            water: f64::lerp(self.water, other.water, share),
            broad: f64::lerp(self.broad, other.broad, share),
            middle: f64::lerp(self.middle, other.middle, share),
            strata: f64::lerp(self.strata, other.strata, share),
            ejecta: f64::lerp(self.ejecta, other.ejecta, share),
            wooded: f64::lerp(self.wooded, other.wooded, share),
            plots: std::array::from_fn(|kind| f64::lerp(self.plots[kind], other.plots[kind], share)),
        }
    }
}

pub(super) struct Painter<'a> {
    world: &'a World,
    /// Between samples, m. Edges are blurred and finer detail is left out to suit.
    spacing: f64,
    noise: Noise,
    /// A test ground is left plain.
    variety: f64,
}

/// A region's edge is blurred and frayed over no more than this, m.
pub(super) const FRINGE: f64 = 0.8;

/// Sets one noise askew to the next.
const TURN: DVec2 = DVec2::new(0.8, 0.6);

#[inline]
fn rgb([red, green, blue]: [u8; 3]) -> DVec3 {
    DVec3::new(red.into(), green.into(), blue.into())
}

impl<'a> Painter<'a> {
    pub fn new(world: &'a World, spacing: f64) -> Self {
        let variety = f64::from(world.kind != GroundKind::Plane);
        Self { world, spacing, noise: Noise::new(&mut noise::named(0, "paint")), variety }
    }

    #[inline]
    fn noise(&self, p: DVec2, wavelength: f64) -> f64 {
        if self.variety == 0.0 || wavelength <= self.spacing {
            return 0.0;
        }
        smooth(wavelength / self.spacing - 1.0) * self.noise.at(p * wavelength.recip() + wavelength)
    }

    /// How much of a sample lies inside an edge that is `depth` behind it and blurred over at least `blur`.
    #[inline]
    fn inside(&self, depth: f64, blur: f64) -> f64 {
        smooth(0.5 + depth / blur.max(1.5 * self.spacing))
    }

    /// How much of a sample is covered by a stripe whose middle is `distance` away.
    fn stripe(&self, distance: f64, width: f64, blur: f64) -> f64 {
        self.inside(0.5 * width - distance, blur) - self.inside(-0.5 * width - distance, blur)
    }

    /// `slope` is rise over run.
    pub fn site(&self, p: DVec3, slope: f64, sun: f64, hollow: f64) -> Site {
        let (at, turned) = (p.xy(), TURN.rotate(p.xy()));
        let broad = self.noise(turned, 75.0) + 0.6 * self.noise(at, 310.0);
        let middle = self.noise(at, 14.0) + 0.6 * self.noise(turned, 4.7);
        // Strata follow the contours.
        let strata = || smooth(4.0 * slope - 1.6) * self.noise(DVec2::new(p.z + 9.0 * broad + middle, 0.05 * p.x), 7.0);
        let strata = if slope > 0.4 { strata() } else { 0.0 };
        let (water, ejecta) =
            (self.world.water_depth(p - DVec3::Z) - 1.0, self.world.field.detail.craters.freshness(at));
        let forest = self.world.woods.as_ref().and_then(|woods| woods.forest_at(p, slope));
        let wooded = forest.filter(|_| self.world.plots.at(at).is_none()).map_or(0.0, |it| it.0);
        let plots = self.world.plots.depths(at);
        Site { height: p.z, sun, hollow, water, broad, middle, strata, ejecta, wooded, plots }
    }

    /// `under` is the surface below all regions, with a color of its own if it has one. Each region comes with how far
    /// inside it the point is.
    #[inline]
    pub fn paint<'r>(
        &self,
        p: DVec2,
        site: &Site,
        under: (SurfaceId, Option<[u8; 3]>),
        regions: impl Iterator<Item = (&'r Region, f64)>,
    ) -> Paint {
        let fine = self.noise(TURN.rotate(p), 1.1);
        let mut paint = self.surface(under.0, site, fine);
        if let Some(color) = under.1 {
            paint.color = rgb(color);
        }
        if !self.world.plots.is_empty() {
            self.plots(&mut paint, p, site, fine);
        }
        for (region, depth) in regions {
            if self.world.is_sharp(region.surface) && region.exact_area().is_some() {
                self.pave(&mut paint, region.surface, site, |grown| self.inside(depth + grown, 0.3));
                continue;
            }
            let share = self.inside(depth + 0.25 * fine, 0.25 * region.ragged.min(3.0) + 0.2);
            if share > 0.0 {
                paint.cover(self.surface(region.surface, site, fine), share);
            }
        }
        if site.wooded > 0.0 {
            self.darken(&mut paint, site.wooded);
        }
        for beside in self.world.cover.beside(p) {
            self.trail(&mut paint, beside, site, fine);
        }
        // Ground is dark just above the waterline, and takes the water's color below it.
        const WET: f64 = 0.08;
        let depth = site.water + WET;
        if depth > 0.0 {
            paint.color *= 1.0 - 0.2 * smooth(depth / WET);
            paint.color = paint.color.lerp(rgb([0x2a, 0x62, 0x6e]), 0.85 * depth / (depth + 1.2));
        }
        paint.color *= 1.0 - 0.13 * site.hollow.max(0.0) * (1.0 - paint.grain.w);
        paint.color *= 1.0 + 0.3 * site.ejecta * (1.0 + 0.5 * site.middle);
        paint
    }

    #[inline]
    fn surface(&self, id: SurfaceId, site: &Site, fine: f64) -> Paint {
        let (surface, &Site { sun, hollow, broad, middle, strata, .. }) = (self.world.surface(id), site);
        let (patches, shade) = match surface.grain {
            // Meadows are lush in the hollows and dry on the crests.
            Grain::Plants => (0.9 * broad + 0.3 * middle - 0.5 * hollow, 0.035 * middle + 0.035 * fine),
            Grain::Loose => (0.7 * middle, 0.035 * fine),
            Grain::Hard => (0.5 * (broad + strata - hollow) + 0.3 * middle, 0.04 * strata + 0.025 * fine),
            Grain::Snow => (0.5 * middle + hollow, 0.0),
        };
        let color = rgb(surface.color).lerp(rgb(surface.patches), self.variety * smooth(0.45 + patches));
        Paint { color: color * (1.0 + shade), grain: DVec4::AXES[surface.grain as usize], sun }
    }

    /// A forest's floor; and from afar, where its trees are not drawn, their crowns.
    fn darken(&self, paint: &mut Paint, wooded: f64) {
        let share = wooded * f64::lerp(0.4, 0.85, smooth(self.spacing / 5.0)) * (1.0 - 0.55 * paint.grain.w);
        paint.color = paint.color.lerp(rgb([0x41, 0x62, 0x3c]), share);
    }

    fn plots(&self, paint: &mut Paint, p: DVec2, site: &Site, fine: f64) {
        for ((kind, surface), depth) in KINDS.into_iter().zip(self.world.plots.surfaces).zip(site.plots) {
            if depth <= -Plots::FRINGE {
                continue;
            }
            let mut plot = self.surface(surface, site, fine);
            let own = match kind {
                _ if plot.grain.w > 0.0 => None,
                PlotKind::Paved => Some(([0xa3, 0x9e, 0x96], 1.0)),
                PlotKind::Park => Some(([0x6c, 0x9c, 0x42], 0.6)),
                PlotKind::Field => Some(([0xd2, 0xb8, 0x62], 0.85)),
                PlotKind::Wood | PlotKind::Water => None,
            };
            if let Some((color, share)) = own {
                plot.color = plot.color.lerp(rgb(color) * (1.0 + 0.025 * (site.middle + fine)), share);
            }
            match kind {
                PlotKind::Wood => self.darken(&mut plot, 1.0),
                PlotKind::Field => plot.color *= 1.0 + 0.06 * self.noise(DVec2::new(TURN.dot(p), 0.03 * p.y), 2.5),
                _ => {}
            }
            let blur = (1.5 * self.spacing).clamp(0.2, 2.0 * Plots::FRINGE);
            paint.cover(plot, smooth(0.5 + depth / blur));
        }
    }

    /// The ground under paving: a worn verge, and the paving's own color, drawn in so that no blur shows beside it.
    /// `share` is how much of the sample the paving would cover if it were so many meters wider on each side.
    fn pave(&self, paint: &mut Paint, surface: SurfaceId, site: &Site, share: impl Fn(f64) -> f64) {
        let verge = Paint { color: rgb([0xb5, 0xa9, 0x88]), grain: DVec4::Y, sun: site.sun };
        paint.cover(verge, 0.85 * paint.grain.x * smooth(2.0 - self.spacing) * share(0.55));
        paint.cover(self.surface(surface, site, 0.0), share(-0.1 - 1.2 * self.spacing));
    }

    fn trail(&self, paint: &mut Paint, beside: Beside, site: &Site, fine: f64) {
        let trail = &self.world.cover.trails[beside.trail];
        if beside.distance > 0.5 * trail.width + Cover::VERGE {
            return;
        }
        if self.world.is_sharp(trail.surface) {
            let share = |grown: f64| self.stripe(beside.distance, (trail.width + 2.0 * grown).max(0.0), 0.3);
            return self.pave(paint, trail.surface, site, share);
        }
        let mut bed = self.surface(trail.surface, site, fine);
        let (mut distance, half) = (beside.distance, 0.5 * trail.width);
        let (is_snow, is_loose) = (bed.grain.w > 0.0, bed.grain.y + bed.grain.w > 0.0);
        if is_loose {
            // Two wheel tracks, pale on earth and blue on snow, and a worn verge.
            let tracks = self.stripe((distance - (0.4 * half).min(1.1) + 0.08 * site.middle).abs(), 0.5, 0.35);
            let (between, worn) =
                if is_snow { (1.0, DVec3::new(-0.12, -0.085, -0.03)) } else { (0.95, DVec3::splat(0.11)) };
            bed.color *= between + worn * tracks * (1.0 + 0.4 * fine);
            distance += 0.22 * fine + 0.1 * site.middle;
        }
        let verge = 0.22 * smooth(1.0 - (distance - half) / 1.4) * smooth(3.0 - self.spacing);
        paint.color =
            paint.color.lerp(if is_loose { bed.color } else { rgb([0xb8, 0xac, 0x84]) }, self.variety * verge);
        if trail.markings && !self.world.props.has_sharp_edges {
            let dashes = self.stripe((beside.along.rem_euclid(9.0) - 4.5).abs(), 3.5, 0.0);
            bed.color = bed.color.lerp(rgb([0xf0, 0xc2, 0x4a]), dashes * self.stripe(distance, 0.16, 0.03));
            bed.color =
                bed.color.lerp(rgb([0xec, 0xea, 0xe2]), self.stripe((distance - half + 0.35).abs(), 0.14, 0.03));
        }
        paint.cover(bed, self.stripe(distance, trail.width, if is_loose { 0.3 } else { 0.05 }));
    }
}
