//! What `skidpad check` says about a terrain file or a map.

use glam::DVec3;
use serde::Serialize;
use skidpad_road::Side;
use skidpad_spec::{Files, Result};
use skidpad_world::{HeightGrid, Survey, TriangleMesh, Up};

use crate::format::Format;
use crate::progress::Loading;
use crate::source::{Source, excerpt};
use crate::{Assembly, MapOptions, is_map, mesh, read_map, read_mesh, read_terrain};

/// The list of a model's nodes stops here.
const MOST_NODES: usize = 500;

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
        nodes: Vec<NodeFacts>,
    },
    /// OpenDRIVE.
    Roads {
        roads: usize,
        junctions: usize,
        /// Of all reference lines.
        length: f64,
        version: Option<String>,
        drive_on: Side,
        /// Groups of lights that show the same.
        signals: usize,
        signs: usize,
        crossings: usize,
        /// The latitude and longitude of x = y = 0, degrees.
        origin: Option<[f64; 2]>,
    },
    /// OpenStreetMap.
    Map {
        nodes: usize,
        ways: usize,
        relations: usize,
        /// Ways and relations with a `building` tag.
        buildings: usize,
        /// From motorways down to service roads, private ones too.
        drivable_ways: usize,
        drivable_length: f64,
        /// Those that were built, with the turning places.
        junctions: usize,
        trees: usize,
        /// Of its streets and buildings.
        width: f64,
        depth: f64,
        drive_on: Side,
        origin: [f64; 2],
        credit: &'static str,
    },
}

/// A named node with all below it, in the file's own units and axes.
#[derive(Clone, Debug, Serialize)]
pub struct NodeFacts {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    pub triangles: usize,
    pub size: [f64; 3],
    /// The middle of its box, or its origin if it has no triangles.
    pub center: [f64; 3],
}

pub fn inspect(name: &str, files: &Files) -> Result<Inspection> {
    if is_map(name, files.get(name)?) {
        let _loading = Loading;
        let chart = read_map(name, files, MapOptions::default())?;
        return Ok(Inspection { facts: chart.facts, warnings: chart.warnings });
    }
    let source = &mut Source { name, bytes: files.get(name)?, files, warnings: Vec::new(), is_lunar: false };
    let (survey, up, nodes) = match Format::of(source)? {
        Format::GeoTiff | Format::EsriAscii => {
            let terrain = read_terrain(name, files, None, 1.0)?;
            source.warnings = terrain.warnings;
            (terrain.survey, terrain.up, Vec::new())
        }
        format => {
            let assembly = read_mesh(format, source)?;
            let nodes = node_facts(&assembly, source);
            let (survey, up) = mesh::stand_up(assembly, None, 1.0, source)?;
            (survey, up, nodes)
        }
    };
    let mut warnings = std::mem::take(&mut source.warnings);
    let facts = match survey {
        Survey::Grid(grid) => grid_facts(&grid),
        Survey::Mesh(mesh) => mesh_facts(&mesh, up, nodes),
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

fn node_facts(assembly: &Assembly, source: &mut Source) -> Vec<NodeFacts> {
    let duplicates = Vec::from_iter(assembly.duplicates().into_iter().take(10).map(excerpt)).join(", ");
    if !duplicates.is_empty() {
        source
            .warn(format!("several nodes are named {duplicates}; ground may have such, but a vehicle's model may not"));
    }
    let named = assembly.nodes.iter().zip(assembly.extents()).filter(|(node, _)| !node.name.is_empty());
    let mut facts = named.map(|(node, (triangles, least, most))| {
        let (least, most) = if triangles > 0 { (least, most) } else { [node.origin.unwrap_or_default(); 2].into() };
        let parent = node.parent.map(|parent| assembly.nodes[parent].name.clone()).filter(|name| !name.is_empty());
        let (size, center) = ((most - least).into(), least.midpoint(most).into());
        NodeFacts { name: node.name.clone(), parent, triangles, size, center }
    });
    let listed = facts.by_ref().take(MOST_NODES).collect();
    if facts.next().is_some() {
        source.warn(format!("only the first {MOST_NODES} nodes are listed"));
    }
    listed
}

fn mesh_facts(mesh: &TriangleMesh, up: Up, nodes: Vec<NodeFacts>) -> Facts {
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
        nodes,
    }
}
