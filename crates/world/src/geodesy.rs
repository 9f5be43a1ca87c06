//! From latitude and longitude on WGS84 to meters, and back. A point is `(longitude, latitude)`, in degrees.

use glam::DVec2;

/// m.
const RADIUS: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;
/// The third flattening.
const N: f64 = FLATTENING / (2.0 - FLATTENING);
/// Of a circle as long as a meridian, m.
const RECTIFYING_RADIUS: f64 = RADIUS / (1.0 + N) * (1.0 + N * N / 4.0 + N * N * N * N / 64.0);

/// Krüger's series to the third power, which is good to a millimeter within 3000 km of the central meridian.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TransverseMercator {
    meridian: f64,
    scale: f64,
    /// Where the central meridian meets the equator, m.
    shift: DVec2,
}

impl TransverseMercator {
    /// `origin` gets the coordinates `at`.
    pub fn new(origin: DVec2, scale: f64, at: DVec2) -> Self {
        let bare = Self { meridian: origin.x, scale, shift: DVec2::ZERO };
        Self { shift: at - bare.project(origin), ..bare }
    }

    /// True to scale and to north at `origin`.
    pub fn about(origin: DVec2) -> Self {
        Self::new(origin, 1.0, DVec2::ZERO)
    }

    pub fn utm(zone: u16, is_south: bool) -> Self {
        let northing = if is_south { 1e7 } else { 0.0 };
        Self::new(DVec2::new(6.0 * f64::from(zone) - 183.0, 0.0), 0.9996, DVec2::new(5e5, northing))
    }

    pub fn project(&self, point: DVec2) -> DVec2 {
        let eccentricity = 2.0 * N.sqrt() / (1.0 + N);
        let sin = libm::sin(point.y.clamp(-89.999, 89.999).to_radians());
        let conformal = libm::sinh(libm::atanh(sin) - eccentricity * libm::atanh(eccentricity * sin));
        let (east, north) = libm::sincos((point.x - self.meridian).to_radians());
        let on_sphere =
            DVec2::new(libm::atanh(east / (1.0 + conformal * conformal).sqrt()), libm::atan2(conformal, north));
        let terms =
            [N * (0.5 - N * (2.0 / 3.0 - N * 5.0 / 16.0)), N * N * (13.0 / 48.0 - N * 0.6), N * N * N * 61.0 / 240.0];
        self.shift + self.scale * RECTIFYING_RADIUS * (on_sphere + series(terms, on_sphere))
    }

    pub fn unproject(&self, at: DVec2) -> DVec2 {
        let plain = (at - self.shift) / (self.scale * RECTIFYING_RADIUS);
        let terms =
            [N * (0.5 - N * (2.0 / 3.0 - N * 37.0 / 96.0)), N * N * (1.0 / 48.0 + N / 15.0), N * N * N * 17.0 / 480.0];
        let on_sphere = plain - series(terms, plain);
        let conformal = libm::asin(libm::sin(on_sphere.y) / libm::cosh(on_sphere.x));
        let terms = [N * (2.0 - N * (2.0 / 3.0 + 2.0 * N)), N * N * (7.0 / 3.0 - N * 1.6), N * N * N * 56.0 / 15.0];
        let latitude = conformal + series(terms, DVec2::new(0.0, conformal)).y;
        let east = libm::atan2(libm::sinh(on_sphere.x), libm::cos(on_sphere.y));
        DVec2::new(self.meridian + east.to_degrees(), latitude.to_degrees())
    }
}

/// Σ termⱼ · sin(2jζ) for ζ = y + ix, as (imaginary, real).
fn series(terms: [f64; 3], at: DVec2) -> DVec2 {
    let term = |(j, term): (f64, f64)| {
        let (sin, cos) = libm::sincos(j * at.y);
        term * DVec2::new(cos * libm::sinh(j * at.x), sin * libm::cosh(j * at.x))
    };
    [2.0, 4.0, 6.0].into_iter().zip(terms).map(term).sum()
}

/// The coordinates of an elevation file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Degrees,
    WebMercator,
    Transverse(TransverseMercator),
}

impl System {
    /// Those whose datums lie within a meter or two of WGS84.
    pub fn of_epsg(code: u16) -> Option<Self> {
        let grid = |meridian, scale, x, y| TransverseMercator::new(DVec2::new(meridian, 0.0), scale, DVec2::new(x, y));
        Some(Self::Transverse(match code {
            3857 | 3785 => return Some(Self::WebMercator),
            32601..=32660 | 25828..=25838 | 26901..=26923 => TransverseMercator::utm(code % 100, false),
            32701..=32760 | 28348..=28358 | 7846..=7859 => TransverseMercator::utm(code % 100, true),
            6330..=6348 => TransverseMercator::utm(code - 6329, false),
            3006 => TransverseMercator::utm(33, false),
            3067 => TransverseMercator::utm(35, false),
            3873..=3885 => grid(f64::from(code - 3854), 1.0, 1e6 * f64::from(code - 3854) + 5e5, 0.0),
            2180 => grid(19.0, 0.9993, 5e5, -5.3e6),
            2193 => grid(173.0, 0.9996, 1.6e6, 1e7),
            _ => return None,
        }))
    }

    pub fn project(&self, point: DVec2) -> DVec2 {
        match self {
            Self::Degrees => point,
            Self::WebMercator => {
                RADIUS * DVec2::new(point.x.to_radians(), libm::asinh(libm::tan(point.y.to_radians())))
            }
            Self::Transverse(projection) => projection.project(point),
        }
    }

    pub fn unproject(&self, at: DVec2) -> DVec2 {
        match self {
            Self::Degrees => at,
            Self::WebMercator => {
                DVec2::new((at.x / RADIUS).to_degrees(), libm::atan(libm::sinh(at.y / RADIUS)).to_degrees())
            }
            Self::Transverse(projection) => projection.unproject(at),
        }
    }
}

/// Where a grid lies, in its file's own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// None if the file names none that is known here.
    pub system: Option<System>,
    pub center: DVec2,
    /// To the next column and to the next row to the north.
    pub step: DVec2,
}

/// A difference of longitudes, the short way round.
pub fn wrapped(degrees: f64) -> f64 {
    degrees - 360.0 * (degrees / 360.0).round()
}
