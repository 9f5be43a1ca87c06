//! From a line of points to a course: each corner becomes a spiral, an arc and a spiral.

use crate::course::{Course, Pose};
use glam::DVec2;
use skidpad_road::angle_between;

/// A spiral takes this long at the street's speed, s.
const EASING: f64 = 2.5;
/// A surveyed corner is cut by this much for each m/s of its street's speed, m.
const CUT: f64 = 0.14;

/// Short of turning right back, where tangents have no end, rad.
const SHARPEST: f64 = std::f64::consts::PI - 1e-6;

#[derive(Clone, Copy)]
pub struct Corner {
    pub position: DVec2,
    /// Along the line of points, m.
    pub distance: f64,
    /// None if it was surveyed.
    pub radius: Option<f64>,
    /// Under this radius the street's inner edge would fold over, m.
    pub least: f64,
    /// What its spirals are made for, m/s; 0 for none.
    pub speed: f64,
}

/// The shape of a rounded corner, at a radius of 1.
#[derive(Clone, Copy, Default)]
struct Bend {
    turn: f64,
    /// What each of its two spirals turns by, rad.
    spirals: [f64; 2],
    /// From the corner to where it starts and to where it ends.
    tangents: [f64; 2],
    radius: f64,
}

impl Bend {
    fn add_to(&self, course: &mut Course, radius: f64) {
        let (curvature, [first, last]) = (self.turn.signum() / radius, self.spirals);
        course.push(2.0 * first * radius, [0.0, curvature]);
        course.push((self.turn.abs() - first - last) * radius, [curvature; 2]);
        course.push(2.0 * last * radius, [curvature, 0.0]);
    }

    fn measure(&mut self) {
        // Large, so that no piece is too short to count.
        const SCALE: f64 = 1e6;
        let mut course = Course::new(Pose { position: DVec2::ZERO, direction: DVec2::X });
        self.add_to(&mut course, SCALE);
        let Pose { position, direction } = course.end;
        let after = position.y / direction.y;
        self.tangents = [(position.x - after * direction.x) / SCALE, after / SCALE];
    }
}

/// The course, and for each corner that is kept its `distance` and its `s`. None if nothing is left of the line.
pub fn round(points: &[Corner]) -> Option<(Course, Vec<[f64; 2]>)> {
    let mut corners = simplified(points);
    let bends = loop {
        let bends = fit(&corners);
        let is_tight = |index: usize| bends[index].turn != 0.0 && bends[index].radius < corners[index].least - 1e-6;
        // A corner with no room joins the nearer of its neighbors.
        let (mut kept, mut index) = (vec![corners[0]], 1);
        while index < corners.len() {
            let here = corners[index];
            if is_tight(index) {
                let (last, next) = (kept.len() - 1, corners[index + 1]);
                let between = |other: Corner| Corner { position: here.position.midpoint(other.position), ..other };
                if here.position.distance(kept[last].position) < here.position.distance(next.position) {
                    kept[last] = if last > 0 { between(kept[last]) } else { kept[last] };
                    kept.push(next);
                } else {
                    kept.push(if index + 2 < corners.len() { between(next) } else { next });
                }
                index += 1;
            } else {
                kept.push(here);
            }
            index += 1;
        }
        if kept.len() == corners.len() {
            break bends;
        }
        corners = kept;
    };
    let direction = (corners[1].position - corners[0].position).try_normalize()?;
    let mut course = Course::new(Pose { position: corners[0].position, direction });
    let mut places = vec![[corners[0].distance, 0.0]];
    for (corner, bend) in corners.iter().zip(&bends).skip(1) {
        course.push(course.end.local(corner.position).x - bend.tangents[0] * bend.radius, [0.0; 2]);
        let start = course.length;
        if bend.turn != 0.0 {
            bend.add_to(&mut course, bend.radius);
        }
        places.push([corner.distance, start.midpoint(course.length)]);
    }
    (course.length > 1e-3).then_some((course, places))
}

/// Without the points that hardly stand out from their neighbors' line (Douglas and Peucker).
fn simplified(points: &[Corner]) -> Vec<Corner> {
    let (mut kept, mut open) = (vec![points[0]], vec![(0, points.len() - 1)]);
    while let Some((first, last)) = open.pop() {
        let (from, span) = (points[first].position, points[last].position - points[first].position);
        let excess = |index: usize| {
            let offset = points[index].position - from;
            let share = (offset.dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
            offset.distance(span * share) - if points[index].radius.is_some() { 0.01 } else { 0.2 }
        };
        match (first + 1..last).map(|index| (index, excess(index))).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, excess)) if excess > 0.0 => open.extend([(index, last), (first, index)]),
            _ => kept.push(points[last]),
        }
    }
    kept
}

/// A bend for each corner, as near to its own radius as its neighbors allow. The two ends have none.
fn fit(corners: &[Corner]) -> Vec<Bend> {
    let sides = Vec::from_iter(corners.windows(2).map(|pair| pair[1].position - pair[0].position));
    let (inner, mut bends) = (1..corners.len() - 1, vec![Bend::default(); corners.len()]);
    for index in inner.clone() {
        let (corner, turn) = (corners[index], angle_between(sides[index - 1], sides[index]).clamp(-SHARPEST, SHARPEST));
        if turn.abs() > 1e-6 {
            let surveyed = CUT * corner.speed / (1.0 / libm::cos(0.5 * turn) - 1.0);
            let radius = corner.radius.unwrap_or(surveyed.min(1e5)).max(corner.least + 2.0);
            bends[index] = Bend { turn, spirals: [0.0; 2], tangents: [libm::tan(0.5 * turn.abs()); 2], radius };
        }
    }
    // Bends to one side with no straight between them are one long bend, which does not unwind halfway. Nor
    // does one that runs right up to an end.
    let is_one = Vec::from_iter(bends.windows(2).zip(&sides).map(|(pair, side)| {
        let needed = pair[0].tangents[1] * pair[0].radius + pair[1].tangents[0] * pair[1].radius;
        pair[0].turn * pair[1].turn >= 0.0 && needed > 0.8 * side.length()
    }));
    for index in inner.clone() {
        let bend = &mut bends[index];
        if bend.turn != 0.0 {
            let room = sides[index - 1].length().min(sides[index].length()) / bend.tangents[0];
            let spiral =
                (0.5 * EASING * corners[index].speed / bend.radius.min(room)).min(0.2 * bend.turn.abs()).min(0.35);
            // A corner that can only just be driven has no room to spare.
            let spiral = if room < 3.0 * corners[index].least { 0.0 } else { spiral };
            bend.spirals = [index - 1, index].map(|side| if is_one[side] { 0.0 } else { spiral });
            bend.measure();
        }
    }
    // First each side is shared so that both its bends get one radius; then each takes what the others left.
    let wanted = Vec::from_iter(bends.iter().map(|bend| bend.radius));
    for index in inner.clone() {
        let shared =
            |side: usize| sides[side].length() / (bends[side].tangents[1] + bends[side + 1].tangents[0]).max(1e-12);
        bends[index].radius = wanted[index].min(shared(index - 1)).min(shared(index));
    }
    for index in inner {
        let [before, own, after] = [bends[index - 1], bends[index], bends[index + 1]];
        let behind = (sides[index - 1].length() - before.tangents[1] * before.radius) / own.tangents[0].max(1e-12);
        let ahead = (sides[index].length() - after.tangents[0] * after.radius) / own.tangents[1].max(1e-12);
        bends[index].radius = wanted[index].min(behind).min(ahead).max(own.radius);
    }
    bends
}
