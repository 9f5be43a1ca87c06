//! Between the hands and the road wheels: imposed angles, and the models of the torque that is felt.

use crate::Vehicle;
use crate::joints::alone;
use crate::lookup::Lookup;
use crate::step::Step;
use skidpad_multibody::{Row, Term};

/// rad/s. An imposed steering angle is reached no faster, which keeps a jump in it from being an explosion.
const FASTEST_STEERING: f64 = 20.0;
/// s. The torsion bar, and the assist that reads it, damp by this times their stiffness.
const BAR_LAG: f64 = 0.004;
/// rad at the steering wheel. Friction builds over this turn, as seals and bearings first bend and then slide.
const PRESLIDING: f64 = 0.005;
/// s. Smooths the kinks of an imposed road-wheel angle out of the torque that the hands would need for it.
const SMOOTHING: f64 = 0.015;

/// Both coordinates count in the road wheels' mean angle. Without a torsion bar they are the same one.
#[derive(Debug)]
pub struct Steering {
    pub rack: usize,
    pub column: usize,
    pub feel: Feel,
}

#[derive(Debug, Default)]
pub enum Feel {
    /// The hands feel whatever the joints carry.
    #[default]
    Direct,
    /// The first two wheels' aligning moments, and their side forces on this mechanical trail, m.
    Simple {
        trail: f64,
    },
    Powered(Box<Powered>),
}

/// All angles and torques are as at the steering wheel.
#[derive(Debug)]
pub struct Powered {
    /// N·m/rad.
    pub torsion_bar: f64,
    /// N·m.
    pub rack_friction: f64,
    pub column_friction: f64,
    /// The assist's torque by the bar's, both from zero up, N·m.
    pub assist: Lookup,
    /// The share of that which is given, by speed in m/s.
    pub share: Lookup,
    /// What the motor adds to calm a wheel that is let go, N·m·s/rad, by the same speed.
    pub damping: Lookup,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SteeringState {
    /// The share of the rack's and the column's friction that has built up, -1 to 1.
    pub rubbing: [f64; 2],
    /// What holds the rack at an imposed angle, N·m at the steering wheel.
    pub load: f64,
}

impl Powered {
    /// The bar's torque that, with its assist, comes to `total`.
    fn bar_for(&self, total: f64, share: f64) -> f64 {
        let Lookup { xs, ys } = &self.assist;
        let sum = |index: usize| xs[index] + share * ys[index];
        let upper = (1..xs.len() - 1).find(|&index| sum(index) >= total.abs()).unwrap_or(xs.len() - 1);
        let along = (total.abs() - sum(upper - 1)) / (sum(upper) - sum(upper - 1));
        (xs[upper - 1] + along * (xs[upper] - xs[upper - 1])).copysign(total)
    }
}

impl Vehicle {
    /// As [`Self::steer_torque`]. But a step gives an imposed steering wheel its speed, and only the next one finds the
    /// torsion bar twisted by that. This is the torque that it will find, so force feedback comes a step sooner.
    pub fn coming_steer_torque(&self) -> f64 {
        let (state, ratio) = (self.state(), self.model.steering_ratio);
        let is_imposed = state.controls.steering_wheel_angle.is_some() && state.controls.steer_angle.is_none();
        match self.model.steering.as_ref().filter(|_| is_imposed) {
            Some(Steering { rack, column, feel: Feel::Powered(powered) }) => {
                let twist = [Term { coordinate: *column, ratio }, Term { coordinate: *rack, ratio: -ratio }];
                let turn = ratio * state.bodies.rate(*column) * self.dt;
                let rubbing = (state.steering.rubbing[1] + turn / PRESLIDING).clamp(-1.0, 1.0);
                let ahead = state.bodies.sum(&twist) + (self.dt + BAR_LAG) * state.bodies.sum_rate(&twist);
                powered.torsion_bar * ahead + powered.column_friction * rubbing
            }
            _ => self.steer_torque(),
        }
    }
}

impl Step<'_> {
    /// After the servos, and before the mass matrix is factored.
    #[inline]
    pub(crate) fn apply_steering(&mut self) {
        let Some(Steering { rack, column, feel: Feel::Powered(powered) }) = &self.model.steering else { return };
        let (ratio, speed) = (self.model.steering_ratio, self.road_speed());
        let (share, damping) = (powered.share.held(speed), powered.damping.held(speed));
        let (state, rubbing) = (&self.new.bodies, &mut self.new.steering.rubbing);
        let mut rub = |index: usize, coordinate: usize, friction: f64| {
            rubbing[index] = (rubbing[index] + ratio * state.rate(coordinate) * self.dt / PRESLIDING).clamp(-1.0, 1.0);
            self.solver.drive(coordinate, -ratio * friction * rubbing[index]);
            friction * rubbing[index]
        };
        rub(0, *rack, powered.rack_friction);
        let on_column = rub(1, *column, powered.column_friction);
        let on_rack = [Term { coordinate: *rack, ratio }];
        self.solver.drive_stiffly(&on_rack, -damping * state.sum_rate(&on_rack), 0.0, damping);
        if self.new.controls.steer_angle.is_some() {
            return;
        }
        let twist = [Term { coordinate: *column, ratio }, Term { coordinate: *rack, ratio: -ratio }];
        let bar = powered.torsion_bar * (state.sum(&twist) + BAR_LAG * state.sum_rate(&twist));
        self.solver.drive_stiffly(&twist, -bar, powered.torsion_bar, BAR_LAG * powered.torsion_bar);
        let (assist, gain) = powered.assist.with_slope(bar.abs());
        let stiffness = share * gain * powered.torsion_bar;
        self.solver.drive_stiffly(&on_rack, share * assist.copysign(bar), stiffness, BAR_LAG * stiffness);
        if self.new.controls.steering_wheel_angle.is_some() {
            // As a measuring wheel reads it: without the inertia that each kink in an imposed angle would jolt.
            self.new.steer_torque = bar + on_column;
        }
    }

    /// m/s, in either direction.
    fn road_speed(&self) -> f64 {
        let bodies = &self.new.bodies;
        bodies.root_velocity(0.0).0.dot(bodies.rotation * glam::DVec3::X).abs()
    }

    /// Holds the steering at an imposed angle, if there is one.
    #[inline]
    pub(crate) fn add_steering_row(&mut self) -> Option<usize> {
        let (model, state, controls) = (self.model, &self.new.bodies, &self.new.controls);
        let steering = model.steering.as_ref()?;
        let (coordinate, angle) = match controls.steer_angle {
            Some(angle) => (steering.rack, angle),
            None => (steering.column, controls.steering_wheel_angle? / model.steering_ratio),
        };
        let error = angle.clamp(-model.max_steer_angle, model.max_steer_angle) - state.coordinates[coordinate];
        let target = (error / self.dt).clamp(-FASTEST_STEERING, FASTEST_STEERING);
        let row = Row { target, bounds: (f64::NEG_INFINITY, f64::INFINITY), ..Row::default() };
        Some(self.solver.add_row(self.tree, state, alone(coordinate), row))
    }

    #[inline]
    pub(crate) fn read_steering(&mut self, row: Option<usize>) {
        let Some(Steering { rack, column, feel }) = &self.model.steering else { return };
        let ratio = self.model.steering_ratio;
        let holding = row.map(|row| self.solver.impulse(row) / (self.dt * ratio));
        match (feel, holding) {
            (Feel::Direct, Some(holding)) => self.new.steer_torque = holding,
            // M = (MzL + MzR − (FyL + FyR)·t)/i acts on the hands, which answer with its opposite.
            (Feel::Simple { trail }, _) if row.is_some() || self.new.controls.steer_torque.is_none() => {
                let wheels = self.new.wheels[..2].iter();
                let moments = wheels.map(|it| trail * it.force.dot(it.normal.cross(it.forward)) - it.moment);
                self.new.steer_torque = moments.sum::<f64>() / ratio;
            }
            (Feel::Powered(powered), Some(holding)) if self.new.controls.steer_angle.is_some() => {
                // The column goes where hands would have had to put it.
                let share = powered.share.held(self.road_speed());
                let SteeringState { load, rubbing } = &mut self.new.steering;
                *load += (holding - *load) * self.dt / (SMOOTHING + self.dt);
                let (bar, bodies) = (powered.bar_for(*load, share), &mut self.new.bodies);
                bodies.coordinates[*column] =
                    bodies.coordinates[*rack] + (bar / powered.torsion_bar).clamp(-0.5, 0.5) / ratio;
                bodies.set_rate(*column, bodies.rate(*rack));
                self.new.steer_torque = bar + powered.column_friction * rubbing[1];
            }
            _ => {}
        }
    }
}
