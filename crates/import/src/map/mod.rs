//! Maps of roads. Whatever the format, bytes and options go in and a [`Map`] comes out.

mod land;
mod opendrive;
mod osm;
mod xml;

use glam::DVec2;
use skidpad_road::Side;
use skidpad_spec::{Files, Result};
use skidpad_world::{HeightGrid, Map};

use crate::Facts;
use crate::format::{MAPS, impostor};
use crate::progress::{Step, report};
use crate::source::{Source, text};
pub use land::Elevation;

/// What a world file says about its map.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapOptions<'a> {
    /// The side that traffic keeps to, where the file does not say.
    pub side: Option<Side>,
    pub elevation: Option<Elevation<'a>>,
}

/// A map file's content.
#[derive(Debug)]
pub struct Chart {
    pub map: Map,
    /// The elevation under the map, in its axes. None if the map does not say where it lies.
    pub land: Option<HeightGrid>,
    pub facts: Facts,
    /// What was assumed about the file.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum MapFormat {
    OpenDrive,
    OsmXml,
    OsmPbf,
}

impl MapFormat {
    fn by_extension(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "xodr" => Some(Self::OpenDrive),
            "osm" => Some(Self::OsmXml),
            "pbf" => Some(Self::OsmPbf),
            _ => None,
        }
    }

    fn by_content(bytes: &[u8]) -> Option<Self> {
        if osm::pbf::is_pbf(bytes) {
            return Some(Self::OsmPbf);
        }
        let head = text(&bytes[..bytes.len().min(8192)]);
        match xml::Records::new(&head).ok()?.root.tag {
            "OpenDRIVE" => Some(Self::OpenDrive),
            "osm" => Some(Self::OsmXml),
            _ => None,
        }
    }
}

/// Whether a file is for [`read_map`], by its name or its content.
pub fn is_map(name: &str, bytes: &[u8]) -> bool {
    MapFormat::by_extension(name).or_else(|| MapFormat::by_content(bytes)).is_some()
}

pub fn read_map(name: &str, files: &Files, options: MapOptions) -> Result<Chart> {
    let source = Source { name, bytes: files.get(name)?, files, warnings: Vec::new(), is_lunar: false };
    let format = match (MapFormat::by_content(source.bytes), impostor(source.bytes)) {
        (Some(format), _) => format,
        (None, Some(problem)) => return Err(source.error(problem)),
        (None, None) => MapFormat::by_extension(name)
            .ok_or_else(|| source.error(format!("this is not a map; Skidpad reads {MAPS}")))?,
    };
    report(Step::Map, 0.0);
    let text = if format == MapFormat::OsmPbf { "".into() } else { text(source.bytes) };
    let located = |fault: xml::Fault| source.error(fault.message).at_offset(&text, fault.offset);
    let mut warnings = Vec::new();
    let data = match format {
        MapFormat::OpenDrive => return opendrive::read(&text, options).map_err(located),
        MapFormat::OsmXml => osm::text::read(&text, &mut warnings).map_err(located)?,
        MapFormat::OsmPbf => osm::pbf::read(source.bytes).map_err(|message| source.error(message))?,
    };
    osm::chart(data, options, warnings).map_err(|message| source.error(message))
}

/// Gathers warnings by kind, so that a fault that a thousand roads share takes one line.
#[derive(Default)]
struct Notes(Vec<(&'static str, Vec<String>, usize)>);

impl Notes {
    const NAMED: usize = 3;

    fn add(&mut self, what: &'static str, label: &str) {
        let index = self.0.iter().position(|note| note.0 == what).unwrap_or_else(|| {
            self.0.push((what, Vec::new(), 0));
            self.0.len() - 1
        });
        let (_, labels, more) = &mut self.0[index];
        match labels.iter().any(|known| known == label) {
            true => {}
            false if labels.len() < Self::NAMED => labels.push(label.into()),
            false => *more += 1,
        }
    }

    fn into_warnings(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(what, labels, more)| match more {
            0 => format!("{what} ({})", labels.join(", ")),
            _ => format!("{what} ({} and {more} more)", labels.join(", ")),
        })
    }
}

/// The least and the greatest coordinates.
fn bounds(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    points.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], point| [low.min(point), high.max(point)])
}
