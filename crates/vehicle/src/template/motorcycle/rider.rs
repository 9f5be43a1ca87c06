//! A motorcycle's rider: a trunk that leans and slides on the seat, and may be thrown. The legs' mass is the frame's.

use super::{GRAVITY, Motorcycle, hinge, slide};
use crate::description::{Description, Input, Limit, Mount, Person, Servo};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::unit;

/// How far the trunk moves fore and aft, m, and its frequency there on braced arms, rad/s.
const SHIFT: f64 = 0.15;
const BRACED: f64 = 30.0;
/// What hands and knees hold, in the trunk's weights, and the seat's friction. Both are estimates.
const GRIP: f64 = 1.6;
const SEAT_FRICTION: f64 = 0.7;

/// Of the trunk on its muscles.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lean {
    #[serde(deserialize_with = "unit::length")]
    hip: DVec3,
    #[serde(deserialize_with = "unit::positive::torsional_stiffness")]
    stiffness: f64,
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    damping: f64,
    /// At full input.
    #[serde(deserialize_with = "unit::positive::angle")]
    reach: f64,
}

/// How the rider sits. The hand and the foot are the left ones.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    #[serde(deserialize_with = "unit::length")]
    hip: DVec3,
    #[serde(deserialize_with = "unit::length")]
    head: DVec3,
    #[serde(deserialize_with = "unit::length")]
    hand: DVec3,
    #[serde(deserialize_with = "unit::length")]
    foot: DVec3,
    #[serde(deserialize_with = "unit::length")]
    eye: DVec3,
}

impl Motorcycle {
    pub(super) fn add_rider(&self, vehicle: &mut Description) {
        let (Lean { hip, stiffness, damping, reach }, mass) = (self.lean, self.trunk.mass);
        let mut trunk = self.trunk.body("rider", Some("chassis"), 0.0);
        trunk.joints = vec![slide("lean_forward", DVec3::X, &[]), hinge("lean", DVec3::NEG_X, hip, &[])];
        vehicle.body.push(trunk);
        let ways = [
            ("lean", Input::Lean, reach, [stiffness, damping, 2.0 * stiffness * reach]),
            ("lean_forward", Input::LeanForward, SHIFT, [BRACED * BRACED, 1.4 * BRACED, 25.0].map(|it| it * mass)),
        ];
        for (name, input, reach, [stiffness, damping, strength]) in ways {
            let (name, stop) = (name.to_owned(), 1.6 * reach);
            vehicle.limit.push(Limit { name: name.clone(), range: [-stop, stop], ..Limit::default() });
            vehicle.servo.push(Servo {
                name,
                input,
                reach,
                rate: 3.0 * reach,
                stiffness,
                damping,
                strength,
                ratio: 1.0,
            });
        }

        let head = hip + dvec3(0.25, 0.0, 0.62);
        let (hand, foot) = (self.steering.head + dvec3(-0.07, 0.32, 0.15), hip + dvec3(0.05, 0.2, -0.5));
        let Seat { hip, head, hand, foot, eye } = self.seat.unwrap_or(Seat { hip, head, hand, foot, eye: head });
        let rider = vehicle.rider.get_or_insert_default();
        rider.skill.get_or_insert_default();
        let (name, grip) = ("rider".to_owned(), rider.grip.unwrap_or(GRIP * mass * GRAVITY));
        if vehicle.mount.iter().all(|mount| mount.name != "eye") {
            vehicle.mount.push(Mount { name: "eye".to_owned(), body: name.clone(), at: eye });
        }
        let (parts, friction) = (Vec::new(), SEAT_FRICTION);
        vehicle.person.push(Person { name, parts, hip, head, hand, foot, grip, friction, belted: false });
    }
}
