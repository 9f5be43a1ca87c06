//! How a thing looks at a point, before any light.

use glam::{DVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::facade::facade;
use super::shade::Shader;
use crate::Class;
use crate::scene::{Board, Coat, Hit, Lamp, Pattern, Piece, Sign, chance, edge, ink, rgb, segment, stripes};

pub const SNOW: Vec3 = rgb(0xf0f4fb);

#[derive(Clone, Copy, Default)]
pub struct Surface {
    pub color: Vec3,
    /// Unit, as it is shaded.
    pub normal: Vec3,
    /// 0 to 1: how much it mirrors the sky, and how much it mirrors the scene.
    pub gloss: f32,
    pub wetness: f32,
    /// Its own light.
    pub glow: Vec3,
    /// How much of the sun the land hides, 0 to 1.
    pub shadow: f32,
    pub class: Class,
    /// Pixels that differ in this have an edge between them.
    pub key: u32,
}

/// From 0 at `from` to 1 at `to`.
#[inline]
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Smooth, from -1 to 1, and changing over a distance of about 1.
#[inline]
pub fn noise(at: DVec2) -> f32 {
    let shifted = at + 1e9;
    let [x, y] = shifted.to_array().map(|it| it as i64);
    let share = (shifted - DVec2::new(x as f64, y as f64)).as_vec2();
    let (share, x, y) = (share * share * (3.0 - 2.0 * share), x as u32, y as u32);
    let row = |y: u32| chance(x, y) + (chance(x.wrapping_add(1), y) - chance(x, y)) * share.x;
    let near = row(y);
    2.0 * (near + (row(y.wrapping_add(1)) - near) * share.y) - 1.0
}

/// The same at a `size`, fading as the footprint grows beyond it.
#[inline]
pub fn mottle(at: DVec2, size: f32, blur: f32) -> f32 {
    if blur > size { 0.0 } else { noise(at * f64::from(1.0 / size)) * ramp(blur, size, 0.4 * size) }
}

impl Shader<'_> {
    /// How brightly a lamp shines, 0 to 1. `left` is how far it lies to the left on its vehicle.
    pub fn brightness(&self, lamp: &Lamp, piece: &Piece, left: f64) -> f32 {
        let is_on = f32::from(piece.lamps.beam.is_some());
        match lamp {
            Lamp::Street => f32::from(self.sky.weather.is_dark()),
            Lamp::Signal(program) => f32::from(program.1.contains(&program.0.at(self.signal_time).0)),
            Lamp::Head => is_on,
            Lamp::Tail if piece.lamps.brake > 0.0 => 0.8 + 0.2 * piece.lamps.brake,
            Lamp::Tail => 0.35 * is_on,
            Lamp::Turn => f32::from(left * f64::from(piece.lamps.signal) > 0.0),
        }
    }

    /// `footprint` is a pixel's two sides on it, m.
    #[inline]
    pub fn thing(&self, hit: &Hit, piece: &Piece, coat: &Coat, footprint: [Vec3; 2]) -> Surface {
        let Coat { class, color, gloss, .. } = *coat;
        let (point, normal) = (hit.point, hit.normal.as_vec3());
        let mut surface = Surface { color, normal, gloss, class, ..Surface::default() };
        let blur = || footprint[0].length_squared().max(footprint[1].length_squared()).sqrt();
        // Across and up a wall, or on the map.
        let flat = || if normal.z.abs() > 0.7 { point.xy() } else { DVec2::new(point.x + 0.73 * point.y, point.z) };
        let upright = |right: Vec2| {
            let sides = footprint.map(|side| Vec2::new(side.xy().dot(right), side.z).abs());
            sides[0] + sides[1]
        };
        match &coat.pattern {
            Pattern::Plain if class == Class::Water => {
                let at = point.xy() + self.time * 0.3;
                let ripple = Vec2::new(mottle(at, 0.9, 0.2 * blur()), mottle(at.yx(), 1.3, 0.2 * blur()));
                (surface.normal, surface.wetness) = ((ripple * 0.025).extend(1.0).normalize(), 1.0);
            }
            Pattern::Plain | Pattern::Deck => {}
            Pattern::Rough => {
                surface.color *= 1.0 + 0.05 * mottle(flat(), 0.9, blur()) + 0.05 * mottle(flat(), 0.09, blur())
            }
            Pattern::Birch => {
                surface.color *= 1.0 - 0.65 * ramp(mottle(flat() * DVec2::new(0.3, 1.0), 0.06, blur()), 0.4, 0.6)
            }
            Pattern::Leaves(middle) => {
                let (outward, blur) =
                    ((point - middle).as_vec3().normalize_or_zero(), footprint[0].length().min(footprint[1].length()));
                let clumps = mottle(flat(), 0.45, blur) + mottle(flat().yx(), 0.13, blur);
                surface.normal = (outward + 0.6 * normal + Vec3::Z * (0.25 + 0.25 * clumps)).normalize_or(Vec3::Z);
                surface.color *= 0.9 + 0.12 * outward.z + 0.09 * clumps;
                if self.stage.is_winter {
                    surface.color = surface.color.lerp(SNOW, ramp(normal.z + 0.3 * clumps, 0.35, 0.55));
                }
            }
            Pattern::Roof => {
                let rows = stripes(point.z as f32, upright(Vec2::ZERO).y, 0.05, 0.25) * f32::from(normal.z < 0.99);
                surface.color *= 1.0 - 0.2 * rows + 0.05 * mottle(point.xy(), 0.7, blur());
            }
            Pattern::Facade(wall) => {
                let (offset, along) = ((point - wall.corner).as_vec3(), wall.along.as_vec2());
                surface.color *= 1.0 + 0.025 * mottle(flat(), 1.7, blur());
                facade(
                    wall,
                    Vec2::new(offset.xy().dot(along), offset.z),
                    upright(along),
                    self.sky.darkness,
                    &mut surface,
                );
            }
            Pattern::Board(board) => {
                let (offset, right) = ((point - board.center).as_vec3(), board.right.as_vec2());
                surface.color =
                    face(board, color, Vec2::new(offset.xy().dot(right), offset.z), upright(right).max_element());
                // It throws headlights back.
                surface.glow = surface.color * 0.25 * self.sky.darkness;
            }
            Pattern::Lamp(lamp) => {
                let pose = piece.pose(self.time);
                let brightness = self.brightness(
                    lamp,
                    piece,
                    (pose.rotation.conjugate() * (point - pose.position)).y + piece.model.center.y,
                );
                surface.color *= if class == Class::Signal { 0.2 } else { 0.8 * (1.0 - brightness) };
                surface.glow = (color / color.max_element().max(0.1) * 1.15 + 0.06) * brightness;
            }
        }
        surface
    }
}

/// A sign's color at a point from its middle, m.
fn face(Board { half, sign, .. }: &Board, color: Vec3, at: Vec2, blur: f32) -> Vec3 {
    const WHITE: Vec3 = rgb(0xf6f4ee);
    const BLACK: Vec3 = rgb(0x1f2023);
    let half = Vec2::from(*half);
    let (unit, soft) = (at / half, blur / half.y);
    let line = |points: &[[f32; 2]], width: f32| {
        let distances = points.windows(2).map(|pair| segment(unit, pair[0].into(), pair[1].into()));
        edge(width - distances.fold(f32::MAX, f32::min), soft)
    };
    // Pointing down, with corners at a distance of 1.
    let triangle = |at: Vec2| (0.5 - at.y).min(0.5 + 0.5 * at.y - 0.866 * at.x.abs());
    match sign {
        Sign::Text(text, ink_color) => color.lerp(*ink_color, ink(text, half * 0.88, at, blur)),
        Sign::Limit(text) => {
            color.lerp(WHITE, edge(0.76 - unit.length(), soft)).lerp(BLACK, ink(text, half * 0.62, at, blur))
        }
        Sign::Stop => {
            let rim = edge(unit.abs().max_element().max(0.707 * unit.abs().element_sum()) - 0.86, soft);
            color.lerp(WHITE, ink("STOP", half * 0.8, at, blur).max(rim))
        }
        Sign::Yield => color.lerp(WHITE, edge(triangle(unit) - 0.17, soft)),
        Sign::NoEntry => color.lerp(WHITE, edge((Vec2::new(0.72, 0.17) - unit.abs()).min_element(), soft)),
        Sign::Crossing => {
            let walker = line(&[[-0.25, -0.5], [0.0, -0.15], [0.02, 0.1], [0.0, -0.15], [0.22, -0.5]], 0.06);
            let sheet = color.lerp(WHITE, edge(triangle(-unit - Vec2::Y * 0.15), soft));
            sheet.lerp(BLACK, walker.max(line(&[[0.03, 0.28]; 2], 0.09)))
        }
        &Sign::Bend(side) => {
            let arrow = [[-0.12, -0.45], [-0.12, 0.0], [0.22, 0.3], [0.0, 0.3], [0.22, 0.3], [0.22, 0.07]];
            color.lerp(BLACK, line(&arrow.map(|[x, y]| [x * side, y]), 0.07))
        }
    }
}
