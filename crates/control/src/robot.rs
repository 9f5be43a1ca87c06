//! A steering robot, as test tracks use: it imposes the steering wheel's angle, smoothly from step to step.

use crate::{Demand, Handling};
use skidpad_vehicle::Aim;

/// Works the steering wheel. Its angle has no kinks, which would show in the steering torque as blows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    /// At the last decision: rad, rad/s and rad/s², left positive.
    angle: f64,
    rate: f64,
    acceleration: f64,
}

/// How an arm moves.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// rad/s.
    pub fastest: f64,
    /// By which it trails a slow target, s.
    pub lag: f64,
}

impl Pace {
    pub const fn of_robot(fastest: f64) -> Self {
        Self { fastest, lag: 0.024 }
    }
}

impl Arm {
    pub fn at(angle: f64) -> Self {
        Self { angle, ..Self::default() }
    }

    /// This long after the last decision, rad.
    pub fn angle_after(&self, seconds: f64) -> f64 {
        self.angle + seconds * (self.rate + 0.5 * self.acceleration * seconds)
    }

    /// Decides, `seconds` after it last did, to head for `target`, rad. It is critically damped.
    pub fn steer(&mut self, target: f64, pace: Pace, seconds: f64) {
        (self.angle, self.rate) = (self.angle_after(seconds), self.rate + self.acceleration * seconds);
        let wanted = ((target - self.angle) / pace.lag).clamp(-pace.fastest, pace.fastest);
        self.acceleration = (wanted - self.rate) / (0.2 * pace.lag).max(seconds);
    }
}

/// An arm, and the other controls that go with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Robot {
    pub arm: Arm,
    pub demand: Demand,
}

impl Robot {
    /// m/s.
    pub fn hold_speed(&mut self, speed: f64) {
        (self.demand.speed, self.demand.controls.throttle) = (Some(speed), 0.0);
    }

    pub fn hold_throttle(&mut self, throttle: f64) {
        (self.demand.speed, self.demand.controls.throttle) = (None, throttle);
    }

    /// On a single track: the virtual rider steers from now on, and the arm lets go.
    pub fn ride(&mut self, aim: Aim) {
        self.demand.controls.aim = Some(aim);
    }

    /// Its controls this long after its last decision. A `side` of -1 mirrors its steering.
    pub fn demand_after(&self, seconds: f64, side: f64) -> Demand {
        let mut demand = self.demand;
        match &mut demand.controls.aim {
            Some(Aim::Roll(turn) | Aim::Curvature(turn)) => *turn *= side,
            None => demand.controls.steering_wheel_angle = Some(side * self.arm.angle_after(seconds)),
        }
        demand
    }
}

/// Keeps to a circle or a straight line, gently enough that the vehicle is always close to a steady state.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArcHold {
    /// The steering that the tires' slip has been taking, at the road wheels, rad.
    trim: f64,
}

/// Where a vehicle is and goes, from an arc. All are positive to the left.
#[derive(Clone, Copy, Debug)]
pub struct OffArc {
    /// m.
    pub offset: f64,
    /// m/s.
    pub drift: f64,
    pub speed: f64,
    /// rad/s.
    pub yaw_rate: f64,
}

impl ArcHold {
    /// The road wheels' angle, rad, for an arc of this `curvature`, 1/m.
    pub fn steer(&mut self, curvature: f64, off: OffArc, handling: &Handling, seconds: f64) -> f64 {
        /// The trim changes no faster, rad/s, so that the limit is passed slowly.
        const FASTEST_TRIM: f64 = 0.04;
        let (speed, wheelbase) = (off.speed.max(2.0), handling.wheelbase);
        // The offset dies away like a damped spring of this frequency, and the yaw rate is put right faster still.
        let (outer, inner) = ((speed / 20.0).min(0.5), (speed / 4.0).min(2.5));
        let wanted = curvature - (outer * outer * off.offset + 2.0 * outer * off.drift) / (speed * speed);
        let missing = wheelbase * (wanted - off.yaw_rate / speed);
        // The more trim a turn has needed, the less the next bit does.
        let dullness = if curvature == 0.0 { 0.0 } else { 4.0 * (self.trim / (wheelbase * curvature)).max(0.0) };
        let lock = handling.max_steer_angle;
        let rate = (inner * (1.0 + dullness) * missing).clamp(-FASTEST_TRIM, FASTEST_TRIM);
        self.trim = (self.trim + rate * seconds).clamp(-lock, lock);
        (libm::atan(wheelbase * wanted) + 0.2 * inner * missing + self.trim).clamp(-lock, lock)
    }
}
