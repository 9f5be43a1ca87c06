//! What an experiment shows the driver.

use pyo3::prelude::*;

use crate::run::Run;

/// The task, the menu's title and options, the index of its step, and the number of steps.
type Dialog = (String, String, Vec<String>, usize, usize);

/// The dialog task under way, and whether the detection task's light is on.
#[pyfunction]
pub fn display(run: &Run) -> PyResult<(Option<Dialog>, bool)> {
    let (dialog, stimulus) = run.engine()?.drive().display();
    Ok((dialog.map(|it| (it.task, it.title, it.options, it.step[0], it.step[1])), stimulus == Some(true)))
}
