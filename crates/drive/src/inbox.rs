//! The phone's messages.

use crate::Message;
use crate::run::seconds_in;
use crate::words::Words;
use skidpad_course::Note;

const KEPT: usize = 4;

#[derive(Clone, Default)]
pub struct Inbox {
    /// With each one's id and the tick at which it came; oldest first.
    notes: Vec<(u32, u64, Note)>,
    count: u32,
}

impl Inbox {
    /// A text that comes again, as after a rewind, moves to the end instead of showing twice.
    pub fn deliver(&mut self, note: Note, tick: u64) {
        self.notes.retain(|(_, _, old)| *old != note);
        self.count += 1;
        self.notes.push((self.count, tick, note));
        self.notes.drain(..self.notes.len().saturating_sub(KEPT));
    }

    pub fn clear(&mut self) {
        self.notes.clear();
    }

    pub fn messages(&self, now: u64, words: &Words) -> Vec<Message> {
        let message = |(id, tick, note): &(u32, u64, Note)| {
            let Note { from, text, tone } = note.clone();
            Message { id: *id, from, text: words.in_units(&text), tone, age: seconds_in(now - tick) }
        };
        self.notes.iter().map(message).collect()
    }
}
