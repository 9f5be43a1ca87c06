//! A person's keys and real controls, together.

use super::Ride;
use crate::pilot::{Source, as_input};
use crate::{Input, Levers, LightSwitch};

/// Slower than this, m/s, a paddle may choose the direction.
const STANDING: f64 = 0.5;

impl Ride {
    pub(super) fn take_controls(&mut self, keys: Input, levers: Option<Levers>) {
        let has_moved = levers != self.wishes.levers;
        (self.wishes.keys, self.wishes.levers) = (keys, levers);
        self.wishes.input = levers.map_or(keys, |levers| as_input(&levers, keys, &self.run.stage.model));
        self.wishes.is_reversing &= levers.is_some() && keys.forward == 0.0;
        self.is_manual |= has_moved && levers.is_some_and(|levers| levers.gear.is_some());
        let switch = levers.and_then(|levers| LightSwitch::ALL.get(usize::from(levers.lights?)).copied());
        self.wishes.lights = switch.or(self.wishes.lights);
        // Force feedback closes a loop through the hands, which cannot wait for the pilot's next look.
        let is_riding = !(self.is_paused || self.is_asking || self.rewinder.is_active());
        if has_moved && is_riding && matches!(self.run.state.pilot.source, Source::Person) {
            self.run.state.pilot.grasp(&self.wishes);
            self.run.work_controls();
        }
    }

    /// Whether a paddle goes into reverse or out of it. A brake pedal cannot, as the brake key does.
    pub(super) fn shifts_direction(&self, is_up: bool) -> bool {
        let lowest = if self.shifts_by_hand() { 0 } else { i8::MAX };
        self.wishes.levers.is_some()
            && self.run.stage.model.rover().is_none()
            && match self.wishes.is_reversing {
                true => true,
                false => {
                    !is_up && self.run.state.motion.speed.abs() < STANDING && self.run.state.controls.gear <= lowest
                }
            }
    }
}
