//! The lanes that a vehicle will take, and its rights on them. Places are readings of its own odometer, m.

use crate::atlas::{Atlas, Finish};
use crate::driver::{Driver, STANDING_GAP};
use skidpad_road::{LaneId, Rule};
use skidpad_spec::Random;

/// A way that offers no place to stand in this many lanes ends there.
const MOST_LEGS: usize = 200;
/// Of lines this near to each other only the first counts, m.
const SAME_LINE: f64 = 12.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// From the one under its rear on.
    pub legs: Vec<Leg>,
    pub end: f64,
    /// `Onward` while more can be added.
    pub finish: Finish,
    /// Those that it holds tickets for, in order, and the one after them.
    pub granted: Vec<Passage>,
    pub next: Option<Passage>,
    pub waits: Vec<Wait>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub lane: LaneId,
    pub start: f64,
}

/// A run of zones with no room between them for the vehicle to stand. One ticket covers it all.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// Its front waits here, and its rear has left it there.
    pub gate: f64,
    pub end: f64,
    pub ticket: u64,
    /// Where its front stops for each.
    pub lines: Vec<(f64, Rule)>,
    pub has_ramp: bool,
}

/// Someone with an earlier ticket, who goes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wait {
    /// Where the front waits.
    pub at: f64,
    pub whom: Whom,
    pub ticket: u64,
    /// On their own odometer, or their way over the crossing.
    pub until: f64,
    /// Where they run side by side: add this to the odometer at their rear for how far the front may follow.
    pub shift: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Whom {
    Vehicle(usize),
    Walker(usize),
}

/// What it takes to add lanes to a plan.
pub(crate) struct Planner<'a> {
    pub atlas: &'a Atlas,
    pub driver: &'a Driver,
    pub dice: &'a mut Random,
    /// How many are on a lane, or on their way to it.
    pub count: &'a dyn Fn(LaneId) -> usize,
}

impl Plan {
    /// How far its front may go as things stand.
    #[inline]
    pub fn limit(&self) -> f64 {
        match (&self.next, self.finish) {
            (Some(passage), _) => passage.gate,
            (None, Finish::Change(_, last)) => last,
            (None, Finish::Onward) => self.end,
            (None, Finish::Exit) => f64::INFINITY,
        }
    }

    #[inline]
    pub fn index_at(&self, place: f64) -> usize {
        self.legs[1..].iter().take_while(|leg| leg.start <= place).count()
    }

    #[inline]
    pub fn leg_at(&self, place: f64) -> Leg {
        self.legs[self.index_at(place)]
    }

    /// The ticket with which it may drive over a place.
    pub fn ticket_at(&self, place: f64) -> Option<u64> {
        self.granted.iter().find(|it| (it.gate..=it.end).contains(&place)).map(|it| it.ticket)
    }

    /// Gives back the ticket for one of its passages, and all later ones.
    pub fn give_back(&mut self, passage: usize) {
        self.next = self.granted.drain(passage..).next().map(|it| Passage { ticket: 0, ..it });
        let limit = self.limit();
        self.waits.retain(|wait| wait.at < limit);
    }
}

impl Planner<'_> {
    /// A plan of one lane, on which the odometer reads `start` at its beginning.
    pub fn begin(&self, lane: LaneId, start: f64) -> Plan {
        let mut plan = Plan { end: start, ..Plan::default() };
        self.push(&mut plan, lane);
        plan
    }

    fn push(&self, plan: &mut Plan, lane: LaneId) {
        let (track, start) = (self.atlas.track(lane), plan.end);
        plan.legs.push(Leg { lane, start });
        plan.end = start + track.span[1];
        plan.finish = match track.finish[self.driver.build as usize] {
            Finish::Change(side, last) => Finish::Change(side, start + last),
            Finish::Onward if plan.legs.len() >= MOST_LEGS => Finish::Exit,
            other => other,
        };
    }

    /// Adds a lane, by chance, but seldom a crowded one or one that it has already.
    fn grow(&mut self, plan: &mut Plan) -> bool {
        let Some(last) = plan.legs.last().filter(|_| plan.finish == Finish::Onward) else { return false };
        let (mut total, mut choice) = (0.0, None);
        for &lane in
            self.atlas.track(last.lane).next.iter().filter(|&&it| self.atlas.track(it).admits(self.driver.build))
        {
            let track = self.atlas.track(lane);
            let fullness = self.fullness(track.outlet);
            let novelty = if plan.legs.iter().any(|leg| leg.lane == lane) { 0.01 } else { 1.0 };
            let weight = novelty * track.appeal[self.driver.build as usize] / (1.0 + 30.0 * fullness * fullness);
            total += weight;
            if self.dice.unit() * total <= weight {
                choice = Some(lane);
            }
        }
        match choice {
            Some(lane) => self.push(plan, lane),
            None => plan.finish = Finish::Exit,
        }
        choice.is_some()
    }

    /// About the share that is taken up of a lane, or of the fullest that must follow it.
    fn fullness(&self, lane: LaneId) -> f64 {
        let only = |&it: &LaneId| if let [next] = self.atlas.track(it).next[..] { Some(next) } else { None };
        let share = |it: LaneId| 7.0 * (self.count)(it) as f64 / (self.atlas.track(it).length + 60.0);
        std::iter::successors(Some(lane), only).take(5).map(share).fold(0.0, f64::max)
    }

    /// Makes a plan reach `horizon`, and finds the next passage on it if none is known.
    pub fn extend(&mut self, plan: &mut Plan, front: f64, horizon: f64) {
        while plan.end < horizon && self.grow(plan) {}
        if plan.next.is_none() {
            plan.next = self.survey(plan, plan.granted.last().map_or(front, |it| it.end.max(front)));
        }
    }

    fn survey(&mut self, plan: &mut Plan, from: f64) -> Option<Passage> {
        let room = self.driver.size.x + STANDING_GAP + 0.5;
        let (mut found, mut index) = (None::<[f64; 2]>, 0);
        'legs: while index < plan.legs.len()
            || (found.is_some_and(|it| plan.end < it[1] + room + 1.0) && self.grow(plan))
        {
            let leg = plan.legs[index];
            let last = if let Finish::Change(_, last) = plan.finish { last } else { f64::INFINITY };
            for zone in &self.atlas.track(leg.lane).zones[self.driver.build.girth()] {
                let [gate, end] = zone.map(|along| leg.start + along);
                match &mut found {
                    _ if end <= from => {}
                    _ if gate >= last => break 'legs,
                    None => found = Some([gate, end]),
                    Some(span) if gate < span[1] + room => *span = [span[0].min(gate), span[1].max(end)],
                    Some(_) => break 'legs,
                }
            }
            index += 1;
        }
        let [gate, end] = found?;
        let mut lines = Vec::<(f64, Rule)>::new();
        for leg in &plan.legs {
            for &(along, rule) in &self.atlas.network.lane(leg.lane).controls {
                let at = leg.start + (along - 0.5);
                let is_known = !matches!(rule, Rule::Signal(id) if id.0 >= self.atlas.network.signals.len());
                let is_repeat = lines.last().is_some_and(|last| {
                    at < last.0 + SAME_LINE && (last.1 != Rule::Yield || rule == Rule::Yield)
                        || (last.1 == rule && matches!(rule, Rule::Signal(_)))
                });
                if (gate..end).contains(&at) && is_known && !is_repeat {
                    lines.push((at, rule));
                }
            }
        }
        let has_ramp = plan.legs.iter().any(|leg| {
            let conflicts = &self.atlas.track(leg.lane).conflicts[self.driver.build.girth()];
            conflicts.iter().any(|it| it.is_ramp() && (gate..end).contains(&(leg.start + it.own[0])))
        });
        Some(Passage { gate, end, ticket: 0, lines, has_ramp })
    }

    /// Forgets all after the lane on which the next gate is, so that the way on is chosen anew.
    pub fn rethink(&mut self, plan: &mut Plan, front: f64) {
        let index = plan.index_at(plan.limit());
        let leg = plan.legs[index];
        plan.legs.truncate(index);
        (plan.end, plan.next) = (leg.start, None);
        self.push(plan, leg.lane);
        // It may stand right at its gate, which must be found again.
        self.extend(plan, front - 0.01, front + 150.0);
    }
}
