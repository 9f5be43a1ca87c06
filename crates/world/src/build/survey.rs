//! Checks and repairs the ground that was read from a user's file.

use glam::{DVec2, DVec3};
use skidpad_spec::{Result, suggest};

use super::Builder;
use super::key::Key;
use crate::bvh::Bvh;
use crate::cover::Region;
use crate::ground::Base;
use crate::ground::grid::Grid;
use crate::ground::mesh::{Mesh, Triangle};
use crate::noise::Noise;
use crate::{Body, Bounds, GroundKind, HeightGrid, MAX_GRID_CELLS, MAX_TRIANGLES, SurfaceId, TriangleMesh};

/// No ground is wider, m.
const WIDEST: f64 = 2e6;
/// The floor lies this far under a mesh, so that a tire on the mesh does not touch it too, m.
const FLOOR_GAP: f64 = 0.1;

impl Builder<'_> {
    pub(super) fn read_grid(&mut self, key: &Key, grid: HeightGrid) -> Result<Grid> {
        let HeightGrid { columns, rows, cell, mut heights } = grid;
        let error = |message: String| Err(key.error("file", message));
        if columns < 2 || rows < 2 || columns.checked_mul(rows) != Some(heights.len()) {
            return error(format!(
                "the grid is {columns} by {rows} with {} heights; it needs at least 2 by 2, all given",
                heights.len()
            ));
        }
        if heights.len() > MAX_GRID_CELLS {
            return error(format!("the grid has over {MAX_GRID_CELLS} cells; crop it or resample it"));
        }
        let size = DVec2::from(cell) * DVec2::new(columns as f64, rows as f64);
        if !(cell.iter().all(|&side| side >= 0.001) && size.max_element() <= WIDEST) {
            let limits = "cells must be at least 1 mm and the whole at most 2000 km; check the file's units";
            return error(format!("the grid's cells are {} by {} m; {limits}", cell[0], cell[1]));
        }
        for row in 0..rows / 2 {
            let (north, south) = heights.split_at_mut((rows - 1 - row) * columns);
            north[row * columns..][..columns].swap_with_slice(&mut south[..columns]);
        }
        // No known ground is 30 km from its datum, so such a height is a no-data value that was not declared.
        heights.iter_mut().filter(|z| z.abs() > 30_000.0).for_each(|z| *z = f32::NAN);
        match heights.iter().filter(|z| z.is_nan()).count() {
            0 => {}
            voids if voids == heights.len() => return error("every cell is a void; export an area with data".into()),
            voids => {
                self.voids = heights.iter().map(|z| z.is_nan()).collect();
                fill_voids(&mut heights, columns, rows);
                self.world
                    .warn(format!("{voids} cells have no height; they were filled smoothly from their neighbors"));
            }
        }
        if self.spec.surface.is_none() && self.spec.body == Body::Earth {
            self.cover_slopes();
        }
        Ok(Grid::new(columns, rows, cell.into(), heights))
    }

    /// Bare earth and then rock where grass would not hold.
    fn cover_slopes(&mut self) {
        for (surface, rise) in [(SurfaceId::DIRT, 0.55), (SurfaceId::ROCK, 0.75)] {
            let (slopes, noise) = ([rise, f64::INFINITY], Noise::new(&mut self.random("slopes")));
            let region = Region { surface, area: None, heights: Region::ANY, slopes, ragged: 1.5, noise };
            self.world.cover.regions.push(region);
        }
    }

    pub(super) fn read_mesh(&mut self, key: &Key, mesh: TriangleMesh) -> Result<Base> {
        let TriangleMesh { mut positions, triangles: indices, materials, material_of } = mesh;
        if indices.len() > MAX_TRIANGLES {
            return Err(key.error("file", format!("the mesh has over {MAX_TRIANGLES} triangles; decimate it")));
        }
        for (name, surface) in &self.spec.ground.materials {
            self.surface(&key.child("materials"), name, surface)?;
            if !materials.iter().any(|material| material.name == *name) {
                let remedy = suggest(name, materials.iter().map(|material| &material.name));
                return Err(key.child("materials").error(name, format!("the mesh has no such material; {remedy}")));
            }
        }
        let looks: Vec<_> = materials.iter().map(|m| (self.surface_of_material(&m.name), m.color)).collect();
        let (mut triangles, mut min, mut max) = (Vec::with_capacity(indices.len()), DVec3::MAX, DVec3::MIN);
        for (index, corners) in indices.into_iter().enumerate() {
            let corner = |corner: u32| positions.get(corner as usize).copied().filter(|p| p.is_finite());
            let [Some(a), Some(b), Some(c)] = corners.map(corner) else {
                let message = format!("triangle {} has a missing or non-finite corner; export it again", index + 1);
                return Err(key.error("file", message));
            };
            if (b - a).cross(c - a).length_squared() > 1e-20 {
                (min, max) = (min.min(a).min(b).min(c), max.max(a).max(b).max(c));
                let look = material_of.get(index).and_then(|&material| looks.get(material as usize));
                let (surface, color) = look.copied().unwrap_or((self.world.cover.base, None));
                triangles.push(Triangle { corners, surface, color });
            }
        }
        if triangles.is_empty() {
            return Err(key.error("file", "the mesh has no triangle with any area; export its faces too"));
        }
        if (max - min).max_element() > WIDEST || min.z.abs().max(max.z.abs()) > 1e5 {
            return Err(key.error("file", "the mesh is over 2000 km wide or 100 km high; set `ground.scale`"));
        }
        let center = min.midpoint(max).with_z(0.0).round();
        if center.length() > 10_000.0 {
            positions.iter_mut().for_each(|p| *p -= center);
            (min, max) = (min - center, max - center);
            self.world.warn(format!("the mesh was moved so that its point [{}, {}] is the origin", center.x, center.y));
        }
        let mut mesh = Mesh { positions, triangles, tree: Bvh::default() };
        mesh.tree = Bvh::new((0..mesh.triangles.len() as u32).map(|index| mesh.shape(index).bounds()));
        (self.world.kind, self.world.mesh) = (GroundKind::Mesh, mesh.into());
        self.world.bounds = Some(Bounds { min: min.into(), max: max.into() });
        Ok(Base::Plane { height: min.z - FLOOR_GAP, rise: 0.0 })
    }

    /// By the file's table; or else, unless it gives one `surface` for all, by a word of the material's name.
    fn surface_of_material(&self, material: &str) -> SurfaceId {
        let lowercase = material.to_lowercase();
        let guess = |word| match word {
            "road" | "street" | "tarmac" | "concrete" | "cement" | "pavement" => "asphalt",
            "stone" | "cliff" => "rock",
            "soil" | "earth" => "dirt",
            other => other,
        };
        let guesses = lowercase.split(|c: char| !c.is_alphabetic()).map(guess).filter(|_| self.spec.surface.is_none());
        let mut names = self.spec.ground.materials.get(material).map(String::as_str).into_iter().chain(guesses);
        let known = names.find_map(|name| self.world.surfaces.iter().position(|surface| surface.name == name));
        known.map_or(self.world.cover.base, |index| SurfaceId(index as u8))
    }
}

/// Spans each void with a membrane: first from a grid of half the size, filled likewise, and then by relaxation.
pub(crate) fn fill_voids(heights: &mut [f32], columns: usize, rows: usize) {
    let voids: Vec<u32> = (0..).zip(heights.iter()).filter(|(_, z)| z.is_nan()).map(|(index, _)| index).collect();
    if voids.is_empty() {
        return;
    }
    let (half_columns, half_rows) = (columns.div_ceil(2), rows.div_ceil(2));
    let at = |column: usize, row: usize| row.min(rows - 1) * columns + column.min(columns - 1);
    let mean = |index: usize| {
        let (column, row) = (2 * (index % half_columns), 2 * (index / half_columns));
        let four = [at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)];
        let known = four.into_iter().map(|index| heights[index]).filter(|z| !z.is_nan());
        known.clone().sum::<f32>() / known.count() as f32
    };
    let mut coarse: Vec<f32> = (0..half_columns * half_rows).map(mean).collect();
    fill_voids(&mut coarse, half_columns, half_rows);
    let cells = || voids.iter().map(|&index| (index as usize % columns, index as usize / columns));
    for (column, row) in cells() {
        heights[at(column, row)] = coarse[row / 2 * half_columns + column / 2];
    }
    for _ in 0..(4_000_000 / voids.len()).clamp(3, 40) {
        for (column, row) in cells() {
            let (left, below) = (column.saturating_sub(1), row.saturating_sub(1));
            let around = [at(left, row), at(column + 1, row), at(column, below), at(column, row + 1)];
            heights[at(column, row)] = around.map(|index| 0.25 * heights[index]).iter().sum();
        }
    }
}
