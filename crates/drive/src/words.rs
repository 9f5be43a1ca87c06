//! Text in the rider's language and units.

use skidpad_spec::{Text, fill, unit};
use std::sync::Arc;

#[derive(Clone)]
pub struct Words {
    pub text: Arc<Text>,
    pub is_metric: bool,
}

impl Words {
    pub fn say(&self, key: &str) -> String {
        self.text.say(key, &[])
    }

    /// The size of the rider's unit of speed, m/s.
    pub fn speed_unit(&self) -> f64 {
        unit::SPEED.factor(if self.is_metric { "km/h" } else { "mph" }).unwrap_or(1.0)
    }

    /// `sentence`, with each speed or length in braces, such as `{15 mph}`, put into the rider's units.
    pub fn in_units(&self, sentence: &str) -> String {
        let (speed_key, length_key, length_unit) = match self.is_metric {
            true => ("ride.unit.kmh", "ride.unit.m", 1.0),
            false => ("ride.unit.mph", "ride.unit.ft", 0.3048),
        };
        fill(sentence, |quantity| {
            let (key, value, decimals) = match (unit::SPEED.parse(quantity), unit::LENGTH.parse(quantity)) {
                (Ok(speed), Err(_)) => (speed_key, speed / self.speed_unit(), 0),
                (Err(_), Ok(length)) => (length_key, length / length_unit, usize::from(self.is_metric)),
                _ => return None,
            };
            Some(self.text.say(key, &[("value", &format!("{value:.decimals$}"))]))
        })
    }
}
