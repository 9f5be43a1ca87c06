//! Short tunes on a small bell: for a turn signal, a message, a checkpoint, a pass and a badge.

use crate::Cues;
use crate::dsp::{Mode, Stereo};

/// Each note is when it comes (s), its MIDI number, and its time constant (s).
type Tune = &'static [(f32, u8, f32)];

const TICK: Tune = &[(0.0, 88, 0.004), (0.004, 69, 0.006)];
const MESSAGE: Tune = &[(0.0, 86, 0.05), (0.09, 91, 0.11)];
const WARNING: Tune = &[(0.0, 82, 0.06), (0.13, 76, 0.13)];
const CHECKPOINT: Tune = &[(0.0, 79, 0.08), (0.06, 83, 0.08), (0.12, 86, 0.2)];
const PASS: Tune = &[(0.0, 72, 0.12), (0.12, 76, 0.12), (0.24, 79, 0.12), (0.36, 84, 0.35)];
const BADGE: Tune = &[
    (0.0, 72, 0.12),
    (0.1, 76, 0.12),
    (0.2, 79, 0.12),
    (0.3, 84, 0.2),
    (0.52, 83, 0.1),
    (0.64, 76, 0.5),
    (0.65, 84, 0.5),
    (0.66, 91, 0.5),
    (0.9, 96, 0.3),
];
/// In rising order of importance, as in `Cues`.
const TUNES: [Tune; 6] = [TICK, MESSAGE, WARNING, CHECKPOINT, PASS, BADGE];
/// Each is a multiple of the note's frequency, and a level. The higher die sooner.
const PARTIALS: [(f32, f32); 3] = [(1.0, 0.2), (2.0, 0.05), (4.02, 0.025)];

pub struct Chimes {
    rate: f32,
    /// None until the first counts are known, which are no news.
    counts: Option<[f32; TUNES.len()]>,
    playing: Option<Playing>,
    bells: [[Mode; PARTIALS.len()]; 6],
    next_bell: usize,
}

struct Playing {
    tune: usize,
    note: usize,
    /// s.
    time: f32,
}

impl Chimes {
    pub fn new(rate: f32) -> Self {
        Self { rate, counts: None, playing: None, bells: Default::default(), next_bell: 0 }
    }

    /// Of the tunes that are called for at once, only the most important is played.
    pub fn hear(&mut self, cues: Cues, is_new_ride: bool) {
        let counts: [f32; TUNES.len()] = bytemuck::cast(cues);
        let before = self.counts.replace(counts).filter(|_| !is_new_ride).unwrap_or(counts);
        let called = (0..TUNES.len()).rfind(|&tune| counts[tune] > before[tune]);
        if let Some(tune) = called.filter(|&tune| self.playing.as_ref().is_none_or(|playing| tune > playing.tune)) {
            self.playing = Some(Playing { tune, note: 0, time: 0.0 });
        }
    }

    pub fn steer(&mut self, seconds: f32) {
        let Some(playing) = &mut self.playing else { return };
        playing.time += seconds;
        match TUNES[playing.tune].get(playing.note) {
            Some(&(due, note, time_constant)) if due <= playing.time => {
                playing.note += 1;
                self.next_bell = (self.next_bell + 1) % self.bells.len();
                let frequency = 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2();
                for (mode, (order, level)) in self.bells[self.next_bell].iter_mut().zip(PARTIALS) {
                    mode.strike(frequency * order, time_constant / order.sqrt(), level, self.rate);
                }
            }
            Some(_) => {}
            None => self.playing = None,
        }
    }

    pub fn next(&mut self) -> Stereo {
        Stereo::both(self.bells.iter_mut().flatten().map(Mode::next).sum())
    }
}
