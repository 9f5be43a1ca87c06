//! From the coefficients that a file or a table gives to a tire: what is required, and what is assumed.

use super::keys::Key::{self, *};
use super::keys::{Group, KEYS, Table, Usual};
use super::{Combination, MagicFormula, Terms, Version};
use crate::{Side, Tire};

/// An ordinary road tire's, for a file that was fitted to side force alone.
const USUAL_LONGITUDINAL: [(Key, f64); 3] = [(PCX1, 1.55), (PEX1, 0.3), (PKX1, 20.0)];
/// m/s.
const USUAL_SPEED: f64 = 16.7;

/// In SI.
#[derive(Clone, Debug)]
pub struct Given {
    pub values: Table<Option<f64>>,
    pub version: Option<Version>,
    pub combination: Option<Combination>,
    pub side: Option<Side>,
    /// Pairs of deflection (m) and load (N).
    pub load_curve: Vec<[f64; 2]>,
    /// Whether they are from a `.tir` file, whose gaps its user may not know of.
    pub is_from_file: bool,
}

/// What is wrong with a key, and the remedy.
pub struct Fault(pub Key, pub String);

fn listed(keys: impl IntoIterator<Item = Key>) -> String {
    Vec::from_iter(keys.into_iter().map(Key::name)).join(", ")
}

impl Given {
    pub fn nothing() -> Self {
        let values = Table::new(|_| None);
        Self { values, version: None, combination: None, side: None, load_curve: Vec::new(), is_from_file: false }
    }

    /// Whether any of the group's coefficients is there, and not zero.
    pub fn has(&self, group: Group) -> bool {
        KEYS.iter().any(|&(key, its, _)| its == group && self.is_set(key))
    }

    fn is_set(&self, key: Key) -> bool {
        self.values[key].is_some_and(|value| value != 0.0)
    }

    /// The tire's warnings say what was assumed.
    pub fn build(mut self) -> Result<Tire, Fault> {
        let mut notes = Vec::new();
        let version = self.version.unwrap_or(Version::V61);
        // Exporters write 0 for what they do not use, though these would then leave no tire.
        for key in [Q_RE0, LCZ, LIP].into_iter().chain((!version.is_6()).then_some(PKY4)) {
            self.values[key].take_if(|value| *value == 0.0);
        }
        let combination = self.combination(&mut notes)?;
        if self.is_from_file {
            self.note_gaps(version, combination, &mut notes);
        }
        if self.has(Group::Lateral) && !self.has(Group::Longitudinal) {
            notes.push(
                "it has no longitudinal coefficients; Fx is an ordinary road tire's (PCX1 1.55, PEX1 0.3, PKX1 20), \
                 with the lateral friction"
                    .to_owned(),
            );
            USUAL_LONGITUDINAL.into_iter().for_each(|(key, value)| self.values[key] = Some(value));
            (self.values[PDX1], self.values[PDX2]) = (self.values[PDY1], self.values[PDY2]);
            self.values[LMUX] = self.values[LMUY];
        }
        let mut given = Table::new(|key| self.values[key].unwrap_or(key.neutral()));
        self.check(&given)?;
        if given[LONGVL] <= 0.0 {
            given[LONGVL] = USUAL_SPEED;
            if self.is_from_file && given.has_any(&[QSY3, QSY4, LMUV]) {
                notes.push(format!("it gives no LONGVL; {USUAL_SPEED} m/s is assumed"));
            }
        }
        let mut formula = MagicFormula {
            version,
            combination,
            side: self.side.unwrap_or(Side::Left),
            c: given.clone(),
            given,
            nominal_load: 0.0,
            loads: [0.0; 2],
            cambers: [0.0; 2],
            mirror: 1.0,
            handing: 1.0,
            has: Terms::default(),
        };
        formula.fold();
        formula.mount(formula.side);
        formula.note_oddities(&mut notes);
        formula.into_tire(&self, notes)
    }

    fn combination(&self, notes: &mut Vec<String>) -> Result<Combination, Fault> {
        let lacking: Vec<Key> = [RBX1, RCX1, RBY1, RCY1].into_iter().filter(|&key| !self.is_set(key)).collect();
        match (self.combination, lacking.first()) {
            (Some(Combination::Weighted), Some(&key)) => {
                Err(Fault(key, "`combination = \"weighted\"` needs it; give it, or choose `ellipse`".to_owned()))
            }
            (Some(chosen), _) => Ok(chosen),
            (None, None) => Ok(Combination::Weighted),
            (None, Some(_)) => {
                notes.push(format!(
                    "it lacks combined-slip coefficients ({} missing or 0); a friction ellipse combines the slips",
                    listed(lacking)
                ));
                Ok(Combination::Ellipse)
            }
        }
    }

    fn check(&self, values: &Table) -> Result<(), Fault> {
        let fault = |key: Key, why: &str| Err(Fault(key, format!("it is {}; {why}", values[key])));
        for key in [UNLOADED_RADIUS, FNOMIN, PCX1, PDX1, PKX1, PCY1, PDY1, PKY1, PKY2] {
            match self.values[key] {
                None if self.is_from_file => {
                    let why =
                        "it is missing or empty, and has no default; add it, or check that the file is not cut off";
                    return Err(Fault(key, why.to_owned()));
                }
                None => return Err(Fault(key, "it is missing, and has no default; add it".to_owned())),
                Some(value) if value.abs() < 1e-6 => return fault(key, "the formula gives no force with that"),
                Some(_) => {}
            }
        }
        for key in [UNLOADED_RADIUS, FNOMIN, PKX1, PKY4, LFZO, LCX, LMUX, LKX, LCY, LMUY, LKY, LCZ, LIP, Q_RE0] {
            if values[key] < 1e-6 {
                return fault(key, "it must be positive");
            }
        }
        let never_negative = [WIDTH, RIM_RADIUS, VERTICAL_STIFFNESS, VERTICAL_DAMPING, NOMPRES, INFLPRES, LMUV];
        match never_negative.into_iter().find(|&key| values[key] < 0.0) {
            Some(key) => fault(key, "it must not be negative"),
            None => Ok(()),
        }
    }

    fn note_gaps(&self, version: Version, combination: Combination, notes: &mut Vec<String>) {
        let groups = [
            (Group::Aligning, "aligning (Mz is 0 while it rolls)"),
            (Group::Overturning, "overturning (Mx is 0)"),
            (Group::Resistance, "rolling resistance (on a vehicle, the ground's own applies)"),
        ];
        let absent: Vec<&str> = groups.iter().filter(|(group, _)| !self.has(*group)).map(|&(_, words)| words).collect();
        if !absent.is_empty() {
            notes.push(format!("these groups of coefficients are missing or all 0: {}", absent.join(", ")));
        }
        let usual_here = if version.is_6() { Usual::In6 } else { Usual::In5 };
        let is_used = |group: Group| match group {
            Group::Scaling => true,
            Group::Combined => combination == Combination::Weighted,
            _ => self.has(group),
        };
        let gaps = KEYS.iter().filter(|&&(key, group, usual)| {
            self.values[key].is_none() && (usual == Usual::Always || usual == usual_here) && is_used(group)
        });
        let gaps: Vec<Key> = gaps.map(|&(key, ..)| key).collect();
        let with_default = |default: f64| {
            let keys = listed(gaps.iter().copied().filter(|key| key.neutral() == default));
            (!keys.is_empty()).then(|| format!("{default} for {keys}"))
        };
        let defaults: Vec<String> = [0.0, 1.0, 2.0].into_iter().filter_map(with_default).collect();
        if !defaults.is_empty() {
            notes.push(format!("defaults were used: {}", defaults.join("; ")));
        }
        if self.side.is_none() {
            notes.push("TYRESIDE names no side; it is taken as a left tire, and mirrored on the right".to_owned());
        }
    }
}

impl MagicFormula {
    fn note_oddities(&self, notes: &mut Vec<String>) {
        let g = &self.given;
        if self.c[PKY1] > 0.0 {
            notes.push(
                "its cornering stiffness is positive, unlike ISO's; on a vehicle its slip angle and camber are reversed"
                    .to_owned(),
            );
        }
        let [least, most] = self.pressures().map(|pressure| pressure / 1e3);
        let pressure = g[INFLPRES] / 1e3;
        let feels_it = g[NOMPRES] > 0.0 && g.has_any(&[PPX1, PPX2, PPX3, PPX4, PPY1, PPY2, PPY3, PPY4, PFZ1, QSY8]);
        if pressure > 0.0 && g[INFLPRES] != g[NOMPRES] {
            if !feels_it {
                notes
                    .push("it has no nominal pressure or no pressure coefficients, so pressure changes nothing".into());
            } else if !(least..=most).contains(&pressure) {
                notes.push(format!(
                    "a pressure of {pressure:.1} kPa is outside its range of {least:.0} to {most:.0} kPa; the nearer \
                     end is used"
                ));
            }
        }
    }
}
