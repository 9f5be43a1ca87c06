//! Follows a rider through one course, and watches for crashes and for the white arrows of others.

use crate::{Attempt, Course, Crash, CrashWatch, Outbox, Outcome, Press, Sight, Verdict, Zone};
use glam::DVec3;
use skidpad_control::Demand;
use skidpad_vehicle::Motion;
use std::sync::Arc;

/// Something that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Crash(Crash),
    /// The course's limit with this index was broken.
    Limit(usize),
}

/// A white arrow.
#[derive(Clone, Debug)]
pub struct Entrance {
    /// Whoever made the referee knows what this number stands for.
    pub lesson: usize,
    pub name: String,
    pub title: String,
    pub zone: Zone,
}

/// A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Referee {
    /// The one that is or was last ridden.
    course: Arc<Course>,
    attempt: Option<Attempt>,
    entrances: Arc<[Entrance]>,
    /// The vehicle has to come out of an arrow before that arrow counts again.
    is_in_arrow: bool,
    /// The lesson whose arrow the vehicle came into at the last look.
    pub entered: Option<usize>,
    watch: CrashWatch,
}

impl Referee {
    /// With no attempt begun.
    pub fn new(course: Arc<Course>, entrances: Arc<[Entrance]>) -> Self {
        Self { course, attempt: None, entrances, is_in_arrow: false, entered: None, watch: CrashWatch::default() }
    }

    pub fn begin(&mut self, course: Arc<Course>, motion: &Motion, outbox: &mut Outbox) {
        self.attempt = Some(Attempt::begin(&course, motion, outbox));
        (self.course, self.entered) = (course, None);
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    /// At the course; none before its arrow, and after leaving it.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// Whether a course with an end is under way. Arrows do nothing meanwhile.
    pub fn is_busy(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.verdict.is_none()) && self.course.has_end()
    }

    /// The arrows that can be ridden into now.
    pub fn arrows(&self) -> &[Entrance] {
        if self.is_busy() { &[] } else { &self.entrances }
    }

    /// What the events of this attempt have set so far, in order, each `KEY=VALUE`.
    pub fn changes(&self) -> impl Iterator<Item = &String> {
        let happened = self.attempt.iter().flat_map(|attempt| &attempt.happened);
        happened.flat_map(|&index| &self.course.events[index].1.set)
    }

    /// The direction of gravity, unit, world.
    pub fn down(&self) -> DVec3 {
        self.attempt.as_ref().and_then(|attempt| attempt.table).map_or(DVec3::NEG_Z, |table| table.down())
    }

    /// Sets the controls that the course itself holds, for the step that starts at `time`, s.
    pub fn apply(&self, time: f64, demand: &mut Demand) {
        self.attempt.iter().for_each(|attempt| attempt.apply(&self.course, time, demand));
    }

    /// A person reaches for the controls. Whether a maneuver's driver lets go of them just now.
    pub fn give_way(&mut self) -> bool {
        let attempt = self.attempt.as_mut().filter(|attempt| attempt.verdict.is_none());
        attempt.and_then(|attempt| attempt.test.as_mut()).is_some_and(|test| test.give_way())
    }

    /// The driver works the display or answers the detection task.
    pub fn press(&mut self, press: Press) {
        self.attempt.iter_mut().for_each(|attempt| attempt.press(press));
    }

    pub fn leave(&mut self) {
        self.attempt = None;
    }

    /// After the vehicle has been put somewhere else. An arrow that it was put in does not count.
    pub fn notice_jump(&mut self) {
        (self.watch, self.is_in_arrow) = (CrashWatch::default(), true);
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.is_fragile()) {
            attempt.verdict = Some(Verdict { outcome: Outcome::Failed, cause: Some("abandoned".to_owned()) });
        }
    }

    /// Judges one moment, and gives what is wrong in it. A crashed vehicle reaches no goal.
    pub fn judge(&mut self, sight: &Sight, outbox: &mut Outbox) -> Option<Mishap> {
        let was_busy = self.is_busy();
        let crash = self.watch.look(sight).map(Mishap::Crash);
        let is_sound = crash.is_none() && sight.vehicle.thrown() == 0 || !self.course.ends_on_crash;
        let broken = self.attempt.as_mut().and_then(|attempt| attempt.judge(&self.course, sight, is_sound, outbox));
        let inside = self.entrances.iter().find(|entrance| entrance.zone.contains(sight.motion.position));
        let is_open = !self.is_in_arrow && !was_busy && crash.is_none();
        (self.entered, self.is_in_arrow) = (inside.filter(|_| is_open).map(|it| it.lesson), inside.is_some());
        broken.map(Mishap::Limit).or(crash)
    }

    /// The word for it in a report.
    pub fn cause(&self, mishap: Mishap) -> &str {
        match mishap {
            Mishap::Crash(crash) => crash.cause(),
            Mishap::Limit(index) => self.course.limits[index].1.cause(),
        }
    }

    /// Whether it ends the attempt, where others are rewound.
    pub fn is_final(&self, mishap: Mishap) -> bool {
        matches!(mishap, Mishap::Limit(index) if self.course.limits[index].1.is_final())
            || self.attempt.as_ref().is_some_and(Attempt::is_fragile)
    }

    /// What the course has to say about it, if anything.
    pub fn comment(&self, mishap: Mishap) -> Option<&str> {
        let messages = &self.course.messages;
        let is_running = self.attempt.as_ref().is_some_and(|attempt| attempt.verdict.is_none());
        let own = match mishap {
            Mishap::Limit(index) => return self.course.limits[index].1.message.as_deref(),
            Mishap::Crash(Crash::Rollover) => &messages.rollover,
            Mishap::Crash(Crash::Water) => &messages.water,
            Mishap::Crash(Crash::OutOfBounds) => &messages.out_of_bounds,
            Mishap::Crash(Crash::Collision) => &messages.collision,
            Mishap::Crash(Crash::Thrown) => &messages.thrown,
            Mishap::Crash(Crash::Fall) => return None,
        };
        own.as_deref().filter(|_| is_running)
    }
}
