//! Where a peer is between two of its states.

use super::Likeness;
use crate::STEP;
use crate::sim::crowd::body::Body;
use glam::{DQuat, DVec3};
use skidpad_heartbeat::State;
use skidpad_road::{User, UserId};
use skidpad_vehicle::{Model, Outline, Pose};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// A peer's id is a [`UserId::Agent`] with a number from here on, which follows from its name.
pub const FIRST_PEER: usize = 1 << 30;
/// It is carried on for this many ticks at the most. Then it stands, and is no longer solid.
const CARRIED: u64 = 1000;
/// Heave, roll and pitch are carried on only for about this long, s, since springs soon turn them back.
const SPRUNG: f64 = 0.15;
/// m/s². More is a blow, and does not last.
const MOST_ACCELERATION: f64 = 12.0;
/// Where a late state shows that it was carried astray, it glides back within this many ticks, from this far, m.
const MENDING: (u64, f64) = (200, 8.0);
/// States that come on time, and no more than so many ticks apart, need no mending.
const PROMPT: u64 = 20;

#[derive(Clone)]
pub struct Peer {
    state: Arc<State>,
    pub(super) likeness: Arc<Likeness>,
    number: u32,
    /// The hub's present tick.
    pub(super) clock: u64,
    /// What the own agent has done to it that its state does not show yet: a tick, and the change of velocity and spin.
    pub(super) pushes: Vec<(u64, [DVec3; 2])>,
    /// A tick, and how far from its place it was shown then, m and rad.
    astray: Option<Box<(u64, [DVec3; 2])>>,
    /// One of the two has appeared in the other, and they do not meet until they have parted.
    pub(super) is_passing: bool,
    pub(super) touched_at: Option<u64>,
}

impl Peer {
    pub(super) fn new(state: Arc<State>, likeness: Arc<Likeness>) -> Self {
        let (number, clock) = ((xxh3_64(state.name.as_bytes()) % FIRST_PEER as u64) as u32, state.tick);
        Self { state, likeness, number, clock, pushes: Vec::new(), astray: None, is_passing: true, touched_at: None }
    }

    pub(super) fn update(&mut self, state: &Arc<State>, clock: u64) {
        let has_jumped = state.jumps != self.state.jumps;
        let is_prompt = state.tick == clock && self.age() <= PROMPT && self.share_astray() == 0.0;
        let shown = (!is_prompt && !has_jumped).then(|| self.shown());
        self.is_passing |= has_jumped || !self.is_solid();
        self.pushes.retain(|(tick, _)| *tick >= state.tick && !has_jumped);
        (self.state, self.clock, self.astray) = (state.clone(), clock, None);
        if let Some((position, rotation)) = shown {
            let body = self.body();
            let turn = rotation * body.rotation.conjugate();
            let errors = [position - body.center, if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()];
            // Or it would never settle.
            let is_worth_it = errors.iter().any(|error| error.length() > 1e-3) && errors[0].length() < MENDING.1;
            self.astray = is_worth_it.then(|| Box::new((clock, errors)));
        }
    }

    pub fn name(&self) -> &str {
        &self.state.name
    }

    pub fn id(&self) -> UserId {
        UserId::Agent(FIRST_PEER + self.number as usize)
    }

    /// As it last told.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.likeness.model
    }

    pub fn outline(&self) -> &Arc<Outline> {
        &self.likeness.outline
    }

    /// Whether it can be hit.
    pub fn is_solid(&self) -> bool {
        !self.state.is_ghost && self.age() <= CARRIED
    }

    /// Of the chassis' center of mass.
    pub fn position(&self) -> DVec3 {
        self.shown().0
    }

    pub fn velocity(&self) -> DVec3 {
        if self.age() <= CARRIED { self.body().velocity } else { DVec3::ZERO }
    }

    /// World from design, for each body.
    pub fn poses(&self) -> Vec<Pose> {
        let (center, rotation) = self.shown();
        let chassis = Pose { position: center - rotation * self.model().as_one_body().0, rotation };
        self.likeness.poses(chassis, &self.state.limbs, if self.state.is_ghost { 0.0 } else { self.seconds() })
    }

    pub fn user(&self) -> User {
        let user = self.state.user(self.id());
        if self.age() == 0 && self.astray.is_none() {
            return user;
        }
        let (center, rotation) = self.shown();
        let forward = rotation * DVec3::X;
        User {
            position: user.position + center - self.state.position,
            direction: forward.truncate().normalize_or(user.direction),
            speed: self.velocity().dot(forward),
            ..user
        }
    }

    /// In ticks.
    fn age(&self) -> u64 {
        self.clock.saturating_sub(self.state.tick)
    }

    pub(super) fn seconds(&self) -> f64 {
        self.age().min(CARRIED) as f64 * STEP
    }

    fn share_astray(&self) -> f64 {
        let left = |since: u64| MENDING.0.saturating_sub(self.clock.saturating_sub(since)) as f64 / MENDING.0 as f64;
        self.astray.as_ref().map_or(0.0, |astray| left(astray.0))
    }

    fn shown(&self) -> (DVec3, DQuat) {
        let Body { center, rotation, .. } = self.body();
        let Some((_, [shift, turn])) = self.astray.as_deref() else { return (center, rotation) };
        let share = self.share_astray();
        (center + shift * share, DQuat::from_scaled_axis(turn * share) * rotation)
    }

    /// As it would be had it gone on as it was going, and been pushed as the own agent has pushed it.
    pub(super) fn body(&self) -> Body {
        let (&State { position, rotation, velocity, spin, acceleration, .. }, model) = (&*self.state, self.model());
        let mut body =
            Body { mass: model.mass, inertia: model.as_one_body().1, center: position, rotation, velocity, spin };
        let seconds = self.seconds();
        if seconds == 0.0 && self.pushes.is_empty() {
            return body;
        }
        let acceleration = acceleration.as_dvec3().with_z(0.0).clamp_length_max(MOST_ACCELERATION);
        // Brakes stop it, and do not send it back.
        let slowing = if self.pushes.is_empty() { -acceleration.dot(velocity) } else { 0.0 };
        let lasts = if slowing > 0.0 { seconds.min(velocity.length_squared() / slowing) } else { seconds };
        let (up, sprung) = (rotation * DVec3::Z, seconds / (1.0 + seconds / SPRUNG));
        body.center += velocity * seconds - up * (velocity.dot(up) * (seconds - sprung));
        body.center += acceleration * (lasts * (seconds - 0.5 * lasts));
        body.velocity += acceleration * lasts;
        let mut turn = spin.with_z(0.0) * sprung + DVec3::Z * (spin.z * seconds);
        for &(tick, [linear, angular]) in &self.pushes {
            // A step moves positions first and velocities last.
            let since = self.clock.saturating_sub(tick + 1).min(CARRIED) as f64 * STEP;
            (body.center, body.velocity) = (body.center + linear * since, body.velocity + linear);
            (turn, body.spin) = (turn + angular * since, body.spin + angular);
        }
        body.rotation = (DQuat::from_scaled_axis(turn) * rotation).normalize();
        body
    }
}
