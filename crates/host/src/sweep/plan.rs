//! From `--vary` to the setup of each run.

use skidpad_drive::{Drive, Setup};
use skidpad_spec::{Error, Files, Result, unit};

const MOST_RUNS: usize = 100_000;

pub struct Plan {
    base: Setup,
    /// The last one changes fastest.
    pub keys: Vec<Key>,
}

pub struct Key {
    pub name: String,
    /// As they were typed.
    pub values: Vec<String>,
}

impl Plan {
    pub fn new(base: Setup, vary: &[String]) -> Result<Self> {
        let mut plan = Self { base, keys: Vec::new() };
        for argument in vary {
            let refuse = |message: &str| Err(Error::in_file(format!("--vary {argument}"), message));
            let (name, values) = argument.split_once('=').unwrap_or_default();
            let key = Key { name: name.trim().to_owned(), values: split(values) };
            if key.name.is_empty() || key.values.iter().any(String::is_empty) {
                return refuse("write KEY=A,B,C, such as `start.speed=10,20,30`, with no value left empty");
            }
            if plan.keys.iter().any(|other| other.name == key.name) {
                return refuse("this key is varied twice; put all its values in one list");
            }
            plan.keys.push(key);
            if plan.len() > MOST_RUNS {
                return refuse(&format!("this makes {} runs, and a sweep may have {MOST_RUNS}; split it", plan.len()));
            }
        }
        Ok(plan)
    }

    pub fn len(&self) -> usize {
        self.keys.iter().map(|key| key.values.len()).product()
    }

    /// Which of each key's values a run has.
    pub fn picks(&self, index: usize) -> Vec<usize> {
        let mut runs = self.len();
        let pick = |key: &Key| {
            runs /= key.values.len();
            index / runs % key.values.len()
        };
        self.keys.iter().map(pick).collect()
    }

    /// A run's keys and values.
    pub fn choices(&self, index: usize) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().zip(self.picks(index)).map(|(key, pick)| (key.name.as_str(), key.values[pick].as_str()))
    }

    /// Starts a run, and returns it with the files that it read.
    pub fn start(&self, index: usize) -> Result<(Drive, Files)> {
        self.start_by(index, crate::files::start)
    }

    /// The first that starts, or else the first one's error.
    pub fn start_any(&self) -> Result<(Drive, Files)> {
        self.start(0).or_else(|error| (1..self.len()).find_map(|index| self.start(index).ok()).ok_or(error))
    }

    pub fn start_by<T>(&self, index: usize, start: impl FnOnce(&Setup) -> Result<T>) -> Result<T> {
        start(&self.setup(index)?).map_err(|error| {
            let mut choices = self.choices(index).map(|(key, value)| format!("{key}={value}"));
            let own = choices.find(|choice| error.file == Some(format!("--set {choice}")) && error.needs().is_none());
            own.map(|choice| Error::in_file(format!("--vary {choice}"), &error.message)).unwrap_or(error)
        })
    }

    fn setup(&self, index: usize) -> Result<Setup> {
        let mut setup = self.base.clone();
        for (key, value) in self.choices(index) {
            let name = Some(value.trim_matches('"').to_owned());
            let refuse = |why: String| Error::in_file(format!("--vary {key}={value}"), why);
            match key {
                "vehicle" => setup.vehicle = name,
                "world" => setup.world = name,
                "driver" => setup.driver = name,
                "inputs" => setup.inputs = name,
                "duration" => setup.duration = Some(unit::TIME.parse(value).map_err(refuse)?),
                "seed" => setup.seed = value.parse().map_err(|_| refuse("a seed is a whole number from 0".into()))?,
                _ => {
                    // It goes over a `--set` of the same key, and under one that reaches into it.
                    setup.set.retain(|set| set.split('=').next().map(str::trim) != Some(key));
                    let inside = setup.set.iter().position(|set| set.trim().starts_with(&format!("{key}.")));
                    setup.set.insert(inside.unwrap_or(setup.set.len()), format!("{key}={value}"));
                }
            }
        }
        Ok(setup)
    }
}

impl Key {
    /// Its values as numbers and their one unit, if they are such.
    pub fn numbers(&self) -> Option<(Vec<f64>, &str)> {
        let (numbers, units): (Vec<_>, Vec<_>) =
            self.values.iter().map(|value| quantity(value)).collect::<Option<_>>()?;
        let unit = *units.iter().find(|unit| !unit.is_empty()).unwrap_or(&"");
        numbers.iter().zip(&units).all(|(number, own)| *own == unit || *number == 0.0).then_some((numbers, unit))
    }

    /// In `60,80,100 km/h`, only the last is in km/h.
    pub fn doubt(&self) -> Option<String> {
        let quantities = self.values.iter().map(|value| quantity(value)).collect::<Option<Vec<_>>>()?;
        let (_, unit) = quantities.iter().find(|(_, unit)| !unit.is_empty())?;
        let (bare, _) = quantities.iter().find(|(number, unit)| unit.is_empty() && *number != 0.0)?;
        Some(format!(
            "--vary {}: `{bare}` has no unit, so it is SI; if you mean `{bare} {unit}`, write that",
            self.name
        ))
    }
}

/// `80 km/h` is one; `7dof` and `205.tir` are names.
fn quantity(value: &str) -> Option<(f64, &str)> {
    let split = |end: usize| Some((value.get(..end)?.parse::<f64>().ok().filter(|it| it.is_finite())?, &value[end..]));
    let (number, unit) = (1..=value.len().min(40)).rev().find_map(split)?;
    let is_unit = unit.is_empty() || unit.starts_with(' ') || skidpad_analysis::is_unit(unit);
    is_unit.then_some((number, unit.trim()))
}

/// At the commas that stand outside brackets and quotes, so that a value may be a list.
fn split(values: &str) -> Vec<String> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_separator = |c: char| {
        match c {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth <= 0 && !is_quoted
    };
    values.split(is_separator).map(|value| value.trim().to_owned()).collect()
}
