//! What an OpenStreetMap file holds, whichever its encoding, less what is of no use here. That includes its bounds:
//! many files have none, and in the others ways run beyond them.

use glam::DVec2;

use crate::source::{Checked, number};

/// Roughly, of memory.
const MOST_BYTES: usize = 400 << 20;
/// OpenStreetMap's own limit, in characters, with room for wide ones.
const LONGEST_TEXT: usize = 1024;

/// Tags are kept whose keys are these, or begin with one and a colon.
const KEYS: &[&str] = &[
    "access",
    "amenity",
    "area",
    "bridge",
    "building",
    "colour",
    "covered",
    "crossing",
    "cycleway",
    "driving_side",
    "footway",
    "height",
    "highway",
    "indoor",
    "junction",
    "landuse",
    "lanes",
    "layer",
    "leisure",
    "lit",
    "location",
    "man_made",
    "maxspeed",
    "min_height",
    "motor_vehicle",
    "motorcar",
    "natural",
    "oneway",
    "parking",
    "place",
    "roof",
    "service",
    "sidewalk",
    "surface",
    "tracktype",
    "tunnel",
    "type",
    "vehicle",
    "water",
    "waterway",
    "width",
];

#[derive(Default)]
pub struct Tags(Vec<(Box<str>, Box<str>)>);

impl Tags {
    pub fn add(&mut self, key: &str, value: &str) {
        let family = key.split(':').next().unwrap_or(key);
        let is_wanted = matches!(key, "name" | "ref") || KEYS.binary_search(&family).is_ok();
        if is_wanted && key.len() + value.len() <= LONGEST_TEXT && self.0.len() < 256 {
            self.0.push((key.into(), value.trim().into()));
        }
    }

    /// Its value, or nothing.
    pub fn get(&self, key: &str) -> &str {
        self.0.iter().find(|tag| *tag.0 == *key).map_or("", |tag| &tag.1)
    }

    /// The first value of these keys.
    pub fn first(&self, keys: &[&str]) -> &str {
        keys.iter().map(|key| self.get(key)).find(|value| !value.is_empty()).unwrap_or_default()
    }

    /// It has a value other than "no".
    pub fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), "" | "no" | "false" | "0")
    }

    /// The first of a list such as "3;4".
    pub fn number(&self, key: &str) -> Option<f64> {
        number(self.get(key).split(';').next()?.trim()).filter(|it| it.is_finite())
    }

    /// m, from "12", "12.5 m", "40 ft" or `12'6"`.
    pub fn length(&self, key: &str) -> Option<f64> {
        let (value, unit) = quantity(self.get(key))?;
        match unit {
            "" | "m" | "meter" | "meters" | "metres" => Some(value),
            "ft" | "feet" => Some(0.3048 * value),
            _ => Some(0.3048 * value + 0.0254 * quantity(unit.strip_prefix('\'')?).map_or(0.0, |inches| inches.0)),
        }
    }

    pub fn is_underground(&self) -> bool {
        self.get("location") == "underground" || self.get("parking") == "underground" || self.has("tunnel")
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|tag| 64 + tag.0.len() + tag.1.len()).sum()
    }
}

/// The number that a value starts with, and what follows it.
pub fn quantity(value: &str) -> Option<(f64, &str)> {
    let value = value.split(';').next()?.trim();
    let digits = value.find(|it: char| !it.is_ascii_digit() && it != '.' && it != ',').unwrap_or(value.len());
    Some((number(&value[..digits]).filter(|it| it.is_finite())?, value[digits..].trim()))
}

pub struct Way {
    pub id: i64,
    pub nodes: Vec<i64>,
    pub tags: Tags,
}

/// A multipolygon, or anything else that is tagged as a building.
pub struct Relation {
    pub id: i64,
    /// Its ways, each with whether it bounds a hole.
    pub members: Vec<(i64, bool)>,
    pub tags: Tags,
}

/// Once it is `finished`, each list is by rising id.
#[derive(Default)]
pub struct Data {
    /// Longitude and latitude in OpenStreetMap's own steps of 1e-7 degrees, so that XML and PBF agree to the bit.
    pub nodes: Vec<(i64, [i32; 2])>,
    pub tagged: Vec<(i64, Tags)>,
    pub ways: Vec<Way>,
    pub relations: Vec<Relation>,
    /// Of all kinds.
    pub relation_count: usize,
    bytes: usize,
}

impl Data {
    fn spend(&mut self, bytes: usize) -> Checked<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            return Err(format!("the map is too large to hold; {}", super::CROP));
        }
        Ok(())
    }

    pub fn add_node(&mut self, id: i64, [longitude, latitude]: [f64; 2], tags: Tags) -> Checked<()> {
        if !(longitude.abs() <= 180.0 && latitude.abs() <= 90.0) {
            return Err(format!("latitude {latitude} and longitude {longitude} are nowhere on Earth"));
        }
        self.nodes.push((id, [longitude, latitude].map(|degrees| (degrees * 1e7).round() as i32)));
        if tags.has("highway") || tags.get("natural") == "tree" {
            self.spend(32 + tags.bytes())?;
            self.tagged.push((id, tags));
        }
        self.spend(32)
    }

    pub fn add_way(&mut self, way: Way) -> Checked<()> {
        self.spend(96 + 24 * way.nodes.len() + way.tags.bytes())?;
        self.ways.push(way);
        Ok(())
    }

    pub fn add_relation(&mut self, relation: Relation) -> Checked<()> {
        self.relation_count += 1;
        if relation.tags.get("type") == "multipolygon" || !relation.tags.get("building").is_empty() {
            self.spend(96 + 16 * relation.members.len() + relation.tags.bytes())?;
            self.relations.push(relation);
        }
        Ok(())
    }

    /// Files come in any order, and Overpass repeats what two of its queries find, the second time without tags.
    pub fn finished(mut self) -> Self {
        self.nodes.sort_by_key(|node| node.0);
        self.nodes.dedup_by_key(|node| node.0);
        self.tagged.sort_by_key(|node| node.0);
        self.tagged.dedup_by_key(|node| node.0);
        self.ways.sort_by_key(|way| (way.id, way.tags.0.is_empty()));
        self.ways.dedup_by_key(|way| way.id);
        self.relations.sort_by_key(|relation| relation.id);
        self.relations.dedup_by_key(|relation| relation.id);
        self
    }

    /// Its longitude and latitude.
    pub fn node(&self, id: i64) -> Option<DVec2> {
        let index = self.nodes.binary_search_by_key(&id, |node| node.0).ok()?;
        Some(DVec2::from(self.nodes[index].1.map(f64::from)) / 1e7)
    }

    pub fn node_tags(&self, id: i64) -> Option<&Tags> {
        Some(&self.tagged[self.tagged.binary_search_by_key(&id, |node| node.0).ok()?].1)
    }

    pub fn way(&self, id: i64) -> Option<&Way> {
        Some(&self.ways[self.ways.binary_search_by_key(&id, |way| way.id).ok()?])
    }
}
