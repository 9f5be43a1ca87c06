//! A driver's eye for things that move across its way.

use glam::DVec2;
use skidpad_world::Route;

/// It looks this far along its route, m.
const SIGHT: u32 = 40;
/// It keeps this far from a hazard's side and its ends, and stops this far short of its track, m.
const BERTH: f64 = 1.2;
const SHORT: f64 = 2.0;
/// It counts on gathering speed at this rate, m/s², and wants this much time to spare, s.
const ACCELERATION: f64 = 1.2;
const SPARE: f64 = 2.0;

/// Seen from above, SI.
#[derive(Clone, Copy, Debug)]
pub struct Hazard {
    pub position: DVec2,
    /// Unit.
    pub heading: DVec2,
    pub speed: f64,
    pub half_length: f64,
    pub half_width: f64,
}

/// How far the driver may go, m, if something will be in its way. One that `anticipates` not sees only what is there now.
pub fn room(route: &Route, along: f64, speed: f64, hazards: &[Hazard], anticipates: bool) -> Option<f64> {
    if hazards.is_empty() {
        return None;
    }
    // Two lanes are crossed as one, so it waits before the first track for whatever comes on any.
    let (mut first_track, mut is_blocked) = (None, false);
    for distance in (0..SIGHT).map(f64::from) {
        let point = route.at(along + distance).truncate();
        let soonest = distance / (speed + 2.0) - SPARE;
        let latest = ((speed * speed + 2.0 * ACCELERATION * (distance + 3.0)).sqrt() - speed) / ACCELERATION + SPARE;
        for hazard in hazards {
            let offset = point - hazard.position;
            if hazard.heading.perp_dot(offset).abs() > hazard.half_width + BERTH {
                continue;
            }
            let (ahead, length) = (hazard.heading.dot(offset), hazard.half_length + BERTH);
            let is_coming = anticipates && hazard.speed > 0.3;
            let will_meet =
                is_coming && ahead - length < latest * hazard.speed && ahead + length > soonest.max(0.0) * hazard.speed;
            is_blocked |= ahead.abs() < length || will_meet;
            first_track = first_track.or((is_coming || ahead.abs() < length).then_some(distance));
        }
    }
    // Once on a track, the way out is forward.
    first_track.filter(|&distance| is_blocked && distance > 0.0).map(|distance| distance - SHORT)
}
