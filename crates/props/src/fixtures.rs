//! Stands props on the ground, and among them those that a world has whatever the scenario.

use crate::props::Phase;
use crate::{Actor, Prop, Props};
use glam::{DMat3, DQuat, DVec3};
use skidpad_spec::{Document, Files, Kind, Result, suggest};
use skidpad_vehicle::{Pose, Vehicle};
use skidpad_world::{SurfaceId, World};
use std::sync::Arc;

/// A world's own prop is put back once every vehicle is this far from its home, m.
const OUT_OF_SIGHT: f64 = 200.0;

impl Props {
    /// Those of the world's `[[prop]]` list. `document` is the one that the world was built from.
    pub fn of_world(world: &World, document: &Document, files: &Files) -> Result<Self> {
        let mut props = Self { fixtures: world.fixtures().len(), ..Self::default() };
        for row in world.fixtures().chunk_by(|a, b| a.0 == b.0) {
            let key = format!("prop.{}.prop", row[0].0);
            let prop = Arc::new(crate::load(&document.open_at(files, Kind::Prop, &key)?, files)?);
            let surfaces = prop.surfaces_in(world).map_err(|why| document.error(&key, why))?;
            for (_, place) in row {
                let (name, home) = (format!("world/{}", row[0].0), prop.standing(world, place.position, place.heading));
                props.add(Actor {
                    name,
                    prop: prop.clone(),
                    home: Some(home),
                    mover: None,
                    surfaces: surfaces.clone(),
                });
            }
        }
        Ok(props)
    }

    pub(crate) fn tidy_up(&mut self, vehicles: &[Vehicle]) {
        for id in 0..self.fixtures {
            let is_far = |home: Pose| vehicles.iter().all(|it| it.position().distance(home.position) > OUT_OF_SIGHT);
            if matches!(self.phases[id], Phase::Loose(_)) && self.cast[id].home.is_some_and(is_far) {
                self.enter(id, Phase::Standing(0.0));
            }
        }
    }
}

impl Prop {
    /// For each piece.
    pub fn surfaces_in(&self, world: &World) -> Result<Vec<SurfaceId>, String> {
        let names = || world.surfaces().iter().map(|surface| &surface.name);
        let find = |name: &str| {
            let found = names().position(|known| known == name).map(|index| SurfaceId(index as u8));
            found.ok_or_else(|| format!("this world has no surface `{name}`; {}", suggest(name, names())))
        };
        self.surfaces().map(find).collect()
    }

    /// World from design, tilted to the ground about `at`.
    pub fn standing(&self, world: &World, at: DVec3, heading: f64) -> Pose {
        let ground = |point: DVec3| world.ground_below(point + DVec3::Z * (1.0 + self.reach)).unwrap_or(point);
        let across = |axis: DVec3| {
            let half = DQuat::from_rotation_z(heading) * axis * 0.6 * self.reach;
            (ground(at + half) - ground(at - half)).normalize_or(axis)
        };
        let (forward, up) = (across(DVec3::X), across(DVec3::X).cross(across(DVec3::Y)).normalize_or(DVec3::Z));
        let rotation = DQuat::from_mat3(&DMat3::from_cols(forward, up.cross(forward), up)).normalize();
        Pose { position: ground(at), rotation }
    }
}
