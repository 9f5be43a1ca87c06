//! Where a road user is between two road steps.

use super::Sim;
use crate::ROAD_STEP;
use glam::{DMat3, DQuat, DVec2, DVec3, FloatExt};
use skidpad_road::{Side, User, UserId, UserKind};
use skidpad_spec::unit::GRAVITY;
use skidpad_traffic::Member;
use skidpad_vehicle::Pose;

/// Brake lights come on at the first deceleration and are at their fullest from the second, m/s².
const BRAKE_LIGHTS: [f64; 2] = [0.5, 7.0];

/// All that can be seen and heard of a road user who is not an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passerby {
    pub id: UserId,
    /// It changes when the user has jumped.
    pub life: u32,
    pub kind: UserKind,
    /// A random number from which to choose its model and colors.
    pub look: u32,
    /// Length, width and height, m.
    pub size: DVec3,
    /// World from design, whose origin is on the ground under its middle.
    pub pose: Pose,
    /// m/s.
    pub velocity: DVec3,
    /// How far it has come, m.
    pub travel: f64,
    /// What its brakes do, m/s².
    pub braking: f64,
    /// Of its path, 1/m, positive to the left.
    pub curvature: f64,
    pub signal: Option<Side>,
    pub is_hit: bool,
}

impl From<&Member> for Passerby {
    fn from(&Member { user, look, braking, travel, pitch, roll, curvature, life }: &Member) -> Self {
        let User { id, kind, position, direction, speed, size, signal, .. } = user;
        let (rise, run) = libm::sincos(pitch);
        let forward = (direction * run).extend(rise);
        let (nose, roll) = match kind {
            UserKind::Pedestrian => (direction.extend(0.0), 0.0),
            UserKind::Bicyclist | UserKind::Motorcycle => (forward, -libm::atan(speed * speed * curvature / GRAVITY)),
            _ => (forward, roll),
        };
        let left = direction.perp().extend(0.0);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(nose, left, nose.cross(left))) * DQuat::from_rotation_x(roll);
        let (pose, velocity) = (Pose { position, rotation: rotation.normalize() }, forward * speed);
        Self { id, life, kind, look, size, pose, velocity, travel, braking, curvature, signal, is_hit: false }
    }
}

impl Passerby {
    /// The same throughout a run.
    pub fn name(&self) -> String {
        match self.id {
            UserId::Traffic(index) => format!("traffic-{index}"),
            UserId::Agent(index) | UserId::Prop(index) => format!("staged-{index}"),
        }
    }

    /// 0 with its brake lights off, and up to 1 for the hardest braking.
    pub fn brake_light(&self) -> f64 {
        if self.braking < BRAKE_LIGHTS[0] { 0.0 } else { (self.braking / BRAKE_LIGHTS[1]).min(1.0) }
    }

    /// Counterclockwise from east, rad.
    pub fn heading(&self) -> f64 {
        let forward = self.pose.rotation * DVec3::X;
        libm::atan2(forward.y, forward.x)
    }
}

/// After `seconds` more along its arc.
pub fn carried_on(member: &Member, seconds: f64) -> Member {
    let Member { user, pitch, curvature, travel, .. } = *member;
    // Braking stops it, and does not send it back.
    let seconds =
        if user.speed * user.acceleration < 0.0 { seconds.min(-user.speed / user.acceleration) } else { seconds };
    let acceleration = if user.speed == 0.0 { user.acceleration.max(0.0) } else { user.acceleration };
    let (way, speed) = ((user.speed + 0.5 * acceleration * seconds) * seconds, user.speed + acceleration * seconds);
    let ((sin, cos), (rise, run)) = (libm::sincos(0.5 * curvature * way), libm::sincos(pitch));
    let half = DVec2::new(cos, sin);
    let chord = half.rotate(user.direction);
    let (position, direction) = (user.position + (chord * run).extend(rise) * way, half.rotate(chord));
    Member { user: User { position, direction, speed, ..user }, travel: travel + way, ..*member }
}

fn between(from: &Member, to: &Member, share: f64) -> Member {
    let user = User {
        position: from.user.position.lerp(to.user.position, share),
        direction: from.user.direction.lerp(to.user.direction, share).normalize_or(to.user.direction),
        speed: from.user.speed.lerp(to.user.speed, share),
        ..to.user
    };
    let [travel, pitch, roll, curvature] =
        [|it: &Member| it.travel, |it: &Member| it.pitch, |it: &Member| it.roll, |it: &Member| it.curvature]
            .map(|of: fn(&Member) -> f64| of(from).lerp(of(to), share));
    Member { user, travel, pitch, roll, curvature, ..*to }
}

impl Sim {
    /// One that has not been hit, at this instant.
    pub(super) fn kinematic(&self, id: UserId) -> Option<Member> {
        let crowd = &self.crowd;
        let UserId::Traffic(index) = id else {
            let extra = crowd.extras.iter().find(|extra| extra.user.id == id).filter(|_| !crowd.is_hit(id))?;
            return Some(carried_on(extra, (self.steps - crowd.extras_at) as f64 / self.rate));
        };
        let Some([now, next]) = &crowd.traffic else { return self.borrowed(id) };
        let period = ((ROAD_STEP * self.rate).round() as u64).max(1);
        let (from, share) = (now.member(index)?, (self.steps % period) as f64 / period as f64);
        Some(match next.member(index).filter(|to| to.life == from.life) {
            Some(to) => between(&from, &to, share),
            None => carried_on(&from, share * ROAD_STEP),
        })
    }

    /// At this instant, every road user that `counts` but the agents.
    pub fn passersby(&self, counts: impl Fn(&User) -> bool) -> Vec<Passerby> {
        let others = self.users[self.vehicles.len()..].iter().filter(|user| counts(user));
        let see = |user: &User| match self.crowd.wrecks.iter().find(|wreck| wreck.member.user.id == user.id) {
            Some(wreck) => Some(wreck.passerby()),
            None => self.borrowed_wreck(user.id).or_else(|| self.kinematic(user.id).as_ref().map(Passerby::from)),
        };
        others.filter_map(see).collect()
    }
}
