//! Who goes first where ways meet: those with tickets, and by custom those with the right of way.

use super::Step;
use super::tickets::FIRM;
use crate::atlas::{Conflict, Other, PAD, Track};
use crate::census::{Entry, Role};
use crate::driver::{Manner, can_stop};
use crate::plan::{Passage, Wait, Whom};
use skidpad_road::Aspect;

/// One who gives way wants to be gone this long before the other comes, s.
pub(crate) const MARGIN: f64 = 1.5;
/// One who gives way stays behind the line if it would have to wait longer than this inside, s.
const LINGERING: f64 = 2.5;
/// A line that has just got green counts as coming for this long, though it stands, s.
const STARTING: f64 = 6.0;

impl Step<'_> {
    /// Whom it would have to wait for. None if it had better let someone go first who has no ticket yet.
    pub(super) fn order(&self, index: usize, passage: &Passage, is_bold: bool) -> Option<Vec<Wait>> {
        let (vehicle, driver, manner) = (&self.state.vehicles[index], &self.drivers[index], self.manner(index));
        let time_to = |place: f64| manner.time_to(vehicle.speed, place - vehicle.front);
        // How long those with tickets hold it up, and how much of that it can afford before the next with priority.
        let (mut waits, mut delay, mut slack) = (Vec::new(), 0.0_f64, f64::INFINITY);
        for leg in vehicle.plan.legs.iter().take_while(|it| it.start < passage.end) {
            let track = self.atlas.track(leg.lane);
            let conflicts = track.conflicts[driver.build.girth()].iter();
            for conflict in conflicts.filter(|it| (passage.gate..passage.end).contains(&(leg.start + it.own[0]))) {
                let at = leg.start + conflict.own[0] - PAD - 0.1;
                let (lane, girth) = match conflict.other {
                    Other::Lane(lane, girth) => (lane, girth),
                    Other::Crosswalk(crosswalk) => {
                        for (who, walker) in self.state.walkers.iter().enumerate() {
                            let Some(until) = walker.claim(self.atlas, crosswalk, conflict.theirs) else { continue };
                            waits.push(Wait { at, whom: Whom::Walker(who), ticket: walker.ticket, until, shift: None });
                            delay = delay.max((until - walker.progress(self.atlas)) / 1.3 - time_to(at));
                        }
                        continue;
                    }
                };
                let theirs = self.atlas.track(lane);
                // Traffic makes room for one who comes down a ramp at speed.
                let is_bold = is_bold || (conflict.is_ramp() && vehicle.speed > 10.0);
                let gone = if conflict.is_parallel() { at + 3.0 } else { leg.start + conflict.own[1] } + driver.size.x;
                for entry in self.census.on(lane).iter().filter(|it| it.rear() - PAD < conflict.theirs[1]) {
                    let is_outsider = entry.role == Role::Outsider && girth == 0;
                    if !is_outsider
                        && (entry.role != Role::Own
                            || entry.who == index
                            || self.drivers[entry.who].build.girth() != girth)
                    {
                        continue;
                    }
                    let through = if conflict.is_parallel() { conflict.theirs[0] + 3.0 } else { conflict.theirs[1] };
                    let lateness = Manner::USUAL.time_to(entry.speed, through - entry.rear()) - time_to(at);
                    let has_priority = if is_outsider {
                        lateness > -MARGIN && (theirs.rank >= track.rank || entry.front > 4.0)
                    } else if let Some(wait) = self.wait_for(entry, conflict, leg.start, at) {
                        waits.push(wait);
                        delay = delay.max(lateness);
                        if theirs.rank > track.rank && lateness > LINGERING && !is_bold {
                            return None;
                        }
                        false
                    } else {
                        theirs.rank > track.rank && !is_bold
                    };
                    if let Some(arrival) = self.arrival(entry, theirs, conflict.theirs[0]).filter(|_| has_priority) {
                        let catching_up =
                            if conflict.is_parallel() { (entry.speed - vehicle.speed).max(0.0) / 6.0 } else { 0.0 };
                        slack = slack.min(arrival - time_to(gone) - catching_up - MARGIN);
                    }
                }
            }
        }
        (delay < slack).then_some(waits)
    }

    /// If that vehicle has a ticket for its side of a conflict.
    fn wait_for(&self, entry: &Entry, conflict: &Conflict, own_start: f64, at: f64) -> Option<Wait> {
        let other = &self.state.vehicles[entry.who];
        let start = other.front - entry.front;
        let ticket = other.plan.ticket_at(start + conflict.theirs[0])?;
        let shift = conflict.is_parallel().then_some(own_start + conflict.lead - start - 2.0 * PAD);
        Some(Wait { at, whom: Whom::Vehicle(entry.who), ticket, until: start + conflict.theirs[1] + PAD, shift })
    }

    /// When someone without a ticket will be at a point of a lane, s. None if they stand, or a signal stops them.
    fn arrival(&self, entry: &Entry, track: &Track, along: f64) -> Option<f64> {
        let mut is_coming = entry.speed > 0.5;
        if let Some(signal) = track.signal.filter(|it| entry.front < 0.0 && it.0 < self.atlas.network.signals.len()) {
            let timing = self.atlas.network.signals[signal.0].timing;
            is_coming = match timing.at(self.time) {
                (Aspect::Green, left) => is_coming || timing.green - left < STARTING,
                _ => is_coming && entry.role == Role::Outsider && !can_stop(entry.speed, -entry.front, FIRM),
            };
        }
        is_coming.then(|| Manner::USUAL.time_to(entry.speed, along - entry.front))
    }
}
