//! Dry friction on a coordinate: its brakes, and a wheel's rolling resistance.

use super::spec::Circuit;
use crate::Controls;
use crate::compile::Names;
use crate::description::Description;
use crate::model::Wheel;
use skidpad_spec::{Document, Result};

/// N·m. With less than this left, a released brake is off.
const RELEASED: f64 = 1e-3;

/// Every wheel's spin has one, and those come first.
#[derive(Debug, Default)]
pub struct Brake {
    pub coordinate: usize,
    /// At full front brake, full rear brake and full handbrake, N·m.
    pub front: f64,
    pub rear: f64,
    hand: f64,
    /// The handbrake has no brakes of its own, and works the rear circuit.
    shares_handbrake: bool,
    /// s.
    pub lag: f64,
    /// Of the wheels on it, kg·m².
    pub inertia: f64,
}

/// One entry for each coordinate that is braked or is a wheel's spin. Tells the wheels theirs.
pub fn compile(vehicle: &Description, wheels: &mut [Wheel], coordinates: &Names, doc: &Document) -> Result<Vec<Brake>> {
    let shares_handbrake = vehicle.brake.iter().all(|brake| brake.circuit != Circuit::Hand);
    let entry = |brakes: &mut Vec<Brake>, coordinate: usize| {
        brakes.iter().position(|brake| brake.coordinate == coordinate).unwrap_or_else(|| {
            brakes.push(Brake { coordinate, shares_handbrake, ..Brake::default() });
            brakes.len() - 1
        })
    };
    let mut brakes = Vec::new();
    for wheel in wheels {
        wheel.brake = entry(&mut brakes, wheel.spin);
        brakes[wheel.brake].inertia += wheel.inertia;
    }
    for given in &vehicle.brake {
        let index = entry(&mut brakes, coordinates.find(&given.name, &format!("brake.{}.name", given.name), doc)?);
        let brake = &mut brakes[index];
        brake.lag = brake.lag.max(given.lag);
        match given.circuit {
            Circuit::Front => brake.front += given.torque,
            Circuit::Rear => brake.rear += given.torque,
            Circuit::Hand => brake.hand += given.torque,
        }
    }
    Ok(brakes)
}

impl Brake {
    /// What the pedals ask of it, N·m.
    #[inline]
    pub fn demand(&self, controls: &Controls) -> f64 {
        self.front * controls.brake_front + self.rear * controls.brake_rear
    }

    /// The torque of its hydraulic pressure one step on, N·m.
    #[inline]
    pub fn follow(&self, pressure: f64, demand: f64, dt: f64) -> f64 {
        if (pressure - demand).abs() < RELEASED {
            demand
        } else {
            demand + (pressure - demand) * self.lag / (self.lag + dt)
        }
    }

    /// What it holds, N·m. The handbrake goes past the valves of the assists.
    #[inline]
    pub fn torque(&self, pressure: f64, controls: &Controls) -> f64 {
        if self.shares_handbrake && self.rear * controls.handbrake > 0.0 {
            return pressure.max(self.front * controls.brake_front + self.rear * controls.handbrake);
        }
        pressure + self.hand * controls.handbrake
    }
}
