//! The risk of a fall, and the airbag's trigger. The risk is the greatest of four terms, each 1 where a fall is certain.

use super::inertial::Inertial;
use super::{Now, follow};
use glam::DVec3;

/// rad. The roll and the pitch from which there is no way back, and how far ahead each is judged, s.
const ROLL: [f64; 2] = [1.2, 0.2];
const PITCH: [f64; 2] = [1.2, 0.2];
/// The tangent of the rear tire's side slip, at no less than the second speed, m/s.
const SLIDE: [f64; 2] = [0.75, 6.0];
/// A level acceleration that only a collision gives, m/s², when averaged over the second, s.
const BLOW: [f64; 2] = [45.0, 0.04];
/// s. The risk must stay above the threshold for this long.
const PERSISTENCE: f64 = 0.008;
/// It is armed above this speed, m/s, and for so long after, s. A machine that tips over in the yard wastes no charge.
const ARMING: [f64; 2] = [3.0, 2.0];

#[derive(Clone, Copy, Debug, Default)]
pub struct Trigger {
    pub risk: f64,
    /// In chassis axes, m/s².
    blow: DVec3,
    /// s.
    armed_for: f64,
    above_for: f64,
    has_fired: bool,
}

impl Trigger {
    /// Returns whether the airbag has fired.
    pub fn update(&mut self, now: &Now, inertial: &Inertial) -> bool {
        let (up, sensors, dt) = (inertial.up, now.sensors, now.dt);
        let level = sensors.force.reject_from_normalized(up);
        (0..3).for_each(|axis| follow(&mut self.blow[axis], level[axis], BLOW[1], dt));
        let roll = libm::atan2(up.y, up.z.max(0.3 * up.x.abs())) + ROLL[1] * sensors.rates.x;
        let pitch = libm::asin(-up.x.clamp(-1.0, 1.0)) + PITCH[1] * inertial.pitch_rate;
        let slide = inertial.sliding / inertial.speed.abs().max(SLIDE[1]);
        let terms = [roll / ROLL[0], pitch / PITCH[0], slide / SLIDE[0], self.blow.length() / BLOW[0]];
        self.risk = terms.into_iter().map(f64::abs).fold(0.0, f64::max);

        self.armed_for = if inertial.speed > ARMING[0] { ARMING[1] } else { (self.armed_for - dt).max(0.0) };
        let is_above = self.armed_for > 0.0 && self.risk > now.settings.airbag_threshold;
        self.above_for = if is_above { self.above_for + dt } else { 0.0 };
        self.has_fired = now.settings.airbag && (self.has_fired || self.above_for > PERSISTENCE);
        self.has_fired
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        [self.armed_for, self.above_for, f64::from(self.has_fired)].into_iter().chain(self.blow.to_array())
    }
}
