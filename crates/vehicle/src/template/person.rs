//! A seated person: legs that are fixed to the chassis, and a trunk that may shift and lean.
//!
//! Proportions are an estimate for an adult of about 1.75 m; only the mass scales.

use super::{hinge, slide};
use crate::description::{Body, Description, Input, Limit, Mount, Occupant, Person, Servo, Shape, hull_friction};
use glam::{DVec3, dvec3};

/// Of the mass: hips, trunk, arms and head.
const TRUNK_SHARE: f64 = 0.68;
/// From the hip joint up to the trunk's center of mass, m.
const TRUNK_HEIGHT: f64 = 0.30;
/// The trunk tilts by this much for each meter that the hips slide, rad/m.
const TILT_PER_SHIFT: f64 = 2.5;
/// Of a trunk on its muscles, rad/s: braced against a handlebar, and with nothing to brace against.
const BRACED: f64 = 19.0;
const SWAYING: f64 = 7.0;

pub struct Seat {
    pub hip: DVec3,
    /// From the hip to the head's center.
    pub head: DVec3,
    /// From the hip to the point of view. It sits back, since a screen shows less of what is below than eyes do.
    pub eye: DVec3,
    /// From the hip to the legs' center of mass.
    pub legs: DVec3,
    /// From the hip to the left hand and the left sole.
    pub hand: DVec3,
    pub foot: DVec3,
    /// How far the hips can slide sideways, and fore and aft, m. Without it the trunk is rigid.
    pub shift: Option<[f64; 2]>,
    /// As a [`Person`]'s.
    pub grip: f64,
    pub friction: f64,
    pub belted: bool,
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
        let legs_name = format!("{name}.legs");
        vehicle.person.push(Person {
            name: name.to_owned(),
            parts: vec![legs_name.clone()],
            hip: self.hip,
            head: self.hip + self.head,
            hand: self.hip + self.hand,
            foot: self.hip + self.foot,
            grip: occupant.and_then(|occupant| occupant.grip).unwrap_or(self.grip),
            friction: self.friction,
            belted: self.belted,
        });
        let mut body = Body {
            name: name.to_owned(),
            parent: Some("chassis".to_owned()),
            mass: trunk,
            center: self.hip + self.head * (TRUNK_HEIGHT / self.head.z),
            inertia: dvec3(0.06, 0.055, 0.02) * trunk,
            ..Body::default()
        };
        let is_rider = name == "rider";
        let ways = [("lean", Input::Lean, DVec3::Y), ("lean_forward", Input::LeanForward, DVec3::X)];
        for ((way, input, direction), reach) in ways.into_iter().zip(self.shift.into_iter().flatten()) {
            let (coordinate, input, frequency) = if is_rider {
                (way.to_owned(), input, BRACED)
            } else {
                (format!("{name}.{way}"), Input::None, SWAYING)
            };
            body.joints.push(slide(&coordinate, direction, &[]));
            body.joints.push(hinge(&coordinate, DVec3::Z.cross(direction), self.hip, &[TILT_PER_SHIFT]));
            let lever = 1.0 + TILT_PER_SHIFT * TRUNK_HEIGHT;
            let moved = trunk * lever * lever + body.inertia.x * TILT_PER_SHIFT * TILT_PER_SHIFT;
            vehicle.servo.push(Servo {
                name: coordinate.clone(),
                input,
                reach,
                rate: 3.0 * reach,
                stiffness: moved * frequency * frequency,
                damping: 1.4 * moved * frequency,
                strength: 25.0 * trunk * lever,
                ratio: 1.0,
            });
            vehicle.limit.push(Limit { name: coordinate, range: [-1.3 * reach, 1.3 * reach], ..Limit::default() });
        }
        let (center, inertia, parent) = (self.hip + self.legs, DVec3::splat(0.07 * legs), body.parent.clone());
        vehicle.body.extend([body, Body { name: legs_name, parent, mass: legs, center, inertia, ..Body::default() }]);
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
