//! From a sketch to chains.

use crate::chain::Chain;
use crate::corners::{Corner, round};
use crate::form::{Form, LEFT, RIGHT, index_of};
use crate::{Sketch, Street};
use skidpad_road::{Class, Side};

/// A surveyed street must keep a number of lanes this far for it to count, and any other change of width this far, m.
const LANES_RUN: f64 = 70.0;
const WIDTHS_RUN: f64 = 35.0;
/// A change of width takes this long at the street's speed, s.
const TAPER: f64 = 2.5;

/// A street from one node to the next.
#[derive(Clone, Copy)]
struct Step<'a> {
    nodes: [usize; 2],
    street: &'a Street,
    form: Form,
    length: f64,
}

pub fn chains(sketch: &Sketch, side: Side) -> Vec<Chain<'_>> {
    // Each step is followed by its reverse, so `index ^ 1` turns it round.
    let (mut steps, mut leaving) = (Vec::<Step>::new(), vec![Vec::<usize>::new(); sketch.nodes.len()]);
    for street in sketch.streets.iter().filter(|street| street.class != Class::Path) {
        let forms = [false, true].map(|is_reversed| Form::of(street, is_reversed, side));
        for pair in street.nodes.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            let length = sketch.nodes[from].position.distance(sketch.nodes[to].position);
            // No junction has room for more arms than this.
            let is_full = leaving[from].len().max(leaving[to].len()) >= 12;
            if from != to && !is_full && !leaving[from].iter().any(|&it| steps[it].nodes[1] == to) {
                for (nodes, form) in [[from, to], [to, from]].into_iter().zip(forms) {
                    leaving[nodes[0]].push(steps.len());
                    steps.push(Step { nodes, street, form, length });
                }
            }
        }
    }
    let onward = |index: usize| {
        let &[first, second] = &leaving[steps[index].nodes[1]][..] else { return None };
        let next = if first == index ^ 1 { second } else { first };
        let kind = |step: &Step| (step.form.lanes.map(|count| count > 0), step.street.is_roundabout);
        (kind(&steps[index]) == kind(&steps[next])).then_some(next)
    };
    let (mut chains, mut is_taken) = (Vec::new(), vec![false; steps.len() / 2]);
    // Rings that meet nothing have no first step, and come last.
    for is_ring in [false, true] {
        for first in (0..steps.len()).filter(|&first| is_ring || onward(first ^ 1).is_none()) {
            let (mut run, mut next) = (Vec::new(), Some(first));
            while let Some(index) = next.filter(|index| !is_taken[index / 2]) {
                is_taken[index / 2] = true;
                run.push(steps[index]);
                next = onward(index);
            }
            if run.is_empty() {
                continue;
            }
            if is_ring {
                let longest = (0..run.len()).max_by(|&a, &b| run[a].length.total_cmp(&run[b].length));
                run.rotate_left(longest.unwrap_or(0));
            }
            even_out(&mut run, LANES_RUN, |a, b| a.lanes == b.lanes);
            let is_ring = is_ring && run.iter().all(|step| step.form.lanes == run[0].form.lanes);
            for run in run.chunk_by_mut(|a, b| a.form.lanes == b.form.lanes) {
                even_out(run, WIDTHS_RUN, |a, b| a == b);
                chains.extend(chain(sketch, run, side, is_ring));
            }
        }
    }
    chains
}

/// Gives runs that are shorter than `least` the form of a longer one beside them.
fn even_out(steps: &mut [Step], least: f64, is_same: fn(&Form, &Form) -> bool) {
    let length = |run: &[Step]| run.iter().map(|step| step.length).sum::<f64>();
    let mut runs = Vec::from_iter(steps.chunk_by_mut(|a, b| is_same(&a.form, &b.form)));
    let longest = runs.iter().map(|run| length(run)).fold(0.0, f64::max);
    let counts = |run: &[Step]| length(run) >= longest.min(if run[0].street.radius.is_some() { 15.0 } else { least });
    let Some(mut form) = runs.iter().find(|run| counts(run)).map(|run| run[0].form) else { return };
    for run in &mut runs {
        if counts(run) {
            form = run[run.len() - 1].form;
        } else {
            run.iter_mut().for_each(|step| step.form = form);
        }
    }
}

/// A ring is cut in the middle of its first step, where it runs straight.
fn chain<'a>(sketch: &Sketch, steps: &[Step<'a>], side: Side, is_ring: bool) -> Option<Chain<'a>> {
    let mut steps = steps.to_vec();
    if is_ring {
        steps.push(steps[0]);
    }
    let nodes = Vec::from_iter(steps.iter().map(|step| step.nodes[0]).chain(steps.last().map(|step| step.nodes[1])));
    let (last, mut corners) = (steps.len(), Vec::<Corner>::new());
    for (index, &node) in nodes.iter().enumerate() {
        let beside = [&steps[index.saturating_sub(1)], &steps[index.min(last - 1)]];
        let Step { street, form, .. } = beside[usize::from(beside[1].street.speed() < beside[0].street.speed())];
        let position = match is_ring && (index == 0 || index == last) {
            true => sketch.nodes[nodes[0]].position.midpoint(sketch.nodes[nodes[1]].position),
            false => sketch.nodes[node].position,
        };
        let widest = [LEFT, RIGHT].map(|side| form.reach(side) + form.sidewalk[side]);
        corners.push(Corner {
            position,
            distance: corners.last().map_or(0.0, |last| last.distance + last.position.distance(position)),
            radius: sketch.nodes[node].radius.or(street.radius),
            least: (widest[LEFT].max(widest[RIGHT]) + 0.3).max(form.reach(LEFT) + 2.8).max(5.0),
            speed: if street.is_roundabout && street.radius.is_some() { 0.0 } else { street.speed() },
        });
    }
    let (course, places) = round(&corners)?;

    let mut placed = Vec::<(f64, usize)>::new();
    for (index, (corner, &node)) in corners.iter().zip(&nodes).enumerate() {
        let after = places.partition_point(|it| it[0] < corner.distance).clamp(1, places.len() - 1);
        let ([from, first], [to, second]) = (places[after - 1], places[after]);
        let guess = first + (second - first) * (corner.distance - from) / (to - from).max(1e-9);
        let s = course.locate(corner.position, guess).0.min(second).max(placed.last().map_or(0.0, |it| it.0));
        let end = if is_ring { nodes[0] } else { node };
        placed.push(if index == last { (course.length, end) } else { (if index == 0 { 0.0 } else { s }, node) });
    }
    let mut streets = Vec::from_iter(placed.iter().zip(&steps).map(|(at, step)| (at.0, step.street)));
    streets.dedup_by(|next, last| std::ptr::eq(next.1, last.1));
    let mut changes = Vec::from_iter(placed.iter().zip(&steps).map(|(at, step)| (at.0, step)));
    changes.dedup_by(|next, last| next.1.form == last.1.form);
    let mut forms = vec![(0.0, steps[0].form)];
    for index in 1..changes.len() {
        let [(before, old), (s, new)] = [changes[index - 1], changes[index]];
        let after = changes.get(index + 1).map_or(course.length, |it| it.0);
        let half = (0.5 * TAPER * old.street.speed().max(new.street.speed())).min(0.45 * (s - before).min(after - s));
        forms.extend([(s - half, old.form), (s + half, new.form)]);
    }
    forms.push((course.length, steps[last - 1].form));
    let (span, (elevation, bank, roads, crossings)) = ([0.0, course.length], Default::default());
    Some(Chain {
        course,
        nodes: placed,
        streets,
        forms,
        forward: index_of(side),
        span,
        elevation,
        bank,
        roads,
        crossings,
    })
}
