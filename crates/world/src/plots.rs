//! What the land of a map is used for.

use glam::DVec2;

use crate::area::Area;
use crate::cells::{Cells, cell_of, cells_over};
use crate::{PlotKind, SurfaceId};

/// A plot of each of these kinds has its own place in [`Depths`].
pub(crate) const KINDS: [PlotKind; 5] =
    [PlotKind::Paved, PlotKind::Park, PlotKind::Wood, PlotKind::Field, PlotKind::Water];

/// How far inside each kind of plot a point is, m.
pub(crate) type Depths = [f64; KINDS.len()];

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub area: Area,
    /// None leaves the ground as it is.
    pub kind: Option<PlotKind>,
    /// The share of its sites on which trees grow.
    pub trees: f64,
    /// A building fills it.
    pub is_roofed: bool,
}

/// Later ones lie over earlier ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plots {
    patches: Vec<Patch>,
    index: Cells<Vec<u32>>,
    /// Of the index's squares, m.
    side: f64,
    /// In the order of `KINDS`.
    pub surfaces: [SurfaceId; KINDS.len()],
}

impl Plots {
    /// Depths are known up to this far from an edge, m.
    pub const FRINGE: f64 = 6.0;

    /// The side of the index's squares, and how many entries it has.
    pub fn measure(patches: &[Patch]) -> (f64, f64) {
        let size = |patch: &Patch| patch.area.max - patch.area.min + 2.0 * Self::FRINGE;
        let side = patches.iter().map(|patch| size(patch).max_element() / 128.0).fold(24.0, f64::max);
        (side, patches.iter().map(|patch| (size(patch) / side + 1.0).element_product()).sum())
    }

    pub fn new(patches: Vec<Patch>, surfaces: [SurfaceId; KINDS.len()]) -> Self {
        let mut plots = Self { side: Self::measure(&patches).0, surfaces, ..Self::default() };
        patches.into_iter().for_each(|patch| plots.add(patch));
        plots
    }

    fn add(&mut self, patch: Patch) {
        for cell in cells_over(patch.area.min - Self::FRINGE, patch.area.max + Self::FRINGE, self.side) {
            self.index.entry(cell, Vec::new).push(self.patches.len() as u32);
        }
        self.patches.push(patch);
    }

    /// Keeps trees off an area.
    pub fn leave_open(&mut self, area: Area) {
        self.add(Patch { area, kind: None, trees: 0.0, is_roofed: false });
    }

    pub fn is_roofed(&self, p: DVec2) -> bool {
        self.around(p).any(|patch| patch.is_roofed && patch.area.contains(p))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    pub fn has_trees(&self) -> bool {
        self.patches.iter().any(|patch| patch.trees > 0.0)
    }

    fn around(&self, p: DVec2) -> impl DoubleEndedIterator<Item = &Patch> {
        let numbers = if self.is_empty() { None } else { self.index.get(cell_of(p, self.side)) };
        numbers.into_iter().flatten().map(|&number| &self.patches[number as usize])
    }

    /// The uppermost.
    pub fn at(&self, p: DVec2) -> Option<&Patch> {
        self.around(p).rfind(|patch| patch.area.contains(p))
    }

    pub fn surface_at(&self, p: DVec2) -> Option<SurfaceId> {
        let kind = self.around(p).rev().find_map(|patch| patch.kind.filter(|_| patch.area.contains(p)))?;
        Some(self.surfaces[place_of(kind)])
    }

    pub fn depths(&self, p: DVec2) -> Depths {
        let mut depths = [-Self::FRINGE; KINDS.len()];
        for (kind, area) in self.around(p).filter_map(|patch| Some((patch.kind?, &patch.area))) {
            let depth = (-area.distance_within(p, Self::FRINGE)).clamp(-Self::FRINGE, Self::FRINGE);
            for (other, known) in KINDS.iter().zip(&mut depths) {
                *known = if *other == kind { known.max(depth) } else { known.min(-depth) };
            }
        }
        depths
    }
}

fn place_of(kind: PlotKind) -> usize {
    KINDS.iter().position(|&known| known == kind).unwrap_or(0)
}
