//! Templates: a vehicle in an engineer's words, expanded by pure functions into the general description.
//! Nothing after this module asks what kind of vehicle it has.

mod axle;
mod car;
mod chassis;
mod motorcycle;
mod person;
mod quad;
mod utv;
mod whipple;

pub use car::{Car, Fidelity};
pub use motorcycle::Motorcycle;
pub use quad::Quad;
pub use utv::Utv;
pub use whipple::Whipple;

use crate::description::{Description, Joint, Sum};
use crate::driveline::spec::Coupling;
use glam::DVec3;
use skidpad_spec::unit::GRAVITY;
use skidpad_spec::{Document, Files, Result};

/// The people whom templates can seat.
pub const SEATS: [&str; 3] = ["rider", "passenger", "bed_passenger"];

/// Puts the parts of the file's template, if it has one, before the parts that the file lists itself.
pub fn expand(vehicle: &mut Description, doc: &Document, files: &Files) -> Result<()> {
    let own_bodies = std::mem::take(&mut vehicle.body);
    if vehicle.model.is_some() && vehicle.car.is_none() {
        return Err(doc.error("model", "only a `[car]` has models to choose from; try `--vehicle sedan`"));
    }
    if let [first, second, ..] =
        Vec::from_iter(["quad", "utv", "car", "motorcycle", "whipple"].into_iter().filter(|key| doc.get(key).is_some()))
            [..]
    {
        return Err(doc.error(second, format!("a vehicle has one template; remove `[{first}]` or `[{second}]`")));
    }
    check_seats(vehicle, doc)?;
    match (vehicle.quad.take(), vehicle.utv.take(), vehicle.car.take()) {
        (Some(quad), ..) => quad.expand(vehicle, doc, files)?,
        (_, Some(utv), _) => utv.expand(vehicle, doc, files)?,
        (.., Some(car)) => car.expand(vehicle, doc, files)?,
        (None, None, None) => {
            if let Some(motorcycle) = vehicle.motorcycle.take() {
                motorcycle.expand(vehicle, doc, files)?;
            }
            if let Some(whipple) = vehicle.whipple.take() {
                whipple.expand(vehicle, doc, files)?;
            }
        }
    }
    if vehicle.planar.is_some() && !own_bodies.is_empty() {
        return Err(
            doc.error("model", "only `14dof` can have bodies besides the car's own; add their mass to the car's")
        );
    }
    vehicle.body.extend(own_bodies);
    Ok(())
}

/// A template's seats take a mass. A two-wheeler's rider is part of the machine's own figures, and takes a skill.
fn check_seats(vehicle: &Description, doc: &Document) -> Result<()> {
    let has_seats = vehicle.quad.is_some() || vehicle.utv.is_some() || vehicle.car.is_some();
    for seat in SEATS.into_iter().filter(|seat| doc.get(seat).is_some()) {
        let has = |key: &str| doc.get(&format!("{seat}.{key}")).is_some();
        let fault = match (has_seats, seat) {
            _ if seat != "rider" && has("skill") => "only the `rider` has a `skill`",
            (true, _) if has("mass") || has("skill") => continue,
            (true, _) => "the key `mass` is missing; add it",
            (false, "rider") if vehicle.motorcycle.is_some() && has("mass") => {
                "a motorcycle's rider is weighed in `motorcycle.trunk.mass`, and their legs in `motorcycle.frame.mass`"
            }
            (false, "rider") if vehicle.motorcycle.is_some() || !has("mass") && !has("grip") => continue,
            (false, _) => "this vehicle has no seats; add the person as a `[[body]]`",
        };
        return Err(doc.error(seat, fault));
    }
    Ok(())
}

fn hinge(coordinate: &str, axis: DVec3, at: DVec3, curve: &[f64]) -> Joint {
    Joint {
        coordinate: coordinate.to_owned(),
        hinge: Some(axis),
        slide: None,
        at: Some(at),
        curve: curve.to_vec(),
        spline: None,
    }
}

fn slide(coordinate: &str, direction: DVec3, curve: &[f64]) -> Joint {
    Joint {
        coordinate: coordinate.to_owned(),
        hinge: None,
        slide: Some(direction),
        at: None,
        curve: curve.to_vec(),
        spline: None,
    }
}

fn sum(terms: &[(&str, f64)]) -> Sum {
    terms.iter().map(|&(name, ratio)| (name.to_owned(), ratio)).collect()
}

/// Drives `rear`, and in four-wheel drive the front wheels with it, through an open differential.
fn connect_driveline(vehicle: &mut Description, rear: Sum, has_four_wheel_drive: bool) {
    if has_four_wheel_drive {
        let mut on = sum(&[("spin.fl", -0.5), ("spin.fr", -0.5)]);
        on.extend(rear.clone());
        vehicle.coupling.push(Coupling { name: "transfer".to_owned(), on, torque: None, four_wheel_drive: true });
    }
    vehicle.drive(&rear);
}
