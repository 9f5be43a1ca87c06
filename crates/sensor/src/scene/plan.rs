//! The roads' surfaces and all paint, as a map. It lies on whatever ground is under it, and so never fights with that.

mod layout;

use glam::{DVec2, DVec3, Mat2, Vec2, Vec3, Vec3Swizzles};
use skidpad_world::SurfaceId;

use super::{Class, edge, ink, rgb, segment, stripes};

/// Of a plan and of its buckets, m.
pub const SIDE: f64 = 128.0;
const BUCKET: f32 = 2.0;
const BUCKETS: usize = (SIDE as f32 / BUCKET) as usize;
const WHITE: Vec3 = rgb(0xeeece6);

/// Each has coordinates u, across it and to the left, and v, along it, in meters unless it says otherwise.
#[derive(Clone, Debug)]
pub enum Paint {
    /// Its u is the share of its width.
    Lane,
    Asphalt,
    Biking,
    Parking,
    Sidewalk,
    Curb,
    Verge,
    Surface(SurfaceId),
    /// It has the color of the ground.
    Trail,
    /// Half of its width; the length of a dash and of that with its gap; its color, and that of the gaps.
    Line {
        half: f32,
        dashes: [f32; 2],
        color: Vec3,
        between: Option<Vec3>,
    },
    /// Stripes a unit of u apart.
    Crossing,
    /// These three fill a unit square, and the teeth repeat with it.
    Teeth,
    Arrow(u8),
    Bicycle,
    /// About its middle, with half of its size.
    Text(String, Vec2, Vec3),
}

/// What lies at a point.
#[derive(Clone, Copy, Default)]
pub struct Painted<'a> {
    /// With the point's coordinates on it, and the footprint's extent in each.
    pub paving: Option<(&'a Paint, Vec2, Vec2)>,
    /// The markings' color, times the share that they cover.
    pub mark: Vec3,
    pub cover: f32,
}

/// A triangle.
struct Patch {
    corner: Vec2,
    /// To the shares of its two edges.
    inverse: Mat2,
    /// u, v and the height at that corner, and their change along x and along y. The height is NaN where any will do.
    values: [Vec3; 3],
    paint: u32,
}

pub struct Plan {
    corner: DVec2,
    paints: Vec<Paint>,
    /// From the top layer down.
    patches: Vec<Patch>,
    buckets: Vec<Vec<u32>>,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    /// Lays a triangle under all so far. Its corners are on the map, each with u, v and its height.
    fn lay(&mut self, corners: [(DVec2, Vec3); 3], paint: u32) {
        let [a, b, c] = corners.map(|corner| (corner.0 - self.corner).as_vec2());
        let (min, max, edges) = (a.min(b).min(c), a.max(b).max(c), Mat2::from_cols(b - a, c - a));
        if max.min_element() < 0.0 || min.max_element() > SIDE as f32 || edges.determinant().abs() < 1e-5 {
            return;
        }
        let (inverse, first) = (edges.inverse(), corners[0].1);
        let change = |shares: Vec2| (corners[1].1 - first) * shares.x + (corners[2].1 - first) * shares.y;
        let index = self.patches.len() as u32;
        self.patches.push(Patch {
            corner: a,
            inverse,
            values: [first, change(inverse.x_axis), change(inverse.y_axis)],
            paint,
        });
        self.buckets.resize(BUCKETS * BUCKETS, Vec::new());
        // How much each share can change from a bucket's middle to its corner.
        let [x, y] = [inverse.x_axis, inverse.y_axis].map(|it| it.extend(it.x + it.y).abs());
        let spread = (x + y) * 0.51 * BUCKET;
        let [from, to] = [min, max].map(|corner| corner.to_array().map(|it| ((it / BUCKET) as usize).min(BUCKETS - 1)));
        for (column, row) in (from[1]..=to[1]).flat_map(|row| (from[0]..=to[0]).map(move |column| (column, row))) {
            let shares = inverse * ((Vec2::new(column as f32, row as f32) + 0.5) * BUCKET - a);
            if (shares.extend(1.0 - shares.x - shares.y) + spread).min_element() >= 0.0 {
                self.buckets[row * BUCKETS + column].push(index);
            }
        }
    }

    pub fn at(&self, point: DVec3, footprint: [Vec2; 2], slack: f32) -> Painted<'_> {
        let (here, mut painted, mut last) = ((point.xy() - self.corner).as_vec2(), Painted::default(), u32::MAX);
        let [column, row] = here.to_array().map(|it| ((it / BUCKET) as usize).min(BUCKETS - 1));
        for &index in &self.buckets[row * BUCKETS + column] {
            let Patch { corner, inverse, values: [first, by_x, by_y], paint } = self.patches[index as usize];
            let (offset, change) = (here - corner, |way: Vec2| by_x * way.x + by_y * way.y);
            let shares = inverse * offset;
            if shares.x < -1e-4 || shares.y < -1e-4 || shares.x + shares.y > 1.0001 || paint == last {
                continue;
            }
            let value = first + change(offset);
            if (value.z - point.z as f32).abs() > 0.5 + slack {
                continue;
            }
            last = paint;
            let (paint, blur) = (&self.paints[paint as usize], change(footprint[0]).abs() + change(footprint[1]).abs());
            let Some((color, cover)) = paint.mark(value.xy(), blur.xy()) else {
                painted.paving = Some((paint, value.xy(), blur.xy()));
                break;
            };
            let cover = cover * (1.0 - painted.cover);
            (painted.mark, painted.cover) = (painted.mark + color * cover, painted.cover + cover);
        }
        painted
    }
}

impl Painted<'_> {
    /// None where the ground's own surface decides.
    #[inline]
    pub fn class(&self) -> Option<Class> {
        match self.paving {
            _ if self.cover > 0.5 => Some(Class::Marking),
            Some((Paint::Sidewalk | Paint::Curb, ..)) => Some(Class::Sidewalk),
            Some((Paint::Verge, ..)) => Some(Class::Terrain),
            paving => paving.map(|_| Class::Road),
        }
    }
}

impl Paint {
    /// Of a paving that has a color of its own.
    pub fn color(&self, world: &skidpad_world::World) -> Option<Vec3> {
        Some(match self {
            Self::Lane | Self::Asphalt => rgb(0x67666d),
            Self::Biking => rgb(0xa5655a),
            Self::Parking => rgb(0x8b8786),
            Self::Sidewalk => rgb(0xc2b9ac),
            Self::Curb => rgb(0xd6d2ca),
            Self::Verge => rgb(0x84a245),
            Self::Surface(id) => super::coat::of_bytes(world.surface(*id).color),
            _ => return None,
        })
    }

    /// A marking's color and cover; none for a paving.
    #[inline]
    fn mark(&self, at: Vec2, blur: Vec2) -> Option<(Vec3, f32)> {
        // In meters, on a figure of the usual size.
        let strokes = |size: Vec2, width: f32, lines: &[[f32; 4]]| {
            let ends = |[a, b, c, d]: [f32; 4]| segment(at * size, Vec2::new(a, b) * size, Vec2::new(c, d) * size);
            let (nearest, blur) =
                (lines.iter().copied().map(ends).fold(f32::MAX, f32::min), (blur * size).min_element());
            edge(width - nearest, blur) - edge(-width - nearest, blur)
        };
        // A triangle on a base from `across` -1 to 1, with its tip at `along` 1.
        let head = |across: f32, along: f32, blur: f32| edge(along, blur) * edge(1.0 - along - across.abs(), blur);
        let cover = match *self {
            Self::Line { half, dashes: [dash, period], color, between } => {
                let across = edge(half - at.x.abs(), blur.x) - edge(-half - at.x.abs(), blur.x);
                let along = if dash < period { stripes(at.y, blur.y, dash, period) } else { 1.0 };
                return Some(between.map_or((color, across * along), |gap| (gap.lerp(color, along), across)));
            }
            Self::Crossing => stripes(at.x - 0.25, blur.x, 0.5, 1.0),
            Self::Teeth => head(2.2 * (at.x.fract() - 0.5), 1.0 - at.y, 2.2 * blur.x + blur.y),
            Self::Arrow(turns) => {
                let (size, soft) = (Vec2::new(1.9, 4.5), 5.0 * blur.x + 2.0 * blur.y);
                let mut cover = strokes(size, 0.09, &[[0.5, 0.03, 0.5, if turns & 2 != 0 { 0.7 } else { 0.35 }]]);
                if turns & 2 != 0 {
                    cover = cover.max(head((at.x - 0.5) / 0.17, (at.y - 0.68) / 0.32, soft));
                }
                for (_, side) in [(1, 1.0), (4, -1.0)].into_iter().filter(|it| turns & it.0 != 0) {
                    cover = cover.max(strokes(size, 0.1, &[[0.5, 0.35, 0.5 + 0.27 * side, 0.5]]));
                    cover = cover.max(head((at.y - 0.5) / 0.17, ((at.x - 0.5) * side - 0.26) / 0.23, soft));
                }
                cover
            }
            Self::Bicycle => {
                let wheel = |x: f32| {
                    edge(
                        0.025 - (((at - Vec2::new(x, 0.3)) * Vec2::new(1.0, 0.7)).length() - 0.18).abs(),
                        blur.max_element(),
                    )
                };
                let frame = [
                    [0.24, 0.3, 0.34, 0.92],
                    [0.76, 0.3, 0.5, 0.3],
                    [0.5, 0.3, 0.32, 0.75],
                    [0.32, 0.75, 0.62, 0.75],
                    [0.62, 0.75, 0.76, 0.3],
                    [0.5, 0.3, 0.65, 0.88],
                ];
                wheel(0.24).max(wheel(0.76)).max(strokes(Vec2::new(1.1, 1.5), 0.03, &frame))
            }
            Self::Text(ref text, half, color) => {
                return Some((color, ink(text, half, at * Vec2::new(-1.0, 1.0), blur.min_element())));
            }
            _ => return None,
        };
        Some((WHITE, cover))
    }
}
