//! What a signal of 5.9 GHz loses on its way. Path loss and shadowing are those of ETSI TR 103 257-1, as CARLA has
//! them; walls and Nakagami fading are those of Veins.

use skidpad_spec::Random;
use std::f64::consts::FRAC_PI_2;

/// GHz, and m.
const FREQUENCY: f64 = 5.9;
const WAVELENGTH: f64 = 0.299_792_458 / FREQUENCY;
/// dB for each wall, and for each meter inside a building.
const WALL: f64 = 9.0;
const INSIDE: f64 = 0.4;
/// The standard deviation of shadowing in the clear and behind something, dB.
const SHADOWING: [f64; 2] = [3.3, 6.8];
/// Shadowing is new after this long, s.
const COHERENCE: f64 = 1.0;
/// Nakagami's m, nearer than `NEAR`, m, and beyond.
const SHAPES: [f64; 2] = [1.5, 0.75];
const NEAR: f64 = 80.0;

/// What lies between two antennas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    /// With what vehicles in between take, dB.
    Clear(f64),
    /// With the meters from the first wall to the last.
    Building {
        walls: u8,
        inside: f64,
    },
    Ground,
}

impl Path {
    /// The median over `distance` meters, dB.
    pub fn loss(self, distance: f64) -> f64 {
        let (meters, gigahertz) = (libm::log10(distance.max(1.0)), libm::log10(FREQUENCY));
        let clear = 32.4 + 20.0 * meters + 20.0 * gigahertz;
        let around = (36.85 + 30.0 * meters + 18.9 * gigahertz).max(clear + WALL);
        match self {
            Self::Clear(shaded) => clear + shaded,
            // The signal takes the better way: through the building, or around it by reflections.
            Self::Building { walls, inside } => around.min(clear + WALL * f64::from(walls) + INSIDE * inside),
            Self::Ground => around,
        }
    }
}

/// What an edge takes that stands `height` above the line of sight, at these distances from its ends: dB, and m.
/// This is the approximation of ITU-R P.526.
pub fn knife_edge(height: f64, [near, far]: [f64; 2]) -> f64 {
    let v = height * (2.0 / WAVELENGTH * (1.0 / near.max(1.0) + 1.0 / far.max(1.0))).sqrt() - 0.1;
    if v > -0.88 { (6.9 + 20.0 * libm::log10((v * v + 1.0).sqrt() + v)).max(0.0) } else { 0.0 }
}

/// One frame's luck.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    /// In standard deviations.
    shadow: f64,
    /// dB.
    fast: f64,
}

impl Fade {
    /// `link` is the stream of the two stations, and `chance` the frame's own.
    pub fn draw(link: Random, chance: &mut Random, time: f64, distance: f64) -> Self {
        let (whole, part) = ((time / COHERENCE).floor(), (time / COHERENCE).rem_euclid(1.0));
        let [before, after] = [0, 1].map(|step| Random::numbered(link.0, (whole as u64).wrapping_add(step)).normal());
        // Mixing by sine and cosine keeps the variance.
        let (sin, cos) = libm::sincos(FRAC_PI_2 * part);
        let shape = SHAPES[usize::from(distance >= NEAR)];
        Self { shadow: cos * before + sin * after, fast: 10.0 * libm::log10(gamma(shape, chance) / shape) }
    }

    /// What a signal gains on this path, its loss included, dB.
    pub fn gain(self, path: Path, distance: f64) -> f64 {
        self.fast + self.shadow * SHADOWING[usize::from(!matches!(path, Path::Clear(_)))] - path.loss(distance)
    }

    /// On whichever path is best.
    pub(crate) fn best_gain(self, distance: f64) -> f64 {
        self.gain(Path::Clear(0.0), distance).max(self.gain(Path::Building { walls: 1, inside: 0.0 }, distance))
    }
}

/// With a scale of 1, by Marsaglia and Tsang's method.
fn gamma(shape: f64, chance: &mut Random) -> f64 {
    if shape < 1.0 {
        return gamma(shape + 1.0, chance) * libm::pow(1.0 - chance.unit(), 1.0 / shape);
    }
    let d = shape - 1.0 / 3.0;
    loop {
        let x = chance.normal();
        let root = 1.0 + x / (9.0 * d).sqrt();
        let v = root * root * root;
        if v > 0.0 && libm::log(1.0 - chance.unit()) < 0.5 * x * x + d * (1.0 - v + libm::log(v)) {
            return d * v;
        }
    }
}
