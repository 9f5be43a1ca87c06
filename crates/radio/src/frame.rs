//! What goes on the air.

use crate::Bsm;
use serde::{Deserialize, Serialize};

/// Of one sender, in one heartbeat of a shared world.
pub const MOST_FRAMES: usize = 32;
/// In bytes.
const MOST_PAYLOAD: usize = 1400;
const LONGEST_TOPIC: usize = 40;
/// On the air, in bytes: a signed Basic Safety Message, and the headers around a payload.
const BSM_SIZE: usize = 200;
const HEADERS: usize = 48;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The sender's running number.
    pub count: u64,
    /// When it was sent, by the sender's clock, s.
    pub time: f64,
    /// The antenna in the world, m.
    pub from: [f64; 3],
    /// dBm.
    pub power: f64,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Bsm(Bsm),
    /// The user's own.
    Data {
        topic: String,
        bytes: Vec<u8>,
    },
}

impl Frame {
    /// Why no radio could have sent it.
    pub fn check(&self) -> Result<(), String> {
        if !(self.time.is_finite() && self.from.iter().all(|it| it.abs() < 1e8)) {
            return Err("a V2V frame's time and place must be finite, and on Earth".to_owned());
        }
        if !crate::spec::POWERS.contains(&self.power) {
            return Err(format!("a V2V frame's power is {} dBm; it must be from -50 to 50", self.power));
        }
        self.body.check()
    }
}

impl Body {
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Data { bytes, .. } if bytes.len() > MOST_PAYLOAD => {
                Err(format!("a V2V payload has {} bytes, and one frame holds {MOST_PAYLOAD}; split it", bytes.len()))
            }
            Self::Data { topic, .. } if topic.len() > LONGEST_TOPIC || topic.contains(char::is_control) => {
                Err(format!("a V2V topic is plain text of at most {LONGEST_TOPIC} bytes"))
            }
            _ => Ok(()),
        }
    }

    /// On the air, in bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Bsm(_) => BSM_SIZE,
            Self::Data { topic, bytes } => HEADERS + topic.len() + bytes.len(),
        }
    }
}
