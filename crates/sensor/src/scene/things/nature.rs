//! Trees, rocks, water, and ground that is a mesh.

use glam::{DQuat, DVec3, Vec3, Vec3Swizzles, Vec4};
use skidpad_world::{Body, RockLook, Scenery, Species, TileMesh, TreeLook, WaterLook};

use super::{SNOW, pick, random_at};
use crate::scene::builder::{Builder, Model, ring};
use crate::scene::coat::{Class, Coat, Pattern, of_bytes, rgb};

/// The trunk is the one that vehicles hit.
pub fn tree(out: &mut Builder, look: &TreeLook, is_near: bool, is_winter: bool) {
    let (foot, height, crown) = (DVec3::from(look.position), f64::from(look.height), f64::from(look.crown));
    let (mut random, up) = (random_at(foot.xy()), |share: f64| foot + DVec3::Z * share * height);
    let (bark, pattern, leaves): (_, _, &[u32]) = match look.species {
        Species::Birch => (0xeee6d6, Pattern::Birch, &[0x7ba63f, 0x93b542, 0xb5c044, 0xb5c044, 0xd9c044, 0xe8b23a]),
        Species::Spruce => (0x634736, Pattern::Rough, &[0x2f624d, 0x3a7050, 0x4d7f4c]),
        Species::Linden => (0x634736, Pattern::Rough, &[0x5c9140, 0x6fa040, 0x86ae44]),
    };
    let bark = out.coat(Coat::new(Class::Vegetation, rgb(bark)).with(pattern));
    out.capsule([foot - DVec3::Z * 0.5, up(0.7)], look.radius.into(), bark);
    let color = pick(leaves, random.next_u64() as u32, 0);
    let mut foliage = |color, middle| out.coat(Coat::new(Class::Vegetation, color).with(Pattern::Leaves(up(middle))));
    if look.species == Species::Spruce {
        let needles = foliage(color, 0.3);
        let (tiers, sides) = if is_near { (6, 9) } else { (2, 5) };
        for share in (0..tiers).map(|tier| f64::from(tier) / f64::from(tiers)) {
            let across = DQuat::from_rotation_z(random.between(0.0, 6.0)) * DVec3::X * crown * (1.0 - 0.88 * share);
            let mut hem = ring(up(0.16 + 0.76 * share), [across, DVec3::Z.cross(across)], sides);
            hem.iter_mut().for_each(|corner| corner.z += random.between(-0.025, 0.015) * height);
            let tip = up((0.16 + 0.76 * share + 0.2 + 0.9 / f64::from(tiers)).min(1.0));
            out.sleeve(&[hem, vec![tip; sides as usize]], needles);
        }
        return;
    }
    let leaves = foliage(color, 0.6);
    if !is_near && !is_winter {
        let half = DVec3::new(crown, crown, 0.36 * height);
        return out.ball(up(0.64), half, [2, 5], &mut || random.between(0.95, 1.2), leaves);
    }
    let (count, turn) = (if is_winter && is_near { 22 } else { 9 }, random.between(0.0, 6.0));
    for index in 0..count {
        // Up a spiral, by the golden angle.
        let share = f64::from(index) / f64::from(count - 1);
        let outward =
            DQuat::from_rotation_z(turn + 2.4 * f64::from(index)) * DVec3::X * crown * (1.0 - share * share).sqrt();
        if is_winter {
            out.capsule([up(0.28 + 0.42 * share), up(0.58 + 0.42 * share) + outward], 0.003 * height, bark);
        } else {
            let half = DVec3::new(0.55 * crown, 0.55 * crown, 0.15 * height) * random.between(0.85, 1.1);
            out.ball(up(0.45 + 0.4 * share) + 0.52 * outward, half, [3, 6], &mut || random.between(0.88, 1.14), leaves);
        }
    }
}

pub fn rock(out: &mut Builder, look: &RockLook, scenery: &Scenery) {
    let (center, shape) = (DVec3::from(look.position), &scenery.rock_shapes[usize::from(look.shape)]);
    let color = rgb(if scenery.body == Body::Moon { 0x8f8c87 } else { 0x8d8886 })
        * random_at(center.xy()).between(0.88, 1.1) as f32;
    let color = if scenery.season == skidpad_world::Season::Winter { color.lerp(SNOW, 0.4) } else { color };
    let coat = out.coat(Coat::new(Class::Object, color).with(Pattern::Rough));
    let rotation = DQuat::from_vec4(Vec4::from(look.rotation).as_dvec4()).normalize();
    let corner =
        |index: u8| center + rotation * DVec3::from(shape.vertices[usize::from(index)]) * f64::from(look.scale);
    shape.triangles.iter().for_each(|triangle| out.face(&triangle.map(corner), coat));
}

pub fn water(out: &mut Builder, look: &WaterLook) {
    let coat = out.coat(Coat::new(Class::Water, rgb(0x2a626e)).glossy(1.0));
    out.fill(&[look.outline.iter().map(|&[x, y]| DVec3::new(x, y, look.level)).collect()], coat);
}

pub fn chunk(chunk: &TileMesh) -> Model {
    let (mut out, mut last) = (Builder::default(), None);
    for triangle in chunk.indices.chunks_exact(3) {
        let indices = [0, 1, 2].map(|corner| triangle[corner] as usize);
        let color = [0, 1, 2].map(|channel| chunk.colors[4 * indices[0] + channel]);
        let same = last.filter(|&(known, _)| known == color).map(|it: ([u8; 3], u32)| it.1);
        let coat = same.unwrap_or_else(|| out.coat(Coat::new(Class::Terrain, of_bytes(color)).with(Pattern::Rough)));
        last = Some((color, coat));
        let corner =
            |index: usize| DVec3::from(chunk.origin) + Vec3::from_slice(&chunk.positions[3 * index..]).as_dvec3();
        out.face(&indices.map(corner), coat);
    }
    out.finish()
}
