//! A study's file.

use crate::question::{self, Questionnaire};
use crate::{Order, PLAIN, is_plain};
use serde::{Deserialize, Serialize};
use skidpad_spec::{Document, Files, Kind, Result, suggest, unit};
use toml::{Table, Value};
use ts_rs::TS;

const MOST_CONDITIONS: usize = 64;
/// dB.
const QUIETEST: f64 = -120.0;
/// A setting's text with such an ending names a file beside the study.
const FILES: [&str; 3] = [".toml", ".tir", ".csv"];

#[derive(Clone, Debug)]
pub struct Study {
    pub title: String,
    pub instructions: String,
    pub order: Order,
    pub seed: u32,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub name: String,
    /// It comes before the others, in the same place for everybody.
    pub is_practice: bool,
    pub instructions: String,
    pub ride: Ride,
    /// s.
    pub duration: Option<f64>,
    /// dB over the page's own, and never positive.
    pub volume: f64,
    pub questionnaires: Vec<Questionnaire>,
}

/// As on the command line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "StudyRide")]
pub struct Ride {
    pub scenario: Option<String>,
    pub vehicle: Option<String>,
    pub world: Option<String>,
    pub set: Vec<String>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudySpec {
    title: String,
    #[serde(default, rename = "description")]
    _description: String,
    /// Shown before the first drive.
    #[serde(default)]
    instructions: String,
    #[serde(default)]
    order: Order,
    /// Of a `random` order.
    #[serde(default)]
    seed: u32,
    /// What holds for all conditions.
    #[serde(default)]
    every: ConditionSpec,
    condition: Vec<ConditionSpec>,
    #[serde(default)]
    questionnaire: Vec<Questionnaire>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConditionSpec {
    /// Letters, digits, `-` and `_`.
    name: String,
    /// It comes before the others, for everybody.
    practice: bool,
    /// Shown before the drive.
    instructions: Option<String>,
    /// A built-in name, or a file beside the study.
    scenario: Option<String>,
    /// A built-in name, or a file beside the study.
    vehicle: Option<String>,
    /// A built-in name, or a file beside the study.
    world: Option<String>,
    /// Keys as for `--set`.
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Overrides"))]
    set: Table,
    /// The drive ends after this, or when its scenario does, or when it is ended in the menu.
    #[serde(deserialize_with = "unit::positive::time")]
    duration: Option<f64>,
    /// Of the sound, in dB over the page's own: 0, which is the default, or less.
    volume: Option<f64>,
    /// The questionnaires after it.
    ask: Option<Vec<String>>,
}

impl Study {
    /// A built-in name or a file.
    pub fn load(files: &Files, reference: &str) -> Result<Self> {
        let document = Document::find(files, Kind::Study, reference)?;
        let StudySpec { title, instructions, order, seed, every, condition, mut questionnaire, .. } =
            document.parse()?;
        for (index, own) in questionnaire.iter().enumerate() {
            let error = |key: &str, why: String| document.error(&format!("questionnaire.{}.{key}", own.name), why);
            own.check().map_err(|(key, why)| error(key, why))?;
            if questionnaire[..index].iter().any(|it| it.name == own.name) {
                return Err(error("name", "two have this name; give each its own".to_owned()));
            }
        }
        questionnaire.extend(question::built_in()?);
        if !(1..=MOST_CONDITIONS).contains(&condition.len()) {
            return Err(document.error("condition", format!("a study has 1 to {MOST_CONDITIONS} of these")));
        }
        if !every.name.is_empty() || every.practice {
            return Err(document.error("every", "`name` and `practice` belong to a single condition"));
        }
        let mut conditions: Vec<Condition> = Vec::new();
        for own in &condition {
            let key = format!("condition.{}", own.name);
            if !is_plain(&own.name) {
                return Err(document.error(key.trim_end_matches('.'), format!("each needs a `name`; {PLAIN}")));
            }
            if conditions.iter().any(|it| it.name.eq_ignore_ascii_case(&own.name)) {
                return Err(document.error(&key, "two conditions have this name; give each its own"));
            }
            conditions.push(Condition::of(&document, [(&key, own), ("every", &every)], &questionnaire)?);
        }
        Ok(Self { title, instructions, order, seed, conditions })
    }

    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.conditions.iter().find(|it| it.name == name)
    }

    /// The conditions' names, for a participant's number from 0.
    pub fn order_of(&self, participant: usize) -> Vec<String> {
        let (practice, measured): (Vec<_>, Vec<_>) = self.conditions.iter().partition(|it| it.is_practice);
        let order = self.order.of(measured.len(), participant, self.seed).into_iter().map(|index| measured[index]);
        practice.into_iter().chain(order).map(|it| it.name.clone()).collect()
    }

    /// The orders are balanced after each so many participants.
    pub fn period(&self) -> Option<usize> {
        self.order.period(self.conditions.iter().filter(|it| !it.is_practice).count())
    }
}

impl Condition {
    /// From its own table and then the one for all, each with its key.
    fn of(document: &Document, tables: [(&str, &ConditionSpec); 2], known: &[Questionnaire]) -> Result<Self> {
        let [(_, own), (_, every)] = tables;
        let beside = |key: &str, name: &str| Files::beside(document.file_of(key).as_deref(), name);
        let reference = |pick: fn(&ConditionSpec) -> Option<&String>| {
            let (key, name) = tables.iter().find_map(|(key, table)| Some((key, pick(table)?)))?;
            Some(if name.contains(['.', '/', '\\']) { beside(key, name) } else { name.clone() })
        };
        let mut set = Vec::new();
        for (key, table) in tables.iter().rev() {
            flatten("", &table.set, &|name| beside(key, name), &mut set);
        }
        let ride = Ride {
            scenario: reference(|it| it.scenario.as_ref()),
            vehicle: reference(|it| it.vehicle.as_ref()),
            world: reference(|it| it.world.as_ref()),
            set: set.into_iter().map(|(key, value)| format!("{key}={value}")).collect(),
        };
        let mut questionnaires: Vec<Questionnaire> = Vec::new();
        if let Some((key, names)) = tables.iter().find_map(|(key, table)| Some((key, table.ask.as_ref()?))) {
            for name in names {
                let unknown = || {
                    format!("there is no questionnaire `{name}`; {}", suggest(name, known.iter().map(|it| &it.name)))
                };
                let found = known
                    .iter()
                    .find(|it| it.name == *name)
                    .ok_or_else(|| document.error(&format!("{key}.ask"), unknown()))?;
                if !questionnaires.contains(found) {
                    questionnaires.push(found.clone());
                }
            }
        }
        let (key, volume) = tables.iter().find_map(|(key, table)| Some((*key, table.volume?))).unwrap_or_default();
        if !(QUIETEST..=0.0).contains(&volume) {
            let why = format!("it is {volume} dB; give {QUIETEST} to 0, and set the loudest condition by the speakers");
            return Err(document.error(&format!("{key}.volume"), why));
        }
        let instructions = own.instructions.clone().or(every.instructions.clone()).unwrap_or_default();
        let (name, duration) = (own.name.clone(), own.duration.or(every.duration));
        Ok(Self { name, is_practice: own.practice, instructions, ride, duration, volume, questionnaires })
    }
}

/// Adds a table's leaves as `--set` takes them, in place of those with the same key.
fn flatten(prefix: &str, table: &Table, beside: &dyn Fn(&str) -> String, into: &mut Vec<(String, String)>) {
    for (name, value) in table {
        let key = format!("{prefix}{name}");
        let text = match value {
            Value::Table(inner) => {
                flatten(&format!("{key}."), inner, beside, into);
                continue;
            }
            Value::String(name) if FILES.iter().any(|it| name.to_ascii_lowercase().ends_with(it)) => beside(name),
            // Without quotes it reads better in the table, unless it would then be taken for something else.
            Value::String(text) if text.parse::<Value>().is_err() && !text.is_empty() && text.trim() == text => {
                text.clone()
            }
            other => other.to_string(),
        };
        into.retain(|(old, _)| *old != key);
        into.push((key, text));
    }
}
