//! Studies: conditions in a counterbalanced order, questions, and one tidy table.
//!
//! Invariant: no clock, file, socket or thread.
