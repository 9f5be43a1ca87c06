//! Feeds damaged files and messages to every reader. A reader may take one or refuse it, but must not panic, hang or
//! run out of memory.
//!
//! Invariant: a case is a function of its target, a seed and its number, so three words repeat it. Nothing here opens a
//! socket: messages go straight to the code that a socket would hand them to.

mod mutate;
mod targets;

use skidpad_spec::Random;
use std::rc::Rc;

pub use targets::{TARGETS, holding};

/// The reader took the input, or this is why it did not.
pub type Verdict = Result<(), String>;

/// A sound input, and the reader that it is meant for.
pub struct Sample {
    pub name: String,
    pub bytes: Vec<u8>,
    read: Rc<Reader>,
}

type Reader = dyn Fn(&[u8]) -> Verdict;

impl Sample {
    fn new(name: &str, bytes: impl Into<Vec<u8>>, read: impl Fn(&[u8]) -> Verdict + 'static) -> Self {
        Self { name: name.to_owned(), bytes: bytes.into(), read: Rc::new(read) }
    }

    pub fn read(&self, bytes: &[u8]) -> Verdict {
        (self.read)(bytes)
    }
}

/// One format, or one kind of message.
pub struct Target {
    pub name: &'static str,
    /// How many cases the tests try: fewer where each builds a world or settles a vehicle.
    pub slice: u64,
    pub samples: fn() -> Vec<Sample>,
}

/// One of a target's samples, and its bytes after a few changes.
pub fn case(samples: &[Sample], seed: u64, number: u64) -> (&Sample, Vec<u8>) {
    let mut random = Random::numbered(seed, number);
    let sample = &samples[random.below(samples.len())];
    (sample, mutate::mutate(&sample.bytes, &mut random))
}
