//! ABS, traction control and stability control, between the pedals and the brakes and engine. A two-wheeler has a
//! unit of its own, which also fires the airbag.
//!
//! Invariant: of the moving vehicle they know only [`Sensors`]. Speed, slip and grip are estimates of their own.

mod anti_lock;
mod reference;
mod sensors;
mod stability;
mod traction;
mod two_wheels;

pub use sensors::{Calibration, Sensors};
pub use two_wheels::Estimates;

use anti_lock::AntiLock;
use reference::{LastTick, Reference};
use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{BrakedWheel, DriveLimit, Intervention, MOST_BRAKED_WHEELS};
use stability::Stability;
use traction::Traction;
use two_wheels::TwoWheels;

/// s. The time constants of the filters on the wheels' accelerations and on the accelerometer.
const WHEEL_FILTER: f64 = 0.008;
const BODY_FILTER: f64 = 0.03;

/// Which assistance systems are at work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assisting {
    pub abs: bool,
    pub traction: bool,
    pub stability: bool,
    /// From its firing on.
    pub airbag: bool,
}

/// The control unit's memory.
#[derive(Clone, Debug, Default)]
pub struct Assist {
    is_awake: bool,
    is_cut: bool,
    wheels: [Wheel; MOST_BRAKED_WHEELS],
    /// The accelerometer's, filtered: forward and left, m/s².
    felt: [f64; 2],
    reference: Reference,
    anti_lock: AntiLock,
    traction: Traction,
    stability: Stability,
    two_wheels: Option<TwoWheels>,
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

    /// A front wheel, or in reverse a rear one.
    fn leads(&self, wheel: &BrakedWheel) -> bool {
        wheel.position.x * self.direction > 0.0
    }

    /// What the pedals ask of a brake, N·m.
    fn demand(&self, wheel: &BrakedWheel) -> f64 {
        wheel.front_torque * self.sensors.brake_front + wheel.rear_torque * self.sensors.brake_rear
    }

    /// In a tight turn the wheels' paths are known less well, and so are their slips, m/s.
    fn doubt(&self) -> f64 {
        0.3 * self.speed.min(8.0) * self.steer_angle * self.steer_angle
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
        if let Some(build) = &calibration.two_wheeler {
            let (unit, intervention);
            unit = self.two_wheels.get_or_insert_with(|| TwoWheels::wake(calibration, build, sensors));
            (intervention, self.assisting) = unit.update(calibration, build, sensors, dt);
            return intervention;
        }
        let (fitted, mut switches) = (&calibration.wheels[..], calibration.assists);
        switches.traction &= !sensors.assists_off;
        switches.stability &= !sensors.assists_off;
        let wheels = &mut self.wheels[..fitted.len()];
        let is_first = !std::mem::replace(&mut self.is_awake, true);
        let filter = if is_first { 0.0 } else { BODY_FILTER };
        follow(&mut self.felt[0], sensors.force.x, filter, dt);
        follow(&mut self.felt[1], sensors.force.y, filter, dt);
        for ((wheel, fitted), spin) in wheels.iter_mut().zip(fitted).zip(sensors.wheel_speeds) {
            let before = std::mem::replace(&mut wheel.speed, spin * fitted.radius);
            follow(&mut wheel.acceleration, if is_first { 0.0 } else { (wheel.speed - before) / dt }, WHEEL_FILTER, dt);
        }
        let steer_angle = sensors.steering_wheel_angle / calibration.steering_ratio;
        let mut now = Now { calibration, sensors, felt: self.felt, speed: 0.0, direction: 1.0, steer_angle, dt };
        let is_slipping = self.assisting != Assisting::default();
        let is_coasting = self.assisting.abs && sensors.throttle == 0.0;
        let last = LastTick { is_slipping, is_probed: self.anti_lock.has_probed(), is_cut: self.is_cut, is_coasting };
        self.reference.update(&mut now, wheels, is_first, last);

        // What the other two add to each brake, or take from it.
        let mut extra = [0.0; MOST_BRAKED_WHEELS];
        // Spinning wheels hold nothing sideways, so a slide calls on the traction control even where that is off.
        let is_wanted = switches.traction || self.stability.is_alert();
        let by_traction = self.traction.update(&now, is_wanted, wheels, &mut extra);
        let is_restraining = by_traction.is_some() || extra.iter().any(|&torque| torque > 0.0);
        let by_stability = if switches.stability { self.stability.update(&now, is_first, &mut extra) } else { None };

        let mut intervention = Intervention::default();
        let abs = self.anti_lock.update(&now, wheels, &extra, &mut intervention);
        let lower = |a: DriveLimit, b: DriveLimit| DriveLimit {
            torque: a.torque.min(b.torque),
            acceleration: a.acceleration.min(b.acceleration),
        };
        intervention.drive = by_traction.into_iter().chain(by_stability).reduce(lower);
        self.is_cut = intervention.drive.is_some_and(|limit| limit.torque < 0.02 * calibration.weight_torque());
        intervention.coast = abs && sensors.throttle == 0.0;
        let stability = by_stability.is_some() || is_restraining && !switches.traction;
        self.assisting = Assisting { abs, traction: is_restraining && switches.traction, stability, airbag: false };
        intervention
    }

    pub fn assisting(&self) -> Assisting {
        self.assisting
    }

    /// What it takes the forward speed to be, m/s.
    pub fn reference_speed(&self) -> f64 {
        self.two_wheels.as_ref().map_or(self.reference.speed, TwoWheels::speed)
    }

    /// All zero but on a two-wheeler.
    pub fn estimates(&self) -> Estimates {
        self.two_wheels.as_ref().map(TwoWheels::estimates).unwrap_or_default()
    }

    /// All that its next tick depends on, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let of_wheel = |it: &Wheel| [it.speed, it.acceleration, it.pressure, it.grip, it.regulated_for, it.restraint];
        let Assisting { abs, traction, stability, .. } = self.assisting;
        let own = [self.is_awake, self.is_cut, abs, traction, stability].map(f64::from).into_iter().chain(self.felt);
        let parts = self.reference.numbers().into_iter().chain(self.anti_lock.numbers()).chain(self.traction.numbers());
        let own = own.chain(self.two_wheels.iter().flat_map(TwoWheels::numbers));
        own.chain(self.wheels.iter().flat_map(of_wheel)).chain(parts).chain(self.stability.numbers())
    }
}
