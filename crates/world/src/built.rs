//! What a map's roads bring with them, as it stands in the world.

use glam::DVec3;

use crate::{Footprint, Plot, World};

/// From a tunnel's floor to its ceiling, m. Nothing solid hangs lower over a lane.
pub const HEADROOM: f64 = 5.0;
/// A bridge's thickness, m.
pub const DECK: f64 = 0.9;

/// Its walls are solid.
#[derive(Clone, Debug)]
pub struct Building {
    pub footprint: Footprint,
    /// The height that the footprint's own count from, m.
    pub floor: f64,
    /// Walls that start on the ground go down to this height, which is under all ground around them, m.
    pub bottom: f64,
    /// Stretches of wall that are left open for a lane, from the lane's height to `HEADROOM` above that.
    pub openings: Vec<[DVec3; 2]>,
}

/// One straight piece, solid up to `height` above the line between its ends.
#[derive(Clone, Copy, Debug)]
pub struct Roadwork {
    pub kind: RoadworkKind,
    pub from: DVec3,
    pub to: DVec3,
    pub thickness: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoadworkKind {
    Rail,
    Parapet,
    Pier,
    TunnelWall,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Built {
    pub buildings: Vec<Building>,
    pub roadworks: Vec<Roadwork>,
    pub plots: Vec<Plot>,
    /// What the obstacles are called, from each id on.
    pub names: Vec<(u32, Option<&'static str>)>,
}

impl World {
    /// Those of its map.
    pub fn buildings(&self) -> &[Building] {
        &self.built.buildings
    }

    pub fn roadworks(&self) -> &[Roadwork] {
        &self.built.roadworks
    }

    pub fn plots(&self) -> &[Plot] {
        &self.built.plots
    }

    /// Whom to credit for the land and the map.
    pub fn credit(&self) -> Option<&str> {
        self.props.credit.as_deref()
    }

    /// "building", "curb", "post", "rail" or "wall", for an obstacle that came with the roads.
    pub fn name_of(&self, obstacle: u32) -> Option<&'static str> {
        let names = &self.built.names;
        names[..names.partition_point(|it| it.0 <= obstacle)].last()?.1
    }
}
