//! Tests of `skidpad-ros`.
