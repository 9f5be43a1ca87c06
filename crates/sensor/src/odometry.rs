//! Dead reckoning from the wheels' spin and steering.

use glam::DVec2;
use serde::Deserialize;
use skidpad_spec::{Random, unit};

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Odometer {
    /// The standard deviation of each wheel's true radius, as a share of the one that is assumed.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub radius_error: f64,
    /// That of each wheel's speed in one reading, as a share of it.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub wheel_noise: f64,
}

impl Default for Odometer {
    fn default() -> Self {
        Self { radius_error: 0.005, wheel_noise: 0.005 }
    }
}

impl Odometer {
    pub(crate) const KEYS: &[&str] = &["radius_error", "wheel_noise"];
}

/// What is measured of a wheel, in the chassis' axes.
#[derive(Clone, Copy, Debug)]
pub struct Rolling {
    /// From the point that is tracked, m.
    pub position: DVec2,
    /// Unit.
    pub heading: DVec2,
    /// Spin times rolling radius, m/s.
    pub speed: f64,
}

/// Of the tracked point. It knows nothing of slip or slopes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odometry {
    /// From where it began, ahead and to the left as it faced there, m; and how far it has turned left, rad.
    pub position: DVec2,
    pub heading: f64,
    /// Forward and to the left, m/s.
    pub velocity: DVec2,
    /// rad/s.
    pub yaw_rate: f64,
    /// Of each wheel's rim, m/s.
    pub wheel_speeds: Vec<f64>,
}

/// An odometer at work.
#[derive(Clone, Debug, Default)]
pub struct Reckoning {
    pub now: Odometry,
    /// What each wheel's speed is multiplied by: for good, and until the next reading.
    errors: Vec<[f64; 2]>,
}

impl Reckoning {
    /// Draws the errors of so many wheels for the next reading.
    pub fn draw(&mut self, odometer: &Odometer, wheels: usize, mut noise: Option<Random>) {
        let Some(random) = &mut noise else { return };
        self.errors.resize_with(wheels, || [1.0 + odometer.radius_error * random.normal(), 1.0]);
        self.errors.iter_mut().for_each(|error| error[1] = 1.0 + odometer.wheel_noise * random.normal());
    }

    /// Goes on to an instant `seconds` later, at which the wheels are so. There must be at least one.
    pub fn roll(&mut self, wheels: &[Rolling], seconds: f64) {
        let now = &mut self.now;
        let gain = |index: usize| self.errors.get(index).map_or(1.0, |[radius, speed]| radius * speed);
        now.wheel_speeds.clear();
        now.wheel_speeds.extend(wheels.iter().enumerate().map(|(index, wheel)| wheel.speed * gain(index)));
        let velocities = || wheels.iter().zip(&now.wheel_speeds).map(|(wheel, speed)| wheel.heading * *speed);

        // The rigid motion that comes nearest to every wheel's rolling: ω = Σ r × v / Σ r², about their middle.
        let middle = wheels.iter().map(|wheel| wheel.position).sum::<DVec2>() / wheels.len() as f64;
        let arms = || wheels.iter().map(|wheel| wheel.position - middle);
        let turning: f64 = arms().zip(velocities()).map(|(arm, velocity)| arm.perp_dot(velocity)).sum();
        let yaw_rate = turning / arms().map(DVec2::length_squared).sum::<f64>().max(1e-6);
        let velocity = velocities().sum::<DVec2>() / wheels.len() as f64 - middle.perp() * yaw_rate;

        let turn = now.yaw_rate.midpoint(yaw_rate) * seconds;
        let (sin, cos) = libm::sincos(now.heading + 0.5 * turn);
        now.position += DVec2::new(cos, sin).rotate(now.velocity.midpoint(velocity)) * seconds;
        (now.heading, now.velocity, now.yaw_rate) = (now.heading + turn, velocity, yaw_rate);
    }
}
