//! Who gives way to whom, and where people cross.

use crate::form::{LEFT, RIGHT, Slot};
use crate::junction::{Arm, Junction};
use crate::{Control, Site};
use skidpad_road::{Class, Crossing, Rule, SignKind, SignalId};

/// Along the road, m.
pub const CROSSING_WIDTH: f64 = 3.0;
/// From a crossing's middle back to the line where vehicles wait, m.
pub const STANDOFF: f64 = 3.2;
/// This near to a junction's mouth, a control or a crossing is the junction's, m.
const CONTROL_REACH: f64 = 26.0;
const CROSSING_REACH: f64 = 14.0;
/// The least road on which a vehicle can wait between two signals, m.
const QUEUE: f64 = 12.0;

impl Site<'_> {
    pub(crate) fn post_rules(&mut self, junctions: &mut [Junction]) {
        let mut arms = vec![[(0, 0); 2]; self.chains.len()];
        for (index, junction) in junctions.iter().enumerate() {
            junction.arms.iter().enumerate().for_each(|(arm, it)| arms[it.tip.chain][it.tip.end] = (index, arm));
        }
        for (index, &arms) in arms.iter().enumerate() {
            for (s, control, is_crossing) in self.hand_to_junctions(index, arms, junctions) {
                self.post_between_junctions(index, s, control, is_crossing);
            }
        }
        let have_signals = Vec::from_iter(junctions.iter().map(|junction| self.has_signals(junction)));
        for (junction, &has_signals) in junctions.iter_mut().zip(&have_signals) {
            for arm in &mut junction.arms {
                let is_short = self.chains[arm.tip.chain].length() < QUEUE;
                arm.is_let_in = is_short && have_signals[arms[arm.tip.chain][1 - arm.tip.end].0];
            }
            self.post_at_junction(junction, has_signals);
        }
    }

    fn has_signals(&self, Junction { hub, arms, .. }: &Junction) -> bool {
        let mut controls =
            arms.iter().map(|arm| arm.control).chain(hub.nodes.iter().map(|&node| self.sketch.nodes[node].control));
        controls.any(|it| it == Some(Control::Signals))
            && arms.len() > 1
            && arms.iter().all(|arm| !arm.street.is_roundabout)
    }

    /// Gives a chain's arms the controls and crossings that lie near them, and returns the rest.
    fn hand_to_junctions(
        &self,
        index: usize,
        arms: [(usize, usize); 2],
        junctions: &mut [Junction],
    ) -> Vec<(f64, Option<Control>, bool)> {
        let (chain, mut rest) = (&self.chains[index], Vec::<(f64, Option<Control>, bool)>::new());
        for (place, &(s, node)) in chain.nodes.iter().enumerate() {
            let node = &self.sketch.nodes[node];
            let distances = [s - chain.span[0], chain.span[1] - s];
            let is_own = |&end: &usize| {
                let arms = &junctions[arms[end].0].arms;
                // A signal by a driveway is not there for the driveway.
                let counts = |arm: &&Arm| node.control != Some(Control::Signals) || arm.street.class > Class::Service;
                let reach = if node.control.is_some() { CONTROL_REACH } else { CROSSING_REACH };
                distances[end] < if arms.iter().filter(counts).count() > 2 { reach } else { 2.0 * STANDOFF }
            };
            if place == 0 || place + 1 == chain.nodes.len() || (node.control.is_none() && !node.is_crossing) {
                continue;
            }
            if let Some(end) = (0..2).filter(is_own).min_by(|&a, &b| distances[a].total_cmp(&distances[b])) {
                let arm = &mut junctions[arms[end].0].arms[arms[end].1];
                (arm.control, arm.has_crossing) = (arm.control.max(node.control), arm.has_crossing || node.is_crossing);
            } else if let Some(last) = rest.last_mut().filter(|last| s - last.0 < CROSSING_REACH) {
                *last =
                    (if node.is_crossing { s } else { last.0 }, last.1.max(node.control), last.2 || node.is_crossing);
            } else {
                rest.push((s, node.control, node.is_crossing));
            }
        }
        rest
    }

    fn post_between_junctions(&mut self, chain: usize, s: f64, control: Option<Control>, is_crossing: bool) {
        if control == Some(Control::Signals) {
            return self.signal_crossing(chain, s);
        }
        if is_crossing {
            self.add_crossing(chain, s, None);
        }
        for side in [LEFT, RIGHT] {
            let own = &self.chains[chain];
            let (before, is_used) =
                (s - own.flow(side) * if is_crossing { STANDOFF } else { 0.0 }, own.form(s).lanes[side] > 0);
            match control {
                Some(control) if is_used => self.add_line(chain, side, before, rule_of(control)),
                None if is_used => self.add_sign(chain, side, before, SignKind::Crossing),
                _ => {}
            }
        }
    }

    fn post_at_junction(&mut self, junction: &mut Junction, has_signals: bool) {
        let nodes = || junction.hub.nodes.iter().map(|&node| &self.sketch.nodes[node]);
        let own = nodes().filter_map(|node| node.control).max();
        let is_crossed = nodes().any(|node| node.is_crossing);
        let is_round = junction.arms.iter().any(|arm| arm.street.is_roundabout);
        let count = junction.arms.len();
        for (index, arm) in junction.arms.iter_mut().enumerate() {
            let chain = &self.chains[arm.tip.chain];
            let has_sidewalks =
                [LEFT, RIGHT].iter().all(|&side| chain.stretch(arm.s).strip(side, Slot::Sidewalk).is_some());
            let is_wanted =
                (is_crossed || has_signals) && has_sidewalks && !arm.street.is_roundabout && (count > 2 || index == 1);
            arm.has_crossing = (arm.has_crossing || is_wanted) && chain.length() > 2.0 * (STANDOFF + CROSSING_WIDTH);
        }
        if has_signals && self.signal_junction(junction) {
            return;
        }
        let (arms, moves) = (&junction.arms, &junction.moves);
        let major = major_road(arms);
        let is_all_way = own == Some(Control::Stop) && arms.iter().all(|arm| arm.rank() == arms[0].rank());
        let posted = |arm: &Arm| arm.control.filter(|&it| it != Control::Signals);
        // Where a map posts a sign on the greater road, those that have none go first.
        let is_overruled = major.iter().any(|&arm| posted(&arms[arm]).is_some());
        for (index, arm) in arms.iter().enumerate() {
            let gives_way =
                is_all_way || (!major.contains(&index) && (!is_overruled || arm.street.class == Class::Service));
            let is_met =
                || moves.iter().filter(|it| it.arms[0] == index).any(|own| moves.iter().any(|other| own.meets(other)));
            let unposted = own.filter(|&it| it != Control::Signals).unwrap_or(Control::Yield);
            let control = posted(arm).or((gives_way && is_met()).then_some(unposted));
            // At a roundabout one vehicle can wait between the crossing and the ring.
            let is_set_back = is_round && self.chains[arm.tip.chain].length() > 30.0;
            let crossing = if is_set_back { 8.5 } else { 0.5 * CROSSING_WIDTH + 0.4 };
            if arm.has_crossing {
                self.add_crossing(arm.tip.chain, arm.s + arm.tip.sign() * crossing, None);
            }
            if let (Some(control), Some(entry)) = (control, arm.entries.first()) {
                let line = if arm.has_crossing && !is_set_back { crossing + STANDOFF } else { 0.8 };
                self.add_line(arm.tip.chain, entry.side, arm.s + arm.tip.sign() * line, rule_of(control));
            }
        }
    }

    /// A line across all the lanes of one direction, with its sign.
    pub(crate) fn add_line(&mut self, index: usize, side: usize, s: f64, rule: Rule) {
        let chain = &self.chains[index];
        let stretch = chain.stretch(s);
        let lanes = stretch.slots[side].iter().filter(|slot| matches!(slot, Slot::Lane(_) | Slot::Bike));
        let control = |strip| skidpad_road::Control { strip, s: s - stretch.s, rule };
        self.layout.controls.extend(lanes.filter_map(|&slot| stretch.strip(side, slot)).map(control));
        match rule {
            Rule::Stop => self.add_sign(index, side, s, SignKind::Stop),
            Rule::Yield if chain.street(s).class > Class::Service => self.add_sign(index, side, s, SignKind::Yield),
            _ => {}
        }
    }

    pub(crate) fn add_crossing(&mut self, chain: usize, s: f64, signal: Option<SignalId>) {
        self.chains[chain].crossings.push(s);
        let stretch = self.chains[chain].stretch(s);
        let half = 0.5 * CROSSING_WIDTH;
        let s = (s - stretch.s).min(self.layout.roads[stretch.road.0].length() - half).max(half);
        self.layout.crossings.push(Crossing { road: stretch.road, s, width: CROSSING_WIDTH, signal });
    }
}

fn rule_of(control: Control) -> Rule {
    if control == Control::Stop { Rule::Stop } else { Rule::Yield }
}

/// The arms that have the right of way: the greatest, and of those the two that are most nearly one road.
fn major_road(arms: &[Arm]) -> Vec<usize> {
    let pairs = (0..arms.len()).flat_map(|first| (0..first).map(move |second| [first, second]));
    let merit = |pair: &[usize; 2]| {
        let [a, b] = pair.map(|arm| &arms[arm]);
        let is_through =
            (!a.entries.is_empty() && !b.exits.is_empty()) || (!b.entries.is_empty() && !a.exits.is_empty());
        let is_one_name = !a.street.name.is_empty() && a.street.name == b.street.name;
        let lanes = (a.entries.len() + a.exits.len()).min(b.entries.len() + b.exits.len());
        let straightness = -a.pose.direction.dot(b.pose.direction) + 0.2 * f64::from(is_one_name) + 0.1 * lanes as f64;
        (is_through, a.rank().max(b.rank()), a.rank().min(b.rank()), (straightness * 100.0).round() as i32)
    };
    let Some(pair) = pairs.max_by_key(merit) else { return vec![0] };
    // The other half of a divided road goes with them.
    let is_oncoming = |arm: &Arm| {
        let entering = || pair.iter().map(|&it| &arms[it]).filter(|it| !it.entries.is_empty());
        entering().count() == 1
            && entering().all(|it| it.rank() == arm.rank() && it.pose.direction.dot(arm.pose.direction) < -0.85)
    };
    let oncoming =
        (0..arms.len()).find(|arm| !pair.contains(arm) && !arms[*arm].entries.is_empty() && is_oncoming(&arms[*arm]));
    pair.into_iter().chain(oncoming).collect()
}
