//! Reads a recording, as far as it is sound.

use crate::container::{Break, Container, Item};
use crate::format::topic;
use crate::rules::{self, Rules};
use crate::{Entry, Header, VERSION};
use serde_json::Value;
use skidpad_spec::{Error, Result};

pub struct Recording<'a> {
    pub name: &'a str,
    pub header: Header,
    /// The run's files. Their names are only labels, never paths to write to or read from.
    pub files: Vec<(String, Vec<u8>)>,
    /// The scenario as TOML, with its vehicle and world inlined.
    pub resolved: String,
    /// That of the last sound entry.
    pub last_tick: u64,
    /// What is wrong with the file after that entry.
    pub damage: Option<String>,
    bytes: &'a [u8],
    sound_entries: usize,
}

/// Whether a file is meant as a recording.
pub fn is_recording(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(mcap::MAGIC) || name.to_ascii_lowercase().ends_with(".mcap")
}

impl<'a> Recording<'a> {
    /// Goes through the whole file once. It is refused unless it is sound up to its first still.
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let refuse = |message: String| Error::in_file(name, message);
        let mut entries = Entries::new(bytes).map_err(refuse)?;
        let (mut sound_entries, mut last_tick, mut has_still, mut has_report) = (0, 0, false, false);
        let broke = loop {
            match entries.next() {
                Ok(Some((tick, entry))) => {
                    (sound_entries, last_tick) = (sound_entries + 1, tick);
                    has_still |= matches!(entry, Entry::Still(_));
                    has_report |= matches!(entry, Entry::Report(_));
                }
                Ok(None) => break (!has_report || !has_still).then_some(Break::CutOff),
                Err(broke) => break Some(broke),
            }
        };
        let Entries { header, files, resolved, .. } = entries;
        let damage = match broke {
            Some(broke) if !has_still => return Err(refuse(unplayable(&broke))),
            broke => broke.map(|broke| format!("{} after {:.1} s", describe(&broke), header.seconds(last_tick))),
        };
        Ok(Self { name, header, files, resolved, last_tick, damage, bytes, sound_entries })
    }

    /// Each sample of the header's channels, with the seconds since the recording began.
    pub fn samples(&self) -> impl Iterator<Item = (f64, Vec<f64>)> {
        self.entries().filter_map(|(tick, entry)| match entry {
            Entry::Channels(values) => Some((self.header.seconds(tick), values)),
            _ => None,
        })
    }

    /// The sound entries, each with its tick. A scene comes before all that refers to it, and ticks never go back.
    pub fn entries(&self) -> impl Iterator<Item = (u64, Entry)> + 'a {
        let mut entries = Entries::new(self.bytes).ok();
        std::iter::from_fn(move || {
            let entries = entries.as_mut()?;
            entries.files.clear();
            entries.next().ok()?
        })
        .take(self.sound_entries)
    }
}

fn describe(broke: &Break) -> String {
    match broke {
        Break::CutOff => "this recording is cut off".into(),
        Break::Compressed(method) => format!("this recording was compressed by another tool ({method})"),
        Break::Damaged(what) => format!("this recording is damaged ({what})"),
    }
}

fn unplayable(broke: &Break) -> String {
    match broke {
        Break::Compressed(_) => format!("{}; use the original, or `mcap decompress` it", describe(broke)),
        _ => format!("{} before the run begins; copy or save it again", describe(broke)),
    }
}

struct Entries<'a> {
    container: Container<'a>,
    header: Header,
    files: Vec<(String, Vec<u8>)>,
    resolved: String,
    rules: Rules,
}

impl<'a> Entries<'a> {
    fn new(bytes: &'a [u8]) -> std::result::Result<Self, String> {
        const REMEDY: &str = "make one with `skidpad run --out FILE.mcap`, or save one from the page";
        if !bytes.starts_with(mcap::MAGIC) {
            return Err(format!(
                "this is {}; {REMEDY}",
                if bytes.is_empty() { "empty" } else { "not an MCAP recording" }
            ));
        }
        let (mut container, mut files) = (Container::new(bytes), Vec::new());
        let header = loop {
            match container.next().map_err(|broke| unplayable(&broke))? {
                Some(Item::Message { topic, bytes, .. }) if topic == topic::HEADER => {
                    break header(topic::json_in(&bytes))?;
                }
                Some(Item::Attachment { name, bytes }) => files.extend(file(&name, bytes)),
                Some(Item::Message { .. }) => {}
                None => return Err(format!("this MCAP file is not a Skidpad recording; {REMEDY}")),
            }
        };
        Ok(Self { container, files, resolved: String::new(), rules: Rules::new(&header), header })
    }

    fn next(&mut self) -> std::result::Result<Option<(u64, Entry)>, Break> {
        let mut detail = Default::default();
        while let Some(item) = self.container.next()? {
            match item {
                Item::Attachment { name, bytes } if name == topic::RESOLVED => {
                    self.resolved = String::from_utf8_lossy(&bytes).into_owned();
                }
                Item::Attachment { name, bytes } => self.files.extend(file(&name, bytes)),
                Item::Message { topic, nanoseconds, bytes } => {
                    let damaged = |what: &str| Break::Damaged(format!("a message on {topic} {what}"));
                    if topic == topic::DETAIL {
                        detail =
                            serde_json::from_slice(topic::json_in(&bytes)).map_err(|_| damaged("cannot be read"))?;
                    } else if let Some(mut entry) =
                        topic::decode(&topic, &bytes).map_err(|_| damaged("cannot be read"))?
                    {
                        if let Entry::Still(still) | Entry::Other(still) = &mut entry {
                            still.detail = detail;
                        }
                        let tick = self.header.ticks(nanoseconds);
                        self.rules.admit(tick, &entry).map_err(damaged)?;
                        return Ok(Some((tick, entry)));
                    }
                }
            }
        }
        Ok(None)
    }
}

fn file(attachment: &str, bytes: Vec<u8>) -> Option<(String, Vec<u8>)> {
    Some((attachment.strip_prefix(topic::FILES)?.to_owned(), bytes))
}

fn header(bytes: &[u8]) -> std::result::Result<Header, String> {
    let value: Value = serde_json::from_slice(bytes).unwrap_or_default();
    if let Some(newer) = value["version"].as_u64().filter(|&version| version > VERSION.into()) {
        return Err(format!("this recording has format {newer} and this Skidpad reads {VERSION}; update Skidpad"));
    }
    let header = serde_json::from_value(value).ok().filter(rules::is_sound);
    header.ok_or_else(|| unplayable(&Break::Damaged("its header cannot be read".into())))
}
