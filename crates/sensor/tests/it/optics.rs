//! What the tests of the LiDAR and of the camera share.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use skidpad_sensor::{Camera, CameraSpec, Exposure, Glimpse, Lidar, LidarSpec};
use skidpad_spec::{Document, Files, Kind, Result};
use skidpad_vehicle::Pose;
use skidpad_world::World;

pub fn world_among(files: &Files, text: &str) -> Arc<World> {
    let document = Document::from_text(files, Kind::World, "test.toml", text).unwrap();
    Arc::new(skidpad_import::load_world(&document, files).unwrap())
}

pub fn world(text: &str) -> Arc<World> {
    world_among(&skidpad_content::files(), text)
}

fn table(text: &str) -> Document {
    Document::from_text(&Files::default(), Kind::Vehicle, "sensor.toml", text).unwrap()
}

pub fn lidar(preset: &str, rate: f64, keys: &str) -> Result<Lidar> {
    table(keys).parse::<LidarSpec>()?.compile(Some(preset), rate)
}

pub fn camera(keys: &str) -> Result<Camera> {
    table(keys).parse::<CameraSpec>()?.compile(None)
}

pub fn pose(position: impl Into<DVec3>, heading: f64) -> Pose {
    Pose { position: position.into(), rotation: DQuat::from_rotation_z(heading) }
}

/// So high above the world's start.
pub fn at_start(world: &World, height: f64) -> Pose {
    pose(world.start().position + DVec3::Z * height, world.start().heading)
}

/// As a simulation keeps it: a pose each millisecond, and a glimpse in every ten.
pub fn exposure(
    world: &Arc<World>,
    [from, to]: [f64; 2],
    at: impl Fn(f64) -> Pose,
    show: impl Fn(f64, &mut Glimpse),
) -> Exposure {
    let mut exposure = Exposure::default();
    for step in 0..=((to - from) * 1e3).round() as u32 {
        let time = from + f64::from(step) * 1e-3;
        exposure.follow(world, time, at(time));
        if step.is_multiple_of(10) {
            let mut glimpse = Glimpse::at(time);
            show(time, &mut glimpse);
            exposure.add(glimpse);
        }
    }
    exposure
}

pub fn still(world: &Arc<World>, pose: Pose) -> Exposure {
    exposure(world, [0.0; 2], |_| pose, |_, _| ())
}
