//! An outside controller's place in a run: it reads channels, and its answers are held over the driver's inputs.

use std::time::{Duration, Instant};

use skidpad_drive::{Command, Drive, TICK_RATE};
use skidpad_rig::udp::Cadence;
use skidpad_rig::{Controller, HilSpec, Rig};
use skidpad_spec::suggest;

use super::sense::Tap;
use crate::Result;

/// Of silence, s: in lockstep, where the controller may be started second; and in real time, with three beats at least.
const USUAL_TIMEOUTS: [f64; 2] = [10.0, 0.1];
/// In lockstep a question is repeated this often, since it or its answer may have been lost.
const REPEAT: Duration = Duration::from_millis(50);

pub struct Hil {
    spec: HilSpec,
    controller: Controller,
    tap: Tap,
    cadence: Cadence,
    timeout: Duration,
    /// The question that time waits on: when it was first asked, and last.
    open: Option<[Instant; 2]>,
    /// The tick whose answer is in force, and when that came.
    held: Option<(u32, Instant)>,
    pub has_answered: bool,
    /// The last thing that went wrong, until an answer is taken.
    pub problem: Option<String>,
}

impl Hil {
    pub fn open(rig: &Rig, drive: &Drive) -> Result<Option<Self>> {
        let Some(spec) = rig.spec.hil.clone() else { return Ok(None) };
        let mut tap = Tap::new(&spec.reads);
        if let Some(name) = tap.lacking(drive) {
            let remedy = suggest(name, drive.channels().iter().map(|channel| &channel.name));
            return Err(rig.document.error("hil.reads", format!("there is no channel `{name}`; {remedy}")).into());
        }
        drive.clone().try_send(hold(&spec, &[])).map_err(|why| rig.document.error("hil.writes", why))?;
        let usual = USUAL_TIMEOUTS[usize::from(!spec.lockstep)].max(3.0 / spec.rate);
        let (timeout, cadence) = (Duration::from_secs_f64(spec.timeout.unwrap_or(usual)), Cadence::new(spec.rate));
        let controller = Controller::open(rig, &spec)?;
        Ok(Some(Self {
            spec,
            controller,
            tap,
            cadence,
            timeout,
            open: None,
            held: None,
            has_answered: false,
            problem: None,
        }))
    }

    /// For another run.
    pub fn forget(&mut self) {
        self.tap.forget();
        (self.open, self.held) = (None, None);
    }

    /// Before a tick, and gives whether that may pass. In lockstep it waits for the answer, for up to `patience`.
    pub fn exchange(&mut self, drive: &mut Drive, patience: Duration) -> bool {
        let (tick, now) = (drive.tick() as u32, Instant::now());
        if self.open.is_none() && self.cadence.is_due(1.0 / f64::from(TICK_RATE)) {
            self.ask(drive);
            self.open = self.spec.lockstep.then_some([now; 2]);
        }
        if !self.spec.lockstep {
            // An answer counts if it is newer than the one in force, and to a question that is not too old.
            let oldest = self.held.map_or(self.timeout.as_millis() as u32, |(held, _)| tick.wrapping_sub(held));
            self.take_answer(drive, |answered| tick.wrapping_sub(answered) <= oldest);
            if self.held.take_if(|(_, came)| came.elapsed() > self.timeout).is_some() {
                _ = drive.try_send(hold(&self.spec, &[]));
                self.problem = Some(format!("{}, so the driver has its inputs back", self.silence()));
            }
        }
        while let Some([first, last]) = self.open {
            if self.take_answer(drive, |answered| answered == tick) {
                self.open = None;
            } else if last.elapsed() >= REPEAT {
                self.ask(drive);
                self.open = Some([first, Instant::now()]);
            } else if now.elapsed() >= patience {
                return false;
            } else {
                self.controller.wait((now + patience).min(last + REPEAT));
            }
        }
        true
    }

    /// While ticks pass without time, as in a pause, no question stays open.
    pub fn idle(&mut self) {
        self.open = None;
    }

    fn ask(&mut self, drive: &Drive) {
        self.controller.ask(drive.tick() as u32, &Vec::from_iter(self.tap.read(drive).map(|value| value as f32)));
    }

    fn take_answer(&mut self, drive: &mut Drive, counts: impl Fn(u32) -> bool) -> bool {
        let Some((tick, values)) = self.controller.answer().filter(|&(tick, _)| counts(tick)) else { return false };
        (self.held, self.has_answered) = (Some((tick, Instant::now())), true);
        self.problem = drive.try_send(hold(&self.spec, &values)).err().map(|why| {
            _ = drive.try_send(hold(&self.spec, &[]));
            format!("the controller's answer was refused, so the driver has its inputs back: {why}")
        });
        true
    }

    /// How long time has been waiting for it.
    pub fn waited(&self) -> Duration {
        self.open.map_or(Duration::ZERO, |[first, _]| first.elapsed())
    }

    pub fn has_timed_out(&self) -> bool {
        self.waited() > self.timeout
    }

    pub fn silence(&self) -> String {
        let address = self.controller.address;
        match &self.controller.fault {
            Some(why) => format!("the answer of the controller at {address} was ignored: {why}"),
            None => format!("the controller at {address} does not answer"),
        }
    }
}

/// An input with no value, or with NaN, is let go.
fn hold(spec: &HilSpec, values: &[f32]) -> Command {
    let value = |index: usize| values.get(index).filter(|value| !value.is_nan()).map(|&value| f64::from(value));
    Command::Hold { vehicle: None, inputs: spec.writes.iter().cloned().zip((0..).map(value)).collect() }
}
