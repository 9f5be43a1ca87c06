//! From this release's types to the recording's. `replay::convert` goes the other way.

use crate::view::Gauges;
use crate::{
    Assists, ControlsFrame, Findings, GearFrame, Mounts, PropStill, Report, Scene, SceneVehicle, Stage, Still,
    WheelFrame,
};
use glam::DVec3;
use serde_json::{Value, json};
use skidpad_record as record;
use skidpad_vehicle::{Model, Outline, Pose};

pub fn scene(scene: &Scene, stage: &Stage) -> record::Scene {
    let mut vehicles =
        Vec::from_iter(scene.vehicles.iter().zip(stage.shown()).map(|(it, own)| vehicle(it, &own.model)));
    let surfaces = stage.world.surfaces().iter().map(|it| record::Surface { name: it.name.clone(), color: it.color });
    let props = scene.props.iter().map(|it| record::Prop { figure: figure(&it.outline), has_engine: it.has_engine });
    record::Scene {
        title: scene.title.clone(),
        world: scene.world.clone(),
        landscape: without_nulls(json!(scene.landscape)),
        surfaces: surfaces.collect(),
        vehicle: vehicles.remove(0),
        others: vehicles,
        props: props.collect(),
        peers: Vec::new(),
        map: super::map::of(&stage.world, [scene.start[0], scene.start[1]].into()),
    }
}

pub fn vehicle(vehicle: &SceneVehicle, model: &Model) -> record::Vehicle {
    let Mounts { eye, size, .. } = Mounts::of(model);
    record::Vehicle {
        name: vehicle.name.clone(),
        figure: figure(&vehicle.outline),
        weight: vehicle.weight,
        size,
        eye: record::Mount { name: "eye".to_owned(), body: eye.0 as u32, at: eye.1.into() },
        has_four_wheel_drive: vehicle.has_four_wheel_drive,
        cylinders: model.cylinders(),
        abilities: json!(vehicle.abilities),
    }
}

fn figure(outline: &Outline) -> record::Figure {
    let wheels = outline.wheels.iter().map(|it| record::Wheel {
        name: it.name.clone(),
        body: it.body,
        center: it.center,
        axis: it.axis,
        radius: it.radius,
        width: it.width,
        rim_radius: it.rim_radius,
        grousers: it.grousers,
    });
    let shapes =
        outline.shapes.iter().map(|it| record::Capsule { body: it.body, from: it.from, to: it.to, radius: it.radius });
    record::Figure {
        name: outline.name.clone(),
        bodies: outline.bodies.iter().map(|it| record::Body { name: it.name.clone(), parent: it.parent }).collect(),
        wheels: wheels.collect(),
        shapes: shapes.collect(),
        mounts: outline
            .mounts
            .iter()
            .map(|it| record::Mount { name: it.name.clone(), body: it.body, at: it.at })
            .collect(),
        look: without_nulls(json!(outline.look)),
        rigging: if outline.rigging.masses.is_empty() { Value::Null } else { json!(outline.rigging) },
    }
}

/// As in TOML, where what is absent is left out.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(entries) => entries
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        other => other,
    }
}

pub fn still(still: &Still, gauges: &Gauges, gear: GearFrame, bodies: &[String]) -> record::Still {
    let (origin, balance) = (still.position, &still.balance);
    let offset = |point: &DVec3| single(*point - origin);
    let contact = |wheel: &WheelFrame| record::Contact {
        point: offset(&wheel.point.into()),
        force: single(wheel.force.into()),
        grip_used: wheel.grip_used as f32,
        slip_speed: wheel.slip_speed as f32,
        water_depth: wheel.water_depth as f32,
        surface: wheel.surface as u8,
        touching: wheel.touching,
    };
    let ControlsFrame { throttle, brake_front, brake_rear, steer, lean, lean_forward } = still.controls;
    let empty_bodies = (0..).zip(bodies).filter(|(_, name)| still.empty.contains(name));
    let Assists { abs, traction, stability, airbag } = still.dash.acting;
    let acting = [("abs", abs), ("traction", traction), ("stability", stability), ("airbag", airbag)];
    let heard = still.dash.ahead.and_then(|ahead| ahead.heard());
    let is_sunk = still.wheels.iter().any(|wheel| wheel.sinkage > 0.0);
    let emptied = still.peers.iter().filter(|peer| !peer.empty.is_empty());
    record::Still {
        detail: record::Detail {
            sinkage: still.wheels.iter().filter(|_| is_sunk).map(|wheel| wheel.sinkage as f32).collect(),
            lights: still.dash.lights.packed(),
            weather: crate::frame::pack_weather(&still.weather),
            // To the millisecond, which is all that the two clocks differ by.
            signal_lead: Some((1e3 * still.signal_lead).round() / 1e3).filter(|&lead| lead != 0.0),
            empty_peers: emptied.map(|peer| (peer.name.clone(), peer.empty.clone())).collect(),
            feet: still.feet.iter().map(offset).collect(),
            acting: acting.into_iter().filter(|it| it.1).map(|it| it.0).chain(heard).map(str::to_owned).collect(),
        },
        time: still.time,
        origin: origin.into(),
        velocity: single(still.velocity),
        down: single(still.down),
        bodies: poses(&still.poses, origin),
        wheels: still.wheels.iter().map(contact).collect(),
        center_of_mass: offset(&balance.center_of_mass),
        force: single(balance.force),
        support: balance.support.iter().map(offset).collect(),
        balance_point: balance.point.iter().map(offset).collect(),
        tip_margin: balance.margin.max(-1e6) as f32,
        margin: gauges.margin().0 as f32,
        controls: [throttle, brake_front, brake_rear, steer, lean, lean_forward].map(|control| control as f32),
        engine_speed: still.engine_speed as f32,
        impact: still.impact as f32,
        level: gauges.level() as u8,
        gear: still.gear,
        four_wheel_drive: still.four_wheel_drive,
        helmet: gear.helmet,
        belt: gear.belt == Some(true),
        empty_bodies: empty_bodies.map(|(index, _)| index).collect(),
    }
}

pub fn prop(prop: &PropStill) -> record::PropMotion {
    let origin = prop.poses.first().map_or(DVec3::ZERO, |pose| pose.position);
    let bodies = poses(&prop.poses, origin);
    record::PropMotion { origin: origin.into(), index: prop.index, velocity: single(prop.velocity), bodies }
}

pub fn poses(poses: &[Pose], origin: DVec3) -> Vec<record::Pose> {
    let pose =
        |it: &Pose| record::Pose { position: single(it.position - origin), rotation: it.rotation.as_quat().into() };
    poses.iter().map(pose).collect()
}

fn single(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().into()
}

pub fn findings(Findings { title, sentences, remarks, speed, safer_speed, .. }: Findings) -> record::Findings {
    record::Findings { title, sentences, remarks, speed, safer_speed }
}

pub fn report(Report { outcome, cause, time, digest, metrics, .. }: Report) -> record::Report {
    let outcome = json!(outcome).as_str().unwrap_or_default().to_owned();
    let metrics = metrics.into_iter().map(|(name, value)| (name, value.is_finite().then_some(value))).collect();
    record::Report { outcome, cause, time, digest, metrics }
}
