//! What the commands that serve the page share.

use std::path::Path;

use skidpad_host::hub::{Hub, Web};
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

    /// Lets browsers into a hub for as long as the result is kept, and prints their links.
    pub fn host_pages(&self, hub: &Hub, progress: &Path, opens_one: bool) -> Result<Web> {
        let listen = self.to_listen();
        let server = Server::bind(&listen, hub.setup(), hub.files())?.secured(self.tls()?);
        let (url, others) = (server.url().to_owned(), self.outer_urls(&server));
        let web = Web::serve(hub, server, &listen, progress)?;
        print::warnings(&web.warnings);
        print::result(&format!("Browsers join at {url}"))?;
        self.tell_others(&others);
        print::result(&format!("The instructor watches at {}", web.instructors_link(&url)))?;
        if web.is_class {
            print::note(&format!("The riders' progress is kept in {}.", progress.display()));
        }
        if opens_one {
            self.open(&url);
        }
        Ok(web)
    }

    /// Those by which other machines reach `server`.
    pub fn outer_urls(&self, server: &Server) -> Vec<String> {
        self.to_listen().outer_addresses().into_iter().map(|address| server.url_at(address)).collect()
    }

    /// Prints those, and warns of a weak token.
    pub fn tell_others(&self, urls: &[String]) {
        if self.listen.is_unspecified() {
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
