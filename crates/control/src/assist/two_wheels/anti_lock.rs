//! One brake's valves, as a machine of phases that takes the tire over the peak of its slip curve and back.

use super::inertial::Inertial;
use super::{FRONT, GRAVITY, Now};

/// How fast the valves fill and empty a brake, in the weight's torque for each second.
const FILL: f64 = 6.0;
const EMPTY: f64 = 20.0;
/// After a release it goes quickly back to this share of the most torque that the road gave.
const RETURN: f64 = 0.85;
/// m/s. Below the first speed wheels may lock, and the second is the least slip that is acted on.
const SLOWEST: f64 = 0.7;
const LEAST_SLIP: f64 = 0.25;
/// The share of the slip that it allows with no deceleration, and for each g. The peak comes sooner on less grip.
const BY_GRIP: [f64; 2] = [0.1, 1.2];
/// The road counts as rough between these shakes, m/s². A hopping wheel slips and grips badly for a moment, so there
/// it allows all the slip, and takes the road's torque to fall to no less than the share `MEMORY` in a cycle.
const ROUGH: [f64; 2] = [0.5, 1.5];
const MEMORY: f64 = 0.95;
/// There a wheel may also slow by this many times the set deceleration more.
const SHAKEN: f64 = 6.0;
/// The creep is slowed and hastened within these factors.
const HASTE: [f64; 2] = [0.25, 8.0];
/// At this tangent of the lean, it allows half the slip.
const HALVING_LEAN: f64 = 0.4;
/// The rear wheel slips by this share of the front one's, so that it keeps its side force.
const REAR_SLIP: f64 = 0.6;
/// s. A hold ends after this long at the latest.
const LONGEST_HOLD: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    /// The pressure follows the rider.
    #[default]
    Follow,
    /// The wheel slows too fast. It may yet settle, so the pressure is held.
    Hold,
    Release,
    /// Held, while the wheel spins up.
    Recover,
    /// Quickly to just under the peak.
    Reapply,
    /// Slowly up to the peak.
    Creep,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Valve {
    pub phase: Phase,
    /// What it lets through, N·m.
    pub torque: f64,
    /// The most that the road gave in this cycle, N·m.
    grip: f64,
    /// Since this phase began, and since the last cycle did, s. The second is zero until it has released.
    in_phase: f64,
    in_cycle: f64,
    /// The creep's rate over the one that would take a whole cycle, less 1. It is learned from the cycles' lengths.
    haste: f64,
}

impl Valve {
    /// Returns whether it holds the brake back.
    pub fn update(&mut self, now: &Now, end: usize, inertial: &Inertial) -> bool {
        let (settings, demand, dt) = (now.settings, now.demand(end), now.dt);
        let speed = if end == FRONT { inertial.front_speed } else { inertial.speed };
        if !settings.abs || demand <= 0.0 {
            *self = Self { torque: demand, ..Self::default() };
            return false;
        }
        let tilt = inertial.up.y * inertial.up.y / (1.0 - inertial.up.y * inertial.up.y).max(0.01);
        let by_grip = BY_GRIP[0] + BY_GRIP[1] * (-now.felt).max(0.0) / GRAVITY + roughness(now);
        let ratio = settings.abs_slip * by_grip.min(1.0 / (1.0 + tilt / (HALVING_LEAN * HALVING_LEAN)));
        let allowed = (ratio * speed * if end == FRONT { 1.0 } else { REAR_SLIP }).max(LEAST_SLIP);
        let slip = (speed - now.wheels[end].speed) / allowed;
        let next = if speed < SLOWEST { Phase::Follow } else { self.next(now, end, slip) };
        self.enter(next, now);

        let scale = now.calibration.weight_torque();
        let cycles = self.in_cycle * settings.abs_cycle_rate;
        self.torque += match self.phase {
            Phase::Follow | Phase::Reapply => FILL * scale * dt,
            Phase::Hold | Phase::Recover => 0.0,
            Phase::Release => -EMPTY * scale * dt,
            // A peak that does not come when it is due has moved, as on better ground, so it goes ever faster.
            Phase::Creep => {
                let pace = (1.0 - RETURN) * self.grip.max(0.05 * scale) * settings.abs_cycle_rate * (1.0 + self.haste);
                let late = (cycles - 1.0).max(0.0);
                (pace * (1.0 + cycles) + scale * late).min(FILL * scale) * dt
            }
        };
        let most = if end == FRONT && settings.abs_rear_lift { now.lifting_torque(FRONT, inertial) } else { f64::MAX };
        // The rear brake pitches it too.
        let most = (most - now.grip(1 - end).max(0.0)).max(0.0);
        let is_lifting = speed >= SLOWEST && most < demand && self.torque > most;
        self.torque = self.torque.min(if is_lifting { most.max(self.torque - EMPTY * scale * dt) } else { demand });
        self.torque = self.torque.clamp(0.0, demand);
        is_lifting || self.is_cycling()
    }

    /// `slip` is a share of the one at which it releases.
    fn next(&mut self, now: &Now, end: usize, slip: f64) -> Phase {
        let gaining = now.wheels[end].acceleration - now.felt;
        let is_diving = gaining < -now.settings.abs_deceleration * (1.0 + SHAKEN * roughness(now));
        let is_recovering = gaining > now.settings.abs_acceleration;
        let rising = if self.in_cycle > 0.0 { Phase::Creep } else { Phase::Follow };
        if self.phase != Phase::Reapply && self.phase != Phase::Creep || slip > 0.5 {
            self.grip = self.grip.max(now.grip(end));
        }
        match self.phase {
            Phase::Follow | Phase::Hold | Phase::Reapply | Phase::Creep if slip > 1.0 && gaining < 0.0 => {
                Phase::Release
            }
            Phase::Follow | Phase::Reapply | Phase::Creep if is_diving && slip > 0.3 => Phase::Hold,
            Phase::Hold if self.in_phase < LONGEST_HOLD => Phase::Hold,
            Phase::Hold if is_diving => Phase::Release,
            Phase::Hold => rising,
            Phase::Release if is_recovering || slip < 0.3 => Phase::Recover,
            Phase::Recover if slip > 1.0 && !is_recovering => Phase::Release,
            Phase::Recover if slip < 0.5 || !is_recovering => Phase::Reapply,
            Phase::Reapply if self.torque >= (RETURN * self.grip).min(now.demand(end)) => Phase::Creep,
            Phase::Creep if self.torque >= now.demand(end) => Phase::Follow,
            phase => phase,
        }
    }

    fn enter(&mut self, phase: Phase, now: &Now) {
        let before = std::mem::replace(&mut self.phase, phase);
        self.in_phase = if phase == before { self.in_phase + now.dt } else { 0.0 };
        if phase == Phase::Follow {
            self.in_cycle = 0.0;
        } else if phase == Phase::Release && !matches!(before, Phase::Release | Phase::Recover) {
            if self.in_cycle > 0.0 {
                let late = (self.in_cycle * now.settings.abs_cycle_rate).clamp(0.6, 1.6);
                self.haste = ((1.0 + self.haste) * late).clamp(HASTE[0], HASTE[1]) - 1.0;
            }
            (self.in_cycle, self.grip) = (now.dt, MEMORY * roughness(now) * self.grip);
        } else if self.in_cycle > 0.0 {
            self.in_cycle += now.dt;
        }
    }

    pub fn is_cycling(&self) -> bool {
        self.in_cycle > 0.0
    }

    pub fn numbers(&self) -> [f64; 6] {
        [f64::from(self.phase as u8), self.torque, self.grip, self.in_phase, self.in_cycle, self.haste]
    }
}

/// 0 to 1.
fn roughness(now: &Now) -> f64 {
    ((now.shake - ROUGH[0]) / (ROUGH[1] - ROUGH[0])).clamp(0.0, 1.0)
}
