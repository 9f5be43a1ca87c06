//! Points as a short SVG path.

use glam::DVec2;

/// No point is left out that lies farther than this from the line, in pixels.
const TOLERANCE: f64 = 0.12;
/// Longer stretches are simplified in pieces, which bounds the work on a jagged line.
const PIECE: usize = 512;

/// `points` are places in the picture; one that is not finite breaks the line.
pub fn through(points: &[[f64; 2]]) -> String {
    let mut path = String::new();
    for stretch in points.split(|[x, y]| !(x.is_finite() && y.is_finite())).filter(|stretch| !stretch.is_empty()) {
        let mut kept = vec![stretch[0]];
        for start in (0..stretch.len() - 1).step_by(PIECE) {
            simplify(&stretch[start..stretch.len().min(start + PIECE + 1)], &mut kept);
        }
        // A lone point shows as the line's round cap.
        kept.extend((kept.len() == 1).then_some(stretch[0]));
        let round = |place: f64| (place * 10.0).round() / 10.0;
        let places: Vec<_> = kept.iter().map(|&[x, y]| format!("{} {}", round(x), round(y))).collect();
        path += &format!("M{}", places.join(" "));
    }
    path
}

/// Douglas and Peucker's method. It adds all that is kept but the first point.
fn simplify(points: &[[f64; 2]], kept: &mut Vec<[f64; 2]>) {
    let last = points.len() - 1;
    let (from, along) = (DVec2::from(points[0]), DVec2::from(points[last]) - DVec2::from(points[0]));
    let distance = |index: usize| {
        let offset = DVec2::from(points[index]) - from;
        let share = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
        (index, offset.distance(share * along))
    };
    match (1..last).map(distance).max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((farthest, distance)) if distance > TOLERANCE => {
            simplify(&points[..=farthest], kept);
            simplify(&points[farthest..], kept);
        }
        _ => kept.push(points[last]),
    }
}
