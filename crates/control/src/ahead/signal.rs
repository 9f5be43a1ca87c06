//! Where a traffic signal stops the cruise control. Look-ahead knows the signals' programs.

use super::Now;
use skidpad_road::{Aspect, Rule};

/// For the time of arrival, a vehicle counts as at least this fast, m/s.
const CRAWL: f64 = 3.0;

/// From the vehicle's front to the first line at which it has to stop and still can, m. It brakes at up to `firm`
/// for amber, and at up to `hardest` rather than pass on red, m/s².
pub fn room_to_stop(now: &Now, firm: f64, hardest: f64) -> Option<f64> {
    let (around, reach) = (now.around, now.path.points.last()?.distance);
    let front = around.horizon.distance + 0.5 * around.vehicle.model().size.x;
    let lines = around.horizon.way()?.controls(around.network, front).map(|(at, rule)| (at - front, rule));
    let stops = |&(room, rule): &(f64, Rule)| {
        let Rule::Signal(id) = rule else { return false };
        let shows = |after: f64| around.network.signals[id.0].timing.at(around.time + after).0;
        let needed = now.speed * now.speed / (2.0 * room.max(0.05));
        shows(room / now.speed.max(CRAWL)) == Aspect::Red && needed < hardest
            || shows(0.0) != Aspect::Green && needed < firm
    };
    lines.take_while(|&(room, _)| room < reach).find(stops).map(|(room, _)| room)
}
