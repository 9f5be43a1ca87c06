//! What stands on the ground, seen from above.

use super::Window;
use crate::report::clip::{rotation, vector};
use crate::report::sketch::{self, Part};
use crate::{Ground, PropMotion, Scene};
use glam::{DVec2, DVec3};

const MOST_PARTS: usize = 4000;
/// Trunks are drawn as wide as a small crown, m.
const CROWN: f64 = 1.8;

/// The ground's solids, and `props` where they stood.
pub fn render<'a>(
    ground: &Ground,
    scene: &Scene,
    props: impl Iterator<Item = &'a PropMotion>,
    window: &Window,
) -> String {
    let mut shapes: Vec<(Part, Vec<DVec3>)> = Vec::new();
    for prop in props.filter(|prop| !prop.bodies.is_empty() && window.shows(DVec3::from(prop.origin).truncate())) {
        let place = |(body, point): &(usize, [f32; 3])| {
            let pose = prop.bodies.get(*body).unwrap_or(&prop.bodies[0]);
            DVec3::from(prop.origin) + vector(pose.position) + rotation(pose) * vector(*point)
        };
        for part in
            sketch::parts(&scene.props[prop.index as usize].figure, None).into_iter().take(MOST_PARTS - shapes.len())
        {
            let points = part.points.iter().map(place).collect();
            shapes.push((part, points));
        }
    }
    let mut trees = String::new();
    for (solid, points) in
        ground.solids().filter(|(_, points)| points.iter().any(|point| window.shows(point.truncate())))
    {
        if solid.is_trunk() {
            trees += &format!("M{}h0", window.point(points[0].truncate()));
        } else if shapes.len() < MOST_PARTS {
            shapes.push((sketch::solid(solid, &[]), points));
        }
    }
    let top = |points: &[DVec3]| points.iter().map(|point| point.z).fold(f64::MIN, f64::max);
    shapes.sort_by(|a, b| top(&a.1).total_cmp(&top(&b.1)));
    let shapes = shapes.iter().map(|(Part { color, radius, .. }, points)| {
        let corners = outline(points.iter().map(|point| point.truncate()).collect()).into_iter();
        let (path, width) =
            (Vec::from_iter(corners.map(|at| window.point(at))).join(" "), 2.0 * f64::from(*radius) / window.scale);
        format!(r#"<path fill="{color}" stroke="{color}" stroke-width="{width:.1}" d="M{path}Z"/>"#)
    });
    let crown = (CROWN / window.scale).max(2.0);
    format!(r#"{}<path class="trees" stroke-width="{crown:.1}" d="{trees}"/>"#, shapes.collect::<String>())
}

/// The convex hull, by Andrew's monotone chain.
fn outline(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let extend = |mut chain: Vec<DVec2>, &point: &DVec2| {
        while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
            chain.pop();
        }
        chain.push(point);
        chain
    };
    [points.iter().fold(Vec::new(), extend), points.iter().rev().fold(Vec::new(), extend)].concat()
}
