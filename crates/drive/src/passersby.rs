//! The road users of one still, and how they go into a recording and come out of it.

use glam::{DVec3, DVec4, FloatExt, Vec3};
use skidpad_record::{TrafficMotion, UserMotion};
use skidpad_road::{Side, User, UserId, UserKind};
use skidpad_sim::{BrakeLights, Passerby, Sim};
use skidpad_vehicle::Pose;

/// How far vehicles are seen, and people, m.
const SIGHT: [f64; 2] = [450.0, 160.0];
/// The nearest so many are.
const MOST: usize = 300;
/// A recording keeps those within this range, m.
const RECORDED: f64 = 250.0;
/// One that has moved farther between two stills was put there, m.
const JUMP: f64 = 15.0;
/// Staged users are numbered from here, beyond all traffic.
const STAGED: u32 = 1 << 20;
/// In the order of their numbers in a recording.
const KINDS: [UserKind; 7] = {
    use UserKind::*;
    [Car, Van, Truck, Bus, Motorcycle, Bicyclist, Pedestrian]
};
const BRAKE_LIGHTS: [BrakeLights; 3] = [BrakeLights::Plain, BrakeLights::Intensity, BrakeLights::Shape];

#[derive(Clone, Debug, Default)]
pub struct TrafficStill {
    pub brake_lights: BrakeLights,
    /// By rising id.
    pub users: Vec<Passerby>,
}

pub fn number(id: UserId) -> u32 {
    match id {
        UserId::Traffic(index) => index as u32,
        UserId::Agent(index) | UserId::Prop(index) => STAGED.wrapping_add(index as u32),
    }
}

impl TrafficStill {
    pub(crate) fn of(sim: &Sim, from: DVec3) -> Self {
        let sight = |user: &User| SIGHT[usize::from(user.size.x < 2.5)];
        let mut users = sim.passersby(|user| user.position.distance_squared(from) < sight(user) * sight(user));
        if users.len() > MOST {
            let mut ranges = Vec::from_iter(users.iter().map(|user| user.pose.position.distance(from) as u32));
            let farthest = *ranges.select_nth_unstable(MOST).1;
            users.retain(|user| (user.pose.position.distance(from) as u32) < farthest);
        }
        Self::sorted(sim.brake_lights(), users)
    }

    /// They come nearly in order.
    fn sorted(brake_lights: BrakeLights, mut users: Vec<Passerby>) -> Self {
        for end in 1..users.len() {
            let place = users[..end].partition_point(|user| user.id <= users[end].id);
            users[place..=end].rotate_right(1);
        }
        Self { brake_lights, users }
    }

    /// The same user in this still, if it has not jumped.
    pub(crate) fn counterpart(&self, user: &Passerby) -> Option<&Passerby> {
        let other = &self.users[self.users.binary_search_by_key(&user.id, |it| it.id).ok()?];
        (other.life == user.life && other.pose.position.distance(user.pose.position) < JUMP).then_some(other)
    }

    /// Moves each user `share` of the way to where it is in `next`.
    pub(crate) fn blend(&mut self, next: &Self, share: f64) {
        for user in &mut self.users {
            let Some(to) = next.counterpart(user) else { continue };
            user.pose.position = user.pose.position.lerp(to.pose.position, share);
            user.pose.rotation = user.pose.rotation.lerp(to.pose.rotation, share);
            user.travel = user.travel.lerp(to.travel, share);
        }
    }

    pub(crate) fn record(&self, time: f64, origin: DVec3) -> TrafficMotion {
        let motion = |user: &Passerby| UserMotion {
            id: number(user.id),
            look: user.look,
            position: (user.pose.position - origin).as_vec3().into(),
            travel: user.travel as f32,
            rotation: user.pose.rotation.to_array().map(|part| (part * UserMotion::UNIT).round() as i16),
            size: user.size.to_array().map(|length| (100.0 * length).round() as u16),
            velocity: user.velocity.to_array().map(|speed| (100.0 * speed).round() as i16),
            curvature: (1000.0 * user.curvature).round() as i16,
            life: user.life as u8,
            kind: KINDS.iter().position(|&kind| kind == user.kind).unwrap_or(0) as u8,
            braking: (10.0 * user.braking).round() as u8,
            signal: user.signal.map_or(0.0, Side::sign) as i8,
            is_hit: user.is_hit,
        };
        let users = self.users.iter().filter(|user| user.pose.position.distance(origin) < RECORDED);
        let brake_lights = BRAKE_LIGHTS.iter().position(|&it| it == self.brake_lights).unwrap_or(0) as u8;
        TrafficMotion { time, origin: origin.into(), brake_lights, users: users.map(motion).collect() }
    }

    pub(crate) fn replay(motion: &TrafficMotion) -> Self {
        let user = |it: &UserMotion| Passerby {
            id: it.id.checked_sub(STAGED).map_or(UserId::Traffic(it.id as usize), |index| UserId::Prop(index as usize)),
            life: it.life.into(),
            kind: KINDS.get(usize::from(it.kind)).copied().unwrap_or(UserKind::Car),
            look: it.look,
            size: DVec3::from(it.size.map(f64::from)) / 100.0,
            pose: Pose {
                position: DVec3::from(motion.origin) + Vec3::from(it.position).as_dvec3(),
                rotation: glam::DQuat::from_vec4(DVec4::from(it.rotation.map(f64::from)).normalize_or(DVec4::W)),
            },
            velocity: DVec3::from(it.velocity.map(f64::from)) / 100.0,
            travel: it.travel.into(),
            braking: f64::from(it.braking) / 10.0,
            curvature: f64::from(it.curvature) / 1000.0,
            signal: (it.signal != 0).then_some(if it.signal > 0 { Side::Left } else { Side::Right }),
            is_hit: it.is_hit,
        };
        let brake_lights = BRAKE_LIGHTS.get(usize::from(motion.brake_lights)).copied().unwrap_or_default();
        Self::sorted(brake_lights, motion.users.iter().take(MOST).map(user).collect())
    }
}
