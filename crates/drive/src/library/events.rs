//! Finds the mistakes in what a scenario's events will change, before the ride begins.

use super::{HUB, Lesson, Library};
use crate::stage::Stage;
use skidpad_spec::{Error, Result};

/// Of events that change figures. Each is tried here, which takes some milliseconds.
const MOST: usize = 100;

impl Library {
    /// `stage` is that of the run's own scenario. The events are tried in the order of their file.
    pub fn try_events(&self, stage: &Stage) -> Result<()> {
        for (index, Lesson { scenario, resolved, .. }) in self.lessons.iter().enumerate() {
            let mut so_far = Vec::new();
            for (count, (number, changes)) in scenario.changes().enumerate() {
                so_far.extend_from_slice(changes);
                let tried = match () {
                    () if index != HUB => Err(Error::new("a lesson that another scenario offers cannot be tuned")),
                    () if scenario.choice().is_some() => {
                        Err(Error::new("a scenario with a `[choice]` cannot be tuned"))
                    }
                    () if count == MOST => Err(Error::new(format!("at most {MOST} events may change figures"))),
                    () => self.try_changes(stage, &so_far),
                };
                tried.map_err(|error| match (error.needs(), &error.key) {
                    (Some(_), _) => error.clone(),
                    (None, key) => {
                        let key = key.as_ref().map_or_else(String::new, |key| format!("{key}: "));
                        resolved.document.error(&format!("event.{number}.set"), key + &error.message)
                    }
                })?;
            }
        }
        Ok(())
    }

    fn try_changes(&self, stage: &Stage, changes: &[String]) -> Result<()> {
        let order = (HUB, self.scenario(HUB).gear(), None);
        let after = self.refitted(stage, order, &self.workshop.after_events(stage, changes)?)?;
        // Other parts would have the vehicle set down anew, in the middle of whatever it is doing.
        match stage.fleet.iter().zip(after.fleet.iter()).all(|(old, new)| old.model.is_laid_out_like(&new.model)) {
            true => Ok(()),
            false => Err(Error::new("an event changes a vehicle's figures, and not its model, parts or wheel size")),
        }
    }
}
