//! Signals and their fixed programs. Streams that are green together never meet, except for those that turn.

use crate::Site;
use crate::form::{Form, LEFT, RIGHT, SIGNS};
use crate::junction::{Arm, Junction};
use crate::moves::Move;
use crate::rules::{CROSSING_WIDTH, STANDOFF};
use glam::DVec2;
use skidpad_road::{Class, Post, Rule, Signal, SignalId, Timing};

/// The pace that a crossing is timed for, and at which the last vehicle clears a junction, m/s.
const WALKING: f64 = 1.2;
const CLEARING: f64 = 9.0;
/// The shortest green for walkers, s.
const WALK: f64 = 7.0;
/// Greens shrink toward the shortest, to keep a cycle to the longest, s.
const SHORTEST_GREEN: f64 = 7.0;
const LONGEST_CYCLE: f64 = 90.0;
/// For vehicles. The least arms of a junction that would need more give way instead.
const MOST_PHASES: usize = 4;

/// Signals this near to each other keep in step, m.
const NEIGHBORS: f64 = 70.0;

/// The signals of one junction or crossing.
#[derive(Clone, Copy)]
pub struct Program {
    position: DVec2,
    /// Its first signal, which is of its greatest street. The rest follow it.
    first: usize,
}

#[derive(Default)]
struct Phase {
    /// The arms whose traffic goes, and those that people cross.
    driven: Vec<usize>,
    crossed: Vec<usize>,
}

/// A second to react, and the time to brake at 3 m/s², s.
fn amber(speed: f64) -> f64 {
    (1.0 + speed / 6.0).ceil().clamp(3.0, 6.0)
}

/// From a step behind one curb to the other, s.
fn crossing_time(form: &Form) -> f64 {
    ((form.reach(LEFT) + form.reach(RIGHT) + 0.5) / WALKING).ceil()
}

/// So that signals do not all change at once, s.
fn stagger(p: DVec2) -> f64 {
    ((p.x + p.y) / 11.0).round()
}

/// Each phase's green, its amber, and the whole with the red that clears the junction, s.
fn times(Junction { arms, moves, .. }: &Junction, phases: &[Phase]) -> Vec<[f64; 3]> {
    let most =
        |indexes: &[usize], value: &dyn Fn(&Arm) -> f64| indexes.iter().map(|&it| value(&arms[it])).fold(0.0, f64::max);
    let needs = Vec::from_iter(phases.iter().map(|Phase { driven, crossed }| {
        let amber = most(driven, &|arm| amber(arm.street.speed()));
        let longest =
            moves.iter().filter(|it| driven.contains(&it.arms[0])).map(|it| it.course.length).fold(0.0, f64::max);
        let least = most(crossed, &|arm| WALK + crossing_time(&arm.form) - amber).max(SHORTEST_GREEN);
        let wanted = most(driven, &|arm| match arm.street.class {
            Class::Path | Class::Service => 8.0,
            Class::Street => 16.0,
            _ => 24.0,
        });
        [least, (wanted - least).max(0.0), amber, (longest / CLEARING).ceil().clamp(2.0, 7.0)]
    }));
    let [least, more, ambers, reds] = [0, 1, 2, 3].map(|part| needs.iter().map(|it| it[part]).sum::<f64>());
    let share = ((LONGEST_CYCLE - least - ambers - reds) / more.max(1.0)).clamp(0.0, 1.0);
    let time = |&[least, more, amber, red]: &[f64; 4]| {
        let green = least + (share * more).floor();
        [green, amber, green + amber + red]
    };
    needs.iter().map(time).collect()
}

impl Site<'_> {
    /// False if there is nothing for signals to keep apart.
    pub(crate) fn signal_junction(&mut self, junction: &Junction) -> bool {
        let Junction { arms, moves, .. } = junction;
        let (side, from) = (self.layout.side, |arm: usize| moves.iter().filter(move |it| it.arms[0] == arm));
        let go_together = |a: usize, b: usize| {
            let is_oncoming = arms[a].pose.direction.dot(arms[b].pose.direction) < -0.7;
            let waits = |it: &Move| is_oncoming && it.crosses_over(side);
            !from(a).any(|own| from(b).any(|other| !waits(own) && !waits(other) && own.meets(other)))
        };
        let (mut order, mut phases) = (Vec::from_iter(0..arms.len()), Vec::<Phase>::new());
        order.retain(|&arm| !arms[arm].entries.is_empty() && !arms[arm].is_let_in);
        order.sort_by_key(|&arm| std::cmp::Reverse(arms[arm].rank()));
        for arm in order {
            match phases.iter_mut().find(|phase| phase.driven.iter().all(|&other| go_together(arm, other))) {
                Some(phase) => phase.driven.push(arm),
                None => phases.push(Phase { driven: vec![arm], crossed: Vec::new() }),
            }
        }
        phases.truncate(MOST_PHASES);
        for arm in (0..arms.len()).filter(|&arm| arms[arm].has_crossing) {
            let is_in_the_way = |&other: &usize| {
                other == arm || from(other).any(|it| it.arms[1] == arm && (it.is_straight() || arms.len() == 2))
            };
            match phases.iter_mut().find(|phase| !phase.driven.iter().any(is_in_the_way)) {
                Some(phase) => phase.crossed.push(arm),
                None => phases.push(Phase { driven: Vec::new(), crossed: vec![arm] }),
            }
        }
        if phases.len() < 2 {
            return false;
        }
        let crossing = 0.5 * CROSSING_WIDTH + 0.4;
        let line = |arm: &Arm| arm.s + arm.tip.sign() * if arm.has_crossing { crossing + STANDOFF } else { 0.8 };
        for (index, arm) in arms.iter().enumerate().filter(|(_, arm)| !arm.entries.is_empty()) {
            if phases.iter().all(|phase| !phase.driven.contains(&index)) {
                self.add_line(arm.tip.chain, arm.entries[0].side, line(arm), Rule::Yield);
            }
        }

        self.programs
            .push(Program { position: junction.hub.plane.origin.truncate(), first: self.layout.signals.len() });
        let times = times(junction, &phases);
        let (cycle, mut start) = (times.iter().map(|it| it[2]).sum(), stagger(arms[0].pose.position));
        for (phase, [green, amber, whole]) in phases.iter().zip(times) {
            for &index in &phase.driven {
                let (arm, side) = (&arms[index], arms[index].entries[0].side);
                // A second head stands beyond the junction, where the first in the line can see it.
                let beyond = from(index).find(|it| it.turn.abs() < 0.5 && it.course.length < 45.0).and_then(|it| {
                    let exit = &arms[it.arms[1]];
                    self.post(exit.tip.chain, it.ports[1].side, exit.s + exit.tip.sign() * 4.6)
                });
                self.add_signal(arm.tip.chain, side, line(arm), Timing { cycle, start, green, amber }, beyond);
            }
            for &index in &phase.crossed {
                let (arm, finish) = (&arms[index], crossing_time(&arms[index].form));
                let timing = Timing { cycle, start, green: green + amber - finish, amber: finish };
                self.add_walk(arm.tip.chain, arm.s + arm.tip.sign() * crossing, timing);
            }
            start += whole;
        }
        true
    }

    /// A crossing with signals, away from any junction.
    pub(crate) fn signal_crossing(&mut self, index: usize, s: f64) {
        const GREEN: f64 = 40.0;
        const RED: f64 = 2.0;
        let chain = &self.chains[index];
        let (form, amber, start) =
            (chain.form(s), amber(chain.street(s).speed()), stagger(chain.course.at(s).position));
        let finish = crossing_time(&form);
        self.programs.push(Program { position: chain.course.at(s).position, first: self.layout.signals.len() });
        let cycle = GREEN + amber + RED + WALK + finish + RED;
        for side in [LEFT, RIGHT].into_iter().filter(|&side| form.lanes[side] > 0) {
            let line = s - self.chains[index].flow(side) * STANDOFF;
            self.add_signal(index, side, line, Timing { cycle, start, green: GREEN, amber }, None);
        }
        self.add_walk(index, s, Timing { cycle, start: start + GREEN + amber + RED, green: WALK, amber: finish });
    }

    /// Neighbors take the longest of their cycles, and turn green together. The time gained goes to the first phase.
    pub(crate) fn coordinate_signals(&mut self) {
        let (programs, signals) = (&self.programs, &mut self.layout.signals);
        let mut leaders = Vec::from_iter(programs.iter().map(|program| signals[program.first].timing));
        for _ in 0..4 {
            for (index, program) in programs.iter().enumerate() {
                let near = programs
                    .iter()
                    .zip(&leaders)
                    .filter(|it| it.0.position.distance_squared(program.position) < NEIGHBORS * NEIGHBORS);
                let longest =
                    near.map(|it| *it.1).max_by(|a, b| a.cycle.total_cmp(&b.cycle).then(a.start.total_cmp(&b.start)));
                leaders[index] = longest.unwrap_or(leaders[index]);
            }
        }
        for (index, (program, leader)) in programs.iter().zip(leaders).enumerate() {
            let (own, end) =
                (signals[program.first].timing, programs.get(index + 1).map_or(signals.len(), |next| next.first));
            let gain = leader.cycle - own.cycle;
            for Signal { timing, .. } in &mut signals[program.first..end] {
                let [longer, later] = if timing.start == own.start { [gain, 0.0] } else { [0.0, gain] };
                let start = timing.start + leader.start - own.start + later;
                *timing = Timing { cycle: leader.cycle, start, green: timing.green + longer, ..*timing };
            }
        }
    }

    fn add_signal(&mut self, chain: usize, side: usize, line: f64, timing: Timing, beyond: Option<Post>) {
        self.add_line(chain, side, line, Rule::Signal(SignalId(self.layout.signals.len())));
        let head = self.post(chain, side, line + self.chains[chain].flow(side) * 0.6);
        self.layout.signals.push(Signal {
            timing,
            heads: head.into_iter().chain(beyond).collect(),
            is_for_walkers: false,
        });
    }

    fn add_walk(&mut self, chain: usize, s: f64, timing: Timing) {
        self.add_crossing(chain, s, Some(SignalId(self.layout.signals.len())));
        // Each faces those who walk toward it.
        let heads = [LEFT, RIGHT].into_iter().filter_map(|side| {
            let heading = self.chains[chain].course.at(s).heading() + SIGNS[side] * std::f64::consts::FRAC_PI_2;
            Some(Post {
                heading,
                ..self.post(chain, side, s + self.chains[chain].flow(side) * (0.5 * CROSSING_WIDTH + 0.2))?
            })
        });
        let signal = Signal { timing, heads: heads.collect(), is_for_walkers: true };
        self.layout.signals.push(signal);
    }
}
