//! Tests of `skidpad-radio`.

mod channel;
mod message;
