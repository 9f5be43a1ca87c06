//! Work without the GIL that Ctrl-C can still stop.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use skidpad_host::Interrupt;

/// Between looks at the signals. Each has to wait for the GIL.
const PERIOD: Duration = Duration::from_millis(40);

/// What a signal's handler raises takes the place of the result.
pub fn detached<T: Send>(py: Python, work: impl Send + FnOnce(Interrupt) -> PyResult<T>) -> PyResult<T> {
    py.detach(|| {
        let (mut looked, mut signal) = (None, Ok(()));
        let result = work(&mut || {
            if looked.get_or_insert_with(Instant::now).elapsed() >= PERIOD {
                (signal, looked) = (Python::attach(|py| py.check_signals()), None);
            }
            signal.is_err()
        });
        signal.and(result)
    })
}
