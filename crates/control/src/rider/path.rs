//! How a rider keeps to a path: by looking as far ahead as the machine takes to answer.

use super::{Grip, Habits};
use crate::{OffArc, Task};
use glam::DVec2;
use skidpad_road::angle_between;
use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{Model, Motion, Vehicle};
use skidpad_world::Route;

/// The turn trails what is asked by the inverse of the rider's bandwidth, this time (s) and this distance (m).
const LAG: (f64, f64) = (0.03, 0.35);
/// An offset dies away like a spring that is damped by this ratio, whose frequency is well below the lean's.
const DAMPING: f64 = 0.9;
/// rad/s. A turn begins with a swerve the other way, which no skill makes up for.
const QUICKEST: f64 = 0.9;

/// The curvature to ask a rider for, 1/m, left positive. `ahead` gives the path's own, that many meters on.
pub fn follow(model: &Model, speed: f64, off: OffArc, ahead: impl Fn(f64) -> f64) -> f64 {
    let habits = Habits::of(model.single_track().and_then(|track| track.skill).unwrap_or_default());
    let speed = speed.max(1.0);
    let lag = 1.0 / habits.bandwidth + LAG.0 + LAG.1 / speed;
    let quickness = (0.55 / (lag + 0.2)).min(0.3 * speed).min(QUICKEST);
    // From far off, it heads back at a moderate angle.
    let offset = off.offset.clamp(-1.2 * speed / quickness, 1.2 * speed / quickness);
    ahead(lag * speed) - quickness * (quickness * offset + 2.0 * DAMPING * off.drift) / (speed * speed)
}

/// The same for a route, of which the vehicle has come `along` meters.
pub fn follow_route(model: &Model, route: &Route, along: f64, motion: &Motion) -> f64 {
    // Over this reach, m, the corners between a route's points even out.
    let (speed, reach) = (motion.speed.max(1.0), (0.3 * motion.speed).max(2.5));
    let chords = |along: f64| {
        let [behind, here, ahead] = [-reach, 0.0, reach].map(|offset| route.at(along + offset).truncate());
        (here - behind, ahead - here)
    };
    let (before, after) = chords(along);
    let way = (before + after).normalize_or(DVec2::X);
    let heading = DVec2::from_angle(motion.yaw);
    let off = OffArc {
        offset: way.perp_dot((motion.position - route.at(along)).truncate()),
        drift: speed * angle_between(way, motion.velocity.truncate() + heading),
        speed,
        yaw_rate: motion.yaw_rate,
    };
    follow(model, speed, off, |ahead| {
        let (before, after) = chords(along + ahead);
        angle_between(before, after) / reach
    })
}

/// How a virtual driver steers on two wheels: it runs wide and slows down, rather than lean more than the ground holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct RidingLine {
    grip: Grip,
}

impl RidingLine {
    /// The curvature to ask for, 1/m, and the highest speed for the turn that it would like to make, m/s.
    pub fn ride(&mut self, vehicle: &Vehicle, task: &Task, along: f64, motion: &Motion, seconds: f64) -> (f64, f64) {
        /// The share of the grip that a turn may take, and of the style's cornering that getting back on line may.
        const MOST_GRIP: f64 = 0.65;
        const MOST_CORNERING: f64 = 1.5;
        /// Slower than this, m/s, balancing gets hard.
        const SLOWEST: f64 = 2.5;
        vehicle.model().single_track().into_iter().for_each(|track| self.grip.feel(vehicle, track, seconds));
        let (wanted, most) =
            (follow_route(vehicle.model(), &task.route, along, motion), MOST_GRIP * self.grip.friction() * GRAVITY);
        let tightest = most / (motion.speed * motion.speed).max(1.0);
        let fastest = (most.min(MOST_CORNERING * task.style.cornering) / wanted.abs().max(1e-6)).sqrt();
        (wanted.clamp(-tightest, tightest), fastest.max(SLOWEST))
    }
}
