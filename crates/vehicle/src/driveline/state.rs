//! What the driveline remembers from step to step.

use super::assist::{DriveLimit, MOST_BRAKED_WHEELS};
use super::differential::MOST_DIFFERENTIALS;
use super::direct::Direct;
use super::{Driveline, MOST_COUPLINGS};
use arrayvec::ArrayVec;
use skidpad_multibody::MOST_COORDINATES;
use std::iter::repeat_n;

const MOST_ROWS: usize = MOST_COORDINATES + MOST_COUPLINGS + MOST_DIFFERENTIALS + 2;
const _: () = assert!(MOST_ROWS <= u64::BITS as usize);
/// rad/s at the output. A gear does not go in against a faster turn than this.
const SHIFT_LOCKOUT: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct DrivelineState {
    pub(super) power: Power,
    /// What each slot's row applied, N·m: the next step's first guess.
    pub(super) torques: ArrayVec<f64, MOST_ROWS>,
    /// A bit for each slot that has a row in this step.
    pub(super) rows: u64,
    /// Each brake's, as the torque that it gives, N·m.
    pub(super) pressures: ArrayVec<f64, MOST_COORDINATES>,
    /// The least and the most of that which the assists allow, N·m; empty while they leave the brakes alone.
    pub(super) valves: ArrayVec<[f64; 2], MOST_BRAKED_WHEELS>,
    pub(super) direct: Direct,
}

/// The engine's or motor's part, and the transmission's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Power {
    /// Negative is reverse, 0 neutral.
    pub gear: i8,
    /// The input's turns for each turn of the output, now and when the last shift began.
    pub ratio: f64,
    pub from_ratio: f64,
    /// Since that began, s.
    pub since_shift: f64,
    /// The throttle as the shift program sees it.
    pub eagerness: f64,
    /// The output's speed a moment ago, rad/s.
    pub recent_speed: f64,
    /// The program wants the clutch or the lock-up closed, and how far that has got, 0 to 1.
    pub is_locked: bool,
    pub lock: f64,
    /// How far an automatic's forward clutch is in, 0 to 1.
    pub filled: f64,
    pub is_running: bool,
    /// By the crank at firing speed, rad.
    pub turned: f64,
    /// No step has followed the start at speed.
    pub is_fresh: bool,
    /// From the assists: what the engine may do, and whether it is to let go of the wheels.
    pub limit: Option<DriveLimit>,
    pub is_coasting: bool,
    /// What reaches the engine or motor, 0 to 1.
    pub throttle: f64,
    /// What the clutch holds against the engine's driving and against its being driven, N·m.
    pub capacity: [f64; 2],
    /// At the crank, from the turbine, and on all the driven wheels, N·m.
    pub engine_torque: f64,
    pub turbine_torque: f64,
    pub drive_torque: f64,
    /// Of all wheels, N·m.
    pub rolling_resistance: f64,
}

impl Power {
    /// The direction that the lever gets: -1, 0 or 1.
    #[inline]
    pub fn selected(&self, lever: i8, output_speed: f64) -> i8 {
        if lever == self.gear.signum() || f64::from(lever) * output_speed > -SHIFT_LOCKOUT { lever } else { 0 }
    }
}

impl DrivelineState {
    pub fn new(driveline: &Driveline) -> Self {
        let is_running = driveline.engine().is_some_and(|engine| engine.begins_running);
        Self {
            power: Power { is_running, ..Power::default() },
            torques: repeat_n(0.0, driveline.rows()).collect(),
            rows: 0,
            pressures: repeat_n(0.0, driveline.brakes.len()).collect(),
            valves: ArrayVec::new(),
            direct: Direct::new(),
        }
    }

    /// Becomes the start of the step after `old`. That step writes the lists of torques and pressures anew.
    #[inline]
    pub fn follow(&mut self, old: &Self) {
        self.power = old.power;
        self.valves.clear();
        if !old.valves.is_empty() {
            self.valves.extend(old.valves.iter().copied());
        }
        self.direct.clear();
        if !old.direct.is_empty() {
            self.direct.extend(old.direct.iter().copied());
        }
    }

    /// For the readings of a vehicle whose actuators drive it with this torque in all, N·m.
    pub fn show_motors(&mut self, controls: &crate::Controls, torque: f64) {
        let power = &mut self.power;
        (power.gear, power.throttle) = (controls.gear.signum(), controls.throttle);
        (power.engine_torque, power.drive_torque) = (torque * f64::from(power.gear), torque);
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let it = &self.power;
        let switches = [it.is_locked, it.is_running, it.is_fresh, it.is_coasting].map(f64::from);
        let shifting = [f64::from(it.gear), it.ratio, it.from_ratio, it.since_shift, it.eagerness, it.lock, it.filled];
        let lists = self.torques.iter().chain(&self.pressures).chain(self.valves.iter().flatten()).copied();
        lists
            .chain(switches)
            .chain(shifting)
            .chain([it.recent_speed, it.turned, it.turbine_torque, it.drive_torque])
            .chain(it.limit.into_iter().flat_map(|limit| [limit.torque, limit.acceleration]))
    }
}
