//! Ctrl+C and the system's request to end, put off until logs are closed and a platform is home.
//! Nothing changes for a program that does not [`watch`].

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{Error, Result};

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The number of the one that came.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on the first signal only sets this flag. A second Ctrl+C ends the program at once.
pub fn watch() -> Result<&'static AtomicBool> {
    // Once only, or a second set of handlers would take the first Ctrl+C for the second.
    static WATCHING: LazyLock<io::Result<()>> = LazyLock::new(|| {
        flag::register_conditional_default(SIGINT, Arc::clone(&HAS_COME))?;
        [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
            flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
            flag::register(signal, Arc::clone(&HAS_COME)).map(drop)
        })
    });
    match &*WATCHING {
        Ok(()) => Ok(&HAS_COME),
        Err(error) => Err(Error::Failure(format!("cannot watch for Ctrl+C: {error}"))),
    }
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}

pub(crate) fn error() -> Error {
    Error::Failure("it was interrupted".to_owned())
}

/// Fails once a signal has come.
pub fn check() -> Result<()> {
    if has_come() { Err(error()) } else { Ok(()) }
}

/// Ends the program by the signal that came, if one did. Only then does a shell's loop stop too.
pub fn pass_on() {
    if has_come() {
        _ = signal_hook::low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as i32);
    }
}

/// Makes a file that reaches `ulimit -f` fail as on a full disk, where it would end the program in mid-write.
pub fn survive_size_limit() {
    #[cfg(unix)]
    drop(flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}
