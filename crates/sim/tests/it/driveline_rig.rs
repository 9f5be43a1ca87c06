//! What the tests of cars' drivelines and assists share.

use crate::rig::*;
use skidpad_control::SpeedHold;
use skidpad_sim::{AgentId, Assisting, STEP};
use skidpad_vehicle::Controls;

pub const RPM: f64 = std::f64::consts::TAU / 60.0;
pub const KMH: f64 = 1.0 / 3.6;
pub const MODELS: [&str; 4] = ["model=7dof", "model=8dof", "model=9dof", "model=14dof"];
pub const UNASSISTED: [&str; 3] = ["assist.abs=false", "assist.traction=false", "assist.stability=false"];
/// Ice under the left wheels of a vehicle that stands at the origin, and asphalt under the right ones.
pub const SPLIT: &str = "[[region]]\nsurface = 'ice'\narea = { at = [0, 100], size = [2000, 200] }";

/// Later sets win.
pub fn car(vehicle: &str, sets: &[&[&str]], world: &str, speed: f64) -> Rig {
    Setup { vehicle, sets: &sets.concat(), world, speed, ..QUAD }.start()
}

pub fn surface(name: &str) -> String {
    format!("surface = '{name}'")
}

pub fn throttle(throttle: f64) -> Controls {
    Controls { throttle, ..Controls::default() }
}

/// The program works the clutch.
pub fn in_gear(gear: i8, pedal: f64) -> Controls {
    Controls { gear, manual: true, auto_clutch: true, ..throttle(pedal) }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, share: f64) {
    assert!((value / expected - 1.0).abs() < share, "{value} is not within {share} of {expected}");
}

impl Rig {
    pub fn speed(&self) -> f64 {
        self.motion().speed
    }

    pub fn assisting(&self) -> Assisting {
        self.sim.assisting(AgentId(0))
    }

    /// The first wheel's rolling radius, if that rolls freely, m.
    pub fn radius(&self) -> f64 {
        self.speed() / self.vehicle().wheel(0).spin
    }

    /// `controls` with the pedals that hold `target`.
    pub fn holding(&self, hold: &mut SpeedHold, target: f64, mut controls: Controls) -> Controls {
        hold.hold(target, self.vehicle(), STEP, &mut controls);
        controls
    }

    /// Holds `controls`, and returns what `read` gives before each step.
    pub fn trace<T>(&mut self, seconds: f64, controls: Controls, read: impl Fn(&Rig) -> T) -> Vec<T> {
        let mut trace = Vec::new();
        self.drive(seconds, |rig| {
            trace.push(read(rig));
            Some(controls)
        });
        trace
    }

    /// The road wheels' angle with which a driver keeps to the x axis, rad.
    pub fn steer_along_x(&self) -> Option<f64> {
        let motion = self.motion();
        let course = motion.yaw + 0.5 * motion.side_slip;
        Some((-0.6 * course - 0.15 * motion.yaw_rate - 0.04 * motion.position.y).clamp(-0.3, 0.3))
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The least and the greatest.
pub fn range(values: &[f64]) -> (f64, f64) {
    values.iter().fold((f64::MAX, f64::MIN), |(least, most), &value| (least.min(value), most.max(value)))
}
