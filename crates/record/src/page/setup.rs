//! What an engineer needs to cite a result, or to get it again.

use super::escape;
use crate::report::Words;
use serde_json::Value;
use skidpad_spec::Files;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Debug, Default)]
pub struct Provenance {
    pub command: String,
    pub release: String,
    /// Of the last state, where there is one run.
    pub digest: Option<String>,
    /// The user's, each with its size in bytes and its XXH3 checksum.
    pub files: Vec<(String, usize, u64)>,
    /// TOML, with all that it names inlined and every `--set` applied.
    pub resolved: String,
}

impl Provenance {
    /// Built-in files are left out: the release says what they hold.
    pub fn add_files<'a>(&mut self, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) {
        for (name, bytes) in files {
            if !Files::is_builtin(name) && self.files.iter().all(|(known, ..)| known != name) {
                self.files.push((name.to_owned(), bytes.len(), xxh3_64(bytes)));
            }
        }
    }

    pub(super) fn html(&self, words: &Words) -> String {
        let files = self.files.iter().map(|(name, size, sum)| ("file", format!("{name} · {size} B · XXH3 {sum:016x}")));
        let facts = [
            ("command", self.command.clone()),
            ("release", format!("Skidpad {}", self.release)),
            ("digest", self.digest.clone().unwrap_or_default()),
        ];
        let rows = facts.into_iter().chain(files).filter(|(_, value)| !value.is_empty()).map(|(key, value)| {
            format!("<tr><th>{}</th><td>{}</td></tr>", words.get(&format!("details.{key}")), escape(&value))
        });
        let resolved = match self.resolved.as_str() {
            "" => String::new(),
            toml => {
                format!(
                    "<details><summary>{}</summary><pre>{}</pre></details>",
                    words.get("details.resolved"),
                    escape(toml)
                )
            }
        };
        let (title, rows) = (words.get("details.setup"), rows.collect::<String>());
        format!(r#"<section class="details"><h2>{title}</h2><table>{rows}</table>{resolved}</section>"#)
    }
}

/// The command `verb` for a setup, whose keys are the command line's options.
pub fn command_line(verb: &str, setup: &Value) -> String {
    let word = |value: &Value| quote(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    let mut line = format!("skidpad {verb}");
    line.extend(setup["scenario"].as_str().map(|scenario| format!(" {}", quote(scenario))));
    for (name, value) in setup.as_object().into_iter().flatten().filter(|(name, _)| *name != "scenario") {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let given = values.iter().filter(|value| !matches!(value, Value::Null | Value::Bool(_)) && **value != 0);
        line.extend(given.map(|value| format!(" --{name} {}", word(value))));
    }
    line
}

/// One argument as it is typed: in double quotes, which all shells take, wherever those are enough.
pub fn quote(argument: &str) -> String {
    if !argument.is_empty() && argument.chars().all(|c| c.is_alphanumeric() || "-_./=,:+@".contains(c)) {
        argument.to_owned()
    } else if argument.contains(['"', '$', '`', '!']) || argument.ends_with('\\') {
        format!("'{}'", argument.replace('\'', r"'\''"))
    } else {
        format!("\"{argument}\"")
    }
}
