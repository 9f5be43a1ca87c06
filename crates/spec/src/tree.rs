//! Paths into a TOML tree, in which a list's entries are addressed by their `name`.

use crate::suggest;
use toml::{Table, Value};

/// One key, or one list entry's name (its index where it has none), for each level.
pub type Path = Vec<String>;

fn name_of(entry: &Value) -> Option<&str> {
    entry.get("name")?.as_str()
}

fn index_of(list: &[Value], step: &str) -> Option<usize> {
    let by_name = list.iter().position(|entry| name_of(entry) == Some(step));
    by_name.or_else(|| step.parse().ok().filter(|&index| index < list.len()))
}

fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Array(list) => list.get(index_of(list, step)?),
        other => other.get(step),
    }
}

pub fn get<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, step| child(value, step))
}

/// Splits `a.b[2].c`. Names may hold dots themselves, so the longest one that exists is taken.
pub fn split(root: &Value, key: &str) -> Path {
    let key = key.replace('[', ".").replace(']', "");
    let words: Vec<&str> = key.split('.').filter(|word| !word.is_empty()).collect();
    let (mut path, mut value, mut rest) = (Path::new(), Some(root), words.as_slice());
    while !rest.is_empty() {
        let exists = |count: &usize| value.and_then(|value| child(value, &rest[..*count].join("."))).is_some();
        let (taken, remaining) = rest.split_at((1..=rest.len().min(8)).rev().find(exists).unwrap_or(1));
        let mut step = taken.join(".");
        let next = value.and_then(|value| child(value, &step));
        if let (Some(Value::Array(list)), Some(name)) = (value, next.and_then(name_of))
            && list.iter().filter(|entry| name_of(entry) == Some(name)).count() == 1
        {
            step = name.to_owned();
        }
        path.push(step);
        (value, rest) = (next, remaining);
    }
    path
}

/// Writes `new` at `path`, making tables on the way. A reference on the way becomes that table's `base`.
pub fn put(root: &mut Value, path: &[String], new: Value) -> Result<(), String> {
    let Some((step, rest)) = path.split_first() else {
        *root = new;
        return Ok(());
    };
    if root.is_str() {
        *root = Value::Table(Table::from_iter([("base".to_owned(), root.clone())]));
    }
    match root {
        Value::Table(table) => put(table.entry(step).or_insert_with(|| Table::new().into()), rest, new),
        Value::Array(list) => match index_of(list, step) {
            Some(index) => put(&mut list[index], rest, new),
            None => {
                Err(format!("the list has no entry named `{step}`; {}", suggest(step, list.iter().filter_map(name_of))))
            }
        },
        other => Err(format!("there is no `{step}` inside the {} before it; leave that part out", other.type_str())),
    }
}

/// Lays `top` over `base`: tables by key, lists of named entries by name, anything else whole.
pub fn merge(base: &mut Value, top: Value) {
    match (base, top) {
        (Value::Table(base), Value::Table(top)) => {
            for (key, value) in top {
                match base.get_mut(&key) {
                    Some(old) => merge(old, value),
                    None => drop(base.insert(key, value)),
                }
            }
        }
        (Value::Array(base), Value::Array(top)) if !top.is_empty() && top.iter().all(Value::is_table) => {
            let inherited = base.len();
            for entry in top {
                let name = name_of(&entry);
                match base[..inherited].iter().position(|old| name.is_some() && name_of(old) == name) {
                    Some(index) => merge(&mut base[index], entry),
                    None => base.push(entry),
                }
            }
        }
        (base @ Value::String(_), Value::Table(mut top)) if !top.contains_key("base") => {
            top.insert("base".to_owned(), base.clone());
            *base = Value::Table(top);
        }
        (base, top) => *base = top,
    }
}
