//! When a pedestrian steps off the curb. One who has waits for nobody, so any vehicle may be made to wait for them.

use super::Step;
use crate::atlas::{Other, PAD, Tread};
use crate::census::Role;
use crate::driver::can_stop;
use crate::plan::{Wait, Whom};
use crate::walker::Walker;
use skidpad_road::Aspect;

impl Step<'_> {
    /// Tickets are taken only at the curb, where nobody with a later one can stand in the way.
    pub(super) fn mind_crossing(&mut self, index: usize, walker: &mut Walker) {
        let (true, Tread::Crosswalk(own, curbs)) = (walker.is_waiting, self.atlas.paths[walker.path].tread) else {
            return;
        };
        let crosswalk = &self.atlas.crosswalks[own];
        let is_green =
            crosswalk.signal.is_none_or(|id| self.atlas.network.signals[id.0].timing.at(self.time).0 == Aspect::Green);
        let is_at_curb = walker.progress(self.atlas) > curbs[usize::from(!walker.is_forward)] - 0.3;
        if !is_green || !is_at_curb || self.is_endangered(crosswalk) {
            walker.ticket = 0;
            return;
        }
        if walker.ticket == 0 {
            self.state.ticket += 1;
            walker.ticket = self.state.ticket;
        }
        if let Some(waits) = self.right_of_way(index, walker, own) {
            (walker.is_waiting, walker.held) = (false, 0.0);
            waits.into_iter().for_each(|(who, wait)| self.amend(who, |_, plan| plan.waits.push(wait)));
        }
    }

    /// The vehicles with earlier tickets, each with how it is to wait. None if one of them goes first: because it
    /// cannot stop at ease, or because it has stood for others already.
    fn right_of_way(&self, index: usize, walker: &Walker, own: usize) -> Option<Vec<(usize, Wait)>> {
        let (crosswalk, mut waits) = (&self.atlas.crosswalks[own], Vec::new());
        for conflict in &crosswalk.conflicts {
            let Other::Lane(lane, girth) = conflict.other else { continue };
            for entry in
                self.census.on(lane).iter().filter(|it| it.role == Role::Own && it.rear() - PAD < conflict.theirs[1])
            {
                let vehicle = &self.state.vehicles[entry.who];
                let start = vehicle.front - entry.front + conflict.theirs[0];
                if self.drivers[entry.who].build.girth() != girth
                    || vehicle.plan.ticket_at(start).is_none_or(|it| it > walker.ticket)
                {
                    continue;
                }
                let at = start - PAD - 0.1;
                let has_stood = crosswalk.signal.is_none() && vehicle.speed < 2.0 && at - vehicle.front < 10.0;
                if has_stood || !can_stop(vehicle.speed, at - vehicle.front, self.manner(entry.who).braking) {
                    return None;
                }
                let until = walker.claim(self.atlas, own, conflict.own);
                waits.extend(until.map(|until| {
                    (entry.who, Wait { at, whom: Whom::Walker(index), ticket: walker.ticket, until, shift: None })
                }));
            }
        }
        Some(waits)
    }
}
