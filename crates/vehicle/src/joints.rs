//! What acts along the joints: springs, dampers, travel stops, and the limbs that steer and lean.

use crate::description::{Input, Limit};
use crate::step::Step;
use skidpad_multibody::{Row, Term};

/// s. A coordinate that is past its stop returns at this pace.
const RECOVERY_TIME: f64 = 0.02;
/// s. A squashed cushion damps by this times its stiffness.
const CUSHION_LAG: f64 = 0.004;

pub fn alone(coordinate: usize) -> [Term; 1] {
    [Term { coordinate, ratio: 1.0 }]
}

impl Limit {
    /// How far a coordinate that is `at` this value is into a cushion, as a share of that; negative at the lower end.
    #[inline]
    pub(crate) fn squashed(&self, at: f64) -> f64 {
        ((at - self.range[1] + self.cushion).max(0.0) + (at - self.range[0] - self.cushion).min(0.0)) / self.cushion
    }
}

impl Step<'_> {
    pub(crate) fn apply_springs(&mut self) {
        let state = &self.new.bodies;
        for spring in &self.model.springs {
            let (at, rate) = (state.sum(&spring.terms), state.sum_rate(&spring.terms));
            let (mut stiffness, mut damping) =
                (spring.stiffness, if rate < 0.0 { spring.rebound_damping } else { spring.damping });
            let mut effort = spring.preload + stiffness * at + damping * rate;
            for (table, by, gain) in [(&spring.curve, at, &mut stiffness), (&spring.damper, rate, &mut damping)] {
                if let Some((force, slope)) = table.as_ref().map(|table| table.with_slope(by)) {
                    effort += force;
                    *gain += slope.max(0.0);
                }
            }
            self.solver.drive_stiffly(&spring.terms, -effort, stiffness, damping);
        }
        for (coordinate, limit) in self.model.limits.iter().filter(|(_, limit)| limit.cushion > 0.0) {
            // Rubber stiffens as it is squashed: the force goes with the square.
            let squashed = limit.squashed(state.coordinates[*coordinate]);
            if squashed != 0.0 {
                let stiffness = 2.0 * limit.cushion_force * squashed.abs() / limit.cushion;
                let effort =
                    limit.cushion_force * squashed * squashed.abs() + CUSHION_LAG * stiffness * state.rate(*coordinate);
                self.solver.drive_stiffly(&alone(*coordinate), -effort, stiffness, CUSHION_LAG * stiffness);
            }
        }
    }

    pub(crate) fn add_limit_rows(&mut self) {
        let state = &self.new.bodies;
        for (coordinate, limit) in &self.model.limits {
            let (at, [least, most]) = (state.coordinates[*coordinate], limit.range);
            let (gap, ratio) = if at - least < most - at { (at - least, 1.0) } else { (most - at, -1.0) };
            // A blow on the hull or a rim can use up all the travel within one step.
            let is_near = gap < 0.02 * (most - least) - 2.0 * ratio * state.rate(*coordinate) * self.dt;
            if is_near || !self.hard.is_empty() {
                let target = -gap / if gap > 0.0 { self.dt } else { RECOVERY_TIME };
                let row = Row { target, bounds: (0.0, f64::INFINITY), ..Row::default() };
                self.solver.add_row(self.tree, state, [Term { coordinate: *coordinate, ratio }], row);
            }
        }
    }

    pub(crate) fn apply_servos(&mut self) {
        let (state, controls) = (&self.new.bodies, &self.new.controls);
        let is_imposed = controls.steer_angle.or(controls.steering_wheel_angle).is_some();
        for ((coordinate, servo), aim) in self.model.servos.iter().zip(&mut self.new.aims) {
            let at = state.coordinates[*coordinate];
            let input = match (servo.input, controls.steer_torque) {
                (Input::Steer, torque) if is_imposed || torque.is_some() => {
                    *aim = at;
                    self.new.steer_torque = torque.filter(|_| !is_imposed).unwrap_or(0.0);
                    self.solver.drive(*coordinate, self.new.steer_torque * servo.ratio);
                    continue;
                }
                (Input::Steer, _) => controls.steer,
                (Input::None, _) => 0.0,
                (Input::Lean, _) => controls.lean,
                (Input::LeanForward, _) => controls.lean_forward,
            };
            *aim += (input * servo.reach - *aim).clamp(-servo.rate * self.dt, servo.rate * self.dt);
            let pull = (servo.stiffness * (*aim - at)).clamp(-servo.strength, servo.strength);
            let effort = pull - servo.damping * state.rate(*coordinate);
            self.solver.drive_stiffly(&alone(*coordinate), effort, servo.stiffness, servo.damping);
            if servo.input == Input::Steer {
                self.new.steer_torque = effort / servo.ratio;
            }
        }
    }
}
