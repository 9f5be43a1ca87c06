//! A link's inertia, shapes and colors.

use super::robot::{Form, Shape};
use super::xml::Element;
use crate::geometry::rotation;
use crate::mass::Mass;
use crate::solid::{Color, Primitive};
use glam::{DAffine3, DMat3, DVec3};
use skidpad_spec::Result;

pub fn origin(owner: Element) -> Result<DAffine3> {
    let Some(origin) = owner.child("origin") else { return Ok(DAffine3::IDENTITY) };
    let turn = rotation(origin.vector("rpy")?.unwrap_or_default());
    Ok(DAffine3::from_mat3_translation(turn, origin.vector("xyz")?.unwrap_or_default()))
}

pub fn inertial(inertial: Element) -> Result<Mass> {
    let mass = inertial.needed_child("mass")?.sizes("value", 1)?[0];
    let mut entries = [0.0; 9];
    for (entry, name) in entries.iter_mut().zip(["ixx", "ixy", "ixz", "ixy", "iyy", "iyz", "ixz", "iyz", "izz"]) {
        *entry = inertial.child("inertia").map_or(Ok(None), |it| it.number(name))?.unwrap_or(0.0);
    }
    let (frame, own) = (origin(inertial)?, Mass::with_inertia(mass, DVec3::ZERO, DMat3::from_cols_array(&entries)));
    Ok(if mass > 0.0 { own.placed(frame.matrix3, frame.translation) } else { Mass::NONE })
}

pub fn shapes<'a>(
    link: Element<'a>,
    tag: &'a str,
    palette: &[Element],
    otherwise: Option<Color>,
) -> Result<Vec<Shape>> {
    let mut shapes = Vec::new();
    for shape in link.children(tag) {
        let geometry = shape.needed_child("geometry")?;
        let Some(form) = geometry.below().next() else { continue };
        let size = |name| form.sizes(name, 1).map(|sizes| sizes[0].max(1e-4));
        let form = match form.tag() {
            "box" => Form::Plain(Primitive::Box(DVec3::from_slice(&form.sizes("size", 3)?).max(DVec3::splat(1e-4)))),
            "cylinder" => Form::Plain(Primitive::Cylinder { radius: size("radius")?, length: size("length")? }),
            "capsule" => {
                let radius = size("radius")?;
                Form::Plain(Primitive::Cylinder { radius, length: size("length")? + 2.0 * radius })
            }
            "sphere" => Form::Plain(Primitive::Sphere(size("radius")?)),
            "mesh" => {
                let scale = form.number("scale").map(|it| it.map(DVec3::splat));
                let scale = scale.or_else(|_| form.numbers("scale", 4).map(|it| it.map(|it| DVec3::from_slice(&it))));
                let scale = scale.or_else(|_| form.vector("scale"))?;
                Form::Mesh {
                    path: form.needed("filename")?.to_owned(),
                    file: String::new(),
                    scale: scale.unwrap_or(DVec3::ONE),
                }
            }
            other => return Err(form.error(format!("`<{other}>` is no shape; use a box, cylinder, sphere or mesh"))),
        };
        let color = shape.child("material").and_then(|material| {
            let named = || palette.iter().find(|it| it.attribute("name") == material.attribute("name"))?.child("color");
            let rgba = material.child("color").or_else(named)?;
            let rgba = rgba.numbers("rgba", 4).or_else(|_| rgba.numbers("rgba", 3)).ok()??;
            let full = if rgba.iter().any(|channel| *channel > 2.0) { 1.0 } else { 255.0 };
            Some([0, 1, 2].map(|channel| (full * rgba[channel]).round() as u8))
        });
        shapes.push(Shape { origin: origin(shape)?, form, color: color.or(otherwise) });
    }
    Ok(shapes)
}

/// For names such as `Gazebo/DarkGrey`.
pub fn gazebo_color(name: &str) -> Option<Color> {
    let colors = [
        ("Black", [30, 30, 32]),
        ("DarkGr", [70, 72, 76]),
        ("Grey", [170, 172, 176]),
        ("White", [240, 240, 240]),
        ("Red", [210, 45, 40]),
        ("Green", [50, 160, 70]),
        ("Blue", [45, 95, 205]),
        ("Yellow", [245, 205, 40]),
        ("Orange", [245, 130, 25]),
    ];
    colors.into_iter().find(|(word, _)| name.contains(word)).map(|(_, color)| color)
}
