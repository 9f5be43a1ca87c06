//! A tilt table. The world never changes, so gravity turns instead; to the vehicle that is the same thing.

use crate::Sight;
use crate::spec::{Direction, TiltSpec};
use glam::DVec3;

/// The table takes this long to reach its rate, s, so that it does not rock the vehicle.
const EASE_IN: f64 = 2.0;
/// It goes no steeper than this, and comes back down this fast, rad and rad/s.
const STEEPEST: f64 = 1.55;
const LOWERING_RATE: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Table {
    spec: TiltSpec,
    /// Horizontal, unit, world.
    downhill: DVec3,
    /// rad.
    angle: f64,
    /// The angle at which the last of the uphill wheels unloaded, rad.
    pub tip_angle: Option<f64>,
}

impl Table {
    /// A level table under a vehicle that has `heading`.
    pub fn new(spec: TiltSpec, heading: f64) -> Self {
        let forward = DVec3::new(libm::cos(heading), libm::sin(heading), 0.0);
        let downhill = match spec.direction {
            Direction::Forward => forward,
            Direction::Back => -forward,
            Direction::Left => DVec3::Z.cross(forward),
            Direction::Right => -DVec3::Z.cross(forward),
        };
        Self { spec, downhill, angle: 0.0, tip_angle: None }
    }

    /// The direction of gravity, unit, world.
    pub fn down(&self) -> DVec3 {
        self.downhill * libm::sin(self.angle) - DVec3::Z * libm::cos(self.angle)
    }

    /// Tilts on, `time` seconds after it began, and notes when the vehicle tips.
    pub fn raise(&mut self, sight: &Sight, time: f64) {
        let wheels = sight.vehicle.wheels();
        let middle = wheels.clone().map(|wheel| wheel.point).sum::<DVec3>() / wheels.len() as f64;
        let mut uphill = wheels.filter(|wheel| (wheel.point - middle).dot(self.downhill) < -0.05).peekable();
        if uphill.peek().is_some() && uphill.all(|wheel| wheel.fz <= 0.0) {
            // Measured from the ground's own normal, in case the world slopes.
            let normal = sight.world.field(middle).map_or(DVec3::Z, |touch| touch.normal);
            self.tip_angle = Some(libm::acos((-self.down()).dot(normal).clamp(-1.0, 1.0)));
        } else {
            self.angle = (self.angle + self.spec.rate * (time / EASE_IN).min(1.0) * sight.seconds).min(STEEPEST);
        }
    }

    pub fn lower(&mut self, seconds: f64) {
        self.angle = (self.angle - LOWERING_RATE * seconds).max(0.0);
    }
}
