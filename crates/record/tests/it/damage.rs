//! A bad file gets a message, or is read as far as it is sound. It never panics or takes much memory.
#![allow(unsafe_code, reason = "watching allocations takes an allocator")]

use crate::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static LARGEST: Cell<usize> = const { Cell::new(0) });

struct Watching;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watching = Watching;

/// Why it is refused, or else what is said to be wrong with it.
fn complaint(bytes: &[u8]) -> String {
    Recording::open("a.mcap", bytes).map_or_else(|error| error.to_string(), |it| it.damage.unwrap_or_default())
}

#[test]
fn a_cut_off_file_is_read_as_far_as_it_goes() {
    let bytes = written(&header(), &run(30));
    let recording = Recording::open("a.mcap", &bytes[..bytes.len() * 2 / 3]).unwrap();
    assert!((10_000..20_000).contains(&recording.last_tick), "{}", recording.last_tick);
    assert!(recording.damage.as_ref().unwrap().contains("cut off after 1"));
    assert!(recording.entries().zip(run(30)).all(|(read, written)| read == written));
}

#[test]
fn every_cut_is_noticed() {
    let bytes = written(&header(), &run(0));
    for length in (8..bytes.len()).step_by(37).chain(bytes.len() - 30..bytes.len()) {
        assert!(complaint(&bytes[..length]).contains("cut off"), "{length}: {}", complaint(&bytes[..length]));
    }
}

#[test]
fn a_changed_byte_is_noticed_and_takes_no_memory() {
    let mut bytes = written(&header(), &run(0));
    // The first records' lengths lie outside any checksum that has been tested when they are used.
    for index in (0..1500).chain((1500..bytes.len()).step_by(23)) {
        bytes[index] ^= 0xF0;
        assert!(!complaint(&bytes).is_empty(), "byte {index}");
        bytes[index] ^= 0xF0;
    }
    assert!(LARGEST.get() < 2 << 20, "{} bytes at once", LARGEST.get());
}

#[test]
fn values_that_could_not_be_drawn_end_it() {
    let with = |change: fn(&mut Still)| {
        let mut still = still(1.0);
        change(&mut still);
        Entry::Still(still.into())
    };
    let mut eyeless = scene();
    eyeless.vehicle.eye.body = 7;
    for (tick, entry) in [
        (1000, with(|still| still.bodies.clear())),
        (1000, with(|still| still.origin[0] = f64::NAN)),
        (1000, with(|still| still.bodies[0].rotation = [0.0; 4])),
        (1000, with(|still| still.empty_bodies.push(1))),
        (1000, Entry::Prop(PropMotion { index: 1, ..PropMotion::default() })),
        (1000, Entry::Channels(vec![1.0])),
        (1000, Entry::Scene(eyeless.into())),
        (999, with(|_| ())),
        (1 << 30, with(|_| ())),
    ] {
        let entries = [run(1), vec![(tick, entry)]].concat();
        let bytes = written(&header(), &entries);
        assert!(complaint(&bytes).contains("damaged (a message on /"), "{:?}", entries.last());
        assert!(Recording::open("a.mcap", &bytes).unwrap().entries().eq(run(1)));
    }
}

#[test]
fn other_files_are_told_apart() {
    let mut foreign = mcap::Writer::new(Cursor::new(Vec::new())).unwrap();
    foreign.finish().unwrap();
    for (bytes, words) in [
        (Vec::new(), "a.mcap: this is empty"),
        (b"time,speed\n".to_vec(), "not an MCAP recording"),
        (foreign.into_inner().into_inner(), "not a Skidpad recording"),
        (written(&Header { version: VERSION + 1, ..header() }, &run(0)), "update Skidpad"),
        (written(&Header { ticks_per_still: 0, ..header() }, &run(0)), "its header"),
        (written(&header(), &run(0)[1..]), "before any scene"),
    ] {
        assert!(complaint(&bytes).contains(words), "{words}: {}", complaint(&bytes));
    }
}

#[test]
fn a_peers_name_that_claims_gigabytes_takes_no_memory() {
    // Little-endian CDR: one peer with its origin, a name of `length` bytes, and zeros for the other fields.
    let read = |length: u32| {
        let bytes = [&[0, 1, 0, 0, 1][..], &[0; 31], &length.to_le_bytes(), b"Ana\0", &[0; 47]].concat();
        cdr::deserialize::<Vec<skidpad_record::PeerMotion>>(&bytes).map(|peers| peers[0].name.clone()).ok()
    };
    assert_eq!([read(4), read(u32::MAX)], [Some("Ana".to_owned()), None]);
    assert!(LARGEST.get() < 2 << 20, "{} bytes at once", LARGEST.get());
}
