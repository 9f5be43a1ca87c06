//! What hides motion from the eye: a vignette that closes in turns, and a fade to black.

use crate::lag;
use std::f64::consts::PI;

const DEGREE: f64 = PI / 180.0;
/// The vignette begins to close at the first turn rate, and is at its narrowest from the second on, rad/s. A quad at
/// 5 m/s on a 6 m circle turns at 48°/s, so the 180°/s that games use would leave it nearly open.
const RATES: [f64; 2] = [4.0 * DEGREE, 60.0 * DEGREE];
/// From the line of sight to where it begins to darken, rad: as it sets in, and at its narrowest.
const CLEAR: [f64; 2] = [55.0 * DEGREE, 22.0 * DEGREE];
/// The width of its soft edge, rad.
const FEATHER: f64 = 16.0 * DEGREE;
/// Over this first share of its closing it comes in from behind the head, so that no headset sees it appear.
const ARRIVAL: f64 = 0.05;
/// Time constants, s: of the rate, which evens out bumps; of closing; and of opening.
const RATE: f64 = 0.08;
const CLOSE: f64 = 0.12;
const OPEN: f64 = 0.4;
/// The fade takes this long to black, stays this long after its cause, and takes this long to clear, s.
const FADE_OUT: f64 = 0.12;
const LINGER: f64 = 0.15;
const FADE_IN: f64 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
pub struct Veil {
    /// rad/s.
    rate: f64,
    /// Both 0 to 1.
    closure: f64,
    darkness: f64,
    /// How much longer it darkens, s.
    dark_for: f64,
}

impl Veil {
    /// Black, and about to clear.
    pub fn drawn() -> Self {
        Self { darkness: 1.0, ..Self::default() }
    }

    /// `rate` is how fast the world is seen to turn, rad/s.
    pub fn narrow(&mut self, rate: f64, seconds: f64) {
        self.rate += (rate - self.rate) * lag(seconds, RATE);
        let wanted = ((self.rate.abs() - RATES[0]) / (RATES[1] - RATES[0])).clamp(0.0, 1.0);
        self.closure += (wanted - self.closure) * lag(seconds, if wanted > self.closure { CLOSE } else { OPEN });
    }

    pub fn darken(&mut self, has_cause: bool, seconds: f64) {
        self.dark_for = if has_cause { LINGER } else { self.dark_for - seconds };
        let rate = if self.dark_for > 0.0 { 1.0 / FADE_OUT } else { -1.0 / FADE_IN };
        self.darkness = (self.darkness + rate * seconds).clamp(0.0, 1.0);
    }

    pub fn aperture(&self) -> [f64; 2] {
        let away = (PI / 2.0 - CLEAR[0]) * (1.0 - self.closure / ARRIVAL).max(0.0);
        let clear = CLEAR[0] + (CLEAR[1] - CLEAR[0]) * self.closure + away;
        [clear, clear + FEATHER]
    }

    pub fn darkness(&self) -> f64 {
        self.darkness
    }
}
