//! A list of what the agents have run into. It only watches, so it is no part of the digest.

use super::{AgentId, Sim};
use glam::DVec3;
use skidpad_props::Props;
use skidpad_road::{UserId, UserKind};
use std::collections::VecDeque;
use std::sync::Arc;

/// As often as a referee looks, so that the crash which ends a run is listed.
pub(super) const STEPS_PER_WATCH: u64 = 4;
/// Two that touch again within this time have had one collision, s.
const SAME: f64 = 1.0;
const MOST_KEPT: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    /// s.
    pub time: f64,
    pub vehicle: String,
    /// A vehicle's, a road user's or a prop's name, or a word such as "building".
    pub other: String,
    /// None for a thing.
    pub kind: Option<UserKind>,
    /// Of the vehicle's center of mass, m.
    pub position: DVec3,
    /// At which the two closed, m/s.
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Party {
    User(UserId),
    Prop(usize),
    /// By what it is called, since one wall is many obstacles.
    Fixed(&'static str),
}

/// A clone is a snapshot.
#[derive(Clone, Debug, Default)]
pub(super) struct Collisions {
    /// None unless it is asked for, since it allocates.
    log: Option<Arc<VecDeque<Collision>>>,
    count: u64,
    /// An agent's index, what it has touched, and when it last did, s.
    contacts: Vec<(usize, Party, f64)>,
    /// Of each agent at the last watch, m/s.
    velocities: Vec<DVec3>,
}

impl Collisions {
    pub fn forget_contacts(&mut self) {
        self.contacts.clear();
    }
}

impl Sim {
    pub fn list_collisions(&mut self) {
        self.collisions.log.get_or_insert_default();
    }

    /// The latest thousand, oldest first.
    pub fn collisions(&self) -> impl Iterator<Item = &Collision> {
        self.collisions.log.iter().flat_map(|log| log.iter())
    }

    pub fn collision_count(&self) -> u64 {
        self.collisions.count
    }

    /// Two agents touch.
    #[inline(never)]
    pub(super) fn note_meeting(&mut self, first: usize, second: usize) {
        if self.collisions.log.is_none() {
            return;
        }
        let speed = self.vehicles[first].velocity().distance(self.vehicles[second].velocity());
        self.note_contact(first, Party::User(UserId::Agent(second)), Some(self.users[second].kind), speed);
    }

    #[inline(never)]
    pub(super) fn watch_for_collisions(&mut self) {
        if self.collisions.log.is_none() {
            return;
        }
        for index in 0..self.vehicles.len() {
            if let Some(&blow) = self.blow(AgentId(index)) {
                self.note_contact(index, Party::User(blow.user), Some(blow.kind), blow.speeds[0] + blow.speeds[1]);
            }
            let vehicle = &self.vehicles[index];
            let party = match vehicle.touches().find(|&(_, force)| force > 0.0) {
                Some((id, _)) => match Props::piece_of(id) {
                    Some((prop, _)) => Some(Party::Prop(prop.0)),
                    None => self.world.obstacle(id).map(|_| Party::Fixed(self.world.name_of(id).unwrap_or("object"))),
                },
                None if vehicle.shoved()[0] == DVec3::ZERO => None,
                None => self.nearest_loose_prop(vehicle.position(), vehicle.model().reach).map(Party::Prop),
            };
            if let Some(party) = party {
                let speed = self.collisions.velocities.get(index).map_or(0.0, |it| it.length());
                self.note_contact(index, party, None, speed);
            }
        }
        self.collisions.velocities.clear();
        self.collisions.velocities.extend(self.vehicles.iter().map(|vehicle| vehicle.velocity()));
    }

    /// Thrown people have no name, and are left out.
    fn nearest_loose_prop(&self, point: DVec3, reach: f64) -> Option<usize> {
        let near = self.props.seen_from(point, reach + 1.0);
        let loose = near.filter(|it| self.props.is_loose(it.0) && !self.props.cast()[it.0.0].name.is_empty());
        loose.map(|it| (it.1[0].position.distance(point), it.0.0)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    fn note_contact(&mut self, agent: usize, party: Party, kind: Option<UserKind>, speed: f64) {
        let (time, contacts) = (self.time(), &mut self.collisions.contacts);
        contacts.retain(|contact| time - contact.2 < SAME);
        if let Some(contact) = contacts.iter_mut().find(|it| (it.0, it.1) == (agent, party)) {
            contact.2 = time;
            return;
        }
        contacts.push((agent, party, time));
        let other = match party {
            Party::User(id) => self.name_of(id),
            Party::Prop(index) => self.props.cast()[index].name.clone(),
            Party::Fixed(name) => name.to_owned(),
        };
        let (vehicle, position) = (self.agents[agent].name.clone(), self.vehicles[agent].position());
        let log = Arc::make_mut(self.collisions.log.get_or_insert_default());
        log.drain(..log.len().saturating_sub(MOST_KEPT - 1));
        log.push_back(Collision { time, vehicle, other, kind, position, speed });
        self.collisions.count += 1;
    }

    /// Of any road user.
    pub fn name_of(&self, id: UserId) -> String {
        match id {
            UserId::Agent(index) if index < self.agents.len() => Some(self.agents[index].name.clone()),
            UserId::Agent(_) => self.peer(id).map(|peer| peer.name().to_owned()),
            _ => self.passersby(|user| user.id == id).first().map(|it| it.name()),
        }
        .unwrap_or_default()
    }
}
