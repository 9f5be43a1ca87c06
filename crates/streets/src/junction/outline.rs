//! The edge of a junction's paving.

use super::Arm;
use crate::course::{Course, steps};
use crate::form::{LEFT, RIGHT};
use crate::moves::Move;
use glam::DVec2;
use skidpad_road::signed_area;

/// An outline strays no more than this from its curb, m.
const SAG: f64 = 0.015;

pub fn curbs(arms: &[Arm], moves: &[Move]) -> Vec<Option<Course>> {
    let curb = |index: usize| {
        let [from, to] = [arms[index].edges[LEFT].reversed(), arms[(index + 1) % arms.len()].edges[RIGHT]];
        let curb = Course::link(from, to).filter(|curb| curb.sharpest() < 4.0)?;
        // The nose of a wide median would reach into the lanes that cross in front of it.
        let is_nose = from.direction.dot(to.direction) < -0.6;
        let is_in_the_way = |s: f64| moves.iter().any(|it| it.comes_within(curb.at(s).position, 1.3));
        (!is_nose || !steps(0.0, curb.length, 1.0).any(is_in_the_way)).then_some(curb)
    };
    (0..arms.len()).map(curb).collect()
}

/// Counterclockwise, and never across itself.
pub fn around(arms: &[Arm], curbs: &[Option<Course>]) -> Vec<DVec2> {
    let mut points = Vec::new();
    for (arm, curb) in arms.iter().zip(curbs) {
        points.extend([RIGHT, LEFT].map(|side| arm.edges[side].position));
        if let Some(curb) = curb.as_ref().filter(|curb| curb.sharpest() > 1e-6) {
            let step = (8.0 * SAG / curb.sharpest()).sqrt().max(0.2);
            points.extend(
                steps(0.0, curb.length, step).skip(1).filter(|&s| s < curb.length - 1e-6).map(|s| curb.at(s).position),
            );
        }
    }
    // Arms that overlap leave small loops.
    let mut cut = 0;
    while let Some((first, second, crossing)) = first_crossing(&points) {
        let inner = Vec::from_iter(points.splice(first + 1..=second, [crossing]).chain([crossing]));
        if signed_area(&inner) > signed_area(&points) {
            points = inner;
        }
        cut += 1;
        if cut > 100 {
            return Vec::new();
        }
    }
    if signed_area(&points) > 0.1 { points } else { Vec::new() }
}

/// Two sides that cross, by their first points, and where.
fn first_crossing(points: &[DVec2]) -> Option<(usize, usize, DVec2)> {
    let side = |index: usize| [points[index], points[(index + 1) % points.len()]];
    (0..points.len()).find_map(|first| {
        (first + 2..points.len()).find_map(|second| {
            let ([a, b], [c, d]) = (side(first), side(second));
            let shares = [(c - a).perp_dot(d - c), (c - a).perp_dot(b - a)].map(|it| it / (b - a).perp_dot(d - c));
            let is_crossing =
                (b - a).perp_dot(d - c).abs() > 1e-9 && shares.iter().all(|it| (1e-6..1.0 - 1e-6).contains(it));
            is_crossing.then(|| (first, second, a.lerp(b, shares[0])))
        })
    })
}
