//! Where the vehicle is: dead reckoning by the gyro and the wheels, which each GNSS fix corrects.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{User, angle_between, toward};
use skidpad_sensor::{Data, Reading};
use skidpad_vehicle::{Motion, Vehicle};
use skidpad_world::Geo;

/// The share of its error that one fix takes from the position, and from the heading.
const POSITION_GAIN: f64 = 0.5;
const HEADING_GAIN: f64 = 0.1;
/// A fix's course says nothing below the first speed, and counts in full from the second, m/s.
const COURSE_SPEEDS: [f64; 2] = [2.0, 8.0];
/// Of the acceleration, s.
const SMOOTHING: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Locator {
    /// The center of mass in the design frame, m.
    center: DVec3,
    /// Of that center in the world, m; and counterclockwise from +x, rad.
    position: DVec3,
    heading: f64,
    /// Forward and to the left, m/s.
    velocity: DVec2,
    /// rad/s.
    yaw_rate: f64,
    /// Forward, m/s².
    acceleration: f64,
    /// When the last fix came, s.
    pub fixed_at: f64,
}

impl Locator {
    pub fn set_down(vehicle: &Vehicle, time: f64) -> Self {
        let Motion { position, yaw: heading, speed, .. } = vehicle.motion();
        let (center, velocity) = (vehicle.model().as_one_body().0, DVec2::X * speed);
        Self { center, position, heading, velocity, yaw_rate: 0.0, acceleration: 0.0, fixed_at: time }
    }

    /// With the newest readings, `seconds` after the last call.
    pub fn update(&mut self, readings: [Option<&Reading>; 3], geo: &Geo, seconds: f64) {
        let speed = self.velocity.x;
        self.position +=
            (toward(self.heading + 0.5 * self.yaw_rate * seconds).rotate(self.velocity) * seconds).extend(0.0);
        self.heading += self.yaw_rate * seconds;
        for Reading { sensor, time, data, .. } in readings.into_iter().flatten() {
            match data {
                Data::Imu(inertial) => self.yaw_rate = (sensor.rotation * inertial.rates).z,
                Data::Odometry(odometry) => self.velocity = odometry.velocity,
                Data::Gnss(fix) if *time > self.fixed_at => {
                    let arm = sensor.position - self.center;
                    let antenna = self.position + DQuat::from_rotation_z(self.heading) * arm;
                    self.position += POSITION_GAIN * (geo.point([fix.latitude, fix.longitude, fix.altitude]) - antenna);
                    let expected = toward(self.heading).rotate(self.velocity + self.yaw_rate * arm.xy().perp());
                    let measured = toward(geo.north(antenna)).rotate(fix.velocity.xy());
                    let [least, full] = COURSE_SPEEDS;
                    let trust = ((measured.length().min(speed) - least) / (full - least)).clamp(0.0, 1.0);
                    self.heading += HEADING_GAIN * trust * angle_between(expected, measured);
                    self.fixed_at = *time;
                }
                _ => {}
            }
        }
        self.acceleration += (self.velocity.x - speed - self.acceleration * seconds) / (SMOOTHING + seconds);
    }

    /// Forward, m/s.
    pub fn speed(&self) -> f64 {
        self.velocity.x
    }

    /// Where a point of the design frame was, seen from above, so many seconds `ago`.
    pub fn point(&self, point: DVec3, ago: f64) -> DVec2 {
        let facing = toward(self.heading - self.yaw_rate * ago);
        self.position.xy() + facing.rotate((point - self.center).xy() - self.velocity * ago)
    }

    /// On level ground.
    pub fn motion(&self) -> Motion {
        let Self { position, heading, velocity, yaw_rate, acceleration: long_acc, .. } = *self;
        let (rotation, lat_acc) = (DQuat::from_rotation_z(heading), velocity.x * yaw_rate);
        Motion {
            position,
            rotation,
            velocity: rotation * velocity.extend(0.0),
            angular_velocity: DVec3::Z * yaw_rate,
            acceleration: rotation * DVec3::new(long_acc, lat_acc, 0.0),
            roll: 0.0,
            pitch: 0.0,
            yaw: heading,
            speed: velocity.x,
            yaw_rate,
            long_acc,
            lat_acc,
            side_slip: 0.0,
            tilt: 0.0,
        }
    }

    /// With nothing of `own` but its id, kind and size.
    pub fn as_user(&self, &User { id, kind, size, .. }: &User) -> User {
        let (position, direction) = (self.position - DVec3::Z * self.center.z, toward(self.heading));
        User { id, kind, size, position, direction, speed: self.speed(), acceleration: self.acceleration, signal: None }
    }
}
