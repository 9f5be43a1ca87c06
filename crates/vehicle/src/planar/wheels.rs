//! The four tires of a car whose wheels stay upright on the frame.

use super::road::Spot;
use super::{Frame, Planar};
use crate::contact::{Approach, Contact, Footing, Owner, Sunk, earth};
use crate::state::Footprint;
use crate::step::Step;
use glam::{DVec2, DVec3, dvec2};
use skidpad_multibody::{Curve, sin_cos};
use skidpad_tire::{Bearing, Carcass, Patch};

#[derive(Debug)]
pub struct Corner {
    /// The patch in the frame, and the hub above it, m.
    pub at: DVec2,
    pub hub_height: f64,
    /// Its angle by the rack's coordinate.
    pub steer: Option<Curve>,
    /// With the rack centered, rad to the left.
    pub heading: f64,
    /// As a [`Patch`]'s.
    pub camber: f64,
    /// The load that its links move to the front axle for each newton of forward force.
    pub anti_pitch: f64,
}

/// The steering axis, seen from a left wheel's patch.
#[derive(Clone, Copy, Debug)]
pub struct Kingpin {
    /// It meets the road this far ahead and this far inboard, m.
    pub trail: f64,
    pub scrub_radius: f64,
    /// Steering lifts the car: the centering moment is the load times this, m, times the angle's sine.
    pub lift: f64,
}

/// Of all four tires, in the frame's axes about its origin: N and N·m.
#[derive(Default)]
pub struct Grip {
    pub force: DVec2,
    pub yaw_moment: f64,
    pub through_links: f64,
}

impl Step<'_> {
    #[inline]
    pub(super) fn roll_wheels(&mut self, car: &Planar, frame: &Frame, road: &[Spot; 4], loads: [f64; 4]) -> Grip {
        let (mut total, normal) = (Grip::default(), frame.axes.z_axis);
        let to_world = |it: DVec2| frame.axes.x_axis * it.x + frame.axes.y_axis * it.y;
        let rack = self.model.steering.as_ref().map_or(0, |steering| steering.rack);
        for (index, (corner, wheel)) in car.corners.iter().zip(&self.model.wheels).enumerate() {
            let (spot, load, tire, bodies) = (road[index], loads[index], &wheel.tire, &self.new.bodies);
            let [angle, slope, _] = corner.steer.as_ref().map_or([0.0; 3], |curve| curve.at(bodies.coordinates[rack]));
            let (sin, cos) = sin_cos(corner.heading + angle);
            let (forward, steer_rate) = (dvec2(cos, sin), slope * bodies.rate(rack));
            let from_kingpin = dvec2(-car.kingpin.trail, car.kingpin.scrub_radius * corner.at.y.signum());
            let over_ground = frame.velocity + corner.at.perp() * frame.yaw_rate;
            let travel = dvec2(cos, -sin).rotate(over_ground) + from_kingpin.perp() * steer_rate;

            let deflection = (load / tire.vertical_stiffness).min(0.5 * tire.radius);
            let (radius, surface) = (tire.rolling_radius(deflection), self.world.surface(spot.surface));
            let rolling_speed = bodies.rate(wheel.spin) * radius;
            let patch = Patch {
                load,
                deflection,
                slip_velocity: travel - DVec2::X * rolling_speed,
                rolling_speed,
                camber: corner.camber,
                bore_rate: frame.yaw_rate + steer_rate,
                friction: surface.friction,
                mass: wheel.resisting_mass,
            };
            let mut carcass = self.old.contacts.get(index).map(|old| old.carcass).unwrap_or_default();
            let (grip, pull, sinkage) = if surface.is_plain() {
                let grip = carcass.advance(tire, &patch, self.dt);
                (grip, grip.force, 0.0)
            } else {
                self.roll_on_yielding(index, &spot, to_world(forward.perp()), &patch, &mut carcass)
            };

            let force = forward.rotate(pull);
            total.force += force;
            total.yaw_moment += corner.at.perp_dot(force) + grip.moment;
            total.through_links += corner.anti_pitch * force.x;
            self.solver.drive(wheel.spin, -grip.force.x * radius);
            self.solver
                .drive(rack, slope * (grip.moment + from_kingpin.perp_dot(grip.force) - load * car.kingpin.lift * sin));
            self.rolling_resistance[wheel.brake] += surface.rolling_resistance * grip.resistance * load * radius;

            // The wheels are drawn on the road, under a body that leans.
            if let Some(travel) = wheel.travel {
                let lean = self.new.planar.lean;
                self.new.bodies.coordinates[travel] = lean.y * corner.at.x - lean.x * corner.at.y - spot.gap;
            }
            self.new.wheels[index] = Footprint {
                point: spot.point - normal * sinkage,
                normal,
                forward: to_world(forward),
                force: to_world(force) + normal * load,
                moment: grip.moment,
                camber: corner.camber,
                give: DVec2::ZERO,
                slip_velocity: patch.slip_velocity,
                rolling_speed,
                grip_used: grip.used,
                sinkage,
                surface: Some(spot.surface),
            };
            let approach = Approach { point: spot.point, normal, distance: tire.crown_radius() - deflection };
            self.new.contacts.push(Contact {
                carcass,
                ..Contact::new(Owner::Wheel(index as u8), None, Some(spot.surface), approach)
            });
        }
        total
    }

    /// On ground that is not plain: the tread's grip, the whole force on the wheel (N), and its sinkage (m).
    #[inline(never)]
    fn roll_on_yielding(
        &mut self,
        index: usize,
        spot: &Spot,
        left: DVec3,
        patch: &Patch,
        carcass: &mut Carcass,
    ) -> (skidpad_tire::Grip, DVec2, f64) {
        let (tire, surface) = (&self.model.wheels[index].tire, self.world.surface(spot.surface));
        let give = patch.load * surface.softness;
        let Some(earth) = earth(surface, tire.width, self.gravity.length()) else {
            let grip = carcass.advance_unevenly(tire, patch, surface.friction_across / surface.friction, self.dt);
            return (grip, grip.force, give);
        };
        // These cars' loads do not depend on how far their wheels are in.
        let footing = Footing { point: spot.point, left, stiffness: 0.0, rim_load: 0.0, room: tire.radius };
        let sunk = self.old.sunk_of(index).copied().unwrap_or_else(|| Sunk::new(index, spot.point, self.ruts, 0.0));
        let Bearing { grip, drag, .. } = self.bear(sunk, &earth, patch, &footing);
        *carcass = Carcass::default();
        (grip, grip.force + drag, sunk.bed.depth + give)
    }
}
