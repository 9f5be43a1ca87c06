//! A prop that follows a route, whatever is in its way.

use glam::{DMat3, DQuat, DVec3};
use skidpad_vehicle::Pose;
use skidpad_world::Route;
use std::sync::Arc;

/// It gets up to speed, and stops after a hit, at these rates, m/s².
const ACCELERATION: f64 = 3.0;
const BRAKING: f64 = 7.0;

#[derive(Clone, Debug)]
pub struct Mover {
    pub route: Arc<Route>,
    /// Where on the route it begins, m.
    pub start: f64,
    /// m/s.
    pub speed: f64,
    /// It stands until it is told to go.
    pub waits: bool,
    /// From the end of its route it goes back to the beginning.
    pub loops: bool,
}

/// Steady acceleration from one speed to another, from a time on. It is closed in form, so that it needs no stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gait {
    /// s.
    since: f64,
    /// m.
    along: f64,
    /// m/s.
    from: f64,
    to: f64,
}

impl Mover {
    pub(crate) fn first_gait(&self, time: f64) -> Gait {
        let speed = if self.waits { 0.0 } else { self.speed };
        Gait { since: time, along: self.start, from: speed, to: speed }
    }

    pub(crate) fn change_speed(&self, gait: &mut Gait, to: f64, time: f64) {
        if gait.to != to {
            let (along, from) = self.progress(gait, time);
            *gait = Gait { since: time, along, from, to };
        }
    }

    /// How far along its route it is, m, and its speed, m/s.
    pub(crate) fn progress(&self, gait: &Gait, time: f64) -> (f64, f64) {
        let rate = if gait.to > gait.from { ACCELERATION } else { -BRAKING };
        let elapsed = (time - gait.since).max(0.0);
        let changing = elapsed.min((gait.to - gait.from) / rate);
        let speed = gait.from + rate * changing;
        let along = gait.along + 0.5 * (gait.from + speed) * changing + gait.to * (elapsed - changing);
        let length = self.route.length();
        match along {
            _ if self.loops => (along % length, speed),
            _ if along >= length => (length, 0.0),
            _ => (along, speed),
        }
    }

    /// World from design, for a prop that reaches `reach` from its origin.
    pub(crate) fn pose(&self, along: f64, reach: f64) -> Pose {
        let [behind, ahead] = [-0.6, 0.6].map(|share| self.route.at(along + share * reach));
        let forward = (ahead - behind).normalize_or(DVec3::X);
        let left = DVec3::Z.cross(forward).normalize_or(DVec3::Y);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(forward, left, forward.cross(left))).normalize();
        Pose { position: self.route.at(along), rotation }
    }
}
