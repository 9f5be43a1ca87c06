//! Times 1,000 vehicles in a grid of streets with signals, for the benchmark. It prints JSON.

use glam::DVec2;
use skidpad_road::{Class, Network, Side};
use skidpad_streets::{Control, Node, Sketch, Street};
use skidpad_traffic::{Conditions, STEP, Traffic, TrafficSpec};
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

/// Streets each way, and the meters between them.
const STREETS: usize = 13;
const BLOCK: f64 = 140.0;
/// Simulated, s.
const DURATION: f64 = 120.0;

fn grid() -> Network {
    let mut sketch = Sketch::default();
    for (row, column) in (0..STREETS).flat_map(|row| (0..STREETS).map(move |column| (row, column))) {
        let control = (row % 3 == 0 && column % 3 == 0).then_some(Control::Signals);
        sketch.nodes.push(Node { control, ..Node::at(BLOCK * DVec2::new(column as f64, row as f64)) });
    }
    for (line, [apart, step]) in (0..STREETS).flat_map(|line| [(line, [STREETS, 1]), (line, [1, STREETS])]) {
        let (class, lanes) = if line % 3 == 0 { (Class::Avenue, [2; 2]) } else { (Class::Street, [1; 2]) };
        let nodes = (0..STREETS).map(|it| line * apart + it * step).collect();
        sketch.streets.push(Street { lanes, ..Street::new(String::new(), class, nodes) });
    }
    Network::new(skidpad_streets::build(&sketch, Side::Right, &|_| 0.0).expect("the grid is sound"))
}

fn main() {
    let (network, spec) = (Arc::new(grid()), TrafficSpec { vehicles: 1000, ..TrafficSpec::default() });
    let start = Instant::now();
    let mut traffic = Traffic::new(network, &spec, 1, &[]);
    let (setup, start) = (start.elapsed().as_secs_f64(), Instant::now());
    for step in 0..(DURATION / STEP) as u32 {
        // As in a simulation, each step keeps a snapshot and asks for every pose.
        let snapshot = traffic.clone();
        traffic.step(f64::from(step) * STEP, &[], Conditions::default());
        black_box((snapshot, Vec::from_iter(traffic.members())));
    }
    let factor = DURATION / start.elapsed().as_secs_f64();
    let digest = traffic.numbers().fold(0u64, |sum, it| (sum ^ it.to_bits()).wrapping_mul(0x100_0000_01b3));
    let vehicles = traffic.members().count();
    println!(r#"{{"vehicles": {vehicles}, "setup": {setup}, "factor": {factor}, "digest": "{digest:016x}"}}"#);
}
