//! Roads as they are drawn, by rectangle. Everything is sampled from the network that tires and traffic use.
//!
//! Each thing belongs to the one rectangle that holds its middle, whatever the tolerance, so that tiles of different
//! sizes fit together.

mod blocks;
mod furniture;
mod ribbon;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;
use skidpad_road::SignKind;
use ts_rs::TS;

use crate::{DECK, HEADROOM, World};
pub use blocks::Blocks;
use furniture::{DecalLook, PostLook};
use ribbon::RibbonLook;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Streets {
    pub ribbons: Vec<RibbonLook>,
    pub junctions: Vec<JunctionLook>,
    pub decals: Vec<DecalLook>,
    pub posts: Vec<PostLook>,
    /// From a tunnel's floor to its ceiling, and a bridge's thickness, m.
    pub headroom: f64,
    pub deck: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JunctionLook {
    /// Of its paving, counterclockwise.
    pub outline: Vec<[f64; 3]>,
    #[ts(type = "'ground' | 'bridge' | 'tunnel'")]
    pub structure: &'static str,
}

/// With its southern and western edge, and without the others.
#[derive(Clone, Copy)]
struct Window {
    min: DVec2,
    max: DVec2,
}

impl Window {
    fn holds(self, p: DVec3) -> bool {
        (p.xy().cmpge(self.min) & p.xy().cmplt(self.max)).all()
    }

    fn distance(self, p: DVec2) -> f64 {
        (self.min - p).max(p - self.max).max(DVec2::ZERO).length()
    }
}

impl World {
    /// The roads between two corners, within `tolerance` (m) of the surface that is driven on. Decals and posts come
    /// only if it `is_furnished`.
    pub fn streets(&self, min: [f64; 2], max: [f64; 2], tolerance: f64, is_furnished: bool) -> Streets {
        let (window, network) = (Window { min: min.into(), max: max.into() }, self.roads());
        let mut streets = Streets { headroom: HEADROOM, deck: DECK, ..Streets::default() };
        let mut structures = vec!["ground"; network.junctions.len()];
        for road in &network.roads {
            let is_covered = road.junction.is_some_and(|id| !network.junctions[id.0].outline.is_empty());
            ribbon::cut(road, is_covered, window, tolerance.max(1e-3), &mut streets.ribbons);
            match road.junction {
                Some(id) if !road.tunnels.is_empty() => structures[id.0] = "tunnel",
                Some(id) if !road.bridges.is_empty() => structures[id.0] = "bridge",
                _ => {}
            }
        }
        for (outline, structure) in network.junctions.iter().map(|it| &it.outline).zip(structures) {
            if outline.len() > 2 && window.holds(outline.iter().sum::<DVec3>() / outline.len() as f64) {
                streets
                    .junctions
                    .push(JunctionLook { outline: outline.iter().map(DVec3::to_array).collect(), structure });
            }
        }
        if is_furnished {
            (streets.decals, streets.posts) = (furniture::decals(network, window), furniture::posts(network, window));
        }
        streets
    }

    /// The text of each sign that has one; none in a world without roads.
    pub fn street_legends(&self) -> Option<Vec<String>> {
        let texts = self.roads().signs.iter().filter_map(|sign| legend(&sign.kind));
        (!self.roads().is_empty()).then(|| texts.collect())
    }

    /// Whether a point on the map lies on a road or within a step of one.
    pub fn is_by_road(&self, p: DVec2) -> bool {
        let mut is_near = false;
        self.roads().spots(p, |spot| {
            let [right, left] = self.roads().road(spot.road).borders(spot.s);
            is_near |= spot.beyond.max(right - spot.t).max(spot.t - left) < 1.5;
        });
        is_near
    }
}

fn legend(kind: &SignKind) -> Option<String> {
    match kind {
        SignKind::SpeedLimit(number) => Some(number.to_string()),
        SignKind::Text(text) => Some(text.clone()),
        _ => None,
    }
}
