//! A run as one agent of a shared world: what it gives out at a heartbeat, and what it takes in.
//!
//! All that it takes in is a [`Command`], so its recording verifies with no hub. The others are not its own to pause
//! or to rewind: they keep to the hub's clock, which goes by its ticks.

mod kit;
mod parcel;
mod setup;
mod slots;
mod things;

pub use parcel::Parcel;
pub use setup::{agent_setup, check_inputs, check_own, hub_setup, own_start};

use crate::{Command, Drive};
use skidpad_control::Headlights;
use skidpad_heartbeat::{Dash, Heard, Keeper, Kit, State, Turn};
use skidpad_sim::{Likeness, Peers, TrafficKeeper};
use skidpad_spec::Random;
use skidpad_vehicle::Model;
use std::collections::BTreeMap;
use std::sync::Arc;
use things::Things;

/// So many vehicles that no peer has any more are kept, in case one comes back.
const SPARE_LIKENESSES: usize = 16;

#[derive(Clone)]
pub(crate) struct Sharing {
    name: Arc<str>,
    /// The hub's tick less the run's.
    offset: i64,
    /// As of the last heartbeat, in a run whose time can go back.
    live: Option<Peers>,
    likenesses: BTreeMap<u64, Arc<Likeness>>,
    /// Of this model.
    kit: Option<(Arc<Model>, Arc<Kit>)>,
    things: Things,
    /// The last tick was not a step forward.
    is_ghost: bool,
    jumps: u32,
}

impl Drive {
    /// Its agent's, once it has been told to [share](Command::Share).
    pub fn shared_name(&self) -> Option<&str> {
        self.sharing.as_ref().map(|sharing| &*sharing.name)
    }

    /// One of this run's ticks on its hub's clock. A lone run's clock is its own.
    pub fn shared_tick(&self, tick: u64) -> u64 {
        tick.saturating_add_signed(self.sharing.as_ref().map_or(0, |sharing| sharing.offset))
    }

    /// What moves this run's traffic for a hub, if it has any.
    pub fn keeper(&self) -> Option<Box<dyn Keeper>> {
        let keeper = TrafficKeeper::new(&self.stage().world, &self.course().traffic, self.setup().seed.into())?;
        Some(Box::new(keeper))
    }

    /// What it has to tell the others now. Taking it has no effect on the run.
    pub fn turn(&mut self) -> Turn {
        let (venue, library, run) = (self.venue(), &self.ride.library, &mut self.ride.run);
        let (id, controls) = (run.stage.ridden, run.state.controls);
        let (strokes, state, vehicle) = (run.sim.take_strokes(), run.sim.state_of(id), run.sim.vehicle(id));
        let dash = Dash {
            throttle: controls.throttle as f32,
            brake: controls.brake_front.max(controls.brake_rear).max(vehicle.controls().brake_front) as f32,
            engine_load: vehicle.engine_throttle() as f32,
            steer: controls.steer as f32,
            engine_speed: vehicle.engine_speed() as f32,
            gear: vehicle.gear(),
            signal: run.sim.roadway(id).signal.map_or(0, |side| side.sign() as i8),
            lights: Headlights::beam(controls.lights, vehicle, &run.stage.world).map_or(0, |beam| beam as u8 + 1),
            helmet: self.ride.gear.helmet,
            ..state.dash
        };
        let state = State { venue, jumps: self.ride.jumps, dash, ..state };
        let mut turn =
            Turn { state, kit: None, frames: run.sim.take_frames(id), things: Vec::new(), wrecks: Vec::new() };
        let Some(sharing) = &mut self.sharing else { return turn };

        let known = sharing.kit.take().filter(|(model, _)| Arc::ptr_eq(model, &run.stage.model));
        let made = || (run.stage.model.clone(), Arc::new(kit::pack(&run.stage.fleet[id.0], &library.workshop().files)));
        let (_, kit) = sharing.kit.insert(known.unwrap_or_else(made));
        (turn.state.name, turn.state.kit, turn.kit) = (sharing.name.to_string(), kit.id, Some(kit.clone()));
        if sharing.is_ghost {
            let (velocity, spin, acceleration) = Default::default();
            turn.state = State { is_ghost: true, velocity, spin, acceleration, ..turn.state };
        }
        if venue == 0 {
            (turn.things, turn.wrecks) = (sharing.things.take(strokes), run.sim.shared_wrecks());
        }
        turn
    }

    /// As [`State::venue`].
    fn venue(&self) -> u32 {
        let venue = &self.stage().venue;
        let lesson = venue.setup.scenario.as_deref().unwrap_or_default();
        if venue.shared_props.is_some() { 0 } else { Random::of(0, &[lesson]).next_u64() as u32 | 1 }
    }

    pub(crate) fn obey_hub(&mut self, command: &Command) {
        match command {
            Command::Share { name, slot } => self.share(name, *slot),
            Command::Heartbeat { heard } => self.hear(heard),
            _ => self.keep_company(false),
        }
    }

    fn share(&mut self, name: &str, slot: Option<u32>) {
        if let Some(placement) = slot.and_then(|slot| slots::find(&self.ride.run, slot)) {
            _ = self.ride.put(placement);
        }
        let run = &mut self.ride.run;
        run.sim.share(name.into(), run.stage.ridden);
        run.sim.seed_sensors(Random::of(self.ride.library.setup.seed.into(), &[name]).0);
        let (live, likenesses, kit, things) = Default::default();
        let (name, jumps) = (name.into(), self.ride.jumps);
        self.sharing =
            Some(Box::new(Sharing { name, offset: 0, live, likenesses, kit, things, is_ghost: false, jumps }));
    }

    fn hear(&mut self, heard: &Heard) {
        let (tick, goes_back, run) = (self.tick(), self.ride.rewinds(), &mut self.ride.run);
        let Some(sharing) = &mut self.sharing else { return };
        // While time stands still nothing would arrive, and frames would pile up.
        let frames = heard.frames.iter().filter(|_| !sharing.is_ghost);
        frames.for_each(|(sender, frames)| run.sim.hear(sender, frames));
        let Sharing { name, likenesses, things, .. } = &mut **sharing;
        for kit in &heard.kits {
            let kind = heard.peers.iter().find(|peer| peer.kit == kit.id).map(|peer| peer.kind);
            if !likenesses.contains_key(&kit.id)
                && let Some(model) = kit::unpack(kit, kind, &self.ride.library.workshop().files)
            {
                likenesses.insert(kit.id, Arc::new(Likeness::of(Arc::new(model))));
            }
        }
        if likenesses.len() > heard.peers.len() + SPARE_LIKENESSES {
            likenesses.retain(|id, _| heard.peers.iter().any(|peer| peer.kit == *id));
        }
        run.sim.meet_peers(run.stage.ridden, heard, |id| likenesses.get(&id).cloned());
        things.exchange(run, name, tick, &heard.entries, goes_back);
        sharing.live = run.sim.company().filter(|_| goes_back).cloned();
        if heard.tick > 0 {
            sharing.offset = (heard.tick as i64).wrapping_sub(tick as i64);
        }
    }

    /// After a tick that began with `steps` behind it.
    pub(crate) fn follow_the_hub(&mut self, steps: u64) {
        let is_ghost = self.ride.run.state.steps != steps + 1;
        let Some(sharing) = &mut self.sharing else { return };
        let was_ghost = std::mem::replace(&mut sharing.is_ghost, is_ghost);
        if was_ghost && !is_ghost {
            sharing.things.mend(&mut self.ride.run);
        }
        self.keep_company(is_ghost);
    }

    /// Undoes what a rewind, a pause or a new simulation has done to the peers.
    fn keep_company(&mut self, is_out_of_step: bool) {
        let (tick, run) = (self.tick(), &mut self.ride.run);
        let Some(sharing) = &mut self.sharing else { return };
        let beats = run.sim.company().map(|peers| peers.beats);
        match &sharing.live {
            Some(live) if beats != Some(live.beats) => run.sim.set_company(live),
            None if beats.is_none() => run.sim.share(sharing.name.clone(), run.stage.ridden),
            _ if is_out_of_step || sharing.jumps != self.ride.jumps => {}
            _ => return,
        }
        if std::mem::replace(&mut sharing.jumps, self.ride.jumps) != self.ride.jumps || beats.is_none() {
            sharing.things.mend(run);
        }
        run.sim.set_peers_clock(tick.saturating_add_signed(sharing.offset));
        run.sim.let_peers_pass();
    }
}
