//! Riders' progress, for the page's store and the instructor's page.

use crate::{Thrown, from_json, throw, to_json};
use skidpad_progress::Stamp;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Roster(skidpad_progress::Roster);

#[wasm_bindgen]
impl Roster {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Roster {
        Self::default()
    }

    /// Of a progress file.
    pub fn most_bytes() -> usize {
        skidpad_progress::MOST_BYTES
    }

    /// Takes in a progress file, and gives the JSON of a `Merged`.
    pub fn merge_file(&mut self, name: &str, bytes: Vec<u8>) -> Result<String, Thrown> {
        let mut files = skidpad_spec::Files::default();
        files.insert(name, bytes);
        self.0.merge_file(name, &files).map(|merged| to_json(&merged)).map_err(throw)
    }

    /// Counts the JSON of a `JournalEntry`.
    pub fn record(&mut self, rider: &str, visit: &str, date: &str, entry: &str) -> Result<(), Thrown> {
        self.0.record(Stamp { rider, visit, date }, &from_json(entry)?).map_err(throw)
    }

    pub fn rename(&mut self, rider: &str, name: &str) -> Result<(), Thrown> {
        self.0.rename(rider, name).map_err(throw)
    }

    /// The text of a progress file.
    pub fn write(&self, riders: Vec<String>, is_for_people: bool) -> Result<String, Thrown> {
        self.0.write(&riders, is_for_people).map_err(throw)
    }

    /// From the JSON of `TableOptions` to that of a `ClassTable`.
    pub fn table(&self, options: &str) -> Result<String, Thrown> {
        Ok(to_json(&self.0.table(&from_json(options)?)))
    }

    /// From the JSON of `TableOptions` and of `Headings`.
    pub fn csv(&self, options: &str, headings: &str) -> Result<String, Thrown> {
        Ok(self.0.table(&from_json(options)?).csv(&from_json(headings)?))
    }
}
