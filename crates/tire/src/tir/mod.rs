//! Reads a `.tir` property file as it comes.

mod identify;
mod syntax;
mod units;

use crate::magic::keys::{Group, Key, Measure, Table};
use crate::magic::{Fault, Given};
use crate::{Side, Tire};
use skidpad_spec::{Error, Files, Limit, Result, text_of};
use syntax::{Entry, Listing, number};
use units::Units;

/// No coefficient is this large in any unit, and products of such values stay finite.
const LARGEST: f64 = 1e12;
/// Words in the names of the standard's own sections. Others are a vendor's, and count only where these are silent.
const STANDARD: [&str; 9] =
    ["COEFFICIENTS", "RANGE", "CONDITIONS", "MODEL", "DIMENSION", "VERTICAL", "STRUCTURAL", "LONGITUDINAL", "LATERAL"];

/// Whether a file is to be read as a property file: by its name, or else by its sections.
pub fn is_tir(name: &str, bytes: &[u8]) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
    if matches!(extension.as_str(), "tir" | "toml") {
        return extension == "tir";
    }
    let start = text_of(&bytes[..bytes.len().min(1 << 15)]);
    ["[MDI_HEADER]", "PROPERTY_FILE_FORMAT", "FITTYP", "FNOMIN"].iter().any(|mark| start.contains(mark))
}

pub struct Tir {
    name: String,
    /// With plain line ends.
    text: String,
    pub given: Given,
    /// Where each value stands, counted from 1.
    lines: Table<Option<usize>>,
    notes: Vec<String>,
}

impl Tir {
    pub fn read(files: &Files, name: &str) -> Result<Self> {
        let bytes = files.get(name)?;
        // Some other models keep binary data under a header of text.
        let text = files.text_within(name, Limit::TIRE).map_err(|error| {
            let start = text_of(&bytes[..bytes.len().min(1 << 16)]);
            identify::named_in(&start).map_or(error, |what| Error::in_file(name, identify::refusal(what)))
        })?;
        let mut file = Self {
            name: name.to_owned(),
            text: Vec::from_iter(syntax::lines(&text)).join("\n"),
            given: Given { is_from_file: true, ..Given::nothing() },
            lines: Table::new(|_| None),
            notes: Vec::new(),
        };
        let listing = Listing::of(&text);
        file.identify(&listing)?;
        let mut unstated = Vec::new();
        let units = Units::of(&listing, &mut unstated).map_err(|(entry, why)| file.error_at(entry, why))?;
        if !unstated.is_empty() {
            file.notes.push(format!("[UNITS] does not give {}; SI is assumed", unstated.join(", ")));
        }
        file.take_values(&listing, &units)?;
        file.mend_pressures(&units);
        let column = |heading: &'static str, measure| {
            let is_it = move |it: &&Entry| {
                it.section.eq_ignore_ascii_case("DEFLECTION_LOAD_CURVE") && it.key.eq_ignore_ascii_case(heading)
            };
            let size = units.size(measure);
            listing.entries.iter().filter(is_it).map(move |cell| number(cell.value).unwrap_or(0.0) * size)
        };
        file.given.load_curve =
            column("pen", Measure::Length).zip(column("fz", Measure::Force)).map(Into::into).collect();
        Ok(file)
    }

    fn identify(&mut self, listing: &Listing) -> Result<()> {
        let is_force = |key: Key| matches!(key.group(), Group::Longitudinal | Group::Lateral);
        let has_ours = listing.entries.iter().any(|it| it.key.len() == 4 && Key::named(it.key).is_some_and(is_force));
        match identify::other(listing, &self.text, has_ours) {
            Some((what, Some(entry))) => return Err(self.error_at(entry, identify::refusal(&what))),
            Some((what, None)) => return Err(Error::in_file(&self.name, identify::refusal(&what))),
            None if has_ours => {}
            None => {
                let why = match self.text.trim().is_empty() {
                    true => "this file is empty; give a Magic Formula `.tir` file",
                    false => {
                        "there are no Magic Formula coefficients here, such as PCX1 or PDY1; the file is cut off, \
                              or is no tire file"
                    }
                };
                return Err(Error::in_file(&self.name, why));
            }
        }
        let (version, note) = identify::version(listing).map_err(|entry| {
            self.error_at(entry, "this version is not known; Skidpad reads 5, 6 and 21 (Magic Formula 5.2), 61 and 62")
        })?;
        self.given.version = Some(version);
        self.notes.extend(note);
        let side = ["TYRESIDE", "TIRESIDE"].into_iter().find_map(|key| listing.find("MODEL", key));
        self.given.side = side.and_then(|entry| match entry.value.to_uppercase().as_str() {
            "LEFT" => Some(Side::Left),
            "RIGHT" => Some(Side::Right),
            "SYMMETRIC" => Some(Side::Center),
            _ => None,
        });
        Ok(())
    }

    fn take_values(&mut self, listing: &Listing, units: &Units) -> Result<()> {
        let is_standard = |entry: &&Entry| {
            let section = entry.section.to_uppercase();
            section.is_empty() || STANDARD.iter().any(|word| section.contains(word))
        };
        let (standard, vendors): (Vec<&Entry>, _) =
            listing.entries.iter().filter(|it| !it.is_cell && !it.value.is_empty()).partition(is_standard);
        let mut repeated = Vec::new();
        for entry in standard {
            let Some(key) = Key::named(entry.key) else { continue };
            let value = number(entry.value).filter(|value| value.abs() <= LARGEST);
            let value = value.ok_or_else(|| self.error_at(entry, not_a_number(entry)))? * units.size(key.measure());
            if self.given.values[key].replace(value).is_some_and(|old| old != value) && !repeated.contains(&key.name())
            {
                repeated.push(key.name());
            }
            self.lines[key] = Some(entry.line);
        }
        for entry in vendors.into_iter().rev() {
            let Some(key) = Key::named(entry.key).filter(|&key| self.lines[key].is_none()) else { continue };
            // A vendor's note of a size or a pressure is in units of its own.
            let value = number(entry.value).filter(|value| value.abs() <= LARGEST && key.measure() == Measure::Number);
            (self.given.values[key], self.lines[key]) = (value, value.map(|_| entry.line));
        }
        if !repeated.is_empty() {
            self.notes.push(format!("given more than once, of which the last counts: {}", repeated.join(", ")));
        }
        let last = listing.entries.last().filter(|entry| entry.line == self.text.split('\n').count());
        if let Some(entry) = last.filter(|it| Key::named(it.key).is_some() && self.text.ends_with(it.value)) {
            self.notes.push(format!("it ends at {} with no line end, and may be cut off", entry.key));
        }
        Ok(())
    }

    /// Files in millimeters or inches often leave their pressures in pascals, and files in meters give bar or kPa.
    fn mend_pressures(&mut self, units: &Units) {
        let likely = 2e4..=2e6;
        let Some(nominal) = self.given.values[Key::NOMPRES].filter(|it| *it > 0.0 && !likely.contains(it)) else {
            return;
        };
        let written = nominal / units.size(Measure::Pressure);
        let guess = [("Pa", 1.0, likely), ("kPa", 1e3, 150.0..=1500.0), ("bar", 1e5, 1.0..=10.0)];
        let Some((unit, size, _)) = guess.into_iter().find(|(.., range)| range.contains(&written)) else {
            self.notes.push(format!("NOMPRES comes to {nominal} Pa; check its unit before setting another pressure"));
            return;
        };
        for key in [Key::NOMPRES, Key::INFLPRES, Key::PRESMIN, Key::PRESMAX] {
            self.given.values[key] = self.given.values[key].map(|value| value / nominal * written * size);
        }
        self.notes
            .push(format!("NOMPRES is no tire's pressure in the file's units; its pressures are taken as {unit}"));
    }

    pub fn build(self) -> Result<Tire> {
        let tire = self.given.clone().build().map_err(|Fault(key, why)| self.error(key, why))?;
        Ok(self.sign(tire))
    }

    /// Gives a tire that was built from this file the file's name and its notes.
    pub fn sign(self, mut tire: Tire) -> Tire {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        tire.warnings = self.notes.iter().chain(&tire.warnings).map(|note| format!("{name}: {note}")).collect();
        tire.description = format!("{}, from {name}", tire.law_name());
        tire
    }

    pub fn error(&self, key: Key, message: String) -> Error {
        self.error_on(self.lines[key], key.name(), message)
    }

    fn error_at(&self, entry: &Entry, message: impl Into<String>) -> Error {
        self.error_on(Some(entry.line), entry.key, message.into())
    }

    fn error_on(&self, line: Option<usize>, key: &str, message: String) -> Error {
        let error = Error::in_file(&self.name, message).at_key(key);
        let Some(line) = line else { return error };
        error.at_offset(&self.text, self.text.split_inclusive('\n').take(line - 1).map(str::len).sum())
    }
}

fn not_a_number(entry: &Entry) -> &'static str {
    let first = entry.value.split_whitespace().next().unwrap_or_default();
    if first.starts_with(entry.key) {
        "there is no `=` between the key and its value; add one"
    } else if number(entry.value).is_some() {
        "this is too large to be right; check it"
    } else if first.contains(',') {
        "this has a comma; write decimals with a point, and no thousands separator"
    } else if number(first).is_some() {
        "there is more than a number here; units belong under [UNITS], and a comment after `$`"
    } else {
        "this is not a number; write one such as 1.5e-3, or check that the file is not cut off"
    }
}
