//! Tests of `skidpad-radio`.
