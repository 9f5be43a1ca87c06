//! What the telemetry needs to know of a run.

use glam::{DQuat, DVec3};
use skidpad_drive::{Abilities, Drive, LightSwitch};
use skidpad_rig::Rig;
use skidpad_rig::telemetry::{Lamps, Reading, Wheel};
use skidpad_road::Side;
use skidpad_vehicle::{Motion, OutlineWheel, Vehicle};

/// The shift lamp is lit above this share of the engine's top speed.
const SHIFT: f64 = 0.92;

#[derive(Default)]
pub struct Telemeter {
    /// Only the long packet has them, and they are most of a reading's cost.
    reads_wheels: bool,
    /// The scene's, that the rest belongs to.
    revision: Option<u32>,
    /// The wheel at each corner, with its index.
    corners: Vec<(usize, OutlineWheel)>,
    fitted: Lamps,
}

impl Telemeter {
    pub fn new(rig: &Rig) -> Self {
        Self { reads_wheels: !rig.spec.outsim_long.0.is_empty(), ..Self::default() }
    }

    /// For another run.
    pub fn forget(&mut self) {
        self.revision = None;
    }

    fn fit(&mut self, drive: &Drive) {
        let model = &drive.stage().model;
        let (wheels, fitted) = (model.outline().wheels, Abilities::of(model).fitted);
        let corner = |(ahead, left): (f64, f64)| {
            let reach = |wheel: &OutlineWheel| ahead * wheel.center[0] + left * wheel.center[1];
            wheels.iter().cloned().enumerate().max_by(|a, b| reach(&a.1).total_cmp(&reach(&b.1)))
        };
        self.corners = [(-1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (1.0, -1.0)].into_iter().filter_map(corner).collect();
        let (traction, abs) = (fitted.traction || fitted.stability, fitted.abs);
        self.fitted = Lamps { shift: true, high_beam: true, handbrake: true, traction, left: true, right: true, abs };
    }

    /// `rotation` is the world from the chassis.
    fn wheels(&self, vehicle: &Vehicle, rotation: DQuat) -> [Wheel; 4] {
        let poses = vehicle.poses();
        let mut wheels = [Wheel::default(); 4];
        for (wheel, (index, outline)) in wheels.iter_mut().zip(&self.corners) {
            // A two-wheeler's wheel stands for both of an axle, with half of its force each.
            let shares = self.corners.iter().filter(|(other, _)| other == index).count() as f64;
            let axle = rotation.inverse() * poses[outline.body as usize].rotation * DVec3::from(outline.axis);
            let it = vehicle.wheel(*index);
            *wheel = Wheel {
                travel: it.travel,
                steer: libm::atan2(-axle.x * axle.y.signum(), axle.y.abs()),
                force: DVec3::new(it.fx, it.fy, it.fz) / shares,
                spin: it.spin,
                camber: it.camber,
                grip_used: it.grip_used,
                slip_ratio: it.slip_ratio,
                slip_angle: it.slip_angle,
            };
        }
        wheels
    }

    /// Of the ridden vehicle. It is read at each tick, since the packets keep their own time and want the newest.
    pub fn read(&mut self, drive: &Drive) -> Reading {
        if self.revision.replace(drive.revision()) != Some(drive.revision()) {
            self.fit(drive);
        }
        let (sim, id) = (drive.sim(), drive.stage().ridden);
        let vehicle = sim.vehicle(id);
        let Motion { position, rotation, velocity, acceleration, angular_velocity, roll, pitch, yaw, .. } =
            vehicle.motion();
        let (controls, assisting, signal) = (vehicle.controls(), sim.assisting(id), sim.roadway(id).signal);
        let wheels = if self.reads_wheels { self.wheels(vehicle, rotation) } else { Default::default() };
        let top = vehicle.model().top_engine_speed();
        Reading {
            position,
            rotation,
            velocity,
            acceleration,
            angular_velocity,
            roll,
            pitch,
            yaw,
            throttle: controls.throttle,
            brake: controls.brake_front.max(controls.brake_rear),
            clutch: controls.clutch,
            handbrake: controls.handbrake,
            steer_angle: vehicle.steer_angle(),
            steer_torque: vehicle.steer_torque(),
            gear: vehicle.gear(),
            engine_speed: vehicle.engine_speed(),
            full_torque: vehicle.full_engine_torque(),
            wheels,
            fitted: self.fitted,
            lit: Lamps {
                shift: top > 0.0 && vehicle.engine_speed() > SHIFT * top,
                high_beam: controls.lights == LightSwitch::High,
                handbrake: controls.handbrake > 0.05,
                traction: assisting.traction || assisting.stability,
                left: signal == Some(Side::Left),
                right: signal == Some(Side::Right),
                abs: assisting.abs,
            },
        }
    }
}
