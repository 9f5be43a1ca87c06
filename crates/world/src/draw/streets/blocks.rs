//! A map's buildings, and what is built along its roads.

use glam::DVec2;
use serde::Serialize;
use ts_rs::TS;

use super::Window;
use crate::{Building, FootprintKind, Roadwork, RoadworkKind, World};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Blocks {
    pub buildings: Vec<BlockLook>,
    pub works: Vec<WorkLook>,
}

/// Its walls are solid from `bottom` to `eaves`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BlockLook {
    #[ts(type = "'house' | 'block' | 'office' | 'shed' | 'monument'")]
    pub kind: &'static str,
    /// Its outline and then its courtyards, each with the building on its left.
    pub rings: Vec<Vec<[f64; 2]>>,
    /// Of the ground floor. One whose `bottom` is higher stands on something else.
    pub floor: f64,
    pub bottom: f64,
    pub eaves: f64,
    pub color: Option<[u8; 3]>,
    /// Stretches of wall that are left open for a lane, at the lane's height.
    pub openings: Vec<[[f64; 3]; 2]>,
}

/// One straight piece, solid up to `height` above the line between its ends.
#[derive(Clone, Debug, Serialize, TS)]
pub struct WorkLook {
    #[ts(type = "'rail' | 'parapet' | 'pier' | 'wall'")]
    pub kind: &'static str,
    pub from: [f64; 3],
    pub to: [f64; 3],
    pub thickness: f64,
    pub height: f64,
}

impl World {
    /// Those between two corners.
    pub fn blocks(&self, min: [f64; 2], max: [f64; 2]) -> Blocks {
        let window = Window { min: min.into(), max: max.into() };
        let is_here = |building: &&Building| {
            let outline = &building.footprint.outline;
            outline.len() > 2 && window.holds(outline[0].midpoint(outline[outline.len() / 2]).extend(0.0))
        };
        Blocks {
            buildings: self.buildings().iter().filter(is_here).map(block).collect(),
            works: self.roadworks().iter().filter(|it| window.holds(it.from.midpoint(it.to))).map(work).collect(),
        }
    }
}

fn block(Building { footprint, floor, bottom, openings }: &Building) -> BlockLook {
    let rings = std::iter::once(&footprint.outline).chain(&footprint.courtyards).filter(|ring| ring.len() > 2);
    BlockLook {
        kind: match footprint.kind {
            FootprintKind::House => "house",
            FootprintKind::Block => "block",
            FootprintKind::Office => "office",
            FootprintKind::Shed => "shed",
            FootprintKind::Monument => "monument",
        },
        rings: rings.map(|ring| ring.iter().map(DVec2::to_array).collect()).collect(),
        floor: *floor,
        bottom: if footprint.heights[0] > 0.0 { floor + footprint.heights[0] } else { *bottom },
        eaves: floor + footprint.heights[1],
        color: footprint.color,
        openings: openings.iter().map(|ends| ends.map(Into::into)).collect(),
    }
}

fn work(&Roadwork { kind, from, to, thickness, height }: &Roadwork) -> WorkLook {
    let kind = match kind {
        RoadworkKind::Rail => "rail",
        RoadworkKind::Parapet => "parapet",
        RoadworkKind::Pier => "pier",
        RoadworkKind::TunnelWall => "wall",
    };
    WorkLook { kind, from: from.into(), to: to.into(), thickness, height }
}
