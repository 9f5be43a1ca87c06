//! Finds the meshes that a URDF file names, with no ROS to ask where a package is.

use super::robot::{Form, Robot};
use super::xml;
use crate::keys::listed;
use skidpad_import::is_mesh;
use skidpad_spec::Files;

/// How many folders above the URDF file are searched.
const LEVELS: usize = 3;

/// Where a mesh may be, from the URDF file's folder, the likeliest first. Only meshes' names come out, since every
/// file that a run reads goes into its recording.
fn places(written: &str) -> Vec<String> {
    let path = written.replace('\\', "/").replace("%20", " ");
    let path = path.split_once("://").map_or(&*path, |(_, rest)| rest);
    let steps = Vec::from_iter(path.split('/').filter(|step| !step.is_empty() && *step != "."));
    let is_plain = !written.contains(':') && !path.starts_with("//") || written.starts_with("file:///");
    let mut places = Vec::from_iter(is_plain.then(|| path.to_owned()));
    let first = steps.iter().rposition(|step| *step == ".." || step.contains([':', '$'])).map_or(0, |step| step + 1);
    for tail in (first.max(steps.len().saturating_sub(8))..steps.len()).map(|step| steps[step..].join("/")) {
        places.extend((0..=if tail.contains('/') { LEVELS } else { 0 }).map(|level| "../".repeat(level) + &tail));
    }
    if is_mesh(path) {
        return places;
    }
    // One that has been converted may lie beside it.
    let stems = places.iter().filter_map(|place| Some(place.rsplit_once('.')?.0));
    stems.flat_map(|stem| ["glb", "obj", "stl"].map(|ending| format!("{stem}.{ending}"))).collect()
}

/// For each mesh of the URDF file `name`, the files that may be it. A host adds the first that exists.
pub fn wanted(files: &Files, name: &str) -> Vec<Vec<String>> {
    let written = xml::read(files, name, |robot| {
        let meshes = robot.below().filter(|it| it.tag() == "mesh").take(4000);
        Ok(Vec::from_iter(meshes.filter_map(|mesh| mesh.attribute("filename").map(str::to_owned))))
    });
    let beside = |path: &String| places(path).iter().map(|place| Files::beside(Some(name), place)).collect();
    written.unwrap_or_default().iter().map(beside).collect()
}

/// Gives each mesh its file, and drops those that have none.
pub fn find_meshes(robot: &mut Robot, files: &Files, name: &str, notes: &mut Vec<String>) {
    let (mut missing, mut foreign) = (Vec::new(), Vec::new());
    for link in &mut robot.links {
        for shapes in [&mut link.visuals, &mut link.collisions] {
            shapes.retain_mut(|shape| {
                let Form::Mesh { path, file, .. } = &mut shape.form else { return true };
                let found = places(path).into_iter().find(|place| files.get(&Files::beside(Some(name), place)).is_ok());
                let Some(found) = found else {
                    let last = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
                    let list = if is_mesh(path) { &mut missing } else { &mut foreign };
                    list.extend((!list.contains(&last)).then_some(last));
                    (link.has_lost_mesh, link.lost_color) = (true, link.lost_color.or(shape.color));
                    return false;
                };
                (*file, *path) = (Files::beside(Some(name), &found), found);
                // As in RViz, a mesh's own colors come before its link's.
                let has_colors = || {
                    skidpad_import::companions(file, files.get(file).unwrap_or_default())
                        .iter()
                        .any(|it| files.get(it).is_ok())
                };
                shape.color = shape.color.filter(|_| !is_gltf(file) && !has_colors());
                true
            });
        }
    }
    if !missing.is_empty() {
        notes.push(format!(
            "did not find {}, so other shapes stand in; keep the URDF file in its package, or drop them on the page with it",
            listed(&missing)
        ));
    }
    if !foreign.is_empty() {
        notes.push(format!(
            "COLLADA and other such meshes are not read, so other shapes stand in for {}; save each beside it as .glb, .obj or .stl",
            listed(&foreign)
        ));
    }
}

pub fn is_gltf(name: &str) -> bool {
    [".glb", ".gltf"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending))
}
