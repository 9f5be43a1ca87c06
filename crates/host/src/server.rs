//! Serves the page and the files of one setup.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::pin::pin;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Router, routing};
use futures_util::future::{Either, select};
use skidpad_drive::Setup;
use skidpad_spec::Files;

use crate::access::Access;
use crate::site::{self, INDEX, LAUNCH};
use crate::{Error, Result, Tls};

/// Fixed, since browsers keep settings and progress by origin. It spells SKID on a phone's keys.
pub const DEFAULT_PORT: u16 = 7543;

pub struct Listen {
    pub address: IpAddr,
    /// 0 takes any free port.
    pub port: u16,
    /// Required beyond loopback.
    pub token: Option<String>,
}

impl Listen {
    /// Those by which other machines reach this one.
    pub fn outer_addresses(&self) -> Vec<IpAddr> {
        let all = || if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip()).collect();
        let mut addresses = if self.address.is_unspecified() { all() } else { vec![self.address] };
        let is_link_local = |address: &IpAddr| matches!(address, IpAddr::V6(it) if it.is_unicast_link_local());
        addresses.retain(|it| !it.is_loopback() && !is_link_local(it) && it.is_ipv4() == self.address.is_ipv4());
        addresses
    }
}

pub struct Server {
    listener: TcpListener,
    content: Content,
    url: String,
    tls: Option<Tls>,
}

struct Content {
    access: Access,
    launch: Bytes,
    files: Vec<Bytes>,
}

impl Server {
    pub fn bind(listen: &Listen, setup: &Setup, files: &Files) -> Result<Self> {
        let access = Access::new(listen.address, listen.token.as_deref())?;
        site::require()?;
        let listener = TcpListener::bind((listen.address, listen.port)).map_err(|error| explain(listen, &error))?;
        let mut own = listener.local_addr().map_err(|error| explain(listen, &error))?;
        own.set_ip(match own.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            address => address,
        });
        let query = listen.token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
        let launch = site::launch(setup, files).into();
        let files = files.user_files().map(|(_, bytes)| Bytes::copy_from_slice(bytes)).collect();
        let url = format!("http://{own}/{query}");
        Ok(Self { listener, content: Content { access, launch, files }, url, tls: None })
    }

    /// With a certificate, it speaks HTTPS.
    pub fn secured(self, tls: Option<Tls>) -> Self {
        let url = if tls.is_some() { self.url.replacen("http:", "https:", 1) } else { self.url };
        Self { url, tls, ..self }
    }

    /// As [`Self::url`], with another of this machine's addresses in it.
    pub fn url_at(&self, address: IpAddr) -> String {
        let port = self.listener.local_addr().map_or(0, |own| own.port());
        let scheme = if self.tls.is_some() { "https" } else { "http" };
        format!("{scheme}://{}/{}", SocketAddr::new(address, port), self.url.rsplit('/').next().unwrap_or_default())
    }

    /// The address to open on this machine.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Adds to what the page reads as it starts.
    pub(crate) fn launching(mut self, key: &str, value: serde_json::Value) -> Self {
        let mut launch: serde_json::Value = serde_json::from_slice(&self.content.launch).unwrap_or_default();
        launch[key] = value;
        self.content.launch = launch.to_string().into();
        self
    }

    /// Serves until the process ends.
    pub fn serve(self) -> Result<()> {
        self.serve_until(Router::new(), std::future::pending())
    }

    /// With other `routes` besides the page's. They must check access themselves.
    pub(crate) fn serve_until(self, routes: Router, stop: impl Future<Output = ()>) -> Result<()> {
        let router = Router::new().fallback(routing::get(respond)).with_state(Arc::new(self.content)).merge(routes);
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let served = async {
                match self.tls {
                    Some(tls) => tls.serve(listener, router).await,
                    // A frame must not wait for the next one to fill its packet.
                    None => axum::serve(listener.tap_io(|it| _ = it.set_nodelay(true)), router).await,
                }
            };
            match select(pin!(served), pin!(stop)).await {
                Either::Left((served, _)) => served,
                Either::Right(_) => Ok(()),
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let served = runtime.and_then(|runtime| runtime.block_on(serve));
        served.map_err(|error| Error::Failure(format!("the server stopped: {error}")))
    }
}

fn explain(listen: &Listen, error: &io::Error) -> Error {
    let Listen { address, port, .. } = *listen;
    let other = port.checked_add(1).unwrap_or(DEFAULT_PORT);
    match error.kind() {
        ErrorKind::AddrInUse => Error::input(format!(
            "port {port} is in use, perhaps by another Skidpad; stop that, or choose another, as with --port {other}"
        )),
        ErrorKind::PermissionDenied => Error::input(format!("you may not use port {port}; try --port {DEFAULT_PORT}")),
        ErrorKind::AddrNotAvailable => {
            Error::input(format!("{address} is not an address of this machine; --listen 0.0.0.0 takes all of them"))
        }
        _ => Error::Failure(format!("cannot listen on {}: {error}", SocketAddr::new(address, port))),
    }
}

async fn respond(State(content): State<Arc<Content>>, uri: Uri, request: HeaderMap) -> Response {
    if let Some(reason) = content.access.refusal(&uri, &request) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or(INDEX);
    let Some(mut response) = content.body(path, accepts_gzip(&request)) else {
        return (StatusCode::NOT_FOUND, "There is no such page. Skidpad is at /.").into_response();
    };
    // The names of built assets hold a hash of their content.
    let cache = if path.starts_with("assets/") { "private, max-age=31536000, immutable" } else { "no-store" };
    let headers = response.headers_mut();
    for (name, value) in [
        (header::CONTENT_TYPE, content_type(path)),
        (header::CACHE_CONTROL, cache),
        (header::VARY, "Accept-Encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    if let Some(cookie) = content.access.cookie().and_then(|cookie| cookie.parse().ok()) {
        headers.insert(header::SET_COOKIE, cookie);
    }
    response
}

impl Content {
    fn body(&self, path: &str, as_gzip: bool) -> Option<Response> {
        if path == LAUNCH {
            return Some(self.launch.clone().into_response());
        }
        if let Some(index) = path.strip_prefix("files/") {
            return Some(self.files.get(index.parse::<usize>().ok()?)?.clone().into_response());
        }
        let gzipped = site::gzipped(path)?;
        Some(match as_gzip {
            true => ([(header::CONTENT_ENCODING, "gzip")], gzipped).into_response(),
            false => site::unzip(gzipped).ok()?.into_response(),
        })
    }
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    accepted.split(',').any(|coding| coding.trim() == "gzip")
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" | "md" => "text/plain; charset=utf-8",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        "avif" => "image/avif",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}

/// Opens `url` in the user's browser, without waiting for it.
pub fn open_browser(url: &str) -> io::Result<()> {
    // Without a display, `xdg-open` would start a text browser in our terminal.
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].iter().any(is_set)
    {
        return Err(io::Error::other("there is no display"));
    }
    open::that_detached(url)
}
