//! HTTPS, without which browsers offer no VR, prompt sound or offline copy beyond localhost.

#[cfg(feature = "network")]
mod certificate;
#[cfg(feature = "network")]
mod handshake;

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use axum::Router;
use tokio::net::TcpListener;

use crate::Result;

/// A certificate and its key.
#[derive(Clone)]
pub struct Tls {
    #[cfg(feature = "network")]
    config: std::sync::Arc<tokio_rustls::rustls::ServerConfig>,
    /// The file that holds the certificate.
    pub path: PathBuf,
    /// SHA-256, as browsers show it.
    pub fingerprint: String,
}

#[cfg(feature = "network")]
impl Tls {
    /// Skidpad's own, self-signed. It is kept, so that a browser which has accepted it once does not ask again.
    /// A new one names `addresses`.
    pub fn own(addresses: &[IpAddr]) -> Result<Self> {
        let path = certificate::kept(addresses)?;
        Self::from_files(&path, &path)
    }

    /// Both are PEM, and may be one file.
    pub fn from_files(certificate: &Path, key: &Path) -> Result<Self> {
        let (config, fingerprint) = certificate::read(certificate, key)?;
        Ok(Self { config: config.into(), path: certificate.into(), fingerprint })
    }

    pub(crate) async fn serve(self, listener: TcpListener, router: Router) -> std::io::Result<()> {
        axum::serve(handshake::Secured::new(listener, self.config)?, router).await
    }
}

#[cfg(not(feature = "network"))]
impl Tls {
    const ABSENT: &str = "this skidpad was built without HTTPS; use a release, or build it with its default features";

    pub fn own(_: &[IpAddr]) -> Result<Self> {
        Err(crate::Error::input(Self::ABSENT))
    }

    pub fn from_files(_: &Path, _: &Path) -> Result<Self> {
        Err(crate::Error::input(Self::ABSENT))
    }

    pub(crate) async fn serve(self, _: TcpListener, _: Router) -> std::io::Result<()> {
        Err(std::io::Error::other(Self::ABSENT))
    }
}
