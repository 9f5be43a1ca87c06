//! URDF has no word for a wheel. It is a body that turns without end about a level axis, is round, and is lowest.

use super::bodies::{Body, WHEEL, chain, says};
use super::robot::Robot;
use crate::axes::{self, Axes};
use crate::geometry::Bounds;
use crate::keys::listed;
use crate::shelf::Shelf;
use crate::solid::{Primitive, Solid, Use};
use crate::wheel::Drum;
use glam::{DMat3, DQuat, DVec3};
use skidpad_spec::Result;

pub struct Wheel {
    pub name: String,
    pub body: usize,
    pub drum: Drum,
    is_named: bool,
    /// It has no shape to give its size.
    is_guessed: bool,
}

/// The bodies that would be wheels if their axles were level.
pub fn candidates(robot: &Robot, bodies: &[Body], shelf: &mut Shelf) -> Result<Vec<Wheel>> {
    let mut wheels = Vec::<Wheel>::new();
    for (index, body) in bodies.iter().enumerate().rev() {
        let Some(motion) = body.motion.filter(|motion| motion.is_hinge) else { continue };
        let joint = &robot.joints[motion.joint];
        let is_named =
            says(&joint.name, WHEEL) || body.links.iter().any(|(link, _)| says(&robot.links[*link].name, WHEEL));
        let is_endless = joint.range.is_none_or(|[least, most]| is_named && (least == most || most - least > 6.0));
        if !is_endless || wheels.iter().any(|wheel| chain(bodies, wheel.body).any(|above| above == index)) {
            continue;
        }
        let points = Vec::from_iter(body.solids(shelf)?.iter().flat_map(Solid::corners).copied());
        let drum = if points.is_empty() {
            // A disc's, unless a footprint says how high the axle is.
            let of_disc = (2.0 * motion.axis.dot(body.mass.inertia() * motion.axis) / body.mass.mass).sqrt();
            let height = says(&robot.links[robot.root].name, &["footprint"]).then_some(motion.at.z);
            let radius = height.into_iter().chain([of_disc]).find(|it| (0.01..2.0).contains(it)).unwrap_or(0.1);
            let along = if body.mass.mass > 0.0 { motion.axis.dot(body.mass.center - motion.at) } else { 0.0 };
            Drum { center: motion.at + motion.axis * along, axis: motion.axis, radius, width: 0.7 * radius }
        } else {
            Drum::around(&points, motion.axis, Some(motion.at))
        };
        // A round thing reaches as far in every direction from its axle.
        let (u, v) = motion.axis.any_orthonormal_pair();
        let reaches =
            |way: DVec3| points.iter().any(|point| (point - motion.at).dot(way.normalize()) > 0.85 * drum.radius);
        let is_round = [u, v, u + v, u - v].into_iter().all(|way| reaches(way) && reaches(-way));
        if (is_named || is_round) && drum.radius >= 0.005 {
            wheels.insert(0, Wheel { name: String::new(), body: index, drum, is_named, is_guessed: points.is_empty() });
        }
    }
    Ok(wheels)
}

/// The turn that lays the axles along y. ROS has them so, and files from CAD often do not.
pub fn facing(wheels: &[Wheel], bodies: &[Body], notes: &mut Vec<String>) -> DMat3 {
    let votes =
        wheels.iter().map(|it| it.drum.axis * it.drum.axis * if it.is_named { 10.0 } else { 1.0 }).sum::<DVec3>();
    let across = DVec3::AXES[votes.max_position()];
    if wheels.len() < 2 || votes.y > 0.7 * votes.max_element() || across == DVec3::Z && votes.z < 2.5 {
        return DMat3::IDENTITY;
    }
    let hubs = Bounds::of(wheels.iter().filter(|it| it.drum.axis.dot(across).abs() > 0.7).map(|it| it.drum.center));
    let is_y_up = across == DVec3::Z || hubs.size().z > 3.0 * hubs.size().y + 1e-3;
    let up = if is_y_up { DVec3::Y * (bodies[0].mass.center.y - hubs.middle().y + 1e-6).signum() } else { DVec3::Z };
    let ahead = if across == DVec3::Z { DVec3::X } else { across.cross(up) };
    let by_name = wheels.iter().map(|wheel| {
        let (name, offset) = (&bodies[wheel.body].name, wheel.drum.center - hubs.middle());
        let side = |these: &[&str], those: &[&str]| f64::from(says(name, these)) - f64::from(says(name, those));
        side(&["front"], &["rear", "back"]) * offset.dot(ahead)
            + 0.1 * side(&["left"], &["right"]) * offset.dot(up.cross(ahead))
    });
    let forward = if by_name.sum::<f64>() < -1e-6 { -ahead } else { ahead };
    notes.push(format!(
        "its axles do not lie along y, so took {} to be forward and {} up",
        axes::name(forward),
        axes::name(up)
    ));
    Axes { up, forward }.design_from_model()
}

/// Keeps those on the ground, names them, and makes each roll forward as its own coordinate grows.
pub fn choose(mut wheels: Vec<Wheel>, bodies: &mut [Body], notes: &mut Vec<String>) -> Vec<Wheel> {
    wheels.retain(|wheel| wheel.drum.axis.z.abs() < 0.5);
    let ground = wheels.iter().map(|wheel| wheel.drum.bottom()).fold(f64::INFINITY, f64::min);
    wheels.retain(|wheel| wheel.drum.bottom() < ground + wheel.drum.radius * if wheel.is_named { 2.0 } else { 0.5 });
    let names = by_place(&wheels);
    let mut guessed = Vec::new();
    for (index, wheel) in wheels.iter_mut().enumerate() {
        let (body, drum) = (&mut bodies[wheel.body], &mut wheel.drum);
        let plain = || body.name.replace(|it: char| !it.is_alphanumeric(), "_");
        wheel.name = names.as_ref().map_or_else(plain, |names| names[index].to_owned());
        drum.axis *= if drum.axis.y < 0.0 { -1.0 } else { 1.0 };
        if let Some(motion) = &mut body.motion {
            (motion.axis, motion.leader, motion.ratio) = (drum.axis, motion.joint, 1.0);
        }
        if wheel.is_guessed {
            let turn = DMat3::from_quat(DQuat::from_rotation_arc(DVec3::Z, drum.axis));
            body.add_plain(
                Primitive::Cylinder { radius: drum.radius, length: drum.width },
                turn,
                drum.center,
                Use::Hull,
            );
            guessed.push(format!("{} ({:.3} m)", wheel.name, drum.radius));
        }
    }
    if !guessed.is_empty() {
        notes.push(format!(
            "no shape gives the radius of the wheels {}, so it is a guess; set `tire.radius`",
            listed(&guessed)
        ));
    }
    if wheels.is_empty() {
        notes.push("found no wheel: a round link, or one named a wheel, on a level `continuous` joint".to_owned());
    }
    wheels
}

/// The names that other vehicles' channels have, if the wheels stand in one to three pairs.
fn by_place(wheels: &[Wheel]) -> Option<Vec<&'static str>> {
    let middle = Bounds::of(wheels.iter().map(|wheel| wheel.drum.center)).middle().y;
    let names: &[&str] = match wheels.len() {
        2 => &["left", "right"],
        4 => &["fl", "fr", "rl", "rr"],
        6 => &["fl", "fr", "ml", "mr", "rl", "rr"],
        _ => return None,
    };
    let mut chosen = Vec::new();
    for DVec3 { x, y, .. } in wheels.iter().map(|wheel| wheel.drum.center) {
        let ahead = wheels.iter().filter(|it| (it.drum.center.y < middle) == (y < middle) && it.drum.center.x > x);
        let name = names.get(2 * ahead.count() + usize::from(y < middle))?;
        if chosen.contains(name) || (y - middle).abs() < 1e-3 {
            return None;
        }
        chosen.push(*name);
    }
    Some(chosen)
}
