//! Digs craters, one by one and in fields, and heaps mounds.

use glam::{DVec2, FloatExt, Vec3Swizzles};
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use crate::area::{Area, toward};
use crate::ground::craters::Crater;
use crate::ground::detail::Bump;
use crate::spec::CraterFieldSpec;

const DIAMETERS: [f64; 2] = [0.2, 20_000.0];
const MOST_STREWN: u32 = 50_000;
/// More than this many of like size in one square would slow every step taken there.
const MOST_CROWDED: usize = 250;
const TRIES_EACH: u32 = 40;

/// A fresh simple crater is a fifth as deep as it is wide, with a rim of a twenty-fifth. The worn figures are estimates.
fn usual(center: DVec2, diameter: f64, wear: f64) -> Crater {
    let (depth, rim) = (diameter * f64::lerp(0.2, 0.04, wear), diameter * f64::lerp(0.04, 0.008, wear));
    Crater { center, radius: 0.5 * diameter, depth, rim, wear }
}

impl Builder<'_> {
    pub(super) fn add_craters(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("mound", &self.spec.mound, 500)? {
            self.needs_field(&key, "")?;
            let [length, width] = [spec.size.x, spec.size.y].map(|side| key.length("size", side, [0.2, 200.0]));
            let (half, height) = (0.5 * DVec2::new(length?, width?), spec.size.z);
            if height.abs() > 2.0 * half.min_element() {
                return Err(
                    key.error("size", "a mound is at most as high as it is wide; for a steeper one, use a `[[rock]]`")
                );
            }
            self.detail.add(Bump::Mound {
                center: key.point("at", spec.at)?,
                forward: toward(spec.heading),
                half,
                height,
            });
        }
        for (key, spec) in self.root.list("crater", &self.spec.crater, 2000)? {
            let diameter = key.length("diameter", spec.diameter, DIAMETERS)?;
            let crater = usual(key.point("at", spec.at)?, diameter, key.within("wear", spec.wear, [0.0, 1.0], "")?);
            let depth = key.length("depth", spec.depth.unwrap_or(crater.depth), [0.0, crater.radius])?;
            let rim = key.length("rim", spec.rim.unwrap_or(depth * crater.rim / crater.depth), [0.0, depth])?;
            self.dig_crater(&key, Crater { depth, rim, ..crater })?;
        }
        let mut total: u32 = 0;
        for (key, spec) in self.root.list("crater_field", &self.spec.crater_field, 50)? {
            total = total.saturating_add(spec.count);
            if total > MOST_STREWN {
                return Err(key.error("count", format!("a world may strew {MOST_STREWN} craters in all; use fewer")));
            }
            let dug = self.strew_craters(&key, spec)?;
            if dug < spec.count {
                let name = key.purpose(&spec.name);
                let name = name.trim_start_matches('.');
                self.world.warn(format!("crater field `{name}` found room for only {dug} of its {}", spec.count));
            }
        }
        Ok(())
    }

    fn dig_crater(&mut self, key: &Key, crater: Crater) -> Result<()> {
        self.needs_field(key, "")?;
        if self.detail.craters.add(crater) > MOST_CROWDED {
            return Err(key.error("", "too many craters lie on top of each other; use fewer, or a larger `area`"));
        }
        Ok(())
    }

    fn strew_craters(&mut self, key: &Key, spec: &CraterFieldSpec) -> Result<u32> {
        let area = match &spec.area {
            Some(area) => key.area("area", area)?,
            None => self.extent().ok_or_else(|| key.error("", "on an endless plane, give an `area`"))?,
        };
        let ([least, most], [youngest, oldest]) = (spec.diameter, spec.wear.unwrap_or([0.0, 1.0]));
        key.length("diameter", most, [key.length("diameter", least, DIAMETERS)?, DIAMETERS[1]])?;
        key.within("wear", oldest, [key.within("wear", youngest, [0.0, 1.0], "")?, 1.0], "")?;
        let mut spared = self.clearings.clone();
        for (key, area) in key.list("except", &spec.except, 100)? {
            spared.push(key.area("", area)?);
        }
        for trail in self.world.trails() {
            let line = trail.points.iter().step_by(4).chain(trail.points.last()).map(|point| point.xy());
            spared.push(Area::new(line.collect(), false, 0.5 * trail.width));
        }
        let cost = (area.cost() + spared.iter().map(Area::cost).sum::<usize>()) as f64;
        let (mut random, mut dug) = (self.random(&key.purpose(&spec.name)), 0);
        for _ in 0..spec.count * TRIES_EACH {
            if dug == spec.count {
                break;
            }
            self.spend(key, cost + 100.0)?;
            let center = area.min + (area.max - area.min) * DVec2::new(random.unit(), random.unit());
            // Where new craters erase old ones as fast as they form, the number wider than D goes as D⁻².
            let diameter = f64::lerp(1.0 / (least * least), 1.0 / (most * most), random.unit()).sqrt().recip();
            // A crater is fresh for only a short part of its life.
            let crater = usual(center, diameter, f64::lerp(youngest, oldest, random.unit().sqrt()));
            let is_reached = |area: &Area| area.distance_within(center, crater.reach()) < crater.reach();
            if area.contains(center) && !spared.iter().any(is_reached) {
                self.dig_crater(key, crater)?;
                dug += 1;
            }
        }
        Ok(dug)
    }
}
