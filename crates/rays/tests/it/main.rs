//! Tests of `skidpad-rays`.
