//! `[quad]`: a straddle ATV with independent front suspension and a solid rear axle on a swingarm.

use super::axle::{self, Axle, Steering};
use super::chassis::Curb;
use super::person::Seat;
use super::{connect_driveline, sum};
use crate::description::{Description, Occupant};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::{Document, Files, Result, unit};

/// kg·m².
const HANDLEBAR_INERTIA: f64 = 0.15;
/// Of a passenger whom the rider takes along, kg.
const FRIEND_MASS: f64 = 60.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quad {
    #[serde(deserialize_with = "unit::positive::length")]
    wheelbase: f64,
    /// Whether it can be switched in.
    four_wheel_drive: bool,
    #[serde(deserialize_with = "unit::positive::length")]
    swingarm_length: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    swingarm_pivot_height: f64,
    /// The rider's hip joint.
    #[serde(deserialize_with = "unit::length")]
    seat: DVec3,
    /// How far the rider's hips slide sideways, and fore and aft.
    #[serde(deserialize_with = "unit::positive::length")]
    rider_shift: [f64; 2],
    curb: Curb,
    steering: Steering,
    front: Axle,
    rear: Axle,
}

impl Quad {
    pub fn expand(&self, vehicle: &mut Description, doc: &Document, files: &Files) -> Result<()> {
        let rear = &self.rear;
        let linkage = [
            ("anti_roll_rate", rear.anti_roll_rate),
            ("roll_center_height", rear.roll_center_height),
            ("camber_gain", rear.camber_gain),
        ];
        if let Some((key, _)) = linkage.into_iter().find(|&(_, value)| value != 0.0) {
            return Err(doc.error(&format!("quad.rear.{key}"), "a solid axle on a swingarm has none; remove it"));
        }
        if self.swingarm_length < 2.0 * rear.bump_travel.max(rear.droop_travel) {
            return Err(doc.error("quad.swingarm_length", "it must be at least twice the rear bump and droop travel"));
        }
        let loads = self.curb.axle_loads(doc, "quad")?;
        let [front, rear] = axle::place([&self.front, rear], loads, self.wheelbase, (doc, files, "quad"))?;
        front.add_independent(vehicle, Some((&self.steering, self.wheelbase)));
        rear.add_swingarm(vehicle, dvec3(rear.center.x + self.swingarm_length, 0.0, self.swingarm_pivot_height));
        self.steering.add(vehicle, HANDLEBAR_INERTIA, doc, "quad")?;
        self.curb.add_chassis(vehicle, self.wheelbase, doc, "quad")?;
        connect_driveline(vehicle, sum(&[("spin.rear", 1.0)]), self.four_wheel_drive);

        let seat = Seat {
            hip: self.seat,
            head: dvec3(0.17, 0.0, 0.68),
            eye: dvec3(0.01, 0.0, 0.61),
            legs: dvec3(0.2, 0.0, -0.24),
            hand: dvec3(0.42, 0.36, 0.17),
            foot: dvec3(0.17, 0.33, -0.59),
            shift: Some(self.rider_shift),
            grip: 600.0,
            friction: 0.6,
            belted: false,
        };
        seat.fill(vehicle, "rider", vehicle.rider);
        let pillion = Seat {
            hip: self.seat + dvec3(-0.38, 0.0, 0.03),
            head: dvec3(0.1, 0.0, 0.68),
            hand: dvec3(-0.02, 0.38, -0.1),
            foot: dvec3(0.49, 0.45, -0.62),
            shift: None,
            grip: 200.0,
            friction: 0.4,
            ..seat
        };
        let chosen = vehicle.gear.passenger.then_some(Occupant { mass: FRIEND_MASS, ..Occupant::default() });
        let passenger = vehicle.passenger.filter(|passenger| passenger.mass > 0.0).or(chosen);
        pillion.fill(vehicle, "passenger", passenger);
        vehicle.pillion = Some(passenger.is_some());
        if vehicle.bed_passenger.is_some() {
            return Err(doc.error("bed_passenger", "a quad has no bed; use `passenger`"));
        }
        Ok(())
    }
}
