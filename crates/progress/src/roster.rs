//! A set of riders: those of one browser, or of a class's files.

use crate::file::{self, is_date, is_id};
use crate::rider::{LONGEST_NAME, Rider, one_line};
use crate::{Entry, Stamp};
use serde::Serialize;
use skidpad_spec::{Error, Files, Result};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    /// By id.
    pub(crate) riders: BTreeMap<String, Rider>,
}

/// What came of reading a file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Merged {
    /// The ids of the riders in it.
    pub riders: Vec<String>,
    /// It held something that the roster lacked.
    pub is_new: bool,
}

impl Roster {
    /// Takes in all of a progress file, or on an error none of it.
    pub fn merge_file(&mut self, name: &str, files: &Files) -> Result<Merged> {
        let mut merged = Merged { riders: Vec::new(), is_new: false };
        for rider in file::read(name, files)? {
            let before = self.riders.get(&rider.id).cloned();
            merged.riders.push(rider.id.clone());
            let mine = self.rider(&rider.id)?;
            mine.merge(rider);
            merged.is_new |= before.as_ref() != Some(mine);
        }
        Ok(merged)
    }

    /// Counts an entry of a ride's journal. An unknown id begins a rider with no name.
    pub fn record(&mut self, stamp: Stamp, entry: &Entry) -> Result<()> {
        if !is_id(stamp.visit) || !is_date(stamp.date) {
            return Err(Error::new(format!("`{}` on `{}` is not a visit's id and date", stamp.visit, stamp.date)));
        }
        let visit = self.rider(stamp.rider)?.visit(stamp.visit);
        visit.date = stamp.date.max(&visit.date).to_owned();
        visit.record(entry);
        Ok(())
    }

    /// An unknown id begins a rider.
    pub fn rename(&mut self, id: &str, name: &str) -> Result<()> {
        let rider = self.rider(id)?;
        rider.name = one_line(name, LONGEST_NAME);
        rider.renames = rider.renames.saturating_add(1);
        Ok(())
    }

    /// A progress file of these riders. One that is for people is indented.
    pub fn write(&self, ids: &[String], is_for_people: bool) -> Result<String> {
        let find = |id: &String| self.riders.get(id).ok_or_else(|| Error::new(format!("there is no rider `{id}`")));
        Ok(file::write(ids.iter().map(find).collect::<Result<_>>()?, is_for_people))
    }

    fn rider(&mut self, id: &str) -> Result<&mut Rider> {
        if !is_id(id) {
            return Err(Error::new(format!("`{id}` is not a rider's id")));
        }
        Ok(self.riders.entry(id.to_owned()).or_insert_with(|| Rider { id: id.to_owned(), ..Rider::default() }))
    }
}
