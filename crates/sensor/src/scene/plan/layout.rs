//! Lays out a square of the world's roads, trails, paving and paint.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use skidpad_world::{Lettering, Streets, SurfaceId, Trail, World};

use super::{Paint, Plan, SIDE, WHITE};
use crate::scene::builder::triangulate;
use crate::scene::coat::{of_bytes, rgb};
use crate::scene::things::{Atlas, beside};

/// Roads belong to the square that holds their middle, and reach this far out of it, m.
const OVERHANG: f64 = 48.0;
/// A line lies on a strip this much wider on each side, so that it can fade from afar, m.
const FRINGE: f64 = 0.3;
const CURB_WIDTH: f64 = 0.25;
const YELLOW: Vec3 = rgb(0xf0c24a);
const SOLID: [f32; 2] = [1.0; 2];

/// Across a strip: its right and left end, with their u, and its v.
type Rung = ([DVec3; 2], [f64; 2], f64);

fn line(half: f64, dashes: [f32; 2], color: Vec3) -> Paint {
    Paint::Line { half: half as f32, dashes, color, between: None }
}

impl Plan {
    pub fn of(atlas: &Atlas, [x, y]: [i32; 2]) -> Self {
        let (world, corner) = (&*atlas.world, DVec2::new(x.into(), y.into()) * SIDE);
        let mut plan = Self { corner, paints: Vec::new(), patches: Vec::new(), buckets: Vec::new() };
        let streets = world.streets((corner - OVERHANG).into(), (corner + SIDE + OVERHANG).into(), 0.01, true);
        let points = |points: &[[f64; 2]]| Vec::from_iter(points.iter().map(|&point| DVec2::from(point)));
        atlas.scenery.letterings.iter().filter(|it| it.board.is_none()).for_each(|it| plan.lettering(it));
        for mark in atlas.scenery.markings.iter().rev() {
            let (color, [dash, gap]) = (of_bytes(mark.color), mark.dashes.map(|it| it as f32));
            let half = if mark.width > 0.0 { 0.5 * mark.width as f32 } else { f32::MAX };
            let paint = Paint::Line { half, dashes: [dash, dash + gap], color, between: mark.between.map(of_bytes) };
            plan.shape(&points(&mark.points), mark.width, FRINGE, paint);
        }
        plan.decals(&streets);
        plan.lines(&streets);
        // A carriageway cuts through any sidewalk.
        plan.strips(world, &streets, false);
        plan.strips(world, &streets, true);
        for junction in &streets.junctions {
            plan.outline(&Vec::from_iter(junction.outline.iter().map(|&corner| DVec3::from(corner))), Paint::Asphalt);
        }
        for paving in atlas.scenery.paving.iter().rev() {
            plan.shape(&points(&paving.points), paving.width, 0.0, Paint::Surface(SurfaceId(paving.surface)));
        }
        for (trail, look) in world.trails().iter().zip(&atlas.scenery.trails) {
            plan.trail(trail, look.markings);
        }
        plan
    }

    fn paint(&mut self, paint: Paint) -> u32 {
        self.paints.push(paint);
        self.paints.len() as u32 - 1
    }

    fn ladder(&mut self, rungs: &[Rung], paint: Paint) {
        let paint = self.paint(paint);
        let corner =
            |(ends, u, v): &Rung, side: usize| (ends[side].xy(), DVec3::new(u[side], *v, ends[side].z).as_vec3());
        for pair in rungs.windows(2) {
            let [a, b, c, d] = [corner(&pair[0], 0), corner(&pair[0], 1), corner(&pair[1], 1), corner(&pair[1], 0)];
            self.lay([a, b, c], paint);
            self.lay([a, c, d], paint);
        }
    }

    fn outline(&mut self, corners: &[DVec3], paint: Paint) {
        let flat = Vec::from_iter(corners.iter().map(|corner| corner.xy()));
        let (min, max) = flat.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        if (max - self.corner).min_element() < 0.0 || (min - self.corner).max_element() > SIDE {
            return;
        }
        let paint = self.paint(paint);
        for triangle in triangulate(&[flat]).chunks_exact(3) {
            let corner = |index: usize| corners[triangle[index] as usize];
            self.lay([0, 1, 2].map(|index| (corner(index).xy(), Vec3::new(0.0, 0.0, corner(index).z as f32))), paint);
        }
    }

    /// An outline if `width` is 0, and otherwise a center line; at any height.
    fn shape(&mut self, points: &[DVec2], width: f64, fringe: f64, paint: Paint) {
        if width > 0.0 {
            return self.band(points, 0.0, 0.5 * width + fringe, paint);
        }
        self.outline(&Vec::from_iter(points.iter().map(|point| point.extend(f64::NAN))), paint);
    }

    /// A strip whose middle is `offset` to the left of a line.
    fn band(&mut self, points: &[DVec2], offset: f64, half: f64, paint: Paint) {
        let Some(last) = points.len().checked_sub(1).filter(|&last| last > 0) else { return };
        let (is_loop, mut along) = (points[0] == points[last], 0.0);
        let way = |index: usize| (points[index + 1] - points[index]).normalize_or_zero();
        let rung = |index: usize| {
            along += points[index].distance(points[index.saturating_sub(1)]);
            let before = way(if index > 0 {
                index - 1
            } else if is_loop {
                last - 1
            } else {
                0
            });
            let after = way(if index < last {
                index
            } else if is_loop {
                0
            } else {
                last - 1
            });
            let left = (before + after).perp() / (1.0 + before.dot(after)).max(0.3);
            ([-half, half].map(|u| (points[index] + left * (offset + u)).extend(f64::NAN)), [-half, half], along)
        };
        self.ladder(&Vec::from_iter((0..=last).map(rung)), paint);
    }

    fn trail(&mut self, trail: &Trail, is_marked: bool) {
        let (points, half) = (Vec::from_iter(trail.points.iter().map(|point| point.xy())), 0.5 * trail.width);
        if is_marked {
            self.band(&points, 0.0, FRINGE, line(0.08, [3.5, 9.0], YELLOW));
            for side in [-1.0, 1.0] {
                self.band(&points, side * (half - 0.35), FRINGE, line(0.07, SOLID, WHITE));
            }
        }
        self.band(&points, 0.0, half, if is_marked { Paint::Surface(trail.surface) } else { Paint::Trail });
    }

    fn lettering(&mut self, Lettering { text, position, heading, size, color, .. }: &Lettering) {
        let (ahead, half) = (DVec2::from_angle(*heading), 0.5 * DVec2::from(*size));
        let at = |u: f64, v: f64| (DVec3::from(*position).xy() + ahead.perp() * u + ahead * v).extend(f64::NAN);
        let rungs = [-half.y, half.y].map(|v| ([at(-half.x, v), at(half.x, v)], [-half.x, half.x], v));
        self.ladder(&rungs, Paint::Text(text.clone(), Vec2::new(half.x as f32, half.y as f32), of_bytes(*color)));
    }

    fn decals(&mut self, streets: &Streets) {
        for decal in &streets.decals {
            let [near_left, near_right, far_right, far_left] = decal.corners.map(DVec3::from);
            let width = near_left.distance(near_right);
            let (paint, across) = match decal.kind {
                "crossing" => (Paint::Crossing, width.round().max(1.0)),
                "yield" => (Paint::Teeth, (width / 0.6).round().max(1.0)),
                "arrow" => (Paint::Arrow(decal.turns), 1.0),
                "bicycle" => (Paint::Bicycle, 1.0),
                _ => (line(1e6, SOLID, WHITE), 1.0),
            };
            let u = [0.0, across];
            self.ladder(&[([near_right, near_left], u, 0.0), ([far_right, far_left], u, 1.0)], paint);
        }
    }

    fn lines(&mut self, streets: &Streets) {
        for ribbon in &streets.ribbons {
            let broken = match ribbon.class {
                "path" => [1.0, 2.0],
                "town" => [2.0, 6.0],
                "country" => [3.0, 12.0],
                _ => [6.0, 18.0],
            };
            for mark in &ribbon.lines {
                let (edge, half) = (mark.edge as usize, 0.5 * mark.width + FRINGE);
                // A line on the border lies wholly on the road.
                let inward = f64::from(edge == 0) - f64::from(edge == ribbon.strips.len());
                let rung = |station: &Vec<f64>| {
                    let ends = [-half, half].map(|u| beside(station, edge, mark.offset + inward * mark.width + u));
                    (ends, [-half, half], station[0])
                };
                let (dashes, color) =
                    (if mark.is_broken { broken } else { SOLID }, if mark.is_yellow { YELLOW } else { WHITE });
                self.ladder(&Vec::from_iter(ribbon.stations.iter().map(rung)), line(0.5 * mark.width, dashes, color));
            }
        }
    }

    fn strips(&mut self, world: &World, streets: &Streets, are_raised: bool) {
        for ribbon in &streets.ribbons {
            let is_own =
                |it: &skidpad_world::Surface| ribbon.surface.as_ref() == Some(&it.name) && it.name != "asphalt";
            let own = world.surfaces().iter().position(is_own).map(|index| SurfaceId(index as u8));
            for (index, strip) in ribbon.strips.iter().enumerate() {
                if (strip.height[0].max(strip.height[1]) > 0.03) != are_raised {
                    continue;
                }
                let width = |station: &[f64]| station[8 + index] - station[7 + index];
                let mut lay = |paint: Paint, span: &dyn Fn(f64) -> [f64; 2]| {
                    let rung = |station: &Vec<f64>| {
                        let span = span(width(station));
                        let u = if matches!(paint, Paint::Lane) { [0.0, 1.0] } else { span };
                        (span.map(|aside| beside(station, index, aside)), u, station[0])
                    };
                    self.ladder(&Vec::from_iter(ribbon.stations.iter().map(rung)), paint);
                };
                let neighbor = |index: usize, side: usize| ribbon.strips.get(index).map(|it| it.height[side]);
                if neighbor(index.wrapping_sub(1), 1).is_some_and(|low| strip.height[0] - low > 0.03) {
                    lay(Paint::Curb, &|width| [-0.02, width.min(CURB_WIDTH)]);
                }
                if neighbor(index + 1, 0).is_some_and(|low| strip.height[1] - low > 0.03) {
                    lay(Paint::Curb, &|width| [(width - CURB_WIDTH).max(0.0), width + 0.02]);
                }
                let paint = match (strip.kind, own) {
                    ("verge", _) => Paint::Verge,
                    ("sidewalk", own) if own.is_none() || ribbon.class != "path" => Paint::Sidewalk,
                    (_, Some(own)) => Paint::Surface(own),
                    _ if ribbon.is_in_junction => Paint::Asphalt,
                    ("driving", _) => Paint::Lane,
                    ("biking", _) => Paint::Biking,
                    ("parking", _) => Paint::Parking,
                    _ => Paint::Asphalt,
                };
                lay(paint, &|width| [0.0, width]);
            }
        }
    }
}
