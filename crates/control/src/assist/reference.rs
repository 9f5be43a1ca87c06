//! The reference speed: the accelerometer's integral, kept between what the wheels prove.
//!
//! A wheel that is not driven cannot outrun the vehicle, and one that is not braked cannot lag it.

use super::{GRAVITY, Now, Wheel};
use skidpad_vehicle::{BrakedWheel, MOST_BRAKED_WHEELS};

/// 1/s. How quickly it goes to what the wheels say, and how quickly the accelerometer's offset is learned from that.
const CORRECTION: f64 = 20.0;
const LEARNING: f64 = 1.5;
/// m/s². The most that it is pulled by: when all wheels roll freely and agree, when one proves it wrong, and when they
/// merely seem not to slip.
const BY_ALL: f64 = 100.0;
const BY_PROOF: f64 = 4.0;
const BY_HINT: f64 = 0.6;
/// m/s². A wheel whose acceleration differs from the body's by more is still finding its speed.
const SETTLED: f64 = 6.0;
/// m/s. A wheel that was let go should outrun the braked ones by this.
const LOOSE: f64 = 0.25;
/// s. On any road, wheels that have been let go for this long roll at the vehicle's speed.
const PATIENCE: f64 = 0.3;
/// rad/s. Turning faster, the vehicle may be sliding sideways.
const STRAIGHT: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reference {
    /// Forward, m/s.
    pub speed: f64,
    /// What the accelerometer reads at a steady speed, mostly the slope, m/s².
    offset: f64,
    /// How long the ABS has had the trailing wheels let go, s.
    free_for: f64,
}

/// What the unit itself has done to the wheels.
#[derive(Clone, Copy)]
pub struct LastTick {
    /// Some assist acts, so wheels slip on purpose.
    pub is_slipping: bool,
    /// The ABS has let wheels run free to be measured.
    pub is_probed: bool,
    /// Next to no drive is allowed, whatever the pedal says.
    pub is_cut: bool,
    /// The ABS acts, and has the engine let go of the wheels.
    pub is_coasting: bool,
}

impl Reference {
    /// Tells `now` the speed, and the wheels their slips.
    pub fn update(&mut self, now: &mut Now, wheels: &mut [Wheel], is_first: bool, last: LastTick) {
        let LastTick { is_slipping, is_probed, is_cut, is_coasting } = last;
        let (fitted, sensors) = (&now.calibration.wheels, now.sensors);
        let (sine, cosine) = libm::sincos(now.steer_angle.clamp(-1.0, 1.0));
        // Each wheel's speed as that of the center, if it rolls freely and the rear axle does not slide.
        let mut speeds = [0.0; MOST_BRAKED_WHEELS];
        for ((speed, wheel), fitted) in speeds.iter_mut().zip(&*wheels).zip(fitted) {
            let steered = (wheel.speed - sensors.rates.z * now.calibration.wheelbase * sine) / cosine;
            *speed = if fitted.position.x > 0.0 { steered } else { wheel.speed } + sensors.rates.z * fitted.position.y;
        }
        let mean = speeds.iter().sum::<f64>() / wheels.len() as f64;
        if is_first {
            (self.speed, self.offset) = (mean, sensors.force.x);
        }
        let acceleration = now.felt[0] - self.offset;
        self.speed += (sensors.force.x - self.offset) * now.dt;
        let direction = if self.speed.abs() > 0.5 || mean == 0.0 { self.speed } else { mean }.signum();

        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        let (mut slowest, mut fastest) = (f64::INFINITY, f64::NEG_INFINITY);
        let (mut are_free, mut are_all_pulling) = (true, true);
        let mut are_settled = true;
        let light = 0.005 * now.calibration.weight_torque();
        for ((speed, wheel), fitted) in speeds.iter().zip(&*wheels).zip(fitted) {
            let speed = speed * direction;
            (slowest, fastest) = (slowest.min(speed), fastest.max(speed));
            let is_settled = (wheel.acceleration - acceleration).abs() < SETTLED;
            are_settled &= is_settled;
            let (is_driven, is_pulling) = (now.is_driven(fitted), sensors.throttle > 0.0 && !is_cut);
            if !is_driven || !is_pulling && is_settled {
                least = least.max(speed);
            }
            let is_braked = wheel.pressure > light || sensors.handbrake > 0.0 && fitted.position.x < 0.0;
            (are_free, are_all_pulling) = (are_free && !is_braked, are_all_pulling && is_driven && is_pulling);
            if !is_braked && is_settled && (!is_driven || is_pulling) {
                most = most.min(speed);
            }
        }
        // A speed that is too high reads as slip. The ABS would then keep the brakes off for the rest of the stop.
        let is_steady = is_coasting && sensors.force.z > 0.5 * GRAVITY && sensors.rates.z.abs() < STRAIGHT;
        let is_free = is_steady && trailing_wheels_are_free(now, wheels, direction, light);
        self.free_for = if is_free { self.free_for + now.dt } else { 0.0 };
        let excess = self.speed * direction - fastest;
        if self.free_for > PATIENCE && excess > LOOSE {
            self.speed -= direction * excess;
            self.offset += direction * LEARNING * excess.min(2.0 * LOOSE);
        }

        let speed = self.speed * direction;
        let proven = if least > most { 0.5 * (least + most) } else { speed.clamp(least, most) };
        // After a spin or a crash the integral may be far off.
        let agree = are_free && !are_all_pulling && fastest - slowest < 1.0 + 0.1 * fastest.abs();
        let (target, limit) = match () {
            () if agree && are_settled && speed > fastest + LOOSE => (fastest, BY_ALL),
            () if agree && speed < slowest - 1.0 && most < f64::INFINITY => (slowest, BY_ALL),
            () if proven != speed => (proven, BY_PROOF),
            // Wheels that are geared to the others do not come free.
            () if is_probed && fastest - slowest > LOOSE => (fastest, BY_PROOF),
            () if is_slipping => (speed, 0.0),
            () => (speed.max(slowest).min(fastest), BY_HINT),
        };
        let pull = direction * (CORRECTION * (target - speed)).clamp(-limit, limit);
        self.speed += pull * now.dt;
        self.offset -= LEARNING * if is_probed { pull } else { pull.clamp(-BY_HINT, BY_HINT) } * now.dt;

        (now.speed, now.direction) = ((self.speed * direction).max(0.0), direction);
        for (wheel, speed) in wheels.iter_mut().zip(speeds) {
            wheel.slip = (speed - self.speed) * direction;
        }
    }

    pub fn numbers(&self) -> [f64; 3] {
        [self.speed, self.offset, self.free_for]
    }
}

/// Whether no brake holds them by more than `light` (N·m), neither their own nor one that they are geared to.
fn trailing_wheels_are_free(now: &Now, wheels: &[Wheel], direction: f64, light: f64) -> bool {
    let (fitted, trails) = (&now.calibration.wheels, |it: &BrakedWheel| it.position.x * direction < 0.0);
    let are_driven = fitted.iter().any(|it| trails(it) && now.is_driven(it));
    let mut tied = wheels.iter().zip(fitted).filter(|(_, it)| trails(it) || are_driven && now.is_driven(it));
    now.sensors.handbrake == 0.0 && tied.all(|(wheel, _)| wheel.pressure <= light)
}
