//! What is asked after a drive.

use serde::{Deserialize, Serialize};
use skidpad_spec::{Document, Error, Files, Kind, Result};
use std::collections::BTreeMap;
use ts_rs::TS;

const BUILT_IN: &str = include_str!("questionnaires.toml");
const LONGEST_ANSWER: usize = 4000;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Questionnaire {
    pub name: String,
    pub title: String,
    /// The steps that each question is answered in. Without any, the answers are text and may be left out.
    #[serde(default)]
    pub scale: Vec<String>,
    /// What the scale's two ends mean.
    #[serde(default)]
    pub ends: Option<[String; 2]>,
    /// The value of the first step. Each next one has one more.
    #[serde(default = "one")]
    pub first: i32,
    pub question: Vec<Question>,
    #[serde(default, skip_serializing)]
    #[ts(skip)]
    score: Vec<Score>,
}

fn one() -> i32 {
    1
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub name: String,
    pub text: String,
}

/// `weight` times the sum of some answers. One that is listed twice counts twice.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    name: String,
    weight: f64,
    of: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Number(f64),
    Text(String),
}

pub(crate) fn built_in() -> Result<Vec<Questionnaire>> {
    let document = Document::from_text(&Files::default(), Kind::Study, "questionnaires.toml", BUILT_IN)?;
    document.section("questionnaire").map_or(Ok(Vec::new()), |list| list.parse())
}

impl Questionnaire {
    /// The error is a key within it, and what is wrong there.
    pub(crate) fn check(&self) -> std::result::Result<(), (&'static str, String)> {
        let names = Vec::from_iter(self.question.iter().map(|it| &it.name).chain(self.score.iter().map(|it| &it.name)));
        if let Some(name) = names.iter().copied().chain([&self.name]).find(|name| !crate::is_plain(name)) {
            return Err(("name", format!("`{name}` cannot head a column; {}", crate::PLAIN)));
        }
        if let Some((_, name)) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
            return Err(("question", format!("two are named `{name}`; give each a name of its own")));
        }
        let is_rated = |name: &&String| !self.scale.is_empty() && self.question.iter().any(|it| it.name == **name);
        match self.score.iter().flat_map(|score| &score.of).find(|name| !is_rated(name)) {
            Some(name) => Err(("score", format!("`{name}` is not one of its questions with a scale"))),
            _ if self.score.iter().any(|it| !(-1e6..1e6).contains(&it.weight)) => {
                Err(("score", "a weight must be a number of less than a million".to_owned()))
            }
            _ if self.question.is_empty() => Err(("question", "it has none; add one".to_owned())),
            _ if self.scale.len() == 1 || self.scale.len() > 21 => Err(("scale", "give 2 to 21 steps".to_owned())),
            _ => Ok(()),
        }
    }

    /// Its answers among `given`, and its scores, each as `QUESTIONNAIRE.NAME`.
    pub(crate) fn take(&self, given: &BTreeMap<String, Answer>) -> Result<Vec<(String, Answer)>> {
        let key = |name: &str| format!("{}.{name}", self.name);
        let is_step = |value: f64| (0..self.scale.len()).any(|step| f64::from(self.first) + step as f64 == value);
        let mut taken = Vec::new();
        for Question { name, text } in &self.question {
            let answer = match (given.get(&key(name)), self.scale.is_empty()) {
                (Some(Answer::Number(value)), false) if is_step(*value) => Answer::Number(*value),
                (_, false) => return Err(Error::new(format!("choose one of the steps for “{text}”"))),
                (Some(Answer::Text(words)), _) if words.chars().count() <= LONGEST_ANSWER => {
                    Answer::Text(words.clone())
                }
                (None, _) => Answer::Text(String::new()),
                _ => return Err(Error::new(format!("answer “{text}” in up to {LONGEST_ANSWER} characters"))),
            };
            taken.push((key(name), answer));
        }
        for Score { name, weight, of } in &self.score {
            let value =
                |name: &String| if let Some(Answer::Number(value)) = given.get(&key(name)) { *value } else { 0.0 };
            let score = weight * of.iter().map(value).sum::<f64>();
            taken.push((key(name), Answer::Number((score * 1e6).round() / 1e6)));
        }
        Ok(taken)
    }
}
