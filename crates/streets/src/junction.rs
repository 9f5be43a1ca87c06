//! What fills the gap between the ends of chains: lanes, paving, and sidewalks around the corners.

mod outline;

use crate::chain::{Chain, Tip};
use crate::course::{Course, Pose, steps};
use crate::form::{CURB, Form, LEFT, RIGHT, SIGNS, Slot};
use crate::moves::{Move, moves};
use crate::pave::is_painted;
use crate::profile::Plane;
use crate::spline::hermite;
use crate::trim::{Hub, turns_round};
use crate::{Control, Site, Street, Structure};
use skidpad_road::{
    Class, End, Join, JunctionId, Line, Mark, Road, RoadId, Section, Side, Strip, StripId, StripKind, toward,
};

/// Where a lane meets a junction.
#[derive(Clone, Copy)]
pub struct Port {
    /// The chain's side.
    pub side: usize,
    pub slot: Slot,
    /// Among its arm's entries or exits.
    pub index: usize,
    /// Its middle, facing as its traffic does.
    pub pose: Pose,
    pub width: f64,
}

pub struct Arm<'a> {
    pub tip: Tip,
    /// Of its mouth, on the chain.
    pub s: f64,
    /// Facing away from the junction.
    pub pose: Pose,
    pub street: &'a Street,
    pub form: Form,
    /// The lanes into the junction and out of it, from the middle of the road outward.
    pub entries: Vec<Port>,
    pub exits: Vec<Port>,
    /// The bicycle lanes in and out.
    pub bikes: [Option<Port>; 2],
    /// The edges of its paving, left and right as seen from the junction, facing away.
    pub edges: [Pose; 2],
    pub control: Option<Control>,
    pub has_crossing: bool,
    /// Its traffic comes straight from another junction's signal, with no room to wait at a second.
    pub is_let_in: bool,
}

pub struct Junction<'a> {
    pub hub: Hub,
    /// Counterclockwise.
    pub arms: Vec<Arm<'a>>,
    pub moves: Vec<Move>,
    /// From each arm's left edge to the next arm's right edge, where there is a smooth way.
    pub curbs: Vec<Option<Course>>,
}

impl<'a> Arm<'a> {
    fn new(chain: &Chain<'a>, tip: Tip) -> Self {
        let s = chain.span[tip.end];
        let (form, center, cos) = (chain.form(s), chain.course.at(s), libm::cos(chain.bank.at(s)));
        let port = |side: usize, slot: Slot, index: usize| {
            let pose = center.beside(form.middle(side, slot) * cos);
            let pose = if side == chain.forward { pose } else { pose.reversed() };
            Port { side, slot, index, pose, width: form.width(side, slot) }
        };
        let sides = [1 - tip.side(chain.forward), tip.side(chain.forward)];
        let [entries, exits] =
            sides.map(|side| (0..form.lanes[side]).map(|lane| port(side, Slot::Lane(lane), lane.into())).collect());
        let bikes = sides.map(|side| (form.bike[side] > 1.0).then(|| port(side, Slot::Bike, usize::MAX)));
        let pose = chain.leaving(tip.end, s);
        let edges = [LEFT, RIGHT].map(|side| pose.beside(SIGNS[side] * form.reach(tip.side(side)) * cos));
        let street = chain.street(s + 1e-3 * tip.sign());
        Self {
            tip,
            s,
            pose,
            street,
            form,
            entries,
            exits,
            bikes,
            edges,
            control: None,
            has_crossing: false,
            is_let_in: false,
        }
    }

    /// The higher has the right of way.
    pub fn rank(&self) -> (bool, bool, Class) {
        (self.street.is_roundabout, !self.street.is_ramp && self.street.class > Class::Service, self.street.class)
    }
}

impl<'a> Site<'a> {
    pub(crate) fn plan_junction(&mut self, hub: Hub) -> Junction<'a> {
        let arms = Vec::from_iter(hub.tips.iter().map(|&tip| Arm::new(&self.chains[tip.chain], tip)));
        let (moves, curbs) = if let [arm] = &arms[..] {
            self.turning_place(arm, &hub.plane).map_or_else(Default::default, |(moves, curb)| (moves, vec![Some(curb)]))
        } else {
            let node = |arm: usize| self.chains[arms[arm].tip.chain].node(arms[arm].tip.end);
            let reached = Vec::from_iter((0..arms.len()).map(|arm| reached(&hub.passages, node(arm))));
            let moves = moves(&arms, self.layout.side, &|from, to| reached[from].contains(&node(to)));
            let curbs = outline::curbs(&arms, &moves);
            (moves, curbs)
        };
        for Move { course, ports, .. } in &moves {
            let step = (0.3 / course.sharpest().max(1e-9)).sqrt().clamp(1.5, 12.0);
            let points = Vec::from_iter(steps(0.0, course.length, step).map(|s| hub.plane.lift(course.at(s).position)));
            let width = ports[0].width.min(ports[1].width).min(3.0);
            points.windows(2).for_each(|pair| self.paving.add([pair[0], pair[1]], width, None));
        }
        Junction { hub, arms, moves, curbs }
    }

    /// The lanes of a turning circle and its curb, if a dead end has room for one.
    fn turning_place(&self, arm: &Arm, plane: &Plane) -> Option<(Vec<Move>, Course)> {
        turns_round(self.sketch, &self.chains[arm.tip.chain], arm.tip.end).then_some(())?;
        let swing = if arm.street.is_open() { 8.0 } else { 5.2 };
        let half = |from: Pose, to: Pose| -0.5 * from.local(to.position).y;
        let [from, to] = [arm.edges[LEFT].reversed(), arm.edges[RIGHT]];
        let reach = half(from, to).abs();
        let depth = ((swing + 0.8) * (swing + 12.0 + 2.0 * reach)).sqrt();
        let center = from.position.midpoint(to.position) + from.direction * depth;
        let rim = |turn: f64| plane.lift(center + toward(turn) * (reach + swing));
        let is_own =
            |owner: Option<(usize, f64)>| owner.is_some_and(|it| it.0 == arm.tip.chain && (it.1 - arm.s).abs() < 15.0);
        let is_taken = |p: glam::DVec3| {
            self.paving.near(p.truncate(), 1.0).any(|it| !is_own(it.owner) && (it.height - p.z).abs() < 5.0)
        };
        if steps(0.0, std::f64::consts::TAU, 0.3).map(rim).any(is_taken) {
            return None;
        }
        let lanes = (0..arm.entries.len().max(arm.exits.len()))
            .map(|lane| [&arm.entries, &arm.exits].map(|it| it[lane.min(it.len() - 1)]));
        let turn = |ports: [Port; 2]| {
            Move::new([0; 2], ports, Course::teardrop(ports[0].pose, half(ports[0].pose, ports[1].pose), swing, depth))
        };
        let moves = lanes.chain(arm.bikes[0].zip(arm.bikes[1]).map(Into::into)).map(turn).collect();
        Some((moves, Course::teardrop(from, half(from, to), swing + 0.8, depth)))
    }

    pub(crate) fn pave_junction(&mut self, junction: &Junction) -> Result<(), String> {
        let Junction { hub, arms, moves, curbs } = junction;
        if curbs.is_empty() {
            return Ok(());
        }
        let major = arms.iter().max_by_key(|arm| arm.rank()).unwrap_or(&arms[0]);
        let outline = outline::around(arms, curbs).into_iter().map(|p| hub.plane.lift(p)).collect();
        self.layout
            .junctions
            .push(skidpad_road::Junction { label: format!("a junction of {}", major.street.label), outline });

        for it in moves {
            let ([from, to], ports) = (it.arms.map(|arm| &arms[arm]), it.ports);
            let widths = |share: f64| {
                hermite(&[[0.0, share * ports[0].width, 0.0], [it.course.length, share * ports[1].width, 0.0]])
            };
            let mut road = self.connector(
                junction,
                &it.course,
                [from, to],
                Strip { width: widths(1.0), ..Strip::new(ports[0].slot.kind(), 0.0, true) },
            )?;
            road.offset = widths(0.5);
            // The greater road's lines go on through, where nothing turns across them.
            let is_through = from.rank() == major.rank() && to.rank() == major.rank() && it.is_straight();
            let is_plain =
                arms.len() == 2 || arms.iter().all(|arm| arm.street.class == Class::Motorway || arm.street.is_ramp);
            if is_through
                && (is_plain || major.street.is_open())
                && is_painted(from.street)
                && ports[0].slot != Slot::Bike
            {
                self.paint(&mut road.sections[0], it, [from, to], moves);
            }
            self.add(road, [(from, ports[0].side, ports[0].slot), (to, ports[1].side, ports[1].slot)]);
        }

        for (index, curb) in curbs.iter().enumerate() {
            let ends = [(&arms[index], LEFT), (&arms[(index + 1) % arms.len()], RIGHT)];
            let ends = ends.map(|(arm, side)| (arm, arm.tip.side(side), Slot::Sidewalk));
            let widths = ends.map(|(arm, side, slot)| self.strip(arm, side, slot).map(|_| arm.form.sidewalk[side]));
            let (Some(curb), Some(either)) = (curb, widths[0].or(widths[1])) else { continue };
            // It lies to the curb's right, and must not fold over in a tight corner.
            let widest = 0.95 / curb.bends()[RIGHT].max(1e-9);
            let widths = widths.map(|width| width.unwrap_or(either).min(widest));
            let width = hermite(&[[0.0, widths[0], 0.0], [curb.length, widths[1], 0.0]]);
            let edge = |s: f64, out: f64| hub.plane.lift(curb.at(s).beside(-out).position);
            if widest > 1.5
                && !steps(0.0, curb.length, 1.0).any(|s| self.paving.cuts(edge(s, 0.1), edge(s, width.at(s))))
            {
                let strip = Strip {
                    width,
                    height: [CURB; 2],
                    ..Strip::new(StripKind::Sidewalk, 0.0, self.layout.side == Side::Right)
                };
                let road = self.connector(junction, curb, ends.map(|end| end.0), strip)?;
                self.add(road, ends);
            }
        }
        Ok(())
    }

    /// Lines along a lane that goes straight through.
    fn paint(&self, section: &mut Section, own: &Move, arms: [&Arm; 2], moves: &[Move]) {
        let lanes = own.ports.map(|port| port.index);
        let others = || moves.iter().filter(|it| !std::ptr::eq(*it, own));
        // Of two lanes that merge or part, the outer one has no line on the inside, and the inner one none outside.
        if lanes[0] != lanes[1]
            && others().any(|it| {
                it.arms == own.arms && it.ports[0].index == it.ports[1].index && lanes.contains(&it.ports[0].index)
            })
        {
            return;
        }
        let line = |is_crossed: bool| Mark::single(0.0, if is_crossed { Line::Broken } else { Line::Solid });
        let is_undivided = arms[0].form.is_two_way() && arms[0].form.median == 0.0;
        // The two directions share a center line, which one of them paints.
        let inner = (lanes == [0; 2] && (!is_undivided || own.arms[0] < own.arms[1])).then(|| {
            let is_crossed = is_undivided && others().any(|it| it.crosses_over(self.layout.side));
            Mark { is_yellow: self.sketch.has_yellow_lines, ..line(is_crossed) }
        });
        let is_last = lanes[0] + 1 == arms[0].entries.len() && lanes[1] + 1 == arms[1].exits.len();
        let is_shared =
            others().any(|it| (0..2).any(|end| it.arms[end] == own.arms[end] && it.ports[end].index == lanes[end]));
        let outer = (!is_last || arms[0].street.is_open()).then(|| line(!is_last || is_shared));
        let [left, right] = if self.layout.side == Side::Right { [inner, outer] } else { [outer, inner] };
        (section.marks, section.right[0].marks) = (left.into_iter().collect(), right.into_iter().collect());
    }

    /// A road in the junction's plane, with one strip to the right of its course.
    fn connector(&self, junction: &Junction, course: &Course, arms: [&Arm; 2], strip: Strip) -> Result<Road, String> {
        let (plane, [from, to]) = (junction.hub.plane, arms.map(|arm| arm.street));
        let label = format!("the junction from {} to {}", from.label, to.label);
        let plan = course.plan(0.0, course.length).map_err(|why| format!("{label}: {why}"))?;
        let mut road = Road::new(label, plan, vec![Section { right: vec![strip], ..Section::default() }]);
        let (mut heights, mut banks) = (Vec::new(), Vec::new());
        for s in steps(0.0, course.length, (0.2 / course.sharpest().max(1e-9)).clamp(0.5, 10.0)) {
            let pose = course.at(s);
            let [along, across] = [pose.direction, pose.direction.perp()].map(|it| plane.gradient.dot(it));
            heights.push([s, plane.lift(pose.position).z, along]);
            banks.push([s, libm::atan(across), -along * course.curvature(s) / (1.0 + across * across)]);
        }
        (road.elevation, road.superelevation) = (hermite(&heights), hermite(&banks));
        (road.name, road.class) = (to.name.clone(), from.class.min(to.class));
        road.surface =
            from.surface.clone().filter(|_| junction.arms.iter().all(|arm| arm.street.surface == from.surface));
        road.junction = Some(JunctionId(self.layout.junctions.len() - 1));
        let whole = 0.0..road.length();
        match from.structure {
            _ if junction.arms.iter().any(|arm| arm.street.structure != from.structure) => {}
            Structure::Ground => {}
            Structure::Bridge => road.bridges.push(whole),
            Structure::Tunnel => road.tunnels.push(whole),
        }
        Ok(road)
    }

    fn strip(&self, arm: &Arm, side: usize, slot: Slot) -> Option<StripId> {
        self.chains[arm.tip.chain].stretch(arm.s).strip(side, slot)
    }

    /// Joins a connector to the strips that it comes from and leads to.
    fn add(&mut self, road: Road, ends: [(&Arm, usize, Slot); 2]) {
        let own = StripId { road: RoadId(self.layout.roads.len()), section: 0, number: -1 };
        self.layout.roads.push(road);
        for ((arm, side, slot), end) in ends.into_iter().zip([End::Start, End::Finish]) {
            let join = |strip| Join([(own, end), (strip, [End::Start, End::Finish][arm.tip.end])]);
            self.layout.joins.extend(self.strip(arm, side, slot).map(join));
        }
    }
}

/// The nodes that one-way passages lead to from `start`.
fn reached(passages: &[[usize; 2]], start: usize) -> Vec<usize> {
    let mut reached = vec![start];
    while let Some(next) = passages.iter().find(|[from, to]| reached.contains(from) && !reached.contains(to)) {
        reached.push(next[1]);
    }
    reached
}
