//! Joins links into bodies, all in the root link's frame, and makes up for masses and meshes that are missing.

use super::paths::is_gltf;
use super::robot::{Form, Joint, Link, Robot, Shape};
use super::wheels::Wheel;
use crate::geometry::principal_axes;
use crate::keys::listed;
use crate::mass::Mass;
use crate::shelf::Shelf;
use crate::solid::{Primitive, Solid, Use};
use glam::{DAffine3, DMat3, DQuat, DVec3};
use skidpad_spec::Result;

/// Of a link that needs a mass and has none, kg/m³.
const DENSITY: f64 = 500.0;
/// Of a fixed link that is named a caster.
const CASTER_FRICTION: f64 = 0.02;

pub struct Body {
    pub name: String,
    /// The first body's is itself.
    pub parent: usize,
    pub motion: Option<Motion>,
    pub mass: Mass,
    pub parts: Vec<Part>,
    /// Each link's index and origin.
    pub links: Vec<(usize, DVec3)>,
    has_lost_mesh: bool,
    /// Its main link has lost all its shapes.
    has_bare_link: bool,
}

/// How a body moves: by `ratio` × the coordinate of the joint `leader`.
#[derive(Clone, Copy)]
pub struct Motion {
    pub joint: usize,
    pub leader: usize,
    pub ratio: f64,
    pub is_hinge: bool,
    pub at: DVec3,
    pub axis: DVec3,
    /// Where the joint stands in the design pose.
    pub rest: f64,
}

pub struct Part {
    pub shape: Shape,
    pub used: Use,
    pub friction: Option<f64>,
}

pub fn says(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}

pub const WHEEL: &[&str] = &["wheel", "tire", "tyre"];
pub const CASTER: &[&str] = &["caster", "castor"];

/// Parents come first. `turn` takes the root link's axes to the design frame's.
pub fn join(robot: &Robot, turn: DMat3) -> Vec<Body> {
    let body = |link: usize, parent, motion| {
        let (name, mass) = (robot.links[link].name.clone(), Mass::NONE);
        Body {
            name,
            parent,
            motion,
            mass,
            parts: Vec::new(),
            links: Vec::new(),
            has_lost_mesh: false,
            has_bare_link: false,
        }
    };
    let mut bodies = vec![body(robot.root, 0, None)];
    let mut pending = vec![(robot.root, DAffine3::from_mat3(turn), 0, None)];
    while let Some((link, pose, mut carrier, motion)) = pending.pop() {
        if motion.is_some() {
            bodies.push(body(link, carrier, motion));
            carrier = bodies.len() - 1;
        }
        bodies[carrier].add(link, &robot.links[link], pose);
        for (index, joint) in robot.joints.iter().enumerate().rev().filter(|(_, joint)| joint.parent == link) {
            // The design pose must lie within the limits, which zero need not.
            let leader = &robot.joints[joint.leader];
            let rest =
                joint.ratio * leader.range.map_or(0.0, |[least, most]| 0.0_f64.clamp(least, most)) + joint.offset;
            let moved = match joint.is_hinge {
                true => DAffine3::from_axis_angle(joint.axis, rest),
                false => DAffine3::from_translation(joint.axis * rest),
            };
            let pose = pose * joint.origin * moved;
            let (at, axis, Joint { leader, ratio, is_hinge, .. }) =
                (pose.translation, pose.matrix3 * joint.axis, joint);
            let motion = Motion { joint: index, leader: *leader, ratio: *ratio, is_hinge: *is_hinge, at, axis, rest };
            pending.push((joint.child, pose, carrier, moves(robot, joint).then_some(motion)));
        }
    }
    let links = || bodies[0].links.iter().map(|(link, _)| &robot.links[*link]);
    let heaviest = links().reduce(|best, link| if link.mass.mass > best.mass.mass { link } else { best });
    let main = links().find(|link| link.name == "base_link").or(heaviest).map(|link| link.name.clone());
    bodies[0].name = main.unwrap_or_default();
    // With nothing to collide, it would fall through the ground when it rolls over.
    if bodies[0].parts.iter().all(|part| part.used == Use::Look) {
        bodies[0].parts.iter_mut().for_each(|part| part.used = Use::Both);
    }
    bodies
}

/// CAD exporters write limits of zero where none were given, even for wheels.
fn moves(robot: &Robot, joint: &Joint) -> bool {
    let is_free = |joint: &Joint| {
        let is_wheel = says(&joint.name, WHEEL) || says(&robot.links[joint.child].name, WHEEL);
        !joint.is_fixed && (is_wheel || joint.range.is_none_or(|[least, most]| least < most))
    };
    is_free(joint) && is_free(&robot.joints[joint.leader]) && joint.ratio != 0.0
}

impl Body {
    fn add(&mut self, index: usize, link: &Link, pose: DAffine3) {
        self.links.push((index, pose.translation));
        self.mass = self.mass.plus(link.mass.placed(pose.matrix3, pose.translation));
        self.has_lost_mesh |= link.has_lost_mesh;
        self.has_bare_link |= link.has_lost_mesh
            && link.visuals.is_empty()
            && link.collisions.is_empty()
            && link.mass.mass >= 0.5 * self.mass.mass;
        let friction = link.friction.or(says(&link.name, CASTER).then_some(CASTER_FRICTION));
        let solid = if link.visuals.is_empty() { Use::Both } else { Use::Hull };
        let drawn = if link.collisions.is_empty() && link.has_lost_mesh { Use::Both } else { Use::Look };
        for (shapes, used) in [(&link.visuals, drawn), (&link.collisions, solid)] {
            for shape in shapes {
                let mut origin = pose * shape.origin;
                if matches!(&shape.form, Form::Mesh { file, .. } if is_gltf(file)) {
                    origin.matrix3 *= DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y);
                }
                let color = shape.color.or(link.lost_color.filter(|_| used == Use::Both));
                let shape = Shape { origin, color, ..shape.clone() };
                self.parts.push(Part { shape, used, friction: friction.filter(|_| used != Use::Look) });
            }
        }
    }

    pub fn add_plain(&mut self, primitive: Primitive, turn: DMat3, at: DVec3, used: Use) {
        let shape =
            Shape { origin: DAffine3::from_mat3_translation(turn, at), form: Form::Plain(primitive), color: None };
        self.parts.push(Part { shape, used, friction: None });
    }

    /// Those that collide, or all if none does.
    pub fn solids(&self, shelf: &mut Shelf) -> Result<Vec<Solid>> {
        let is_hollow = self.parts.iter().all(|part| part.used == Use::Look);
        let mut solids = Vec::new();
        for Part { shape, .. } in self.parts.iter().filter(|part| is_hollow || part.used != Use::Look) {
            let DAffine3 { matrix3: turn, translation: at } = shape.origin;
            match &shape.form {
                Form::Plain(primitive) => solids.push(Solid::of_primitive(*primitive, turn, at)),
                Form::Mesh { file, scale, .. } => {
                    solids.extend(shelf.take(file, &|_| true, turn * DMat3::from_diagonal(*scale), at)?);
                }
            }
        }
        Ok(solids)
    }
}

/// A body and all above it, up to the first.
pub fn chain(bodies: &[Body], body: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(body), |&body| (body > 0).then(|| bodies[body].parent))
}

/// The chassis, wheels and the ends of limbs must have a mass, and whatever has one must have an inertia.
pub fn give_mass(bodies: &mut [Body], wheels: &[Wheel], shelf: &mut Shelf, notes: &mut Vec<String>) -> Result<()> {
    let (mut weighed, mut spread, mut carries) = (Vec::new(), Vec::new(), vec![false; bodies.len()]);
    for (index, body) in bodies.iter_mut().enumerate().rev() {
        let (Mass { mass, center, .. }, inertia) = (body.mass, body.mass.inertia());
        let wheel = wheels.iter().find(|wheel| wheel.body == index);
        let axes = principal_axes(inertia);
        let least = (axes.transpose() * inertia * axes).diagonal().min_element();
        // Placeholders such as 1e-9 count as none.
        let has_inertia = least > mass * wheel.map_or(1e-6, |it| 0.02 * it.drum.radius * it.drum.radius);
        if mass > 0.0 && !has_inertia || mass == 0.0 && (index == 0 || wheel.is_some() || !carries[index]) {
            let shape = body.solids(shelf)?.iter().fold(Mass::NONE, |sum, solid| sum.plus(solid.mass().0));
            let ball = Mass { mass: 1e-3, center, spread: DMat3::IDENTITY * 1e-6 };
            let like = if shape.mass > 0.0 { shape } else { ball };
            if mass > 0.0 {
                body.mass = Mass { center, ..like.times(mass / like.mass) };
                spread.push(body.name.clone());
            } else if shape.mass > 0.0 || index == 0 {
                body.mass = like.times(DENSITY);
                weighed.push(body.name.clone());
            } else {
                body.motion = None;
            }
        }
        carries[body.parent] |= carries[index] || body.mass.mass > 0.0;
    }
    if !weighed.is_empty() {
        notes.push(format!("no mass is given for {}; took their shapes at {DENSITY} kg/m^3", listed(&weighed)));
    }
    if !spread.is_empty() {
        notes.push(format!("no possible inertia is given for {}; took that of their shapes", listed(&spread)));
    }
    Ok(())
}

/// Where all of a body's meshes are lost: for the chassis the box of its inertia, and for a limb a rod to each joint.
pub fn stand_in(bodies: &mut [Body], wheels: &[Wheel]) {
    let thickness = 0.1 * wheels.first().map_or(0.1, |wheel| wheel.drum.radius);
    for index in 0..bodies.len() {
        let ends = bodies.iter().skip(1).filter(|child| child.parent == index).filter_map(|child| child.motion);
        let ends = Vec::from_iter(ends.map(|motion| motion.at));
        let body = &mut bodies[index];
        if wheels.iter().any(|wheel| wheel.body == index) {
            // The page draws a better wheel than a bare collision cylinder.
            if body.has_lost_mesh && body.parts.iter().all(|part| part.used != Use::Look) {
                body.parts
                    .iter_mut()
                    .filter(|part| matches!(part.shape.form, Form::Plain(_)))
                    .for_each(|part| part.used = Use::Hull);
            }
            continue;
        }
        if !body.has_bare_link && (index > 0 || !body.parts.is_empty()) {
            continue;
        }
        let Mass { mass, center, spread } = body.mass;
        if index == 0 {
            let size = (spread.diagonal() * (12.0 / mass)).max(DVec3::splat(0.0025)).map(f64::sqrt);
            // It keeps clear of the ground, and within the wheels.
            let reach = wheels.iter().map(|it| (it.drum.center - center).abs()).reduce(DVec3::max);
            let size = size.min(reach.map_or(size, |reach| (1.5 * reach).max(DVec3::splat(10.0 * thickness))));
            body.add_plain(Primitive::Box(size), DMat3::IDENTITY, center, Use::Both);
        }
        let start = body.motion.map_or(center, |motion| motion.at);
        for end in ends.into_iter().chain(body.motion.map(|_| center).filter(|_| mass > 0.0)) {
            let Some(along) = (end - start).try_normalize().filter(|_| start.distance(end) > thickness) else {
                continue;
            };
            let rod = Primitive::Cylinder { radius: thickness, length: start.distance(end) };
            body.add_plain(
                rod,
                DMat3::from_quat(DQuat::from_rotation_arc(DVec3::Z, along)),
                start.midpoint(end),
                Use::Look,
            );
        }
    }
}
