//! What a person sees of a rover: its monitor, its waypoint and the hints; and what their pointer means there.

use super::Screen;
use crate::ride::Ride;
use crate::run::Run;
use crate::{CameraMode, Command, Frame, Goal, GoalState, Marker, MarkerKind, MonitorFrame, MonitorWheel};
use glam::DVec3;
use skidpad_control::Navigator;
use skidpad_cue::lag;
use std::f64::consts::TAU;

/// s.
const SMOOTHING: f64 = 0.25;
/// A click reaches this far, m.
const REACH: f64 = 2000.0;
/// The mast turns by this share of a drag, for each radian of its view.
const DRAG: f64 = 0.5;
/// With this much slip it is going nowhere.
const STUCK: f64 = 0.85;
/// It has not been driven until its motors have done the work of pushing its weight this far, m.
const FIRST_STEP: f64 = 0.1;

/// The monitor `seconds` after it showed `before`; none if the vehicle has none.
pub fn read(run: &Run, before: Option<&MonitorFrame>, seconds: f64) -> Option<MonitorFrame> {
    let (vehicle, guidance) = (run.vehicle(), &run.state.pilot.guidance);
    let (model, controls, remote) = (vehicle.model(), vehicle.controls(), &guidance.remote);
    let (rover, now) = (model.rover()?, vehicle.monitor());
    let smooth = |old: Option<f64>, new: f64| old.map_or(new, |old| old + (new - old) * lag(seconds, SMOOTHING));
    let wheel = |(index, (.., radius, _)): (usize, (DVec3, DVec3, f64, f64))| {
        let (motor, reading) = (vehicle.motor_wheel(index), vehicle.wheel(index));
        let old = before.and_then(|before| before.wheels.get(index));
        MonitorWheel {
            angle: motor.angle,
            speed: reading.spin * radius,
            slip: smooth(old.map(|it| it.slip), motor.slip),
            sinkage: smooth(old.map(|it| it.sinkage), reading.sinkage),
            effort: smooth(old.map(|it| it.effort), motor.torque.abs() / motor.most_torque.max(1e-9)),
            touching: reading.fz > 0.0,
        }
    };
    Some(MonitorFrame {
        position: vehicle.position().truncate().into(),
        heading: now.heading,
        ground_speed: now.ground_speed,
        wheel_speed: now.wheel_speed,
        target_speed: now.target_speed,
        pace: remote.pace(rover),
        top_speed: rover.top_speed,
        slip: smooth(before.map(|it| it.slip), now.slip),
        sinkage: smooth(before.map(|it| it.sinkage), now.sinkage),
        motor_torque: smooth(before.map(|it| it.motor_torque), now.motor_torque),
        motor_power: smooth(before.map(|it| it.motor_power), now.power),
        energy: now.energy,
        mast: model.mast().map(|_| [now.mast_pan, now.mast_tilt]),
        tank_steering: (rover.can_spin && rover.has_steered_wheels)
            .then(|| remote.tank_steering.unwrap_or(controls.tank_steering)),
        leveling: rover.has_legs.then(|| remote.leveling.unwrap_or(controls.leveling)),
        wheels: model.wheel_drums().enumerate().map(wheel).collect(),
        goal: guidance.navigator.goal(),
        goal_state: guidance.navigator.state(),
    })
}

/// Over the waypoint, until that is reached.
pub fn marker(ride: &Ride) -> Option<Marker> {
    let (navigator, stage) = (&ride.run.state.pilot.guidance.navigator, &ride.run.stage);
    let [x, y] = navigator.goal()?.waypoint.filter(|_| navigator.state() != GoalState::Reached)?;
    let (center, radius) = (stage.world.top_at(x, y)?, 3.0 * Navigator::tolerance(&stage.model));
    let on_edge = |index: u32| {
        let angle = TAU * f64::from(index) / 24.0;
        let point = center + DVec3::new(libm::cos(angle), libm::sin(angle), 0.0) * radius;
        stage.world.ground_below(point + DVec3::Z * radius).unwrap_or(point).to_array()
    };
    Some(Marker {
        id: "waypoint".to_owned(),
        kind: MarkerKind::Waypoint,
        position: center.to_array(),
        radius,
        heading: 0.0,
        label: String::new(),
        ring: (0..24).map(on_edge).collect(),
    })
}

impl Screen {
    /// What `command` means in the present view, where that matters. The ride's log then needs no camera.
    pub fn interpret(&self, command: Command, ride: &Ride) -> Command {
        let (stage, shot) = (&ride.run.stage, self.view.shot());
        match command {
            _ if self.replay.is_some() => command,
            Command::Orbit { yaw, pitch } if self.view.is_through_the_mast() => {
                Command::Mast { pan: DRAG * yaw * shot.fov, tilt: -DRAG * pitch * shot.fov }
            }
            Command::Point { right, up } if stage.model.rover().is_some() => {
                let hit = stage.world.cast(shot.position, shot.rotation * DVec3::new(right, up, -1.0), REACH);
                let goal = hit.map(|hit| Goal { waypoint: Some(hit.point.truncate().into()), ..Goal::default() });
                if goal.is_some() { Command::Goal { goal, vehicle: None } } else { command }
            }
            _ => command,
        }
    }

    pub(super) fn show_monitor(&self, frame: &mut Frame, ride: &Ride) {
        frame.monitor = read(&ride.run, self.monitor.as_ref(), 0.0).filter(|_| self.replay.is_none());
        let Some(monitor) = &frame.monitor else { return };
        let is_through_the_mast = frame.camera.mode == CameraMode::Rider && monitor.mast.is_some();
        let key = match monitor.goal {
            _ if ride.run.state.mishap.is_some() => Some("ride.hint.recover"),
            None if monitor.slip > STUCK && monitor.target_speed.abs() > 0.0 => Some("ride.hint.stuck"),
            _ if is_through_the_mast && ride.run.state.pilot.guidance.remote.mast.is_none() => Some("rover.hint.mast"),
            None if monitor.energy < FIRST_STEP * ride.run.stage.weight() => Some("rover.hint.drive"),
            _ => None,
        };
        frame.phone.hint = key.map(|key| ride.words.say(key));
    }
}
