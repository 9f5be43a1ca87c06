//! Cuts a solid into nearly convex pieces, and offers capsules that lie within each.

use super::{Capsule, THINNEST};
use crate::geometry::{Bounds, facing, outer, principal_axes};
use crate::solid::Solid;
use glam::{DMat3, DVec3, dvec3};

/// Points spread over a solid's surface, and the most of its own corners that are added to them.
const SAMPLES: usize = 1200;
const MOST_CUTS: usize = 4;
/// Cuts are kept if the pieces' boxes hold less than this share of the whole one.
const WORTHWHILE: f64 = 0.62;
/// The largest faces give their own planes, so that a wedge keeps its slope.
const FACES: usize = 12;

/// The region within some planes.
pub struct Piece {
    /// On the solid's surface.
    pub points: Vec<DVec3>,
    /// Those that reach farthest in each direction.
    pub tips: Vec<DVec3>,
    pub lowest: DVec3,
    /// Its box's axes, as columns.
    frame: DMat3,
    /// Outward normals, and each one's offset.
    planes: Vec<(DVec3, f64)>,
}

pub fn pieces(solid: &Solid) -> Vec<Piece> {
    let mut points = sample(solid);
    let mut largest = [(0.0, 0); FACES];
    for (index, triangle) in solid.triangles.iter().enumerate() {
        let area = facing(triangle).length();
        if let Some(rank) = largest.iter().position(|(least, _)| area > *least) {
            largest.copy_within(rank..FACES - 1, rank + 1);
            largest[rank] = (area, index);
        }
    }
    let faces = Vec::from_iter(largest.iter().filter(|it| it.0 > 0.0).map(|it| solid.triangles[it.1]));
    let Some(face) = faces.first() else { return Vec::new() };
    let normals = Vec::from_iter(faces.iter().map(|face| facing(face).normalize()));
    let on_edges = [0, 1, 2].map(|edge| {
        let along = (face[(edge + 1) % 3] - face[edge]).normalize();
        DMat3::from_cols(along, normals[0].cross(along), normals[0])
    });
    let frame = tightest(&points, &[&[DMat3::IDENTITY][..], &on_edges].concat());
    if solid.corners().len() > SAMPLES {
        let directions = lattice(1).map(|it| frame * it).chain([DVec3::NEG_Z]);
        points.extend(directions.map(|direction| farthest(solid.corners(), direction)));
    }
    cut(points, frame, MOST_CUTS).into_iter().map(|(points, frame)| Piece::new(points, frame, &normals)).collect()
}

/// Even by area, and then the corners or some of them.
fn sample(solid: &Solid) -> Vec<DVec3> {
    let spacing = solid.triangles.iter().map(|it| facing(it).length()).sum::<f64>() / SAMPLES as f64;
    let (mut points, mut owed) = (Vec::new(), 0.5 * spacing);
    for triangle @ [a, b, c] in solid.triangles.iter().filter(|_| spacing > 0.0) {
        owed += facing(triangle).length();
        while owed >= spacing {
            // The plastic number's sequence, folded into the triangle.
            let [u, v] = [0.754_877_666, 0.569_840_291].map(|step| (0.5 + step * points.len() as f64).fract());
            let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
            points.push(a + (b - a) * u + (c - a) * v);
            owed -= spacing;
        }
    }
    points.extend(solid.corners().iter().step_by(solid.corners().len().div_ceil(SAMPLES)));
    points
}

/// The directions to the points of a cubic lattice around the origin.
fn lattice(reach: i32) -> impl Iterator<Item = DVec3> {
    let side = 2 * reach + 1;
    let points =
        (0..side * side * side).map(move |it| [it % side, it / side % side, it / side / side].map(|it| it - reach));
    points.filter(|point| point.iter().any(|it| it % 2 != 0)).map(|point| DVec3::from(point.map(f64::from)).normalize())
}

fn farthest(points: &[DVec3], direction: DVec3) -> DVec3 {
    points.iter().fold(points[0], |best, &point| if point.dot(direction) > best.dot(direction) { point } else { best })
}

/// Of the box around some points, padded so that a plate has one.
fn volume(frame: DMat3, points: &[DVec3]) -> f64 {
    (Bounds::along(frame, points).size() + 2.0 * THINNEST).element_product()
}

/// Of these frames and the points' own, the one with the smallest box. An earlier one wins a near tie.
fn tightest(points: &[DVec3], frames: &[DMat3]) -> DMat3 {
    let mean = points.iter().sum::<DVec3>() / points.len() as f64;
    let own = principal_axes(points.iter().map(|point| outer(point - mean, point - mean)).sum());
    let better =
        |best: DMat3, &frame: &DMat3| if volume(frame, points) < 0.9 * volume(best, points) { frame } else { best };
    frames[1..].iter().chain([&own]).fold(frames[0], better)
}

/// A frame or a U gains nothing by its first cut, so cuts are judged only after all have been made.
fn cut(points: Vec<DVec3>, frame: DMat3, cuts: usize) -> Vec<(Vec<DVec3>, DMat3)> {
    let bounds = Bounds::along(frame, &points);
    let halves = |axis: usize, share: f64| -> (Vec<DVec3>, Vec<DVec3>) {
        let at = bounds.least[axis] + share * bounds.size()[axis];
        points.iter().partition(|point| point.dot(frame.col(axis)) < at)
    };
    let mut best = (f64::INFINITY, Default::default());
    for (axis, eighths) in (0..21).filter(|_| cuts > 0).map(|index| (index % 3, index / 3 + 1)) {
        let share = eighths as f64 / 8.0;
        let (low, high) = halves(axis, share);
        // With nothing to gain, it is cut across its middle.
        let bias = 0.1 * (share - 0.5).abs() - 0.1 * bounds.size()[axis] / bounds.size().max_element();
        let cost = (volume(frame, &low) + volume(frame, &high)) * (1.0 + bias);
        if low.len().min(high.len()) >= 24 && cost < best.0 {
            best = (cost, [low, high]);
        }
    }
    let mut pieces = Vec::new();
    for half in best.1.into_iter().filter(|half: &Vec<DVec3>| !half.is_empty()) {
        let frame = tightest(&half, &[frame]);
        pieces.extend(cut(half, frame, cuts - 1));
    }
    let held: f64 = pieces.iter().map(|(points, frame)| volume(*frame, points)).sum();
    if pieces.is_empty() || held > WORTHWHILE * volume(frame, &points) { vec![(points, frame)] } else { pieces }
}

impl Piece {
    fn new(points: Vec<DVec3>, frame: DMat3, faces: &[DVec3]) -> Self {
        let normals = lattice(2).map(|it| frame * it).chain(faces.iter().chain([&DVec3::Z]).flat_map(|&it| [it, -it]));
        let planes = normals.map(|normal| (normal, farthest(&points, normal).dot(normal))).collect();
        let tips = lattice(1).map(|direction| farthest(&points, frame * direction)).collect();
        Self { lowest: farthest(&points, DVec3::NEG_Z), points, tips, frame, planes }
    }

    pub fn size(&self) -> DVec3 {
        Bounds::along(self.frame, &self.points).size()
    }

    /// How far a point lies within the nearest plane.
    fn depth(&self, point: DVec3) -> f64 {
        self.planes.iter().map(|(normal, offset)| offset - normal.dot(point)).fold(f64::INFINITY, f64::min)
    }

    /// Capsules of three thicknesses along each of its axes. Where it is too thin for any, they stand out from it,
    /// but never below it.
    pub fn capsules(&self) -> Vec<Capsule> {
        let bounds = Bounds::along(self.frame, &self.points);
        let (mut core, mut stride) = (self.frame * bounds.middle(), 0.25 * bounds.size());
        for _ in 0..12 {
            let tries = lattice(1).map(|direction| core + self.frame * (direction * stride));
            core = tries.fold(core, |best, it| if self.depth(it) > self.depth(best) + 1e-9 { it } else { best });
            stride *= 0.6;
        }
        let depth = self.depth(core);
        let (thickest, slack) = (depth.max(THINNEST), (THINNEST - depth).max(0.0));
        let mut radii = [1.0, 0.5, 0.22].map(|share| (thickest * share).max(THINNEST)).to_vec();
        radii.dedup();
        let mut capsules = Vec::new();
        for (radius, index) in radii.into_iter().flat_map(|radius| (0..75).map(move |index| (radius, index))) {
            let (axis, inset) = (index / 25, radius - slack - 1e-9);
            let mut shares = dvec3(0.0, (index % 5) as f64 - 2.0, (index / 5 % 5) as f64 - 2.0).to_array();
            shares.rotate_right(axis);
            let room = (0.5 * bounds.size() - inset).max(DVec3::ZERO);
            let seed = self.frame * (bounds.middle() + 0.5 * DVec3::from(shares) * room);
            // It moves toward the core until it fits.
            let fitting = (0..=10).find_map(|step| self.chord(seed.lerp(core, step as f64 / 10.0), axis, inset - 1e-9));
            let floor = self.lowest.z + radius;
            capsules.extend(
                fitting.map(|ends| ends.map(|end| end.with_z(end.z.max(floor)))).map(|[from, to]| Capsule {
                    from,
                    to,
                    radius,
                }),
            );
        }
        capsules
    }

    /// The ends of what lies `inset` within all planes, of the line through `point` along one of its axes.
    fn chord(&self, point: DVec3, axis: usize, inset: f64) -> Option<[DVec3; 2]> {
        let (along, mut least, mut most) = (self.frame.col(axis), f64::MIN, f64::MAX);
        for (normal, offset) in &self.planes {
            let (room, rate) = (offset - inset - normal.dot(point), normal.dot(along));
            match rate {
                1e-9.. => most = most.min(room / rate),
                ..-1e-9 => least = least.max(room / rate),
                _ if room < 0.0 => return None,
                _ => {}
            }
        }
        let ends = if most - least < 1e-3 { [least.midpoint(most); 2] } else { [least, most] };
        (least <= most).then(|| ends.map(|it| point + along * it))
    }
}
