//! What can be measured on a vehicle. All of it belongs to one instant.

use crate::contact::Owner;
use crate::{Flight, Vehicle};
use glam::{DQuat, DVec3};
use skidpad_multibody::{Kinematics, Pose};
use skidpad_world::SurfaceId;
use std::f64::consts::TAU;

/// m/s. Slower than this, a direction of travel or a slip means nothing and reads zero.
const CRAWL: f64 = 0.05;

/// Of the chassis' center of mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// In the world, m.
    pub position: DVec3,
    /// World from chassis.
    pub rotation: DQuat,
    /// World axes, m/s.
    pub velocity: DVec3,
    /// World axes, rad/s.
    pub angular_velocity: DVec3,
    /// World axes, without gravity, m/s².
    pub acceleration: DVec3,
    /// rad, positive with the right side down.
    pub roll: f64,
    /// rad, positive with the nose down.
    pub pitch: f64,
    /// rad, counterclockwise from +x, unwrapped.
    pub yaw: f64,
    /// Forward, m/s.
    pub speed: f64,
    /// About the vertical, rad/s, positive in a left turn.
    pub yaw_rate: f64,
    /// Horizontal, along the heading, m/s².
    pub long_acc: f64,
    /// Horizontal, to the left of the heading, m/s².
    pub lat_acc: f64,
    /// rad, positive when moving to the left of the heading.
    pub side_slip: f64,
    /// From upright, rad.
    pub tilt: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelReading {
    /// The deepest contact patch in the world; the hub while in the air.
    pub point: DVec3,
    /// On the vehicle, in world axes, N.
    pub force: DVec3,
    /// The same force in ISO wheel axes.
    pub fx: f64,
    pub fy: f64,
    pub fz: f64,
    /// About the ground's normal, N·m.
    pub mz: f64,
    /// From the ground's normal, rad, positive with the top to the right.
    pub camber: f64,
    /// Of its suspension from the design position, m, positive in bump.
    pub travel: f64,
    /// rad/s, positive rolling forward.
    pub spin: f64,
    /// (r·ω − vx)/|vx|.
    pub slip_ratio: f64,
    /// atan(vy/|vx|), rad.
    pub slip_angle: f64,
    /// Of the tread over the ground, m/s.
    pub slip_speed: f64,
    /// The share of the available grip in use; 1 while sliding.
    pub grip_used: f64,
    /// Of the patch below the undisturbed ground, m.
    pub sinkage: f64,
    /// None while in the air.
    pub surface: Option<SurfaceId>,
}

impl Vehicle {
    /// The chassis' center of mass in the world, m. Unlike [`Self::motion`], this and the next two cost next to nothing.
    pub fn position(&self) -> DVec3 {
        self.state().bodies.position
    }

    pub fn rotation(&self) -> DQuat {
        self.state().bodies.rotation
    }

    pub fn velocity(&self) -> DVec3 {
        self.state().bodies.root_velocity(self.dt).0
    }

    pub fn motion(&self) -> Motion {
        let bodies = &self.state().bodies;
        let ((velocity, angular_velocity), acceleration) = (bodies.root_velocity(self.dt), bodies.root_acceleration());
        let [forward, left, up] = DVec3::AXES.map(|axis| bodies.rotation * axis);
        let heading = forward.with_z(0.0).normalize_or(DVec3::X);
        let across = DVec3::Z.cross(heading);
        let (speed, sideways) = (velocity.dot(forward), velocity.dot(across));
        Motion {
            position: bodies.position,
            rotation: bodies.rotation,
            velocity,
            angular_velocity,
            acceleration,
            roll: libm::atan2(left.z, up.z),
            pitch: libm::asin((-forward.z).clamp(-1.0, 1.0)),
            yaw: libm::atan2(forward.y, forward.x) + TAU * f64::from(self.state().turns),
            speed,
            yaw_rate: angular_velocity.z,
            long_acc: acceleration.dot(heading),
            lat_acc: acceleration.dot(across),
            side_slip: if velocity.length() > CRAWL { libm::atan2(sideways, speed.abs()) } else { 0.0 },
            tilt: libm::acos(up.z.clamp(-1.0, 1.0)),
        }
    }

    pub fn wheel(&self, index: usize) -> WheelReading {
        let footprint = &self.state().wheels[index];
        let (force, slip) = (footprint.force, footprint.slip_velocity);
        let travel = (slip.x + footprint.rolling_speed).abs();
        // A rover never goes much faster than a car crawls.
        let crawl = if self.model.wheels[index].tire.is_rigid { 0.02 * CRAWL } else { CRAWL };
        let is_moving = travel.max(slip.length()) > crawl;
        WheelReading {
            point: footprint.point,
            force,
            fx: force.dot(footprint.forward),
            fy: force.dot(footprint.normal.cross(footprint.forward)),
            fz: force.dot(footprint.normal),
            mz: footprint.moment,
            camber: libm::asin(footprint.camber.clamp(-1.0, 1.0)),
            travel: self.model.wheels[index].travel.map_or(0.0, |travel| self.state().bodies.coordinates[travel]),
            spin: self.state().bodies.present_rate(self.model.wheels[index].spin, self.dt),
            slip_ratio: if is_moving { -slip.x / travel.max(crawl) } else { 0.0 },
            slip_angle: if is_moving { libm::atan2(slip.y, travel) } else { 0.0 },
            slip_speed: slip.length(),
            grip_used: footprint.grip_used,
            sinkage: footprint.sinkage,
            surface: footprint.surface,
        }
    }

    pub fn wheels(&self) -> impl ExactSizeIterator<Item = WheelReading> + Clone {
        (0..self.model.wheels.len()).map(|index| self.wheel(index))
    }

    /// Every body's, in the order of the outline.
    pub fn poses(&self) -> Vec<Pose> {
        let kinematics = Kinematics::new(&self.model.tree, &self.state().bodies);
        (0..self.model.body_names.len()).map(|body| kinematics.pose(body)).collect()
    }

    /// Every body's pose, with its velocities at that same instant.
    pub fn kinematics(&self) -> Kinematics {
        Kinematics::new(&self.model.tree, &self.state().bodies.synchronized(self.dt))
    }

    /// The force on the hull and the occupants from all that they touch, N, in world axes.
    pub fn hull_force(&self) -> DVec3 {
        let on_hull = self.state().contacts.iter().filter(|contact| matches!(contact.owner, Owner::Shape(..)));
        on_hull.map(|contact| contact.hard_force).sum::<DVec3>() + self.state().shove[0]
    }

    /// The id of each obstacle that a tire or the hull presses on, with the force through the hull or the rim, N.
    pub fn touches(&self) -> impl Iterator<Item = (u32, f64)> {
        self.state().contacts.iter().filter_map(|contact| {
            let (id, force) = (contact.obstacle?, contact.hard_force.length());
            let is_rolled_on = matches!(contact.owner, Owner::Wheel(wheel)
                if contact.approach.distance < self.model.wheels[usize::from(wheel)].tire.crown_radius());
            (force > 0.0 || is_rolled_on).then_some((id, force))
        })
    }

    /// The chassis' pose and motion.
    pub fn flight(&self) -> Flight {
        let (point, rotation) = (self.position(), self.rotation());
        let (velocity, spin) = self.state().bodies.root_velocity(self.dt);
        let pose = Pose { position: point - rotation * self.model.tree.bodies()[0].center, rotation };
        Flight { pose, point, velocity, spin }
    }

    /// The size of that force, N.
    pub fn impact(&self) -> f64 {
        self.hull_force().length()
    }

    /// The road wheels' mean angle, rad, left positive.
    pub fn steer_angle(&self) -> f64 {
        self.model.steering.as_ref().map_or_else(|| self.arc_angle(), |it| self.state().bodies.coordinates[it.rack])
    }

    /// What the driver applies at the handlebar or steering wheel, N·m, left positive.
    pub fn steer_torque(&self) -> f64 {
        self.state().steer_torque
    }

    /// Of the handlebar or steering wheel, rad, left positive.
    pub fn steering_wheel_angle(&self) -> f64 {
        let column = self.model.steering.as_ref().map(|steering| self.state().bodies.coordinates[steering.column]);
        column.unwrap_or_else(|| self.arc_angle()) * self.model.steering_ratio
    }
}
