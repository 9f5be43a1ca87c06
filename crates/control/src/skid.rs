//! What a rider feels of a skid, whether virtual or at the keys.

use crate::Handling;
use skidpad_vehicle::Motion;

/// Beyond this slip of the rear axle, rad, the vehicle is in a skid.
const SKID: f64 = 0.17;
/// A rider steers by where the slip will be this soon, and stays wary this long after a skid, s.
const LEAD: f64 = 0.35;
const WARY: f64 = 1.0;
/// Below this speed, m/s, a skid is over.
const SLOW: f64 = 2.0;
/// A throttle that neither pulls nor lets the engine brake.
pub const EASED: f64 = 0.12;

#[derive(Clone, Copy, Debug, Default)]
pub struct SkidSense {
    /// s.
    wary_for: f64,
}

impl SkidSense {
    /// In a skid and just after: the `steer` that points the front wheels the way they are about to travel.
    pub fn feel(&mut self, motion: &Motion, handling: &Handling, seconds: f64) -> Option<f64> {
        if motion.speed < SLOW {
            self.wary_for = 0.0;
            return None;
        }
        let rear_slip =
            libm::atan(libm::tan(motion.side_slip) - 0.5 * handling.wheelbase * motion.yaw_rate / motion.speed);
        self.wary_for = if rear_slip.abs() > SKID { WARY } else { self.wary_for - seconds };
        let coming = motion.side_slip + LEAD * (motion.lat_acc / motion.speed - motion.yaw_rate);
        (self.wary_for > 0.0).then(|| coming / handling.max_steer_angle.max(0.01))
    }
}
