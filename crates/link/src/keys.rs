//! The keys of a shared world.
//!
//! A hub with a token keeps all its keys under `skidpad/@TOKEN`. No wildcard matches a part that begins with `@`, so only
//! those who know the token reach them, on the hub's own port and on a router alike.

use std::time::Duration;

use zenoh::{Session, Wait};

/// Any hub answers here, and says whether it wants a token.
pub const INFO: &str = "skidpad/info";
/// Under the prefix. A client's messages and its sign of life have its id after these.
pub const UP: &str = "@up";
pub const DOWN: &str = "@down";
pub const ALIVE: &str = "@alive";
pub const DOOR: &str = "@door";

pub fn prefix(token: Option<&str>) -> String {
    token.map_or_else(|| "skidpad".to_owned(), |token| format!("skidpad/@{token}"))
}

/// The first answer to a query.
pub fn ask(session: &Session, key: &str) -> Option<Vec<u8>> {
    let replies = session.get(key).timeout(Duration::from_secs(10)).wait().ok()?;
    replies.iter().find_map(|reply| Some(reply.result().ok()?.payload().to_bytes().into_owned()))
}
