//! The robot as a vehicle's TOML, for people to read and go on from.

use super::bodies::{Body, Part};
use super::jobs::Fittings;
use super::robot::{Form, Robot};
use super::wheels::Wheel;
use crate::geometry::turn_of;
use crate::solid::{Primitive, Use};
use glam::DVec3;
use std::fmt::Write;

/// To ten figures, which hides rounding.
fn number(value: f64) -> String {
    let rounded = format!("{value:.9e}").parse().unwrap_or(value);
    if value.abs() < 1e-12 { "0".to_owned() } else { rounded.to_string() }
}

fn list(values: &[f64]) -> String {
    format!("[{}]", Vec::from_iter(values.iter().copied().map(number)).join(", "))
}

fn point(point: DVec3) -> String {
    list(&point.to_array())
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text.replace(char::is_control, " ")).to_string()
}

pub fn vehicle(robot: &Robot, bodies: &[Body], wheels: &[Wheel], fittings: &Fittings, notes: &[String]) -> String {
    let mut text = format!(
        "# From URDF. Points are in the root link's frame, and paths are from the URDF file's folder.\n\
         kind = \"vehicle\"\nversion = 1\nname = {}\n\n[mesh]\nup = \"z\"\nforward = \"x\"\nnotes = [\n",
        quoted(&robot.name)
    );
    notes.iter().for_each(|note| _ = writeln!(text, "  {},", quoted(note)));
    text += "]\n";
    for (index, body) in bodies.iter().enumerate() {
        _ = writeln!(text, "\n[[body]]\nname = {}", quoted(&body.name));
        if index > 0 {
            _ = writeln!(text, "parent = {}", quoted(&bodies[body.parent].name));
        }
        if let Some(motion) = body.motion {
            let (name, kind) =
                (quoted(&robot.joints[motion.leader].name), if motion.is_hinge { "hinge" } else { "slide" });
            let curve =
                if motion.ratio == 1.0 { String::new() } else { format!(", curve = {}", list(&[motion.ratio])) };
            let (axis, at) = (point(motion.axis), point(motion.at));
            _ = writeln!(text, "joints = [{{ coordinate = {name}, {kind} = {axis}, at = {at}{curve} }}]");
        }
        let (mass, products) = (body.mass, point(body.mass.products()));
        let center = if mass.mass > 0.0 { mass.center } else { body.links[0].1 };
        _ = writeln!(text, "mass = {}\ncenter = {}", number(mass.mass), point(center));
        _ = writeln!(text, "inertia = {}", point(mass.inertia().diagonal()));
        if products != "[0, 0, 0]" {
            _ = writeln!(text, "products = {products}");
        }
        if !body.parts.is_empty() {
            _ = writeln!(text, "parts = [\n{}]", String::from_iter(body.parts.iter().map(part)));
        }
    }
    for wheel in wheels {
        _ = writeln!(text, "\n[[wheel]]\nname = {}\nbody = {}", quoted(&wheel.name), quoted(&bodies[wheel.body].name));
    }
    for coordinate in &fittings.coordinates {
        let name = quoted(&robot.joints[coordinate.joint].name);
        if let Some((job, speed, torque)) = coordinate.actuator {
            let [speed, torque] = [(speed, "rad/s"), (torque, "N m")].map(|(value, unit)| match coordinate.is_hinge {
                true => format!("\"{} {unit}\"", number(value)),
                false => number(value),
            });
            _ = writeln!(text, "\n[[actuator]]\nname = {name}\njob = \"{job}\"\nspeed = {speed}\ntorque = {torque}");
        }
        if let Some(range) = coordinate.range {
            _ = writeln!(text, "\n[[limit]]\nname = {name}\nrange = {}", list(&range));
        }
        if coordinate.damping + coordinate.stiffness > 0.0 {
            _ = writeln!(
                text,
                "\n[[spring]]\nname = {name}\non = {{ {name} = 1 }}\ndamping = {}",
                number(coordinate.damping)
            );
        }
        if coordinate.stiffness > 0.0 {
            _ = writeln!(
                text,
                "stiffness = {}\npreload = {}",
                number(coordinate.stiffness),
                number(coordinate.preload)
            );
        }
    }
    if let Some((body, at)) = fittings.eye {
        _ = writeln!(text, "\n[[mount]]\nname = \"eye\"\nbody = {}\nat = {}", quoted(&bodies[body].name), point(at));
    }
    text
}

fn part(Part { shape, used, friction }: &Part) -> String {
    let mut text = match &shape.form {
        Form::Plain(Primitive::Box(size)) => format!("box = {}", point(*size)),
        Form::Plain(Primitive::Cylinder { radius, length }) => format!("cylinder = {}", list(&[*radius, *length])),
        Form::Plain(Primitive::Sphere(radius)) => format!("sphere = {}", number(*radius)),
        Form::Mesh { path, scale, .. } if *scale == DVec3::ONE => format!("file = {}", quoted(path)),
        Form::Mesh { path, scale, .. } => format!("file = {}, scale = {}", quoted(path), point(*scale)),
    };
    for (key, value) in [("at", shape.origin.translation), ("turn", turn_of(shape.origin.matrix3))] {
        if value.length() > 1e-12 {
            _ = write!(text, ", {key} = {}", point(value));
        }
    }
    if let Some([red, green, blue]) = shape.color {
        _ = write!(text, ", color = \"#{red:02x}{green:02x}{blue:02x}\"");
    }
    friction.iter().for_each(|friction| _ = write!(text, ", friction = {}", number(*friction)));
    let used = match used {
        Use::Both => "",
        Use::Look => ", use = \"look\"",
        Use::Hull => ", use = \"hull\"",
    };
    format!("  {{ {text}{used} }},\n")
}
