//! One task on the car's display: menus in which the driver must find the right entries.

use super::detection::Detections;
use super::keeping::Keeping;
use super::spec::DialogSpec;
use super::{Figure, mean};
use crate::Sight;

/// s.
const TIME_LIMIT: f64 = 40.0;
/// A wrong choice stays marked this long, s.
const MARKED: f64 = 0.8;

/// What a driver does to the display, or to the detection task's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Next,
    Previous,
    Select,
    /// On the option with this index.
    Touch(usize),
    Detect,
}

/// What the display shows.
#[derive(Clone, Copy, Debug)]
pub struct DialogView<'a> {
    pub task: &'a str,
    pub title: &'a str,
    pub options: &'a [String],
    pub cursor: usize,
    /// The option at the cursor has just been chosen, wrongly.
    pub is_wrong: bool,
    /// The index of the step, and their number.
    pub step: [usize; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Waiting,
    Open,
    Done,
    TimedOut,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dialog {
    phase: Phase,
    step: usize,
    cursor: usize,
    /// For which it has been open, s.
    time: f64,
    errors: u32,
    /// s.
    wrong_until: f64,
    keeping: Keeping,
    pub detections: Detections,
}

impl Dialog {
    /// Gives whether it was still waiting.
    pub fn open(&mut self) -> bool {
        let was_waiting = self.phase == Phase::Waiting;
        if was_waiting {
            self.phase = Phase::Open;
        }
        was_waiting
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Done | Phase::TimedOut)
    }

    pub fn look(&mut self, spec: &DialogSpec, sight: &Sight) {
        if self.is_open() {
            self.time += sight.seconds;
            self.keeping.look(sight);
            if self.time >= spec.time_limit.unwrap_or(TIME_LIMIT) {
                self.phase = Phase::TimedOut;
            }
        }
    }

    pub fn press(&mut self, spec: &DialogSpec, press: Press) {
        let step = &spec.step[self.step];
        let count = step.options.len();
        (self.cursor, self.wrong_until) = match press {
            Press::Next => ((self.cursor + 1) % count, 0.0),
            Press::Previous => ((self.cursor + count - 1) % count, 0.0),
            Press::Touch(index) if index < count => (index, 0.0),
            Press::Select => (self.cursor, 0.0),
            Press::Touch(_) | Press::Detect => return,
        };
        if matches!(press, Press::Next | Press::Previous) {
            return;
        }
        if step.options[self.cursor] != step.answer {
            (self.errors, self.wrong_until) = (self.errors + 1, self.time + MARKED);
        } else if self.step + 1 < spec.step.len() {
            (self.step, self.cursor) = (self.step + 1, 0);
        } else {
            self.phase = Phase::Done;
        }
    }

    pub fn view<'a>(&self, spec: &'a DialogSpec) -> DialogView<'a> {
        let step = &spec.step[self.step];
        DialogView {
            task: &spec.task,
            title: &step.title,
            options: &step.options,
            cursor: self.cursor,
            is_wrong: self.time < self.wrong_until,
            step: [self.step, spec.step.len()],
        }
    }
}

/// Over those of `dialogs` that have begun.
pub fn metrics(dialogs: &[Dialog]) -> [Figure; 6] {
    let begun = || dialogs.iter().filter(|it| it.phase != Phase::Waiting);
    let done = || begun().filter(|it| it.phase == Phase::Done);
    let detections = begun().fold(Detections::default(), |all, it| all.and(it.detections));
    [
        ("task_time", mean(done().map(|it| it.time))),
        ("task_errors", begun().map(|it| f64::from(it.errors)).reduce(|a, b| a + b)),
        ("tasks_done", begun().next().map(|_| done().count() as f64)),
        ("detection_time", detections.mean_time()),
        ("detection_rate", detections.rate()),
        ("task_lane_deviation", begun().fold(Keeping::default(), |all, it| all.and(it.keeping)).deviation()),
    ]
}
