//! Mass, center and inertia of meshes, and of several things joined.

use crate::geometry::{Triangle, facing, outer, trace};
use glam::{DMat3, DVec3, dvec3};

/// An open surface counts as a sheet this thick, m.
pub const SHEET: f64 = 0.002;
/// By how much of its volume a surface may miss the divergence theorem and still be closed, or be nearly so.
const CRACK: f64 = 1e-3;
const HOLE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Mass {
    /// kg; for a shape, its volume in m³.
    pub mass: f64,
    pub center: DVec3,
    /// ∫ r rᵀ dm about the center.
    pub spread: DMat3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closure {
    Closed,
    /// It has small holes, and counts as solid.
    Nearly,
    Open,
}

impl Mass {
    pub const NONE: Self = Self { mass: 0.0, center: DVec3::ZERO, spread: DMat3::ZERO };

    pub fn with_inertia(mass: f64, center: DVec3, inertia: DMat3) -> Self {
        Self { mass, center, spread: DMat3::IDENTITY * (0.5 * trace(inertia)) - inertia }
    }

    /// The tensor about the center.
    pub fn inertia(&self) -> DMat3 {
        DMat3::IDENTITY * trace(self.spread) - self.spread
    }

    /// The tensor's xy, xz and yz entries.
    pub fn products(&self) -> DVec3 {
        -dvec3(self.spread.x_axis.y, self.spread.x_axis.z, self.spread.y_axis.z)
    }

    pub fn times(self, factor: f64) -> Self {
        Self { mass: self.mass * factor, center: self.center, spread: self.spread * factor }
    }

    /// Turned or mirrored, and then moved.
    pub fn placed(self, turn: DMat3, at: DVec3) -> Self {
        Self { mass: self.mass, center: turn * self.center + at, spread: turn * self.spread * turn.transpose() }
    }

    pub fn plus(self, other: Self) -> Self {
        let (mass, apart) = (self.mass + other.mass, other.center - self.center);
        let share = if mass > 0.0 { other.mass / mass } else { 0.0 };
        let spread = self.spread + other.spread + outer(apart, apart) * (self.mass * share);
        Self { mass, center: self.center + apart * share, spread }
    }

    /// The same mass turned evenly about an axis through `center`, and with its center moved onto that axis.
    pub fn made_round(self, center: DVec3, axis: DVec3) -> Self {
        let (along, lengthwise) = (axis.dot(self.spread * axis), outer(axis, axis));
        let spread = lengthwise * along + (DMat3::IDENTITY - lengthwise) * (0.5 * (trace(self.spread) - along));
        Self { mass: self.mass, center: center + axis * axis.dot(self.center - center), spread }
    }

    /// From its mass and its first and second moments about a point.
    fn about(point: DVec3, mass: f64, first: DVec3, second: DMat3) -> Self {
        if mass == 0.0 {
            return Self::NONE;
        }
        Self { mass, center: point + first / mass, spread: second - outer(first, first) * mass.recip() }
    }

    /// Of a surface at 1 kg/m².
    pub fn of_surface(triangles: &[Triangle]) -> Self {
        let point = triangles.first().map_or(DVec3::ZERO, |triangle| triangle[0]);
        let (mut area, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for triangle in triangles {
            let (size, (sum, squares)) = (facing(triangle).length(), sums(triangle, point));
            (area, first, second) = (area + size, first + sum * (size / 3.0), second + squares * (size / 12.0));
        }
        Self::about(point, area, first, second)
    }

    /// Of a mesh at 1 kg/m³, as signed tetrahedra from one point to each triangle.
    ///
    /// A closed surface has ∮ n dA = 0 and ∮ r nᵀ dA = V·I. That test needs no shared vertices, which STL lacks.
    pub fn of_mesh(triangles: &[Triangle]) -> (Self, Closure) {
        let surface = Self::of_surface(triangles);
        let (mut volume, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
        let (mut leak, mut flux) = (DVec3::ZERO, DMat3::ZERO);
        for triangle in triangles {
            let (normal, (sum, squares)) = (facing(triangle), sums(triangle, surface.center));
            let size = sum.dot(normal) / 9.0;
            (volume, first, second) = (volume + size, first + sum * (size / 4.0), second + squares * (size / 20.0));
            (leak, flux) = (leak + normal, flux + outer(sum / 3.0, normal));
        }
        let reach = (trace(surface.spread) / surface.mass).sqrt();
        let miss = (flux - DMat3::IDENTITY * volume).to_cols_array().into_iter().map(f64::abs);
        let miss = miss.fold(leak.length() * reach, f64::max) / volume.abs();
        // Triangles that all face inward give the same, with the other sign.
        let solid = Self::about(surface.center, volume, first, second).times(volume.signum());
        match miss {
            _ if volume.abs() <= 1e-6 * surface.mass * reach => (surface.times(SHEET), Closure::Open),
            ..CRACK => (solid, Closure::Closed),
            ..HOLE => (solid, Closure::Nearly),
            _ => (surface.times(SHEET), Closure::Open),
        }
    }
}

/// With the corners measured from `point`: their sum s, and s sᵀ + Σ c cᵀ.
fn sums(triangle: &Triangle, point: DVec3) -> (DVec3, DMat3) {
    let [a, b, c] = triangle.map(|corner| corner - point);
    let sum = a + b + c;
    (sum, outer(sum, sum) + outer(a, a) + outer(b, b) + outer(c, c))
}
