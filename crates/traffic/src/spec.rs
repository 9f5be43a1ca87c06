//! Traffic as it is written. The comments on its keys go into the manual.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// Of each kind.
const MOST: f64 = 10_000.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrafficSpec {
    /// Cars, vans, trucks and buses, up to 10,000.
    #[serde(deserialize_with = "count")]
    pub vehicles: u32,
    /// They need sidewalks.
    #[serde(deserialize_with = "count")]
    pub pedestrians: u32,
    /// They use bike lanes, and the driving lanes of streets with a limit of up to 60 km/h.
    #[serde(deserialize_with = "count")]
    pub bicyclists: u32,
    /// The share of trucks and buses among the vehicles.
    #[serde(deserialize_with = "share")]
    pub heavy: f64,
    /// How they show the strength of braking.
    pub brake_lights: BrakeLights,
}

/// How brake lights show the strength of braking.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BrakeLights {
    Plain,
    #[default]
    Intensity,
    Shape,
}

impl Default for TrafficSpec {
    fn default() -> Self {
        Self { vehicles: 0, pedestrians: 0, bicyclists: 0, heavy: 0.08, brake_lights: BrakeLights::default() }
    }
}

impl TrafficSpec {
    pub fn is_empty(&self) -> bool {
        [self.vehicles, self.pedestrians, self.bicyclists] == [0; 3]
    }
}

fn count<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match f64::deserialize(from)? {
        count @ 0.0..=MOST if count.fract() == 0.0 => Ok(count as u32),
        count => Err(D::Error::custom(format!("it is {count}; it must be a whole number from 0 to {MOST}"))),
    }
}

fn share<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    match f64::deserialize(from)? {
        share @ 0.0..=1.0 => Ok(share),
        share => Err(D::Error::custom(format!("it is {share}; a share must be from 0 to 1"))),
    }
}
