//! The thread that works a rig's outputs. It is also their watchdog: it goes on when the physics or the page does not.

use crate::mixer::TICK;
use crate::sdl::{Motor, Stick};
use crate::telemetry::Telemetry;
use crate::udp::{self, Cadence, Kind, Sender};
use crate::{Mixed, Mixer, Rig, Silences, Tick};
use skidpad_devices::{ForceStatus, Rest};
use skidpad_motion::Message;
use skidpad_spec::{Error, Result};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A tick wakes the thread at once. Without one it goes on by itself after this long.
const PATIENCE: Duration = Duration::from_millis(2);
/// At the end it goes on for the first once all is home, so that listeners hear of that, and for the second at most.
const FAREWELL: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(15)];

/// It brings everything to rest when it is dropped.
pub struct Outputs {
    board: Switchboard,
    thread: Option<JoinHandle<()>>,
}

/// How any thread reaches the outputs. No call waits for a device.
#[derive(Clone)]
pub struct Switchboard(Arc<(Mutex<Mail>, Condvar)>);

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub rest: Option<Rest>,
    pub level: f64,
    pub force: Option<ForceStatus>,
    pub problem: Option<String>,
}

#[derive(Default)]
struct Mail {
    standing: Standing,
    news: News,
    report: Report,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    tick: Tick,
    /// When each was last heard.
    physics: Option<Instant>,
    page: Option<Instant>,
    is_stopped: bool,
    closed: Option<Instant>,
}

/// Since the thread last looked.
#[derive(Default)]
struct News {
    ticks: u32,
    wheel: Option<Option<Arc<Stick>>>,
    gain: Option<f64>,
    wants_check: bool,
    doubts_direction: bool,
}

impl Switchboard {
    /// A thread that has panicked must not take the watchdog with it.
    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn feed(&self, tick: Tick) {
        let mut mail = self.mail();
        (mail.standing.tick, mail.standing.physics) = (tick, Some(Instant::now()));
        mail.news.ticks = mail.news.ticks.saturating_add(1);
        drop(mail);
        self.0.1.notify_one();
    }

    /// The leading page is alive.
    pub fn hear_page(&self) {
        self.mail().standing.page = Some(Instant::now());
    }

    pub fn lose_page(&self) {
        self.mail().standing.page = None;
    }

    /// The emergency stop, which holds until it is taken back.
    pub fn set_stopped(&self, is_stopped: bool) {
        self.mail().standing.is_stopped = is_stopped;
    }

    /// The joystick that gets the force.
    pub fn set_wheel(&self, wheel: Option<Arc<Stick>>) {
        self.mail().news.wheel = Some(wheel);
    }

    pub fn set_gain(&self, gain: f64) {
        self.mail().news.gain = Some(gain);
    }

    pub fn check_direction(&self) {
        self.mail().news.wants_check = true;
    }

    pub fn forget_direction(&self) {
        self.mail().news.doubts_direction = true;
    }

    pub fn report(&self) -> Report {
        self.mail().report.clone()
    }

    /// Waits for a tick, or for a moment.
    fn collect(&self, report: Report) -> (Standing, News) {
        let mut mail = self.mail();
        mail.report = report;
        let waited = self.0.1.wait_timeout_while(mail, PATIENCE, |mail| mail.news.ticks == 0);
        let (mut mail, _) = waited.unwrap_or_else(PoisonError::into_inner);
        (mail.standing, std::mem::take(&mut mail.news))
    }
}

impl Outputs {
    /// A rig that `has_page` rests whenever that is silent.
    pub fn start(rig: &Rig, has_page: bool) -> Result<Self> {
        let spec = &rig.spec;
        let feel = Sender::open(&spec.udp.send_to).map_err(|why| rig.document.error("udp.send_to", why))?;
        let motion = Sender::open(&rig.motion_to).map_err(|why| rig.document.error("motion.send_to", why))?;
        let worker = Worker {
            motion: (motion, 0),
            mixer: Mixer::new(spec),
            // A run without a page sends its own, so that no tick is skipped.
            telemetry: if has_page { Telemetry::open(rig, true)? } else { None },
            has_page,
            feel: (feel, Cadence::new(spec.udp.rate), 0),
            force: Cadence::new(spec.force_feedback.as_ref().map_or(0.0, |force| force.rate)),
        };
        let board = Switchboard(Arc::default());
        board.set_stopped(!spec.safety.armed);
        let own = board.clone();
        let thread = thread::Builder::new().name("rig outputs".to_owned()).spawn(move || worker.work(&own));
        let thread = thread.map_err(|error| Error::new(format!("the rig's outputs cannot start: {error}")))?;
        Ok(Self { board, thread: Some(thread) })
    }

    pub fn board(&self) -> &Switchboard {
        &self.board
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        self.board.mail().standing.closed = Some(Instant::now());
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Worker {
    mixer: Mixer,
    telemetry: Option<Telemetry>,
    has_page: bool,
    /// With the next message's number.
    feel: (Sender, Cadence, u32),
    motion: (Sender, u32),
    force: Cadence,
}

impl Worker {
    fn work(mut self, board: &Switchboard) {
        let (mut motor, mut before, mut home_since) = (None::<Motor>, Instant::now(), None);
        let mut last_wheel = None::<String>;
        let mut report = Report { rest: Some(Rest::Physics), ..Report::default() };
        loop {
            let (standing, mut news) = board.collect(report.clone());
            if let Some(wheel) = news.wheel.take().filter(|_| self.mixer.force.is_some()) {
                drop(motor.take());
                let opened = wheel.map(Motor::open).transpose();
                (motor, report.problem) = opened.map_or_else(|why| (None, Some(why)), |motor| (motor, None));
                if let Some(name) = motor.as_ref().map(Motor::name) {
                    news.doubts_direction |= last_wheel.replace(name.to_owned()).is_some_and(|last| last != name);
                }
            }
            let now = Instant::now();
            let elapsed = (now - std::mem::replace(&mut before, now)).as_secs_f64();
            let mixed = self.mix(&standing, &news, now, elapsed);
            // By the count of ticks, so that at the full rate jitter never makes one wait for the next.
            let spent = if news.ticks > 0 { f64::from(news.ticks) * TICK } else { elapsed };
            self.send_feel(&mixed, spent);
            self.send_motion();
            if let Some(telemetry) = &mut self.telemetry {
                telemetry.step(standing.tick.reading.as_ref().filter(|_| mixed.rest.is_none()), elapsed);
            }
            let is_home = self.mixer.is_home() && self.telemetry.iter().all(Telemetry::is_at_rest);
            if let Some(motor) = motor.as_mut().filter(|_| self.force.is_due(spent)) {
                report.problem = motor.push(mixed.force, now).err();
            }
            let device = motor.as_ref().map(|motor| motor.name().to_owned());
            report.force = self.mixer.force().map(|force| ForceStatus { device, ..force.clone() });
            (report.rest, report.level) = (mixed.rest, mixed.level);
            home_since = home_since.or(Some(now)).filter(|_| standing.closed.is_some() && is_home);
            if [home_since, standing.closed]
                .iter()
                .zip(FAREWELL)
                .any(|(since, wait)| since.is_some_and(|it| now > it + wait))
            {
                return;
            }
        }
    }

    fn mix(&mut self, standing: &Standing, news: &News, now: Instant, elapsed: f64) -> Mixed {
        if let Some(force) = &mut self.mixer.force {
            force.status.gain = news.gain.unwrap_or(force.status.gain);
            if news.doubts_direction {
                force.forget_direction();
            }
            if news.wants_check {
                force.begin_check();
            }
        }
        self.mixer.is_stopped = standing.is_stopped || standing.closed.is_some();
        let since = |heard: Option<Instant>| heard.map_or(f64::INFINITY, |heard| (now - heard).as_secs_f64());
        let page = if self.has_page { since(standing.page) } else { 0.0 };
        self.mixer.step(&standing.tick, Silences { physics: since(standing.physics), page }, elapsed)
    }

    /// The messages of one instant share a number.
    fn send_motion(&mut self) {
        let messages = self.mixer.cueing.as_mut().map(|cueing| cueing.take_messages()).unwrap_or_default();
        let (sender, sequence) = &mut self.motion;
        for message in &messages {
            let (kind, values): (_, &[f32]) = match message {
                Message::Pose(values) => (Kind::Pose, values),
                Message::Legs(values) => (Kind::Legs, values),
                Message::MockUp(values) => (Kind::MockUp, values),
                Message::Chair(values) => (Kind::Chair, values),
                Message::Shaker(values) => (Kind::Shaker, values),
            };
            sender.send(&udp::pack(kind, *sequence, values));
        }
        *sequence = sequence.wrapping_add(u32::from(!messages.is_empty()));
    }

    fn send_feel(&mut self, mixed: &Mixed, seconds: f64) {
        let (sender, cadence, sequence) = &mut self.feel;
        if cadence.is_due(seconds) {
            let state = [mixed.rest.map_or(0.0, |rest| f64::from(rest as u8)), mixed.level];
            let values = Vec::from_iter(state.into_iter().chain(mixed.feel).map(|value| value as f32));
            sender.send(&udp::pack(Kind::Feel, *sequence, &values));
            *sequence = sequence.wrapping_add(1);
        }
    }
}
