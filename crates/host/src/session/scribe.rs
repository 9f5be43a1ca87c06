//! Writes a session's logs while it runs, on another thread, so that a script that is killed leaves them too.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use skidpad_drive::TICK_RATE;

use super::{Interrupt, LogRequest, Session};
use crate::{Error, Result};

/// A command that is yet to be sent may be dated a tick back, so the logs stay this far behind.
const BEHIND: u64 = 2;
/// Between two looks at an [`Interrupt`].
const PATIENCE: Duration = Duration::from_millis(20);
/// As the main thread has on most systems.
const STACK: usize = 8 << 20;

/// For a session that only goes forward. If it is dropped before it has finished, it leaves no file.
pub struct Scribe {
    plan: Plan,
    /// The tick at which it next looks at the session.
    due: u64,
    draft: Option<Draft>,
}

#[derive(Clone)]
struct Plan {
    paths: Vec<PathBuf>,
    request: LogRequest,
    /// The tick at which the run is meant to end.
    end: u64,
}

/// The thread, and what its logs' headers hold that a script can change.
struct Draft {
    shape: (usize, bool),
    /// Each with whether it is the last.
    sessions: Option<SyncSender<(Session, bool)>>,
    orders: Arc<Orders>,
    done: Receiver<Result<()>>,
}

#[derive(Default)]
struct Orders {
    stops: AtomicBool,
    discards: AtomicBool,
}

fn shape(session: &Session) -> (usize, bool) {
    (session.drive.setup().script_channels.len(), session.drive.sim().has_sensors())
}

impl Scribe {
    /// For a run that is to go on for so many `ticks`. It refuses what [`Session::save`] would.
    pub fn new(session: &Session, paths: Vec<PathBuf>, request: LogRequest, ticks: u64) -> Result<Self> {
        session.check_logs(&paths, &request)?;
        let now = session.drive.tick();
        let plan = Plan { paths, request, end: now.saturating_add(ticks) };
        Ok(Self { plan, due: now + u64::from(TICK_RATE), draft: None })
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.plan.paths
    }

    /// Call it often. Unless it `may_wait` for them, the logs fall behind a run that is quicker than they are.
    pub fn follow(&mut self, session: &mut Session, may_wait: bool) {
        if session.drive.tick() < self.due {
            return;
        }
        self.due = session.drive.tick() + u64::from(TICK_RATE);
        self.draft.take_if(|draft| draft.shape != shape(session));
        let draft = self.draft.get_or_insert_with(|| Draft::start(self.plan.clone(), session.fork()));
        // What has stopped the thread is told at the finish.
        draft.sessions.iter().for_each(|sessions| match may_wait {
            true => _ = sessions.send((session.fork(), false)),
            false => _ = sessions.try_send((session.fork(), false)),
        });
    }

    /// Leaves the very files that [`Session::save`] would.
    pub fn finish(self, session: &Session, request: &LogRequest, interrupt: Interrupt) -> Result<()> {
        let Self { plan, mut draft, .. } = self;
        let is_planned =
            plan.request == *request && (session.usual_end().is_none() || session.drive.tick() == plan.end);
        draft.take_if(|draft| !is_planned || draft.shape != shape(session));
        let Some(mut draft) = draft else { return session.save(&plan.paths, request, interrupt) };
        loop {
            draft.sessions.take_if(|sessions| sessions.try_send((session.clone(), true)).is_ok());
            match draft.done.recv_timeout(PATIENCE) {
                Ok(done) => return done,
                Err(RecvTimeoutError::Timeout) => {
                    let stops = &draft.orders.stops;
                    stops.store(stops.load(Ordering::Relaxed) || interrupt(), Ordering::Relaxed);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Failure("the thread that writes the logs has stopped".to_owned()));
                }
            }
        }
    }
}

impl Draft {
    fn start(plan: Plan, first: Session) -> Self {
        let ((sessions, inbox), (outbox, done), orders) = (sync_channel(1), sync_channel(1), Arc::<Orders>::default());
        let (shape, own) = (shape(&first), Arc::clone(&orders));
        _ = thread::Builder::new().stack_size(STACK).spawn(move || outbox.send(write(&plan, &first, inbox, &own)));
        Self { shape, sessions: Some(sessions), orders, done }
    }
}

impl Drop for Draft {
    /// It waits until the files are gone, since their names are about to be used again.
    fn drop(&mut self) {
        self.orders.discards.store(true, Ordering::Relaxed);
        self.orders.stops.store(true, Ordering::Relaxed);
        self.sessions = None;
        _ = self.done.recv();
    }
}

fn write(plan: &Plan, first: &Session, sessions: Receiver<(Session, bool)>, orders: &Orders) -> Result<()> {
    let (mut recorder, mut again) = first.open_logs(&plan.paths, &plan.request, plan.end)?;
    let stops = &mut || orders.stops.load(Ordering::Relaxed);
    let done = recorder.follow(|take, write| {
        sessions.into_iter().try_for_each(|(session, is_last)| match is_last {
            true => again.finish(&session, take, write, stops),
            false => again.follow(&session, session.drive.tick() - BEHIND, take, write, stops),
        })
    });
    if orders.discards.load(Ordering::Relaxed) {
        recorder.discard();
        return Ok(());
    }
    recorder.close(done)
}
