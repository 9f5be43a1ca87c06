//! Messages as bytes: `SK`, the version, and the message in Postcard. Version 0 is a refusal in plain text, which any
//! release can read.

use serde::de::{DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

pub const VERSION: u8 = 1;
/// Both ends must have the same physics and the same built-in content.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// Of a message to the hub. Only one that brings a vehicle's files comes near it.
pub const MOST_BYTES: usize = 16 << 20;

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    // Writing to a vector fails only for a list of unknown length, and no message has one.
    postcard::to_extend(message, vec![b'S', b'K', VERSION]).unwrap_or_default()
}

pub(crate) fn refusal(why: &str) -> Vec<u8> {
    [b"SK\0", why.as_bytes()].concat()
}

/// The error says why it cannot be read, or is the text of a refusal.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match bytes {
        [b'S', b'K', VERSION, body @ ..] => match postcard::take_from_bytes(body) {
            Ok((message, [])) => Ok(message),
            _ => Err("a message was malformed".to_owned()),
        },
        [b'S', b'K', 0, why @ ..] => Err(plain(&String::from_utf8_lossy(why), 300)),
        [b'S', b'K', other, ..] => Err(format!(
            "a message has version {other}, and not {VERSION}; use the same release of Skidpad at both ends"
        )),
        _ => Err("a message was malformed: it is not one of Skidpad's".to_owned()),
    }
}

/// Text from the other end, fit for one line of a terminal.
pub(crate) fn plain(text: &str, most: usize) -> String {
    text.chars().filter(|c| !c.is_control()).take(most).collect()
}

/// Copied whole, where Serde would take a `Vec<u8>` byte by byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_bytes(Self::default())
    }
}

impl Visitor<'_> for Bytes {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("bytes")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(bytes.to_vec()))
    }
}
