//! Sets a map into the world: land that meets its roads, and all that stands by them.

mod buildings;
mod earthworks;
mod invent;
mod lanes;
mod plants;
mod roadworks;
mod spans;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::Network;
use skidpad_spec::{Result, suggest};

use super::Builder;
use crate::ground::beds::{Beds, Span};
use crate::ground::paved::Paved;
use crate::{Bounds, GroundKind, Map, SurfaceId};

/// The ridable area reaches this far beyond all that a map has, m.
const MARGIN: f64 = 250.0;
/// m.
const MOST_ROAD: f64 = 5e6;
const WIDEST: f64 = 2e5;
/// A map whose middle is farther from the origin is moved there, m.
const FAR_OFF: f64 = 50_000.0;
/// Roads that miss a given ground by more than this have another datum, m.
const OTHER_DATUM: f64 = 15.0;

/// A map on its way into the world.
pub(super) struct Site {
    map: Map,
    beds: Beds,
    /// Around its roads and buildings.
    extent: [DVec2; 2],
    /// The land was made up to suit the roads.
    is_invented: bool,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

impl Site {
    fn new(map: Map, is_invented: bool) -> Self {
        let beds = Beds::new(&map.layout);
        let corners = beds.all.iter().flat_map(|bed| bed.corners).map(|corner| corner.xy());
        let points = corners.chain(map.buildings.iter().flat_map(|building| building.outline.iter().copied()));
        let extent = points.fold([DVec2::MAX, DVec2::MIN], |[min, max], p| [min.min(p), max.max(p)]);
        let extent = if extent[0].x <= extent[1].x { extent } else { [DVec2::ZERO; 2] };
        Self { map, beds, extent, is_invented }
    }

    fn moved(self, by: DVec3) -> Self {
        let mut map = self.map;
        map.layout.shift(by);
        let rings = map.buildings.iter_mut().flat_map(|it| it.courtyards.iter_mut().chain([&mut it.outline]));
        let lists = rings.chain(map.plots.iter_mut().map(|plot| &mut plot.outline)).chain([&mut map.trees]);
        lists.flatten().for_each(|p| *p += by.xy());
        Self::new(map, self.is_invented)
    }
}

impl Builder<'_> {
    /// Puts the map where it belongs, and gives it land if the world has none.
    pub(super) fn site_map(&mut self, mut map: Map, is_imported: bool) -> Result<Site> {
        let length: f64 = map.layout.roads.iter().map(|road| road.length()).sum();
        if length > MOST_ROAD {
            let message = format!("the map has {:.0} km of road, and a world may have 5000; crop it", length / 1e3);
            return Err(self.root.error("", message));
        }
        let is_ring = |ring: &[DVec2]| ring.len() >= 3 && ring.iter().all(|p| p.abs().max_element() < 1e8);
        map.buildings.retain(|it| is_ring(&it.outline) && it.courtyards.iter().all(|ring| is_ring(ring)));
        map.plots.retain(|plot| is_ring(&plot.outline));
        let credits = Vec::from_iter(self.world.props.credit.take().into_iter().chain(map.credit.take()));
        self.world.props.credit = (!credits.is_empty()).then(|| credits.join(" · "));

        let origin = map.origin.filter(|_| self.spec.geo.latitude.is_none());
        let mut site = Site::new(map, self.world.kind == GroundKind::Plane && self.spec.slope == 0.0);
        let [min, max] = site.extent;
        if let Some(bed) = site.beds.all.iter().find(|bed| !(bed.radius < 1000.0 && bed.plane.point.z.abs() < 3e4)) {
            let layout = &site.map.layout;
            let junction = || bed.junction.and_then(|index| layout.junctions.get(index)).map(|it| it.label.as_str());
            let label = bed.road.map(|id| layout.roads[id.0].label.as_str()).or_else(junction).unwrap_or_default();
            return Err(self.root.error("", format!("{label} is over 2 km wide or 30 km high; check the map's units")));
        }
        if (max - min).max_element() > WIDEST {
            let message =
                format!("the map is {:.0} km across, and may be 200; crop it", (max - min).max_element() / 1e3);
            return Err(self.root.error("", message));
        }
        let middle = (min.midpoint(max) / 1e3).round() * 1e3;
        let is_far = middle.length() > FAR_OFF && is_imported;
        if let Some([latitude, longitude]) = origin {
            let geo = crate::Geo::about(DVec2::new(longitude, latitude));
            self.world.put_on_earth(if is_far { geo.recentered(middle) } else { geo });
        }
        if is_far {
            site = site.moved(-middle.extend(0.0));
            self.world.warn(format!("the map was moved so that its point [{}, {}] is the origin", middle.x, middle.y));
        }
        if !site.is_invented && is_imported {
            let beds = site.beds.all.iter().filter(|bed| bed.span == Span::Grade).map(|bed| bed.plane.point);
            let miss = median(beds.map(|p| self.world.ground_at(p.xy()).z - p.z).collect());
            if miss.abs() > OTHER_DATUM {
                site = site.moved(DVec3::Z * miss);
                self.world.warn(format!("the roads were moved up by {miss:.1} m to meet the ground"));
            }
        }
        self.spend(&self.root.clone(), 100.0 * site.beds.cost())?;
        site.beds.index();
        self.bridge_crossings(&mut site)?;
        if site.is_invented {
            self.invent_land(&site)?;
        }
        if let Some(Bounds { min, max }) = &mut self.world.bounds {
            // A road that runs off a given ground can still be driven to its end.
            for corner in site.beds.all.iter().flat_map(|bed| bed.corners) {
                let room = DVec3::new(10.0, 10.0, 0.0);
                (*min, *max) = ((corner - room).min((*min).into()).into(), (corner + room).max((*max).into()).into());
            }
        }
        Ok(site)
    }

    /// Cuts and fills the land, and lays the roads on it. It hands back what is still to be placed.
    pub(super) fn lay_roads(&mut self, mut site: Site) -> Result<Map> {
        let basins = self.flood_plots(&site);
        self.span_the_land(&mut site, &basins);
        self.bridge_crossings(&mut site)?;
        site.record_spans();
        self.move_earth(&site.beds, &basins)?;

        let Site { mut map, beds, is_invented, .. } = site;
        let mut surfaces = Vec::new();
        for road in &map.layout.roads {
            let names = || self.world.surfaces.iter().map(|surface| &surface.name);
            let name = road.surface.as_deref().unwrap_or("asphalt");
            let unknown = || format!("{}: there is no surface `{name}`; {}", road.label, suggest(name, names()));
            let index = names().position(|known| known == name).ok_or_else(|| self.root.error("", unknown()))?;
            surfaces.push(self.in_season(SurfaceId(index as u8), SurfaceId::PACKED_SNOW));
        }
        let network = Network::new(std::mem::take(&mut map.layout));
        self.world.roads = Arc::new(network);
        let planted = self.in_season(SurfaceId::GRASS, SurfaceId::SNOW);
        self.world.field.paved = Some(Paved::new(Arc::clone(&self.world.roads), beds, surfaces, planted));
        self.world.field.measure();
        self.has_bare_land = is_invented && map.buildings.is_empty() && map.trees.is_empty() && map.plots.is_empty();
        Ok(map)
    }

    /// Comes after all grading.
    pub(super) fn furnish(&mut self, map: Map) -> Result<()> {
        let Map { buildings, trees, plots, .. } = map;
        self.add_buildings(buildings)?;
        self.add_roadworks();
        self.add_posts();
        self.name_obstacles(None);
        self.index_obstacles();
        self.plant(&trees);
        self.world.built.plots = plots;
        Ok(())
    }

    /// What the obstacles that follow are called.
    fn name_obstacles(&mut self, name: Option<&'static str>) {
        let (first, names) = (self.world.obstacles.len() as u32, &mut self.world.built.names);
        if names.last().is_none_or(|last| last.1 != name) {
            names.push((first, name));
        }
    }
}
