//! Coming, being placed, and going.

use super::{Agent, Client, Event, Hub, LineId, Output, Phase};
use crate::message::Down;
use crate::wire::{encode, plain};
use crate::{Entrant, Hello, Listing, RELEASE, Status, Welcome, check_name};
use skidpad_road::UserKind;
use std::collections::BTreeSet;

const MOST_CLIENTS: usize = 500;
const MOST_AGENTS: usize = 1000;
/// So many who were dropped stay on the roster, and keep their slots.
const MOST_DROPPED: usize = 100;
/// Ticks.
const LONGEST_PERIOD: u32 = 1000;

impl Hub {
    pub(super) fn greet(&mut self, line: LineId, release: &str, hello: Hello, now: f64) -> Result<(), String> {
        if release != RELEASE {
            let release = plain(release, 20);
            return Err(format!("the client is Skidpad {release} and the hub {RELEASE}; use the same release"));
        }
        if let Some((&old, _)) = self.clients.iter().find(|(_, client)| client.hello.key == hello.key) {
            if old == line {
                return Err("a client must say hello only once".to_owned());
            }
            self.disconnect(old);
        }
        if self.clients.contains_key(&line) || self.clients.len() == MOST_CLIENTS {
            return Err(format!("a hub takes {MOST_CLIENTS} clients, each on a line of its own"));
        }
        let Welcome { rules, setup, files } = &self.welcome;
        let files = if hello.wants_files { files.clone() } else { Vec::new() };
        let welcome = encode(&Down::Welcome(Welcome { rules: *rules, setup: setup.clone(), files }));
        self.outputs.extend([Output::Send(line, welcome), Output::Send(line, encode(&Down::Roster(self.roster())))]);
        let hello = Hello { label: plain(&hello.label, 40), period: hello.period.min(LONGEST_PERIOD), ..hello };
        self.clients.insert(line, Client { hello, owes_since: now, told_at: now, ..Client::default() });
        Ok(())
    }

    pub(super) fn enter(&mut self, line: LineId, entrants: Vec<Entrant>) -> Result<(), String> {
        let client = self.clients.get_mut(&line).filter(|it| matches!(it.phase, Phase::Loading | Phase::Watching));
        let client = client.filter(|_| !entrants.is_empty()).ok_or("a client enters once, with all of its agents")?;
        if self.agents.len() + entrants.len() > MOST_AGENTS {
            return Err(format!("a hub takes {MOST_AGENTS} agents"));
        }
        let mut names = BTreeSet::new();
        for Entrant { name, .. } in &entrants {
            check_name(name)?;
            if self.agents.contains_key(name) || !names.insert(name.clone()) {
                return Err(format!("there is an agent named `{name}` already; choose another name"));
            }
        }
        client.phase = Phase::Entered;
        let agent = |it: Entrant| (it.name, Agent { line, is_drivable: it.is_drivable, ..Agent::default() });
        self.agents.extend(entrants.into_iter().map(agent));
        let count = self.dropped.len();
        self.dropped.retain(|listing| !names.contains(&listing.name));
        let who = Vec::from_iter(names);
        let event = if self.dropped.len() < count { Event::Rejoined { who } } else { Event::Joined { who } };
        self.outputs.push(Output::Event(event));
        Ok(())
    }

    /// Begins once enough have come. Those who are placed together get their slots in the order of their names.
    pub(super) fn place(&mut self, now: f64) {
        if self.began_at.is_none() {
            if self.agents.len() < self.rules().agents as usize {
                return;
            }
            self.began_at = Some(now);
            self.outputs.push(Output::Event(Event::Began));
        }
        if self.clients.values().all(|client| client.phase != Phase::Entered) {
            return;
        }
        self.slots.retain(|name, _| self.agents.contains_key(name) || self.dropped.iter().any(|it| it.name == *name));
        let taken = BTreeSet::from_iter(self.slots.values().copied());
        let mut free = (0..).filter(|slot| !taken.contains(slot));
        for name in self.agents.keys() {
            self.slots.entry(name.clone()).or_insert_with(|| free.next().unwrap_or_default());
        }
        for (&line, client) in self.clients.iter_mut().filter(|(_, client)| client.phase == Phase::Entered) {
            let own = self.agents.iter().filter(|(_, agent)| agent.line == line);
            let slots = own.map(|(name, _)| (name.clone(), self.slots[name])).collect();
            (client.phase, client.owes_since) = (Phase::Placed, now);
            self.outputs.push(Output::Send(line, encode(&Down::Placed(self.tick, slots))));
        }
    }

    pub(super) fn who(&self, line: LineId) -> Vec<String> {
        let names = Vec::from_iter(self.agents.iter().filter(|(_, it)| it.line == line).map(|(name, _)| name.clone()));
        let label = self.clients.get(&line).map(|client| client.hello.label.clone());
        if names.is_empty() { Vec::from_iter(label.filter(|it| !it.is_empty())) } else { names }
    }

    /// With a reason it is dropped, and without one it has left.
    pub(super) fn dismiss(&mut self, line: LineId, why: Option<String>) {
        let (who, had_agents) = (self.who(line), self.agents.values().any(|agent| agent.line == line));
        let answer = why.clone().map_or_else(|| Down::Closed("this client has left".to_owned()), Down::Dropped);
        self.outputs.push(Output::Send(line, encode(&answer)));
        self.remove(line, why.is_some());
        let event = match why {
            Some(why) => Event::Dropped { who, why },
            None => Event::Left { who },
        };
        self.outputs.extend(had_agents.then_some(Output::Event(event)));
    }

    pub(super) fn remove(&mut self, line: LineId, is_dropped: bool) {
        if is_dropped {
            for (name, Agent { body, .. }) in self.agents.iter().filter(|(_, agent)| agent.line == line) {
                let known = body.as_ref().map(|(state, kit)| (kit.title.clone(), state.kind));
                let (vehicle, kind) = known.unwrap_or((String::new(), UserKind::Car));
                self.dropped.push(Listing { name: name.clone(), vehicle, kind, status: Status::Dropped });
            }
            self.dropped.drain(..self.dropped.len().saturating_sub(MOST_DROPPED));
        }
        let count = self.agents.len();
        self.agents.retain(|_, agent| agent.line != line);
        self.is_roster_stale |= self.agents.len() < count;
        self.clients.remove(&line);
        self.outputs.push(Output::Close(line));
    }
}
