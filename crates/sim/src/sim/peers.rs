//! The agents of a shared world that others simulate. Each is carried on from its last state, and is solid.

mod contact;
mod keeper;
mod likeness;
mod peer;
mod traffic;

pub use keeper::TrafficKeeper;
pub use likeness::Likeness;
pub use peer::{FIRST_PEER, Peer};

use super::{AgentId, Sim};
use glam::DVec3;
use skidpad_heartbeat::{Dash, Heard, Passer, State, Stroke};
use skidpad_road::UserId;
use skidpad_world::{Imprint, Rut};
use std::sync::Arc;

/// After it has jumped, an agent is safe from the traffic for this many ticks, in which that makes room.
const SHIELD: u64 = 1000;
/// Of ruts that wait to be given out.
const MOST_STROKES: usize = 4096;

/// A clone is a snapshot. Its times are the hub's ticks, which are steps.
#[derive(Clone)]
pub struct Peers {
    /// The agent that the others see, and how they see it.
    agent: AgentId,
    name: Arc<str>,
    likeness: Arc<Likeness>,
    clock: u64,
    /// How many heartbeats it has taken in.
    pub beats: u64,
    /// By name.
    list: Vec<Peer>,
    /// The places in that list of those that the agent may touch before the next survey, and the tick of that.
    near: Vec<usize>,
    survey_at: u64,
    /// What they do to the agent, N.
    force: DVec3,
    /// The hub's, with its tick.
    traffic: (u64, Arc<[Arc<Passer>]>),
    /// Ticks.
    shield: u64,
}

impl Sim {
    /// By name. There are none but in a shared world.
    pub fn peers(&self) -> &[Peer] {
        self.peers.as_ref().map_or(&[], |peers| &peers.list)
    }

    pub fn peer(&self, id: UserId) -> Option<&Peer> {
        self.peers().iter().find(|peer| peer.id() == id)
    }

    /// All that it knows of a shared world, if it is in one.
    pub fn company(&self) -> Option<&Peers> {
        self.peers.as_deref()
    }

    /// The time that signals go by, s. In a shared world it is the hub's, whatever this run's own may be.
    pub fn road_time(&self) -> f64 {
        self.peers.as_ref().map_or_else(|| self.time(), |peers| peers.clock as f64 / self.rate)
    }

    /// From now on `agent` is in a shared world, under `name`, and has heard of nobody yet.
    pub fn share(&mut self, name: Arc<str>, agent: AgentId) {
        let likeness = Arc::new(Likeness::of(self.vehicle(agent).model().clone()));
        let (clock, beats, list, near, survey_at, force, traffic) = Default::default();
        self.set_company(&Peers {
            agent,
            name,
            likeness,
            clock,
            beats,
            list,
            near,
            survey_at,
            force,
            traffic,
            shield: SHIELD,
        });
    }

    /// Takes the peers back to, or on to, what was once known of them.
    pub fn set_company(&mut self, known: &Peers) {
        self.peers = Some(Box::new(known.clone()));
        self.list_crowd();
        self.survey_crowd();
    }

    /// After the agent has jumped, or its time has stood still.
    pub fn let_peers_pass(&mut self) {
        if let Some(peers) = &mut self.peers {
            peers.list.iter_mut().for_each(|peer| peer.is_passing = true);
            (peers.shield, peers.survey_at) = (SHIELD, 0);
        }
    }

    /// Moves the peers on to the hub's tick `clock`, while this run's own time does not pass.
    pub fn set_peers_clock(&mut self, clock: u64) {
        self.peers.iter_mut().for_each(|peers| peers.set_clock(clock));
    }

    /// Takes in the states and the traffic of a heartbeat. A peer whose kit has no likeness is left out.
    pub fn meet_peers(&mut self, agent: AgentId, heard: &Heard, likeness: impl Fn(u64) -> Option<Arc<Likeness>>) {
        let Some(peers) = &mut self.peers else { return };
        let model = self.vehicles[agent.0].model();
        if !Arc::ptr_eq(model, &peers.likeness.model) {
            peers.likeness = Arc::new(Likeness::of(model.clone()));
        }
        let (tick, is_same) = (if heard.tick == 0 { peers.clock } else { heard.tick }, peers.match_up(heard, likeness));
        let mut list = peers.list.iter_mut().peekable();
        for state in &heard.peers {
            if let Some(peer) = list.next_if(|peer| is_same || peer.name() == state.name) {
                peer.update(state, tick);
            }
        }
        (peers.agent, peers.clock, peers.beats, peers.survey_at) = (agent, tick, peers.beats + 1, 0);
        let has_traffic = heard.traffic.is_some() || heard.tick == 0 && !peers.traffic.1.is_empty();
        if has_traffic {
            peers.traffic = heard.traffic.as_ref().map(|(at, all)| (*at, all[..].into())).unwrap_or_default();
            self.yield_wrecks();
        }
        if has_traffic || !is_same {
            self.list_crowd();
            self.survey_crowd();
        }
    }

    /// The agent as the others are to see it. Its name, kit and the like are left to the caller.
    pub fn state_of(&self, agent: AgentId) -> State {
        let (vehicle, user) = (self.vehicle(agent), &self.users[agent.0]);
        let (flight, model) = (vehicle.flight(), vehicle.model());
        let pushed = self.peers.as_ref().map_or(DVec3::ZERO, |peers| peers.force / model.mass);
        let (limbs, lowest, slip) = likeness::limbs_of(vehicle);
        State {
            name: String::new(),
            tick: 0,
            kit: 0,
            venue: 0,
            jumps: 0,
            is_ghost: false,
            kind: user.kind,
            size: model.size.as_vec3(),
            position: flight.point,
            height: (flight.point.z - lowest) as f32,
            rotation: flight.pose.rotation,
            velocity: flight.velocity,
            spin: flight.spin,
            // Whoever pushes it adds that itself.
            acceleration: (vehicle.motion().acceleration - pushed).as_vec3(),
            dash: Dash { slip: slip as f32, thrown: vehicle.thrown(), ..Dash::default() },
            limbs,
        }
    }

    /// What the agent has pressed into soil since the last call.
    pub fn take_strokes(&mut self) -> Vec<Stroke> {
        std::mem::take(&mut self.strokes)
    }

    /// Another's ruts.
    pub fn press_strokes(&mut self, strokes: &[Stroke]) {
        for &([from, to, across], [depth, packed, reach]) in strokes {
            self.ruts.press(&Imprint { from, to, across, rut: Rut { depth, packed }, reach });
        }
    }

    /// After a step.
    #[inline(never)]
    pub(super) fn step_peers(&mut self) {
        let Some(peers) = &mut self.peers else { return };
        peers.set_clock(peers.clock + 1);
        peers.shield = peers.shield.saturating_sub(1);
        if self.strokes.len() < MOST_STROKES {
            let stroke = |it: &Imprint| ([it.from, it.to, it.across], [it.rut.depth, it.rut.packed, it.reach]);
            self.strokes.extend(self.vehicles[peers.agent.0].imprints().map(stroke));
        }
        if self.is_road_step() && self.world.roads().is_empty() {
            self.find_roads();
        }
    }
}

impl Peers {
    fn set_clock(&mut self, clock: u64) {
        self.clock = clock;
        self.list.iter_mut().for_each(|peer| peer.clock = clock);
    }

    /// Makes the list one of those that were heard. Gives whether it was that already.
    fn match_up(&mut self, heard: &Heard, likeness: impl Fn(u64) -> Option<Arc<Likeness>>) -> bool {
        let is_it = |peer: &Peer, state: &State| peer.state().kit == state.kit && peer.name() == state.name;
        if self.list.len() == heard.peers.len() && self.list.iter().zip(&heard.peers).all(|(a, b)| is_it(a, b)) {
            return true;
        }
        let mut old = std::mem::take(&mut self.list).into_iter().peekable();
        for state in &heard.peers {
            while old.next_if(|peer| peer.name() < state.name.as_str()).is_some() {}
            let new = || Some(Peer::new(state.clone(), likeness(state.kit)?));
            self.list.extend(old.next_if(|peer| is_it(peer, state)).or_else(new));
        }
        self.near.clear();
        false
    }
}
