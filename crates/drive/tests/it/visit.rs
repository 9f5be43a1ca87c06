//! People's rides at a hub, on a clock and a network that the test makes.

use super::*;
use glam::DVec3;
use skidpad_drive::recording::{Replay, verify};
use skidpad_drive::share::{agent_setup, hub_setup};
use skidpad_drive::{LineState, PeerFrame, Standing, Visit};
use skidpad_heartbeat::{Hub, Output, Pace, Rules, Status, Welcome};
use skidpad_record::Recording;
use skidpad_spec::Random;
use std::collections::VecDeque;

/// A page's worker wakes this often, ticks.
const WAKE: u32 = 8;

struct Page {
    drive: Drive,
    visit: Visit,
    standing: Standing,
    line: u64,
    /// Up and down: when each arrives, in order, s.
    post: [VecDeque<(f64, Vec<u8>)>; 2],
    is_frozen: bool,
}

struct Room {
    hub: Hub,
    /// The hub's own.
    drive: Drive,
    pages: Vec<Page>,
    now: f64,
    /// Each way, and the most that chance adds, s.
    delay: (f64, f64),
    chance: Random,
    lines: u64,
}

fn hub(pace: Pace, setup: &str) -> Hub {
    Hub::new(Welcome { rules: Rules { pace, ..Rules::default() }, setup: setup.to_owned(), files: Vec::new() }, None)
}

impl Room {
    fn new(scenario: &str, pace: Pace, delay: (f64, f64)) -> Self {
        let drive = start(&hub_setup(&setup(scenario, &[]), &files(&[])).unwrap(), &files(&[]));
        let chance = Random::of(1, &["network"]);
        Self { hub: hub(pace, "first"), drive, pages: Vec::new(), now: 0.0, delay, chance, lines: 0 }
    }

    fn join(&mut self, name: Option<&str>, vehicle: &str) {
        let own = Setup { vehicle: Some(vehicle.to_owned()), person: true, ..Setup::default() };
        let setup = agent_setup(self.drive.setup(), name.unwrap_or_default(), &own);
        let mut drive = Drive::within(Some(self.drive.stage().world.clone()), &setup, &files(&[])).unwrap();
        let visit = Visit::new(&mut drive, name.map(str::to_owned), self.pages.len() as u64, "first".to_owned());
        let (standing, post) = Default::default();
        self.pages.push(Page { drive, visit, standing, line: 0, post, is_frozen: false });
        self.dial(self.pages.len() - 1);
    }

    fn dial(&mut self, page: usize) {
        self.lines += 1;
        let page = &mut self.pages[page];
        (page.line, page.post) = (self.lines, Default::default());
        page.visit.dial();
        page.visit.greet();
    }

    fn watch(&mut self, seconds: f64, mut look: impl FnMut(&Self)) {
        for _ in 0..(seconds * 125.0) as u32 {
            self.now += 1e-3 * f64::from(WAKE);
            let (now, (delay, jitter)) = (self.now, self.delay);
            let due = |post: &mut VecDeque<(f64, Vec<u8>)>| {
                post.front().is_some_and(|it| it.0 <= now).then(|| post.pop_front().unwrap().1)
            };
            for page in self.pages.iter_mut().filter(|page| !page.is_frozen) {
                page.visit.advance(&mut page.drive, WAKE, now);
                while let Some(bytes) = due(&mut page.post[1]) {
                    page.visit.receive(&mut page.drive, &bytes, now);
                }
                while let Some(bytes) = page.visit.take_message() {
                    page.post[0].push_back((now + delay + jitter * self.chance.unit(), bytes));
                }
                while let Some(bytes) = due(&mut page.post[0]) {
                    self.hub.receive(page.line, &bytes, now);
                }
                page.visit.take_standing().into_iter().for_each(|it| page.standing = it.clone());
            }
            self.hub.advance(now);
            for output in self.hub.take_outputs() {
                if let Output::Send(line, bytes) = output
                    && let Some(page) = self.pages.iter_mut().find(|page| page.line == line)
                {
                    page.post[1].push_back((now + delay + jitter * self.chance.unit(), bytes));
                }
            }
            look(self);
        }
    }

    fn pass(&mut self, seconds: f64) {
        self.watch(seconds, |_| ());
    }

    fn at(&self, page: usize) -> DVec3 {
        self.pages[page].drive.still().position
    }

    #[track_caller]
    fn sees(&self, page: usize, name: &str) -> PeerFrame {
        self.pages[page].drive.frame().peers.into_iter().find(|peer| peer.name == name).expect("it is not seen")
    }

    fn status(&self, page: usize, name: &str) -> Option<Status> {
        self.pages[page].standing.roster.iter().find(|it| it.name == name).map(|it| it.status)
    }
}

fn pair(scenario: &str, pace: Pace, delay: (f64, f64)) -> Room {
    let mut room = Room::new(scenario, pace, delay);
    room.join(Some("Ana"), "quad");
    room.join(Some("Ben"), "quad");
    room.pass(1.5);
    room
}

#[test]
fn a_rider_moves_smoothly_for_another_through_delay_and_jitter() {
    let mut room = pair("free", Pace::RealTime, (0.15, 0.05));
    press(&mut room.pages[0].drive, 0.5, 0.1);
    room.pass(1.5);
    let (mut truth, mut shown) = (Vec::new(), Vec::new());
    room.watch(5.0, |room| {
        truth.push(room.at(0));
        shown.push(DVec3::from(room.sees(1, "Ana").origin));
    });
    let strides = |path: &[DVec3]| Vec::from_iter(path.windows(2).map(|it| (it[1] - it[0]) / 0.008));
    let speeds = strides(&truth).into_iter().zip(strides(&shown));
    let jerk = speeds.map(|(truth, shown)| truth.distance(shown)).fold(0.0, f64::max);
    let astray = truth.iter().zip(&shown).map(|(truth, shown)| truth.distance(*shown)).fold(0.0, f64::max);
    let speed = room.pages[0].drive.still().velocity.length();
    println!("at {speed:.1} m/s: within {astray:.2} m and {jerk:.2} m/s");
    // Shown where it was last told, it would trail by a third of a second and jump at five times its speed.
    assert!(speed > 5.0 && astray < 0.1 * speed && jerk < 0.25 * speed);
    assert_eq!(room.status(1, "Ana"), Some(Status::Present));
}

#[test]
fn a_rewind_takes_back_only_that_rider() {
    let mut room = pair("free", Pace::RealTime, (0.01, 0.0));
    room.pages.iter_mut().for_each(|page| press(&mut page.drive, 0.6, 0.0));
    room.pass(4.0);
    let before = [room.at(0).x, room.at(1).x];
    room.pages[0].drive.send(Command::Rewind { held: true });
    room.pass(1.0);
    assert!(room.at(0).x < before[0] - 5.0 && room.at(1).x > before[1] + 5.0);
    let (ana, ben) = (room.sees(1, "Ana"), room.sees(0, "Ben"));
    assert!(ana.is_ghost && ana.origin[0] < before[0] - 3.0, "the other sees them run back, and cannot hit them");
    assert!(!ben.is_ghost && room.at(1).distance(ben.origin.into()) < 0.3, "and is seen to ride on");
    room.pages[0].drive.send(Command::Rewind { held: false });
    room.pass(1.0);
    assert!(!room.sees(1, "Ana").is_ghost);
}

#[test]
fn a_rider_who_stalls_is_named_then_dropped_and_comes_back_where_they_were() {
    let mut room = pair("free", Pace::RealTime, (0.01, 0.0));
    press(&mut room.pages[0].drive, 0.5, 0.0);
    room.pass(2.0);
    room.pages[0].is_frozen = true;
    room.pass(1.0);
    assert_eq!(room.status(1, "Ana"), Some(Status::Slow));
    room.pages[0].is_frozen = false;
    room.pass(6.0);
    assert_eq!(room.status(1, "Ana"), Some(Status::Present));

    room.pages[0].is_frozen = true;
    room.pass(6.0);
    assert_eq!((room.status(1, "Ana"), room.pages[1].drive.frame().peers.len()), (Some(Status::Dropped), 0));
    room.pages[0].is_frozen = false;
    room.pass(0.1);
    let Standing { line, reason, .. } = &room.pages[0].standing;
    assert!(*line == LineState::Lost && reason.as_ref().unwrap().contains("silent"));
    let there = room.at(0).x;
    room.dial(0);
    room.pass(0.5);
    assert!(there > 20.0 && room.sees(1, "Ana").origin[0] > there);
}

#[test]
fn a_ride_outlasts_its_hub_and_joins_the_next_only_if_that_is_alike() {
    let mut room = pair("free", Pace::RealTime, (0.01, 0.0));
    room.pages.iter_mut().for_each(|page| page.line = 0);
    room.hub = hub(Pace::RealTime, "first");
    // It has never heard of them, and they hear nothing.
    room.delay = (1e9, 0.0);
    let time = room.pages[0].drive.time();
    room.pass(6.0);
    assert_eq!((room.pages[0].standing.line, room.pages[0].drive.frame().peers.len()), (LineState::Lost, 0));
    assert!(room.pages[0].drive.time() > time + 5.9);

    room.delay = (0.01, 0.0);
    (0..2).for_each(|page| room.dial(page));
    room.pass(0.5);
    assert!(room.at(1).distance(room.sees(0, "Ben").origin.into()) < 0.05);
    room.hub = hub(Pace::RealTime, "second");
    room.dial(0);
    room.pass(0.2);
    assert_eq!(room.pages[0].standing.line, LineState::Changed);
}

#[test]
fn a_name_that_is_taken_is_refused_with_the_reason() {
    let mut room = pair("free", Pace::RealTime, (0.01, 0.0));
    room.join(Some("Ana"), "quad");
    room.pass(0.3);
    let Standing { line, reason, .. } = &room.pages[2].standing;
    assert!(*line == LineState::Refused && reason.as_ref().unwrap().contains("`Ana` already"));
    assert_eq!(room.status(1, "Ana"), Some(Status::Present));
}

#[test]
fn in_lockstep_riders_keep_to_the_markers_and_never_outrun_the_clock() {
    for (delay, least, most) in [(0.0, 1.9, 2.0), (0.05, 0.1, 0.25)] {
        let mut room = pair("free", Pace::Lockstep, (delay, 0.0));
        let (hub, own) = (room.hub.tick(), room.pages[0].drive.tick());
        room.pass(2.0);
        let (hub, own) = (room.hub.tick() - hub, room.pages[0].drive.tick() - own);
        assert!(hub.abs_diff(own) <= 10 && (least..=most + 0.01).contains(&(1e-3 * own as f64)), "{hub} and {own}");
        assert!(room.at(1).distance(room.sees(0, "Ben").origin.into()) < 0.01);
    }
}

#[test]
fn the_instructor_follows_any_rider_through_a_lesson_and_is_seen_by_nobody() {
    let mut room = pair("explore", Pace::RealTime, (0.01, 0.0));
    room.join(None, "quad");
    let lessons = room.pages[0].drive.scene().lessons;
    let distance = |at: [f64; 2]| room.at(1).truncate().distance(at.into()) as u32;
    let farthest = lessons.iter().filter(|it| it.name != "skid-recovery").max_by_key(|it| distance(it.at)).unwrap();
    room.pages[0].drive.send(Command::StartLesson { name: farthest.name.clone() });
    for (page, name) in [(0, "Ana"), (1, "Ben")] {
        let Page { visit, drive, .. } = &mut room.pages[2];
        visit.watch(drive, name);
        room.pass(0.5);
        let camera = room.pages[2].drive.frame().camera;
        assert!(room.at(page).distance(camera.focus.into()) < 0.1, "{name}");
        assert!(room.at(page).distance(camera.current.position.into()) < 15.0, "{name}");
    }
    assert!(room.at(0).distance(room.at(1)) > 200.0);
    assert!(room.pages[1].drive.frame().lesson.is_none());
    assert_eq!((room.pages[1].standing.roster.len(), room.pages[2].drive.log().len()), (2, 0));
}

#[test]
fn the_others_are_heard_and_recorded_and_the_recording_verifies() {
    let mut room = Room::new("free", Pace::RealTime, (0.02, 0.01));
    room.join(Some("Ana"), "pedestrian");
    room.pass(0.5);
    let alone = room.pages[0].drive.frame().sound;
    room.join(Some("Ben"), "sedan");
    press(&mut room.pages[1].drive, 1.0, 0.0);
    room.pass(2.0);
    let (drive, ben) = (&room.pages[0].drive, room.sees(0, "Ben"));
    let level = |sound: &[f32]| {
        skidpad_sound::Params::unpack(sound.try_into().unwrap())
            .street
            .vehicles
            .map(|it| it.placed.level)
            .iter()
            .sum::<f32>()
    };
    assert!(level(&alone) == 0.0 && level(&drive.frame().sound) > 0.1);
    let outline = |scene: skidpad_drive::Scene| scene.peers.into_iter().find(|it| it.kit == ben.kit).unwrap().outline;
    assert_eq!(7 * outline(drive.scene()).bodies.len(), ben.current.len());

    let bytes = retake(drive, |it| it.recording());
    let recording = Recording::open("ride.mcap", &bytes).unwrap();
    assert_eq!((&recording.damage, verify(&recording, &files(&[]), |_| ()).unwrap().1), (&None, None));
    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    assert!(replay.frame().frame.peers.is_empty());
    replay.send(&Command::Seek { seconds: 10.0 });
    let [played] = &replay.frame().frame.peers[..] else { panic!("Ben is not played") };
    assert!(played.name == "Ben" && DVec3::from(played.origin).distance(ben.origin.into()) < 0.1);
    assert_eq!(outline(replay.scene()).name, "Sedan");
}
