//! A shared world's messages. Two cars with radios meet at a hub, and their talk is played again with one message changed.

use super::{holding, why};
use crate::{Sample, Verdict};
use skidpad_drive::{Drive, Setup, Stamped, Visit};
use skidpad_heartbeat::{Guest, Hello, Hub, Output, Welcome};
use skidpad_spec::Files;
use std::rc::Rc;
use std::sync::LazyLock;

/// A page wakes this often, ticks.
const WAKE: u32 = 10;
const WAKES: u32 = 16;
const NAMES: [&str; 2] = ["Ana", "Ben"];

#[derive(Clone)]
struct Said {
    /// Counted from 1.
    wake: u32,
    line: u64,
    bytes: Vec<u8>,
}

/// All that the hub heard, and all that it said to the first car.
static TALK: LazyLock<[Vec<Said>; 2]> = LazyLock::new(|| {
    let (mut hub, mut rides) = (Hub::new(Welcome::default(), None), [0, 1].map(join));
    let (mut up, mut down) = (Vec::new(), Vec::new());
    for wake in 1..=WAKES {
        for (line, (drive, visit)) in (0..).zip(&mut rides) {
            visit.advance(drive, WAKE, seconds(wake));
            while let Some(bytes) = visit.take_message() {
                hub.receive(line, &bytes, seconds(wake));
                up.push(Said { wake, line, bytes });
            }
        }
        hub.advance(seconds(wake));
        for output in hub.take_outputs() {
            let Output::Send(line, bytes) = output else { continue };
            let (drive, visit) = &mut rides[line as usize];
            visit.receive(drive, &bytes, seconds(wake));
            down.extend((line == 0).then_some(Said { wake, line, bytes }));
        }
    }
    assert_eq!(rides[0].0.frame().peers.len(), 1, "the cars never met");
    [up, down]
});

fn seconds(wake: u32) -> f64 {
    1e-3 * f64::from(WAKE * wake)
}

pub fn files() -> Files {
    holding("meet.toml", b"vehicle = 'sedan'\nworld = 'flat'\n[v2v]\n")
}

/// The first car's ride, to be recorded.
pub fn ride() -> (Setup, Vec<Stamped>) {
    let (drive, _) = ride_through(&TALK[1]);
    (drive.setup().clone(), drive.log().to_vec())
}

fn join(index: usize) -> (Drive, Visit) {
    let setup = Setup { scenario: Some("meet.toml".to_owned()), person: true, ..Setup::default() };
    let mut drive = Drive::new(&setup, &files()).expect("the scenario is sound");
    let mut visit = Visit::new(&mut drive, Some(NAMES[index].to_owned()), index as u64, String::new());
    visit.dial();
    visit.greet();
    (drive, visit)
}

fn samples(talk: &[Said], play: fn(&[Said]) -> Verdict) -> Vec<Sample> {
    let all: Rc<[Said]> = talk.into();
    let sample = |(index, said): (usize, &Said)| {
        let all = Rc::clone(&all);
        Sample::new("message.bin", &*said.bytes, move |bytes| {
            let mut changed = all.to_vec();
            changed[index].bytes = bytes.to_vec();
            play(&changed)
        })
    };
    talk.iter().enumerate().map(sample).collect()
}

pub fn to_the_hub() -> Vec<Sample> {
    samples(&TALK[0], |talk| {
        let (mut hub, mut verdict) = (Hub::new(Welcome::default(), None), Ok(()));
        for said in talk {
            hub.receive(said.line, &said.bytes, seconds(said.wake));
            hub.advance(seconds(said.wake));
            for output in hub.take_outputs() {
                if let Output::Close(line) = output {
                    verdict = Err(format!("line {line} was closed"));
                }
            }
        }
        verdict
    })
}

pub fn to_a_guest() -> Vec<Sample> {
    samples(&TALK[1], |talk| {
        let mut guest = Guest::new(Hello::default());
        for said in talk {
            guest.receive(&said.bytes, seconds(said.wake)).map_err(|ending| format!("{ending:?}"))?;
            _ = guest.heard(NAMES[0], guest.marker(seconds(said.wake)));
        }
        Ok(())
    })
}

/// On into the physics, the radio and the frame.
pub fn to_a_ride() -> Vec<Sample> {
    samples(&TALK[1], |talk| {
        let (drive, visit) = ride_through(talk);
        _ = drive.scene();
        if visit.is_on_line() { Ok(()) } else { Err(why("the line was closed")) }
    })
}

fn ride_through(talk: &[Said]) -> (Drive, Visit) {
    let (mut drive, mut visit) = join(0);
    for wake in 1..=WAKES {
        visit.advance(&mut drive, WAKE, seconds(wake));
        for said in talk.iter().filter(|said| said.wake == wake) {
            visit.receive(&mut drive, &said.bytes, seconds(wake));
        }
        _ = drive.frame();
    }
    (drive, visit)
}
