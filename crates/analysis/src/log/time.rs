//! Puts a log's rows on a time that rises from 0.

use super::Log;
use crate::Table;
use skidpad_spec::{Error, Result, suggest};

const DAY: f64 = 86_400.0;
/// A step in time is a gap if it is longer than this, s, and than so many usual steps.
const GAP: (f64, f64) = (0.25, 5.0);

pub fn order(log: &mut Log, table: &Table) -> Result<()> {
    let refuse = |message: String| Error::in_file(&table.name, message);
    let Some(index) = log.signals.iter().position(|signal| signal.channel == "time") else {
        let names = table.columns.iter().map(|column| &column.name).filter(|name| !name.is_empty());
        return Err(refuse(format!(
            "no column is known to be the time; add `--map time=COLUMN`, and {}",
            suggest("", names)
        )));
    };
    let mut times = log.signals.remove(index).values;
    let mut rows = Vec::from_iter((0..times.len()).filter(|&row| times[row].is_finite()));
    if let Some(first) = times.iter().position(|time| !time.is_finite()) {
        let (line, count) = (table.lines[first], times.len() - rows.len());
        log.warnings.push(format!("{}:{line}: rows without a time, {count} in all, are left out", table.name));
    }
    // Some loggers put the newest first.
    if rows.windows(2).all(|pair| times[pair[1]] <= times[pair[0]]) {
        rows.reverse();
    }
    for pair in rows.windows(2) {
        let (before, now) = (times[pair[0]], &mut times[pair[1]]);
        if (DAY - 60.0..DAY).contains(&(before - *now)) || before >= DAY && before - *now > 0.5 * DAY && *now < DAY {
            *now += DAY;
        }
        if *now < before {
            let message = format!(
                "the time goes back by {:.4} s; sort the rows, or give each run a file of its own",
                before - *now
            );
            return Err(refuse(message).at_line(table.lines[pair[1]]));
        }
    }
    // To the microsecond, which is all that a time counted from 1970 holds.
    log.time = rows.iter().map(|&row| ((times[row] - times[rows[0]]) * 1e6).round() / 1e6).collect();
    for signal in &mut log.signals {
        signal.values = rows.iter().map(|&row| signal.values[row]).collect();
    }
    match log.time.last().copied().unwrap_or(0.0) {
        0.0 => return Err(refuse("its time does not advance; it needs at least two rows at different times".into())),
        length if length > DAY => {
            return Err(refuse("it lasts over a day; give the time's unit, as in `--map \"time=COLUMN [ms]\"`".into()));
        }
        _ => log.crop(0.0, DAY),
    }

    let steps = Vec::from_iter(log.time.windows(2).map(|pair| (pair[1] - pair[0], pair[0])));
    let usual = steps.iter().map(|step| step.0).sum::<f64>() / steps.len() as f64;
    let longest = steps.iter().max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((gap, at)) = longest.filter(|(gap, _)| *gap > GAP.0.max(GAP.1 * usual)) {
        log.warnings.push(format!(
            "{}: there are no rows for {gap:.2} s after {at:.2} s; the inputs go straight across",
            table.name
        ));
    }
    Ok(())
}
