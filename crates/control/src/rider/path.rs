//! How a rider keeps to a path: by looking as far ahead as the machine takes to answer.

use super::Habits;
use crate::OffArc;
use glam::DVec2;
use skidpad_vehicle::{Model, Motion};
use skidpad_world::Route;

/// The curvature to ask a rider for, 1/m, left positive. `ahead` gives the path's own, that many meters on.
pub fn follow(model: &Model, speed: f64, off: OffArc, ahead: impl Fn(f64) -> f64) -> f64 {
    let habits = Habits::of(model.single_track().and_then(|track| track.skill).unwrap_or_default());
    let (speed, lag) = (speed.max(1.0), 0.3 + 1.0 / habits.bandwidth);
    // Leaning smooths whatever is asked, so the bends to come are sharpened by as much.
    let [near, due, far] = [0.5, 1.0, 1.5].map(|share| ahead(share * lag * speed));
    let bend = due + 0.5 * (2.0 * due - near - far);
    // An offset dies away like a damped spring that is well slower than the lean.
    let quickness = (0.45 / lag).min(0.35 * speed);
    // From far off, it heads back at a moderate angle.
    let farthest = 1.2 * speed / quickness;
    bend - (quickness * quickness * off.offset.clamp(-farthest, farthest) + 1.8 * quickness * off.drift)
        / (speed * speed)
}

/// The same for a route, of which the vehicle has come `along` meters.
pub fn follow_route(model: &Model, route: &Route, along: f64, motion: &Motion) -> f64 {
    // Over this reach, m, the corners between a route's points even out.
    let (speed, reach) = (motion.speed.max(1.0), (0.3 * motion.speed).max(2.5));
    let chords = |along: f64| {
        let [behind, here, ahead] = [-reach, 0.0, reach].map(|offset| route.at(along + offset).truncate());
        (here - behind, ahead - here)
    };
    let angle = |from: DVec2, to: DVec2| libm::atan2(from.perp_dot(to), from.dot(to));
    let (before, after) = chords(along);
    let way = (before + after).normalize_or(DVec2::X);
    let heading = DVec2::new(libm::cos(motion.yaw), libm::sin(motion.yaw));
    let off = OffArc {
        offset: way.perp_dot((motion.position - route.at(along)).truncate()),
        drift: speed * angle(way, motion.velocity.truncate() + heading),
        speed,
        yaw_rate: motion.yaw_rate,
    };
    follow(model, speed, off, |ahead| {
        let (before, after) = chords(along + ahead);
        angle(before, after) / reach
    })
}
