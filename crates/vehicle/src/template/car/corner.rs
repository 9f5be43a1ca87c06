//! An axle in its place, and the two wheels that it carries.

use super::axle::{Axle, Laws};
use super::law::Law;
use super::steering::Linkage;
use crate::compliance::aligned;
use crate::description::{Body, Description, Joint, Wheel};
use crate::lookup::Lookup;
use crate::template::{hinge, slide};
use glam::{DVec3, dvec2, dvec3};
use skidpad_multibody::Curve;

/// Of a wheel with its brake and carrier about a diameter, as a share of its inertia about the axle.
pub const DIAMETRAL_INERTIA: f64 = 0.55;
pub const SIDES: [(char, f64); 2] = [('l', 1.0), ('r', -1.0)];

pub struct Placed<'a> {
    pub axle: &'a Axle,
    pub laws: Laws,
    /// `front` or `rear`.
    pub end: &'static str,
    /// Midway between the hubs, with the tires under their static load, m.
    pub center: DVec3,
    /// Of one tire, N/m.
    pub tire_stiffness: f64,
    /// How far the wheel moves forward in each meter of bump, with anti-dive or anti-squat of 100 %.
    pub full_anti_pitch: f64,
}

impl Placed<'_> {
    /// Such as `travel.fl`.
    pub fn name(&self, part: &str, side: char) -> String {
        format!("{part}.{}{side}", &self.end[..1])
    }

    pub fn hub(&self, sign: f64) -> DVec3 {
        self.center + DVec3::Y * (0.5 * sign * self.axle.track)
    }

    /// The axle of a wheel, with its static toe and camber.
    pub fn axis(&self, sign: f64) -> DVec3 {
        aligned(DVec3::Y, DVec3::Z, sign, dvec2(libm::tan(self.laws.toe), libm::tan(self.laws.camber)))
    }

    /// Without `has_kinematics`, the wheels only rise and fall.
    pub fn add_wheels(&self, vehicle: &mut Description, linkage: Option<&Linkage>, has_kinematics: bool) {
        for (side, sign) in SIDES {
            let (hub, axis, travel) = (self.hub(sign), self.axis(sign), self.name("travel", side));
            let mut joints = match has_kinematics {
                true => self.suspension(&travel, hub, sign),
                false => vec![slide(&travel, DVec3::Z, &[])],
            };
            joints.extend(linkage.map(|linkage| linkage.joint(hub, sign)));
            joints.push(hinge(&self.name("spin", side), axis, hub, &[]));
            let (across, extra) =
                (DIAMETRAL_INERTIA * self.axle.wheel_inertia, (1.0 - DIAMETRAL_INERTIA) * self.axle.wheel_inertia);
            vehicle.body.push(Body {
                name: self.name("wheel", side),
                parent: Some("chassis".to_owned()),
                joints,
                mass: 0.5 * self.axle.unsprung_mass,
                center: hub,
                inertia: axis * axis * extra + across,
                products: dvec3(axis.x * axis.y, axis.x * axis.z, axis.y * axis.z) * extra,
            });
            vehicle.wheel.push(Wheel {
                name: format!("{}{side}", &self.end[..1]),
                body: self.name("wheel", side),
                tire_key: Some(format!("car.{}.tire", self.end)),
                compliance: self.laws.compliance.clone().filter(|_| has_kinematics),
                ..Wheel::default()
            });
        }
    }

    /// The patch moves at right angles to the lines to the roll center and the pitch center. The wheel cambers about
    /// the patch, and toes about the hub.
    fn suspension(&self, travel: &str, hub: DVec3, sign: f64) -> Vec<Joint> {
        let (mut path, mut joints) = (DVec3::Z, Vec::new());
        let moves = [
            (&self.laws.roll_center_height, DVec3::Y, sign * 2.0 / self.axle.track),
            (&self.laws.anti_pitch, DVec3::X, self.full_anti_pitch),
        ];
        for (law, direction, slope) in moves {
            match law {
                Law::Number(level) => path += direction * (level * slope),
                Law::Table(table) => {
                    joints.push(Joint { spline: Some(integrated(table, slope)), ..slide(travel, direction, &[]) })
                }
            }
        }
        joints.push(slide(travel, path, &[path.length()]));
        for (law, axis, at) in
            [(&self.laws.bump_camber, DVec3::X, hub.with_z(0.0)), (&self.laws.bump_toe, DVec3::Z, hub)]
        {
            let turn = |curve: &[f64]| hinge(travel, -sign * axis, at, curve);
            match law {
                Law::Number(0.0) => {}
                Law::Number(gain) => joints.push(turn(&[*gain])),
                Law::Table(table) => {
                    joints.push(Joint { spline: Some(Curve::through(&table.xs, &table.ys).0), ..turn(&[]) })
                }
            }
        }
        joints
    }
}

/// The curve whose slope is `factor` times the table.
fn integrated(table: &Lookup, factor: f64) -> Curve {
    const PIECES: u32 = 32;
    let (first, last) = (table.xs[0], table.xs[table.xs.len() - 1]);
    let xs = Vec::from_iter((0..=PIECES).map(|index| first + (last - first) * f64::from(index) / f64::from(PIECES)));
    Curve::through(&xs, &Vec::from_iter(xs.iter().map(|&x| factor * table.integral(x)))).0
}
