//! Reading a certificate, and making one.

use std::fs;
use std::io::Write;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use base64::Engine;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use skidpad_spec::Limit;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig};

use crate::output::{Manner, Output, cannot_write};
use crate::{Error, Result, files};

const DAY: Duration = Duration::from_secs(86_400);
/// Days. Apple's systems refuse a certificate that lasts over 825.
const LIFE: u32 = 800;
const RENEWED_AFTER: u32 = 770;

/// With the certificate's fingerprint.
pub fn read(certificate: &Path, key: &Path) -> Result<(ServerConfig, String)> {
    let bytes = |path: &Path| files::read_text(&path.to_string_lossy(), Limit::CERTIFICATE).map(String::into_bytes);
    let chain: Option<Vec<_>> = CertificateDer::pem_slice_iter(&bytes(certificate)?).map(|it| it.ok()).collect();
    let chain = chain.filter(|chain| !chain.is_empty()).ok_or_else(|| {
        Error::in_file(certificate.display(), "this holds no whole certificate in PEM form (BEGIN CERTIFICATE)")
    })?;
    let secret = PrivateKeyDer::from_pem_slice(&bytes(key)?).map_err(|_| {
        let problem = "this holds no unencrypted key in PEM form (BEGIN PRIVATE KEY); name the key's file with --key";
        Error::in_file(key.display(), problem)
    })?;
    let digest = ring::digest::digest(&ring::digest::SHA256, &chain[0]);
    let fingerprint = Vec::from_iter(digest.as_ref().iter().map(|byte| format!("{byte:02X}"))).join(":");
    #[allow(deprecated, reason = "the provider with post-quantum key exchange needs more than Rust to build")]
    let config = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
        .map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => {
                Error::in_file(key.display(), format!("this is not the key of {}", certificate.display()))
            }
            error => Error::in_file(certificate.display(), format!("this or its key cannot be used ({error})")),
        })?;
    Ok((config, fingerprint))
}

/// The file with Skidpad's own certificate and key, made now if there is none or it is about to expire.
pub fn kept(addresses: &[IpAddr]) -> Result<PathBuf> {
    let folder = files::home().ok_or_else(|| {
        Error::input("there is no home folder to keep a certificate in; name a folder in $SKIDPAD_HOME")
    })?;
    let path = folder.join("https.pem");
    let age = fs::metadata(&path).and_then(|it| it.modified()).map(|made| made.elapsed().unwrap_or_default());
    if age.is_ok_and(|age| age < RENEWED_AFTER * DAY) {
        return Ok(path);
    }
    let text = make(addresses).map_err(|error| Error::Failure(format!("no certificate can be made: {error}")))?;
    let failed = |error| cannot_write(&path, error);
    fs::create_dir_all(&folder).map_err(failed)?;
    // The key must be private before it is written.
    let (mut output, mut file) = Output::create(&path, Manner::Whole)?;
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).map_err(failed)?;
    file.write_all(text.as_bytes()).map_err(failed)?;
    drop(file);
    output.commit()?;
    Ok(path)
}

fn make(addresses: &[IpAddr]) -> std::result::Result<String, rcgen::Error> {
    let mut names = Vec::from(["localhost", "127.0.0.1", "::1"].map(String::from));
    names.extend(addresses.iter().filter(|address| !address.is_loopback()).map(IpAddr::to_string));
    let mut parameters = CertificateParams::new(names)?;
    let now = rcgen::date_time_ymd(1970, 1, 1) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    // A visitor's clock may be behind.
    (parameters.not_before, parameters.not_after) = (now - 2 * DAY, now + LIFE * DAY);
    parameters.distinguished_name.push(DnType::CommonName, "Skidpad");
    parameters.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
    let key = KeyPair::generate()?;
    Ok(pem("CERTIFICATE", parameters.self_signed(&key)?.der()) + &pem("PRIVATE KEY", key.serialized_der()))
}

fn pem(label: &str, bytes: &[u8]) -> String {
    let lines = bytes.chunks(48).map(|line| base64::engine::general_purpose::STANDARD.encode(line) + "\n");
    format!("-----BEGIN {label}-----\n{}-----END {label}-----\n", lines.collect::<String>())
}
