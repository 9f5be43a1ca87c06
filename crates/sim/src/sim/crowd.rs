//! The road users that are not simulated: traffic, and extras that are placed from above. Each is kinematic until it is hit.

pub(super) mod body;
pub(super) mod contact;
pub(super) mod passerby;
mod wreck;

pub use contact::Blow;
pub use passerby::Passerby;
/// A scripted road user. Its id is a [`UserId::Prop`] of the script's choosing.
pub use skidpad_traffic::Member as Extra;

use super::{ROAD_STEP, Sim};
use skidpad_road::{User, UserId};
use skidpad_traffic::{BrakeLights, Conditions, Member, Traffic, TrafficSpec};
use std::sync::Arc;
use wreck::Wreck;

/// Beyond their outlines and what they travel in a road step, two users this near may touch before the next one, m.
const NEAR: f64 = 2.0;
/// A vehicle that is set down has this much room made around it, m, and this much more of each user's travel, s.
const ROOM: (f64, f64) = (2.0, 2.0);
/// A wreck is cleared away once it is this old, s, and every agent is this far from it, m.
const CLEARING: [(f64, f64); 2] = [(15.0, 100.0), (90.0, 20.0)];

/// A clone is a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    spec: TrafficSpec,
    /// As of the last road step and of the next. In between, each member moves evenly from the one to the other.
    traffic: Option<[Traffic; 2]>,
    extras: Vec<Extra>,
    /// The step at which the extras were as they are listed.
    extras_at: u64,
    pub(super) wrecks: Vec<Wreck>,
    /// The kinematic users that something may touch before the next road step.
    near: Vec<UserId>,
    /// Each agent's latest.
    blows: Vec<Blow>,
}

impl Crowd {
    /// Whether a step has nothing to do for it.
    #[inline]
    pub(super) fn is_aloof(&self) -> bool {
        self.near.is_empty() && self.wrecks.is_empty()
    }

    fn is_hit(&self, id: UserId) -> bool {
        self.wrecks.iter().any(|wreck| wreck.member.user.id == id)
    }

    /// Those that are not the traffic's to move.
    fn outsiders(&self) -> impl Iterator<Item = User> {
        let extras = self.extras.iter().filter(|extra| !self.is_hit(extra.user.id));
        extras.chain(self.wrecks.iter().map(|wreck| &wreck.member)).map(|it| it.user)
    }

    /// The agents after it move up by one.
    pub(super) fn forget_agent(&mut self, agent: usize) {
        self.blows.retain(|blow| blow.agent != agent);
        self.blows.iter_mut().for_each(|blow| blow.agent -= usize::from(blow.agent > agent));
    }

    fn take_out(&mut self, id: UserId) {
        if let (UserId::Traffic(index), Some(both)) = (id, &mut self.traffic) {
            both.iter_mut().for_each(|traffic| traffic.take_out(index));
        }
    }

    fn put_back(&mut self, id: UserId) {
        if let (UserId::Traffic(index), Some([_, next])) = (id, &mut self.traffic) {
            next.put_back(index);
        }
    }

    /// An extra's wreck stays for as long as the extra does.
    fn clear_wrecks(&mut self, is_due: impl Fn(&Wreck) -> bool) {
        let is_cleared = |wreck: &Wreck| matches!(wreck.member.user.id, UserId::Traffic(_)) && is_due(wreck);
        while let Some(index) = self.wrecks.iter().position(is_cleared) {
            let id = self.wrecks.remove(index).member.user.id;
            self.put_back(id);
        }
    }

    pub(super) fn numbers(&self) -> Vec<f64> {
        let mut numbers = Vec::from_iter(self.traffic.iter().flat_map(|[_, next]| next.numbers()));
        for Extra { user, .. } in &self.extras {
            numbers.extend(user.position.extend(user.speed).to_array());
            numbers.extend(user.direction.to_array());
        }
        self.wrecks.iter().for_each(|wreck| numbers.extend(wreck.numbers()));
        numbers
    }
}

impl Sim {
    /// Fills the roads, around the vehicles that are there. Traffic of the same description goes on as it is.
    pub fn set_traffic(&mut self, spec: &TrafficSpec) {
        if *spec == self.crowd.spec {
            return;
        }
        self.crowd.clear_wrecks(|_| true);
        (self.crowd.spec, self.crowd.traffic) = (spec.clone(), None);
        self.list_crowd();
        if !spec.is_empty() && !self.world.roads().is_empty() {
            let traffic = Traffic::new(Arc::clone(self.world.roads()), spec, self.seed, &self.users);
            self.crowd.traffic = Some([traffic.clone(), traffic]);
            self.step_crowd();
        }
    }

    /// As of the last road step.
    pub fn traffic(&self) -> Option<&Traffic> {
        self.crowd.traffic.as_ref().map(|[now, _]| now)
    }

    pub fn brake_lights(&self) -> BrakeLights {
        self.crowd.spec.brake_lights
    }

    /// All the scripted road users, as they are now. Until the next call each goes on as it is going.
    /// One that has been hit is a body of its own, until it leaves the list or its `life` changes.
    pub fn set_extras(&mut self, extras: &[Extra]) {
        if extras.is_empty() && self.crowd.extras.is_empty() {
            return;
        }
        self.crowd.wrecks.retain(|Wreck { member, .. }| {
            let is_it = |extra: &Extra| (extra.user.id, extra.life) == (member.user.id, member.life);
            matches!(member.user.id, UserId::Traffic(_)) || extras.iter().any(is_it)
        });
        (self.crowd.extras, self.crowd.extras_at) = (extras.to_vec(), self.steps);
        if self.world.roads().is_empty() {
            return self.find_roads();
        }
        self.list_crowd();
        self.survey_crowd();
    }

    /// Whether this user has been hit, and is a body now.
    pub fn is_hit(&self, id: UserId) -> bool {
        self.crowd.is_hit(id)
    }

    /// In a road step, once the agents' users are up to date.
    pub(super) fn step_crowd(&mut self) {
        let (time, agents) = (self.time(), &self.users[..self.vehicles.len()]);
        let crowd = &mut self.crowd;
        let seconds = (self.steps - std::mem::replace(&mut crowd.extras_at, self.steps)) as f64 / self.rate;
        crowd.extras.iter_mut().for_each(|extra| *extra = passerby::carried_on(extra, seconds));
        crowd.wrecks.iter_mut().for_each(Wreck::update_user);
        let outsiders = Vec::from_iter(agents.iter().copied().chain(crowd.outsiders()));
        if let Some([now, next]) = &mut crowd.traffic {
            now.clone_from(next);
            let weather = self.world.weather();
            next.step(time, &outsiders, Conditions { grip: weather.grip(), visibility: weather.visibility });
        }
        crowd.clear_wrecks(|wreck| {
            let is_beyond = |far| agents.iter().all(|agent| agent.position.distance(wreck.member.user.position) > far);
            CLEARING.iter().any(|&(old, far)| wreck.age > old && is_beyond(far))
        });
        self.list_crowd();
        self.survey_crowd();
    }

    /// Puts its users after the agents'. They follow from the crowd's state, so a snapshot leaves them out.
    pub(super) fn list_crowd(&mut self) {
        self.users.truncate(self.vehicles.len());
        self.users.extend(self.crowd.traffic.iter().flat_map(|[now, _]| now.users()));
        self.users.extend(self.crowd.outsiders());
        self.list_company();
    }

    pub(super) fn survey_crowd(&mut self) {
        let (agents, others) = self.users.split_at(self.vehicles.len());
        let crowd = &mut self.crowd;
        let wrecks = Vec::from_iter(crowd.wrecks.iter().map(|wreck| wreck.member.user));
        let reach = |user: &User| 0.5 * (user.size.x + user.size.y) + user.speed.abs() * ROAD_STEP;
        crowd.near.clear();
        let others = others.iter().filter(|user| !matches!(user.id, UserId::Agent(_)));
        for user in others.filter(|user| wrecks.iter().all(|wreck| wreck.id != user.id)) {
            let is_near = |other: &User| {
                let within = reach(user) + reach(other) + NEAR;
                user.position.distance_squared(other.position) < within * within
            };
            if agents.iter().chain(&wrecks).any(is_near) {
                crowd.near.push(user.id);
            }
        }
    }

    /// Sends traffic elsewhere that is in the way of a vehicle which has just been set down.
    pub(super) fn make_room(&mut self, agent: usize) {
        let own = self.users[agent];
        let is_in_the_way = |user: &User| is_in_the_way(user, &own);
        self.crowd.clear_wrecks(|wreck| is_in_the_way(&wreck.member.user));
        let members = self.traffic().into_iter().flat_map(Traffic::members);
        for Member { user, .. } in Vec::from_iter(members.filter(|member| is_in_the_way(&member.user))) {
            self.crowd.take_out(user.id);
            self.crowd.put_back(user.id);
        }
        self.crowd.blows.iter_mut().filter(|blow| blow.agent == agent).for_each(Blow::forget);
        self.list_crowd();
        self.survey_crowd();
    }
}

/// Of `own`, which has just been set down.
pub(super) fn is_in_the_way(user: &User, own: &User) -> bool {
    let start = user.position - own.position;
    let travel = user.direction.extend(0.0) * (ROOM.1 * user.speed);
    let nearest = start + travel * (-start.dot(travel) / (travel.length_squared() + 1e-9)).clamp(0.0, 1.0);
    nearest.length() < 0.5 * (user.size.x + own.size.x) + ROOM.0
}
