//! One sensor at work.

use super::mount_of;
use crate::{AgentId, Sight, Sim};
use glam::{DVec2, DVec3};
use skidpad_sensor::{Data, Device, Exposure, Integrator, Moving, Reading, Receiver, Reckoning, Rolling, Sensor};
use skidpad_spec::Random;
use skidpad_vehicle::{Model, Pose, Vehicle};
use std::sync::Arc;

/// Less than this is rounding, s.
const INSTANT: f64 = 1e-9;
/// An odometer looks at the wheels once in this many steps, and for each reading.
const STEPS_PER_ROLL: u64 = 5;

#[derive(Clone, Debug)]
pub(in crate::sim) struct Running {
    pub sensor: Arc<Sensor>,
    pub newest: Option<Arc<Reading>>,
    vehicle: Arc<str>,
    /// Each reading's noise comes from this and its number.
    stream: Random,
    /// The number of the next reading.
    count: u64,
    /// At the last step.
    mount: Moving,
    /// When a LiDAR's exposure began, or an odometer last looked, s.
    since: f64,
    work: Work,
}

#[derive(Clone, Debug)]
enum Work {
    Imu(Integrator),
    Gnss(Receiver),
    Odometry(Reckoning, Arc<[Wheel]>),
    Optical(Box<Exposure>),
}

/// What an odometer knows of a wheel. It is in the design frame.
#[derive(Debug)]
struct Wheel {
    body: usize,
    axis: DVec3,
    /// From the tracked point, m.
    position: DVec2,
    radius: f64,
}

fn wheels(model: &Model, tracked: DVec3) -> Arc<[Wheel]> {
    let wheel = |(wheel, facts): (skidpad_vehicle::OutlineWheel, skidpad_vehicle::WheelFacts)| Wheel {
        body: wheel.body as usize,
        axis: wheel.axis.into(),
        position: (DVec3::from(wheel.center) - tracked).truncate(),
        radius: facts.radius,
    };
    model.outline().wheels.into_iter().zip(model.wheel_facts()).map(wheel).collect()
}

fn rolling(wheels: &[Wheel], vehicle: &Vehicle) -> Vec<Rolling> {
    let (bodies, chassis_from_world) = (vehicle.kinematics(), vehicle.rotation().inverse());
    let roll = |(wheel, reading): (&Wheel, skidpad_vehicle::WheelReading)| {
        let axis = chassis_from_world * bodies.direction(wheel.body, wheel.axis);
        let heading = -axis.truncate().perp().normalize_or_zero();
        Rolling { position: wheel.position, heading, speed: reading.spin * wheel.radius }
    };
    wheels.iter().zip(vehicle.wheels()).map(roll).collect()
}

impl Running {
    /// [`Self::begin`] must follow.
    pub fn new(sensor: Arc<Sensor>, vehicle: Arc<str>, stream: Random) -> Self {
        let work = match sensor.device {
            Device::Imu(_) => Work::Imu(Integrator::default()),
            Device::Gnss(_) => Work::Gnss(Receiver::default()),
            Device::Odometry(_) => Work::Odometry(Reckoning::default(), Arc::new([])),
            Device::Lidar(_) | Device::Camera(_) => Work::Optical(Box::default()),
        };
        Self { sensor, newest: None, vehicle, stream, count: 0, mount: Moving::default(), since: 0.0, work }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sensor, &other.sensor) && self.stream == other.stream
    }

    pub fn fits(&self, model: &Model) -> bool {
        self.sensor.body < model.body_names().len()
            && (model.wheel_names().next().is_some() || !matches!(self.work, Work::Odometry(..)))
    }

    fn noise(&self) -> Option<Random> {
        self.sensor.is_noisy.then(|| Random::numbered(self.stream.0, self.count))
    }

    pub fn begin_afresh(&mut self, sim: &Sim, id: AgentId, sight: &mut Sight) {
        *self = Self::new(self.sensor.clone(), self.vehicle.clone(), self.stream);
        self.begin(sim, id, sight);
    }

    /// Takes the vehicle as it is now, however it got there. Biases and the odometer's count go on.
    pub fn begin(&mut self, sim: &Sim, id: AgentId, sight: &mut Sight) {
        let (vehicle, is_new) = (sim.vehicle(id), self.count == 0);
        (self.mount, self.since) = (mount_of(&self.sensor, vehicle), sim.time());
        if is_new {
            self.count = ((sim.time() + INSTANT) * self.sensor.rate) as u64 + 1;
        }
        let noise = self.noise();
        match (&mut self.work, &self.sensor.device) {
            (Work::Odometry(reckoning, known), Device::Odometry(odometer)) => {
                *known = wheels(vehicle.model(), self.sensor.position);
                reckoning.draw(odometer, known.len(), noise);
                reckoning.roll(&rolling(known, vehicle), 0.0);
            }
            (Work::Optical(exposure), Device::Lidar(lidar)) => {
                **exposure = Exposure::default();
                sight.expose(sim, id, pose(&self.mount), lidar.reach(), exposure);
            }
            _ => {}
        }
    }

    pub fn step(&mut self, sim: &Sim, id: AgentId, sight: &mut Sight) {
        let (sensor, vehicle, time) = (&*self.sensor, sim.vehicle(id), sim.time());
        let is_due = time + INSTANT >= sensor.time_of(self.count);
        let before = self.mount;
        if is_due || matches!(sensor.device, Device::Imu(_) | Device::Lidar(_)) {
            self.mount = mount_of(sensor, vehicle);
        }
        let noise = if is_due { self.noise() } else { None };
        let data = match (&mut self.work, &sensor.device) {
            (Work::Imu(integrator), Device::Imu(imu)) => {
                let own = vehicle.model().own_gravity();
                let gravity = own.map_or(sim.gravity, |own| sim.gravity.normalize_or_zero() * own);
                integrator.add(&before, &self.mount, gravity, 1.0 / sim.rate);
                is_due.then(|| Data::Imu(integrator.read(imu, noise)))
            }
            (Work::Gnss(receiver), Device::Gnss(gnss)) if is_due => {
                Some(Data::Gnss(receiver.read(gnss, &self.mount, sim.world.geo(), 1.0 / sensor.rate, noise)))
            }
            (Work::Odometry(reckoning, wheels), Device::Odometry(odometer))
                if is_due || sim.steps.is_multiple_of(STEPS_PER_ROLL) =>
            {
                reckoning.roll(&rolling(wheels, vehicle), time - std::mem::replace(&mut self.since, time));
                reckoning.draw(odometer, wheels.len(), noise.map(|noise| noise.named("next")));
                is_due.then(|| Data::Odometry(reckoning.now.clone()))
            }
            (Work::Optical(exposure), Device::Lidar(lidar)) => {
                sight.expose(sim, id, pose(&self.mount), lidar.reach(), exposure);
                // A sweep that began before the mounting or a jump is not whole.
                let is_whole = sensor.time_of(self.count - 1) + INSTANT >= self.since;
                let taken = is_due.then(|| exposure.cut(sensor.time_of(self.count)));
                taken.filter(|_| is_whole).map(|taken| Data::Latent(taken.into(), noise))
            }
            (_, Device::Camera(camera)) if is_due => {
                let mut exposure = Box::<Exposure>::default();
                sight.expose(sim, id, pose(&self.mount), camera.reach(), &mut exposure);
                Some(Data::Latent(exposure, noise))
            }
            _ => None,
        };
        if let Some(data) = data {
            let (vehicle, sensor) = (self.vehicle.clone(), self.sensor.clone());
            self.newest = Some(Arc::new(Reading { vehicle, sensor, count: self.count, time, truth: self.mount, data }));
        }
        self.count += u64::from(is_due);
    }
}

fn pose(mount: &Moving) -> Pose {
    Pose { position: mount.position, rotation: mount.rotation }
}
