//! What there is to hear in a frame. It keeps no state, so a debrief or a recording sounds as the ride did.

mod street;

use crate::{Abilities, BodyPose, CameraMode, Frame, JournalEvent, Outcome, RewindPhase, Stage, Tone};
use glam::{DQuat, DVec3};
use skidpad_cue::sound::{self, Cues, Ear, Engine, Flow, Params, Patch, Piece, Tread};
use skidpad_world::Surface;

/// What a frame does not say.
pub struct Soundscape<'a> {
    /// The ridden vehicle's name, what it has, and its weight, N.
    pub vehicle: &'a str,
    pub abilities: Abilities,
    pub weight: f64,
    pub surfaces: &'a [Surface],
    /// For each of `Scene::props`, whether it has an engine.
    pub engines: Vec<bool>,
}

impl<'a> Soundscape<'a> {
    pub fn of(stage: &'a Stage) -> Self {
        Self {
            vehicle: &stage.model.name,
            abilities: Abilities::of(&stage.model),
            weight: stage.weight(),
            surfaces: stage.world.surfaces(),
            engines: stage.venue.props.cast().iter().map(|actor| actor.prop.has_engine).collect(),
        }
    }
}

/// The value for `Frame::sound`. `rate` is that of a recording's playback, and 1 in a ride.
pub fn listen(frame: &Frame, soundscape: &Soundscape, rate: f64) -> Vec<f32> {
    let (vehicle, camera, flow) = (&frame.vehicles[0], &frame.camera.current, flow(frame, rate));
    let ear = Ear {
        position: camera.position.into(),
        rotation: DQuat::from_array(camera.rotation),
        velocity: vehicle.velocity.into(),
    };
    let Abilities { cylinders, has_cabin, gear_count, is_single_track, .. } = soundscape.abilities;
    let is_electric = has_cabin && cylinders == 0 && gear_count > 0;
    let has_motor = !(soundscape.abilities.is_on_foot || soundscape.abilities.is_pedaled);
    let mut params = Params {
        time: sound::time(flow, frame.tick / f64::from(crate::TICK_RATE)),
        engine: Engine {
            identity: soundscape.vehicle.bytes().fold(0u16, |hash, byte| hash.rotate_left(5) ^ u16::from(byte)).into(),
            cylinders: cylinders as f32,
            speed: if is_electric { sound::motor_speed(vehicle.speed) } else { vehicle.engine_speed } as f32,
            load: if has_cabin || is_single_track { vehicle.dash.engine_load } else { vehicle.controls.throttle }
                as f32,
            level: ear.place(frame.camera.focus.into()).level.sqrt() * f32::from(has_motor),
            gear: vehicle.gear.max(0).into(),
            starter: vehicle.dash.starter.into(),
            hush: has_cabin.into(),
            racing: is_single_track.into(),
        },
        cabin: (has_cabin && frame.camera.mode == CameraMode::Rider).into(),
        cues: cues(frame),
        ..Params::default()
    };
    if let Some(monitor) = &frame.monitor {
        hear_motors(&mut params.engine, monitor);
    }
    if flow != Flow::Waiting {
        hear_motion(&mut params, frame, soundscape);
        if !has_motor {
            params.tires.rolling.pavement = 0.0;
        }
        hear_warning(&mut params, frame, flow);
        sound::weather(&mut params, &frame.outdoors.weather);
        hear_props(&mut params, frame, soundscape, &ear, flow.pace());
        params.street = street::hear(frame, &soundscape.abilities, &ear);
    }
    params.pack().into()
}

fn flow(frame: &Frame, rate: f64) -> Flow {
    match (&frame.debrief, frame.rewind.as_ref().map(|rewind| rewind.phase)) {
        _ if frame.paused || frame.fault.is_some() => Flow::Paused,
        (Some(debrief), _) => Flow::Debrief(debrief.playback.rate),
        (_, Some(RewindPhase::Rewinding)) => Flow::Rewinding,
        (_, Some(RewindPhase::Ready)) => Flow::Waiting,
        _ if frame.choice.is_some() => Flow::Waiting,
        _ => Flow::Running(rate),
    }
}

/// A rover's motors are geared to run out at its top speed, so even at a creep they turn briskly.
fn hear_motors(motor: &mut Engine, monitor: &crate::MonitorFrame) {
    /// rad/s.
    const FASTEST: f64 = 650.0;
    let most = |of: fn(&crate::MonitorWheel) -> f64| monitor.wheels.iter().map(of).fold(0.0, f64::max);
    motor.speed = (FASTEST * (most(|wheel| wheel.speed.abs()) / monitor.top_speed).sqrt()) as f32;
    motor.load = most(|wheel| wheel.effort).sqrt() as f32;
}

fn hear_warning(params: &mut Params, frame: &Frame, flow: Flow) {
    let warning = frame.vehicles[0].dash.ahead.and_then(|ahead| ahead.warning);
    if let Some(warning) = warning.filter(|warning| warning.is_heard && flow.pace() > 0.0) {
        params.alert.kind = (warning.danger.tone() + 1) as f32;
        params.alert.urgency = (warning.urgency == crate::Urgency::Alarm).into();
    }
}

fn hear_motion(params: &mut Params, frame: &Frame, soundscape: &Soundscape) {
    let (vehicle, speed) = (&frame.vehicles[0], frame.phone.speed);
    let Abilities { has_cabin, has_road_tread, is_single_track, .. } = soundscape.abilities;
    let chassis_from_world = DQuat::from_array(vehicle.current[0].rotation).inverse();
    let patches = Vec::from_iter(vehicle.wheels.iter().filter_map(|wheel| {
        // Friction points against the sliding.
        let friction = (chassis_from_world * DVec3::from(wheel.force)).truncate().normalize_or_zero();
        Some(Patch {
            surface: soundscape.surfaces.get(wheel.surface as usize).or(soundscape.surfaces.first())?,
            load: DVec3::from(wheel.force).length() / soundscape.weight.max(1.0),
            grip_used: wheel.grip_used,
            lengthwise: friction.x * friction.x,
            slip_speed: wheel.slip_speed,
            water_depth: wheel.water_depth,
        })
    }));
    params.tires = sound::tires(&patches, speed, if has_cabin || has_road_tread { Tread::Road } else { Tread::Knobs });
    params.water = sound::water(&patches, speed);
    let is_sheltered = has_cabin || is_single_track && has_road_tread;
    params.air_speed = if frame.outdoors.has_air { sound::air_speed(speed, is_sheltered) } else { 0.0 };
    params.hull_blow = sound::hull_blow(vehicle.impact);
    params.wheel_blow = sound::wheel_blow(patches.iter().map(|patch| patch.load).sum());
    params.scrape = sound::scrape(vehicle.impact, speed);
}

fn hear_props(params: &mut Params, frame: &Frame, soundscape: &Soundscape, ear: &Ear, pace: f64) {
    let engines = soundscape.engines.iter().enumerate().filter(|(_, has_engine)| **has_engine);
    // Each vehicle keeps one voice, so that none jumps. Of those that share a voice, the nearest has it.
    for (voice, (index, _)) in (0..params.passers.len()).cycle().zip(engines) {
        if let Some(prop) = frame.props.iter().find(|prop| prop.index as usize == index)
            && let Some(pose) = prop.current.first()
        {
            let passer = ear.passer(pose.position.into(), prop.velocity.into());
            if passer.placed.level > params.passers[voice].placed.level {
                params.passers[voice] = passer;
            }
        }
    }

    let piece = |(before, now): (&BodyPose, &BodyPose)| {
        let turn = DQuat::from_array(before.rotation).inverse() * DQuat::from_array(now.rotation);
        // For a small turn the quaternion's vector is half the angle, whichever its sign.
        let spin = 2.0 * turn.xyz() * turn.w.signum() * frame.blend.per_second / pace.max(0.01);
        Piece { position: now.position.into(), spin }
    };
    let pieces = frame.props.iter().flat_map(|prop| prop.previous.iter().zip(&prop.current));
    (params.clatter_rate, params.clatter) = ear.clatter(pieces.map(piece));
}

/// Each is the id of the latest of its kind.
fn cues(frame: &Frame) -> Cues {
    let mut cues = Cues { checkpoint: frame.lesson.as_ref().map_or(0.0, |it| it.reached as f32), ..Cues::default() };
    if frame.vehicles[0].dash.signal != 0 {
        cues.tick = (2.0 * frame.time / crate::BLINK).floor() as f32;
    }
    for message in &frame.phone.messages {
        *if message.tone == Tone::Warning { &mut cues.warning } else { &mut cues.message } = message.id as f32;
    }
    for entry in &frame.journal {
        if let JournalEvent::Ended { outcome: Outcome::Passed, stars, .. } = entry.event {
            *if stars == 3 { &mut cues.badge } else { &mut cues.pass } = entry.id as f32;
        }
    }
    cues
}
