//! Checks a description once, at the door, and resolves its names. A description may be wrong; a model cannot be.

mod names;
mod people;
mod skeleton;
mod wheels;

pub use names::{Names, at_most};
pub use wheels::load_tire;

use crate::actuators::Actuators;
use crate::description::{self, Description, Input};
use crate::driveline::Driveline;
use crate::model::{MOST_SERVOS, MOST_SHAPES, Model, Shape, Spring, Wheel};
use crate::people::Occupant;
use crate::planar::PlanarModel;
use crate::steering::{Feel, Steering};
use crate::{Gear, look, template};
use glam::DVec3;
use skeleton::Skeleton;
use skidpad_spec::{Document, Files, Kind, Result};

/// A part farther out than this was most likely given in millimeters, m.
const MOST_REACH: f64 = 30.0;

pub fn load(doc: &Document, files: &Files) -> Result<Model> {
    load_with(doc, files, Gear::default())
}

pub fn load_with(doc: &Document, files: &Files, gear: Gear) -> Result<Model> {
    let mut vehicle = Description { gear, ..doc.parse()? };
    template::expand(&mut vehicle, doc, files)?;
    if vehicle.air.lift_area != 0.0 && vehicle.air.center.is_none() {
        return Err(doc.error("air.lift_area", "lift needs a place to act; add `air.center`"));
    }
    if vehicle.air.center.is_some() && vehicle.planar.is_some() {
        return Err(
            doc.error("air.center", "only a `14dof` car takes this; the others have drag at their center of mass")
        );
    }
    let skeleton = skeleton::build(&vehicle, doc)?;
    let mut wheels = wheels::wheels(&vehicle, &skeleton, doc, files)?;
    let Skeleton { tree, bodies, coordinates } = skeleton;
    let people = people::people(&vehicle, &tree, &bodies, doc)?;
    let shapes = shapes(&vehicle, &bodies, &people, doc)?;
    let driveline = Driveline::compile(&vehicle, &mut wheels, &coordinates, doc)?;
    let springs = springs(&vehicle, &coordinates, doc)?;
    let limits = limits(std::mem::take(&mut vehicle.limit), &coordinates, doc)?;

    Names::unique("servo", vehicle.servo.iter().map(|servo| &servo.name), doc)?;
    at_most(MOST_SERVOS, vehicle.servo.len(), "servo", doc)?;
    let servo = |servo: &description::Servo| {
        Ok((coordinates.find(&servo.name, &format!("servo.{}.name", servo.name), doc)?, servo.clone()))
    };
    let servos = vehicle.servo.iter().map(servo).collect::<Result<Vec<_>>>()?;
    let hands = servos.iter().find(|(_, servo)| servo.input == Input::Steer);
    let (max_steer_angle, steering_ratio) = hands.map_or((0.0, 1.0), |(_, servo)| (servo.reach, servo.ratio));
    let steering = hands.map(|&(column, _)| {
        let feel = std::mem::take(&mut vehicle.feel);
        let rack =
            if matches!(feel, Feel::Direct) { column } else { coordinates.find("steer", "car.steering", doc)? };
        Ok(Steering { rack, column, feel })
    });
    let steering = steering.transpose()?;

    Names::unique("mount", vehicle.mount.iter().map(|mount| &mount.name), doc)?;
    let mount = |mount: &description::Mount| {
        Ok((mount.name.clone(), bodies.find(&mount.body, &format!("mount.{}.body", mount.name), doc)?, mount.at))
    };
    let mounts = vehicle.mount.iter().map(mount).collect::<Result<Vec<_>>>()?;

    let (size, reach) = extent(&wheels, &shapes, tree.bodies()[0].center);
    if reach > MOST_REACH {
        let message =
            format!("a part lies {reach:.0} m from the center, and {MOST_REACH} is the most; bare lengths are meters");
        return Err(doc.error("", message));
    }
    let body_names: Vec<&str> = bodies.all().iter().map(String::as_str).collect();
    let look = vehicle.look.map(|_| look::load(&doc.open_at(files, Kind::Look, "look")?, &body_names)).transpose()?;
    let hubs = || wheels.iter().map(|wheel| wheel.center.x);
    let eye = mounts.iter().find(|mount| mount.0 == "eye");
    let mut warnings = vehicle.warnings;
    for warning in wheels.iter().flat_map(|wheel| &wheel.tire.warnings) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }
    let mut model = Model {
        name: vehicle.name.unwrap_or_else(|| "Vehicle".to_owned()),
        description: vehicle.description,
        mass: tree.mass(),
        wheelbase: (hubs().fold(f64::MIN, f64::max) - hubs().fold(f64::MAX, f64::min)).max(0.0),
        max_steer_angle,
        steering_ratio,
        steering,
        legs: vehicle.legs,
        is_pedaled: vehicle.motor.is_some_and(|motor| motor.pedals),
        single_track: None,
        has_cabin: vehicle.has_cabin,
        has_four_wheel_drive: driveline.has_four_wheel_drive(),
        eye: eye.map_or((0, DVec3::Z * (size.z + 0.3)), |&(_, body, at)| (body, at)),
        size,
        body_names: bodies.all().to_vec(),
        coordinate_names: coordinates.all().to_vec(),
        drag_area: vehicle.air.drag_area,
        air_load: vehicle.air.center.map(|at| (at, DVec3::new(-vehicle.air.drag_area, 0.0, vehicle.air.lift_area))),
        belt: vehicle.belt,
        pillion: vehicle.pillion,
        warnings,
        skins: Vec::new(),
        car: vehicle.choices,
        planar: vehicle.planar.map(|car| PlanarModel { car, shafts: tree.as_shafts() }),
        gravity: vehicle.gravity,
        hull_box: hull_box(&shapes),
        vacated: people::vacated(&tree, &people),
        people,
        tree,
        wheels,
        shapes,
        mounts,
        springs,
        limits,
        servos,
        actuators: Actuators::default(),
        driveline,
        reach,
        look,
    };
    model.actuators = Actuators::compile(&vehicle.actuator, &model, &coordinates, doc)?;
    if model.steering.is_none() {
        model.max_steer_angle = model.actuators.lock;
    }
    if let Some(legs) = model.legs {
        legs.check(&model, doc)?;
        (model.wheelbase, model.max_steer_angle) = crate::Legs::GEOMETRY;
    }
    let skill = vehicle.rider.and_then(|rider| rider.skill);
    model.single_track = crate::SingleTrack::of(&model, skill).map(Box::new);
    if skill.is_some() && model.single_track.is_none() {
        return Err(
            doc.error("rider.skill", "only the rider of two wheels in line has this; try `--vehicle motorcycle`")
        );
    }
    Ok(model)
}

fn shapes(vehicle: &Description, bodies: &Names, people: &[Occupant], doc: &Document) -> Result<Vec<Shape>> {
    Names::unique("shape", Vec::from_iter(vehicle.shape.iter().flat_map(|it| &it._name)).into_iter(), doc)?;
    let mut shapes = Vec::new();
    for (index, shape) in vehicle.shape.iter().enumerate() {
        let body = bodies.find(&shape.body, &format!("shape.{index}.body"), doc)?;
        if shape.radius < 0.01 {
            return Err(doc.error(
                &format!("shape.{index}.radius"),
                "it must be at least 1 cm, or it could be pushed through things",
            ));
        }
        for side in [1.0, -1.0].into_iter().take(1 + usize::from(shape.mirror)) {
            let [from, to] = [shape.from, shape.to.unwrap_or(shape.from)].map(|end| end.with_y(side * end.y));
            shapes.push(Shape {
                body,
                from,
                to,
                half_length: 0.5 * from.distance(to),
                radius: shape.radius,
                friction: shape.friction,
                person: people.iter().position(|it| it.bodies.contains(&body)).map_or(0, |index| 1 << index),
            });
        }
    }
    at_most(MOST_SHAPES, shapes.len(), "shape", doc)?;
    if shapes.is_empty() && vehicle.wheel.is_empty() {
        return Err(doc.error("", "nothing would touch the ground; add a `[[wheel]]` or a `[[shape]]`"));
    }
    Ok(shapes)
}

fn springs(vehicle: &Description, coordinates: &Names, doc: &Document) -> Result<Vec<Spring>> {
    Names::unique("spring", vehicle.spring.iter().map(|spring| &spring.name), doc)?;
    let compile = |spring: &description::Spring| {
        let &description::Spring { stiffness, preload, damping, rebound_damping, .. } = spring;
        let terms = coordinates.terms(&spring.on, &format!("spring.{}.on", spring.name), doc)?;
        let (curve, damper) = (spring.curve.clone(), spring.damper.clone());
        Ok(Spring {
            terms,
            stiffness,
            preload,
            damping,
            rebound_damping: rebound_damping.unwrap_or(damping),
            curve,
            damper,
        })
    };
    vehicle.spring.iter().map(compile).collect()
}

fn limits(
    limits: Vec<description::Limit>,
    coordinates: &Names,
    doc: &Document,
) -> Result<Vec<(usize, description::Limit)>> {
    Names::unique("limit", limits.iter().map(|limit| &limit.name), doc)?;
    let compile = |limit: description::Limit| {
        let [least, most] = limit.range;
        if least > 0.0 || most < 0.0 || least == most {
            return Err(
                doc.error(&format!("limit.{}.range", limit.name), "write [least, most], with zero between them")
            );
        }
        Ok((coordinates.find(&limit.name, &format!("limit.{}.name", limit.name), doc)?, limit))
    };
    limits.into_iter().map(compile).collect()
}

/// The size of a box around the vehicle, and its greatest distance from `center`.
fn extent(wheels: &[Wheel], shapes: &[Shape], center: DVec3) -> (DVec3, f64) {
    let of_wheels =
        wheels.iter().map(|wheel| (wheel.center, DVec3::splat(wheel.tire.radius).with_y(0.5 * wheel.tire.width)));
    let of_shapes = shapes.iter().flat_map(|shape| [shape.from, shape.to].map(|end| (end, DVec3::splat(shape.radius))));
    let (mut least, mut most, mut reach) = (DVec3::MAX, DVec3::MIN, 0.0_f64);
    for (point, half) in of_wheels.chain(of_shapes) {
        (least, most) = (least.min(point - half), most.max(point + half));
        reach = reach.max(point.distance(center) + half.max_element());
    }
    // Joints move parts outward too.
    (most - least, 1.2 * reach)
}

fn hull_box(shapes: &[Shape]) -> Option<(DVec3, DVec3)> {
    let boxes = shapes.iter().map(|it| (it.from.min(it.to) - it.radius, it.from.max(it.to) + it.radius));
    let (least, most) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    shapes.iter().all(|shape| shape.body == 0).then(|| (least.midpoint(most), 0.5 * (most - least)))
}
