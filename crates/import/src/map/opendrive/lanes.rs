//! A road's lane sections.

use std::ops::Range;

use skidpad_road::{Cubics, Line, Mark, Road, Section, Side, Strip, StripKind};

use super::road::{Budget, WIDEST, junction_of, speed};
use super::{profile, sorted};
use crate::map::Notes;
use crate::map::xml::{Element, Found};

const MOST_LANES: usize = 64;
/// Of a curb that a file marks and gives no height, m.
const CURB: f64 = 0.12;
/// A section is not cut nearer than this to another cut, m.
const SHORTEST_PART: f64 = 1.0;

/// One side's `<lane>`s from the middle outward. A strip's number is its place here, since `id`s may have gaps.
pub fn side_of<'a>(section: &'a Element<'a>, sign: i32) -> Vec<(i32, &'a Element<'a>)> {
    let lanes = section.grouped(if (sign > 0) != is_swapped(section) { "left" } else { "right" }, "lane");
    let mut lanes = Vec::from_iter(lanes.filter_map(|lane| Some((id_in(lane, "id")?, lane))).filter(|it| it.0 != 0));
    lanes.sort_by_key(|lane| lane.0.unsigned_abs());
    lanes
}

/// SUMO writes a left-hand junction's right lanes under `<left>`.
fn is_swapped(section: &Element) -> bool {
    section.child("right").is_none()
        && section.grouped("left", "lane").all(|it| id_in(it, "id").is_some_and(|id| id < 0))
}

pub fn id_in(element: &Element, name: &str) -> Option<i32> {
    crate::source::number(element.word(name)).map(|id| id as i32)
}

/// Gives the road its sections, and returns the `<laneSection>` of each. Since a strip has one limit and one height, a
/// section is cut where those change, and at `cuts`.
pub fn read<'a>(
    element: &'a Element<'a>,
    road: &mut Road,
    side: Side,
    cuts: Vec<f64>,
    budget: &mut Budget,
    notes: &mut Notes,
) -> Found<Vec<&'a Element<'a>>> {
    // Version 1.9 may add a second layer of lanes, for road works.
    let records = sorted(element.child("lanes").into_iter().flat_map(|it| it.all("laneSection")), "s")?;
    if records.is_empty() {
        return Err(element.fault("it has no `<laneSection>` in its `<lanes>`"));
    }
    let (length, mut sources) = (road.length(), Vec::new());
    // For each side, the record that it is read from, since a `singleSide` section keeps the other side.
    let mut sides = [records[0]; 2];
    for (index, &(s, record)) in records.iter().enumerate() {
        if !(-1.0..=length + 1.0).contains(&s) {
            return Err(
                record.fault(format!("a `<laneSection>` starts at s = {s}, and the road is {length:.1} m long"))
            );
        }
        let start = if index == 0 { 0.0 } else { s.clamp(0.0, length) };
        let end = records.get(index + 1).map_or(length, |next| next.0.clamp(start, length));
        for (own, tag) in sides.iter_mut().zip(["left", "right"]) {
            if record.word("singleSide") != "true" || record.child(tag).is_some() {
                *own = (s, record);
            }
        }
        check_ids(record)?;
        let [left, right] =
            [(0, 1), (1, -1)].map(|(index, sign)| (sides[index].0, sign, side_of(sides[index].1, sign)));
        let mut starts = Vec::from_iter(cuts.iter().copied().chain(changes(&left)?).chain(changes(&right)?));
        starts.retain(|&cut| start + SHORTEST_PART < cut && cut < end - SHORTEST_PART);
        starts.push(start);
        starts.sort_by(f64::total_cmp);
        starts.dedup_by(|later, earlier| *later - *earlier < SHORTEST_PART);
        let records_in = |lanes: &Lanes| lanes.2.iter().map(|lane| 4 + lane.1.children.len()).sum::<usize>();
        budget.spend(
            record,
            100.0 * starts.len() as f64 * (cuts.len() + records_in(&left) + records_in(&right)) as f64,
        )?;
        for (part, &from) in starts.iter().enumerate() {
            let extent = from..starts.get(part + 1).copied().unwrap_or(end);
            let is_in_junction = junction_of(element).is_some();
            let mut strips = |lanes| strips(lanes, road, &extent, side, is_in_junction, notes);
            let ((left, left_width), (right, right_width)) = (strips(&left)?, strips(&right)?);
            let cells = (left_width + right_width + 30.0) / 8.0;
            let per_meter = 30.0 * (left.len() + right.len()) as f64 + 2.0 * cells * cells;
            budget.spend(record, per_meter * (extent.end - extent.start + 8.0))?;
            let center = record.grouped("center", "lane").next();
            let marks = center.map_or(Ok(Vec::new()), |lane| marks(lane, s, &extent, 0))?;
            road.sections.push(Section { s: from, left, right, marks });
            sources.push(record);
        }
    }
    Ok(sources)
}

/// Where their section starts, their side's sign, and the lanes.
type Lanes<'a> = (f64, i32, Vec<(i32, &'a Element<'a>)>);

fn check_ids(section: &Element) -> Found<()> {
    for (tag, sign) in [("left", 1.0), ("right", -1.0)] {
        let (sign, mut seen) = (if is_swapped(section) { -sign } else { sign }, Vec::new());
        for lane in section.grouped(tag, "lane") {
            let id = lane.needed("id")?;
            if id * sign < 0.0 || seen.contains(&id) {
                let rule = "number them 1, 2, … on the left and -1, -2, … on the right";
                return Err(lane.fault(format!("lane {id} does not belong on the {tag}, or is there twice; {rule}")));
            } else if seen.len() == MOST_LANES {
                return Err(lane.fault(format!("it has over {MOST_LANES} lanes on one side")));
            }
            seen.push(id);
        }
    }
    Ok(())
}

/// The `s` at which a lane's limit changes, or its height by more than a centimeter.
fn changes((start, _, lanes): &Lanes) -> Found<Vec<f64>> {
    let mut changes = Vec::new();
    for (_, lane) in lanes {
        for (tag, name, least) in [("speed", "max", 0.0), ("height", "outer", 0.01)] {
            let value = |record: &Element| crate::source::number(record.word(name)).unwrap_or(0.0);
            let mut last = None::<f64>;
            for (offset, record) in sorted(lane.all(tag), "sOffset")? {
                if last.is_none_or(|last| (value(record) - last).abs() > least) {
                    last = Some(value(record));
                    changes.push(start + offset);
                }
            }
        }
    }
    Ok(changes)
}

/// The record that holds on a section's part.
fn in_force<'a>(lane: &'a Element<'a>, tag: &'static str, offset: f64) -> Found<Option<&'a Element<'a>>> {
    let records = sorted(lane.all(tag), "sOffset")?;
    Ok(records.iter().rfind(|it| it.0 <= offset + SHORTEST_PART).map(|it| it.1))
}

/// One side's strips, and the most that they may be wide together.
fn strips(
    (start, sign, lanes): &Lanes,
    road: &Road,
    extent: &Range<f64>,
    side: Side,
    is_in_junction: bool,
    notes: &mut Notes,
) -> Found<(Vec<Strip>, f64)> {
    let (outward, mut strips, mut breadth) = (f64::from(*sign), Vec::new(), 0.0);
    // Kept only for lanes that give their border: the `t` of the last outer edge.
    let mut edge = lanes.iter().any(|lane| lane.1.child("border").is_some()).then(|| road.offset.clone());
    let mut is_behind_curb = false;
    for &(id, lane) in lanes {
        let mut width = profile::read(lane.all("width"), "sOffset", *start)?;
        if let Some(edge) = &mut edge {
            if width.0.is_empty() && lane.child("border").is_some() {
                width = width_to_border(&profile::read(lane.all("border"), "sOffset", *start)?, edge, outward, extent);
            }
            *edge = profile::sum([(1.0, edge), (outward, &width)], extent);
        }
        if width.0.is_empty() {
            notes.add("a lane has neither `<width>` nor `<border>`, and is left out", &road.label);
        }
        let widest = profile::greatest(&width, extent);
        breadth += widest;
        if breadth > WIDEST {
            return Err(lane.fault(format!("lane {id} ends over {WIDEST} m from the middle; check its `<width>`")));
        }
        if width.at(extent.start.midpoint(extent.end)) < -0.5 {
            return Err(lane.fault(format!("lane {id} has a negative width; check its `<width>` or `<border>`")));
        }
        if lane.word("level") == "true" && profile::greatest(&road.superelevation, extent) > 0.0 {
            notes.add("lanes that are kept `level` are banked with their road", &road.label);
        }
        let kind = kind(lane.word("type"), widest, is_in_junction);
        let height = match in_force(lane, "height", extent.start - start)? {
            Some(record) => [record.or_zero("inner")?, record.or_zero("outer")?],
            None if is_behind_curb && kind == StripKind::Sidewalk => [CURB; 2],
            None => [0.0; 2],
        };
        if height.iter().any(|it| it.abs() > 10.0) {
            return Err(lane.fault(format!("lane {id} lies over 10 m above or below its road; check its `<height>`")));
        }
        is_behind_curb |= lane.all("roadMark").any(|it| it.word("type") == "curb");
        let is_forward = (side.sign() == outward) != (lane.word("direction") == "reversed");
        strips.push(Strip {
            width,
            height,
            limit: in_force(lane, "speed", extent.start - start)?.map(speed).transpose()?.flatten(),
            marks: marks(lane, *start, extent, *sign)?,
            ..Strip::new(kind, 0.0, is_forward)
        });
    }
    Ok((strips, breadth))
}

/// A border is the `t` of a lane's outer edge, though some editors write it positive on the right as well.
fn width_to_border(border: &Cubics, inner: &Cubics, outward: f64, extent: &Range<f64>) -> Cubics {
    let middle = extent.start.midpoint(extent.end);
    let is_unsigned = outward < 0.0 && border.at(middle) > inner.at(middle).max(0.0) + 0.01;
    profile::sum([(if is_unsigned { 1.0 } else { outward }, border), (-outward, inner)], extent)
}

fn kind(name: &str, widest: f64, is_in_junction: bool) -> StripKind {
    match name.to_ascii_lowercase().as_str() {
        // Editors keep lanes of no width as placeholders. Tapers have a width somewhere, or a slope.
        _ if widest == 0.0 => StripKind::Shoulder,
        "driving" | "bidirectional" | "entry" | "exit" | "onramp" | "offramp" | "connectingramp" | "sliplane"
        | "mwyentry" | "mwyexit" | "bus" | "taxi" | "hov" => StripKind::Driving,
        "biking" | "shared" => StripKind::Biking,
        "sidewalk" | "walking" => StripKind::Sidewalk,
        "parking" => StripKind::Parking,
        // A junction's roads overlap, and no grass may lie across another's lane.
        "median" if !is_in_junction => StripKind::Verge,
        "border" | "none" if !is_in_junction && widest > 2.0 => StripKind::Verge,
        _ => StripKind::Shoulder,
    }
}

/// The paint on a lane's outer edge. `sign` is its side's, or 0 for the center.
fn marks(lane: &Element, start: f64, extent: &Range<f64>, sign: i32) -> Found<Vec<Mark>> {
    let mut marks = Vec::new();
    for (offset, record) in sorted(lane.all("roadMark"), "sOffset")? {
        let line = |word: &str| match word {
            "solid" => Some(Line::Solid),
            "broken" | "botts" => Some(Line::Broken),
            "custom" => record.grouped("type", "line").next().map(|line| match line.number("space") {
                Ok(Some(0.001..)) => Line::Broken,
                _ => Line::Solid,
            }),
            _ => None,
        };
        let mut words = record.word("type").split([' ', '_']);
        let mut lines = [(); 2].map(|()| words.next().and_then(line));
        // Two lines are named from the inside out, and at the center from the left.
        if sign > 0 && lines[1].is_some() {
            lines.reverse();
        }
        let usual = if record.word("weight") == "bold" { 0.25 } else { 0.12 };
        let width = record.number("width")?.filter(|it| (0.02..=1.0).contains(it)).unwrap_or(usual);
        let s = (start + offset).max(extent.start);
        if s == extent.start {
            marks.clear();
        }
        if s < extent.end {
            let is_yellow = matches!(record.word("color"), "yellow" | "orange");
            marks.push(Mark { lines, width, is_yellow, ..Mark::single(s, Line::Solid) });
        }
    }
    Ok(marks)
}
