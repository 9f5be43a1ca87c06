//! From ways and their tags to a sketch of streets.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use skidpad_road::Class;
use skidpad_world::streets::{Control, Node, Sketch, Street, Structure};

use super::Plane;
use super::data::{Tags, Way, quantity};
use crate::map::Notes;

const MPH: f64 = 0.44704;
/// A road is in town where buildings stand in squares of this side around it, m.
const BLOCK: f64 = 50.0;

/// Its `highway` without any `_link`.
fn rank(tags: &Tags) -> &str {
    tags.get("highway").trim_end_matches("_link")
}

pub fn is_drivable(tags: &Tags) -> bool {
    matches!(rank(tags), "motorway" | "trunk" | "primary" | "secondary" | "tertiary")
        || matches!(tags.get("highway"), "unclassified" | "residential" | "living_street" | "service")
}

pub fn is_road(tags: &Tags) -> bool {
    is_drivable(tags) || matches!(tags.get("highway"), "road" | "busway" | "raceway" | "track")
}

/// Driveways, aisles, yards and garages, where traffic has no business and no room.
pub fn is_private(tags: &Tags) -> bool {
    let is_closed = matches!(tags.first(&["motorcar", "motor_vehicle", "vehicle", "access"]), "no" | "private");
    let is_hidden = tags.is_underground()
        || tags.has("covered")
        || tags.has("indoor")
        || tags.number("layer").is_some_and(|layer| layer < 0.0);
    let is_minor = matches!(tags.get("service"), "driveway" | "parking_aisle" | "drive-through" | "emergency_access");
    matches!(rank(tags), "service" | "track") && (is_closed || is_hidden || is_minor)
}

/// The streets, and the length of all drivable ways, m.
pub fn sketch(plane: &Plane, notes: &mut Notes) -> (Sketch, f64) {
    let (data, mut length) = (plane.data, 0.0);
    let block = |at: DVec2| (at / BLOCK).floor().to_array().map(|it| it as i32);
    let houses = data.ways.iter().filter(|way| way.tags.has("building")).flat_map(|way| way.nodes.iter().step_by(2));
    let built = BTreeSet::from_iter(houses.filter_map(|&id| plane.at(id)).map(block));
    let is_built_up = |at: DVec2| {
        let [x, y] = block(at);
        (0..9).filter(|index| built.contains(&[x + index % 3 - 1, y + index / 3 - 1])).count() >= 3
    };
    let roads = || data.ways.iter().filter(|way| is_road(&way.tags));
    let has_public = roads().any(|way| !is_private(&way.tags) && !way.tags.has("area"));

    let (mut sketch, mut indexes) = (Sketch::default(), BTreeMap::new());
    for way in roads() {
        let points = Vec::from_iter(way.nodes.iter().map(|&id| Some((id, plane.at(id)?))));
        let steps = points.windows(2).filter_map(|pair| Some(pair[0]?.1.distance(pair[1]?.1)));
        length += if is_drivable(&way.tags) { steps.sum() } else { 0.0 };
        if way.tags.has("area") || has_public && is_private(&way.tags) {
            continue;
        }
        let all = || points.iter().flatten();
        let is_in_town = 2 * all().filter(|point| is_built_up(point.1)).count() >= all().count();
        let street = street(way, is_in_town, notes);
        for run in points.split(Option::is_none).filter(|run| run.len() > 1) {
            let mut index = |&(id, at): &(i64, DVec2)| {
                *indexes.entry(id).or_insert_with(|| {
                    sketch.nodes.push(node(data.node_tags(id), at));
                    sketch.nodes.len() - 1
                })
            };
            let mut nodes = Vec::from_iter(run.iter().flatten().map(&mut index));
            nodes.dedup();
            if matches!(way.tags.get("oneway"), "-1" | "reverse") {
                nodes.reverse();
            }
            // Where traffic cannot turn round, it leaves the map.
            for end in [nodes[0], nodes[nodes.len() - 1]].into_iter().filter(|_| street.lanes[1] == 0) {
                sketch.nodes[end].is_cut_off = true;
            }
            sketch.streets.extend((nodes.len() > 1).then(|| Street { nodes, ..street.clone() }));
        }
    }
    let mut uses = vec![0_u32; sketch.nodes.len()];
    sketch.streets.iter().flat_map(|street| &street.nodes).for_each(|&index| uses[index] += 1);
    sketch.nodes.iter_mut().zip(uses).for_each(|(node, uses)| node.is_cut_off &= uses == 1);
    (sketch, length)
}

fn node(tags: Option<&Tags>, at: DVec2) -> Node {
    let Some(tags) = tags else { return Node::at(at) };
    let crossing = tags.get("crossing");
    let is_crossing = (tags.get("highway") == "crossing" || !crossing.is_empty())
        && !matches!(crossing, "no" | "unmarked" | "informal" | "impossible")
        && tags.get("crossing:markings") != "no";
    let control = match tags.get("highway") {
        "traffic_signals" => Some(Control::Signals),
        _ if crossing == "traffic_signals" || tags.has("crossing:signals") => Some(Control::Signals),
        "stop" => Some(Control::Stop),
        "give_way" | "mini_roundabout" => Some(Control::Yield),
        _ => None,
    };
    Node { control, is_crossing, ..Node::at(at) }
}

/// Without its nodes. If it is one-way, it runs the way of its traffic.
fn street(way: &Way, is_in_town: bool, notes: &mut Notes) -> Street {
    let (tags, label) = (&way.tags, format!("way {}", way.id));
    let limit = match tags.first(&["maxspeed", "maxspeed:forward", "maxspeed:backward", "maxspeed:type"]) {
        "" | "none" | "signals" | "variable" | "sign" => None,
        value => speed(value).or_else(|| {
            notes.add("a `maxspeed` that is not understood is left out", &label);
            None
        }),
    };
    let is_fast = limit.map_or(!is_in_town, |limit| limit > 18.0 || limit > 14.0 && !is_in_town);
    let class = match rank(tags) {
        "motorway" => Class::Motorway,
        "trunk" if is_fast && tags.has("oneway") => Class::Motorway,
        "service" | "track" | "living_street" => Class::Service,
        "residential" => Class::Street,
        _ if is_fast => Class::Country,
        "unclassified" | "road" | "busway" => Class::Street,
        _ => Class::Avenue,
    };
    let mut street = Street::new(label, class, Vec::new());
    street.name = tags.first(&["name", "ref"]).chars().take(80).collect();
    (street.limit, street.median) = (limit, 0.0);
    street.is_roundabout = matches!(tags.get("junction"), "roundabout" | "circular");
    street.is_ramp = tags.get("highway").ends_with("_link");
    street.lanes = lanes(tags, &street, notes);
    street.layer = tags.number("layer").unwrap_or(0.0).clamp(-5.0, 5.0) as i8;
    street.structure = match tags.get("tunnel") {
        _ if tags.has("bridge") => Structure::Bridge,
        "" | "no" | "building_passage" | "covered" => Structure::Ground,
        _ => Structure::Tunnel,
    };
    street.surface = surface(tags).map(String::from);
    street.has_lamps = if tags.get("lit").is_empty() { street.has_lamps && is_in_town } else { tags.has("lit") };
    add_sides(tags, &mut street, is_in_town);
    let count = f64::from(street.lanes[0] + street.lanes[1]);
    let aside = |sides: [bool; 2], width: f64| width * sides.iter().filter(|it| **it).count() as f64;
    let paved = tags.length("width:carriageway").or(tags.length("width"));
    let room = paved.map(|width| (width - aside(street.parking, 2.0) - aside(street.bike_lanes, 1.5)) / count);
    street.lane_width = room.map(|width| width.clamp(2.6, if count == 1.0 { 5.0 } else { 3.8 }));
    if rank(tags) == "raceway" {
        street.lane_width = Some(paved.unwrap_or(10.0).clamp(4.0, 16.0) / count);
    }
    street
}

/// m/s, from "50", "30 mph", "walk" or a country's rule such as "DE:urban".
fn speed(value: &str) -> Option<f64> {
    let per_hour = match value.rsplit(':').next()? {
        "walk" | "living_street" => 10.0,
        "nsl_single" => return Some(60.0 * MPH),
        "nsl_dual" => return Some(70.0 * MPH),
        "urban" if value.starts_with("RU") => 60.0,
        "urban" => 50.0,
        "rural" if value.starts_with("DE") || value.starts_with("AT") => 100.0,
        "rural" | "trunk" => 90.0,
        "motorway" => 130.0,
        "bicycle_road" => 30.0,
        last => match quantity(last.trim_start_matches("zone"))? {
            (value, "mph") => value * MPH * 3.6,
            (value, "" | "km/h" | "kmh" | "kph") => value,
            _ => return None,
        },
    };
    (3.0..=300.0).contains(&per_hour).then_some(per_hour / 3.6)
}

fn lanes(tags: &Tags, street: &Street, notes: &mut Notes) -> [u8; 2] {
    let mut count = |key| {
        let count = tags.number(key).filter(|count| (0.0..=2.0 * f64::from(Sketch::MOST_LANES)).contains(count));
        if count.is_none() && !tags.get(key).is_empty() {
            notes.add("a number of lanes that is not understood is left out", &street.label);
        }
        count.map(|count| count as u8).filter(|count| *count > 0)
    };
    let (all, forward, backward) = (count("lanes"), count("lanes:forward"), count("lanes:backward"));
    let is_one_way = match tags.get("oneway") {
        "yes" | "true" | "1" | "-1" | "reverse" | "reversible" => true,
        "" => street.is_roundabout || rank(tags) == "motorway",
        _ => false,
    };
    let lanes = if is_one_way {
        let usual = if street.class == Class::Motorway && !street.is_ramp { 2 } else { 1 };
        [all.or(forward).or(backward).unwrap_or(usual), 0]
    } else {
        // A lane for turning from both sides belongs to neither.
        let all = all.unwrap_or(2).saturating_sub(count("lanes:both_ways").unwrap_or(0));
        let forward = forward.unwrap_or(backward.map_or(all.div_ceil(2), |backward| all.saturating_sub(backward)));
        [forward.max(1), backward.unwrap_or(all.saturating_sub(forward)).max(1)]
    };
    lanes.map(|count| count.min(Sketch::MOST_LANES))
}

fn surface(tags: &Tags) -> Option<&'static str> {
    match tags.get("surface") {
        "gravel" | "fine_gravel" | "compacted" | "pebblestone" | "unpaved" => Some("gravel"),
        "dirt" | "earth" | "ground" | "mud" | "grass" => Some("dirt"),
        "sand" => Some("sand"),
        "" if rank(tags) == "track" && tags.get("tracktype") != "grade1" => Some("gravel"),
        _ => None,
    }
}

/// Sidewalks, bike lanes and parking.
fn add_sides(tags: &Tags, street: &mut Street, is_in_town: bool) {
    let is_reversed = matches!(tags.get("oneway"), "-1" | "reverse");
    let sides = if is_reversed { ["right", "left"] } else { ["left", "right"] };
    let of = |key: &str, side: &str| tags.first(&[&format!("{key}:{side}"), &format!("{key}:both"), key]);
    let is_usual =
        street.sidewalks[0] && is_in_town && street.surface.is_none() && street.structure != Structure::Tunnel;
    street.sidewalks = sides.map(|side| match of("sidewalk", side) {
        "" => is_usual,
        value => matches!(value, "yes" | "both" | "separate") || value == side,
    });
    street.bike_lanes = sides.map(|side| of("cycleway", side) == "lane");
    if street.lanes[1] == 0 && street.bike_lanes == [true; 2] {
        street.bike_lanes[0] = false;
    }
    street.parking = sides.map(|side| {
        matches!(of("parking", side), "lane")
            || matches!(of("parking:lane", side), "parallel" | "diagonal" | "perpendicular")
    });
}
