//! The ground as grids of samples, finer near the sensor. A grid finds about where a ray lands, and the world's own
//! ground then says exactly where.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3Swizzles, Vec4};
use skidpad_rays::Heights;
use skidpad_world::{SurfaceId, TileDetail, TileId, Touch, World};

use super::{Class, Outlook, Shelf, quarters};

/// A tile has `1 << DEPTH` cells along a side, which at level 0 is this long, m.
const DEPTH: u32 = 6;
const SIDE: f64 = 8.0;
const FINEST: u32 = 1;
/// Along a side: of surfaces, and of colors.
const PATCHES: usize = 32;
const TEXELS: usize = 65;

pub struct Tile {
    id: TileId,
    pub corner: DVec2,
    side: f64,
    pub heights: Heights,
    surfaces: OnceLock<Vec<SurfaceId>>,
    /// The maps of color and of grain.
    maps: OnceLock<[Vec<u8>; 2]>,
}

/// Squares that cover the ground in sight, none wider than it is far.
pub fn tiles(world: &World, outlook: &Outlook, shelf: &mut Shelf<Tile>) -> Vec<Arc<Tile>> {
    let side = |level: u32| SIDE * f64::from(1u32 << level);
    let top = (FINEST..12).find(|&level| side(level) >= outlook.ground).unwrap_or(12);
    let mut open = Vec::from_iter(outlook.squares(side(top), 0.0, outlook.ground).into_iter().map(|it| (top, it)));
    let mut tiles = Vec::new();
    while let Some((level, square)) = open.pop() {
        if level > FINEST && outlook.distance(square, side(level)) < 0.5 * side(level) {
            let parts = quarters(square).into_iter();
            let parts = parts.filter(|&part| outlook.takes(part, side(level - 1), 0.0, outlook.ground));
            open.extend(parts.map(|part| (level - 1, part)));
            continue;
        }
        tiles.push(shelf.take((level, square), || {
            let ([x, y], side, cells) = (square, side(level), 1u32 << DEPTH);
            let (corner, spacing) = (DVec2::new(x.into(), y.into()) * side, side / f64::from(cells));
            let heights = Heights::new(world.heights(corner.into(), spacing, cells + 1), DEPTH, spacing as f32);
            Tile { id: TileId { level, x, y }, corner, side, heights, surfaces: OnceLock::new(), maps: OnceLock::new() }
        }));
    }
    tiles
}

impl Tile {
    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        let within = point.xy() - self.corner;
        within.min_element() >= 0.0 && within.max_element() < self.side
    }

    #[inline]
    pub fn surface(&self, world: &World, point: DVec3) -> SurfaceId {
        let step = self.side / PATCHES as f64;
        let surfaces = self.surfaces.get_or_init(|| {
            let heights = world.heights((self.corner + 0.5 * step).into(), step, PATCHES as u32);
            let at = |index: usize| {
                self.corner + (DVec2::new((index % PATCHES) as f64, (index / PATCHES) as f64) + 0.5) * step
            };
            heights.iter().enumerate().map(|(index, &z)| world.surface_at(at(index).extend(z.into()))).collect()
        });
        let place = ((point.xy() - self.corner) / step).as_uvec2().min(UVec2::splat(PATCHES as u32 - 1));
        surfaces[place.y as usize * PATCHES + place.x as usize]
    }

    /// With a point's place on them, in texels.
    #[inline]
    fn maps(&self, world: &World, point: DVec3) -> (&[Vec<u8>; 2], Vec2) {
        let maps = self.maps.get_or_init(|| {
            let tile = world.tile(self.id, TileDetail { cells: 1, texels: TEXELS as u32, prop_shadows: false });
            [tile.color_map, tile.grain_map]
        });
        (maps, ((point.xy() - self.corner) * ((TEXELS - 1) as f64 / self.side)).as_vec2())
    }

    /// How much of the sun the land hides, 0 to 1.
    #[inline]
    pub fn shadow(&self, world: &World, point: DVec3) -> f32 {
        let ([colors, _], place) = self.maps(world, point);
        let [x, y] = place.to_array().map(|it| ((it + 0.5) as usize).min(TEXELS - 1));
        1.0 - f32::from(colors[4 * (y * TEXELS + x) + 3]) / 255.0
    }

    /// The color with how much of the sun is seen, and the weight of each grain; all 0 to 1.
    #[inline]
    pub fn paint(&self, world: &World, point: DVec3) -> [Vec4; 2] {
        let ([colors, grain], place) = self.maps(world, point);
        let [x, y] = place.to_array().map(|it| (it as usize).min(TEXELS - 2));
        let (u, v) = ((place.x - x as f32).clamp(0.0, 1.0), (place.y - y as f32).clamp(0.0, 1.0));
        let texel = |map: &[u8], x: usize, y: usize| {
            let bytes = &map[4 * (y * TEXELS + x)..][..4];
            Vec4::new(bytes[0].into(), bytes[1].into(), bytes[2].into(), bytes[3].into()) * (1.0 / 255.0)
        };
        let row = |y: usize| texel(colors, x, y).lerp(texel(colors, x + 1, y), u);
        [row(y).lerp(row(y + 1), v), texel(grain, x + usize::from(u > 0.5), y + usize::from(v > 0.5))]
    }
}

/// Where a ray meets the world's own ground near `travel`, and the normal there; or how far it is known to be clear.
///
/// Newton's method, which a bracket keeps safe at a step such as a curb. `stride` bounds a move without one, and the
/// search stops short of `limit`, where the ray has met something else. `known` is the field at `travel`, if at hand.
#[inline]
pub fn settle(
    world: &World,
    [origin, direction]: [DVec3; 2],
    (mut travel, known): (f64, Option<Touch>),
    stride: f64,
    limit: f64,
) -> Result<(f64, DVec3), f64> {
    /// The square of a last move over the sine of the ray's angle, m²: it leaves 0.2 mm at a curvature of 2 per meter.
    /// Among roads, that move must also be too short to matter if it crosses a curb.
    const SETTLED: [f64; 2] = [2e-4, 1e-6];
    const NARROWEST: f64 = 2e-4;
    let (start, mut above, mut below) = (travel, None, None);
    let (settled, last) = (SETTLED[usize::from(!world.roads().is_empty())], limit - 2.0 * NARROWEST);
    for round in 0..48 {
        travel = travel.min(last);
        let touch = known.filter(|_| travel == start).or_else(|| world.field(origin + direction * travel));
        let Some(Touch { distance: gap, normal }) = touch else { break };
        let closing = -normal.dot(direction);
        if gap > 0.0 && travel == last {
            return Err(f64::INFINITY);
        }
        if gap * gap < settled * closing * closing * closing {
            return Ok((travel + gap / closing, normal));
        }
        *(if gap > 0.0 { &mut above } else { &mut below }) = Some(travel);
        let step = if closing > 0.0 { gap / closing } else { f64::INFINITY.copysign(gap) };
        travel = match (above, below) {
            (Some(near), Some(far)) if far - near < NARROWEST => {
                return Ok((near.midpoint(far), -direction.with_z(0.0).normalize_or(DVec3::NEG_Z)));
            }
            (Some(near), Some(far)) if round < 8 && near < travel + step && travel + step < far => travel + step,
            (Some(near), Some(far)) => near.midpoint(far),
            (Some(_), None) if closing <= 0.0 || round >= 6 => break,
            (Some(_), None) => travel + step.min(stride),
            _ if travel <= 0.0 => return Ok((0.0, normal)),
            _ => (travel + step.max(-stride * f64::from(round + 1))).max(0.0),
        };
    }
    Err(travel.max(start))
}

/// Of ground that no road, trail or paving covers.
pub fn class_of(surface: SurfaceId) -> Class {
    if matches!(surface, SurfaceId::ASPHALT | SurfaceId::WET_ASPHALT) { Class::Road } else { Class::Terrain }
}
