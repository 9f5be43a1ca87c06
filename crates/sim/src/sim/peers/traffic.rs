//! The traffic that a hub moves, as this simulation meets it. One that the agent hits is this simulation's from then on.

use crate::sim::crowd::passerby::carried_on;
use crate::{Passerby, STEP, Sim};
use skidpad_heartbeat::{Passer, Wrecked};
use skidpad_road::{Side, User, UserId};
use skidpad_traffic::Member;
use skidpad_vehicle::Pose;

/// It is carried on for this many ticks, and is then gone.
const CARRIED: u64 = 1000;
/// An agent that has just been put somewhere does not meet those that are this near, m.
const SHIELDED: f64 = 12.0;
/// The hub has had time to hear of a wreck that is this old, s.
const SETTLED: f64 = 0.5;

pub(super) fn passer(&Member { user, look, braking, travel, pitch, roll, curvature, life }: &Member) -> Option<Passer> {
    let UserId::Traffic(index) = user.id else { return None };
    Some(Passer {
        index: index as u32,
        life,
        look,
        kind: user.kind,
        size: user.size.as_vec3(),
        position: user.position,
        direction: user.direction.as_vec2(),
        signal: user.signal.map_or(0.0, Side::sign) as i8,
        motion: [user.speed, user.acceleration, braking, travel, pitch, roll, curvature].map(|it| it as f32),
        wrecked: None,
    })
}

fn member(passer: &Passer) -> Member {
    let [_, _, braking, travel, pitch, roll, curvature] = passer.motion.map(f64::from);
    Member { user: passer.user(), look: passer.look, braking, travel, pitch, roll, curvature, life: passer.life }
}

impl Sim {
    /// Each with the seconds since it was so. A lesson's own traffic takes their place.
    fn passers(&self) -> (&[std::sync::Arc<Passer>], f64) {
        let Some(peers) = self.peers.as_ref().filter(|_| self.traffic().is_none()) else { return (&[], 0.0) };
        let age = peers.clock.saturating_sub(peers.traffic.0);
        if age > CARRIED { (&[], 0.0) } else { (&peers.traffic.1, age as f64 * STEP) }
    }

    fn passer(&self, id: UserId) -> Option<(&Passer, f64)> {
        let (UserId::Traffic(index), (all, seconds)) = (id, self.passers()) else { return None };
        Some((&all[all.binary_search_by_key(&index, |it| it.index as usize).ok()?], seconds))
    }

    /// One that this simulation has not hit, at this instant.
    pub(in crate::sim) fn borrowed(&self, id: UserId) -> Option<Member> {
        self.passer(id).filter(|_| !self.is_hit(id)).map(|(passer, seconds)| carried_on(&member(passer), seconds))
    }

    /// One that another has hit.
    pub(in crate::sim) fn borrowed_wreck(&self, id: UserId) -> Option<Passerby> {
        let (passer, seconds) = self.passer(id)?;
        let &Wrecked { origin, rotation, velocity, .. } = passer.wrecked.as_ref()?;
        let pose = Pose { position: origin + velocity * seconds, rotation };
        Some(Passerby { pose, velocity, is_hit: true, ..Passerby::from(&member(passer)) })
    }

    /// Adds the peers and the hub's traffic to the users.
    pub(in crate::sim) fn list_company(&mut self) {
        let Some(peers) = &self.peers else { return };
        let mut users = std::mem::take(&mut self.users);
        users.extend(peers.list.iter().map(super::Peer::user));
        let own = self.vehicles[peers.agent.0].position();
        let counts =
            |user: &User| !self.is_hit(user.id) && (peers.shield == 0 || user.position.distance(own) > SHIELDED);
        let (all, seconds) = self.passers();
        let now =
            |passer: &Passer| if seconds == 0.0 { passer.user() } else { carried_on(&member(passer), seconds).user };
        users.extend(all.iter().map(|passer| now(passer)).filter(counts));
        self.users = users;
    }

    /// Lets go of the wrecks that another has hit since.
    pub(super) fn yield_wrecks(&mut self) {
        let Some(peers) = &self.peers else { return };
        let taken = peers.traffic.1.iter().filter(|it| it.wrecked.as_ref().is_some_and(|it| it.by != *peers.name));
        for passer in taken {
            self.crowd
                .wrecks
                .retain(|it| it.member.user.id != UserId::Traffic(passer.index as usize) || it.age < SETTLED);
        }
    }

    /// Those of the hub's traffic that this simulation moves.
    pub fn shared_wrecks(&self) -> Vec<Passer> {
        let Some(peers) = self.peers.as_ref().filter(|_| self.traffic().is_none()) else { return Vec::new() };
        let wrecks = self.crowd.wrecks.iter().filter_map(|wreck| {
            let Passerby { pose, velocity, .. } = wreck.passerby();
            let wrecked =
                Wrecked { by: peers.name.to_string(), origin: pose.position, rotation: pose.rotation, velocity };
            Some(Passer { wrecked: Some(wrecked), ..passer(&wreck.member)? })
        });
        wrecks.collect()
    }
}
