//! Tells the terrain formats apart.

use skidpad_spec::Result;

use crate::source::{Source, lines, text};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    GeoTiff,
    EsriAscii,
    Obj,
    Gltf,
    Stl,
}

const SUPPORTED: &str =
    "Skidpad reads GeoTIFF (.tif), ESRI ASCII grids (.asc), OBJ (.obj), STL (.stl) and glTF (.gltf, .glb)";

pub(crate) const MAPS: &str = "maps in OpenDRIVE (.xodr) and OpenStreetMap (.osm, .osm.pbf)";

impl Format {
    pub fn by_extension(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "tif" | "tiff" | "geotiff" | "gtiff" => Some(Self::GeoTiff),
            "asc" => Some(Self::EsriAscii),
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            "gltf" | "glb" => Some(Self::Gltf),
            _ => None,
        }
    }

    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        if [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| bytes.starts_with(*magic)) {
            return Some(Self::GeoTiff);
        }
        if bytes.starts_with(b"glTF") {
            return Some(Self::Gltf);
        }
        let head = text(&bytes[..bytes.len().min(1024)]).to_ascii_lowercase();
        let has_key = |key| lines(&head).any(|(_, line)| line.starts_with(key));
        (has_key("ncols") && has_key("nrows")).then_some(Self::EsriAscii)
    }

    /// Content decides where it can, since grids are often saved as `.txt` or `.dem`.
    pub fn of(source: &Source) -> Result<Self> {
        if let Some(format) = Self::by_content(source.bytes) {
            return Ok(format);
        }
        if let Some(problem) = impostor(source.bytes) {
            return Err(source.error(problem));
        }
        Self::by_extension(source.name)
            .ok_or_else(|| source.error(format!("this is not a terrain file; {SUPPORTED}, and {MAPS}")))
    }
}

/// Recognizes what people get in place of the terrain that they meant to download.
pub(crate) fn impostor(bytes: &[u8]) -> Option<String> {
    let head = bytes[..bytes.len().min(64)].trim_ascii_start().to_ascii_lowercase();
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| head.starts_with(magic));
    Some(if bytes.is_empty() {
        "the file is empty; download or export it again".into()
    } else if starts(&[b"pk\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"bzh"]) {
        "this is a compressed archive; unpack it and use the file inside".into()
    } else if starts(&[b"\x89png", b"\xff\xd8\xff", b"gif8"]) {
        format!("this is a picture, not terrain; {SUPPORTED}")
    } else if starts(&[b"<!doctype html", b"<html"]) {
        "this is a web page, not terrain or a map; download the file itself".into()
    } else if starts(&[b"version https://git-lfs"]) {
        "this is a Git LFS pointer, not the file itself; run `git lfs pull`".into()
    } else {
        return None;
    })
}
