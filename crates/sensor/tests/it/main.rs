//! Tests of `skidpad-sensor`.
