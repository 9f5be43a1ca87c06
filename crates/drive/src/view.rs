//! What there is to see: the last few stills and camera shots, and forces smoothed for the eye.

mod gauges;
mod guide;
mod headset;

pub use gauges::Gauges;
pub use guide::{lesson, markers, target};

use crate::run::seconds_in;
use crate::{
    Blend, BodyPose, CameraFrame, CameraPose, Command, DashFrame, Frame, GearFrame, PeerFrame, PeerStill, Phone,
    PropFrame, Still, VehicleFrame,
};
use glam::DVec3;
use skidpad_cue::{Camera, Shot, Subject};
use skidpad_vehicle::{Model, Pose};
use skidpad_world::World;
use std::collections::VecDeque;
use std::sync::Arc;

pub const TICKS_PER_SAMPLE: u64 = 8;
/// A frame's two poses lie this many samples apart.
const SPAN: usize = 3;

/// What the view must know of a vehicle, in its design frame, m.
#[derive(Clone, Debug)]
pub struct Mounts {
    /// A body, and the point on it that the rider looks from.
    pub eye: (usize, DVec3),
    /// The greatest of its length, width and height.
    pub size: f64,
    pub has_cockpit: bool,
    pub has_mast: bool,
    pub is_single_track: bool,
}

impl Mounts {
    pub fn of(model: &Model) -> Self {
        Self {
            eye: model.eye,
            // Someone on foot is tall for their size, and would not fit the picture.
            size: model.size.max_element() * if model.is_on_foot() { 1.4 } else { 1.0 },
            has_cockpit: model.has_cockpit(),
            has_mast: model.looks_through_a_mast(),
            is_single_track: model.is_single_track(),
        }
    }
}

#[derive(Clone)]
pub struct View {
    pub camera: Camera,
    /// It takes the camera's place while a headset is worn.
    seat: Option<skidpad_cue::comfort::Seat>,
    pub gauges: Gauges,
    /// The peer that the camera follows, and whether that was to be seen at the last sample.
    pub watched: Option<(String, bool)>,
    mounts: Mounts,
    world: Arc<World>,
    /// Oldest first; never empty.
    samples: VecDeque<(Still, Shot)>,
    /// Since the last sample.
    ticks: u64,
}

impl View {
    pub fn new(mounts: Mounts, world: Arc<World>, still: Still) -> Self {
        let (mut camera, gauges) = (Camera::default(), Gauges::new(&still));
        camera.set_cockpit(mounts.has_cockpit);
        let mut view =
            Self { camera, seat: None, gauges, watched: None, mounts, world, samples: VecDeque::new(), ticks: 0 };
        view.cut(still);
        view
    }

    /// For another vehicle or world. A cut must follow.
    pub fn restage(&mut self, mounts: Mounts, world: Arc<World>) {
        let mode = self.camera.mode();
        self.camera.set_cockpit(mounts.has_cockpit);
        if let Some(seat) = &mut self.seat {
            self.camera.set_mode(mode);
            seat.cut();
        }
        (self.mounts, self.world) = (mounts, world);
        self.camera.cut();
    }

    /// For the same vehicle with other parts. The camera glides on.
    pub fn refit(&mut self, mounts: Mounts, still: Still) {
        self.mounts = mounts;
        self.samples.clear();
        self.sample(still);
    }

    /// Starts afresh after the vehicle or the camera has jumped, so that nothing is drawn in between.
    pub fn cut(&mut self, still: Still) {
        self.camera.cut_short();
        self.seat.iter_mut().for_each(|seat| seat.cut_short());
        self.samples.clear();
        self.gauges = Gauges::new(&still);
        self.sample(still);
    }

    /// Does what concerns the camera.
    pub fn obey(&mut self, command: &Command) {
        let mode = match *command {
            _ if self.obey_in_headset(command) => return,
            Command::Camera { mode } => mode,
            Command::NextCamera => self.camera.mode().next(),
            Command::Orbit { yaw, pitch } => return self.camera.orbit(yaw, pitch),
            Command::Zoom { factor } => return self.camera.zoom(factor),
            Command::Watch { ref name } => return self.watched = Some((name.clone(), false)),
            _ => return,
        };
        self.camera.set_mode(mode);
        self.cut(self.ends()[1].0.clone());
    }

    /// Spends one tick, and gives whether a sample is due.
    pub fn tick(&mut self) -> bool {
        self.ticks += 1;
        self.ticks >= TICKS_PER_SAMPLE
    }

    pub fn sample(&mut self, still: Still) {
        let (seconds, (body, eye)) = (seconds_in(std::mem::take(&mut self.ticks)), self.mounts.eye);
        self.gauges.follow(&still, seconds);
        let subject = Subject {
            position: still.position,
            rotation: still.poses[0].rotation,
            velocity: still.velocity,
            eye: still.poses[body].position + still.poses[body].rotation * eye,
            size: self.mounts.size,
            up: -still.down,
            is_single_track: self.mounts.is_single_track,
        };
        let subject = self.watch(&still).unwrap_or(subject);
        let shot = self.camera.shoot(&subject, &self.world, seconds);
        let through_the_mast = || self.camera.mast_shot(subject.eye, still.poses[body].rotation, &self.world);
        let shot = if self.is_through_the_mast() { through_the_mast() } else { shot };
        let shot = self.seat_shot(&still, subject, seconds).unwrap_or(shot);
        if self.samples.len() > SPAN {
            self.samples.pop_front();
        }
        self.samples.push_back((still, shot));
    }

    /// The peer that is watched, if it is in this still.
    fn watched_in<'a>(&self, still: &'a Still) -> Option<&'a PeerStill> {
        self.watched.as_ref().and_then(|(name, _)| still.peers.iter().find(|peer| peer.name == *name))
    }

    fn watch(&mut self, still: &Still) -> Option<Subject> {
        let peer = self.watched_in(still);
        let was_seen = std::mem::replace(&mut self.watched.as_mut()?.1, peer.is_some());
        let peer @ &PeerStill { position, velocity, mounts: Mounts { eye, size, is_single_track, .. }, .. } = peer?;
        if !was_seen || self.samples.back().is_none_or(|(last, _)| peer.counterpart(&last.peers).is_none()) {
            self.camera.cut_short();
            self.samples.clear();
        }
        let (rotation, eye) = (peer.poses[0].rotation, peer.poses.get(eye.0).unwrap_or(&peer.poses[0]).point(eye.1));
        Some(Subject { position, rotation, velocity, eye, size, up: -still.down, is_single_track })
    }

    pub fn is_through_the_mast(&self) -> bool {
        self.mounts.has_mast && self.camera.mode() == crate::CameraMode::Rider
    }

    /// The latest.
    pub fn shot(&self) -> Shot {
        self.ends()[1].1
    }

    fn ends(&self) -> [&(Still, Shot); 2] {
        [&self.samples[0], &self.samples[self.samples.len() - 1]]
    }

    /// All of a frame that can be told from stills.
    pub fn frame(&self, tick: u64) -> Frame {
        let [(before, _), (now, _)] = self.ends();
        let [previous, current] = self.ends().map(|(_, shot)| CameraPose {
            position: shot.position.to_array(),
            rotation: shot.rotation.to_array(),
            fov: shot.fov.to_degrees(),
        });
        let own = (now.position, now.velocity, now.poses[0]);
        let (focus, velocity, chassis) = self.watched_in(now).map_or(own, |it| (it.position, it.velocity, it.poses[0]));
        let forward = chassis.rotation * DVec3::X;
        let (heading, (margin, limit)) = (libm::atan2(forward.y, forward.x), self.gauges.margin());
        let (span, level) = (seconds_in(SPAN as u64 * TICKS_PER_SAMPLE), self.gauges.level());
        let others =
            before.others.iter().zip(&now.others).map(|(before, now)| vehicle_frame(before, now, &Gauges::new(now)));
        let speed = velocity.length();
        let dip = if self.is_through_the_mast() { 0.0 } else { self.camera.dip() };
        let seat = self.seat.as_ref().map(|seat| seat.frame());
        Frame {
            tick: tick as f64,
            time: now.time,
            scene: 0,
            blend: Blend { start: seconds_in(self.ticks) / span, per_second: 1.0 / span },
            camera: CameraFrame { mode: self.camera.mode(), previous, current, focus: focus.to_array(), dip, seat },
            vehicles: std::iter::once(vehicle_frame(before, now, &self.gauges)).chain(others).collect(),
            props: prop_frames(before, now),
            traffic: crate::TrafficFrame::of(&before.traffic, &now.traffic, focus),
            peers: now.peers.iter().map(|peer| PeerFrame::of(&before.peers, peer, &self.world, focus)).collect(),
            watched: self.watched.as_ref().map(|(name, _)| name.clone()),
            signal_time: now.time + now.signal_lead,
            outdoors: crate::OutdoorsFrame::of(&self.world, now.time, now.weather),
            markers: Vec::new(),
            phone: Phone { speed, level, margin, limit, heading, target: None, messages: Vec::new(), hint: None },
            monitor: None,
            lesson: None,
            navigation: None,
            dialog: None,
            stimulus: None,
            lidar: None,
            gear: GearFrame { helmet: true, ..GearFrame::default() },
            choice: None,
            rewind: None,
            debrief: None,
            journal: Vec::new(),
            sound: Vec::new(),
            paused: false,
            fault: None,
            misfit: None,
            changes: Vec::new(),
        }
    }
}

fn vehicle_frame(before: &Still, now: &Still, gauges: &Gauges) -> VehicleFrame {
    let forward = now.poses[0].rotation * DVec3::X;
    VehicleFrame {
        previous: body_poses(&before.poses),
        current: body_poses(&now.poses),
        wheels: gauges.wheels.clone(),
        balance: gauges.balance(libm::atan2(forward.y, forward.x)),
        controls: now.controls,
        dash: DashFrame { acting: gauges.lamps(), ..now.dash },
        velocity: now.velocity.to_array(),
        speed: now.velocity.dot(forward),
        tilt: libm::acos((now.poses[0].rotation * DVec3::Z).z.clamp(-1.0, 1.0)),
        lean: skidpad_cue::lean(now.poses[0].rotation, -now.down),
        feet: now.feet.iter().map(DVec3::to_array).collect(),
        engine_speed: now.engine_speed,
        gear: now.gear,
        four_wheel_drive: now.four_wheel_drive,
        impact: gauges.impact,
        empty: now.empty.clone(),
    }
}

fn body_poses(poses: &[Pose]) -> Vec<BodyPose> {
    poses.iter().map(|it| BodyPose { position: it.position.to_array(), rotation: it.rotation.to_array() }).collect()
}

fn prop_frames(before: &Still, now: &Still) -> Vec<PropFrame> {
    let frame = |prop: &crate::PropStill| PropFrame {
        index: prop.index,
        previous: body_poses(&before.counterpart(prop).unwrap_or(prop).poses),
        current: body_poses(&prop.poses),
        velocity: prop.velocity.to_array(),
    };
    now.props.iter().map(frame).collect()
}
