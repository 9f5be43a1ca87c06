//! Going into lessons and out of them, with the vehicle, world and people that each needs.

use super::Ride;
use crate::library::HUB;
use crate::pilot::Source;
use crate::rewind::safe_spot;
use crate::run::Run;
use crate::stage::Stage;
use skidpad_course::{Course, Note, Tone, Zone};
use skidpad_sim::Placement;
use skidpad_spec::Result;
use skidpad_vehicle::Gear;
use std::sync::Arc;

/// A lesson's result stays up for this long, s. Then the rider has their own vehicle and world again.
pub const RESULT_TIME: f64 = 8.0;

fn at_rest_in(zone: &Zone) -> Placement {
    Placement { position: zone.center, heading: zone.heading, ..Placement::default() }
}

/// Where an attempt begins that is not ridden into.
fn beginning(course: &Course) -> Placement {
    course.arrow.as_ref().map_or(course.start, at_rest_in)
}

impl Ride {
    /// After each step of riding.
    pub(super) fn follow_the_lessons(&mut self) {
        let referee = &mut self.run.state.referee;
        let ended = referee.attempt().and_then(|it| Some((it.verdict.as_ref()?.outcome, it.time_since_end)));
        if let Some(index) = referee.entered.take() {
            self.enter(index);
        } else if let Some((outcome, _)) = ended.filter(|_| self.journal.is_under_way()) {
            self.journal.end(outcome);
            self.rewinder.history.cut(&self.run);
        } else if ended.is_some_and(|(_, since)| since > RESULT_TIME) && self.staged != HUB {
            self.leave();
        }
    }

    /// Begins the run's own scenario, or the lesson whose arrow the vehicle has come into.
    pub fn enter(&mut self, index: usize) {
        if index != HUB || self.has_person() && self.library.setup.driver.is_none() {
            return self.attempt(|ride| ride.open(index, false));
        }
        // Nobody can be asked, so the run was staged with its answer from the start.
        let (course, option) = (self.run.state.referee.course().clone(), self.library.setup.driver.as_deref());
        self.begin(course, self.library.scenario(HUB).option_for(option).ok().flatten());
    }

    pub(super) fn restart(&mut self, index: usize) {
        self.change_for_events(Vec::new());
        self.attempt(|ride| ride.open(index, true));
    }

    fn open(&mut self, index: usize, must_move: bool) -> Result<()> {
        let (stage, course) = self.library.stage(index, self.gear, None)?;
        let asks = self.library.scenario(index).choice().is_some();
        if must_move || asks || !stage.is_like(&self.run.stage) {
            self.restage(stage, course.clone(), beginning(&course))?;
            self.rewinder.history.forget_spots();
        }
        (self.lesson, self.staged, self.is_asking) = (index, index, asks);
        self.journal.leave();
        if !asks {
            self.begin(course, None);
        }
        Ok(())
    }

    pub(super) fn choose(&mut self, name: &str) {
        let choice = self.library.scenario(self.lesson).choice().filter(|_| self.is_asking);
        let Some(option) = choice.and_then(|it| it.option.iter().position(|option| option.name == name)) else {
            return;
        };
        self.attempt(|ride| {
            let (stage, course) = ride.library.stage(ride.lesson, ride.gear, Some(option))?;
            ride.restage(stage, course.clone(), beginning(&course))?;
            ride.begin(course, Some(option));
            Ok(())
        });
    }

    fn begin(&mut self, course: Arc<Course>, option: Option<usize>) {
        let option = self.library.scenario(self.lesson).choice().zip(option).map(|(it, index)| &it.option[index]);
        self.journal.begin(&course, option);
        let answer = option.and_then(|option| option.message.clone());
        self.run.outbox.notes.extend(answer.map(|text| Note { from: course.sender.clone(), text, tone: Tone::Info }));
        self.run.begin(course);
        self.is_asking = false;
        self.start_afresh();
    }

    pub(super) fn leave(&mut self) {
        self.run.state.referee.leave();
        self.journal.leave();
        self.attempt(Self::go_home);
    }

    pub(super) fn wear(&mut self, gear: Gear) {
        let (model, old) = (&self.run.stage.model, std::mem::replace(&mut self.gear, gear));
        let changes =
            model.belt.is_some() && gear.belt != old.belt || model.pillion.is_some() && gear.passenger != old.passenger;
        match changes {
            true if self.journal.is_under_way() || self.is_asking => self.restart(self.lesson),
            true => self.attempt(Self::go_home),
            false => {}
        }
    }

    /// Gives the rider their own vehicle and world, with their present gear and no lesson under way.
    fn go_home(&mut self) -> Result<()> {
        let (stage, course) = self.library.stage(HUB, self.gear, None)?;
        let ridden =
            stage.find(&self.run.stage.fleet[self.run.stage.ridden.0].name).ok().filter(|_| self.staged == HUB);
        let stage = stage.riding(ridden.unwrap_or_default());
        let is_wrecked = self.run.state.mishap.is_some() || self.rewinder.is_active();
        if !stage.is_like(&self.run.stage) || is_wrecked {
            let arrow = self.library.entrances().iter().find(|entrance| entrance.lesson == self.staged);
            let spot = match Arc::ptr_eq(&stage.venue, &self.run.stage.venue) {
                true => safe_spot(&self.run).or_else(|| self.refuges().next()),
                false => arrow.map(|entrance| at_rest_in(&entrance.zone)),
            };
            self.restage(stage, course.clone(), spot.unwrap_or(course.start))?;
        }
        self.run.sim.set_traffic(&course.traffic);
        (self.staged, self.is_asking) = (HUB, false);
        self.start_afresh();
        Ok(())
    }

    /// Starts the simulation anew, with every prop in its place and a person on the vehicle.
    fn restage(&mut self, stage: Stage, course: Arc<Course>, placement: Placement) -> Result<()> {
        let is_new = !stage.is_like(&self.run.stage);
        if !Arc::ptr_eq(&stage.venue, &self.run.stage.venue) {
            self.rewinder.history.forget_spots();
        }
        let outbox = std::mem::take(&mut self.run.outbox);
        self.run = Run { outbox, ..Run::new(stage, course, placement, Source::Person, self.run.state.steps)? };
        self.remount_sensors();
        self.run.state.referee.notice_jump();
        (self.revision, self.jumps, self.fault) = (self.revision + u32::from(is_new), self.jumps + 1, None);
        self.start_afresh();
        Ok(())
    }

    /// Does `work`, and tells the rider if it cannot be done.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = work(self) {
            self.run.outbox.notes.push(Note {
                from: "Skidpad".to_owned(),
                text: error.to_string(),
                tone: Tone::Warning,
            });
        }
    }
}
