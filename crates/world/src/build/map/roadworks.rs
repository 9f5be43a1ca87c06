//! What is solid along a road: curbs, rails, parapets, piers, the walls of tunnels, and posts.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3, Vec3Swizzles};
use skidpad_road::{Class, Network, Road, Strip, StripKind};

use super::lanes::obstructed;
use super::spans::runs;
use crate::area::toward;
use crate::build::Builder;
use crate::ground::beds::{Span, chords};
use crate::{DECK, HEADROOM, Roadwork, RoadworkKind, Shape, SurfaceId};

/// A step across a road gets a curbstone from this height on, m.
const LEAST_CURB: f64 = 0.03;
const CURB_WIDTH: f64 = 0.25;
/// A fast road gets a rail where the land falls this far within this distance of it, m.
const DROP: [f64; 2] = [2.2, 11.0];
/// Between piers, m.
const PIER_SPACING: f64 = 36.0;

/// Its height at the edge that is nearer to the right or to the left border.
fn raise((number, strip): (i32, &Strip), is_left: bool) -> f64 {
    strip.height[usize::from(is_left == (number > 0))]
}

/// A box on the line between two points, which stands along `up` from one height over the line to another.
fn beam([from, to]: [DVec3; 2], up: DVec3, thickness: f64, [low, high]: [f64; 2]) -> Option<Shape> {
    let along = (to - from).try_normalize()?;
    let left = up.cross(along).try_normalize()?;
    let axes = DMat3::from_cols(along, left, along.cross(left));
    let half = 0.5 * DVec3::new(from.distance(to), thickness, high - low);
    let center = from.midpoint(to) + axes.z_axis * low.midpoint(high);
    Some(Shape::Box { center, rotation: DQuat::from_mat3(&axes).normalize(), half })
}

fn is_off_lanes(network: &Network, [from, to]: [DVec3; 2], height: f64, radius: f64) -> bool {
    let count = (from.distance(to) / 0.7).ceil().max(1.0);
    let mut points = (0..=count as u32).map(|step| from.lerp(to, f64::from(step) / count));
    points.all(|p| obstructed(network, p, p.z + height, radius).is_none())
}

impl Builder<'_> {
    pub(super) fn add_roadworks(&mut self) {
        let network = Arc::clone(&self.world.roads);
        self.name_obstacles(Some("curb"));
        for (index, road) in network.roads.iter().enumerate() {
            let surface = self.world.field.paved.as_ref().map_or(SurfaceId::ASPHALT, |paved| paved.surfaces[index]);
            (0..road.sections.len()).for_each(|section| self.add_curbs(road, section, surface));
        }
        for road in &network.roads {
            for section in 0..road.sections.len() {
                [-1, 1].into_iter().for_each(|side| self.guard(road, section, side));
            }
            self.add_piers(road);
        }
    }

    /// The ground itself steps up at a curb. The stone gives wheels its face and its edge to meet.
    fn add_curbs(&mut self, road: &Road, section: usize, surface: SurfaceId) {
        let strips = Vec::from_iter(road.sections[section].strips());
        for (index, &strip) in strips.iter().enumerate() {
            for is_left in [false, true] {
                let neighbor = if is_left { strips.get(index + 1) } else { strips.get(index.wrapping_sub(1)) };
                let height = raise(strip, is_left);
                if height - neighbor.map_or(0.0, |&other| raise(other, !is_left)) < LEAST_CURB {
                    continue;
                }
                let inward = if is_left { -1.0 } else { 1.0 };
                let edge = |s: f64| road.edges(section, strip.0, s)[usize::from(is_left == (strip.0 > 0))];
                let line = |s: f64| road.point(s, edge(s) + inward * 0.5 * CURB_WIDTH);
                for s in chords(road.extent(section), 0.012, &[&line]) {
                    let (middle, ends) = (s[0].midpoint(s[1]), s.map(line));
                    let outside = road.point(middle, edge(middle) - inward * 0.2);
                    // Beyond a border there is a step only if other paving lies there.
                    let is_step = self.world.field.level(outside).height < outside.z + height - LEAST_CURB;
                    let is_wide = strip.1.width.at(middle) > 0.05;
                    if is_step && is_wide && is_off_lanes(&self.world.roads, ends, height, 0.0) {
                        let up = (ends[1] - ends[0]).cross(road.point(middle, 1.0) - road.point(middle, 0.0));
                        let stone = beam(ends, up, CURB_WIDTH, [-0.5, height]);
                        stone.into_iter().for_each(|stone| self.add_obstacle(stone, surface));
                    }
                }
            }
        }
    }

    /// Lines one border, and a motorway's median, with whatever keeps vehicles from falling or from the rock.
    fn guard(&mut self, road: &Road, section: usize, side: i32) {
        let (sign, strips) = (f64::from(side), &road.sections[section]);
        let beside = |s: f64, out: f64| road.point(s, road.edges(section, side * i32::MAX, s)[1] + sign * out);
        let line = |s: f64| beside(s, 0.35);
        let pieces = chords(road.extent(section), 0.05, &[&line]);
        let span = |s: &[f64; 2]| Span::of(road, s[0].midpoint(s[1]));
        let falls = |s: &[f64; 2]| {
            let (edge, outward) = (line(s[0]), road.plan.at(s[0]).direction.perp() * sign);
            let is_fast = road.class >= Class::Country && road.junction.is_none();
            let is_steeply_banked = road.superelevation.at(s[0]).abs() > 0.3;
            let fall = || edge.z - self.world.field.off_road(edge.xy() + outward * DROP[1]).height;
            span(s) == Span::Bridge || is_steeply_banked && fall() > DROP[0] || is_fast && fall() > DROP[0]
        };
        let mut is_railed = vec![false; pieces.len()];
        for run in runs(pieces.len(), |index| span(&pieces[index]) != Span::Tunnel && falls(&pieces[index])) {
            // A rail starts before the danger. A street's bridge has only its parapets.
            let lead = if road.class >= Class::Country { 2 } else { 0 };
            is_railed[run.start.saturating_sub(lead)..(run.end + lead).min(pieces.len())].fill(true);
        }
        for (s, is_railed) in pieces.iter().zip(is_railed) {
            let (kind, thickness, height) = match span(s) {
                Span::Tunnel => (RoadworkKind::TunnelWall, 0.5, HEADROOM),
                Span::Bridge => (RoadworkKind::Parapet, 0.35, 1.05),
                Span::Grade if is_railed => (RoadworkKind::Rail, 0.25, 0.8),
                Span::Grade => continue,
            };
            let [from, to] = s.map(line);
            // Where two roads lie side by side, or a junction's roads do, only the outermost border needs one.
            let outside = beside(s[0].midpoint(s[1]), 0.8);
            let paved = self.world.field.paved.as_ref();
            let is_level = (self.world.field.level(outside).height - outside.z).abs() < 0.5;
            if !(is_level && paved.is_some_and(|paved| paved.surface_at(outside).is_some())) {
                self.add_roadwork(Roadwork { kind, from, to, thickness, height });
            }
        }
        let first = if side < 0 { strips.right.first() } else { strips.left.first() };
        let is_median = |strip: &Strip| strip.kind == StripKind::Verge;
        let is_divided = !strips.left.is_empty() && !strips.right.is_empty();
        let is_mine = side < 0 || !strips.right.first().is_some_and(is_median);
        if road.class == Class::Motorway && is_divided && is_mine && first.is_some_and(is_median) {
            let other = |s| {
                if strips.strip(-side).is_some_and(is_median) {
                    road.edges(section, -side, s)[1]
                } else {
                    road.offset.at(s)
                }
            };
            let line = |s: f64| road.point(s, road.edges(section, side, s)[1].midpoint(other(s)));
            for [from, to] in chords(road.extent(section), 0.05, &[&line]).into_iter().map(|s| s.map(line)) {
                self.add_roadwork(Roadwork { kind: RoadworkKind::Rail, from, to, thickness: 0.25, height: 0.8 });
            }
        }
    }

    fn add_piers(&mut self, road: &Road) {
        for bridge in &road.bridges {
            let count = ((bridge.end - bridge.start) / PIER_SPACING).round();
            for s in
                (1..count as u32).map(|index| bridge.start + (bridge.end - bridge.start) * f64::from(index) / count)
            {
                // One that would stand on a road moves along.
                for s in [s, s - 5.0, s + 5.0, s - 10.0, s + 10.0] {
                    let [right, left] = road.borders(s);
                    let tops = [0.25, 0.75].map(|share| road.point(s, right + (left - right) * share));
                    let grounds = tops.map(|top| self.world.ground_at(top.xy()).z);
                    let foot = grounds[0].min(grounds[1]) - 0.5;
                    let height = tops[0].z.min(tops[1].z) - DECK + 0.2 - foot;
                    let [from, to] = tops.map(|top| top.with_z(foot));
                    let pier = Roadwork { kind: RoadworkKind::Pier, from, to, thickness: 1.2, height };
                    if height < 2.0 || self.add_roadwork(pier) {
                        break;
                    }
                }
            }
        }
    }

    /// Whether there is room for it.
    fn add_roadwork(&mut self, work: Roadwork) -> bool {
        let (ends, (name, surface, room, depth)) = (
            [work.from, work.to],
            match work.kind {
                RoadworkKind::Rail => ("rail", SurfaceId::WOOD, 0.0, 0.8),
                RoadworkKind::Parapet => ("rail", SurfaceId::WOOD, 0.0, DECK),
                RoadworkKind::Pier => ("wall", SurfaceId::ROCK, 1.0, 0.0),
                RoadworkKind::TunnelWall => ("wall", SurfaceId::ROCK, 0.0, 0.5),
            },
        );
        let is_free = is_off_lanes(&self.world.roads, ends, work.height, 0.5 * work.thickness + room);
        let Some(shape) = beam(ends, DVec3::Z, work.thickness, [-depth, work.height]).filter(|_| is_free) else {
            return false;
        };
        self.name_obstacles(Some(name));
        self.add_obstacle(shape, surface);
        self.world.built.roadworks.push(work);
        true
    }

    /// Moves each post to the nearest spot that is off the lanes, and stands it on the ground.
    pub(super) fn add_posts(&mut self) {
        const ROOM: f64 = 0.35;
        self.name_obstacles(Some("post"));
        let network = Arc::clone(&self.world.roads);
        let signs = network.signs.iter().map(|sign| (sign.post, 0.05, 2.6));
        let heads = network.signals.iter().flat_map(|signal| &signal.heads).map(|&post| (post, 0.08, 3.4));
        let mut feet = Vec::new();
        for (post, radius, height) in signs.chain(heads).chain(network.lamps.iter().map(|&post| (post, 0.1, 8.0))) {
            let curbward = toward(post.heading).perp() * network.side.sign();
            let ways = [curbward, -curbward, curbward.perp(), -curbward.perp()];
            let spots =
                (0..50).flat_map(|step| ways.map(|way| post.position + way.extend(0.0) * 0.3 * f64::from(step)));
            let mut feet_here = spots.map(|p| p.with_z(self.world.field.level(p).height));
            let foot = feet_here.find(|&p| obstructed(&network, p, p.z + height, radius + ROOM).is_none());
            if let Some(foot) = foot {
                let shape = Shape::Capsule { from: foot - DVec3::Z * 0.3, to: foot + DVec3::Z * height, radius };
                self.add_obstacle(shape, SurfaceId::ROCK);
            }
            feet.push(foot.unwrap_or(post.position));
        }
        // The network is changed in place, once nothing else holds it.
        drop(network);
        let mut network = std::mem::take(&mut self.world.roads);
        let Some(paved) = &mut self.world.field.paved else { return };
        paved.network = Arc::default();
        Arc::make_mut(&mut network).posts_mut().zip(feet).for_each(|(post, foot)| post.position = foot);
        (paved.network, self.world.roads) = (Arc::clone(&network), network);
    }
}
