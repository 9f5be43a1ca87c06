//! Windows, doors, shops and cornices, painted on a wall.

use glam::{Vec2, Vec3};

use super::surface::{Surface, ramp};
use crate::scene::{Facade, Style, chance, edge, pick, rgb, stripes};

const ACCENTS: &[u32] = &[0x2f6468, 0x2e4c7c, 0x9a3328, 0x3f6b42, 0x3a3d44, 0xc07a2a, 0x6d3550];
const TRIM: Vec3 = rgb(0xf1ede4);

/// At a point along the wall and above its floor, with a footprint of `blur`, m.
pub fn facade(wall: &Facade, at: Vec2, blur: Vec2, darkness: f32, surface: &mut Surface) {
    let Facade { size: [length, height], style, lot, .. } = *wall;
    // Usual sizes: of a bay, the ground floor and a story, m; and half of a window as a share of bay and story.
    let (bay, ground, story, window) = match style {
        Style::House => (3.0, 2.8, 2.8, Vec2::new(0.18, 0.21)),
        Style::Block => (2.7 + 0.6 * chance(lot, 3), 3.9, 3.2, Vec2::new(0.2, 0.28)),
        Style::Office => (3.0, 4.2, 3.5, Vec2::new(0.47, 0.26 + 0.16 * chance(lot, 3))),
        Style::Shed => (4.5, 4.0, 4.0, Vec2::new(0.3, 0.08)),
        Style::Monument => (4.2, 5.5, 7.0, Vec2::new(0.17, 0.33)),
    };
    let (bays, stories) =
        (((length / bay + 0.4) as u32) as f32, (((height - ground - 0.4) / story + 0.5) as u32) as f32);
    let ground = if stories == 0.0 { height } else { ground };
    let (bay, story, is_upper) = (length / bays.max(1.0), (height - ground - 0.4) / stories.max(1.0), at.y > ground);
    let band = |middle: f32, half: f32| {
        edge(half - (at.y - middle).abs(), blur.y) - edge(-half - (at.y - middle).abs(), blur.y)
    };
    let (wall_color, color) = (surface.color, &mut surface.color);

    let is_timber = matches!(style, Style::House | Style::Shed);
    if is_timber {
        *color *= 1.0 - 0.13 * stripes(at.x, blur.x, 0.03, 0.22);
    } else if !is_upper {
        *color *= 0.92 - 0.14 * stripes(at.y, blur.y, 0.04, 0.5);
    }
    *color = color.lerp(rgb(0x8b8782), edge(0.35 - at.y, blur.y));
    if at.y > height {
        return;
    }
    let ledges = [(height - 0.2, 0.2), (ground, 0.1)];
    for &(middle, half) in &ledges[..if is_timber || stories == 0.0 { 1 } else { 2 }] {
        *color = color.lerp(TRIM.lerp(wall_color, 0.25), band(middle, half))
            * (1.0 - 0.3 * band(middle - half - 0.07, 0.07));
    }
    let (column, row) = ((at.x / bay) as u32, if is_upper { ((at.y - ground) / story) as u32 + 1 } else { 0 });
    if bays == 0.0 || row as f32 > stories || at.y < 0.0 {
        return;
    }
    let (floor, tall) = if is_upper { (ground + story * (row - 1) as f32, story) } else { (0.0, ground.min(5.5)) };
    let here = Vec2::new(at.x - (column as f32 + 0.5) * bay, at.y - floor);
    let inside = |middle: Vec2, half: Vec2| {
        let from = (here - middle).abs();
        let along =
            |axis: usize| edge(half[axis] - from[axis], blur[axis]) - edge(-half[axis] - from[axis], blur[axis]);
        along(0) * along(1)
    };
    let (room, accent) =
        (lot ^ (length as u32) << 20 ^ row << 12 ^ column, pick(ACCENTS, lot, 20 + column / 2 * u32::from(!is_upper)));
    if !is_upper && column % 5 == (bays as u32 / 2).min(2) || (style == Style::Shed && !is_upper && bays < 8.0) {
        let half = if style == Style::Shed { Vec2::new(0.38 * bay, 0.38 * tall) } else { Vec2::new(0.55, 1.1) };
        let door = (if style == Style::Shed { rgb(0xc9ccce) } else { accent })
            * (1.0 - 0.2 * stripes(here.y, blur.y, 0.05, 0.55));
        *color = color.lerp(TRIM, inside(Vec2::Y * half.y, half + 0.12)).lerp(door, inside(Vec2::Y * half.y, half));
        return;
    }
    let is_shop = !is_upper && (style == Style::Office || (style == Style::Block && chance(lot, 4) < 0.8));
    let (middle, half) = match is_shop {
        true => (Vec2::Y * 0.43 * tall, Vec2::new(0.41 * bay, 0.28 * tall)),
        false => (Vec2::Y * 0.53 * tall, window * Vec2::new(bay, tall)),
    };
    let frame = if is_shop || style == Style::Office {
        accent.lerp(rgb(0x3a3d44), f32::from(style == Style::Office))
    } else {
        TRIM
    };
    if is_shop {
        *color = color.lerp(frame, inside(Vec2::Y * 0.44 * tall, Vec2::new(0.52 * bay, 0.44 * tall)));
        let letters = stripes(here.x, blur.x, 0.13, 0.2) * f32::from(column % 2 == 0 && style == Style::Block);
        *color = color.lerp(TRIM, letters * inside(Vec2::Y * 0.8 * tall, Vec2::new(0.5 + 0.5 * chance(room, 5), 0.11)));
    } else if style != Style::Office {
        if chance(lot, 5) < 0.3 && style != Style::Shed {
            *color = color.lerp(accent, inside(middle, half * Vec2::new(1.85, 1.0)));
        }
        let sill = |drop: f32| inside(middle - Vec2::Y * (half.y + drop), Vec2::new(half.x + 0.16, 0.05));
        *color = color.lerp(TRIM, sill(0.1)) * (1.0 - 0.3 * sill(0.2));
    }
    *color = color.lerp(frame, inside(middle, half + 0.08));
    let bars = inside(middle, Vec2::new(0.025, half.y))
        .max(inside(middle + Vec2::Y * 0.45 * half.y, Vec2::new(half.x, 0.025)));
    let pane = inside(middle, half) * (1.0 - bars);
    // The wall's thickness shades the top of the glass, and some rooms have blinds or goods.
    let (down, blind) = (ramp(here.y - middle.y, half.y, -half.y), if is_shop { 0.0 } else { chance(room, 6) - 0.5 });
    let goods = if is_shop {
        stripes(here.x + 9.0, blur.x, 0.2, 0.37) * stripes(here.y, blur.y, 0.28, 0.6) * ramp(down, 0.4, 0.45)
    } else {
        0.0
    };
    let glass = rgb(0x33475a)
        .lerp(rgb(0xb9b4a6), 0.7 * edge(blind - down, blur.y / half.y))
        .lerp(pick(ACCENTS, room, 7) + 0.25, 0.5 * goods);
    *color = color.lerp(glass * (0.6 + 0.4 * ramp(down, 0.05, 0.12)), pane);
    surface.gloss = pane;
    if chance(room, 8) < if is_shop { 0.7 } else { 0.2 + 0.3 * chance(lot, 9) } {
        let lamp = rgb(0xffc878).lerp(rgb(0xf4ecd8), chance(room, 10))
            * (0.55 + 0.35 * chance(room, 11))
            * (1.0 - 0.3 * goods - 0.2 * down);
        surface.glow = lamp * pane * ramp(darkness, 0.3, 0.7);
    }
}
