//! One station's ear: which frames reach it, and when.

use crate::{Access, Body, Fade, Frame, Path, V2vSpec, airtime};
use glam::DVec3;
use skidpad_spec::Random;
use std::sync::Arc;

/// A neighbor that has been silent for this long is forgotten, s. Behind a building, silences of two seconds are common.
const MEMORY: f64 = 3.0;

#[derive(Clone, Debug)]
pub struct Reception {
    pub sender: Arc<str>,
    pub frame: Arc<Frame>,
    /// By the receiver's clock, s.
    pub sent: f64,
    pub arrival: f64,
    /// dBm.
    pub power: f64,
}

/// A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Receiver {
    stream: Random,
    under_way: Vec<Reception>,
    /// The last safety message of each, by name.
    neighbors: Vec<Reception>,
    /// Of all that was strong enough to hear, s: since the last call of `settle`, and in the two periods before.
    airtimes: [f64; 3],
    load: f64,
    received: u64,
}

impl Receiver {
    pub fn new(seed: u64, name: &str) -> Self {
        let (under_way, neighbors, airtimes, load, received) = Default::default();
        Self { stream: Random::of(seed, &[name, "v2v"]), under_way, neighbors, airtimes, load, received }
    }

    /// A frame is sent `now`, s, while this one's antenna is `at` a point. It is given back if it will arrive.
    /// `path` is asked only if the frame has a chance.
    pub fn offer(
        &mut self,
        spec: &V2vSpec,
        (now, at): (f64, DVec3),
        (sender, frame): (&Arc<str>, &Arc<Frame>),
        path: impl FnOnce() -> Path,
    ) -> Option<&Reception> {
        let (link, distance) = (self.stream.named(sender), at.distance(frame.from.into()));
        let mut chance = Random::numbered(!link.0, frame.count);
        let fade = if spec.fading { Fade::draw(link, &mut chance, frame.time, distance) } else { Fade::default() };
        let budget = frame.power - spec.sensitivity;
        if fade.best_gain(distance) < -budget {
            return None;
        }
        let path = path();
        let power = frame.power + fade.gain(path, distance);
        if power < spec.sensitivity {
            return None;
        }
        let bytes = frame.body.size();
        self.airtimes[0] += airtime(bytes);
        let reach = libm::pow(10.0, (path.loss(distance) - budget) / 20.0).min(1.0);
        // A sender does not get in its own way.
        let load = spec.load + (self.load - 10.0 * airtime(bytes)).max(0.0);
        let arrival = now + spec.latency + Access { bytes, load, reach }.delay(&mut chance)?;
        self.under_way.push(Reception { sender: sender.clone(), frame: frame.clone(), sent: now, arrival, power });
        self.under_way.last()
    }

    /// Takes in what has arrived by `now`. Call it every `period`; both are in s.
    pub fn settle(&mut self, now: f64, period: f64) {
        for reception in self.under_way.extract_if(.., |it| it.arrival <= now) {
            self.received += 1;
            match self.neighbors.binary_search_by(|it| it.sender.cmp(&reception.sender)) {
                _ if !matches!(reception.frame.body, Body::Bsm(_)) => {}
                Ok(index) if self.neighbors[index].sent <= reception.sent => self.neighbors[index] = reception,
                Ok(_) => {}
                Err(index) => self.neighbors.insert(index, reception),
            }
        }
        self.neighbors.retain(|it| now - it.arrival < MEMORY);
        self.airtimes = [0.0, self.airtimes[0], self.airtimes[1]];
        self.load = (self.airtimes[1] + self.airtimes[2]) / (2.0 * period);
    }

    pub fn neighbors(&self) -> &[Reception] {
        &self.neighbors
    }

    /// The share of the time that the frames which it can hear have lately asked of the channel.
    pub fn load(&self) -> f64 {
        self.load
    }

    /// How many frames have arrived.
    pub fn received(&self) -> u64 {
        self.received
    }

    /// For a digest.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let arrivals = self.under_way.iter().chain(&self.neighbors).map(|it| it.arrival);
        [self.received as f64, self.load].into_iter().chain(arrivals)
    }
}
