//! Turns a world file into a `World`. The file may be wrong; what comes out cannot be.

mod craters;
mod detail;
mod furniture;
mod grade;
mod key;
mod land;
mod map;
mod markings;
mod roadside;
mod scatter;
mod soil;
mod start;
mod streets;
mod surfaces;
pub(crate) mod survey;
mod things;
mod trail;
mod weather;
mod winter;

use glam::{DVec2, Vec3Swizzles};
use skidpad_road::StripKind;
use skidpad_spec::Random;
use skidpad_spec::{Document, Result, suggest};

use crate::area::{Area, toward};
use crate::bvh::Bvh;
use crate::cells::Cells;
use crate::cover::{Cover, Region};
use crate::draw::Props;
use crate::ground::detail::Detail;
use crate::ground::relief::{Block, Relief};
use crate::ground::{Base, Field};
use crate::noise::{self, Noise};
use crate::sky::{Body, Sun};
use crate::spec::{LaneSpec, PlaceSpec, RegionSpec};
use crate::{GroundKind, Map, Place, SurfaceId, Survey, World, WorldSpec, surface};
use key::Key;
pub(crate) use markings::thinned;

struct Builder<'a> {
    spec: &'a WorldSpec,
    root: Key<'a>,
    world: World,
    /// How far each sample of the relief is held against later grading, 0 to 1.
    held: Cells<Block>,
    /// What scattered things keep away from.
    clearings: Vec<Area>,
    /// The pads that have a surface, by index.
    paved_pads: Vec<(usize, Area)>,
    /// It joins the ground once that is graded.
    detail: Detail,
    /// The points of all markings so far.
    painted: usize,
    /// Filled voids of a height grid, by sample; empty if there were none.
    voids: Vec<bool>,
    /// Roughly the distances to edges worked out so far.
    work: f64,
    /// The land was made up for a map that has nothing but roads.
    has_bare_land: bool,
}

impl World {
    /// Builds the world that a document describes. `survey` is what its `ground.file` holds.
    pub fn new(document: &Document, survey: Option<Survey>) -> Result<Self> {
        Self::with_map(document, survey, None)
    }

    /// The same with roads and what stands by them.
    pub fn with_map(document: &Document, survey: Option<Survey>, map: Option<Map>) -> Result<Self> {
        let spec = WorldSpec::read(document)?;
        let mut builder = Builder::begin(&spec, document)?;
        builder.world.geo = crate::Geo::read(&spec.geo, document)?;
        builder.lay_ground(survey)?;
        let is_imported = map.is_some();
        let map = builder.own_map(map)?;
        let site = map.map(|map| builder.site_map(map, is_imported)).transpose()?;
        builder.add_regions()?;
        builder.add_water()?;
        let map = site.map(|site| builder.lay_roads(site)).transpose()?;
        builder.add_pads()?;
        builder.level_building_sites()?;
        builder.add_trails()?;
        builder.line_bends()?;
        builder.add_detail()?;
        builder.set_season();
        builder.world.field.measure();
        builder.add_markings()?;
        builder.add_things()?;
        builder.add_furniture()?;
        builder.lay_plots(map.as_ref())?;
        map.map(|map| builder.furnish(map)).transpose()?;
        builder.index_obstacles();
        builder.add_fixtures()?;
        builder.add_places()?;
        builder.choose_start()?;
        builder.add_forests()?;
        builder.scatter()?;
        builder.index_obstacles();
        Ok(builder.world)
    }

    /// The keys of a world file that [`Self::retuned`] heeds, with all below them.
    pub const TUNABLE: [&str; 5] = ["surfaces", "gravity", "air_density", "sun", "weather"];

    /// The same land with the surfaces, gravity, air, sun and weather of `document`.
    pub fn retuned(&self, document: &Document) -> Result<Self> {
        // The body may have come from the ground's file.
        let spec = WorldSpec { body: self.body, ..WorldSpec::read(document)? };
        let Self { surfaces, gravity, air_density, sun, mut climate, .. } = Builder::begin(&spec, document)?.world;
        climate.is_given = self.climate.is_given;
        if !surfaces.iter().map(|it| &it.name).eq(self.surfaces.iter().map(|it| &it.name)) {
            let names = Vec::from_iter(self.surfaces.iter().map(|it| it.name.as_str())).join(", ");
            return Err(document.error("surfaces", format!("no surface can be added during a run; there are {names}")));
        }
        Ok(Self { surfaces, gravity, air_density, sun, climate, ..self.clone() })
    }

    /// An endless plane through the origin that rises toward +x at the angle `slope`.
    ///
    /// # Panics
    /// If `surface` is not a built-in name. Users' input goes through `World::new`.
    pub fn flat(slope: f64, surface: &str) -> Self {
        let surfaces = surface::built_in();
        let base = surfaces.iter().position(|known| known.name == surface).expect("a built-in surface");
        let mut cover = Cover::default();
        cover.base = SurfaceId(base as u8);
        Self {
            kind: GroundKind::Plane,
            field: Field::new(Base::Plane { height: 0.0, rise: libm::tan(slope) }, Relief::default()).into(),
            mesh: Default::default(),
            roads: Default::default(),
            built: Default::default(),
            plots: Default::default(),
            woods: None,
            bounds: None,
            cover: cover.into(),
            surfaces,
            water: Vec::new(),
            obstacles: Default::default(),
            obstacle_tree: Default::default(),
            props: Props::default(),
            start: Place::default(),
            places: Vec::new(),
            fixtures: Vec::new(),
            body: Body::Earth,
            sun: Body::Earth.sun(),
            climate: Default::default(),
            geo: Default::default(),
            gravity: Body::Earth.gravity(),
            air_density: Body::Earth.air_density(),
            warnings: Vec::new(),
        }
    }
}

impl<'a> Builder<'a> {
    /// With all that does not depend on the land.
    fn begin(spec: &'a WorldSpec, document: &'a Document) -> Result<Self> {
        let (root, world) = (Key::root(document), World::flat(0.0, "asphalt"));
        let (held, clearings, paved_pads, detail, painted, voids, work, has_bare_land) = Default::default();
        let mut builder =
            Self { spec, root, world, held, clearings, paved_pads, detail, painted, voids, work, has_bare_land };
        builder.set_air_and_sun()?;
        builder.define_surfaces()?;
        builder.set_weather()?;
        Ok(builder)
    }

    fn random(&self, purpose: &str) -> Random {
        noise::named(self.spec.seed, purpose)
    }

    /// Refuses, before it starts, work that would take more than some seconds.
    fn spend(&mut self, key: &Key, work: f64) -> Result<()> {
        const BUDGET: f64 = 2e9;
        self.work += work;
        if self.work > BUDGET {
            return Err(key.error("", "the world would take too long to build; use fewer, smaller or simpler parts"));
        }
        Ok(())
    }

    fn surface(&self, key: &Key, field: &str, name: &str) -> Result<SurfaceId> {
        let names = || self.world.surfaces.iter().map(|surface| &surface.name);
        let unknown = || key.error(field, format!("there is no surface `{name}`; {}", suggest(name, names())));
        names().position(|known| known == name).map(|index| SurfaceId(index as u8)).ok_or_else(unknown)
    }

    fn surface_or(&self, key: &Key, name: &Option<String>, default: SurfaceId) -> Result<SurfaceId> {
        name.as_ref().map_or(Ok(default), |name| self.surface(key, "surface", name))
    }

    fn set_air_and_sun(&mut self) -> Result<()> {
        let (spec, root, world) = (self.spec, &self.root, &mut self.world);
        world.gravity = root.within("gravity", spec.gravity.unwrap_or(spec.body.gravity()), [0.0, 100.0], "m/s^2")?;
        let density = spec.air_density.unwrap_or(spec.body.air_density());
        world.air_density = root.within("air_density", density, [0.0, 100.0], "kg/m^3")?;
        let (usual, rate) = (spec.body.sun(), spec.sun.rate);
        let elevation = spec.sun.elevation.unwrap_or(usual.elevation);
        let range = if spec.body == Body::Moon { [-89.0, 89.0] } else { [5.0, 85.0] };
        root.within("sun.elevation", elevation.to_degrees(), range, "deg")?;
        root.within("sun.rate", rate.to_degrees(), [-90.0, 90.0], "deg/s")?;
        if rate != 0.0 && spec.body != Body::Moon {
            return Err(root.error("sun.rate", "the sun moves only on the Moon; write 0, or `body = \"moon\"`"));
        }
        (world.body, world.sun) =
            (spec.body, Sun { heading: spec.sun.heading.unwrap_or(usual.heading), elevation, rate });
        world.props.credit = spec.credit.clone();
        Ok(())
    }

    fn add_regions(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("region", &self.spec.region, 200)? {
            let region = self.region(&key, spec)?;
            match region.exact_area() {
                Some(area) => self.roughen(&key, area, spec.roughness)?,
                None if spec.roughness.is_none() => {}
                None => return Err(key.error("roughness", "a rough region needs an `area`, and no other condition")),
            }
            self.world.cover.regions.push(region);
        }
        Ok(())
    }

    fn region(&self, key: &Key, spec: &RegionSpec) -> Result<Region> {
        let rise = |field, angle: Option<f64>, or: f64| angle.map_or(Ok(or), |angle| key.rise(field, angle, 89.0));
        let [none, all] = Region::ANY;
        let region = Region {
            surface: self.surface(key, "surface", &spec.surface)?,
            area: spec.area.as_ref().map(|area| key.area("area", area)).transpose()?,
            heights: [spec.above.unwrap_or(none), spec.below.unwrap_or(all)],
            slopes: [rise("steeper_than", spec.steeper_than, none)?, rise("flatter_than", spec.flatter_than, all)?],
            ragged: if spec.ragged == 0.0 { 0.0 } else { key.length("ragged", spec.ragged, [0.01, 1000.0])? },
            noise: Noise::new(&mut self.random(&key.purpose(&spec.name))),
        };
        if region.heights[0] >= region.heights[1] {
            return Err(key.error("below", "nothing is both `above` and `below` these heights; swap them"));
        }
        if region.slopes[0] >= region.slopes[1] {
            return Err(key.error("flatter_than", "nothing is both steeper and flatter than these angles; swap them"));
        }
        Ok(region)
    }

    /// Lays a surface on an area, over all regions so far.
    fn cover(&mut self, area: Area, surface: SurfaceId, below: f64, ragged: f64) {
        let (heights, noise) = ([f64::NEG_INFINITY, below], Noise::new(&mut self.random("edges")));
        self.world.cover.regions.push(Region {
            surface,
            area: Some(area),
            heights,
            slopes: Region::ANY,
            ragged,
            noise,
        });
    }

    /// The ridable area, if it has an end.
    fn extent(&self) -> Option<Area> {
        let bounds = self.world.bounds?;
        let [min, max] = [bounds.min, bounds.max].map(|corner| DVec2::new(corner[0], corner[1]));
        Some(Area::rectangle(min.midpoint(max), max - min, 0.0, 0.0))
    }

    fn index_obstacles(&mut self) {
        *self.world.obstacle_tree = Bvh::new(self.world.obstacles.iter().map(|obstacle| obstacle.shape.bounds()));
    }

    fn add_places(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("place", &self.spec.place, 2000)? {
            let name = spec.name.clone().ok_or_else(|| key.error("", "a place needs a `name`"))?;
            if self.world.place(&name).is_some() {
                return Err(key.error("name", format!("there are two places named `{name}`; rename one")));
            }
            let place = self.place(&key, spec)?;
            self.world.places.push((name, spec.title.clone(), place));
        }
        Ok(())
    }

    fn place(&self, key: &Key, spec: &PlaceSpec) -> Result<Place> {
        if let Some(lane) = spec.lane {
            let at = spec.at.filter(|_| spec.trail.is_none());
            let at = key.point("at", at.ok_or_else(|| key.error("lane", "give `at = [x, y]` too, and no `trail`"))?)?;
            let kind = match lane {
                LaneSpec::Driving => StripKind::Driving,
                LaneSpec::Biking => StripKind::Biking,
                LaneSpec::Sidewalk => StripKind::Sidewalk,
            };
            let missing = || key.error("lane", "the world has no lane of this kind, or none with this heading");
            return self.place_on_lane(at, kind, spec.heading).ok_or_else(missing);
        }
        let (at, heading) = match (spec.at, &spec.trail) {
            (Some(at), None) => (key.point("at", at)?, 0.0),
            (None, Some(name)) => {
                let trail = self.trail(key, name)?;
                let (length, spans) = (trail.length(), trail.points.len() - 1);
                let along = key.length("along", spec.along, [-length.floor(), length.floor()])?;
                let index = (along / length + f64::from(along < 0.0)) * spans as f64;
                let first = (index as usize).min(spans - 1);
                let (from, span) = (trail.points[first].xy(), (trail.points[first + 1] - trail.points[first]).xy());
                (from + span * (index - first as f64), libm::atan2(span.y, span.x))
            }
            _ => return Err(key.error("", "give either `at = [x, y]`, or a `trail` and a distance `along` it")),
        };
        let found = match spec.below {
            Some(z) => self.world.ground_below(at.extend(key.coordinate("below", z)?)),
            None => self.world.top_at(at.x, at.y),
        };
        let position = found.unwrap_or_else(|| self.world.ground_at(at));
        Ok(Place { position, heading: spec.heading.unwrap_or(heading) })
    }

    fn trail(&self, key: &Key, name: &str) -> Result<&crate::Trail> {
        let names = self.world.trails().iter().map(|trail| &trail.name);
        let unknown = || key.error("trail", format!("there is no trail `{name}`; {}", suggest(name, names)));
        self.world.trail(name).ok_or_else(unknown)
    }
}

/// The gradient of a plane that rises toward a heading.
fn gradient(rise: f64, heading: f64) -> DVec2 {
    toward(heading) * rise
}
