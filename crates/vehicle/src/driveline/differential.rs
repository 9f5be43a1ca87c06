//! A limited-slip differential: friction between its sides that grows with the torque through it.

use super::compile::check;
use super::spec;
use crate::compile::{Names, at_most};
use skidpad_multibody::Term;
use skidpad_spec::{Document, Result};

pub const MOST_DIFFERENTIALS: usize = 8;

#[derive(Debug)]
pub struct Differential {
    /// The first side's speed less the second's.
    pub terms: Vec<Term>,
    /// What it moves from one side to the other at least, N·m.
    preload: f64,
    /// The share of its torque that it can move to the second side, and to the first.
    locking: [f64; 2],
    /// Its share of the drive's torque.
    feed: f64,
    /// The same of other rows, such as a center differential's, by their slots.
    upstream: Vec<(usize, f64)>,
}

/// `couplings` are the terms of the rows before these, the first of which has `first_slot`.
pub fn compile(
    given: &[spec::Differential],
    (output, couplings, first_slot): (&[Term], Vec<&[Term]>, usize),
    coordinates: &Names,
    doc: &Document,
) -> Result<Vec<Differential>> {
    Names::unique("differential", given.iter().map(|it| &it.name), doc)?;
    at_most(MOST_DIFFERENTIALS, given.len(), "differential", doc)?;
    let all = given.iter().map(|it| coordinates.terms(&it.on, &format!("differential.{}.on", it.name), doc));
    let all = all.collect::<Result<Vec<_>>>()?;
    let rows: Vec<&[Term]> = couplings.into_iter().chain(all.iter().map(Vec::as_slice)).collect();
    let compile = |(given, terms): (&spec::Differential, &Vec<Term>)| {
        let on_side = |source: &[Term], side: f64| -> f64 {
            let is_on = |it: &&Term| terms.iter().any(|own| own.coordinate == it.coordinate && own.ratio * side > 0.0);
            source.iter().filter(is_on).map(|term| term.ratio).sum()
        };
        let is_balanced = [1.0, -1.0].iter().all(|&side| (on_side(terms, side) - side).abs() < 1e-9);
        let rules = [
            (is_balanced, "on", "one side must add up to 1 and the other to -1, such as `{ left = 1, right = -1 }`"),
            (given.bias >= 1.0, "bias", "it must be at least 1, which is an open differential"),
        ];
        check(doc, &format!("differential.{}", given.name), &rules)?;
        let share = |source: &[Term]| on_side(source, 1.0) + on_side(source, -1.0);
        let feed = share(output);
        let first = if feed == 0.0 { 0.5 } else { (on_side(output, 1.0) / feed).clamp(0.0, 1.0) };
        // With open shares a and b, moving m to b's side gives (b + m)/(a − m) = bias·b/a.
        let locking = |a: f64, b: f64| a * b * (given.bias - 1.0) / (a + given.bias * b);
        let upstream = (first_slot..).zip(&rows).map(|(slot, row)| (slot, share(row)));
        Ok(Differential {
            terms: terms.clone(),
            preload: 0.5 * given.preload,
            locking: [locking(first, 1.0 - first), locking(1.0 - first, first)],
            feed,
            upstream: upstream.filter(|(_, share)| share.abs() > 1e-9).collect(),
        })
    };
    given.iter().zip(&all).map(compile).collect()
}

impl Differential {
    /// What it holds against its first side running ahead and falling behind, N·m. `torques` are the last step's rows'.
    pub fn capacity(&self, drive_torque: f64, torques: &[f64]) -> [f64; 2] {
        let upstream: f64 = self.upstream.iter().map(|&(slot, share)| share * torques[slot]).sum();
        let through = (self.feed * drive_torque + upstream).abs();
        self.locking.map(|locking| self.preload.max(locking * through))
    }
}
