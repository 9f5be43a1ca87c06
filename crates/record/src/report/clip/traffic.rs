//! The road users near a crash, as plain figures.

use super::{NEAR, vector};
use crate::report::sketch::{Part, rounded};
use crate::{Pose, Still, TrafficMotion, UserMotion};
use glam::{DVec3, Vec4, dvec3};

const BODY: &str = "#5b86b8";
const DARK: &str = "#38373a";
const SKIN: &str = "#c98f68";

/// Each with its pose about the still's origin. Traffic is recorded less often than stills are, so it is carried on.
pub fn near(traffic: &TrafficMotion, still: &Still) -> Vec<(UserMotion, Pose)> {
    let (shift, late) = (DVec3::from(traffic.origin) - DVec3::from(still.origin), still.time - traffic.time);
    let place = |user: &UserMotion| {
        let position = shift + vector(user.position) + DVec3::from(user.velocity.map(f64::from)) * (0.01 * late);
        let rotation = Vec4::from(user.rotation.map(f32::from)).normalize_or(Vec4::W).into();
        (position.length() < NEAR).then(|| (*user, Pose { position: position.as_vec3().into(), rotation }))
    };
    traffic.users.iter().filter_map(place).collect()
}

pub fn parts(user: &UserMotion) -> Vec<Part> {
    let size = DVec3::from(user.size.map(f64::from)) * 0.01;
    // Points are shares of its size, and each has a twin on the other side.
    let part = |color: &str, radius: f32, points: &[[f64; 3]]| {
        let both = points.iter().flat_map(|&[x, y, z]| [y, -y].map(|y| (0, rounded(size * dvec3(x, y, z)))));
        Part { color: color.to_owned(), radius, points: both.collect() }
    };
    let slab = |color, [front, rear]: [f64; 2], y, [low, high]: [f64; 2]| {
        part(color, 0.08, &[[front, y, low], [front, y, high], [rear, y, low], [rear, y, high]])
    };
    let wheels =
        |radius: f32, y| [0.3, -0.3].map(|x| part(DARK, radius, &[[x, y, f64::from(radius) / size.z.max(0.1)]]));
    let person = [part(BODY, 0.16, &[[0.0, 0.1, 0.55], [0.0, 0.1, 0.76]]), part(SKIN, 0.11, &[[0.0, 0.0, 0.93]])];
    match user.kind {
        0 => [slab(BODY, [0.48, -0.48], 0.46, [0.25, 0.58]), slab(DARK, [0.15, -0.3], 0.38, [0.65, 0.94])]
            .into_iter()
            .chain(wheels(0.32, 0.3))
            .collect(),
        1..=3 => [slab(BODY, [0.49, -0.49], 0.47, [0.2, 0.97])].into_iter().chain(wheels(0.42, 0.3)).collect(),
        4 | 5 => person.into_iter().chain(wheels(0.33, 0.0)).collect(),
        _ => person.into_iter().chain([part(DARK, 0.09, &[[0.0, 0.15, 0.05], [0.0, 0.15, 0.5]])]).collect(),
    }
}
