//! How the driveline starts: idling, or in the gear for its speed with the shafts already wound.

use super::state::Power;
use super::{Source, pedals};
use crate::{Controls, Model, State};

/// What the gear at the start is chosen for, until the first step shows the driver's own.
const CRUISING_THROTTLE: f64 = 0.25;

impl State {
    /// Before each step in which the vehicle settles, out of gear.
    pub(crate) fn idle_driveline(&mut self, model: &Model) {
        if let Some(engine) = model.driveline.engine() {
            self.bodies.set_rate(engine.crank, if engine.begins_running { engine.idle_speed } else { 0.0 });
        }
        if let Some((coordinate, _)) = model.driveline.half_shafts() {
            self.bodies.coordinates[coordinate] = self.bodies.sum(&model.driveline.output);
            self.bodies.set_rate(coordinate, self.bodies.sum_rate(&model.driveline.output));
        }
    }

    /// Once it has settled and its wheels turn at their speed, which may be zero.
    pub(crate) fn engage_driveline(&mut self, model: &Model) {
        self.idle_driveline(model);
        let speed = self.bodies.sum_rate(&model.driveline.output);
        let power = &mut self.driveline.power;
        power.gear = i8::from(model.has_engine());
        match &model.driveline.source {
            Source::None | Source::Motor(_) => {}
            Source::Belt(engine, cvt) => {
                power.ratio = cvt.wanted_ratio(speed, 0.0);
                let idle = self.bodies.rate(engine.crank);
                self.bodies.set_rate(engine.crank, idle.max(power.ratio * speed));
            }
            Source::Gears(_, gearbox) => {
                let (throttle, direction) = (CRUISING_THROTTLE, if speed < 0.0 { -1 } else { 1 });
                power.gear = if speed < 0.0 { -1 } else { gearbox.programmed(gearbox.count(), speed, throttle) };
                power.is_fresh = speed != 0.0;
                let controls =
                    std::mem::replace(&mut self.controls, Controls { gear: direction, ..Controls::default() });
                self.take_up_drive(model);
                self.controls = controls;
            }
        }
    }

    /// Puts a gearbox, its engine and its shafts as they would be had the present controls been held for a while.
    pub(super) fn take_up_drive(&mut self, model: &Model) {
        let Source::Gears(engine, gearbox) = &model.driveline.source else { return };
        self.idle_driveline(model);
        let (controls, speed) = (self.controls, self.bodies.sum_rate(&model.driveline.output));
        let power = &mut self.driveline.power;
        (power.eagerness, power.recent_speed) = (controls.throttle, speed);
        let gear = gearbox.wanted(engine, power, &controls, speed);
        let (ratio, is_in) = (gearbox.ratio(gear), gear != 0 && controls.clutch < 0.5);
        let input = ratio * speed;
        let by_pedal = gearbox.is_by_pedal(&controls) && input > 0.0;
        let is_locked = is_in && (input > gearbox.lock_speeds[0] || by_pedal);
        let (lock, filled) = (f64::from(is_locked), f64::from(is_in && input > 0.0));
        *power = Power { gear, ratio, since_shift: gearbox.shift_time, is_locked, lock, filled, ..*power };
        let clutch = model.driveline.clutch_slot();
        self.driveline.torques[clutch] = 0.0;
        if !is_locked {
            if is_in && gearbox.converter.is_some() {
                self.bodies.set_rate(engine.crank, self.bodies.rate(engine.crank).max(input));
            }
            return;
        }
        self.bodies.set_rate(engine.crank, input);
        // The engine's own inertia takes its part of the torque that is to spare.
        let geared = pedals::through_gears(gearbox, engine.torque(input, controls.throttle)) * ratio;
        let own = engine.inertia * ratio * ratio;
        let torque = geared - (geared - pedals::road_load(model, self)) * own / (own + model.driveline.inertia);
        self.driveline.torques[clutch] = -torque / ratio;
        if let Some((coordinate, shafts)) = &gearbox.half_shafts {
            self.bodies.coordinates[*coordinate] += shafts.twist_at(torque);
        }
    }
}
