//! `[car.driveline]` and `[car.brakes]`.

use crate::description::Description;
use crate::driveline::spec::{Brake, Circuit};
use crate::template::{connect_driveline, sum};
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Driveline {}

impl Driveline {
    pub fn add(&self, vehicle: &mut Description, _doc: &Document) -> Result<()> {
        connect_driveline(vehicle, sum(&[("spin.rl", 0.5), ("spin.rr", 0.5)]), false);
        Ok(())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brakes {
    /// Of all four wheels, at full pedal.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    torque: f64,
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub front_share: f64,
}

impl Brakes {
    pub fn add(&self, vehicle: &mut Description, _doc: &Document) -> Result<()> {
        for (end, circuit, share) in
            [('f', Circuit::Front, self.front_share), ('r', Circuit::Rear, 1.0 - self.front_share)]
        {
            for side in ['l', 'r'] {
                vehicle.brake.push(Brake {
                    name: format!("spin.{end}{side}"),
                    circuit,
                    torque: 0.5 * share * self.torque,
                });
            }
        }
        Ok(())
    }
}
