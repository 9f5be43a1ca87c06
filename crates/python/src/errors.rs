//! Errors, as the package's exceptions.

use pyo3::{PyErr, import_exception};
use skidpad_drive::Fault;
use skidpad_host::Error;

import_exception!(skidpad._errors, SkidpadError);
import_exception!(skidpad._errors, InputError);
import_exception!(skidpad._errors, DivergedError);

/// Where a message names one of the command line's flags, and what a script has in its place.
const ARGUMENTS: [(&str, &str); 7] = [
    ("--vary ", ""),
    ("add `--out FILE.csv`", "name a .csv file"),
    ("add --token with", "give `token=`"),
    ("--listen 0.0.0.0", "listen=\"0.0.0.0\""),
    ("--port ", "port="),
    ("--rate", "`rate`"),
    ("--set ", ""),
];

pub fn refused(why: impl ToString) -> PyErr {
    InputError::new_err(ARGUMENTS.iter().fold(why.to_string(), |text, (flag, own)| text.replace(flag, own)))
}

pub fn failed(why: impl ToString) -> PyErr {
    SkidpadError::new_err(why.to_string())
}

pub fn diverged(fault: Fault) -> PyErr {
    DivergedError::new_err(fault.to_string())
}

pub fn raised(error: Error) -> PyErr {
    match error {
        Error::Input(error) => refused(error),
        Error::Failure(why) => failed(why),
    }
}
