//! The safety rules, through which every output passes. Time is an argument here.

use crate::force::Force;
use crate::{RigSpec, SafetySpec, UdpSpec};
use glam::FloatExt;
use skidpad_devices::{Feel, ForceStatus, Rest};
use skidpad_motion::{Cueing, Sample};

/// Of the physics, and of the motion filters, s.
pub(crate) const TICK: f64 = 0.001;
/// Forces are gone within this long, s. With the usual timeout that makes 85 ms.
const RAMP_OUT: f64 = 0.025;
/// The least time in which an output by UDP goes from nothing to its limit, s.
const RISE_TIME: f64 = 0.02;
/// A handlebar returns at this share of its fastest.
const GENTLY: f64 = 0.2;
/// Outputs rest this long after the vehicle has been put somewhere else, s.
const AFTER_JUMP: f64 = 0.2;
/// Time that a late thread has lost is not made up, since that would be a jerk, s.
const LONGEST_STEP: f64 = 0.004;

/// What the physics has to say, once in each tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub feel: Feel,
    /// Of the device that steers, rad, left positive. It is known in a pause too.
    pub wheel: Option<f64>,
    /// For a motion platform.
    pub sample: Option<Sample>,
    /// For the telemetry.
    pub reading: Option<crate::telemetry::Reading>,
    /// A control is unplugged or silent.
    pub lacks_input: bool,
}

/// Since each was last heard, s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silences {
    pub physics: f64,
    pub page: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mixed {
    /// None while the outputs are live.
    pub rest: Option<Rest>,
    /// How far they have ramped in, 0 to 1.
    pub level: f64,
    /// For the wheel's motor, -1 to 1 in SDL's sense.
    pub force: f64,
    /// Steering torque, steering angle, two pedal forces and three warnings, as in `Feel`.
    pub feel: [f64; 7],
}

/// How far outputs may move in one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub is_live: bool,
    level: f64,
    /// s: all that has passed, and as much of that as counts on the way up.
    pub elapsed: f64,
    pub step: f64,
}

impl Pace {
    fn target(self, wanted: f64, limit: f64) -> f64 {
        if self.is_live && wanted.is_finite() { self.level * wanted.clamp(-limit, limit) } else { 0.0 }
    }

    /// The next value of a force that stays within `limit`, and needs `rise_time` to get there.
    pub fn follow(self, value: f64, wanted: f64, limit: f64, rise_time: f64) -> f64 {
        let share = if self.is_live { self.step / rise_time } else { self.elapsed / RAMP_OUT };
        value.move_towards(self.target(wanted, limit), limit * share)
    }
}

#[derive(Clone, Debug)]
pub struct Mixer {
    safety: SafetySpec,
    udp: UdpSpec,
    pub(crate) force: Option<Force>,
    pub cueing: Option<Cueing>,
    /// What the platform has yet to be stepped by, s.
    owed: f64,
    pub is_stopped: bool,
    /// The last count of jumps, and how much longer the last one counts, s.
    jump: (Option<u32>, f64),
    mixed: Mixed,
}

impl Mixer {
    pub fn new(spec: &RigSpec) -> Self {
        let (safety, udp, force) =
            (spec.safety.clone(), spec.udp.clone(), spec.force_feedback.as_ref().map(Force::new));
        let cueing = spec.motion.as_ref().map(Cueing::new);
        Self {
            is_stopped: !safety.armed,
            safety,
            udp,
            force,
            cueing,
            owed: 0.0,
            jump: (None, 0.0),
            mixed: Mixed::default(),
        }
    }

    pub fn force(&self) -> Option<&ForceStatus> {
        self.force.as_ref().map(|force| &force.status)
    }

    pub fn check_direction(&mut self) {
        self.force.iter_mut().for_each(Force::begin_check);
    }

    /// `tick` is the newest, and `elapsed` the seconds since the last call.
    pub fn step(&mut self, tick: &Tick, silences: Silences, elapsed: f64) -> Mixed {
        let (feel, timeout, step) = (&tick.feel, self.safety.timeout, elapsed.min(LONGEST_STEP));
        let has_jumped = self.jump.0.replace(feel.jumps).is_some_and(|before| before != feel.jumps);
        self.jump.1 = if has_jumped { AFTER_JUMP } else { self.jump.1 - elapsed };
        let reasons = [
            (self.is_stopped, Rest::Stopped),
            // If this thread has itself been frozen, the wheel has let go, and must not be seized again.
            (silences.physics.max(elapsed) > timeout, Rest::Physics),
            (silences.page > self.safety.page_timeout.unwrap_or(timeout), Rest::Page),
            (tick.lacks_input, Rest::Input),
        ];
        let rest = reasons.into_iter().find_map(|(is_so, rest)| is_so.then_some(rest));
        let rest = rest.or(feel.rest).or((self.jump.1 > 0.0).then_some(Rest::Rewind));

        let before = self.mixed;
        let level = match rest {
            None => before.level.move_towards(1.0, step / self.safety.ramp_in),
            Some(_) => before.level.move_towards(0.0, elapsed / RAMP_OUT),
        };
        let pace = Pace { is_live: rest.is_none(), level, elapsed, step };
        let may_check = matches!(rest, None | Some(Rest::Paused));
        let force = self.force.as_mut().map_or(0.0, |force| force.step(feel.device, tick.wheel, may_check, pace));

        let UdpSpec { max_torque, max_pedal_force, max_angle, max_angle_rate, .. } = self.udp;
        let ([accelerator, brake], [throttle, handle, glove]) = (feel.pedal_forces, feel.haptics);
        let wanted = [feel.torque, feel.angle, accelerator, brake, throttle, handle, glove];
        let limits = [max_torque, max_angle, max_pedal_force, max_pedal_force, 1.0, 1.0, 1.0];
        let mut values = std::array::from_fn(|it| pace.follow(before.feel[it], wanted[it], limits[it], RISE_TIME));
        // An angle is a place, which must not snap back.
        let rate = max_angle_rate * if level == 1.0 { 1.0 } else { GENTLY };
        values[1] = before.feel[1].move_towards(pace.target(feel.angle, max_angle), rate * step);
        if let Some(cueing) = &mut self.cueing {
            self.owed += step;
            while self.owed > TICK / 2.0 {
                cueing.step(tick.sample.as_ref().filter(|_| rest.is_none()), TICK);
                self.owed -= TICK;
            }
        }
        self.mixed = Mixed { rest, level, force, feel: values };
        self.mixed
    }

    /// Whether nothing pushes, and all that moves has come back.
    pub fn is_home(&self) -> bool {
        self.mixed.feel == [0.0; 7] && self.mixed.force == 0.0 && self.cueing.as_ref().is_none_or(Cueing::is_at_rest)
    }
}
