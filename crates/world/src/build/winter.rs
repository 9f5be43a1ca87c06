//! Lays snow on a finished ground. It reshapes nothing, so places and scattered things stay where they are in summer.

use super::Builder;
use crate::{Grain, Season, Surface, SurfaceId};

fn buried(surfaces: &[Surface], id: SurfaceId, under: SurfaceId) -> SurfaceId {
    let is_swept = [SurfaceId::ROCK, SurfaceId::WOOD, SurfaceId::WET_ASPHALT].contains(&id);
    if is_swept || surfaces[usize::from(id.0)].grain == Grain::Snow { id } else { under }
}

impl Builder<'_> {
    /// What a surface is in the world's season, if winter would lay `snow` on it.
    pub(super) fn in_season(&self, id: SurfaceId, snow: SurfaceId) -> SurfaceId {
        if self.spec.season == Season::Winter { buried(&self.world.surfaces, id, snow) } else { id }
    }

    pub(super) fn set_season(&mut self) {
        let world = &mut self.world;
        world.props.season = self.spec.season;
        if self.spec.season != Season::Winter {
            return;
        }
        let surfaces = &world.surfaces;
        let bury = |id: &mut SurfaceId, under: SurfaceId| *id = buried(surfaces, *id, under);
        bury(&mut world.cover.base, SurfaceId::SNOW);
        world.cover.regions.iter_mut().for_each(|region| bury(&mut region.surface, SurfaceId::SNOW));
        world.mesh.triangles.iter_mut().for_each(|triangle| bury(&mut triangle.surface, SurfaceId::SNOW));
        for trail in &mut world.cover.trails {
            bury(&mut trail.surface, SurfaceId::PACKED_SNOW);
            trail.markings &= trail.surface != SurfaceId::PACKED_SNOW;
        }
    }
}
