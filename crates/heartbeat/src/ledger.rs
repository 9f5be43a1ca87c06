//! What agents have done to the world: ruts, and loose objects moved. It is filed by place, so that whoever comes by
//! later learns of it, and nobody else.

use crate::state::{FARTHEST, FASTEST, is_within};
use glam::{DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// A cell's side, m.
const CELL: f64 = 100.0;
/// Beyond so many, the oldest ruts are forgotten.
const MOST_STROKES: usize = 100_000;
const MOST_PROPS: u32 = 1 << 14;
const MOST_PIECES: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    /// Where it is filed, east and north, m. A prop is filed at its home, wherever it lies.
    pub at: DVec2,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum What {
    Ruts(Vec<Stroke>),
    /// It has no pieces while it stands at home. Whoever takes it over counts one more claim.
    Prop {
        index: u32,
        claims: u32,
        pieces: Vec<Piece>,
    },
}

/// A stretch of rut: where it begins and ends, half its width, and its depth, packing and reach, m.
pub type Stroke = ([DVec2; 3], [f64; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// World from design.
    pub origin: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
}

/// A thing that the hub has accepted. Numbers rise in the order in which it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub number: u64,
    pub owner: String,
    pub thing: Thing,
}

impl Thing {
    pub(crate) fn is_sound(&self) -> bool {
        let is_here = |point: &DVec2| is_within(point.extend(0.0), FARTHEST);
        let is_stroke = |(points, depths): &Stroke| points.iter().all(is_here) && is_within((*depths).into(), 100.0);
        let is_piece = |it: &Piece| {
            is_within(it.origin, FARTHEST)
                && it.rotation.is_normalized()
                && is_within(it.velocity, FASTEST)
                && is_within(it.spin, FASTEST)
        };
        is_here(&self.at)
            && match &self.what {
                What::Ruts(strokes) => !strokes.is_empty() && strokes.iter().all(is_stroke),
                What::Prop { index, pieces, .. } => {
                    *index < MOST_PROPS && pieces.len() <= MOST_PIECES && pieces.iter().all(is_piece)
                }
            }
    }
}

type Cell = [i32; 2];

fn cell_of(entry: &Entry) -> Cell {
    (entry.thing.at / CELL).floor().as_ivec2().into()
}

/// The last number that a reader has had from each cell.
pub(crate) type Bookmarks = BTreeMap<Cell, u64>;

/// The hub has all of it, and a guest the cells that its agents have come near.
#[derive(Default)]
pub(crate) struct Ledger {
    cells: BTreeMap<Cell, BTreeMap<u64, Arc<Entry>>>,
    props: BTreeMap<u32, Arc<Entry>>,
    /// Only the hub's: each rut's number and strokes, oldest first, and their sum.
    ruts: VecDeque<(u64, usize)>,
    strokes: usize,
    last: u64,
    /// Ruts up to this number are forgotten.
    pub forgotten: u64,
}

impl Ledger {
    /// Accepts all but word of a prop that another owns.
    pub fn write(&mut self, owner: &str, thing: Thing) {
        match &thing.what {
            What::Prop { index, claims, .. } => {
                let is_anothers = |old: &Arc<Entry>| matches!(old.thing.what, What::Prop { claims: held, .. } if held > *claims || held == *claims && old.owner != owner);
                if self.props.get(index).is_some_and(is_anothers) {
                    return;
                }
            }
            What::Ruts(strokes) => {
                self.ruts.push_back((self.last + 1, strokes.len()));
                self.strokes += strokes.len();
            }
        }
        self.last += 1;
        self.file(Arc::new(Entry { number: self.last, owner: owner.to_owned(), thing }));
        if self.strokes > MOST_STROKES {
            // Many at once, since forgetting goes through every cell.
            let mut through = self.forgotten;
            while self.strokes > MOST_STROKES / 10 * 9
                && let Some((number, strokes)) = self.ruts.pop_front()
            {
                (through, self.strokes) = (number, self.strokes - strokes);
            }
            self.forget(through);
        }
    }

    pub fn file(&mut self, entry: Arc<Entry>) {
        if let What::Prop { index, .. } = entry.thing.what
            && let Some(old) = self.props.insert(index, entry.clone())
        {
            self.cells.entry(cell_of(&old)).or_default().remove(&old.number);
        }
        self.cells.entry(cell_of(&entry)).or_default().insert(entry.number, entry);
    }

    pub fn forget(&mut self, through: u64) {
        if through > self.forgotten {
            self.forgotten = through;
            self.cells.retain(|_, entries| {
                entries.retain(|&number, entry| number > through || matches!(entry.thing.what, What::Prop { .. }));
                !entries.is_empty()
            });
        }
    }

    /// What is new to a reader in the cells within `range` of any of `places`, oldest first.
    pub fn news(&self, bookmarks: &mut Bookmarks, places: &[DVec2], range: f64) -> Vec<Arc<Entry>> {
        let mut news = Vec::new();
        for (cell, entries) in &self.cells {
            let corner = glam::IVec2::from(*cell).as_dvec2() * CELL;
            let is_near = |place: &DVec2| place.clamp(corner, corner + CELL).distance_squared(*place) <= range * range;
            if let Some((&last, _)) = entries.last_key_value().filter(|_| places.iter().any(is_near)) {
                let read = bookmarks.entry(*cell).or_default();
                news.extend(entries.range(*read + 1..).map(|(_, entry)| entry.clone()));
                *read = last.max(*read);
            }
        }
        if news.len() > 1 {
            news = BTreeMap::from_iter(news.into_iter().map(|entry| (entry.number, entry))).into_values().collect();
        }
        news
    }
}
