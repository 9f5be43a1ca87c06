//! What there is to draw. Everything here is taken from the very shapes that are hit.
//!
//! Positions are world coordinates in meters, headings are radians counterclockwise from +x, rotations are xyzw
//! quaternions and colors are sRGB.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Body;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Scenery {
    pub ground: GroundKind,
    /// The angle at which a plane rises toward +x, rad.
    pub slope: f64,
    /// Index into `surfaces` of the surface that lies wherever nothing else does.
    pub surface: u8,
    /// The ridable area and the heights within it. An endless plane has none.
    pub bounds: Option<Bounds>,
    /// How far from the camera there is ground worth drawing, m.
    pub view_distance: f64,
    /// The level of the tiles from which to start splitting.
    pub top_level: u32,
    /// Side of a tile of level 0, m. Each level doubles it.
    pub tile_size: f64,
    /// How many pieces `World::mesh_chunk` has.
    pub mesh_chunks: u32,
    pub start: [f64; 3],
    pub body: Body,
    /// Unit vector toward the sun at time 0.
    pub sun: [f64; 3],
    pub season: Season,
    /// By surface id.
    pub surfaces: Vec<SurfaceLook>,
    pub trails: Vec<TrailLook>,
    pub water: Vec<WaterLook>,
    pub trees: Vec<TreeLook>,
    pub rocks: Vec<RockLook>,
    pub rock_shapes: Vec<RockShape>,
    pub buildings: Vec<BuildingLook>,
    pub solids: Vec<SolidLook>,
    pub barriers: Vec<BarrierLook>,
    /// From the lowest layer up. Empty unless the world has sharp edges; its trails' lines are then among `markings`.
    pub paving: Vec<PavingLook>,
    pub markings: Vec<MarkingLook>,
    pub letterings: Vec<Lettering>,
    pub credit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GroundKind {
    Plane,
    Field,
    /// Drawn from `mesh_chunk`; its tiles are a level floor just below the mesh.
    Mesh,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    #[default]
    Summer,
    /// Snow lies on the ground, roofs, rocks and spruces, and birches are bare.
    Winter,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SurfaceLook {
    pub name: String,
    pub color: [u8; 3],
    pub grain: Grain,
    /// How much dust a tire raises, 0 to 1.
    pub dust: f64,
    /// How much it mirrors the sky as paving, 0 to 1.
    pub gloss: f64,
}

/// What a surface looks like from close by. `TileMesh::grain` has one weight for each, in this order.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grain {
    Plants,
    Loose,
    Hard,
    Snow,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrailLook {
    pub name: String,
    pub surface: u8,
    pub width: f64,
    /// Whether it has painted lines.
    pub markings: bool,
    /// The center line. A loop ends on its first point.
    pub points: Vec<[f64; 3]>,
}

/// A surface with a sharp edge.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PavingLook {
    pub surface: u8,
    /// A center line; or, if `width` is 0, an outline.
    pub points: Vec<[f64; 2]>,
    pub width: f64,
    /// How cracked it looks: 0 up to roughness class A, and 1 from class E.
    pub wear: f64,
}

/// Paint on the ground.
#[derive(Clone, Debug, Serialize, TS)]
pub struct MarkingLook {
    /// A center line, which for a loop ends on its first point; or, if `width` is 0, an outline.
    pub points: Vec<[f64; 2]>,
    pub width: f64,
    pub color: [u8; 3],
    /// The length of a dash and of a gap; both are 0 for a solid line.
    pub dashes: [f64; 2],
    /// The color of the gaps, if they are painted.
    pub between: Option<[u8; 3]>,
}

impl MarkingLook {
    pub(crate) const WHITE: [u8; 3] = [0xee, 0xec, 0xe6];
}

/// A text on a sign's face, or painted on the ground.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Lettering {
    pub text: String,
    /// Its middle.
    pub position: [f64; 3],
    /// In which its readers travel.
    pub heading: f64,
    /// Width and height, margins included.
    pub size: [f64; 2],
    pub color: [u8; 3],
    /// The color of its upright board, which is among the solids; none on the ground.
    pub board: Option<[u8; 3]>,
}

/// One straight piece, solid up to `height` above the line on the ground between its ends.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BarrierLook {
    pub kind: BarrierKind,
    pub from: [f64; 3],
    pub to: [f64; 3],
    pub thickness: f64,
    pub height: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BarrierKind {
    #[default]
    Rail,
    Tires,
}

/// A level sheet. Its outline runs under the shore, so the ground draws the waterline.
#[derive(Clone, Debug, Serialize, TS)]
pub struct WaterLook {
    pub level: f64,
    pub outline: Vec<[f64; 2]>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    #[default]
    Birch,
    Spruce,
    /// The broad tree of streets and parks.
    Linden,
}

/// Only the trunk is solid: upright, of `radius`, from the ground to 70 % of `height`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TreeLook {
    pub species: Species,
    /// The foot of the trunk.
    pub position: [f64; 3],
    pub height: f32,
    pub radius: f32,
    /// The crown's greatest radius, as its baked shadow has it.
    pub crown: f32,
}

/// `position + rotation * (scale * vertex)` for the vertices of `rock_shapes[shape]`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RockLook {
    pub shape: u8,
    pub position: [f64; 3],
    pub rotation: [f32; 4],
    pub scale: f32,
}

/// A convex hull with a radius of about 1. Triangles are counterclockwise from outside.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RockShape {
    pub vertices: Vec<[f64; 3]>,
    pub triangles: Vec<[u8; 3]>,
}

/// A solid box under a solid gable roof whose ridge runs along the heading. The door is in the left (+y) wall.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BuildingLook {
    pub name: String,
    pub style: BuildingStyle,
    /// The middle of the floor.
    pub position: [f64; 3],
    pub heading: f64,
    /// Length along the heading, width, and height of the walls.
    pub size: [f64; 3],
    /// From the top of the walls to the ridge.
    pub roof_height: f64,
    /// How far the walls go on below the floor, to meet sloping ground.
    pub foundation: f64,
    pub color: [u8; 3],
    pub roof_color: [u8; 3],
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BuildingStyle {
    #[default]
    House,
    /// A row of wide doors in the left wall.
    Garage,
    /// Its top floor is all windows.
    Tower,
}

/// A plain shape that fills a box of `size` centered on `position`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SolidLook {
    pub shape: SolidShape,
    pub position: [f64; 3],
    pub rotation: [f64; 4],
    pub size: [f64; 3],
    pub color: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SolidShape {
    Box,
    /// A wedge that rises from the box's bottom edge at -x to its top edge at +x.
    Ramp,
    Sphere,
}

/// The square from `x * side` to `(x + 1) * side`, and likewise in y, where `side = tile_size * 2^level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TileId {
    pub level: u32,
    pub x: i32,
    pub y: i32,
}

/// How finely to sample a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TileDetail {
    /// Cells along a side, 1 to 128.
    pub cells: u32,
    /// Texels along a side of the maps, up to 256; 0 for no maps.
    pub texels: u32,
    /// Whether trees, rocks and buildings cast baked shadows, as the ground always does.
    pub prop_shadows: bool,
}

/// A piece of ground. A tile is a grid of `(cells + 1)²` vertices, row by row from the south-west, without indices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileMesh {
    /// Positions are relative to this point; for a tile it is the ground at the south-west corner.
    pub origin: [f64; 3],
    /// Three for each vertex.
    pub positions: Vec<f32>,
    /// Three for each vertex.
    pub normals: Vec<f32>,
    /// Four for each vertex: the unlit color, and how much of the sun is seen.
    pub colors: Vec<u8>,
    /// Four for each vertex: the weight of each `Grain`.
    pub grain: Vec<u8>,
    /// Three for each triangle of a mesh chunk.
    pub indices: Vec<u32>,
    /// Corners of a box around `positions`.
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// The greatest height between the ground and the middle of a cell's diagonals, m.
    pub error: f32,
    /// Side of the maps. Row 0 is the southern one, and the outer texels are centered on the tile's edges.
    pub texels: u32,
    /// As `colors`, for each texel.
    pub color_map: Vec<u8>,
    /// As `grain`, for each texel.
    pub grain_map: Vec<u8>,
}
