//! Tests of `skidpad-heartbeat`.
