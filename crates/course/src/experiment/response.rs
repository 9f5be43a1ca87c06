//! How a driver answers one hazard.

use super::{Figure, mean};
use skidpad_vehicle::Controls;

/// A driver has reacted once a brake is this much farther on, or the steering this far from where it was.
const BRAKING: f64 = 0.03;
const SWERVING: f64 = 0.08;
/// From less throttle than this there is nothing to release.
const PRESSED: f64 = 0.03;

#[derive(Clone, Copy, Debug)]
pub struct Response {
    /// As the hazard began.
    before: Controls,
    /// Since then, s.
    pub time: f64,
    pub reaction: Option<f64>,
    release: Option<f64>,
    /// While it was in the driver's path: s, and m.
    least_time_to_collision: Option<f64>,
    least_gap: Option<f64>,
}

impl Response {
    pub fn begin(before: Controls) -> Self {
        Self { before, time: 0.0, reaction: None, release: None, least_time_to_collision: None, least_gap: None }
    }

    /// `threat` is the gap, m, and the speed at which it closes, m/s, while the hazard is in the driver's path.
    pub fn look(&mut self, now: &Controls, threat: Option<(f64, f64)>, seconds: f64) {
        self.time += seconds;
        let before = &self.before;
        let braking = (now.brake_front - before.brake_front).max(now.brake_rear - before.brake_rear);
        let has_reacted = braking > BRAKING || (now.steer - before.steer).abs() > SWERVING;
        self.reaction = self.reaction.or(has_reacted.then_some(self.time));
        let has_released = before.throttle > PRESSED && now.throttle < 0.5 * before.throttle;
        self.release = self.release.or(has_released.then_some(self.time));
        let Some((gap, closing)) = threat.map(|(gap, closing)| (gap.max(0.0), closing)) else { return };
        self.least_gap = Some(self.least_gap.map_or(gap, |least| least.min(gap)));
        if closing > 0.1 {
            let time = gap / closing;
            self.least_time_to_collision = Some(self.least_time_to_collision.map_or(time, |least| least.min(time)));
        }
    }

    pub fn collide(&mut self) {
        (self.least_gap, self.least_time_to_collision) = (Some(0.0), Some(0.0));
    }
}

pub fn metrics(responses: &[Response]) -> [Figure; 4] {
    let all = |read: fn(&Response) -> Option<f64>| responses.iter().filter_map(read);
    [
        ("reaction_time", mean(all(|it| it.reaction))),
        ("release_time", mean(all(|it| it.release))),
        ("min_time_to_collision", all(|it| it.least_time_to_collision).reduce(f64::min)),
        ("min_gap", all(|it| it.least_gap).reduce(f64::min)),
    ]
}
