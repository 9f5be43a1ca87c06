//! A chair that turns with the vehicle.

use crate::Sample;
use crate::filter::First;
use crate::spec::ChairSpec;

#[derive(Clone, Debug, Default)]
pub struct Chair(First);

impl Chair {
    /// The angle to ask for, rad: the vehicle's turning through 1/(s + ω), so that it creeps back in between.
    pub fn step(&mut self, spec: &ChairSpec, sample: &Sample, level: f64, dt: f64) -> f64 {
        // What the chair cannot follow is dropped. Making up for it later would turn a rider who is going straight.
        let rate = (level * spec.scale * sample.turn_rate()).clamp(-spec.rate, spec.rate);
        self.0.step(rate, spec.return_frequency, dt);
        self.0.integral = self.0.integral.clamp(-spec.travel, spec.travel);
        self.0.integral
    }
}
