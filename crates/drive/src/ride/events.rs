//! The figures that a scenario's events change. They follow from what has happened, so a rewind takes them back.

use super::Ride;

#[derive(Clone, Default)]
pub struct EventChanges {
    /// Each `KEY=VALUE`, as last asked for.
    asked: Vec<String>,
    /// Why some were not made: in another order than their file's, or beside a person's own, they may not load.
    pub refusal: Option<String>,
}

impl Ride {
    #[inline]
    pub(super) fn follow_the_events(&mut self) {
        if !self.run.state.referee.changes().eq(&self.event_changes.asked) {
            self.change_for_events(self.run.state.referee.changes().cloned().collect());
        }
    }

    /// Makes `changes` all that events have changed.
    pub(super) fn change_for_events(&mut self, changes: Vec<String>) {
        if changes == self.event_changes.asked || !self.can_refit() {
            return;
        }
        let shown = self.misfit.take();
        self.retune(self.library.workshop().after_events(&self.run.stage, &changes));
        if let Some(why) = std::mem::replace(&mut self.misfit, shown) {
            self.event_changes.refusal = Some(format!("an event's `set` was not made: {why}"));
        }
        self.event_changes.asked = changes;
    }
}
