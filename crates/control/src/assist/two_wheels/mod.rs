//! A two-wheeler's control unit: ABS, traction control and the airbag's trigger, on one estimate of its motion.

mod anti_lock;
mod fall;
mod inertial;
mod peak;
mod traction;

use super::{Assisting, Calibration, GRAVITY, Sensors, follow};
use anti_lock::Valve;
use fall::Trigger;
use inertial::Inertial;
use peak::Peak;
use skidpad_vehicle::{Assists, BrakedWheel, Intervention, TwoWheeler};
use traction::Traction;

const FRONT: usize = 0;
const REAR: usize = 1;
/// s. The time constants of the filters on all accelerations, on the tires' squash, and on the road's shake.
const FILTER: f64 = 0.005;
const SQUASH_FILTER: f64 = 0.02;
const SHAKE_FILTER: f64 = 0.6;
/// kg/m³.
const AIR_DENSITY: f64 = 1.2;
/// The share of the force that would lift a wheel, which the other may have.
const LIFT_MARGIN: f64 = 0.86;
/// rad. So much pitch is the suspension's own. Pitch is judged the second ahead, s.
const FREE_PITCH: f64 = 0.07;
const PITCH_FORESIGHT: f64 = 0.15;

/// What the unit makes of its sensors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimates {
    /// rad, positive with the right side down.
    pub roll: f64,
    /// Of the front tire's curve of braking force over load against slip ratio. Zero until it has been passed.
    pub peak_friction: f64,
    pub peak_slip: f64,
    /// Front and rear, as numbered in the manual.
    pub phases: [u8; 2],
    pub fall_risk: f64,
}

#[derive(Clone, Debug, Default)]
pub struct TwoWheels {
    inertial: Inertial,
    wheels: [Wheel; 2],
    /// Filtered: the accelerometer's along the chassis and upward, m/s², and the pitch acceleration, rad/s², nose down.
    felt: [f64; 3],
    pitch_rate: f64,
    /// The mean size of the upward acceleration about gravity, m/s².
    shake: f64,
    valves: [Valve; 2],
    peak: Peak,
    traction: Traction,
    trigger: Trigger,
}

#[derive(Clone, Copy, Debug, Default)]
struct Wheel {
    /// rad/s.
    spin: f64,
    /// The one that it rolls on at this lean, m.
    radius: f64,
    /// Of its tread, m/s, and the filtered rate of that, m/s².
    speed: f64,
    acceleration: f64,
    /// A model of its brake's torque, and that filtered as the accelerations are, N·m.
    pressure: f64,
    braking: f64,
    /// From the balance of the whole vehicle, N.
    load: f64,
    /// Of its radius, beyond that under half the weight, m.
    squash: f64,
}

/// What every part of the unit works from in one tick.
struct Now<'a> {
    calibration: &'a Calibration,
    settings: &'a Assists,
    build: &'a TwoWheeler,
    sensors: &'a Sensors,
    wheels: [Wheel; 2],
    /// The accelerometer's along the chassis, filtered, m/s².
    felt: f64,
    /// As in [`TwoWheels`].
    shake: f64,
    /// s.
    dt: f64,
}

impl Now<'_> {
    fn fitted(&self, end: usize) -> &BrakedWheel {
        &self.calibration.wheels[self.build.wheels[end]]
    }

    /// What the lever and the pedal ask of a brake, N·m.
    fn demand(&self, end: usize) -> f64 {
        let fitted = self.fitted(end);
        fitted.front_torque * self.sensors.brake_front + fitted.rear_torque * self.sensors.brake_rear
    }

    /// The torque with which the road turns a wheel against its brake, N·m.
    fn grip(&self, end: usize) -> f64 {
        let Wheel { braking, acceleration, radius, .. } = self.wheels[end];
        braking + self.fitted(end).inertia * acceleration / radius
    }

    /// The most torque that the road may have on the wheel at `end` while the other stays down, N·m.
    fn lifting_torque(&self, end: usize, inertial: &Inertial) -> f64 {
        let (arm, height) = (self.fitted(end).position.x, self.build.height);
        let pitch = arm.signum() * (inertial.dive + PITCH_FORESIGHT * inertial.pitch_rate);
        let pitch = (pitch - FREE_PITCH).clamp(0.0, 1.0);
        // The center of mass swings up and toward the wheel that it turns about.
        let lever = (arm.abs() - height * (2.0 * pitch + inertial.dive.clamp(0.0, FREE_PITCH))).max(0.0)
            / (height + arm.abs() * pitch);
        LIFT_MARGIN * lever * self.calibration.mass * GRAVITY * self.wheels[end].radius
    }
}

impl TwoWheels {
    pub fn wake(calibration: &Calibration, build: &TwoWheeler, sensors: &Sensors) -> Self {
        let mut unit = Self { felt: [sensors.force.x, GRAVITY, 0.0], pitch_rate: sensors.rates.y, ..Self::default() };
        unit.wheels[FRONT].spin = sensors.wheel_speeds[build.wheels[FRONT]];
        unit.wheels[REAR].spin = sensors.wheel_speeds[build.wheels[REAR]];
        // The lean needs the speed, and the speed the lean.
        for _ in 0..5 {
            unit.inertial = Inertial::wake(&unit.look(calibration, build, sensors, 1.0));
        }
        unit
    }

    pub fn update(
        &mut self,
        calibration: &Calibration,
        build: &TwoWheeler,
        sensors: &Sensors,
        dt: f64,
    ) -> (Intervention, Assisting) {
        let now = self.look(calibration, build, sensors, dt);
        self.inertial.update(&now);
        let (settings, inertial, mut out) = (now.settings, &self.inertial, Intervention::default());
        self.peak.update(&now, inertial);

        let (mut commands, mut abs) = ([FRONT, REAR].map(|end| now.demand(end)), false);
        for (end, valve) in self.valves.iter_mut().enumerate() {
            abs |= valve.update(&now, end, inertial);
            commands[end] = valve.torque;
            follow(&mut self.wheels[end].pressure, valve.torque, now.fitted(end).lag, dt);
        }
        if settings.abs {
            // In the order of the brakes, which is either that of the ends or the reverse.
            out.brakes.extend(build.wheels.map(|end| [0.0, commands[end]]));
        }
        out.coast = self.valves[REAR].is_cycling() && sensors.throttle == 0.0;
        let traction;
        (out.drive, traction) = self.traction.update(&now, inertial);
        let airbag = self.trigger.update(&now, inertial);
        (out, Assisting { abs, traction, stability: false, airbag })
    }

    /// Filters the sensors, and works the wheels' speeds and loads out.
    fn look<'a>(
        &mut self,
        calibration: &'a Calibration,
        build: &'a TwoWheeler,
        sensors: &'a Sensors,
        dt: f64,
    ) -> Now<'a> {
        let (up, fitted) = (self.inertial.up, build.wheels.map(|index| &calibration.wheels[index]));
        let upright = (1.0 - up.y * up.y).max(0.0).sqrt();
        let pitching = (sensors.rates.y - std::mem::replace(&mut self.pitch_rate, sensors.rates.y)) / dt;
        let upward = sensors.force.y * up.y + sensors.force.z * upright;
        for (felt, new) in self.felt.iter_mut().zip([sensors.force.x, upward, pitching]) {
            follow(felt, new, FILTER, dt);
        }
        follow(&mut self.shake, (self.felt[1] - GRAVITY).abs(), SHAKE_FILTER, dt);
        let half_weight = 0.5 * calibration.mass * GRAVITY;
        let mut turning = build.pitch_inertia * self.felt[2] * upright;
        for (end, wheel) in self.wheels.iter_mut().enumerate() {
            let before = std::mem::replace(&mut wheel.spin, sensors.wheel_speeds[build.wheels[end]]);
            follow(&mut wheel.squash, build.squashes[end] * (wheel.load.max(0.0) - half_weight), SQUASH_FILTER, dt);
            wheel.radius = fitted[end].radius - build.crowns[end] * (1.0 - upright) - wheel.squash * upright;
            wheel.speed = wheel.spin * wheel.radius;
            follow(&mut wheel.acceleration, (wheel.spin - before) * wheel.radius / dt, FILTER, dt);
            follow(&mut wheel.braking, wheel.pressure, FILTER, dt);
            turning += fitted[end].inertia * wheel.acceleration / wheel.radius * upright;
        }
        let (speed, mass) = (self.inertial.speed, calibration.mass);
        let along = self.felt[0] + self.inertial.dive * self.felt[1];
        let pushing = mass * along + 0.5 * AIR_DENSITY * build.drag_area * speed * speed;
        let moment = -fitted[REAR].position.x * mass * self.felt[1] - build.height * upright * pushing - turning;
        self.wheels[FRONT].load = (moment / calibration.wheelbase).min(mass * self.felt[1]);
        self.wheels[REAR].load = mass * self.felt[1] - self.wheels[FRONT].load;
        Now {
            calibration,
            settings: &calibration.assists,
            build,
            sensors,
            wheels: self.wheels,
            felt: along,
            shake: self.shake,
            dt,
        }
    }

    /// m/s.
    pub fn speed(&self) -> f64 {
        self.inertial.speed
    }

    pub fn estimates(&self) -> Estimates {
        Estimates {
            roll: libm::atan2(self.inertial.up.y, self.inertial.up.z),
            peak_friction: self.peak.friction,
            peak_slip: self.peak.slip,
            phases: self.valves.map(|valve| valve.phase as u8),
            fall_risk: self.trigger.risk,
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let wheels =
            self.wheels.iter().flat_map(|it| [it.spin, it.acceleration, it.pressure, it.braking, it.load, it.squash]);
        let own = wheels
            .chain(self.felt)
            .chain([self.pitch_rate, self.shake])
            .chain(self.valves.iter().flat_map(Valve::numbers));
        let watching = self.inertial.numbers().chain(self.peak.numbers()).chain(self.trigger.numbers());
        own.chain(watching).chain(self.traction.numbers())
    }
}
