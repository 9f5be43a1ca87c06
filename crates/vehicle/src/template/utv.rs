//! `[utv]`: a side-by-side with four independent wheels, two seats and a cargo bed.

use super::axle::{self, Axle, Steering};
use super::chassis::Curb;
use super::person::Seat;
use super::{connect_driveline, sum};
use crate::description::Description;
use crate::driveline::spec::Coupling;
use glam::{DMat3, DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::{Document, Files, Result, unit};

/// kg·m².
const STEERING_WHEEL_INERTIA: f64 = 0.025;
/// Of a load that fills the bed, m.
const CARGO_GYRATION_RADIUS: f64 = 0.3;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Utv {
    #[serde(deserialize_with = "unit::positive::length")]
    wheelbase: f64,
    /// Whether it can be switched in.
    four_wheel_drive: bool,
    /// The most torque that the rear differential passes from one wheel to the other.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    differential_lock_torque: f64,
    /// The driver's hip joint. The passenger's mirrors it.
    #[serde(deserialize_with = "unit::length")]
    seat: DVec3,
    cargo: Cargo,
    curb: Curb,
    steering: Steering,
    front: Axle,
    rear: Axle,
}

/// A load strapped into the bed.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cargo {
    #[serde(deserialize_with = "unit::non_negative::mass")]
    mass: f64,
    #[serde(deserialize_with = "unit::length")]
    center: DVec3,
}

impl Utv {
    pub fn expand(&self, vehicle: &mut Description, doc: &Document, files: &Files) -> Result<()> {
        let loads = self.curb.axle_loads(doc, "utv")?;
        let [front, rear] = axle::place([&self.front, &self.rear], loads, self.wheelbase, (doc, files, "utv"))?;
        front.add_independent(vehicle, Some((&self.steering, self.wheelbase)));
        rear.add_independent(vehicle, None);
        self.steering.add(vehicle, STEERING_WHEEL_INERTIA, doc, "utv")?;
        self.curb.add_chassis(vehicle, self.wheelbase, doc, "utv")?;
        connect_driveline(vehicle, sum(&[("spin.rl", 0.5), ("spin.rr", 0.5)]), self.four_wheel_drive);
        vehicle.coupling.push(Coupling {
            name: "differential-lock".to_owned(),
            on: sum(&[("spin.rl", 1.0), ("spin.rr", -1.0)]),
            torque: Some(self.differential_lock_torque),
            four_wheel_drive: false,
        });

        let Cargo { mass, center } = self.cargo;
        vehicle.body[0].absorb(mass, center, DMat3::IDENTITY * (mass * CARGO_GYRATION_RADIUS * CARGO_GYRATION_RADIUS));
        let seat = Seat {
            hip: self.seat,
            head: dvec3(-0.04, 0.0, 0.69),
            eye: dvec3(-0.02, 0.0, 0.71),
            legs: dvec3(0.35, 0.0, -0.1),
            hand: dvec3(0.47, 0.16, 0.26),
            foot: dvec3(0.64, 0.13, -0.44),
            shift: None,
            grip: 300.0,
            friction: 0.6,
            belted: vehicle.gear.belt,
        };
        seat.fill(vehicle, "rider", vehicle.rider);
        vehicle.belt = Some(seat.belted);
        Seat { hip: self.seat.with_y(-self.seat.y), belted: true, ..seat }.fill(
            vehicle,
            "passenger",
            vehicle.passenger,
        );
        // Perched on the load with no backrest, they topple long before they would slide.
        let perch = Seat {
            hip: center + dvec3(0.0, 0.0, 0.18),
            head: dvec3(0.02, 0.0, 0.67),
            legs: dvec3(0.2, 0.0, -0.1),
            hand: dvec3(0.05, 0.5, -0.05),
            foot: dvec3(0.35, 0.25, -0.3),
            shift: Some([0.1, 0.1]),
            grip: 70.0,
            friction: 0.2,
            belted: false,
            ..seat
        };
        perch.fill(vehicle, "bed_passenger", vehicle.bed_passenger);
        Ok(())
    }
}
