//! A native client's talk with its hub: the welcome, the wait for each marker, and coming back after being dropped.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use skidpad_drive::share::{agent_setup, check_own, own_start};
use skidpad_drive::{Command, Drive, Setup};
use skidpad_heartbeat::{Ending, Entrant, Guest, Hello, Inputs, Listing, News, Pace, Rules, Welcome, check_name};
use skidpad_spec::Files;
use skidpad_world::World;

use super::wire::{Way, Wire};
use crate::hub::Door;
use crate::{Error, Interrupt, Result, files};

/// Waiting is done in slices, so that time in which this process was suspended does not count against the hub.
const SLICE: Duration = Duration::from_millis(50);
/// The welcome, which may hold a large map, has this long to come, s.
const WELCOME: f64 = 120.0;
/// In real time, a marker that has waited for this long is skipped.
const STALE: Duration = Duration::from_millis(250);

/// A run that takes part. Commands go through [`Self::send`], so that its logs have them.
pub trait Agent {
    fn drive(&mut self) -> &mut Drive;

    fn send(&mut self, command: Command) {
        self.drive().send(command);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waited {
    /// The agents have heard their neighbors, and are to go on by one heartbeat.
    Beat,
    /// The hub's run has come to its end.
    Over,
    Interrupted,
}

struct Seat {
    entrant: Entrant,
    start: Vec<String>,
    wants_slot: bool,
    /// The names of the inputs that it holds on another's orders.
    held: Vec<String>,
}

pub struct Client {
    way: Way,
    wire: Wire,
    guest: Guest,
    start: Instant,
    /// The hub's.
    setup: Setup,
    files: Files,
    world: Option<Arc<World>>,
    /// In the order of the agents.
    seats: Vec<Seat>,
    is_attached: bool,
    is_over: bool,
    notes: Vec<String>,
    /// Markers that were met and that were skipped, and bytes that came.
    pub heartbeats: u64,
    pub skipped: u64,
    pub received: u64,
}

fn ended(ending: Ending) -> Error {
    if matches!(ending, Ending::Refused(_)) {
        Error::input(ending.to_string())
    } else {
        Error::Failure(ending.to_string())
    }
}

impl Client {
    pub fn over_zenoh(address: &str, token: Option<&str>) -> Result<Self> {
        Self::new(Way::zenoh(address, token)?)
    }

    pub fn beside(door: &Door) -> Result<Self> {
        Self::new(Way::Door(door.clone()))
    }

    fn new(way: Way) -> Result<Self> {
        let key = RandomState::new().hash_one(std::process::id());
        let mut client = Self {
            wire: way.dial()?,
            way,
            guest: Guest::new(Hello { key, wants_files: true, ..Hello::default() }),
            start: Instant::now(),
            setup: Setup::default(),
            files: skidpad_content::files(),
            world: None,
            seats: Vec::new(),
            is_attached: false,
            is_over: false,
            notes: Vec::new(),
            heartbeats: 0,
            skipped: 0,
            received: 0,
        };
        let Welcome { setup, files, .. } = client.greet()?;
        let unknown = |error| Error::Failure(format!("the hub's setup is not known here: {error}"));
        client.setup = serde_json::from_str(&setup).map_err(unknown)?;
        files.into_iter().for_each(|(name, bytes)| client.files.insert(name, bytes.0));
        Ok(client)
    }

    fn greet(&mut self) -> Result<Welcome> {
        (self.wire.send)(self.guest.hello());
        loop {
            if let Some((_, News::Welcome(welcome))) = self.next(WELCOME, &mut || false).map_err(ended)? {
                self.is_attached = true;
                return Ok(welcome);
            }
        }
    }

    /// The next message, with when it came; none if interrupted. `patience` is in seconds.
    fn next(&mut self, patience: f64, interrupt: Interrupt) -> std::result::Result<Option<(Instant, News)>, Ending> {
        for _ in 0..(patience / SLICE.as_secs_f64()).ceil() as u64 {
            match self.wire.inbox.recv_timeout(SLICE) {
                Ok(message) => return self.read(message).map(Some),
                Err(RecvTimeoutError::Timeout) if interrupt() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.is_attached = false;
        Err(Ending::Lost)
    }

    fn read(&mut self, (at, bytes): (Instant, Vec<u8>)) -> std::result::Result<(Instant, News), Ending> {
        self.received += bytes.len() as u64;
        let news = self.guest.receive(&bytes, at.saturating_duration_since(self.start).as_secs_f64());
        Ok((at, news.inspect_err(|_| self.is_attached = false)?))
    }

    pub fn rules(&self) -> &Rules {
        self.guest.rules()
    }

    pub fn roster(&self) -> &[Listing] {
        self.guest.roster()
    }

    /// What has happened to this client since the last call, for people.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Starts one more agent's run, with its `own` choices, and gives it with the files that it read.
    pub fn start(&mut self, name: &str, own: &Setup) -> Result<(Drive, Files)> {
        check_name(name).map_err(Error::input)?;
        check_own(own)?;
        if self.world.is_none() {
            // Only the hub's files may serve for the hub's choices: it must not get this machine's by naming them.
            let shared = Drive::new(&agent_setup(&self.setup, name, &Setup::default()), &self.files);
            let shared =
                shared.map_err(|error| Error::Failure(format!("the hub's world does not load here: {error}")))?;
            self.world = Some(shared.stage().world.clone());
        }
        let (setup, mut files) = (agent_setup(&self.setup, name, own), self.files.clone());
        let mut drive = files::load(&mut files, |files| Drive::within(self.world.clone(), &setup, files))?;
        if own.duration.is_none() {
            drive.end_at(u64::MAX);
        }
        let is_drivable = own.driver.is_none() && own.inputs.is_none() && !own.person;
        let entrant = Entrant { name: name.to_owned(), is_drivable };
        let start = own_start(own);
        let mut wants_slot = start.is_empty();
        // Those that name one place are set around it.
        for other in self.seats.iter_mut().filter(|it| it.start == start) {
            (other.wants_slot, wants_slot) = (true, true);
        }
        self.seats.push(Seat { entrant, start, wants_slot, held: Vec::new() });
        Ok((drive, files))
    }

    /// With all that have been started.
    pub fn enter(&mut self) {
        (self.wire.send)(self.guest.enter(self.seats.iter().map(|seat| seat.entrant.clone()).collect()));
    }

    /// Waits for the next marker, and tells each agent what it hears there. `agents` are in the order of their starts.
    pub fn listen(&mut self, agents: &mut [impl Agent], interrupt: Interrupt) -> Result<Waited> {
        let since = Instant::now();
        while !self.is_over {
            let timeout = self.rules().timeout;
            let heard_at = Instant::now();
            match self.next(timeout, interrupt).and_then(|news| news.map(|news| self.catch_up(news)).transpose()) {
                Ok(Some(News::Beat(tick))) => {
                    self.hand_out(agents, tick);
                    return Ok(Waited::Beat);
                }
                Ok(Some(News::Placed(slots))) => self.take_places(agents, &slots),
                Ok(Some(_)) if since.elapsed() < SLICE || !interrupt() => {}
                Ok(_) => return Ok(Waited::Interrupted),
                Err(Ending::Closed(_)) => self.is_over = true,
                Err(ending @ Ending::Dropped(_)) => self.come_back(&ending)?,
                // This process was suspended for so long that its line has gone.
                Err(ending @ Ending::Lost) if heard_at.elapsed().as_secs_f64() > 2.0 * timeout => {
                    self.come_back(&ending)?
                }
                Err(ending) => return Err(ended(ending)),
            }
        }
        Ok(Waited::Over)
    }

    /// Goes past the markers that it is too late for, as far as there are later ones.
    fn catch_up(&mut self, (mut at, news): (Instant, News)) -> std::result::Result<News, Ending> {
        let News::Beat(mut tick) = news else { return Ok(news) };
        while self.rules().pace == Pace::RealTime
            && at.elapsed() > STALE
            && let Ok(message) = self.wire.inbox.try_recv()
        {
            if let (came, News::Beat(later)) = self.read(message)? {
                (at, tick, self.guest.is_behind, self.skipped) = (came, later, true, self.skipped + 1);
            }
        }
        Ok(News::Beat(tick))
    }

    fn take_places(&mut self, agents: &mut [impl Agent], slots: &[(String, u32)]) {
        for (seat, agent) in self.seats.iter_mut().zip(agents.iter_mut()) {
            let slot = slots.iter().find(|(name, _)| *name == seat.entrant.name).map(|&(_, slot)| slot);
            let slot = slot.filter(|_| std::mem::take(&mut seat.wants_slot));
            if !agent.drive().ended() {
                agent.send(Command::Share { name: seat.entrant.name.clone(), slot });
            }
        }
        self.tell(agents, self.guest.tick());
    }

    fn hand_out(&mut self, agents: &mut [impl Agent], tick: u64) {
        let orders = self.guest.take_orders();
        for (seat, agent) in self.seats.iter_mut().zip(agents) {
            if agent.drive().ended() {
                continue;
            }
            agent.send(Command::Heartbeat { heard: self.guest.heard(&seat.entrant.name, tick).into() });
            if let Some((_, inputs)) = orders.iter().rfind(|(name, _)| *name == seat.entrant.name) {
                agent.send(seat.hold(inputs));
            }
        }
        self.heartbeats += 1;
    }

    /// Once the agents have gone on by one heartbeat. Those that have ended leave.
    pub fn report(&mut self, agents: &mut [impl Agent]) {
        self.tell(agents, self.guest.tick() + u64::from(self.rules().heartbeat));
    }

    fn tell(&mut self, agents: &mut [impl Agent], tick: u64) {
        let turns = agents.iter_mut().map(Agent::drive).filter(|drive| !drive.ended()).map(Drive::turn);
        (self.wire.send)(self.guest.report(tick, turns.collect()));
    }

    /// The agents go on from where they are.
    fn come_back(&mut self, ending: &Ending) -> Result<()> {
        let failed = |error| Error::Failure(format!("{ending}; it could not rejoin: {error}"));
        self.wire = self.way.dial().map_err(failed)?;
        if serde_json::from_str(&self.greet().map_err(failed)?.setup).ok().as_ref() != Some(&self.setup) {
            return Err(failed(Error::input("the hub has another world now")));
        }
        self.notes.push(format!("{ending}; it has rejoined"));
        self.enter();
        Ok(())
    }
}

impl Seat {
    /// Each order takes the place of the last. With nobody to give any, the vehicle stops.
    fn hold(&mut self, inputs: &Inputs) -> Command {
        let inputs = if inputs.is_empty() { vec![("brake".to_owned(), 1.0)] } else { inputs.clone() };
        let before = std::mem::replace(&mut self.held, inputs.iter().map(|(name, _)| name.clone()).collect());
        let let_go = before.into_iter().filter(|name| !self.held.contains(name)).map(|name| (name, None));
        Command::Hold {
            vehicle: None,
            inputs: let_go.chain(inputs.into_iter().map(|(name, it)| (name, Some(it)))).collect(),
        }
    }
}

impl Drop for Client {
    /// Waits for the hub's answer, or the line's end could overtake the goodbye.
    fn drop(&mut self) {
        if self.is_attached {
            (self.wire.send)(self.guest.leave());
            let start = Instant::now();
            while start.elapsed() < Duration::from_secs(1) && self.next(1.0, &mut || false).is_ok() {}
        }
    }
}
