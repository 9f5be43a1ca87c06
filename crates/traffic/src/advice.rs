//! Tells a driver who is not of the traffic when to wait for it.

use crate::atlas::{Atlas, Conflict, Other, PAD, Span};
use crate::driver::{Driver, Manner, STANDING_GAP};
use crate::step::{MARGIN, State};
use skidpad_road::{Aspect, LaneId, User, Way};
use std::cell::OnceCell;

/// One that has stood this long may be waiting for the asker, s.
const STALLED: f32 = 8.0;

pub(crate) struct Question<'a> {
    pub atlas: &'a Atlas,
    pub drivers: &'a [Driver],
    pub state: &'a State,
    pub time: f64,
    pub way: &'a Way,
    /// On the way, m.
    pub front: f64,
    pub asker: &'a User,
    /// Every lane of every plan, with the vehicle and where its front is on it; by lane. It is filled when first needed.
    pub legs: OnceCell<Vec<(LaneId, usize, f64)>>,
}

/// A conflict on the asker's way.
struct Meeting<'a> {
    conflict: &'a Conflict,
    own: Span,
    rank: u8,
}

impl Question<'_> {
    pub fn answer(&self) -> Option<f64> {
        let (length, reach) = (self.asker.size.x, Manner::USUAL.notice(self.asker.speed) + 20.0);
        let (mut passages, mut meetings) = (Vec::<Span>::new(), Vec::new());
        for &(start, leg) in
            self.way.legs_from(self.front - length).iter().take_while(|it| it.0 < self.front + reach + 150.0)
        {
            let track = self.atlas.track(leg.lane);
            let on_way =
                |span: Span| (span[1] > leg.from && span[0] < leg.to).then(|| span.map(|it| start + it - leg.from));
            for zone in track.zones[0].iter().filter_map(|&it| on_way(it)) {
                match passages.last_mut().filter(|last| zone[0] < last[1] + length + STANDING_GAP) {
                    Some(last) => last[1] = last[1].max(zone[1]),
                    None => passages.push(zone),
                }
            }
            let conflicts = track.conflicts[0].iter();
            meetings.extend(
                conflicts.filter_map(|it| Some(Meeting { conflict: it, own: on_way(it.own)?, rank: track.rank })),
            );
        }
        let mut near = passages.into_iter().filter(|it| it[1] > self.front && it[0] < self.front + reach);
        near.find_map(|passage @ [gate, end]| {
            let (passed, ahead): (Vec<_>, Vec<_>) =
                meetings.iter().filter(|it| (gate..end).contains(&it.own[0])).partition(|it| it.own[0] < self.front);
            let is_committed = passed.iter().any(|it| matches!(it.conflict.other, Other::Lane(_, 0)));
            let barred =
                ahead.iter().filter(|it| self.is_barred(it, is_committed)).map(|it| it.own[0] - PAD).reduce(f64::min);
            match barred {
                _ if is_committed => barred,
                None if !self.is_full(passage) => None,
                _ => Some(gate.max(self.front)),
            }
        })
    }

    /// One that is already in a junction waits only for what is right before it.
    fn is_barred(&self, meeting: &Meeting, is_committed: bool) -> bool {
        let theirs = meeting.conflict.theirs;
        let (lane, girth) = match meeting.conflict.other {
            Other::Crosswalk(it) => {
                return self.state.walkers.iter().any(|walker| walker.claim(self.atlas, it, theirs).is_some());
            }
            Other::Lane(lane, girth) => (lane, girth),
        };
        let time_to = |place: f64| Manner::USUAL.time_to(self.asker.speed, place - self.front);
        let (track, own_lane) = (self.atlas.track(lane), self.way.point(self.front).lane);
        let signal = track.signal.and_then(|id| self.atlas.network.signals.get(id.0));
        let has_priority =
            track.rank > meeting.rank && signal.is_none_or(|it| it.timing.at(self.time).0 == Aspect::Green);
        self.on(lane).any(|(index, front)| {
            let (vehicle, driver) = (&self.state.vehicles[index], &self.drivers[index]);
            let is_in_line = vehicle.plan.legs.iter().any(|leg| leg.lane == own_lane);
            if driver.build.girth() != girth
                || is_in_line
                || vehicle.standing > STALLED
                || front - driver.size.x > theirs[1]
            {
                return false;
            }
            let [arrival, gone] =
                [theirs[0], theirs[1] + driver.size.x].map(|it| Manner::USUAL.time_to(vehicle.speed, it - front));
            let has_ticket = vehicle.plan.ticket_at(vehicle.front - front + theirs[0]).is_some();
            let is_coming = match is_committed {
                true => has_ticket && vehicle.speed > 0.5 && arrival < 1.0,
                false => has_ticket || (has_priority && vehicle.speed > 0.5),
            };
            is_coming
                && gone > time_to(meeting.own[0]) - MARGIN
                && arrival < time_to(meeting.own[1] + self.asker.size.x) + MARGIN
        })
    }

    /// Whether someone stands where the asker would have to go to get clear of a passage.
    fn is_full(&self, [gate, end]: Span) -> bool {
        let need = end + self.asker.size.x + STANDING_GAP;
        self.way.legs_from(gate).iter().take_while(|it| it.0 < need).any(|&(start, leg)| {
            self.on(leg.lane).any(|(index, front)| {
                let place = start + front - leg.from;
                let is_there = front > 0.0 && place > end.max(self.front) && place - self.drivers[index].size.x < need;
                is_there && front - self.drivers[index].size.x < leg.to && self.state.vehicles[index].speed < 1.5
            })
        })
    }

    /// The vehicles with a lane in their plans, and where their fronts are on it.
    fn on(&self, lane: LaneId) -> impl Iterator<Item = (usize, f64)> {
        let legs = self.legs.get_or_init(|| {
            let mut legs = Vec::new();
            for (index, vehicle) in self.state.vehicles.iter().enumerate() {
                legs.extend(vehicle.plan.legs.iter().map(|leg| (leg.lane, index, vehicle.front - leg.start)));
            }
            legs.sort_unstable_by_key(|it| it.0);
            legs
        });
        legs[legs.partition_point(|it| it.0 < lane)..].iter().take_while(move |it| it.0 == lane).map(|it| (it.1, it.2))
    }
}
