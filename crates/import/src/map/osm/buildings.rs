//! Buildings, with the heights that are mapped or else those of their neighbors.

use std::collections::BTreeMap;

use glam::DVec2;
use skidpad_world::{Footprint, FootprintKind};

use super::areas::{Area, encloses, inner_point};
use super::data::Tags;
use crate::map::{Notes, bounds};

/// m.
const STOREY: f64 = 3.2;
const TALLEST: f64 = 1000.0;
/// Of the squares by which buildings are looked up, m.
const CELL: f64 = 100.0;
/// Smaller parts are ornaments, m².
const LEAST_PART: f64 = 6.0;
/// No building is wider, m.
const WIDEST: f64 = 2000.0;

pub fn is_building(tags: &Tags) -> bool {
    tags.has("building") || tags.has("building:part")
}

fn cell(at: DVec2) -> [i32; 2] {
    (at / CELL).floor().to_array().map(|it| it as i32)
}

pub fn raise(areas: &[Area], notes: &mut Notes) -> Vec<Footprint> {
    let stands = |area: &&Area| {
        let (tags, [low, high]) = (area.tags, bounds(area.outline.iter().copied()));
        let is_sunk = tags.number("layer").is_some_and(|layer| layer < 0.0) && top(tags).is_none();
        let is_gone = matches!(tags.get("building"), "ruins" | "collapsed" | "demolished" | "proposed");
        is_building(tags) && !tags.is_underground() && !is_sunk && !is_gone && (high - low).max_element() < WIDEST
    };
    let (wholes, parts): (Vec<&Area>, Vec<&Area>) = areas.iter().filter(stands).partition(|it| it.tags.has("building"));

    let (mut known, mut near) = (BTreeMap::<_, Vec<f64>>::new(), BTreeMap::<_, Vec<usize>>::new());
    for (index, area) in wholes.iter().enumerate() {
        let [[west, south], [east, north]] = bounds(area.outline.iter().copied()).map(cell);
        for key in (west..=east).flat_map(|x| (south..=north).map(move |y| [x, y])) {
            near.entry(key).or_default().push(index);
        }
        known.entry(cell(area.outline[0])).or_default().extend(top(area.tags).filter(|_| area.size > 150.0));
    }
    let around = |at: DVec2| {
        let [x, y] = cell(at);
        let cells = (0..25).filter_map(|index| known.get(&[x + index % 5 - 2, y + index / 5 - 2]));
        let mut heights = Vec::from_iter(cells.flat_map(|it| it.iter().take(16)).copied());
        heights.sort_by(f64::total_cmp);
        heights.get(heights.len() / 2).copied().filter(|_| heights.len() >= 3)
    };

    let (mut own_parts, mut footprints) = (vec![Vec::new(); wholes.len()], Vec::new());
    for part in parts.into_iter().filter(|part| part.size >= LEAST_PART) {
        let inside = inner_point(&part.outline);
        match near.get(&cell(inside)).into_iter().flatten().take(256).find(|&&it| encloses(&wholes[it].outline, inside))
        {
            Some(&whole) => own_parts[whole].push(part),
            None => footprints.push(footprint(part, None)),
        }
    }
    for (area, parts) in wholes.into_iter().zip(own_parts) {
        let whole = footprint(area, top(area.tags).is_none().then(|| around(area.outline[0])).flatten());
        if top(area.tags).is_none() && parts.is_empty() {
            notes.add("buildings with neither `height` nor `building:levels` got a likely height", &area.label);
        }
        // Parts stand in for their building if they make up most of it. Otherwise only its towers count.
        let grounded = parts.iter().filter(|part| base(part.tags) < STOREY);
        let is_replaced = grounded.map(|part| part.size).sum::<f64>() > 0.8 * area.size;
        for part in parts {
            let floor = base(part.tags).max(if is_replaced { 0.0 } else { whole.heights[1] });
            let heights = [floor, top(part.tags).unwrap_or(whole.heights[1])];
            let (outline, courtyards) = (part.outline.clone(), part.holes.clone());
            let color = color(part.tags).or(whole.color);
            let piece = Footprint { outline, courtyards, heights, color, kind: whole.kind };
            footprints.extend((heights[1] > heights[0] + 0.5).then_some(piece));
        }
        footprints.extend((!is_replaced).then_some(whole));
    }
    footprints
}

fn top(tags: &Tags) -> Option<f64> {
    let levels = tags.number("building:levels").filter(|it| *it > 0.0).map(|levels| levels * STOREY + 0.6);
    let is_possible = |height: &f64| (1.0..=TALLEST).contains(height);
    tags.length("height").or(tags.length("building:height")).filter(is_possible).or(levels.filter(is_possible))
}

fn base(tags: &Tags) -> f64 {
    let levels = tags.number("building:min_level").map(|levels| levels * STOREY);
    tags.length("min_height").or(levels).unwrap_or(0.0).clamp(0.0, TALLEST)
}

/// `usual` is the height of the large buildings around it.
fn footprint(area: &Area, usual: Option<f64>) -> Footprint {
    use FootprintKind::*;
    let (tags, purpose) = (area.tags, area.tags.first(&["building", "building:part"]));
    let is_low = top(tags).or(usual.filter(|_| area.size > 100.0)).is_none_or(|height| height < 9.0);
    let kind = match purpose {
        "house" | "detached" | "semidetached_house" | "bungalow" | "cabin" | "farm" | "barn" | "terrace" if is_low => {
            House
        }
        "garage" | "garages" | "shed" | "hut" | "industrial" | "warehouse" | "hangar" | "roof" | "carport"
        | "service" | "kiosk" | "greenhouse" | "farm_auxiliary" | "parking" | "toilets" | "storage_tank" | "silo" => {
            Shed
        }
        "office" | "commercial" | "retail" | "supermarket" | "hospital" | "school" | "university" => Office,
        "church" | "cathedral" | "chapel" | "mosque" | "synagogue" | "temple" | "train_station" | "castle"
        | "civic" | "public" | "government" | "museum" | "theatre" | "tower" => Monument,
        _ if matches!(tags.get("amenity"), "place_of_worship" | "townhall" | "theatre" | "courthouse") => Monument,
        "apartments" | "hotel" | "dormitory" => Block,
        _ if is_low && area.size < 35.0 => Shed,
        _ if is_low && area.size < 350.0 => House,
        _ if top(tags).is_some_and(|height| height > 45.0) => Office,
        _ => Block,
    };
    // So that a row of houses is not all one height.
    let luck = (area.size * 7.3).fract();
    let guess = match kind {
        Shed if area.size < 200.0 => 3.0,
        Shed => 7.0,
        House => {
            if luck < 0.5 {
                3.6
            } else {
                6.2
            }
        }
        Block if purpose == "apartments" => usual.unwrap_or(4.0 * STOREY),
        Block | Office => usual.unwrap_or(2.2 * STOREY) * (0.85 + 0.3 * luck),
        Monument => usual.unwrap_or(0.0).max(area.size.sqrt().clamp(6.0, 14.0)),
    };
    let is_canopy = matches!(purpose, "roof" | "carport" | "canopy");
    let top = top(tags).unwrap_or(base(tags) + if is_canopy { 5.0 } else { guess });
    let floor = if is_canopy { top } else { base(tags) }.min(top - 0.4);
    let (outline, courtyards) = (area.outline.clone(), area.holes.clone());
    Footprint { outline, courtyards, heights: [floor, top], kind, color: color(tags) }
}

/// Named colors are given as paint and stone have them, not as screens do.
fn color(tags: &Tags) -> Option<[u8; 3]> {
    let name =
        tags.first(&["building:colour", "building:color", "colour"]).to_ascii_lowercase().replace([' ', '_'], "");
    let value = match name.trim_start_matches("light").trim_start_matches("dark") {
        "white" | "ivory" | "snow" => 0xece6da,
        "beige" | "cream" | "wheat" | "tan" => 0xdcc9a6,
        "yellow" | "gold" => 0xe3c67c,
        "orange" | "salmon" => 0xd99a68,
        "red" | "maroon" | "firebrick" => 0xa4573f,
        "brown" | "sienna" => 0x86604a,
        "pink" => 0xdcada2,
        "green" => 0x93a888,
        "blue" => 0x8fa9bd,
        "gray" | "grey" | "silver" => 0xa8a6a2,
        "black" => 0x4a4848,
        other => match other.strip_prefix('#')? {
            short if short.len() == 3 => {
                u32::from_str_radix(&String::from_iter(short.chars().flat_map(|it| [it; 2])), 16).ok()?
            }
            long => u32::from_str_radix(long, 16).ok().filter(|_| long.len() == 6)?,
        },
    };
    let [_, red, green, blue] = value.to_be_bytes();
    Some([red, green, blue])
}
