//! Tests of `skidpad-motion`.
