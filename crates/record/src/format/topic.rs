//! How entries become MCAP messages, and back.

use super::{Channel, Entry, Header};
use cdr::{CdrLe, Infinite};
use serde::Serialize;
use serde_json::{Value, json};
use std::error::Error;

pub const HEADER: &str = "/run";
pub const DETAIL: &str = "/detail";
/// Attachments of this name hold the run's files.
pub const FILES: &str = "files/";
pub const RESOLVED: &str = "resolved.toml";

const CDR_LITTLE_ENDIAN: [u8; 4] = [0, 1, 0, 0];

pub type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub struct Schema {
    pub name: String,
    pub encoding: &'static str,
    pub message_encoding: &'static str,
    pub text: String,
}

impl Schema {
    pub fn of_ros(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), encoding: "ros2msg", message_encoding: "cdr", text }
    }

    /// Of what is [`wrapped`].
    pub fn of_text() -> Self {
        Self::of_ros("std_msgs/msg/String", "string data\n".to_owned())
    }
}

/// A JSON message as a `std_msgs/String`, since ROS 2 plays no file that mixes encodings. None if it is CDR already.
pub fn wrapped(bytes: &[u8]) -> Option<Vec<u8>> {
    let length = (bytes.len() as u32 + 1).to_le_bytes();
    (!bytes.starts_with(&CDR_LITTLE_ENDIAN)).then(|| [&CDR_LITTLE_ENDIAN, &length, bytes, &[0]].concat())
}

/// A JSON message's text, [`wrapped`] or not.
pub fn json_in(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(&CDR_LITTLE_ENDIAN).and_then(|rest| rest.get(4..)?.strip_suffix(&[0])).unwrap_or(bytes)
}

pub fn encode(entry: &Entry) -> Fallible<(&'static str, Vec<u8>)> {
    fn packed(value: &impl Serialize) -> cdr::Result<Vec<u8>> {
        cdr::serialize::<_, _, CdrLe>(value, Infinite)
    }
    Ok(match entry {
        Entry::Scene(scene) => ("/scene", serde_json::to_vec(scene)?),
        Entry::Command(command) => ("/command", serde_json::to_vec(command)?),
        Entry::Channels(values) => {
            let mut bytes = CDR_LITTLE_ENDIAN.to_vec();
            values.iter().for_each(|value| bytes.extend_from_slice(&value.to_le_bytes()));
            ("/channels", bytes)
        }
        Entry::Prop(prop) => ("/prop", packed(prop)?),
        Entry::Traffic(traffic) => ("/traffic", packed(traffic)?),
        Entry::Peers(peers) => ("/peers", packed(peers)?),
        Entry::Other(still) => ("/other", packed(still)?),
        Entry::Still(still) => ("/still", packed(still)?),
        Entry::Ground(tile) => ("/ground", packed(tile)?),
        Entry::Checkpoint(checkpoint) => ("/checkpoint", serde_json::to_vec(checkpoint)?),
        Entry::Crash(crash) => ("/crash", serde_json::to_vec(crash)?),
        Entry::Findings(findings) => ("/findings", serde_json::to_vec(findings)?),
        Entry::Analysis(analysis) => ("/analysis", serde_json::to_vec(analysis)?),
        Entry::Report(report) => ("/report", serde_json::to_vec(report)?),
    })
}

/// None for a topic that a later release or another tool added.
pub fn decode(topic: &str, bytes: &[u8]) -> Fallible<Option<Entry>> {
    Ok(Some(match topic {
        "/scene" => Entry::Scene(serde_json::from_slice(json_in(bytes))?),
        "/command" => Entry::Command(serde_json::from_slice(json_in(bytes))?),
        "/channels" => {
            let (values, _) = bytes.strip_prefix(&CDR_LITTLE_ENDIAN).ok_or("it is not little-endian CDR")?.as_chunks();
            Entry::Channels(values.iter().map(|value| f64::from_le_bytes(*value)).collect())
        }
        "/prop" => Entry::Prop(cdr::deserialize(bytes)?),
        "/traffic" => Entry::Traffic(cdr::deserialize(bytes)?),
        "/peers" => Entry::Peers(cdr::deserialize(bytes)?),
        "/other" => Entry::Other(cdr::deserialize(bytes)?),
        "/still" => Entry::Still(cdr::deserialize(bytes)?),
        "/ground" => Entry::Ground(cdr::deserialize(bytes)?),
        "/checkpoint" => Entry::Checkpoint(serde_json::from_slice(json_in(bytes))?),
        "/crash" => Entry::Crash(serde_json::from_slice(json_in(bytes))?),
        "/findings" => Entry::Findings(serde_json::from_slice(json_in(bytes))?),
        "/analysis" => Entry::Analysis(serde_json::from_slice(json_in(bytes))?),
        "/report" => Entry::Report(serde_json::from_slice(json_in(bytes))?),
        _ => return Ok(None),
    }))
}

pub fn schema(topic: &str, header: &Header) -> Schema {
    let name = format!("{}{}", topic[1..2].to_uppercase(), &topic[2..]);
    let pose = ("Pose", include_str!("schemas/Pose.msg"));
    let point = ("Point", "float32 x\nfloat32 y\nfloat32 z\n");
    let (fields, parts) = match topic {
        "/channels" => (fields(&header.channels), vec![]),
        "/prop" => (include_str!("schemas/Prop.msg").into(), vec![pose]),
        "/traffic" => (include_str!("schemas/Traffic.msg").into(), vec![("User", include_str!("schemas/User.msg"))]),
        "/peers" => (include_str!("schemas/Peers.msg").into(), vec![("Peer", include_str!("schemas/Peer.msg")), pose]),
        "/ground" => {
            (include_str!("schemas/Ground.msg").into(), vec![("Solid", include_str!("schemas/Solid.msg")), point])
        }
        "/still" | "/other" => (
            include_str!("schemas/Still.msg").into(),
            vec![pose, ("Contact", include_str!("schemas/Contact.msg")), point],
        ),
        _ => {
            let all: Value = serde_json::from_str(include_str!("schemas/topics.json")).unwrap_or_default();
            let text = json!({ "title": name, "type": "object", "properties": all[topic] }).to_string();
            return Schema { name: format!("skidpad.{name}"), encoding: "jsonschema", message_encoding: "json", text };
        }
    };
    let parts = parts.iter().map(|(name, fields)| format!("{}\nMSG: skidpad/{name}\n{fields}", "=".repeat(80)));
    let text = fields + &parts.collect::<String>();
    Schema::of_ros(&format!("skidpad/msg/{name}"), text)
}

/// One field for each channel, with its name in the letters that ROS allows: `wheel.fl.fz` is `wheel_fl_fz`.
fn fields(channels: &[Channel]) -> String {
    let mut names: Vec<String> = Vec::new();
    for (index, channel) in channels.iter().enumerate() {
        let words = channel.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
        let is_usable = name.starts_with(|c: char| c.is_ascii_alphabetic()) && !names.contains(&name);
        names.push(if is_usable { name } else { format!("channel_{index}") });
    }
    names.iter().map(|name| format!("float64 {name}\n")).collect()
}
