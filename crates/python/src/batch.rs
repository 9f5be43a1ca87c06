//! A sweep's runs one at a time. A job is the JSON of a setup and its `--vary` arguments.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use skidpad_drive::Setup;
use skidpad_host::{Batch, Given, Row};

use crate::errors::{raised, refused};

type Files<'py> = Vec<(String, Bound<'py, PyBytes>)>;

pub fn add_to(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(sweep_plan, module)?)?;
    module.add_function(wrap_pyfunction!(sweep_files, module)?)?;
    module.add_function(wrap_pyfunction!(sweep_row, module)?)
}

fn batch(job: &str) -> PyResult<Batch> {
    let (setup, vary): (Setup, Vec<String>) = serde_json::from_str(job).map_err(refused)?;
    Batch::new(setup, &vary).map_err(raised)
}

fn listed(py: Python, files: Given) -> Files {
    files.into_iter().map(|(name, bytes)| (name, PyBytes::new(py, &bytes))).collect()
}

/// How many runs there are, what is doubtful in the values, and the files of the first run that starts.
#[pyfunction]
fn sweep_plan<'py>(py: Python<'py>, job: &str) -> PyResult<(usize, Vec<String>, Files<'py>)> {
    let batch = batch(job)?;
    let files = py.detach(|| batch.first_files()).map_err(raised)?;
    Ok((batch.count(), batch.doubts(), listed(py, files)))
}

/// Empty if that run does not start.
#[pyfunction]
fn sweep_files<'py>(py: Python<'py>, job: &str, index: usize) -> PyResult<Files<'py>> {
    let batch = batch(job)?;
    Ok(listed(py, py.detach(|| batch.files_of(index)).unwrap_or_default()))
}

/// With `files` it reads nothing from disk. It gives the row as JSON with its warnings, or else a file that it lacks.
#[pyfunction]
fn sweep_row(py: Python, job: &str, index: usize, files: Option<Given>) -> PyResult<(Option<String>, Vec<String>)> {
    let batch = batch(job)?;
    Ok(match py.detach(|| batch.row(index, files)) {
        Row::Done(row, warnings) => (Some(row.to_string()), warnings),
        Row::Needs(file) => (None, vec![file]),
    })
}
