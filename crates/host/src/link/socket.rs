//! The thread that serves the page and carries its messages.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing};
use futures_util::future::select;
use futures_util::{SinkExt, StreamExt};
use skidpad_drive::Setup;
use skidpad_spec::Files;
use tokio::sync::{Notify, mpsc};

use crate::access::Access;
use crate::{Error, Listen, Result, Server};

/// Of the socket, from the page's own address.
const PATH: &str = "live";
/// A command that carries a tire file is the largest.
const MOST_BYTES: usize = 8 << 20;
const MOST_UNSENT: usize = 256;

/// Each names its socket by a number.
pub enum Event {
    Came(u64, Outbox),
    Said(u64, String),
    Left(u64),
}

/// The socket closes when this is dropped, once all is sent.
pub struct Outbox {
    messages: mpsc::Sender<Message>,
    overflow: Arc<Notify>,
}

impl Outbox {
    /// It never waits. A page that has stopped reading is cut off.
    pub fn send(&self, message: Message) {
        if self.messages.try_send(message).is_err() {
            self.overflow.notify_one();
        }
    }
}

/// It serves until it is dropped.
pub struct Sockets {
    pub url: String,
    stop: Arc<Notify>,
    thread: Option<JoinHandle<Result<()>>>,
}

struct Door {
    access: Access,
    events: SyncSender<Event>,
    count: AtomicU64,
}

impl Sockets {
    pub fn serve(listen: &Listen, setup: &Setup, files: &Files, events: SyncSender<Event>) -> Result<Self> {
        Self::attach(Server::bind(listen, setup, files)?, listen, Router::new(), events)
    }

    /// To a server that is bound to `listen`, and with other `routes`, which check access themselves.
    pub fn attach(server: Server, listen: &Listen, routes: Router, events: SyncSender<Event>) -> Result<Self> {
        // That tells the page to attach to a run, in place of simulating one itself.
        let server = server.launching("link", PATH.into());
        let access = Access::new(listen.address, listen.token.as_deref())?;
        let door = Arc::new(Door { access, events, count: AtomicU64::new(0) });
        let routes = Router::new().route(&format!("/{PATH}"), routing::get(admit)).with_state(door).merge(routes);
        let (url, stop) = (server.url().to_owned(), Arc::new(Notify::new()));
        let stopped = Arc::clone(&stop);
        let thread = thread::Builder::new().spawn(move || server.serve_until(routes, stopped.notified()));
        let thread = thread.map_err(|error| Error::Failure(format!("the server cannot start: {error}")))?;
        Ok(Self { url, stop, thread: Some(thread) })
    }
}

impl Drop for Sockets {
    fn drop(&mut self) {
        self.stop.notify_one();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn admit(State(door): State<Arc<Door>>, uri: Uri, headers: HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    match door.access.socket_refusal(&uri, &headers) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => upgrade.max_message_size(MOST_BYTES).max_frame_size(MOST_BYTES).on_upgrade(|it| carry(door, it)),
    }
}

async fn carry(door: Arc<Door>, socket: WebSocket) {
    let (id, (mut sink, mut stream)) = (door.count.fetch_add(1, Ordering::Relaxed), socket.split());
    let ((messages, mut unsent), overflow) = (mpsc::channel(MOST_UNSENT), Arc::new(Notify::new()));
    door.pass(Event::Came(id, Outbox { messages, overflow: Arc::clone(&overflow) })).await;
    let write = async {
        while let Some(message) = unsent.recv().await
            && sink.send(message).await.is_ok()
        {}
        _ = sink.close().await;
        // Closing before the page has answered could reset the connection, and lose it the last messages.
        tokio::time::sleep(super::FAREWELL).await;
    };
    let read = async {
        while let Some(Ok(message)) = stream.next().await {
            if let Message::Text(text) = message {
                door.pass(Event::Said(id, text.to_string())).await;
            }
        }
    };
    select(select(pin!(write), pin!(read)), pin!(overflow.notified())).await;
    door.pass(Event::Left(id)).await;
}

impl Door {
    /// Waits while the run is not listening.
    async fn pass(&self, mut event: Event) {
        while let Err(TrySendError::Full(back)) = self.events.try_send(event) {
            event = back;
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}
