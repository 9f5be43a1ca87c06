//! Road users who have only a kind, a size and a random number. They wear the colors that the page gives them.

use glam::{DQuat, DVec3, Vec3};
use skidpad_road::UserKind;

use super::Figure;
use super::look::{ALLOY, RUBBER, arch, wheel};
use super::person::{Gait, Person};
use crate::scene::builder::Builder;
use crate::scene::coat::{Class, Coat, Lamp, Pattern, rgb};
use crate::scene::things::{chance, pick};

const PAINTS: &[u32] = &[
    0xf1eee6, 0xf1eee6, 0xb9bec6, 0x8a929c, 0x3a3f49, 0xc8372d, 0x8f2430, 0x2f6cb5, 0x24406e, 0x7fb5d6, 0x2f7f62,
    0xe58a2b, 0xd9c7a0, 0x9db87a,
];
const LIVERIES: &[u32] = &[0xd23b2e, 0x1f78b8, 0x2c9a6b, 0xf0b429, 0xe8762b];
const TOPS: &[u32] =
    &[0xd8483b, 0xf0b429, 0x2f7fc0, 0x2c9a7b, 0xf1eee6, 0x7b5aa6, 0xe8863b, 0xd9799b, 0x44505f, 0xb79a6e, 0x6f9b4a];
const TROUSERS: &[u32] = &[0x33507f, 0x2b3340, 0x4f6f9c, 0x8a7a5c, 0x55565c, 0x5a3a34];
const SKINS: &[u32] = &[0xf3c9a8, 0xe8b088, 0xd29a6e, 0xa9714b, 0x7a4d33];
const HAIRS: &[u32] = &[0x2a211d, 0x2a211d, 0x5a3a24, 0x8a5a2e, 0xd2ac62, 0xb9b6b0, 0x9c4524];

impl Figure {
    /// It fills a box of `size` that stands on the origin.
    pub fn of_user(kind: UserKind, lot: u32, size: DVec3) -> Self {
        let (mut figure, mut out) = (Self::default(), Builder::default());
        let [top, trousers, skin, hair] =
            [(TOPS, 4), (TROUSERS, 5), (SKINS, 6), (HAIRS, 7)].map(|it| pick(it.0, lot, it.1));
        let person = |[hips, shoulders, head, hand, foot]: [[f64; 3]; 5], gait| {
            let scale = size.z / (head[2] + 0.125);
            let [hips, shoulders, head, hand, foot] =
                [hips, shoulders, head, hand, foot].map(|it| DVec3::from(it) * scale);
            let holds = [((0, hand), 0, DVec3::new(-1.0, 0.3, -0.5)), ((0, foot), 0, DVec3::X)];
            Person { body: 0, hips, shoulders, head, holds, gait, colors: [top, trousers, skin, hair, skin, RUBBER] }
        };
        match kind {
            UserKind::Pedestrian => {
                let spots =
                    [[0.0, 0.0, 0.92], [0.0, 0.0, 1.43], [0.02, 0.0, 1.62], [0.02, 0.24, 0.85], [0.0, 0.1, 0.0]];
                figure.seat(&person(spots, Gait::Walks));
            }
            UserKind::Bicyclist | UserKind::Motorcycle => {
                let is_pedaled = kind == UserKind::Bicyclist;
                two_wheeler(&mut out, 0.5 * size.x, pick(LIVERIES, lot, 2), is_pedaled);
                let spots =
                    [[-0.22, 0.0, 0.98], [0.04, 0.0, 1.42], [0.13, 0.0, 1.6], [0.42, 0.25, 1.03], [-0.05, 0.15, 0.3]];
                figure.seat(&person(spots, if is_pedaled { Gait::Pedals(0.16) } else { Gait::Still }));
            }
            _ => motorcar(&mut out, kind, lot, size),
        }
        figure.add(0, out, false);
        figure
    }
}

fn lamp(out: &mut Builder, lamp: Lamp) -> u32 {
    let color = match lamp {
        Lamp::Tail => 0xa5121d,
        Lamp::Turn => 0xff9d1f,
        _ => 0xfff8e4,
    };
    out.coat(Coat::new(Class::Vehicle, rgb(color)).glossy(0.8).with(Pattern::Lamp(lamp)))
}

fn two_wheeler(out: &mut Builder, half: f64, color: Vec3, is_pedaled: bool) {
    let (paint, at) = (out.coat(Coat::new(Class::Vehicle, color).glossy(0.7)), |x, z| DVec3::new(x, 0.0, z));
    let (hubs, seat, stem) = ([at(half - 0.33, 0.33), at(0.33 - half, 0.33)], at(-0.22, 0.86), at(0.38, 0.95));
    let sizes = if is_pedaled { [0.33, 0.29, 0.045] } else { [0.33, 0.22, 0.125] };
    hubs.into_iter().for_each(|hub| wheel(out, hub, DVec3::Y, sizes, [RUBBER, ALLOY]));
    let crank = at(-0.05, 0.3);
    for ends in [[hubs[0], stem], [stem, crank], [crank, hubs[1]], [hubs[1], seat], [seat, crank], [seat, stem]] {
        out.capsule(ends, if is_pedaled { 0.018 } else { 0.04 }, paint);
    }
    out.capsule([-0.28, 0.28].map(|y| DVec3::new(0.42, y, 1.0)), 0.015, paint);
    if !is_pedaled {
        out.capsule([at(0.2, 0.72), at(-0.05, 0.5)], 0.2, paint);
        out.capsule([at(-0.2, 0.72), at(0.2 - half, 0.8)], 0.1, paint);
    }
    for (kind, center) in [(Lamp::Head, at(0.52, 0.88)), (Lamp::Tail, at(0.08 - half, 0.8))] {
        let coat = lamp(out, kind);
        out.cuboid(center, DQuat::IDENTITY, DVec3::splat(if is_pedaled { 0.025 } else { 0.055 }), coat);
    }
}

fn motorcar(out: &mut Builder, kind: UserKind, lot: u32, size: DVec3) {
    let (half, wide, height) = (0.5 * size.x, 0.5 * size.y, size.z);
    let is_sedan = kind == UserKind::Car && height <= 1.62 && size.x >= 4.25 && chance(lot, 0) < 0.7;
    let color = match kind {
        _ if is_sedan && chance(lot, 1) > 0.88 => rgb(0xf6c019),
        UserKind::Van if chance(lot, 1) < 0.5 => rgb(PAINTS[0]),
        UserKind::Car | UserKind::Van => pick(PAINTS, lot, 2),
        _ => pick(LIVERIES, lot, 2),
    };
    // The wheels' radius; the windows' lower edge; how far the cabin's foot and roof lie from the nose and from the tail.
    let (radius, belt, [cowl, deck, brow, nape], lean) = match kind {
        UserKind::Car if is_sedan => (0.32, 0.64 * height, [0.26, 0.13, 0.43, 0.29].map(|it| it * size.x), 0.26),
        UserKind::Car => (0.32, 0.62 * height, [0.25, 0.01, 0.42, 0.1].map(|it| it * size.x), 0.25),
        UserKind::Van => (0.35, 0.52 * height, [0.8, 0.01, 1.5, 0.08], 0.15),
        UserKind::Truck => (0.5, 0.48 * height, [0.05, size.x - 2.0, 0.25, size.x - 2.0], 0.1),
        _ => (0.5, 0.42 * height, [0.01, 0.01, 0.15, 0.08], 0.07),
    };
    let [paint, glass, trim, plate] = [(color, 0.85), (rgb(0x1d3442), 1.0), (rgb(0x23252a), 0.3), (rgb(0xf1eee2), 0.3)]
        .map(|(color, gloss)| out.coat(Coat::new(Class::Vehicle, color).glossy(gloss)));
    let (is_low, sill) = (matches!(kind, UserKind::Car | UserKind::Van), radius - 0.12);
    let (roof, drop) = (if kind == UserKind::Truck { 0.82 * height } else { height }, if is_low { 0.2 } else { 0.0 });
    let section = |(x, y, low, high): (f64, f64, f64, f64)| {
        let left = [(y - 0.09, high), (y, high - 0.1), (y, low)];
        left.into_iter().chain(left.into_iter().rev().map(|(y, z)| (-y, z))).map(|(y, z)| DVec3::new(x, y, z)).collect()
    };
    let hull = [
        (half, wide - 0.13, sill + 0.05, belt - drop),
        (half - 0.3, wide, sill, belt - 0.55 * drop),
        (half - cowl.max(0.4), wide, sill, belt),
        (0.3 - half, wide, sill, belt),
        (-half, wide - 0.07, sill + 0.1, belt),
    ];
    out.loft(&hull.map(section), paint);
    // From the front or the back, between two distances from the middle plane and two heights.
    let decal = |out: &mut Builder, end: f64, [inner, outer]: [f64; 2], [low, high]: [f64; 2], coat: u32| {
        for y in [DVec3::Y, DVec3::NEG_Y] {
            let region =
                [(DVec3::X * -end, 0.22 - half), (y, outer), (-y, -inner), (DVec3::Z, high), (DVec3::NEG_Z, -low)];
            out.stamp(0, &region, Some(coat));
        }
    };
    let [head, tail, turn] = [Lamp::Head, Lamp::Tail, Lamp::Turn].map(|kind| lamp(out, kind));
    let (front, back) = ((belt - drop - 0.2).min(0.85), (belt - 0.26).min(1.0));
    decal(out, 1.0, [0.0, 0.45 * wide], [front - 0.03, front + 0.1], trim);
    decal(out, 1.0, [0.5 * wide, 0.82 * wide], [front, front + 0.13], head);
    decal(out, 1.0, [0.83 * wide, wide], [front, front + 0.13], turn);
    decal(out, -1.0, [0.0, 1.1 * wide], [back - 0.02, back + 0.15], trim);
    decal(out, -1.0, [0.5 * wide, 1.1 * wide], [back, back + 0.13], tail);
    let rear_turn = lamp(out, Lamp::Turn);
    decal(out, -1.0, [0.68 * wide, 1.1 * wide], [back - 0.09, back - 0.025], rear_turn);
    for end in [1.0, -1.0] {
        decal(out, end, [0.0, 1.1 * wide], [sill + 0.01, sill + 0.2], trim);
        decal(out, end, [0.0, 0.24], [sill + 0.15, sill + 0.26], plate);
    }
    let tread = 0.7 * radius;
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let hub = DVec3::new(0.6 * half * x, (wide - 0.5 * tread) * y, radius);
        arch(out, 0, hub, radius + 0.05, tread);
    }
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let hub = DVec3::new(0.6 * half * x, (wide - 0.5 * tread) * y, radius);
        wheel(out, hub, DVec3::Y, [radius, 0.63 * radius, tread], [RUBBER, ALLOY]);
    }
    let level = |front: f64, back: f64, y: f64, z: f64| {
        [(half - front, y), (back - half, y), (back - half, -y), (half - front, -y)].map(|(x, y)| DVec3::new(x, y, z))
    };
    let (low, high) = (level(cowl, deck, wide - 0.08, belt - 0.02), level(brow, nape, wide - lean, roof));
    out.loft(&[low.to_vec(), high.to_vec()], paint);
    let panes = match kind {
        UserKind::Car => vec![[0.05, 0.46], [0.5, 0.92]],
        UserKind::Van => vec![[0.02, 0.26]],
        UserKind::Truck => vec![[0.08, 0.7]],
        _ => Vec::from_iter((0..7).map(|pane| [0.015, 0.14].map(|share| share + 0.14 * f64::from(pane)))),
    };
    let (whole, up) = (vec![[0.06, 0.94]], if kind == UserKind::Car { [0.14, 0.9] } else { [0.08, 0.76] });
    for ([from, to], panes) in [([0, 1], &panes), ([3, 2], &panes), ([0, 3], &whole), ([1, 2], &whole)] {
        let normal = (low[to] - low[from]).cross(high[from] - low[from]).normalize_or_zero();
        let lift = normal * 0.004 * normal.dot(low[from] - low[0].midpoint(low[2])).signum();
        let at = |u: f64, v: f64| low[from].lerp(low[to], u).lerp(high[from].lerp(high[to], u), v) + lift;
        panes.iter().for_each(|&[a, b]| out.face(&[at(a, up[0]), at(b, up[0]), at(b, up[1]), at(a, up[1])], glass));
    }
    if kind == UserKind::Truck {
        let (cargo, room) = (
            out.coat(Coat::new(Class::Vehicle, rgb(0xe9e6de))),
            DVec3::new(half - 1.1, wide, 0.5 * (height - belt) + 0.2),
        );
        out.cuboid(
            DVec3::new(-1.095, 0.0, height - room.z),
            DQuat::IDENTITY,
            room + DVec3::new(0.01, 0.005, 0.0),
            cargo,
        );
    }
}
