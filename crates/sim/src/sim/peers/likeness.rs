//! What is the same for every peer with one vehicle, and where a vehicle's bodies are, in few bytes.

use crate::sim::crowd::body::Capsule;
use glam::{DQuat, DVec3, DVec4};
use skidpad_heartbeat::Bytes;
use skidpad_vehicle::{Model, Outline, Pose, Vehicle};
use std::sync::Arc;

/// What a unit stands for: in a position, m; in a quaternion; in a wheel's spin, rad/s.
const GRAINS: [f64; 3] = [5e-4, 1.0 / 32767.0, 0.05];

pub struct Likeness {
    pub(super) model: Arc<Model>,
    pub(super) outline: Arc<Outline>,
    /// Its hull and wheels, about the chassis' center of mass, m.
    pub(super) capsules: Vec<Capsule>,
    /// The middle and the half sizes of the box around them, m.
    pub(super) bounds: (DVec3, DVec3),
}

impl Likeness {
    pub fn of(model: Arc<Model>) -> Self {
        let center = model.as_one_body().0;
        let wheels = model.wheel_drums().map(|(hub, _, radius, width)| {
            let half = (0.5 * width).min(radius);
            (hub - DVec3::X * (radius - half), hub + DVec3::X * (radius - half), half)
        });
        let capsules = model.hull().chain(wheels).map(|(from, to, radius)| (from - center, to - center, radius));
        let capsules = Vec::from_iter(capsules);
        let around = |(least, most): (DVec3, DVec3), &(from, to, radius): &Capsule| {
            (least.min(from.min(to) - radius), most.max(from.max(to) + radius))
        };
        let (least, most) = capsules.iter().fold((DVec3::ZERO, DVec3::ZERO), around);
        let bounds = (least.midpoint(most), 0.5 * (most - least));
        Self { outline: Arc::new(model.outline()), model, capsules, bounds }
    }

    /// Each body's, `seconds` after `limbs` were made. Bytes that are not this vehicle's give the design pose.
    pub(super) fn poses(&self, chassis: Pose, limbs: &Bytes, seconds: f64) -> Vec<Pose> {
        let Outline { bodies, wheels, .. } = &*self.outline;
        let mut poses = vec![chassis; bodies.len()];
        if limbs.0.len() != 2 * (7 * (bodies.len() - 1) + wheels.len()) {
            return poses;
        }
        let mut numbers = limbs.0.chunks_exact(2).map(|pair| f64::from(i16::from_le_bytes([pair[0], pair[1]])));
        let mut next = |grain: f64| grain * numbers.next().unwrap_or_default();
        for pose in &mut poses[1..] {
            let position = chassis.point([GRAINS[0]; 3].map(&mut next).into());
            let turn = DQuat::from_vec4(DVec4::from([GRAINS[1]; 4].map(&mut next)).normalize_or(DVec4::W));
            *pose = Pose { position, rotation: chassis.rotation * turn };
        }
        for wheel in wheels {
            let (pose, hub) = (&mut poses[wheel.body as usize], DVec3::from(wheel.center));
            let rotation = pose.rotation * DQuat::from_axis_angle(wheel.axis.into(), next(GRAINS[2]) * seconds);
            *pose = Pose { position: pose.point(hub) - rotation * hub, rotation };
        }
        poses
    }
}

/// Its bodies in the chassis' frame and its wheels' spins; its lowest point, m; and its tires' fastest slip, m/s.
pub(super) fn limbs_of(vehicle: &Vehicle) -> (Bytes, f64, f64) {
    let poses = vehicle.poses();
    let (chassis, mut bytes) = (poses[0], Vec::with_capacity(16 * poses.len()));
    let mut put = |number: f64, grain: f64| bytes.extend(((number / grain).round() as i16).to_le_bytes());
    let back = chassis.rotation.conjugate();
    for pose in &poses[1..] {
        (back * (pose.position - chassis.position)).to_array().into_iter().for_each(|it| put(it, GRAINS[0]));
        (back * pose.rotation).to_array().into_iter().for_each(|it| put(it, GRAINS[1]));
    }
    let (mut lowest, mut slip) =
        (if vehicle.model().is_on_foot() { chassis.position } else { vehicle.position() }.z, 0.0);
    for wheel in vehicle.wheels() {
        put(wheel.spin, GRAINS[2]);
        (lowest, slip) = (lowest.min(wheel.point.z), if wheel.fz > 0.0 { wheel.slip_speed.max(slip) } else { slip });
    }
    (Bytes(bytes), lowest, slip)
}
