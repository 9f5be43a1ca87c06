//! Torques that an outside controller puts on single wheels.

use super::DrivelineState;
use super::assist::MOST_BRAKED_WHEELS;
use crate::step::Step;
use crate::{Model, Vehicle};
use arrayvec::ArrayVec;
use glam::DVec2;

/// For one wheel, N·m. What is none is left to the vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WheelTorques {
    /// Asked of its brake in place of the pedals and the assists. It builds up with the brake's lag.
    pub brake: Option<f64>,
    /// On its spin, positive forward: from its own actuator if it has one, and else besides the driveline.
    pub drive: Option<f64>,
}

/// In the order of the brakes; empty while nobody works a wheel.
pub(super) type Direct = ArrayVec<WheelTorques, MOST_BRAKED_WHEELS>;

/// What such a controller may know of a wheel.
pub struct WheelFacts {
    /// Forward and to the left of the center of mass, m.
    pub position: DVec2,
    /// Rolling, m.
    pub radius: f64,
    /// Its share of the torque at full front and at full rear brake, N·m.
    pub brakes: [f64; 2],
}

impl Model {
    /// In the order of the wheels.
    pub fn wheel_facts(&self) -> impl Iterator<Item = WheelFacts> {
        let (center, load) = (self.center_of_mass(), self.mass / self.wheels.len() as f64);
        self.wheels.iter().map(move |wheel| {
            let brake = &self.driveline.brakes[wheel.brake];
            let sharers = self.wheels.iter().filter(|other| other.brake == wheel.brake).count() as f64;
            WheelFacts {
                position: (wheel.center - center).truncate(),
                radius: wheel.rolling_radius_under(load),
                brakes: [brake.front / sharers, brake.rear / sharers],
            }
        })
    }
}

impl Vehicle {
    /// Holds these, in the order of the wheels, until the next call. Wheels on a solid axle get the sum of theirs.
    pub fn work_wheels(&mut self, torques: &[WheelTorques]) {
        let mut direct = Direct::new();
        let add = |sum: Option<f64>, more: Option<f64>| sum.into_iter().chain(more).reduce(|a, b| a + b);
        for (wheel, given) in self.model.wheels.iter().zip(torques).filter(|(_, it)| **it != WheelTorques::default()) {
            direct.extend((direct.len()..=wheel.brake).map(|_| WheelTorques::default()));
            let sum = &mut direct[wheel.brake];
            *sum = WheelTorques { brake: add(sum.brake, given.brake), drive: add(sum.drive, given.drive) };
        }
        self.state_mut().driveline.direct = direct;
    }
}

impl Step<'_> {
    #[inline(never)]
    pub(super) fn drive_directly(&mut self) {
        for (given, brake) in self.new.driveline.direct.iter().zip(&self.model.driveline.brakes) {
            if let Some(torque) = given.drive.filter(|_| !self.model.actuators.drives_coordinate(brake.coordinate)) {
                self.solver.drive(brake.coordinate, torque);
            }
        }
    }
}

impl DrivelineState {
    /// The drive torque that has been given for the wheels that spin on this coordinate, N·m.
    #[inline]
    pub(crate) fn direct_drive(&self, model: &Model, coordinate: usize) -> Option<f64> {
        self.direct.iter().zip(&model.driveline.brakes).find(|(_, brake)| brake.coordinate == coordinate)?.0.drive
    }
}
