//! What a maneuver needs to know of a vehicle's build.

use glam::{DVec2, DVec3};
use skidpad_control::{Footprint, Handling, Pace, Robot};
use skidpad_vehicle::{Aim, Model};
use std::sync::Arc;

/// A car's steering ratio is at least this.
const CAR_RATIO: f64 = 12.0;

/// Points are in chassis axes from the chassis' center of mass, m.
#[derive(Clone, Debug)]
pub struct Body {
    pub footprint: Footprint,
    pub hubs: Arc<[DVec2]>,
    /// Under the driver's eyes, at the center of mass' height.
    pub seat: DVec3,
    /// N.
    pub weight: f64,
    pub handling: Handling,
    pub steering_ratio: f64,
    /// Its model is held to the road, so it can neither bounce nor tip.
    pub is_held_down: bool,
    /// Of one with a single track, whose virtual rider steers in the robot's place.
    pub ridden: Option<Arc<Model>>,
}

impl Body {
    pub fn of(model: &Arc<Model>, gravity: f64) -> Self {
        let center = model.as_one_body().0;
        let hull = model.hull().flat_map(|(from, to, radius)| [from, to].map(|end| (end, DVec2::splat(radius))));
        let wheels = model.wheel_drums().map(|(hub, _, radius, width)| (hub, DVec2::new(radius, 0.5 * width)));
        let mut footprint = Footprint { nose: 0.0, tail: 0.0, half_width: 0.0 };
        for (point, half) in hull.chain(wheels) {
            footprint.nose = footprint.nose.max(point.x - center.x + half.x);
            footprint.tail = footprint.tail.min(point.x - center.x - half.x);
            footprint.half_width = footprint.half_width.max(point.y.abs() + half.y);
        }
        Self {
            footprint,
            hubs: model.wheel_drums().map(|(hub, ..)| DVec2::new(hub.x - center.x, hub.y)).collect(),
            seat: (model.eye.1 - center).with_z(0.0),
            weight: model.mass * gravity,
            handling: Handling { wheelbase: model.wheelbase, max_steer_angle: model.max_steer_angle },
            steering_ratio: model.steering_ratio,
            is_held_down: model.car().is_some_and(|car| car.model != "14dof"),
            ridden: model.is_single_track().then(|| model.clone()),
        }
    }

    pub fn is_single_track(&self) -> bool {
        self.ridden.is_some()
    }

    /// That holds `speed` (m/s), and goes straight unless it is told otherwise.
    pub fn robot(&self, speed: f64) -> Robot {
        let mut robot = Robot::default();
        robot.hold_speed(speed);
        if self.is_single_track() {
            robot.ride(Aim::Curvature(0.0));
        }
        robot
    }

    /// The steering wheel's angle at full lock, rad.
    pub fn lock(&self) -> f64 {
        self.handling.max_steer_angle * self.steering_ratio
    }

    /// A rate that a standard gives for a car's steering wheel, in deg/s, as rad/s that suit this vehicle's steering.
    pub fn like_a_cars(&self, rate: f64) -> f64 {
        rate.to_radians() * (self.steering_ratio / CAR_RATIO).min(1.0)
    }

    /// For steering that has no need to be fast.
    pub fn easy_pace(&self) -> Pace {
        Pace { fastest: self.like_a_cars(360.0), lag: 0.06 }
    }
}
