//! The thread that heeds the pages. One leads; the others only show, and may stop the rig.

use std::sync::mpsc::{Receiver, SyncSender};
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use skidpad_devices::{Mapper, Mapping, RigRequest};
use skidpad_drive::{Command, Drive, Setup};
use skidpad_rig::{MOST_GAIN, Switchboard};
use skidpad_spec::Error;

use super::keeper::Keeper;
use super::lock;
use super::pages::{Page, Pages};
use super::physics::Order;
use crate::link::let_go;
use crate::link::socket::Event;

const MOST_PAGES: usize = 32;
/// Of the files for one ride, and in bytes of all of them, of a screen's name, and of what the lead shares.
const MOST_FILES: usize = 256;
const MOST_FILE_BYTES: usize = 512 << 20;
const LONGEST_NAME: usize = 64;
const MOST_SHARED: usize = 64 << 10;

/// The worker's messages (`web/src/host/protocol.ts`), and a rig's own (`web/src/host/rig-line.ts`).
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Command {
        command: Command,
    },
    Run {
        running: bool,
    },
    Step {
        ticks: u32,
    },
    Log,
    Sample {
        on: bool,
    },
    Received,
    Hello {
        screen: String,
        leads: bool,
    },
    Ask {
        request: RigRequest,
    },
    Share {
        value: Value,
    },
    /// The next part of a file for the ride that `Open` will ask for, in Base64.
    Upload {
        name: String,
        part: String,
    },
    Open {
        setup: Setup,
    },
    /// One that another page has uploaded.
    Download {
        name: String,
    },
}

pub struct Listener {
    pub pages: Arc<Mutex<Pages>>,
    pub keeper: Arc<Mutex<Keeper>>,
    pub board: Switchboard,
    pub orders: SyncSender<Order>,
}

impl Listener {
    pub fn listen(self, events: &Receiver<Event>) {
        for event in events {
            // Sent once the pages are unlocked, since the physics may be waiting for the speaker.
            let mut orders = Vec::new();
            let shared = Arc::clone(&self.pages);
            match event {
                Event::Came(id, outbox) => {
                    let mut pages = lock(&shared);
                    if pages.all.len() < MOST_PAGES {
                        pages.all.insert(id, Page::new(outbox));
                        pages.greet(id);
                    }
                }
                Event::Said(id, text) => {
                    let request = serde_json::from_str(&text).map_err(|error| error.to_string());
                    let mut pages = lock(&shared);
                    if let Err(why) = request.and_then(|request| self.answer(&mut pages, id, request, &mut orders)) {
                        pages.tell(Some(id), &json!({ "type": "refused", "error": Error::new(why) }));
                        self.part(&mut pages, id, &mut orders);
                    }
                }
                Event::Left(id) => self.part(&mut lock(&shared), id, &mut orders),
            }
            orders.into_iter().for_each(|order| _ = self.orders.send(order));
        }
    }

    fn answer(&self, pages: &mut Pages, id: u64, request: Request, orders: &mut Vec<Order>) -> Result<(), String> {
        let leads = pages.lead == Some(id);
        let Some(page) = pages.all.get_mut(&id) else { return Ok(()) };
        if leads {
            self.board.hear_page();
        }
        let mut order = |order: Order| orders.extend(leads.then_some(order));
        match request {
            Request::Command { command } => {
                if let_go(&command).is_some() || matches!(command, Command::Prefer { .. }) {
                    page.standing.retain(|old| std::mem::discriminant(old) != std::mem::discriminant(&command));
                    page.standing.push(command.clone());
                }
                order(Order::Command(command));
            }
            Request::Run { running } => {
                page.is_running = running;
                order(Order::Run(running));
            }
            Request::Sample { on } => {
                page.is_sampling = on;
                order(Order::Sample(on));
            }
            Request::Step { ticks } => orders.push(Order::Step(if leads { ticks } else { 0 })),
            Request::Log => orders.push(Order::Log(id)),
            Request::Received => (page.unreceived, page.unheeded) = (page.unreceived.saturating_sub(1), 0),
            Request::Hello { screen, leads } => {
                page.screen = Some(screen.chars().take(LONGEST_NAME).collect());
                if leads {
                    self.hand_over(pages, Some(id), orders);
                }
            }
            Request::Ask { request: RigRequest::Stop } => self.board.set_stopped(true),
            Request::Ask { request: RigRequest::Lead } => self.hand_over(pages, Some(id), orders),
            Request::Ask { .. } | Request::Share { .. } if !leads => {}
            Request::Ask { request: RigRequest::Arm } => self.board.set_stopped(false),
            Request::Ask { request: RigRequest::CheckDirection } => self.board.check_direction(),
            Request::Ask { request: RigRequest::Gain { gain } } => {
                let gain = gain.clamp(0.0, MOST_GAIN);
                self.board.set_gain(gain);
                lock(&self.keeper).change(|saved| saved.force_feedback.gain = Some(gain));
            }
            Request::Ask { request: RigRequest::Map { mapping } } => orders.extend(self.map(*mapping)),
            Request::Share { value } => {
                let message = json!({ "type": "shared", "value": value });
                if message.to_string().len() > MOST_SHARED {
                    return Err("that is too much to share with the other pages".to_owned());
                }
                pages.all.values().for_each(|page| page.send(&message));
                pages.shared = value;
            }
            Request::Upload { name, part } => {
                let held: usize = page.uploads.values().map(Vec::len).sum();
                if page.uploads.len() > MOST_FILES || held + part.len() > MOST_FILE_BYTES {
                    return Err(format!(
                        "a ride may have {MOST_FILES} files, of {} MB together",
                        MOST_FILE_BYTES >> 20
                    ));
                }
                BASE64_STANDARD.decode_vec(part, page.uploads.entry(name).or_default()).map_err(|it| it.to_string())?;
            }
            Request::Open { setup } => self.open(pages, id, Setup { person: true, ..setup }),
            Request::Download { name } => {
                let bytes = pages.added.get(&name).ok_or("the ride has no such file")?;
                page.send(&json!({ "type": "file", "name": name, "bytes": BASE64_STANDARD.encode(bytes) }));
            }
        }
        Ok(())
    }

    fn map(&self, mapping: Mapping) -> Option<Order> {
        let mut keeper = lock(&self.keeper);
        let mapper = Mapper::new(mapping.clone());
        let mapper = mapper
            .map_err(|(key, why)| keeper.problem = Some(format!("the mapping was refused: {key}: {why}")))
            .ok()?;
        if keeper.keep_mapping(mapping) {
            self.board.forget_direction();
        }
        Some(Order::Map(Box::new(mapper)))
    }

    /// Builds the run on a thread of its own. It reads no file but those that it is given.
    fn open(&self, pages: &mut Pages, id: u64, setup: Setup) {
        let refusal = |error: Error| json!({ "type": "refused", "error": error });
        if pages.coming.is_some() {
            return pages
                .tell(Some(id), &refusal(Error::new("the rig is still loading another ride; try again in a moment")));
        }
        let uploads = pages.all.get_mut(&id).map(|page| std::mem::take(&mut page.uploads)).unwrap_or_default();
        let mut files = pages.launched.clone();
        uploads.iter().for_each(|(name, bytes)| files.insert(name, bytes.as_slice()));
        pages.coming = Some(uploads);
        let (shared, orders) = (Arc::clone(&self.pages), self.orders.clone());
        std::thread::spawn(move || {
            let built = Drive::new(&setup, &files);
            let mut pages = lock(&shared);
            match built {
                Ok(drive) if pages.all.contains_key(&id) => {
                    drop(pages);
                    _ = orders.send(Order::Ride(Box::new(drive), id));
                }
                // The page has stopped waiting for it.
                Ok(_) => pages.coming = None,
                Err(error) => {
                    pages.coming = None;
                    pages.tell(Some(id), &refusal(error));
                }
            }
        });
    }

    fn part(&self, pages: &mut Pages, id: u64, orders: &mut Vec<Order>) {
        if pages.lead == Some(id) {
            self.hand_over(pages, None, orders);
        }
        pages.all.remove(&id);
    }

    /// Lets go of whatever the last lead held down. Time stands still without one.
    fn hand_over(&self, pages: &mut Pages, lead: Option<u64>, orders: &mut Vec<Order>) {
        let [old, new] =
            [std::mem::replace(&mut pages.lead, lead), lead].map(|id| id.and_then(|id| pages.all.get(&id)));
        self.board.lose_page();
        let released =
            old.into_iter().flat_map(|page| &page.standing).filter_map(|held| let_go(held).filter(|it| it != held));
        orders.extend(released.chain(new.into_iter().flat_map(|page| page.standing.clone())).map(Order::Command));
        orders.push(Order::Sample(new.is_some_and(|page| page.is_sampling)));
        orders.push(Order::Run(new.is_some_and(|page| page.is_running)));
        for (page, leads) in [(old, false), (new, true)] {
            page.into_iter().for_each(|page| page.send(&json!({ "type": "lead", "leads": leads })));
        }
    }
}
