//! A hub's side of Zenoh.

use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use serde_json::json;
use skidpad_heartbeat::{MOST_BYTES, RELEASE, VERSION};
use zenoh::bytes::Encoding;
use zenoh::pubsub::Publisher;
use zenoh::qos::CongestionControl;
use zenoh::sample::{Sample, SampleKind};
use zenoh::{Session, Wait};

use crate::keys::{ALIVE, DOOR, DOWN, INFO, UP, ask, prefix};
use crate::{Route, open};

/// Messages that wait for one client. The hub's rules stop well short of it.
const QUEUE: usize = 4096;

/// What a client has done. It comes with the client's id.
pub enum Arrival {
    /// One that is too large is cut to one byte more than the limit.
    Message(Vec<u8>),
    Gone,
}

#[derive(Clone)]
pub struct Dock {
    session: Session,
    prefix: String,
}

/// The way to one client. A thread of its own waits for the network, so a client that stalls holds nobody up.
pub struct Outlet(mpsc::SyncSender<Vec<u8>>);

/// A key with JSON on it. A reader that cannot keep up misses some.
pub struct Topic(Publisher<'static>);

fn failed(error: zenoh::Error) -> String {
    format!("Zenoh failed: {error}")
}

fn last_part(sample: &Sample) -> &str {
    sample.key_expr().as_str().rsplit('/').next().unwrap_or_default()
}

fn payload(sample: &Sample) -> Vec<u8> {
    let bytes = sample.payload().to_bytes();
    bytes[..bytes.len().min(MOST_BYTES + 1)].to_vec()
}

impl Dock {
    pub fn open(route: &Route, token: Option<&str>) -> Result<Self, String> {
        let dock = Self { session: open(route)?, prefix: prefix(token) };
        if ask(&dock.session, &dock.key(DOOR)).is_some() {
            return Err("another hub is on this router already; give each its own --token".to_owned());
        }
        let info = json!({ "version": VERSION, "release": RELEASE, "needs_token": token.is_some() }).to_string();
        dock.answer_at(INFO.to_owned(), move || info.clone())?;
        Ok(dock)
    }

    fn key(&self, name: &str) -> String {
        format!("{}/{name}", self.prefix)
    }

    /// From now on clients are let in.
    pub fn admit(&self, arrive: impl Fn(&str, Arrival) + Send + Sync + 'static) -> Result<(), String> {
        let (arrive, session) = (Arc::new(arrive), &self.session);
        let depart = arrive.clone();
        let hear = move |sample: Sample| arrive(last_part(&sample), Arrival::Message(payload(&sample)));
        session.declare_subscriber(self.key(UP) + "/*").callback(hear).background().wait().map_err(failed)?;
        let miss = move |sample: Sample| {
            if sample.kind() == SampleKind::Delete {
                depart(last_part(&sample), Arrival::Gone);
            }
        };
        let lives = session.liveliness().declare_subscriber(self.key(ALIVE) + "/*");
        lives.callback(miss).background().wait().map_err(failed)?;
        self.answer(DOOR, String::new)
    }

    /// The thread ends once the outlet is dropped and all is sent.
    pub fn outlet(&self, client: &str) -> (Outlet, JoinHandle<()>) {
        let (session, key) = (self.session.clone(), format!("{}/{client}", self.key(DOWN)));
        let (sender, messages) = mpsc::sync_channel(QUEUE);
        let thread = thread::spawn(move || {
            // The key is sent in full: taking back a declared one would overtake the last message, and lose it.
            for bytes in messages {
                _ = session.put(key.as_str(), bytes).congestion_control(CongestionControl::Block).express(true).wait();
            }
        });
        (Outlet(sender), thread)
    }

    pub fn topic(&self, name: &str) -> Result<Topic, String> {
        let publisher = self.session.declare_publisher(self.key(name)).encoding(Encoding::APPLICATION_JSON);
        publisher.congestion_control(CongestionControl::Drop).wait().map(Topic).map_err(failed)
    }

    pub fn subscribe(&self, name: &str, hear: impl Fn(Vec<u8>) + Send + Sync + 'static) -> Result<(), String> {
        let subscriber = self.session.declare_subscriber(self.key(name));
        subscriber.callback(move |sample| hear(payload(&sample))).background().wait().map_err(failed)
    }

    /// With JSON.
    pub fn answer(&self, name: &str, json: impl Fn() -> String + Send + Sync + 'static) -> Result<(), String> {
        self.answer_at(self.key(name), json)
    }

    fn answer_at(&self, key: String, json: impl Fn() -> String + Send + Sync + 'static) -> Result<(), String> {
        let queryable = self.session.declare_queryable(key.clone());
        let reply = move |query: zenoh::query::Query| {
            _ = query.reply(&key, json()).encoding(Encoding::APPLICATION_JSON).wait();
        };
        queryable.callback(reply).background().wait().map_err(failed)
    }

    pub fn close(&self) {
        _ = self.session.close().wait();
    }
}

impl Outlet {
    /// Gives whether there was room for it.
    pub fn send(&self, bytes: Vec<u8>) -> bool {
        self.0.try_send(bytes).is_ok()
    }
}

impl Topic {
    /// The JSON is made only if somebody reads it.
    pub fn put(&self, json: impl FnOnce() -> String) {
        if self.0.matching_status().wait().is_ok_and(|status| status.matching()) {
            _ = self.0.put(json()).wait();
        }
    }
}
