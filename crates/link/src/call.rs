//! A client's side of Zenoh.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use skidpad_heartbeat::VERSION;
use zenoh::key_expr::KeyExpr;
use zenoh::liveliness::LivelinessToken;
use zenoh::qos::CongestionControl;
use zenoh::{Session, Wait};

use crate::keys::{ALIVE, DOOR, DOWN, INFO, UP, ask, prefix};
use crate::session::plain_address;
use crate::{Route, open};

/// A hub that was started just before its clients has this long to appear.
const PATIENCE: Duration = Duration::from_secs(5);

/// One line to a hub.
pub struct Call {
    up: KeyExpr<'static>,
    _alive: LivelinessToken,
    session: Session,
}

pub enum CallError {
    /// The address or the token is wrong.
    Refused(String),
    Unreachable(String),
}

impl Call {
    pub fn open(
        address: &str,
        token: Option<&str>,
        hear: impl Fn(Vec<u8>) + Send + Sync + 'static,
    ) -> Result<Self, CallError> {
        let (route, start) =
            (Route::Connect(plain_address(address).map_err(CallError::Refused)?.into()), Instant::now());
        let (session, prefix) = loop {
            let session = open(&route).map_err(CallError::Unreachable);
            match session.and_then(|session| find_hub(&session, address, token).map(|prefix| (session, prefix))) {
                Err(CallError::Unreachable(_)) if start.elapsed() < PATIENCE => thread::sleep(PATIENCE / 20),
                found => break found?,
            }
        };
        let key = |part: &str| format!("{prefix}/{part}/{}", session.zid());
        let declare = || {
            let down = session.declare_subscriber(key(DOWN));
            down.callback(move |sample| hear(sample.payload().to_bytes().into_owned())).background().wait()?;
            Ok((session.declare_keyexpr(key(UP)).wait()?, session.liveliness().declare_token(key(ALIVE)).wait()?))
        };
        let (up, _alive) =
            declare().map_err(|error: zenoh::Error| CallError::Unreachable(format!("Zenoh failed: {error}")))?;
        Ok(Self { up, _alive, session })
    }

    /// One that cannot be sent shows as the hub's silence.
    pub fn send(&self, bytes: Vec<u8>) {
        _ = self.session.put(&self.up, bytes).congestion_control(CongestionControl::Block).express(true).wait();
    }
}

/// Gives the prefix of its keys. The token is never sent under a key that others can listen to.
fn find_hub(session: &Session, address: &str, token: Option<&str>) -> Result<String, CallError> {
    let absent =
        || CallError::Unreachable(format!("Zenoh answers at {address}, but no hub is there; start `skidpad hub`"));
    let info: Value = ask(session, INFO).and_then(|info| serde_json::from_slice(&info).ok()).ok_or_else(absent)?;
    if info["version"] != VERSION {
        let theirs = info["version"].as_u64().unwrap_or_default();
        return Err(CallError::Refused(format!(
            "the hub's messages have version {theirs}, and not {VERSION}; use the same release of Skidpad at both ends"
        )));
    }
    let needs_token = info["needs_token"] == true;
    let mut prefixes = token
        .map(|token| prefix(Some(token)))
        .into_iter()
        .chain((!needs_token || token.is_none()).then(|| prefix(None)));
    prefixes.find(|prefix| ask(session, &format!("{prefix}/{DOOR}")).is_some()).ok_or_else(|| {
        match (needs_token, token) {
            (false, _) => absent(),
            (true, None) => CallError::Refused("this hub needs its token; give it with --token".to_owned()),
            (true, Some(_)) => {
                CallError::Refused("the token is wrong; give the one that the hub was started with".to_owned())
            }
        }
    })
}
