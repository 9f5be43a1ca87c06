//! The radios of the agents, of the traffic and of staged cars. All who hear are agents.

mod barriers;
mod path;
mod status;

pub(super) use barriers::Barriers;

use super::{AgentId, ROAD_STEP, Sim};
use glam::DVec3;
use skidpad_control::Hearsay;
use skidpad_radio::{Body, Bsm, Frame, MOST_FRAMES, Receiver, Reception, V2vSpec};
use skidpad_road::{User, UserId, UserKind};
use skidpad_spec::{Error, Random, Result};
use std::collections::VecDeque;
use std::sync::Arc;

/// Each vehicle sends its safety message once in so many road steps, which is at 10 Hz.
const BEAT: u64 = 2;
/// Its temporary id changes this often, s.
const ID_LIFE: f64 = 300.0;
/// So many of the longest payloads fill a road step.
const MOST_PAYLOADS: u32 = 24;
/// Of safety messages, and of payloads, that nobody has taken.
const MOST_KEPT: usize = 4096;
/// Warnings go by those within this range, m.
const OF_INTEREST: f64 = 250.0;

#[derive(Clone)]
pub(super) struct Air {
    spec: Arc<V2vSpec>,
    seed: u64,
    /// In the agents' order.
    stations: Vec<Option<Station>>,
}

#[derive(Clone)]
struct Station {
    name: Arc<str>,
    state: Arc<RadioState>,
    /// These two are for those outside the simulation, and no step depends on them.
    inboxes: [VecDeque<Reception>; 2],
    outbox: VecDeque<Arc<Frame>>,
}

#[derive(Clone)]
pub(super) struct RadioState {
    receiver: Receiver,
    /// All its frames so far, and its payloads since the last road step.
    sent: u64,
    payloads: u32,
}

fn push_within<T>(queue: &mut VecDeque<T>, most: usize, item: T) {
    queue.drain(..queue.len().saturating_sub(most - 1));
    queue.push_back(item);
}

fn has_motor(kind: UserKind) -> bool {
    !matches!(kind, UserKind::Pedestrian | UserKind::Bicyclist)
}

impl Air {
    /// The number of the safety message that is due from the sender with this key, if one is, and its temporary id.
    fn beat(key: u64, time: f64) -> Option<(u64, u32)> {
        let step = (time / ROAD_STEP).round() as u64 + key % BEAT;
        step.is_multiple_of(BEAT).then(|| (step / BEAT, Random::numbered(key, (time / ID_LIFE) as u64).0 as u32))
    }

    /// Offers a frame to every station but its sender's.
    fn carry(&mut self, sim: &Sim, sender: &Arc<str>, source: Option<usize>, frame: &Arc<Frame>) {
        for (index, station) in self.stations.iter_mut().enumerate().filter(|it| Some(it.0) != source) {
            let Some(Station { state, inboxes, .. }) = station else { continue };
            let at = status::antenna(&sim.vehicles[index]);
            let (receiver, path) = (&mut Arc::make_mut(state).receiver, || sim.radio_path(frame.from.into(), at));
            if let Some(reception) = receiver.offer(&self.spec, (sim.time(), at), (sender, frame), path) {
                let inbox = &mut inboxes[usize::from(matches!(frame.body, Body::Bsm(_)))];
                push_within(inbox, MOST_KEPT, reception.clone());
            }
        }
    }

    fn transmit(&mut self, sim: &Sim, index: usize, body: Body) {
        let Some(station) = &mut self.stations[index] else { return };
        let (state, from) = (Arc::make_mut(&mut station.state), status::antenna(&sim.vehicles[index]).into());
        state.sent += 1;
        let frame = Arc::new(Frame { count: state.sent, time: sim.time(), from, power: self.spec.power, body });
        push_within(&mut station.outbox, 2 * MOST_FRAMES, frame.clone());
        let name = station.name.clone();
        self.carry(sim, &name, Some(index), &frame);
    }

    fn step(&mut self, sim: &Sim) {
        let time = sim.time();
        for station in self.stations.iter_mut().flatten() {
            let state = Arc::make_mut(&mut station.state);
            state.receiver.settle(time, ROAD_STEP);
            state.payloads = 0;
        }
        for index in 0..self.stations.len() {
            let station = self.stations[index].as_ref().filter(|_| has_motor(sim.users[index].kind));
            if let Some((number, id)) = station.and_then(|it| Self::beat(Random::of(self.seed, &[&it.name]).0, time)) {
                self.transmit(sim, index, Body::Bsm(Bsm::new(&sim.status_of_agent(AgentId(index)), id, number, time)));
            }
        }
        // A member's look decides, so that all agents of a shared world agree on who has a radio.
        for passerby in sim.passersby(|user| has_motor(user.kind)) {
            let (UserId::Agent(index) | UserId::Traffic(index) | UserId::Prop(index)) = passerby.id;
            let mut luck = Random::numbered(passerby.look.into(), index as u64);
            let has_radio = luck.unit() < self.spec.traffic || !matches!(passerby.id, UserId::Traffic(_));
            if let Some((count, id)) = Self::beat(luck.next_u64(), time).filter(|_| has_radio) {
                let body = Body::Bsm(Bsm::new(&sim.status_of_passerby(&passerby), id, count, time));
                let from = passerby.pose.point(DVec3::Z * (passerby.size.z + status::MAST)).into();
                let frame = Arc::new(Frame { count, time, from, power: self.spec.power, body });
                self.carry(sim, &passerby.name().into(), None, &frame);
            }
        }
    }
}

impl Sim {
    /// Opens the channel. No agent has a radio until it is [fitted](Self::fit_radio).
    pub fn set_v2v(&mut self, spec: Arc<V2vSpec>) {
        self.air = Some(Box::new(Air { spec, seed: self.seed, stations: vec![None; self.agents.len()] }));
    }

    /// None in a run without a `[v2v]` table.
    pub fn v2v(&self) -> Option<&V2vSpec> {
        self.air.as_ref().map(|air| &*air.spec)
    }

    /// It does nothing unless V2V is on.
    pub fn fit_radio(&mut self, id: AgentId) {
        if let Some(air) = self.air.as_mut().filter(|air| air.spec.enabled) {
            let name = self.agents[id.0].name.as_str();
            let state = Arc::new(RadioState { receiver: Receiver::new(air.seed, name), sent: 0, payloads: 0 });
            air.stations[id.0] =
                Some(Station { name: name.into(), state, inboxes: Default::default(), outbox: VecDeque::new() });
        }
    }

    /// After the last agent was added, or the one with this index removed.
    pub(super) fn recount_radios(&mut self, removed: Option<usize>) {
        if let Some(air) = &mut self.air {
            removed.into_iter().for_each(|index| drop(air.stations.remove(index)));
            air.stations.resize(self.agents.len(), None);
        }
    }

    /// None without a radio.
    pub fn receiver(&self, id: AgentId) -> Option<&Receiver> {
        Some(&self.air.as_ref()?.stations[id.0].as_ref()?.state.receiver)
    }

    fn station(&mut self, id: AgentId) -> Result<&mut Station> {
        let (name, air) = (&self.agents[id.0].name, self.air.as_mut().filter(|air| air.spec.enabled));
        let air = air.ok_or_else(|| Error::new("V2V is off in this run; set `v2v.enabled=true`"))?;
        air.stations[id.0].as_mut().ok_or_else(|| Error::new(format!("`{name}` has no radio")))
    }

    fn on_air(&mut self, work: impl FnOnce(&mut Air, &Self)) {
        if let Some(mut air) = self.air.take_if(|air| air.spec.enabled) {
            work(&mut air, self);
            self.air = Some(air);
        }
    }

    /// At every road step.
    #[inline(never)]
    pub(super) fn step_radios(&mut self) {
        self.on_air(Air::step);
    }

    /// Broadcasts a payload of the user's own.
    pub fn send(&mut self, id: AgentId, topic: &str, bytes: &[u8]) -> Result<()> {
        let body = Body::Data { topic: topic.to_owned(), bytes: bytes.to_vec() };
        body.check().map_err(Error::new)?;
        let state = Arc::make_mut(&mut self.station(id)?.state);
        if state.payloads == MOST_PAYLOADS {
            return Err(Error::new(format!("a radio sends {MOST_PAYLOADS} payloads in 50 ms at most; step first")));
        }
        state.payloads += 1;
        self.on_air(|air, sim| air.transmit(sim, id.0, body));
        Ok(())
    }

    /// What has arrived since the last call, in that order. Taking it has no effect on the run.
    pub fn take_received(&mut self, id: AgentId) -> Result<Vec<Reception>> {
        let (now, mut arrived) = (self.time(), Vec::new());
        for inbox in &mut self.station(id)?.inboxes {
            arrived.extend(inbox.iter().filter(|it| it.arrival <= now).cloned());
            inbox.retain(|it| it.arrival > now);
        }
        arrived.sort_by(|a, b| a.arrival.total_cmp(&b.arrival));
        Ok(arrived)
    }

    /// What an agent has sent since the last call, for a shared world. Taking it has no effect on the run.
    pub fn take_frames(&mut self, id: AgentId) -> Vec<Frame> {
        let Some(station) = self.air.as_mut().and_then(|air| air.stations[id.0].as_mut()) else { return Vec::new() };
        station.outbox.drain(..station.outbox.len().min(MOST_FRAMES)).map(Arc::unwrap_or_clone).collect()
    }

    /// Puts frames on the air that an agent of a shared world has sent.
    pub fn hear(&mut self, sender: &str, frames: &[Frame]) {
        self.on_air(|air, sim| {
            let (sender, frames) = (sender.into(), frames.iter().filter(|frame| frame.check().is_ok()));
            frames.for_each(|frame| air.carry(sim, &sender, None, &Arc::new(frame.clone())));
        });
    }

    /// Those around an agent, as their last safety messages say that they are by now.
    pub fn hearsay(&self, id: AgentId) -> Vec<Hearsay> {
        let Some(receiver) = self.receiver(id) else { return Vec::new() };
        let is_near = |it: &&Reception| self.vehicle(id).position().distance(it.frame.from.into()) < OF_INTEREST;
        receiver.neighbors().iter().filter(is_near).filter_map(|it| self.believe(it)).collect()
    }

    /// What an agent's warnings want its driver to stop for, though they may not see it.
    pub fn unseen_dangers(&self, id: AgentId) -> impl Iterator<Item = User> + use<> {
        self.roadways[id.0].ahead.unseen_dangers()
    }

    fn radio_states(&self) -> impl Iterator<Item = &Arc<RadioState>> {
        self.air.iter().flat_map(|air| air.stations.iter().flatten()).map(|station| &station.state)
    }

    pub(super) fn saved_radios(&self) -> Vec<Arc<RadioState>> {
        self.radio_states().cloned().collect()
    }

    pub(super) fn restore_radios(&mut self, saved: &[Arc<RadioState>]) {
        let (now, stations) = (self.time(), self.air.iter_mut().flat_map(|air| air.stations.iter_mut().flatten()));
        for (station, state) in stations.zip(saved) {
            station.state = state.clone();
            station.inboxes.iter_mut().for_each(|inbox| inbox.retain(|it| it.sent <= now));
            station.outbox.clear();
        }
    }

    pub(super) fn radio_numbers(&self) -> impl Iterator<Item = f64> {
        self.radio_states().flat_map(|state| state.receiver.numbers().chain([state.sent as f64]))
    }
}
