//! The core data of SAE J2735's Basic Safety Message (2016), in its own integer units and axes.
//! The ranges are those of the type definitions in `usdot-fhwa-stol/carma-msgs`.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use skidpad_spec::unit::STANDARD_GRAVITY;
use std::f64::consts::{FRAC_PI_2, TAU};

/// Of the heading, in a full turn.
const HEADINGS: f64 = 28_800.0;

/// Axes are forward, right and down. The default says "unavailable" wherever a field can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bsm {
    /// 0 to 127.
    pub msg_cnt: u8,
    /// Temporary.
    pub id: u32,
    /// ms within the minute.
    pub sec_mark: u16,
    /// Of the middle of the footprint: 1e-7 deg, and 0.1 m above the ellipsoid.
    pub latitude: i32,
    pub longitude: i32,
    pub elevation: i32,
    /// The error ellipse: 0.05 m, and 360/65535 deg.
    pub semi_major: u8,
    pub semi_minor: u8,
    pub orientation: u16,
    /// A [`Transmission`].
    pub transmission: u8,
    /// 0.02 m/s, unsigned.
    pub speed: u16,
    /// 0.0125 deg, clockwise from true north.
    pub heading: u16,
    /// Of the steering wheel: 1.5 deg, to the right.
    pub angle: i8,
    /// 0.01 m/s² forward and to the right, and 0.02 g down.
    pub accel_long: i16,
    pub accel_lat: i16,
    pub accel_vert: i8,
    /// 0.01 deg/s, clockwise.
    pub yaw_rate: i16,
    /// From the lowest bit: unavailable, left front, left rear, right front, right rear.
    pub wheel_brakes: u8,
    /// These five are 0 unavailable, 1 off, 2 on, and the first three 3 engaged.
    pub traction: u8,
    pub abs: u8,
    pub scs: u8,
    pub brake_boost: u8,
    pub aux_brakes: u8,
    /// cm.
    pub width: u16,
    pub length: u16,
    /// Of the message's second part: a bit for each [`Event`].
    pub events: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transmission {
    Neutral,
    Park,
    Forward,
    Reverse,
    #[default]
    Unavailable = 7,
}

/// Each with its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Abs = 2,
    Traction = 3,
    Stability = 4,
    HardBraking = 7,
    Airbag = 12,
}

/// What a message says, in SI and ISO 8855's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// Latitude and longitude, degrees, and height above the ellipsoid, m.
    pub place: [f64; 3],
    /// Counterclockwise from true east, rad.
    pub yaw: f64,
    /// Forward, signed, m/s.
    pub speed: f64,
    /// Forward, left and up, without gravity, m/s².
    pub acceleration: DVec3,
    /// Left positive: rad/s, and rad.
    pub yaw_rate: f64,
    pub steering_wheel_angle: Option<f64>,
    pub transmission: Transmission,
    /// Front and rear.
    pub is_braking: [bool; 2],
    pub has_handbrake_on: bool,
    /// ABS, traction and stability control: none where it is off, or else whether it is at work.
    pub assists: [Option<bool>; 3],
    pub has_fired_airbag: bool,
    /// m.
    pub length: f64,
    pub width: f64,
}

impl Default for Bsm {
    fn default() -> Self {
        Self {
            msg_cnt: 0,
            id: 0,
            sec_mark: 65_535,
            latitude: 900_000_001,
            longitude: 1_800_000_001,
            elevation: -4096,
            semi_major: 255,
            semi_minor: 255,
            orientation: 65_535,
            transmission: Transmission::Unavailable as u8,
            speed: 8191,
            heading: 28_800,
            angle: 127,
            accel_long: 2001,
            accel_lat: 2001,
            accel_vert: -127,
            yaw_rate: 0,
            wheel_brakes: 1,
            traction: 0,
            abs: 0,
            scs: 0,
            brake_boost: 0,
            aux_brakes: 0,
            width: 0,
            length: 0,
            events: 0,
        }
    }
}

/// To the nearest step, and saturating.
fn steps(value: f64, step: f64, least: i32, most: i32) -> i32 {
    ((value / step).round() as i32).clamp(least, most)
}

impl Bsm {
    /// Braking beyond this sets [`Event::HardBraking`], m/s².
    pub const HARD_BRAKING: f64 = 0.4 * STANDARD_GRAVITY;

    /// The sender's message with this `number`, at `time`, s.
    pub fn new(status: &Status, id: u32, number: u64, time: f64) -> Self {
        let Status { place: [latitude, longitude, altitude], acceleration, is_braking: [front, rear], .. } = *status;
        let [abs, traction, scs] = status.assists.map(|it| it.map_or(1, |is_at_work| 2 + u8::from(is_at_work)));
        let events = [
            (Event::Abs, abs == 3),
            (Event::Traction, traction == 3),
            (Event::Stability, scs == 3),
            (Event::HardBraking, (front || rear) && status.speed > 0.0 && acceleration.x < -Self::HARD_BRAKING),
            (Event::Airbag, status.has_fired_airbag),
        ];
        // The one meridian that has two names goes by the eastern.
        let longitude = steps(longitude, 1e-7, -1_800_000_000, 1_800_000_000);
        Self {
            msg_cnt: (number % 128) as u8,
            id,
            sec_mark: ((1000.0 * time).round() as u64 % 60_000) as u16,
            latitude: steps(latitude, 1e-7, -900_000_000, 900_000_000),
            longitude: if longitude == -1_800_000_000 { -longitude } else { longitude },
            elevation: steps(altitude, 0.1, -4095, 61_439),
            semi_major: 0,
            semi_minor: 0,
            orientation: 0,
            transmission: status.transmission as u8,
            speed: steps(status.speed.abs(), 0.02, 0, 8190) as u16,
            heading: ((FRAC_PI_2 - status.yaw) / TAU * HEADINGS).round().rem_euclid(HEADINGS) as u16,
            angle: status.steering_wheel_angle.map_or(127, |it| steps(-it.to_degrees(), 1.5, -126, 126) as i8),
            accel_long: steps(acceleration.x, 0.01, -2000, 2000) as i16,
            accel_lat: steps(-acceleration.y, 0.01, -2000, 2000) as i16,
            accel_vert: steps(-acceleration.z, 0.02 * STANDARD_GRAVITY, -126, 127) as i8,
            yaw_rate: steps(-status.yaw_rate.to_degrees(), 0.01, -32_767, 32_767) as i16,
            wheel_brakes: u8::from(front) * 0b01010 + u8::from(rear) * 0b10100,
            traction,
            abs,
            scs,
            brake_boost: 0,
            aux_brakes: 1 + u8::from(status.has_handbrake_on),
            width: steps(status.width, 0.01, 1, 1023) as u16,
            length: steps(status.length, 0.01, 1, 4095) as u16,
            events: events.into_iter().map(|(event, is_on)| u16::from(is_on) << event as u8).sum(),
        }
    }

    pub fn has(&self, event: Event) -> bool {
        self.events >> event as u8 & 1 == 1
    }

    /// None without a place, a speed and a heading. Any other figure that is unavailable is zero.
    pub fn status(&self) -> Option<Status> {
        let known = |value: i32, least: i32, most: i32, step: f64| {
            (least..=most).contains(&value).then_some(f64::from(value) * step)
        };
        let transmission = [Transmission::Neutral, Transmission::Park, Transmission::Forward, Transmission::Reverse];
        let transmission = transmission.get(usize::from(self.transmission)).copied().unwrap_or_default();
        let speed = known(self.speed.into(), 0, 8190, 0.02)?;
        let [forward, right] = [self.accel_long, self.accel_lat].map(|it| known(it.into(), -2000, 2000, 0.01));
        let down = known(self.accel_vert.into(), -126, 127, 0.02 * STANDARD_GRAVITY);
        let heading = known(self.heading.into(), 0, 28_799, TAU / HEADINGS)?;
        Some(Status {
            place: [
                known(self.latitude, -900_000_000, 900_000_000, 1e-7)?,
                known(self.longitude, -1_799_999_999, 1_800_000_000, 1e-7)?,
                known(self.elevation, -4095, 61_439, 0.1).unwrap_or(0.0),
            ],
            yaw: FRAC_PI_2 - heading + if heading > 3.0 * FRAC_PI_2 { TAU } else { 0.0 },
            speed: if transmission == Transmission::Reverse { -speed } else { speed },
            acceleration: DVec3::new(forward.unwrap_or(0.0), -right.unwrap_or(0.0), -down.unwrap_or(0.0)),
            yaw_rate: (-0.01 * f64::from(self.yaw_rate)).to_radians(),
            steering_wheel_angle: known(self.angle.into(), -126, 126, -1.5).map(f64::to_radians),
            transmission,
            is_braking: [0b01010, 0b10100].map(|wheels| self.wheel_brakes & wheels != 0),
            has_handbrake_on: self.aux_brakes == 2,
            assists: [self.abs, self.traction, self.scs].map(|it| (it >= 2).then_some(it == 3)),
            has_fired_airbag: self.has(Event::Airbag),
            length: 0.01 * f64::from(self.length.min(4095)),
            width: 0.01 * f64::from(self.width.min(1023)),
        })
    }
}
