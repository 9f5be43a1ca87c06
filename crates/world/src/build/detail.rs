//! Lays roughness, bumps and craters on the graded ground.

use glam::Vec3Swizzles;
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use crate::area::{Area, toward};
use crate::ground::detail::{Bump, Detail, Plateau, Row};
use crate::ground::roughness::Roughness;
use crate::spec::{BumpSpec, RoughnessSpec};
use crate::{GroundKind, MarkingLook};

/// Roughness fades over this distance outside its area, m.
const BLEND: f64 = 4.0;

impl Builder<'_> {
    /// Refuses what can only be part of the smooth ground, or be drawn on it.
    pub(super) fn needs_field(&self, key: &Key, field: &str) -> Result<()> {
        match self.world.kind {
            GroundKind::Mesh => Err(key.error(field, "a mesh is ridden and drawn as it is; leave this out")),
            _ => Ok(()),
        }
    }

    pub(super) fn roughen(&mut self, key: &Key, area: &Area, roughness: Option<RoughnessSpec>) -> Result<()> {
        if let Some(RoughnessSpec(density)) = roughness {
            self.needs_field(key, "roughness")?;
            self.detail.patches.push(Plateau { area: area.clone(), blend: BLEND, value: density.sqrt() });
        }
        Ok(())
    }

    /// Comes after all grading, which must not level it or follow it.
    pub(super) fn add_detail(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("bump", &self.spec.bump, 500)? {
            self.add_bumps(&key, spec)?;
        }
        self.add_craters()?;
        if self.spec.roughness.0 > 0.0 {
            self.needs_field(&self.root, "roughness")?;
        }
        let mut detail = std::mem::take(&mut self.detail);
        detail.scale = self.spec.roughness.0.sqrt();
        if detail.scale > 0.0 || detail.patches.iter().any(|patch| patch.value > 0.0) {
            detail.roughness = Some(Roughness::new(&mut self.random("roughness")));
        }
        if !detail.is_empty() {
            let points = self.world.cover.trails.iter_mut().flat_map(|trail| &mut trail.points);
            points.for_each(|point| point.z += detail.sample(point.xy()).height);
            self.world.field.detail = detail;
        }
        Ok(())
    }

    fn add_bumps(&mut self, key: &Key, spec: &BumpSpec) -> Result<()> {
        const STRIPE: f64 = 0.5;
        self.needs_field(key, "")?;
        let length = key.length("size", spec.size.x, [0.05, 500.0])?;
        let width = key.length("size", spec.size.y, [0.05, 500.0])?;
        if spec.size.z.abs() > (0.5 * length).min(10.0) {
            let message = "a bump is at most half as high as it is long, and 10 m; for a steeper one, use a `[[box]]`";
            return Err(key.error("size", message));
        }
        let spacing = key.length("spacing", spec.spacing.unwrap_or(length), [length, 2000.0])?;
        let count = key.copies(spec.count, (2000.0 / spacing).min(1000.0) as u32)?;
        let (at, forward) = (key.point("at", spec.at)?, toward(spec.heading));
        let start = at - forward * 0.5 * length;
        let bump = Bump::Row(Row { start, forward, length, width, height: spec.size.z, spacing, count: count.into() });
        let (min, max) = bump.bounds();
        self.spend(key, 1000.0 * ((max - min) / Detail::BUCKET + 1.0).element_product())?;
        self.detail.add(bump);
        let Some(color) = spec.color else { return Ok(()) };
        for middle in (0..count).map(|index| at + forward * spacing * f64::from(index)) {
            let points = [-0.5, 0.5].map(|side| (middle + forward.perp() * side * width).into()).into();
            let (dashes, between) = ([STRIPE; 2], Some([0x2e, 0x2d, 0x33]));
            self.paint(key, MarkingLook { points, width: length, color: color.0, dashes, between })?;
        }
        Ok(())
    }
}
