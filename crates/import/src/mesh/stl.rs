//! STL, binary or ASCII. Each `solid` of an ASCII file is a node; a binary file is one node with no name.

use glam::DVec3;
use skidpad_spec::Result;

use super::{Assembly, check_size};
use crate::source::{Checked, Source, excerpt, lines, number, text};

/// Bytes before the first triangle, and of each.
const HEADER: usize = 84;
const FACET: usize = 50;

pub(crate) fn read(source: &mut Source) -> Result<Assembly> {
    let bytes = source.bytes;
    let stated = bytes.get(HEADER - 4..).and_then(|rest| Some(u32::from_le_bytes(*rest.first_chunk()?) as usize));
    // Many binary files begin with `solid` too, so the length decides first.
    let fits = stated.is_some_and(|count| count.checked_mul(FACET) == Some(bytes.len() - HEADER));
    let head = text(&bytes[..bytes.len().min(512)]);
    let is_text =
        !head.contains('\0') && ["solid", "facet"].iter().any(|word| head.to_ascii_lowercase().contains(word));
    match stated {
        _ if is_text && !fits => ascii(source),
        Some(count) if fits || head.contains('\0') => binary(count, bytes).map_err(|message| source.error(message)),
        _ => Err(source.error("this is no STL file, or it is cut off; export it again")),
    }
}

fn binary(count: usize, bytes: &[u8]) -> Checked<Assembly> {
    check_size(0, count)?;
    let facets = bytes[HEADER..].chunks_exact(FACET);
    if facets.len() < count {
        return Err(format!("the file is cut off after {} of {count} triangles; export it again", facets.len()));
    }
    let mut assembly = Assembly::default();
    for (index, facet) in facets.take(count).enumerate() {
        let float = |at: usize| f64::from(f32::from_le_bytes([0, 1, 2, 3].map(|byte| facet[4 * at + byte])));
        // The first three are the normal, which the order of the corners gives too.
        let corners = [3, 6, 9].map(|at| DVec3::new(float(at), float(at + 1), float(at + 2)));
        if !corners.iter().all(|corner| corner.is_finite()) {
            return Err(format!("triangle {} has a corner that is not a finite number; export it again", index + 1));
        }
        assembly.mesh.positions.extend(corners);
        assembly.mesh.triangles.push([0, 1, 2].map(|corner| 3 * index as u32 + corner));
    }
    let node = assembly.add_node("");
    assembly.assign(node, 0);
    Ok(assembly)
}

fn ascii(source: &Source) -> Result<Assembly> {
    let text = text(source.bytes);
    let mut reader = Reader::default();
    let mut last_line = 1;
    for (at, line) in lines(&text).filter(|(_, line)| !line.is_empty()) {
        reader.line(line).map_err(|message| source.error_at(at, message))?;
        last_line = at;
    }
    match reader.solid {
        Some(_) => {
            Err(source.error_at(last_line, "the file stops before `endsolid`, so it is cut off; export it again"))
        }
        None => Ok(reader.assembly),
    }
}

#[derive(Default)]
struct Reader {
    assembly: Assembly,
    /// The node that has begun and not ended.
    solid: Option<usize>,
    /// Of the facet so far.
    corners: usize,
}

impl Reader {
    fn line(&mut self, line: &str) -> Checked<()> {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            if is("vertex") {
                let mut next = || {
                    let word =
                        words.next().ok_or("a vertex needs x, y and z; if the file is cut off, export it again")?;
                    let value = number(word).filter(|value| value.is_finite());
                    value.ok_or_else(|| format!("{} is not a coordinate; write a finite number", excerpt(word)))
                };
                self.assembly.mesh.positions.push(DVec3::new(next()?, next()?, next()?));
                self.corners += 1;
            } else if is("endloop") {
                self.end_facet()?;
            } else if is("solid") || is("endsolid") {
                if self.corners > 0 {
                    return Err("a facet before this has no `endloop`; export the file again".into());
                }
                let name = Vec::from_iter(words.by_ref().take_while(|word| *word != "facet")).join(" ");
                self.solid = is("solid").then(|| self.assembly.add_node(&name));
            }
        }
        Ok(())
    }

    fn end_facet(&mut self) -> Checked<()> {
        let corners = std::mem::take(&mut self.corners);
        if corners != 3 {
            return Err(format!("this facet has {corners} corners, and STL's have 3; export the file again"));
        }
        let node = *self.solid.get_or_insert_with(|| self.assembly.add_node(""));
        let first = self.assembly.mesh.triangles.len();
        self.assembly.mesh.triangles.push([0, 1, 2].map(|corner| 3 * first as u32 + corner));
        self.assembly.assign(node, first);
        check_size(0, first + 1)
    }
}
