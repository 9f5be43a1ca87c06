//! Places in a world, by name or by coordinates, and round zones about them.

use glam::{DVec2, DVec3};
use serde::de::{Deserialize, Deserializer, Error};
use skidpad_spec::suggest;
use skidpad_spec::unit::{LENGTH, Quantities, Sign};
use skidpad_world::World;

/// A zone reaches at least this far above and below its middle, m.
const LEAST_HEIGHT: f64 = 4.0;
/// From the origin, m. Farther out, positions would lose the precision that tires need.
const FARTHEST: f64 = 1e7;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Named(String),
    /// On whatever is highest there.
    Above(DVec2),
    /// On the ground below this point, for where there is more than one level.
    Below(DVec3),
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let place = match toml::Value::deserialize(from)? {
            toml::Value::String(name) => Ok(Self::Named(name)),
            value => match value.as_array().map(Vec::len) {
                Some(2) => DVec2::read(&value, &LENGTH, Sign::Any).map(Self::Above),
                Some(3) => DVec3::read(&value, &LENGTH, Sign::Any).map(Self::Below),
                _ => Err("write a place's name in quotes, or `[x, y]`".to_owned()),
            },
        };
        place.map_err(D::Error::custom)
    }
}

impl Place {
    /// The point on the ground, and the heading if the place has one.
    pub fn find(&self, world: &World) -> Result<(DVec3, Option<f64>), String> {
        let (plan, ground) = match self {
            Self::Named(name) => {
                let missing = || {
                    format!("this world has no place `{name}`; {}", suggest(name, world.places().map(|(name, _)| name)))
                };
                return world.place(name).map(|place| (place.position, Some(place.heading))).ok_or_else(missing);
            }
            Self::Above(point) => (*point, (point.length() < FARTHEST).then(|| world.top_at(point.x, point.y))),
            Self::Below(point) => (point.truncate(), (point.length() < FARTHEST).then(|| world.ground_below(*point))),
        };
        let outside = || {
            let start = world.start().position;
            let remedy = format!("choose a point nearer its start, [{:.0}, {:.0}]", start.x, start.y);
            format!("[{}, {}] is not on this world's ground; {remedy}", plan.x, plan.y)
        };
        ground.flatten().filter(|&point| world.contains(point)).map(|point| (point, None)).ok_or_else(outside)
    }
}

/// An upright cylinder about a point on the ground.
#[derive(Clone, Debug)]
pub struct Zone {
    pub center: DVec3,
    /// m.
    pub radius: f64,
    /// The way on from here, rad, counterclockwise from east.
    pub heading: f64,
    /// Points on the ground around its edge.
    pub ring: Vec<DVec3>,
}

impl Zone {
    pub(crate) fn new(world: &World, center: DVec3, radius: f64, heading: f64) -> Self {
        const RING_POINTS: u32 = 32;
        let on_edge = |index: u32| {
            let angle = std::f64::consts::TAU * f64::from(index) / f64::from(RING_POINTS);
            let point = center + DVec3::new(libm::cos(angle), libm::sin(angle), 0.0) * radius;
            world.ground_below(point + DVec3::Z * (0.7 * radius).max(1.0)).unwrap_or(point)
        };
        Self { center, radius, heading, ring: (0..RING_POINTS).map(on_edge).collect() }
    }

    /// The same zone on a platform this high above its ground, m.
    pub(crate) fn lifted(mut self, height: f64) -> Self {
        self.ring.iter_mut().chain([&mut self.center]).for_each(|point| point.z += height);
        self
    }

    /// From the middle, horizontally, m.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.center.truncate().distance(point.truncate())
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.distance(point) <= self.radius && (point.z - self.center.z).abs() <= self.radius.max(LEAST_HEIGHT)
    }
}
