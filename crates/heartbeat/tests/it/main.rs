//! Tests of `skidpad-heartbeat`: a hub and its guests, with a clock that the test turns.

mod hearing;
mod pace;
mod refusals;

use glam::{DQuat, DVec3, Vec3};
use skidpad_heartbeat::*;
use skidpad_road::UserKind;
use std::sync::Arc;

fn lockstep(agents: u32) -> Rules {
    Rules { pace: Pace::Lockstep, agents, ..Rules::default() }
}

/// Of an agent that stands `x` m east of the origin.
fn turn(name: &str, x: f64) -> Turn {
    let kit = Arc::new(Kit::new("Car", vec![7; 2000]));
    let state = State {
        name: name.to_owned(),
        tick: 0,
        kit: kit.id,
        venue: 0,
        jumps: 0,
        is_ghost: false,
        kind: UserKind::Car,
        size: Vec3::ONE,
        position: DVec3::X * x,
        height: 0.5,
        rotation: DQuat::IDENTITY,
        velocity: DVec3::ZERO,
        spin: DVec3::ZERO,
        acceleration: Vec3::ZERO,
        dash: Dash::default(),
        limbs: Bytes::default(),
    };
    Turn { state, kit: Some(kit), frames: Vec::new(), things: Vec::new(), wrecks: Vec::new() }
}

#[derive(Default)]
struct Client {
    guest: Guest,
    turns: Vec<Turn>,
    slots: Vec<(String, u32)>,
    /// The marker that it has yet to answer.
    marker: Option<u64>,
    ending: Option<Ending>,
    received: usize,
}

/// A client's line has the number of its place in the list.
struct Room {
    hub: Hub,
    clients: Vec<Client>,
    events: Vec<String>,
    now: f64,
}

impl Room {
    fn new(rules: Rules) -> Self {
        let hub = Hub::new(Welcome { rules, ..Welcome::default() }, None);
        Self { hub, clients: Vec::new(), events: Vec::new(), now: 0.0 }
    }

    fn connect(&mut self, hello: Hello) -> usize {
        self.clients.push(Client { guest: Guest::new(hello), ..Client::default() });
        let line = self.clients.len() - 1;
        self.say(line, &self.clients[line].guest.hello());
        line
    }

    fn join(&mut self, agents: &[(&str, f64)]) -> usize {
        let line = self.connect(Hello { key: self.clients.len() as u64, ..Hello::default() });
        self.enter(line, agents);
        line
    }

    fn enter(&mut self, line: usize, agents: &[(&str, f64)]) {
        let client = &mut self.clients[line];
        client.turns = agents.iter().map(|&(name, x)| turn(name, x)).collect();
        let entrant = |&(name, _): &(&str, f64)| Entrant { name: name.to_owned(), is_drivable: name != "driven" };
        let bytes = client.guest.enter(agents.iter().map(entrant).collect());
        self.say(line, &bytes);
    }

    fn say(&mut self, line: usize, bytes: &[u8]) {
        self.hub.receive(line as u64, bytes, self.now);
        self.deliver();
    }

    fn report(&mut self, line: usize, tick: u64) {
        let client = &mut self.clients[line];
        let bytes = client.guest.report(tick, client.turns.clone());
        client.turns.iter_mut().for_each(|turn| (turn.things, turn.frames) = Default::default());
        self.say(line, &bytes);
    }

    /// Answers the last marker, if there is a new one.
    fn step(&mut self, line: usize) {
        if let Some(tick) = self.clients[line].marker.take() {
            self.report(line, tick + 10);
        }
    }

    /// Lets time pass, in which only these clients do their work.
    fn pass(&mut self, seconds: f64, working: &[usize]) {
        for _ in 0..(seconds * 200.0).round() as u32 {
            self.now += 0.005;
            self.deliver();
            working.iter().for_each(|&line| self.step(line));
        }
    }

    fn deliver(&mut self) {
        self.hub.advance(self.now);
        let mut placed = Vec::new();
        for output in self.hub.take_outputs() {
            match output {
                Output::Send(line, bytes) => {
                    let client = &mut self.clients[line as usize];
                    client.received += bytes.len();
                    match client.guest.receive(&bytes, self.now) {
                        Ok(News::Beat(tick)) => client.marker = Some(tick),
                        Ok(News::Placed(slots)) => {
                            client.slots = slots;
                            placed.push(line as usize);
                        }
                        Ok(_) => {}
                        Err(ending) => (client.ending, client.marker) = (Some(ending), None),
                    }
                }
                Output::Event(event) => self.events.push(event.to_string()),
                _ => {}
            }
        }
        placed.into_iter().for_each(|line| self.report(line, self.clients[line].guest.tick()));
    }

    fn heard(&mut self, line: usize, name: &str) -> Heard {
        let guest = &mut self.clients[line].guest;
        guest.heard(name, guest.tick())
    }

    fn peers(&mut self, line: usize, name: &str) -> Vec<String> {
        self.heard(line, name).peers.iter().map(|peer| peer.name.clone()).collect()
    }

    #[track_caller]
    fn assert_told(&self, event: &str) {
        assert!(self.events.iter().any(|it| it == event), "no `{event}` among {:?}", self.events);
    }
}
