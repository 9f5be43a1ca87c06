//! Roads and a map's buildings, with the names of the streets.

use super::Window;
use crate::report::words::escape;
use crate::{Map, Street};
use glam::DVec2;

const MOST_NAMES: usize = 16;
/// Between the middles of two names, in units of the picture.
const NAME_SPACING: f64 = 90.0;

pub fn render(map: &Map, window: &Window) -> String {
    let line = |points: &[[f64; 2]]| Vec::from_iter(points.iter().map(|&at| window.point(at.into()))).join(" ");
    let mut svg = String::new();
    for rings in map.buildings.iter().filter(|rings| rings.first().is_some_and(|ring| reaches(ring, window))) {
        let path = String::from_iter(rings.iter().map(|ring| format!("M{}Z", line(ring))));
        svg += &format!(r#"<path class="building" d="{path}"/>"#);
    }
    let streets = Vec::from_iter(map.streets.iter().filter(|street| reaches(&street.points, window)));
    for (class, grown) in [("curb", 1.6), ("street", 0.0)] {
        for street in &streets {
            let width = (street.width / window.scale).max(2.0) + grown;
            svg += &format!(r#"<path class="{class}" stroke-width="{width:.1}" d="M{}"/>"#, line(&street.points));
        }
    }
    svg
}

/// Whether the box around the points overlaps the window.
fn reaches(points: &[[f64; 2]], window: &Window) -> bool {
    let places = points.iter().map(|&at| window.place(at.into()));
    let (low, high) = places.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    low.cmplt(window.size + 20.0).all() && high.cmpgt(DVec2::splat(-20.0)).all()
}

/// Each beside the longest straight stretch of its street that is in view. `turn` is the picture's own, degrees.
pub fn names(map: &Map, window: &Window, turn: f64) -> String {
    let mut stretches = Vec::new();
    for Street { name, points, width } in map.streets.iter().filter(|street| !street.name.is_empty()) {
        for pair in points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|at| window.place(at.into()));
            let middle = from.midpoint(to);
            if middle.cmpgt(DVec2::splat(45.0)).all() && middle.cmplt(window.size - 45.0).all() {
                stretches.push((from.distance(to), name, middle, to - from, 0.5 * width / window.scale + 6.0));
            }
        }
    }
    stretches.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut svg, mut written) = (String::new(), Vec::<(&String, DVec2)>::new());
    for (length, name, at, along, above) in stretches {
        let is_free = written.iter().all(|(other, place)| *other != name && place.distance(at) > NAME_SPACING);
        if is_free && length > 3.0 * name.chars().count() as f64 && written.len() < MOST_NAMES {
            let upright = (libm::atan2(along.y, along.x).to_degrees() + turn + 90.0).rem_euclid(180.0) - 90.0 - turn;
            let place = format!("translate({:.0} {:.0}) rotate({upright:.0})", at.x, at.y);
            svg += &format!(r#"<text class="street-name" transform="{place}" y="-{above:.0}">{}</text>"#, escape(name));
            written.push((name, at));
        }
    }
    svg
}
