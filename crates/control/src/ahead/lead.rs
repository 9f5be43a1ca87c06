//! Who is in the way.

use super::path::{NEAR, Path, Point};
use super::{SMOOTHING, Surroundings};
use glam::Vec3Swizzles;
use skidpad_road::{StripKind, User, UserId, UserKind};

/// Someone is in the way who would be passed closer than this, m. Oncoming traffic gets no such margin.
const CLEARANCE: f64 = 0.3;
/// How far ahead sideways motion is trusted, s: of someone who comes into the lane, of someone who leaves the path, and
/// the vehicle's own.
const ENTERING: f64 = 1.2;
const LEAVING: f64 = 1.8;
const DODGING: f64 = 1.5;
/// A pedestrian who has left the curb is taken to walk on for this long, s.
const WALKING: f64 = 3.0;
/// Whoever is this far above or below the lane is on another level, m.
const LEVEL: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub id: UserId,
    /// From bumper to bumper along the path, m.
    pub gap: f64,
    /// Along the path, m/s and m/s².
    pub speed: f64,
    pub acceleration: f64,
    /// How fast the gap shrinks, m/s.
    pub closing: f64,
    /// The vehicle is already swerving clear.
    pub is_dodged: bool,
}

impl Lead {
    /// At the present speeds, s.
    pub fn time_to_collision(&self) -> Option<f64> {
        (self.closing > 0.0).then(|| self.gap.max(0.0) / self.closing)
    }

    pub(super) fn find(around: &Surroundings, path: &Path, speed: f64, last: Option<Self>, dt: f64) -> Option<Self> {
        let others = around.users.iter().filter(|user| user.id != around.id);
        let in_the_way = others.filter_map(|user| Self::of(user, around, path, speed));
        let mut lead = in_the_way.min_by(|a, b| a.gap.total_cmp(&b.gap))?;
        if let Some(last) = last.filter(|last| last.id == lead.id) {
            lead.acceleration = last.acceleration + (lead.acceleration - last.acceleration) * dt / (SMOOTHING + dt);
        }
        Some(lead)
    }

    pub(super) fn of(user: &User, around: &Surroundings, path: &Path, own_speed: f64) -> Option<Self> {
        let (first, own) = (&path.points[0], around.vehicle.model().size);
        let apart = (user.position - first.position).xy();
        if apart.length_squared() > NEAR * NEAR || apart.dot(first.direction) < 0.0 {
            return None;
        }
        let near = path.points.iter().take_while(|point| point.distance <= NEAR);
        let near = near.map(|point| (point.position.xy().distance_squared(user.position.xy()), point));
        let (_, point) = near.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < 100.0)?;
        let apart = user.position - point.position;
        let (cos, sin) = (point.direction.dot(user.direction), point.direction.perp_dot(user.direction));
        let length = user.size.x * cos.abs() + user.size.y * sin.abs();
        let width = user.size.x * sin.abs() + user.size.y * cos.abs();
        let gap = point.distance + point.direction.dot(apart.xy()) - 0.5 * (length + own.x);
        if gap < -0.5 || path.is_lane && apart.z.abs() > LEVEL {
            return None;
        }

        let (left, speed) = (point.direction.perp_dot(apart.xy()), user.speed * cos);
        let closing = own_speed - speed;
        let time = gap.max(0.0) / closing.max(0.5);
        // The vehicle is taken to be back in the middle of its lane within about three seconds.
        let beside = left - path.offset * (1.0 - gap / (15.0 + 3.0 * own_speed.abs())).clamp(0.0, 1.0);
        let room = 0.5 * (width + own.y) + if speed < -1.0 { 0.0 } else { CLEARANCE };
        let beside_after = |most: f64| beside + user.speed * sin * time.min(most);
        let is_in_lane = left.abs() < 0.5 * (point.width + width);
        let comes_within = |most: f64| beside_after(most) * beside.signum() < room;
        let is_walking_in = user.kind == UserKind::Pedestrian && comes_within(WALKING);
        let is_there = beside.abs() < room
            || is_in_lane && comes_within(ENTERING)
            || is_walking_in && (is_in_lane || is_on_the_roadway(around, point, left));
        let is_leaving = beside_after(LEAVING) * (user.speed * sin).signum() > room + 0.5;
        let is_dodged = (beside - path.drift * time.min(DODGING)).abs() > room.max(beside.abs() + 0.3);
        let acceleration = user.acceleration * cos;
        (is_there && !is_leaving).then_some(Self { id: user.id, gap, speed, acceleration, closing, is_dodged })
    }
}

/// Whether the place `left` of a point of the path lies between its road's curbs.
fn is_on_the_roadway(around: &Surroundings, point: &Point, left: f64) -> bool {
    let Some(way) = around.horizon.way() else { return false };
    let place = way.point(around.horizon.distance + point.distance);
    let lane = around.network.lane(place.lane);
    let (road, own, s) = (around.network.road(lane.strip.road), lane.strip, lane.at(place.along).s);
    let (section, [inner, outer]) = (&road.sections[own.section], road.edges(own.section, own.number, s));
    let is_forward = section.strip(own.number).is_some_and(|strip| strip.is_forward);
    let number = road.strip_at(s, inner.midpoint(outer) + if is_forward { left } else { -left });
    let strip = number.and_then(|number| section.strip(number));
    strip.is_some_and(|strip| !matches!(strip.kind, StripKind::Sidewalk | StripKind::Verge))
}
