//! Real controls reach the vehicle as they are, in every step, where keys and sticks are shaped first.

use super::{Pilot, Wishes};
use crate::{Input, Levers};
use skidpad_devices::Gearing;
use skidpad_vehicle::{Controls, Model, Vehicle};

/// A device that asks for a turn, as a stick does, asks for the hardest at this angle, rad, or this torque, N·m.
const ASKING_ANGLE: f64 = 0.7;
const ASKING_TORQUE: f64 = 15.0;
/// Nobody balances a mock-up with their legs, so below this speed, m/s, the virtual rider does.
const BALANCING: f64 = 4.0;
/// Below this speed, m/s, a brake stays on until the throttle opens.
const STANDING: f64 = 0.5;
/// A wheel within this share of its lock from the middle counts as untouched.
const UNTOUCHED: f64 = 0.05;

/// What a device's angle does to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// It is the steering wheel's, whose torsion bar or tires then give the torque.
    Imposed,
    /// It is where the rider's arms hold the wheel or handlebar. Were it imposed, each step of an encoder would be a blow.
    Held,
    /// It asks a two-wheeler's rider, a rover or a walker for a turn.
    Asked,
}

pub fn steering(levers: &Levers, model: &Model) -> (Steering, Gearing) {
    if model.is_single_track() || model.rover().is_some() || model.legs().is_some() {
        return (Steering::Asked, levers.gearing(ASKING_ANGLE));
    }
    let way = if model.car().is_some() { Steering::Imposed } else { Steering::Held };
    (way, levers.gearing(model.max_steer_angle * model.steering_ratio))
}

/// All that the person is doing, as a pad would say it. Hints, cruise control and the gearbox go by this.
pub fn as_input(levers: &Levers, keys: Input, model: &Model) -> Input {
    let (way, gearing) = steering(levers, model);
    let steer = match (levers.torque, levers.angle) {
        (Some(torque), _) => (f64::from(torque) / ASKING_TORQUE).clamp(-1.0, 1.0),
        (None, angle) => gearing.angle(angle.unwrap_or(0.0).into()) / gearing.lock,
    };
    let steer = if way != Steering::Asked && steer.abs() < UNTOUCHED { 0.0 } else { steer };
    let further = |key: f64, lever: f32| if key.abs() > f64::from(lever.abs()) { key } else { lever.into() };
    Input {
        analog: keys.analog || keys.is_idle(),
        forward: further(keys.forward, levers.throttle),
        brake_front: further(keys.brake_front, levers.brake_front),
        brake_rear: further(keys.brake_rear, levers.brake_rear),
        steer: if keys.steer == 0.0 { steer } else { keys.steer },
        lean: further(keys.lean, levers.lean),
        lean_forward: further(keys.lean_forward, levers.lean_forward),
        handbrake: further(keys.handbrake, levers.handbrake),
        clutch: further(keys.clutch, levers.clutch),
        starter: keys.starter || levers.starter,
        ..keys
    }
}

/// The levers, and which of them a key has taken over.
#[derive(Clone, Copy, Debug)]
pub struct Grasp {
    pub levers: Levers,
    keys_steer: bool,
    keys_drive: bool,
    is_reversing: bool,
}

impl Pilot {
    pub fn grasp(&mut self, Wishes { keys, levers, is_reversing, .. }: &Wishes) {
        self.grasp = levers.map(|levers| Grasp {
            levers,
            keys_steer: keys.steer != 0.0,
            keys_drive: keys.forward > 0.0 || keys.is_braking(),
            is_reversing: *is_reversing,
        });
    }
}

impl Grasp {
    /// Over what the hands have made of [`as_input`].
    pub fn apply(&self, controls: &mut Controls, vehicle: &Vehicle) {
        let (levers, model) = (&self.levers, vehicle.model());
        if model.rover().is_some() || model.legs().is_some() {
            return;
        }
        let speed = vehicle.motion().speed;
        // The brake key has chosen reverse, and the hands know what the pedals then mean.
        if !self.keys_drive && (controls.gear >= 0 || levers.gear.is_some()) {
            let is_parked = speed.abs() < STANDING && levers.throttle == 0.0 && levers.clutch == 0.0;
            let brake = |held: f64, lever: f32| f64::from(lever).max(if is_parked { held } else { 0.0 });
            // A cabin has one pedal.
            let both = if model.has_cabin { levers.brake_front.max(levers.brake_rear) } else { 0.0 };
            controls.throttle = levers.throttle.into();
            controls.brake_front = brake(controls.brake_front, levers.brake_front.max(both));
            controls.brake_rear = brake(controls.brake_rear, levers.brake_rear.max(both));
            let top = model.gear_count().clamp(1, i8::MAX as u32) as i8;
            controls.gear = levers.gear.map_or(if self.is_reversing { -1 } else { controls.gear }, |it| it.min(top));
        }
        let (way, gearing) = steering(levers, model);
        match (levers.torque, levers.angle) {
            _ if self.keys_steer => {}
            (Some(_), _) if model.is_single_track() && speed < BALANCING => {}
            (Some(torque), _) => controls.steer_torque = Some(torque.into()),
            (None, Some(angle)) if way != Steering::Asked => {
                let angle = gearing.angle(angle.into());
                controls.steer = angle / gearing.lock;
                controls.steering_wheel_angle = (way == Steering::Imposed).then_some(angle);
            }
            (None, _) => {}
        }
    }
}
