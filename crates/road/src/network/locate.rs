//! From a point of the world to the roads and the lane that it lies on.

use super::Network;
use crate::{LanePoint, Road, RoadId, StripId, StripKind};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// m.
const CELL: f64 = 8.0;

/// A point of the world, seen from one road. The road's surface is taken to go on beyond its borders and ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub road: RoadId,
    pub s: f64,
    pub t: f64,
    /// How far past one of the road's ends it lies, m; otherwise 0.
    pub beyond: f64,
    /// Of the surface straight above or below the point, without any strip's own height, m.
    pub height: f64,
    /// That height's gradient.
    pub slope: DVec2,
}

/// The spans of all roads, in a hashed grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// Where each bucket starts in `items`, and where the last one ends.
    starts: Vec<u32>,
    /// Into `bounds`; rising within a bucket.
    items: Vec<u32>,
    bounds: Vec<Bound>,
}

/// A box along a span's chord, around all that lies within [`Network::REACH`] of the road there.
#[derive(Clone, Copy, Debug)]
struct Bound {
    road: u32,
    span: u32,
    center: DVec2,
    direction: DVec2,
    half: DVec2,
}

impl Bound {
    fn of(road: &Road, ids: [usize; 2]) -> Self {
        let span = &road.plan.spans[ids[1]];
        let middle = span.point(0.5 * span.length);
        let (mut least, mut most) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for s in (0..=8).map(|eighth| span.s + span.length * f64::from(eighth) / 8.0) {
            for t in road.borders(s) {
                let local = turned_back(road.point(s, t).xy() - middle.position, middle.direction);
                (least, most) = (least.min(local), most.max(local));
            }
        }
        let center = middle.position + middle.direction.rotate(least.midpoint(most));
        let half = 0.5 * (most - least) + Network::REACH;
        Self { road: ids[0] as u32, span: ids[1] as u32, center, direction: middle.direction, half }
    }

    #[inline]
    fn comes_within(&self, p: DVec2, distance: f64) -> bool {
        turned_back(p - self.center, self.direction).abs().cmple(self.half + distance).all()
    }
}

#[inline]
fn turned_back(vector: DVec2, direction: DVec2) -> DVec2 {
    DVec2::new(direction.dot(vector), direction.perp_dot(vector))
}

#[inline]
fn cell_of(p: DVec2) -> [i64; 2] {
    (p / CELL).floor().to_array().map(|it| it as i64)
}

/// `buckets` is a power of two.
#[inline]
fn bucket([x, y]: [i64; 2], buckets: usize) -> usize {
    let mixed = (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed >> 32) as usize & (buckets - 1)
}

impl Index {
    pub fn new(roads: &[Road]) -> Self {
        let (mut bounds, mut cells) = (Vec::new(), Vec::new());
        for (index, road) in roads.iter().enumerate() {
            bounds.extend((0..road.plan.spans.len()).map(|span| Bound::of(road, [index, span])));
        }
        for (item, bound) in (0..).zip(&bounds) {
            let reach = bound.half.length();
            let ([west, south], [east, north]) = (cell_of(bound.center - reach), cell_of(bound.center + reach));
            let all = (west..=east).flat_map(|x| (south..=north).map(move |y| [x, y]));
            let middle = |[x, y]: [i64; 2]| (DVec2::new(x as f64, y as f64) + 0.5) * CELL;
            cells.extend(all.filter(|&cell| bound.comes_within(middle(cell), 0.71 * CELL)).map(|cell| (cell, item)));
        }
        let buckets = cells.len().next_power_of_two();
        let mut pairs = Vec::from_iter(cells.iter().map(|&(cell, item): &(_, u32)| (bucket(cell, buckets), item)));
        pairs.sort_unstable();
        pairs.dedup();
        let starts = (0..=buckets).map(|bucket| pairs.partition_point(|pair| pair.0 < bucket) as u32).collect();
        Self { starts, items: pairs.iter().map(|pair| pair.1).collect(), bounds }
    }

    #[inline]
    fn around(&self, p: DVec2) -> impl Iterator<Item = &Bound> {
        let items = match self.starts.len().checked_sub(1) {
            Some(buckets) => {
                let bucket = bucket(cell_of(p), buckets);
                &self.items[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            }
            None => &[],
        };
        items.iter().map(|&item| &self.bounds[item as usize]).filter(move |bound| bound.comes_within(p, 0.0))
    }
}

impl Network {
    /// Every road that comes this near to a point is among its spots, m.
    pub const REACH: f64 = 3.0;

    /// Offers a spot for each time that a road passes over, under or near `p`. It allocates nothing.
    #[inline]
    pub fn spots(&self, p: DVec2, mut offer: impl FnMut(Spot)) {
        // The nearest point so far of a run of spans: its squared distance, its span and the way into that.
        let (mut nearest, mut last) = (None::<(f64, &Bound, f64)>, None::<&Bound>);
        for bound in self.index.around(p) {
            if last.replace(bound).is_some_and(|last| (last.road, last.span + 1) != (bound.road, bound.span)) {
                nearest.take().inspect(|&(_, bound, into)| offer(self.spot(p, bound, into)));
            }
            let span = &self.roads[bound.road as usize].plan.spans[bound.span as usize];
            let into = span.nearest(p);
            let apart = span.point(into).position.distance_squared(p);
            nearest = nearest.filter(|it| it.0 <= apart).or(Some((apart, bound, into)));
        }
        nearest.inspect(|&(_, bound, into)| offer(self.spot(p, bound, into)));
    }

    #[inline]
    fn spot(&self, p: DVec2, bound: &Bound, into: f64) -> Spot {
        let road = &self.roads[bound.road as usize];
        let span = &road.plan.spans[bound.span as usize];
        let (s, at) = (span.s + into, span.point(into));
        let [ahead, left] = turned_back(p - at.position, at.direction).to_array();
        let ([height, grade], [bank, twist]) = (road.elevation.with_slope(s), road.superelevation.with_slope(s));
        let (sin, cos) = if bank == 0.0 { (0.0, 1.0) } else { libm::sincos(bank) };
        // z = elevation(s) + left·tan(bank(s)), and a meter along a parallel is 1/(1 − κ·left) of s.
        let along = (grade + left * twist / (cos * cos)) / (1.0 - at.curvature * left).max(0.1);
        Spot {
            road: RoadId(bound.road as usize),
            s,
            t: left / cos,
            beyond: if ahead.abs() < 1e-4 { 0.0 } else { ahead.abs() },
            height: height + left * sin / cos + ahead * along,
            slope: at.direction.rotate(DVec2::new(along, sin / cos)),
        }
    }

    /// The lane of this kind that someone at `p` and facing `direction` is most likely following, if one is near.
    pub fn lane_at(&self, p: DVec3, direction: DVec2, kind: StripKind) -> Option<LanePoint> {
        let mut best = None::<(f64, LanePoint)>;
        self.spots(p.xy(), |spot| {
            let road = self.road(spot.road);
            let section = road.section_at(spot.s);
            for (number, _) in road.sections[section].strips().filter(|(_, strip)| strip.kind == kind) {
                let Some(lane) = self.lane_of(StripId { road: spot.road, section, number }) else { continue };
                let along = self.lane(lane).along_of(spot.s);
                let station = self.lane(lane).at(along);
                let facing = station.direction.dot(direction);
                let facing = if kind == StripKind::Sidewalk { 1.0 } else { facing };
                let misfit = station.position.xy().distance(p.xy()) + 8.0 * (1.0 - facing);
                let is_level = (spot.height - p.z).abs() < 3.0;
                if is_level && facing > 0.0 && best.is_none_or(|best| misfit < best.0) {
                    best = Some((misfit, LanePoint { lane, along }));
                }
            }
        });
        best.map(|best| best.1)
    }

    /// The nearest point of any lane that `counts`, however far away. It looks at them all.
    pub fn nearest_lane(&self, p: DVec2, counts: impl Fn(&crate::Lane) -> bool) -> Option<LanePoint> {
        let points = self.lanes().filter(|(_, lane)| counts(lane)).flat_map(|(id, lane)| {
            let spacing = lane.length / (lane.stations().len() - 1) as f64;
            lane.stations().iter().enumerate().map(move |(index, station)| {
                (station.position.xy().distance_squared(p), LanePoint { lane: id, along: index as f64 * spacing })
            })
        });
        points.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }
}
