//! The warnings of what lies ahead. Each has a pitch and a beat of its own, so that it is known without a look.

use crate::Alert;
use crate::dsp::{Glide, Phase, Stereo, unit};

/// For speed, a curve and a collision: the beat at a caution (s), and the two tones in it (Hz). An alarm is quicker.
const CALLS: [(f32, [f32; 2]); 3] = [(1.0, [660.0, 660.0]), (0.5, [1175.0, 880.0]), (0.3, [1870.0, 1870.0])];
const HURRY: f32 = 1.6;
/// A tone lasts this long at most, s.
const TONE: f32 = 0.11;
/// Of a caution and of an alarm.
const LEVELS: [f32; 2] = [0.16, 0.26];

pub struct Alerts {
    rate: f32,
    kind: f32,
    /// Within the beat, 0 to 1.
    beat: f32,
    /// Hz.
    frequency: f32,
    phase: Phase,
    level: Glide,
}

impl Alerts {
    pub fn new(rate: f32) -> Self {
        Self { rate, kind: 0.0, beat: 0.0, frequency: 0.0, phase: Phase::default(), level: Glide::new(0.004, rate) }
    }

    pub fn steer(&mut self, alert: &Alert, seconds: f32) {
        if std::mem::replace(&mut self.kind, alert.kind) != alert.kind {
            self.beat = 0.0;
        }
        let Some(&(period, tones)) = CALLS.get((alert.kind as usize).wrapping_sub(1)) else {
            self.level.target = 0.0;
            return;
        };
        let urgency = unit(alert.urgency);
        let period = period / (1.0 + (HURRY - 1.0) * urgency);
        // Two tones, with a short rest between them.
        let slot = (1.4 * TONE).min(0.45 * period);
        let place = self.beat * period / slot;
        let is_sounding = place < 2.0 && place.fract() < 0.7;
        self.level.target = if is_sounding { LEVELS[0] + (LEVELS[1] - LEVELS[0]) * urgency } else { 0.0 };
        if is_sounding {
            self.frequency = tones[place as usize].min(0.45 * self.rate);
        }
        self.beat = (self.beat + seconds / period).fract();
    }

    pub fn next(&mut self) -> Stereo {
        if self.level.is_silent() {
            return Stereo::default();
        }
        Stereo::both(self.level.next() * self.phase.sine(self.frequency / self.rate))
    }
}
