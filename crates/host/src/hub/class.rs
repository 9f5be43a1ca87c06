//! What a hub knows of a class: each rider's progress, and what they are doing now.

mod shelf;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path as FilePath;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Door, Status};
use crate::access::is_same;
use crate::{Error, Result};
use shelf::Shelf;

const MOST_DOING_BYTES: usize = 2000;

/// As a rider's page tells it, for the instructor's.
#[derive(Clone, Serialize, Deserialize)]
struct Doing {
    name: String,
    lesson: Option<String>,
    goal: Option<String>,
    away: Option<String>,
    state: String,
}

pub struct Class {
    shelf: Mutex<Shelf>,
    /// By the number of the page's socket.
    doings: Mutex<BTreeMap<u64, Doing>>,
    door: Door,
    /// The secret in the instructor's link.
    pub key: String,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Class {
    /// Without a folder it keeps no progress.
    pub fn open(door: Door, folder: Option<&FilePath>, warnings: &mut Vec<String>) -> Result<Self> {
        // The standard library keys this hash from the system's randomness.
        let key = [0, 1].map(|part| format!("{:016x}", RandomState::new().hash_one(part))).concat();
        Ok(Self { shelf: Shelf::open(folder, warnings)?.into(), doings: Mutex::default(), door, key })
    }

    /// Takes a text message of a page, or with none forgets the page.
    pub fn hear(&self, socket: u64, text: Option<&str>) {
        let doing = text.filter(|text| text.len() <= MOST_DOING_BYTES).and_then(|text| serde_json::from_str(text).ok());
        match doing {
            Some(doing) => locked(&self.doings).insert(socket, doing),
            None => locked(&self.doings).remove(&socket),
        };
    }

    /// They check no token.
    pub fn routes(self: Arc<Self>) -> Router {
        Router::new()
            .route("/class/riders", routing::get(list).post(collect))
            .route("/class/riders/{id}", routing::get(restore))
            .route("/class/all", routing::get(overview))
            .with_state(self)
    }

    /// On another thread, since waiting for the disk must not hold up the heartbeat's sockets.
    async fn at_shelf(self: Arc<Self>, work: impl FnOnce(&mut Shelf) -> Result<String> + Send + 'static) -> Response {
        match tokio::task::spawn_blocking(move || work(&mut locked(&self.shelf))).await {
            Ok(Ok(json)) => {
                ([("content-type", "application/json"), ("cache-control", "no-store")], json).into_response()
            }
            Ok(Err(error @ Error::Input(_))) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
            Ok(Err(error)) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }
}

/// For the lobby: who has ridden here, and who is riding.
async fn list(State(class): State<Arc<Class>>) -> Response {
    let present = class.door.roster().into_iter().filter(|it| it.status != Status::Dropped);
    let present = Vec::from_iter(present.map(|it| it.name));
    let answer = move |shelf: &mut Shelf| {
        let named = shelf.riders().into_iter().filter(|rider| rider.is_named);
        let known = named
            .map(|it| json!({ "id": it.id, "name": it.given_name, "badges": it.badges, "last_ride": it.last_ride }));
        Ok(json!({ "known": Vec::from_iter(known), "present": present }).to_string())
    };
    class.at_shelf(answer).await
}

async fn restore(State(class): State<Arc<Class>>, Path(id): Path<String>) -> Response {
    class.at_shelf(move |shelf| shelf.file(&id).ok_or_else(|| Error::input("this hub knows no such rider"))).await
}

async fn collect(State(class): State<Arc<Class>>, file: Bytes) -> Response {
    class.at_shelf(move |shelf| shelf.collect(&file)).await
}

/// For the instructor. The progress files are left out unless they have changed `since` that revision.
async fn overview(State(class): State<Arc<Class>>, uri: Uri) -> Response {
    let given = |name| uri.query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix(name));
    if !given("instructor=").is_some_and(|key| is_same(key, &class.key)) {
        return (StatusCode::UNAUTHORIZED, "Only the instructor's link, which the hub printed, opens this.")
            .into_response();
    }
    let since = given("since=").and_then(|revision| revision.parse().ok());
    let doings = Vec::from_iter(locked(&class.doings).values().cloned());
    let answer = move |shelf: &mut Shelf| {
        let files = (since != Some(shelf.revision)).then(|| shelf.files());
        Ok(json!({ "revision": shelf.revision, "files": files, "doings": doings, "trouble": shelf.trouble })
            .to_string())
    };
    class.at_shelf(answer).await
}
