//! What `slope-climb` and `drawbar` share: a robot that holds the speed of the driven wheels' rims, and its gauges.

use super::Straight;
use super::bench::Bench;
use super::log::{SPACING, Sample};
use skidpad_control::Robot;
use skidpad_spec::Result;
use skidpad_vehicle::Vehicle;
use std::sync::Arc;

/// m/s: that of the tests of the VIPER rover, and one at which a clutch has closed.
const ROVER_SPEED: f64 = 0.2;
const ENGINE_SPEED: f64 = 3.0;
/// Throttle for each m/s by which the rims are slow, and for each meter of that.
const GAINS: [f64; 2] = [0.15, 0.25];
/// s. A hill start lets the brakes go over this long.
const RELEASE: f64 = 1.5;

#[derive(Clone, Debug)]
pub struct Crawl {
    /// Of the rims, m/s.
    pub speed: f64,
    /// The largest driven wheel's, m.
    pub radius: f64,
    driven: Arc<[usize]>,
    /// None where motors hold the speed by themselves.
    straight: Option<Straight>,
    four_wheel_drive: bool,
    /// The steady throttle; brake when negative.
    effort: f64,
}

/// Sums over a stretch of time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gauges {
    samples: f64,
    /// m/s.
    rim_speed: f64,
    ground_speed: f64,
    /// m.
    sinkage: f64,
    /// N·m, and W at the wheels.
    torque: f64,
    power: f64,
    /// N.
    pull: f64,
}

impl Crawl {
    pub fn new(bench: &mut Bench, speed: Option<f64>, four_wheel_drive: bool) -> Result<Self> {
        let (model, top) = (bench.model, bench.model.rover().map(|rover| rover.top_speed));
        let driven = Arc::from_iter(model.driven_wheels(four_wheel_drive));
        if driven.is_empty() {
            return Err(bench
                .document
                .error("vehicle", "nothing drives its wheels; choose one with an engine or motors"));
        }
        let usual = top.map_or(ENGINE_SPEED, |top| top.min(ROVER_SPEED));
        let speed = bench.within("wheel_speed", speed.unwrap_or(usual), [0.001, top.unwrap_or(30.0)], " m/s")?;
        let radii = model.wheel_drums().enumerate().filter(|(index, _)| driven.contains(index)).map(|(_, drum)| drum.2);
        let (radius, straight) = (radii.fold(0.0, f64::max), top.is_none().then(|| Straight::new(bench.body)));
        if bench.body.hubs.iter().all(|hub| hub.y.abs() < 1e-6) && !bench.is_speed_given {
            bench.start.speed = speed;
        }
        let four_wheel_drive = four_wheel_drive && model.has_four_wheel_drive;
        Ok(Self { speed, radius, driven, straight, four_wheel_drive, effort: 0.0 })
    }

    pub fn begin(&self, robot: &mut Robot) {
        robot.hold_speed(0.0);
        robot.demand.controls.four_wheel_drive = self.four_wheel_drive;
    }

    /// The mean over the driven wheels, m/s.
    pub fn rim_speed(&self, vehicle: &Vehicle) -> f64 {
        self.driven.iter().map(|&wheel| vehicle.rim_speed(wheel)).sum::<f64>() / self.driven.len() as f64
    }

    pub fn drive(&mut self, now: &Sample, vehicle: &Vehicle, robot: &mut Robot) {
        let error = self.speed - self.rim_speed(vehicle);
        let Some(straight) = &mut self.straight else { return robot.hold_speed(self.speed) };
        straight.steer(now, robot);
        self.effort = (self.effort + GAINS[1] * error * SPACING).clamp(-0.3, 1.0);
        let effort = self.effort + GAINS[0] * error;
        robot.hold_throttle(effort.clamp(0.0, 1.0));
        let holding = if error > 0.8 * self.speed { 1.0 - now.time / RELEASE } else { 0.0 };
        let (controls, brake) = (&mut robot.demand.controls, (-0.4 * effort).max(holding).clamp(0.0, 1.0));
        (controls.brake_front, controls.brake_rear) = (brake, brake);
    }

    /// One sample's, with a `pull` (N) on the drawbar.
    pub fn read(&self, now: &Sample, vehicle: &Vehicle, pull: f64) -> Gauges {
        let (wheels, torque) = (vehicle.wheels(), vehicle.drive_torque());
        let spin = self.driven.iter().map(|&wheel| vehicle.wheel(wheel).spin).sum::<f64>() / self.driven.len() as f64;
        let sinkage = wheels.clone().map(|wheel| wheel.sinkage).sum::<f64>() / wheels.len() as f64;
        let (rim_speed, ground_speed) = (self.rim_speed(vehicle), now.speed);
        Gauges { samples: 1.0, rim_speed, ground_speed, sinkage, torque, power: torque * spin, pull }
    }
}

impl Gauges {
    pub fn plus(self, other: Self) -> Self {
        Self {
            samples: self.samples + other.samples,
            rim_speed: self.rim_speed + other.rim_speed,
            ground_speed: self.ground_speed + other.ground_speed,
            sinkage: self.sinkage + other.sinkage,
            torque: self.torque + other.torque,
            power: self.power + other.power,
            pull: self.pull + other.pull,
        }
    }

    /// 1 − v/(ω·r). A vehicle that slides back has 1, as one that stands does.
    pub fn slip(&self) -> f64 {
        (1.0 - self.ground_speed / self.rim_speed).clamp(-1.0, 1.0)
    }

    pub fn rim_speed(&self) -> f64 {
        self.rim_speed / self.samples
    }

    pub fn ground_speed(&self) -> f64 {
        self.ground_speed / self.samples
    }

    pub fn sinkage(&self) -> f64 {
        self.sinkage / self.samples
    }

    pub fn torque(&self) -> f64 {
        self.torque / self.samples
    }

    pub fn pull(&self) -> f64 {
        self.pull / self.samples
    }

    /// The work done against a `force` (N) over that put into the wheels; 0 where either is none.
    pub fn efficiency(&self, force: f64) -> f64 {
        if self.power > 0.0 { (force * self.ground_speed / self.power).max(0.0) } else { 0.0 }
    }
}
