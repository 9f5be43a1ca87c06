//! Walls, which are those that vehicles hit, and roofs. Windows and doors are flat.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use skidpad_world::{Building, BuildingLook, BuildingStyle, FootprintKind, HEADROOM};

use super::{SNOW, chance, pick, random_at};
use crate::scene::builder::{Builder, sides};
use crate::scene::coat::{Class, Coat, Facade, Pattern, Style, of_bytes, rgb};

/// What all walls of a building share.
struct Dress {
    color: Vec3,
    style: Style,
    lot: u32,
    floor: f64,
    eaves: f64,
}

impl Dress {
    fn coat(&self, out: &mut Builder, [from, to]: [DVec2; 2]) -> u32 {
        let Self { color, style, lot, floor, eaves } = *self;
        let (along, size) = ((to - from).normalize_or(DVec2::X), [from.distance(to) as f32, (eaves - floor) as f32]);
        let facade = Facade { corner: from.extend(floor), along, size, style, lot };
        out.coat(Coat::new(Class::Building, color).with(Pattern::Facade(Box::new(facade))))
    }

    fn wall(&self, out: &mut Builder, [from, to]: [DVec2; 2], bottom: f64, coat: u32) {
        if bottom < self.eaves {
            out.face(&[from.extend(bottom), to.extend(bottom), to.extend(self.eaves), from.extend(self.eaves)], coat);
        }
    }
}

fn roofing(out: &mut Builder, color: Vec3, is_winter: bool) -> u32 {
    let coat = Coat::new(Class::Building, if is_winter { SNOW } else { color });
    out.coat(if is_winter { coat } else { coat.with(Pattern::Roof) })
}

/// One of the world's own.
pub fn house(out: &mut Builder, look: &BuildingLook, is_winter: bool) {
    let (middle, ahead, [length, width, height]) =
        (DVec3::from(look.position), DVec2::from_angle(look.heading), look.size);
    let at = |x: f64, y: f64| middle.xy() + ahead.rotate(0.5 * DVec2::new(x * length, y * width));
    let style = match look.style {
        BuildingStyle::House => Style::House,
        BuildingStyle::Garage => Style::Shed,
        BuildingStyle::Tower => Style::Office,
    };
    let lot = random_at(middle.xy()).next_u64() as u32;
    let dress = Dress { color: of_bytes(look.color), style, lot, floor: middle.z, eaves: middle.z + height };
    let (roof, ridge) = (roofing(out, of_bytes(look.roof_color), is_winter), dress.eaves + look.roof_height);
    for (index, [from, to]) in sides(&[at(1.0, -1.0), at(1.0, 1.0), at(-1.0, 1.0), at(-1.0, -1.0)]).enumerate() {
        let coat = dress.coat(out, [from, to]);
        dress.wall(out, [from, to], middle.z - look.foundation, coat);
        let [a, b] = [from, to].map(|end| end.extend(dress.eaves));
        if index % 2 == 0 {
            out.face(&[a, b, from.midpoint(to).extend(ridge)], coat);
        } else {
            let top = |end: DVec2| (middle.xy() + (end - from.midpoint(to))).extend(ridge);
            out.face(&[a, b, top(to), top(from)], roof);
        }
    }
}

/// One of a map's.
pub fn block(out: &mut Builder, Building { footprint, floor, bottom, openings }: &Building, is_winter: bool) {
    const PLASTERS: &[u32] =
        &[0xf0d9a8, 0xe8b866, 0xe3a287, 0xf2e8d5, 0xd98d62, 0xb9c7b0, 0xe9c9b5, 0xafc3d0, 0xf3dc8e, 0xb0614a, 0xc4825c];
    let outline = &footprint.outline;
    if outline.len() < 3 {
        return;
    }
    let lot = random_at(outline[0]).next_u64() as u32;
    let (style, walls, roofs, rise): (_, &[u32], &[u32], f64) = match footprint.kind {
        FootprintKind::House => {
            (Style::House, &[0xb23b2c, 0xe9c35c, 0xf0ebdf, 0x6f9478, 0x86a6bd], &[0xb85c3c, 0x4c4e56], 2.8)
        }
        FootprintKind::Block => {
            (Style::Block, PLASTERS, &[0x555a62, 0x9c4a3a, 0x5f8f7c], 2.6 * f64::from(chance(lot, 2) < 0.8))
        }
        FootprintKind::Office => (Style::Office, &[0xe6e3dc, 0xb9c0c6, 0xd8c8ae, 0x6d7c88], &[0x9c9a98], 0.0),
        FootprintKind::Shed => (Style::Shed, &[0xb8bcbc, 0x8d9ba4, 0xa8604e, 0xcfc6ae], &[0x7b8088], 1.0),
        FootprintKind::Monument => (Style::Monument, &[0xf0d9a8, 0xf2e8d5, 0xc4825c], &[0x6aa892], 5.0),
    };
    // Mappers name pure colors, which no paint has.
    let color = footprint.color.map_or_else(|| pick(walls, lot, 0), |color| of_bytes(color).lerp(rgb(0xd8cdbc), 0.3));
    let dress = Dress { color, style, lot, floor: *floor, eaves: floor + footprint.heights[1] };
    let bottom = if footprint.heights[0] > 0.0 { floor + footprint.heights[0] } else { *bottom };
    let rings = || std::iter::once(outline).chain(&footprint.courtyards);
    for [from, to] in rings().flat_map(|ring| sides(ring)) {
        let (coat, along, mut start) = (dress.coat(out, [from, to]), (to - from).normalize_or_zero(), from);
        let is_on_it = |end: &DVec3| {
            let offset = end.xy() - from;
            along.perp_dot(offset).abs() < 1e-6 && (-1e-6..from.distance(to) + 1e-6).contains(&along.dot(offset))
        };
        for [first, last] in openings.iter().filter(|ends| ends.iter().all(is_on_it)) {
            dress.wall(out, [start, first.xy()], bottom, coat);
            dress.wall(out, [first.xy(), last.xy()], first.z + HEADROOM, coat);
            start = last.xy();
        }
        dress.wall(out, [start, to], bottom, coat);
    }
    let roof = roofing(out, pick(roofs, lot, 1), is_winter);
    let level = |z: f64| Vec::from_iter(rings().map(|ring| Vec::from_iter(ring.iter().map(|corner| corner.extend(z)))));
    out.fill(&level(dress.eaves), roof);
    if footprint.heights[0] > 0.0 {
        out.fill(&level(bottom), roof);
    }
    // A hipped roof needs every wall to face away from the middle.
    let middle = outline.iter().sum::<DVec2>() / outline.len() as f64;
    let room = sides(outline).map(|[a, b]| (b - a).normalize_or_zero().perp_dot(middle - a)).fold(f64::MAX, f64::min);
    if rise > 0.0 && room > 1.0 && footprint.courtyards.is_empty() {
        let (inward, top) = ((4.0 / room).min(0.85), dress.eaves + rise.min(0.8 * room));
        let eaves = outline.iter().map(|corner| corner.lerp(middle, -0.4 / room).extend(dress.eaves + 0.01));
        out.loft(
            &[eaves.collect(), outline.iter().map(|corner| corner.lerp(middle, inward).extend(top)).collect()],
            roof,
        );
    }
}
