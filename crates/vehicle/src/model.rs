//! A checked vehicle, with every name resolved. It never changes while it is driven.

use crate::actuators::Actuators;
use crate::compliance::Compliance;
use crate::description;
use crate::driveline::Driveline;
use crate::look::Look;
use crate::lookup::Lookup;
use crate::people::Occupant;
use crate::planar::PlanarModel;
use crate::steering::Steering;
use glam::{DVec2, DVec3};
use skidpad_multibody::{Term, Tree};
use skidpad_tire::Tire;

// States hold their lists inline, so that a step allocates nothing.
pub(crate) const MOST_WHEELS: usize = 12;
pub(crate) const MOST_SHAPES: usize = 64;
pub(crate) const MOST_PEOPLE: usize = 5;
pub(crate) const MOST_SERVOS: usize = 8;

#[derive(Debug)]
pub struct Model {
    pub name: String,
    pub description: String,
    /// With all who are aboard, kg.
    pub mass: f64,
    /// From the foremost hub to the rearmost, m.
    pub wheelbase: f64,
    /// The road wheels' mean angle at full steering input, rad.
    pub max_steer_angle: f64,
    /// The handlebar's or steering wheel's angle for each radian at the road wheels.
    pub steering_ratio: f64,
    pub has_four_wheel_drive: bool,
    /// Whether the driver sits in a closed cabin, at pedals.
    pub has_cabin: bool,
    /// Where the driver looks from: a body, and a point of the design frame.
    pub eye: (usize, DVec3),
    /// Length, width and height, m.
    pub size: DVec3,
    /// No part comes farther than this from the chassis' center of mass, m.
    pub reach: f64,
    /// Whether the rider is belted in, and whether someone sits behind them; none where there is no such choice.
    pub belt: Option<bool>,
    pub pillion: Option<bool>,
    /// What was assumed while its files were read.
    pub warnings: Vec<String>,
    /// The user's meshes, which only the page uses.
    pub skins: Vec<crate::Skin>,
    pub(crate) car: Option<CarChoices>,
    /// A benchmark's own, in place of the world's, m/s².
    pub(crate) gravity: Option<f64>,
    pub(crate) tree: Tree,
    pub(crate) planar: Option<PlanarModel>,
    pub(crate) steering: Option<Steering>,
    pub(crate) legs: Option<crate::Legs>,
    pub(crate) is_pedaled: bool,
    pub(crate) single_track: Option<Box<crate::SingleTrack>>,
    /// The center and the half sizes of a box around the shapes, if all of them are on the chassis, m.
    pub(crate) hull_box: Option<(DVec3, DVec3)>,
    pub(crate) people: Vec<Occupant>,
    pub(crate) vacated: Vec<Tree>,
    pub(crate) body_names: Vec<String>,
    pub(crate) coordinate_names: Vec<String>,
    pub(crate) wheels: Vec<Wheel>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) mounts: Vec<(String, usize, DVec3)>,
    pub(crate) springs: Vec<Spring>,
    pub(crate) limits: Vec<(usize, description::Limit)>,
    pub(crate) servos: Vec<(usize, description::Servo)>,
    pub(crate) actuators: Actuators,
    pub(crate) driveline: Driveline,
    /// m².
    pub drag_area: f64,
    /// A point of the chassis, m, and the force there along its axes for each pascal of the air ahead, m².
    pub(crate) air_load: Option<(DVec3, DVec3)>,
    pub(crate) look: Option<Look>,
}

/// The words that a car's file has for `model` and `car.steering.model`, and what follows from its springs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarChoices {
    pub model: &'static str,
    pub steering: &'static str,
    pub figures: CarFigures,
}

/// About the design position, with the tires in series with the springs. Pairs are front and rear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarFigures {
    /// Undamped, Hz.
    pub ride_frequencies: [f64; 2],
    pub damping_ratios: [f64; 2],
    /// N·m/rad.
    pub roll_stiffness: [f64; 2],
    /// rad for each m/s².
    pub roll_gradient: f64,
}

#[derive(Debug)]
pub(crate) struct Wheel {
    pub name: String,
    pub body: usize,
    pub center: DVec3,
    /// Unit, to the left; the wheel rolls forward when `spin` grows.
    pub axis: DVec3,
    pub spin: usize,
    /// The coordinate of its suspension, if it has one.
    pub travel: Option<usize>,
    /// Its place among the driveline's brakes.
    pub brake: usize,
    /// Its share of its body's inertia about the axle (kg·m²).
    pub inertia: f64,
    /// The least mass that resists a force on the tread: forward, by its spin, and sideways, kg.
    pub resisting_mass: DVec2,
    pub compliance: Option<Compliance>,
    pub tire: Tire,
}

#[derive(Debug)]
pub(crate) struct Shape {
    pub body: usize,
    pub from: DVec3,
    pub to: DVec3,
    pub half_length: f64,
    pub radius: f64,
    pub friction: f64,
    /// The bit of the person whose shape it is, if any.
    pub person: u8,
}

#[derive(Debug)]
pub(crate) struct Spring {
    pub terms: Vec<Term>,
    pub stiffness: f64,
    pub preload: f64,
    pub damping: f64,
    pub rebound_damping: f64,
    pub curve: Option<Lookup>,
    pub damper: Option<Lookup>,
}

impl Model {
    pub fn body_names(&self) -> &[String] {
        &self.body_names
    }

    /// m/s², where it has its own in place of the world's.
    pub fn own_gravity(&self) -> Option<f64> {
        self.gravity
    }

    pub fn wheel_names(&self) -> impl Iterator<Item = &str> {
        self.wheels.iter().map(|wheel| wheel.name.as_str())
    }

    /// The highest friction coefficient that any of its tires has on dry asphalt.
    pub fn highest_friction(&self) -> f64 {
        self.wheels.iter().map(|wheel| wheel.tire.highest_friction()).fold(0.0, f64::max)
    }

    /// Of the whole vehicle in its design pose, m.
    pub fn center_of_mass(&self) -> DVec3 {
        self.tree.bodies().iter().map(|body| body.center * body.mass).sum::<DVec3>() / self.mass
    }

    /// With no mass in the people whose bits are set.
    #[inline]
    pub(crate) fn tree_without(&self, thrown: u8) -> &Tree {
        self.vacated.get(usize::from(thrown).wrapping_sub(1)).unwrap_or(&self.tree)
    }

    /// The chassis' center of mass, m, and its inertia about that along the design axes, scaled up to the whole mass.
    pub fn as_one_body(&self) -> (DVec3, DVec3) {
        let chassis = &self.tree.bodies()[0];
        (chassis.center, chassis.inertia.diagonal() * (self.mass / chassis.mass))
    }

    /// The ends and radius of each capsule but the people's, in the design frame, m.
    pub fn hull(&self) -> impl Iterator<Item = (DVec3, DVec3, f64)> {
        self.shapes.iter().filter(|shape| shape.person == 0).map(|shape| (shape.from, shape.to, shape.radius))
    }

    /// The center, axis, radius and width of each wheel, in the design frame, m.
    pub fn wheel_drums(&self) -> impl Iterator<Item = (DVec3, DVec3, f64, f64)> {
        self.wheels.iter().map(|wheel| (wheel.center, wheel.axis, wheel.tire.radius, wheel.tire.width))
    }

    pub fn can_lean(&self) -> bool {
        self.servos.iter().any(|(_, servo)| servo.input == description::Input::Lean)
    }

    /// What menus and `check` need to know of a vehicle that came from the `[car]` template.
    pub fn car(&self) -> Option<CarChoices> {
        self.car
    }
}
