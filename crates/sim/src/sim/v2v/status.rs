//! From a road user to what its safety message says, and back.

use super::super::crowd::passerby::carried_on;
use crate::{AgentId, Passerby, Sim, middle_of};
use glam::DVec3;
use skidpad_control::Hearsay;
use skidpad_radio::{Body, Event, Reception, Status, Transmission};
use skidpad_road::{User, UserId, UserKind, toward};
use skidpad_traffic::Member;
use skidpad_vehicle::Vehicle;

/// An antenna stands this high above the roof, m.
pub const MAST: f64 = 0.15;
/// From this on, a pedal or a lever is applied.
const APPLIED: f64 = 0.02;
/// A message gives no height, so this is taken, m.
const HEIGHT: f64 = 1.5;

pub fn antenna(vehicle: &Vehicle) -> DVec3 {
    let model = vehicle.model();
    vehicle.flight().pose.point(model.center_of_mass().with_z(model.size.z + MAST))
}

impl Sim {
    pub(super) fn status_of_agent(&self, id: AgentId) -> Status {
        let (vehicle, geo, acting) = (self.vehicle(id), self.world.geo(), self.assisting(id));
        let (model, motion, controls) = (vehicle.model(), vehicle.motion(), vehicle.controls());
        let (middle, fitted) = (vehicle.flight().pose.point(middle_of(model).with_z(0.0)), model.assists());
        let is_on = !controls.assists_off;
        Status {
            place: geo.locate(middle),
            yaw: motion.yaw - geo.north(middle),
            speed: motion.speed,
            acceleration: DVec3::new(motion.long_acc, motion.lat_acc, motion.acceleration.z),
            yaw_rate: motion.yaw_rate,
            steering_wheel_angle: Some(vehicle.steering_wheel_angle()),
            transmission: match controls.gear {
                ..0 => Transmission::Reverse,
                0 => Transmission::Neutral,
                1.. => Transmission::Forward,
            },
            is_braking: [controls.brake_front, controls.brake_rear].map(|brake| brake > APPLIED),
            has_handbrake_on: controls.handbrake > APPLIED,
            assists: [
                fitted.abs.then_some(acting.abs),
                (fitted.traction && is_on).then_some(acting.traction),
                (fitted.stability && is_on).then_some(acting.stability),
            ],
            has_fired_airbag: acting.airbag,
            length: model.size.x,
            width: model.size.y,
        }
    }

    pub(super) fn status_of_passerby(&self, passerby: &Passerby) -> Status {
        let (geo, Passerby { pose, size, curvature, .. }) = (self.world.geo(), *passerby);
        let speed = passerby.velocity.dot(pose.rotation * DVec3::X);
        let user = self.users.iter().find(|user| user.id == passerby.id);
        Status {
            place: geo.locate(pose.position),
            yaw: passerby.heading() - geo.north(pose.position),
            speed,
            acceleration: DVec3::new(user.map_or(0.0, |user| user.acceleration), speed * speed * curvature, 0.0),
            yaw_rate: speed * curvature,
            transmission: Transmission::Forward,
            is_braking: [passerby.braking > 0.0; 2],
            length: size.x,
            width: size.y,
            ..Status::default()
        }
    }

    /// Where a safety message's sender is by now, if it has gone on as it was going.
    pub fn believe(&self, reception: &Reception) -> Option<Hearsay> {
        let Body::Bsm(bsm) = &reception.frame.body else { return None };
        let (status, geo) = (bsm.status()?, self.world.geo());
        let position = geo.point(status.place);
        let user = User {
            id: UserId::Prop(bsm.id as usize),
            kind: UserKind::Car,
            position,
            direction: toward(status.yaw + geo.north(position)),
            speed: status.speed,
            acceleration: status.acceleration.x,
            size: DVec3::new(status.length, status.width, HEIGHT),
            signal: None,
        };
        let curvature = status.yaw_rate / status.speed.max(1.0);
        let Member { user, .. } = carried_on(&Member { curvature, ..user.into() }, self.time() - reception.sent);
        Some(Hearsay { user, yaw_rate: status.yaw_rate, brakes_hard: bsm.has(Event::HardBraking) })
    }
}
