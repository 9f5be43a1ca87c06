//! A hub's side for browsers: the page, a socket for each, and the class's progress.

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing};
use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use skidpad_drive::Drive;
use skidpad_heartbeat::{Guest, MOST_BYTES};
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep, timeout};

use super::class::Class;
use super::{Door, Hub};
use crate::access::Access;
use crate::{Error, Listen, Result, Server};

/// Of the socket, from the page's own address.
const PATH: &str = "hub";
/// A page that is so many messages behind, or takes none for so long, is cut off.
const MOST_UNSENT: usize = 1024;
const PATIENCE: Duration = Duration::from_secs(60);
/// For a page to read its last messages, which closing at once could lose it.
const FAREWELL: Duration = Duration::from_millis(500);

/// It serves until it is dropped.
pub struct Web {
    /// The secret in the instructor's link.
    key: String,
    /// Whether the hub's world has lessons, and so progress to keep.
    pub is_class: bool,
    /// About progress files that cannot be read.
    pub warnings: Vec<String>,
    stop: Arc<Notify>,
    thread: Option<JoinHandle<Result<()>>>,
}

struct Porch {
    door: Door,
    class: Arc<Class>,
    /// How many sockets there have been, and are.
    count: AtomicU64,
    open: AtomicU64,
}

/// What the page's lobby needs to know, from a ride with the hub's setup and the JSON of that.
pub(super) fn lobby(drive: &Drive, setup: &str) -> Value {
    let scene = drive.scene();
    json!({
        "path": PATH,
        "setup": setup,
        "title": scene.title,
        "world": scene.world,
        "usual": { "title": scene.vehicles[0].title, "outline": scene.vehicles[0].outline },
        "vehicles": drive.catalog().vehicles,
        "rewards": scene.rewards,
        "translation": scene.translation,
        "is_class": !scene.lessons.is_empty(),
    })
}

impl Web {
    /// `server` is bound to `listen`, with the hub's setup and files. Riders' progress is kept in the folder `progress`.
    pub fn serve(hub: &Hub, server: Server, listen: &Listen, progress: &Path) -> Result<Self> {
        let (is_class, mut warnings) = (hub.lobby["is_class"] == true, Vec::new());
        let class = Arc::new(Class::open(hub.door(), is_class.then_some(progress), &mut warnings)?);
        let (count, open) = Default::default();
        let porch = Arc::new(Porch { door: hub.door(), class: Arc::clone(&class), count, open });
        let (key, access) = (class.key.clone(), Arc::new(Access::new(listen.address, listen.token.as_deref())?));
        let routes = Router::new().route(&format!("/{PATH}"), routing::get(admit)).with_state(Arc::clone(&porch));
        let routes = routes.merge(class.routes()).route_layer(middleware::from_fn_with_state(access, guard));

        let mut lobby = hub.lobby.clone();
        lobby["link"] = listen.outer_addresses().first().map(|&address| server.url_at(address)).into();
        let (server, stop) = (server.launching("hub", lobby), Arc::new(Notify::new()));
        let stopped = Arc::clone(&stop);
        let end = async move {
            stopped.notified().await;
            if porch.open.load(Ordering::Relaxed) > 0 {
                sleep(FAREWELL).await;
            }
        };
        let thread = thread::Builder::new().spawn(move || server.serve_until(routes, end));
        let thread = thread.map_err(|error| Error::Failure(format!("the server cannot start: {error}")))?;
        Ok(Self { key, is_class, warnings, stop, thread: Some(thread) })
    }

    /// From the riders' link.
    pub fn instructors_link(&self, url: &str) -> String {
        format!("{url}{}instructor={}", if url.contains('?') { '&' } else { '?' }, self.key)
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        self.stop.notify_one();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Another site can have a browser post here as well as open a socket, so all routes check `Origin`.
async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    match access.socket_refusal(request.uri(), request.headers()) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    }
}

async fn admit(State(porch): State<Arc<Porch>>, upgrade: WebSocketUpgrade) -> Response {
    // Up to this size it is the hub that refuses a message, with its reason.
    let most = 2 * MOST_BYTES;
    upgrade.max_message_size(most).max_frame_size(most).on_upgrade(|socket| carry(porch, socket))
}

async fn carry(porch: Arc<Porch>, socket: WebSocket) {
    let (id, (mut sink, mut stream)) = (porch.count.fetch_add(1, Ordering::Relaxed), socket.split());
    let (outbox, mut unsent) = mpsc::channel::<Vec<u8>>(MOST_UNSENT);
    let line = porch.door.attach(move |bytes| outbox.try_send(bytes).is_ok());
    porch.open.fetch_add(1, Ordering::Relaxed);
    let write = async {
        while let Some(bytes) = unsent.recv().await
            && let Ok(Ok(())) = timeout(PATIENCE, sink.send(Message::binary(bytes))).await
        {}
    };
    let read = async {
        // The hub keeps time only for those who have said hello.
        let mut next = timeout(PATIENCE, stream.next()).await.ok().flatten();
        while let Some(message) = next {
            match message {
                Ok(Message::Binary(bytes)) => line.receive(bytes.into()),
                Ok(Message::Text(text)) => porch.class.hear(id, Some(&text)),
                // Its tab was closed, which leaves it no time to say so.
                Ok(Message::Close(Some(CloseFrame { code: close_code::AWAY, .. }))) => {
                    line.receive(Guest::default().leave());
                }
                Ok(_) => {}
                Err(error) => return Some(error.to_string()),
            }
            next = stream.next().await;
        }
        None
    };
    let fault = match select(pin!(write), pin!(read)).await {
        Either::Left(_) => None,
        Either::Right((fault, _)) => fault,
    };
    drop(line);
    porch.class.hear(id, None);
    let reason = fault.map(|text| text.chars().filter(char::is_ascii).take(120).collect::<String>().into());
    let farewell = async {
        _ = sink.send(Message::Close(reason.map(|reason| CloseFrame { code: close_code::POLICY, reason }))).await;
        while let Some(Ok(_)) = stream.next().await {}
    };
    _ = timeout(FAREWELL, farewell).await;
    porch.open.fetch_sub(1, Ordering::Relaxed);
}
