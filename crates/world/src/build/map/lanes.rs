//! Keeps things off the lanes, and puts places and the start on them.

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{Class, Lane, LaneId, LanePoint, Network, StripKind};

use crate::area::toward;
use crate::build::Builder;
use crate::ground::beds::Span;
use crate::{HEADROOM, Place};

/// The height of a lane for vehicles that something would obstruct if it stood at `p`, up to `top`, with a `radius`.
pub(super) fn obstructed(network: &Network, p: DVec3, top: f64, radius: f64) -> Option<f64> {
    let mut found = None;
    network.spots(p.xy(), |spot| {
        if spot.beyond > radius + 0.01 || spot.height > top || spot.height + HEADROOM - 0.5 < p.z {
            return;
        }
        let road = network.road(spot.road);
        let section = road.section_at(spot.s);
        for (number, strip) in road.sections[section].strips() {
            if matches!(strip.kind, StripKind::Driving | StripKind::Biking) {
                let [inner, outer] = road.edges(section, number, spot.s);
                let half = 0.5 * (outer - inner).abs();
                if half > 0.1 && (spot.t - inner.midpoint(outer)).abs() < half + radius {
                    found = Some(spot.height);
                }
            }
        }
    });
    found
}

impl Builder<'_> {
    fn on_lane(&self, point: LanePoint) -> Place {
        let station = self.world.roads.lane(point.lane).at(point.along);
        let position = station.position.with_z(self.world.field.level(station.position).height);
        Place { position, heading: station.heading() }
    }

    /// The nearest point of such a lane outside junctions, or of one that runs about the way of `heading`.
    pub(in crate::build) fn place_on_lane(&self, at: DVec2, kind: StripKind, heading: Option<f64>) -> Option<Place> {
        let wish = heading.map(toward).filter(|_| kind != StripKind::Sidewalk);
        let mut best = None::<(f64, LanePoint)>;
        for (id, lane) in self.world.roads.lanes().filter(|(_, lane)| lane.kind == kind && lane.junction.is_none()) {
            let spacing = lane.length / (lane.stations().len() - 1) as f64;
            for (index, station) in lane.stations().iter().enumerate() {
                let offset = at - station.position.xy();
                let is_along = wish.is_none_or(|wish| wish.dot(station.direction) > 0.0);
                if is_along && station.width > 0.5 && best.is_none_or(|best| offset.length_squared() < best.0) {
                    let along = index as f64 * spacing + offset.dot(station.direction).clamp(-spacing, spacing);
                    best = Some((offset.length_squared(), LanePoint { lane: id, along }));
                }
            }
        }
        let place = self.on_lane(best?.1);
        Some(Place { heading: heading.filter(|_| kind == StripKind::Sidewalk).unwrap_or(place.heading), ..place })
    }

    /// A level, open and straight spot near the start of a slow lane, from which a car can reach much of the map.
    pub(in crate::build) fn start_on_lane(&self) -> Option<Place> {
        const FINALISTS: usize = 60;
        /// The curvature of a car's path at full lock, 1/m.
        const TIGHTEST: f64 = 0.25;
        let network = &self.world.roads;
        let driving = || network.lanes().filter(|(_, lane)| lane.kind == StripKind::Driving);
        let total: f64 = driving().map(|(_, lane)| lane.length).sum();
        let middle = driving().map(|(_, lane)| lane.at(0.0).position.xy() * lane.length).sum::<DVec2>() / total;
        let flaw = |lane: &Lane, along: f64| {
            let at = lane.at(along);
            let narrow = [-3.0, 0.0, 20.0].map(|ahead| (2.6 - lane.at(along + ahead).width).max(0.0));
            let is_spanned = Span::of(network.road(lane.strip.road), at.s) != Span::Grade;
            let is_built_on = self.world.plots.is_roofed(at.position.xy());
            let is_blocked = self.is_obstructed(at.position + DVec3::Z * 1.2, 1.1);
            let faults = [is_spanned, is_built_on, is_blocked, lane.junction.is_some(), lane.class <= Class::Service];
            4.0 * (at.bank.abs() + at.grade.abs())
                + 10.0 * at.curvature.abs()
                + 2.0 * narrow.iter().sum::<f64>()
                + faults.iter().filter(|&&it| it).count() as f64
                + 0.3 * f64::from(lane.beside(network.side).is_some())
                + 1.0
                - ((lane.length - along) / 120.0).min(1.0)
                + 0.5 * along / total
                + (at.position.xy().distance(middle) / 2000.0).min(0.4)
        };
        let mut spots = Vec::new();
        for (id, lane) in driving() {
            let alongs = (0..8).map(|step| (12.0 + 25.0 * f64::from(step)).min(0.5 * lane.length));
            let best = alongs.map(|along| (flaw(lane, along), LanePoint { lane: id, along }));
            spots.extend(best.min_by(|a, b| a.0.total_cmp(&b.0)));
        }
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let barred = Vec::from_iter(network.lanes().map(|(_, lane)| lane.too_tight_for(TIGHTEST).is_some()));
        let finalists = spots.iter().take(FINALISTS);
        let judged = finalists.map(|&(flaw, point)| (flaw - 3.0 * reach(network, point.lane, &barred) / total, point));
        Some(self.on_lane(judged.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
    }
}

/// The length of all lanes that one can get to from this one, m, without those that are `barred`.
fn reach(network: &Network, from: LaneId, barred: &[bool]) -> f64 {
    let (mut is_settled, mut open, mut length) = (barred.to_vec(), vec![from], 0.0);
    while let Some(id) = open.pop() {
        if !std::mem::replace(&mut is_settled[id.0], true) {
            let lane = network.lane(id);
            length += lane.length;
            open.extend(lane.next.iter().copied().chain(lane.left).chain(lane.right));
        }
    }
    length
}
