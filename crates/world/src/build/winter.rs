//! Lays snow on a finished ground. It reshapes nothing, so places and scattered things stay where they are in summer.

use super::Builder;
use crate::{Grain, Season, SurfaceId};

impl Builder<'_> {
    pub(super) fn set_season(&mut self) {
        let world = &mut self.world;
        world.props.season = self.spec.season;
        if self.spec.season != Season::Winter {
            return;
        }
        let surfaces = &world.surfaces;
        let bury = |id: &mut SurfaceId, under: SurfaceId| {
            let is_swept = [SurfaceId::ROCK, SurfaceId::WOOD, SurfaceId::WET_ASPHALT].contains(id);
            if !is_swept && surfaces[usize::from(id.0)].grain != Grain::Snow {
                *id = under;
            }
        };
        bury(&mut world.cover.base, SurfaceId::SNOW);
        world.cover.regions.iter_mut().for_each(|region| bury(&mut region.surface, SurfaceId::SNOW));
        world.mesh.triangles.iter_mut().for_each(|triangle| bury(&mut triangle.surface, SurfaceId::SNOW));
        for trail in &mut world.cover.trails {
            bury(&mut trail.surface, SurfaceId::PACKED_SNOW);
            trail.markings &= trail.surface != SurfaceId::PACKED_SNOW;
        }
    }
}
