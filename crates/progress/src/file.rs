//! The progress file: reading it strictly, and writing it.

use crate::rider::{ALL_STARS, LONGEST_NAME, Rider, Tally, one_line};
use crate::{Roster, TableOptions};
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use skidpad_spec::{Error, Files, Limit, Result};
use std::collections::BTreeSet;

const KIND: &str = "progress";
const VERSION: u64 = 1;
pub const MOST_BYTES: usize = Limit::PROGRESS.bytes() as usize;
/// Of one thing in one visit. No one rides this much, and sums of such counts stay meaningful.
const MOST_TIMES: u32 = 1_000_000;
const AGAIN: &str = "export it again from the rider's browser";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<R> {
    kind: String,
    version: u64,
    riders: Vec<R>,
}

pub(crate) fn write(riders: Vec<&Rider>, is_for_people: bool) -> String {
    let file = File { kind: KIND.to_owned(), version: VERSION, riders };
    let text = if is_for_people { serde_json::to_string_pretty(&file) } else { serde_json::to_string(&file) };
    text.expect("a progress file has only text as keys") + "\n"
}

pub(crate) fn read(name: &str, files: &Files) -> Result<Vec<Rider>> {
    let refuse = |message: String| Error::in_file(name, message);
    let not_progress = || refuse("this is not a progress file; riders make one with Export, in Skidpad's menu".into());
    Limit::PROGRESS.check(name, files.get(name)?.len() as u64)?;
    let text = files.text(name).map_err(|_| not_progress())?;
    match text.trim_start().chars().next() {
        None => return Err(refuse(format!("this file is empty; {AGAIN}"))),
        Some('{') => {}
        Some(_) => return Err(not_progress()),
    }

    let damaged = |error: serde_json::Error| {
        let words = error.to_string();
        let cause = words.rsplit_once(" at line ").map_or(words.as_str(), |(cause, _)| cause);
        let cause = one_line(&cause.replace("u32", "a count").replace("f64", "a number"), 200);
        let what = if error.is_eof() { "cut off".to_owned() } else { format!("damaged ({cause})") };
        refuse(format!("this file is {what}; {AGAIN}")).at_line(error.line())
    };
    // A later format may have any shape, so kind and version are judged before the rest.
    let tree: Value = serde_json::from_str(&text).map_err(damaged)?;
    if tree["kind"] != KIND {
        return Err(not_progress());
    }
    match tree["version"].as_u64() {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(refuse(format!(
                "this file has format {newer} and this Skidpad reads {VERSION}; update Skidpad"
            )));
        }
        _ => return Err(refuse(format!("this file is damaged (it has no proper version); {AGAIN}"))),
    }
    let reader = || serde_json::Deserializer::from_str(&text);
    UniqueKeys.deserialize(&mut reader()).map_err(damaged)?;
    let file: File<Rider> = serde_path_to_error::deserialize(&mut reader()).map_err(|error| {
        let key = error.path().to_string();
        damaged(error.into_inner()).at_key(key)
    })?;
    if file.riders.is_empty() {
        return Err(refuse(format!("this file holds no rider; {AGAIN}")));
    }
    for (index, rider) in file.riders.iter().enumerate() {
        validate(rider).map_err(|cause| {
            refuse(format!("this file is damaged ({}); {AGAIN}", one_line(&cause, 200)))
                .at_key(format!("riders[{index}]"))
        })?;
    }
    Ok(file.riders.into_iter().map(|rider| Rider { name: one_line(&rider.name, LONGEST_NAME), ..rider }).collect())
}

/// What `skidpad check --json` prints about a progress file.
pub fn check(name: &str, files: &Files) -> Result<Value> {
    let mut roster = Roster::default();
    roster.merge_file(name, files)?;
    let table = roster.table(&TableOptions { unnamed: "Unnamed".to_owned(), ..TableOptions::default() });
    let unnamed = table.riders.iter().any(|rider| !rider.is_named).then_some("a rider in it has no name");
    // These go to a terminal.
    let plain = |word: &str| one_line(word, LONGEST_NAME);
    Ok(json!({
        "kind": KIND,
        "riders": Vec::from_iter(table.riders.iter().map(|rider| &rider.name)),
        "lessons": Vec::from_iter(table.lessons.iter().map(|lesson| plain(&lesson.name))),
        "attempts": table.riders.iter().map(|rider| u64::from(rider.attempts)).sum::<u64>(),
        "badges": table.riders.iter().map(|rider| rider.badges).sum::<u32>(),
        "crashes": serde_json::Map::from_iter(table.crashes.iter().map(|count| (plain(&count.name), count.times.into()))),
        "warnings": Vec::from_iter(unnamed),
    }))
}

/// Finds what no ride could have written.
fn validate(rider: &Rider) -> std::result::Result<(), String> {
    if let Some(id) = rider.visits.iter().map(|visit| &visit.id).chain([&rider.id]).find(|id| !is_id(id)) {
        return Err(format!("`{id}` is not an id"));
    }
    if rider.name.chars().count() > LONGEST_NAME {
        return Err(format!("a name has more than {LONGEST_NAME} characters"));
    }
    for visit in &rider.visits {
        if !is_date(&visit.date) {
            return Err(format!("`{}` is not a date such as 2026-05-31", visit.date));
        }
        if visit.crashes.values().any(|&times| times > MOST_TIMES) {
            return Err("it counts too many crashes".to_owned());
        }
        for (lesson, tally) in &visit.lessons {
            let flaw = if lesson.is_empty() { Some("has no name") } else { flaw_in(tally) };
            flaw.map_or(Ok(()), |flaw| Err(format!("the lesson `{lesson}` {flaw}")))?;
        }
    }
    Ok(())
}

fn flaw_in(tally: &Tally) -> Option<&'static str> {
    let mut counts = tally.crashes.values().chain(tally.risks.values()).chain([&tally.attempts]);
    let flaws = [
        (counts.any(|&times| times > MOST_TIMES), "has a count that is too large"),
        (tally.passes > tally.attempts, "has more passes than attempts"),
        (tally.best_stars > ALL_STARS, "has more than three stars"),
        (tally.passes == 0 && (tally.best_stars > 0 || tally.best_time.is_some()), "has a result and no pass"),
        (tally.best_time.is_some_and(|time| !(0.0..1e9).contains(&time)), "has an impossible time"),
    ];
    flaws.into_iter().find_map(|(is_flawed, flaw)| is_flawed.then_some(flaw))
}

pub(crate) fn is_id(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

pub(crate) fn is_date(date: &str) -> bool {
    let number = |part: &str, digits: usize, most: u32| {
        let is_digits = part.len() == digits && part.bytes().all(|byte| byte.is_ascii_digit());
        is_digits && part.parse().is_ok_and(|value| (1..=most).contains(&value))
    };
    matches!(Vec::from_iter(date.split('-'))[..], [y, m, d] if number(y, 4, 9999) && number(m, 2, 12) && number(d, 2, 31))
}

/// Refuses JSON in which an object has a key twice. Serde's maps would keep the last and drop the other unseen.
struct UniqueKeys;

impl<'de> DeserializeSeed<'de> for UniqueKeys {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> std::result::Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> std::result::Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = ();

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        while list.next_element_seed(UniqueKeys)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = map.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(serde::de::Error::custom(format!("`{key}` comes twice")));
            }
            map.next_value_seed(UniqueKeys)?;
        }
        Ok(())
    }
}
