//! One line from a native client to its hub.

use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use crate::hub::{DEFAULT_ZENOH_PORT, Door};
use crate::{Error, Result};

pub(super) enum Way {
    /// An address and a token.
    Zenoh(String, Option<String>),
    Door(Door),
}

pub(super) struct Wire {
    pub send: Box<dyn Fn(Vec<u8>) + Send>,
    /// With when each came.
    pub inbox: Receiver<(Instant, Vec<u8>)>,
}

impl Way {
    pub fn zenoh(address: &str, token: Option<&str>) -> Result<Self> {
        if address.contains("://") {
            return Err(Error::input(format!(
                "that is the address for browsers; give the one that the hub prints for `skidpad join`, such as 127.0.0.1:{DEFAULT_ZENOH_PORT}"
            )));
        }
        token.map(|token| crate::access::Access::new(std::net::Ipv4Addr::LOCALHOST.into(), Some(token))).transpose()?;
        let has_port = address.contains(':') && !address.ends_with(']');
        let address = if has_port { address.to_owned() } else { format!("{address}:{DEFAULT_ZENOH_PORT}") };
        Ok(Self::Zenoh(address, token.map(str::to_owned)))
    }

    pub fn dial(&self) -> Result<Wire> {
        let (sender, inbox) = mpsc::channel();
        let hear = move |bytes| sender.send((Instant::now(), bytes)).is_ok();
        let send = match self {
            Self::Door(door) => {
                let line = door.attach(hear);
                Box::new(move |bytes| line.receive(bytes))
            }
            Self::Zenoh(address, token) => call(address, token.as_deref(), hear)?,
        };
        Ok(Wire { send, inbox })
    }
}

#[cfg(feature = "network")]
fn call(
    address: &str,
    token: Option<&str>,
    hear: impl Fn(Vec<u8>) -> bool + Send + Sync + 'static,
) -> Result<Box<dyn Fn(Vec<u8>) + Send>> {
    use skidpad_link::{Call, CallError};
    match Call::open(address, token, move |bytes| _ = hear(bytes)) {
        Ok(call) => Ok(Box::new(move |bytes| call.send(bytes))),
        Err(CallError::Refused(why)) => Err(Error::input(why)),
        Err(CallError::Unreachable(why)) => Err(Error::Failure(why)),
    }
}

#[cfg(not(feature = "network"))]
fn call(_: &str, _: Option<&str>, _: impl Fn(Vec<u8>) -> bool) -> Result<Box<dyn Fn(Vec<u8>) + Send>> {
    Err(Error::input(skidpad_link::NEEDS_NETWORK))
}
