//! The cylinder around a wheel's parts.

use crate::geometry::{Bounds, enclosing_center, principal_axes};
use crate::mass::Mass;
use crate::solid::Solid;
use glam::{DVec3, dvec2};

/// What lies beyond this share of the radius is the tread, and gives the width. A hub or a shaft does not.
const TREAD: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Drum {
    pub center: DVec3,
    /// Unit.
    pub axis: DVec3,
    pub radius: f64,
    pub width: f64,
}

impl Drum {
    /// Around the line through `on_axle` along `axis`; where that is not known, the thinnest along `axis`.
    pub fn around(points: &[DVec3], axis: DVec3, on_axle: Option<DVec3>) -> Self {
        let on_axle = on_axle.unwrap_or_else(|| {
            let (u, v) = axis.any_orthonormal_pair();
            let center = enclosing_center(&mut Vec::from_iter(points.iter().map(|it| dvec2(it.dot(u), it.dot(v)))));
            u * center.x + v * center.y
        });
        let out = |point: &DVec3| (point - on_axle).cross(axis).length();
        let radius = points.iter().map(out).fold(0.0, f64::max);
        let tread = points.iter().filter(|point| out(point) >= TREAD * radius);
        let span = Bounds::of(tread.map(|point| DVec3::splat((point - on_axle).dot(axis))));
        Self { center: on_axle + axis * span.middle().x, axis, radius, width: span.size().x }
    }

    /// The lowest height that it reaches.
    pub fn bottom(&self) -> f64 {
        self.center.z - self.radius * self.axis.truncate().length()
    }
}

/// A wheel's axle: y, unless the parts' own axis is near that and makes a smaller cylinder, as with camber or toe.
pub fn axle(solids: &[&Solid], points: &[DVec3]) -> DVec3 {
    let surface = solids.iter().fold(Mass::NONE, |sum, solid| sum.plus(Mass::of_surface(&solid.triangles)));
    let axes = principal_axes(surface.spread);
    let own = axes.col(axes.row(1).abs().max_position());
    let volume = |axis: DVec3| {
        let drum = Drum::around(points, axis, None);
        drum.radius * drum.radius * drum.width
    };
    if own.y.abs() < 1.0 - 1e-7 && volume(own) < 0.99 * volume(DVec3::Y) { own * own.y.signum() } else { DVec3::Y }
}
