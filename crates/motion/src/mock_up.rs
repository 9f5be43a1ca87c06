//! The filter of Padova's motorcycle simulator (Cossalter, Lot, Massaro and Sartori): low-pass, gains, low-pass.

use crate::Sample;
use crate::filter::Second;
use crate::spec::MockUpSpec;

/// What the gains multiply.
pub const INPUTS: [&str; 10] = [
    "roll",
    "roll_rate",
    "pitch",
    "pitch_rate",
    "yaw_rate",
    "long_acc",
    "lat_acc",
    "side_force",
    "steer_angle",
    "steer_torque",
];

#[derive(Clone, Debug, Default)]
pub struct MockUp {
    before: [Second; INPUTS.len()],
    after: [Second; 5],
}

impl MockUp {
    /// Sway, roll, pitch, yaw and steer, from `level` times the sample.
    pub fn step(&mut self, spec: &MockUpSpec, sample: &Sample, level: f64, dt: f64) -> [f64; 5] {
        let Sample { roll, pitch, rates, long_acc, lat_acc, steer_angle, steer_torque, .. } = *sample;
        let (turn, side) = (sample.turn_rate(), sample.specific_force.y);
        let inputs = [roll, rates.x, pitch, rates.y, turn, long_acc, lat_acc, side, steer_angle, steer_torque];
        let inputs: [f64; INPUTS.len()] = std::array::from_fn(|index| {
            self.before[index].step(level * inputs[index], spec.input_frequency, spec.damping, dt)
        });
        let rows = spec.gains.rows();
        std::array::from_fn(|axis| {
            let sum =
                INPUTS.iter().zip(inputs).filter_map(|(name, input)| Some(rows[axis].1.get(*name)? * input)).sum();
            self.after[axis].step(sum, spec.output_frequency, spec.damping, dt)
        })
    }
}
