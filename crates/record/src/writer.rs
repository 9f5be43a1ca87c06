//! Writes a recording as MCAP, a chunk at a time.

use crate::format::topic::{self, Fallible};
use crate::{Entry, Header};
use mcap::records::{MessageHeader, Metadata};
use mcap::{Attachment, WriteOptions};
use std::collections::BTreeMap;
use std::io::{self, Seek, Write};

/// A cut-off file loses at most this much more than was cut: a few seconds.
const CHUNK_BYTES: u64 = 128 << 10;

pub struct McapLog<W: Write + Seek> {
    writer: mcap::Writer<W>,
    header: Header,
    /// Each topic's id and how many messages it has.
    topics: BTreeMap<&'static str, (u16, u32)>,
}

impl<W: Write + Seek> McapLog<W> {
    /// Writes what comes before the first tick: the `resolved` scenario as TOML, and the run's `files` by name.
    pub fn new<'a>(
        sink: W,
        header: &Header,
        resolved: &str,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> io::Result<Self> {
        let options = WriteOptions::new().library(format!("skidpad {}", header.release)).disable_seeking(true);
        let writer = options.chunk_size(Some(CHUNK_BYTES)).create(sink).map_err(io::Error::other)?;
        let mut log = Self { writer, header: header.clone(), topics: BTreeMap::new() };
        log.begin(resolved, files).map_err(io::Error::other)?;
        Ok(log)
    }

    pub fn write(&mut self, tick: u64, entry: &Entry) -> io::Result<()> {
        if let Entry::Still(still) | Entry::Other(still) = entry
            && still.detail != Default::default()
        {
            self.message(tick, topic::DETAIL, &serde_json::to_vec(&still.detail)?).map_err(io::Error::other)?;
        }
        topic::encode(entry).and_then(|(topic, bytes)| self.message(tick, topic, &bytes)).map_err(io::Error::other)
    }

    /// Writes the summary, and gives the sink back.
    pub fn finish(mut self) -> io::Result<W> {
        self.writer.finish().map_err(io::Error::other)?;
        let mut sink = self.writer.into_inner();
        sink.flush().map(|()| sink)
    }

    fn begin<'a>(&mut self, resolved: &str, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Fallible<()> {
        let facts = [("version", self.header.version.to_string()), ("release", self.header.release.clone())];
        let metadata = facts.map(|(key, value)| (key.to_owned(), value)).into();
        self.writer.write_metadata(&Metadata { name: "skidpad".into(), metadata })?;
        self.message(0, topic::HEADER, &serde_json::to_vec(&self.header)?)?;
        self.attach(topic::RESOLVED.into(), resolved.as_bytes())?;
        files.into_iter().try_for_each(|(name, bytes)| self.attach(format!("{}{name}", topic::FILES), bytes))
    }

    fn attach(&mut self, name: String, bytes: &[u8]) -> Fallible<()> {
        let media_type = if name.ends_with(".toml") { "application/toml" } else { "application/octet-stream" }.into();
        Ok(self.writer.attach(&Attachment { log_time: 0, create_time: 0, name, media_type, data: bytes.into() })?)
    }

    fn message(&mut self, tick: u64, topic: &'static str, bytes: &[u8]) -> Fallible<()> {
        let (channel_id, sequence) = match self.topics.get(topic) {
            Some(&known) => known,
            None => {
                let schema = topic::schema(topic, &self.header);
                let id = self.writer.add_schema(&schema.name, schema.encoding, schema.text.as_bytes())?;
                (self.writer.add_channel(id, topic, schema.message_encoding, &BTreeMap::new())?, 0)
            }
        };
        self.topics.insert(topic, (channel_id, sequence.wrapping_add(1)));
        let time = self.header.nanoseconds(tick);
        let header = MessageHeader { channel_id, sequence, log_time: time, publish_time: time };
        Ok(self.writer.write_to_known_channel(&header, bytes)?)
    }
}
