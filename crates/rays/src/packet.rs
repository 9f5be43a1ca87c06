//! Eight rays, and what they have hit so far.

use glam::{Mat3, Vec3};
use wide::{f32x8, u32x8};

pub const LANES: usize = 8;

/// A vector for each lane.
pub(crate) type Vectors = [f32x8; 3];

#[inline(always)]
pub(crate) fn splat(vector: Vec3) -> Vectors {
    [f32x8::splat(vector.x), f32x8::splat(vector.y), f32x8::splat(vector.z)]
}

#[inline(always)]
pub(crate) fn minus(a: Vectors, b: Vectors) -> Vectors {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(crate) fn dot(a: Vectors, b: Vectors) -> f32x8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(crate) fn cross(a: Vectors, b: Vectors) -> Vectors {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[derive(Clone, Copy, Debug)]
pub struct Packet {
    pub(crate) origin: Vectors,
    pub(crate) direction: Vectors,
    inverse: Vectors,
    /// Nothing nearer is hit.
    pub(crate) near: f32x8,
    /// By axis, whether they run toward lower numbers. It only orders the search.
    pub(crate) is_falling: [bool; 3],
}

impl Packet {
    /// Directions are unit.
    #[inline]
    pub fn new(origins: [Vec3; LANES], directions: [Vec3; LANES]) -> Self {
        let axis = |vectors: &[Vec3; LANES], axis: usize| f32x8::new(std::array::from_fn(|lane| vectors[lane][axis]));
        let spread = |vectors| [axis(vectors, 0), axis(vectors, 1), axis(vectors, 2)];
        Self::of(spread(&origins), spread(&directions), f32x8::ZERO)
    }

    #[inline]
    fn of(origin: Vectors, direction: Vectors, near: f32x8) -> Self {
        // An infinite inverse would make a NaN of a ray that lies in a box's face.
        let invert = |axis: f32x8| (f32x8::ONE / axis).fast_max(f32x8::splat(-1e20)).fast_min(f32x8::splat(1e20));
        let falls = |axis: f32x8| axis.to_array()[LANES / 2] < 0.0;
        let [x, y, z] = direction;
        let (inverse, is_falling) = ([invert(x), invert(y), invert(z)], [falls(x), falls(y), falls(z)]);
        Self { origin, direction, inverse, near, is_falling }
    }

    /// The same rays, blind up to these distances.
    #[inline]
    pub fn beyond(&self, near: [f32; LANES]) -> Self {
        Self { near: f32x8::new(near), ..*self }
    }

    /// In a frame whose origin lies at `position`.
    #[inline]
    pub fn from_point(&self, position: Vec3) -> Self {
        Self { origin: minus(self.origin, splat(position)), ..*self }
    }

    /// In a frame whose axes are the columns of `axes`.
    #[inline]
    pub fn along_axes(&self, axes: &Mat3) -> Self {
        let turn = |v| [dot(v, splat(axes.x_axis)), dot(v, splat(axes.y_axis)), dot(v, splat(axes.z_axis))];
        Self::of(turn(self.origin), turn(self.direction), self.near)
    }

    /// Where each enters and leaves a box. One that misses it leaves before it enters.
    #[inline(always)]
    pub(crate) fn span(&self, min: Vec3, max: Vec3) -> (f32x8, f32x8) {
        let slab = |axis: usize, low: f32, high: f32| {
            let a = (f32x8::splat(low) - self.origin[axis]) * self.inverse[axis];
            let b = (f32x8::splat(high) - self.origin[axis]) * self.inverse[axis];
            (a.fast_min(b), a.fast_max(b))
        };
        let (x, y, z) = (slab(0, min.x, max.x), slab(1, min.y, max.y), slab(2, min.z, max.z));
        (x.0.fast_max(y.0).fast_max(z.0.fast_max(self.near)), x.1.fast_min(y.1).fast_min(z.1))
    }
}

/// The nearest hit of each ray.
#[derive(Clone, Copy, Debug)]
pub struct Hits {
    pub(crate) far: f32x8,
    owners: u32x8,
    items: u32x8,
}

impl Hits {
    /// Nothing yet, for rays of these lengths. A negative length switches a ray off.
    #[inline]
    pub fn within(lengths: [f32; LANES]) -> Self {
        Self { far: f32x8::new(lengths), owners: u32x8::splat(u32::MAX), items: u32x8::splat(0) }
    }

    /// The distance, the `owner` that was given to the cast, and the item within that.
    #[inline]
    pub fn get(&self, lane: usize) -> Option<(f32, u32, u32)> {
        let owner = self.owners.to_array()[lane];
        (owner != u32::MAX).then(|| (self.far.to_array()[lane], owner, self.items.to_array()[lane]))
    }

    /// Switches off the rays that have hit something, for when any hit will do.
    #[inline]
    pub fn settle(&mut self) {
        let owners = self.owners.to_array();
        let far = self.far.to_array();
        self.far = f32x8::new(std::array::from_fn(|lane| if owners[lane] == u32::MAX { far[lane] } else { -1.0 }));
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, packet: &Packet, is_hit: f32x8, distance: f32x8, owner: u32, item: u32) {
        let is_nearer = is_hit & distance.simd_ge(packet.near) & distance.simd_lt(self.far);
        self.far = is_nearer.select(distance, self.far);
        self.owners = is_nearer.select(u32x8::splat(owner), self.owners);
        self.items = is_nearer.select(u32x8::splat(item), self.items);
    }
}
