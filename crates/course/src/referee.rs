//! Follows a rider through a world of courses: which one is under way, and whether the vehicle has crashed.

use crate::{Attempt, Course, Crash, CrashWatch, Note, Sight, Tone, Zone};
use glam::DVec3;
use skidpad_control::Demand;
use skidpad_vehicle::Motion;
use std::sync::Arc;

/// A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Referee {
    /// The scenario itself, then the lessons that it offers.
    courses: Arc<[Course]>,
    /// The index of the course that is or was last ridden.
    current: usize,
    attempt: Option<Attempt>,
    /// The vehicle has to come out of an arrow before that arrow can begin its course again.
    is_in_arrow: bool,
    watch: CrashWatch,
}

impl Referee {
    /// Ready for `courses[index]`, with the vehicle at that course's start.
    pub fn new(courses: Arc<[Course]>, index: usize, motion: &Motion, notes: &mut Vec<Note>) -> Self {
        let attempt = courses[index].arrow.is_none().then(|| Attempt::begin(&courses[index], motion, notes));
        Self { courses, current: index, attempt, is_in_arrow: false, watch: CrashWatch::default() }
    }

    pub fn courses(&self) -> &Arc<[Course]> {
        &self.courses
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn course(&self) -> &Course {
        &self.courses[self.current]
    }

    /// At the current course; none before its arrow, and after leaving it.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// Whether a course with an end is under way. Arrows do nothing meanwhile.
    pub fn is_busy(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.verdict.is_none()) && self.course().has_end()
    }

    /// The arrows that can be ridden into now, with the index of each one's course.
    pub fn arrows(&self) -> impl Iterator<Item = (usize, &Zone)> {
        let open = if self.is_busy() { &[] } else { &self.courses[..] };
        open.iter().enumerate().filter_map(|(index, course)| Some((index, course.arrow.as_ref()?)))
    }

    /// The direction of gravity, unit, world.
    pub fn down(&self) -> DVec3 {
        self.attempt.as_ref().and_then(|attempt| attempt.table).map_or(DVec3::NEG_Z, |table| table.down())
    }

    /// Sets the controls that the course itself holds.
    pub fn apply(&self, demand: &mut Demand) {
        self.attempt.iter().for_each(|attempt| attempt.apply(self.course(), demand));
    }

    pub fn leave(&mut self) {
        self.attempt = None;
    }

    /// After the vehicle has been put somewhere else.
    pub fn forget_crash(&mut self) {
        self.watch = CrashWatch::default();
    }

    /// Judges one moment, and gives the crash that the vehicle is in. A crashed vehicle reaches no goal.
    pub fn judge(&mut self, sight: &Sight, notes: &mut Vec<Note>) -> Option<Crash> {
        let crash = self.watch.look(sight.motion, sight.world, sight.seconds);
        let course = &self.courses[self.current];
        if crash.is_some() && course.ends_on_crash {
            return crash;
        }
        self.attempt.iter_mut().for_each(|attempt| attempt.judge(course, sight, notes));
        let is_inside = |course: &Course| course.arrow.as_ref().is_some_and(|it| it.contains(sight.motion.position));
        let entered = self.courses.iter().position(is_inside);
        if let Some(index) = entered.filter(|_| !self.is_in_arrow && !self.is_busy()) {
            (self.current, self.attempt) = (index, Some(Attempt::begin(&self.courses[index], sight.motion, notes)));
        }
        self.is_in_arrow = entered.is_some();
        crash
    }

    /// What to tell the rider about a crash.
    pub fn explain(&self, crash: Crash) -> Note {
        let messages = &self.course().messages;
        let (own, usual) = match crash {
            Crash::Rollover => {
                (&messages.rollover, "You rolled it! Slow down before turns and slopes, and lean into them.")
            }
            Crash::Water => (&messages.water, "Too deep! Stay out of water that comes over your footrests."),
            Crash::OutOfBounds => (&messages.out_of_bounds, "That's the edge of the map. Turn around!"),
        };
        let is_running = self.attempt.as_ref().is_some_and(|attempt| attempt.verdict.is_none());
        let text = own.as_deref().filter(|_| is_running).unwrap_or(usual).to_owned();
        Note { from: self.course().sender().to_owned(), text, tone: Tone::Warning }
    }
}
