//! Keys and a pad as the remote control of a rover, and the switches that go with it.

use crate::{Input, approach};
use skidpad_vehicle::{Controls, Model, Motion, Rover, Vehicle};

/// The steps of the speed limit below the top speed, m/s.
const PACES: [f64; 4] = [0.05, 0.2, 0.5, 1.2];
/// Steering asks for no more sideways acceleration than this, in multiples of gravity.
const CORNERING: f64 = 0.4;
/// In full locks per second.
const STEER_RATE: f64 = 4.0;
/// A key swings the mast this fast, rad/s.
const MAST_RATE: f64 = 0.9;

/// What the person has set. Each is none until they have touched it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Remote {
    /// The speed that full throttle asks for, m/s.
    pub pace: Option<f64>,
    pub tank_steering: Option<bool>,
    pub leveling: Option<bool>,
    /// Pan and tilt, rad.
    pub mast: Option<[f64; 2]>,
}

impl Remote {
    pub fn pace(&self, rover: &Rover) -> f64 {
        self.pace.map_or(rover.top_speed, |pace| pace.min(rover.top_speed))
    }

    /// One step of the speed limit up or down.
    pub fn shift(&mut self, is_up: bool, rover: &Rover) {
        let (now, mut steps) = (self.pace(rover), PACES.into_iter().filter(|&step| step < 0.9 * rover.top_speed));
        self.pace = if is_up { steps.find(|&step| step > now) } else { steps.rfind(|&step| step < now).or(self.pace) };
    }

    /// Turns the mast further left and further up, rad.
    pub fn turn_mast(&mut self, by: [f64; 2], model: &Model) {
        if let Some(ranges) = model.mast().filter(|_| by.iter().all(|it| it.is_finite())) {
            let now = self.mast.unwrap_or_default();
            self.mast = Some([0, 1].map(|axis| (now[axis] + by[axis]).clamp(ranges[axis][0], ranges[axis][1])));
        }
    }

    #[inline]
    pub fn apply(&self, controls: &mut Controls) {
        controls.tank_steering = self.tank_steering.unwrap_or(controls.tank_steering);
        controls.leveling = self.leveling.unwrap_or(controls.leveling);
        if let Some([pan, tilt]) = self.mast {
            (controls.mast_pan, controls.mast_tilt) = (pan, tilt);
        }
    }

    /// The controls that a cleaned input asks of a rover. The controls that lean a rider move the mast.
    pub fn work(&mut self, input: &Input, vehicle: &Vehicle, motion: &Motion, gravity: f64, seconds: f64) -> Controls {
        let (model, now) = (vehicle.model(), vehicle.controls());
        let Some(rover) = model.rover() else { return Controls::default() };
        if input.lean != 0.0 || input.lean_forward != 0.0 {
            self.turn_mast([input.lean, input.lean_forward].map(|it| it * MAST_RATE * seconds), model);
        }
        // The first half of a trigger is for creeping.
        let (go, pace) = (input.forward * input.forward - input.back * input.back, self.pace(rover));
        let is_opposed = go * motion.speed < 0.0 && go * vehicle.monitor().target_speed < -0.1 * go.abs();
        let brake = input.brake_front.max(input.brake_rear).max(input.handbrake).max(f64::from(is_opposed) * go.abs());

        let (speed, bearable) = (motion.speed.abs().max(1e-3), CORNERING * gravity.max(0.1));
        let spin = pace.max(0.15) * 2.0 / model.wheelbase.max(0.3);
        let reach = if rover.can_spin && (now.tank_steering || !rover.has_steered_wheels) {
            2.0 * spin.min(bearable / speed) / rover.tank_rate
        } else if rover.can_spin && go == 0.0 && vehicle.monitor().target_speed.abs() < 0.02 {
            spin / rover.spot_rate
        } else {
            libm::atan(model.wheelbase.max(0.3) * bearable / (speed * speed)) / model.max_steer_angle.max(0.01)
        };
        Controls {
            throttle: go.abs() * pace / rover.top_speed,
            gear: if go < 0.0 { -1 } else { 1 },
            brake_front: brake,
            brake_rear: brake,
            steer: approach(now.steer, input.steer * reach.min(1.0), STEER_RATE * seconds),
            ..Controls::default()
        }
    }
}
