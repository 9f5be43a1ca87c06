//! What one cell holds.

use crate::units;

/// What loggers and spreadsheets write for a sample that is missing.
const NOTHING: [&str; 10] = ["", "-", "--", "–", "na", "n/a", "#n/a", "null", "none", "?"];
/// No measurement comes near this, and loggers mark a bad sample with such a number. Nanoseconds since 1970 are less.
const HUGE: f64 = 1e20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Number(f64),
    Quantity(f64, &'a str),
    /// A time of day, perhaps with its date, s.
    Clock(f64),
    Text,
}

impl<'a> Cell<'a> {
    /// `decimal_mark` is the file's, and settles what `1,234` and `1.234` mean.
    pub fn read(text: &'a str, decimal_mark: char) -> Self {
        let text = text.strip_prefix('\'').unwrap_or(text);
        match number(text, decimal_mark) {
            Some(value) if value.abs() < HUGE => return Self::Number(value),
            Some(_) => return Self::Empty,
            None if NOTHING.iter().any(|word| text.eq_ignore_ascii_case(word)) => return Self::Empty,
            None => {}
        }
        let (digits, unit) = text.split_at(text.find(|c: char| c.is_alphabetic() || "%°".contains(c)).unwrap_or(0));
        let quantity = number(digits.trim(), decimal_mark).filter(|_| units::is_unit(unit));
        quantity.map(|value| Self::Quantity(value, unit)).or_else(|| clock(text).map(Self::Clock)).unwrap_or(Self::Text)
    }

    pub fn is_value(self) -> bool {
        !matches!(self, Self::Empty | Self::Text)
    }
}

fn number(text: &str, decimal_mark: char) -> Option<f64> {
    if let (Ok(value), '.') = (text.parse(), decimal_mark) {
        return Some(value);
    }
    let other = if decimal_mark == '.' { ',' } else { '.' };
    let text = text.replace('\u{2212}', "-");
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((&text, ""));
    let groups =
        Vec::from_iter(whole.trim_start_matches(['-', '+']).split([other, ' ', '\'', '’', '\u{a0}', '\u{202f}']));
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups.len() > 1
        && (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups.iter().all(|group| is_digits(group))
        && groups[1..].iter().all(|group| group.len() == 3);
    let sign = if whole.starts_with('-') { "-" } else { "" };
    if is_grouped { format!("{sign}{}.{fraction}", groups.concat()) } else { text.replace(',', ".") }.parse().ok()
}

/// `14:03:07.25` or `03:07.25`, after any date. The date is left out: [`crate::Log`] allows for midnight.
fn clock(text: &str) -> Option<f64> {
    let time = text.split(['T', ' ']).find(|part| part.contains(':'))?.split(['Z', '+', '-']).next()?;
    let parts = time.split(':').map(|part| part.replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite()));
    let parts = parts.collect::<Option<Vec<_>>>().filter(|parts| matches!(parts.len(), 2 | 3))?;
    Some(parts.iter().fold(0.0, |seconds, part| 60.0 * seconds + part))
}
