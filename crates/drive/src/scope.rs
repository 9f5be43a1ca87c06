//! Samples of every channel for live plots. They are taken by simulated time, so no frame rate thins them.

use skidpad_sim::{Channel, Sim};

/// One sample in this many steps: 100 a second.
const STEPS_PER_SAMPLE: u64 = 10;
/// While nobody collects them, no more than this many wait: a minute's.
const MOST_WAITING: usize = 6000;

#[derive(Clone, Default)]
pub struct Scope {
    /// One row after another, each in the order of the channels.
    pub values: Vec<f64>,
}

impl Scope {
    /// After a step forward.
    pub fn look(&mut self, channels: &[Channel], sim: &Sim) {
        if !sim.steps().is_multiple_of(STEPS_PER_SAMPLE) {
            return;
        }
        if self.values.len() >= MOST_WAITING * channels.len() {
            self.values.drain(..MOST_WAITING / 2 * channels.len());
        }
        self.values.extend(channels.iter().map(|channel| channel.read(sim)));
    }
}
