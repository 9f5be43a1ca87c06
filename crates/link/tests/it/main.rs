//! Tests of `skidpad-link`.
