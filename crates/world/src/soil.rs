//! Soft soil's constants, and the built-in soils.

/// Pressure at sinkage z under width b is (kc/b + kφ)·zⁿ. Shear at displacement j is (c + p·tan φ)·(1 − exp(−j/K)).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soil {
    pub n: f64,
    /// N/m^(n+1).
    pub kc: f64,
    /// N/m^(n+2).
    pub kphi: f64,
    /// c, Pa.
    pub cohesion: f64,
    /// φ, rad.
    pub friction_angle: f64,
    /// K, m.
    pub shear_deformation: f64,
    /// kg/m³.
    pub density: f64,
    /// The share of a slipping tread's depth that it carries away full of soil.
    pub digging: f64,
}

impl Soil {
    /// kc/b + kφ under a width (m), N/m^(n+2). A fit with a negative kc does not hold for narrow things.
    pub fn modulus(&self, width: f64) -> f64 {
        (self.kc / width + self.kphi).max(0.1 * self.kphi)
    }
}

/// What a soil's surface looks like, and its `friction`: that of a tread's skin on it.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Sand,
    Loam,
    Clay,
    Snow,
    Lunar,
}

/// n; kc, kφ and c in kN and m; φ in degrees; K in mm; density; digging.
///
/// The first six numbers follow Wong, *Theory of Ground Vehicles* (2008), at second hand, but for the lunar simulant
/// and the two GRC simulants. `docs/soil.md` gives each source, and what was calibrated. The last two are estimates.
#[rustfmt::skip]
const TABLE: [(&str, Family, [f64; 8]); 14] = [
    ("dry-sand",       Family::Sand,  [1.1,  0.99,  1528.43, 1.04,  28.0, 20.0, 1600.0, 0.5]),
    ("lete-sand",      Family::Sand,  [0.79, 102.0, 5301.0,  1.3,   31.1, 12.0, 1600.0, 0.5]),
    ("sandy-loam",     Family::Loam,  [0.7,  5.27,  1515.04, 1.72,  29.0, 20.0, 1500.0, 0.3]),
    ("wet-sandy-loam", Family::Loam,  [0.4,  11.42, 808.96,  9.65,  35.0, 20.0, 1700.0, 0.15]),
    ("grenville-loam", Family::Loam,  [1.01, 0.06,  5880.0,  3.1,   29.8, 20.0, 1500.0, 0.3]),
    ("clayey-soil",    Family::Clay,  [0.5,  13.19, 692.15,  4.14,  13.0, 20.0, 1700.0, 0.15]),
    ("heavy-clay",     Family::Clay,  [0.13, 12.7,  1555.95, 68.95, 34.0, 6.0,  1900.0, 0.05]),
    ("wet-heavy-clay", Family::Clay,  [0.11, 1.84,  103.27,  20.69, 6.0,  30.0, 1800.0, 0.15]),
    ("us-snow",        Family::Snow,  [1.6,  4.37,  196.72,  1.03,  19.7, 30.0, 300.0,  0.5]),
    ("swedish-snow",   Family::Snow,  [1.44, 10.55, 66.08,   6.0,   20.7, 30.0, 300.0,  0.5]),
    ("lunar-nominal",  Family::Lunar, [1.0,  1.4,   820.0,   0.17,  35.0, 10.0, 1500.0, 0.5]),
    ("lunar-simulant", Family::Lunar, [1.0,  1.37,  814.0,   0.8,   37.2, 25.0, 1600.0, 0.5]),
    ("grc-3",          Family::Lunar, [1.0,  0.0,   250.0,   0.0,   42.0, 16.0, 1734.0, 0.5]),
    ("grc-1",          Family::Lunar, [1.0,  0.0,   250.0,   0.0,   35.9, 16.0, 1710.0, 0.5]),
];

pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, Family, Soil)> {
    TABLE.iter().map(|&(name, family, [n, kc, kphi, cohesion, angle, deformation, density, digging])| {
        let (kc, kphi, cohesion) = (1e3 * kc, 1e3 * kphi, 1e3 * cohesion);
        let (friction_angle, shear_deformation) = (angle.to_radians(), 1e-3 * deformation);
        (name, family, Soil { n, kc, kphi, cohesion, friction_angle, shear_deformation, density, digging })
    })
}

pub(crate) fn named(name: &str) -> Option<Soil> {
    built_in().find(|(known, ..)| *known == name).map(|(.., soil)| soil)
}
