//! glTF 2.0, as `.gltf` or `.glb`: the default scene's triangles, placed by their nodes.
//! Read here and not by the `gltf` crate, which panics on damaged accessors; in a browser that cannot be caught.

mod data;
mod schema;

use glam::{DMat4, DQuat, DVec3};
use skidpad_spec::Result;
use skidpad_world::{Material, TriangleMesh, Up};

use super::{Assembly, check_size, srgb};
use crate::source::{Checked, Source, excerpt, text};
use data::Data;
use schema::{Node, Primitive, Root};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(crate) fn read(source: &mut Source) -> Result<Assembly> {
    let (json, chunk) = data::split(source)?;
    let root: Root = serde_json::from_str(&text(json)).map_err(|error| {
        let problem = if error.is_eof() { "the file is cut off" } else { "this is not valid glTF 2.0" };
        source.error(format!("{problem} ({error}); download or export it again"))
    })?;
    if !root.asset.version.starts_with("2.") {
        return Err(source.error("this is not glTF 2.0, by its `asset.version`; export it as that"));
    }
    // The other extensions that files require concern only their looks.
    let changes_shape = |name: &&String| name.ends_with("_compression") || name.ends_with("_instancing");
    if let Some(extension) = root.extensions_required.iter().find(changes_shape) {
        let extension = excerpt(extension);
        return Err(source.error(format!("Skidpad does not read {extension}; export the model with that turned off")));
    }

    let data = Data::load(&root, chunk, source)?;
    let damaged = |problem: String| source.error(format!("{problem}; export the model again"));
    let mut assembly = Assembly { up: Some(Up::Y), ..Assembly::default() };
    let placed = placed_meshes(&root, &mut assembly).map_err(damaged)?;
    let primitives =
        || placed.iter().flat_map(|(mesh, place, node)| mesh.primitives.iter().map(move |part| (part, place, *node)));

    // Reused meshes multiply, so a small file can ask for any amount: add it up first.
    let (mut vertices, mut triangles) = (0_usize, 0_usize);
    for (primitive, ..) in primitives() {
        let (more_vertices, more_triangles) = size(&root, primitive).map_err(damaged)?;
        vertices = vertices.saturating_add(more_vertices.max(1));
        triangles = triangles.saturating_add(more_triangles);
        check_size(vertices, triangles).map_err(|message| source.error(message))?;
    }

    assembly.mesh.materials = materials(&root);
    for (primitive, scene_from_mesh, node) in primitives() {
        let first = assembly.mesh.triangles.len();
        append(&mut assembly.mesh, primitive, scene_from_mesh, &data).map_err(damaged)?;
        assembly.assign(node, first);
    }
    Ok(assembly)
}

fn item<'a, T>(list: &'a [T], index: usize, name: &str) -> Checked<&'a T> {
    list.get(index).ok_or_else(|| format!("{name}[{index}] is used but does not exist"))
}

/// The file's materials, and then one for primitives that have none.
fn materials(root: &Root) -> Vec<Material> {
    let named = root.materials.iter().map(|material| {
        let paint = &material.pbr_metallic_roughness;
        // Beside a texture, the color is only a tint.
        let color = paint.base_color_factor.filter(|_| paint.base_color_texture.is_none());
        Material { name: material.name.clone(), color: color.map(|[r, g, b, _]| srgb([r, g, b])) }
    });
    named.chain([Material { name: String::new(), color: None }]).collect()
}

/// Adds the scene's nodes to `assembly`. Returns each use of a mesh, with its `scene_from_mesh` and its node there.
fn placed_meshes<'a>(root: &'a Root, assembly: &mut Assembly) -> Checked<Vec<(&'a schema::Mesh, DMat4, usize)>> {
    if root.nodes.is_empty() {
        return Ok(root.meshes.iter().map(|mesh| (mesh, DMat4::IDENTITY, assembly.add_node(""))).collect());
    }
    let tops = if root.scenes.is_empty() {
        let children: std::collections::BTreeSet<_> = root.nodes.iter().flat_map(|node| &node.children).collect();
        (0..root.nodes.len()).filter(|index| !children.contains(index)).collect()
    } else {
        item(&root.scenes, root.scene, "scenes")?.nodes.clone()
    };
    let mut pending: Vec<_> = tops.into_iter().rev().map(|index| (index, DMat4::IDENTITY, None)).collect();
    let mut seen = vec![false; root.nodes.len()];
    let mut placed = Vec::new();
    while let Some((index, scene_from_parent, parent)) = pending.pop() {
        let node = item(&root.nodes, index, "nodes")?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(format!("nodes[{index}] has two parents or is its own ancestor"));
        }
        let scene_from_node = scene_from_parent * parent_from_node(node);
        let (own, origin) = (assembly.nodes.len(), Some(scene_from_node.w_axis.truncate()));
        assembly.nodes.push(super::Node { name: node.name.clone(), parent, origin, runs: Vec::new() });
        if let Some(mesh) = node.mesh {
            placed.push((item(&root.meshes, mesh, "meshes")?, scene_from_node, own));
        }
        pending.extend(node.children.iter().rev().map(|&child| (child, scene_from_node, Some(own))));
    }
    Ok(placed)
}

fn parent_from_node(node: &Node) -> DMat4 {
    if let Some(matrix) = &node.matrix {
        return DMat4::from_cols_array(matrix);
    }
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |xyzw| DQuat::from_array(xyzw).normalize());
    DMat4::from_scale_rotation_translation(
        node.scale.map_or(DVec3::ONE, DVec3::from),
        rotation,
        node.translation.into(),
    )
}

impl Primitive {
    /// The accessor of its vertices and how they join up, unless it holds only points or lines.
    fn surface(&self) -> Option<(usize, u32)> {
        let mode = self.mode.unwrap_or(TRIANGLES);
        self.attributes.position.filter(|_| (TRIANGLES..=FAN).contains(&mode)).map(|positions| (positions, mode))
    }
}

/// A primitive's vertices and triangles.
fn size(root: &Root, primitive: &Primitive) -> Checked<(usize, usize)> {
    let Some((positions, mode)) = primitive.surface() else { return Ok((0, 0)) };
    let count = |index| item(&root.accessors, index, "accessors").map(|accessor| accessor.count);
    let corners = count(primitive.indices.unwrap_or(positions))?;
    Ok((count(positions)?, if mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) }))
}

fn append(mesh: &mut TriangleMesh, primitive: &Primitive, scene_from_mesh: &DMat4, data: &Data) -> Checked<()> {
    let Some((positions, mode)) = primitive.surface() else { return Ok(()) };
    let first = mesh.positions.len() as u32;
    for point in data.elements::<3>(positions)? {
        let point = scene_from_mesh.transform_point3(point.into());
        if !point.is_finite() {
            return Err(format!("accessors[{positions}] or its node gives a vertex that is not a finite number"));
        }
        mesh.positions.push(point);
    }
    let vertices = first..mesh.positions.len() as u32;
    let corners: Vec<u32> = match primitive.indices {
        None => vertices.collect(),
        Some(indices) => {
            let corners = data.elements(indices)?.into_iter().map(|[index]| first.saturating_add(index as u32));
            let corners: Option<_> = corners.map(|corner| vertices.contains(&corner).then_some(corner)).collect();
            corners.ok_or_else(|| format!("accessors[{indices}] names a vertex that does not exist"))?
        }
    };

    let mirrored = scene_from_mesh.determinant() < 0.0;
    for (index, corner) in corners.windows(3).enumerate().step_by(if mode == TRIANGLES { 3 } else { 1 }) {
        let [a, b, c] = [if mode == FAN { corners[0] } else { corner[0] }, corner[1], corner[2]];
        let reversed = mirrored != (mode == STRIP && index % 2 == 1);
        mesh.triangles.push(if reversed { [a, c, b] } else { [a, b, c] });
    }
    let plain = mesh.materials.len() - 1;
    mesh.material_of.resize(mesh.triangles.len(), primitive.material.map_or(plain, |index| index.min(plain)) as u32);
    Ok(())
}
