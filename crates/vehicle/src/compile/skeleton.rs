//! Bodies, joints and shafts into a multibody tree.

use super::names::{Names, at_most};
use crate::description::{self, Description};
use glam::{DMat3, DVec3};
use skidpad_multibody::{Body, Curve, Joint, JointKind, MOST_COORDINATES, Role, Solver, State, Tree};
use skidpad_spec::{Document, Result};

const MOST_JOINTS: usize = 8;

pub struct Skeleton {
    pub tree: Tree,
    pub bodies: Names,
    pub coordinates: Names,
}

pub fn build(vehicle: &Description, doc: &Document) -> Result<Skeleton> {
    let Some(root) = vehicle.body.first() else {
        return Err(doc.error("", "this vehicle has no body; start from `base = \"quad\"`, a template or a `[[body]]`"));
    };
    if root.parent.is_some() || !root.joints.is_empty() || root.mass == 0.0 || !root.has_definite_inertia() {
        let message =
            "the first body is the chassis; it needs mass and inertia about all axes, and no parent or joints";
        return Err(doc.error(&format!("body.{}", root.name), message));
    }
    let names = Names::unique("body", vehicle.body.iter().map(|body| &body.name), doc)?;
    let mut coordinates = Names::new("coordinate");
    let mut bodies = Vec::new();
    for (index, body) in vehicle.body.iter().enumerate() {
        let key = |field: &str| format!("body.{}.{field}", body.name);
        let parent = body.parent.as_ref().map_or(Ok(0), |parent| names.find(parent, &key("parent"), doc))?;
        if index > 0 && parent >= index {
            return Err(doc.error(&key("parent"), "a parent must come before its child in the file"));
        }
        if body.products != DVec3::ZERO && !body.has_definite_inertia() {
            return Err(doc.error(&key("products"), "no body has such an inertia; they must be small beside `inertia`"));
        }
        at_most(MOST_JOINTS, body.joints.len(), &key("joints"), doc)?;
        let mut joints = Vec::new();
        for (number, spec) in body.joints.iter().enumerate() {
            let compiled = joint(spec, body.center, coordinates.insert(&spec.coordinate));
            joints.push(compiled.map_err(|message| doc.error(&key(&format!("joints.{number}")), message))?);
        }
        let whole =
            Body { parent, joints, mass: body.mass, center: body.center, inertia: body.tensor(), role: Role::Whole };
        bodies.push(Body { role: role(vehicle, &body.name, &whole), ..whole });
    }

    Names::unique("shaft", vehicle.shaft.iter().map(|shaft| &shaft.name), doc)?;
    let shafts =
        vehicle.shaft.iter().map(|shaft| (shaft.name.clone(), shaft.inertia)).chain(vehicle.driveline_shafts());
    let shafts: Vec<(usize, f64)> = shafts.map(|(name, inertia)| (coordinates.insert(&name), inertia)).collect();
    let count = coordinates.all().len();
    if count > MOST_COORDINATES {
        return Err(
            doc.error("body", format!("joints and shafts name {count} coordinates; the most is {MOST_COORDINATES}"))
        );
    }
    let mut rotors = vec![0.0; count];
    shafts.into_iter().for_each(|(coordinate, inertia)| rotors[coordinate] += inertia);

    let tree = Tree::new(bodies, rotors);
    if let Some(coordinate) = weightless_coordinate(&tree) {
        let name = &coordinates.all()[coordinate];
        return Err(doc.error(
            "body",
            format!("coordinate `{name}` moves no mass of its own; give its body mass and inertia, or remove it"),
        ));
    }
    Ok(Skeleton { tree, bodies: names, coordinates })
}

fn role(vehicle: &Description, name: &str, body: &Body) -> Role {
    let is_bare = vehicle.body[0].name != name
        && vehicle.body.iter().all(|other| other.parent.as_deref() != Some(name))
        && vehicle.shape.iter().all(|shape| shape.body != name);
    let is_wheel = vehicle.wheel.iter().any(|wheel| wheel.body == name);
    match is_bare {
        true if body.inertia != DMat3::ZERO && body.is_round() => Role::Spinner,
        true if !is_wheel && body.mass == 0.0 && body.inertia == DMat3::ZERO => Role::Drawn,
        _ => Role::Whole,
    }
}

fn joint(spec: &description::Joint, center: DVec3, coordinate: usize) -> std::result::Result<Joint, &'static str> {
    let (kind, axis) = match (spec.hinge, spec.slide) {
        (Some(axis), None) => (JointKind::Hinge, axis),
        (None, Some(axis)) => (JointKind::Slide, axis),
        _ => return Err("give either `hinge` or `slide`, such as `hinge = [0, 1, 0]`"),
    };
    let curve = match *spec.curve {
        [] => [1.0, 0.0, 0.0],
        [a] => [a, 0.0, 0.0],
        [a, b] => [a, b, 0.0],
        [a, b, c] => [a, b, c],
        _ => return Err("`curve` has at most three numbers, for q, q² and q³"),
    };
    let axis = axis.try_normalize().ok_or("its axis must not be zero")?;
    Ok(Joint {
        kind,
        axis,
        at: spec.at.unwrap_or(center),
        coordinate,
        curve: spec.spline.clone().unwrap_or(Curve::Cubic(curve)),
    })
}

fn weightless_coordinate(tree: &Tree) -> Option<usize> {
    let mut solver = Solver::new(tree, 0);
    solver.begin(tree, &State::new(tree), DVec3::ZERO, 1.0);
    solver.factor(tree);
    (0..tree.coordinates()).rev().find(|&coordinate| !(1e-9..f64::INFINITY).contains(&solver.inertia_of(coordinate)))
}
