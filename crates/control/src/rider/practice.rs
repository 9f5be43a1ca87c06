//! What practice teaches a rider of one machine: at each speed, the least-squares best way to hold a lean.
//!
//! It is a linear-quadratic regulator on [`Lateral`], with the arms' own spring, damper and lag in the plant. What is felt
//! arrives late, so the rider carries it forward by what the arms have been told since.

use super::habits::{Habits, LONGEST_DELAY};
use glam::DVec4;
use skidpad_vehicle::{Lateral, Model};

/// Between decisions, and the lag of the muscles behind them, s.
pub const BEAT: f64 = 0.01;
pub const MUSCLE_LAG: f64 = 0.04;
/// The state: [`Lateral`]'s four rates, the roll, the steering angle and the muscles' torque.
pub const FELT: usize = 7;
const ROLL: usize = 4;
/// m/s.
const SPEEDS: [f64; 17] =
    [1.0, 1.25, 1.5, 1.8, 2.2, 2.7, 3.4, 4.3, 5.5, 7.5, 10.0, 14.0, 20.0, 28.0, 40.0, 60.0, 100.0];
/// The arms alone would swing the handlebar at this frequency, rad/s.
const ARMS: f64 = 14.0;
/// At a walk they are stiffer by this many times, and damp by this share; by each speed, m/s, half of that is gone.
/// Tight arms would feed the weave.
const TENSING: (f64, f64) = (2.0, 3.0);
const DAMPING: (f64, f64) = (0.6, 10.0);
/// A roll rate is worth this many times the torque that the front wheel's spin takes for it, and this share of the
/// arms' stiffness, s.
const EFFORT: [f64; 2] = [3.0, 0.6];
/// How much the roll rate counts beside the roll, at the rider's bandwidth.
const CALM: f64 = 0.5;

/// The state, and last the torque that is asked for during one beat.
type Matrix = [[f64; FELT + 1]; FELT + 1];

/// At one speed. The torque asked for is `aim`·lean − `felt`·(the late state) − `told`·(those asked since, newest first).
#[derive(Clone, Copy, Debug, Default)]
pub struct Gains {
    pub felt: [f64; FELT],
    pub told: [f64; LONGEST_DELAY],
    pub aim: f64,
    /// By which the roll trails a slowly changing aim, s.
    pub lag: f64,
    /// The arms' own, N·m/rad and N·m·s/rad.
    pub stiffness: f64,
    pub damping: f64,
}

#[derive(Debug)]
pub struct Practice {
    pub habits: Habits,
    /// m/s².
    pub gravity: f64,
    gains: Vec<Gains>,
}

fn product(left: &Matrix, right: &Matrix) -> Matrix {
    left.map(|row| times(&row, right))
}

fn times(row: &[f64; FELT + 1], matrix: &Matrix) -> [f64; FELT + 1] {
    let mut sum = [0.0; FELT + 1];
    for (factor, other) in row.iter().zip(matrix) {
        sum.iter_mut().zip(other).for_each(|(sum, value)| *sum += factor * value);
    }
    sum
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// What one beat does to the state, with these arms on the handlebar.
fn beat(machine: &Lateral, speed: f64, stiffness: f64, damping: f64) -> Matrix {
    const HALVINGS: i32 = 26;
    let by_rate = machine.by_speed * speed + machine.by_slip / speed + machine.damper;
    let (inverse, bar) = (machine.mass.inverse(), DVec4::W);
    let [sideways, yaw, roll, steer] = [0, 1, 2, 3].map(|index| by_rate.col(index));
    let forces = [sideways, yaw, roll, steer - bar * damping, machine.by_roll, machine.by_steer - bar * stiffness, bar];
    let mut change = Matrix::default();
    for (column, force) in forces.into_iter().enumerate() {
        (inverse * force).to_array().into_iter().enumerate().for_each(|(row, value)| change[row][column] = value);
    }
    (change[ROLL][2], change[5][3], change[6][6], change[6][FELT]) = (1.0, 1.0, -1.0 / MUSCLE_LAG, 1.0 / MUSCLE_LAG);
    // exp(A·t) − I, from a sliver of the beat, doubled again and again.
    change.as_flattened_mut().iter_mut().for_each(|value| *value *= BEAT / f64::from(1 << HALVINGS));
    for _ in 0..HALVINGS {
        let square = product(&change, &change);
        change
            .as_flattened_mut()
            .iter_mut()
            .zip(square.as_flattened())
            .for_each(|(it, square)| *it = 2.0 * *it + square);
    }
    (0..FELT).for_each(|index| change[index][index] += 1.0);
    change
}

/// The gains that make the sum of each square, times its weight, least.
fn regulator(beat: &Matrix, weights: [f64; FELT + 1]) -> [f64; FELT + 1] {
    let turned: Matrix = std::array::from_fn(|row| beat.map(|it| it[row]));
    let (mut cost, mut gains) = (Matrix::default(), [0.0; FELT + 1]);
    for _ in 0..250 {
        let mut next = product(&turned, &product(&cost, beat));
        weights.iter().enumerate().for_each(|(index, weight)| next[index][index] += weight);
        gains = next[FELT].map(|value| value / next[FELT][FELT]);
        // Each entry is taken from one side of the diagonal, or rounding would grow.
        cost = std::array::from_fn(|i| std::array::from_fn(|j| next[i.min(j)][i.max(j)] - next[FELT][i] * gains[j]));
    }
    gains[FELT] = 0.0;
    gains
}

impl Gains {
    fn learn(machine: &Lateral, habits: &Habits, speed: f64) -> Self {
        let (inertia, fading) = (machine.mass.w_axis.w, |by: f64| 1.0 / (1.0 + (speed / by) * (speed / by)));
        let stiffness = inertia * ARMS * ARMS * (1.0 + TENSING.0 * fading(TENSING.1));
        let damping = inertia * ARMS * DAMPING.0 * fading(DAMPING.1);
        let beat = beat(machine, speed, stiffness, damping);
        let effort = habits.bandwidth * (EFFORT[0] * machine.by_speed.z_axis.w.abs() * speed + EFFORT[1] * stiffness);
        let mut weights = [0.0; FELT + 1];
        (weights[ROLL], weights[2]) = (effort * effort, effort * effort * CALM / (habits.bandwidth * habits.bandwidth));
        weights[FELT] = 1.0;
        let now = regulator(&beat, weights);

        // How the roll answers a steady push gives the aim's gain, and its lag.
        let (mut state, mut area, beats) = ([0.0; FELT + 1], 0.0, 400);
        for _ in 0..beats {
            state[FELT] = 1.0 - dot(&now, &state);
            state = beat.map(|row| dot(&row, &state));
            area += state[ROLL];
        }
        let (aim, lag) = (1.0 / state[ROLL], BEAT * (f64::from(beats) - area / state[ROLL]));
        let (mut late, mut told) = (now, [0.0; LONGEST_DELAY]);
        for told in &mut told[..habits.delay] {
            late = times(&late, &beat);
            *told = late[FELT];
        }
        Self { felt: std::array::from_fn(|index| late[index]), told, aim, lag: lag.clamp(0.1, 2.0), stiffness, damping }
    }

    pub fn feel(&self, state: &[f64; FELT]) -> f64 {
        dot(&self.felt, state)
    }

    pub fn recall(&self, torques: &[f64; LONGEST_DELAY]) -> f64 {
        dot(&self.told, torques)
    }
}

impl Practice {
    /// None unless the model has one track. `gravity` is in m/s².
    pub fn of(model: &Model, gravity: f64) -> Option<Self> {
        let (habits, gravity) = (Habits::of(model.single_track()?.skill.unwrap_or_default()), gravity.max(0.5));
        let machine = model.lateral(gravity)?;
        let gains = SPEEDS.iter().map(|&speed| Gains::learn(&machine, &habits, speed)).collect();
        Some(Self { habits, gravity, gains })
    }

    /// `speed` is in m/s.
    pub fn at(&self, speed: f64) -> Gains {
        let upper = SPEEDS.partition_point(|&known| known < speed).clamp(1, SPEEDS.len() - 1);
        let along = ((speed - SPEEDS[upper - 1]) / (SPEEDS[upper] - SPEEDS[upper - 1])).clamp(0.0, 1.0);
        let (low, high, mix) = (&self.gains[upper - 1], &self.gains[upper], |a: f64, b: f64| a + (b - a) * along);
        Gains {
            felt: std::array::from_fn(|index| mix(low.felt[index], high.felt[index])),
            told: std::array::from_fn(|index| mix(low.told[index], high.told[index])),
            aim: mix(low.aim, high.aim),
            lag: mix(low.lag, high.lag),
            stiffness: mix(low.stiffness, high.stiffness),
            damping: mix(low.damping, high.damping),
        }
    }
}
