//! What a rider knows of the machine: its sideways motion as two rigid frames on tires that slip, for small angles.

use crate::Model;
use crate::model::Wheel;
use glam::{DMat4, DVec2, DVec3, DVec4, dvec2, dvec4};
use skidpad_tire::{Carcass, Patch};

/// With u the sideways velocity of the design origin, the yaw rate, the roll rate and the steering's rate,
///
/// ```text
/// mass·du/dt = (by_speed·v + by_slip/v + damper)·u + by_roll·roll + by_steer·steer + [0, 0, 0, torque]
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lateral {
    pub mass: DMat4,
    pub by_speed: DMat4,
    pub by_slip: DMat4,
    pub damper: DMat4,
    pub by_roll: DVec4,
    pub by_steer: DVec4,
}

/// What each of the four rates gives a point: its sideways velocity, and its spin about x and z.
struct Shares {
    sideways: DVec4,
    roll: DVec4,
    yaw: DVec4,
}

fn outer(column: DVec4, row: DVec4) -> DMat4 {
    DMat4::from_cols(column * row.x, column * row.y, column * row.z, column * row.w)
}

/// The side force (N) and the moment about the normal (N·m) for each radian of slip, and of camber.
fn stiffnesses(wheel: &Wheel, load: f64) -> [DVec2; 2] {
    const NUDGE: f64 = 1e-4;
    const SPEED: f64 = 20.0;
    let steady = |slip: f64, camber: f64| {
        let patch = Patch {
            load,
            deflection: load / wheel.tire.vertical_stiffness,
            slip_velocity: DVec2::Y * (SPEED * slip),
            rolling_speed: SPEED,
            camber,
            bore_rate: 0.0,
            friction: 1.0,
            mass: wheel.resisting_mass,
        };
        let mut carcass = Carcass::default();
        carcass.advance(&wheel.tire, &patch, 1.0);
        let grip = carcass.advance(&wheel.tire, &patch, 1.0);
        dvec2(grip.force.y, grip.moment)
    };
    [(NUDGE, 0.0), (0.0, 100.0 * NUDGE)]
        .map(|(slip, camber)| (steady(slip, camber) - steady(-slip, -camber)) / (2.0 * (slip + camber)))
}

impl Model {
    /// Under this gravity, m/s²; none unless it has one track.
    pub fn lateral(&self, gravity: f64) -> Option<Lateral> {
        let (track, rack) = (self.single_track()?, self.steering.as_ref()?.rack);
        let shares = |body: usize, point: DVec3| {
            let axis = if self.steering_joint(body).is_some() { track.axis } else { DVec3::ZERO };
            Shares {
                sideways: dvec4(1.0, point.x, -point.z, axis.cross(point - track.head).y),
                roll: dvec4(0.0, 0.0, 1.0, axis.x),
                yaw: dvec4(0.0, 1.0, 0.0, axis.z),
            }
        };
        let (mut mass, mut by_speed, mut by_slip) = (DMat4::ZERO, DMat4::ZERO, DMat4::ZERO);
        // What the angles do, laid out as their rates are: only the last two columns count.
        let mut by_angle = DMat4::ZERO;
        // A load that steering moves sideways tips the machine, and turns the handlebar as the front frame leans.
        let weigh = |load: f64, at: &Shares| {
            (outer(DVec4::Z, DVec4::W) + outer(DVec4::W, at.roll)) * (-load * at.sideways.w)
                + outer(DVec4::Z, DVec4::Z) * (-load * at.sideways.z)
        };
        for (index, body) in self.tree.bodies().iter().enumerate() {
            let (at, inertia) = (shares(index, body.center), body.inertia);
            mass += outer(at.sideways, at.sideways) * body.mass
                + outer(at.roll, at.roll * inertia.x_axis.x + at.yaw * inertia.x_axis.z)
                + outer(at.yaw, at.roll * inertia.x_axis.z + at.yaw * inertia.z_axis.z);
            by_speed -= outer(at.sideways, DVec4::Y) * body.mass;
            by_angle += weigh(body.mass * gravity, &at);
        }
        for (index, share) in track.wheels.into_iter().zip(track.shares) {
            let (wheel, load) = (&self.wheels[index], share * self.mass * gravity);
            let at = shares(wheel.body, wheel.center.with_z(0.0));
            let [slipping, leaning] = stiffnesses(wheel, load).map(|it| at.sideways * it.x + at.yaw * it.y);
            let crown = if wheel.tire.is_flat { 0.0 } else { wheel.tire.crown_radius() };
            by_speed += (outer(at.roll, at.yaw) - outer(at.yaw, at.roll)) * (wheel.inertia / wheel.tire.radius);
            by_slip += outer(slipping, at.sideways);
            by_angle += weigh(-load, &at) + outer(leaning - at.roll * (load * crown), at.roll)
                - outer(slipping, DVec4::W * at.yaw.w);
        }
        let on_steering = self.springs.iter().filter(|it| it.terms.len() == 1 && it.terms[0].coordinate == rack);
        let damping: f64 = on_steering.map(|spring| spring.damping).sum();
        let damper = outer(DVec4::W, DVec4::W) * -damping;
        Some(Lateral { mass, by_speed, by_slip, damper, by_roll: by_angle.z_axis, by_steer: by_angle.w_axis })
    }
}
