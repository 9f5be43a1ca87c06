//! The loop that reads the controls and steps the run. All that is slow or may block is left to other threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender};
use std::time::Duration;

use skidpad_devices::{Mapper, Reading, Rest, RigStatus};
use skidpad_drive::{Command, Drive, Levers, TICK_RATE};
use skidpad_rig::{Controls, Rig, Switchboard};

use super::clock::Clock;
use super::hil::Hil;
use super::sense::Senses;
use super::speaker::{Post, Shot};
use crate::Result;
use crate::link::page::{PERIOD, scene_key};

/// In turns of the loop, which are ticks while the run goes on.
const PER_FRAME: u64 = PERIOD.as_millis() as u64;
const PER_STATUS: u64 = 50;
const PER_SECOND: u64 = TICK_RATE as u64;
/// The longest that one turn waits for a controller in lockstep.
const PATIENCE: Duration = Duration::from_millis(4);
const MOST_ORDERS: usize = 64;

pub enum Order {
    Command(Command),
    Run(bool),
    Step(u32),
    Sample(bool),
    /// For this page.
    Log(u64),
    Map(Box<Mapper>),
    /// Another run, which this page has asked for.
    Ride(Box<Drive>, u64),
}

pub struct Physics {
    drive: Drive,
    controls: Controls,
    senses: Senses,
    hil: Option<Hil>,
    board: Switchboard,
    orders: Receiver<Order>,
    posts: SyncSender<Post>,
    clock: Clock,
    timeout: Duration,
    is_running: bool,
    /// The ticks that are left of a step by hand.
    by_hand: Option<u32>,
    /// What the run has been told of the controls, and when the levers last changed, ms.
    told: (Option<Levers>, bool),
    input_at: f64,
    /// The scene that the pages have.
    scene: Option<(u32, usize)>,
    /// Each frame on its way to the speaker holds a clone.
    ticket: Arc<()>,
    /// How many runs there have been before this one.
    rides: u32,
    /// The worst of the last second, and of this one.
    lateness: [Duration; 2],
}

impl Physics {
    pub fn new(
        rig: &Rig,
        drive: Drive,
        board: Switchboard,
        lines: (Receiver<Order>, SyncSender<Post>),
    ) -> Result<Self> {
        Ok(Self {
            hil: Hil::open(rig, &drive)?,
            controls: Controls::open(rig)?,
            senses: Senses::new(rig),
            scene: scene_key(&drive),
            drive,
            board,
            orders: lines.0,
            posts: lines.1,
            clock: Clock::new(),
            timeout: Duration::from_secs_f64(rig.spec.safety.timeout),
            is_running: false,
            by_hand: None,
            told: Default::default(),
            input_at: 0.0,
            ticket: Arc::default(),
            rides: 0,
            lateness: Default::default(),
        })
    }

    pub fn problems(&self) -> Vec<String> {
        let is_silent = |hil: &Hil| hil.waited() > self.timeout || !hil.has_answered && self.drive.tick() > PER_SECOND;
        let of_hil = self.hil.as_ref().and_then(|hil| is_silent(hil).then(|| hil.silence()).or(hil.problem.clone()));
        self.controls.problems().into_iter().chain(of_hil).collect()
    }

    /// `watch` hears how late each tick of the run was.
    pub fn run(mut self, interruption: &AtomicBool, mut watch: impl FnMut(Duration)) {
        self.clock.skip();
        for turn in (0..).take_while(|_| !interruption.load(Ordering::Relaxed)) {
            let late = if self.by_hand.is_some() { Duration::ZERO } else { self.clock.wait() };
            self.heed();
            let reading = self.read_controls();
            if self.is_running || self.by_hand.is_some_and(|left| left > 0) {
                self.advance();
                watch(late);
            }
            self.feed(&reading);
            if self.by_hand.take_if(|left| *left == 0).is_some() {
                self.show(None);
                self.clock.skip();
            } else if self.is_running && self.by_hand.is_none() && turn % PER_FRAME == 0 {
                self.show(Some(self.clock.made()));
            }
            let [before, worst] = self.lateness;
            self.lateness = if turn % PER_SECOND == 0 { [worst, late] } else { [before, worst.max(late)] };
            // Between frames, so that no one turn is long.
            if turn % PER_STATUS == 1 && self.by_hand.is_none() {
                self.report(reading);
            }
        }
    }

    fn heed(&mut self) {
        for _ in 0..MOST_ORDERS {
            // What follows a step by hand must come after its ticks.
            let Some(order) = self.by_hand.is_none().then(|| self.orders.try_recv().ok()).flatten() else { return };
            match order {
                Order::Command(command) => self.drive.send(command),
                Order::Run(is_running) => self.is_running = is_running,
                Order::Step(ticks) => self.by_hand = Some(ticks),
                Order::Sample(is_on) => self.drive.set_sampling(is_on),
                Order::Log(page) => {
                    _ = self.posts.send(Post::Commands(self.drive.take_log()));
                    _ = self.posts.send(Post::Log { page, tick: self.drive.tick() });
                }
                Order::Map(mapper) => self.controls.remap(*mapper),
                Order::Ride(mut drive, page) => {
                    let opening = Box::new(super::pages::Opening::of(&drive));
                    std::mem::swap(&mut self.drive, &mut drive);
                    (self.is_running, self.told, self.scene) = (false, Default::default(), scene_key(&self.drive));
                    self.rides += 1;
                    self.senses.forget();
                    self.hil.iter_mut().for_each(Hil::forget);
                    _ = self.posts.send(Post::Opened { page, opening, old: drive });
                }
            }
        }
    }

    fn read_controls(&mut self) -> Reading {
        let (reading, is_stopping) = self.controls.read(self.clock.now());
        if is_stopping {
            self.board.set_stopped(true);
        }
        if let Some(wheel) = self.controls.take_wheel() {
            self.board.set_wheel(wheel);
        }
        let is_paused = !(self.is_running || self.by_hand.is_some()) || self.drive.feel().rest == Some(Rest::Paused);
        for &action in reading.pressed.iter().filter(|&&action| action != "stop") {
            match action {
                // These are timed, so they do not go by way of the page.
                "shift_up" | "shift_down" | "detect" if is_paused => {}
                "shift_up" | "shift_down" => self.drive.send(Command::Shift { up: action == "shift_up" }),
                "detect" => self.drive.send(Command::Detect),
                _ => _ = self.posts.try_send(Post::Pressed(action)),
            }
        }
        if !is_paused {
            let (levers, held) = std::mem::replace(&mut self.told, (reading.levers, reading.rewind));
            if levers != reading.levers {
                self.drive.send(Command::Levers { levers: reading.levers });
                self.input_at = self.clock.made();
            }
            if held != reading.rewind {
                self.drive.send(Command::Rewind { held: reading.rewind });
            }
        }
        reading
    }

    fn advance(&mut self) {
        if let Some(hil) = &mut self.hil {
            if self.drive.feel().rest.is_some() {
                hil.idle();
            } else if !hil.exchange(&mut self.drive, PATIENCE) {
                return self.clock.skip();
            }
        }
        // The next frame names a fault.
        _ = self.drive.advance(1);
        self.by_hand = self.by_hand.map(|left| left.saturating_sub(1));
    }

    fn feed(&mut self, reading: &Reading) {
        let mut tick = self.senses.tick(&self.drive);
        tick.wheel = reading.levers.and_then(|levers| levers.angle).map(f64::from);
        tick.lacks_input =
            !reading.missing.is_empty() || self.hil.as_ref().is_some_and(|hil| hil.waited() > self.timeout);
        tick.feel.jumps = tick.feel.jumps.wrapping_add(self.rides << 16);
        if !self.is_running || self.by_hand.is_some() {
            tick.feel.rest = Some(Rest::Paused);
        }
        self.board.feed(tick);
    }

    /// `made` is none after a step by hand, whose frame must not be skipped.
    fn show(&mut self, made: Option<f64>) {
        // On a slow machine a queue of frames would only add delay.
        if made.is_some() && Arc::strong_count(&self.ticket) > 1 {
            return;
        }
        let (key, _ticket) = (scene_key(&self.drive), Arc::clone(&self.ticket));
        let scene = (key != self.scene).then(|| self.drive.scene());
        let post = Post::Shot(Box::new(Shot {
            scene,
            frame: self.drive.frame(),
            made,
            samples: self.drive.take_samples(),
            _ticket,
        }));
        if if made.is_some() { self.posts.try_send(post).is_ok() } else { self.posts.send(post).is_ok() } {
            self.scene = key;
        }
    }

    fn report(&mut self, Reading { levers, missing, .. }: Reading) {
        let status = RigStatus {
            devices: self.controls.devices().to_vec(),
            mapping: self.controls.mapping().clone(),
            levers,
            missing,
            problems: self.problems(),
            lateness: self.lateness[0].max(self.lateness[1]).as_secs_f64(),
            input_at: self.input_at,
            ..RigStatus::default()
        };
        // Room for that shows that the speaker keeps up. Commands must not be lost, so they wait until it does.
        if self.posts.try_send(Post::Status(Box::new(status))).is_ok() && !self.drive.log().is_empty() {
            _ = self.posts.send(Post::Commands(self.drive.take_log()));
        }
    }
}
