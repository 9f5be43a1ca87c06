//! Home-built controls, which come in by UDP.

use crate::UdpSpec;
use crate::stalks::{Stalks, position};
use crate::udp::{self, Kind};
use skidpad_devices::Levers;

/// The newest message, for as long as it counts. Times are in seconds on any one clock.
#[derive(Clone, Debug)]
pub struct Homemade {
    spec: UdpSpec,
    timeout: f64,
    /// When it came, its sequence number, and what it said.
    last: Option<(f64, u32, Levers)>,
    is_stopping: bool,
    stalks: Stalks,
    /// What was wrong with the last message, until a good one comes.
    pub fault: Option<&'static str>,
}

impl Homemade {
    pub fn new(spec: &UdpSpec, timeout: f64) -> Self {
        Self { spec: spec.clone(), timeout, last: None, is_stopping: false, stalks: Stalks::default(), fault: None }
    }

    pub fn receive(&mut self, bytes: &[u8], now: f64) {
        let message = udp::unpack(Kind::Controls, bytes, &self.spec.token);
        self.fault = message.as_ref().err().copied();
        let Ok((sequence, values)) = message else { return };
        let [torque, angle, throttle, front, rear, clutch, gear, pegs, lean, lean_forward, handbrake, starter, stop] =
            std::array::from_fn(|index| values.get(index).copied().filter(|value| value.is_finite()));
        // Even a late message stops the rig.
        self.is_stopping |= stop.is_some_and(|stop| stop != 0.0);
        // After a silence any number will do, since the sender may have started again.
        if self.fresh(now).is_some_and(|(_, last, _)| (sequence.wrapping_sub(last) as i32) < 0) {
            return;
        }
        self.stalks.read(&values, self.fresh(now).is_none());
        let share = |value: Option<f32>, full: f64| value.unwrap_or(0.0) / full as f32;
        let levers = Levers {
            angle,
            reach: None,
            torque,
            throttle: share(throttle, 1.0),
            brake_front: share(front, self.spec.full_front_pressure),
            brake_rear: share(rear, self.spec.full_rear_pressure),
            handbrake: share(handbrake, 1.0),
            clutch: share(clutch, 1.0),
            lean: share(lean, self.spec.full_lean) + share(pegs, self.spec.full_peg_load),
            lean_forward: share(lean_forward, 1.0),
            gear: gear.map(|gear| gear.round() as i8),
            starter: starter.is_some_and(|starter| starter != 0.0),
            turn_signal: position(&values, 14),
            lights: position(&values, 15).map(|position| position.max(0).unsigned_abs()),
        };
        self.last = Some((now, sequence, levers.cleaned()));
    }

    fn fresh(&self, now: f64) -> Option<(f64, u32, Levers)> {
        self.last.filter(|&(came, ..)| now - came <= self.timeout)
    }

    /// None while they are silent.
    pub fn levers(&self, now: f64) -> Option<Levers> {
        self.fresh(now).map(|(.., levers)| levers)
    }

    /// The buttons that have been pressed since the last call, by their names in a mapping.
    pub fn take_pressed(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.stalks.pressed)
    }

    /// Whether a message has asked for the emergency stop since the last call.
    pub fn take_stop(&mut self) -> bool {
        std::mem::take(&mut self.is_stopping)
    }
}
