//! Whether a vehicle is sure of a place to stand beyond a passage. This is what keeps junctions from locking.

use super::Step;
use super::tickets::{AGES, CRAWL};
use crate::atlas::Finish;
use crate::census::{Entry, Role};
use crate::driver::STANDING_GAP;
use crate::plan::Passage;
use crate::vehicle::Vehicle;

/// How far beyond a passage those ahead are counted, for one that asks from so far before it, m.
pub(super) fn window(distance: f64) -> f64 {
    100.0 + 0.5 * distance
}

impl Step<'_> {
    /// Where its front must get to for all of it to be out of a passage.
    pub(super) fn need(&self, index: usize, passage: &Passage) -> f64 {
        passage.end + self.drivers[index].size.x + 0.4
    }

    pub(super) fn has_room(&self, index: usize, passage: &Passage) -> bool {
        !self.is_held_in_old_lane(index)
            && self.worst_stop(index, passage) >= self.need(index, passage)
            && !self.is_booked(index, passage)
    }

    /// Where its front comes to rest if all ahead stop at the first gate for which they have no ticket.
    fn worst_stop(&self, index: usize, passage: &Passage) -> f64 {
        let (vehicle, spacing) = (&self.state.vehicles[index], STANDING_GAP + 0.2);
        let legs = &vehicle.plan.legs[vehicle.plan.index_at(vehicle.front)..];
        let far = match self.need(index, passage) + window(passage.gate - vehicle.front) {
            far if far < vehicle.plan.end => far,
            _ if vehicle.plan.finish == Finish::Exit => f64::INFINITY,
            _ => vehicle.plan.end,
        };
        // The count ends early at anything that stands there with no plan to go on.
        let obstacle = legs.iter().find_map(|leg| {
            let stands = |it: &&Entry| match it.role {
                Role::Own => false,
                Role::Begging => self.lets_in(vehicle, it, leg.start + it.rear() - vehicle.front),
                Role::Leaving | Role::Outsider => it.speed < CRAWL,
            };
            let ahead = self.census.around(leg.lane, (vehicle.front - leg.start).max(0.0)).1;
            ahead.iter().filter(|it| !it.is(index)).find(stands).map(|it| leg.start + it.rear() - spacing)
        });
        let far = obstacle.map_or(far, |it| it.min(far));

        // Where each comes to rest with its front, and its length. Each counts on the lane that its rear is then on.
        let mut rests = Vec::new();
        for leg in legs.iter().take_while(|it| it.start < far) {
            let end = leg.start + self.atlas.track(leg.lane).length;
            let entries = self.census.on(leg.lane).iter().filter(|it| it.role == Role::Own && it.who != index);
            for entry in entries.take_while(|it| leg.start + it.rear() < far) {
                let other = &self.state.vehicles[entry.who];
                let shift = leg.start + entry.front - other.front;
                let rear = other.plan.limit() + shift - entry.length;
                if rear >= leg.start && (rear < end || end >= far) && !is_behind(other, shift, vehicle, passage) {
                    rests.push((rear + entry.length, entry.length));
                }
            }
        }
        rests.sort_by(|a, b| b.0.total_cmp(&a.0));
        rests.iter().fold(far, |place, &(rest, length)| place.min(rest) - length - spacing)
    }

    /// Whether the place where it would stand is wanted by one who has waited for room for ages. Without this,
    /// cars would take every gap before it is long enough for a bus.
    fn is_booked(&self, index: usize, passage: &Passage) -> bool {
        let (vehicle, need) = (&self.state.vehicles[index], self.need(index, passage));
        let (own_lane, leg) = (vehicle.plan.leg_at(vehicle.front).lane, vehicle.plan.leg_at(need));
        let books = |entry: &Entry| {
            let other = &self.state.vehicles[entry.who];
            let place = other.front - entry.front + need - leg.start;
            other.is_short_of_room
                && other.standing > (0.5 * AGES).max(vehicle.standing)
                && other.plan.next.as_ref().is_some_and(|it| (it.gate..it.end + 30.0).contains(&place))
                // One who is on its way makes room by going on.
                && other.plan.legs.iter().all(|it| it.lane != own_lane)
        };
        vehicle.standing < 2.0 * AGES
            && self.census.around(leg.lane, 0.0).0.iter().filter(|it| it.role == Role::Own).any(books)
    }

    fn is_held_in_old_lane(&self, index: usize) -> bool {
        let (vehicle, length) = (&self.state.vehicles[index], self.drivers[index].size.x);
        let left = vehicle.change.map_or(0.0, |it| it.finish(length) - vehicle.front + STANDING_GAP);
        vehicle.old_lanes(self.atlas, length).any(|(lane, along)| {
            self.census.around(lane, along.max(0.0)).1.iter().any(|it| !it.is(index) && it.rear() < along + left)
        })
    }
}

/// Whether `other`, which comes to rest on the way of `vehicle`, does so behind it. `shift` takes its odometer to that
/// of `vehicle`.
fn is_behind(other: &Vehicle, shift: f64, vehicle: &Vehicle, asked: &Passage) -> bool {
    let (limit, lane) = (other.plan.limit(), vehicle.plan.leg_at(asked.gate).lane);
    // One that comes onto the way beyond the gate has its ticket already.
    if limit + shift > asked.gate && !other.plan.legs.iter().any(|leg| leg.lane == lane && leg.start <= limit) {
        return false;
    }
    match vehicle.plan.granted.last().filter(|_| !other.plan.granted.is_empty()) {
        Some(own) => other.plan.granted.iter().any(|it| it.ticket > own.ticket && it.end + shift < asked.gate),
        None => other.front + shift < vehicle.front,
    }
}
