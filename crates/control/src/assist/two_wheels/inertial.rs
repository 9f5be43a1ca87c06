//! Lean and speed. The gyroscope and the accelerometer are integrated, and the wheels keep that from drifting.
//!
//! In a turn the accelerometer reads nearly upright at any lean, so it cannot show where up is. A wrong up makes the
//! integrated velocity drift from the wheels', and that drift is what puts it right.

use super::{FRONT, GRAVITY, Now, REAR};
use glam::{DVec3, dvec3};

/// rad/s. How fast drift is corrected: along the chassis by a wheel that rolls free, and across it.
const BANDWIDTHS: [f64; 2] = [2.0, 0.4];
/// m/s. A difference beyond these is slip or a slide, and counts for no more.
const MOST_MISS: [f64; 2] = [1.5, 0.4];
/// A wheel rolls free with less brake than this share of its load's torque, while it carries this share of the weight
/// and keeps to the vehicle's acceleration within so many m/s².
const FREE: [f64; 3] = [0.12, 0.12, 4.0];
/// s. The road's own pitch is taken to be the chassis' mean over this long: while cruising, and while a wheel is light.
const ROAD_LAGS: [f64; 2] = [0.3, 3.0];

#[derive(Clone, Copy, Debug, Default)]
pub struct Inertial {
    /// Unit, in chassis axes.
    pub up: DVec3,
    /// Of the sensor, in chassis axes, m/s.
    velocity: DVec3,
    /// Over the ground at the rear tire and at the front one, m/s.
    pub speed: f64,
    pub front_speed: f64,
    /// Of the rear tire over the ground, to the left, m/s.
    pub sliding: f64,
    /// Against the road, nose down, rad; and the rate of the pitch against the horizon, rad/s.
    pub dive: f64,
    pub pitch_rate: f64,
}

impl Inertial {
    /// As in a steady turn. A slope cannot be told from slowing down at a glance, so a moving vehicle's road counts as
    /// level until the wheels show otherwise.
    pub fn wake(now: &Now) -> Self {
        let [front, rear] = now.wheels.map(|wheel| wheel.speed);
        let speed = if now.sensors.throttle > 0.0 { front } else { front.max(rear) };
        let (velocity, rates) = (DVec3::X * speed, now.sensors.rates);
        let gravity = now.sensors.force - rates.cross(velocity);
        let up = if speed.abs() > 0.5 { gravity.with_x(0.0) } else { gravity }.normalize_or(DVec3::Z);
        let mut woken = Self { up, speed, front_speed: speed, ..Self::default() };
        woken.velocity = velocity - rates.cross(woken.contact(now, REAR));
        woken
    }

    /// From the sensor to where a tire touches, m.
    fn contact(&self, now: &Now, end: usize) -> DVec3 {
        let (hub, crown) = (now.build.hubs[end], now.build.crowns[end]);
        hub - DVec3::Z * (now.fitted(end).radius - crown) - self.up * crown
    }

    pub fn update(&mut self, now: &Now) {
        let (rates, dt) = (now.sensors.rates, now.dt);
        let turning = self.up.cross(rates);
        self.velocity += (now.sensors.force - self.up * GRAVITY - rates.cross(self.velocity)) * dt;
        let [front, rear] = [FRONT, REAR].map(|end| self.velocity + rates.cross(self.contact(now, end)));
        // The front wheel is steered along its own path.
        self.front_speed = front.length().copysign(front.x);
        self.speed = rear.with_y(0.0).length().copysign(rear.x);
        self.sliding = rear.y * self.up.z - rear.z * self.up.y;

        self.pitch_rate = -turning.x;
        let weight = now.calibration.mass * GRAVITY;
        let is_light = now.felt.abs() > 0.25 * GRAVITY || now.wheels.iter().any(|wheel| wheel.load < 0.1 * weight);
        self.dive += (self.pitch_rate - self.dive / ROAD_LAGS[usize::from(is_light)]) * dt;

        let [along, across] = BANDWIDTHS;
        let sinking = self.speed * self.dive - rear.z;
        let [aside, below] = [-rear.y, sinking].map(|miss| miss.clamp(-MOST_MISS[1], MOST_MISS[1]));
        let miss = dvec3(self.miss(now).clamp(-MOST_MISS[0], MOST_MISS[0]), aside, below);
        let gains = dvec3(along, across, across);
        self.velocity += 3.0 * gains * miss * dt;
        self.up = (self.up + (turning - gains * gains * miss / GRAVITY) * dt).normalize_or(DVec3::Z);
    }

    /// By how much the wheels say that it goes faster, m/s; zero if they do not know.
    fn miss(&self, now: &Now) -> f64 {
        let [front, rear] = [now.wheels[FRONT].speed - self.front_speed, now.wheels[REAR].speed - self.speed];
        let is_down = |end: usize| now.wheels[end].load > FREE[1] * now.calibration.mass * GRAVITY;
        let is_free = |end: usize| {
            let wheel = now.wheels[end];
            is_down(end)
                && wheel.braking < FREE[0] * wheel.load * wheel.radius
                && (wheel.acceleration - now.felt + GRAVITY * (self.up.x + self.dive)).abs() < FREE[2]
        };
        // A wheel that is on the ground and is not driven is never faster than the ground.
        let is_driven = now.sensors.throttle > 0.0;
        let counted = [is_down(FRONT).then_some(front), (is_down(REAR) && !is_driven).then_some(rear)];
        let fastest = counted.into_iter().flatten().reduce(f64::max).unwrap_or(0.0);
        let is_standing = now.wheels.iter().all(|it| it.speed.abs() < 0.05) && now.felt.abs() < 0.5;
        match () {
            () if is_free(FRONT) && (front < 0.0) == (fastest < 0.0) => front,
            () if fastest > 0.0 || is_standing || !is_driven && is_free(REAR) => fastest,
            () => 0.0,
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.up.to_array().into_iter().chain(self.velocity.to_array()).chain([self.speed, self.dive])
    }
}
