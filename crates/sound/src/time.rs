//! How time sounds when it does not run as it should: the world recedes, a tape whirs back, a chord hangs in the air.

use crate::Time;
use crate::dsp::{Filter, Glide, Phase, Random, Stereo, unit};

/// Hz: D, A, E and A, which is neither glad nor sad.
const CHORD: [f32; 4] = [146.83, 220.0, 329.63, 440.0];
/// The tape's swells in a second, and its pitch at full speed, Hz.
const SWELLS: f32 = 9.0;
const WHIR: f32 = 1100.0;

pub struct Warp {
    rate: f32,
    world: Glide,
    muffle: Glide,
    ears: [Filter; 2],
    rewind: Glide,
    /// The tape's speed, which takes a while to build.
    spool: Glide,
    swell: Phase,
    tone: Phase,
    hiss: Filter,
    drone: Glide,
    chord: [[Phase; 2]; CHORD.len()],
    random: Random,
}

impl Warp {
    pub fn new(rate: f32) -> Self {
        Self {
            rate,
            world: Glide::new(0.04, rate),
            muffle: Glide::new(0.1, rate),
            ears: Default::default(),
            rewind: Glide::new(0.05, rate),
            spool: Glide::new(0.5, rate),
            swell: Phase::default(),
            tone: Phase::default(),
            hiss: Filter::default(),
            drone: Glide::new(0.3, rate),
            chord: Default::default(),
            random: Random::new(6),
        }
    }

    pub fn steer(&mut self, time: &Time) {
        self.muffle.target = unit(time.muffle);
        self.world.target = if time.pace > 0.0 { 1.0 - 0.5 * self.muffle.target } else { 0.0 };
        (self.rewind.target, self.spool.target) = (unit(time.rewind), unit(time.rewind));
        self.drone.target = unit(time.drone);
        let cutoff = 16_000.0 * (-5.0 * self.muffle.value).exp2();
        self.ears.iter_mut().for_each(|ear| ear.tune(cutoff, 0.7, self.rate));
        self.hiss.tune(2.0 * self.whir(), 3.0, self.rate);
    }

    pub fn next(&mut self, world: Stereo) -> Stereo {
        self.recede(world) + self.tape() + self.chord()
    }

    /// What is left of the world.
    pub fn recede(&mut self, world: Stereo) -> Stereo {
        self.muffle.next();
        Stereo(self.ears[0].low(world.0), self.ears[1].low(world.1)) * self.world.next()
    }

    fn whir(&self) -> f32 {
        WHIR * (0.25 + 0.75 * self.spool.value) * (0.8 + 0.4 * self.swell.0)
    }

    /// Each swell grows slowly and ends at once, as any sound does when it is played backward.
    fn tape(&mut self) -> Stereo {
        let spool = self.spool.next();
        if self.rewind.is_silent() {
            return Stereo::default();
        }
        let sway = 0.3 * self.swell.sine(SWELLS * (0.5 + spool) / self.rate);
        let envelope = self.swell.0 * self.swell.0 * unit(12.0 * (1.0 - self.swell.0));
        let sound = 0.14 * self.tone.sine(self.whir() / self.rate) + 0.1 * self.hiss.color(self.random.noise());
        Stereo(1.0 - sway, 1.0 + sway) * (sound * envelope * self.rewind.next())
    }

    /// Each note is two, slightly apart, so that it breathes.
    fn chord(&mut self) -> Stereo {
        if self.drone.is_silent() {
            return Stereo::default();
        }
        let notes = self.chord.iter_mut().zip(CHORD).map(|([flat, sharp], frequency)| {
            let cycles = frequency / self.rate;
            let (flat, sharp) = (flat.sine(cycles * 0.9993), sharp.sine(cycles * 1.0007));
            Stereo(flat + 0.4 * sharp, sharp + 0.4 * flat)
        });
        notes.fold(Stereo::default(), |sum, note| sum + note) * (0.013 * self.drone.next())
    }
}
