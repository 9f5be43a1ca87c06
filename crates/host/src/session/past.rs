//! A list of commands that copies share.

use std::sync::Arc;

use skidpad_drive::Stamped;

/// Each piece is over twice as long as the next, so there are few, and a command is seldom moved.
#[derive(Clone, Default)]
pub struct Past(Vec<Arc<[Stamped]>>);

impl Past {
    pub fn extend(&mut self, mut newer: Vec<Stamped>) {
        while let Some(older) = self.0.pop_if(|older| older.len() <= 2 * newer.len()) {
            newer.splice(..0, older.iter().cloned());
        }
        if !newer.is_empty() {
            self.0.push(newer.into());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Stamped> {
        self.0.iter().flat_map(|piece| piece.iter())
    }
}
