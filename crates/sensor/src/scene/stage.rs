//! All that one reading may see, ready for rays.

use std::array::from_fn;
use std::sync::Arc;

use glam::{DMat3, DQuat, DVec2, DVec3, Mat3, Vec2, Vec3, Vec3Swizzles};
use skidpad_rays::{Bounds, Hits, LANES, Packet, Tree};
use skidpad_vehicle::Pose;
use skidpad_world::{Season, World};

use super::builder::Model;
use super::exposure::{Track, pose_at};
use super::ground::{Tile, settle};
use super::plan::{self, Paint, Painted, Plan};
use super::{Coat, Lamps, Outlook, Pattern, square_of};

/// A grid may put the ground this much behind a thing that the true ground hides, m.
const SLACK: f32 = 2.0;
/// How often a ray goes on from a grid that the true ground has refuted.
const MOST_TRIES: usize = 64;
/// Where a grid is this near to the true ground's tangent plane, that plane serves the neighboring rays, m.
const FLAT: f64 = 2e-5;

pub struct Stage {
    pub world: Arc<World>,
    pub is_winter: bool,
    /// Single precision counts from here.
    anchor: DVec3,
    pub pieces: Vec<Piece>,
    piece_tree: Tree,
    tiles: Vec<(Arc<Tile>, Vec3)>,
    tile_tree: Tree,
    /// Row by row from the first square, so many to a row.
    plans: (Vec<Option<Arc<Plan>>>, [i32; 2], i32),
}

pub struct Piece {
    pub model: Arc<Model>,
    /// Of its center, by time; one if it stands still.
    poses: Vec<(f64, Pose)>,
    /// The first of them from the anchor, with its axes unless they are the world's.
    place: (Vec3, Option<Mat3>),
    pub lamps: Lamps,
    /// It only casts a shadow.
    is_hidden: bool,
}

impl Piece {
    pub fn pose(&self, time: f64) -> Pose {
        if let [(_, pose)] = self.poses[..] { pose } else { pose_at(&self.poses, time) }
    }
}

/// In world axes. A negative length switches one off.
#[derive(Clone, Copy, Default)]
pub struct Rays {
    pub origins: [DVec3; LANES],
    pub directions: [DVec3; LANES],
    pub times: [f64; LANES],
    pub lengths: [f32; LANES],
}

#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub distance: f64,
    pub point: DVec3,
    /// Unit, toward the ray.
    pub normal: DVec3,
    pub met: Met<'a>,
}

#[derive(Clone, Copy)]
pub enum Met<'a> {
    /// On a bridge or in a tunnel it has no tile.
    Ground(Option<&'a Tile>),
    /// With a number that tells it from the other things.
    Thing(&'a Piece, &'a Coat, u32),
}

impl Stage {
    pub(super) fn new(
        world: &Arc<World>,
        outlook: &Outlook,
        tiles: Vec<Arc<Tile>>,
        models: Vec<Arc<Model>>,
        tracks: Vec<Track>,
        plans: Vec<([i32; 2], Arc<Plan>)>,
    ) -> Self {
        let anchor = outlook.center;
        let piece = |model: Arc<Model>, poses: Vec<(f64, Pose)>, lamps, is_hidden| {
            let Pose { position, rotation } = poses[0].1;
            let axes = (rotation != DQuat::IDENTITY).then(|| DMat3::from_quat(rotation).as_mat3());
            Piece { model, poses, place: ((position - anchor).as_vec3(), axes), lamps, is_hidden }
        };
        let mut pieces = Vec::new();
        for model in models {
            let pose = Pose { position: model.center, rotation: DQuat::IDENTITY };
            pieces.push(piece(model, vec![(0.0, pose)], Lamps::default(), false));
        }
        for (mover, poses) in tracks {
            pieces.push(piece(
                mover.model,
                poses,
                mover.lamps,
                mover.is_own && (mover.is_window || !outlook.sees_self),
            ));
        }
        pieces.retain(|piece| piece.model.mesh.bounds().is_some());
        let piece_tree = Tree::new(&mut pieces, 1, |piece| swept(piece, anchor));

        let placed = |tile: Arc<Tile>| (Arc::clone(&tile), (tile.corner.extend(0.0) - anchor).as_vec3());
        let mut tiles = Vec::from_iter(tiles.into_iter().map(placed));
        let tile_tree = Tree::new(&mut tiles, 1, |(tile, corner)| {
            let Bounds { min, max } = tile.heights.bounds();
            Bounds { min: min + corner, max: max + corner }
        });

        let [first, last] = [-1.0, 1.0].map(|sign| square_of(anchor.xy() + sign * outlook.paint, plan::SIDE));
        let (across, rows) = (last[0] - first[0] + 1, last[1] - first[1] + 1);
        let mut grid = vec![None; (across * rows) as usize];
        for ([x, y], plan) in plans.into_iter().filter(|it| !it.1.is_empty()) {
            grid[((y - first[1]) * across + x - first[0]) as usize] = Some(plan);
        }
        let (world, plans) = (Arc::clone(world), (grid, first, across));
        Self { world, is_winter: false, anchor, pieces, piece_tree, tiles, tile_tree, plans }
    }

    pub(super) fn in_season(self, season: Season) -> Self {
        Self { is_winter: season == Season::Winter, ..self }
    }

    /// The paint on the ground at a hit, averaged over a footprint with these two sides. `slack` is how far the point
    /// may be from the true ground, m.
    #[inline]
    pub fn painted(&self, hit: &Hit, footprint: [Vec2; 2], slack: f32) -> Painted<'_> {
        static STEP: Paint = Paint::Curb;
        if hit.normal.z == 0.0 {
            return Painted { paving: Some((&STEP, Vec2::splat(0.5), Vec2::ZERO)), ..Painted::default() };
        }
        let ((grid, first, across), point) = (&self.plans, hit.point);
        let place = point.xy() / plan::SIDE - DVec2::new(first[0].into(), first[1].into());
        let is_inside = place.min_element() >= 0.0 && place.x < f64::from(*across) && place.y < 1e4;
        let plan = is_inside.then(|| grid.get(place.y as usize * *across as usize + place.x as usize)?.as_ref());
        plan.flatten().map_or_else(Painted::default, |plan| plan.at(point, footprint, slack))
    }

    /// The tile under a point.
    pub fn tile(&self, point: DVec3) -> Option<&Tile> {
        self.tiles.iter().map(|it| &*it.0).find(|tile| tile.holds(point))
    }

    #[inline]
    fn packet(&self, rays: &Rays) -> Packet {
        Packet::new(
            from_fn(|lane| (rays.origins[lane] - self.anchor).as_vec3()),
            from_fn(|lane| rays.directions[lane].as_vec3()),
        )
    }

    fn cast_piece(&self, index: usize, rays: &Rays, packet: &Packet, hits: &mut Hits) {
        let piece = &self.pieces[index];
        let local = match piece.place {
            _ if piece.poses.len() > 1 => {
                let each: [_; LANES] = from_fn(|lane| piece.local(rays, lane));
                Packet::new(each.map(|it| it.0.as_vec3()), each.map(|it| it.1.as_vec3()))
            }
            (position, Some(axes)) => packet.from_point(position).along_axes(&axes),
            (position, None) => packet.from_point(position),
        };
        piece.model.mesh.cast(&local, hits, index as u32);
    }

    fn cast_tiles(&self, packet: &Packet, hits: &mut Hits) {
        self.tile_tree.walk(packet, hits, |index, hits| {
            let (tile, corner) = &self.tiles[index];
            tile.heights.cast(&packet.from_point(*corner), hits, index as u32);
        });
    }

    /// The first thing on each ray. Beyond `exact`, m, the ground is only its grids; unless that is infinite,
    /// neighbors on flat ground also share one look at the true ground.
    pub fn cast(&self, rays: &Rays, exact: f64) -> [Option<Hit<'_>>; LANES] {
        let (packet, mut things) = (self.packet(rays), Hits::within(rays.lengths));
        self.piece_tree.walk(&packet, &mut things, |index, hits| {
            if !self.pieces[index].is_hidden {
                self.cast_piece(index, rays, &packet, hits);
            }
        });
        let mut found: [_; LANES] = from_fn(|lane| Some(self.on_thing(rays, lane, things.get(lane)?, exact)));
        let limits: [f64; LANES] = from_fn(|lane| found[lane].map_or(rays.lengths[lane].into(), |hit| hit.distance));
        let mut lengths = limits.map(|limit| if limit < 0.0 { -1.0 } else { limit as f32 + SLACK });
        let (mut near, mut plane) = ([0.0; LANES], None);
        for _ in 0..MOST_TRIES {
            let mut grids = Hits::within(lengths);
            self.cast_tiles(&packet.beyond(near), &mut grids);
            // Where every ray needs a look at the true ground, the eight looks overlap if they are taken together.
            let mut looks = [None; LANES];
            for (lane, look) in looks.iter_mut().enumerate().filter(|_| exact.is_infinite()) {
                let reach = |distance: f32| rays.origins[lane] + rays.directions[lane] * f64::from(distance);
                *look = grids.get(lane).and_then(|(distance, ..)| self.world.field(reach(distance)));
            }
            let mut is_done = true;
            for lane in 0..LANES {
                let length = std::mem::replace(&mut lengths[lane], -1.0);
                let Some((distance, index, _)) = grids.get(lane) else { continue };
                let (origin, direction, distance) = (rays.origins[lane], rays.directions[lane], f64::from(distance));
                let tile = &*self.tiles[index as usize].0;
                let spacing = f64::from(tile.heights.spacing());
                let sampled = origin + direction * distance;
                let is_on = |&(point, normal): &(DVec3, DVec3)| {
                    normal.dot(sampled - point).abs() < FLAT && sampled.distance_squared(point) < spacing * spacing
                };
                let landed = if distance > exact {
                    let at = sampled.xy() - tile.corner;
                    Ok((distance, tile.heights.normal(at.x as f32, at.y as f32).as_dvec3()))
                } else if let Some((point, normal)) = plane.filter(is_on) {
                    Ok((normal.dot(point - origin) / normal.dot(direction), normal))
                } else {
                    let start = (distance, looks[lane]);
                    let settled = settle(&self.world, [origin, direction], start, 2.0 * spacing, limits[lane]);
                    let tangent =
                        settled.ok().filter(|_| exact.is_finite()).map(|it| (origin + direction * it.0, it.1));
                    plane = tangent.filter(is_on);
                    settled
                };
                match landed {
                    Ok((distance, normal)) if distance < limits[lane] => {
                        let point = origin + direction * distance;
                        found[lane] = Some(Hit { distance, point, normal, met: Met::Ground(Some(tile)) });
                    }
                    Ok(_) | Err(f64::INFINITY) => {}
                    Err(clear) => (near[lane], lengths[lane], is_done) = ((clear + spacing) as f32, length, false),
                }
            }
            if is_done {
                break;
            }
        }
        found
    }

    #[inline]
    fn on_thing(&self, rays: &Rays, lane: usize, (distance, index, item): (f32, u32, u32), exact: f64) -> Hit<'_> {
        let (piece, origin, direction) = (&self.pieces[index as usize], rays.origins[lane], rays.directions[lane]);
        let (solid, tag) = piece.model.mesh.item(item);
        let (mut distance, mut normal) = if piece.poses.len() == 1 && piece.place.1.is_none() {
            solid.refine(origin - piece.poses[0].1.position, direction, distance.into())
        } else {
            let (origin, direction, rotation) = piece.local(rays, lane);
            let (distance, normal) = solid.refine(origin, direction, distance.into());
            (distance, rotation * normal)
        };
        let coat = &piece.model.coats[*tag as usize];
        let is_deck = matches!(coat.pattern, Pattern::Deck);
        if is_deck && distance < exact {
            let settled = settle(&self.world, [origin, direction], (distance, None), 1.0, f64::MAX).ok();
            let is_same_level = |it: &(f64, DVec3)| ((it.0 - distance) * direction.dot(normal)).abs() < 0.1;
            (distance, normal) = settled.filter(is_same_level).unwrap_or((distance, normal));
        }
        let met = if is_deck { Met::Ground(None) } else { Met::Thing(piece, coat, index << 16 ^ tag) };
        Hit { distance, point: origin + direction * distance, normal, met }
    }

    /// Whether anything lies on each ray, hidden or not.
    pub fn blocks(&self, rays: &Rays, with_ground: bool) -> [bool; LANES] {
        let (packet, mut hits) = (self.packet(rays), Hits::within(rays.lengths));
        self.piece_tree.walk(&packet, &mut hits, |index, hits| {
            self.cast_piece(index, rays, &packet, hits);
            hits.settle();
        });
        if with_ground {
            self.cast_tiles(
                &packet.beyond(from_fn(|lane| 0.03 * rays.origins[lane].distance(self.anchor) as f32 + 0.3)),
                &mut hits,
            );
        }
        from_fn(|lane| hits.get(lane).is_some())
    }
}

impl Piece {
    /// A ray's origin and direction in its model's frame at the ray's own time, and world from that.
    #[inline]
    fn local(&self, rays: &Rays, lane: usize) -> (DVec3, DVec3, DQuat) {
        let Pose { position, rotation } = self.pose(rays.times[lane]);
        let back = rotation.conjugate();
        (back * (rays.origins[lane] - position), back * rays.directions[lane], rotation)
    }
}

/// Around a piece wherever it goes, which may be one interval beyond its poses.
fn swept(piece: &Piece, anchor: DVec3) -> Bounds {
    let own = piece.model.mesh.bounds().unwrap_or(Bounds::EMPTY);
    let around = |pose: Pose| {
        let axes = DMat3::from_quat(pose.rotation).as_mat3();
        Bounds::around((pose.position - anchor).as_vec3() + axes * own.center(), axes.abs() * (own.max - own.center()))
    };
    let ends = (piece.poses.len() > 1).then(|| [f64::NEG_INFINITY, f64::INFINITY].map(|time| piece.pose(time)));
    let all = piece
        .poses
        .iter()
        .map(|it| it.1)
        .chain(ends.into_iter().flatten())
        .map(around)
        .fold(Bounds::EMPTY, Bounds::with);
    // Between two poses, a wheel's corner swings out of both boxes.
    let margin = if piece.poses.len() > 1 { 0.05 } else { 0.0 };
    Bounds { min: all.min - margin, max: all.max + margin }
}
