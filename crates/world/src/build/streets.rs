//! A world's own `[[road]]` and `[[plot]]` entries, made into a map.

mod frontage;

use skidpad_road::{Class, Side};
use skidpad_spec::Result;
use skidpad_streets::{Control, Node, Sketch, Street, Structure};

use super::{Builder, Key};
use crate::spec::{ControlSpec, PlotUse, RoadPoint, RoadSpec, StructureSpec};
use crate::{Footprint, FootprintKind, Map, Plot, PlotKind};

/// Of all roads together.
const MOST_POINTS: usize = 4000;
/// A bend that names no radius takes this much sideways at its road's speed, m/s².
const EASY: f64 = 1.6;

impl Builder<'_> {
    /// Adds the world's own roads and plots to what its map file holds.
    pub(super) fn own_map(&mut self, imported: Option<Map>) -> Result<Option<Map>> {
        let spec = self.spec;
        if spec.road.is_empty() && spec.plot.is_empty() {
            return Ok(imported);
        }
        if imported.is_some() && !spec.road.is_empty() {
            return Err(self
                .root
                .error("road", "a world takes its roads from a map file or from `[[road]]`, not both"));
        }
        if imported.is_none() && spec.road.is_empty() {
            return Err(self
                .root
                .error("plot", "plots need roads or a map file; here, use `[[region]]` or `[[building]]`"));
        }
        let mut map = imported.unwrap_or_default();
        self.add_own_plots(&mut map)?;
        if !spec.road.is_empty() {
            let side = spec.drive_on.unwrap_or_default();
            let (sketch, land) = (self.sketch(side)?, |p| self.world.field.base.sample(p).height);
            map.layout = skidpad_streets::build(&sketch, side, &land).map_err(|why| self.root.error("road", why))?;
            if map.layout.roads.is_empty() {
                return Err(self.root.error("road", "no road is long enough to be built; give points in meters"));
            }
            self.line_roads(&mut map)?;
        }
        Ok(Some(map))
    }

    fn sketch(&self, side: Side) -> Result<Sketch> {
        let (mut sketch, mut rings) = (Sketch::default(), Vec::new());
        for (index, (key, spec)) in self.root.list("road", &self.spec.road, 1000)?.into_iter().enumerate() {
            let mut street = self.street(&key, spec, index)?;
            match (&spec.roundabout, spec.points.len()) {
                (Some(ring), 0) => {
                    let key = key.child("roundabout");
                    let (center, radius) =
                        (key.point("at", ring.at)?, key.length("radius", ring.radius, [12.0, 500.0])?);
                    // Nobody walks round the island.
                    street.sidewalks[usize::from(side == Side::Left)] &= spec.sidewalks.is_some();
                    rings.push((street, center, radius));
                }
                (None, 2..) => {
                    for (index, point) in spec.points.iter().enumerate() {
                        street.nodes.push(sketch.nodes.len());
                        sketch.nodes.push(node(&key.child("points").child(index), point)?);
                    }
                    if spec.points.iter().all(|point| point.0.at.distance(spec.points[0].0.at) < 10.0) {
                        return Err(key.error("points", "a road must be at least 10 m long"));
                    }
                    sketch.streets.push(street);
                }
                _ => return Err(key.error("", "give either two or more `points`, or a `roundabout`")),
            }
            if sketch.nodes.len() + 16 * rings.len() > MOST_POINTS {
                return Err(key.error("", format!("a world's roads may have {MOST_POINTS} points in all")));
            }
        }
        for (ring, center, radius) in rings {
            sketch.add_roundabout(ring, center, radius, side);
        }
        sketch.connect().map_err(|why| self.root.error("road", why))?;
        equip_junctions(&mut sketch);
        Ok(sketch)
    }

    fn street(&self, key: &Key, spec: &RoadSpec, index: usize) -> Result<Street> {
        if spec.class == Class::Path {
            return Err(key.error("class", "a road is for vehicles; make a path with `[[trail]]`"));
        }
        let mut street = Street::new(label(spec, index), spec.class, Vec::new());
        street.name = spec.title.clone().unwrap_or_default();
        street.lanes = spec.lanes.map_or(if spec.ramp { [1, 0] } else { street.lanes }, |lanes| lanes.0);
        key.within("lanes", street.lanes[0].max(street.lanes[1]).into(), [1.0, Sketch::MOST_LANES.into()], "")?;
        street.lane_width = spec.lane_width.map(|width| key.length("lane_width", width, [2.4, 8.0])).transpose()?;
        spec.limit.map(|limit| key.within("limit", limit * 3.6, [5.0, 250.0], "km/h")).transpose()?;
        street.sidewalks = spec.sidewalks.map_or(street.sidewalks, |sides| sides.0);
        street.bike_lanes = spec.bike_lanes.unwrap_or_default().0;
        street.parking = spec.parking.unwrap_or_default().0;
        street.median = key.length("median", spec.median.unwrap_or(street.median), [0.0, 50.0])?;
        street.has_lamps = spec.lamps.unwrap_or(street.has_lamps);
        spec.surface.as_ref().map(|name| self.surface(key, "surface", name)).transpose()?;
        (street.limit, street.surface, street.is_ramp) = (spec.limit, spec.surface.clone(), spec.ramp);
        street.structure = spec.structure.map_or(Structure::Ground, |structure| match structure {
            StructureSpec::Bridge => Structure::Bridge,
            StructureSpec::Tunnel => Structure::Tunnel,
        });
        street.steepest = spec.steepest.map(|angle| key.rise("steepest", angle, 30.0)).transpose()?;
        let easy = street.speed() * street.speed() / EASY;
        street.radius = Some(key.length("radius", spec.radius.unwrap_or(easy), [5.0, 100_000.0])?);
        Ok(street)
    }

    fn add_own_plots(&mut self, map: &mut Map) -> Result<()> {
        for (key, spec) in self.root.list("plot", &self.spec.plot, 1000)? {
            let area = key.area("area", &spec.area)?;
            let outline = area.outline();
            self.spend(&key, 2e3 * (outline.len() as f64 + (area.max - area.min).element_sum()))?;
            let (kind, usual) = match spec.kind {
                PlotUse::House => (FootprintKind::House, 5.6),
                PlotUse::Block => (FootprintKind::Block, 16.0),
                PlotUse::Office => (FootprintKind::Office, 28.0),
                PlotUse::Shed => (FootprintKind::Shed, 6.0),
                PlotUse::Monument => (FootprintKind::Monument, 18.0),
                _ if spec.height.is_some() || spec.color.is_some() => {
                    return Err(key.error("kind", "only a building has a `height` or a `color`"));
                }
                open => {
                    let kinds = [PlotKind::Paved, PlotKind::Park, PlotKind::Wood, PlotKind::Field, PlotKind::Water];
                    map.plots.push(Plot { outline, kind: kinds[open as usize] });
                    continue;
                }
            };
            key.length("area", (area.max - area.min).max_element(), [1.0, 1000.0])?;
            let heights = [0.0, key.length("height", spec.height.unwrap_or(usual), [2.0, 500.0])?];
            map.buildings.push(Footprint {
                outline,
                heights,
                kind,
                color: spec.color.map(|it| it.0),
                ..Footprint::default()
            });
        }
        Ok(())
    }
}

fn label(spec: &RoadSpec, index: usize) -> String {
    let called = spec.name.as_ref().or(spec.title.as_ref());
    called.map_or_else(|| format!("road {}", index + 1), |called| format!("road {} ({called})", index + 1))
}

fn node(key: &Key, RoadPoint(spec): &RoadPoint) -> Result<Node> {
    if spec.sign.as_ref().is_some_and(|text| text.trim().is_empty() || text.chars().count() > 60) {
        return Err(key.error("sign", "write from 1 to 60 characters"));
    }
    Ok(Node {
        height: spec.height.map(|height| key.coordinate("", height)).transpose()?,
        radius: spec.radius.map(|radius| key.length("radius", radius, [5.0, 100_000.0])).transpose()?,
        control: spec.control.map(|control| match control {
            ControlSpec::Signals => Control::Signals,
            ControlSpec::Stop => Control::Stop,
            ControlSpec::Yield => Control::Yield,
        }),
        is_crossing: spec.crossing,
        sign: spec.sign.clone(),
        ..Node::at(key.point("", spec.at)?)
    })
}

/// Every junction gets crossings where there are sidewalks, and one of avenues gets signals.
fn equip_junctions(sketch: &mut Sketch) {
    let mut arms = vec![[0; 2]; sketch.nodes.len()];
    for street in &sketch.streets {
        let is_avenue = street.class == Class::Avenue && !street.is_roundabout && !street.is_ramp;
        for &node in street.nodes.windows(2).flatten() {
            arms[node] = [arms[node][0] + 1, arms[node][1] + u32::from(is_avenue)];
        }
    }
    for (node, [all, avenues]) in sketch.nodes.iter_mut().zip(arms) {
        node.is_crossing |= all > 2;
        node.control = node.control.or((avenues > 2).then_some(Control::Signals));
    }
}
