//! The two warnings that go by V2V: the emergency brake light, and cross traffic at a junction. They know the others
//! only from their safety messages.

use super::braking::Reaction;
use super::warnings::{Need, THRESHOLDS};
use super::{Lead, Now};
use glam::{DVec3, Vec3Swizzles};
use skidpad_road::{User, UserId};

/// Each vehicle in between takes its own length from the room for braking, and this much more, m.
const STANDING_GAP: f64 = 2.0;
/// Of one that is only known to be there, m.
const USUAL_LENGTH: f64 = 4.5;
/// The brake light stays on while its sender is this much slower, m/s.
const SLOWER: f64 = 2.0;
/// Two paths cross if the sine of their angle is more than this.
const ACROSS: f64 = 0.64;
/// Two vehicles meet if they pass the same place within this time of each other, s.
const CLOSE: f64 = 0.5;
/// A junction's line lies about this far before the crossing path, m. Whoever can still stop there with this braking,
/// m/s², is taken to mean to.
const LINE: f64 = 8.0;
const USUAL_BRAKING: f64 = 2.0;
/// One that turns by more than this on its way to the crossing, rad, is not going there.
const TURNING: f64 = 0.35;
/// m/s.
const CREEPING: f64 = 2.0;
/// It stops this far short of the other's side, m.
const SHORT: f64 = 1.0;

/// Another vehicle, as its last safety message says that it is by now.
#[derive(Clone, Copy, Debug)]
pub struct Hearsay {
    pub user: User,
    /// rad/s.
    pub yaw_rate: f64,
    pub brakes_hard: bool,
}

/// What the radio has told, and which of the two warnings are on.
#[derive(Clone, Copy, Default)]
pub struct Heard<'a> {
    pub vehicles: &'a [Hearsay],
    pub warns_of_braking: bool,
    pub warns_of_crossing: bool,
}

/// A danger that has been heard of.
#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub(super) need: Need,
    /// On the path, where the driver has to reckon with it. It has the id of the sender.
    pub ghost: User,
}

/// The brake light's and the junction's, each after the last one.
pub(super) fn tips(now: &Now, reaction: Reaction, [braker, crosser]: [Option<Tip>; 2]) -> [Option<Tip>; 2] {
    let heard = now.around.heard;
    let [braker, crosser] = [braker, crosser].map(|tip| tip.map(|tip| tip.ghost.id));
    let crossers = heard.vehicles.iter().filter_map(|other| crossing(now, reaction, other, crosser));
    [
        heard.warns_of_braking.then(|| braking(now, reaction, braker)).flatten(),
        heard.warns_of_crossing.then(|| crossers.max_by(by_need)).flatten(),
    ]
}

fn by_need(a: &Tip, b: &Tip) -> std::cmp::Ordering {
    a.need.braking.total_cmp(&b.need.braking)
}

/// With its back `gap` meters from the vehicle's front.
fn on_the_path(now: &Now, user: User, gap: f64) -> User {
    let (points, distance) = (&now.path.points, gap + 0.5 * (now.around.vehicle.model().size.x + user.size.x));
    let point = points[points.partition_point(|it| it.distance < distance).saturating_sub(1)];
    let position = point.position + (point.direction * (distance - point.distance)).extend(0.0);
    User { position, direction: point.direction, ..user }
}

fn braking(now: &Now, reaction: Reaction, last: Option<UserId>) -> Option<Tip> {
    let (around, is_it) = (now.around, |it: &Hearsay| it.brakes_hard || Some(it.user.id) == last);
    around.heard.vehicles.iter().find(|it| is_it(it))?;
    let leads =
        around.heard.vehicles.iter().filter_map(|it| Some((it, Lead::of(&it.user, around, now.path, now.speed)?)));
    let line = Vec::from_iter(leads.filter(|(it, lead)| lead.speed >= 0.7 * it.user.speed.abs()));
    let tip = |&(other, lead): &(&Hearsay, Lead)| {
        let is_nearer = |it: &Lead| it.gap < lead.gap - 0.5 * USUAL_LENGTH;
        let queue: f64 = line.iter().filter(|it| is_nearer(&it.1)).map(|it| it.0.user.size.x + STANDING_GAP).sum();
        let queue = queue.max(f64::from(now.lead.as_ref().is_some_and(is_nearer)) * (USUAL_LENGTH + STANDING_GAP));
        let gap = (lead.gap - queue).max(STANDING_GAP);
        let needed = reaction.to_stay_behind(&Lead { gap, ..lead }, SHORT) / around.grip;
        // Hard braking ahead is always worth a caution.
        let braking = needed.max(if other.brakes_hard { 1.01 * THRESHOLDS[0] } else { 0.0 });
        let need = Need { braking, speed: lead.speed.max(0.0), distance: lead.gap.max(0.0), is_left: false };
        Tip { need, ghost: on_the_path(now, other.user, gap) }
    };
    line.iter().filter(|(it, lead)| it.brakes_hard || is_it(it) && lead.closing > SLOWER).map(tip).max_by(by_need)
}

fn crossing(now: &Now, reaction: Reaction, other: &Hearsay, last: Option<UserId>) -> Option<Tip> {
    let (user, own) = (other.user, now.around.vehicle.model().size);
    let aside = |position: DVec3| user.direction.perp_dot((position - user.position).xy());
    let mut spans = now.path.points.windows(2).filter(|_| user.speed > CREEPING);
    let [before, after] = *spans.find(|it| aside(it[0].position) * aside(it[1].position) <= 0.0)? else { return None };
    let share = aside(before.position).abs() / (aside(before.position) - aside(after.position)).abs().max(1e-9);
    let (place, sine) = (before.position.lerp(after.position, share), before.direction.perp_dot(user.direction));
    // From the middle of each to the place, and how far either side of it each is in the other's way, m.
    let ours = before.distance + share * (after.distance - before.distance);
    let theirs = user.direction.dot((place - user.position).xy());
    let (our_half, their_half) = (0.5 * (own.x + user.size.y), 0.5 * (user.size.x + own.y));
    let squared = user.speed * user.speed;
    let is_stopping = squared < -2.0 * user.acceleration * (theirs - their_half);
    if sine.abs() < ACROSS
        || theirs < -their_half
        || ours < our_half
        || is_stopping
        || (place - user.position).z.abs() > 3.5
    {
        return None;
    }

    let gap = ours - our_half;
    let braking = reaction.to_reach(0.0, (gap - SHORT).max(0.0)) / now.around.grip;
    let apart = (ours / now.speed.max(0.1) - theirs / user.speed).abs();
    let will_meet = apart < our_half / now.speed.max(CREEPING) + their_half / user.speed + CLOSE;
    let is_committed = squared > 2.0 * USUAL_BRAKING * (theirs - LINE);
    let goes_straight = other.yaw_rate.abs() * theirs / user.speed < TURNING;
    // Braking for it ends the meeting, which must not end the warning.
    let is_news = will_meet && is_committed && goes_straight && braking > THRESHOLDS[0];
    let ghost = on_the_path(now, User { speed: 0.0, acceleration: 0.0, ..user }, gap);
    (is_news || last == Some(user.id))
        .then_some(Tip { need: Need { braking, speed: 0.0, distance: gap, is_left: sine < 0.0 }, ghost })
}
