//! ABS, traction control and stability control, between the pedals and the brakes and engine.
//!
//! Invariant: of the moving vehicle they know only [`Sensors`]. Speed, slip and grip are estimates of their own.

mod anti_lock;
mod reference;
mod sensors;
mod stability;
mod traction;

pub use sensors::{Calibration, Sensors};

use anti_lock::AntiLock;
use reference::Reference;
use skidpad_vehicle::{BrakedWheel, Intervention, MOST_BRAKED_WHEELS};
use stability::Stability;
use traction::Traction;

/// m/s².
const GRAVITY: f64 = 9.81;
/// s. The time constants of the filters on the wheels' accelerations and on the accelerometer.
const WHEEL_FILTER: f64 = 0.008;
const BODY_FILTER: f64 = 0.03;

/// Which assistance systems are at work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assisting {
    pub abs: bool,
    pub traction: bool,
    pub stability: bool,
}

/// The control unit's memory.
#[derive(Clone, Debug, Default)]
pub struct Assist {
    is_awake: bool,
    wheels: [Wheel; MOST_BRAKED_WHEELS],
    /// The accelerometer's, filtered: forward and left, m/s².
    felt: [f64; 2],
    reference: Reference,
    anti_lock: AntiLock,
    traction: Traction,
    stability: Stability,
    assisting: Assisting,
}

/// What is known of one braked wheel. Slips and accelerations count in the direction of travel.
#[derive(Clone, Copy, Debug, Default)]
struct Wheel {
    /// Of its tread, positive forward, m/s.
    speed: f64,
    /// The rate of that, filtered, m/s².
    acceleration: f64,
    /// Its tread's speed less the ground's, m/s: negative when it is braked.
    slip: f64,
    /// A model of its brake's torque, N·m.
    pressure: f64,
    /// The torque with which the road turns it against the brake, N·m.
    grip: f64,
    /// How much longer the anti-lock control stays on it, s.
    regulated_for: f64,
    /// The steady part of the brake torque that keeps it from spinning, N·m.
    restraint: f64,
}

/// What every part of the unit works from in one tick.
struct Now<'a> {
    calibration: &'a Calibration,
    sensors: &'a Sensors,
    /// As in [`Assist`].
    felt: [f64; 2],
    /// The reference speed's size (m/s), and its sign.
    speed: f64,
    direction: f64,
    /// At the road wheels, rad.
    steer_angle: f64,
    /// s.
    dt: f64,
}

impl Now<'_> {
    fn is_driven(&self, wheel: &BrakedWheel) -> bool {
        wheel.is_driven[usize::from(self.sensors.four_wheel_drive)]
    }

    /// What the pedals ask of a brake, N·m.
    fn demand(&self, wheel: &BrakedWheel) -> f64 {
        wheel.front_torque * self.sensors.brake_front + wheel.rear_torque * self.sensors.brake_rear
    }

    /// The size of the level acceleration, m/s².
    fn felt_size(&self) -> f64 {
        (self.felt[0] * self.felt[0] + self.felt[1] * self.felt[1]).sqrt()
    }

    /// A first-order lag of `time` seconds.
    fn follow(&self, value: &mut f64, target: f64, time: f64) {
        follow(value, target, time, self.dt);
    }
}

fn follow(value: &mut f64, target: f64, time: f64, dt: f64) {
    *value += (target - *value) * dt / (time + dt);
}

impl Assist {
    /// One tick of `dt` seconds.
    pub fn update(&mut self, calibration: &Calibration, sensors: &Sensors, dt: f64) -> Intervention {
        let (fitted, switches) = (&calibration.wheels[..], calibration.assists);
        let wheels = &mut self.wheels[..fitted.len()];
        let is_first = !std::mem::replace(&mut self.is_awake, true);
        let filter = if is_first { 0.0 } else { BODY_FILTER };
        follow(&mut self.felt[0], sensors.long_acc, filter, dt);
        follow(&mut self.felt[1], sensors.lat_acc, filter, dt);
        for ((wheel, fitted), spin) in wheels.iter_mut().zip(fitted).zip(sensors.wheel_speeds) {
            let before = std::mem::replace(&mut wheel.speed, spin * fitted.radius);
            follow(&mut wheel.acceleration, if is_first { 0.0 } else { (wheel.speed - before) / dt }, WHEEL_FILTER, dt);
        }
        let steer_angle = sensors.steering_wheel_angle / calibration.steering_ratio;
        let mut now = Now { calibration, sensors, felt: self.felt, speed: 0.0, direction: 1.0, steer_angle, dt };
        let is_probing = self.anti_lock.has_probed();
        self.reference.update(&mut now, wheels, is_first, self.assisting != Assisting::default(), is_probing);

        // What the other two add to each brake, or take from it.
        let mut extra = [0.0; MOST_BRAKED_WHEELS];
        let by_traction = if switches.traction { self.traction.update(&now, wheels, &mut extra) } else { None };
        let is_restraining = extra.iter().any(|&torque| torque > 0.0);
        let by_stability = if switches.stability { self.stability.update(&now, is_first, &mut extra) } else { None };

        let mut intervention = Intervention::default();
        let abs = self.anti_lock.update(&now, wheels, &extra, &mut intervention);
        intervention.drive_torque = by_traction.into_iter().chain(by_stability).reduce(f64::min);
        intervention.coast = abs && sensors.throttle == 0.0;
        let traction = by_traction.is_some() || is_restraining;
        self.assisting = Assisting { abs, traction, stability: by_stability.is_some() };
        intervention
    }

    pub fn assisting(&self) -> Assisting {
        self.assisting
    }

    /// What it takes the forward speed to be, m/s.
    pub fn reference_speed(&self) -> f64 {
        self.reference.speed
    }

    /// All that its next tick depends on, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let of_wheel = |it: &Wheel| [it.speed, it.acceleration, it.pressure, it.grip, it.regulated_for, it.restraint];
        let Assisting { abs, traction, stability } = self.assisting;
        let own = [self.is_awake, abs, traction, stability].map(f64::from).into_iter().chain(self.felt);
        let parts = self.reference.numbers().into_iter().chain(self.anti_lock.numbers()).chain(self.traction.numbers());
        own.chain(self.wheels.iter().flat_map(of_wheel)).chain(parts).chain(self.stability.numbers())
    }
}
