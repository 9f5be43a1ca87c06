//! All that is known of one participant. Its JSON is a stored format.

use crate::{Answer, PLAIN, Questionnaire, Ride, Study, is_plain};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skidpad_spec::{Error, Result};
use std::collections::BTreeMap;
use ts_rs::TS;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub participant: String,
    /// Which of the study's orders they have, from 0, and that order as it was when they began.
    pub number: usize,
    pub order: Vec<String>,
    /// Those that have ended.
    pub drives: Vec<Drive>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    pub condition: String,
    pub is_practice: bool,
    pub ride: Ride,
    /// In UTC, as ISO 8601 writes it.
    pub ended: String,
    /// None until it has been worked out from the drive's commands.
    pub outcome: Option<Outcome>,
    /// In the order in which they were asked; none until they are given.
    pub answers: Option<Vec<(String, Answer)>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub outcome: String,
    pub cause: Option<String>,
    /// s.
    pub time: f64,
    pub metrics: BTreeMap<String, f64>,
    /// From the results' folder.
    pub recording: String,
}

/// What a participant does next. `drive` counts from 1. The condition's name is left out, to keep them blind to it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "StudyStep")]
pub enum Step {
    Drive {
        drive: usize,
        of: usize,
        is_practice: bool,
        instructions: String,
        ride: Ride,
        duration: Option<f64>,
        volume: f64,
    },
    Questions {
        drive: usize,
        of: usize,
        questionnaires: Vec<Questionnaire>,
    },
    Done,
}

impl Record {
    /// With the first number that none of the `others` has, so that whoever replaces a dropout gets their order.
    pub fn begin(study: &Study, participant: &str, others: &[Self]) -> Result<Self> {
        if !is_plain(participant) {
            return Err(Error::new(format!("this cannot be a participant's code; {PLAIN}")));
        }
        let number = (0..).find(|number| others.iter().all(|it| it.number != *number)).unwrap_or_default();
        let (participant, order) = (participant.to_owned(), study.order_of(number));
        Ok(Self { version: VERSION, participant, number, order, drives: Vec::new() })
    }

    pub fn read(name: &str, text: &str, study: &Study) -> Result<Self> {
        let refuse = |why: String| Error::in_file(name, why);
        let damaged = |error| refuse(format!("this record is damaged ({error}); restore it, or move its folder away"));
        let value: Value = serde_json::from_str(text).map_err(damaged)?;
        if let Some(newer) = value["version"].as_u64().filter(|&version| version > VERSION.into()) {
            return Err(refuse(format!(
                "this record has format {newer} and this Skidpad reads {VERSION}; update Skidpad"
            )));
        }
        let record: Self = serde_json::from_value(value).map_err(damaged)?;
        if !is_plain(&record.participant) || record.drives.len() > record.order.len() {
            return Err(refuse("this record is damaged; restore it, or move its folder away".to_owned()));
        }
        match record.order[record.done()..].iter().find(|name| study.condition(name).is_none()) {
            Some(name) => Err(refuse(format!(
                "this participant has yet to do `{name}`, which the study does not have; put it back, or choose another --out"
            ))),
            None => Ok(record),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// How many drives have been made and answered.
    pub fn done(&self) -> usize {
        self.drives.iter().take_while(|it| it.answers.is_some()).count()
    }

    pub fn step(&self, study: &Study) -> Step {
        let Some(next) = self.order.get(self.done()).and_then(|name| study.condition(name)).cloned() else {
            return Step::Done;
        };
        let (drive, of) = (self.done() + 1, self.order.len());
        if self.drives.len() >= drive {
            return Step::Questions { drive, of, questionnaires: next.questionnaires };
        }
        let crate::Condition { is_practice, instructions, ride, duration, volume, .. } = next;
        Step::Drive { drive, of, is_practice, instructions, ride, duration, volume }
    }

    pub fn end_drive(&mut self, study: &Study, number: usize, ended: String) -> Result<()> {
        let is_due = matches!(self.step(study), Step::Drive { drive, .. } if drive == number);
        let condition = is_due.then(|| study.condition(&self.order[number - 1])).flatten().ok_or_else(out_of_turn)?;
        self.drives.push(Drive {
            condition: condition.name.clone(),
            is_practice: condition.is_practice,
            ride: condition.ride.clone(),
            ended,
            outcome: None,
            answers: condition.questionnaires.is_empty().then(Vec::new),
        });
        Ok(())
    }

    /// `given` has each answer as `QUESTIONNAIRE.QUESTION`.
    pub fn answer(&mut self, study: &Study, number: usize, given: &BTreeMap<String, Answer>) -> Result<()> {
        match self.step(study) {
            Step::Questions { drive, questionnaires, .. } if drive == number => {
                let answers: Result<Vec<_>> = questionnaires.iter().map(|it| it.take(given)).collect();
                self.drives[drive - 1].answers = Some(answers?.concat());
                Ok(())
            }
            _ => Err(out_of_turn()),
        }
    }
}

fn out_of_turn() -> Error {
    Error::new("this participant is at another step, perhaps in another window; reload the page to go on from there")
}
