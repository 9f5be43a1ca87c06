//! `skidpad._core`, the native half of the Python package. The half that users see is in `python/skidpad`.
//!
//! Invariant: no rules here. What happens in every heartbeat crosses as plain values, and the rest as JSON text.
//! Whatever simulates lets go of the GIL, and heeds Ctrl-C.

#![cfg(feature = "extension")]

mod agents;
mod batch;
mod display;
mod engine;
mod errors;
mod lanes;
mod run;
mod sensors;
mod share;
mod signals;
mod survey;
mod values;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("TICK_RATE", skidpad_drive::TICK_RATE)?;
    module.add_class::<run::Run>()?;
    module.add_class::<sensors::Latent>()?;
    module.add_function(wrap_pyfunction!(sensors::labels, module)?)?;
    [agents::add_to, batch::add_to, lanes::add_to].iter().try_for_each(|add_to| add_to(module))?;
    module.add_function(wrap_pyfunction!(display::display, module)?)?;
    module.add_function(wrap_pyfunction!(run::thaw, module)?)?;
    module.add_function(wrap_pyfunction!(engine::ticks, module)?)?;
    module.add_function(wrap_pyfunction!(open_browser, module)?)
}

/// Gives the reason if it cannot.
#[pyfunction]
fn open_browser(url: &str) -> Option<String> {
    skidpad_host::open_browser(url).err().map(|reason| reason.to_string())
}
