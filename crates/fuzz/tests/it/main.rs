//! A short slice of the fuzzer, files as people save them, and the limits on size.

mod forms;
mod limits;

use skidpad_fuzz::{TARGETS, case, holding};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn check(name: &str, bytes: impl AsRef<[u8]>) -> skidpad_spec::Result<serde_json::Value> {
    skidpad_drive::check(name, &holding(name, bytes.as_ref()))
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &[&str]) {
    let message = check(name, bytes).expect_err(&words.concat()).to_string();
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}

/// A target whose cases were all refused would try no more than its reader's first line.
#[test]
fn every_reader_takes_or_refuses_damaged_input() {
    for target in &TARGETS {
        let (name, samples) = (target.name, (target.samples)());
        let is_taken = |number: &u64| {
            let (sample, bytes) = case(&samples, 0, *number);
            let verdict = catch_unwind(AssertUnwindSafe(|| sample.read(&bytes)));
            verdict.unwrap_or_else(|_| panic!("cargo xtask fuzz {name} --seed 0 --case {number}")).is_ok()
        };
        let taken = (0..target.slice).filter(is_taken).count();
        assert!(
            taken > 0,
            "no case of `{name}` was taken; its first sample gives {:?}",
            samples[0].read(&samples[0].bytes)
        );
    }
}
