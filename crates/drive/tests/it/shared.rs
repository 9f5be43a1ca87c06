//! Runs that share a world, through a hub's own rules and a network that is only a delay.

mod collisions;
mod sight;
mod things;

use super::*;
use glam::DVec3;
use skidpad_drive::share::{agent_setup, hub_setup, own_start};
use skidpad_heartbeat::{Entrant, Guest, Hello, Hub, News, Output, Pace, Rules, Welcome};
use skidpad_sim::AgentId;
use skidpad_spec::Kind;
use std::collections::VecDeque;

const HEARTBEAT: u32 = 10;

struct Seat {
    name: String,
    wants_slot: bool,
    guest: Guest,
    drive: Drive,
}

struct Table {
    hub: Hub,
    /// The hub's own.
    drive: Drive,
    files: Files,
    seats: Vec<Seat>,
    /// Each way, in ticks.
    delay: u64,
    now: u64,
    /// When each arrives, its line, and whether it goes to the hub.
    post: VecDeque<(u64, usize, bool, Vec<u8>)>,
}

impl Table {
    fn lockstep(setup: Setup, agents: u32) -> Self {
        Self::new(setup, Rules { pace: Pace::Lockstep, agents, ..Rules::default() }, files(&[]), 0)
    }

    fn new(setup: Setup, rules: Rules, files: Files, delay: u64) -> Self {
        let drive = start(&hub_setup(&setup, &files).unwrap(), &files);
        let hub = Hub::new(Welcome { rules, ..Welcome::default() }, drive.keeper());
        Self { hub, drive, files, seats: Vec::new(), delay, now: 0, post: VecDeque::new() }
    }

    fn join(&mut self, name: &str, vehicle: &str, set: &[&str]) {
        self.join_as(name, Setup { vehicle: Some(vehicle.to_owned()), ..setup("", set) }, &self.files.clone());
    }

    fn join_as(&mut self, name: &str, own: Setup, files: &Files) {
        let (world, setup) = (self.drive.stage().world.clone(), agent_setup(self.drive.setup(), name, &own));
        let mut drive = Drive::within(Some(world), &setup, files).unwrap_or_else(|error| panic!("{error}"));
        drive.end_at(u64::MAX);
        let guest = Guest::new(Hello { key: self.seats.len() as u64, ..Hello::default() });
        self.post.push_back((self.now + self.delay, self.seats.len(), true, guest.hello()));
        self.seats.push(Seat { name: name.to_owned(), wants_slot: own_start(&own).is_empty(), guest, drive });
    }

    /// Until every agent has gone on by this much more of the hub's time, calling `look` after each round.
    fn watch(&mut self, seconds: f64, mut look: impl FnMut(&mut Self)) {
        let end = self.hub.tick() + (1e3 * seconds) as u64;
        while self.hub.tick() < end {
            self.now += u64::from(HEARTBEAT);
            self.deliver(true);
            // A hair fast, so that rounding never puts a marker off to the next round.
            self.hub.advance(1.000001e-3 * self.now as f64);
            for output in self.hub.take_outputs() {
                if let Output::Send(line, bytes) = output {
                    self.post.push_back((self.now + self.delay, line as usize, false, bytes));
                }
            }
            self.deliver(false);
            look(self);
        }
    }

    fn pass(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    fn deliver(&mut self, upward: bool) {
        let is_due = |(at, _, is_up, _): &(u64, usize, bool, Vec<u8>)| *at <= self.now && *is_up == upward;
        let (due, later): (VecDeque<_>, _) = std::mem::take(&mut self.post).into_iter().partition(is_due);
        self.post = later;
        let now = 1e-3 * self.now as f64;
        for (_, line, _, bytes) in due {
            if upward {
                self.hub.receive(line as u64, &bytes, now);
                continue;
            }
            let Seat { name, wants_slot, guest, drive } = &mut self.seats[line];
            let answer = match guest.receive(&bytes, now).unwrap() {
                News::Welcome(_) => guest.enter(vec![Entrant { name: name.clone(), is_drivable: false }]),
                News::Placed(slots) => {
                    drive.send(Command::Share { name: name.clone(), slot: wants_slot.then_some(slots[0].1) });
                    guest.report(guest.tick(), vec![drive.turn()])
                }
                News::Beat(tick) => {
                    drive.send(Command::Heartbeat { heard: guest.heard(name, tick).into() });
                    drive.advance(HEARTBEAT).unwrap();
                    guest.report(tick + u64::from(HEARTBEAT), vec![drive.turn()])
                }
                _ => continue,
            };
            self.post.push_back((self.now + self.delay, line, true, answer));
        }
    }

    fn vehicle(&self, seat: usize) -> &skidpad_vehicle::Vehicle {
        self.seats[seat].drive.sim().vehicle(AgentId(0))
    }

    fn sim(&self, seat: usize) -> &skidpad_sim::Sim {
        self.seats[seat].drive.sim()
    }

    fn hold(&mut self, seat: usize, input: &str, value: f64) {
        self.seats[seat]
            .drive
            .try_send(Command::Hold { vehicle: None, inputs: vec![(input.into(), Some(value))] })
            .unwrap();
    }

    /// How far a point of any body of `seen` is from where `seer` has it, m.
    fn error(&self, seer: usize, seen: usize) -> f64 {
        let peer = self.sim(seer).peers().iter().find(|peer| peer.name() == self.seats[seen].name).unwrap();
        let pairs = peer.poses().into_iter().zip(self.vehicle(seen).poses()).zip(&peer.outline().bodies);
        // Of all that spins, only wheels are carried on.
        let pairs = pairs.filter(|(_, body)| body.name != "crank");
        pairs.map(|((shown, own), _)| shown.point(DVec3::Z).distance(own.point(DVec3::Z))).fold(0.0, f64::max)
    }
}

#[test]
fn every_built_in_vehicle_is_seen_as_it_is() {
    let names = files(&[]).builtin_names(Kind::Vehicle);
    let mut table = Table::lockstep(setup("free", &[]), names.len() as u32);
    names.iter().for_each(|name| table.join(name, name, &[]));
    table.pass(0.05);
    for seen in 0..names.len() {
        let seer = (seen + 1) % names.len();
        let peer = table.sim(seer).peers().iter().find(|peer| peer.name() == names[seen]).unwrap();
        let model = table.vehicle(seen).model();
        assert_eq!(peer.model().mass, model.mass, "{}", names[seen]);
        assert!(serde_json::json!(**peer.outline()) == serde_json::json!(model.outline()), "{}", names[seen]);
        assert!(table.error(seer, seen) < 0.005, "{}: {} m", names[seen], table.error(seer, seen));
        assert!(table.sim(seer).users().iter().any(|user| user.id == peer.id()));
    }
}

#[test]
fn a_vehicle_from_files_that_only_its_owner_has_is_seen_by_the_others() {
    let tire = files(&[]).text("builtin:tires/magic-formula.toml").unwrap().into_owned();
    let own = files(&[
        ("garage/mine.toml", "base = \"sedan\"\nname = \"Mine\"\ntire = \"parts/tire.toml\"\n"),
        ("garage/parts/tire.toml", "base = \"carcass.toml\"\n"),
        ("garage/parts/carcass.toml", &tire),
    ]);
    let mut table = Table::lockstep(setup("free", &[]), 2);
    table.join("other", "quad", &[]);
    table.join_as("owner", Setup { vehicle: Some("garage/mine.toml".into()), ..Setup::default() }, &own);
    table.pass(0.05);
    assert_eq!(table.sim(0).peers()[0].model().name, "Mine");
}

#[test]
fn a_peer_in_a_turn_moves_smoothly_and_stays_near_the_truth_with_or_without_delay() {
    // At 15 m/s, a peer that was only placed at each heartbeat would be off by 0.15 m, and 4.5 m when 300 ms late.
    for (pace, delay, most) in [(Pace::Lockstep, 0, 0.003), (Pace::RealTime, 150, 0.3)] {
        let mut table =
            Table::new(setup("free", &[]), Rules { pace, agents: 2, ..Rules::default() }, files(&[]), delay);
        table.join("seer", "quad", &["start.x=0", "start.y=-30"]);
        table.join("car", "sedan", &["start.x=0", "start.speed=15"]);
        table.pass(1.5);
        table.hold(1, "steer", 0.1);
        let (mut last, mut worst) = (table.sim(0).peers()[0].position(), 0.0_f64);
        table.watch(3.0, |table| {
            let (shown, car) = (table.sim(0).peers()[0].position(), table.vehicle(1));
            let moved = shown - std::mem::replace(&mut last, shown);
            assert!(moved.distance(car.velocity() * 0.01) < 0.015, "{pace:?}: it jerks by {moved}");
            worst = worst.max(shown.distance(car.position()));
        });
        println!("{pace:?}: at most {worst:.4} m off");
        assert!(worst < most && table.vehicle(1).motion().lat_acc > 2.0, "{pace:?}: {worst} m");
    }
}

#[test]
fn a_rewind_or_a_pause_takes_back_only_that_rider_who_cannot_be_hit_meanwhile() {
    let mut table = Table::lockstep(setup("free", &[]), 2);
    let person = Setup { person: true, ..setup("", &["start.x=0", "start.speed=5"]) };
    table.join_as("rider", person, &files(&[]));
    table.join("car", "sedan", &["start.x=-60", "start.speed=20"]);
    table.pass(2.0);
    let before = table.vehicle(0).position().x;
    for command in [Command::Rewind { held: true }, Command::Pause { paused: true }] {
        table.seats[0].drive.send(command);
        table.watch(0.6, |table| assert!(table.error(0, 1) < 0.01, "the car goes on: {}", table.error(0, 1)));
        let ghost = &table.sim(1).peers()[0];
        assert!(ghost.position().distance(table.vehicle(0).position()) < 0.2 && !ghost.is_solid());
    }
    assert!(table.vehicle(0).position().x < before - 3.0);
    table.pass(1.0);
    assert!(table.vehicle(1).position().x > before + 5.0 && table.sim(1).hits(AgentId(0)) == 0, "it drove through");
    assert!((table.sim(0).road_time() - table.sim(1).road_time()).abs() < 1e-9, "signals agree");

    let rider = &table.seats[0].drive;
    let mut again = start(rider.setup(), &files(&[]));
    for stamped in rider.log() {
        again.advance((stamped.tick - again.tick()) as u32).unwrap();
        again.send(serde_json::from_str(&serde_json::to_string(&stamped.command).unwrap()).unwrap());
    }
    again.advance((rider.tick() - again.tick()) as u32).unwrap();
    assert_eq!(
        (again.digest(), again.sim().peers()[0].position()),
        (rider.digest(), rider.sim().peers()[0].position())
    );
}

#[test]
fn a_class_starts_in_the_valley_with_room_for_each() {
    let mut table = Table::lockstep(Setup::default(), 24);
    (0..24).for_each(|number| table.join(&format!("rider-{number}"), "quad", &[]));
    table.pass(0.5);
    for seat in 0..24 {
        let (own, peers) = (table.vehicle(seat), table.sim(seat).peers());
        assert!(
            peers.len() == 23
                && peers.iter().all(|peer| (3.0..200.0).contains(&peer.position().distance(own.position())))
        );
        assert!(own.impact() == 0.0 && own.motion().tilt < 0.35 && table.seats[seat].drive.crashes() == 0);
    }
}
