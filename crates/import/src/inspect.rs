//! What `skidpad check` says about a terrain file.

use glam::DVec3;
use serde::Serialize;
use skidpad_spec::{Files, Result};
use skidpad_world::{HeightGrid, Survey, TriangleMesh, Up};

use crate::read_terrain;

#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    #[serde(flatten)]
    pub facts: Facts,
    /// What was assumed about the file.
    pub warnings: Vec<String>,
}

/// Lengths are in meters, x east, y north, z up.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Facts {
    Elevation {
        columns: usize,
        rows: usize,
        min: f64,
        max: f64,
        mean: f64,
        /// West to east and south to north, over the cells' outer edges.
        width: f64,
        depth: f64,
        cell: [f64; 2],
        voids: usize,
        /// Row and column of the first highest cell, from 0 at the north-west corner.
        peak: [usize; 2],
    },
    Mesh {
        triangles: usize,
        vertices: usize,
        /// The file's axis that points up: `y` or `z`.
        up: char,
        /// The lowest and the highest corner of the box around it.
        bounds: [[f64; 3]; 2],
        materials: Vec<String>,
    },
}

pub fn inspect(name: &str, files: &Files) -> Result<Inspection> {
    let terrain = read_terrain(name, files, None, 1.0)?;
    let mut warnings = terrain.warnings;
    let facts = match terrain.survey {
        Survey::Grid(grid) => grid_facts(&grid),
        Survey::Mesh(mesh) => mesh_facts(&mesh, terrain.up),
    };
    if let Facts::Elevation { voids: voids @ 1.., .. } = facts {
        warnings.push(format!("{voids} cells have no height; they are filled from their neighbors"));
    }
    Ok(Inspection { facts, warnings })
}

fn grid_facts(grid: &HeightGrid) -> Facts {
    let (mut min, mut max, mut sum, mut count, mut peak) = (f64::INFINITY, f64::NEG_INFINITY, 0.0, 0, 0);
    for (index, &height) in grid.heights.iter().enumerate().filter(|(_, height)| !height.is_nan()) {
        let height = f64::from(height);
        if height > max {
            (max, peak) = (height, index);
        }
        (min, sum, count) = (min.min(height), sum + height, count + 1);
    }
    Facts::Elevation {
        columns: grid.columns,
        rows: grid.rows,
        min,
        max,
        mean: sum / count as f64,
        width: grid.cell[0] * grid.columns as f64,
        depth: grid.cell[1] * grid.rows as f64,
        cell: grid.cell,
        voids: grid.heights.len() - count,
        peak: [peak / grid.columns, peak % grid.columns],
    }
}

fn mesh_facts(mesh: &TriangleMesh, up: Up) -> Facts {
    let points = || mesh.positions.iter().copied();
    let bounds = [points().fold(DVec3::INFINITY, DVec3::min), points().fold(DVec3::NEG_INFINITY, DVec3::max)];
    Facts::Mesh {
        triangles: mesh.triangles.len(),
        vertices: mesh.positions.len(),
        up: if up == Up::Y { 'y' } else { 'z' },
        bounds: bounds.map(Into::into),
        materials: mesh
            .materials
            .iter()
            .map(|material| material.name.clone())
            .filter(|name| !name.is_empty())
            .collect(),
    }
}
