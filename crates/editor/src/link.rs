//! A lesson's files as text for the fragment of a link, which a browser sends to no server.
//!
//! The text is `1-` and then, compressed with zlib and in URL-safe Base64, each file's name and its bytes, both after
//! their length as four little-endian bytes. The lesson comes first.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::{Compression, Decompress, FlushDecompress, Status, write::ZlibEncoder};
use skidpad_spec::{Error, Result};
use std::io::Write;

const VERSION: u32 = 1;
/// Of the text. Browsers take far more, but mail and chat programs cut long links.
pub const MOST_CHARACTERS: usize = 8000;
/// Of the files in a link, before they are compressed.
const MOST_BYTES: usize = 4_000_000;

/// None if the files are too large for a link.
pub fn pack(files: &[(&str, &[u8])]) -> Option<String> {
    let parts = || files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
    if parts().map(|part| 4 + part.len()).sum::<usize>() > MOST_BYTES {
        return None;
    }
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::best());
    for part in parts() {
        packed.write_all(&(part.len() as u32).to_le_bytes()).and_then(|()| packed.write_all(part)).ok()?;
    }
    let text = format!("{VERSION}-{}", URL_SAFE_NO_PAD.encode(packed.finish().ok()?));
    (text.len() <= MOST_CHARACTERS).then_some(text)
}

pub fn unpack(text: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let damaged = || {
        Error::new(
            "this lesson's link is damaged or cut off; copy all of it, or ask your instructor for the lesson's file",
        )
    };
    // A link picks up line breaks in mail, and the full stop or bracket of the sentence that it stands in.
    let text: String = text.replace("%20", "").replace("%0A", "").replace("%0D", "").split_whitespace().collect();
    let (version, packed) = text.trim_end_matches(['.', ',', ')', '!', '=']).split_once('-').ok_or_else(damaged)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(newer) if newer > VERSION => {
            return Err(Error::new(format!(
                "this link has format {newer} and this Skidpad reads {VERSION}; update Skidpad"
            )));
        }
        _ => return Err(damaged()),
    }
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut bytes = Vec::with_capacity(MOST_BYTES);
    // The stream ends only if its checksum is right and all of it fits.
    match Decompress::new(true).decompress_vec(&packed, &mut bytes, FlushDecompress::Finish) {
        Ok(Status::StreamEnd) => split(&bytes).filter(|files| !files.is_empty()).ok_or_else(damaged),
        _ => Err(damaged()),
    }
}

fn split(mut bytes: &[u8]) -> Option<Vec<(String, Vec<u8>)>> {
    fn part(bytes: &mut &[u8]) -> Option<Vec<u8>> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        *bytes = rest;
        Some(part.to_vec())
    }
    let mut files = Vec::new();
    while !bytes.is_empty() {
        // A name is a file's alone: with a colon it could stand in for built-in content.
        let name = String::from_utf8(part(&mut bytes)?).ok().filter(|name| !name.is_empty() && !name.contains(':'))?;
        files.push((name, part(&mut bytes)?));
    }
    Some(files)
}
