//! Axles and steering, shared by the templates.

use super::{GRAVITY, hinge, slide, sum};
use crate::compile::load_tire;
use crate::description::{Body, Description, Input, Limit, Servo, Spring, Wheel};
use crate::driveline::spec::{Brake, Circuit};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_spec::{Document, Files, Result, unit};

/// Of a knuckle or a swingarm about its own center, m.
const GYRATION_RADIUS: f64 = 0.12;
/// The bump stop takes this share of the bump travel, and flat it carries this many times the static load.
const CUSHION: (f64, f64) = (0.3, 4.0);
const SIDES: [(char, f64); 2] = [('l', 1.0), ('r', -1.0)];

/// Figures are for one wheel, and springs and dampers as they act at that wheel.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Axle {
    #[serde(deserialize_with = "unit::positive::length")]
    pub track: f64,
    #[serde(rename = "tire")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Tire>"))]
    _tire: Option<IgnoredAny>,
    /// All that spins.
    #[serde(deserialize_with = "unit::positive::mass")]
    pub wheel_mass: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub wheel_inertia: f64,
    /// All that moves with the wheel and does not spin.
    #[serde(deserialize_with = "unit::positive::mass")]
    pub carrier_mass: f64,
    #[serde(deserialize_with = "unit::positive::stiffness")]
    pub spring_rate: f64,
    #[serde(deserialize_with = "unit::non_negative::damping")]
    pub bump_damping: f64,
    #[serde(deserialize_with = "unit::non_negative::damping")]
    pub rebound_damping: f64,
    /// From the curb position.
    #[serde(deserialize_with = "unit::positive::length")]
    pub bump_travel: f64,
    /// From the curb position.
    #[serde(deserialize_with = "unit::positive::length")]
    pub droop_travel: f64,
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub brake_torque: f64,
    /// Force at each wheel for each meter by which their travels differ. This and all below are for independent wheels.
    #[serde(default, deserialize_with = "unit::non_negative::stiffness")]
    pub anti_roll_rate: f64,
    #[serde(default, deserialize_with = "unit::length")]
    pub roll_center_height: f64,
    /// The wheel's top leans inward by this much, in rad for each meter of bump.
    #[serde(default, deserialize_with = "unit::number")]
    pub camber_gain: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Steering {
    /// The road wheels' greatest mean angle.
    #[serde(deserialize_with = "unit::positive::angle")]
    pub lock: f64,
    /// The handlebar's or steering wheel's angle over the road wheels'.
    #[serde(deserialize_with = "unit::positive::number")]
    pub ratio: f64,
    /// 0 keeps the wheels parallel and 1 points both at the center of a slow turn.
    #[serde(deserialize_with = "unit::number")]
    pub ackermann: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub caster: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub kingpin_inclination: f64,
    #[serde(deserialize_with = "unit::length")]
    pub scrub_radius: f64,
    /// The most that the arms apply at the handlebar or steering wheel.
    #[serde(deserialize_with = "unit::positive::torque")]
    pub arm_torque: f64,
    /// The fastest that they turn it.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub arm_speed: f64,
    /// The handlebar's or steering wheel's center, and a point lower on its axis.
    #[serde(deserialize_with = "unit::length")]
    pub column: [DVec3; 2],
}

/// An axle in its place, standing under its curb load.
pub struct Placed<'a> {
    pub axle: &'a Axle,
    circuit: Circuit,
    /// Midway between the hubs.
    pub center: DVec3,
    /// On one tire, N.
    load: f64,
    tire_key: String,
}

/// Stands the front and the rear axle of `template` under their loads.
pub fn place<'a>(
    axles: [&'a Axle; 2],
    loads: [f64; 2],
    wheelbase: f64,
    (doc, files, template): (&Document, &Files, &str),
) -> Result<[Placed<'a>; 2]> {
    let one = |index: usize, end: &str, circuit: Circuit, x: f64| {
        let (tire_key, load) = (format!("{template}.{end}.tire"), 0.5 * loads[index]);
        let tire = load_tire(doc, files, &tire_key)?;
        let deflection = load / tire.vertical_stiffness;
        if deflection > tire.most_deflection() {
            let message = format!(
                "the {end} tires would stand on their rims under {load:.0} N each; use stiffer tires or less mass"
            );
            return Err(doc.error(&format!("{template}.curb.mass"), message));
        }
        Ok(Placed { axle: axles[index], circuit, center: dvec3(x, 0.0, tire.radius - deflection), load, tire_key })
    };
    Ok([one(0, "front", Circuit::Front, 0.5 * wheelbase)?, one(1, "rear", Circuit::Rear, -0.5 * wheelbase)?])
}

impl Placed<'_> {
    fn corner(&self, side: char) -> String {
        format!("{}{side}", if self.circuit == Circuit::Front { 'f' } else { 'r' })
    }

    fn hub(&self, sign: f64) -> DVec3 {
        self.center + DVec3::Y * (0.5 * sign * self.axle.track)
    }

    fn add_wheel(&self, vehicle: &mut Description, side: char, sign: f64, body: &str) {
        let (center, tire_key) = (Some(self.hub(sign)), Some(self.tire_key.clone()));
        vehicle.wheel.push(Wheel {
            name: self.corner(side),
            body: body.to_owned(),
            center,
            tire_key,
            ..Wheel::default()
        });
    }

    /// Springs `wheels` wheels on `travel`, which is their rise in meters. `unsprung` is the mass that it lifts, kg.
    fn add_spring(&self, vehicle: &mut Description, travel: &str, wheels: f64, unsprung: f64) {
        let axle = self.axle;
        vehicle.spring.push(Spring {
            name: travel.to_owned(),
            on: sum(&[(travel, 1.0)]),
            stiffness: wheels * axle.spring_rate,
            preload: wheels * self.load - unsprung * GRAVITY,
            damping: wheels * axle.bump_damping,
            rebound_damping: Some(wheels * axle.rebound_damping),
            ..Spring::default()
        });
        vehicle.limit.push(Limit {
            name: travel.to_owned(),
            range: [-axle.droop_travel, axle.bump_travel],
            cushion: CUSHION.0 * axle.bump_travel.min(axle.droop_travel),
            cushion_force: CUSHION.1 * wheels * self.load,
        });
    }

    fn wheel_inertia(&self) -> DVec3 {
        dvec3(0.6, 1.0, 0.6) * self.axle.wheel_inertia
    }

    /// Each wheel on a linkage of its own, steered if `steering` gives the steering and the wheelbase.
    pub fn add_independent(&self, vehicle: &mut Description, steering: Option<(&Steering, f64)>) {
        let axle = self.axle;
        for (side, sign) in SIDES {
            let name = |part: &str| format!("{part}.{}", self.corner(side));
            let (hub, travel) = (self.hub(sign), name("travel"));
            // The patch moves at right angles to the line to the roll center, and the wheel cambers about the patch.
            let path = dvec3(0.0, sign * 2.0 * axle.roll_center_height / axle.track, 1.0);
            let mut joints = vec![slide(&travel, path, &[path.length()])];
            if axle.camber_gain != 0.0 {
                joints.push(hinge(&travel, DVec3::X * sign, hub.with_z(0.0), &[axle.camber_gain]));
            }
            if let Some((steering, wheelbase)) = steering {
                let kingpin = dvec3(-libm::tan(steering.caster), -sign * libm::tan(steering.kingpin_inclination), 1.0);
                let through = hub + DVec3::Y * (kingpin.y * hub.z - sign * steering.scrub_radius);
                let toe_out = sign * steering.ackermann * 0.5 * axle.track / wheelbase;
                joints.push(hinge("steer", kingpin, through, &[kingpin.length(), toe_out]));
            }
            vehicle.body.push(carrier(name("knuckle"), joints, axle.carrier_mass, hub));
            vehicle.body.push(Body {
                name: name("wheel"),
                parent: Some(name("knuckle")),
                joints: vec![hinge(&name("spin"), DVec3::Y, hub, &[])],
                mass: axle.wheel_mass,
                center: hub,
                inertia: self.wheel_inertia(),
                ..Body::default()
            });
            self.add_wheel(vehicle, side, sign, &name("wheel"));
            self.add_spring(vehicle, &travel, 1.0, axle.wheel_mass + axle.carrier_mass);
            vehicle.brake.push(Brake {
                name: name("spin"),
                circuit: self.circuit,
                torque: axle.brake_torque,
                lag: 0.0,
            });
        }
        if axle.anti_roll_rate > 0.0 {
            let on = SIDES.iter().map(|&(side, sign)| (format!("travel.{}", self.corner(side)), sign)).collect();
            let name = format!("anti-roll.{}", self.corner('l'));
            vehicle.spring.push(Spring { name, on, stiffness: axle.anti_roll_rate, ..Spring::default() });
        }
    }

    /// Both wheels on one shaft, in a swingarm that can only pitch about `pivot`.
    pub fn add_swingarm(&self, vehicle: &mut Description, pivot: DVec3) {
        let axle = self.axle;
        let joints = vec![hinge("travel.rear", DVec3::Y, pivot, &[1.0 / (pivot.x - self.center.x)])];
        vehicle.body.push(carrier(
            "swingarm".to_owned(),
            joints,
            2.0 * axle.carrier_mass,
            self.center.lerp(pivot, 0.25),
        ));
        let spread = 0.25 * axle.wheel_mass * axle.track * axle.track;
        vehicle.body.push(Body {
            name: "axle".to_owned(),
            parent: Some("swingarm".to_owned()),
            joints: vec![hinge("spin.rear", DVec3::Y, self.center, &[])],
            mass: 2.0 * axle.wheel_mass,
            center: self.center,
            inertia: 2.0 * (self.wheel_inertia() + dvec3(spread, 0.0, spread)),
            ..Body::default()
        });
        for (side, sign) in SIDES {
            self.add_wheel(vehicle, side, sign, "axle");
        }
        self.add_spring(vehicle, "travel.rear", 2.0, 2.0 * (axle.wheel_mass + 0.75 * axle.carrier_mass));
        vehicle.brake.push(Brake {
            lag: 0.0,
            name: "spin.rear".to_owned(),
            circuit: self.circuit,
            torque: 2.0 * axle.brake_torque,
        });
    }
}

fn carrier(name: String, joints: Vec<crate::description::Joint>, mass: f64, center: DVec3) -> Body {
    let inertia = DVec3::splat(mass * GYRATION_RADIUS * GYRATION_RADIUS);
    Body { name, parent: Some("chassis".to_owned()), joints, mass, center, inertia, ..Body::default() }
}

impl Steering {
    /// Adds the handlebar or steering wheel, with `inertia` about its axis (kg·m²), and the arms that turn it.
    pub fn add(&self, vehicle: &mut Description, inertia: f64, doc: &Document, template: &str) -> Result<()> {
        let error = |key: &str, message: &str| Err(doc.error(&format!("{template}.steering.{key}"), message));
        let angles = [("lock", self.lock), ("caster", self.caster), ("kingpin_inclination", self.kingpin_inclination)];
        if let Some((key, angle)) = angles.into_iter().find(|(_, angle)| angle.abs() > 1.05) {
            return error(key, &format!("it is {angle} rad, over 60 degrees; did you mean `{angle} deg`?"));
        }
        if self.ackermann.abs() > 1.5 {
            return error("ackermann", "it must lie between -1.5 and 1.5; write `0.6` or `60 %`");
        }
        let [top, bottom] = self.column;
        if top == bottom {
            return error("column", "its two points must differ");
        }
        vehicle.body.push(Body {
            name: "handlebar".to_owned(),
            parent: Some("chassis".to_owned()),
            joints: vec![hinge("steer", top - bottom, top, &[self.ratio])],
            mass: 3.0,
            center: top,
            inertia: DVec3::splat(inertia),
            ..Body::default()
        });
        // Braced arms give way by about 3 degrees of road wheel before they run out of strength.
        let strength = self.arm_torque * self.ratio;
        vehicle.servo.push(Servo {
            name: "steer".to_owned(),
            input: Input::Steer,
            reach: self.lock,
            rate: self.arm_speed / self.ratio,
            stiffness: strength / 0.05,
            damping: strength * 0.5,
            strength,
            ratio: self.ratio,
        });
        let stop = 1.03 * self.lock;
        vehicle.limit.push(Limit { name: "steer".to_owned(), range: [-stop, stop], ..Limit::default() });
        Ok(())
    }
}
