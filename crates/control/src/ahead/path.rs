//! The line that the vehicle is expected to take: its lane's, or else the arc that it is on.

use super::{GRAVITY, Surroundings};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{Horizon, angle_between};
use skidpad_vehicle::Motion;

/// Between points up to `NEAR`, and beyond, m.
const SPACING: [f64; 2] = [4.0, 12.0];
/// Others are seen this far, m.
pub const NEAR: f64 = 200.0;
pub const MOST_POINTS: usize = 128;
/// Of the path off the lanes, m.
const USUAL_WIDTH: f64 = 3.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    /// From the vehicle's middle, m.
    pub distance: f64,
    pub position: DVec3,
    pub direction: DVec2,
    /// 1/m, left positive; 0 off the lanes.
    pub curvature: f64,
    /// rad, positive with the left side up.
    pub bank: f64,
    pub width: f64,
    /// What is posted, and what is usual where nothing is, m/s.
    pub limit: Option<f64>,
    pub pace: f64,
}

pub struct Path {
    /// The first is abreast of the vehicle.
    pub points: ArrayVec<Point, MOST_POINTS>,
    pub is_lane: bool,
    /// The vehicle's place and speed to the left of it, m and m/s.
    pub offset: f64,
    pub drift: f64,
}

impl Point {
    /// The speed at which the tires have to give `sideways` m/s² here. A bank takes its share of the turn.
    pub fn bend_speed(&self, sideways: f64) -> f64 {
        if self.curvature.abs() < 1e-4 {
            return f64::INFINITY;
        }
        // v²κ = g·(μ + tan θ)/(1 − μ·tan θ), with θ down toward the inside.
        let (friction, slope) = (sideways / GRAVITY, -self.curvature.signum() * libm::tan(self.bank));
        let share = (friction + slope).max(0.3 * friction) / (1.0 - friction * slope).max(0.1);
        (GRAVITY * share / self.curvature.abs()).sqrt()
    }
}

impl Path {
    /// As far as gentle braking takes, or with `is_far` as far as the horizon reaches.
    pub fn ahead(around: &Surroundings, motion: &Motion, is_far: bool) -> Self {
        let Surroundings { network, horizon, .. } = *around;
        let Some(way) = horizon.way() else { return Self::arc(motion) };
        let stopping = motion.speed * (2.0 + 0.4 * motion.speed / around.grip);
        let reach = if is_far { Horizon::REACH } else { stopping.clamp(NEAR, Horizon::REACH) };
        let (mut points, mut at) = (ArrayVec::<Point, MOST_POINTS>::new(), horizon.distance);
        while points.is_empty() || !points.is_full() && at <= way.end().min(horizon.distance + reach) {
            let (station, place, distance) = (way.at(network, at), way.point(at), at - horizon.distance);
            let (lane, spacing) = (network.lane(place.lane), SPACING[usize::from(distance > NEAR)]);
            points.push(Point {
                distance,
                position: station.position,
                direction: station.direction,
                curvature: 0.0,
                bank: station.bank,
                width: station.width,
                limit: lane.limit(place.along),
                pace: lane.pace(place.along),
            });
            // The points stay put on the road, or what is found at them would flicker.
            at = spacing * ((at / spacing + 0.25).floor() + 1.0);
        }
        // Over two spans, so that a kink between a map's roads is not taken for a bend.
        for index in 0..points.len() {
            let (before, after) = (points[index.saturating_sub(1)], points[(index + 1).min(points.len() - 1)]);
            let turn = angle_between(before.direction, after.direction);
            points[index].curvature = turn / (after.distance - before.distance).max(SPACING[0]);
        }
        let drift = points[0].direction.perp_dot(motion.velocity.xy());
        Self { points, is_lane: true, offset: horizon.offset, drift }
    }

    /// Up to a quarter turn.
    fn arc(motion: &Motion) -> Self {
        let step = SPACING[0] * motion.yaw_rate / motion.speed.max(3.0);
        let (sin, cos) = libm::sincos(0.5 * step);
        let (half_turn, direction) = (DVec2::new(cos, sin), (motion.rotation * DVec3::X).xy().normalize_or(DVec2::X));
        let mut point = Point { position: motion.position, direction, width: USUAL_WIDTH, ..Point::default() };
        let mut points = ArrayVec::new();
        while point.distance <= NEAR && point.direction.dot(direction) > 0.0 {
            points.push(point);
            let chord = half_turn.rotate(point.direction);
            point.position += (SPACING[0] * chord).extend(0.0);
            (point.distance, point.direction) = (point.distance + SPACING[0], half_turn.rotate(chord));
        }
        Self { points, is_lane: false, offset: 0.0, drift: 0.0 }
    }

    /// The limit that a point stands for: the lower of its own and the next one's, since a sign may lie between.
    pub fn limit(&self, index: usize) -> Option<f64> {
        self.points[index..].iter().take(2).filter_map(|point| point.limit).reduce(f64::min)
    }
}
