//! What the hub has to tell whoever runs it.

use serde::Serialize;
use std::fmt;

/// `who` is a client's agents, or else its label.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Joined {
        who: Vec<String>,
    },
    /// After being dropped.
    Rejoined {
        who: Vec<String>,
    },
    Began,
    Slow {
        who: Vec<String>,
    },
    CaughtUp {
        who: Vec<String>,
    },
    Left {
        who: Vec<String>,
    },
    Dropped {
        who: Vec<String>,
        why: String,
    },
    Refused {
        who: Vec<String>,
        why: String,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (what, who, why) = match self {
            Self::Began => return out.write_str("began"),
            Self::Joined { who } => ("joined", who, None),
            Self::Rejoined { who } => ("rejoined", who, None),
            Self::Slow { who } => ("slow", who, None),
            Self::CaughtUp { who } => ("caught up", who, None),
            Self::Left { who } => ("left", who, None),
            Self::Dropped { who, why } => ("dropped", who, Some(why)),
            Self::Refused { who, why } => ("refused", who, Some(why)),
        };
        write!(out, "{what}: {}", if who.is_empty() { "a client".to_owned() } else { who.join(", ") })?;
        why.map_or(Ok(()), |why| write!(out, " ({why})"))
    }
}
