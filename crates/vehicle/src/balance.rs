//! How near a vehicle is to tipping over.

use crate::Vehicle;
use crate::contact::{Core, Owner};
use glam::DVec3;
use skidpad_multibody::Kinematics;

/// All in world coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    /// Of the vehicle and all aboard.
    pub center_of_mass: DVec3,
    /// Weight and inertia together, which the ground's forces oppose, N.
    pub force: DVec3,
    /// The convex outline of the tires on the ground's plane, counterclockwise. A lifted wheel counts where it would land.
    pub support: Vec<DVec3>,
    /// Where the force's line meets that plane; none while no tire presses on the ground.
    pub point: Option<DVec3>,
    /// 1 with that point at the polygon's middle, 0 on its edge and negative outside. Without a point it is 1.
    pub margin: f64,
}

impl Vehicle {
    pub fn balance(&self) -> Balance {
        let (model, state) = (&self.model, self.state());
        let kinematics = Kinematics::new(&model.tree, &state.bodies);
        let center_of_mass = kinematics.center_of_mass(model.tree_without(state.thrown));
        let (mut force, mut load, mut normal, mut anchor) =
            (-self.hull_force() - self.foot_force(), 0.0, DVec3::ZERO, DVec3::ZERO);
        for footprint in &state.wheels {
            let pressed = footprint.force.dot(footprint.normal);
            force -= footprint.force;
            load += pressed;
            normal += footprint.normal * pressed;
            anchor += footprint.point * pressed;
        }
        let normal = normal.normalize_or(state.bodies.rotation * DVec3::Z);
        let anchor = (load > 0.0).then(|| anchor / load);

        let corners = model.wheels.iter().enumerate().map(|(index, wheel)| {
            let (center, axis) =
                (kinematics.point(wheel.body, wheel.center), kinematics.direction(wheel.body, wheel.axis));
            let crown = wheel.tire.crown_radius();
            let lowest = Core::Disc { center, axis, radius: wheel.tire.radius - crown }.lowest(normal) - normal * crown;
            // The load acts where the tread is, which a soft tire lets lag well inside the rim.
            let lag = state.contacts_of(Owner::Wheel(index as u8)).last().map_or(0.0, |it| it.carcass.deflection.y);
            let lowest = lowest + normal.cross(state.wheels[index].forward) * lag;
            anchor.map_or(lowest, |anchor| lowest - normal * (lowest - anchor).dot(normal))
        });
        let support = convex_outline(&corners.collect::<Vec<_>>(), normal);
        let point = anchor
            .filter(|_| force.dot(normal) < -0.01 * force.length())
            .map(|anchor| center_of_mass + force * ((anchor - center_of_mass).dot(normal) / force.dot(normal)));
        let margin = match (point, &support[..]) {
            (Some(point), [_, _, _, ..]) => margin(&support, normal, point),
            // With one track only the ends count, where a wheel lifts: sideways it is kept up by steering.
            (Some(point), &[a, b]) => 1.0 - 2.0 * ((point - a).dot(b - a) / a.distance_squared(b) - 0.5).abs(),
            _ => 1.0,
        };
        Balance { center_of_mass, force, support, point, margin }
    }
}

/// Gift wrapping, counterclockwise about `normal`.
fn convex_outline(points: &[DVec3], normal: DVec3) -> Vec<DVec3> {
    let Some(&first) = points.first() else { return Vec::new() };
    let farthest = points.iter().max_by(|a, b| a.distance_squared(first).total_cmp(&b.distance_squared(first)));
    let mut outline = vec![*farthest.unwrap_or(&first)];
    while outline.len() < points.len() {
        let from = outline[outline.len() - 1];
        let rightmost =
            |best: DVec3, point: DVec3| if (best - from).cross(point - from).dot(normal) < 0.0 { point } else { best };
        match points.iter().copied().filter(|&point| point != from).reduce(rightmost) {
            Some(next) if !outline.contains(&next) => outline.push(next),
            _ => break,
        }
    }
    outline
}

fn margin(polygon: &[DVec3], normal: DVec3, point: DVec3) -> f64 {
    let middle = polygon.iter().sum::<DVec3>() / polygon.len() as f64;
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let shares = edges.map(|(&from, &to)| {
        let inward = normal.cross(to - from);
        inward.dot(point - from) / inward.dot(middle - from).max(1e-9)
    });
    shares.fold(1.0, f64::min)
}
