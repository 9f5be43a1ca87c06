//! The `[car]` template. Figures in these tests are those of the cars' files.

mod models;
mod steering;
mod suspension;
mod tires;

use crate::rig::*;
use skidpad_control::SpeedHold;
use skidpad_sim::STEP;
use skidpad_vehicle::Controls;

const MODELS: [&str; 4] = ["model=7dof", "model=8dof", "model=9dof", "model=14dof"];
const REFERENCE: Setup = Setup { vehicle: "reference-car", ..QUAD };
const SEDAN: Setup = Setup { vehicle: "sedan", ..QUAD };
/// 80 km/h.
const CRUISE: f64 = 80.0 / 3.6;

/// Of `reference-car`.
const MASS: f64 = 1093.295;
const SPRUNG: f64 = 965.7108;
const SPRUNG_HEIGHT: f64 = 0.5966315;
const WHEELBASE: f64 = 2.578913;
const TRACKS: [f64; 2] = [1.38684, 1.36398];
/// Each mass times its height, with the hubs 0.327 m up.
const HEIGHT_MOMENT: f64 = SPRUNG * SPRUNG_HEIGHT + (MASS - SPRUNG) * 0.327;

impl Rig {
    /// Holds a speed for `seconds`, with the controls that `driver` gives for the time since it began.
    fn cruise_with(&mut self, speed: f64, seconds: f64, mut driver: impl FnMut(&Rig, f64) -> Controls) {
        let (mut hold, began) = (SpeedHold::default(), self.sim.time());
        self.drive(seconds, |rig| {
            let mut controls = driver(rig, rig.sim.time() - began);
            hold.hold(speed, rig.vehicle(), STEP, &mut controls);
            Some(controls)
        });
    }

    /// Turns the road wheels to `angle` within a second, and waits for the turn to settle.
    fn corner(mut self, speed: f64, angle: f64) -> Self {
        self.cruise_with(speed, 6.0, |_, time| steered(angle * time.min(1.0)));
        self
    }

    fn loads(&self) -> [f64; 4] {
        std::array::from_fn(|wheel| self.vehicle().wheel(wheel).fz)
    }
}

fn steered(angle: f64) -> Controls {
    Controls { steer_angle: Some(angle), ..Controls::default() }
}

fn braking(pedal: f64) -> Controls {
    Controls { brake_front: pedal, brake_rear: pedal, ..Controls::default() }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64, what: &str) {
    println!("{what}: {found:.5} against {expected:.5}, {:+.2} %", 100.0 * (found / expected - 1.0));
    assert!((found / expected - 1.0).abs() < share, "{what}: {found} is not within {share} of {expected}");
}
