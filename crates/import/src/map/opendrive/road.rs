//! One `<road>`, without what ties it to others.

use std::ops::Range;

use glam::DVec2;
use skidpad_road::{Class, Curve, Geometry, Plan, Road, Side, StripKind};

use super::{lanes, profile, signs, sorted};
use crate::map::Notes;
use crate::map::xml::{Element, Found};
use crate::source::{excerpt, number};

/// From the origin, m: once around the Earth.
const FARTHEST: f64 = 4e7;
/// m.
const HIGHEST: f64 = 2e4;
const STEEPEST_BANK: f64 = 85.0_f64.to_radians();
/// From the reference line to a border, m.
pub const WIDEST: f64 = 250.0;

/// Roughly the memory that the network will take, so that a file is refused before it is spent.
#[derive(Default)]
pub struct Budget {
    bytes: f64,
}

impl Budget {
    pub fn spend(&mut self, element: &Element, bytes: f64) -> Found<()> {
        self.bytes += bytes;
        if self.bytes > 6e8 {
            return Err(element.fault("with it the roads are too long, wide or winding to hold; export a smaller part"));
        }
        Ok(())
    }
}

pub fn junction_of<'a>(road: &Element<'a>) -> Option<&'a str> {
    Some(road.word("junction")).filter(|id| !matches!(*id, "" | "-1"))
}

/// The road, and for each of its sections the `<laneSection>` that it comes from.
pub fn read<'a>(
    element: &'a Element<'a>,
    side: Side,
    budget: &mut Budget,
    notes: &mut Notes,
) -> Found<(Road, Vec<&'a Element<'a>>)> {
    let mut road = Road::new(element.label(), plan(element, budget, notes)?, Vec::new());
    let whole = 0.0..road.length();
    if element.number("length")?.is_some_and(|stated| (stated - whole.end).abs() > 0.1) {
        notes.add("a road's `length` is not that of its geometries, which was taken", &road.label);
    }
    road.name = street_name(element);
    road.elevation = profile::read(element.grouped("elevationProfile", "elevation"), "s", 0.0)?;
    road.superelevation = profile::read(element.grouped("lateralProfile", "superelevation"), "s", 0.0)?;
    road.offset = profile::read(element.grouped("lanes", "laneOffset"), "s", 0.0)?;
    for (cubics, most, message) in [
        (&road.elevation, HIGHEST, "its `<elevation>` passes 20 km; check the coefficients"),
        (&road.superelevation, STEEPEST_BANK, "its `<superelevation>` passes 85 degrees; it is written in radians"),
        (&road.offset, WIDEST, "its `<laneOffset>` passes 250 m; check the coefficients"),
    ] {
        if profile::greatest(cubics, &whole) > most {
            return Err(element.fault(message));
        }
    }
    let is_curved = |it: &Element| match it.tag {
        "shape" | "crossfall" => {
            ["a", "b", "c", "d"].iter().any(|term| number(it.word(term)).is_some_and(|it| it != 0.0))
        }
        tag => tag == "crossSectionSurface",
    };
    if element.all("lateralProfile").flat_map(|it| &it.children).any(is_curved) {
        notes.add("crossfall and shape are left out, so the surface is straight across", &road.label);
    }
    if element.grouped("surface", "CRG").next().is_some() {
        notes.add("OpenCRG surfaces are left out", &road.label);
    }
    for (s, record) in sorted(element.all("type"), "s")? {
        road.limits.push((s, record.child("speed").map(speed).transpose()?.flatten()));
    }
    road.bridges = stretches(element, "bridge", whole.end)?;
    road.tunnels = stretches(element, "tunnel", whole.end)?;
    let sources = lanes::read(element, &mut road, side, signs::limit_changes(element), budget, notes)?;
    road.class = class(element, &road);
    Ok((road, sources))
}

/// m/s, or none for "no limit" and "undefined".
pub fn speed(record: &Element) -> Found<Option<f64>> {
    if matches!(record.word("max"), "no limit" | "undefined") {
        return Ok(None);
    }
    let unit = match record.word("unit") {
        "" | "m/s" => 1.0,
        "km/h" | "kmh" | "kph" => 1.0 / 3.6,
        "mph" => 0.44704,
        other => return Err(record.fault(format!("a speed's unit is {}; write m/s, km/h or mph", excerpt(other)))),
    };
    Ok(record.number("max")?.map(|max| max * unit).filter(|speed| *speed > 0.5))
}

/// Editors fill this in with "Road 12" and the like, which no sign should show.
fn street_name(element: &Element) -> String {
    let name = element.phrase("name");
    let is_made_up =
        name.contains('_') || name.ends_with(|it: char| it.is_ascii_digit()) || !name.contains(char::is_uppercase);
    if is_made_up { String::new() } else { name.chars().take(80).collect() }
}

fn stretches(element: &Element, tag: &'static str, length: f64) -> Found<Vec<Range<f64>>> {
    let mut stretches = Vec::new();
    for (s, record) in sorted(element.grouped("objects", tag), "s")? {
        stretches.push(s.max(0.0)..(s + record.or_zero("length")?).min(length));
    }
    stretches.retain(|stretch| !stretch.is_empty());
    Ok(stretches)
}

fn class(element: &Element, road: &Road) -> Class {
    let strips = || road.sections.iter().flat_map(|it| it.strips()).map(|it| it.1);
    let has = |kind| strips().any(|strip| strip.kind == kind);
    let abreast = road.sections.iter().flat_map(|it| [&it.left, &it.right]);
    let abreast = abreast.map(|side| side.iter().filter(|it| it.kind == StripKind::Driving).count()).max().unwrap_or(0);
    match element.child("type").map_or("", |it| it.word("type")) {
        _ if abreast == 0 && (has(StripKind::Sidewalk) || has(StripKind::Biking)) => Class::Path,
        "motorway" => Class::Motorway,
        "rural" | "townExpressway" => Class::Country,
        "townArterial" | "townCollector" => Class::Avenue,
        "lowSpeed" | "townPlayStreet" | "townPrivate" | "pedestrian" | "bicycle" => Class::Service,
        kind if kind.starts_with("town") || has(StripKind::Sidewalk) || junction_of(element).is_some() => {
            if abreast > 1 { Class::Avenue } else { Class::Street }
        }
        _ if abreast > 2 => Class::Motorway,
        _ => Class::Country,
    }
}

fn plan(element: &Element, budget: &mut Budget, notes: &mut Notes) -> Found<Plan> {
    let records = sorted(element.grouped("planView", "geometry"), "s")?;
    if records.is_empty() {
        return Err(element.fault("it has no `<geometry>` in a `<planView>`"));
    }
    let mut geometries = Vec::new();
    for (_, record) in records {
        let geometry = geometry(record)?;
        let turn = match geometry.curve {
            Curve::Line => 0.0,
            Curve::Arc(curvature) => curvature.abs() * geometry.length,
            Curve::Spiral([first, last]) => first.abs().max(last.abs()) * geometry.length,
            Curve::Poly3(_) | Curve::ParamPoly3 { .. } => 1.0,
        };
        // What is beyond these bounds `Plan` refuses, in better words.
        budget.spend(record, 3000.0 * turn.clamp(0.0, 400.0) + 40.0 * geometry.length.clamp(0.0, Plan::LONGEST))?;
        geometries.push(geometry);
    }
    // Editors leave roads of no length behind, and others link through them.
    if let [only] = &mut geometries[..]
        && (0.0..1e-5).contains(&only.length)
    {
        only.length = 1e-5;
    }
    let plan = Plan::new(&geometries).map_err(|message| element.fault(message))?;
    let mut s = 0.0;
    for geometry in &geometries {
        s += geometry.length;
        let gap = plan.at(s - 1e-4).position.distance(plan.at(s + 1e-4).position);
        if gap > 10.0 {
            let message = format!("its reference line jumps by {gap:.1} m at s = {s:.1}; check the geometries there");
            return Err(element.fault(message));
        } else if gap > 0.05 {
            notes.add("a reference line has a gap between two geometries", &element.label());
        }
    }
    Ok(plan)
}

fn geometry(record: &Element) -> Found<Geometry> {
    let start = DVec2::new(record.needed("x")?, record.needed("y")?);
    let (heading, length) = (record.needed("hdg")?, record.needed("length")?);
    let is_curve = |it: &&Element| matches!(it.tag, "line" | "arc" | "spiral" | "poly3" | "paramPoly3");
    let Some(shape) = record.children.iter().find(is_curve) else {
        let found = record.children.first().map_or("nothing".into(), |it| format!("`<{:.40}>`", it.tag));
        return Err(record.fault(format!("a `<geometry>` holds {found}; use line, arc, spiral, poly3 or paramPoly3")));
    };
    let terms = |axis: &str| {
        let [a, b, c, d] = ["a", "b", "c", "d"].map(|term| shape.needed(&format!("{term}{axis}")));
        Ok([a?, b?, c?, d?])
    };
    let curve = match shape.tag {
        "arc" => Curve::Arc(shape.needed("curvature")?),
        "spiral" => Curve::Spiral([shape.needed("curvStart")?, shape.needed("curvEnd")?]),
        "poly3" => Curve::Poly3(terms("")?),
        "paramPoly3" => {
            let (u, v) = (terms("U")?, terms("V")?);
            let pace = DVec2::new(u[1], v[1]).length();
            let end = match shape.word("pRange").to_ascii_lowercase().as_str() {
                "arclength" => length,
                "normalized" => 1.0,
                // The versions disagree on the default, but the curve's own pace tells.
                "" if (pace - 1.0).abs() < (pace - length).abs() && pace > 0.5 => length,
                "" => 1.0,
                other => {
                    return Err(shape.fault(format!("`pRange` is {}; write arcLength or normalized", excerpt(other))));
                }
            };
            Curve::ParamPoly3 { u, v, end }
        }
        _ => Curve::Line,
    };
    let aside = match curve {
        Curve::Poly3(v) => v[0].abs(),
        Curve::ParamPoly3 { u, v, .. } => u[0].abs() + v[0].abs(),
        _ => 0.0,
    };
    if start.abs().max_element() + aside > FARTHEST {
        return Err(record.fault("a `<geometry>` starts over 40,000 km from the origin; check its `x` and `y`"));
    }
    // A sliver's coefficients are rounding noise.
    Ok(Geometry { start, heading, length, curve: if length < 1e-3 { Curve::Line } else { curve } })
}
