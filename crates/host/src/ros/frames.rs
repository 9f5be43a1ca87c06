//! The names of topics and frames, and the tree of transforms (REP 105).

use std::collections::BTreeMap;

use glam::{DQuat, DVec3};
use skidpad_drive::Carriage;
use skidpad_ros::{Header, Pose, Time, Transform, Transforms, token};
use skidpad_sensor::{Data, Device, Moving, Odometry};

pub const MAP: &str = "map";

/// What each vehicle's topics and frames begin with.
pub struct Prefixes {
    first: String,
    known: BTreeMap<String, String>,
}

impl Prefixes {
    /// As with channels, the first vehicle's names are bare; unless it is an agent among others, with this name.
    pub fn new(agent: Option<&str>) -> Self {
        Self { first: agent.map(|name| token(name) + "/").unwrap_or_default(), known: BTreeMap::new() }
    }

    pub fn of(&mut self, vehicle: &str) -> String {
        if let Some(known) = self.known.get(vehicle) {
            return known.clone();
        }
        let numbered =
            |number| if number == 1 { token(vehicle) + "/" } else { format!("{}_{number}/", token(vehicle)) };
        let mut choices = self.known.is_empty().then(|| self.first.clone()).into_iter().chain((1..).map(numbered));
        let free = choices.find(|it| !self.known.values().any(|taken| taken == it)).unwrap_or_default();
        self.known.insert(vehicle.to_owned(), free.clone());
        free
    }
}

/// A sensor's name as its topics and frames have it.
pub fn stem(prefix: &str, sensor: &str) -> String {
    format!("{prefix}{}", sensor.replace('-', "_"))
}

/// Parent from child.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed(pub DVec3, pub DQuat);

impl Placed {
    pub fn of(moving: &Moving) -> Self {
        Self(moving.position, moving.rotation)
    }

    /// Carried on for so many seconds.
    pub fn reckoned(odometry: &Odometry, seconds: f64) -> Self {
        let way = DQuat::from_rotation_z(odometry.heading) * (odometry.velocity * seconds).extend(0.0);
        Self(
            odometry.position.extend(0.0) + way,
            DQuat::from_rotation_z(odometry.heading + odometry.yaw_rate * seconds),
        )
    }

    fn inverse(self) -> Self {
        Self(self.1.inverse() * -self.0, self.1.inverse())
    }

    fn times(self, inner: Self) -> Self {
        Self(self.0 + self.1 * inner.0, self.1 * inner.1)
    }

    pub fn pose(self) -> Pose {
        Pose { position: self.0.into(), rotation: self.1.into() }
    }
}

/// A parent, a child, and the child's place in the parent.
pub type Edge = (String, String, Placed);

#[derive(Default)]
pub struct Tree {
    pub moving: Vec<Edge>,
    pub fixed: Vec<Edge>,
}

impl Tree {
    /// `time` is the simulation's, s.
    pub fn add(&mut self, prefix: &str, carriage: &Carriage, time: f64) {
        let (base, map_from_base) = (format!("{prefix}base_link"), Placed::of(&carriage.base));
        // The way through `odom` adds up to the true pose, as if localization were perfect.
        let is_odometer = |it: &skidpad_sensor::Sensor| matches!(it.device, Device::Odometry(_));
        match carriage.sensors.iter().find(|(sensor, ..)| is_odometer(sensor) && sensor.position == DVec3::ZERO) {
            Some((.., newest)) => {
                let odom_from_base = match newest.as_deref().map(|it| (&it.data, time - it.time)) {
                    Some((Data::Odometry(odometry), age)) => Placed::reckoned(odometry, age),
                    _ => Placed(DVec3::ZERO, DQuat::IDENTITY),
                };
                let odom = format!("{prefix}odom");
                self.moving.push((MAP.into(), odom.clone(), map_from_base.times(odom_from_base.inverse())));
                self.moving.push((odom, base.clone(), odom_from_base));
            }
            None => self.moving.push((MAP.into(), base.clone(), map_from_base)),
        }
        for (sensor, mount, _) in &carriage.sensors {
            let stem = stem(prefix, &sensor.name);
            let link = format!("{stem}_link");
            if let Device::Camera(_) = sensor.device {
                // Its z looks ahead, with x to the right and y down.
                let turned = Placed(DVec3::ZERO, DQuat::from_xyzw(-0.5, 0.5, -0.5, 0.5));
                self.fixed.push((link.clone(), format!("{stem}_optical"), turned));
            }
            match sensor.body {
                0 => self.fixed.push((base.clone(), link, Placed(sensor.position, sensor.rotation))),
                _ => self.moving.push((base.clone(), link, map_from_base.inverse().times(Placed::of(mount)))),
            }
        }
    }
}

pub fn transforms(edges: &[Edge], stamp: Time) -> Transforms<'_> {
    let all = edges.iter().map(|(parent, child, placed)| Transform {
        header: Header { stamp, frame_id: parent },
        child_frame_id: child,
        pose: placed.pose(),
    });
    Transforms(all.collect())
}
