//! Triangle meshes, brought to meters with z up.

mod assembly;
pub(crate) mod gltf;
pub(crate) mod obj;
pub(crate) mod stl;

use glam::DVec3;
use skidpad_spec::Result;
use skidpad_world::{MAX_TRIANGLES, Survey, TriangleMesh, Up};

use crate::source::{Checked, Source};
pub use assembly::{Assembly, Node};

pub(crate) const FORMATS: &str = "Skidpad reads models from glTF (.gltf, .glb), OBJ and STL; export it as one of those";
/// Triangles that share no vertices have three each.
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
/// Map coordinates reach 10,000 km, m.
const FARTHEST: f64 = 1e8;

/// Turns a mesh from its file's axes to z up and scales it. Also returns the axis that was up.
pub(crate) fn stand_up(
    Assembly { mut mesh, up: customary, .. }: Assembly,
    stated: Option<Up>,
    scale: f64,
    source: &mut Source,
) -> Result<(Survey, Up)> {
    if let Some(point) =
        mesh.positions.iter().find(|point| !(**point * scale).abs().cmplt(DVec3::splat(FARTHEST)).all())
    {
        return Err(source.error(format!("a vertex lies at {point:?}, which no ground reaches; repair the model")));
    }
    let up = stated.unwrap_or_else(|| guess_up(&mesh, customary, source));
    for point in &mut mesh.positions {
        *point = scale * if up == Up::Y { DVec3::new(point.x, -point.z, point.y) } else { *point };
    }
    Ok((Survey::Mesh(mesh), up))
}

/// Ground shows most of its area to the sky. Where walls make that unclear, ground is still wider than it is tall.
fn guess_up(mesh: &TriangleMesh, customary: Option<Up>, source: &mut Source) -> Up {
    let (mut area, mut low, mut high) = (DVec3::ZERO, DVec3::INFINITY, DVec3::NEG_INFINITY);
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        area += (b - a).cross(c - a).abs();
        (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
    }
    let size = high - low;
    let (for_y, for_z) = (area.y * size.z, area.z * size.y);
    let up = match customary {
        Some(Up::Y) if for_z <= 9.0 * for_y => return Up::Y,
        _ if for_y > for_z => Up::Y,
        _ => Up::Z,
    };
    let (taken, other) = if up == Up::Y { ('y', 'z') } else { ('z', 'y') };
    source.warn(format!("took {taken} to be up, from the mesh's shape; if not, set `world.ground.up={other}`"));
    up
}

fn check_size(vertices: usize, triangles: usize) -> Checked<()> {
    if vertices > MAX_VERTICES || triangles > MAX_TRIANGLES {
        return Err(format!(
            "the mesh exceeds the limit of {MAX_TRIANGLES} triangles and {MAX_VERTICES} vertices; \
             crop it, or thin it as with Blender's Decimate modifier"
        ));
    }
    Ok(())
}

/// Both formats give colors in linear light, 0 to 1.
fn srgb(linear: [f64; 3]) -> [u8; 3] {
    linear.map(|value| {
        let encoded = if value <= 0.003_130_8 { 12.92 * value } else { 1.055 * libm::pow(value, 1.0 / 2.4) - 0.055 };
        (255.0 * encoded).round() as u8
    })
}
