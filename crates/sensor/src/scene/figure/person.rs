//! People: a trunk and head on one body, and limbs that bend to reach their holds.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use skidpad_vehicle::Pose;

use super::Figure;
use crate::scene::builder::{Builder, Model};
use crate::scene::coat::{Class, Coat};

/// From the hips to the shoulders of a person of size 1, m.
const TRUNK: f64 = 0.5;
/// Strides or turns of the pedals in a second.
const CADENCE: f64 = 0.9;

/// A point of the design frame, and the body that carries it.
pub type Spot = (usize, DVec3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Still,
    Walks,
    /// On cranks of this length, m.
    Pedals(f64),
}

pub struct Person {
    pub body: usize,
    pub hips: DVec3,
    pub shoulders: DVec3,
    pub head: DVec3,
    /// Hands and then feet: the left one, the body that carries the right one, and the way that elbow or knee points.
    pub holds: [(Spot, usize, DVec3); 2],
    pub gait: Gait,
    /// Of the top, the trousers, the face, the hair or helmet, the hands and the shoes.
    pub colors: [Vec3; 6],
}

#[derive(Debug)]
pub struct Limb {
    pub root: Spot,
    end: Spot,
    bend: DVec3,
    /// Each hangs from its joint along -z, and is this long, m.
    pub bones: [Arc<Model>; 2],
    length: f64,
    gait: Gait,
    /// 1 or -1, for which limbs swing together.
    side: f64,
}

impl Figure {
    pub(super) fn seat(&mut self, person: &Person) {
        let Person { body, hips, shoulders, head, holds, gait, colors } = *person;
        let size = (hips.distance(shoulders) / TRUNK).clamp(0.3, 3.0);
        let dressed = || {
            let mut out = Builder::default();
            let coats = colors.map(|color| out.coat(Coat::new(Class::Person, color)));
            (out, coats)
        };
        let (mut out, [top, trousers, face, hair, ..]) = dressed();
        for side in [-size, size].map(|side| DVec3::Y * side) {
            out.capsule(
                [hips.lerp(shoulders, 0.25) + 0.045 * side, hips.lerp(shoulders, 0.86) + 0.07 * side],
                0.115 * size,
                top,
            );
        }
        out.capsule([-0.06, 0.06].map(|y| hips + DVec3::Y * y * size), 0.115 * size, trousers);
        out.capsule([shoulders, head], 0.05 * size, face);
        out.capsule([-0.015, 0.0].map(|z| head + DVec3::Z * z * size), 0.098 * size, face);
        out.capsule([head + DVec3::new(-0.022, 0.0, 0.022) * size; 2], 0.106 * size, hair);
        self.add(body, out, false);
        for (is_leg, (left, twin, bend)) in [false, true].into_iter().zip(holds) {
            let (root, out, radius) =
                if is_leg { (hips, 0.09, 0.075) } else { (shoulders - DVec3::Z * 0.04, 0.2, 0.05) };
            let (root, radius) = (root + DVec3::Y * out * size, radius * size);
            let left = (left.0, left.1 + DVec3::Z * if is_leg { 0.05 } else { 0.0 });
            let length = (0.505 * root.distance(left.1)).max(if is_leg { 0.4 } else { 0.27 } * size);
            let bones = [false, true].map(|is_lower| {
                let (mut out, [top, trousers, _, _, hands, shoes]) = dressed();
                let (end, radius) = (DVec3::NEG_Z * length, radius * if is_lower { 0.8 } else { 1.0 });
                out.capsule(
                    [DVec3::ZERO, end * if is_lower { 0.85 } else { 1.0 }],
                    radius,
                    if is_leg { trousers } else { top },
                );
                if is_lower {
                    out.capsule([end; 2], 1.05 * radius, if is_leg { shoes } else { hands });
                }
                Arc::new(out.finish())
            });
            for (side, carrier) in [(1.0, left.0), (-1.0, twin)] {
                let mirrored = |point: DVec3| point.with_y(hips.y + side * (point.y - hips.y));
                self.limbs.push(Limb {
                    root: (body, mirrored(root)),
                    end: (carrier, mirrored(left.1)),
                    bend: bend.with_y(side * bend.y),
                    bones: bones.clone(),
                    length,
                    gait: if is_leg || gait == Gait::Walks { gait } else { Gait::Still },
                    side: if is_leg { side } else { -0.7 * side },
                });
            }
        }
    }
}

impl Limb {
    /// Its root, its elbow or knee, and its end, in the world.
    pub fn joints(&self, pose_of: &dyn Fn(usize) -> Pose, time: f64, speed: f64) -> [DVec3; 3] {
        let (sin, cos) = libm::sincos(TAU * CADENCE * time * f64::from(speed.abs() > 0.05));
        let swing = match self.gait {
            Gait::Still => DVec3::ZERO,
            Gait::Walks => {
                DVec3::new(sin * self.side, 0.0, 0.3 * (cos * self.side).max(0.0)) * 0.2 * speed.abs().min(2.0)
            }
            Gait::Pedals(crank) => DVec3::new(sin, 0.0, cos) * crank * self.side,
        };
        let carrier = pose_of(self.root.0);
        let (root, end) = (carrier.point(self.root.1), pose_of(self.end.0).point(self.end.1 + swing));
        let aside = (carrier.rotation * self.bend).reject_from_normalized((end - root).normalize_or(DVec3::Z));
        let out = (self.length * self.length - 0.25 * root.distance_squared(end)).max(0.0).sqrt();
        [root, root.midpoint(end) + aside.normalize_or_zero() * out, end]
    }
}
