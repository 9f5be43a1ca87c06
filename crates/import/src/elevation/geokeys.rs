//! Turns a GeoTIFF's georeferencing into cell sizes and height units. Key numbers are those of OGC GeoTIFF 1.1.

use glam::DVec2;
use skidpad_spec::Result;

use super::{Ellipsoid, FOOT, SURVEY_FOOT, foot_in};
use crate::source::Source;
use skidpad_world::geodesy::{Site, System, TransverseMercator};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const ORIGIN: [u16; 2] = [3080, 3081];
const FALSE_ORIGIN: [u16; 2] = [3082, 3083];
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_CITATION: u16 = 4097;
const VERTICAL_UNIT: u16 = 4099;

/// The georeferencing tags, each empty when absent.
pub(super) struct Tags {
    pub pixel_scale: Vec<f64>,
    pub tie_points: Vec<f64>,
    pub transformation: Vec<f64>,
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub texts: String,
    /// GDAL's XML, which holds a band's scale, offset and unit.
    pub metadata: String,
}

pub(super) struct Layout {
    /// Cell size along a row and along a column, m.
    pub cell: [f64; 2],
    pub east_first: bool,
    pub south_first: bool,
    /// Height in meters = stored value × `gain` + `offset`.
    pub gain: f64,
    pub offset: f64,
    pub site: Site,
}

impl Tags {
    pub fn layout(&self, columns: usize, rows: usize, source: &mut Source) -> Result<Layout> {
        let (corner, across, down) = self.placement().unwrap_or_else(|| {
            source.warn("the file gives no cell size, so took cells to be 1 m");
            (DVec2::ZERO, DVec2::X, DVec2::NEG_Y)
        });
        // With pixel-is-point, the tie point is the first cell's center and not its corner.
        let shift = if self.short(RASTER_TYPE) == Some(2) { 0.5 } else { 0.0 };
        let center = corner + across * (0.5 * columns as f64 - shift) + down * (0.5 * rows as f64 - shift);

        source.is_lunar = self.is_lunar();
        let mut height_unit = self.height_unit();
        // With what brings the file's coordinates to degrees or to meters.
        let (meters, system, unit) = if self.is_geographic(center, across, source) {
            let degrees = match self.short(ANGULAR_UNIT) {
                Some(9101) => 1.0_f64.to_degrees(),
                Some(9103) => 1.0 / 60.0,
                Some(9104) => 1.0 / 3600.0,
                Some(9105 | 9106) => 0.9,
                _ => 1.0,
            };
            let latitude = center.y * degrees;
            if latitude.abs() >= 90.0 {
                return Err(source.error(format!(
                    "the file claims to be in degrees but lies at latitude {latitude}; \
                     give it its true coordinate system, as with `gdal_translate -a_srs`"
                )));
            }
            (DVec2::from(self.ellipsoid().meters_per_degree(latitude)) * degrees, Some(System::Degrees), degrees)
        } else if self.is_web_mercator() {
            (DVec2::splat(Ellipsoid::web_mercator_scale(center.y)), Some(System::WebMercator), 1.0)
        } else {
            let unit = self.linear_unit().unwrap_or_else(|| self.assume_meters(source));
            if height_unit.is_none() && (unit - FOOT).abs() < 1e-3 {
                source.warn("distances are in feet and heights have no stated unit, so took them to be in feet too");
                height_unit = Some(unit);
            }
            (DVec2::splat(unit), self.projection(unit), unit)
        };
        let is_upright = across.y.abs() <= 1e-6 * across.x.abs() && !source.is_lunar;
        let step = DVec2::new(across.length(), down.length()) * unit;
        let site = Site { system: system.filter(|_| is_upright), center: center * unit, step };

        let (across, down) = (across * meters, down * meters);
        let east_first = across.x < 0.0;
        let eastward = if east_first { -across } else { across };
        let turn = libm::atan2(eastward.y, eastward.x).to_degrees();
        if turn.abs() > 0.5 {
            source.warn(format!("the grid is turned {turn:.0} degrees from north; its rows are laid west to east"));
        }
        let unit = height_unit.unwrap_or(1.0);
        let band = |role| self.band_item(role).and_then(|item| item.parse().ok()).filter(|n: &f64| n.is_finite());
        Ok(Layout {
            cell: [across.length(), down.length()],
            site,
            east_first,
            south_first: eastward.perp_dot(down) > 0.0,
            gain: band("scale").unwrap_or(1.0) * unit,
            offset: band("offset").unwrap_or(0.0) * unit,
        })
    }

    /// The first cell's corner, and the steps to the next column and the next row, in the file's coordinates.
    fn placement(&self) -> Option<(DVec2, DVec2, DVec2)> {
        if let [x, y, ..] = self.pixel_scale[..] {
            let (across, down) = (DVec2::new(x, 0.0), DVec2::new(0.0, -y));
            let corner = match self.tie_points[..] {
                [column, row, _, x, y, ..] => DVec2::new(x, y) - across * column - down * row,
                _ => DVec2::ZERO,
            };
            return Some((corner, across, down));
        }
        let matrix = self.transformation.get(..8)?;
        let column = |index: usize| DVec2::new(matrix[index], matrix[index + 4]);
        Some((column(3), column(0), column(1)))
    }

    fn is_geographic(&self, center: DVec2, across: DVec2, source: &mut Source) -> bool {
        match (self.short(MODEL_TYPE), self.short(PROJECTED_SYSTEM), self.short(GEOGRAPHIC_SYSTEM)) {
            (Some(2), ..) => true,
            (Some(1), ..) | (_, Some(_), _) => false,
            (.., Some(_)) => true,
            _ => {
                let guess = across.length() < 0.01 && center.x.abs() <= 360.0 && center.y.abs() < 90.0;
                if guess {
                    source.warn("the file names no coordinate system, so took its small cells to be in degrees");
                }
                guess
            }
        }
    }

    /// By the size of its sphere, 1737.4 km; or, if it gives none, by its datum's name.
    fn is_lunar(&self) -> bool {
        let is_named =
            || ["GCS_Moon", "Moon_2000", "Moon (20"].iter().any(|it| self.text(GEOGRAPHIC_CITATION).contains(it));
        self.double(SEMI_MAJOR_AXIS).map_or_else(is_named, |radius| (radius - 1_737_400.0).abs() < 2000.0)
    }

    /// By its code, or by its parameters if it is a transverse Mercator projection on WGS84's ellipsoid.
    fn projection(&self, unit: f64) -> Option<System> {
        let point = |keys: [u16; 2]| DVec2::from(keys.map(|key| self.double(key).unwrap_or(0.0)));
        let own = match (self.short(PROJECTION), self.short(METHOD), self.double(SCALE_AT_ORIGIN)) {
            (Some(code @ (16001..=16060 | 16101..=16160)), ..) => {
                Some(TransverseMercator::utm(code % 100, code > 16100))
            }
            (_, Some(1), Some(scale)) => {
                Some(TransverseMercator::new(point(ORIGIN), scale, point(FALSE_ORIGIN) * unit))
            }
            _ => None,
        };
        let own = own.filter(|_| (self.ellipsoid().radius - Ellipsoid::WGS84.radius).abs() < 1.0);
        self.short(PROJECTED_SYSTEM).and_then(System::of_epsg).or(own.map(System::Transverse))
    }

    fn is_web_mercator(&self) -> bool {
        let name = format!("{} {}", self.text(CITATION), self.text(PROJECTED_CITATION));
        matches!(self.short(PROJECTED_SYSTEM), Some(3857 | 3785))
            || ["Pseudo-Mercator", "Web_Mercator"].iter().any(|word| name.contains(word))
    }

    fn ellipsoid(&self) -> Ellipsoid {
        let Some(radius) = self.double(SEMI_MAJOR_AXIS) else { return Ellipsoid::WGS84 };
        let by_axes = self.double(SEMI_MINOR_AXIS).map(|polar| 1.0 - polar / radius);
        let stated = self.double(INVERSE_FLATTENING).filter(|inverse| *inverse > 1.0).map(f64::recip);
        Ellipsoid { radius, flattening: stated.or(by_axes).unwrap_or(0.0) }
    }

    fn linear_unit(&self) -> Option<f64> {
        let horizontal = |key| self.text(key).split(" + ").next().and_then(foot_in);
        let stated = self.short(LINEAR_UNIT).and_then(unit_by_code).or(self.double(LINEAR_UNIT_SIZE));
        stated.or_else(|| horizontal(PROJECTED_CITATION)).or_else(|| horizontal(CITATION))
    }

    /// GeoTIFF 1.1 may give a system by its code alone, and the register of those codes is too large to carry.
    fn assume_meters(&self, source: &mut Source) -> f64 {
        let is_named = [CITATION, PROJECTED_CITATION].iter().any(|&key| !self.text(key).is_empty());
        let is_utm = |code: &u16| matches!(code, 25828..=25838 | 26901..=26923 | 32601..=32760);
        if let Some(code) = self.short(PROJECTED_SYSTEM).filter(|code| !is_named && !is_utm(code)) {
            source.warn(format!("took EPSG:{code} to be in meters; if it is in feet, set `world.ground.scale=0.3048`"));
        }
        1.0
    }

    fn height_unit(&self) -> Option<f64> {
        let of_band = self.band_item("unittype").and_then(|unit| match unit.to_ascii_lowercase().as_str() {
            "m" | "meter" | "meters" | "metre" | "metres" => Some(1.0),
            "cm" => Some(0.01),
            "mm" => Some(0.001),
            "ft" => Some(FOOT),
            other => foot_in(other),
        });
        // A compound system is named "horizontal + vertical".
        let name = self.text(CITATION).split_once(" + ").map_or(self.text(VERTICAL_CITATION), |(_, name)| name);
        let of_system = match self.short(VERTICAL_SYSTEM) {
            Some(6360 | 5702) => Some(SURVEY_FOOT),
            Some(8228) => Some(FOOT),
            Some(_) => foot_in(name).or(Some(1.0)),
            None => foot_in(name),
        };
        of_band.or(self.short(VERTICAL_UNIT).and_then(unit_by_code)).or(of_system)
    }

    /// The text of `<Item sample="0" role="ROLE">`.
    fn band_item(&self, role: &str) -> Option<&str> {
        let role = format!("role=\"{role}\"");
        self.metadata.split("<Item").find_map(|item| {
            let (attributes, rest) = item.split_once('>')?;
            let value = rest.split_once('<')?.0.trim();
            (attributes.contains(&role) && attributes.contains("sample=\"0\"")).then_some(value)
        })
    }

    /// A key's count and value, if it is kept in the tag `location`; 0 means in the entry itself.
    fn entry(&self, key: u16, location: u16) -> Option<(usize, u16)> {
        let entry = self.keys.chunks_exact(4).skip(1).find(|entry| entry[..2] == [key, location])?;
        Some((entry[2].into(), entry[3]))
    }

    fn short(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).map(|(_, value)| value)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.entry(key, 34736)?.1)).copied()
    }

    fn text(&self, key: u16) -> &str {
        let range = self.entry(key, 34737).map(|(count, start)| usize::from(start)..usize::from(start) + count);
        range.and_then(|range| self.texts.get(range)).unwrap_or_default()
    }
}

/// Meters in an EPSG unit of length.
fn unit_by_code(code: u16) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 | 9004..=9006 => Some(FOOT),
        9003 => Some(SURVEY_FOOT),
        9036 => Some(1000.0),
        9096 => Some(3.0 * FOOT),
        _ => None,
    }
}
