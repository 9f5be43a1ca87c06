//! The parts of a frame that teach: the lesson, the rider's choices, rewind, the debrief and what counts as progress.
//! All words are ready to show, in the rider's language and units. Show them as text, never as HTML.

use crate::Outcome;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct LessonFrame {
    pub name: String,
    pub title: String,
    pub state: LessonState,
    /// What to do now, in a few words.
    pub goal: String,
    /// How many of its goals have been reached, and how many it has.
    pub reached: u32,
    pub goals: u32,
    /// How much of a stop has been held, 0 to 1.
    pub hold: f64,
    /// Why it failed, as in `skidpad run --json`.
    pub cause: Option<String>,
    /// Since it began, s. Crashes and rewinds count; pauses and debriefs do not.
    pub time: f64,
    /// It is a race: show the time large.
    pub is_timed: bool,
    /// It is a test of the vehicle, and earns the rider nothing.
    pub is_maneuver: bool,
    /// Crashes in this attempt.
    pub crashes: u32,
    /// Once it is passed: what each of its three stars is for, and whether it was earned. All three earn the badge.
    pub stars: Vec<Star>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LessonState {
    Riding,
    Passed,
    Failed,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Star {
    pub is_earned: bool,
    pub text: String,
}

/// What the rider wears and carries. Each is none where this vehicle has no such choice.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct GearFrame {
    pub helmet: bool,
    pub belt: Option<bool>,
    pub passenger: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChoiceFrame {
    pub from: String,
    pub question: String,
    pub options: Vec<ChoiceOption>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChoiceOption {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RewindFrame {
    /// The crash's cause, as in `skidpad run --json`; none while the rider holds the key.
    pub cause: Option<String>,
    pub phase: RewindPhase,
    /// A few words for the indicator.
    pub text: String,
    /// How far time has run back, s.
    pub seconds: f64,
    /// How much of this phase is done, 0 to 1.
    pub progress: f64,
}

/// A debrief comes between the last two. There is no `RewindFrame` meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RewindPhase {
    /// The crash plays on for a moment, so that the rider sees it.
    Crashed,
    /// Time runs back.
    Rewinding,
    /// Time stands still while the rider gets ready.
    Ready,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DebriefFrame {
    pub findings: Findings,
    pub playback: PlaybackFrame,
    /// Where in the playback the crash comes, s.
    pub crash_at: f64,
    /// The speed (m/s) and the margin (1 all, 0 nothing) at even steps over the playback, for drawing on its time line.
    pub trace: Vec<[f64; 2]>,
    /// What `Command::Continue` does.
    pub next: AfterDebrief,
}

/// Why a crash happened, from its recorded physics.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Findings {
    /// As in `skidpad run --json`.
    pub cause: String,
    /// A word or two.
    pub title: String,
    /// The cause, then what would have prevented it. The second is missing while `is_working`.
    pub sentences: Vec<String>,
    /// The ride is still being simulated again at lower speeds.
    pub is_working: bool,
    /// When the trouble began, m/s.
    pub speed: f64,
    /// The highest speed that came through when it was simulated again, m/s.
    pub safer_speed: Option<f64>,
    /// What helmet, belt and passenger did to it.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct PlaybackFrame {
    /// s.
    pub position: f64,
    pub length: f64,
    /// As a multiple of real time; 0 while it is held still.
    pub rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AfterDebrief {
    /// From shortly before the crash.
    RideOn,
    /// The lesson failed, and begins again.
    Restart,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct JournalEntry {
    /// Counts up from 1 within a run.
    pub id: u32,
    /// The lesson's name and title; both are empty for a crash outside any lesson.
    pub lesson: String,
    pub title: String,
    pub event: JournalEvent,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JournalEvent {
    Began,
    Crashed {
        cause: String,
    },
    /// An attempt that is left or restarted has no end. One that fails has a `crashed` with the same cause before this.
    Ended {
        outcome: Outcome,
        /// 0 to 3; 3 earns the badge.
        stars: u32,
        /// s, as `LessonFrame::time`.
        time: f64,
        /// Any of `no-helmet`, `no-belt`, `passenger`, and the names of risky options that were chosen.
        risks: Vec<String>,
    },
}
