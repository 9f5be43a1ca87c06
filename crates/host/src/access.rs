//! Who may be served.

use std::net::IpAddr;

use axum::http::header::{COOKIE, HOST, ORIGIN};
use axum::http::{HeaderMap, Uri};
use subtle::ConstantTimeEq;

use crate::{Error, Result};

pub(crate) enum Access {
    /// Only requests addressed to this machine. A web page elsewhere can point its own name at 127.0.0.1, but then
    /// that name is in the `Host` header.
    Loopback,
    /// Whoever has the token: in the address at first, and from then on in a cookie.
    Token(String),
}

const COOKIE_NAME: &str = "skidpad_token";

impl Access {
    pub fn new(address: IpAddr, token: Option<&str>) -> Result<Self> {
        let is_plain = |token: &str| token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        match token {
            Some(token) if !token.is_empty() && is_plain(token) => Ok(Self::Token(token.to_owned())),
            Some(_) => Err(Error::input("the token is part of an address; use letters, digits, `-`, `_` and `.`")),
            None if address.is_loopback() => Ok(Self::Loopback),
            None => Err(Error::input(format!(
                "on {address} other machines can reach the simulator and its files; add --token with a long secret"
            ))),
        }
    }

    /// Why a request is refused, if it is.
    pub fn refusal(&self, uri: &Uri, headers: &HeaderMap) -> Option<&'static str> {
        match self {
            Self::Loopback => {
                let is_local = headers.get(HOST).and_then(|host| host.to_str().ok()).is_some_and(names_loopback);
                (!is_local).then_some("Skidpad answers only as localhost. To use another name, start it with --token.")
            }
            Self::Token(token) => {
                let in_query =
                    uri.query().unwrap_or_default().split('&').filter_map(|pair| pair.strip_prefix("token="));
                let cookies = headers.get_all(COOKIE).iter().filter_map(|cookies| cookies.to_str().ok());
                let cookies = cookies.flat_map(|cookies| cookies.split(';'));
                let in_cookies = cookies.filter_map(|pair| pair.trim().strip_prefix(COOKIE_NAME)?.strip_prefix('='));
                let has_token = in_query.chain(in_cookies).any(|given| is_same(given, token));
                (!has_token)
                    .then_some("This Skidpad needs its token. Open the whole address, with ?token=... at its end.")
            }
        }
    }

    /// The same for a WebSocket, which a browser lets any site open. It then names that site in `Origin`.
    pub fn socket_refusal(&self, uri: &Uri, headers: &HeaderMap) -> Option<&'static str> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let is_own = |origin: &str| {
            let host = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
            host.zip(text(HOST)).is_some_and(|(host, own)| host.eq_ignore_ascii_case(own))
        };
        let is_foreign = text(ORIGIN).is_some_and(|origin| !is_own(origin));
        self.refusal(uri, headers).or(is_foreign.then_some("Only Skidpad's own page may attach to this run."))
    }

    /// The `Set-Cookie` value that lets an admitted page load the rest of itself.
    pub fn cookie(&self) -> Option<String> {
        let Self::Token(token) = self else { return None };
        Some(format!("{COOKIE_NAME}={token}; HttpOnly; SameSite=Strict; Path=/"))
    }
}

pub(crate) fn names_loopback(host: &str) -> bool {
    let has_port = |(_, port): &(&str, &str)| port.bytes().all(|byte| byte.is_ascii_digit());
    let name = host.rsplit_once(':').filter(has_port).map_or(host, |(name, _)| name).to_ascii_lowercase();
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    name == "localhost" || name.ends_with(".localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// Takes as long wherever the two differ.
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    a.as_bytes().ct_eq(b.as_bytes()).into()
}
