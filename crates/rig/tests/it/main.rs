//! Tests of `skidpad-rig`.

mod screens;
