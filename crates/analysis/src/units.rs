//! Units as loggers spell them, and headings that hold one.

use skidpad_spec::unit::{self, Dimension};

/// By the SI unit as the channel table writes it.
const DIMENSIONS: [(&str, Dimension); 9] = [
    ("", unit::NUMBER),
    ("s", unit::TIME),
    ("m", unit::LENGTH),
    ("rad", unit::ANGLE),
    ("m/s", unit::SPEED),
    ("rad/s", unit::ANGULAR_SPEED),
    ("m/s²", unit::ACCELERATION),
    ("N", unit::FORCE),
    ("N·m", unit::TORQUE),
];

const SPELLINGS: [(&str, &[&str]); 11] = [
    ("s", &["sec", "secs", "second", "seconds"]),
    ("ms", &["msec", "millis", "milliseconds"]),
    ("deg", &["grad", "degs", "º"]),
    ("rad", &["radian", "radians"]),
    ("m/s", &["mps", "m/sec", "ms-1"]),
    ("km/h", &["kmh", "kmph", "km/hr"]),
    ("rad/s", &["radps", "rads", "rad/sec"]),
    ("deg/s", &["degps", "dps", "deg/sec", "°/sec", "grad/s", "degrees/s", "degree/s", "º/s"]),
    ("rpm", &["1/min", "u/min", "rev/min"]),
    ("m/s^2", &["mps2", "m/s/s", "mss", "ms2", "ms-2", "m/sec2"]),
    ("%", &["pct", "percent"]),
];
const TINY_TIMES: [(&str, f64); 4] = [("us", 1e-6), ("µs", 1e-6), ("μs", 1e-6), ("ns", 1e-9)];

/// The size in the SI unit `si` of the unit `text`, if it measures the same thing.
pub fn factor(si: &str, text: &str) -> Option<f64> {
    let plain = text.to_lowercase().replace([' ', '^'], "").replace('²', "2").replace('_', "/");
    if let Some(&(_, factor)) = TINY_TIMES.iter().find(|(name, _)| si == "s" && *name == plain) {
        return Some(factor);
    }
    let usual = SPELLINGS.iter().find(|(_, others)| others.contains(&&*plain)).map_or(&*plain, |(usual, _)| usual);
    match DIMENSIONS.iter().find(|(known, _)| *known == si) {
        Some((_, dimension)) => dimension.factor(usual).or_else(|| dimension.factor(&text.replace(['_', '-'], ""))),
        None => (text == si).then_some(1.0),
    }
}

pub fn is_unit(text: &str) -> bool {
    text.contains(|c: char| c.is_alphabetic() || "%°".contains(c))
        && DIMENSIONS.iter().any(|(si, _)| factor(si, text).is_some())
}

/// The units that would do for `si`, for a message.
pub fn choices(si: &str) -> String {
    let units = DIMENSIONS.iter().filter(|(known, _)| *known == si).flat_map(|(_, dimension)| dimension.units);
    let names = Vec::from_iter(units.map(|&(name, _)| name).filter(|name| !name.is_empty()));
    if names.is_empty() { si.to_owned() } else { names.join(", ") }
}

/// A unit as a row of units gives it, without its brackets; none where the cell says that there is none.
pub fn bare(cell: &str) -> Option<&str> {
    let unit = cell.trim().trim_matches(['(', ')', '[', ']', '{', '}', '<', '>']).trim();
    (!matches!(unit, "" | "-" | "–" | "1" | "0-1" | "0..1" | "none")).then_some(unit)
}

/// The name and what stands in brackets at the end of `text`.
pub fn split_brackets(text: &str) -> Option<(&str, &str)> {
    let open =
        [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')].into_iter().find(|(_, close)| text.ends_with(*close))?.0;
    let (name, rest) = text.rsplit_once(open)?;
    Some((name.trim_end_matches([' ', '_', '\n']), rest[..rest.len() - 1].trim())).filter(|(name, _)| !name.is_empty())
}

/// `Yaw rate [deg/s]`, `yaw_rate_degps` and `Yaw rate / deg/s` each give a name and a unit.
pub fn split_heading(heading: &str) -> (&str, Option<&str>) {
    if let Some((name, unit)) = split_brackets(heading) {
        return (name, bare(unit));
    }
    let is_separator = |c: char| " _/,.\n".contains(c);
    let splits = heading.match_indices(is_separator).map(|(at, _)| (&heading[..at], heading[at + 1..].trim()));
    let mut splits = splits.map(|(name, unit)| (name.trim_end_matches(is_separator).trim_end_matches(" in"), unit));
    splits
        .find(|(name, unit)| !name.is_empty() && is_unit(unit))
        .map_or((heading, None), |(name, unit)| (name, Some(unit)))
}
