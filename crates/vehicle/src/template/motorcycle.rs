//! `[motorcycle]`: a frame that twists at its steering head, a telescopic fork, a swingarm, and a rider's leaning trunk.

mod rider;

use super::{GRAVITY, hinge, slide, sum};
use crate::compile::load_tire;
use crate::description::{Body, Description, Input, Limit, Servo, Shaft, Spring, Wheel};
use crate::driveline::spec::{Brake, Circuit};
use glam::{DMat3, DVec3, dvec3};
use rider::{Lean, Seat};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_spec::{Document, Files, Result, unit};

/// The bump stop takes this share of the shorter travel, and flat it carries this many times the static load.
const CUSHION: (f64, f64) = (0.15, 4.0);

/// Points are those of the machine settled under its rider. Springs are preloaded to stand there.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motorcycle {
    #[serde(deserialize_with = "unit::positive::length")]
    wheelbase: f64,
    /// With the engine and the rider's legs.
    frame: Mass,
    /// Its inertia is about axes that lean back with the steering axis.
    upper_fork: Mass,
    /// Its inertia is about axes that lean back with the steering axis.
    lower_fork: Mass,
    swingarm: Mass,
    /// The rider's.
    trunk: Mass,
    #[serde(deserialize_with = "unit::length")]
    swingarm_pivot: DVec3,
    /// The front sprocket's teeth over the rear one's. The chain runs parallel to the swingarm.
    #[serde(deserialize_with = "unit::non_negative::number")]
    sprocket_ratio: f64,
    steering: Steering,
    twist: Twist,
    lean: Lean,
    seat: Option<Seat>,
    front: End,
    rear: End,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mass {
    #[serde(deserialize_with = "unit::positive::mass")]
    mass: f64,
    #[serde(deserialize_with = "unit::length")]
    center: DVec3,
    #[serde(default, deserialize_with = "unit::non_negative::inertia")]
    inertia: DVec3,
    /// The integral of x·z over the mass.
    #[serde(default, deserialize_with = "unit::inertia")]
    inertia_xz: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Steering {
    /// On the steering axis, where the frame twists.
    #[serde(deserialize_with = "unit::length")]
    head: DVec3,
    /// From upright.
    #[serde(deserialize_with = "unit::angle")]
    rake: f64,
    #[serde(deserialize_with = "unit::positive::angle")]
    lock: f64,
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    damping: f64,
}

/// About the line through the head that is square to the steering axis.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Twist {
    #[serde(deserialize_with = "unit::positive::torsional_stiffness")]
    stiffness: f64,
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    damping: f64,
    #[serde(default)]
    locked: bool,
}

/// Spring, damper and travel are along the fork in front, and upright at the axle behind.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct End {
    #[serde(rename = "tire")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Tire>"))]
    _tire: Option<IgnoredAny>,
    #[serde(deserialize_with = "unit::positive::mass")]
    wheel_mass: f64,
    /// About a diameter, and about the axle.
    #[serde(deserialize_with = "unit::positive::inertia")]
    wheel_inertia: [f64; 2],
    #[serde(deserialize_with = "unit::positive::stiffness")]
    spring: f64,
    #[serde(deserialize_with = "unit::non_negative::damping")]
    damper: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    bump_travel: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    droop_travel: f64,
    #[serde(deserialize_with = "unit::non_negative::torque")]
    brake_torque: f64,
}

impl Mass {
    /// Its inertia's axes lean back by `lean`, rad.
    fn body(&self, name: &str, parent: Option<&str>, lean: f64) -> Body {
        let (name, parent, products) = (name.to_owned(), parent.map(str::to_owned), DVec3::Y * -self.inertia_xz);
        let body = Body {
            name,
            parent,
            joints: Vec::new(),
            mass: self.mass,
            center: self.center,
            inertia: self.inertia,
            products,
        };
        let turn = DMat3::from_rotation_y(-lean);
        let tensor = turn * body.tensor() * turn.transpose();
        Body { inertia: tensor.diagonal(), products: DVec3::Y * tensor.x_axis.z, ..body }
    }
}

impl Motorcycle {
    pub fn expand(&self, vehicle: &mut Description, doc: &Document, files: &Files) -> Result<()> {
        let fail = |key: &str, message: &str| Err(doc.error(&format!("motorcycle.{key}"), message));
        let Steering { head, rake, lock, damping } = self.steering;
        if let Some((key, angle)) = [("rake", rake), ("lock", lock)].into_iter().find(|it| it.1.abs() > 1.2) {
            return fail(
                &format!("steering.{key}"),
                &format!("a bare angle is in radians; did you mean `{angle} deg`?"),
            );
        }
        let (half, pivot) = (0.5 * self.wheelbase, self.swingarm_pivot);
        let arm = pivot.x + half;
        if !(0.1..self.wheelbase).contains(&arm) {
            return fail("swingarm_pivot", "it must lie between the axles; x is from midway between them");
        }
        let parts = [&self.frame, &self.upper_fork, &self.lower_fork, &self.swingarm, &self.trunk]
            .map(|it| (it.mass, it.center.x));
        let masses = || parts.into_iter().chain([(self.front.wheel_mass, half), (self.rear.wheel_mass, -half)]);
        let loads = [1.0, -1.0]
            .map(|sign| masses().map(|(mass, x)| mass * GRAVITY * (0.5 + sign * x / self.wheelbase)).sum::<f64>());
        if loads.into_iter().any(|load| load <= 0.0) {
            return fail(
                "frame.center",
                "the center of mass must lie between the axles; x is from midway between them",
            );
        }

        let up_the_fork = dvec3(-libm::sin(rake), 0.0, libm::cos(rake));
        let mut upper = self.upper_fork.body("handlebar", Some("chassis"), rake);
        if !self.twist.locked {
            upper.joints.push(hinge("twist", DVec3::Y.cross(up_the_fork), head, &[]));
            vehicle.spring.push(spring("twist", self.twist.stiffness, self.twist.damping, 0.0));
        }
        upper.joints.push(hinge("steer", up_the_fork, head, &[]));
        let lower = Body {
            joints: vec![slide("travel.front", up_the_fork, &[])],
            ..self.lower_fork.body("fork", Some("handlebar"), rake)
        };
        let swing = hinge("travel.rear", DVec3::Y, pivot, &[1.0 / arm]);
        let swingarm = Body { joints: vec![swing], ..self.swingarm.body("swingarm", Some("chassis"), 0.0) };
        vehicle.body.extend([self.frame.body("chassis", None, 0.0), upper, lower, swingarm]);

        let preloads = [
            (loads[0] - (self.front.wheel_mass + self.lower_fork.mass) * GRAVITY) * up_the_fork.z,
            loads[1] - (self.rear.wheel_mass + self.swingarm.mass * (pivot.x - self.swingarm.center.x) / arm) * GRAVITY,
        ];
        self.front.add(vehicle, (Circuit::Front, half), [loads[0], preloads[0]], doc, files)?;
        self.rear.add(vehicle, (Circuit::Rear, -half), [loads[1], preloads[1]], doc, files)?;

        // The handlebar is free but for the rider's arms, or a torque or an angle that is put on it.
        let (name, input) = ("steer".to_owned(), Input::Steer);
        vehicle.servo.push(Servo {
            name,
            input,
            reach: lock,
            rate: 1.0,
            stiffness: 0.0,
            damping: 0.0,
            strength: 0.0,
            ratio: 1.0,
        });
        vehicle.spring.push(spring("steer", 0.0, damping, 0.0));
        let stop = 1.03 * lock;
        vehicle.limit.push(Limit { name: "steer".to_owned(), range: [-stop, stop], ..Limit::default() });
        self.add_rider(vehicle);
        self.add_drive(vehicle, arm);
        Ok(())
    }

    /// `arm` is the swingarm's length, m.
    fn add_drive(&self, vehicle: &mut Description, arm: f64) {
        let mut chain = sum(&[("spin.rear", 1.0), ("travel.rear", self.sprocket_ratio / arm)]);
        chain.retain(|_, ratio| *ratio != 0.0);
        vehicle.drive(&chain);
        // The crank lies across the frame and turns as the wheels do, so it is a gyroscope too. Its inertia moves from
        // the engine's shaft to a body.
        if let Some(inertia) = vehicle.engine.as_ref().map(|engine| engine.inertia) {
            let (center, joints) = (self.frame.center, vec![hinge("engine", DVec3::Y, self.frame.center, &[])]);
            let (name, parent) = ("crank".to_owned(), Some("chassis".to_owned()));
            vehicle.body.push(Body { name, parent, joints, center, inertia: DVec3::Y * inertia, ..Body::default() });
            vehicle.shaft.push(Shaft { name: "engine".to_owned(), inertia: -inertia });
        }
    }
}

fn spring(coordinate: &str, stiffness: f64, damping: f64, preload: f64) -> Spring {
    Spring {
        name: coordinate.to_owned(),
        on: sum(&[(coordinate, 1.0)]),
        stiffness,
        preload,
        damping,
        ..Spring::default()
    }
}

impl End {
    /// At `x` (m), with the tire under `load` and the spring under `preload` (N).
    fn add(
        &self,
        vehicle: &mut Description,
        (circuit, x): (Circuit, f64),
        [load, preload]: [f64; 2],
        doc: &Document,
        files: &Files,
    ) -> Result<()> {
        let (end, carrier) = if circuit == Circuit::Front { ("front", "fork") } else { ("rear", "swingarm") };
        let (tire_key, [body, spin, travel]) =
            (format!("motorcycle.{end}.tire"), ["wheel", "spin", "travel"].map(|it| format!("{it}.{end}")));
        let tire = load_tire(doc, files, &tire_key)?;
        if load / tire.vertical_stiffness > tire.most_deflection() {
            return Err(doc.error(
                &tire_key,
                format!("it would stand on its rim under {load:.0} N; use a stiffer tire or less mass"),
            ));
        }
        let (hub, [across, about]) = (dvec3(x, 0.0, tire.radius - load / tire.vertical_stiffness), self.wheel_inertia);
        vehicle.body.push(Body {
            name: body.clone(),
            parent: Some(carrier.to_owned()),
            joints: vec![hinge(&spin, DVec3::Y, hub, &[])],
            mass: self.wheel_mass,
            center: hub,
            inertia: dvec3(across, about, across),
            ..Body::default()
        });
        vehicle.wheel.push(Wheel { name: end.to_owned(), body, tire_key: Some(tire_key), ..Wheel::default() });
        vehicle.spring.push(spring(&travel, self.spring, self.damper, preload));
        vehicle.limit.push(Limit {
            name: travel,
            range: [-self.droop_travel, self.bump_travel],
            cushion: CUSHION.0 * self.bump_travel.min(self.droop_travel),
            cushion_force: CUSHION.1 * load,
        });
        vehicle.brake.push(Brake { name: spin, circuit, torque: self.brake_torque, lag: 0.0 });
        Ok(())
    }
}
