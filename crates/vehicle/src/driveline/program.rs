//! Which gear to be in: the lever's, or the shift program's.

use super::compile::check;
use super::engine::Engine;
use super::gearbox::Gearbox;
use super::spec::Program;
use super::state::Power;
use super::table::{Between, is_rising, mix};
use crate::Controls;
use skidpad_spec::{Document, Result};

/// A shift must land this factor clear of the speed that would undo it.
const HYSTERESIS: f64 = 1.12;
/// s. The least time in a gear before an upshift, before a downshift, and before an upshift that undoes a downshift.
const DWELL: [f64; 3] = [1.0, 0.4, 3.0];
/// s. After a shift that broke the drive, more throttle only makes up for that, and asks for no other gear.
const CATCHING_UP: f64 = 1.5;
/// Where the output gains less than the first (rad/s) on what it had the second (s) ago, the speed counts as steady.
const STEADY: [f64; 2] = [0.3, 0.5];
/// 1/s. The program follows a pressed pedal quickly and a lifted one slowly, so that a short lift brings no upshift.
const EAGERNESS_RATES: [f64; 2] = [5.0, 0.5];
/// A gear does not go in that would turn the engine faster than this share of its top speed.
const OVERSPEED: f64 = 1.05;

impl Program {
    /// Early shifts on a light throttle, and at the end of the pedal's travel the kick-down.
    pub(super) fn usual(engine: &Engine) -> Self {
        let (idle, top) = (engine.idle_speed, engine.top_speed);
        let speeds = |shares: [f64; 5]| shares.iter().map(|&share| mix([idle, top], share)).collect();
        Self {
            throttles: vec![0.0, 0.25, 0.6, 0.9, 1.0],
            up: speeds([0.17, 0.23, 0.48, 0.8, 0.96]),
            down: speeds([0.06, 0.08, 0.15, 0.33, 0.55]),
        }
    }

    fn highest(&self) -> f64 {
        self.up[self.up.len() - 1]
    }

    pub(super) fn check(&self, engine: &Engine, doc: &Document) -> Result<()> {
        let Self { throttles, up, down } = self;
        let one_each = "give one for each of `throttles`";
        let is_reached = up.iter().all(|&up| up <= engine.top_speed);
        let rules = [
            (is_rising(throttles) && throttles.last() <= Some(&1.0), "throttles", "give two or more, rising up to 1"),
            (up.len() == throttles.len(), "up", one_each),
            (down.len() == throttles.len(), "down", one_each),
            (is_reached, "up", "the engine never turns this fast; bare speeds are rad/s"),
            (down.iter().zip(up).all(|(down, up)| down < up), "down", "each must be below its speed in `up`"),
        ];
        check(doc, "gearbox.program", &rules)
    }
}

impl Gearbox {
    /// The forward gear that the program wants in place of `gear`, with the output at `speed` (rad/s).
    pub(super) fn programmed(&self, mut gear: i8, speed: f64, throttle: f64) -> i8 {
        let at = Between::find(&self.program.throttles, throttle);
        let (up, down) = (at.of(&self.program.up), at.of(&self.program.down));
        let input = |gear: i8| self.ratio(gear) * speed;
        // With a wide step the next gear lands near `down`, but the top of the program must still be a shift.
        let highest = self.program.highest();
        while gear < self.count() && input(gear) > up && (input(gear + 1) > down * HYSTERESIS || input(gear) > highest)
        {
            gear += 1;
        }
        while gear > 1 && input(gear) < down && input(gear - 1) < up / HYSTERESIS {
            gear -= 1;
        }
        gear
    }

    /// The gear that the controls ask for, as far as the speed allows it.
    pub(super) fn wanted(&self, engine: &Engine, power: &Power, controls: &Controls, speed: f64) -> i8 {
        let direction = power.selected(controls.gear.signum(), speed);
        if direction <= 0 {
            direction
        } else if controls.manual {
            let is_safe = |&gear: &i8| gear == power.gear || self.ratio(gear) * speed < OVERSPEED * engine.top_speed;
            (controls.gear..self.count()).find(is_safe).unwrap_or(self.count())
        } else {
            self.programmed(if power.gear > 0 { power.gear } else { self.count() }, speed, power.eagerness)
        }
    }

    /// Whether the program would stay in `gear` on the throttle that pulls as hard there. If not, it would hunt on a
    /// hill.
    fn would_last(&self, engine: &Engine, power: &Power, gear: i8, speed: f64) -> bool {
        let torque = HYSTERESIS * power.engine_torque * power.ratio / self.ratio(gear);
        self.programmed(gear, speed, engine.throttle_for(self.ratio(gear) * speed, torque)) >= gear
    }

    /// Begins a shift when one is due, and moves on the one under way.
    pub(super) fn shift(&self, engine: &Engine, power: &mut Power, controls: &Controls, speed: f64, dt: f64) {
        let [press, lift] = EAGERNESS_RATES;
        let is_catching_up = self.converter.is_none() && power.since_shift < self.shift_time + CATCHING_UP;
        // A kick-down goes on to the lowest gear, though its first shift came while the pedal was still on its way.
        let is_kicked_down = controls.throttle >= 1.0 && power.from_ratio < power.ratio;
        let press = if is_catching_up && power.from_ratio != 0.0 && !is_kicked_down { 0.0 } else { press };
        power.eagerness += (controls.throttle - power.eagerness).clamp(-lift * dt, press * dt);
        power.since_shift += dt;
        power.recent_speed += (speed - power.recent_speed) * dt / STEADY[1];
        let wanted = self.wanted(engine, power, controls, speed);
        let is_declutched = self.converter.is_none() && controls.clutch > 0.3;
        if wanted != power.gear && (wanted <= 0 || power.gear <= 0) {
            (power.is_locked, power.lock, power.filled, power.from_ratio) = (false, 0.0, 0.0, 0.0);
            (power.gear, power.since_shift) = (wanted, self.shift_time);
        } else if wanted != power.gear && is_declutched && controls.manual {
            (power.gear, power.since_shift) = (wanted, self.shift_time);
        } else if wanted != power.gear {
            let is_urgent = controls.manual || power.ratio * speed > self.program.highest();
            let dwell = match (wanted > power.gear, (1e-9..power.ratio).contains(&power.from_ratio)) {
                _ if is_urgent => 0.0,
                (true, false) => DWELL[0],
                (false, _) => DWELL[1],
                (true, true) => DWELL[2],
            };
            // A driver who brakes wants no higher gear, unless that is to undo what slipping wheels made the program
            // do.
            let is_braking = controls.brake_front.max(controls.brake_rear) > 0.0 && !power.is_coasting;
            let is_steady = speed - power.recent_speed < STEADY[0];
            let is_held = !is_urgent
                && wanted > power.gear
                && (is_braking || is_steady && !self.would_last(engine, power, wanted, speed));
            if power.since_shift >= self.shift_time + dwell && !is_held {
                (power.gear, power.since_shift, power.from_ratio) = (wanted, 0.0, power.ratio);
            }
        }
    }
}
