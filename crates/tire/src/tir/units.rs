//! The `[UNITS]` section.

use super::syntax::{Entry, Listing};
use crate::magic::keys::Measure;
use std::f64::consts::PI;

const POUND_FORCE: f64 = 0.453_592_37 * 9.806_65;

/// Each unit's spellings, without spaces, underscores or a plural's s; and its size in SI.
type Names = &'static [(&'static str, f64)];

const LENGTH: Names = &[
    ("meter metre m", 1.0),
    ("mm millimeter millimetre", 1e-3),
    ("cm centimeter centimetre", 1e-2),
    ("km kilometer kilometre", 1e3),
    ("inch inche in", 0.0254),
    ("foot feet ft", 0.3048),
    ("mile", 1609.344),
];
const FORCE: Names = &[
    ("newton n", 1.0),
    ("kN knewton kilonewton", 1e3),
    ("daN decanewton dekanewton", 10.0),
    ("millinewton", 1e-3),
    ("lbf poundforce pound lb", POUND_FORCE),
    ("kip kpoundforce klbf", 1e3 * POUND_FORCE),
    ("ozf ounceforce", POUND_FORCE / 16.0),
    ("kgf kgforce kilogramforce", 9.806_65),
    ("dyne", 1e-5),
];
const ANGLE: Names = &[("radian rad", 1.0), ("degree deg", PI / 180.0)];
const TIME: Names =
    &[("second sec s", 1.0), ("ms millisecond millisec msec", 1e-3), ("minute min", 60.0), ("hour hr h", 3600.0)];
const PRESSURE: Names = &[
    ("pascal pa", 1.0),
    ("kPa kilopascal kpascal", 1e3),
    ("MPa megapascal", 1e6),
    ("bar", 1e5),
    ("psi", POUND_FORCE / (0.0254 * 0.0254)),
    ("ksi", 1e3 * POUND_FORCE / (0.0254 * 0.0254)),
];

/// The size in SI of a file's units.
pub struct Units {
    length: f64,
    force: f64,
    angle: f64,
    time: f64,
    pub pressure: Option<f64>,
}

impl Units {
    /// `assumed` gains the names of those that are not stated. An error is the entry at fault, and why.
    pub fn of<'a>(listing: &'a Listing, assumed: &mut Vec<&'static str>) -> Result<Self, (&'a Entry<'a>, String)> {
        let stated = |key: &str, names: Names| {
            // Only here, since other sections have such keys with numbers.
            let is_it = |it: &&Entry| it.key.eq_ignore_ascii_case(key) && it.section.eq_ignore_ascii_case("UNITS");
            let Some(entry) = listing.entries.iter().filter(is_it).rfind(|it| !it.value.is_empty()) else {
                return Ok(None);
            };
            let word = entry.value.replace([' ', '_', '-'], "").to_lowercase();
            let size_of = |word: &str| {
                names.iter().find(|(spellings, _)| spellings.split(' ').any(|it| it.eq_ignore_ascii_case(word)))
            };
            match size_of(&word).or_else(|| size_of(word.strip_suffix('s')?)) {
                Some(&(_, size)) => Ok(Some(size)),
                None => {
                    let known: Vec<&str> = names.iter().filter_map(|(it, _)| it.split(' ').next()).collect();
                    Err((entry, format!("this unit is not known; use one of {}", known.join(", "))))
                }
            }
        };
        let mut or_si = |key: &'static str, names: Names| {
            Ok(stated(key, names)?.unwrap_or_else(|| {
                assumed.push(key);
                1.0
            }))
        };
        Ok(Self {
            length: or_si("LENGTH", LENGTH)?,
            force: or_si("FORCE", FORCE)?,
            angle: or_si("ANGLE", ANGLE)?,
            time: or_si("TIME", TIME)?,
            pressure: stated("PRESSURE", PRESSURE)?,
        })
    }

    pub fn size(&self, measure: Measure) -> f64 {
        let Self { length, force, angle, time, pressure } = *self;
        match measure {
            Measure::Number => 1.0,
            Measure::Length => length,
            Measure::Force => force,
            Measure::Angle => angle,
            Measure::Speed => length / time,
            Measure::Pressure => pressure.unwrap_or(force / (length * length)),
            Measure::Stiffness => force / length,
            Measure::Damping => force * time / length,
            Measure::TorquePerAngle => force * length / angle,
        }
    }
}
