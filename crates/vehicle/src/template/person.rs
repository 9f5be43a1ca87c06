//! A seated person: legs that are part of the chassis, and a trunk that may shift and lean.
//!
//! Proportions are an estimate for an adult of about 1.75 m; only the mass scales.

use super::{hinge, slide};
use crate::description::{Body, Description, Input, Limit, Mount, Occupant, Servo, Shape, hull_friction};
use glam::{DMat3, DVec3, dvec3};

/// Of the mass: hips, trunk, arms and head.
const TRUNK_SHARE: f64 = 0.68;
/// From the hip joint up to the trunk's center of mass, m.
const TRUNK_HEIGHT: f64 = 0.30;
/// The trunk tilts by this much for each meter that the hips slide, rad/m.
const TILT_PER_SHIFT: f64 = 2.5;
/// Of a braced trunk on its muscles, rad/s.
const SWAY_FREQUENCY: f64 = 19.0;

pub struct Seat {
    pub hip: DVec3,
    /// From the hip to the head's center.
    pub head: DVec3,
    /// From the hip to the point of view. It sits back, since a screen shows less of what is below than eyes do.
    pub eye: DVec3,
    /// From the hip to the legs' center of mass.
    pub legs: DVec3,
    /// How far the hips can slide sideways, and fore and aft, m. Without it the person is belted in.
    pub shift: Option<[f64; 2]>,
}

impl Seat {
    pub fn fill(&self, vehicle: &mut Description, name: &str, occupant: Option<Occupant>) {
        let mass = occupant.map_or(0.0, |occupant| occupant.mass);
        if name == "rider" && vehicle.mount.iter().all(|mount| mount.name != "eye") {
            let body = if mass > 0.0 { name } else { "chassis" }.to_owned();
            vehicle.mount.push(Mount { name: "eye".to_owned(), body, at: self.hip + self.eye });
        }
        if mass == 0.0 {
            return;
        }
        let (trunk, legs) = (TRUNK_SHARE * mass, (1.0 - TRUNK_SHARE) * mass);
        vehicle.body[0].absorb(legs, self.hip + self.legs, DMat3::IDENTITY * (0.07 * legs));
        let mut body = Body {
            name: name.to_owned(),
            parent: Some("chassis".to_owned()),
            mass: trunk,
            center: self.hip + self.head * (TRUNK_HEIGHT / self.head.z),
            inertia: dvec3(0.06, 0.055, 0.02) * trunk,
            ..Body::default()
        };
        let ways = [("lean", Input::Lean, DVec3::Y), ("lean_forward", Input::LeanForward, DVec3::X)];
        for ((coordinate, input, direction), reach) in ways.into_iter().zip(self.shift.into_iter().flatten()) {
            body.joints.push(slide(coordinate, direction, &[]));
            body.joints.push(hinge(coordinate, DVec3::Z.cross(direction), self.hip, &[TILT_PER_SHIFT]));
            let lever = 1.0 + TILT_PER_SHIFT * TRUNK_HEIGHT;
            let moved = trunk * lever * lever + body.inertia.x * TILT_PER_SHIFT * TILT_PER_SHIFT;
            vehicle.servo.push(Servo {
                name: coordinate.to_owned(),
                input,
                reach,
                rate: 3.0 * reach,
                stiffness: moved * SWAY_FREQUENCY * SWAY_FREQUENCY,
                damping: 1.4 * moved * SWAY_FREQUENCY,
                strength: 25.0 * trunk * lever,
                ratio: 1.0,
            });
            vehicle.limit.push(Limit {
                name: coordinate.to_owned(),
                range: [-1.3 * reach, 1.3 * reach],
                ..Limit::default()
            });
        }
        vehicle.body.push(body);
        let (from, to) = (self.hip + self.head * 0.15, Some(self.hip + self.head * 0.95));
        let friction = hull_friction();
        vehicle.shape.push(Shape {
            _name: None,
            body: name.to_owned(),
            from,
            to,
            radius: 0.17,
            mirror: false,
            friction,
        });
    }
}
