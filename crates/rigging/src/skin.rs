//! The triangles that the page draws: thinned if there are too many, sorted by body and color, and packed.

use crate::geometry::{Bounds, Triangle, facing};
use crate::solid::{Color, Solid, Use};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::DVec3;
use skidpad_vehicle::Skin;
use std::collections::BTreeMap;

const MOST_DRAWN: usize = 80_000;
/// For parts that have no color: on the chassis, on a wheel, and on any other body.
const PLAIN: [Color; 3] = [[0xe4, 0xe6, 0xe9], [0x4a, 0x4c, 0x52], [0x9a, 0xa3, 0xb0]];

/// Returns them with the count of their triangles. `size` is the whole vehicle's, m.
pub fn skins(bodies: &[Vec<Solid>], is_wheel: &dyn Fn(usize) -> bool, size: f64) -> (Vec<Skin>, usize) {
    let drawn = |body: usize| bodies[body].iter().filter(|solid| solid.used != Use::Hull);
    let all = || (0..bodies.len()).flat_map(drawn).flat_map(|solid| &solid.triangles);
    let mut cell = 0.0;
    while all().filter(|triangle| survives(triangle, cell)).count() > MOST_DRAWN {
        cell = (1.3 * cell).max(size / 1000.0);
    }
    let (mut skins, mut count) = (Vec::new(), 0);
    for body in 0..bodies.len() {
        let plain = PLAIN[if is_wheel(body) { 1 } else { 2 * body.min(1) }];
        let colored = drawn(body).flat_map(|solid| solid.triangles.iter().zip(&solid.colors));
        let mut kept =
            Vec::from_iter(colored.filter(|it| survives(it.0, cell)).map(|it| (*it.0, it.1.unwrap_or(plain))));
        if cell > 0.0 {
            weld(&mut kept, cell);
        }
        count += kept.len();
        let bounds = Bounds::of(kept.iter().flat_map(|(triangle, _)| *triangle));
        let step = bounds.size().max_element().max(1e-6) / f64::from(u16::MAX);
        let mut packed = BTreeMap::<u64, Vec<u8>>::new();
        for (triangle, [red, green, blue]) in kept {
            let steps = triangle.into_iter().flat_map(|corner| ((corner - bounds.least) / step).round().to_array());
            let bytes = packed.entry(u32::from_le_bytes([red, green, blue, 0]).into()).or_default();
            bytes.extend(steps.flat_map(|steps| (steps as u16).to_le_bytes()));
        }
        for (color, bytes) in packed {
            let ([red, green, blue, ..], corners) = (color.to_le_bytes(), STANDARD_NO_PAD.encode(bytes));
            skins.push(Skin {
                body: body as u32,
                color: [red, green, blue],
                corners,
                least: bounds.least.into(),
                step,
            });
        }
    }
    (skins, count)
}

/// The cube of a grid that a point lies in.
fn cube(point: DVec3, cell: f64) -> u64 {
    // Offset, so that faces at round numbers do not straddle two cubes.
    (point / cell + 0.371)
        .floor()
        .to_array()
        .into_iter()
        .fold(0, |key, index| key << 21 | index as i64 as u64 & 0x1f_ffff)
}

fn survives(triangle: &Triangle, cell: f64) -> bool {
    cell == 0.0 || {
        let [a, b, c] = triangle.map(|corner| cube(corner, cell));
        a != b && b != c && c != a
    }
}

/// Moves all corners in a cube onto the one that has the largest triangle, which keeps large faces flat.
fn weld(triangles: &mut [(Triangle, Color)], cell: f64) {
    let mut chosen = BTreeMap::<u64, (f64, DVec3)>::new();
    for (triangle, _) in triangles.iter() {
        let area = facing(triangle).length_squared();
        for &corner in triangle {
            let best = chosen.entry(cube(corner, cell)).or_insert((area, corner));
            if area > best.0 {
                *best = (area, corner);
            }
        }
    }
    triangles.iter_mut().flat_map(|(triangle, _)| triangle).for_each(|corner| *corner = chosen[&cube(*corner, cell)].1);
}
