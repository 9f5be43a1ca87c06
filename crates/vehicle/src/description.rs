//! The general vehicle description, as users write it and as templates produce it.
//!
//! Geometry is in the design frame: x forward, y left, z up, the origin on the ground, every coordinate zero.
//! A quantity along a coordinate is in m and N where that slides, and in rad and N·m where it turns.

use crate::Gear;
use crate::compliance::Compliance;
use crate::driveline::spec::{Assists, Brake, Coupling, Cvt, Differential, Engine, Gearbox, Motor};
use crate::lookup::Lookup;
use crate::model::CarChoices;
use crate::planar::Planar;
use crate::steering::Feel;
use crate::template::{Car, Fidelity, Motorcycle, Quad, Utv, Whipple};
use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_multibody::Curve;
use skidpad_spec::unit;
use std::collections::BTreeMap;

/// A weighted sum of coordinates, by their names.
pub type Sum = BTreeMap<String, f64>;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Description {
    /// For menus.
    pub name: Option<String>,
    /// For menus and `skidpad list`.
    pub description: String,
    /// How it is drawn. Without one, its wheels and collision shapes are.
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Look>"))]
    pub look: Option<IgnoredAny>,
    /// On all wheels, whatever they name themselves. It may be a `.tir` file.
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Tire>"))]
    pub tire: Option<IgnoredAny>,
    /// A template, as are the four below. It expands into general parts, to which the file may add.
    pub quad: Option<Quad>,
    pub utv: Option<Utv>,
    pub car: Option<Box<Car>>,
    pub motorcycle: Option<Box<Motorcycle>>,
    pub whipple: Option<Box<Whipple>>,
    /// `false` keeps a built-in vehicle out of the page's menu.
    #[serde(rename = "in_menu")]
    pub _in_menu: Option<bool>,
    /// A car's; `14dof` by default.
    pub model: Option<Fidelity>,
    /// Whether the driver sits in a closed cabin, at pedals. It changes the help for keys, and what is heard.
    pub has_cabin: bool,
    /// The people of a template's vehicle, with the two below.
    pub rider: Option<Occupant>,
    pub passenger: Option<Occupant>,
    /// Loose in a side-by-side's bed, or belted on a car's rear seat.
    pub bed_passenger: Option<Occupant>,
    pub air: Air,
    pub engine: Option<Engine>,
    pub cvt: Option<Cvt>,
    pub gearbox: Option<Gearbox>,
    pub motor: Option<Motor>,
    /// In place of wheels. They carry the first body, which is then someone on foot.
    pub legs: Option<crate::Legs>,
    pub assist: Assists,
    /// The first of the general parts. At most 256, with 40 coordinates.
    pub body: Vec<Body>,
    pub shaft: Vec<Shaft>,
    /// At most 12.
    pub wheel: Vec<Wheel>,
    /// At most 256.
    pub spring: Vec<Spring>,
    pub limit: Vec<Limit>,
    /// At most 8.
    pub servo: Vec<Servo>,
    /// At most one on each coordinate.
    pub actuator: Vec<Actuator>,
    pub brake: Vec<Brake>,
    /// At most 12.
    pub coupling: Vec<Coupling>,
    /// At most 8.
    pub differential: Vec<Differential>,
    /// At most 64.
    pub shape: Vec<Shape>,
    pub mount: Vec<Mount>,
    /// At most 5.
    pub person: Vec<Person>,
    /// The simulation reads these.
    #[serde(rename = "sensor")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub _sensors: Option<IgnoredAny>,
    /// What the rider has chosen. A template that has a belt, or a place behind the rider, says whether it is in use.
    #[serde(skip)]
    pub gear: Gear,
    #[serde(skip)]
    pub belt: Option<bool>,
    #[serde(skip)]
    pub pillion: Option<bool>,
    /// These three come from `[car]` alone. With `planar`, the chassis rides a frame that follows the road.
    #[serde(skip)]
    pub choices: Option<CarChoices>,
    #[serde(skip)]
    pub feel: Feel,
    #[serde(skip)]
    pub planar: Option<Planar>,
    /// A template's.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// From `[whipple]`, m/s².
    #[serde(skip)]
    pub gravity: Option<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occupant {
    /// With 0, the seat is empty.
    #[serde(default, deserialize_with = "unit::non_negative::mass")]
    pub mass: f64,
    /// Of a two-wheeler's virtual rider; `expert` by default.
    pub skill: Option<crate::Skill>,
    /// In place of the seat's usual one.
    #[serde(default, deserialize_with = "unit::non_negative::force")]
    pub grip: Option<f64>,
}

/// Someone aboard, who may be thrown. The one who carries the `eye` works the controls.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    /// The body that is their trunk.
    pub name: String,
    /// Other bodies that leave with them.
    #[serde(default)]
    pub parts: Vec<String>,
    #[serde(deserialize_with = "unit::length")]
    pub hip: DVec3,
    #[serde(deserialize_with = "unit::length")]
    pub head: DVec3,
    /// The left one.
    #[serde(deserialize_with = "unit::length")]
    pub hand: DVec3,
    /// The left sole.
    #[serde(deserialize_with = "unit::length")]
    pub foot: DVec3,
    /// What hands and knees can hold, in any direction.
    #[serde(deserialize_with = "unit::non_negative::force")]
    pub grip: f64,
    /// The sideways force over the downward one at which they slide or topple from their seat.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub friction: f64,
    #[serde(default)]
    pub belted: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Air {
    /// The drag coefficient times the frontal area.
    #[serde(deserialize_with = "unit::non_negative::area")]
    pub drag_area: f64,
    /// The same for lift.
    #[serde(default, deserialize_with = "unit::area")]
    pub lift_area: f64,
    /// With it, both forces act here along the chassis' axes, as a wind tunnel gives them. Without it, drag acts at the
    /// center of mass against the velocity.
    #[serde(default, deserialize_with = "unit::length")]
    pub center: Option<DVec3>,
}

/// Where it has `parts`, its mass, center and inertia may be left out.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub name: String,
    /// By default the first body, which has none.
    pub parent: Option<String>,
    /// Between its parent and it; at most 8.
    #[serde(default)]
    pub joints: Vec<Joint>,
    #[serde(deserialize_with = "unit::non_negative::mass")]
    pub mass: f64,
    /// Of mass.
    #[serde(deserialize_with = "unit::length")]
    pub center: DVec3,
    /// Ixx, Iyy and Izz about the center.
    #[serde(deserialize_with = "unit::non_negative::inertia")]
    pub inertia: DVec3,
    /// The tensor's xy, xz and yz entries.
    #[serde(default, deserialize_with = "unit::inertia")]
    pub products: DVec3,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    /// One coordinate may drive several joints.
    pub coordinate: String,
    /// The axis, for a joint that turns.
    #[serde(default, deserialize_with = "unit::number")]
    pub hinge: Option<DVec3>,
    /// The direction, for a joint that slides.
    #[serde(default, deserialize_with = "unit::number")]
    pub slide: Option<DVec3>,
    /// A point on the hinge; by default the body's center.
    #[serde(default, deserialize_with = "unit::length")]
    pub at: Option<DVec3>,
    /// The joint moves by `curve[0]·q + curve[1]·q² + curve[2]·q³`; by default by q.
    #[serde(default, deserialize_with = "unit::number")]
    pub curve: Vec<f64>,
    /// A template's measured table, in place of `curve`.
    #[serde(skip)]
    pub spline: Option<Curve>,
}

/// A coordinate that turns no body, or extra inertia on one that does.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shaft {
    /// The coordinate's.
    pub name: String,
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub inertia: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wheel {
    pub name: String,
    /// Its last joint is the wheel's axle.
    pub body: String,
    /// By default the body's center.
    #[serde(default, deserialize_with = "unit::length")]
    pub center: Option<DVec3>,
    #[serde(rename = "tire")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Tire>"))]
    pub _tire: Option<IgnoredAny>,
    /// Where a template's file names this wheel's tire.
    #[serde(skip)]
    pub tire_key: Option<String>,
    #[serde(skip)]
    pub compliance: Option<Compliance>,
    /// A template's own tire, which stands for one that cannot slip.
    #[serde(skip)]
    pub ideal: Option<skidpad_tire::Tire>,
}

/// Along a coordinate that turns, read rad and N·m for m and N.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    pub name: String,
    /// A weighted sum of coordinates.
    pub on: Sum,
    #[serde(default, deserialize_with = "unit::non_negative::stiffness")]
    pub stiffness: f64,
    /// What it resists with when the sum is zero. With none, springs carry a vehicle under any gravity.
    #[serde(default, deserialize_with = "unit::force")]
    pub preload: f64,
    #[serde(default, deserialize_with = "unit::non_negative::damping")]
    pub damping: f64,
    /// While the sum falls; by default as `damping`.
    #[serde(default, deserialize_with = "unit::non_negative::damping")]
    pub rebound_damping: Option<f64>,
    /// A template's measured tables of further force, by the sum and by its rate.
    #[serde(skip)]
    pub curve: Option<Lookup>,
    #[serde(skip)]
    pub damper: Option<Lookup>,
}

/// The hard ends of a coordinate's travel, with a rubber cushion before each.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// The coordinate's.
    pub name: String,
    /// The least and the greatest, in m or rad.
    #[serde(deserialize_with = "unit::number")]
    pub range: [f64; 2],
    /// The rubber's length.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub cushion: f64,
    /// What the cushion gives when it is squashed flat.
    #[serde(default, deserialize_with = "unit::non_negative::force")]
    pub cushion_force: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Steer,
    Lean,
    LeanForward,
    /// The limbs only hold the coordinate at zero.
    None,
}

/// A person's limbs: they pull a coordinate toward where an input puts it, with limited strength and speed.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Servo {
    /// The coordinate's. For steering that is the road wheels' mean angle.
    pub name: String,
    pub input: Input,
    /// The coordinate at full input.
    #[serde(deserialize_with = "unit::positive::number")]
    pub reach: f64,
    /// Per second.
    #[serde(deserialize_with = "unit::positive::number")]
    pub rate: f64,
    #[serde(deserialize_with = "unit::non_negative::stiffness")]
    pub stiffness: f64,
    #[serde(deserialize_with = "unit::non_negative::damping")]
    pub damping: f64,
    /// With 0, the limb has let go.
    #[serde(deserialize_with = "unit::non_negative::force")]
    pub strength: f64,
    /// The handlebar's or steering wheel's angle for each unit of the coordinate.
    #[serde(default = "one", deserialize_with = "unit::positive::number")]
    pub ratio: f64,
}

/// A geared motor on a coordinate. On a slide its limits are bare numbers, in m/s and N.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actuator {
    /// The coordinate's.
    pub name: String,
    pub job: Job,
    /// The most, at the joint.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub speed: f64,
    /// The most, at the joint. A greater load turns it back.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub torque: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Drive,
    Steer,
    Level,
    Pan,
    Tilt,
    /// It keeps its coordinate at zero.
    Hold,
}

/// A sphere, or a capsule if it has two ends.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// Only so that `--set` and a file's `base` can address it.
    #[serde(rename = "name")]
    pub _name: Option<String>,
    pub body: String,
    #[serde(deserialize_with = "unit::length")]
    pub from: DVec3,
    #[serde(default, deserialize_with = "unit::length")]
    pub to: Option<DVec3>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    /// Whether it has a twin on the other side, at −y.
    #[serde(default)]
    pub mirror: bool,
    /// On dry asphalt.
    #[serde(default = "hull_friction", deserialize_with = "unit::non_negative::number")]
    pub friction: f64,
}

/// A named point on a body. The one named `eye` is the rider's view.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    pub name: String,
    pub body: String,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec3,
}

fn one() -> f64 {
    1.0
}

pub fn hull_friction() -> f64 {
    0.6
}
