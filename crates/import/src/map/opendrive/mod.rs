//! ASAM OpenDRIVE 1.4 to 1.8.

mod lanes;
mod links;
mod objects;
mod profile;
mod road;
mod signals;
mod signs;

use std::collections::BTreeMap;

use glam::DVec2;
use skidpad_road::{Junction, JunctionId, Layout, RoadId, Side, StripKind};
use skidpad_world::{HeightGrid, Map};

use super::xml::{Element, Found, Records};
use super::{Chart, MapOptions, Notes, bounds, land};
use crate::Facts;
use crate::progress::{Step, report};
use crate::source::number;

/// Elements and attributes in a file: about 300 MB of it.
const MOST_PARTS: usize = 12_000_000;

/// A file on its way to a map.
struct Reader<'a> {
    /// As `map.layout.roads`.
    roads: Vec<&'a Element<'a>>,
    /// For each section of each road, the `<laneSection>` that it is all or part of.
    sections: Vec<Vec<&'a Element<'a>>>,
    ids: BTreeMap<&'a str, RoadId>,
    map: Map,
    notes: Notes,
}

pub(super) fn read(text: &str, options: MapOptions) -> Found<Chart> {
    let file = &open(text)?;
    let (roads, sections, ids, map, notes) = Default::default();
    let mut reader = Reader { roads, sections, ids, map, notes };
    report(Step::Streets, 0.0);
    reader.add_roads(file, options.side.unwrap_or_default())?;
    let graph = reader.link(file)?;
    reader.add_objects()?;
    reader.add_signals(&graph)?;

    let Reader { mut map, notes, .. } = reader;
    let header = file.child("header");
    map.origin = header.and_then(origin);
    let version = header.map(|it| format!("{:.4}.{:.4}", it.word("revMajor"), it.word("revMinor")));
    let mut warnings = Vec::new();
    let land = options.elevation.and_then(|elevation| land_under(&map, elevation, &mut warnings));
    if !has_driving_lanes(&map.layout) {
        warnings.push(
            "no lane is of the type `driving`, so there is no traffic, and a virtual driver goes cross-country".into(),
        );
    }
    warnings.extend(notes.into_warnings());
    let layout = &map.layout;
    let facts = Facts::Roads {
        roads: layout.roads.len(),
        junctions: file.all("junction").count(),
        length: layout.roads.iter().map(|road| road.length()).sum(),
        version: version.filter(|it| it.len() > 2),
        drive_on: layout.side,
        signals: layout.signals.len(),
        signs: layout.signs.len(),
        crossings: layout.crossings.len(),
        origin: map.origin,
    };
    Ok(Chart { map, land, facts, warnings })
}

fn open(text: &str) -> Found<Element<'_>> {
    let (mut records, mut parts) = (Records::new(text)?, 0);
    if !records.root.tag.eq_ignore_ascii_case("OpenDRIVE") {
        let message = format!("an OpenDRIVE file holds an `<OpenDRIVE>`, and this holds `<{:.40}>`", records.root.tag);
        return Err(records.root.fault(message));
    }
    while let Some(record) = records.next()? {
        if records.root.children.len().is_multiple_of(64) {
            report(Step::Map, record.offset as f64 / text.len() as f64);
        }
        parts += records.parts;
        if parts > MOST_PARTS {
            return Err(record.fault("the file holds too much; export a smaller part of it"));
        }
        records.root.children.push(record);
    }
    Ok(records.root)
}

impl<'a> Reader<'a> {
    fn add_roads(&mut self, file: &'a Element<'a>, usual_side: Side) -> Found<()> {
        let (mut junctions, mut budget, mut leftward) = (BTreeMap::new(), road::Budget::default(), 0.0);
        for element in file.all("road") {
            let (label, layout) = (element.label(), &mut self.map.layout);
            if element.word("id").is_empty() {
                return Err(element.fault("a `<road>` has no `id`; add one"));
            }
            if self.ids.insert(element.word("id"), RoadId(layout.roads.len())).is_some() {
                return Err(element.fault(format!("{label}: another road has this `id`; give each its own")));
            }
            let side = match element.word("rule").to_ascii_uppercase().as_str() {
                "LHT" => Side::Left,
                "RHT" => Side::Right,
                _ => usual_side,
            };
            let (mut road, sections) =
                road::read(element, side, &mut budget, &mut self.notes).map_err(|fault| fault.within(&label))?;
            road.junction = road::junction_of(element).map(|id| {
                *junctions.entry(id).or_insert_with(|| {
                    layout.junctions.push(Junction { label: format!("junction {id:.40}"), ..Junction::default() });
                    JunctionId(layout.junctions.len() - 1)
                })
            });
            leftward += side.sign() * road.length();
            layout.roads.push(road);
            self.roads.push(element);
            self.sections.push(sections);
        }
        self.map.layout.side = if leftward > 0.0 { Side::Left } else { Side::Right };
        if self.roads.is_empty() { Err(file.fault("the file holds no `<road>`")) } else { Ok(()) }
    }
}

/// Editors write a `geoReference` whether or not the roads are real, so one that misses the elevation is no error.
fn land_under(map: &Map, elevation: land::Elevation, warnings: &mut Vec<String>) -> Option<HeightGrid> {
    let points =
        map.layout.roads.iter().flat_map(|road| {
            (0..=64).map(move |step| road.plan.at(road.length() * f64::from(step) / 64.0).position.abs())
        });
    let (reach, origin) = (bounds(points)[1], map.origin.map(|[latitude, longitude]| DVec2::new(longitude, latitude)));
    let origin = origin.filter(|_| reach.max_element() < 5e4 && elevation.site.system.is_some());
    let land = origin.and_then(|origin| land::resample(elevation, origin, reach, warnings).ok());
    if land.is_none() {
        warnings.push("nothing places the roads on the elevation file, so its middle is at their x = y = 0".into());
    }
    land
}

fn has_driving_lanes(layout: &Layout) -> bool {
    let mut sections = layout.roads.iter().flat_map(|road| &road.sections);
    sections.any(|section| section.strips().any(|(_, strip)| strip.kind == StripKind::Driving))
}

/// Where x = y = 0 lies, if the file's projection starts there. Roads need none, so nothing in it is an error.
fn origin(header: &Element) -> Option<[f64; 2]> {
    let projection = header.child("geoReference")?.text;
    let value = |key: &str| projection.split_whitespace().find_map(|word| number(word.strip_prefix(key)?));
    let shift = |name| header.child("offset").and_then(|offset| number(offset.word(name)));
    let is_shifted = [value("+x_0="), value("+y_0="), shift("x"), shift("y")].iter().flatten().any(|it| *it != 0.0);
    let (latitude, longitude) = (value("+lat_0=")?, value("+lon_0=")?);
    (!is_shifted && latitude.abs() <= 90.0 && longitude.abs() <= 180.0).then_some([latitude, longitude])
}

/// Records in the order of one of their numbers, each with that number.
fn sorted<'a, 'b>(records: impl Iterator<Item = &'a Element<'b>>, name: &str) -> Found<Vec<(f64, &'a Element<'b>)>> {
    let mut sorted = records.map(|record| Ok((record.or_zero(name)?, record))).collect::<Found<Vec<_>>>()?;
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(sorted)
}
