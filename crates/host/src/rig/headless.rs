//! A rig's outputs and its controller, in a run without a person or a page.

use std::time::Duration;

use skidpad_drive::{Drive, TICK_RATE};
use skidpad_rig::telemetry::Telemetry;
use skidpad_rig::{Outputs, Rig};

use super::clock::Clock;
use super::hil::Hil;
use super::sense::Senses;
use crate::{Error, Result, interrupt};

/// Between looks at Ctrl+C, while time waits for a controller.
const PATIENCE: Duration = Duration::from_millis(50);

/// s.
const TICK: f64 = 1.0 / TICK_RATE as f64;
/// Telemetry goes on for so many ticks once it is at rest, so that listeners hear of that.
const FAREWELL: u32 = 100;

/// Dropping it waits until the platform is home.
pub struct Headless {
    clock: Option<Clock>,
    outputs: Option<Outputs>,
    telemetry: Option<Telemetry>,
    senses: Senses,
    hil: Option<Hil>,
    /// The first thing that went wrong with the controller.
    problem: Option<String>,
}

impl Headless {
    pub fn open(rig: &Rig, drive: &Drive) -> Result<Self> {
        let hil = Hil::open(rig, drive)?;
        let moves = rig.spec.moves() || rig.spec.has_telemetry();
        if moves && !rig.spec.safety.armed {
            let why = "a run has no page in which to arm this rig; once all are clear of it, add `--set rig.safety.armed=true`";
            return Err(rig.document.error("safety.armed", why).into());
        }
        if moves {
            interrupt::watch()?;
        }
        Ok(Self {
            clock: rig.spec.keeps_time().then(Clock::new),
            outputs: rig.spec.moves().then(|| Outputs::start(rig, false)).transpose()?,
            telemetry: Telemetry::open(rig, false)?,
            senses: Senses::new(rig),
            hil,
            problem: None,
        })
    }

    /// Before each tick.
    pub fn tick(&mut self, drive: &mut Drive) -> Result<()> {
        if self.outputs.is_some() || self.telemetry.is_some() {
            let tick = self.senses.tick(drive);
            let reading = tick.reading.as_ref().filter(|_| tick.feel.rest.is_none());
            self.telemetry.iter_mut().for_each(|telemetry| telemetry.step(reading, TICK));
            self.outputs.iter().for_each(|outputs| outputs.board().feed(tick));
        }
        if let Some(clock) = &mut self.clock {
            clock.wait();
        }
        loop {
            interrupt::check()?;
            let Some(hil) = &mut self.hil else { return Ok(()) };
            if hil.exchange(drive, PATIENCE) {
                self.problem = self.problem.take().or_else(|| hil.problem.clone());
                return Ok(());
            } else if hil.has_timed_out() {
                return Err(Error::Failure(format!("{}; start it, or raise `hil.timeout`", hil.silence())));
            }
        }
    }

    /// Once the run has ended.
    pub fn finish(mut self) -> Option<String> {
        let unheard = self.hil.take().filter(|hil| !hil.has_answered);
        self.problem.take().or_else(|| unheard.map(|hil| format!("{}, so this run was without it", hil.silence())))
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        let Some(telemetry) = &mut self.telemetry else { return };
        let mut left = FAREWELL;
        while left > 0 {
            telemetry.step(None, TICK);
            self.clock.iter_mut().for_each(|clock| _ = clock.wait());
            left -= u32::from(telemetry.is_at_rest());
        }
    }
}
