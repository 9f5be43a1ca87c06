//! A torque converter, by its measured curves: `pump = (speed / capacity factor)²`, `turbine = torque ratio · pump`.

use super::compile::check;
use super::engine::Engine;
use super::spec;
use super::table::{Between, is_rising};
use skidpad_spec::{Document, Result};

/// An estimate for a passenger car's: speed ratio, capacity factor over the one at stall, and torque ratio.
const USUAL: [[f64; 3]; 7] = [
    [0.0, 1.0, 2.0],
    [0.3, 1.0, 1.68],
    [0.6, 1.07, 1.32],
    [0.75, 1.2, 1.13],
    [0.86, 1.42, 1.0],
    [0.92, 1.85, 1.0],
    [0.97, 3.0, 1.0],
];
/// The usual one holds an open throttle at this share of the engine's top speed.
const USUAL_STALL: f64 = 0.37;

#[derive(Debug)]
pub struct Converter {
    /// The last is 1.
    speed_ratios: Vec<f64>,
    /// The pump's torque over the square of its speed, N·m·s². Unlike the capacity factor, it stays finite at 1.
    capacities: Vec<f64>,
    torque_ratios: Vec<f64>,
}

impl Converter {
    pub fn compile(converter: &spec::Converter, engine: &Engine, doc: &Document) -> Result<Self> {
        let given = [&converter.speed_ratios, &converter.capacity_factors, &converter.torque_ratios];
        let [mut speed_ratios, mut factors, mut torque_ratios] = given.map(Vec::clone);
        if given.iter().all(|list| list.is_empty()) {
            let stall = USUAL_STALL * engine.top_speed;
            let factor = stall / engine.torque(stall, 1.0).max(1e-3).sqrt();
            let column = |index: usize, scale: f64| USUAL.iter().map(|row| row[index] * scale).collect();
            (speed_ratios, factors, torque_ratios) = (column(0, 1.0), column(1, factor), column(2, 1.0));
        }
        let (count, one_each) = (speed_ratios.len(), "give one for each of `speed_ratios`");
        let spans = is_rising(&speed_ratios) && speed_ratios[0] == 0.0 && speed_ratios[count - 1] <= 1.0;
        let is_passive = speed_ratios.iter().zip(&torque_ratios).all(|(speed, torque)| speed * torque <= 1.0);
        let can_slip = factors.first().is_none_or(|factor| factor * engine.peak_torque.sqrt() < 2.0 * engine.top_speed);
        let rules = [
            (spans, "speed_ratios", "give two or more, rising from 0 to at most 1"),
            (factors.len() == count, "capacity_factors", one_each),
            (can_slip, "capacity_factors", "it would hardly load this engine; bare ones are rad/s, so write `160 rpm`"),
            (torque_ratios.len() == count, "torque_ratios", one_each),
            (is_passive, "torque_ratios", "one of them times its speed ratio is above 1, which would make energy"),
        ];
        check(doc, "gearbox.converter", &rules)?;
        let mut capacities: Vec<f64> = factors.iter().map(|factor| 1.0 / (factor * factor)).collect();
        let below_one = speed_ratios.partition_point(|&ratio| ratio < 1.0);
        for (list, at_one) in [(&mut speed_ratios, 1.0), (&mut capacities, 0.0), (&mut torque_ratios, 1.0)] {
            list.truncate(below_one);
            list.push(at_one);
        }
        Ok(Self { speed_ratios, capacities, torque_ratios })
    }

    /// What the pump takes from the engine (N·m), and the turbine's torque over that.
    pub fn pull(&self, pump_speed: f64, turbine_speed: f64) -> (f64, f64) {
        let pump_speed = pump_speed.max(1e-9);
        if turbine_speed > pump_speed {
            // The turbine pumps, and the stator freewheels.
            let capacity = Between::find(&self.speed_ratios, pump_speed / turbine_speed).of(&self.capacities);
            return (-capacity * turbine_speed * turbine_speed, 1.0);
        }
        let ratio = (turbine_speed / pump_speed).max(0.0);
        let at = Between::find(&self.speed_ratios, ratio);
        (at.of(&self.capacities) * pump_speed * pump_speed, at.of(&self.torque_ratios).min(1.0 / ratio))
    }
}
