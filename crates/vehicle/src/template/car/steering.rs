//! `[car.steering]`: the steering axes, the linkage, and the simple and the advanced model of its torque.

use super::corner::Placed;
use super::law::{self, Law};
use crate::description::{Body, Description, Input, Joint, Limit, Servo, Shaft, Spring};
use crate::lookup::Lookup;
use crate::planar::Kingpin;
use crate::steering::{Feel, Powered};
use crate::template::{hinge, sum};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_multibody::Curve;
use skidpad_spec::unit::{self, Sign};
use skidpad_spec::{Document, Result};

/// A driver's braced arms at the steering wheel: N·m/rad, N·m·s/rad, N·m and rad/s.
const ARM_STIFFNESS: f64 = 400.0;
const ARM_DAMPING: f64 = 4.0;
const ARM_STRENGTH: f64 = 80.0;
const ARM_SPEED: f64 = 17.5;
/// Of the assist's motor unless it is given, N·m·s/rad for each m/s.
const DAMPING_PER_SPEED: f64 = 0.1;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SteeringModel {
    #[default]
    Simple,
    Advanced,
}

/// Inertias, friction, damping and torques are all as at the steering wheel.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Steering {
    pub model: SteeringModel,
    /// The road wheels' greatest mean angle.
    #[serde(deserialize_with = "unit::positive::angle")]
    lock: f64,
    /// The steering wheel's angle over the road wheels'.
    #[serde(deserialize_with = "unit::positive::number")]
    ratio: f64,
    /// 0, the default, is parallel and 1 full, to second order.
    #[serde(rename = "ackermann")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AckermannLaw>"))]
    _ackermann: Option<IgnoredAny>,
    #[serde(deserialize_with = "unit::angle")]
    caster: f64,
    #[serde(deserialize_with = "unit::angle")]
    kingpin_inclination: f64,
    #[serde(deserialize_with = "unit::length")]
    scrub_radius: f64,
    /// Mechanical. Without it, the steering axis passes through the hub, seen from the side.
    #[serde(deserialize_with = "unit::length")]
    trail: Option<f64>,
    /// The steering wheel's center, and a point lower on its axis.
    #[serde(deserialize_with = "unit::length")]
    column: [DVec3; 2],
    #[serde(deserialize_with = "unit::positive::inertia")]
    column_inertia: f64,
    /// With the assist's motor. This, the torsion bar, friction and the assist are the advanced model's.
    #[serde(deserialize_with = "unit::positive::inertia")]
    rack_inertia: f64,
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    damping: f64,
    #[serde(deserialize_with = "unit::positive::torsional_stiffness")]
    torsion_bar: f64,
    #[serde(deserialize_with = "unit::non_negative::torque")]
    rack_friction: f64,
    #[serde(deserialize_with = "unit::non_negative::torque")]
    column_friction: f64,
    assist: Assist,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Assist {
    /// In the torsion bar.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    torque: Vec<f64>,
    /// What the assist adds at each torque.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    boost: Vec<f64>,
    /// Of the car.
    #[serde(deserialize_with = "unit::non_negative::speed")]
    speed: Vec<f64>,
    /// Of that boost, at each speed.
    #[serde(deserialize_with = "unit::non_negative::number")]
    share: Vec<f64>,
    /// What the motor adds at each speed, to calm a wheel that is let go; by default 0.1 N·m·s/rad for each m/s.
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    damping: Vec<f64>,
}

/// Estimates for a mid-size car with electric assist.
impl Default for Steering {
    fn default() -> Self {
        Self {
            model: SteeringModel::Simple,
            lock: 0.61,
            ratio: 16.0,
            _ackermann: None,
            caster: 0.0,
            kingpin_inclination: 0.0,
            scrub_radius: 0.0,
            trail: None,
            column: [dvec3(0.34, 0.37, 0.86), dvec3(0.84, 0.37, 0.66)],
            column_inertia: 0.04,
            rack_inertia: 0.04,
            damping: 0.5,
            torsion_bar: 115.0,
            rack_friction: 0.6,
            column_friction: 0.15,
            assist: Assist::default(),
        }
    }
}

impl Default for Assist {
    fn default() -> Self {
        Self {
            torque: vec![0.0, 0.7, 1.5, 2.5, 3.5, 4.5, 5.5],
            boost: vec![0.0, 0.0, 3.0, 12.0, 27.0, 48.0, 72.0],
            speed: vec![0.0, 8.0, 17.0, 28.0, 45.0],
            share: vec![1.0, 0.55, 0.33, 0.22, 0.16],
            damping: Vec::new(),
        }
    }
}

/// How the front wheels follow the rack.
pub struct Linkage {
    /// The left and the right wheel's angle.
    pub curves: [Curve; 2],
    pub kingpin: Kingpin,
    /// Up the left wheel's steering axis, with a height of one.
    direction: DVec3,
}

impl Linkage {
    pub fn joint(&self, hub: DVec3, sign: f64) -> Joint {
        let foot = dvec3(hub.x + self.kingpin.trail, hub.y - sign * self.kingpin.scrub_radius, 0.0);
        // A turn about a leaning axis steers by less than its angle.
        let spline = Some(self.curves[usize::from(sign < 0.0)].scaled(self.direction.length()));
        Joint { spline, ..hinge("steer", self.direction * dvec3(1.0, sign, 1.0), foot, &[]) }
    }
}

impl Steering {
    pub fn linkage(&self, front: &Placed, wheelbase: f64, doc: &Document) -> Result<Linkage> {
        let fail = |key: &str, message: String| Err(doc.error(&format!("car.steering.{key}"), message));
        let angles = [
            ("lock", self.lock, 1.05),
            ("caster", self.caster, 0.5),
            ("kingpin_inclination", self.kingpin_inclination, 0.5),
        ];
        if let Some((key, angle, _)) = angles.into_iter().find(|(_, angle, most)| angle.abs() > *most) {
            return fail(key, format!("it is {angle} rad, more than any car has; did you mean `{angle} deg`?"));
        }
        let direction = dvec3(-libm::tan(self.caster), -libm::tan(self.kingpin_inclination), 1.0);
        let trail = self.trail.unwrap_or(-direction.x * front.center.z);
        if let Some((key, length)) =
            [("trail", trail), ("scrub_radius", self.scrub_radius)].into_iter().find(|it| it.1.abs() > 0.5)
        {
            return fail(key, format!("it is {length} m; did you mean `{length} mm`?"));
        }
        if !(1.0..=100.0).contains(&self.ratio) {
            return fail(
                "ratio",
                "it is the steering wheel's angle over the road wheels', and must be 1 to 100".to_owned(),
            );
        }
        let columns = [("inner", &unit::ANGLE), ("outer", &unit::ANGLE)];
        let curves = match Law::read(doc, "car.steering.ackermann", (&unit::NUMBER, Sign::Any), columns)? {
            Law::Number(share) if share.abs() > 1.5 => {
                return fail("ackermann", "it must lie between -1.5 and 1.5; write `0.6` or `60 %`".to_owned());
            }
            Law::Number(share) => {
                [1.0, -1.0].map(|sign| Curve::Cubic([1.0, sign * share * 0.5 * front.axle.track / wheelbase, 0.0]))
            }
            Law::Table(Lookup { xs, ys }) => {
                let pairs = Vec::from_iter(xs.into_iter().zip(ys).filter(|&(inner, _)| inner != 0.0));
                let is_sound = |&(inner, outer): &(f64, f64)| inner > 0.0 && outer > 0.0 && inner.max(outer) < 1.4;
                if !pairs.iter().all(is_sound) || !pairs.is_sorted_by(|a, b| a.1 < b.1) {
                    return fail("ackermann", "give both wheels' angles as positive and rising, with `deg`".to_owned());
                }
                [1.0, -1.0].map(|sign| {
                    let point = |turn: f64, &(inner, outer): &(f64, f64)| {
                        (turn * 0.5 * (inner + outer), turn * if turn == sign { inner } else { outer })
                    };
                    let right = pairs.iter().rev().map(|pair| point(-1.0, pair));
                    let points = right.chain([(0.0, 0.0)]).chain(pairs.iter().map(|pair| point(1.0, pair)));
                    let (means, angles): (Vec<f64>, Vec<f64>) = points.unzip();
                    Curve::through(&means, &angles).0
                })
            }
        };
        let lift = (self.scrub_radius - direction.y * front.center.z) * libm::sin(self.kingpin_inclination);
        Ok(Linkage { curves, kingpin: Kingpin { trail, scrub_radius: self.scrub_radius, lift }, direction })
    }

    /// Adds the steering wheel, the column, the rack and the arms.
    pub fn add(&self, vehicle: &mut Description, linkage: &Linkage, doc: &Document) -> Result<()> {
        let ([top, bottom], squared) = (self.column, self.ratio * self.ratio);
        if top == bottom {
            return Err(doc.error("car.steering.column", "its two points must differ"));
        }
        let mut shaft =
            |name: &str, inertia: f64| vehicle.shaft.push(Shaft { name: name.to_owned(), inertia: inertia * squared });
        let (column, feel) = match self.model {
            SteeringModel::Simple => {
                shaft("steer", self.column_inertia);
                ("steer", Feel::Simple { trail: linkage.kingpin.trail })
            }
            SteeringModel::Advanced => {
                shaft("steer", self.rack_inertia);
                shaft("column", self.column_inertia);
                ("column", Feel::Powered(Box::new(self.powered(doc)?)))
            }
        };
        vehicle.feel = feel;
        let (name, parent) = ("handlebar".to_owned(), Some("chassis".to_owned()));
        vehicle.body.push(Body {
            name,
            parent,
            joints: vec![hinge(column, top - bottom, top, &[self.ratio])],
            center: top,
            ..Body::default()
        });
        let damping = self.damping * squared;
        vehicle.spring.push(Spring {
            name: "steer".to_owned(),
            on: sum(&[("steer", 1.0)]),
            damping,
            ..Spring::default()
        });
        vehicle.servo.push(Servo {
            name: column.to_owned(),
            input: Input::Steer,
            reach: self.lock,
            rate: ARM_SPEED / self.ratio,
            stiffness: ARM_STIFFNESS * squared,
            damping: ARM_DAMPING * squared,
            strength: ARM_STRENGTH * self.ratio,
            ratio: self.ratio,
        });
        let stop = 1.03 * self.lock;
        vehicle.limit.push(Limit { name: "steer".to_owned(), range: [-stop, stop], ..Limit::default() });
        Ok(())
    }

    fn powered(&self, doc: &Document) -> Result<Powered> {
        let (key, Assist { torque, boost, speed, share, damping }) = ("car.steering.assist", &self.assist);
        let assist = law::lookup(doc, key, ["torque", "boost"], torque.clone(), boost.clone())?;
        if assist.xs[0] != 0.0 || assist.ys[0] != 0.0 || !assist.ys.is_sorted() {
            return Err(doc.error(&format!("{key}.boost"), "it must start from 0 at a torque of 0, and never fall"));
        }
        let share = law::lookup(doc, key, ["speed", "share"], speed.clone(), share.clone())?;
        let damping = match damping.is_empty() {
            true => speed.iter().map(|speed| DAMPING_PER_SPEED * speed).collect(),
            false => damping.clone(),
        };
        let damping = law::lookup(doc, key, ["speed", "damping"], speed.clone(), damping)?;
        let &Self { torsion_bar, rack_friction, column_friction, .. } = self;
        Ok(Powered { torsion_bar, rack_friction, column_friction, assist, share, damping })
    }
}
