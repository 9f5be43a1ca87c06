//! Checks the wheels, and mounts their tires.

use super::names::{Names, at_most};
use super::skeleton::Skeleton;
use crate::description::{self, Description};
use crate::model::{MOST_WHEELS, Wheel};
use glam::{DVec3, dvec2};
use skidpad_multibody::{Curve, JointKind, Tree};
use skidpad_spec::{Document, Files, Result};
use skidpad_tire::{Side, Tire};

/// The tire that `key` names, unless the vehicle's own `tire` is on all wheels.
pub fn load_tire(doc: &Document, files: &Files, key: &str) -> Result<Tire> {
    match ["tire", key].into_iter().find(|key| doc.get(key).is_some()) {
        Some(key) => skidpad_tire::open(doc, files, key),
        None => Err(doc.error(key, "it is missing; name a tire here, or one for all wheels with the vehicle's `tire`")),
    }
}

pub fn wheels(vehicle: &Description, skeleton: &Skeleton, doc: &Document, files: &Files) -> Result<Vec<Wheel>> {
    let Skeleton { tree, bodies, coordinates } = skeleton;
    Names::unique("wheel", vehicle.wheel.iter().map(|wheel| &wheel.name), doc)?;
    at_most(MOST_WHEELS, vehicle.wheel.len(), "wheel", doc)?;
    let compile = |wheel: &description::Wheel| {
        let key = |field: &str| format!("wheel.{}.{field}", wheel.name);
        let index = bodies.find(&wheel.body, &key("body"), doc)?;
        let body = &tree.bodies()[index];
        let axle = body.joints.last().filter(|joint| joint.kind == JointKind::Hinge && joint.curve == Curve::IDENTITY);
        let Some(axle) = axle.filter(|axle| axle.axis.y >= 0.0 && axle.axis.z.abs() < 0.9) else {
            return Err(doc
                .error(&key("body"), "that body's last joint must be the axle: `hinge = [0, 1, 0]`, with no `curve`"));
        };
        let center = wheel.center.unwrap_or(body.center);
        if (center - axle.at).cross(axle.axis).length() > 1e-6 {
            return Err(doc.error(&key("center"), "the wheel's center must lie on its body's axle"));
        }
        let ideal = wheel.ideal.clone().filter(|_| vehicle.tire.is_none());
        let is_ideal = ideal.is_some();
        let tire =
            ideal.map_or_else(|| load_tire(doc, files, &wheel.tire_key.clone().unwrap_or_else(|| key("tire"))), Ok)?;
        let sharers = vehicle.wheel.iter().filter(|other| other.body == wheel.body).count() as f64;
        let (inertia, mass) = (axle.axis.dot(body.inertia * axle.axis) / sharers, body.mass / sharers);
        let resisting_mass = dvec2(inertia / (tire.radius * tire.radius), mass);
        let masses = masses_at(tree, index, center - DVec3::Z * tire.radius).map(|it| (it / sharers).max(mass));
        // The carcass is stepped explicitly. Mounting softens one that is a little too stiff for that.
        let rates = [
            tire.longitudinal_stiffness / resisting_mass.x,
            tire.lateral_stiffness / masses[0],
            tire.vertical_stiffness / masses[1],
        ];
        if !is_ideal && !tire.is_rigid && rates.into_iter().any(|rate| rate > 4e6) {
            let message = format!(
                "wheel `{}` is too light for so stiff a tire; give it more mass and inertia, or a softer tire",
                wheel.name
            );
            return Err(doc.error(&wheel.tire_key.clone().unwrap_or_else(|| key("body")), message));
        }
        let side = match center.y {
            ..-1e-6 => Side::Right,
            1e-6.. => Side::Left,
            _ => Side::Center,
        };
        let mut tire = tire.mounted(side, masses, inertia);
        tire.warnings.retain(|_| !is_ideal);
        let carried_by = [&tree.bodies()[body.parent], body].into_iter().flat_map(|body| &body.joints);
        Ok(Wheel {
            name: wheel.name.clone(),
            body: index,
            center,
            axis: axle.axis,
            spin: axle.coordinate,
            travel: carried_by.map(|joint| joint.coordinate).find(|&it| coordinates.all()[it].starts_with("travel")),
            brake: 0,
            inertia,
            resisting_mass,
            compliance: wheel.compliance.clone(),
            tire,
        })
    };
    vehicle.wheel.iter().map(compile).collect()
}

/// What resists a blow from the side and from below at a body's point, kg. A wheel with no suspension has the frame behind it.
fn masses_at(tree: &Tree, body: usize, point: DVec3) -> [f64; 2] {
    [DVec3::Y, DVec3::Z].map(|direction| tree.mass_at(body, point, direction))
}
