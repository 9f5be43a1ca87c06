//! Writes a recording as MCAP, a chunk at a time.

use crate::format::topic::{self, Fallible, Schema};
use crate::{Entry, Header};
use mcap::records::{MessageHeader, Metadata};
use mcap::{Attachment, McapError, WriteOptions};
use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Seek, Write};

/// A cut-off file loses at most this much more than was cut: a few seconds.
const CHUNK_BYTES: u64 = 128 << 10;

/// Reliable and transient-local, in the numbers that every release of rosbag2 reads.
const LATCHED: &str = "- {history: 3, depth: 0, reliability: 1, durability: 1, deadline: {sec: 0, nsec: 0}, \
    lifespan: {sec: 0, nsec: 0}, liveliness: 1, liveliness_lease_duration: {sec: 0, nsec: 0}, \
    avoid_ros_namespace_conventions: false}";

/// One of a bag's topics beyond Skidpad's own.
pub struct RosTopic<'a> {
    pub name: &'a str,
    pub type_name: &'a str,
    /// From a type's name to its `ros2msg` schema.
    pub define: fn(&str) -> String,
    /// A player keeps its last message for late subscribers.
    pub is_latched: bool,
}

pub struct McapLog<W: Write + Seek> {
    writer: mcap::Writer<W>,
    header: Header,
    /// Each topic's id and how many messages it has.
    topics: BTreeMap<String, (u16, u32)>,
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
        let options = if header.is_bag { options.profile("ros2") } else { options };
        let writer = options.chunk_size(Some(CHUNK_BYTES)).create(sink).map_err(cause)?;
        let mut log = Self { writer, header: header.clone(), topics: BTreeMap::new() };
        log.begin(resolved, files).map_err(cause)?;
        Ok(log)
    }

    pub fn write(&mut self, tick: u64, entry: &Entry) -> io::Result<()> {
        if let Entry::Still(still) | Entry::Other(still) = entry
            && still.detail != Default::default()
        {
            self.message(tick, topic::DETAIL, &serde_json::to_vec(&still.detail)?).map_err(cause)?;
        }
        topic::encode(entry).and_then(|(topic, bytes)| self.message(tick, topic, &bytes)).map_err(cause)
    }

    /// `bytes` are CDR. The header must say that this is a bag.
    pub fn publish(&mut self, tick: u64, topic: &RosTopic, bytes: &[u8]) -> io::Result<()> {
        let schema = |_: &Header| Schema::of_ros(topic.type_name, (topic.define)(topic.type_name));
        self.put(tick, topic.name, schema, topic.is_latched, bytes).map_err(cause)
    }

    /// Hands all so far to the sink, so that it can be read even if nothing follows.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(cause)
    }

    /// Writes the summary, and gives the sink back.
    pub fn finish(mut self) -> io::Result<W> {
        self.writer.finish().map_err(cause)?;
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

    fn message(&mut self, tick: u64, topic: &str, bytes: &[u8]) -> Fallible<()> {
        match self.header.is_bag.then(|| topic::wrapped(bytes)).flatten() {
            Some(text) => self.put(tick, topic, |_| Schema::of_text(), false, &text),
            None => self.put(tick, topic, |header| topic::schema(topic, header), false, bytes),
        }
    }

    fn put(
        &mut self,
        tick: u64,
        topic: &str,
        schema: impl FnOnce(&Header) -> Schema,
        is_latched: bool,
        bytes: &[u8],
    ) -> Fallible<()> {
        if !self.topics.contains_key(topic) {
            let schema = schema(&self.header);
            let id = self.writer.add_schema(&schema.name, schema.encoding, schema.text.as_bytes())?;
            let metadata = BTreeMap::from_iter(is_latched.then(|| ("offered_qos_profiles".into(), LATCHED.into())));
            let channel_id = self.writer.add_channel(id, topic, schema.message_encoding, &metadata)?;
            self.topics.insert(topic.to_owned(), (channel_id, 0));
        }
        let (channel_id, count) = self.topics.get_mut(topic).ok_or("a topic was lost")?;
        let (sequence, time) = (std::mem::replace(count, count.wrapping_add(1)), self.header.nanoseconds(tick));
        let header = MessageHeader { channel_id: *channel_id, sequence, log_time: time, publish_time: time };
        Ok(self.writer.write_to_known_channel(&header, bytes)?)
    }
}

/// The library's own words would hide the sink's, such as that the disk is full.
fn cause(error: impl Into<Box<dyn Error + Send + Sync>>) -> io::Error {
    match error.into().downcast::<McapError>().map(|error| *error) {
        Ok(McapError::Io(error)) => error,
        Ok(error) => io::Error::other(error),
        Err(error) => io::Error::other(error),
    }
}
