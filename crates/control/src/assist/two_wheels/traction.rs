//! Traction control: the engine holds the rear wheel's slip to what its logic allows, and the front wheel down.

use super::inertial::Inertial;
use super::{AIR_DENSITY, FRONT, GRAVITY, Now, REAR};
use skidpad_vehicle::{DriveLimit, TractionLogic};

/// At this tangent of the lean, the lean-aware logic allows half the slip.
const HALVING_LEAN: f64 = 0.6;
/// rad. It allows none at this side slip of the rear tire, and all up to the first.
const SLIDE: [f64; 2] = [0.03, 0.1];
/// The share that it allows with no push. Each g of push adds the whole.
const SLIPPERY: f64 = 0.22;
/// m/s. The least slip that is allowed upright, which is what pulling away uses.
const LEAST_SLIP: f64 = 0.6;
/// rad/s, on the wheel's inertia and on the engine's.
const BANDWIDTHS: [f64; 2] = [40.0, 20.0];
/// Torque for each unit of slip ratio that is to spare, over the weight's. It is well under a tire's own slope.
const STIFFNESS: f64 = 4.0;
/// 1/s. The rate of the integral part, and the share of the felt push that is fed forward.
const INTEGRAL: f64 = 3.0;
const FEED: f64 = 0.8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Traction {
    /// For what the accelerometer does not show, N·m.
    surplus: f64,
}

impl Traction {
    /// The limit is there before the wheel spins, since a leaning machine has no time for an overshoot. The second
    /// says whether the engine is being held to it.
    pub fn update(&mut self, now: &Now, inertial: &Inertial) -> (Option<DriveLimit>, bool) {
        let (settings, sensors, rear) = (now.settings, now.sensors, now.wheels[REAR]);
        if !settings.traction || sensors.assists_off || sensors.throttle == 0.0 || sensors.reverse {
            self.surplus = 0.0;
            return (None, false);
        }
        let (speed, slip, share) = match settings.traction_logic {
            TractionLogic::LeanAware => (inertial.speed, rear.speed - inertial.speed, share_left(now, inertial)),
            TractionLogic::FixedSlip => {
                let [front, rear] = [FRONT, REAR].map(|end| now.wheels[end].spin * now.fitted(end).radius);
                (front, rear - front, 1.0)
            }
        };
        let room = share * (settings.traction_slip * speed).max(LEAST_SLIP) - slip;
        let scale = now.calibration.weight_torque();
        let gain = now.fitted(REAR).inertia / rear.radius * BANDWIDTHS[0] + STIFFNESS * scale / speed.max(20.0);
        let drag = 0.5 * AIR_DENSITY * now.build.drag_area * speed * speed;
        let used = (now.calibration.mass * now.felt + drag).max(0.0) * rear.radius;
        let torque = FEED * used + rear.braking + self.surplus + gain * room;
        let most = if settings.traction_wheelie { now.lifting_torque(REAR, inertial) } else { f64::MAX };

        let is_limiting = sensors.engine_throttle < sensors.throttle;
        // The sum waits while the limit is out of reach, and while the throttle is shut anyway.
        if room < 0.0 && sensors.engine_throttle > 0.0 || room > 0.0 && is_limiting && torque < most {
            self.surplus =
                (self.surplus + INTEGRAL * gain * room * now.dt).clamp(-0.1 * scale, 0.05 * scale + 0.3 * used);
        }
        let spinning_up = if torque < most { BANDWIDTHS[1] * room.min(0.1) } else { 0.0 };
        let limit = DriveLimit { torque: torque.min(most), acceleration: (now.felt + spinning_up) / rear.radius };
        (Some(limit), is_limiting && !sensors.is_shifting)
    }

    pub fn numbers(&self) -> [f64; 1] {
        [self.surplus]
    }
}

/// Of the upright slip: less as it leans, as the rear tire slides out of the turn, and on slippery ground, where the
/// peak comes sooner. That ground shows in how little push the slip brings.
fn share_left(now: &Now, inertial: &Inertial) -> f64 {
    let tilt = inertial.up.y * inertial.up.y / (1.0 - inertial.up.y * inertial.up.y).max(0.01);
    let slide = inertial.sliding.abs() / inertial.speed.max(8.0);
    let by_lean = 1.0 / (1.0 + tilt / (HALVING_LEAN * HALVING_LEAN));
    let by_grip = SLIPPERY + now.felt.max(0.0) / GRAVITY;
    ((SLIDE[1] - slide) / (SLIDE[1] - SLIDE[0])).clamp(0.0, 1.0) * by_lean.min(by_grip)
}
