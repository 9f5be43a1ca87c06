//! Tests of `skidpad-rig`.
