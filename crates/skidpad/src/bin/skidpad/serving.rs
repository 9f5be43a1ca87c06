//! What the commands that serve the page share.

use skidpad_host::{Listen, Result, Server, Tls, open_browser};

use crate::args::Serving;
use crate::print;

const SAFE_TOKEN_LENGTH: usize = 16;

impl Serving {
    pub fn to_listen(&self) -> Listen {
        Listen { address: self.listen, port: self.port, token: self.token.clone() }
    }

    /// The certificate, if HTTPS is asked for.
    pub fn tls(&self) -> Result<Option<Tls>> {
        if let Some(certificate) = &self.certificate {
            return Tls::from_files(certificate, self.key.as_ref().unwrap_or(certificate)).map(Some);
        }
        let own = self.https.then(|| Tls::own(&self.to_listen().outer_addresses())).transpose()?;
        if let Some(Tls { path, fingerprint, .. }) = &own {
            print::note(&format!(
                "Each browser warns once of the self-signed certificate in {}.\nIts SHA-256 fingerprint is {fingerprint}",
                path.display()
            ));
        }
        Ok(own)
    }

    /// Tells how other machines reach `server`.
    pub fn tell_others(&self, server: &Server) {
        if self.listen.is_unspecified() {
            let urls = Vec::from_iter(self.to_listen().outer_addresses().into_iter().map(|it| server.url_at(it)));
            print::note(&match urls.is_empty() {
                true => "Other machines use that address with this machine's name or IP address in it.".to_owned(),
                false => format!("Other machines open {}", urls.join("\n                 or ")),
            });
        }
        if !self.listen.is_loopback() && self.token.as_ref().is_some_and(|token| token.len() < SAFE_TOKEN_LENGTH) {
            print::warnings([&*format!("a token of under {SAFE_TOKEN_LENGTH} characters can be guessed")]);
        }
    }

    /// In the browser, unless that is not wanted.
    pub fn open(&self, url: &str) {
        if !self.no_open
            && let Err(reason) = open_browser(url)
        {
            print::note(&format!("Open that address in a browser; none was opened here, since {reason}."));
        }
    }
}
