//! The lane graph. A station crosses as x, y, z, heading, curvature, width and the speed limit, which may be NaN.

use glam::{DVec2, Vec3Swizzles};
use pyo3::prelude::*;
use serde_json::json;
use skidpad_road::{Lane, LaneId, LanePoint, Leg, Network, Rule, Station, StripKind, Way, toward};

use crate::errors::refused;
use crate::run::Run;
use crate::values::{Bytes, packed, word};

pub fn add_to(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(lanes, module)?)?;
    module.add_function(wrap_pyfunction!(locate, module)?)?;
    module.add_function(wrap_pyfunction!(route, module)?)?;
    module.add_function(wrap_pyfunction!(lane_ahead, module)?)?;
    module.add_function(wrap_pyfunction!(signals, module)?)
}

fn row(station: &Station, limit: Option<f64>) -> [f64; 7] {
    let [x, y, z] = station.position.to_array();
    [x, y, z, station.heading(), station.curvature, station.width, limit.unwrap_or(f64::NAN)]
}

fn row_on(network: &Network, way: &Way, distance: f64) -> [f64; 7] {
    let point = way.point(distance);
    row(&way.at(network, distance), network.lane(point.lane).limit(point.along))
}

/// Each one's facts as JSON, and its evenly spaced stations.
#[pyfunction]
fn lanes<'py>(py: Python<'py>, run: &Run) -> PyResult<Vec<(String, Bytes<'py>)>> {
    let network = run.engine()?.drive().stage().world.roads().clone();
    let ids = |lanes: &[LaneId]| Vec::from_iter(lanes.iter().map(|id| id.0));
    let describe = |(id, lane): (LaneId, &Lane)| {
        let rule = |rule| if matches!(rule, Rule::Signal(_)) { "signal".to_owned() } else { word(rule) };
        let facts = json!({
            "id": id.0, "kind": word(lane.kind), "road": network.road(lane.strip.road).name, "length": lane.length,
            "junction": lane.junction.map(|id| id.0), "turn": word(lane.turn),
            "next": ids(&lane.next), "previous": ids(&lane.previous),
            "left": lane.left.map(|id| id.0), "right": lane.right.map(|id| id.0),
            "lines": Vec::from_iter(lane.controls.iter().map(|it| (it.0, rule(it.1)))),
        });
        let spacing = lane.length / (lane.stations().len() - 1) as f64;
        let rows = (0..).zip(lane.stations()).flat_map(|(index, it)| row(it, lane.limit(f64::from(index) * spacing)));
        Ok((facts.to_string(), packed(py, &Vec::from_iter(rows))?))
    };
    network.lanes().map(describe).collect()
}

/// The lane that a vehicle there with that heading is following, or else the nearest for vehicles: its id, how far
/// along it and to its left the point is, and the station there.
#[pyfunction]
fn locate(run: &Run, x: f64, y: f64, heading: Option<f64>) -> PyResult<(usize, f64, f64, [f64; 7])> {
    let (world, point) = (run.engine()?.drive().stage().world.clone(), DVec2::new(x, y));
    let network = world.roads();
    let nearest = network.nearest_lane(point, |lane| lane.kind == StripKind::Driving);
    let nearest = nearest.ok_or_else(|| refused("this world has no roads; try `town`, `highway` or a map"))?;
    let level = network.lane(nearest.lane).at(nearest.along).position.z;
    let followed = heading.and_then(|it| network.lane_at(point.extend(level), toward(it), StripKind::Driving));
    let LanePoint { lane, along } = followed.unwrap_or(nearest);
    // The search goes by stations, which may be meters apart.
    let whole = Way::from_iter([Leg::onward(network, LanePoint { lane, along: 0.0 })]);
    let along = whole.locate(network, point, along).0;
    let station = network.lane(lane).at(along);
    let offset = station.direction.perp_dot(point - station.position.xy());
    Ok((lane.0, along, offset, row(&station, network.lane(lane).limit(along))))
}

/// Its lanes, its length, and stations a meter apart or a little less.
#[pyfunction]
fn route<'py>(py: Python<'py>, run: &Run, ends: [(usize, f64); 2]) -> PyResult<Option<(Vec<usize>, f64, Bytes<'py>)>> {
    let network = run.engine()?.drive().stage().world.roads().clone();
    let [from, to] = ends.map(|(id, along)| match network.lanes().nth(id) {
        Some((lane, own)) if (0.0..=own.length).contains(&along) => Ok(LanePoint { lane, along }),
        _ => Err(refused(format!("{along} m along lane {id} is no place in this world"))),
    });
    let Some(way) = network.route(from?, to?) else { return Ok(None) };
    let spans = way.end().ceil().max(1.0);
    let rows = (0..=spans as u32).flat_map(|index| row_on(&network, &way, way.end() * f64::from(index) / spans));
    let lanes = way.legs().iter().flat_map(|(_, leg)| leg.out_of.into_iter().chain([leg.lane])).map(|id| id.0);
    let mut lanes = Vec::from_iter(lanes);
    lanes.dedup();
    Ok(Some((lanes, way.end(), packed(py, &Vec::from_iter(rows))?)))
}

/// Stations at these distances ahead of a vehicle, on the way that it will most likely go.
#[pyfunction]
fn lane_ahead<'py>(py: Python<'py>, run: &Run, vehicle: &str, distances: Vec<f64>) -> PyResult<Option<Bytes<'py>>> {
    let engine = run.engine()?;
    let (sim, id) = (engine.drive().sim(), engine.drive().stage().find(vehicle).map_err(refused)?);
    let (network, horizon) = (sim.world().roads(), &sim.roadway(id).horizon);
    let Some(way) = horizon.way() else { return Ok(None) };
    // The horizon is that of the last road step.
    let here = way.locate(network, sim.vehicle(id).position().xy(), horizon.distance).0;
    packed(py, &Vec::from_iter(distances.iter().flat_map(|ahead| row_on(network, way, here + ahead)))).map(Some)
}

/// Each line at which a signal holds: its lane, how far along that, what it shows, and for how much longer.
#[pyfunction]
fn signals(run: &Run) -> PyResult<Vec<(usize, f64, String, f64)>> {
    let engine = run.engine()?;
    let (network, time) = (engine.drive().stage().world.roads(), engine.drive().sim().road_time());
    let lines = network.lanes().flat_map(|(id, lane)| lane.controls.iter().map(move |line| (id, line)));
    let shown = lines.filter_map(|(id, &(along, rule))| {
        let Rule::Signal(signal) = rule else { return None };
        let (aspect, left) = network.signals[signal.0].timing.at(time);
        Some((id.0, along, word(aspect), left))
    });
    Ok(shown.collect())
}
