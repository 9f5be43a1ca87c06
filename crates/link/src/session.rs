//! Opens Zenoh with none of its defaults that reach the network.

use std::net::TcpListener;

use serde_json::json;
use zenoh::{Config, Session, Wait};

use crate::Route;

/// The error says what to do about it.
pub fn open(route: &Route) -> Result<Session, String> {
    let (mode, listen, connect) = match route {
        Route::Listen(address) => {
            // Zenoh's own message buries the cause.
            TcpListener::bind(address).map_err(|error| format!("Zenoh cannot listen on {address}: {error}"))?;
            ("router", vec![format!("tcp/{address}")], Vec::new())
        }
        Route::Connect(address) => ("client", Vec::new(), vec![format!("tcp/{}", plain_address(address)?)]),
    };
    let mut config = Config::default();
    for (key, value) in [
        ("mode", json!(mode)),
        ("listen/endpoints", json!(listen)),
        ("connect/endpoints", json!(connect)),
        ("scouting/multicast/enabled", json!(false)),
        ("scouting/gossip/enabled", json!(false)),
        ("timestamping/enabled", json!(false)),
    ] {
        config.insert_json5(key, &value.to_string()).map_err(|error| format!("Zenoh refused `{key}`: {error}"))?;
    }
    zenoh::open(config).wait().map_err(|error| match route {
        Route::Listen(address) => format!("Zenoh cannot listen on {address}: {error}"),
        Route::Connect(address) => {
            format!("nothing answers Zenoh at {address}; check the address, and that it is running")
        }
    })
}

/// Zenoh reads settings from what follows a `?` or a `#`.
pub(crate) fn plain_address(address: &str) -> Result<&str, String> {
    let address = address.strip_prefix("tcp/").unwrap_or(address);
    let is_host =
        |host: &str| !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:[]".contains(c));
    match address.rsplit_once(':').is_some_and(|(host, port)| is_host(host) && port.parse::<u16>().is_ok()) {
        true => Ok(address),
        false => Err(format!("`{address}` is not an address; write HOST:PORT, such as 127.0.0.1:7447")),
    }
}
