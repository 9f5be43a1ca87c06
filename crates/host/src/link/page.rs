//! The attached page: its clock, and what it has been told.

use std::time::{Duration, Instant};

use axum::extract::ws::Message;
use serde_json::{Value, json};
use skidpad_drive::Drive;

use super::TICK;
use super::socket::Outbox;

/// Between frames. A frame's two poses cover 24 ms, which leaves room for a late one.
pub const PERIOD: Duration = Duration::from_millis(8);
/// Frames sent but not yet received. A busy page gets no more than these, so no backlog builds.
pub const WINDOW: u32 = 3;
/// After a stall longer than this, the lost time is given up: a driver must not crash in a burst of catching up.
pub const CATCH_UP_LIMIT: Duration = Duration::from_millis(100);

pub struct Page {
    pub id: u64,
    pub is_sampling: bool,
    outbox: Outbox,
    came: Instant,
    /// When the last tick was due; none while the clock is stopped.
    reached: Option<Instant>,
    /// The ticks that are left of a step by hand.
    by_hand: Option<u32>,
    /// `reached`, as of the last frame.
    framed: Instant,
    unreceived: u32,
    /// The revision of the scene that it has, and the number of channels in that.
    scene: Option<(u32, usize)>,
    panel: String,
}

pub fn scene_key(drive: &Drive) -> Option<(u32, usize)> {
    Some((drive.revision(), drive.channels().len()))
}

/// As text, since the page reads only the frames that it draws.
fn frame(drive: &Drive) -> String {
    serde_json::to_string(&drive.frame()).unwrap_or_default()
}

impl Page {
    pub fn greet(id: u64, outbox: Outbox, drive: &Drive) -> Self {
        let (came, scene, panel) = (Instant::now(), scene_key(drive), String::new());
        let (reached, by_hand) = (None, None);
        let page =
            Self { id, is_sampling: false, outbox, came, reached, by_hand, framed: came, unreceived: 0, scene, panel };
        let (setup, scene, catalog) = (drive.setup(), drive.scene(), drive.catalog());
        page.send(
            json!({ "type": "opened", "setup": setup, "scene": scene, "catalog": catalog, "frame": frame(drive) }),
        );
        page
    }

    pub fn send(&self, message: Value) {
        self.outbox.send(Message::text(message.to_string()));
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.reached = is_running.then(Instant::now);
    }

    pub fn step_by_hand(&mut self, ticks: u32) {
        self.by_hand = Some(ticks);
    }

    pub fn is_stepping(&self) -> bool {
        self.by_hand.is_some()
    }

    pub fn note_receipt(&mut self) {
        self.unreceived = self.unreceived.saturating_sub(1);
    }

    pub fn forget_scene(&mut self) {
        self.scene = None;
    }

    /// None while the clock is stopped.
    pub fn until_due(&self, ticks: u32) -> Option<Duration> {
        self.reached.map(|reached| (reached + ticks * TICK).saturating_duration_since(Instant::now()))
    }

    /// Whether a tick is due. It then counts as spent.
    pub fn take_tick(&mut self) -> bool {
        if let Some(left) = &mut self.by_hand {
            return left.checked_sub(1).map(|fewer| *left = fewer).is_some();
        }
        let Some(reached) = &mut self.reached else { return false };
        let late = reached.elapsed();
        if late >= TICK {
            *reached += TICK + late.saturating_sub(CATCH_UP_LIMIT);
        }
        late >= TICK
    }

    /// Sends a frame, if one is due.
    pub fn update(&mut self, drive: &mut Drive, panel: &str) {
        drive.set_sampling(self.is_sampling);
        if self.by_hand.take_if(|left| *left == 0).is_some() {
            self.present(drive, panel, json!({ "type": "stepped" }));
        } else if self.unreceived < WINDOW && self.reached.is_some_and(|reached| reached >= self.framed + PERIOD) {
            self.show(drive, panel);
        } else if self.reached.is_none() && !self.is_stepping() {
            self.show_panel(panel);
        }
    }

    pub fn show(&mut self, drive: &mut Drive, panel: &str) {
        (self.framed, self.unreceived) = (self.reached.unwrap_or(self.framed), self.unreceived + 1);
        let made = self.framed.duration_since(self.came).as_secs_f64() * 1e3;
        self.present(drive, panel, json!({ "type": "frame", "made": made }));
    }

    /// Sends `message` with the present frame in it, after the scene that this needs and before its samples.
    fn present(&mut self, drive: &mut Drive, panel: &str, mut message: Value) {
        self.show_panel(panel);
        if std::mem::replace(&mut self.scene, scene_key(drive)) != self.scene {
            self.send(json!({ "type": "scene", "scene": drive.scene() }));
        }
        message["frame"] = frame(drive).into();
        self.send(message);
        let samples = Vec::from_iter(drive.take_samples().into_iter().flat_map(f64::to_le_bytes));
        if !samples.is_empty() {
            self.outbox.send(Message::binary(samples));
        }
    }

    fn show_panel(&mut self, panel: &str) {
        if self.panel != panel {
            panel.clone_into(&mut self.panel);
            self.outbox.send(Message::text(format!(r#"{{"type":"panel","panel":{panel}}}"#)));
        }
    }
}
