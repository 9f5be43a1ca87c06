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
/// s. The least time in a gear, before an upshift and before a downshift.
const DWELL: [f64; 2] = [1.0, 0.4];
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
        let highest = self.program.up[self.program.up.len() - 1];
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

    /// Begins a shift when one is due, and moves on the one under way.
    pub(super) fn shift(&self, engine: &Engine, power: &mut Power, controls: &Controls, speed: f64, dt: f64) {
        let [press, lift] = EAGERNESS_RATES;
        power.eagerness += (controls.throttle - power.eagerness).clamp(-lift * dt, press * dt);
        power.since_shift += dt;
        let wanted = self.wanted(engine, power, controls, speed);
        let is_declutched = self.converter.is_none() && controls.clutch > 0.3;
        if wanted != power.gear && (wanted <= 0 || power.gear <= 0) {
            (power.is_locked, power.lock, power.filled) = (false, 0.0, 0.0);
            (power.gear, power.since_shift) = (wanted, self.shift_time);
        } else if wanted != power.gear && is_declutched && controls.manual {
            (power.gear, power.since_shift) = (wanted, self.shift_time);
        } else if wanted != power.gear {
            let is_at_limiter = power.ratio * speed > engine.top_speed;
            let dwell = if controls.manual || is_at_limiter { 0.0 } else { DWELL[usize::from(wanted < power.gear)] };
            // Wheels that lock or spin say nothing of the speed, and a driver who brakes wants no higher gear.
            let is_braking = controls.brake_front.max(controls.brake_rear) > 0.0 && !is_at_limiter;
            let is_held = !controls.manual && wanted > power.gear && is_braking && !power.is_coasting;
            if power.since_shift >= self.shift_time + dwell && !is_held {
                (power.gear, power.since_shift, power.from_ratio) = (wanted, 0.0, power.ratio);
            }
        }
    }
}
