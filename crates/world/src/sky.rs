//! Which body a world is on, and where its sun stands.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::World;
use crate::area::toward;
use skidpad_spec::unit::GRAVITY;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "CelestialBody")]
pub enum Body {
    #[default]
    Earth,
    Moon,
}

/// It circles at one height, as it does near a pole. In radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sun {
    /// Toward it at time 0, counterclockwise from +x.
    pub heading: f64,
    pub elevation: f64,
    /// Of the heading, rad/s.
    pub rate: f64,
}

impl Body {
    /// m/s².
    pub(crate) fn gravity(self) -> f64 {
        if self == Self::Moon { 1.62 } else { GRAVITY }
    }

    /// kg/m³.
    pub(crate) fn air_density(self) -> f64 {
        if self == Self::Moon { 0.0 } else { 1.225 }
    }

    pub(crate) fn sun(self) -> Sun {
        let [heading, elevation] = if self == Self::Moon { [205.0, 17.0] } else { [235.0, 30.0] }.map(f64::to_radians);
        Sun { heading, elevation, rate: 0.0 }
    }
}

impl World {
    pub fn body(&self) -> Body {
        self.body
    }

    /// The unit vector toward the sun at a simulated time, s; at night, toward the moon.
    pub fn sun(&self, time: f64) -> DVec3 {
        self.sun.toward(time)
    }
}

impl Sun {
    pub(crate) fn toward(self, time: f64) -> DVec3 {
        let Self { heading, elevation, rate } = self;
        (toward(heading + rate * time) * libm::cos(elevation)).extend(libm::sin(elevation))
    }
}
