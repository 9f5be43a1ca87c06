//! From a recording's types to this release's.

use crate::{Abilities, Assists, ControlsFrame, DashFrame, Mounts, PropStill, Still, WheelFrame};
use glam::{DVec3, Quat, Vec3};
use serde::Deserialize;
use skidpad_record as record;
use skidpad_vehicle::look::Look;
use skidpad_vehicle::{Balance, Outline, OutlineBody, OutlineMount, OutlineShape, OutlineWheel, Pose, Rigging};

/// The page draws each one.
const MOST_GROUSERS: u32 = 1000;

pub fn outline(figure: &record::Figure) -> Outline {
    let wheels = figure.wheels.iter().map(|it| OutlineWheel {
        name: it.name.clone(),
        body: it.body,
        center: it.center,
        axis: it.axis,
        radius: it.radius,
        width: it.width,
        rim_radius: it.rim_radius,
        grousers: it.grousers.filter(|&(count, _)| count <= MOST_GROUSERS),
    });
    Outline {
        name: figure.name.clone(),
        bodies: figure.bodies.iter().map(|it| OutlineBody { name: it.name.clone(), parent: it.parent }).collect(),
        wheels: wheels.collect(),
        shapes: figure
            .shapes
            .iter()
            .map(|it| OutlineShape { body: it.body, from: it.from, to: it.to, radius: it.radius })
            .collect(),
        mounts: figure
            .mounts
            .iter()
            .map(|it| OutlineMount { name: it.name.clone(), body: it.body, at: it.at })
            .collect(),
        look: look(figure),
        rigging: Rigging::deserialize(&figure.rigging)
            .ok()
            .filter(|it| it.fits(figure.bodies.len()))
            .unwrap_or_default(),
    }
}

/// The page trusts a look, so it is read as a user's file is. One that fails leaves the plain shapes.
fn look(figure: &record::Figure) -> Option<Look> {
    let text = toml::to_string(figure.look.as_object()?).ok()?;
    let document =
        skidpad_spec::Document::from_text(&Default::default(), skidpad_spec::Kind::Look, "look", &text).ok()?;
    skidpad_vehicle::look::load(&document, &Vec::from_iter(figure.bodies.iter().map(|body| body.name.as_str()))).ok()
}

pub fn mounts(vehicle: &record::Vehicle) -> Mounts {
    let has_cockpit = !vehicle.figure.look["cockpit"].is_null();
    Mounts {
        eye: (vehicle.eye.body as usize, vehicle.eye.at.into()),
        size: vehicle.size,
        has_cockpit,
        has_mast: abilities(vehicle).has_mast,
        is_single_track: abilities(vehicle).is_single_track,
    }
}

pub fn abilities(vehicle: &record::Vehicle) -> Abilities {
    Abilities { cylinders: vehicle.cylinders, ..Abilities::deserialize(&vehicle.abilities).unwrap_or_default() }
}

/// Without its props and others.
pub fn still(still: &record::Still, figure: &record::Figure) -> Still {
    let origin = DVec3::from(still.origin);
    let point = |offset: &[f32; 3]| origin + double(*offset);
    let wheel = |(index, it): (usize, &record::Contact)| WheelFrame {
        point: point(&it.point).into(),
        force: double(it.force).into(),
        touching: it.touching,
        grip_used: it.grip_used.into(),
        slip_speed: it.slip_speed.into(),
        surface: it.surface.into(),
        water_depth: it.water_depth.into(),
        sinkage: still.detail.sinkage.get(index).map_or(0.0, |&depth| depth.into()),
    };
    let [abs, traction, stability, airbag] =
        ["abs", "traction", "stability", "airbag"].map(|name| still.detail.acting.iter().any(|it| it == name));
    let acting = Assists { abs, traction, stability, airbag };
    let ahead = still.detail.acting.iter().find_map(|name| crate::AheadFrame::hearing(name));
    let lights = crate::LightsFrame::unpacked(&still.detail.lights);
    let [throttle, brake_front, brake_rear, steer, lean, lean_forward] = still.controls.map(f64::from);
    Still {
        time: still.time,
        poses: poses(&still.bodies, origin),
        position: origin,
        velocity: double(still.velocity),
        down: double(still.down).normalize_or(DVec3::NEG_Z),
        weather: crate::frame::unpack_weather(&still.detail.weather),
        wheels: still.wheels.iter().enumerate().map(wheel).collect(),
        balance: Balance {
            center_of_mass: point(&still.center_of_mass),
            force: double(still.force),
            support: still.support.iter().map(point).collect(),
            point: still.balance_point.first().map(point),
            margin: still.tip_margin.into(),
        },
        controls: ControlsFrame { throttle, brake_front, brake_rear, steer, lean, lean_forward },
        dash: DashFrame { engine_load: throttle, ahead, acting, lights, ..DashFrame::default() },
        engine_speed: still.engine_speed.into(),
        gear: still.gear,
        four_wheel_drive: still.four_wheel_drive,
        feet: still.detail.feet.iter().map(point).collect(),
        impact: still.impact.into(),
        empty: still.empty_bodies.iter().map(|&body| figure.bodies[body as usize].name.clone()).collect(),
        props: Vec::new(),
        traffic: Default::default(),
        peers: Vec::new(),
        signal_lead: still.detail.signal_lead.unwrap_or(0.0),
        others: Vec::new(),
    }
}

pub fn prop(prop: &record::PropMotion) -> PropStill {
    PropStill { index: prop.index, poses: poses(&prop.bodies, prop.origin.into()), velocity: double(prop.velocity) }
}

pub fn poses(poses: &[record::Pose], origin: DVec3) -> Vec<Pose> {
    let pose = |it: &record::Pose| Pose {
        position: origin + double(it.position),
        rotation: Quat::from_array(it.rotation).as_dquat().normalize(),
    };
    poses.iter().map(pose).collect()
}

fn double(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}
