//! The unlit color of the ground at a point.

use glam::{DVec2, DVec3, DVec4, Vec3Swizzles};

use crate::cover::Beside;
use crate::noise::{Noise, Random, smooth};
use crate::{Grain, GroundKind, SurfaceId, World};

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
    fn cover(&mut self, other: Self, share: f64) {
        (self.color, self.grain) = (self.color.lerp(other.color, share), self.grain.lerp(other.grain, share));
    }

    pub fn write(&self, colors: &mut Vec<u8>, grain: &mut Vec<u8>) {
        colors.extend(self.color.extend(255.0 * self.sun).to_array().map(|value| (value + 0.5) as u8));
        grain.extend(self.grain.to_array().map(|weight| (255.0 * weight + 0.5) as u8));
    }
}

/// A point of the ground to be painted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub p: DVec3,
    /// Rise over run.
    pub slope: f64,
    /// From -1 on a crest to 1 in a hollow.
    pub hollow: f64,
    /// The surface under all regions, and a color of its own if it has one.
    pub under: (SurfaceId, Option<[u8; 3]>),
}

pub(super) struct Painter<'a> {
    world: &'a World,
    /// Between samples, m. Edges are blurred and finer detail is left out to suit.
    spacing: f64,
    noise: Noise,
    /// A test ground is left plain.
    variety: f64,
}

/// Unevenness of color at one spot, each within about -1..1.
#[derive(Clone, Copy)]
struct Mottle {
    broad: f64,
    middle: f64,
    fine: f64,
}

fn rgb(color: [u8; 3]) -> DVec3 {
    color.map(f64::from).into()
}

impl<'a> Painter<'a> {
    pub fn new(world: &'a World, spacing: f64) -> Self {
        let variety = f64::from(world.kind != GroundKind::Plane);
        Self { world, spacing, noise: Random::new(0, "paint").noise(), variety }
    }

    fn noise(&self, p: DVec2, wavelength: f64) -> f64 {
        let share = self.variety * smooth(wavelength / self.spacing - 1.0);
        if share == 0.0 { 0.0 } else { share * self.noise.at(p / wavelength + wavelength) }
    }

    /// How much of a sample lies inside an edge that is `depth` behind it and blurred over at least `blur`.
    fn inside(&self, depth: f64, blur: f64) -> f64 {
        smooth(0.5 + depth / blur.max(1.5 * self.spacing))
    }

    /// How much of a sample is covered by a stripe whose middle is `distance` away.
    fn stripe(&self, distance: f64, width: f64, blur: f64) -> f64 {
        self.inside(0.5 * width - distance, blur) - self.inside(-0.5 * width - distance, blur)
    }

    pub fn paint(&self, spot: Spot) -> Paint {
        let (world, p) = (self.world, spot.p.xy());
        let turned = DVec2::new(0.8, 0.6).rotate(p);
        let broad = self.noise(turned, 75.0) + 0.6 * self.noise(p, 310.0);
        let mottle = Mottle {
            broad,
            middle: self.noise(p, 14.0) + 0.6 * self.noise(turned, 4.7),
            fine: self.noise(turned, 1.1),
        };
        let mut paint = self.surface(spot.under.0, &spot, mottle);
        if let Some(color) = spot.under.1 {
            paint.color = rgb(color);
        }
        for region in &world.cover.regions {
            let blur = 0.25 * region.ragged.min(3.0) + 0.2;
            let fray = 0.25 * mottle.fine;
            let share = self.inside(region.depth(spot.p, spot.slope, blur + self.spacing + 0.3) + fray, blur);
            if share > 0.0 {
                paint.cover(self.surface(region.surface, &spot, mottle), share);
            }
        }
        for beside in world.cover.beside(p) {
            self.trail(&mut paint, beside, &spot, mottle);
        }
        // Ground is dark just above the waterline, and takes the water's color below it.
        const WET: f64 = 0.08;
        let depth = world.water_depth(spot.p - DVec3::Z * WET);
        paint.color *= 1.0 - 0.2 * smooth(depth / WET);
        paint.color = paint.color.lerp(rgb([0x2a, 0x62, 0x6e]), 0.85 * depth / (depth + 1.2));
        paint.color *= 1.0 - 0.13 * spot.hollow.max(0.0) * (1.0 - paint.grain.w);
        paint
    }

    fn surface(&self, id: SurfaceId, spot: &Spot, Mottle { broad, middle, fine }: Mottle) -> Paint {
        let surface = self.world.surface(id);
        let (patches, shade) = match surface.grain {
            // Meadows are lush in the hollows and dry on the crests.
            Grain::Plants => (0.9 * broad + 0.3 * middle - 0.5 * spot.hollow, 0.035 * middle + 0.035 * fine),
            Grain::Loose => (0.7 * middle, 0.035 * fine),
            // Strata follow the contours.
            Grain::Hard if spot.slope > 0.3 => {
                let strata = self.noise(DVec2::new(spot.p.z + 9.0 * broad + middle, 0.05 * spot.p.x), 7.0);
                (0.6 * broad + 0.5 * strata - 0.5 * spot.hollow, 0.05 * middle + 0.04 * strata + 0.03 * fine)
            }
            Grain::Hard => (0.6 * middle, 0.02 * fine),
            Grain::Snow => (0.5 * middle + spot.hollow, 0.0),
        };
        let color = rgb(surface.color).lerp(rgb(surface.patches), self.variety * smooth(0.45 + patches));
        Paint { color: color * (1.0 + shade), grain: DVec4::AXES[surface.grain as usize], sun: 1.0 }
    }

    fn trail(&self, paint: &mut Paint, beside: Beside, spot: &Spot, mottle: Mottle) {
        let trail = &self.world.cover.trails[beside.trail];
        let mut bed = self.surface(trail.surface, spot, mottle);
        let (mut distance, half) = (beside.distance, 0.5 * trail.width);
        let is_loose = bed.grain.y > 0.0;
        if is_loose {
            // Two pale wheel tracks, and a worn verge.
            let tracks = self.stripe((distance - (0.4 * half).min(1.1) + 0.08 * mottle.middle).abs(), 0.5, 0.35);
            bed.color *= 0.95 + 0.11 * tracks * (1.0 + 0.4 * mottle.fine);
            distance += 0.22 * mottle.fine + 0.1 * mottle.middle;
        }
        let verge = 0.22 * smooth(1.0 - (distance - half) / 1.4) * smooth(3.0 - self.spacing);
        paint.color =
            paint.color.lerp(if is_loose { bed.color } else { rgb([0xb8, 0xac, 0x84]) }, self.variety * verge);
        if trail.markings {
            let dashes = self.stripe((beside.along.rem_euclid(9.0) - 4.5).abs(), 3.5, 0.0);
            bed.color = bed.color.lerp(rgb([0xf0, 0xc2, 0x4a]), dashes * self.stripe(distance, 0.16, 0.03));
            bed.color =
                bed.color.lerp(rgb([0xec, 0xea, 0xe2]), self.stripe((distance - half + 0.35).abs(), 0.14, 0.03));
        }
        paint.cover(bed, self.stripe(distance, trail.width, if is_loose { 0.3 } else { 0.05 }));
    }
}
