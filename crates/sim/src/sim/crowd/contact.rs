//! Who hits whom. A blow makes a body of a kinematic user, and from then on the two get equal and opposite forces.

use super::body::{Body, Capsule, Overlap};
use super::{Sim, Wreck};
use crate::AgentId;
use glam::DVec3;
use skidpad_road::{User, UserId, UserKind};
use skidpad_vehicle::Vehicle;

pub const FRICTION: f64 = 0.4;
/// A blow is remembered for this long, s.
const MEMORY: f64 = 0.1;
/// Slower than this toward someone, m/s, nobody runs into them.
const NUDGE: f64 = 0.3;
/// A person on foot who meets a vehicle faster than this, m/s, has run into it.
const RUN: f64 = 3.0;
/// People who brush past each other push no harder, N.
pub const JOSTLE: f64 = 300.0;
/// Beyond so many wrecks, only an agent makes more.
const MOST_WRECKS: usize = 24;

/// An agent and another road user have hit each other.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub(super) agent: usize,
    pub user: UserId,
    pub kind: UserKind,
    /// How fast the agent and the other were each moving into the contact, m/s.
    pub speeds: [f64; 2],
    /// The other was on its way across the agent's path.
    pub was_crossing: bool,
    /// How many this agent has hit so far.
    count: u32,
    /// s.
    time: f64,
}

impl Blow {
    pub(super) fn forget(&mut self) {
        self.time = f64::NEG_INFINITY;
    }
}

fn overlap(vehicle: &Vehicle, wreck: &Wreck) -> Option<Overlap> {
    let solid = wreck.solid();
    let is_near = solid.touch(vehicle.position()).distance < vehicle.model().reach;
    is_near.then(|| Overlap::of(vehicle.capsules().chain(panels(vehicle, wreck)), &solid))?
}

/// A hull is a cage, which a person could fall into. These are rungs between each of its capsules and its twin.
fn panels(vehicle: &Vehicle, wreck: &Wreck) -> impl Iterator<Item = Capsule> {
    let (pose, hull) = (vehicle.flight().pose, || vehicle.model().hull());
    let pairs = hull().zip(hull().skip(1)).filter(|(left, right)| left.0.with_y(-left.0.y) == right.0);
    pairs.filter(|_| !wreck.has_four_wheels()).flat_map(move |((from, to, radius), twin)| {
        let gaps = (from.distance(to) / radius.max(0.25)).ceil();
        (1..gaps as u32)
            .map(move |rung| f64::from(rung) / gaps)
            .map(move |share| (pose.point(from.lerp(to, share)), pose.point(twin.0.lerp(twin.1, share)), radius))
    })
}

fn overlap_of_wrecks(first: &Wreck, second: &Wreck) -> Option<Overlap> {
    let is_near = first.body.center.distance(second.body.center) < first.reach() + second.reach();
    is_near.then(|| Overlap::of(first.capsules(), &second.solid()))?
}

/// As [`Blow::speeds`], for the one with the capsules and the one with the solid.
pub fn speeds(first: &Body, second: &Body, Overlap { point, normal, .. }: Overlap) -> [f64; 2] {
    [-first.velocity_at(point).dot(normal), second.velocity_at(point).dot(normal)]
}

/// Whether a touch is more than that, by whether the agent and the other are on foot.
pub fn is_blow(on_foot: (bool, bool), speeds: [f64; 2]) -> bool {
    match on_foot {
        (true, true) => false,
        (true, false) => speeds[1] > NUDGE || speeds[0] > RUN,
        (false, true) => speeds[0] > NUDGE,
        (false, false) => true,
    }
}

impl Sim {
    /// What the agent has hit, or been hit by, within the last tenth of a second.
    pub fn blow(&self, id: AgentId) -> Option<&Blow> {
        self.crowd.blows.iter().find(|blow| blow.agent == id.0 && self.time() - blow.time < MEMORY)
    }

    /// How many road users it has hit, or been hit by.
    pub fn hits(&self, id: AgentId) -> u32 {
        self.crowd.blows.iter().find(|blow| blow.agent == id.0).map_or(0, |blow| blow.count)
    }

    /// Before the vehicles step. What it adds to their shoves is taken away as [`Self::meet`]'s is.
    #[inline(never)]
    pub(in crate::sim) fn meet_crowd(&mut self, dt: f64) {
        for index in 0..self.crowd.near.len() {
            let Some(mut wreck) = self.kinematic(self.crowd.near[index]).map(Wreck::of) else { continue };
            if self.is_struck_by_an_agent(&wreck) || self.is_struck_by_a_wreck(&wreck) {
                wreck.upset();
                self.crowd.take_out(wreck.member.user.id);
                self.crowd.wrecks.push(wreck);
                self.list_crowd();
                self.survey_crowd();
                return self.meet_crowd(dt);
            }
        }
        for index in 0..self.crowd.wrecks.len() {
            for agent in 0..self.vehicles.len() {
                let (vehicle, wreck) = (&self.vehicles[agent], &mut self.crowd.wrecks[index]);
                let Some(overlap) = overlap(vehicle, wreck) else { continue };
                let force = Body::of(vehicle).force_from(Some(&wreck.body), overlap, FRICTION);
                wreck.push(overlap.point, -force, dt);
                self.shove(agent, overlap.point, force);
            }
            let (earlier, later) = self.crowd.wrecks.split_at_mut(index);
            for first in earlier {
                let second = &mut later[0];
                let is_stirring = first.body.velocity != DVec3::ZERO || second.body.velocity != DVec3::ZERO;
                let Some(overlap) = is_stirring.then(|| overlap_of_wrecks(first, second)).flatten() else { continue };
                let impulse = first.body.force_from(Some(&second.body), overlap, FRICTION) * dt;
                // Two that rest against each other must not keep each other awake.
                for (wreck, impulse) in [(first, impulse), (second, -impulse)] {
                    match wreck.is_awake() {
                        true => wreck.body.strike(overlap.point, impulse),
                        false if impulse.length() > wreck.body.mass * self.gravity.length() * dt => {
                            wreck.push(overlap.point, impulse / dt, dt);
                        }
                        false => {}
                    }
                }
            }
        }
        let mut nearby = skidpad_world::Nearby::default();
        self.crowd.wrecks.iter_mut().for_each(|wreck| wreck.step(&self.world, self.gravity, &mut nearby, dt));
    }

    /// A touch that is no blow only holds the agent off.
    fn is_struck_by_an_agent(&mut self, other: &Wreck) -> bool {
        let user = &other.member.user;
        for agent in 0..self.vehicles.len() {
            let vehicle = &self.vehicles[agent];
            let Some(overlap) = overlap(vehicle, other) else { continue };
            let (own, is_on_foot) = (Body::of(vehicle), vehicle.model().is_on_foot());
            let speeds = speeds(&own, &other.body, overlap);
            if is_blow((is_on_foot, user.kind == UserKind::Pedestrian), speeds) {
                self.note_blow(agent, user, speeds);
                return true;
            }
            let force = own.force_from(Some(&other.body), overlap, 0.0);
            let most = if user.kind == UserKind::Pedestrian { JOSTLE } else { f64::INFINITY };
            self.shove(agent, own.center, force.with_z(0.0).clamp_length_max(most));
        }
        false
    }

    pub(in crate::sim) fn note_blow(&mut self, agent: usize, user: &User, speeds: [f64; 2]) {
        let heading = (self.vehicles[agent].rotation() * DVec3::X).truncate();
        let was_crossing = user.speed > NUDGE && heading.dot(user.direction).abs() < 0.8;
        let (count, time) = (self.hits(AgentId(agent)) + 1, self.time());
        self.crowd.blows.retain(|blow| blow.agent != agent);
        self.crowd.blows.push(Blow { agent, user: user.id, kind: user.kind, speeds, was_crossing, count, time });
    }

    fn is_struck_by_a_wreck(&self, other: &Wreck) -> bool {
        let strikes = |wreck: &Wreck| {
            let overlap = wreck.is_awake().then(|| overlap_of_wrecks(wreck, other)).flatten();
            overlap.is_some_and(|overlap| speeds(&wreck.body, &other.body, overlap)[0] > NUDGE)
        };
        self.crowd.wrecks.len() < MOST_WRECKS && self.crowd.wrecks.iter().any(strikes)
    }

    pub(in crate::sim) fn shove(&mut self, agent: usize, point: DVec3, force: DVec3) {
        let vehicle = &mut self.vehicles[agent];
        let [held, torque] = vehicle.shoved();
        self.met.push((agent, [held, torque]));
        vehicle.shove(held + force, torque + (point - vehicle.position()).cross(force));
    }
}
