//! The detection response task, with the timing of ISO 17488: a light comes on now and then, and the driver presses a button.

use skidpad_spec::Random;

/// From one light to the next, s, spread evenly.
const INTERVAL: [f64; 2] = [3.0, 5.0];
/// It stays on this long unless it is answered, s.
const LIT: f64 = 1.0;
/// A press counts from this long after it came on, and until this long after, s.
const VALID: [f64; 2] = [0.1, 2.5];

#[derive(Clone, Debug)]
pub struct Detection {
    whim: Random,
    /// s.
    until_next: f64,
    /// The light that waits for its press: its age, s, and the task that was under way when it came on.
    pending: Option<(f64, Option<usize>)>,
}

/// The task that a light belongs to, and the time that its press took, s; none for a miss.
type Result = (Option<usize>, Option<f64>);

impl Detection {
    pub fn new(seed: u64) -> Self {
        let mut detection = Self { whim: Random(seed << 32), until_next: 0.0, pending: None };
        detection.wind_up();
        detection
    }

    fn wind_up(&mut self) {
        self.until_next += self.whim.between(INTERVAL[0], INTERVAL[1]);
    }

    /// Lets `seconds` pass while `task` is under way. Gives a miss.
    pub fn pass(&mut self, seconds: f64, task: Option<usize>) -> Option<Result> {
        self.pending.iter_mut().for_each(|(age, _)| *age += seconds);
        self.until_next -= seconds;
        if self.until_next <= 0.0 {
            self.wind_up();
            self.pending = Some((0.0, task));
        }
        self.pending.take_if(|(age, _)| *age > VALID[1]).map(|(_, task)| (task, None))
    }

    /// One that comes too soon to be an answer is a miss.
    pub fn respond(&mut self) -> Option<Result> {
        self.pending.take().map(|(age, task)| (task, (age >= VALID[0]).then_some(age)))
    }

    pub fn is_lit(&self) -> bool {
        self.pending.is_some_and(|(age, _)| age < LIT)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Detections {
    lights: u32,
    hits: u32,
    /// Of all hits, s.
    time: f64,
}

impl Detections {
    pub fn add(&mut self, time: Option<f64>) {
        *self = self.and(Self { lights: 1, hits: time.is_some().into(), time: time.unwrap_or(0.0) });
    }

    pub fn and(self, other: Self) -> Self {
        Self { lights: self.lights + other.lights, hits: self.hits + other.hits, time: self.time + other.time }
    }

    pub fn mean_time(&self) -> Option<f64> {
        (self.hits > 0).then(|| self.time / f64::from(self.hits))
    }

    pub fn rate(&self) -> Option<f64> {
        (self.lights > 0).then(|| f64::from(self.hits) / f64::from(self.lights))
    }
}
