//! Baked light: the shadows of the land and of what stands on it, and how hollow the land is.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::paint::Paint;
use crate::ground::Base;
use crate::ground::grid::Grid;
use crate::noise::smooth;
use crate::{Season, Shape, Species, World};

#[derive(Debug)]
pub(crate) struct Light {
    center: DVec2,
    near: Layer,
    far: Layer,
}

#[derive(Debug)]
struct Layer {
    /// How far the sun is above the skyline, as a difference of rise over run.
    clearance: Grid,
    hollow: Grid,
}

impl Layer {
    fn bake(base: &Base, ceiling: f64, sun: DVec3, center: DVec2, half: DVec2, cell: f64) -> Self {
        let (toward_sun, rise) = (sun.xy().normalize(), sun.z / sun.xy().length());
        let height = |p: DVec2| base.sample(center + p).height;
        let clearance = |p: DVec2| {
            let (z, mut run, mut least) = (height(p), 1.5 * cell, 0.2_f64);
            while run < 20_000.0 && z + (rise - 0.2).max(0.05) * run < ceiling && least > -0.2 {
                least = least.min(rise - (height(p + toward_sun * run) - z) / run);
                run = 1.22 * run + 0.5 * cell;
            }
            least.max(-0.2)
        };
        let hollow = |p: DVec2| {
            let around = |radius: f64, axis: DVec2| {
                let sum: f64 =
                    [axis, axis.perp(), -axis, -axis.perp()].map(|way| height(p + way * radius)).iter().sum();
                (0.25 * sum - height(p)) / radius
            };
            let bend = 5.0 * (around(1.5 * cell, DVec2::X) + around(5.0 * cell, DVec2::new(0.707, 0.707)));
            bend / (1.0 + bend * bend).sqrt()
        };
        Self { clearance: Grid::from_fn(half, cell, clearance), hollow: Grid::from_fn(half, cell, hollow) }
    }

    fn at(&self, p: DVec2) -> DVec2 {
        DVec2::new(self.clearance.sample(p).height, self.hollow.sample(p).height)
    }
}

impl Light {
    pub fn bake(base: &Base, sun: DVec3) -> Option<Self> {
        let Base::Land { near, far, center, half, band } = base else { return None };
        let ceiling = near.range().1.max(far.range().1);
        let layer =
            |half: DVec2, cells: f64| Layer::bake(base, ceiling, sun, *center, half, half.max_element() / cells);
        Some(Self { center: *center, near: layer(*half + *band, 80.0), far: layer(far.half(), 70.0) })
    }

    /// How much of the sun is seen, and how hollow the land is.
    pub fn at(&self, p: DVec2) -> (f64, f64) {
        let (p, half) = (p - self.center, self.near.hollow.half());
        let outer = smooth(((p.abs() - half).max_element() / (0.08 * half.max_element())) + 1.0);
        let value = match outer {
            0.0 => self.near.at(p),
            1.0 => self.far.at(p),
            _ => self.near.at(p).lerp(self.far.at(p), outer),
        };
        (smooth(0.5 + value.x / 0.08), value.y)
    }
}

/// A square of ground samples, row by row from the south-west.
pub(super) struct Canvas {
    pub corner: DVec2,
    pub spacing: f64,
    pub side: usize,
    pub samples: Vec<(DVec3, Paint)>,
}

impl Canvas {
    /// Visits the samples around a thing, and wherever its shadow may fall.
    fn near(&mut self, center: DVec2, radius: f64, shadow: DVec2, mut visit: impl FnMut(DVec3, &mut Paint)) {
        let reach = radius + self.spacing;
        let half = 0.5 * self.spacing * self.side as f64;
        if (center - self.corner - half).abs().max_element() > half + reach + shadow.abs().max_element() {
            return;
        }
        let low = (center.min(center + shadow) - reach - self.corner) / self.spacing;
        let high = (center.max(center + shadow) + reach - self.corner) / self.spacing + 1.0;
        let range = |low: f64, high: f64| low as usize..(high as usize).min(self.side);
        let columns = range(low.x, high.x);
        for row in range(low.y, high.y).filter(|_| !columns.is_empty()) {
            for (p, paint) in &mut self.samples[row * self.side..][columns.clone()] {
                visit(*p, paint);
            }
        }
    }

    /// Darkens the ground at the foot of things and, if asked, lays their shadows on it.
    pub fn shade(&mut self, world: &World, with_shadows: bool) {
        let (sun, spacing) = (world.sun(0.0), self.spacing);
        let (toward_sun, rise) = (sun.xy().normalize(), sun.z / sun.xy().length());
        // Shadows run long on ground that falls away from the sun.
        let shadow = |height: f64| -toward_sun * f64::from(with_shadows) * 1.7 * height / rise;
        let (back, far) = (-shadow(20.0).clamp_length_max(60.0), self.corner + spacing * self.side as f64);
        let (least, most) = (self.corner + back.min(DVec2::ZERO) - 7.0, far + back.max(DVec2::ZERO) + 7.0);
        let blur = (1.5 * spacing).max(0.25);
        let mut upright = |foot: DVec3, height: f64, radius: f64, floor: DVec3, outline: &dyn Fn(f64) -> f64| {
            let strength = (2.0 * radius / spacing).min(1.0);
            self.near(foot.xy(), 1.5 * radius, shadow(height), |p, paint| {
                let offset = (foot - p).xy();
                let across = offset.perp_dot(toward_sun).abs();
                if across > 1.5 * radius + blur {
                    return;
                }
                paint.color *=
                    DVec3::ONE.lerp(floor, strength * smooth(1.0 - offset.length() / (1.5 * radius + spacing)));
                // The thing's outline, stood up to face the sun.
                let up = (p.z + offset.dot(toward_sun) * rise - foot.z) / height;
                if with_shadows && (0.0..1.0).contains(&up) {
                    let half = outline(up);
                    let cover = smooth(0.5 + (half - across) / blur) - smooth(0.5 - (half + across) / blur);
                    paint.sun *= 1.0 - 0.85 * cover;
                }
            });
        };
        let is_winter = world.props.season == Season::Winter;
        let floor = if is_winter { DVec3::new(0.92, 0.94, 0.98) } else { DVec3::new(0.82, 0.85, 0.84) };
        // From afar, the paint's own darkness of the woods stands for their shadows.
        let of_forests = if spacing < 2.5 { world.trees_over(least, most, 1) } else { Vec::new() };
        for tree in world.props.trees.iter().chain(&of_forests) {
            let [height, trunk, crown] = [tree.height, tree.radius, tree.crown].map(f64::from);
            let outline = |up: f64| match tree.species {
                Species::Birch | Species::Linden if is_winter => trunk * (1.0 + 3.0 * up * (1.0 - up)),
                Species::Birch | Species::Linden => {
                    (crown * (1.0 - (up - 0.65) * (up - 0.65) / 0.1225).max(0.0).sqrt()).max(trunk)
                }
                Species::Spruce if up < 0.12 => trunk,
                Species::Spruce => f64::lerp(crown, 0.0, (up - 0.12) / 0.88),
            };
            upright(tree.position.into(), height, crown, floor, &outline);
        }
        for rock in world.props.rocks.iter() {
            let scale = f64::from(rock.scale);
            let outline = |up: f64| 0.8 * scale * (1.0 - up * up).sqrt();
            upright(
                DVec3::from(rock.position) - DVec3::Z * 0.1 * scale,
                0.75 * scale,
                scale,
                DVec3::splat(0.7),
                &outline,
            );
        }
        let is_built = |shape: &Shape| matches!(shape, Shape::Box { .. } | Shape::Wedge { .. } | Shape::Sphere { .. });
        // What a map brings comes later, and has shadows of its own.
        let own = world.built.names.first().map_or(world.obstacles.len(), |first| first.0 as usize);
        for obstacle in world.obstacles[..own].iter().filter(|obstacle| is_built(&obstacle.shape)) {
            let top = obstacle.shape.bounds().1.z - world.field.height(obstacle.center.xy());
            self.near(obstacle.center.xy(), obstacle.radius + 1.0, shadow(top.max(0.0)), |p, paint| {
                paint.color *=
                    f64::lerp(0.82, 1.0, smooth(obstacle.shape.touch(p).distance / (0.4 * top).clamp(0.05, 1.2)));
                if with_shadows && obstacle.shape.cast(p + DVec3::Z * 0.01, sun, 1e4).is_some() {
                    paint.sun *= 1.0 - (obstacle.radius / spacing).min(1.0);
                }
            });
        }
    }
}
