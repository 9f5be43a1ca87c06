//! A scenario file as a draft. It takes what it knows, and then makes sure that nothing was left behind.

use crate::write::{LIMIT, in_a_message, is_blank, tidy};
use crate::{Crossing, Draft, Goal, Hazard, SlowZone, Speed, SpeedUnit, Start, World};
use skidpad_spec::unit::{ANGLE, Dimension, LENGTH, Quantities, SPEED, Sign, TIME};
use skidpad_spec::{Document, Files, Kind, Result};
use toml::Value;

/// The simulator's own, for a file that leaves them out: of a goal, and of a condition's `near`, m.
const GOAL_RADIUS: f64 = 4.0;
const NEAR: f64 = 5.0;

impl Draft {
    pub fn read(name: &str, files: &Files) -> Result<Self> {
        let document = Document::open(files, Kind::Scenario, name)?;
        let draft = known_parts(document.value());
        match lost(document.value(), Some(&draft.to_table().into()), "") {
            None => Ok(draft),
            Some(key) => {
                let message =
                    "the editor cannot show this and would lose it; change this lesson in a text editor instead";
                Err(document.error(&key, message))
            }
        }
    }
}

fn known_parts(file: &Value) -> Draft {
    let list = |key| file.get(key).and_then(Value::as_array).into_iter().flatten();
    let message = |key| file.get("messages").map(|messages| text(messages, key)).unwrap_or_default();
    let touched = Vec::from_iter(list("limit").filter_map(|limit| limit.get("when")?.get("touches")));
    let start = |start| Some(Start { at: place(start, "at")?, heading: heading(start) });
    Draft {
        title: text(file, "title"),
        description: text(file, "description"),
        vehicle: text(file, "vehicle"),
        world: file.get("world").map(World::of).unwrap_or_default(),
        is_timed: file.get("timed").and_then(Value::as_bool).unwrap_or_default(),
        sender: message("from"),
        start_message: message("start"),
        passed_message: message("passed"),
        start: file.get("start").and_then(start),
        goals: list("goal").map_while(goal).collect(),
        hazards: list("actor").map_while(|actor| hazard(actor, &touched)).collect(),
        zones: list("limit").map_while(|limit| slow_zone(limit, list("event"))).collect(),
    }
}

fn goal(goal: &Value) -> Option<Goal> {
    let (radius, stop) = (amount(goal, "radius", &LENGTH).unwrap_or(GOAL_RADIUS), amount(goal, "stop", &TIME));
    Some(Goal { at: place(goal, "at")?, radius: tidy(radius), stop: stop.map(tidy), message: text(goal, "message") })
}

fn hazard(actor: &Value, touched: &[&Value]) -> Option<Hazard> {
    let crossing = || {
        let within = amount(actor.get("when")?, "within", &LENGTH).unwrap_or(NEAR);
        Some(Crossing { to: place(actor.get("route")?, 0)?, speed: speed(actor, "speed")?, within: tidy(within) })
    };
    Some(Hazard {
        prop: text(actor, "prop"),
        at: place(actor, "at")?,
        heading: heading(actor),
        is_untouchable: actor.get("name").is_some_and(|name| touched.contains(&name)),
        crossing: crossing(),
    })
}

fn slow_zone<'a>(limit: &Value, mut events: impl Iterator<Item = &'a Value>) -> Option<SlowZone> {
    // Without `then` a limit restarts the lesson, which a slow zone does not.
    let when = limit.get("then").and(limit.get("when"))?;
    let most = speed(when, "faster_than")?;
    let warning = events.find(|event| text(event, "name") == format!("before-{}", text(limit, "name")));
    Some(SlowZone {
        at: place(when, "near")?,
        radius: tidy(amount(when, "within", &LENGTH).unwrap_or(NEAR)),
        limit: most,
        warning: warning.map(|event| text(event, "message").replace(&in_a_message(most), LIMIT)).unwrap_or_default(),
        message: text(limit, "message"),
    })
}

fn text(table: &Value, key: &str) -> String {
    table.get(key).and_then(Value::as_str).unwrap_or_default().to_owned()
}

/// In SI.
fn amount(table: &Value, key: &str, dimension: &Dimension) -> Option<f64> {
    f64::read(table.get(key)?, dimension, Sign::Any).ok()
}

fn place(holder: &Value, key: impl toml::value::Index) -> Option<[f64; 2]> {
    <[f64; 2]>::read(holder.get(key)?, &LENGTH, Sign::Any).ok().map(|at| at.map(tidy))
}

fn heading(table: &Value) -> f64 {
    tidy(amount(table, "heading", &ANGLE).unwrap_or_default().to_degrees())
}

fn speed(table: &Value, key: &str) -> Option<Speed> {
    let is_mph = text(table, key).to_lowercase().contains(SpeedUnit::Mph.symbol());
    let unit = if is_mph { SpeedUnit::Mph } else { SpeedUnit::Kmh };
    Some(Speed { amount: tidy(amount(table, key, &SPEED)? / SPEED.factor(unit.symbol())?), unit })
}

/// The first key at or under `key` whose value `kept` does not have.
fn lost(original: &Value, kept: Option<&Value>, key: &str) -> Option<String> {
    let inner = |part: &dyn std::fmt::Display| if key.is_empty() { part.to_string() } else { format!("{key}.{part}") };
    let field = key.rsplit('.').find(|part| part.parse::<usize>().is_err()).unwrap_or_default();
    let dimension = match field {
        // The editor names things by itself.
        "name" | "touches" if kept.is_some() => return None,
        "at" | "near" | "route" | "radius" | "within" => Some(&LENGTH),
        "speed" | "faster_than" => Some(&SPEED),
        "heading" => Some(&ANGLE),
        "stop" => Some(&TIME),
        _ => None,
    };
    match (original, kept) {
        _ if Some(original) == kept => None,
        (_, None) => (!is_blank(original) || original.is_bool() && field != "timed").then(|| key.to_owned()),
        (Value::Table(table), Some(kept)) => table.iter().find_map(|(k, value)| lost(value, kept.get(k), &inner(k))),
        (Value::Array(list), Some(kept)) => (0..list.len()).find_map(|i| lost(&list[i], kept.get(i), &inner(&i))),
        (_, Some(kept)) => {
            let amount = |value| f64::read(value, dimension?, Sign::Any).ok();
            let is_same = amount(original).zip(amount(kept)).is_some_and(|(a, b)| (a - b).abs() < 2e-3);
            (!is_same).then(|| key.to_owned())
        }
    }
}
