//! All that traffic works out once about a network: who fits where, and where two could touch.

mod conflicts;
mod lanes;
mod paths;
mod reach;
mod ribbon;

pub(crate) use paths::{Crosswalk, Path, Tread, WALKER_RADIUS};

use crate::driver::Build;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{LaneId, LanePoint, Network, Side, SignalId};
use std::sync::Arc;

/// In a bend an outline's inner corners lie up to this far beyond its ends, measured along the lane, m.
pub(crate) const PAD: f64 = 0.6;
/// Between the places at which vehicles may be put, m. It is more than the longest needs.
pub(crate) const SPOT_SPACING: f64 = 15.0;
/// On a map wider than this, traffic keeps near the agents, m.
const LARGE: f64 = 2500.0;

/// From one `along` to a greater one.
pub(crate) type Span = [f64; 2];

#[derive(Debug)]
pub(crate) struct Atlas {
    pub network: Arc<Network>,
    /// One for each lane.
    pub tracks: Vec<Track>,
    /// One for each crossing.
    pub crosswalks: Vec<Crosswalk>,
    pub paths: Vec<Path>,
    /// Where a vehicle may be put, and where a pedestrian may.
    pub spots: [Vec<Spot>; 2],
    pub is_large: bool,
}

/// A lane as traffic knows it. Arrays of three are by build, and arrays of two by girth unless they say otherwise.
#[derive(Clone, Debug, Default)]
pub(crate) struct Track {
    pub length: f64,
    /// Without the tapers in which it begins or ends.
    pub span: Span,
    /// Only those that meet it.
    pub next: Vec<LaneId>,
    pub previous: Vec<LaneId>,
    /// By side. A bike lane and a driving lane are neighbors too.
    pub beside: [Option<LaneId>; 2],
    pub is_open: [bool; 3],
    /// What one does where no open lane follows.
    pub finish: [Finish; 3],
    /// How likely it is to be chosen at a fork, and the lane outside any junction to which it leads.
    pub appeal: [f64; 3],
    pub outlet: LaneId,
    /// It begins beside another and soon ends or turns off.
    pub is_pocket: bool,
    /// Of two in conflict, the lower gives way.
    pub rank: u8,
    /// The one that lets traffic onto it.
    pub signal: Option<SignalId>,
    /// By rising `from`, which starts at 0.
    pub paces: Vec<Pace>,
    pub conflicts: [Vec<Conflict>; 2],
    /// Where nobody may be without a ticket: rising, apart, and with all margins.
    pub zones: [Vec<Span>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Finish {
    #[default]
    Onward,
    /// Off the map.
    Exit,
    /// To that side, with the front no farther than there.
    Change(Side, f64),
}

/// Speeds that hold from a point of a lane on, m/s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub from: f64,
    pub limit: f64,
    pub bend: f64,
}

/// A stretch of a lane whose ribbon overlaps a stretch of another's, or a crossing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub other: Other,
    pub own: Span,
    pub theirs: Span,
    /// Behind one whose rear is at `a` of theirs, all up to `a + lead` of one's own is clear for good.
    pub lead: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Other {
    /// With the girth of who is on it.
    Lane(LaneId, usize),
    Crosswalk(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// A lane, or a path.
    pub on: usize,
    pub along: f64,
    pub position: DVec3,
    pub fits: [bool; 3],
    /// The first of a lane that comes from beyond the map.
    pub is_entrance: bool,
}

impl Conflict {
    /// Whether the two run side by side, so that one can follow the other through it.
    pub fn is_parallel(&self) -> bool {
        self.theirs[1] + self.lead > self.own[0] + 5.0
    }

    /// Whether they do so for as long as on a ramp.
    pub fn is_ramp(&self) -> bool {
        self.theirs[1] + self.lead > self.own[0] + 25.0
    }
}

impl Track {
    pub fn admits(&self, build: Build) -> bool {
        self.is_open[build as usize]
    }

    /// Whether anyone may be anywhere in that stretch. It may reach past an end that another lane meets.
    pub fn is_free(&self, girth: usize, [from, to]: Span) -> bool {
        let is_within =
            (from >= self.span[0] || !self.previous.is_empty()) && (to <= self.span[1] || !self.next.is_empty());
        is_within && self.zones[girth].iter().all(|zone| zone[1] <= from || to <= zone[0])
    }
}

impl Atlas {
    /// Leaving out heavy vehicles spares the others the room that they need.
    pub fn new(network: Arc<Network>, has_heavy: bool) -> Self {
        let ends = network.lanes().flat_map(|(_, lane)| lane.stations().iter().step_by(16).map(|it| it.position.xy()));
        let (least, most) = ends.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(a, b), p| (a.min(p), b.max(p)));
        let mut atlas = Self {
            tracks: lanes::tracks(&network, has_heavy),
            crosswalks: paths::crosswalks(&network),
            paths: Vec::new(),
            spots: Default::default(),
            is_large: (most - least).max_element() > LARGE,
            network,
        };
        let blocked = atlas.find_conflicts();
        atlas.lay_paths(&blocked);
        for build in Build::ALL {
            atlas.close_traps(build);
        }
        atlas.find_spots();
        atlas
    }

    #[inline]
    pub fn track(&self, lane: LaneId) -> &Track {
        &self.tracks[lane.0]
    }

    /// The point of a neighbor that lies beside a point of a lane. Past the ends it goes on at the same rate.
    pub fn across(&self, lane: LaneId, along: f64, to: LaneId) -> f64 {
        match along - self.track(lane).length {
            _ if along <= 0.0 => along,
            beyond @ 0.0.. => self.track(to).length + beyond,
            _ => self.network.across(LanePoint { lane, along }, to).along,
        }
    }

    fn find_spots(&mut self) {
        for (id, lane) in self.network.lanes().filter(|it| it.1.junction.is_none()) {
            let track = &self.tracks[id.0];
            let mut is_entrance = self.network.abreast(id).all(|it| self.tracks[it.1.0].previous.is_empty());
            let mut along = track.span[0] + 4.5;
            while along < track.span[1] && track.is_open.contains(&true) {
                let fits = Build::ALL.map(|build| {
                    let half = 0.5 * build.largest()[0] + 1.5;
                    let end =
                        if let Finish::Change(_, last) = track.finish[build as usize] { last } else { track.span[1] };
                    let is_inside = along - half >= track.span[0] && along + half <= end;
                    track.admits(build) && is_inside && track.is_free(build.girth(), [along - half, along + half])
                });
                // Beside a zone, a little farther on may be room for one more build.
                let is_for_all = fits == track.is_open || along + 8.0 > track.span[1] || track.length < 40.0;
                if fits.contains(&true) && (is_for_all || along > track.span[0] + 8.0) {
                    self.spots[0].push(Spot { on: id.0, along, position: lane.at(along).position, fits, is_entrance });
                    (along, is_entrance) = (along + SPOT_SPACING, false);
                } else {
                    along += 3.0;
                }
            }
        }
    }
}

/// Sorts spans, and joins those that touch.
fn merge(spans: &mut Vec<Span>) {
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|later, kept| {
        let touches = later[0] <= kept[1];
        kept[1] = if touches { kept[1].max(later[1]) } else { kept[1] };
        touches
    });
}

/// What is left of `whole` without the merged spans.
fn gaps(whole: Span, spans: &[Span]) -> impl DoubleEndedIterator<Item = Span> {
    let gap = move |index: usize| {
        let from = index.checked_sub(1).map_or(whole[0], |before| spans[before][1].max(whole[0]));
        [from, spans.get(index).map_or(whole[1], |span| span[0].min(whole[1]))]
    };
    (0..=spans.len()).map(gap).filter(|gap| gap[0] < gap[1])
}
