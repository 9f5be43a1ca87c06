//! The traffic of a shared world. It has no forces in it, so the hub can move it for all.

use super::traffic::passer;
use crate::sim::crowd::{is_in_the_way, passerby::carried_on};
use crate::{ROAD_STEP, STEP};
use skidpad_heartbeat::{Keeper, Passer, State};
use skidpad_road::{Network, UserId};
use skidpad_traffic::{Conditions, Traffic, TrafficSpec};
use skidpad_world::World;
use std::collections::BTreeMap;
use std::sync::Arc;

const PERIOD: u64 = (ROAD_STEP / STEP + 0.5) as u64;

pub struct TrafficKeeper {
    roads: Arc<Network>,
    conditions: Conditions,
    spec: TrafficSpec,
    seed: u64,
    /// With its tick. It is made at the first marker, around the agents that are there.
    traffic: Option<(u64, Traffic)>,
    /// The indices of those that agents have hit.
    out: Vec<u32>,
    /// Each agent's count of jumps.
    jumps: BTreeMap<String, u32>,
}

impl TrafficKeeper {
    /// None if there is no traffic to keep.
    pub fn new(world: &World, spec: &TrafficSpec, seed: u64) -> Option<Self> {
        let conditions = Conditions { grip: world.weather().grip(), visibility: world.weather().visibility };
        let (roads, spec, (traffic, out, jumps)) = (world.roads().clone(), spec.clone(), Default::default());
        (!spec.is_empty() && !roads.is_empty()).then_some(Self { roads, conditions, spec, seed, traffic, out, jumps })
    }
}

impl Keeper for TrafficKeeper {
    fn advance(&mut self, tick: u64, agents: &[&State], wrecks: &[&Passer]) -> Option<Vec<Passer>> {
        if self.traffic.as_ref().is_some_and(|(at, _)| tick < at + PERIOD) {
            return None;
        }
        let users = agents.iter().enumerate().map(|(index, state)| state.user(UserId::Agent(index)));
        let users = Vec::from_iter(users.chain(wrecks.iter().map(|wreck| wreck.user())));
        let begin = || (tick, Traffic::new(self.roads.clone(), &self.spec, self.seed, &users));
        let (at, traffic) = self.traffic.get_or_insert_with(begin);

        let out = Vec::from_iter(wrecks.iter().map(|wreck| wreck.index));
        out.iter().filter(|index| !self.out.contains(index)).for_each(|&index| traffic.take_out(index as usize));
        self.out.iter().filter(|index| !out.contains(index)).for_each(|&index| traffic.put_back(index as usize));
        self.out = out;
        // One whose time stands still may go on anywhere, so room is made once it does.
        let solid = || agents.iter().zip(&users).filter(|(state, _)| !state.is_ghost);
        for (_, own) in solid().filter(|(state, _)| self.jumps.get(&state.name) != Some(&state.jumps)) {
            for user in Vec::from_iter(traffic.users().filter(|user| is_in_the_way(user, own))) {
                if let UserId::Traffic(index) = user.id {
                    traffic.take_out(index);
                    traffic.put_back(index);
                }
            }
        }
        self.jumps = solid().map(|(state, _)| (state.name.clone(), state.jumps)).collect();

        while *at + PERIOD <= tick {
            traffic.step(*at as f64 * STEP, &users, self.conditions);
            *at += PERIOD;
        }
        let late = (tick - *at) as f64 * STEP;
        Some(traffic.members().filter_map(|member| passer(&carried_on(&member, late))).collect())
    }
}
