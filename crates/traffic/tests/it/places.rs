//! Road networks to try traffic on.

use glam::DVec2;
use skidpad_road::*;
use skidpad_streets::{Control, Node, Sketch, Street};
use std::sync::Arc;

/// A built-in world or a public sample, with keys set. None where the samples are not at hand.
pub fn world(name: &str, settings: &[&str]) -> Option<Arc<Network>> {
    let mut files = skidpad_content::files();
    if name.contains('/') {
        let Ok(bytes) = std::fs::read(std::path::Path::new("../../../shared/samples").join(name)) else {
            eprintln!("skipped, since there is no sample {name}");
            return None;
        };
        files.insert(name, bytes);
    }
    let mut document = skidpad_import::world_document(&files, name, None).unwrap();
    settings.iter().for_each(|it| document.set(it).unwrap());
    Some(skidpad_import::load_world(&document, &files).unwrap().roads().clone())
}

/// One way, counterclockwise about the origin, with lanes 3.5 m wide outside `radius`.
pub fn ring(radius: f64, lanes: usize, limit: f64, side: Side) -> Arc<Network> {
    let (start, length) = (DVec2::new(0.0, -radius), std::f64::consts::TAU * radius);
    let plan = Plan::new(&[Geometry { start, heading: 0.0, length, curve: Curve::Arc(1.0 / radius) }]).unwrap();
    let section = Section { right: vec![Strip::new(StripKind::Driving, 3.5, true); lanes], ..Section::default() };
    let road = Road {
        class: Class::Motorway,
        limits: vec![(0.0, Some(limit))],
        ..Road::new(String::new(), plan, vec![section])
    };
    let strip = |number| StripId { road: RoadId(0), section: 0, number };
    let joins = (1..=lanes as i32).map(|it| Join([(strip(-it), End::Finish), (strip(-it), End::Start)])).collect();
    Arc::new(Network::new(Layout { side, roads: vec![road], joins, ..Layout::default() }))
}

/// A straight road with lanes to the right of its line, in sections from each `s` on with so many lanes.
pub fn straight(start: [f64; 2], heading: f64, length: f64, limit: f64, sections: &[(f64, usize)]) -> Road {
    let plan = Plan::new(&[Geometry { start: start.into(), heading, length, curve: Curve::Line }]).unwrap();
    let section = |&(s, lanes): &(f64, usize)| Section {
        s,
        right: vec![Strip::new(StripKind::Driving, 3.5, true); lanes],
        ..Section::default()
    };
    Road { limits: vec![(0.0, Some(limit))], ..Road::new(String::new(), plan, sections.iter().map(section).collect()) }
}

/// Each lane goes on into the one of its number in the next section. No road is joined to another.
pub fn of_roads(roads: Vec<Road>) -> Arc<Network> {
    let mut joins = Vec::new();
    for (road, own) in (0..).map(RoadId).zip(&roads) {
        for (section, number) in
            (1..own.sections.len()).flat_map(|section| (-4..0).map(move |number| (section, number)))
        {
            joins.push(Join([
                (StripId { road, section: section - 1, number }, End::Finish),
                (StripId { road, section, number }, End::Start),
            ]));
        }
    }
    Arc::new(Network::new(Layout { roads, joins, ..Layout::default() }))
}

pub fn build(sketch: &Sketch, side: Side) -> Arc<Network> {
    Arc::new(Network::new(skidpad_streets::build(sketch, side, &|_| 0.0).unwrap()))
}

/// An avenue along x and a street along y, which leave the map 200 m from where they cross.
pub fn crossroads(control: Option<Control>, side: Side) -> Arc<Network> {
    let ends = [[-200.0, 0.0], [200.0, 0.0], [0.0, -200.0], [0.0, 200.0]];
    let mut nodes = Vec::from_iter(ends.map(|at| Node { is_cut_off: true, ..Node::at(at.into()) }));
    nodes.push(Node { control, ..Node::default() });
    let streets = vec![
        Street::new(String::new(), Class::Avenue, vec![0, 4, 1]),
        Street::new(String::new(), Class::Street, vec![2, 4, 3]),
    ];
    build(&Sketch { nodes, streets, ..Sketch::default() }, side)
}

/// A street along x with a crossing at the origin.
pub fn zebra() -> Arc<Network> {
    let end = |x| Node { is_cut_off: true, ..Node::at(DVec2::new(x, 0.0)) };
    let nodes = vec![end(-250.0), Node { is_crossing: true, ..Node::default() }, end(250.0)];
    build(
        &Sketch { nodes, streets: vec![Street::new(String::new(), Class::Street, vec![0, 1, 2])], ..Sketch::default() },
        Side::Right,
    )
}

/// A crooked grid of all sorts of streets and junctions, some with hardly a car's length between them.
pub fn maze(seed: u64, side: Side) -> Arc<Network> {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    let mut share = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1u64 << 53) as f64
    };
    const SIZE: usize = 5;
    let lines = [0, 1].map(|_| {
        let mut place = 0.0;
        [0; SIZE].map(|_| {
            place += if share() < 0.3 { 35.0 } else { 70.0 + 70.0 * share() };
            place
        })
    });
    let mut sketch = Sketch::default();
    for index in 0..SIZE * SIZE {
        let position = DVec2::new(lines[0][index % SIZE] + 16.0 * share(), lines[1][index / SIZE] + 16.0 * share());
        let control =
            [None, None, Some(Control::Yield), Some(Control::Stop), Some(Control::Signals)][(5.0 * share()) as usize];
        sketch.nodes.push(Node { control, is_crossing: share() < 0.5, ..Node::at(position) });
    }
    for (line, [apart, step]) in (0..SIZE).flat_map(|line| [(line, [SIZE, 1]), (line, [1, SIZE])]) {
        let (sort, is_border) = (share(), line == 0 || line == SIZE - 1);
        let mut nodes = Vec::from_iter((0..SIZE).map(|it| line * apart + it * step));
        if share() < 0.5 {
            nodes.reverse();
        }
        let lanes = match sort {
            ..0.25 => [2, 2],
            0.8.. if !is_border => [1 + u8::from(sort > 0.9), 0],
            _ => [1, 1],
        };
        let street = Street::new(String::new(), if sort < 0.4 { Class::Avenue } else { Class::Street }, nodes);
        sketch.streets.push(Street { lanes, bike_lanes: [share() < 0.3; 2], parking: [share() < 0.2; 2], ..street });
    }
    build(&sketch, side)
}

/// A motorway along x. Ramps leave its eastbound side at x = −400 and join it at x = 400.
pub fn interchange() -> Arc<Network> {
    let points = [
        [-1200.0, 0.0],
        [-400.0, 0.0],
        [400.0, 0.0],
        [1200.0, 0.0],
        [-200.0, -35.0],
        [-80.0, -250.0],
        [80.0, -450.0],
        [200.0, -35.0],
    ];
    let node =
        |(index, at): (usize, [f64; 2])| Node { is_cut_off: [0, 3, 5, 6].contains(&index), ..Node::at(at.into()) };
    let ramp = |nodes| Street {
        lanes: [1, 0],
        median: 0.0,
        is_ramp: true,
        limit: Some(20.0),
        radius: Some(150.0),
        ..Street::new(String::new(), Class::Motorway, nodes)
    };
    let streets =
        vec![Street::new(String::new(), Class::Motorway, vec![0, 1, 2, 3]), ramp(vec![1, 4, 5]), ramp(vec![6, 7, 2])];
    build(
        &Sketch { nodes: points.into_iter().enumerate().map(node).collect(), streets, ..Sketch::default() },
        Side::Right,
    )
}
