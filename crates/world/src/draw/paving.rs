//! The outlines of surfaces, for a world that is drawn with sharp edges.

use glam::{DVec2, Vec3Swizzles};

use crate::area::Area;
use crate::build::thinned;
use crate::spec::RoughnessSpec;
use crate::{Grain, PavingLook, SurfaceId, World};

impl World {
    /// Whether a surface that is laid on an exact area is drawn by its outline. Plants and snow keep soft edges.
    #[inline]
    pub(super) fn is_sharp(&self, surface: SurfaceId) -> bool {
        let surface = self.surface(surface);
        self.props.has_sharp_edges && (matches!(surface.grain, Grain::Hard | Grain::Loose) || surface.gloss > 0.0)
    }

    pub(super) fn paving(&self) -> Vec<PavingLook> {
        let wear = |p: DVec2| {
            let classes = libm::log2(self.field.detail.scale_at(p).height / RoughnessSpec::CLASS_A.sqrt());
            (classes / 4.0).clamp(0.0, 1.0)
        };
        let filled = |area: &Area, surface: SurfaceId| PavingLook {
            surface: surface.0,
            points: area.fine_outline().iter().map(DVec2::to_array).collect(),
            width: 0.0,
            wear: wear(area.center()),
        };
        let regions = self.cover.regions.iter().filter(|region| self.is_sharp(region.surface));
        let mut paving = Vec::from_iter(regions.filter_map(|it| Some(filled(it.exact_area()?, it.surface))));
        for trail in self.trails().iter().filter(|trail| self.is_sharp(trail.surface)) {
            let line = Vec::from_iter(trail.points.iter().map(|point| point.xy()));
            let wear = wear(line[line.len() / 2]);
            for end in [line[0], line[line.len() - 1]].into_iter().filter(|_| !trail.closed) {
                paving.push(PavingLook {
                    wear,
                    ..filled(&Area::new(vec![end], false, 0.5 * trail.width), trail.surface)
                });
            }
            paving.push(PavingLook { surface: trail.surface.0, points: thinned(&line), width: trail.width, wear });
        }
        paving
    }
}
