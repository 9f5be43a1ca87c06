//! Turns come in, and at each marker every client's neighborhood goes out.

use super::{Client, Event, Hub, LineId, Output, Phase, SLOW};
use crate::message::{Down, TRAFFIC_RANGE};
use crate::state::is_near;
use crate::wire::{encode, plain};
use crate::{Kit, Pace, Passer, Rules, State, Turn};
use glam::DVec2;
use skidpad_radio::Frame;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A client that has been silent for this long is sent nothing that would pile up on the way to it, s.
const WINDOW: f64 = 1.5;
/// Of senders' frames, waiting for one client's next beat.
const MOST_WAITING: usize = 4096;

/// An agent's line, state and kit.
type Body<'a> = (LineId, &'a Arc<State>, &'a Arc<Kit>);

impl Hub {
    pub(super) fn take_report(
        &mut self,
        line: LineId,
        mut tick: u64,
        is_behind: bool,
        turns: Vec<Turn>,
        now: f64,
    ) -> Result<(), String> {
        let mut names = BTreeSet::new();
        for turn @ Turn { state, kit, .. } in &turns {
            let agent = self.agents.get(&state.name).filter(|it| it.line == line && names.insert(state.name.as_str()));
            let agent = agent.ok_or_else(|| format!("`{}` is not this client's agent", plain(&state.name, 60)))?;
            turn.check()?;
            if kit.as_ref().or(agent.body.as_ref().map(|(_, kit)| kit)).is_none_or(|kit| kit.id != state.kit) {
                return Err(format!("`{}` came without its vehicle", state.name));
            }
        }
        let Rules { pace, heartbeat, .. } = *self.rules();
        let Some(client) = self.clients.get_mut(&line) else { return Ok(()) };
        match client.phase {
            // A watcher's sign of life may cross with its own entry.
            Phase::Entered | Phase::Placed if turns.is_empty() => return Ok(()),
            Phase::Entered => return Err("a client must wait until its agents are placed".to_owned()),
            Phase::Placed => tick = self.tick,
            Phase::Running if pace == Pace::Lockstep && (tick != self.tick || client.reported == tick) => {
                return Err(format!("a report is for {tick} ms, where one for {} ms is due, once", self.tick));
            }
            _ => tick = tick.min(self.tick + u64::from(heartbeat)),
        }
        client.phase = if turns.is_empty() { Phase::Watching } else { Phase::Running };
        (client.reported, client.owes_since) = (tick, now);
        let is_late = is_behind || 1e-3 * self.tick.saturating_sub(tick) as f64 > SLOW.0;
        if is_late && !turns.is_empty() {
            self.set_late(line, Some(now));
        }

        let gone = self.agents.iter().filter(|(name, agent)| agent.line == line && !names.contains(name.as_str()));
        let who = Vec::from_iter(gone.map(|(name, _)| name.clone()));
        if !who.is_empty() {
            who.iter().for_each(|name| _ = self.agents.remove(name));
            self.outputs.push(Output::Event(Event::Left { who }));
            self.is_roster_stale = true;
        }
        for Turn { state, kit, frames, things, wrecks } in turns {
            let Some(agent) = self.agents.get_mut(&state.name) else { continue };
            self.is_roster_stale |= kit.is_some();
            let kit = kit.or(agent.body.take().map(|(_, kit)| kit));
            agent.body = kit.map(|kit| (Arc::new(State { tick, ..state }), kit));
            agent.frames.extend(frames);
            agent.things.extend(things);
            let since =
                |wreck: &Passer| agent.wrecks.iter().find(|it| it.1.index == wreck.index).map_or(tick, |it| it.0);
            agent.wrecks = wrecks.into_iter().map(|wreck| (since(&wreck), wreck)).collect();
        }
        Ok(())
    }

    pub(super) fn pass_marker(&mut self, now: f64) {
        let mut frames: Vec<(Arc<State>, Arc<[Frame]>)> = Vec::new();
        for (name, agent) in &mut self.agents {
            agent.things.drain(..).for_each(|thing| self.ledger.write(name, thing));
            if let Some((state, _)) = agent.body.as_ref().filter(|_| !agent.frames.is_empty()) {
                let sent: Arc<[Frame]> = std::mem::take(&mut agent.frames).into();
                self.outputs.push(Output::Frames(name.clone(), sent.clone()));
                frames.push((state.clone(), sent));
            }
        }
        self.move_traffic();

        let (Rules { pace, heartbeat, range, .. }, tick) = (*self.rules(), self.tick);
        let bodies = self.agents.values().filter_map(|it| it.body.as_ref().map(|(state, kit)| (it.line, state, kit)));
        let bodies = Vec::from_iter(bodies);
        for (&line, client) in &mut self.clients {
            if !matches!(client.phase, Phase::Running | Phase::Watching) {
                continue;
            }
            let is_center = |(own, state, _): &&Body| *own == line || client.watched.as_ref() == Some(&state.name);
            let places = Vec::from_iter(bodies.iter().filter(is_center).map(|(_, it, _)| it.position.truncate()));
            let near = frames.iter().filter(|(state, _)| is_near(state.position, &places, range));
            let waiting = &mut client.beat.frames;
            waiting.extend(near.map(|(state, frames)| (state.name.clone(), frames.clone())));
            waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
            if !client.wants_a_beat(pace, tick, now) {
                continue;
            }
            client.gather(line, &bodies, &places, range);
            let mut beat = std::mem::take(&mut client.beat);
            (beat.tick, beat.forgotten) = (tick, self.ledger.forgotten);
            beat.entries = self.ledger.news(&mut client.bookmarks, &places, range);
            let moved = self.traffic.as_ref().filter(|(at, _)| client.traffic.replace(*at) != Some(*at));
            let is_seen = |it: &&Arc<Passer>| is_near(it.position, &places, range.min(TRAFFIC_RANGE));
            beat.traffic = moved.map(|(at, all)| (*at, all.iter().filter(is_seen).cloned().collect()));
            (client.last_beat, client.told_at) = (Some((tick, now)), now);
            if pace == Pace::Lockstep && client.phase == Phase::Running {
                client.owes_since = now;
            }
            self.outputs.push(Output::Send(line, encode(&Down::Beat(beat))));
        }
        self.tick += u64::from(heartbeat);
    }

    fn move_traffic(&mut self) {
        let Some(keeper) = &mut self.keeper else { return };
        // The last to hit one owns it, and among equals the first by name.
        let mut wrecks: BTreeMap<u32, &(u64, Passer)> = BTreeMap::new();
        for claim in self.agents.values().flat_map(|agent| &agent.wrecks) {
            let held = wrecks.entry(claim.1.index).or_insert(claim);
            *held = if claim.0 > held.0 { claim } else { *held };
        }
        let wrecks = Vec::from_iter(wrecks.into_values().map(|(_, wreck)| wreck));
        let states = self.agents.values().filter_map(|agent| Some(&*agent.body.as_ref()?.0));
        let states = Vec::from_iter(states.filter(|state| state.venue == 0));
        if let Some(mut all) = keeper.advance(self.tick, &states, &wrecks) {
            all.extend(wrecks.into_iter().cloned());
            all.sort_by_key(|passer| passer.index);
            self.traffic = Some((self.tick, all.into_iter().map(Arc::new).collect()));
        }
    }
}

impl Client {
    fn wants_a_beat(&self, pace: Pace, tick: u64, now: f64) -> bool {
        let (period, is_listening) = (self.hello.period, now - self.owes_since < WINDOW);
        match (pace, self.phase) {
            (Pace::Lockstep, Phase::Running) => true,
            (Pace::Lockstep, _) => {
                is_listening && self.last_beat.is_none_or(|(_, at)| now - at >= 1e-3 * f64::from(period))
            }
            (Pace::RealTime, _) => is_listening && self.last_beat.is_none_or(|(at, _)| tick >= at + u64::from(period)),
        }
    }

    /// Adds other clients' agents that are near any of `places` to its beat.
    fn gather(&mut self, line: LineId, bodies: &[Body], places: &[DVec2], range: f64) {
        let known = std::mem::take(&mut self.kits);
        for &(_, state, kit) in bodies.iter().filter(|(own, it, _)| *own != line && is_near(it.position, places, range))
        {
            self.beat.states.push(state.clone());
            if !self.kits.contains(&kit.id) {
                self.kits.push(kit.id);
                self.beat.kits.extend((!known.contains(&kit.id)).then(|| kit.clone()));
            }
        }
    }
}
