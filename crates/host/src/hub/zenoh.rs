//! Zenoh as a door to the hub, and as a window on it.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use skidpad_drive::Drive;
use skidpad_heartbeat::Output;
use skidpad_link::{Arrival, Dock, Route};

use super::door::Knock;
use super::topics::{self, Census, Notice};
use super::{Door, Line};
use crate::{Error, Result};

/// Notices that wait to be published. Any more are left out.
const QUEUE: usize = 4096;
const MOST_LINES: usize = 1000;
/// The last messages have this long to leave.
const FAREWELL: Duration = Duration::from_secs(2);

/// By the client's id.
type Lines = Arc<Mutex<BTreeMap<String, (Line, JoinHandle<()>)>>>;

pub(super) struct Side {
    dock: Dock,
    lines: Lines,
    census: Arc<Mutex<Arc<Census>>>,
    notices: SyncSender<Notice>,
}

impl Side {
    pub fn open(route: &Route, token: Option<&str>, door: &Door, drive: &Drive) -> Result<Self> {
        let (notices, queue) = mpsc::sync_channel(QUEUE);
        let dock = Dock::open(route, token).map_err(Error::input)?;
        let side = Self { dock, lines: Lines::default(), census: Arc::default(), notices };
        side.show(queue)
            .and_then(|()| side.take_orders(door, drive))
            .and_then(|()| side.admit(door))
            .map_err(Error::Failure)?;
        Ok(side)
    }

    fn admit(&self, door: &Door) -> std::result::Result<(), String> {
        let (dock, lines, door) = (self.dock.clone(), self.lines.clone(), door.clone());
        self.dock.admit(move |client, arrival| {
            let Ok(mut lines) = lines.lock() else { return };
            let Arrival::Message(bytes) = arrival else { return drop(lines.remove(client)) };
            if !lines.contains_key(client) {
                if lines.len() >= MOST_LINES {
                    lines.retain(|_, (_, thread)| !thread.is_finished());
                }
                if lines.len() < MOST_LINES {
                    let (outlet, thread) = dock.outlet(client);
                    lines.insert(client.to_owned(), (door.attach(move |bytes| outlet.send(bytes)), thread));
                }
            }
            if let Some((line, _)) = lines.get(client) {
                line.receive(bytes);
            }
        })
    }

    fn take_orders(&self, door: &Door, drive: &Drive) -> std::result::Result<(), String> {
        let (door, notices, model) = (door.clone(), self.notices.clone(), drive.stage().model.clone());
        self.dock.subscribe("drive", move |bytes| match topics::read_order(&bytes, &model) {
            Ok((name, inputs)) => door.knock(Knock::Order(name, inputs)),
            Err(why) => drop(notices.try_send(Notice::BadOrder(why))),
        })
    }

    fn show(&self, queue: mpsc::Receiver<Notice>) -> std::result::Result<(), String> {
        let census = self.census.clone();
        self.dock.answer("agents", move || census.lock().map(|it| it.clone()).unwrap_or_default().json())?;
        let [agents, events, v2v] = [self.dock.topic("agents")?, self.dock.topic("events")?, self.dock.topic("v2v")?];
        thread::spawn(move || {
            for notice in queue {
                let topic = match notice {
                    Notice::Agents(_) => &agents,
                    Notice::Event(..) | Notice::BadOrder(_) => &events,
                    Notice::Frames(..) => &v2v,
                };
                topic.put(|| notice.json());
            }
        });
        Ok(())
    }

    pub fn notice(&self, output: &Output, tick: u64) {
        _ = self.notices.try_send(match output {
            Output::Event(event) => Notice::Event(tick, event.clone()),
            Output::Frames(sender, frames) => Notice::Frames(sender.clone(), frames.clone()),
            _ => return,
        });
    }

    pub fn count(&self, hub: &skidpad_heartbeat::Hub) {
        let census = Arc::new(Census::of(hub));
        _ = self.census.lock().map(|mut last| *last = census.clone());
        _ = self.notices.try_send(Notice::Agents(census));
    }

    pub fn refuse_order(&self, why: String) {
        _ = self.notices.try_send(Notice::BadOrder(why));
    }

    /// A client hangs up once it has the hub's last word.
    pub fn close(self) {
        let start = Instant::now();
        while start.elapsed() < FAREWELL && self.lines.lock().is_ok_and(|lines| !lines.is_empty()) {
            thread::sleep(Duration::from_millis(10));
        }
        self.dock.close();
    }
}
