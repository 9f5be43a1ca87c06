//! Changes of lane, by MOBIL (Kesting, Treiber and Helbing).

use super::Step;
use super::follow::{Choice, LEAST_GAP};
use super::tickets::Recalls;
use crate::atlas::PAD;
use crate::census::{Entry, Role};
use crate::driver::{AXLE, Build, Manner, STANDING_GAP, can_stop, safe_speed};
use crate::vehicle::{Change, Vehicle};
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Class, LaneId, Side};
use skidpad_spec::Random;

/// How much a driver cares for the gain and loss of those behind.
const POLITENESS: f64 = 0.3;
/// The gain for which a change is worth while, and the most that it may make anyone brake, m/s².
const THRESHOLD: f64 = 0.2;
const SAFE_BRAKING: f64 = 2.5;
/// A change takes this long, and after one a driver keeps the lane this long, s.
const DURATION: f64 = 3.5;
const SETTLING: f32 = 4.0;
/// Nobody changes by choice in a bend as tight as this, 1/m.
const TIGHT: f64 = 0.02;
/// Those who appear in a lane in one step are at least this far apart, m.
pub(super) const APART: f64 = 150.0;

/// The gap to someone ahead, m, and their speed.
type Lead = (f64, f64);
const NOBODY: Lead = (1e4, 0.0);

impl Step<'_> {
    pub(super) fn change_lanes(
        &mut self,
        mut choices: Vec<Option<Choice>>,
        newcomers: &mut Vec<DVec2>,
    ) -> Vec<Option<Choice>> {
        for (index, choice) in choices.iter_mut().enumerate().filter(|it| it.1.is_some()) {
            let vehicle = &self.state.vehicles[index];
            if !self.is_turn_of(index, if vehicle.begs().is_some() { 5 } else { 20 }) {
                continue;
            }
            let Some((changed, recalls, new)) = self.best_change(index) else { continue };
            let place = vehicle.station(self.atlas, Build::Light, vehicle.front).position.xy();
            if newcomers.iter().all(|it| it.distance(place) > APART) {
                newcomers.push(place);
                (self.state.vehicles[index], *choice) = (changed, Some(new));
                self.recall(&recalls);
            }
        }
        choices
    }

    fn best_change(&self, index: usize) -> Option<(Vehicle, Recalls, Choice)> {
        let (vehicle, driver) = (&self.state.vehicles[index], &self.drivers[index]);
        let leg = vehicle.plan.leg_at(vehicle.front);
        let along = vehicle.front - leg.start;
        if vehicle.change.is_some() || !vehicle.plan.granted.is_empty() || along < driver.size.x + 1.0 {
            return None;
        }
        let must = vehicle.must_change(40.0 + 12.0 * vehicle.speed);
        let option = |side: Side| {
            let lane = self.atlas.track(leg.lane).beside[side as usize]
                .filter(|&it| self.atlas.track(it).admits(driver.build))?;
            // In a bend the lanes differ in length, and it is the middle that must not jump.
            let there = self.atlas.across(leg.lane, along - 0.5 * driver.size.x, lane) + 0.5 * driver.size.x;
            let gain = match must {
                Some(must) => Some(1.0).filter(|_| must == side)?,
                None if vehicle.settled < SETTLING => return None,
                None => self.gain(index, (leg.lane, along), (lane, there)) + self.bias(index, leg.lane, lane, side)?,
            };
            (gain > THRESHOLD && self.fits_in(index, lane, there, vehicle.speed)).then_some((gain, side, lane, there))
        };
        let (_, side, lane, there) =
            [Side::Left, Side::Right].into_iter().filter_map(option).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let recalls = self.recalls(lane, there, 0).filter(|it| it.is_empty() || vehicle.begs().is_some())?;
        if must.is_none() && self.is_promised(lane, there) {
            return None;
        }
        let (changed, choice) = self.try_change(index, side, lane, there, must.is_some())?;
        Some((changed, recalls, choice))
    }

    /// Whether one who is coming out of a passage counts on the room there.
    pub(super) fn is_promised(&self, lane: LaneId, along: f64) -> bool {
        let behind =
            self.census.around(lane, along).0.iter().filter(|it| it.role == Role::Own && it.front > along - 100.0);
        along < 100.0 && behind.into_iter().any(|it| !self.state.vehicles[it.who].plan.granted.is_empty())
    }

    /// The IDM's acceleration of anyone on a lane.
    fn acceleration_of(&self, entry: &Entry, lane: LaneId, (gap, leader): Lead) -> f64 {
        let paces = &self.atlas.track(lane).paces;
        let pace = &paces[paces.partition_point(|it| it.from <= entry.front).saturating_sub(1)];
        let (manner, wish) = match entry.role {
            Role::Outsider => (Manner::USUAL, entry.speed.max(3.0)),
            _ => (self.manner(entry.who), self.wish(entry.who, pace)),
        };
        manner.free(entry.speed, wish).max(0.0) + manner.crowding(entry.speed, gap, leader)
    }

    /// The nearest ahead of a point, as far as the lane goes on without a fork.
    fn leader(&self, index: usize, mut lane: LaneId, mut along: f64, counts: impl Fn(Role) -> bool) -> Lead {
        for _ in 0..12 {
            let track = self.atlas.track(lane);
            match (
                self.census.around(lane, along.max(0.0)).1.iter().find(|it| !it.is(index) && counts(it.role)),
                &track.next[..],
            ) {
                (Some(entry), _) => return (entry.rear() - along, entry.speed),
                (None, &[next]) if track.length - along < 200.0 => (lane, along) = (next, along - track.length),
                _ => break,
            }
        }
        NOBODY
    }

    fn followers(&self, index: usize, lane: LaneId, along: f64) -> impl Iterator<Item = &Entry> {
        self.census.around(lane, along).0.iter().rev().filter(move |it| !it.is(index) && it.role != Role::Begging)
    }

    /// ã − a of the driver, plus politeness times that of the old and the new follower, m/s².
    fn gain(&self, index: usize, old: (LaneId, f64), new: (LaneId, f64)) -> f64 {
        let (speed, length) = (self.state.vehicles[index].speed, self.drivers[index].size.x);
        let worth = |(lane, along): (LaneId, f64), lead: Lead| {
            let own = Entry { front: along, length, speed, who: index, role: Role::Own };
            let harm = self.followers(index, lane, along).next().map_or(0.0, |it| {
                let (with, without) = ((along - length - it.front, speed), (along - it.front + lead.0, lead.1));
                self.acceleration_of(it, lane, with).max(-4.0) - self.acceleration_of(it, lane, without).max(-4.0)
            });
            self.acceleration_of(&own, lane, lead) + POLITENESS * harm
        };
        // A lane in which an outsider stands is worth little, even from far behind.
        let is_blocked = |(lane, along): (LaneId, f64)| {
            let (gap, leader) = self.leader(index, lane, along, |role| role == Role::Outsider);
            leader < 0.5 && gap < 60.0 + 6.0 * speed
        };
        let urge = 2.0 * (f64::from(is_blocked(old)) - f64::from(is_blocked(new)));
        let leads = [old, new]
            .map(|(lane, along)| self.leader(index, lane, along, |role| lane == old.0 || role != Role::Begging));
        worth(new, leads[1]) - worth(old, leads[0]) + urge
    }

    /// What a driver likes about another lane whoever is on it, m/s². None for one that it never takes.
    fn bias(&self, index: usize, old: LaneId, new: LaneId, side: Side) -> Option<f64> {
        let (driver, lane) = (&self.drivers[index], self.atlas.network.lane(old));
        let curbward = if side == self.atlas.network.side { 1.0 } else { -1.0 };
        // The same for all of one road, so that nobody changes to and fro.
        let whim =
            Random::numbered(u64::from(driver.look ^ self.state.vehicles[index].life), lane.strip.road.0 as u64).unit();
        match (driver.build, self.atlas.track(old).is_pocket, self.atlas.track(new).is_pocket) {
            (Build::Bicycle, ..) => Some(2.0 * curbward),
            (_, false, true) => (whim < 0.3).then_some(0.8),
            (_, true, false) => None,
            (Build::Heavy, ..) if lane.class >= Class::Country => Some(0.4 * curbward),
            _ if lane.class >= Class::Country => Some(0.28 * curbward),
            _ if whim < 0.25 => Some(-0.4 * curbward),
            _ if whim > 0.75 => Some(0.4 * curbward),
            _ => Some(0.0),
        }
    }

    /// MOBIL's safety criterion: whether it can appear with its front at a point of a lane.
    pub(super) fn fits_in(&self, index: usize, lane: LaneId, along: f64, speed: f64) -> bool {
        let (rear, most) = (along - self.drivers[index].size.x, SAFE_BRAKING.min(0.5 * self.weather.braking));
        self.leader(index, lane, along, |role| role != Role::Begging).0 > LEAST_GAP + 0.3
            && self.followers(index, lane, along).take(8).all(|it| {
                let gap = rear - it.front;
                gap > LEAST_GAP + 0.3
                    && it.speed <= safe_speed(gap - LEAST_GAP - 0.1 * it.speed, speed)
                    && self.acceleration_of(it, lane, (gap, speed)) > -most
            })
    }

    /// The vehicle as it would be, if the road has room for the change and it need not brake hard in it.
    fn try_change(
        &self,
        index: usize,
        toward: Side,
        lane: LaneId,
        there: f64,
        is_needed: bool,
    ) -> Option<(Vehicle, Choice)> {
        let (vehicle, driver, manner) = (&self.state.vehicles[index], &self.drivers[index], self.manner(index));
        let (front, speed, length) = (vehicle.front, vehicle.speed, driver.size.x);
        let (shortest, from) = (driver.build.shortest_change(), front - (0.5 - AXLE) * length);
        let most =
            if vehicle.begs().is_some() { shortest + (vehicle.plan.limit() - front).max(0.0) } else { f64::INFINITY };
        let change = Change { from, to: from + (DURATION * speed).max(shortest).min(most), toward };
        let (mut changed, finish) =
            (Vehicle { change: Some(change), detour: None, ..vehicle.clone() }, change.finish(length));
        let horizon = front + manner.notice(speed) + 120.0;
        self.replan(index, &mut changed, |planner, plan| {
            *plan = planner.begin(lane, front - there);
            planner.extend(plan, front, horizon);
        });

        let plan = &changed.plan;
        let is_clear = plan.legs.iter().take_while(|leg| leg.start < finish + PAD).all(|leg| {
            let (track, span) = (self.atlas.track(leg.lane), [front - length - leg.start, finish + PAD - leg.start]);
            track.is_free(driver.build.girth(), span)
                && track.beside[toward.other() as usize].is_some_and(|old| {
                    let (span, old) = (span.map(|it| self.atlas.across(leg.lane, it, old)), self.atlas.track(old));
                    old.admits(driver.build) && old.is_free(driver.build.girth(), span)
                })
        });
        let ends_soon = Vehicle { change: None, ..changed.clone() }.must_change(50.0 + 15.0 * speed).is_some();
        let fits = plan.limit().min(plan.end) > finish + 0.5 && can_stop(speed, plan.limit() - front, manner.braking);
        // Nobody sets out who would be left standing across both lanes.
        let leg = vehicle.plan.leg_at(front);
        let (gap, leader) = self.leader(index, leg.lane, front - leg.start, |role| role < Role::Begging);
        let is_open = gap + leader * DURATION > finish - front + STANDING_GAP;
        let is_straight = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().all(|share| {
            let place = front - length + share * (finish - front + length);
            self.atlas.network.lane(plan.leg_at(place).lane).at(place - plan.leg_at(place).start).curvature.abs()
                < TIGHT
        });
        if !is_clear || !fits || (!is_needed && (ends_soon || !is_open || !is_straight)) {
            return None;
        }
        let sight = self.look(index, &changed);
        let choice = self.follow(index, &changed, &sight);
        let is_gentle = choice.acceleration > -1.2 * manner.braking && choice.safe_speed >= speed;
        (is_gentle && sight.blocked_at > finish + STANDING_GAP).then_some((changed, choice))
    }
}
