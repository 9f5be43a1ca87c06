//! Lines between points into roads that can be driven: curves, profiles, junctions, signals and signs.
//! Invariant: whatever the sketch, lanes that are joined meet in position, direction and height.
//!
//! A [`Sketch`] is cut into chains, which run from junction to junction. Each gets a smooth course, is trimmed back
//! until it clears its neighbors, and gets a profile. Junctions then fill the gaps. Pairs are `[left, right]`, or
//! `[start, finish]`.

mod chain;
mod corners;
mod course;
mod form;
mod furnish;
mod graph;
mod junction;
mod lots;
mod moves;
mod pave;
mod paving;
mod profile;
mod rules;
mod signals;
mod sketch;
mod spline;
mod trim;
mod weave;

use glam::DVec2;
use skidpad_road::{Layout, Side};

pub use lots::Lots;
pub use sketch::{Control, Node, Sketch, Street, Structure};

/// Lays a sketch out for traffic that keeps to `side`, on land of the given heights. An error names the street.
pub fn build(sketch: &Sketch, side: Side, land: &dyn Fn(DVec2) -> f64) -> Result<Layout, String> {
    sketch.check()?;
    let mut chains = graph::chains(sketch, side);
    let mut hubs = trim::hubs(sketch, &mut chains);
    profile::grade(sketch, &mut chains, &mut hubs, land);
    let paving = paving::Paving::of(&chains);
    let mut site = Site { sketch, chains, paving, programs: Vec::new(), layout: Layout { side, ..Layout::default() } };
    let mut junctions = Vec::from_iter(hubs.into_iter().map(|hub| site.plan_junction(hub)));
    for index in 0..site.chains.len() {
        site.pave(index)?;
    }
    for junction in &junctions {
        site.pave_junction(junction)?;
    }
    site.post_rules(&mut junctions);
    site.coordinate_signals();
    site.furnish(&junctions);
    Ok(site.layout)
}

/// The work in hand, once every chain has its place.
struct Site<'a> {
    sketch: &'a Sketch,
    chains: Vec<chain::Chain<'a>>,
    /// What vehicles use, which curbs and posts keep off.
    paving: paving::Paving,
    programs: Vec<signals::Program>,
    layout: Layout,
}
