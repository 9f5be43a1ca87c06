//! A plate and a wheel in a soil bin: where they settle.

use super::Earth;
use super::stress::{self, Arc, Seat};
use crate::Tire;
use glam::dvec2;

/// m. Nothing is let sink deeper.
const BIN_DEPTH: f64 = 10.0;

/// Of a wheel that runs steadily over untouched soil.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoilFigures {
    /// m.
    pub sinkage: f64,
    /// rad.
    pub entry_angle: f64,
    /// Forward, N: the tread's thrust less the soil's resistance.
    pub drawbar_pull: f64,
    pub resistance: f64,
    /// To the left, with bulldozing, N.
    pub side_force: f64,
    /// That the soil takes from the axle, N·m.
    pub torque: f64,
}

/// The depth at which something first `bears` its load, m; none if it goes through the bin.
fn settle(bears: impl Fn(f64) -> bool) -> Option<f64> {
    // Halving the logarithm, since stiff clay takes micrometers and snow takes meters.
    let halve = |(low, high): (f64, f64), _| {
        let middle = (low * high).sqrt();
        if bears(middle) { (low, middle) } else { (middle, high) }
    };
    bears(BIN_DEPTH).then(|| (0..48).fold((1e-24, BIN_DEPTH), halve).1)
}

impl Earth {
    /// Of a flat plate under a `pressure` (Pa), m.
    pub fn plate_sinkage(&self, pressure: f64) -> Option<f64> {
        settle(|depth| self.pressure(depth) >= pressure)
    }
}

impl Tire {
    /// Under a `load` (N). `slip` is 1 − v/(rω) while it drives and rω/v − 1 while it skids, from −1 to under 1.
    /// `slip_angle` is positive when it travels to the left of its heading, rad.
    pub fn on_soil(&self, earth: &Earth, load: f64, slip: f64, slip_angle: f64) -> Option<SoilFigures> {
        let (rolling, forward) = if slip < 0.0 { (1.0 + slip, 1.0) } else { (1.0, 1.0 - slip) };
        let travel = dvec2(forward, forward * libm::tan(slip_angle));
        let sliding = travel.distance(dvec2(rolling, 0.0));
        let dug = stress::scoop(self, earth) * sliding / stress::filling(travel.length(), sliding);
        let (dug, deflection) = (dug.min(stress::deepest_dug(self)), self.deflection_under(load));
        let stresses = |height: f64| {
            let seat = Seat { height, packed: 0.0, dug: dug.min(height), deflection, slip: slip.abs(), camber: 0.0 };
            let arc = Arc::new(self, earth, &seat);
            let shear = arc.shear(self, earth, 1.0, rolling, travel);
            (arc, shear)
        };
        let sinkage = settle(|height| {
            let (arc, shear) = stresses(height);
            height > dug && arc.bearing + shear.leaning.x >= load
        })?;
        let (arc, shear) = stresses(sinkage);
        let resistance = (arc.resistance + shear.leaning.y).max(0.0);
        let force = shear.tread + stress::dragging(resistance, stress::bulldozing(self, earth, sinkage), travel).1;
        Some(SoilFigures {
            sinkage,
            entry_angle: arc.entry,
            drawbar_pull: force.x,
            resistance,
            side_force: force.y + 0.0,
            torque: shear.tread.x * self.rolling_radius(deflection),
        })
    }
}
