//! A draft as a scenario file, laid out as a person would write it.

use crate::{Draft, Goal, Hazard, SlowZone, Speed};
use skidpad_spec::{FORMAT_VERSION, Files, Kind};
use std::fmt::Write;
use toml::{Table, Value};

/// In characters, before the extension.
const LONGEST_NAME: usize = 48;
/// How far before a slow zone its warning comes, m.
const NOTICE: f64 = 30.0;
pub(crate) const LIMIT: &str = "{limit}";

impl Draft {
    /// Progress knows a lesson by its file's name, so that is never a built-in lesson's.
    pub fn file_name(&self, files: &Files) -> String {
        let name = slug(&self.title).unwrap_or_else(|| "lesson".to_owned());
        let is_a_part =
            [&self.world.name, &self.vehicle].iter().any(|file| file.to_lowercase() == format!("{name}.toml"));
        let is_taken = is_a_part || files.builtin_names(Kind::Scenario).contains(&name);
        format!("{name}{}.toml", if is_taken { "-custom" } else { "" })
    }

    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        for (key, value) in self.to_table() {
            match value {
                Value::Array(list) => list.iter().for_each(|item| section(&mut text, &format!("[[{key}]]"), item)),
                Value::Table(_) if key != "world" => section(&mut text, &format!("[{key}]"), &value),
                _ => _ = writeln!(text, "{key} = {value}"),
            }
        }
        text
    }

    pub(crate) fn to_table(&self) -> Table {
        let start = self
            .start
            .as_ref()
            .map(|start| table([("at", place(start.at)), ("heading", quantity(start.heading, "deg"))]));
        let messages = [("from", &self.sender), ("start", &self.start_message), ("passed", &self.passed_message)];
        let name = |(hazard, number): (&Hazard, u32)| format!("{}-{number}", slug(&hazard.prop).unwrap_or_default());
        let hazards = Vec::from_iter(self.hazards.iter().zip(1..).map(|numbered| (numbered.0, name(numbered))));
        let untouchable = hazards.iter().filter(|(hazard, _)| hazard.is_untouchable).map(|(_, name)| touch_limit(name));
        table([
            ("kind", Kind::Scenario.name().into()),
            ("version", FORMAT_VERSION.into()),
            ("title", self.title.as_str().into()),
            ("description", self.description.as_str().into()),
            ("vehicle", self.vehicle.as_str().into()),
            ("world", self.world.to_value()),
            ("timed", self.is_timed.into()),
            ("start", start.unwrap_or_default().into()),
            ("goal", Vec::from_iter(self.goals.iter().zip(1..).map(goal)).into()),
            ("actor", Vec::from_iter(hazards.iter().map(|(hazard, name)| actor(hazard, name))).into()),
            ("limit", Vec::from_iter(self.zones.iter().zip(1..).map(speed_limit).chain(untouchable)).into()),
            ("event", Vec::from_iter(self.zones.iter().zip(1..).filter_map(warning)).into()),
            ("messages", table(messages.map(|(key, text)| (key, text.as_str().into()))).into()),
        ])
    }
}

fn goal((goal, number): (&Goal, u32)) -> Table {
    table([
        ("name", format!("{}-{number}", if goal.stop.is_some() { "stop" } else { "checkpoint" }).into()),
        ("at", place(goal.at)),
        ("radius", quantity(goal.radius, "m")),
        ("stop", goal.stop.map_or("".into(), |time| quantity(time, "s"))),
        ("message", goal.message.as_str().into()),
    ])
}

fn actor(hazard: &Hazard, name: &str) -> Table {
    let mut actor = table([
        ("name", name.into()),
        ("prop", hazard.prop.as_str().into()),
        ("at", place(hazard.at)),
        ("heading", quantity(hazard.heading, "deg")),
    ]);
    if let Some(crossing) = &hazard.crossing {
        let middle = [0, 1].map(|axis| 0.5 * (hazard.at[axis] + crossing.to[axis]));
        let when = table([("near", place(middle)), ("within", quantity(crossing.within, "m"))]);
        actor.extend(table([
            ("route", vec![place(crossing.to)].into()),
            ("speed", speed(crossing.speed)),
            ("when", when.into()),
        ]));
    }
    actor
}

fn speed_limit((zone, number): (&SlowZone, u32)) -> Table {
    let when =
        table([("near", place(zone.at)), ("within", quantity(zone.radius, "m")), ("faster_than", speed(zone.limit))]);
    limit(format!("slow-zone-{number}"), when, "too-fast", &zone.message)
}

fn warning((zone, number): (&SlowZone, u32)) -> Option<Table> {
    let when = table([("near", place(zone.at)), ("within", quantity(zone.radius + NOTICE, "m"))]);
    let message = zone.warning.replace(LIMIT, &in_a_message(zone.limit));
    let name = format!("before-slow-zone-{number}");
    let event = [("name", name.into()), ("when", when.into()), ("message", message.into()), ("tone", "warning".into())];
    (!zone.warning.is_empty()).then(|| table(event))
}

/// In braces, which the simulator shows in the rider's own unit.
pub(crate) fn in_a_message(speed: Speed) -> String {
    format!("{{{} {}}}", tidy(speed.amount), speed.unit.symbol())
}

fn touch_limit(actor: &str) -> Table {
    limit(format!("touched-{actor}"), table([("touches", actor.into())]), "collision", "")
}

fn limit(name: String, when: Table, cause: &str, message: &str) -> Table {
    table([
        ("name", name.into()),
        ("when", when.into()),
        ("cause", cause.into()),
        ("then", "rewind".into()),
        ("message", message.into()),
    ])
}

/// Leaves out what says nothing.
fn table<const N: usize>(entries: [(&str, Value); N]) -> Table {
    entries.into_iter().filter(|(_, value)| !is_blank(value)).map(|(key, value)| (key.to_owned(), value)).collect()
}

pub(crate) fn is_blank(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Boolean(is_set) => !is_set,
        Value::Array(list) => list.is_empty(),
        Value::Table(table) => table.is_empty(),
        _ => false,
    }
}

fn section(text: &mut String, header: &str, entries: &Value) {
    _ = writeln!(text, "\n{header}");
    entries.as_table().into_iter().flatten().for_each(|(key, value)| _ = writeln!(text, "{key} = {value}"));
}

/// To a thousandth, which also sheds what converting a unit left behind.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

fn place(at: [f64; 2]) -> Value {
    at.map(tidy).to_vec().into()
}

fn quantity(amount: f64, unit: &str) -> Value {
    format!("{} {unit}", tidy(amount)).into()
}

fn speed(speed: Speed) -> Value {
    quantity(speed.amount, speed.unit.symbol())
}

/// `Around the yard!` gives `around-the-yard`, in any alphabet.
fn slug(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let words = Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let slug: String = words.join("-").chars().take(LONGEST_NAME).collect();
    (!slug.is_empty()).then(|| slug.trim_end_matches('-').to_owned())
}
