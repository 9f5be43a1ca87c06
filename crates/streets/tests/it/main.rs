//! Built roads against closed forms, and against what must hold of any layout.

mod audit;
mod curves;
mod heights;
mod junctions;
mod odd;
mod signals;

use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Class, Lane, Network, Side, StripKind};
use skidpad_streets::{Node, Sketch, Street, build};

const SIDES: [Side; 2] = [Side::Right, Side::Left];

/// Adds a designed street, which is labeled by its index.
fn add<'a>(sketch: &'a mut Sketch, class: Class, points: &[[f64; 2]]) -> &'a mut Street {
    let (first, index) = (sketch.nodes.len(), sketch.streets.len());
    sketch.nodes.extend(points.iter().map(|&point| Node::at(point.into())));
    let street = Street::new(index.to_string(), class, (first..sketch.nodes.len()).collect());
    sketch.streets.push(Street { radius: Some(100.0), ..street });
    &mut sketch.streets[index]
}

/// Connected, built and free of faults.
#[track_caller]
fn network_on(sketch: &Sketch, side: Side, land: &dyn Fn(DVec2) -> f64) -> Network {
    let mut sketch = sketch.clone();
    sketch.connect().unwrap();
    let network = Network::new(build(&sketch, side, land).unwrap());
    assert_eq!(audit::faults(&network), [""; 0]);
    network
}

#[track_caller]
fn network(sketch: &Sketch, side: Side) -> Network {
    network_on(sketch, side, &|_| 0.0)
}

fn driving(network: &Network) -> impl Iterator<Item = &Lane> {
    network.lanes().map(|(_, lane)| lane).filter(|lane| lane.kind == StripKind::Driving)
}

/// The label of the street that a lane belongs to.
fn label<'a>(network: &'a Network, lane: &Lane) -> &'a str {
    &network.road(lane.strip.road).label
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
