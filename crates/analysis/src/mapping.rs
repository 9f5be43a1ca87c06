//! Which of a log's columns is which channel, as the user says: by flags, or by a file that serves many logs.

use crate::units;
use serde::{Deserialize, Serialize};
use skidpad_spec::{Document, Error, FORMAT_VERSION, Files, Limit, Result, parse_toml};
use toml::{Table, Value};

const KIND: &str = "mapping";

#[derive(Clone, Debug, Default)]
pub struct Mapping(pub(crate) Vec<Entry>);

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub channel: String,
    /// None: the channel is not to be read, whatever its column is called.
    pub source: Option<Source>,
    /// The file or the flag that said so.
    pub origin: String,
}

/// The channel is `scale` times the column, plus `offset`, in `unit`.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub column: String,
    /// Over what the log says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    #[serde(default = "one")]
    pub scale: f64,
    #[serde(default)]
    pub offset: f64,
}

fn one() -> f64 {
    1.0
}

impl Source {
    pub(crate) fn plain(column: &str) -> Self {
        Self { column: column.to_owned(), unit: None, scale: 1.0, offset: 0.0 }
    }

    /// Reads `COLUMN`, `-COLUMN` or either with a `[UNIT]` after it. `none` gives none.
    fn parse(text: &str) -> Option<Self> {
        let text = Some(text.trim()).filter(|text| !matches!(*text, "" | "none"))?;
        let (text, scale) = text.strip_prefix('-').map_or((text, 1.0), |rest| (rest.trim(), -1.0));
        let with_unit = units::split_brackets(text).filter(|(_, unit)| units::is_unit(unit));
        let (column, unit) = with_unit.map_or((text, None), |(column, unit)| (column, Some(unit.to_owned())));
        Some(Self { unit, scale, ..Self::plain(column) })
    }

    /// As a flag would give it, apart from an offset and the size of a scale.
    pub fn text(&self) -> String {
        let unit = self.unit.as_ref().map(|unit| format!(" [{unit}]")).unwrap_or_default();
        format!("{}{}{unit}", if self.scale < 0.0 { "-" } else { "" }, self.column)
    }

    /// The flag that maps `channel` so, in backticks.
    pub fn flag(&self, channel: &str) -> String {
        format!("`--map \"{channel}={}\"`", self.text())
    }
}

impl Mapping {
    pub fn is_mapping(files: &Files, name: &str) -> Result<bool> {
        let table = files.text_within(name, Limit::TOML)?.parse::<Table>().unwrap_or_default();
        Ok(table.get("kind").and_then(Value::as_str) == Some(KIND))
    }

    pub fn open(files: &Files, name: &str) -> Result<Self> {
        let mut table = parse_toml(name, &files.text_within(name, Limit::TOML)?)?;
        let refuse = |key: &str, message: &str| Err(Error::in_file(name, message).at_key(key));
        if table.remove("kind").is_some_and(|kind| kind.as_str() != Some(KIND)) {
            return refuse(
                "kind",
                "this is no mapping; `skidpad compare LOG.csv --out FILE.toml` writes one to start from",
            );
        }
        match table.remove("version").map(|version| version.as_integer()) {
            None | Some(Some(FORMAT_VERSION)) => {}
            Some(Some(newer)) if newer > FORMAT_VERSION => {
                return refuse(
                    "version",
                    &format!("this file has format {newer} and this Skidpad reads {FORMAT_VERSION}; update Skidpad"),
                );
            }
            Some(_) => return refuse("version", &format!("write `version = {FORMAT_VERSION}`")),
        }
        let channels = table.remove("channels");
        if let Some(key) = table.keys().next() {
            return refuse(key, "unknown key; each channel goes under `[channels]`");
        }
        let Some(channels @ Value::Table(_)) = channels else {
            return refuse("channels", "add a `[channels]` table, with lines such as `speed = \"v [km/h]\"`");
        };
        let mut mapping = Self::default();
        mapping.add("", &channels, name).map(|()| mapping)
    }

    /// A channel such as `imu.ay` is a table within a table, unless its name is quoted.
    fn add(&mut self, channel: &str, value: &Value, file: &str) -> Result<()> {
        let refuse = |message: &str| Error::in_file(file, message).at_key(format!("channels.{channel}"));
        let source = match value {
            Value::String(text) => Source::parse(text),
            Value::Table(table) if ["column", "unit", "scale", "offset"].iter().any(|key| table.contains_key(*key)) => {
                let source: Source = Document::of_table(table.clone()).parse().map_err(|it| refuse(&it.to_string()))?;
                if !(source.scale.is_normal() && source.offset.is_finite()) {
                    return Err(refuse("`scale` and `offset` must be finite, and `scale` not 0"));
                }
                Some(source)
            }
            Value::Table(table) => {
                let name = |key: &str| format!("{channel}.{key}").trim_start_matches('.').to_owned();
                return table.iter().try_for_each(|(key, value)| self.add(&name(key), value, file));
            }
            _ => return Err(refuse("give the column's name, in quotes")),
        };
        self.0.push(Entry { channel: channel.to_owned(), source, origin: file.to_owned() });
        Ok(())
    }

    /// Applies one `CHANNEL=COLUMN`, over what was said of that channel before.
    pub fn set(&mut self, argument: &str) -> Result<()> {
        let origin = format!("--map {argument}");
        let Some((channel, source)) = argument.split_once('=') else {
            return Err(Error::in_file(origin, "write CHANNEL=COLUMN, such as `yaw_rate=-Gyro Z [deg/s]`"));
        };
        self.0.retain(|entry| entry.channel != channel.trim());
        self.0.push(Entry { channel: channel.trim().to_owned(), source: Source::parse(source), origin });
        Ok(())
    }

    pub fn channels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.channel.as_str())
    }

    /// As a file.
    pub fn toml(&self) -> String {
        let line = |Entry { channel, source, .. }: &Entry| {
            let value = match source {
                Some(source) if Source::parse(&source.text()).as_ref() != Some(source) => {
                    Value::try_from(source).ok()?
                }
                _ => source.as_ref().map_or("none".to_owned(), Source::text).into(),
            };
            Some(format!("{channel} = {value}\n"))
        };
        let lines: String = self.0.iter().filter_map(line).collect();
        format!("kind = \"{KIND}\"\nversion = {FORMAT_VERSION}\n\n[channels]\n{lines}")
    }
}
