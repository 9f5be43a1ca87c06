//! Six-dimensional motions, forces and inertias, in world axes about the root's center of mass.

use glam::{DMat3, DVec3};
use std::ops::{Add, AddAssign, Mul};

/// A motion (angular velocity, velocity of the point at the origin) or a force (moment about the origin, force).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spatial {
    pub angular: DVec3,
    pub linear: DVec3,
}

impl Spatial {
    #[inline]
    pub fn force_at(point: DVec3, force: DVec3) -> Self {
        Self { angular: point.cross(force), linear: force }
    }

    /// Of a motion: the velocity of `point`.
    #[inline]
    pub fn at(&self, point: DVec3) -> DVec3 {
        self.linear + self.angular.cross(point)
    }

    #[inline]
    pub fn dot(&self, other: &Self) -> f64 {
        self.angular.dot(other.angular) + self.linear.dot(other.linear)
    }

    /// The rate of change of the motion `other` when this motion carries it.
    #[inline]
    pub fn cross(&self, other: &Self) -> Self {
        let linear = self.angular.cross(other.linear) + self.linear.cross(other.angular);
        Self { angular: self.angular.cross(other.angular), linear }
    }

    #[inline]
    pub fn to_array(self) -> [f64; 6] {
        [self.angular.x, self.angular.y, self.angular.z, self.linear.x, self.linear.y, self.linear.z]
    }

    #[inline]
    pub fn from_slice(values: &[f64]) -> Self {
        Self { angular: DVec3::from_slice(&values[..3]), linear: DVec3::from_slice(&values[3..6]) }
    }
}

impl Add for Spatial {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { angular: self.angular + other.angular, linear: self.linear + other.linear }
    }
}

impl AddAssign for Spatial {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Spatial {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { angular: self.angular * factor, linear: self.linear * factor }
    }
}

/// Mass and its first and second moments about the origin. Those of several bodies simply add.
#[derive(Clone, Copy, Debug)]
pub struct Inertia {
    mass: f64,
    first: DVec3,
    second: DMat3,
}

impl Inertia {
    pub const ZERO: Self = Self { mass: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    #[inline]
    pub fn new(mass: f64, center: DVec3, about_center: DMat3) -> Self {
        let first = center * mass;
        let outer = DMat3::from_cols(first * center.x, first * center.y, first * center.z);
        Self { mass, first, second: about_center + DMat3::from_diagonal(DVec3::splat(first.dot(center))) - outer }
    }

    #[inline]
    pub fn momentum(&self, motion: &Spatial) -> Spatial {
        Spatial {
            angular: self.second * motion.angular + self.first.cross(motion.linear),
            linear: motion.linear * self.mass - self.first.cross(motion.angular),
        }
    }

    #[inline]
    pub fn to_matrix(self) -> [[f64; 6]; 6] {
        let Self { mass, first: DVec3 { x, y, z }, second } = self;
        let [a, b, c] = second.to_cols_array_2d();
        [
            [a[0], a[1], a[2], 0.0, -z, y],
            [b[0], b[1], b[2], z, 0.0, -x],
            [c[0], c[1], c[2], -y, x, 0.0],
            [0.0, z, -y, mass, 0.0, 0.0],
            [-z, 0.0, x, 0.0, mass, 0.0],
            [y, -x, 0.0, 0.0, 0.0, mass],
        ]
    }
}

impl AddAssign for Inertia {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.mass += other.mass;
        self.first += other.first;
        self.second += other.second;
    }
}
