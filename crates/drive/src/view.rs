//! What there is to see: the last few poses and camera shots, and forces smoothed for the eye.

mod gauges;
mod guide;

pub use gauges::Gauges;
pub use guide::{lesson, markers, target};

use crate::run::{Run, seconds_in};
use crate::{Blend, BodyPose, CameraFrame, CameraPose, ControlsFrame, VehicleFrame};
use skidpad_cue::{Camera, Shot, Subject};
use skidpad_vehicle::{Controls, Pose};
use std::collections::VecDeque;

pub const TICKS_PER_SAMPLE: u64 = 8;
/// A frame's two poses lie this many samples apart.
const SPAN: usize = 3;

pub struct View {
    pub camera: Camera,
    pub gauges: Gauges,
    /// Oldest first; never empty.
    samples: VecDeque<Sample>,
    /// Since the last sample.
    ticks: u64,
}

struct Sample {
    poses: Vec<Pose>,
    shot: Shot,
}

impl View {
    pub fn new(run: &Run) -> Self {
        let mut view = Self { camera: Camera::default(), gauges: Gauges::new(run), samples: VecDeque::new(), ticks: 0 };
        view.cut(run);
        view
    }

    /// Starts afresh after the vehicle or the camera has jumped, so that nothing is drawn in between.
    pub fn cut(&mut self, run: &Run) {
        self.camera.cut();
        self.samples.clear();
        self.gauges = Gauges::new(run);
        self.sample(run);
    }

    /// Spends one tick, and gives whether it took a sample.
    pub fn tick(&mut self, run: &Run) -> bool {
        self.ticks += 1;
        let is_due = self.ticks == TICKS_PER_SAMPLE;
        if is_due {
            self.gauges.follow(run, seconds_in(TICKS_PER_SAMPLE));
            self.sample(run);
        }
        is_due
    }

    fn sample(&mut self, run: &Run) {
        let (model, vehicle) = (&run.stage.model, run.vehicle());
        let (motion, poses) = (vehicle.motion(), vehicle.poses());
        let subject = Subject {
            position: motion.position,
            rotation: motion.rotation,
            velocity: motion.velocity,
            eye: poses[model.eye.0].position + poses[model.eye.0].rotation * model.eye.1,
            size: model.size.max_element(),
            up: -run.state.down,
        };
        let shot = self.camera.shoot(&subject, &run.stage.world, seconds_in(self.ticks));
        if self.samples.len() > SPAN {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample { poses, shot });
        self.ticks = 0;
    }

    fn ends(&self) -> [&Sample; 2] {
        [&self.samples[0], &self.samples[self.samples.len() - 1]]
    }

    pub fn blend(&self) -> Blend {
        let span = seconds_in(SPAN as u64 * TICKS_PER_SAMPLE);
        Blend { start: seconds_in(self.ticks) / span, per_second: 1.0 / span }
    }

    pub fn camera_frame(&self, run: &Run) -> CameraFrame {
        let [previous, current] = self.ends().map(|Sample { shot, .. }| CameraPose {
            position: shot.position.to_array(),
            rotation: shot.rotation.to_array(),
            fov: shot.fov.to_degrees(),
        });
        CameraFrame { mode: self.camera.mode(), previous, current, focus: run.state.motion.position.to_array() }
    }

    pub fn vehicle_frame(&self, run: &Run, four_wheel_drive: bool) -> VehicleFrame {
        let body = |pose: &Pose| BodyPose { position: pose.position.to_array(), rotation: pose.rotation.to_array() };
        let [previous, current] = self.ends().map(|sample| sample.poses.iter().map(body).collect());
        let (vehicle, motion) = (run.vehicle(), &run.state.motion);
        let Controls { throttle, brake_front, brake_rear, steer, lean, lean_forward, gear, .. } = run.state.controls;
        VehicleFrame {
            previous,
            current,
            wheels: self.gauges.wheels.clone(),
            balance: self.gauges.balance(motion.yaw),
            controls: ControlsFrame { throttle, brake_front, brake_rear, steer, lean, lean_forward },
            velocity: motion.velocity.to_array(),
            speed: motion.speed,
            tilt: motion.tilt,
            engine_speed: vehicle.engine_speed(),
            gear,
            four_wheel_drive,
        }
    }
}
