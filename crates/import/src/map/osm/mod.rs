//! OpenStreetMap, as XML or PBF.

mod areas;
mod buildings;
mod customs;
mod data;
pub(super) mod pbf;
mod plots;
mod streets;
pub(super) mod text;

use glam::DVec2;
use skidpad_world::{Map, streets::build};

use super::{Chart, MapOptions, Notes, land};
use crate::Facts;
use crate::progress::{Step, report};
use crate::source::Checked;
use data::{Data, Way};
use skidpad_world::geodesy::{TransverseMercator, wrapped};

const CREDIT: &str = "© OpenStreetMap contributors, ODbL";
const CROP: &str = "cut out a town or a district, as with `osmium extract -b WEST,SOUTH,EAST,NORTH IN -o OUT.osm.pbf`";
/// Of a map's streets and buildings, m.
const WIDEST: f64 = 3e5;
/// Parks, woods and water are kept this far beyond them, m.
const SURROUNDINGS: f64 = 400.0;

/// A file's data, in meters about the middle of its streets and buildings.
struct Plane<'a> {
    data: &'a Data,
    projection: TransverseMercator,
    /// The longitude and latitude of x = y = 0.
    origin: DVec2,
    /// From there to the farthest street or building, east and north, m.
    reach: DVec2,
}

impl<'a> Plane<'a> {
    fn new(data: &'a Data) -> Checked<Self> {
        let counts = |way: &&Way| streets::is_road(&way.tags) || way.tags.has("building");
        let nodes = data.ways.iter().filter(counts).flat_map(|way| way.nodes.iter().map(move |&id| (way, id)));
        let points = Vec::from_iter(nodes.filter_map(|(way, id)| Some((way, id, data.node(id)?))));
        let Some(&(_, _, middle)) = points.get(points.len() / 2) else { return Err(emptiness(data)) };
        // Longitudes count from one of the points, in case the date line runs through.
        let apart = |point: DVec2| DVec2::new(wrapped(point.x - middle.x), point.y - middle.y);
        let [low, high] = super::bounds(points.iter().map(|it| apart(it.2)));
        let origin = middle + low.midpoint(high);
        let meters = 111_700.0 * DVec2::new(libm::cos(origin.y.to_radians()), 1.0);
        let size = ((high - low) * meters).max_element();
        if size > WIDEST {
            let median = DVec2::from([0, 1].map(|axis| {
                let mut all = Vec::from_iter(points.iter().map(|it| apart(it.2)[axis]));
                all.sort_by(f64::total_cmp);
                all[all.len() / 2]
            }));
            let distance = |point| ((apart(point) - median) * meters).length();
            let far = points.iter().max_by(|a, b| distance(a.2).total_cmp(&distance(b.2))).unwrap_or(&points[0]);
            return Err(format!(
                "way {}: its node {} lies {:.0} km from the map's middle, and a map may be {} km across; \
                 correct that node, or {CROP}",
                far.0.id,
                far.1,
                distance(far.2) / 1000.0,
                WIDEST / 1000.0,
            ));
        }
        let origin = origin.with_x(wrapped(origin.x));
        Ok(Self { data, projection: TransverseMercator::about(origin), origin, reach: 0.5 * (high - low) * meters })
    }

    /// None if the file lacks the node, or if it is too far off to be projected, as on a sea's outline.
    fn at(&self, node: i64) -> Option<DVec2> {
        let point = self.data.node(node).filter(|point| wrapped(point.x - self.origin.x).abs() < 60.0)?;
        Some(self.projection.project(point))
    }

    /// Whether a point is near enough to matter.
    fn holds(&self, point: DVec2) -> bool {
        point.abs().cmple(self.reach + SURROUNDINGS).all()
    }
}

fn emptiness(data: &Data) -> String {
    match data.ways.iter().find(|way| streets::is_road(&way.tags)) {
        Some(way) => format!(
            "way {}: none of its nodes are in the file, nor any other road's; with Overpass, end the query in `(._;>;); out;`",
            way.id
        ),
        None => "the map holds no road and no building; export an area that has some".into(),
    }
}

pub(super) fn chart(data: Data, options: MapOptions, mut warnings: Vec<String>) -> Checked<Chart> {
    let (data, mut notes) = (&data.finished(), Notes::default());
    let plane = &Plane::new(data)?;
    for way in data.ways.iter().filter(|way| streets::is_road(&way.tags) || way.tags.has("building")) {
        if way.nodes.iter().any(|&id| data.node(id).is_none()) {
            notes.add(
                "roads and buildings are cut off where their nodes are not in the file",
                &format!("way {}", way.id),
            );
        }
    }
    let land = options.elevation.map(|it| land::resample(it, plane.origin, plane.reach, &mut warnings)).transpose()?;

    report(Step::Buildings, 0.0);
    let areas = areas::all(plane, &mut notes)?;
    let buildings = buildings::raise(&areas, &mut notes);
    let (mut sketch, drivable_length) = streets::sketch(plane, &mut notes);
    let (plots, trees) = (plots::lay(plane, &areas, &sketch, &mut notes), plots::trees(plane));
    let side = options.side.unwrap_or_else(|| customs::side(plane, &sketch, &mut warnings));
    (sketch.is_in_mph, sketch.has_yellow_lines) = (customs::is_in_mph(plane), customs::has_yellow_lines(plane));
    if sketch.streets.is_empty() {
        warnings.push("the map has no road that cars may use, so a virtual driver goes cross-country".into());
    }

    report(Step::Streets, 0.0);
    let layout = build(&sketch, side, &|at| land.as_ref().map_or(0.0, |land| land::height_at(land, at)))?;
    let origin = [plane.origin.y, plane.origin.x];
    let tags = data.ways.iter().map(|way| &way.tags).chain(data.relations.iter().map(|relation| &relation.tags));
    let facts = Facts::Map {
        nodes: data.nodes.len(),
        ways: data.ways.len(),
        relations: data.relation_count,
        buildings: tags.filter(|tags| !tags.get("building").is_empty()).count(),
        drivable_ways: data.ways.iter().filter(|way| streets::is_drivable(&way.tags)).count(),
        drivable_length,
        junctions: layout.junctions.len(),
        trees: trees.len(),
        width: 2.0 * plane.reach.x,
        depth: 2.0 * plane.reach.y,
        drive_on: side,
        origin,
        credit: CREDIT,
    };
    warnings.extend(notes.into_warnings());
    let map = Map { layout, buildings, trees, plots, credit: Some(CREDIT.into()), origin: Some(origin) };
    Ok(Chart { map, land, facts, warnings })
}
