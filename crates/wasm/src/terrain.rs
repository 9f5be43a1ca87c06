//! The landscape, for the worker that meshes it.

mod light;

use crate::{Files, Thrown, from_json, throw, to_json};
use skidpad_world::{TileDetail, TileId, TileMesh, World};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Terrain(World);

#[wasm_bindgen]
impl Terrain {
    /// The world that a `Drive` with the same setup has.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, files: &Files) -> Result<Terrain, Thrown> {
        skidpad_drive::load_world(&from_json(setup)?, &files.0).map(Self).map_err(throw)
    }

    /// The JSON of a `Scenery`.
    pub fn scenery(&self) -> String {
        to_json(&self.0.scenery())
    }

    pub fn tile(&self, level: u32, x: i32, y: i32, cells: u32, texels: u32, prop_shadows: bool) -> Tile {
        self.0.tile(TileId { level, x, y }, TileDetail { cells, texels, prop_shadows }).into()
    }

    pub fn heights(&self, west: f64, south: f64, spacing: f64, count: u32) -> Vec<f32> {
        self.0.heights([west, south], spacing, count)
    }

    /// The JSON of the `TreeLook`s of the forests on a tile.
    pub fn forest(&self, level: u32, x: i32, y: i32) -> String {
        to_json(&self.0.forest(TileId { level, x, y }))
    }

    /// The JSON of a `Streets`.
    pub fn streets(&self, west: f64, south: f64, side: f64, tolerance: f64, is_furnished: bool) -> String {
        to_json(&self.0.streets([west, south], [west + side, south + side], tolerance, is_furnished))
    }

    /// The JSON of a `Blocks`.
    pub fn blocks(&self, west: f64, south: f64, side: f64) -> String {
        to_json(&self.0.blocks([west, south], [west + side, south + side]))
    }

    /// The JSON of a list of texts, or null.
    pub fn street_legends(&self) -> String {
        to_json(&self.0.street_legends())
    }

    pub fn is_by_road(&self, x: f64, y: f64) -> bool {
        self.0.is_by_road([x, y].into())
    }

    pub fn mesh_chunk(&self, index: u32) -> Tile {
        self.0.mesh_chunk(index).into()
    }
}

/// A `skidpad_world::TileMesh`. Reading a field copies it into a new typed array; call `free` when done.
#[wasm_bindgen(getter_with_clone)]
pub struct Tile {
    pub origin: Vec<f64>,
    pub positions: Vec<f32>,
    pub normals: Vec<f32>,
    pub colors: Vec<u8>,
    pub grain: Vec<u8>,
    pub indices: Vec<u32>,
    pub min: Vec<f32>,
    pub max: Vec<f32>,
    pub error: f32,
    pub texels: u32,
    pub color_map: Vec<u8>,
    pub grain_map: Vec<u8>,
}

impl From<TileMesh> for Tile {
    fn from(mesh: TileMesh) -> Self {
        let TileMesh {
            origin,
            positions,
            normals,
            colors,
            grain,
            indices,
            min,
            max,
            error,
            texels,
            color_map,
            grain_map,
        } = mesh;
        let (origin, min, max) = (origin.into(), min.into(), max.into());
        Self { origin, positions, normals, colors, grain, indices, min, max, error, texels, color_map, grain_map }
    }
}
