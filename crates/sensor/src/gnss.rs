//! A satellite receiver.

use crate::Moving;
use crate::spec::preset;
use crate::wander::{Wander, normals};
use glam::{DQuat, DVec3};
use serde::Deserialize;
use skidpad_spec::{Random, Result, unit};
use skidpad_world::Geo;

/// A circular error probable, in standard deviations of one axis.
const CEP: f64 = 1.1774;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GnssSpec {
    /// The standard deviation on each axis.
    #[serde(deserialize_with = "unit::non_negative::length")]
    horizontal_error: Option<f64>,
    /// The standard deviation.
    #[serde(deserialize_with = "unit::non_negative::length")]
    vertical_error: Option<f64>,
    /// The error's correlation time.
    #[serde(deserialize_with = "unit::positive::time")]
    error_time: Option<f64>,
    /// White, on each axis.
    #[serde(deserialize_with = "unit::non_negative::speed")]
    speed_noise: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gnss {
    /// Standard deviations east, north and up, m.
    pub error: DVec3,
    /// White, on each axis, m/s.
    pub speed_noise: f64,
    /// It is corrected from a base station.
    pub is_corrected: bool,
    /// In standard deviations.
    wander: Wander,
}

impl GnssSpec {
    pub const KEYS: &[&str] = &["horizontal_error", "vertical_error", "error_time", "speed_noise"];

    pub fn compile(&self, name: Option<&str>) -> Result<Gnss> {
        // The first two are of the u-blox F9P's class, with RTK's height assumed twice as poor; the last is gnss-ins-sim's.
        let presets = [("standalone", [1.5 / CEP, 2.97]), ("rtk", [0.01 / CEP, 0.02 / CEP]), ("poor", [5.0, 7.0])];
        let [across, up] = preset(name, &presets)?;
        Ok(Gnss {
            error: DVec3::splat(self.horizontal_error.unwrap_or(across)).with_z(self.vertical_error.unwrap_or(up)),
            speed_noise: self.speed_noise.unwrap_or(0.05),
            is_corrected: name == Some("rtk"),
            wander: Wander::steady(1.0, self.error_time.unwrap_or(60.0)),
        })
    }
}

/// Of the antenna, with its errors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    /// On WGS84: degrees, and meters above the ellipsoid.
    pub latitude: f64,
    pub longitude: f64,
    pub altitude: f64,
    /// The same place in the world, m.
    pub position: DVec3,
    /// To true east, true north and up, m/s.
    pub velocity: DVec3,
}

/// A receiver at work.
#[derive(Clone, Debug, Default)]
pub struct Receiver {
    /// In standard deviations.
    error: Option<DVec3>,
}

impl Receiver {
    /// `seconds` have passed since the last fix.
    pub fn read(&mut self, gnss: &Gnss, antenna: &Moving, geo: &Geo, seconds: f64, mut noise: Option<Random>) -> Fix {
        let mut position = antenna.position;
        let mut velocity = DQuat::from_rotation_z(-geo.north(position)) * antenna.velocity;
        if let Some(random) = &mut noise {
            let error = self.error.get_or_insert_with(|| gnss.wander.first(random));
            *error = gnss.wander.next(*error, seconds, random);
            position += *error * gnss.error;
            velocity += normals(random) * gnss.speed_noise;
        }
        let [latitude, longitude, altitude] = geo.locate(position);
        Fix { latitude, longitude, altitude, position, velocity }
    }
}
