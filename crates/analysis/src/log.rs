//! A measured log as channels in SI, on a time that rises from 0.

mod guess;
mod time;

use crate::mapping::Entry;
use crate::table::Column;
use crate::{Mapping, Source, Table, Trace, units};
use skidpad_spec::{Error, Result, suggest};

/// Controls that an inputs file has and a log of Skidpad's may not.
const CONTROLS: [&str; 3] = ["brake", "handbrake", "clutch"];

#[derive(Clone, Debug)]
pub struct Log {
    pub name: String,
    /// Since the file's first row, s. It never goes back.
    pub time: Vec<f64>,
    pub signals: Vec<Signal>,
    /// Skidpad wrote it.
    pub is_own: bool,
    /// What was guessed, and what looks wrong.
    pub guesses: Vec<String>,
    pub warnings: Vec<String>,
    /// The names of the columns that are no channel.
    pub unused: Vec<String>,
    /// All that was said or guessed.
    pub mapping: Mapping,
}

#[derive(Clone, Debug)]
pub struct Signal {
    pub channel: String,
    /// SI.
    pub unit: String,
    /// With the unit that was used.
    pub source: Source,
    /// The user named its column.
    pub is_mapped: bool,
    /// One for each time; NaN in a gap.
    pub values: Vec<f64>,
}

impl Log {
    /// `channels` are the vehicle's, each with its SI unit.
    pub fn read(table: &Table, mapping: &Mapping, channels: &[(&str, &str)]) -> Result<Self> {
        let channels = Vec::from_iter(channels.iter().copied().chain(CONTROLS.map(|name| (name, ""))));
        let has = |name: &str| table.columns.iter().any(|column| column.heading == name);
        let mut log = Self {
            name: table.name.clone(),
            time: Vec::new(),
            signals: Vec::new(),
            is_own: ["time", "tip_margin", "imu.ax"].into_iter().all(has),
            guesses: Vec::new(),
            warnings: table.warnings.clone(),
            unused: Vec::new(),
            mapping: mapping.clone(),
        };
        let mut taken = Vec::new();
        for Entry { channel, source, origin } in &mapping.0 {
            let refuse = |why: String| Error::in_file(origin, why).at_key(channel);
            let names = || channels.iter().map(|(name, _)| name);
            let known = channels.iter().find(|(name, _)| name == channel);
            let &(_, si) = known.ok_or_else(|| refuse(format!("this is no channel; {}", suggest(channel, names()))))?;
            if let Some(source) = source {
                let index = find(table, source).map_err(refuse)?;
                log.add(table, index, (channel, si), source.clone(), true).map_err(refuse)?;
                taken.push(index);
            }
        }
        let open = channels.iter().filter(|(name, _)| mapping.channels().all(|mapped| mapped != *name));
        for (channel, index) in guess::columns(table, &Vec::from_iter(open.copied()), &taken, &log) {
            let source = Source::plain(&table.columns[index].name);
            taken.push(index);
            // A column that nobody asked for must not stop the rest.
            if let Err(why) = log.add(table, index, channel, source, false) {
                log.warnings.push(format!("{}: `{}` is left out: {why}", table.name, channel.0));
            }
        }
        let unused =
            table.columns.iter().enumerate().filter(|(index, it)| !taken.contains(index) && it.peak().is_some());
        log.unused = unused.map(|(_, column)| column.name.clone()).collect();
        guess::steering(&mut log, mapping);
        log.say_guesses(table);
        time::order(&mut log, table)?;
        Ok(log)
    }

    fn add(
        &mut self,
        table: &Table,
        index: usize,
        (channel, si): (&str, &str),
        mut source: Source,
        is_mapped: bool,
    ) -> Result<(), String> {
        let column @ Column { heading, .. } = &table.columns[index];
        if column.peak().is_none() {
            return Err(format!("the column `{heading}` holds no numbers"));
        }
        source.unit = source.unit.or(column.unit.clone().filter(|_| {
            source.scale.abs() == 1.0 || column.unit.as_ref().is_some_and(|unit| units::factor(si, unit).is_some())
        }));
        if source.unit.is_none() && !self.is_own && source.scale.abs() == 1.0 {
            source.unit = guess::unit(channel, si, column).map(str::to_owned);
            let assumed = source.unit.as_deref().unwrap_or(si);
            if source.unit.is_some() || !si.is_empty() && (is_mapped || heading != channel) {
                self.guesses.push(format!("`{heading}` states no unit, and is taken to be in {assumed}"));
            }
        }
        let factor = source.unit.as_deref().map_or(Ok(1.0), |unit| {
            units::factor(si, unit).ok_or_else(|| {
                let remedy =
                    format!("give one of {} in [brackets], or a `scale` in a mapping file", units::choices(si));
                format!("`{heading}` is in `{unit}`, which is no unit for it; {remedy}")
            })
        })?;
        if let Some((count, line, text)) = &column.words {
            let place = format!("{}:{line}: `{text}` in `{heading}` is no number", table.name);
            self.warnings.push(format!("{place}; such cells, {count} in all, count as gaps"));
        }
        if table.columns.iter().filter(|other| other.heading == *heading).count() > 1 {
            self.warnings.push(format!("{}: several columns are named `{heading}`; the first is used", table.name));
        }
        let values = column.values.iter().map(|value| (source.scale * value + source.offset) * factor).collect();
        self.signals.push(Signal { channel: channel.to_owned(), unit: si.to_owned(), source, is_mapped, values });
        Ok(())
    }

    /// Says which columns were taken for which channels, and completes the mapping with them.
    fn say_guesses(&mut self, table: &Table) {
        let mut named = Vec::new();
        for Signal { channel, source, is_mapped, .. } in &self.signals {
            self.mapping.0.retain(|entry| entry.channel != *channel);
            self.mapping.0.push(Entry {
                channel: channel.clone(),
                source: Some(source.clone()),
                origin: table.name.clone(),
            });
            if !is_mapped && !source.column.eq_ignore_ascii_case(channel) {
                named.push(format!("`{}` is taken for `{channel}`", source.text()));
            }
        }
        self.guesses.splice(0..0, named);
    }

    pub fn signal(&self, channel: &str) -> Option<&Signal> {
        self.signals.iter().find(|signal| signal.channel == channel)
    }

    /// Without its gaps.
    pub fn trace(&self, channel: &str) -> Option<Trace> {
        Some(Trace::new(&self.time, &self.signal(channel)?.values))
    }

    /// Keeps the rows from `from` to `to`, s, and the signals that have a value among them.
    pub fn crop(&mut self, from: f64, to: f64) {
        let end = self.time.partition_point(|&time| time <= to + 1e-9);
        let rows = self.time.partition_point(|&time| time < from - 1e-9).min(end)..end;
        for values in self.signals.iter_mut().map(|signal| &mut signal.values).chain([&mut self.time]) {
            *values = values[rows.clone()].to_vec();
        }
        self.signals.retain(|signal| signal.values.iter().any(|value| value.is_finite()));
    }
}

/// By its whole heading, or else by its name, where one in the same unit comes first.
fn find(table: &Table, source: &Source) -> Result<usize, String> {
    let wanted = &source.column;
    let is_same = |a: &str| a.to_lowercase() == wanted.to_lowercase();
    let tests: [&dyn Fn(&Column) -> bool; 4] = [
        &|column| column.heading == *wanted,
        &|column| column.name == *wanted && column.unit == source.unit,
        &|column| column.name == *wanted,
        &|column| is_same(&column.heading) || is_same(&column.name),
    ];
    tests.iter().find_map(|test| table.columns.iter().position(test)).ok_or_else(|| {
        match units::split_brackets(wanted) {
            Some((name, unit)) if find(table, &Source::plain(name)).is_ok() => {
                format!("`{unit}` is no unit that Skidpad knows; give another, or a `scale` in a mapping file")
            }
            _ => {
                let names = table.columns.iter().map(|column| &column.name).filter(|name| !name.is_empty());
                format!("{} has no column `{wanted}`; {}", table.name, suggest(wanted, names))
            }
        }
    })
}
