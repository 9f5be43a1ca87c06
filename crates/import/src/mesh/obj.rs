//! Wavefront OBJ: vertices, faces, objects or groups, and the materials' diffuse colors.
//! Read here and not by `tobj`, whose errors name no line and which fans concave faces.

use std::borrow::Cow;
use std::collections::BTreeMap;

use earcut::Earcut;
use glam::DVec3;
use skidpad_spec::{Files, Result};
use skidpad_world::{Material, TriangleMesh};

use super::{Assembly, check_size, srgb};
use crate::source::{Checked, Source, excerpt, lines, number, stays_below, text};

const MAX_FACE_CORNERS: usize = 10_000;

#[derive(Default)]
struct Reader {
    mesh: TriangleMesh,
    materials: BTreeMap<String, u32>,
    material: Option<u32>,
    face: Vec<u32>,
    /// Each `o` and each `g`: its name, and the first triangle after it.
    objects: Vec<(String, usize)>,
    groups: Vec<(String, usize)>,
}

/// The material libraries that an OBJ file names.
pub(crate) fn libraries(name: &str, text: &str) -> Vec<String> {
    let named = lines(text).filter_map(|(_, line)| line.strip_prefix("mtllib")).map(str::trim);
    // A line may name several libraries, or one with spaces in its name.
    let references = named.flat_map(|line| line.split_inclusive(".mtl").map(str::trim));
    let references = references.filter(|path| stays_below(path) && path.to_ascii_lowercase().ends_with(".mtl"));
    references.take(100).map(|path| Files::beside(Some(name), path)).collect()
}

pub(crate) fn read(source: &mut Source) -> Result<Assembly> {
    let text = text(source.bytes);
    let mut reader = Reader::default();
    let mut lines = lines(&text);
    let mut last_line = 1;
    while let Some((at, line)) = lines.next() {
        let mut line = Cow::from(line.split('#').next().unwrap_or_default());
        while line.ends_with('\\') {
            line.to_mut().pop();
            line.to_mut().extend([" ", lines.next().map_or("", |(_, next)| next)]);
        }
        reader.statement(line.trim()).map_err(|message| source.error_at(at, message))?;
        last_line = at;
    }

    let Reader { mut mesh, materials, objects, groups, .. } = reader;
    if mesh.positions.is_empty() {
        return Err(source.error("the file has no vertices (`v x y z`), so it is no OBJ mesh; export it again"));
    }
    // OBJ has no end mark, but faces come last: a cut leaves an unfinished line, and vertices that nothing uses.
    let unused = unused_vertices(&mesh);
    if unused > 0 && !mesh.triangles.is_empty() {
        let finding = format!("{unused} of {} vertices belong to no face", mesh.positions.len());
        if !text.ends_with(['\n', '\r']) && unused * 20 > mesh.positions.len() {
            let message = format!("the file stops mid-line and {finding}, so it seems cut off; export it again");
            return Err(source.error_at(last_line, message));
        }
        source.warn(format!("{finding}; if something is missing, the file is cut off"));
    }
    for library in libraries(source.name, &text) {
        match source.companion(&library) {
            Some(text) => read_colors(&text, &materials, &mut mesh.materials),
            None => source.warn(format!("did not find {library}, so its colors are not used")),
        }
    }
    // Exporters write either objects, with a group for each material, or groups in one object at most.
    let is_grouped = objects.len() < 2 && (groups.len() > 1 || objects.is_empty());
    let nodes = nodes(if is_grouped { groups } else { objects }, is_grouped, mesh.triangles.len());
    Ok(Assembly { mesh, nodes, ..Assembly::default() })
}

/// A group may be taken up again, where an object of the same name is another one.
fn nodes(starts: Vec<(String, usize)>, is_grouped: bool, triangles: usize) -> Vec<super::Node> {
    let (mut nodes, mut known) = (Vec::<super::Node>::new(), BTreeMap::new());
    let ends = starts.iter().map(|start| start.1).chain([triangles]);
    let starts = [("", 0)].into_iter().chain(starts.iter().map(|(name, first)| (name.as_str(), *first)));
    for ((name, first), end) in starts.zip(ends).filter(|((_, first), end)| first < end) {
        let index = if is_grouped { *known.entry(name).or_insert(nodes.len()) } else { nodes.len() };
        if index == nodes.len() {
            nodes.push(super::Node { name: name.to_owned(), ..Default::default() });
        }
        nodes[index].runs.push(first..end);
    }
    nodes
}

impl Reader {
    fn statement(&mut self, line: &str) -> Checked<()> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match keyword {
            "v" => self.vertex(rest)?,
            "f" => self.face(rest)?,
            "o" => self.objects.push((rest.trim().to_owned(), self.mesh.triangles.len())),
            "g" => self.groups.push((rest.trim().to_owned(), self.mesh.triangles.len())),
            "usemtl" => self.material = Some(self.material_named(rest.trim())),
            _ => return Ok(()),
        }
        check_size(self.mesh.positions.len(), self.mesh.triangles.len())
    }

    fn vertex(&mut self, coordinates: &str) -> Checked<()> {
        let mut words = coordinates.split_whitespace();
        let mut next = || {
            let word = words.next().ok_or("a vertex needs x, y and z; if the file is cut off, export it again")?;
            let value = number(word).filter(|value| value.is_finite());
            value.ok_or_else(|| format!("{} is not a coordinate; write a finite number", excerpt(word)))
        };
        self.mesh.positions.push(DVec3::new(next()?, next()?, next()?));
        Ok(())
    }

    fn face(&mut self, corners: &str) -> Checked<()> {
        self.face.clear();
        let count = self.mesh.positions.len() as i64;
        for corner in corners.split_whitespace() {
            // Counted from 1, or backward from the latest vertex.
            let index = corner.split('/').next().and_then(|index| index.parse::<i64>().ok());
            let index = index.map(|index| if index < 0 { count + index } else { index - 1 });
            let index = index.filter(|index| (0..count).contains(index)).ok_or_else(|| {
                format!("{} is not one of the {count} vertices so far, which count from 1", excerpt(corner))
            })?;
            self.face.push(index as u32);
        }
        match self.face[..] {
            [] | [_] | [_, _] => {
                return Err("a face needs three corners; if the file is cut off, export it again".into());
            }
            [a, b, c] => self.mesh.triangles.push([a, b, c]),
            _ if self.face.len() > MAX_FACE_CORNERS => {
                return Err(format!("a face has over {MAX_FACE_CORNERS} corners; export the mesh as triangles"));
            }
            _ => self.triangulate(),
        }
        let material = self.material.unwrap_or_else(|| self.material_named(""));
        self.mesh.material_of.resize(self.mesh.triangles.len(), material);
        Ok(())
    }

    /// Splits the current face in its own plane.
    fn triangulate(&mut self) {
        let first = self.mesh.positions[self.face[0] as usize];
        let points: Vec<DVec3> = self.face.iter().map(|&index| self.mesh.positions[index as usize] - first).collect();
        let normal: DVec3 = points.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
        let Some(normal) = normal.try_normalize() else { return };
        let (u, v) = normal.any_orthonormal_pair();
        let mut corners: Vec<u32> = Vec::new();
        Earcut::new().earcut(points.iter().map(|point| [point.dot(u), point.dot(v)]), &[], &mut corners);
        let triangles = corners.chunks_exact(3).map(|corners| [0, 1, 2].map(|i| self.face[corners[i] as usize]));
        self.mesh.triangles.extend(triangles);
    }

    fn material_named(&mut self, name: &str) -> u32 {
        *self.materials.entry(name.to_owned()).or_insert_with(|| {
            self.mesh.materials.push(Material { name: name.to_owned(), color: None });
            self.mesh.materials.len() as u32 - 1
        })
    }
}

fn unused_vertices(mesh: &TriangleMesh) -> usize {
    let mut used = vec![false; mesh.positions.len()];
    mesh.triangles.iter().flatten().for_each(|&index| used[index as usize] = true);
    used.iter().filter(|used| !**used).count()
}

fn read_colors(library: &str, by_name: &BTreeMap<String, u32>, materials: &mut [Material]) {
    let mut current = None;
    for (keyword, rest) in lines(library).filter_map(|(_, line)| line.split_once(char::is_whitespace)) {
        match (keyword, current) {
            ("newmtl", _) => current = by_name.get(rest.trim()).map(|&index| index as usize),
            ("Kd", Some(index)) => {
                let channels: Vec<f64> = rest.split_whitespace().map_while(number).collect();
                materials[index].color = channels.try_into().ok().map(srgb);
            }
            // Beside a texture, the color is only a tint.
            ("map_Kd", Some(index)) => (materials[index].color, current) = (None, None),
            _ => {}
        }
    }
}
