//! The buildings and trees that line a world's own roads.

use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Layout, Road, StripKind};
use skidpad_spec::Random;
use skidpad_spec::Result;
use skidpad_streets::Lots;

use super::label;
use crate::area::Area;
use crate::build::Builder;
use crate::spec::Frontage;
use crate::{Footprint, FootprintKind, Map, PlotKind};

/// Plaster and brick for town houses, and paint for detached ones; sRGB.
const PLASTER: [u32; 10] =
    [0xe6c98f, 0xd9a36a, 0xefe2c6, 0xc4795a, 0xb9c2b0, 0xe3b7a0, 0xa8583f, 0xd8d3c8, 0x9fb4bf, 0xe9d8a6];
const PAINT: [u32; 7] = [0xf1ebdc, 0xe8cf8a, 0xa8452f, 0xc9d3cf, 0xe2b48c, 0x8fa6b3, 0xf1ebdc];
/// Between street trees, m.
const TREE_SPACING: f64 = 13.0;

/// A road's edge: 0 for its right one, 1 for its left.
#[derive(Clone, Copy)]
struct Edge<'a>(&'a Road, usize);

impl Edge<'_> {
    /// So far out from it. It runs on straight beyond the road's ends.
    fn at(self, s: f64, out: f64) -> DVec2 {
        let (Self(road, side), within) = (self, s.clamp(0.0, self.0.length()));
        let t = road.borders(within)[side] + if side == 0 { -out } else { out };
        road.point(within, t).xy() + road.plan.at(within).direction * (s - within)
    }

    /// A rectangle that faces it, counterclockwise.
    fn lot(self, s: f64, setback: f64, size: DVec2) -> Vec<DVec2> {
        let ends = [s, s + size.x].map(|s| self.at(s, setback));
        let [from, to] = [ends[1 - self.1], ends[self.1]];
        let back = (to - from).perp().normalize_or_zero() * size.y;
        vec![from, to, to + back, from + back]
    }

    fn is_at_grade(self, s: f64) -> bool {
        !self.0.bridges.iter().chain(&self.0.tunnels).any(|range| range.start - 20.0 < s && s < range.end + 20.0)
    }
}

struct Town {
    lots: Lots,
    /// The plots, with whether trees may stand there, and what else nothing is built on.
    reserved: Vec<(Area, bool)>,
    buildings: Vec<Footprint>,
    trees: Vec<DVec2>,
    /// Behind blocks, where a tree will stand if nothing else comes to.
    yards: Vec<DVec2>,
}

impl Builder<'_> {
    pub(super) fn line_roads(&mut self, map: &mut Map) -> Result<()> {
        let spec = self.spec;
        if spec.road.iter().all(|road| road.buildings.is_none() && !road.trees) {
            return Ok(());
        }
        let mut town = self.town(map)?;
        let labels = Vec::from_iter(spec.road.iter().enumerate().map(|(index, road)| label(road, index)));
        let edges = |index: usize| {
            let label = &labels[index];
            let roads = map.layout.roads.iter().filter(move |road| road.junction.is_none() && road.label == *label);
            roads.flat_map(|road| [Edge(road, 0), Edge(road, 1)])
        };
        // Houses come last, since they cannot be cut to fit.
        for is_detached in [false, true] {
            for (index, road) in spec.road.iter().enumerate() {
                let Some(kind) = road.buildings.filter(|&kind| (kind == Frontage::Houses) == is_detached) else {
                    continue;
                };
                let mut random = self.random(road.name.as_ref().unwrap_or(&labels[index]));
                for edge in edges(index) {
                    let work = edge.0.length() * (2e3 + town.reserved.len() as f64);
                    self.spend(&self.root.child("road").child(index), work)?;
                    town.build_along(edge, kind, &mut random);
                }
            }
        }
        for index in (0..spec.road.len()).filter(|&index| spec.road[index].trees) {
            edges(index).for_each(|edge| town.plant_along(edge, &map.layout));
        }
        std::mem::take(&mut town.yards).into_iter().for_each(|p| town.plant(p, 4.0));
        map.buildings.extend(town.buildings);
        map.trees.extend(town.trees);
        Ok(())
    }

    fn town(&self, map: &Map) -> Result<Town> {
        let (spec, mut lots, mut reserved) = (self.spec, Lots::new(&map.layout), Vec::new());
        let polygon = |outline: &[DVec2]| Area::new(outline.to_vec(), true, 0.0);
        reserved.extend(map.plots.iter().map(|plot| (polygon(&plot.outline), plot.kind != PlotKind::Water)));
        reserved.extend(map.buildings.iter().map(|building| (polygon(&building.outline), false)));
        let circle = |at: DVec2, radius: f64| (Area::new(vec![at], false, radius.min(500.0)), false);
        reserved.extend(
            spec.building.iter().map(|it| circle(it.at, it.size.map_or(10.0, |size| 0.5 * size.xy().length() + 1.0))),
        );
        reserved
            .extend(spec.road.iter().filter_map(|road| road.roundabout.as_ref()).map(|it| circle(it.at, it.radius)));
        for (key, water) in self.root.list("water", &spec.water, usize::MAX)? {
            reserved
                .extend(water.area.as_ref().map(|area| key.area("area", area)).transpose()?.map(|area| (area, false)));
        }
        // Beside a large one, a lot's corners are test enough.
        for (area, _) in reserved.iter().filter(|it| (it.0.max - it.0.min).max_element() < 3000.0) {
            lots.fence(&area.outline());
        }
        Ok(Town { lots, reserved, buildings: Vec::new(), trees: Vec::new(), yards: Vec::new() })
    }
}

impl Town {
    fn is_reserved(&self, p: DVec2, is_tree: bool) -> bool {
        self.reserved.iter().any(|(area, takes_trees)| !(is_tree && *takes_trees) && area.contains(p))
    }

    fn build_along(&mut self, edge: Edge, kind: Frontage, random: &mut Random) {
        // From before its start and past its end, to fill the corners of junctions.
        let mut s = -6.0;
        while s < edge.0.length() - 4.0 {
            let mut between = |low: f64, high: f64| random.between(low, high);
            let (setback, mut size, gap) = match kind {
                Frontage::Houses => {
                    (between(5.0, 8.0), DVec2::new(between(9.5, 15.0), between(7.5, 10.0)), between(8.0, 15.0))
                }
                Frontage::Blocks => (0.05, DVec2::new(between(14.0, 27.0), between(12.0, 15.0)), 0.0),
                Frontage::Offices => (3.0, DVec2::new(between(24.0, 40.0), between(18.0, 26.0)), between(5.0, 9.0)),
            };
            let rest = edge.0.length() + 6.0 - s;
            if kind == Frontage::Blocks && rest < size.x + 10.0 {
                size.x = rest;
            }
            let (lot, garden) = (edge.lot(s, setback, size), edge.lot(s - 2.5, setback - 2.5, size + 5.0));
            let lot = match kind {
                Frontage::Houses => self.lots.is_free(&garden).then_some(lot),
                Frontage::Blocks => self.lots.fit(lot, 5.0),
                Frontage::Offices => self.lots.fit(lot, 15.0),
            };
            let is_open = |lot: &Vec<DVec2>| {
                let center = lot.iter().sum::<DVec2>() / lot.len() as f64;
                lot.iter().all(|corner| !self.is_reserved(corner.lerp(center, 0.05), false))
            };
            let Some(outline) = lot.filter(|lot| edge.is_at_grade(s) && is_open(lot)) else {
                s += 3.0;
                continue;
            };
            let mut pick = |count: usize| (random.unit() * count as f64) as usize;
            let (footprint, height, color) = match kind {
                Frontage::Houses => (FootprintKind::House, [3.3, 5.8, 5.8][pick(3)], Some(PAINT[pick(PAINT.len())])),
                Frontage::Blocks => {
                    (FootprintKind::Block, 10.6 + 3.2 * (pick(3) + pick(2)) as f64, Some(PLASTER[pick(PLASTER.len())]))
                }
                Frontage::Offices => (FootprintKind::Office, 3.6 * (5 + pick(4) * pick(4)) as f64, None),
            };
            self.lots.take(if kind == Frontage::Houses { garden } else { outline.clone() });
            let color = color.map(|color| crate::spec::Color::hex(color).0);
            self.buildings.push(Footprint {
                outline,
                heights: [0.0, height],
                kind: footprint,
                color,
                ..Footprint::default()
            });
            if kind == Frontage::Houses {
                for [along, out] in [
                    [size.x + 0.5 * gap, random.between(2.5, 7.0)],
                    [random.between(0.0, size.x), setback + size.y + 7.0],
                ] {
                    if random.unit() < 0.6 {
                        self.plant(edge.at(s + along, out), 1.2);
                    }
                }
            }
            if kind == Frontage::Blocks && random.unit() < 0.4 {
                self.yards.push(edge.at(s + 0.5 * size.x, size.y + random.between(9.0, 22.0)));
            }
            s += size.x + gap;
        }
    }

    fn plant(&mut self, p: DVec2, room: f64) {
        let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| p + DVec2::from(corner) * room);
        if self.lots.is_free(&square) && !self.is_reserved(p, true) {
            self.lots.take(square.into());
            self.trees.push(p);
        }
    }

    /// Beside the road where there is room, and down a median that is wide enough.
    fn plant_along(&mut self, edge: Edge, layout: &Layout) {
        let (road, count) = (edge.0, (edge.0.length() / TREE_SPACING).floor());
        for s in (0..count as u32)
            .map(|index| road.length() * (f64::from(index) + 0.5) / count)
            .filter(|&s| edge.is_at_grade(s))
        {
            let is_open_road = road.class >= skidpad_road::Class::Country;
            self.plant(edge.at(s, if is_open_road { 5.0 } else { 1.8 }), 1.0);
            let median =
                road.sections[0].strip(1).filter(|strip| strip.kind == StripKind::Verge && strip.width.at(s) >= 2.5);
            let is_by_crossing = || {
                layout.crossings.iter().any(|it| std::ptr::eq(&layout.roads[it.road.0], road) && (it.s - s).abs() < 6.0)
            };
            if edge.1 == 1 && median.is_some() && !is_open_road && !is_by_crossing() {
                let [inner, outer] = road.edges(0, 1, s);
                let p = road.point(s, inner.midpoint(outer)).xy();
                self.trees.extend((!self.is_reserved(p, true)).then_some(p));
            }
        }
    }
}
