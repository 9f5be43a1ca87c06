//! The state of a vehicle or bicyclist, and the pose that follows from it.

use crate::Member;
use crate::atlas::{Atlas, Finish};
use crate::driver::{AXLE, Build, Driver};
use crate::outline::Outline;
use crate::plan::Plan;
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{LaneId, Side, Station, StripKind, Turn, User, UserId};
use skidpad_spec::Random;
use std::sync::Arc;

/// A bicyclist in a driving lane keeps this far toward the curb, m.
const CURBWARD: f64 = 0.55;
/// What slows a vehicle with no brakes on, m/s².
const COASTING: f64 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    Here,
    /// It enters as soon as there is room.
    #[default]
    Away,
    /// Someone else has taken it over.
    Out,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vehicle {
    pub presence: Presence,
    pub life: u32,
    pub dice: Random,
    /// Snapshots share it, since it changes only every few seconds.
    pub plan: Arc<Plan>,
    /// The odometer at its front, m.
    pub front: f64,
    pub speed: f64,
    pub acceleration: f64,
    pub change: Option<Change>,
    /// The side on which it wants to get around something that stands in its lane.
    pub detour: Option<Side>,
    /// It has made its stop for the stop signs up to here.
    pub halted: f64,
    /// How long it has stood, waited for a gap and kept its lane, s.
    pub standing: f32,
    pub waited: f32,
    pub settled: f32,
    /// It has been refused a ticket for want of room, and has had none since.
    pub is_short_of_room: bool,
}

/// A change of lane. The plan is already that of the new lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// Where its path leaves the old lane's middle and reaches the new one's.
    pub from: f64,
    pub to: f64,
    pub toward: Side,
}

impl Change {
    /// Where the front is when the rear axle has arrived.
    pub fn finish(&self, length: f64) -> f64 {
        self.to + (0.5 + AXLE) * length
    }
}

impl Vehicle {
    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub fn leave(&mut self, presence: Presence) {
        *self = Self { presence, life: self.life, dice: self.dice, front: self.front, ..Self::default() };
    }

    /// The middle of its path at a reading of its odometer.
    pub fn station(&self, atlas: &Atlas, build: Build, place: f64) -> Station {
        let at = |lane: LaneId, along: f64| {
            let lane = atlas.network.lane(lane);
            let mut station = lane.at(along);
            if build == Build::Bicycle && lane.kind == StripKind::Driving {
                station.position += (station.direction.perp() * CURBWARD * atlas.network.side.sign()).extend(0.0);
            }
            station
        };
        let leg = self.plan.leg_at(place);
        let new = at(leg.lane, place - leg.start);
        let Some(change) = self.change.filter(|it| place < it.to) else { return new };
        let Some(lane) = atlas.track(leg.lane).beside[change.toward.other() as usize] else { return new };
        let old = at(lane, atlas.across(leg.lane, place - leg.start, lane));
        let (done, length) = (((place - change.from) / (change.to - change.from)).max(0.0), change.to - change.from);
        let sideways = new.direction.perp_dot((new.position - old.position).xy());
        let bend = if done > 0.0 { sideways * (6.0 - 12.0 * done) / (length * length) } else { 0.0 };
        let position = old.position.lerp(new.position, done * done * (3.0 - 2.0 * done));
        Station { position, curvature: new.curvature + bend, ..new }
    }

    /// Under its rear and its front axle, were its front there.
    fn axles(&self, atlas: &Atlas, driver: &Driver, front: f64) -> [Station; 2] {
        [0.5 + AXLE, 0.5 - AXLE].map(|back| self.station(atlas, driver.build, front - back * driver.size.x))
    }

    pub fn outline(&self, atlas: &Atlas, driver: &Driver, front: f64) -> Outline {
        outline_over(&self.axles(atlas, driver, front), 0.5 * driver.size.xy())
    }

    /// While it changes lanes: each lane that it is leaving, with where its front is on that.
    pub fn old_lanes(&self, atlas: &Atlas, length: f64) -> impl Iterator<Item = (LaneId, f64)> {
        self.change.into_iter().flat_map(move |change| {
            self.plan.legs.iter().take_while(move |leg| leg.start < change.finish(length)).filter_map(move |leg| {
                let old = atlas.track(leg.lane).beside[change.toward.other() as usize]?;
                Some((old, atlas.across(leg.lane, self.front - leg.start, old)))
            })
        })
    }

    /// The side to which it must change, because its lane is blocked or ends within so many meters.
    pub fn must_change(&self, within: f64) -> Option<Side> {
        match self.plan.finish {
            Finish::Change(side, last) if last - self.front < within && self.change.is_none() => Some(side),
            _ => self.detour.filter(|_| self.change.is_none()),
        }
    }

    /// The same, once nothing else lies before the end and it asks to be let in.
    pub fn begs(&self) -> Option<Side> {
        let is_free = self.plan.granted.is_empty() && (self.plan.next.is_none() || self.detour.is_some());
        self.must_change(20.0 + 7.0 * self.speed).filter(|_| is_free)
    }

    fn signal(&self, atlas: &Atlas) -> Option<Side> {
        let near = self.plan.legs[self.plan.index_at(self.front - 2.0)..].iter();
        let mut turns = near.take_while(|leg| leg.start < self.front + 25.0 + 2.0 * self.speed);
        self.change.map(|it| it.toward).or(self.begs()).or_else(|| {
            turns.find_map(|leg| match atlas.network.lane(leg.lane).turn {
                Turn::Straight => None,
                Turn::Left => Some(Side::Left),
                Turn::Right => Some(Side::Right),
                Turn::Back => Some(atlas.network.side.other()),
            })
        })
    }

    pub fn member(&self, atlas: &Atlas, driver: &Driver, index: usize) -> Member {
        let axles @ [rear, front] = self.axles(atlas, driver, self.front);
        let (outline, chord) = (outline_over(&axles, DVec2::ZERO), front.position - rear.position);
        let user = User {
            id: UserId::Traffic(index),
            kind: driver.kind,
            position: rear.position.midpoint(front.position),
            direction: outline.direction,
            speed: self.speed,
            acceleration: self.acceleration,
            size: driver.size,
            signal: self.signal(atlas),
        };
        Member {
            user,
            look: driver.look,
            braking: if self.speed == 0.0 { 1.0 } else { (-self.acceleration - COASTING).max(0.0) },
            travel: self.front,
            pitch: libm::atan(chord.z / chord.xy().length().max(0.1)),
            roll: rear.bank.midpoint(front.bank),
            curvature: rear.curvature.midpoint(front.curvature),
            life: self.life,
        }
    }

    pub fn numbers(&self) -> [f64; 6] {
        let lane = self.plan.legs.last().map_or(-1.0, |leg| leg.lane.0 as f64);
        let ticket = self.plan.granted.last().map_or(0, |it| it.ticket);
        [self.front, self.speed, self.acceleration, lane, ticket as f64, self.dice.number()]
    }
}

fn outline_over([rear, front]: &[Station; 2], half: DVec2) -> Outline {
    let (from, to) = (rear.position.xy(), front.position.xy());
    Outline { center: from.midpoint(to), direction: (to - from).normalize_or(front.direction), half }
}
