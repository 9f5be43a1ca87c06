//! A ride's commands, from which the page makes its recording. A wheel sends up to 1,000 a second, so they are packed.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use skidpad_drive::Stamped;

/// Of JSON, in bytes. Packing it takes well under a frame's time.
const PAGE: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct Logbook {
    packed: Vec<Arc<[u8]>>,
    /// Each command after a comma.
    recent: Vec<u8>,
}

impl Logbook {
    pub fn write(&mut self, commands: &[Stamped]) {
        for stamped in commands {
            self.recent.push(b',');
            _ = serde_json::to_writer(&mut self.recent, stamped);
        }
        if self.recent.len() >= PAGE {
            let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(3));
            if let Ok(bytes) = packer.write_all(&self.recent).and_then(|()| packer.finish()) {
                self.packed.push(bytes.into());
                self.recent.clear();
            }
        }
    }

    /// As a JSON list.
    pub fn read(&self) -> String {
        let mut text = Vec::new();
        self.packed.iter().for_each(|bytes| _ = DeflateDecoder::new(&bytes[..]).read_to_end(&mut text));
        text.extend(&self.recent);
        format!("[{}]", String::from_utf8_lossy(text.get(1..).unwrap_or_default()))
    }
}
