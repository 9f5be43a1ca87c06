//! The user's own ground, as `import` hands it over: meters, x east, y north, z up.

use glam::{DVec2, DVec3};
use skidpad_road::Layout;

/// The most cells that a height grid may have.
pub const MAX_GRID_CELLS: usize = 64_000_000;
/// The most triangles that a mesh may have.
pub const MAX_TRIANGLES: usize = 4_000_000;

/// Ground that was read from a file.
#[derive(Clone, Debug)]
pub enum Survey {
    Grid(HeightGrid),
    Mesh(TriangleMesh),
}

/// Heights on a regular grid. The world puts the grid's center at x = y = 0 and keeps the heights as they are.
#[derive(Clone, Debug)]
pub struct HeightGrid {
    pub columns: usize,
    pub rows: usize,
    /// Spacing along x and along y, m.
    pub cell: [f64; 2],
    /// Row by row, m. Row 0 is the northern one and column 0 the western one. NaN marks a void.
    pub heights: Vec<f32>,
}

impl HeightGrid {
    /// Gives each void a height from its neighbors. False if there is nothing to go by.
    pub fn fill_voids(&mut self) -> bool {
        let has_height = self.heights.iter().any(|height| !height.is_nan());
        if has_height {
            crate::build::survey::fill_voids(&mut self.heights, self.columns, self.rows);
        }
        has_height
    }
}

/// Triangles of any winding. The world keeps their coordinates, unless they lie more than 10 km from the origin.
#[derive(Clone, Debug, Default)]
pub struct TriangleMesh {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub materials: Vec<Material>,
    /// For each triangle, an index into `materials`; any other value means none. May be empty.
    pub material_of: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Material {
    /// A name such as "Road" or "grass.001" picks the surface.
    pub name: String,
    /// sRGB.
    pub color: Option<[u8; 3]>,
}

/// Roads and what stands by them, from a map file or from a world's own keys. The world keeps its coordinates.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub layout: Layout,
    pub buildings: Vec<Footprint>,
    pub trees: Vec<DVec2>,
    /// Later ones lie over earlier ones.
    pub plots: Vec<Plot>,
    /// Whom the page must credit.
    pub credit: Option<String>,
    /// The WGS84 latitude and longitude of x = y = 0, degrees.
    pub origin: Option<[f64; 2]>,
}

/// A building with upright walls.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// Counterclockwise, without the first point again.
    pub outline: Vec<DVec2>,
    /// Clockwise.
    pub courtyards: Vec<Vec<DVec2>>,
    /// Where its walls begin and end, above the ground, m.
    pub heights: [f64; 2],
    pub kind: FootprintKind,
    /// sRGB.
    pub color: Option<[u8; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FootprintKind {
    /// With a pitched roof.
    House,
    /// Apartments, with shops below.
    #[default]
    Block,
    Office,
    /// Few windows or none.
    Shed,
    /// A church, a station, a town hall.
    Monument,
}

/// A piece of land with one use.
#[derive(Clone, Debug)]
pub struct Plot {
    /// Counterclockwise, without the first point again.
    pub outline: Vec<DVec2>,
    pub kind: PlotKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotKind {
    Paved,
    Park,
    Wood,
    Field,
    Water,
}
