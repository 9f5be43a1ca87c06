//! A street's cross-section.

use crate::{Sketch, Street};
use glam::FloatExt;
use skidpad_road::{Class, Side, StripKind};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
/// The sign of `t` on each side.
pub const SIGNS: [f64; 2] = [1.0, -1.0];
/// The height of a curb, m.
pub const CURB: f64 = 0.12;

pub fn index_of(side: Side) -> usize {
    if side == Side::Left { LEFT } else { RIGHT }
}

/// The strips that a side may have, from the middle outward. The median counts as the left side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Median,
    Margin,
    Lane(u8),
    Bike,
    Parking,
    Shoulder,
    Sidewalk,
}

/// Widths in meters; 0 for what it lacks. The middle of its lanes and median lies on the chain's course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    pub lanes: [u8; 2],
    pub lane: f64,
    pub median: f64,
    /// Paving between the median and the lanes.
    pub margin: f64,
    pub bike: [f64; 2],
    pub parking: [f64; 2],
    /// In town, the gutter.
    pub shoulder: [f64; 2],
    pub sidewalk: [f64; 2],
}

impl Slot {
    pub fn kind(self) -> StripKind {
        match self {
            Self::Median => StripKind::Verge,
            Self::Margin | Self::Shoulder => StripKind::Shoulder,
            Self::Lane(_) => StripKind::Driving,
            Self::Bike => StripKind::Biking,
            Self::Parking => StripKind::Parking,
            Self::Sidewalk => StripKind::Sidewalk,
        }
    }
}

impl Form {
    /// As seen along the street's nodes, or against them.
    pub fn of(street: &Street, is_reversed: bool, traffic: Side) -> Self {
        let [along, against] = street.lanes.map(|count| count.min(Sketch::MOST_LANES));
        let lanes = if traffic == Side::Left { [along, against] } else { [against, along] };
        let (lane, shoulder, sidewalk) = match street.class {
            Class::Path | Class::Service => (2.6, 0.2, 1.8),
            Class::Street => (3.0, 0.35, 2.5),
            Class::Avenue => (3.25, 0.35, 3.5),
            Class::Country => (3.4, 0.6, 2.0),
            Class::Motorway => (3.7, if street.is_ramp { 1.2 } else { 2.6 }, 2.0),
        };
        let lane = match along + against {
            1 if street.is_roundabout => 5.0,
            1 => f64::max(lane, 3.4),
            _ if street.is_roundabout => 4.2,
            _ => lane,
        };
        let sidewalk = if street.radius.is_none() { f64::min(sidewalk, 2.8) } else { sidewalk };
        let median = if along > 0 && against > 0 { street.median } else { 0.0 };
        let each =
            |width: &dyn Fn(usize) -> f64| [LEFT, RIGHT].map(|side| width(if is_reversed { 1 - side } else { side }));
        let width = |is_there: bool, width: f64| if is_there { width } else { 0.0 };
        Self {
            lanes: if is_reversed { [lanes[RIGHT], lanes[LEFT]] } else { lanes },
            lane: street.lane_width.unwrap_or(lane).clamp(2.4, 8.0),
            median,
            margin: width(median > 0.0, f64::min(shoulder, 0.8)),
            bike: each(&|side| width(street.bike_lanes[side], 1.7)),
            parking: each(&|side| width(street.parking[side], 2.1)),
            shoulder: each(&|side| {
                let is_needed = street.is_open() || !(street.bike_lanes[side] || street.parking[side]);
                width(is_needed, if lanes[side] == 0 { f64::min(shoulder, 0.8) } else { shoulder })
            }),
            sidewalk: each(&|side| width(street.sidewalks[side], sidewalk)),
        }
    }

    pub fn slots(&self, side: usize) -> impl Iterator<Item = Slot> + use<> {
        let outer = [Slot::Bike, Slot::Parking, Slot::Shoulder, Slot::Sidewalk];
        [Slot::Median, Slot::Margin].into_iter().chain((0..self.lanes[side]).map(Slot::Lane)).chain(outer)
    }

    pub fn width(&self, side: usize, slot: Slot) -> f64 {
        match slot {
            Slot::Median if side == LEFT => self.median,
            Slot::Median => 0.0,
            Slot::Margin => self.margin,
            Slot::Lane(_) => self.lane,
            Slot::Bike => self.bike[side],
            Slot::Parking => self.parking[side],
            Slot::Shoulder => self.shoulder[side],
            Slot::Sidewalk => self.sidewalk[side],
        }
    }

    /// The `t` of the line between its sides.
    pub fn offset(&self) -> f64 {
        0.5 * ((f64::from(self.lanes[RIGHT]) - f64::from(self.lanes[LEFT])) * self.lane - self.median)
    }

    /// The `t` of a strip's middle.
    pub fn middle(&self, side: usize, slot: Slot) -> f64 {
        let within: f64 = self.slots(side).take_while(|&it| it != slot).map(|it| self.width(side, it)).sum();
        self.offset() + SIGNS[side] * (within + 0.5 * self.width(side, slot))
    }

    /// From the course to the edge of the paving.
    pub fn reach(&self, side: usize) -> f64 {
        let lanes = f64::from(self.lanes[LEFT] + self.lanes[RIGHT]) * self.lane;
        0.5 * (lanes + self.median) + self.margin + self.bike[side] + self.parking[side] + self.shoulder[side]
    }

    pub fn is_two_way(&self) -> bool {
        !self.lanes.contains(&0)
    }

    /// Both have the same lanes. A sidewalk does not taper.
    pub fn toward(&self, other: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from.lerp(to, share);
        let both = |from: [f64; 2], to: [f64; 2]| [LEFT, RIGHT].map(|side| mix(from[side], to[side]));
        Self {
            lanes: self.lanes,
            lane: mix(self.lane, other.lane),
            median: mix(self.median, other.median),
            margin: mix(self.margin, other.margin),
            bike: both(self.bike, other.bike),
            parking: both(self.parking, other.parking),
            shoulder: both(self.shoulder, other.shoulder),
            sidewalk: if share < 0.5 { self.sidewalk } else { other.sidewalk },
        }
    }
}
