//! What gets drawn: the list of scenery, and the ground as tiles or as pieces of a mesh.

mod chunk;
mod light;
mod paint;
mod paving;
pub(crate) mod streets;
mod tile;

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use crate::ground::Base;
use crate::hull::{Hull, ROCKS};
use crate::scenery::*;
use crate::shared::Shared;
use crate::{Surface, Trail, World};
use light::Light;

/// What only the picture needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Props {
    pub season: Season,
    pub trees: Shared<Vec<TreeLook>>,
    pub rocks: Shared<Vec<RockLook>>,
    pub buildings: Vec<BuildingLook>,
    pub solids: Vec<SolidLook>,
    pub barriers: Vec<BarrierLook>,
    pub markings: Vec<MarkingLook>,
    pub letterings: Vec<Lettering>,
    pub has_sharp_edges: bool,
    pub credit: Option<String>,
    /// Baked for the first tile, so that a run without a picture never pays for it.
    pub light: Arc<OnceLock<Option<Light>>>,
}

impl World {
    pub fn scenery(&self) -> Scenery {
        let width = self.bounds.map_or(0.0, |b| (b.max[0] - b.min[0]).max(b.max[1] - b.min[1]));
        let view_distance =
            if self.kind == GroundKind::Field { width.clamp(4500.0, 12_000.0) } else { width.clamp(2000.0, 12_000.0) };
        let surface = |s: &Surface| SurfaceLook {
            name: s.name.clone(),
            color: s.color,
            grain: s.grain,
            dust: s.dust,
            gloss: s.gloss,
        };
        let trail = |trail: &Trail| TrailLook {
            name: trail.name.clone(),
            surface: trail.surface.0,
            width: trail.width,
            markings: trail.markings && !self.props.has_sharp_edges,
            points: trail
                .points
                .iter()
                .step_by(3)
                .chain(trail.points.last().filter(|_| trail.points.len() % 3 != 1))
                .map(|p| p.to_array())
                .collect(),
        };
        let rock_shape = |hull: &Hull| RockShape {
            vertices: hull.vertices.iter().map(DVec3::to_array).collect(),
            triangles: hull.faces.iter().map(|face| face.corners).collect(),
        };
        let water = |water: &crate::world::Water| WaterLook {
            level: water.level,
            outline: water.area.outline().into_iter().map(Into::into).collect(),
        };
        Scenery {
            ground: self.kind,
            slope: if let Base::Plane { rise, .. } = self.field.base { libm::atan(rise) } else { 0.0 },
            surface: self.cover.base.0,
            bounds: self.bounds,
            view_distance,
            top_level: libm::log2(view_distance / tile::TILE_SIZE).floor() as u32,
            tile_size: tile::TILE_SIZE,
            mesh_chunks: self.mesh.triangles.len().div_ceil(chunk::TRIANGLES) as u32,
            start: self.start.position.into(),
            body: self.body,
            sun: self.sun(0.0).into(),
            season: self.props.season,
            surfaces: self.surfaces.iter().map(surface).collect(),
            trails: self.trails().iter().map(trail).collect(),
            water: self.water.iter().map(water).collect(),
            trees: self.props.trees.to_vec(),
            rocks: self.props.rocks.to_vec(),
            rock_shapes: ROCKS.iter().map(rock_shape).collect(),
            buildings: self.props.buildings.clone(),
            solids: self.props.solids.clone(),
            barriers: self.props.barriers.clone(),
            paving: self.paving(),
            markings: self.props.markings.clone(),
            letterings: self.props.letterings.clone(),
            credit: self.props.credit.clone(),
        }
    }
}

impl TileMesh {
    fn add_vertex(&mut self, position: DVec3, normal: DVec3) {
        let position = (position - DVec3::from(self.origin)).as_vec3();
        if self.positions.is_empty() {
            (self.min, self.max) = (position.into(), position.into());
        }
        (self.min, self.max) = (position.min(self.min.into()).into(), position.max(self.max.into()).into());
        self.positions.extend(position.to_array());
        self.normals.extend(normal.as_vec3().to_array());
    }
}
