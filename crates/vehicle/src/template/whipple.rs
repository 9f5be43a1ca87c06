//! `[whipple]`: the benchmark bicycle of Meijaard, Papadopoulos, Ruina and Schwab (2007), in their names and axes.
//!
//! Their x runs forward from the rear contact and their z down. Their wheels cannot slip; ours have tires as stiff as the
//! step allows.

use super::hinge;
use crate::description::{Body, Description, Input, Limit, Servo, Shape, Wheel, hull_friction};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use skidpad_spec::{Document, Files, Kind, Result, unit};
use std::f64::consts::FRAC_PI_2;

/// A tire's side force for each radian, in loads. The roots' error falls with its inverse.
const CORNERING: f64 = 2000.0;

/// The benchmark bicycle's parameters, named as Meijaard and others (2007) name them, with z down.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(non_snake_case, reason = "these are the benchmark's names")]
pub struct Whipple {
    #[serde(deserialize_with = "unit::positive::length")]
    w: f64,
    #[serde(deserialize_with = "unit::length")]
    c: f64,
    #[serde(deserialize_with = "unit::angle")]
    lam: f64,
    /// Without it, the world's.
    #[serde(default, deserialize_with = "unit::positive::acceleration")]
    g: Option<f64>,
    #[serde(deserialize_with = "unit::positive::length")]
    rR: f64,
    #[serde(deserialize_with = "unit::non_negative::mass")]
    mR: f64,
    #[serde(deserialize_with = "unit::non_negative::inertia")]
    IRxx: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IRyy: f64,
    #[serde(deserialize_with = "unit::length")]
    xB: f64,
    #[serde(deserialize_with = "unit::length")]
    zB: f64,
    #[serde(deserialize_with = "unit::positive::mass")]
    mB: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IBxx: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IByy: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IBzz: f64,
    #[serde(deserialize_with = "unit::inertia")]
    IBxz: f64,
    #[serde(deserialize_with = "unit::length")]
    xH: f64,
    #[serde(deserialize_with = "unit::length")]
    zH: f64,
    #[serde(deserialize_with = "unit::non_negative::mass")]
    mH: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IHxx: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IHyy: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IHzz: f64,
    #[serde(deserialize_with = "unit::inertia")]
    IHxz: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    rF: f64,
    #[serde(deserialize_with = "unit::non_negative::mass")]
    mF: f64,
    #[serde(deserialize_with = "unit::non_negative::inertia")]
    IFxx: f64,
    #[serde(deserialize_with = "unit::positive::inertia")]
    IFyy: f64,
}

impl Whipple {
    pub fn expand(&self, vehicle: &mut Description, doc: &Document, files: &Files) -> Result<()> {
        let fail = |key: &str, message: &str| Err(doc.error(&format!("whipple.{key}"), message));
        if let Some((key, _)) = [("zB", self.zB), ("zH", self.zH)].into_iter().find(|(_, z)| *z >= 0.0) {
            return fail(key, "the benchmark's z points down, so a height is negative");
        }
        if self.lam.abs() >= FRAC_PI_2 {
            return fail(
                "lam",
                &format!("it is the steering axis' angle from upright; did you mean `{} deg`?", self.lam),
            );
        }
        let mass = self.mR + self.mB + self.mH + self.mF;
        let front_share = (self.xB * self.mB + self.xH * self.mH + self.w * self.mF) / (mass * self.w);
        if !(0.01..0.99).contains(&front_share) {
            return fail("xB", "the center of mass must lie between the wheels");
        }
        let place = |x: f64, z: f64| dvec3(x - 0.5 * self.w, 0.0, -z);
        let body = |name: &str, parent: Option<&str>, mass, center, inertia, xz: f64| Body {
            name: name.to_owned(),
            parent: parent.map(str::to_owned),
            joints: Vec::new(),
            mass,
            center,
            inertia,
            products: DVec3::Y * -xz,
        };
        let (rear, front) = (place(self.xB, self.zB), place(self.xH, self.zH));
        let chassis = body("chassis", None, self.mB, rear, dvec3(self.IBxx, self.IByy, self.IBzz), self.IBxz);
        let mut fork =
            body("handlebar", Some("chassis"), self.mH, front, dvec3(self.IHxx, self.IHyy, self.IHzz), self.IHxz);
        if let Some((key, _)) =
            [("IBxz", &chassis), ("IHxz", &fork)].into_iter().find(|it| !it.1.has_definite_inertia())
        {
            return fail(
                key,
                "no body has this; its square must be less than the product of the xx and the zz inertia",
            );
        }
        let axis = dvec3(-libm::sin(self.lam), 0.0, libm::cos(self.lam));
        fork.joints.push(hinge("steer", axis, place(self.w + self.c, 0.0), &[]));
        vehicle.body.extend([chassis, fork]);

        let wheels = [
            ("front", "handlebar", self.w, self.rF, self.mF, [self.IFxx, self.IFyy], front_share),
            ("rear", "chassis", 0.0, self.rR, self.mR, [self.IRxx, self.IRyy], 1.0 - front_share),
        ];
        for (name, parent, x, radius, own_mass, [across, about], share) in wheels {
            let (hub, body_name) = (place(x, -radius), format!("wheel.{name}"));
            let joints = vec![hinge(&format!("spin.{name}"), DVec3::Y, hub, &[])];
            vehicle.body.push(Body {
                joints,
                ..body(&body_name, Some(parent), own_mass, hub, dvec3(across, about, across), 0.0)
            });
            let ideal = Some(knife_edge(radius, share * mass * self.g.unwrap_or(super::GRAVITY), files)?);
            vehicle.wheel.push(Wheel { name: name.to_owned(), body: body_name, ideal, ..Wheel::default() });
        }
        // Nobody holds the handlebar, but a torque or an angle may be put on it.
        let (name, input) = ("steer".to_owned(), Input::Steer);
        vehicle.servo.push(Servo {
            name,
            input,
            reach: 1.4,
            rate: 1.0,
            stiffness: 0.0,
            damping: 0.0,
            strength: 0.0,
            ratio: 1.0,
        });
        vehicle.limit.push(Limit { name: "steer".to_owned(), range: [-1.45, 1.45], ..Limit::default() });
        vehicle.shape.push(Shape {
            _name: None,
            body: "chassis".to_owned(),
            from: rear,
            to: Some(rear * dvec3(1.0, 1.0, 1.4)),
            radius: (0.2 * rear.z).max(0.01),
            mirror: false,
            friction: hull_friction(),
        });
        vehicle.gravity = self.g;
        Ok(())
    }
}

/// A tire under `load` (N) with no crown, trail, camber thrust or loss. Mounting softens its carcass to what the step bears.
fn knife_edge(radius: f64, load: f64, files: &Files) -> Result<skidpad_tire::Tire> {
    let text = format!(
        "radius = {radius:e}\nwidth = {:e}\nrim_radius = {:e}\nflat_tread = true\nrolling_resistance = 0\n\
         vertical_stiffness = 3e7\nvertical_damping = {load:e}\nlongitudinal_stiffness = 3e5\nlateral_stiffness = 3e7\n\
         twist_stiffness = 1e-6\n\
         linear = {{ nominal_load = {load:e}, slip_stiffness = {:e}, cornering_stiffness = {:e}, trail = 0 }}",
        0.15 * radius,
        0.8 * radius,
        30.0 * load,
        CORNERING * load,
    );
    skidpad_tire::load(&Document::from_text(files, Kind::Tire, "whipple", &text)?, files)
}
