//! Random vehicles and planes, as changes to the built-in ones.

use super::garage::FLAT;
use super::{Garage, Subject, happens, of_any_size, pick};
use skidpad_spec::{Kind, Random};
use toml::Value;

/// A figure is multiplied or divided by up to this.
pub const SPREAD: f64 = 2.0;
const MOST_CHANGES: usize = 24;
/// What a car may have in place of its own.
const CAR_PARTS: [(&str, &[&str]); 4] = [
    ("car.driveline.drive", &["front", "rear", "all"]),
    ("car.driveline.rear.differential", &["open", "limited_slip", "locked"]),
    ("car.steering.model", &["simple", "advanced"]),
    ("gearbox.kind", &["automatic", "manual"]),
];

/// The key and the value of every number, quantity and list of them in a vehicle's file.
pub fn figures(garage: &Garage, subject: &Subject) -> Vec<(String, Value)> {
    fn gather(key: String, value: &Value, found: &mut Vec<(String, Value)>) {
        match value {
            _ if scaled(value, 1.0).is_some() => found.push((key, value.clone())),
            Value::Table(table) => table.iter().for_each(|(name, it)| gather(format!("{key}.{name}"), it, found)),
            Value::Array(list) => (0..).zip(list).for_each(|(index, it)| gather(format!("{key}.{index}"), it, found)),
            _ => {}
        }
    }
    let mut found = Vec::new();
    gather("vehicle".to_owned(), garage.vehicle(subject).value(), &mut found);
    found
}

fn scaled(value: &Value, factor: f64) -> Option<Value> {
    match value {
        Value::Integer(number) => Some((*number as f64 * factor).into()),
        Value::Float(number) => Some((number * factor).into()),
        Value::String(text) => {
            let (number, unit) = text.split_once(' ')?;
            Some(format!("{} {unit}", number.parse::<f64>().ok()? * factor).into())
        }
        Value::Array(list) => list.iter().map(|it| scaled(it, factor)).collect::<Option<_>>().map(Value::Array),
        _ => None,
    }
}

/// One of [`figures`] times `factor`, as for `--set`.
pub fn change((key, value): &(String, Value), factor: f64) -> String {
    format!("{key}={}", scaled(value, factor).expect("it is a figure"))
}

/// Those of the `changes` that leave the vehicle valid, each on top of the ones before.
pub fn valid(garage: &Garage, subject: &Subject, changes: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut document = garage.vehicle(subject);
    let accept = |change: &String| {
        let mut changed = document.clone();
        let is_valid = changed.set(change.trim_start_matches("vehicle.")).is_ok()
            && skidpad_vehicle::load(&changed, &garage.files).is_ok();
        if is_valid {
            document = changed;
        }
        is_valid
    };
    subject.set().into_iter().chain(changes).filter(accept).skip(subject.set().len()).collect()
}

pub fn of_vehicle(garage: &Garage, subject: &Subject, random: &mut Random) -> Vec<String> {
    let (figures, mut changes) = (figures(garage, subject), Vec::new());
    if happens(random, 0.3) {
        changes.push(format!("vehicle.tire={}", pick(random, &garage.files.builtin_names(Kind::Tire))));
    }
    for (key, choices) in CAR_PARTS.into_iter().filter(|_| subject.model.is_some()) {
        changes.push(format!("vehicle.{key}={}", pick(random, choices)));
    }
    for _ in 0..=random.below(MOST_CHANGES) {
        let factor = (of_any_size(random, 1.0 / SPREAD, SPREAD) * 64.0).round() / 64.0;
        changes.push(change(&figures[random.below(figures.len())], factor));
    }
    valid(garage, subject, changes)
}

pub fn of_plane(garage: &Garage, random: &mut Random) -> Vec<String> {
    let changes = [
        format!("world.surface={}", pick(random, garage.world(FLAT).surfaces()).name),
        format!("world.slope={} deg", random.below(30)),
        format!("world.roughness={}", pick(random, &["A", "C", "E", "G"])),
    ];
    changes.into_iter().filter(|_| happens(random, 0.6)).collect()
}
