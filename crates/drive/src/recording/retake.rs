//! Writes a person's ride down after the event.

use super::{LogChoice, Take, begin_mcap};
use crate::run::TICK_RATE;
use crate::{Drive, Setup, Stamped};
use skidpad_record::{CsvLog, Entry};
use skidpad_spec::{Error, Files, Result};
use std::io::{self, Cursor};

/// Samples of the channels in a second of a person's ride: for a short one, and for one longer than `LONG_RIDE` seconds.
const RIDE_RATES: [f64; 2] = [25.0, 5.0];
const LONG_RIDE: u64 = 600;
/// Of a CSV log, which is made in memory. They take about 400 MB.
const MOST_CELLS: f64 = 2e7;

/// A person's ride, as its commands up to the tick `end`. It is ridden again to be written down, so that the ride
/// itself pays nothing for that. `progress` gets the share that is done.
pub struct Retake<'a> {
    pub setup: &'a Setup,
    pub files: &'a Files,
    pub log: &'a [Stamped],
    pub end: u64,
    pub progress: &'a mut dyn FnMut(f64),
}

impl Retake<'_> {
    pub fn recording(self) -> Result<Vec<u8>> {
        let drive = Drive::new(self.setup, self.files)?;
        let take = Take::new(&drive, RIDE_RATES[usize::from(self.end > LONG_RIDE * u64::from(TICK_RATE))])?;
        let mut mcap = begin_mcap(Cursor::new(Vec::new()), take.header(), self.files).map_err(unwritten)?;
        self.ride(drive, take, &mut |take| take.drain().try_for_each(|(tick, entry)| mcap.write(tick, &entry)))?;
        mcap.finish().map(Cursor::into_inner).map_err(unwritten)
    }

    /// With `rate` rows a second.
    pub fn csv(self, choice: &LogChoice, rate: f64) -> Result<Vec<u8>> {
        let drive = Drive::new(self.setup, self.files)?;
        let mut take = Take::new(&drive, rate)?;
        let (header, columns) = (take.header(), choice.columns(take.header(), &drive.stage().fleet[0].name)?);
        let cells = columns.len() as f64 * rate * header.seconds(self.end);
        if cells > MOST_CELLS {
            let (cells, most) = ((cells / 1e6).ceil(), MOST_CELLS / 1e6);
            let message = format!("this log would hold {cells} million numbers, and {most} million is the most here");
            return Err(Error::new(message + "; choose fewer channels or a lower rate"));
        }
        let mut csv = CsvLog::of_columns(Vec::new(), header, columns.clone()).map_err(unwritten)?;
        take.leave_out_all_but_channels();
        if choice.average {
            take.average(&columns);
        }
        self.ride(drive, take, &mut |take| {
            take.drain_means().try_for_each(|row| csv.write(&row))?;
            take.drain().try_for_each(|(_, entry)| match entry {
                Entry::Channels(row) if !choice.average => csv.write(&row),
                _ => Ok(()),
            })
        })?;
        csv.finish().map_err(unwritten)
    }

    fn ride(self, mut drive: Drive, mut take: Take, write: &mut dyn FnMut(&mut Take) -> io::Result<()>) -> Result<()> {
        let (mut commands, end) = (self.log.iter().peekable(), self.end);
        loop {
            let next = commands.peek().map_or(end, |next| next.tick.min(end)).min(drive.tick() + u64::from(TICK_RATE));
            take.advance(&mut drive, next);
            while let Some(next) = commands.next_if(|next| next.tick <= drive.tick()) {
                take.send(&mut drive, next.command.clone());
            }
            let is_done = drive.tick() >= end || drive.ended();
            if is_done {
                take.finish(&drive);
            }
            write(&mut take).map_err(unwritten)?;
            if is_done {
                return Ok(());
            }
            (self.progress)(drive.tick() as f64 / end as f64);
        }
    }
}

fn unwritten(error: io::Error) -> Error {
    Error::new(format!("the ride cannot be written down: {error}"))
}
