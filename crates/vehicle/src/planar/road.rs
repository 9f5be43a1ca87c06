//! Keeps the frame on the road: on the plane that fits the ground under the four wheels.

use super::{Frame, Planar, PlanarState};
use crate::step::Step;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use skidpad_world::SurfaceId;

/// rad/s. The frame closes its gap to the road at this pace, and the wheels' loads follow no quicker curves.
const FOLLOWING: f64 = 15.0;
/// The cosine of the steepest face that counts as road. Anything steeper is a wall.
pub const ROAD: f64 = 0.75;
/// m. The frame never hurries after more of a step or a drop than this.
const MOST_GAP: f64 = 0.4;
/// m. Once the ground is this far inside the car, or half the way to its center of mass, it has bottomed out.
const BOTTOMED: f64 = 0.3;
/// m/s. A car that is slower than about this has no travel to pay with.
const CREEP: f64 = 0.3;
/// m/s and rad/s. Then the frame makes for the road no faster than this.
const UNPAID: f64 = 0.5;
/// m/s and rad/s. A misfit that changes faster than this and the car's speed is a step, and no motion to match.
const JOLT: f64 = 2.0;

/// The ground under one wheel.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub point: DVec3,
    /// Of the frame's plane above it, or above the floor of the wheel's rut, m.
    pub gap: f64,
    normal: DVec3,
    pub surface: SurfaceId,
}

impl Step<'_> {
    #[inline]
    pub(super) fn probe_road(&self, car: &Planar, frame: &Frame) -> [Spot; 4] {
        let up = frame.axes.z_axis;
        let mut road = [Spot::default(); 4];
        for ((spot, corner), before) in road.iter_mut().zip(&car.corners).zip(&self.old.wheels) {
            let on_frame = frame.origin + frame.axes.x_axis * corner.at.x + frame.axes.y_axis * corner.at.y;
            let (mut gap, mut normal) =
                self.world.field(on_frame).map_or((MOST_GAP, up), |it| (it.distance, it.normal));
            let mut surface = None;
            // Meshes, ramps and bridges are obstacles.
            for obstacle in &self.nearby.obstacles {
                let hub = on_frame + up * corner.hub_height;
                if obstacle.center.distance(hub) < obstacle.radius + corner.hub_height + MOST_GAP {
                    let touch = obstacle.shape.touch(hub);
                    if touch.normal.dot(up) > ROAD && touch.distance - corner.hub_height < gap {
                        (gap, normal, surface) = (touch.distance - corner.hub_height, touch.normal, obstacle.surface);
                    }
                }
            }
            let gap = (gap + before.sinkage).clamp(-MOST_GAP, MOST_GAP);
            let point = on_frame - up * (gap - before.sinkage);
            *spot = Spot { point, gap, normal, surface: surface.unwrap_or_else(|| self.world.surface_at(point)) };
        }
        road
    }

    /// The frame follows too slowly for a steep face or a dive. There the ground takes whatever speed goes into it:
    /// this gives what is left of the chassis' `acceleration`, m/s² in world axes.
    #[inline]
    pub(super) fn bottom_out(&self, car: &Planar, road: &[Spot; 4], mut acceleration: DVec3) -> DVec3 {
        let (bodies, room) = (&self.new.bodies, BOTTOMED.min(0.5 * car.center.z));
        let mut stop = |gap: f64, normal: DVec3| {
            if gap < -room {
                acceleration -= normal * (bodies.root_velocity(0.0).0 / self.dt + acceleration).dot(normal).min(0.0);
            }
        };
        road.iter().for_each(|spot| stop(spot.gap, spot.normal));
        // A crest may rise between the wheels.
        if self.nearby.curvature > 0.0
            && let Some(touch) = self.world.field(bodies.position)
        {
            stop(touch.distance + self.old.wheels[0].sinkage - car.center.z, touch.normal);
        }
        acceleration
    }

    /// A road does no work. So what `following` it takes, in lifting and tilting the car, comes out of the car's
    /// travel: this gives the frame's acceleration forward and leftward, m/s². `down` is gravity along its normal,
    /// and `swaying` the body's acceleration on the frame, rad/s².
    #[inline]
    pub(super) fn pay_for_following(
        &mut self,
        car: &Planar,
        frame: &Frame,
        following: &mut DVec3,
        (swaying, down): (DVec2, f64),
    ) -> DVec2 {
        let ((velocity, spin), state) = (self.new.bodies.root_velocity(0.0), &mut self.new.planar);
        let tilting = dvec2(spin.dot(frame.axes.x_axis), spin.dot(frame.axes.y_axis));
        // Halfway through the step, which makes the work exact.
        let rates = tilting.extend(velocity.dot(frame.axes.z_axis)) + *following * (0.5 * self.dt);
        let of_frame = rates.xy() - state.lean_rate + swaying * self.dt;
        let turning = car.tilt_inertia.dot(following.xy() * rates.xy() + swaying * of_frame);
        let power = turning + (following.z - down) * rates.z;
        // The road's curves also press a leaning body further over.
        let leaning = (dvec2(car.roll.moment, car.pitch.moment) * state.lean).dot(state.lean_rate);
        let toppling = leaning * state.rise.max(down);
        if power.abs() + toppling.abs() < 1e-6 {
            return DVec2::ZERO;
        }
        let share = 2.0 * (power + toppling / car.mass) * self.dt / (frame.velocity.length_squared() + CREEP * CREEP);
        if share > 0.1 && rates.length_squared() > UNPAID * UNPAID {
            // Its travel is spent, as against a cliff.
            (*following, state.rise) = (DVec3::Z * down, 0.0);
            return DVec2::ZERO;
        }
        frame.velocity * (((1.0 - share).max(0.0).sqrt() - 1.0) / self.dt)
    }
}

impl PlanarState {
    /// The frame's accelerations in roll and pitch (rad/s²) and along its normal (m/s²). None leaves a steady
    /// error on a steady curve.
    #[inline]
    pub(super) fn follow_road(&mut self, car: &Planar, road: &[Spot; 4], travel: DVec2, dt: f64) -> DVec3 {
        let [front_left, front_right, rear_left, rear_right] = road.map(|spot| spot.gap);
        let (front, rear) = (0.5 * (front_left + front_right), 0.5 * (rear_left + rear_right));
        let misfit = dvec3(
            (front_right - front_left + rear_right - rear_left) / (car.roll.axles[0].track + car.roll.axles[1].track),
            (front - rear) / car.pitch.wheelbase,
            -(rear + (front - rear) * car.pitch.front_share),
        );
        let most = DVec3::splat(JOLT + travel.abs().element_sum());
        let rate = ((misfit - std::mem::replace(&mut self.misfit, misfit)) / dt).min(most).max(-most);
        // All poles lie at −FOLLOWING: two for each tilt, and three for the height.
        self.rise += FOLLOWING * FOLLOWING * FOLLOWING * misfit.z * dt;
        (misfit * dvec3(1.0, 1.0, 3.0) * FOLLOWING + rate * dvec3(2.0, 2.0, 3.0)) * FOLLOWING + DVec3::Z * self.rise
    }
}
