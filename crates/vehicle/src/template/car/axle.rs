//! `[car.front]` and `[car.rear]`: an independent suspension, by its effects at the wheels.

use super::law::Law;
use crate::compliance::Compliance;
use crate::description::{Description, Limit, Spring};
use crate::lookup::Lookup;
use crate::template::sum;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_spec::unit::{self, Dimension, Sign};
use skidpad_spec::{Document, Result};

/// Unless it is given, a bump stop takes this share of the shorter travel, and flat it carries this many static loads.
const BUMP_STOP: (f64, f64) = (0.3, 4.0);

/// Springs and dampers are one wheel's, as they act at that wheel. Travel and its speed are positive in bump.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "ignored fields only make their keys known")]
pub struct Axle {
    #[serde(deserialize_with = "unit::positive::length")]
    pub track: f64,
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Tire>"))]
    tire: Option<IgnoredAny>,
    /// Of both wheels.
    #[serde(deserialize_with = "unit::positive::mass")]
    pub unsprung_mass: f64,
    /// Of one wheel about its axle.
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub wheel_inertia: f64,
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::SpringLaw"))]
    spring: IgnoredAny,
    /// A table with one direction only has the other like it.
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::DamperLaw"))]
    damper: IgnoredAny,
    /// Added to the springs', for the body's roll over the axle.
    #[serde(default, deserialize_with = "unit::non_negative::torsional_stiffness")]
    pub anti_roll_stiffness: f64,
    /// To the hard stop.
    #[serde(deserialize_with = "unit::positive::length")]
    bump_travel: f64,
    /// To the hard stop.
    #[serde(deserialize_with = "unit::positive::length")]
    droop_travel: f64,
    /// By default 30 % of the shorter travel, and four static loads.
    bump_stop: Option<BumpStop>,
    /// At rest, positive with the top outward.
    #[serde(default, deserialize_with = "unit::angle")]
    camber: f64,
    /// Of each wheel at rest, positive inward.
    #[serde(default, deserialize_with = "unit::angle")]
    toe: f64,
    /// A table's angle at zero travel, unless it is 0, replaces the one at rest.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AngleByTravel>"))]
    bump_camber: Option<IgnoredAny>,
    /// A table's angle at zero travel, unless it is 0, replaces the one at rest.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AngleByTravel>"))]
    bump_toe: Option<IgnoredAny>,
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::HeightByTravel>"))]
    roll_center_height: Option<IgnoredAny>,
    /// In front: the share of the load transfer that the links carry, under the brakes' balance.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::ShareByTravel>"))]
    anti_dive: Option<IgnoredAny>,
    /// Behind: the same under rear drive.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::ShareByTravel>"))]
    anti_squat: Option<IgnoredAny>,
    compliance: Option<ComplianceKeys>,
}

/// Rubber before each stop, whose force grows with the square of its squash.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct BumpStop {
    #[serde(deserialize_with = "unit::non_negative::length")]
    length: f64,
    /// When it is squashed flat.
    #[serde(deserialize_with = "unit::non_negative::force")]
    force: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "ignored fields only make their keys known")]
struct ComplianceKeys {
    /// By force toward the car's middle.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AngleByForce>"))]
    lateral_toe: Option<IgnoredAny>,
    /// By force toward the car's middle.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AngleByForce>"))]
    lateral_camber: Option<IgnoredAny>,
    /// By the moment that turns the wheel inward.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AngleByMoment>"))]
    aligning_toe: Option<IgnoredAny>,
    /// By forward force.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::AngleByForce>"))]
    longitudinal_toe: Option<IgnoredAny>,
}

/// An axle's gains and tables. Travel and speed are positive in bump.
pub struct Laws {
    pub spring: Law,
    pub damper: Law,
    /// At zero travel, rad.
    pub toe: f64,
    pub camber: f64,
    pub bump_toe: Law,
    pub bump_camber: Law,
    pub roll_center_height: Law,
    /// Anti-dive or anti-squat, as a share.
    pub anti_pitch: Law,
    pub compliance: Option<Compliance>,
}

impl Axle {
    /// `end` is `front` or `rear`.
    pub fn laws(&self, doc: &Document, end: &str) -> Result<Laws> {
        let key = |name: &str| format!("car.{end}.{name}");
        let fail = |name: &str, message: &str| Err(doc.error(&key(name), message));
        let (travel, force, angle) = (("travel", &unit::LENGTH), ("force", &unit::FORCE), ("angle", &unit::ANGLE));
        let any = |name, number: &Dimension, columns| Law::read(doc, &key(name), (number, Sign::Any), columns);
        let (own, other) = if end == "front" { ("anti_dive", "anti_squat") } else { ("anti_squat", "anti_dive") };
        if doc.get(&key(other)).is_some() {
            return fail(other, &format!("the {end} axle has `{own}`"));
        }

        let spring = Law::read(doc, &key("spring"), (&unit::STIFFNESS, Sign::Positive), [travel, force])?;
        if matches!(&spring, Law::Table(table) if !table.ys.is_sorted_by(|a, b| a < b)) {
            return fail("spring.force", "it must grow with the travel, which is positive in bump");
        }
        let speed = ("speed", &unit::SPEED);
        let mut damper = Law::read(doc, &key("damper"), (&unit::DAMPING, Sign::NonNegative), [speed, force])?;
        if let Law::Table(table) = &mut damper {
            if table.xs.iter().zip(&table.ys).any(|(speed, force)| speed * force < 0.0) {
                return fail("damper.force", "each must have its speed's sign: positive in bump, negative in rebound");
            }
            *table = both_ways(table);
        }

        let bump_toe = any("bump_toe", &unit::ANGLE_PER_LENGTH, [travel, angle])?;
        let bump_camber = any("bump_camber", &unit::ANGLE_PER_LENGTH, [travel, angle])?;
        // A measured table may hold whole angles, or only their change.
        let at_rest = |law: &Law, own: f64| match law {
            Law::Table(table) if table.at(0.0).abs() > 1e-9 => table.at(0.0),
            _ => own,
        };
        let (toe, camber) = (at_rest(&bump_toe, self.toe), at_rest(&bump_camber, self.camber));
        // A bare number beyond these was meant in degrees.
        for (name, angle, likely) in [("toe", self.toe, 0.035), ("camber", self.camber, 0.14)] {
            if angle.abs() > likely && doc.get(&key(name)).is_some_and(|value| !value.is_str()) {
                return fail(name, &format!("a bare angle is in radians; did you mean `{angle} deg`?"));
            }
            if angle.abs() > 0.5 {
                return fail(name, "it must be within 28 degrees");
            }
        }
        let roll_center_height = any("roll_center_height", &unit::LENGTH, [travel, ("height", &unit::LENGTH)])?;
        let anti_pitch = any(own, &unit::NUMBER, [travel, ("share", &unit::NUMBER)])?;
        let limits = [
            ("bump_toe", &bump_toe, 3.0, 0.5, "`deg/m` for a gain, and `mm` and `deg` in a table"),
            ("bump_camber", &bump_camber, 3.0, 0.5, "`deg/m` for a gain, and `mm` and `deg` in a table"),
            ("roll_center_height", &roll_center_height, self.track, self.track, "`mm`"),
            (own, &anti_pitch, 2.0, 2.0, "`%`, and `mm` in a table"),
            ("spring", &spring, f64::MAX, f64::MAX, "`mm`"),
        ];
        for (name, law, most_number, most_in_table, units) in limits {
            let is_absurd = match law {
                Law::Number(number) => number.abs() > most_number,
                Law::Table(Lookup { xs, ys }) => {
                    xs.iter().any(|x| x.abs() > 2.0) || ys.iter().any(|y| y.abs() > most_in_table)
                }
            };
            if is_absurd {
                return fail(
                    name,
                    &format!("no suspension has this; bare numbers are SI, so write units such as {units}"),
                );
            }
        }
        for (name, travel) in [("bump_travel", self.bump_travel), ("droop_travel", self.droop_travel)] {
            if travel > 2.0 {
                return fail(name, &format!("it is {travel} m; did you mean `{travel} mm`?"));
            }
            if self.bump_stop.is_some_and(|stop| stop.length > travel) {
                return fail("bump_stop.length", &format!("it must not exceed `{name}`"));
            }
        }

        let give = |name: &'static str, number: &Dimension, by, most: f64| {
            let key = key(&format!("compliance.{name}"));
            let response = Law::read(doc, &key, (number, Sign::Any), [by, angle])?.into_response();
            match response.xs.iter().any(|&x| response.with_slope(x).1.abs() > most) {
                true => Err(doc.error(
                    &key,
                    "no bushing is this soft; bare numbers are SI, so write `deg/kN`, `deg/kN m` or `deg`",
                )),
                false => Ok(response),
            }
        };
        let compliance = self.compliance.as_ref().map(|_| {
            Ok(Compliance {
                lateral_toe: give("lateral_toe", &unit::ANGLE_PER_FORCE, force, 1e-4)?,
                lateral_camber: give("lateral_camber", &unit::ANGLE_PER_FORCE, force, 1e-4)?,
                aligning_toe: give("aligning_toe", &unit::ANGLE_PER_TORQUE, ("moment", &unit::TORQUE), 1e-3)?,
                longitudinal_toe: give("longitudinal_toe", &unit::ANGLE_PER_FORCE, force, 1e-4)?,
            })
        });
        let compliance = compliance.transpose()?;
        Ok(Laws { spring, damper, toe, camber, bump_toe, bump_camber, roll_center_height, anti_pitch, compliance })
    }

    /// Springs the wheels with these coordinates, left and right, each with a `preload` in N.
    pub fn add_springs(&self, vehicle: &mut Description, laws: &Laws, travels: [&str; 2], preload: f64) {
        let split = |law: &Law| match law {
            Law::Number(gain) => (*gain, None),
            Law::Table(table) => (0.0, Some(table.clone())),
        };
        let shorter = self.bump_travel.min(self.droop_travel);
        let stop = self.bump_stop.unwrap_or(BumpStop { length: BUMP_STOP.0 * shorter, force: BUMP_STOP.1 * preload });
        for travel in travels {
            let ((stiffness, curve), (damping, damper)) = (split(&laws.spring), split(&laws.damper));
            let preload = preload - curve.as_ref().map_or(0.0, |curve| curve.at(0.0));
            let (name, on) = (travel.to_owned(), sum(&[(travel, 1.0)]));
            vehicle.spring.push(Spring { name, on, stiffness, preload, damping, rebound_damping: None, curve, damper });
            vehicle.limit.push(Limit {
                name: travel.to_owned(),
                range: [-self.droop_travel, self.bump_travel],
                cushion: stop.length,
                cushion_force: stop.force,
            });
        }
        if self.anti_roll_stiffness > 0.0 {
            let on = sum(&[(travels[0], 1.0), (travels[1], -1.0)]);
            let (name, stiffness) =
                (format!("anti-roll.{}", travels[0]), self.anti_roll_stiffness / (self.track * self.track));
            vehicle.spring.push(Spring { name, on, stiffness, ..Spring::default() });
        }
    }
}

impl Laws {
    /// About the design position: N/m.
    pub fn spring_rate(&self) -> f64 {
        gain(&self.spring, 0.01)
    }

    /// rad/m.
    pub fn camber_gain(&self) -> f64 {
        gain(&self.bump_camber, 0.01)
    }

    /// The mean of bump and rebound at the speeds of body motion, N·s/m.
    pub fn damping(&self) -> f64 {
        gain(&self.damper, 0.1)
    }
}

fn gain(law: &Law, span: f64) -> f64 {
    match law {
        Law::Number(gain) => *gain,
        Law::Table(table) => table.gain(span),
    }
}

/// A damper's table through the origin. If only one direction was measured, the other is like it.
fn both_ways(table: &Lookup) -> Lookup {
    let mut points = Vec::from_iter(table.xs.iter().copied().zip(table.ys.iter().copied()).filter(|it| it.0 != 0.0));
    if points[0].0 * points[points.len() - 1].0 > 0.0 {
        points.extend(points.clone().into_iter().map(|(speed, force)| (-speed, -force)));
    }
    points.push((0.0, 0.0));
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (xs, ys) = points.into_iter().unzip();
    Lookup { xs, ys }
}
