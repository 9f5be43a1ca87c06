//! The smooth ground before any grading: a plane, landforms, or a user's grid, and the land that lies around them.

use glam::{DVec2, FloatExt};
use skidpad_spec::Result;

use super::key::Key;
use super::{Builder, gradient};
use crate::area::{Area, toward};
use crate::ground::grid::Grid;
use crate::ground::relief::Relief;
use crate::ground::{Base, Field};
use crate::noise::{Noise, smooth};
use crate::spec::{LandformKind, LandformSpec};
use crate::{Body, Bounds, GroundKind, SurfaceId, Survey};

/// How far beyond the ridable area the land has relief, m.
const SURROUNDINGS: f64 = 4500.0;
const MOST_GENERATED_SAMPLES: f64 = 16e6;

struct Landform {
    kind: LandformKind,
    area: Option<Area>,
    height: f64,
    blend: f64,
    wavelength: f64,
    octaves: u32,
    crags: f64,
    gradient: DVec2,
    noise: Noise,
}

impl Landform {
    fn apply(&self, p: DVec2, z: f64) -> f64 {
        let distance = self.area.as_ref().map_or(0.0, |area| area.distance_within(p, self.blend));
        let t = (distance / self.blend).clamp(0.0, 1.0);
        let share = match self.kind {
            LandformKind::Rim => smooth(t),
            // Concave flanks and a crest that is only just rounded, as mountains have.
            LandformKind::Ridge => {
                let t = ((t * t + 0.0025).sqrt() - 0.05) / (1.0025_f64.sqrt() - 0.05);
                (1.0 - t) * (1.0 - t) * (1.0 + 0.6 * t)
            }
            _ => 1.0 - smooth(t),
        };
        if share < 1e-9 {
            return z;
        }
        let broken = || match self.crags {
            0.0 => 1.0,
            crags => f64::lerp(1.0, 1.5 * self.noise.craggy(p / self.wavelength, self.octaves), crags),
        };
        match (self.kind, &self.area) {
            (LandformKind::Level, Some(area)) => {
                f64::lerp(z, self.height + self.gradient.dot(p - area.center()), share)
            }
            (LandformKind::Noise, _) => z + share * self.height * self.noise.rolling(p / self.wavelength, self.octaves),
            (LandformKind::Basin, _) => z - share * self.height * broken(),
            _ => z + share * self.height * broken(),
        }
    }
}

/// Peaks that rise with the distance from the ridable area.
struct Backdrop {
    half: DVec2,
    height: f64,
    wavelength: f64,
    /// Without water or ice to carve them, mountains are rounded.
    is_rounded: bool,
    noise: Noise,
}

impl Backdrop {
    fn at(&self, p: DVec2) -> f64 {
        let distance = (p.abs() - self.half).max(DVec2::ZERO).length();
        let share = smooth((distance - 150.0) / 1900.0) * smooth((SURROUNDINGS - distance) / 1200.0);
        if share == 0.0 {
            return 0.0;
        }
        if self.is_rounded {
            return self.height * share * smooth(0.45 + 0.55 * self.noise.rolling(p / self.wavelength, 5));
        }
        let crags = self.noise.craggy(p / self.wavelength, 5);
        self.height * share * crags * (0.4 + 0.8 * crags)
    }
}

impl Builder<'_> {
    pub(super) fn lay_ground(&mut self, survey: Option<Survey>) -> Result<()> {
        let (ground, key) = (&self.spec.ground, self.root.child("ground"));
        let is_plane = survey.is_none() && ground.size.is_none();
        if !is_plane && self.spec.slope != 0.0 {
            return Err(self.root.error("slope", "only an endless plane has a slope; leave it out, or use `flat`"));
        }
        if ground.size.is_none() && !ground.landform.is_empty() {
            return Err(key.error("landform", "landforms need `size = [east, north]` in `[ground]`, and no `file`"));
        }
        if ground.size.is_some() && (survey.is_some() || ground.file.is_some()) {
            return Err(key.error("size", "the ground's file gives its size; leave this out, or use `scale`"));
        }
        let default = match self.spec.body {
            Body::Moon => SurfaceId::REGOLITH,
            Body::Earth if is_plane => SurfaceId::ASPHALT,
            Body::Earth => SurfaceId::GRASS,
        };
        self.world.cover.base = self.surface_or(&self.root, &self.spec.surface, default)?;
        let base = match (survey, ground.size) {
            (Some(Survey::Grid(grid)), _) => {
                let near = self.read_grid(&key, grid)?;
                self.surround(near, DVec2::ZERO, None)?
            }
            (Some(Survey::Mesh(mesh)), _) => self.read_mesh(&key, mesh)?,
            (None, Some(size)) => self.generate(&key, size)?,
            (None, None) if ground.file.is_some() => return Err(key.error("file", "this file has not been read")),
            (None, None) => Base::Plane { height: 0.0, rise: self.root.rise("slope", self.spec.slope, 80.0)? },
        };
        if self.world.kind == GroundKind::Mesh && ground.bumps > 0.0 {
            return Err(key.error("bumps", "a mesh is ridden as it is; leave this out"));
        }
        let bumps = key.length("bumps", ground.bumps, [0.0, 0.5])?;
        *self.world.field = Field::new(base, Relief::new(bumps, Noise::new(&mut self.random("bumps"))));
        Ok(())
    }

    fn generate(&mut self, key: &Key, size: DVec2) -> Result<Base> {
        const BAND: f64 = 60.0;
        key.length("size", size.min_element(), [10.0, 50_000.0])?;
        key.length("size", size.max_element(), [10.0, 50_000.0])?;
        let cell = self.spec.ground.cell.unwrap_or((size.max_element() / 400.0).max(1.0));
        let cell = key.length("cell", cell, [0.1, 1000.0])?;
        let half = 0.5 * size;
        let covered = half + BAND + 2.0 * cell;
        let samples = 4.0 * covered.x * covered.y / (cell * cell);
        if samples > MOST_GENERATED_SAMPLES {
            let least = (10.0 * cell * (samples / MOST_GENERATED_SAMPLES).sqrt()).ceil() / 10.0;
            return Err(key.error("cell", format!("this makes over 16 million samples; use {least} m or more")));
        }
        let mut landforms = Vec::new();
        for (key, spec) in key.list("landform", &self.spec.ground.landform, 500)? {
            let landform = self.landform(&key, spec)?;
            let cost = landform.area.as_ref().map_or(0, Area::cost) as f64 + 3.0 * f64::from(landform.octaves);
            let reached = match &landform.area {
                Some(area) if landform.kind != LandformKind::Rim => area.max - area.min + 2.0 * landform.blend,
                _ => DVec2::INFINITY,
            };
            self.spend(&key, samples + cost * (samples + 1e5).min(reached.element_product() / (cell * cell)))?;
            landforms.push(landform);
        }
        let backdrop = self.backdrop(half, 0.0)?;
        let height = |p| landforms.iter().fold(0.0, |z, landform| landform.apply(p, z)) + backdrop.at(p);
        let far = Grid::from_fn(half + SURROUNDINGS, (half.max_element() + SURROUNDINGS) / 150.0, height);
        Ok(self.land(Grid::from_fn(covered, cell, height), far, DVec2::ZERO, half, BAND))
    }

    fn landform(&self, key: &Key, spec: &LandformSpec) -> Result<Landform> {
        let is_noise = spec.kind == LandformKind::Noise;
        if spec.area.is_none() && !is_noise {
            return Err(key.error("", "this landform needs an `area`, such as `{ at = [0, 0], radius = 20 }`"));
        }
        if spec.slope != 0.0 && spec.kind != LandformKind::Level {
            return Err(key.error("slope", "only a `level` has a slope; leave it out"));
        }
        let blend = key.length("blend", spec.blend.unwrap_or(50.0), [0.1, 50_000.0])?;
        let wavelength = spec.wavelength.unwrap_or(if is_noise { 100.0 } else { blend });
        Ok(Landform {
            kind: spec.kind,
            area: spec.area.as_ref().map(|area| key.outline("area", area)).transpose()?,
            height: key.length("height", spec.height, [-10_000.0, 10_000.0])?,
            blend,
            wavelength: key.length("wavelength", wavelength, [0.1, 50_000.0])?,
            octaves: key.within("octaves", spec.octaves.unwrap_or(4).into(), [1.0, 8.0], "")? as u32,
            crags: key.within("crags", spec.crags, [0.0, 1.0], "")?,
            gradient: gradient(key.rise("slope", spec.slope, 60.0)?, spec.area.as_ref().map_or(0.0, |a| a.heading)),
            noise: Noise::new(&mut self.random(&key.purpose(&spec.name))),
        })
    }

    fn backdrop(&self, half: DVec2, default_height: f64) -> Result<Backdrop> {
        let (spec, key) = (&self.spec.backdrop, self.root.child("backdrop"));
        Ok(Backdrop {
            half,
            height: key.length("height", spec.height.unwrap_or(default_height), [0.0, 5000.0])?,
            wavelength: key.length("wavelength", spec.wavelength.unwrap_or(1700.0), [200.0, 20_000.0])?,
            is_rounded: self.spec.body == Body::Moon,
            noise: Noise::new(&mut self.random("backdrop")),
        })
    }

    /// Carries a user's grid on outward: the farther out, the longer the stretch of its edge that is averaged.
    /// `hills` is the height of rounded ones, in place of peaks.
    pub(super) fn surround(&mut self, near: Grid, center: DVec2, hills: Option<f64>) -> Result<Base> {
        let half = near.half();
        let mut backdrop = self.backdrop(half, hills.unwrap_or(250.0))?;
        backdrop.is_rounded |= hills.is_some() && self.spec.backdrop.height.is_none();
        let cell = (half.max_element() + SURROUNDINGS) / 110.0;
        let ring: [DVec2; 8] = std::array::from_fn(|i| toward(0.3 + std::f64::consts::TAU * i as f64 / 8.0));
        let height = |p: DVec2| {
            let edge = p.clamp(-half, half);
            let radius = p.distance(edge).min(half.max_element());
            let around = |&direction: &DVec2| near.heights[near.index((edge + direction * radius).clamp(-half, half))];
            ring.iter().map(|direction| f64::from(around(direction))).sum::<f64>() / 8.0 + backdrop.at(p)
        };
        let far = Grid::from_fn(half + SURROUNDINGS, cell, height);
        Ok(self.land(near, far, center, half, cell))
    }

    fn land(&mut self, near: Grid, far: Grid, center: DVec2, half: DVec2, band: f64) -> Base {
        let (low, high) = near.range();
        self.world.kind = GroundKind::Field;
        self.world.bounds =
            Some(Bounds { min: (center - half).extend(low).into(), max: (center + half).extend(high).into() });
        Base::Land { near, far, center, half, band }
    }
}
