//! The forms in which values cross to Python.

use crate::errors::refused;
use glam::{DVec3, DVec4};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use skidpad_road::UserKind;

pub type Bytes<'py> = Bound<'py, PyBytes>;
/// A name and a kind; a position, heading, velocity, size and braking; and whether it has been hit.
pub type RoadUser = (String, String, Vec<f64>, bool);

/// Numbers as NumPy's bytes.
pub fn packed<'py>(py: Python<'py>, numbers: &[f64]) -> PyResult<Bytes<'py>> {
    PyBytes::new_with(py, size_of_val(numbers), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(numbers).for_each(|(place, number)| *place = number.to_ne_bytes());
        Ok(())
    })
}

/// A variant's name, as the package has it.
pub fn word(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

/// `place` is its position and its heading.
pub fn road_user(
    (name, kind): (String, UserKind),
    place: DVec4,
    [velocity, size]: [DVec3; 2],
    braking: f64,
    is_hit: bool,
) -> RoadUser {
    let numbers = [&place.to_array()[..], &velocity.to_array(), &size.to_array(), &[braking]].concat();
    (name, word(kind), numbers, is_hit)
}

pub fn port_of(number: i64) -> PyResult<u16> {
    u16::try_from(number).map_err(|_| refused(format!("port: {number} is not from 0 to 65535")))
}
