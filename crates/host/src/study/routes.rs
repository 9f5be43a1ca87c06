//! How the page reaches a study: it posts JSON to one address.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing};
use serde::Deserialize;
use serde_json::{Value, json};
use skidpad_drive::{Drive, Stamped};
use skidpad_study::Answer;

use super::Lab;
use crate::access::Access;
use crate::rig::{Rig, Station};
use crate::{Error, Listen, Result, Server};

const MOST_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Asked {
    Overview {},
    Begin { participant: String },
    Drive { participant: String, drive: usize, tick: u64, commands: Vec<Stamped> },
    Answers { participant: String, drive: usize, answers: BTreeMap<String, Answer> },
}

impl Lab {
    /// Serves until the process ends. `warn` hears what could not be written after the page had its answer.
    pub fn serve(self: Arc<Self>, server: Server, listen: &Listen, warn: fn(&str)) -> Result<()> {
        server.launching("study", true.into()).serve_until(self.routes(listen, warn)?, std::future::pending())
    }

    /// The same with the drives on a rig.
    pub fn on_rig(self: Arc<Self>, rig: Rig, server: Server, listen: &Listen, warn: fn(&str)) -> Result<Station> {
        let run = (Drive::new(&self.backdrop(), &self.files)?, self.files.clone());
        Station::with_routes(rig, run, server.launching("study", true.into()), listen, self.routes(listen, warn)?)
    }

    fn routes(self: Arc<Self>, listen: &Listen, warn: fn(&str)) -> Result<Router> {
        let access = Arc::new(Access::new(listen.address, listen.token.as_deref())?);
        let respond = move |request: Request| async move {
            if let Some(reason) = access.socket_refusal(request.uri(), request.headers()) {
                return (StatusCode::FORBIDDEN, reason).into_response();
            }
            let Ok(body) = axum::body::to_bytes(request.into_body(), MOST_BYTES).await else {
                return (StatusCode::PAYLOAD_TOO_LARGE, "this drive is too long to save").into_response();
            };
            let (sender, receiver) = tokio::sync::oneshot::channel();
            tokio::task::spawn_blocking(move || {
                _ = sender.send(response(self.heed(&body)));
                self.settle().iter().for_each(|trouble| warn(trouble));
            });
            receiver.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
        };
        Ok(Router::new().route("/study", routing::post(respond)))
    }

    fn heed(&self, body: &[u8]) -> Result<Value> {
        let asked =
            serde_json::from_slice(body).map_err(|error| Error::input(format!("this is no request: {error}")))?;
        let step = match asked {
            Asked::Overview {} => return Ok(self.overview()),
            Asked::Begin { participant } => self.begin(&participant),
            Asked::Drive { participant, drive, tick, commands } => self.end_drive(&participant, drive, tick, commands),
            Asked::Answers { participant, drive, answers } => self.answer(&participant, drive, &answers),
        };
        step.map(|step| json!(step))
    }
}

fn response(result: Result<Value>) -> Response {
    match result {
        Ok(value) => ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response(),
        Err(error @ Error::Input(_)) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
