//! The messages and attachments of an MCAP file, in its own order, each after its checksum has passed.

use mcap::McapError;
use mcap::records::{Record, op};
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};
use std::collections::BTreeMap;

/// Why a file cannot be read on.
#[derive(Clone, Debug, PartialEq)]
pub enum Break {
    CutOff,
    Compressed(String),
    Damaged(String),
}

pub enum Item {
    Message { topic: String, nanoseconds: u64, bytes: Vec<u8> },
    Attachment { name: String, bytes: Vec<u8> },
}

pub struct Container<'a> {
    unread: &'a [u8],
    reader: LinearReader,
    topics: BTreeMap<u16, String>,
}

impl<'a> Container<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let options = LinearReaderOptions::default()
            .with_prevalidate_chunk_crcs(true)
            .with_validate_data_section_crc(true)
            .with_validate_summary_section_crc(true)
            .with_record_length_limit(bytes.len());
        Self { unread: bytes, reader: LinearReader::new_with_options(options), topics: BTreeMap::new() }
    }

    pub fn next(&mut self) -> Result<Option<Item>, Break> {
        while let Some(event) = self.reader.next_event() {
            let (opcode, data) = match event? {
                LinearReadEvent::Record { opcode, data } => (opcode, data),
                LinearReadEvent::ReadRequest(wanted) => {
                    let (bytes, rest) = self.unread.split_at_checked(wanted).ok_or(Break::CutOff)?;
                    self.reader.insert(wanted).copy_from_slice(bytes);
                    self.reader.notify_read(wanted);
                    self.unread = rest;
                    continue;
                }
            };
            // The library reserves whatever length a text claims to have, so those are looked at first.
            let malformed = || Break::Damaged("a record is malformed".into());
            match opcode {
                op::CHANNEL => {
                    let (topic, _) = data.get(4..).and_then(text).ok_or_else(malformed)?;
                    self.topics.insert(u16::from_le_bytes([data[0], data[1]]), String::from_utf8_lossy(topic).into());
                    continue;
                }
                op::ATTACHMENT => {
                    let media_type = data.get(16..).and_then(text).and_then(|(_, rest)| text(rest));
                    media_type.filter(|(_, rest)| rest.len() >= 12).ok_or_else(malformed)?;
                }
                op::MESSAGE => {}
                _ => continue,
            }
            match mcap::parse_record(opcode, data)? {
                Record::Message { header, data } => {
                    let topic = self.topics.get(&header.channel_id).ok_or_else(malformed)?.clone();
                    return Ok(Some(Item::Message { topic, nanoseconds: header.log_time, bytes: data.into() }));
                }
                Record::Attachment { header, data, .. } => {
                    return Ok(Some(Item::Attachment { name: header.name, bytes: data.into() }));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// A text that follows its length, and the bytes after it.
fn text(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

impl From<McapError> for Break {
    fn from(error: McapError) -> Self {
        use McapError::*;
        match error {
            UnexpectedEof | RecordTooLarge { .. } | ChunkTooLarge(_) => Self::CutOff,
            UnsupportedCompression(name) => Self::Compressed(name),
            BadChunkCrc { .. } | BadDataCrc { .. } | BadSummaryCrc { .. } | BadAttachmentCrc { .. } => {
                Self::Damaged("a checksum does not match".into())
            }
            _ => Self::Damaged("a record is malformed".into()),
        }
    }
}
