//! The streets that run on from one junction to the next, as one line.

use crate::Street;
use crate::course::{Course, Pose};
use crate::form::{Form, Slot};
use crate::spline::hermite;
use glam::{DVec3, FloatExt};
use skidpad_road::{Cubics, RoadId, StripId};

/// It has the same lanes all the way. Its `s` starts at its first node, whatever is trimmed off.
pub struct Chain<'a> {
    pub course: Course,
    /// Each with its `s`.
    pub nodes: Vec<(f64, usize)>,
    /// Each from its `s` on.
    pub streets: Vec<(f64, &'a Street)>,
    /// By rising `s`, from end to end. Between two that differ it tapers.
    pub forms: Vec<(f64, Form)>,
    /// The side whose traffic goes toward rising `s`.
    pub forward: usize,
    /// The `s` between which it is a road, and not part of a junction.
    pub span: [f64; 2],
    pub elevation: Cubics,
    pub bank: Cubics,
    /// By rising `s`.
    pub roads: Vec<Stretch>,
    /// The `s` of each.
    pub crossings: Vec<f64>,
}

/// One of the roads that a chain became.
pub struct Stretch {
    pub s: f64,
    pub road: RoadId,
    /// Those that it has on each side.
    pub slots: [Vec<Slot>; 2],
}

/// One end of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    pub chain: usize,
    /// 0 for its start.
    pub end: usize,
}

impl Tip {
    /// 1 if `s` rises away from the junction.
    pub fn sign(self) -> f64 {
        if self.end == 0 { 1.0 } else { -1.0 }
    }

    /// The chain's side for one that is seen from the junction, and the other way round.
    pub fn side(self, side: usize) -> usize {
        side ^ self.end
    }
}

/// The last entry that starts at or before `s`, or else the first.
fn holding<T>(list: &[(f64, T)], s: f64) -> usize {
    list.partition_point(|it| it.0 <= s).saturating_sub(1)
}

impl<'a> Chain<'a> {
    pub fn node(&self, end: usize) -> usize {
        self.nodes[end * (self.nodes.len() - 1)].1
    }

    pub fn street(&self, s: f64) -> &'a Street {
        self.streets[holding(&self.streets, s)].1
    }

    pub fn form(&self, s: f64) -> Form {
        let index = holding(&self.forms, s);
        let (start, form) = &self.forms[index];
        self.forms.get(index + 1).map_or(*form, |(end, next)| form.toward(next, s.smoothstep(*start, *end)))
    }

    /// Any of a form's widths, or a sum of them, all along.
    pub fn widths(&self, width: &dyn Fn(&Form) -> f64) -> Cubics {
        hermite(&Vec::from_iter(self.forms.iter().map(|(s, form)| [*s, width(form), 0.0])))
    }

    /// What is left between its junctions, m.
    pub fn length(&self) -> f64 {
        self.span[1] - self.span[0]
    }

    /// The `s` so far in from an end of its course.
    pub fn inward(&self, end: usize, distance: f64) -> f64 {
        if end == 0 { distance } else { self.course.length - distance }
    }

    /// Facing away from an end.
    pub fn leaving(&self, end: usize, s: f64) -> Pose {
        if end == 0 { self.course.at(s) } else { self.course.at(s).reversed() }
    }

    /// On its surface.
    pub fn point(&self, s: f64, t: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(self.bank.at(s));
        self.course.at(s).beside(t * cos).position.extend(self.elevation.at(s) + t * sin)
    }

    /// 1 if the traffic on this side goes toward rising `s`.
    pub fn flow(&self, side: usize) -> f64 {
        if side == self.forward { 1.0 } else { -1.0 }
    }

    pub fn stretch(&self, s: f64) -> &Stretch {
        &self.roads[self.roads.partition_point(|it| it.s <= s).saturating_sub(1)]
    }
}

impl Stretch {
    pub fn strip(&self, side: usize, slot: Slot) -> Option<StripId> {
        let number = self.slots[side].iter().position(|&it| it == slot)? as i32 + 1;
        Some(StripId { road: self.road, section: 0, number: if side == 0 { number } else { -number } })
    }
}
