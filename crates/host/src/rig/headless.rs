//! A rig's outputs and its controller, in a run without a person or a page.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use skidpad_drive::Drive;
use skidpad_rig::{Outputs, Rig};

use super::clock::Clock;
use super::hil::Hil;
use super::sense::Senses;
use crate::{Error, Result};

/// Between looks at Ctrl+C, while time waits for a controller.
const PATIENCE: Duration = Duration::from_millis(50);

/// Dropping it waits until the platform is home.
pub struct Headless {
    clock: Option<Clock>,
    outputs: Option<(Outputs, Arc<AtomicBool>)>,
    senses: Senses,
    hil: Option<Hil>,
    /// The first thing that went wrong with the controller.
    problem: Option<String>,
}

impl Headless {
    pub fn open(rig: &Rig, drive: &Drive) -> Result<Self> {
        let hil = Hil::open(rig, drive)?;
        if rig.spec.moves() && !rig.spec.safety.armed {
            let why = "a run has no page in which to arm this rig; once all are clear of it, add `--set rig.safety.armed=true`";
            return Err(rig.document.error("safety.armed", why).into());
        }
        let outputs = if rig.spec.moves() { Some((Outputs::start(rig, false)?, super::interruption()?)) } else { None };
        Ok(Self {
            clock: rig.spec.keeps_time().then(Clock::new),
            outputs,
            senses: Senses::new(rig),
            hil,
            problem: None,
        })
    }

    /// Before each tick.
    pub fn tick(&mut self, drive: &mut Drive) -> Result<()> {
        if let Some((outputs, _)) = &self.outputs {
            outputs.board().feed(self.senses.tick(drive));
        }
        if let Some(clock) = &mut self.clock {
            clock.wait();
        }
        loop {
            if self.outputs.as_ref().is_some_and(|(_, interruption)| interruption.load(Ordering::Relaxed)) {
                return Err(Error::Failure("the run was interrupted".to_owned()));
            }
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
    pub fn finish(self) -> Option<String> {
        let unheard = self.hil.filter(|hil| !hil.has_answered);
        self.problem.or_else(|| unheard.map(|hil| format!("{}, so this run was without it", hil.silence())))
    }
}
