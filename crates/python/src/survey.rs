//! Questions about the world, many at a time. They come as NumPy's bytes.

use glam::DVec3;
use skidpad_drive::Stage;

fn rows<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = [f64; N]> {
    bytes.as_chunks().0.as_chunks::<N>().0.iter().map(|row| row.map(f64::from_ne_bytes))
}

/// For each x and y: the height, the slope and the water's depth.
pub fn ground(Stage { world, .. }: &Stage, points: &[u8]) -> Vec<f64> {
    let survey = |[x, y]: [f64; 2]| {
        let top = world.top_at(x, y)?;
        let normal = world.cast(top + 0.01 * DVec3::Z, DVec3::NEG_Z, 1.0).map_or(DVec3::Z, |hit| hit.normal);
        Some([top.z, normal.angle_between(DVec3::Z), world.water_depth(top)])
    };
    rows(points).flat_map(|point| survey(point).unwrap_or([f64::NAN; 3])).collect()
}

/// For each origin and direction: the distance and the normal.
pub fn cast(Stage { world, .. }: &Stage, rays: &[u8], reach: f64) -> Vec<f64> {
    let follow = |ray: [f64; 6]| match world.cast(DVec3::from_slice(&ray), DVec3::from_slice(&ray[3..]), reach) {
        Some(hit) => [hit.distance, hit.normal.x, hit.normal.y, hit.normal.z],
        None => [f64::INFINITY, 0.0, 0.0, 0.0],
    };
    rows(rays).flat_map(follow).collect()
}

/// For each point its latitude, longitude and altitude, or else the other way.
pub fn locate(Stage { world, .. }: &Stage, given: &[u8], is_forward: bool) -> Vec<f64> {
    let geo = world.geo();
    rows(given).flat_map(|row| if is_forward { geo.locate(row.into()) } else { geo.point(row).into() }).collect()
}
