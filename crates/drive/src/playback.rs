//! A position in a stretch of stills, which plays and can be scrubbed.

use crate::run::TICK;
use crate::{Command, PlaybackFrame, Still};

/// The fastest that it plays, in multiples of real time.
const FASTEST: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Playback {
    /// Seconds between stills.
    spacing: f64,
    shown: PlaybackFrame,
}

impl Playback {
    /// At the start of `count` stills, of which there is at least one.
    pub fn new(count: usize, spacing: f64, rate: f64) -> Self {
        Self { spacing, shown: PlaybackFrame { position: 0.0, length: (count - 1) as f64 * spacing, rate } }
    }

    pub fn obey(&mut self, command: &Command) {
        match *command {
            Command::Seek { seconds } if seconds.is_finite() => {
                self.shown.position = seconds.clamp(0.0, self.shown.length);
            }
            Command::Play { rate } if rate.is_finite() => self.shown.rate = rate.clamp(0.0, FASTEST),
            _ => {}
        }
    }

    /// Spends one tick, and gives whether it went from its end back to its start.
    pub fn tick(&mut self) -> bool {
        let PlaybackFrame { position, length, rate } = &mut self.shown;
        let wraps = *rate > 0.0 && *position >= *length;
        *position = if wraps { 0.0 } else { (*position + *rate * TICK).min(*length) };
        wraps
    }

    /// The present instant, between two of those that `still` gives by index.
    pub fn still<'a>(&self, still: impl Fn(usize) -> &'a Still) -> Still {
        let (at, last) = (self.shown.position / self.spacing, (self.shown.length / self.spacing).round() as usize);
        let index = (at as usize).min(last);
        still(index).toward(still((index + 1).min(last)), at - index as f64)
    }

    pub fn frame(&self) -> PlaybackFrame {
        self.shown
    }
}
