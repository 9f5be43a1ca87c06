//! An agent runs into a peer.
//!
//! Each of the two simulations works out the same blow for itself: the lighter vehicle's capsules in the heavier one's
//! box, with the peer as a free body that takes the opposite force until its next state comes. So both find nearly the
//! same force, and momentum is kept, though neither waits for the other.

use super::{Likeness, Peers};
use crate::Sim;
use crate::sim::crowd::body::{Body, Overlap};
use crate::sim::crowd::contact::{FRICTION, JOSTLE, is_blow, speeds};
use glam::{DMat3, DVec3};
use skidpad_world::Shape;

/// Ticks between surveys of who is near, and the room that those leave beyond the travel in that time, m.
const SURVEY: (u64, f64) = (10, 0.3);
/// A contact's spring is pressed no further, m. Its damper stops a blow, and two that a late state finds deep in each
/// other part at a walking pace.
const DEEPEST: f64 = 0.03;
/// An upright box reaches this far into the ground, m, so that no wheel finds its way out underneath.
const FOOTING: f64 = 1.0;
/// Two vehicles that close slower, m/s, only touch. One touch lasts until they have been apart for so many ticks.
const BUMP: f64 = 1.0;
const PARTED: u64 = 250;

impl Likeness {
    fn solid(&self, body: &Body) -> Shape {
        let (middle, half) = self.bounds;
        let footing = DVec3::Z * if (body.rotation * DVec3::Z).z > 0.7 { 0.5 * FOOTING } else { 0.0 };
        Shape::Box {
            center: body.center + body.rotation * (middle - footing),
            rotation: body.rotation,
            half: half + footing,
        }
    }

    /// Of its capsules, in `solid`.
    fn overlap(&self, body: &Body, solid: &Shape) -> Option<Overlap> {
        let place = |point| body.center + body.rotation * point;
        Overlap::of(self.capsules.iter().map(|&(from, to, radius)| (place(from), place(to), radius)), solid)
    }

    /// The two boxes are at least this far apart, m.
    fn gap(&self, body: &Body, other: &Self, its: &Body) -> f64 {
        let back = body.rotation.conjugate();
        let apart = back * (its.center + its.rotation * other.bounds.0 - body.center) - self.bounds.0;
        (apart.abs() - self.bounds.1 - DMat3::from_quat(back * its.rotation).abs() * other.bounds.1).max_element()
    }
}

impl Peers {
    fn survey(&mut self, own: &Body) {
        self.near.clear();
        self.survey_at = self.clock + SURVEY.0;
        let (horizon, speed) = (SURVEY.0 as f64 * crate::STEP, own.velocity.length());
        for (index, peer) in self.list.iter_mut().enumerate() {
            let (state, reach) = (peer.state(), self.likeness.model.reach + peer.model().reach);
            let travel = (speed + state.velocity.abs().element_sum() + 10.0) * (horizon + peer.seconds());
            let is_near = own.center.distance_squared(state.position)
                < (reach + travel + SURVEY.1) * (reach + travel + SURVEY.1)
                && {
                    let its = peer.body();
                    let closing = own.velocity.distance(its.velocity) + (own.spin.length() + its.spin.length()) * reach;
                    self.likeness.gap(own, &peer.likeness, &its) < closing * horizon + SURVEY.1
                };
            peer.is_passing &= is_near;
            self.near.extend(is_near.then_some(index));
        }
    }
}

impl Sim {
    /// Before the vehicles step. What it adds to the agent's shove is taken away as [`Self::meet`]'s is.
    #[inline(never)]
    pub(in crate::sim) fn touch_peers(&mut self, dt: f64) {
        let Some(mut peers) = self.peers.take() else { return };
        peers.force = DVec3::ZERO;
        if peers.clock >= peers.survey_at {
            peers.survey(&Body::of(self.vehicle(peers.agent)));
        }
        for place in 0..peers.near.len() {
            self.touch_peer(&mut peers, place, dt);
        }
        self.peers = Some(peers);
    }

    fn touch_peer(&mut self, peers: &mut Peers, place: usize, dt: f64) {
        let (agent, peer) = (peers.agent, &mut peers.list[peers.near[place]]);
        let (own, its) = (Body::of(self.vehicle(agent)), peer.body());
        // Both must come to the same answer, and keep to it.
        let order = own.mass.total_cmp(&its.mass).then_with(|| peers.name.as_ref().cmp(peer.name()));
        let overlap = match order.is_lt() {
            true => peers.likeness.overlap(&own, &peer.likeness.solid(&its)),
            false => {
                peer.likeness.overlap(&its, &peers.likeness.solid(&own)).map(|it| Overlap { normal: -it.normal, ..it })
            }
        };
        peer.is_passing &= overlap.is_some();
        let Some(overlap) = overlap.filter(|_| peer.is_solid() && !peer.is_passing) else { return };

        let on_foot = (self.vehicle(agent).model().is_on_foot(), peer.model().is_on_foot());
        let mut force = own.force_from(Some(&its), Overlap { depth: overlap.depth.min(DEEPEST), ..overlap }, FRICTION);
        if on_foot == (true, true) {
            force = force.with_z(0.0).clamp_length_max(JOSTLE);
        }
        let mut pushed = its;
        pushed.strike(overlap.point, -force * dt);
        peer.pushes.push((peers.clock, [pushed.velocity - its.velocity, pushed.spin - its.spin]));
        peers.force += force;
        self.shove(agent.0, overlap.point, force);

        let speeds = speeds(&own, &its, overlap);
        if speeds[0] + speeds[1] > BUMP
            && is_blow(on_foot, speeds)
            && peer.touched_at.is_none_or(|at| peers.clock > at + PARTED)
        {
            self.note_blow(agent.0, &peer.user(), speeds);
        }
        peer.touched_at = Some(peers.clock);
    }
}
