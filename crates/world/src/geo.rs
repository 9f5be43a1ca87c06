//! Where on Earth a world lies.

use crate::World;
use crate::geodesy::{Site, System, TransverseMercator, wrapped};
use crate::spec::GeoSpec;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_spec::{Document, Result};

/// The longitude and latitude of a world that nothing places, degrees. Its sun has this latitude too.
const NOWHERE: DVec2 = DVec2::new(11.0, 48.0);

/// From the world's meters to WGS84, by the inverse of the projection that made them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geo {
    system: System,
    /// Of x = y = 0, in the system's units, and how many of those a meter of the world takes.
    center: DVec2,
    per_meter: DVec2,
    /// Of z = 0 above the ellipsoid, m.
    altitude: f64,
}

impl Default for Geo {
    fn default() -> Self {
        Self::about(NOWHERE)
    }
}

impl Geo {
    /// A transverse Mercator map that is true to scale and to north at this longitude and latitude, degrees.
    pub fn about(origin: DVec2) -> Self {
        let system = System::Transverse(TransverseMercator::about(origin));
        Self { system, center: DVec2::ZERO, per_meter: DVec2::ONE, altitude: 0.0 }
    }

    /// Of an elevation file whose cells have this size in the world, m. None if its coordinates are unknown.
    pub fn of_grid(site: Site, cell: [f64; 2]) -> Option<Self> {
        Some(Self {
            system: site.system?,
            center: site.center,
            per_meter: site.step / DVec2::from(cell),
            altitude: 0.0,
        })
    }

    pub(crate) fn read(spec: &GeoSpec, document: &Document) -> Result<Self> {
        let origin = match (spec.longitude.map(f64::to_degrees), spec.latitude.map(f64::to_degrees)) {
            (None, None) => NOWHERE,
            (Some(_), Some(latitude)) if latitude.abs() > 89.0 => {
                return Err(document.error("geo.latitude", format!("it is {latitude:.1} deg; keep within 89 deg")));
            }
            (Some(longitude), Some(latitude)) => DVec2::new(wrapped(longitude), latitude),
            _ => return Err(document.error("geo", "give both `latitude` and `longitude`, or neither")),
        };
        Ok(Self { altitude: spec.altitude, ..Self::about(origin) })
    }

    /// The same, with the point `to` of the world as its origin.
    pub(crate) fn recentered(self, to: DVec2) -> Self {
        Self { center: self.center + to * self.per_meter, ..self }
    }

    /// A point's latitude and longitude, degrees, and its height above the ellipsoid, m.
    pub fn locate(&self, point: DVec3) -> [f64; 3] {
        let place = self.system.unproject(self.center + point.xy() * self.per_meter);
        [place.y.clamp(-90.0, 90.0), wrapped(place.x), point.z + self.altitude]
    }

    /// The point at a latitude and longitude, degrees, and a height above the ellipsoid, m.
    pub fn point(&self, [latitude, longitude, altitude]: [f64; 3]) -> DVec3 {
        let middle = self.system.unproject(self.center).x;
        let at = self.system.project(DVec2::new(middle + wrapped(longitude - middle), latitude));
        ((at - self.center) / self.per_meter).extend(altitude - self.altitude)
    }

    /// The angle from +y to true north at a point, rad, counterclockwise.
    pub fn north(&self, point: DVec3) -> f64 {
        /// Degrees; about a meter.
        const STEP: f64 = 1e-5;
        let [latitude, longitude, _] = self.locate(point);
        let [south, north] = [-STEP, STEP].map(|step| self.point([latitude + step, longitude, 0.0]));
        libm::atan2(south.x - north.x, north.y - south.y)
    }
}

impl World {
    pub fn geo(&self) -> &Geo {
        &self.geo
    }

    /// It keeps its altitude.
    pub fn put_on_earth(&mut self, geo: Geo) {
        self.geo = Geo { altitude: self.geo.altitude, ..geo };
    }
}
